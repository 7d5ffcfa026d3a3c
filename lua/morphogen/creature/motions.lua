-- Turns the motions that parts ask for into tracks: ears that flick, tails that wag, wings that flap.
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

local KEYS_A_CYCLE, MOST_KEYS = 12, 240
local FLICK_SECONDS, FLICK_KEYS_A_SECOND = 0.36, 16
local MOST_CACHED = 512

---@param motion morphogen.Motion
---@param moment number
---@param duration number
---@return number degrees
local function angle_at(motion, moment, duration)
  local cycle = motion.cycles * moment + motion.phase
  if motion.wave ~= "flick" then
    return motion.hold + motion.degrees * maths.sin(360 * cycle)
  end
  local progress = math.min(cycle % 1 * math.max(duration / (math.max(motion.cycles, 1) * FLICK_SECONDS), 1), 1)
  return motion.hold + motion.degrees * maths.sin(180 * progress)
end

---@param list morphogen.Motion[] of one joint
---@param duration number
---@return morphogen.JointTrack
local function sample(list, duration)
  local count = 1
  for _, motion in ipairs(list) do
    local for_flick = motion.wave == "flick" and math.ceil(duration * FLICK_KEYS_A_SECOND) or 0
    count = math.min(math.max(count, motion.cycles * KEYS_A_CYCLE, for_flick), MOST_KEYS)
  end
  local keys = {}
  for i = 1, count do
    for _, motion in ipairs(list) do
      local turn = rotation.about(motion.axis, angle_at(motion, (i - 1) / count, duration))
      keys[i] = keys[i] and rotation.multiply(keys[i], turn) or turn
    end
    work.pause()
  end
  return tracks.loop(list[1].joint, "rotation", duration, keys)
end

---@param list morphogen.Motion[]
---@param duration number
---@return string
local function signature(list, duration)
  local packed = string.pack("ds", duration, list[1].joint)
  for _, motion in ipairs(list) do
    local x, y, z = table.unpack(motion.axis)
    packed = packed
      .. string.pack("ddddddds", x, y, z, motion.degrees, motion.cycles, motion.phase, motion.hold, motion.wave or "")
  end
  return packed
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
  local made = {}
  for i, list in ipairs(group_by_joint(all, clip.name)) do
    local cache, key = world.caches.motions, signature(list, clip.duration)
    if not cache or cache.count >= MOST_CACHED then
      cache = { count = 0, tracks = {} }
      world.caches.motions = cache
    end
    if not cache.tracks[key] then
      cache.tracks[key], cache.count = sample(list, clip.duration), cache.count + 1
    end
    made[i] = cache.tracks[key]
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
