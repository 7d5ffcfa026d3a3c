-- The boxes, poles and meshes that stand round a plant or in a garden. They are kept as the bytes that a save holds, so
-- a restored plant meets exactly what the first one did.
local core = require "morphogen.core"
local errors = require "morphogen.support.errors"
local rotation = require "morphogen.support.rotation"
local schema = require "morphogen.support.schema"
local text = require "morphogen.support.text"
local vector = require "morphogen.support.vector"
local work = require "morphogen.support.work"

local surroundings = {}

surroundings.MAX_THINGS = 4096
surroundings.MAX_TRIANGLES = 500000
surroundings.MAX_METRES = 10000

-- The floats of a box (centre, half its size, rotation), a pole (two ends, radius) and a triangle.
surroundings.FLOATS = { 10, 7, 9 }

local TRIANGLES_AT_ONCE = 2048
local LEAST_METRES = 1e-4

---@class morphogen.Surroundings
---@field counts integer[] of boxes, poles and triangles
---@field bytes string their floats, in that order
---@field obstacles userdata the core's

local POINT = schema.numbers(3, -surroundings.MAX_METRES, surroundings.MAX_METRES)
local QUATERNION = schema.numbers(4, -1e6, 1e6)

local ROTATION = {
  expected = "a quaternion { x, y, z, w }",
  accepts = QUATERNION.accepts,
  clean = function(value, path, report)
    local turn = schema.check(QUATERNION, value, path, report)
    if vector.dot(turn, turn) + turn[4] * turn[4] < 1e-12 then
      report(path, "expected a quaternion { x, y, z, w }, got one with no length")
    end
    return rotation.normalize(turn)
  end,
}

local MODEL = schema.where("an open model, such as mg.import gives", function(value)
  local class = getmetatable(value)
  return type(class) == "table" and class.__name == "morphogen.model" and value.scene ~= nil
end)

local KINDS = {
  box = schema.record {
    kind = schema.string,
    center = POINT,
    size = schema.numbers(3, LEAST_METRES, surroundings.MAX_METRES),
    rotation = schema.optional(ROTATION, rotation.NONE),
  },
  pole = schema.record {
    kind = schema.string,
    from = POINT,
    to = POINT,
    radius = schema.number(LEAST_METRES, surroundings.MAX_METRES),
  },
  mesh = schema.record { kind = schema.string, model = MODEL },
}
local KIND = schema.choice(text.sorted_keys(KINDS))

local THING = {
  expected = 'a table such as { kind = "box", center = { 1, 1, 0 }, size = { 0.2, 2, 4 } }',
  accepts = schema.table.accepts,
  clean = function(value, path, report)
    schema.check(KIND, value.kind, schema.path(path, "kind"), report)
    local thing = schema.check(KINDS[value.kind], value, path, report)
    if thing.kind == "pole" and vector.distance(thing.from, thing.to) < LEAST_METRES then
      report(schema.path(path, "to"), "expected a point apart from the pole's other end")
    end
    return thing
  end,
}

local THINGS = schema.list(THING, 0, surroundings.MAX_THINGS)

---@type morphogen.Schema
surroundings.schema = {
  expected = "a list of boxes, poles and meshes",
  accepts = schema.table.accepts,
  clean = function(value, path, report)
    if value.kind ~= nil then
      report(path, "expected a list of boxes, poles and meshes, got one of them; put braces round it")
    end
    return schema.check(THINGS, value, path, report)
  end,
}

---@type table<morphogen.Scene, string>
local triangles_of = setmetatable({}, { __mode = "k" })

---A scene's triangles in its rest pose, as floats.
---@param scene morphogen.Scene
---@param room integer how many more triangles the surroundings may have
---@param refuse fun(problem: string)
---@return string
local function triangle_bytes(scene, room, refuse)
  local instances, count = {}, 0
  for _, instance in ipairs(work.load("morphogen.scene.instances").list(scene)) do
    if (instance.primitive.corners or 3) == 3 then
      instances[#instances + 1], count = instance, count + select(2, instance.mesh:counts())
    end
  end
  if count == 0 then
    refuse "the model has no triangles"
  elseif count > room then
    local problem = "the model has %d triangles, and all the meshes together may have %d; simplify it"
    refuse(problem:format(count, surroundings.MAX_TRIANGLES))
  end
  if not triangles_of[scene] then
    local whole <close>, pieces = work.run(core.mesh.flatten(instances)), {}
    local low, high = whole:bounds()
    if math.max(-low[1], -low[2], -low[3], high[1], high[2], high[3]) > surroundings.MAX_METRES then
      refuse(("the model reaches more than %d m from the origin; is it in metres?"):format(surroundings.MAX_METRES))
    end
    for done = 0, count - 1, TRIANGLES_AT_ONCE do
      pieces[#pieces + 1] = core.plant.triangles(whole, done, TRIANGLES_AT_ONCE)
      work.pause()
    end
    triangles_of[scene] = work.whole("file", table.concat, pieces)
  end
  return triangles_of[scene]
end

---Nil if there is nothing in them, or false if a number is out of range.
---@param counts integer[]
---@param bytes string
---@return morphogen.Surroundings|false|nil
function surroundings.from_bytes(counts, bytes)
  if #bytes == 0 then
    return nil
  end
  local obstacles = work.run(core.plant.obstacles(bytes, table.unpack(counts)))
  return obstacles ~= nil and { counts = counts, bytes = bytes, obstacles = obstacles }
end

---@param numbers number[]
---@return string
local function floats(numbers)
  return ("<" .. ("f"):rep(#numbers)):pack(table.unpack(numbers))
end

---Raises for a mesh that cannot be used.
---@param things table[] as the schema leaves them
---@param before? morphogen.Surroundings is returned if it is the same, since a game may pass its list every frame
---@param where string
---@return morphogen.Surroundings?
function surroundings.new(things, before, where)
  local boxes, poles, meshes, triangles = {}, {}, {}, 0
  for i, thing in ipairs(things) do
    if thing.kind == "box" then
      local half = vector.scale(thing.size, 0.5)
      boxes[#boxes + 1] = floats(thing.center) .. floats(half) .. floats(thing.rotation)
    elseif thing.kind == "pole" then
      poles[#poles + 1] = floats(thing.from) .. floats(thing.to) .. floats { thing.radius }
    else
      meshes[#meshes + 1] = triangle_bytes(thing.model.scene, surroundings.MAX_TRIANGLES - triangles, function(problem)
        errors.raise("%s: surroundings[%d].model: %s", where, i, problem)
      end)
      triangles = triangles + #meshes[#meshes] // (4 * surroundings.FLOATS[3])
    end
    work.pause()
  end
  local bytes = work.whole("file", table.concat, { table.concat(boxes), table.concat(poles), table.unpack(meshes) })
  if before and before.bytes == bytes and before.counts[1] == #boxes and before.counts[2] == #poles then
    return before
  end
  local made = surroundings.from_bytes({ #boxes, #poles, triangles }, bytes)
  return made == false and errors.raise("%s: surroundings: a mesh has a vertex that is not a number", where) or made
end

return surroundings
