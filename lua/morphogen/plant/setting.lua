-- Plain stand-ins for the ground and the surroundings of a plant or a garden.
local color = require "morphogen.support.color"
local core = require "morphogen.core"
local maths = require "morphogen.support.maths"
local paint = require "morphogen.formula.paint"
local rotation = require "morphogen.support.rotation"
local scenes = require "morphogen.scene"
local stances = require "morphogen.plant.stance"
local tables = require "morphogen.support.tables"
local vector = require "morphogen.support.vector"
local work = require "morphogen.support.work"

local setting = {}

local SIDES, LAWN_SIDES = 12, 48
local ORIGIN = { 0, 0, 0 }

local LAWN, WOOD, STONE = { 0.76, 0.14, 135 }, { 0.74, 0.1, 68 }, { 0.8, 0.015, 80 }
local BRICKS_METRES, BRICKS_TEXELS = 0.6, 128 -- two bricks across, and four courses
local BRICKS = {
  let = { course = "floor(4 * t)", run = "v + course / 2" },
  color = { 0.7, 0.115, 42 },
  { color = { 0.76, 0.1, 50 }, mask = ".5 + .6 * noise(7.3 * mod(floor(run), 2) + .5, 3.1 * course + .5)" },
  {
    color = { 0.9, 0.03, 75 },
    mask = "smoothstep(.036, .022, min(.5 - abs(fract(run) - .5), .25 - abs(fract(4 * t) - .5) / 2))",
  },
}

---@alias morphogen.MeshLists { positions: number[], normals: number[], uvs: number[], triangles: integer[] }

---@return morphogen.MeshLists
local function new_lists()
  return { positions = {}, normals = {}, uvs = {}, triangles = {} }
end

---Adds a flat, convex face whose corners go anticlockwise.
---@param lists morphogen.MeshLists
---@param corners morphogen.Vector[]
---@param normals? morphogen.Vector[] the face's own by default
---@param uvs? number[][]
local function add_face(lists, corners, normals, uvs)
  local first, edge = #lists.positions // 3, vector.subtract(corners[2], corners[1])
  local normal = vector.normalize(vector.cross(edge, vector.subtract(corners[3], corners[1])), { 0, 1, 0 })
  for i, corner in ipairs(corners) do
    tables.append(lists.positions, corner)
    tables.append(lists.normals, normals and normals[i] or normal)
    tables.append(lists.uvs, uvs and uvs[i] or { 0, 0 })
    tables.append(lists.triangles, i > 2 and { first, first + i - 2, first + i - 1 } or {})
  end
  work.pause()
end

---@param lists morphogen.MeshLists
---@param center morphogen.Vector
---@param half morphogen.Vector
---@param turn morphogen.Rotation
local function add_box(lists, center, half, turn)
  for axis, others in ipairs { { 3, 2 }, { 1, 3 }, { 1, 2 } } do
    for side = -1, 1, 2 do
      local corners, uvs, handedness = {}, {}, axis == 3 and side or -side
      for i, signs in ipairs { { -1, -1 }, { 1, -1 }, { 1, 1 }, { -1, 1 } } do
        local across, up, corner = handedness * signs[1] * half[others[1]], signs[2] * half[others[2]], {}
        corner[axis], corner[others[1]], corner[others[2]] = side * half[axis], across, up
        corners[i] = vector.add(center, rotation.apply(turn, corner))
        uvs[i] = { across / BRICKS_METRES, (half[others[2]] - up) / BRICKS_METRES }
      end
      add_face(lists, corners, nil, uvs)
    end
  end
end

---@param lists morphogen.MeshLists
---@param from morphogen.Vector
---@param to morphogen.Vector
---@param radius number
---@param sides integer
local function add_cylinder(lists, from, to, radius, sides)
  local axis = vector.normalize(vector.subtract(to, from), { 0, 1, 0 })
  local first, ways, bottom, top = vector.perpendicular({ 1, 0, 0 }, axis), {}, {}, {}
  for i = 1, sides do
    ways[i] = rotation.apply(rotation.about(axis, 360 * i / sides), first)
    bottom[sides + 1 - i], top[i] = vector.along(from, ways[i], radius), vector.along(to, ways[i], radius)
  end
  for i = 1, sides do
    local j = i % sides + 1
    local corners = { bottom[sides + 1 - i], bottom[sides + 1 - j], top[j], top[i] }
    add_face(lists, corners, { ways[i], ways[j], ways[j], ways[i] })
  end
  add_face(lists, bottom)
  add_face(lists, top)
end

