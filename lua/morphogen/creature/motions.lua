-- Turns the motions that parts ask for into tracks: ears that flick, tails that wag, wings that flap.
local Cache = require "morphogen.support.cache"
local core = require "morphogen.core"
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
local MOST_CACHED, CACHE_PATIENCE = 512, 16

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
  return tracks.loop(list[1].joint, "rotation", duration, values, 4)
end

---The motions of one joint.
---@class morphogen.JointMotions
---@field joint string
---@field digests integer[] of each
---@field [integer] morphogen.Motion

---@param all morphogen.Motion[]
---@return morphogen.JointMotions[]
function motions.by_joint(all)
  local groups, of_joint = {}, {}
  for _, motion in ipairs(all) do
    local group = of_joint[motion.joint]
    if not group then
      group = { joint = motion.joint, digests = {} }
      of_joint[motion.joint], groups[#groups + 1] = group, group
    end
    group[#group + 1], group.digests[#group + 1] = motion, core.digest_data(motion)
  end
  return groups
end

---@param motion morphogen.Motion
---@param clip morphogen.BodyClip
---@return boolean
local function plays_in(motion, clip)
  return not motion.clips or motion.clips[clip.name]
end

---@param world morphogen.World
---@param group morphogen.JointMotions
---@param clip morphogen.BodyClip
---@return morphogen.JointTrack? track nil if the joint is still in this clip
function motions.track(world, group, clip)
  local key
  for i, motion in ipairs(group) do
    if plays_in(motion, clip) then
      key = 31 * (key or core.digest_data(clip.duration)) + group.digests[i]
    end
  end
  world.caches.motions = world.caches.motions or Cache.new(MOST_CACHED, CACHE_PATIENCE)
  local track = key and world.caches.motions:get(key)
  if track or not key then
    return track
  end
  local playing = {}
  for _, motion in ipairs(group) do
    playing[#playing + 1] = plays_in(motion, clip) and motion or nil
  end
  return world.caches.motions:put(key, sample(playing, clip.duration))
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
