-- Keyframe tracks whose keys are evenly spaced.
local Cache = require "morphogen.support.cache"
local maths = require "morphogen.support.maths"
local rotation = require "morphogen.support.rotation"
local tables = require "morphogen.support.tables"

local tracks = {}

local shared_times = Cache.new(64) -- by duration, and then by count

---@class morphogen.JointTrack
---@field joint? string
---@field shapes? boolean in place of a joint, it weighs the body's own morph targets
---@field path string
---@field times number[]
---@field values number[]
---@field interpolation? string

---Rolls about +Z, then pitches about +X (nose down), then yaws about +Y.
---@param pitch number
---@param yaw number
---@param roll number
---@return morphogen.Rotation
function tracks.turn(pitch, yaw, roll)
  if pitch == 0 and yaw == 0 and roll == 0 then
    return rotation.NONE
  end
  local x, cos_x = maths.sincos(pitch / 2)
  local y, cos_y = maths.sincos(yaw / 2)
  local z, cos_z = maths.sincos(roll / 2)
  return rotation.multiply({ x * cos_y, y * cos_x, -x * y, cos_x * cos_y }, { 0, 0, z, cos_z })
end

---@param values number[]
---@param width integer
---@return boolean
local function is_constant(values, width)
  for i = width + 1, #values do
    if math.abs(values[i] - values[(i - 1) % width + 1]) > 1e-7 then
      return false
    end
  end
  return true
end

---The times of `count` evenly spaced keys, and of the key that closes the loop. Tracks share the list.
---@param duration number
---@param count integer
---@return number[]
function tracks.times(duration, count)
  local by_count = shared_times:get(duration) or shared_times:put(duration, {})
  if not by_count[count] then
    local times = {}
    for i = 0, count do
      times[i + 1] = duration * (i / count)
    end
    by_count[count] = times
  end
  return by_count[count]
end

---A track through evenly spaced keys. A loop goes on back to the first.
---@param joint string
---@param path string
---@param duration number
---@param values number[] the keys, end to end; the track takes this list over
---@param width integer of one key
---@param loop? boolean true by default
---@return morphogen.JointTrack
function tracks.new(joint, path, duration, values, width, loop)
  if is_constant(values, width) then
    values, loop = tables.slice(values, 1, width), true
  end
  if loop ~= false then
    table.move(values, 1, width, #values + 1)
  end
  local count = #values // width - 1
  -- Tracks are cached, and a copy has none of the spare room of a list that grew.
  return { joint = joint, path = path, times = tracks.times(duration, count), values = tables.copy(values) }
end

---Whether the `width` values after two places in a list are the same.
---@param values number[]
---@param first integer
---@param second integer
---@param width integer
---@return boolean
local function are_same(values, first, second, width)
  for i = 1, width do
    if values[first + i] ~= values[second + i] then
      return false
    end
  end
  return true
end

---The track without the keys that are the same as those on both sides of them.
---@param track morphogen.JointTrack
---@return morphogen.JointTrack
function tracks.without_holds(track)
  local times, values, all = {}, {}, track.values
  local width = #all // #track.times
  local is_same_as_last = false
  for key, time in ipairs(track.times) do
    local is_same_as_next = are_same(all, (key - 1) * width, key * width, width)
    local is_held = is_same_as_last and is_same_as_next
    is_same_as_last = is_same_as_next
    if not is_held then
      times[#times + 1] = time
      table.move(all, (key - 1) * width + 1, key * width, #values + 1, values)
    end
  end
  return { joint = track.joint, path = track.path, times = times, values = values }
end

return tracks