---@param scene morphogen.Scene
---@param name string
---@param lists morphogen.MeshLists
---@param material morphogen.Material
local function add_lists(scene, name, lists, material)
  if #lists.triangles > 0 then
    local geometry = work.whole("file", core.mesh.new, lists)
    material.name, material.roughness, material.rim = name, 0.85, 0.1
    tables.append(scene.owned, { geometry, material.color_image })
    scenes.add_mesh(scene, { name = name, primitives = { { geometry = geometry, material = material } } }, {})
  end
end

---@param oklch number[]
---@return morphogen.Material
local function plain(oklch)
  return { color = tables.joined(color.linear(oklch), { 1 }) }
end

---@return morphogen.Material
local function bricks()
  local image = work.run(core.image.blank(BRICKS_TEXELS, BRICKS_TEXELS))
  local rect = { 0, 0, BRICKS_TEXELS, BRICKS_TEXELS }
  paint.apply(image, BRICKS, { rect = rect, across = { "v", 0, 2 }, down = { "t", 0, 1 } })
  return { color_image = image }
end

---Boxes are drawn as brick, poles as cane, and meshes as stone.
---@param scene morphogen.Scene
---@param things? morphogen.Surroundings
---@param offset morphogen.Vector
local function add_surroundings(scene, things, offset)
  if not things then
    return
  end
  local boxes, poles, triangles, at = new_lists(), new_lists(), new_lists(), 1
  local function floats(count)
    local numbers = { ("<" .. ("f"):rep(count)):unpack(things.bytes, at) }
    at = table.remove(numbers)
    return numbers
  end
  local function point()
    return vector.add(floats(3), offset)
  end
  for _ = 1, things.counts[1] do
    add_box(boxes, point(), floats(3), floats(4))
  end
  for _ = 1, things.counts[2] do
    add_cylinder(poles, point(), point(), floats(1)[1], SIDES)
  end
  for _ = 1, things.counts[3] do
    add_face(triangles, { point(), point(), point() })
  end
  add_lists(scene, "boxes", boxes, things.counts[1] > 0 and bricks() or {})
  add_lists(scene, "poles", poles, plain(WOOD))
  add_lists(scene, "meshes", triangles, tables.merged(plain(STONE), { double_sided = true }))
end

---Lays one round lawn under the plants that have stems and no pot.
---@param scene morphogen.Scene
---@param entries { habit: morphogen.Habit, state: morphogen.PlantState, position: morphogen.Vector }[]
local function add_lawn(scene, entries)
  local feet, middle, whole_radius, ground = {}, ORIGIN, 0, math.huge
  for _, entry in ipairs(entries) do
    if entry.habit.has_stems and #entry.habit.scenery == 0 then
      local stance <close> = stances.of(entry.habit, entry.state)
      local _, low, high = stance.core:count()
      local size = vector.subtract(high, low)
      local reach = math.max(-low[1], high[1], -low[3], high[3])
      -- A low plant lies wholly on the lawn, and a tall one overhangs it.
      local radius = 0.12 + 0.1 * size[2] + reach * maths.mix(1.1, 0.6, maths.smoothstep(1, 4, size[2]))
      feet[#feet + 1] = { position = entry.position, radius = radius }
      middle, ground = vector.mix(middle, entry.position, 1 / #feet), math.min(ground, entry.position[2])
    end
  end
  for _, foot in ipairs(feet) do
    whole_radius = math.max(whole_radius, vector.distance(middle, foot.position) + foot.radius)
  end
  local lists = new_lists()
  if #feet > 0 then
    local top = { middle[1], ground - 1e-3 * whole_radius, middle[3] }
    add_cylinder(lists, vector.along(top, { 0, -0.035, 0 }, whole_radius), top, whole_radius, LAWN_SIDES)
  end
  add_lists(scene, "lawn", lists, plain(LAWN))
end

---Adds what stands round one plant, in that plant's own frame.
---@param scene morphogen.Scene
---@param habit morphogen.Habit
---@param state morphogen.PlantState
function setting.add_for_plant(scene, habit, state)
  add_lawn(scene, { { habit = habit, state = state, position = ORIGIN } })
  add_surroundings(scene, state.care.surroundings, ORIGIN)
  if state.site then
    add_surroundings(scene, state.site.surroundings, vector.scale(state.site.position, -1))
  end
end

---Adds what stands in a garden, and round each of its plants.
---@param scene morphogen.Scene
---@param plants morphogen.PlantSnapshot[]
---@param things? morphogen.Surroundings the garden's
function setting.add_for_garden(scene, plants, things)
  local entries = {}
  for i, plant in ipairs(plants) do
    entries[i] = { habit = plant.habit, state = plant.state, position = plant.state.site.position }
    add_surroundings(scene, plant.state.care.surroundings, plant.state.site.position)
  end
  add_lawn(scene, entries)
  add_surroundings(scene, things, ORIGIN)
end

return setting
