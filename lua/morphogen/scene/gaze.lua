-- Where a player's head is looking. The eyes go to a new point at once, and the head follows them.
local maths = require "morphogen.support.maths"
local matrix = require "morphogen.scene.matrix"
local vector = require "morphogen.support.vector"

local gaze = {}

---The nodes that turn, and how far they may, in degrees.
---@class morphogen.Neck
---@field neck integer
---@field head integer
---@field eyes integer
---@field most_yaw number
---@field most_pitch number
---@field origin morphogen.Vector where the eyes are at rest

---@class morphogen.Gaze
---@field point morphogen.Vector what the eyes look at
---@field is_held boolean false once it has been let go
---@field amount number how far the head has left its clip, from 0 to 1
---@field wanted number[] the point's yaw and pitch in degrees from the eyes at rest, and its distance
---@field reached number[] the same for what the head faces

local MOST_YAW, MOST_PITCH = 65, 35
local MOST_FLEX = 1.3 -- times those
local QUICKNESS = 9 -- the head covers all but 1/e of the way in 1/9 of a second
local LET_GO = 0.002

-- The head goes round by the front, so a point behind it is taken to be this far to the nearer side.
local FARTHEST_ROUND = 120

---The head is the joint that the socket `head` hangs from. Its parent turns with it, if that carries nothing else.
---@param scene morphogen.Scene
---@param at_rest morphogen.Pose
---@return morphogen.Neck?
function gaze.find_neck(scene, at_rest)
  local eyes = scene.sockets.head
  local head = eyes and scene.nodes[eyes].parent
  if not head then
    return nil
  end
  local neck, is_socket = scene.nodes[head].parent, {}
  for _, node in pairs(scene.sockets) do
    is_socket[node] = true
  end
  for number, node in ipairs(scene.nodes) do
    if node.parent == neck and number ~= head and not is_socket[number] then
      neck = nil
      break
    end
  end
  local flex = math.min(scene.head_flex or 1, MOST_FLEX)
  return {
    neck = neck and scene.nodes[neck].parent and neck or head,
    head = head,
    eyes = eyes,
    most_yaw = MOST_YAW * flex,
    most_pitch = MOST_PITCH * flex,
    origin = matrix.column(at_rest:placement(eyes), 4),
  }
end

---@param neck morphogen.Neck
---@param point morphogen.Vector
---@param previous morphogen.Gaze?
---@return morphogen.Gaze
function gaze.toward(neck, point, previous)
  local x, y, z = table.unpack(vector.subtract(point, neck.origin))
  local yaw = maths.clamp(maths.atan(x, z), -FARTHEST_ROUND, FARTHEST_ROUND)
  local wanted = { yaw, maths.atan(y, math.sqrt(x * x + z * z)), math.sqrt(x * x + y * y + z * z) }
  local reached = previous and previous.reached or { table.unpack(wanted) }
  return {
    point = point,
    is_held = true,
    amount = previous and previous.amount or 0,
    wanted = wanted,
    reached = reached,
  }
end

---@param state morphogen.Gaze
---@param seconds number
---@return morphogen.Gaze? nil once the head is back in its clip
function gaze.advance(state, seconds)
  local share, wanted, reached = 1 - maths.exp(-QUICKNESS * seconds), state.wanted, state.reached
  for i = 1, 3 do
    reached[i] = reached[i] + (wanted[i] - reached[i]) * share
  end
  state.amount = state.amount + ((state.is_held and 1 or 0) - state.amount) * share
  return (state.is_held or state.amount > LET_GO) and state or nil
end

local faced = { 0, 0, 0 } -- reused, since a game may do this thousands of times a second

---Turns the head.
---@param state morphogen.Gaze
---@param neck morphogen.Neck
---@param pose morphogen.Pose
---@return number left the degrees that remain for the eyes
---@return number up
function gaze.apply(state, neck, pose)
  local reached, origin = state.reached, neck.origin
  local aside, ahead = maths.sincos(reached[1])
  local up, level = maths.sincos(reached[2])
  faced[1], faced[3] = origin[1] + reached[3] * level * aside, origin[3] + reached[3] * level * ahead
  faced[2] = origin[2] + reached[3] * up
  return pose:look(neck, faced, state.amount, state.point)
end

return gaze
