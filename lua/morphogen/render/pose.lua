-- Where a scene's nodes are at one moment of a clip, by glTF's rules.
local matrix = require "morphogen.model.matrix"
local rotation = require "morphogen.support.rotation"
local scenes = require "morphogen.model.scene"
local work = require "morphogen.support.work"

local pose = {}

---@class morphogen.Pose
---@field matrices morphogen.Matrix[] from each node to the world
---@field weights table<integer, number[]> of the morph targets, by node

---The last key at or before `time`, or else the first.
---@param times number[]
---@param time number
---@return integer
local function key_before(times, time)
  local low, high = 1, #times
  while low < high do
    local middle = (low + high + 1) // 2
    if times[middle] <= time then
      low = middle
    else
      high = middle - 1
    end
  end
  return low
end

---@param track morphogen.Track
---@param time number
---@return number[]
function pose.sample(track, time)
  local times, values = track.times, track.values
  local interpolation = track.interpolation or "linear"
  local is_cubic = interpolation ~= "linear" and interpolation ~= "step"
  -- A cubic key is three values: the slope in, the value and the slope out.
  local slots = is_cubic and 3 or 1
  local width = #values // (#times * slots)
  local function slot(key, offset)
    local start = ((key - 1) * slots + slots // 2 + offset) * width
    return table.move(values, start + 1, start + width, 1, {})
  end

  local key = key_before(times, time)
  local from = slot(key, 0)
  if interpolation == "step" or key == #times or time <= times[key] then
    return from
  end
  local to, span = slot(key + 1, 0), times[key + 1] - times[key]
  local t = (time - times[key]) / span
  if is_cubic then
    local leaving, arriving, eased = slot(key, 1), slot(key + 1, -1), t * t * (3 - 2 * t)
    for i = 1, width do
      from[i] = from[i] + (to[i] - from[i]) * eased + span * t * (1 - t) * ((1 - t) * leaving[i] - t * arriving[i])
    end
  elseif track.path == "rotation" then
    return rotation.mix(from, to, t)
  else
    for i = 1, width do
      from[i] = from[i] + (to[i] - from[i]) * t
    end
  end
  return from
end

---@param scene morphogen.Scene
---@param clip? morphogen.Clip one of the scene's; without it, the rest pose
---@param time? number seconds
---@param turns? table<string, morphogen.Rotation> added to the nodes with these names
---@return morphogen.Pose
function pose.at(scene, clip, time, turns)
  local animated = { translation = {}, rotation = {}, scale = {}, weights = {} }
  for _, track in ipairs(clip and clip.tracks or {}) do
    animated[track.path][track.node] = pose.sample(track, time or 0)
    work.pause()
  end
  local nodes, weights = {}, animated.weights
  for index, node in ipairs(scene.nodes) do
    local turn = rotation.normalize(animated.rotation[index] or node.rotation or rotation.NONE)
    nodes[index] = {
      parent = node.parent,
      translation = animated.translation[index] or node.translation,
      rotation = turns and turns[node.name] and rotation.multiply(turn, turns[node.name]) or turn,
      scale = animated.scale[index] or node.scale,
    }
    weights[index] = weights[index] or node.weights
    work.pause()
  end
  return { matrices = scenes.placements(nodes), weights = weights }
end

---What takes a vertex to the world, for each joint of a skin.
---@param scene morphogen.Scene
---@param skin morphogen.Skin
---@param posed morphogen.Pose
---@return morphogen.Matrix[]
function pose.joints(scene, skin, posed)
  local unbinds = skin.inverse_binds or scenes.inverse_binds(skin, scenes.placements(scene.nodes))
  local matrices = {}
  for place, node in ipairs(skin.joints) do
    matrices[place] = matrix.multiply(posed.matrices[node], table.move(unbinds, place * 16 - 15, place * 16, 1, {}))
    work.pause()
  end
  return matrices
end

return pose
