-- Turns the motions that parts ask for into tracks: ears that flick, tails that wag, wings that flap.
local Cache = require "morphogen.support.cache"
local maths = require "morphogen.support.maths"
local rotation = require "morphogen.support.rotation"
local tracks = require "morphogen.creature.tracks"
local work = require "morphogen.support.work"

local motions = {}

---@class morphogen.Motion
---@field joint string
---@field clips? table<string, boolean> every clip when nil
---@field axis morphogen.Vector
---@field degrees number
---@field cycles integer
---@field phase number
---@field hold number
---@field wave? "sine"|"flick"

local sincos = maths.sincos

local KEYS_A_CYCLE, MOST_KEYS = 10, 240
local FLICK_SECONDS, FLICK_KEYS_A_SECOND = 0.4, 12
local MOST_CACHED = 400

---How far through its swing a motion is, from -1 to 1.
---@param motion morphogen.Motion
---@param moment number
---@param duration number
---@return number
local function wave_at(motion, moment, duration)
  local cycle = motion.cycles * moment + motion.phase
  if motion.wave ~= "flick" then
    return (sincos(360 * cycle))
  end
  local progress = cycle % 1 * math.max(duration / (math.max(motion.cycles, 1) * FLICK_SECONDS), 1)
  return progress < 1 and (sincos(180 * progress)) or 0
end

---Turns each rotation of a flat list further, in place. Each build does this for hundreds of keys, so it makes no
---tables.
---@param values number[]
---@param count integer
---@param motion morphogen.Motion
---@param duration number
local function apply(values, count, motion, duration)
  local ax, ay, az = table.unpack(motion.axis)
  for key = 0, count - 1 do
    local sine, w = sincos((motion.hold + motion.degrees * wave_at(motion, key / count, duration)) / 2)
    local x, y, z, i = ax * sine, ay * sine, az * sine, 4 * key
    if values[i + 1] then
      local px, py, pz, pw = values[i + 1], values[i + 2], values[i + 3], values[i + 4]
      x, y, z, w =
        pw * x + px * w + py * z - pz * y,
        pw * y - px * z + py * w + pz * x,
        pw * z + px * y - py * x + pz * w,
        pw * w - px * x - py * y - pz * z
    end
    values[i + 1], values[i + 2] = x, y
    values[i + 3], values[i + 4] = z, w
  end
end

---@param list morphogen.Motion[] of one joint
---@param duration number
---@return morphogen.JointTrack
local function sample(list, duration)
  local count, values = 1, {}
  for _, motion in ipairs(list) do
    local needed = motion.wave == "flick" and math.ceil(duration * FLICK_KEYS_A_SECOND) or motion.cycles * KEYS_A_CYCLE
    count = math.min(math.max(count, motion.degrees ~= 0 and needed or 1), MOST_KEYS)
  end
  for _, motion in ipairs(list) do
    apply(values, count, motion, duration)
    work.pause()
  end
  table.move(values, 1, 4, 4 * count + 1)
  return { joint = list[1].joint, path = "rotation", times = tracks.times(duration, count), values = values }
end

---@param list morphogen.Motion[]
---@param duration number
---@return string
local function signature(list, duration)
  local packed = { string.pack("ds", duration, list[1].joint) }
  for i, motion in ipairs(list) do
    local axis, is_flick = motion.axis, motion.wave == "flick" and 1 or 0
    local swing = string.pack("ddddB", motion.degrees, motion.cycles, motion.phase, motion.hold, is_flick)
    packed[i + 1] = string.pack("ddd", axis[1], axis[2], axis[3]) .. swing
  end
  return table.concat(packed)
end

---@param all morphogen.Motion[]
---@param clip string
---@return morphogen.Motion[][] lists one for each joint that moves in the clip
local function group_by_joint(all, clip)
  local lists, of_joint = {}, {}
  for _, motion in ipairs(all) do
    if not motion.clips or motion.clips[clip] then
      if not of_joint[motion.joint] then
        of_joint[motion.joint] = {}
        lists[#lists + 1] = of_joint[motion.joint]
      end
      table.insert(of_joint[motion.joint], motion)
    end
  end
  return lists
end

---@param world morphogen.World
---@param all morphogen.Motion[]
---@param clip morphogen.BodyClip
---@return morphogen.JointTrack[]
function motions.tracks(world, all, clip)
  world.caches.motions = world.caches.motions or Cache.new(MOST_CACHED)
  local cache, made = world.caches.motions, {}
  for i, list in ipairs(group_by_joint(all, clip.name)) do
    local key = signature(list, clip.duration)
    made[i] = cache:get(key) or cache:put(key, sample(list, clip.duration))
  end
  return made
end

---Adds what the motions hold in the portrait to a pose.
---@param all morphogen.Motion[]
---@param pose table<string, morphogen.Rotation>
function motions.hold_portrait(all, pose)
  for _, motion in ipairs(all) do
    if motion.clips and motion.clips.portrait then
      pose[motion.joint] =
        rotation.multiply(pose[motion.joint] or rotation.NONE, rotation.about(motion.axis, motion.hold))
    end
  end
end

return motions
