-- Raises a face's `shapes` on the head: snouts, jowls and pouches. They move the skin that is there, so they wear
-- its coat and work on any mesh.
local core = require "morphogen.core"
local problems = require "morphogen.support.problems"
local rotation = require "morphogen.support.rotation"
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"
local vector = require "morphogen.support.vector"
local work = require "morphogen.support.work"

local snout = {}

local FORWARD = { 0, 0, 1 }
local NO_JOINTS = { 0 } -- the skin keeps its weights
local DETAIL = 0.02 -- the smallest feature that normals show, as a share of the head's depth
local EYE_MARGIN = 1.09 -- how far from an eye's centre the skin stays still, in its half-sizes

---@param feature morphogen.FaceFeature
---@param nose morphogen.Socket
---@return table solid in the world, with both sides of each pair
local function place_shapes(feature, nose)
  local solid = {}
  for i, shape in ipairs(feature.value) do
    local is_ellipsoid = shape.center and not (shape.from or shape.to) and #shape.radii == 3
    if not (is_ellipsoid or shape.from and shape.to and not shape.center and #shape.radii == 2) then
      local problem = "expected a center and three radii, or from, to and two radii"
      problems.fail(feature.definition, ("face.shapes[%d]"):format(i), problem)
    end
    local radii = {}
    for axis, radius in ipairs(shape.radii) do
      radii[axis] = radius * nose.scale
    end
    for side = 1, shape.mirror and -1 or 1, -2 do
      local function placed(point)
        local offset = rotation.apply(nose.rotation, { side * point[1], point[2], point[3] })
        return vector.along(nose.position, offset, nose.scale)
      end
      local from, to = placed(shape.center or shape.from), shape.to and placed(shape.to)
      solid[#solid + 1] = { from = from, to = to, radii = radii, blend = shape.blend * nose.scale, joints = NO_JOINTS }
    end
  end
  return solid
end

---The skin under the eyes, which would come through them if it swelled.
---@param eyes? morphogen.EyesFields
---@param head morphogen.Socket
---@return { origin: morphogen.Vector, axis: morphogen.Vector, radius: number }[]
local function under_eyes(eyes, head)
  if not eyes then
    return {}
  end
  local patches, facing = {}, vector.normalize(eyes.facing, FORWARD)
  for i, mirror in ipairs { { 1, 1, 1 }, { -1, 1, 1 } } do
    local offset = rotation.apply(head.rotation, vector.multiply(eyes.position, mirror))
    patches[i] = {
      origin = vector.along(head.position, offset, head.scale),
      axis = rotation.apply(head.rotation, vector.multiply(facing, mirror)),
      radius = EYE_MARGIN * head.scale * math.max(eyes.size[1], eyes.size[2]),
    }
  end
  return patches
end

---@param body morphogen.BodyForm
---@param swell fun(mesh: morphogen.Mesh): morphogen.Mesh
local function carry_sockets(body, swell)
  local names, lists = {}, { positions = {}, normals = {}, triangles = {} }
  for _, name in ipairs(text.sorted_keys(body.sockets)) do
    local socket = body.sockets[name]
    if socket.normal then
      names[#names + 1] = name
      tables.append(lists.positions, socket.position)
      tables.append(lists.normals, socket.normal)
    end
  end
  local points <close> = swell(core.mesh.new(lists))
  local moved = points:lists()
  for i, name in ipairs(names) do
    local position, normal =
      tables.slice(moved.positions, 3 * i - 2, 3 * i), tables.slice(moved.normals, 3 * i - 2, 3 * i)
    body.sockets[name] = tables.merged(body.sockets[name], { position = position, normal = normal })
  end
end

---Changes the body's mesh, and the sockets on it.
---@param body morphogen.BodyForm with the sockets `head` and `nose`
---@param feature morphogen.FaceFeature
---@param eyes? morphogen.EyesFields
---@param threads integer
function snout.raise(body, feature, eyes, threads)
  local nose, forward = body.sockets.nose, rotation.apply(body.sockets.nose.rotation, FORWARD)
  local depth = vector.distance(nose.position, body.sockets.head.position)
  -- The skin spreads from a point straight behind the nose, so the nose moves straight ahead.
  local solid, focus = place_shapes(feature, nose), vector.along(nose.position, forward, -depth)
  solid.detail = DETAIL * depth
  local spared = under_eyes(eyes, body.sockets.head)
  local function swell(mesh)
    return work.run(core.body.swell(mesh, solid, focus, spared), threads)
  end
  swell(body.mesh)
  carry_sockets(body, swell)
end

return snout
