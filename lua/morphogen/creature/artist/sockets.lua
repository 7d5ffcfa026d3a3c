-- The sockets of an artist's body: its empty nodes, those that the species declares, and the top of each bone's skin.
local assets = require "morphogen.parts.assets"
local core = require "morphogen.core"
local matrix = require "morphogen.scene.matrix"
local problems = require "morphogen.support.problems"
local rig = require "morphogen.parts.rig"
local rotation = require "morphogen.support.rotation"
local scenes = require "morphogen.scene"
local text = require "morphogen.support.text"
local vector = require "morphogen.support.vector"
local work = require "morphogen.support.work"

local sockets = {}

-- An empty that is nearer to the skin than this share of the body's height snaps onto it. Others stay put.
local SNAP = 0.04

local UP = { 0, 1, 0 }

local SIDES = { left = "left", right = "right", L = "left", R = "right" }

---@class morphogen.ArtistSocket: morphogen.Socket
---@field vertex? integer of the skin under it, from 0

---@param scene morphogen.Scene
---@param bones morphogen.Skeleton
---@return table<string, integer> nodes by the name of the socket
function sockets.empties(scene, bones)
  local has_children, empties = {}, {}
  for _, node in ipairs(scene.nodes) do
    has_children[node.parent or 0] = true
  end
  for number, node in ipairs(scene.nodes) do
    local marked = node.name and node.name:match("^" .. scenes.SOCKET_PREFIX .. "(.+)")
    local is_empty = node.name and not (node.mesh or has_children[number] or bones.numbers[number])
    local name = marked or is_empty and node.name
    if name and (marked or not empties[name]) then
      empties[name] = number
    end
  end
  return empties
end

---The joint that moves the skin most, where it is nearest to a point.
---@param point morphogen.Vector
---@param pose morphogen.RestPose
---@param surface morphogen.Surface
---@return string
local function joint_near(point, pose, surface)
  local _, _, joints, weights = surface:nearest(point)
  return pose.bones.joints[rig.heaviest { joints = joints, weights = weights } + 1].name
end

---A socket that is given no joint follows the one that moves the skin nearest to it.
---@param socket morphogen.ArtistSocket with its position
---@param snap number metres within which it moves onto the skin
---@param pose morphogen.RestPose
---@param surface morphogen.Surface
---@return morphogen.ArtistSocket
local function settle(socket, snap, pose, surface)
  local nearest, normal = surface:nearest(socket.position)
  socket.joint = socket.joint or joint_near(socket.position, pose, surface)
  if vector.distance(nearest, socket.position) <= snap then
    socket.position, socket.normal = nearest, normal
    socket.vertex = core.mesh.nearest_vertex(pose.pieces[1].mesh, nearest)
  end
  work.pause()
  return socket
end

---An empty's size is its own, whatever units the file has.
---@param number integer
---@param pose morphogen.RestPose
---@param surface morphogen.Surface
---@return morphogen.ArtistSocket
local function from_empty(number, pose, surface)
  local position, turn, scale = matrix.decompose(pose.bones.placements[number])
  local carrier = pose.bones.joints[pose.bones.carriers[number]]
  return settle({
    position = position,
    rotation = turn,
    scale = math.max((math.abs(scale[1]) + scale[2] + scale[3]) / 3 / pose.scale, 1e-6),
    joint = carrier and carrier.name,
  }, SNAP * pose.height, pose, surface)
end

---@param pose morphogen.RestPose
---@param name? string
---@return morphogen.Joint?
---@return integer? number
local function find_joint(pose, name)
  for number, joint in ipairs(pose.bones.joints) do
    if joint.name == name then
      return joint, number
    end
  end
  return nil
end

---The middle of a bone, taken as halfway from its joint to the mean of the vertices that it moves. The vertices alone
---would not do, because they crowd where the detail is, as on a snout.
---@param pose morphogen.RestPose
---@param number integer
---@return morphogen.Vector
local function middle_of(pose, number)
  local skin, is_own = pose.pieces[1].mesh, {}
  for i = 1, #pose.bones.joints do
    is_own[i] = i == number and 1 or 0
  end
  local column <close> = core.body.weight_column(skin, is_own)
  local sum, total = { 0, 0, 0 }, 0
  for vertex, weight in ipairs(column:values()) do
    if weight > 0 then
      sum, total = vector.along(sum, core.mesh.vertex_at(skin, vertex - 1), weight), total + weight
      work.pause()
    end
  end
  local joint = pose.bones.joints[number].position
  return total > 0 and vector.mix(joint, vector.scale(sum, 1 / total), 0.5) or joint
