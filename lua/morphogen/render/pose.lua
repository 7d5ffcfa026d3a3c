-- Where a scene's nodes are at one moment of a clip, by glTF's rules.
local rotation = require "morphogen.support.rotation"
local work = require "morphogen.support.work"

local pose = {}

---@alias morphogen.Affine number[] three rows of four numbers

---@class morphogen.Pose
---@field matrices morphogen.Affine[] from each node to the world
---@field weights table<integer, number[]> of the morph targets, by node

local ORIGIN, UNIT_SCALE = { 0, 0, 0 }, { 1, 1, 1 }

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

---@param track table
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

---@param translation morphogen.Vector
---@param turn morphogen.Rotation
---@param scale morphogen.Vector
---@return morphogen.Affine
local function compose(translation, turn, scale)
  local x, y, z, w = table.unpack(rotation.normalize(turn))
  local sx, sy, sz = scale[1], scale[2], scale[3]
  -- stylua: ignore
  return {
    (1 - 2 * (y * y + z * z)) * sx, 2 * (x * y - z * w) * sy, 2 * (x * z + y * w) * sz, translation[1],
    2 * (x * y + z * w) * sx, (1 - 2 * (x * x + z * z)) * sy, 2 * (y * z - x * w) * sz, translation[2],
    2 * (x * z - y * w) * sx, 2 * (y * z + x * w) * sy, (1 - 2 * (x * x + y * y)) * sz, translation[3],
  }
end

---Applying `b` and then `a`.
---@param a morphogen.Affine
---@param b morphogen.Affine
---@return morphogen.Affine
function pose.multiply(a, b)
  local product = { 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0 }
  for row = 0, 8, 4 do
    local x, y, z = a[row + 1], a[row + 2], a[row + 3]
    for column = 1, 4 do
      product[row + column] = x * b[column] + y * b[4 + column] + z * b[8 + column]
    end
    product[row + 4] = product[row + 4] + a[row + 4]
  end
  return product
end

---A matrix that flattens everything has no inverse, and gives zeros.
---@param m morphogen.Affine
---@return morphogen.Affine
function pose.invert(m)
  local a, b, c, x, d, e, f, y, g, h, i, z = table.unpack(m)
  local determinant = a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g)
  local k = math.abs(determinant) > 1e-60 and 1 / determinant or 0
  -- stylua: ignore
  local inverse = {
    (e * i - f * h) * k, (c * h - b * i) * k, (b * f - c * e) * k, 0,
    (f * g - d * i) * k, (a * i - c * g) * k, (c * d - a * f) * k, 0,
    (d * h - e * g) * k, (b * g - a * h) * k, (a * e - b * d) * k, 0,
  }
  for row = 0, 8, 4 do
    inverse[row + 4] = -(inverse[row + 1] * x + inverse[row + 2] * y + inverse[row + 3] * z)
  end
  return inverse
end

---@param scene table
---@param clip? table one of the scene's; without it, the rest pose
---@param time? number seconds
---@param turns? table<string, morphogen.Rotation> added to the nodes with these names
---@return morphogen.Pose
function pose.at(scene, clip, time, turns)
  local animated = { translation = {}, rotation = {}, scale = {}, weights = {} }
  for _, track in ipairs(clip and clip.tracks or {}) do
    animated[track.path][track.node] = pose.sample(track, time or 0)
    work.pause()
  end
  local matrices, weights = {}, animated.weights
  for index, node in ipairs(scene.nodes) do
    local turn = animated.rotation[index] or node.rotation or rotation.NONE
    if turns and turns[node.name] then
      turn = rotation.multiply(turn, turns[node.name])
    end
    local translation = animated.translation[index] or node.translation or ORIGIN
    local matrix = compose(translation, turn, animated.scale[index] or node.scale or UNIT_SCALE)
    matrices[index] = node.parent and pose.multiply(matrices[node.parent], matrix) or matrix
    weights[index] = weights[index] or node.weights
    work.pause()
  end
  return { matrices = matrices, weights = weights }
end

---One of glTF's matrices, which are four columns of four.
---@param list number[]
---@param place integer
---@return morphogen.Affine
local function from_columns(list, place)
  local matrix, start = {}, (place - 1) * 16
  for i = 0, 11 do
    matrix[i + 1] = list[start + i % 4 * 4 + i // 4 + 1]
  end
  return matrix
end

---What takes a vertex to the world, for each joint of a skin.
---@param scene table
---@param skin table
---@param posed morphogen.Pose
---@return morphogen.Affine[]
function pose.joints(scene, skin, posed)
  local rest = not skin.inverse_binds and pose.at(scene).matrices or {}
  local matrices = {}
  for place, node in ipairs(skin.joints) do
    local unbind = skin.inverse_binds and from_columns(skin.inverse_binds, place) or pose.invert(rest[node])
    matrices[place] = pose.multiply(posed.matrices[node], unbind)
    work.pause()
  end
  return matrices
end

return pose
