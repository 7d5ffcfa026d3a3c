-- A word as a model: one mesh of stems, one of polygons, and a node for each component, which shares its kind's mesh.
local figures = require "morphogen.grammar.figure"
local models = require "morphogen.model"
local qualities = require "morphogen.support.qualities"
local reduce = require "morphogen.scene.reduce"
local scenes = require "morphogen.scene"
local work = require "morphogen.support.work"

local MAX_TRIANGLES = 1 << 25 -- of components, counting each copy
local BACKDROP = { 0.93, 0.04, 195 }
local FLAT_VIEWS = { { yaw = 90, pitch = 6 }, { yaw = 0, pitch = 80 }, { yaw = 0, pitch = 6 } } -- by the flat axis
local SOLID_VIEW = { yaw = -25, pitch = 15 }

---@param scene morphogen.Scene
---@param name string
---@param primitives morphogen.LoosePrimitive[] which the scene comes to own
---@param node? morphogen.SceneNode
---@return integer mesh
local function add_mesh(scene, name, primitives, node)
  for _, primitive in ipairs(primitives) do
    table.insert(scene.owned, primitive.geometry)
  end
  return scenes.add_mesh(scene, { name = name, primitives = primitives }, node)
end

---@param scene morphogen.Scene
---@param geometry? morphogen.Mesh
---@param material morphogen.Material
local function add_drawing(scene, geometry, material)
  if geometry then
    add_mesh(scene, material.name, { { geometry = geometry, material = material } }, { parent = 1 })
  end
end

---@param scene morphogen.Scene
---@param figure morphogen.Figure
---@param options { quality: string, threads: integer }
local function add_spawns(scene, figure, options)
  work.load("morphogen.grammar.components").spawn(figure, {
    quality = options.quality,
    threads = options.threads,
    most_triangles = MAX_TRIANGLES,
    prepare = function(primitives, name)
      return { name = name, mesh = primitives[1] and add_mesh(scene, name, primitives) }
    end,
    place = function(kind, frame)
      local scale = frame.scale
      table.insert(scene.nodes, {
        name = kind.name,
        parent = 1,
        mesh = kind.mesh,
        translation = frame.position,
        rotation = frame.rotation,
        scale = scale ~= 1 and { scale, scale, scale } or nil,
      })
    end,
  })
end

---@param figure morphogen.Figure
---@return morphogen.View
local function view_of(figure)
  local asked, usual = figure.word.program.fields.view or {}, FLAT_VIEWS[figure:flat_axis()] or SOLID_VIEW
  return {
    yaw = asked.yaw or usual.yaw,
    pitch = asked.pitch or usual.pitch,
    backdrop = figure:resolve("view.backdrop", asked.backdrop or BACKDROP),
  }
end

---@param word morphogen.Derivation
---@param options { quality: string, threads: integer }
---@return morphogen.Model
return function(word, options)
  local figure <close> = figures.draw(word)
  local root = { name = word.program.fields.name or "figure" }
  local scene = scenes.complete { nodes = { root }, view = view_of(figure), warnings = figure.warnings }
  local colors = figure:colors()
  do
    local _ <close> = work.share(0.65)
    local stems = figure:stems(colors, qualities[options.quality].parts.detail)
    add_drawing(scene, stems, { name = "stems", roughness = 0.7, rim = 0.4 })
  end
  local sheet = { name = "polygons", roughness = 0.7, double_sided = true, translucency = 0.3, rim = 0.25 }
  add_drawing(scene, figure:sheets(colors), sheet)
  if figure:spawn_count() > 0 then
    add_spawns(scene, figure, options)
  end
  return models.new(reduce.to_quality(scene, options.quality))
end
