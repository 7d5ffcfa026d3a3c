-- Facts about a scene in its rest pose.
local material = require "morphogen.scene.material"
local matrix = require "morphogen.scene.matrix"
local scenes = require "morphogen.scene"
local tables = require "morphogen.support.tables"
local work = require "morphogen.support.work"

local stats = {}

---@class morphogen.Stats
---@field triangles integer as drawn, so a mesh counts once for each node that uses it
---@field vertices integer likewise
---@field primitives integer likewise: the draw calls
---@field materials integer
---@field images integer
---@field nodes integer
---@field joints integer
---@field clips integer
---@field bounds morphogen.Vector[] the low and high corners of a box around the model

---Grows the bounds, which may be empty, to hold a box.
---@param bounds morphogen.Vector[]
---@param box morphogen.Vector[]
---@param placement morphogen.Matrix
local function enclose(bounds, box, placement)
  for corner = 0, 7 do
    local x, y, z = box[1 + corner % 2][1], box[1 + corner // 2 % 2][2], box[1 + corner // 4][3]
    local point = matrix.point(placement, { x, y, z })
    bounds[1], bounds[2] = bounds[1] or tables.slice(point, 1, 3), bounds[2] or point
    for axis = 1, 3 do
      bounds[1][axis], bounds[2][axis] = math.min(bounds[1][axis], point[axis]), math.max(bounds[2][axis], point[axis])
    end
  end
end

---Where a node's mesh stands at rest. A skinned mesh goes where its first joint takes it.
---@param scene morphogen.Scene
---@param number integer
---@param placements morphogen.Matrix[]
---@return morphogen.Matrix
local function mesh_placement(scene, number, placements)
  local skin = scene.skins[scene.nodes[number].skin]
  if not skin then
    return placements[number]
  end
  return skin.inverse_binds and matrix.multiply(placements[skin.joints[1]], skin.inverse_binds) or matrix.IDENTITY
end

---@param scene morphogen.Scene
---@return table<integer, true> by node
function stats.joints(scene)
  local joints = {}
  for _, skin in ipairs(scene.skins) do
    for _, node in ipairs(skin.joints) do
      joints[node] = true
    end
  end
  return joints
end

---@param scene morphogen.Scene
---@return morphogen.Stats
function stats.of(scene)
  local counts = { triangles = 0, vertices = 0, primitives = 0, joints = 0 }
  counts.materials, counts.images = #scene.materials, #material.images(scene.materials)
  counts.nodes, counts.clips = #scene.nodes, #scene.clips
  local placements, joints, bounds, boxes = scenes.placements(scene.nodes), stats.joints(scene), {}, {}
  for number, node in ipairs(scene.nodes) do
    counts.joints = counts.joints + (joints[number] and 1 or 0)
    for _, primitive in ipairs(node.mesh and scenes.drawn(scene.meshes[node.mesh]) or {}) do
      local geometry = primitive.geometry
      local vertices, triangles = geometry:counts()
      counts.vertices, counts.primitives = counts.vertices + vertices, counts.primitives + 1
      counts.triangles = counts.triangles + (primitive.corners and 0 or triangles)
      boxes[geometry] = boxes[geometry] or { geometry:bounds() }
      enclose(bounds, boxes[geometry], mesh_placement(scene, number, placements))
      work.pause()
    end
  end
  counts.bounds = bounds[1] and bounds or { { 0, 0, 0 }, { 0, 0, 0 } }
  return counts
end

---A place for a game to attach something, in the model's space.
---@class morphogen.ModelSocket
---@field node string? its name in saved files
---@field joint string? the name of the node that carries it
---@field position morphogen.Vector
---@field rotation morphogen.Rotation
---@field scale morphogen.Vector

---@param scene morphogen.Scene
---@return table<string, morphogen.ModelSocket>
function stats.sockets(scene)
  local placements, sockets = scenes.placements(scene.nodes), {}
  for name, number in pairs(scene.sockets) do
    local node = scene.nodes[number]
    local socket = { node = node.name, joint = node.parent and scene.nodes[node.parent].name }
    socket.position, socket.rotation, socket.scale = matrix.decompose(placements[number])
    socket.rotation = tables.slice(socket.rotation, 1, 4)
    sockets[name] = socket
  end
  return sockets
end

return stats