end

---The socket that a bone's name stands for: on the skin, straight above the middle of what the bone moves.
---@param pose morphogen.RestPose
---@param name string
---@return morphogen.ArtistSocket?
function sockets.of_bone(pose, name)
  local _, number = find_joint(pose, name)
  if number and not pose.bone_sockets[name] then
    local surface <close> = core.mesh.surface(pose.pieces[1].mesh)
    local middle = middle_of(pose, number)
    local top = surface:exit(middle, UP) or middle
    local socket = { position = top, rotation = rotation.NONE, scale = 1, joint = name }
    pose.bone_sockets[name] = settle(socket, math.huge, pose, surface)
  end
  return pose.bone_sockets[name]
end

---A declared position is the adult's. A younger body has it at the same place beside the joint, scaled to its height.
---@param declared morphogen.SocketFields
---@param pose morphogen.RestPose
---@param adult morphogen.RestPose
---@param surface morphogen.Surface
---@return morphogen.ArtistSocket
local function from_declaration(declared, pose, adult, surface)
  local joint, number = find_joint(pose, declared.joint)
  local adult_joint, wanted = find_joint(adult, declared.joint), declared.position
  local position ---@type morphogen.Vector?
  if wanted and joint and adult_joint then
    position = vector.along(joint.position, vector.subtract(wanted, adult_joint.position), pose.height / adult.height)
  elseif wanted then
    position = vector.scale(wanted, pose.height / adult.height)
  elseif number and declared.joint then
    position = declared.skin and sockets.of_bone(pose, declared.joint).position or middle_of(pose, number)
  end
  local socket =
    { position = position or { 0, pose.height, 0 }, rotation = rotation.NONE, scale = 1, joint = joint and joint.name }
  if declared.mirror then
    socket.mirror_joint = joint_near(vector.reflect(socket.position), pose, surface)
  end
  return settle(socket, declared.skin and math.huge or -1, pose, surface)
end

---Why a declared socket cannot be used, if it cannot.
---@param declared morphogen.SocketFields
---@param adult morphogen.RestPose
---@param placed table<string, morphogen.ArtistSocket>
---@return string?
local function objection(declared, adult, placed)
  if placed[declared.name] then
    return "there is already an empty or a socket of this name; keep one of the two"
  elseif declared.joint and not find_joint(adult, declared.joint) then
    return assets.lacks(adult.asset, "bone", declared.joint, (assets.names(adult.bones.joints)))
  elseif not declared.joint and not declared.position then
    return "it needs a joint, a position or both"
  end
  return nil
end

---Two empties whose names end in _left and _right, or .L and .R, are one mirrored socket.
---@param species morphogen.Definition
---@param pose morphogen.RestPose
---@param adult morphogen.RestPose
---@return table<string, morphogen.ArtistSocket>
function sockets.read(species, pose, adult)
  local surface <close> = core.mesh.surface(pose.pieces[1].mesh)
  local empties = sockets.empties(pose.asset.scene, pose.bones)
  local placed, sided = {}, { left = {}, right = {} }
  for _, name in ipairs(text.sorted_keys(empties)) do
    placed[name] = from_empty(empties[name], pose, surface)
    local stem, ending = name:match "^(.+)[._]([A-Za-z]+)$"
    if SIDES[ending] then
      sided[SIDES[ending]][stem] = name
    end
  end
  for _, stem in ipairs(text.sorted_keys(sided.left)) do
    local left, right = sided.left[stem], sided.right[stem]
    if right and placed[left] and placed[right] and not placed[stem] then
      placed[stem], placed[left].mirror_joint = placed[left], placed[right].joint
      placed[left], placed[right] = nil, nil
    end
  end
  -- The sockets of a sculpted species that was extended with models belong to its shapes.
  for i, declared in ipairs(not species.body.shapes and species.body.sockets or {}) do
    local problem = objection(declared, adult, placed)
    if problem then
      local unused = problems.about(species, ("body.sockets[%d]"):format(i), "is not used: " .. problem)
      table.insert(pose.warnings, problems.format(unused))
    else
      placed[declared.name] = from_declaration(declared, pose, adult, surface)
    end
  end
  return placed
end

return sockets
