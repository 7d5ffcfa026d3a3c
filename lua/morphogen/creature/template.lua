-- The body template: all that the individuals of one species share at one quality. Its source meshes or imports the
-- adult, and this module adds what lies under each texel of the coat.
local core = require "morphogen.core"
local formula = require "morphogen.formula"
local qualities = require "morphogen.creature.qualities"
local text = require "morphogen.support.text"
local work = require "morphogen.support.work"

local template = {}

---@class morphogen.Joint
---@field name string
---@field parent? string
---@field position morphogen.Vector at rest, in the world; no joint is turned at rest

---@class morphogen.Socket
---@field position morphogen.Vector
---@field normal? morphogen.Vector only on the skin
---@field adult? morphogen.Vector its position on the template
---@field rotation morphogen.Rotation
---@field scale number
---@field joint string
---@field mirror_joint? string the joint of its twin on the -X side, if it has one

---One individual's body at rest.
---@class morphogen.BodyForm
---@field mesh any with the template's triangles, UVs and weights
---@field joints morphogen.Joint[] parents first
---@field sockets table<string, morphogen.Socket>
---@field primitives? table[] further pieces that an artist made
---@field owned? any[] what else to free with the model
---@field warnings? string[]
---@field target_names? string[] of the morph targets that the mesh and those pieces share
---@field [string] any

---@class morphogen.BodyClip
---@field name string
---@field duration number
---@field speed? number metres a second at which planted feet pass under the body
---@field tracks morphogen.JointTrack[]
---@field face? table<string, morphogen.Curve>

---@class morphogen.BodySource
---@field variant? fun(world: morphogen.World, species: table, age: number): string for ages meshed differently
---@field template fun(world: morphogen.World, species: table, options: table): morphogen.Template
---@field measure fun(template: morphogen.Template, age: number, proportions: table[]): table
---@field form fun(made: table, age: number, changes: table[], threads: integer, palette: table): morphogen.BodyForm
---@field clips fun(template: morphogen.Template, form: morphogen.BodyForm): morphogen.BodyClip[]

---@class morphogen.Texels
---@field targets any a grid of places in the texture
---@field values table<string, any> what formulas may read there

---@class morphogen.Template
---@field mesh any the skinned adult
---@field joints morphogen.Joint[]
---@field occlusion? any a grid with a value for each vertex
---@field source? morphogen.BodySource
---@field texels? { face: morphogen.Texels?, rest: morphogen.Texels? }
---@field [string] any

local MOST_CACHED = 6
local COORDINATES = { "x", "y", "z", "nx", "ny", "nz" }

---1 on the head's joint and all that hangs from it, and 0 elsewhere.
---@param made morphogen.Template
---@param head string
---@return any grid
local function head_column(made, head)
  local of_name, of_number = {}, {}
  for i, joint in ipairs(made.joints) do
    of_name[joint.name] = joint.name == head and 1 or of_name[joint.parent] or 0
    of_number[i] = of_name[joint.name]
  end
  return core.weight_column(made.mesh, of_number)
end

---About how many metres a texel spans, taking the body for a ball that fills half of the texture.
---@param mesh any
---@param side integer
---@return number
local function texel_size(mesh, side)
  local low, high = mesh:bounds()
  return (high[1] - low[1] + high[2] - low[2] + high[3] - low[3]) * 0.8 / side
end

---@param species table
---@param masks table<string, string>
---@param texels morphogen.Texels
---@param threads integer
local function add_masks(species, masks, texels, threads)
  local made = {}
  local options = { width = texels.targets.width, values = texels.values, threads = threads, definition = species }
  for _, name in ipairs(text.sorted_keys(masks)) do
    made[name] = formula.fill(masks[name], options)
  end
  for name, grid in pairs(made) do
    texels.values[name] = grid
  end
end

---The front of the head is kept apart, so that a face's paint costs nothing elsewhere.
---@param species table
---@param made morphogen.Template
---@param options { quality: string, threads: integer }
---@return table
local function cache_texels(species, made, options)
  local quality, mesh = qualities[options.quality], made.mesh
  local names, columns = { "head", "occlusion" }, { head_column(made, species.body.head), made.occlusion }
  columns[2] = columns[2] or core.grid(mesh:counts(), 1)
  for _, name in ipairs(COORDINATES) do
    names[#names + 1], columns[#columns + 1] = name, core.vertex_column(mesh, name)
  end
  local on_face = formula.fill("min(head - 0.02, nz + 0.35)", {
    width = mesh:counts(),
    values = { head = columns[1], nz = columns[#columns] },
  })

  local owners <close> = work.run(core.cover_texels(mesh, quality.coat, quality.gutter))
  local regions = {}
  for _, region in ipairs { "face", "rest" } do
    local _ <close> = work.share(0.4)
    local targets, gathered =
      work.run(core.gather_texels(mesh, owners, on_face, region == "face", columns), options.threads)
    if targets then
      regions[region] = { targets = targets, values = { bare = 0, texel = texel_size(mesh, quality.coat) } }
      for i, name in ipairs(names) do
        regions[region].values[name] = gathered[i]
      end
      add_masks(species, species.body.masks, regions[region], options.threads)
    end
  end
  if regions.face then
    add_masks(species, species.body.face_masks, regions.face, options.threads)
  end
  return regions
end

---@param world morphogen.World
---@param species table
---@param source morphogen.BodySource
---@param options { quality: string, threads: integer, variant: string? }
---@return morphogen.Template
local function make(world, species, source, options)
  local made
  do
    local _ <close> = work.share(0.4)
    made = source.template(world, species, options)
  end
  made.source, made.texels = source, cache_texels(species, made, options)
  return made
end

---@param world morphogen.World
---@param species table
---@param options { age: number, quality: string, threads: integer }
---@return morphogen.Template
function template.get(world, species, options)
  local source = work.load(species.body.models and "morphogen.import.body" or "morphogen.creature.sculpt")
  local variant = source.variant and source.variant(world, species, options.age)
  local cache = world.caches.templates or {}
  world.caches.templates = cache
  for i, entry in ipairs(cache) do
    if entry.body == species.body and entry.quality == options.quality and entry.variant == variant then
      table.insert(cache, 1, table.remove(cache, i))
      return entry.template
    end
  end
  local _ <close> = work.share(0.6)
  local made = make(world, species, source, { quality = options.quality, threads = options.threads, variant = variant })
  table.insert(cache, 1, { body = species.body, quality = options.quality, variant = variant, template = made })
  cache[MOST_CACHED + 1] = nil
  return made
end

return template
