-- The word `motion`: ears that flick, tails that wag and wings that flap, each as its part asks.
local Cache = require "morphogen.support.cache"
local maths = require "morphogen.support.maths"
local profile = require "morphogen.parts.profile"
local rotation = require "morphogen.support.rotation"
local vector = require "morphogen.support.vector"
local work = require "morphogen.support.work"

local motions = {}

---A `motion` word in one clip.
---@alias morphogen.PlayedMotion { item: morphogen.Item, cycles: integer }

local KEYS_A_CYCLE = 10
local FLICK_SECONDS, FLICK_KEYS_A_SECOND = 0.4, 12

-- A wave depends only on its timing, which most individuals share.
local waves = Cache.new(256)

---How far through its swing a motion is in each frame, from -1 to 1.
---@param played morphogen.PlayedMotion
---@param phase number
---@param timing morphogen.Timing
---@param duration number
---@return morphogen.Series
local function wave_of(played, phase, timing, duration)
  local haste = played.item.wave == "flick" and math.max(duration / (played.cycles * FLICK_SECONDS), 1)
  local key = string.pack("jjjdd", timing.steps, timing.count, played.cycles, phase, haste or 0)
  local series = waves:get(key)
  if not series then
    series = {}
    for frame = 1, timing.count do
      local cycle = played.cycles * (frame - 1) / timing.steps + phase
      series[frame] = maths.sin(haste and 180 * math.min(cycle % 1 * haste, 1) or 360 * cycle)
    end
    waves:put(key, series)
    work.pause()
  end
  return series
end

---@param item morphogen.Item
---@param clip string
---@return boolean
local function names_clip(item, clip)
  for i = 1, item.clips and #item.clips or 0 do
    if item.clips[i] == clip then
      return true
    end
  end
  return false
end

---@param limb morphogen.Limb
---@param name string of a clip
---@param stretch number how many times longer the clip that plays is than that one
---@return morphogen.PlayedMotion[]
local function written_for(limb, name, stretch)
  local played = {}
  for _, item in ipairs(limb.motions) do
    if not item.clips or names_clip(item, name) then
      played[#played + 1] = { item = item, cycles = math.max(maths.round(item.cycles * stretch), 1) }
    end
  end
  return played
end

---The motions of a part in a clip. A part that has none for it borrows those of the clip that its `parts` names, or
---else those of `walk` or `idle`, at about their own tempo.
---@param limb morphogen.Limb
---@param clip morphogen.BodyClip
---@param durations table<string, number> of the body's clips
---@return morphogen.PlayedMotion[]
---@return boolean is_borrowing
function motions.playing(limb, clip, durations)
  local played = written_for(limb, clip.name, 1)
  local lender = clip.choreography and clip.choreography.parts or clip.speed and "walk" or "idle"
  if played[1] or lender == clip.name or not limb.motions[1] then
    return played, false
  end
  for _, name in ipairs { lender, "idle" } do
    played = played[1] and played or written_for(limb, name, clip.duration / (durations[name] or clip.duration))
  end
  return played, true
end

---How many keys the motions need to look smooth.
---@param played morphogen.PlayedMotion[]
---@param duration number
---@return integer
function motions.count_keys(played, duration)
  local count = 1
  for _, each in ipairs(played) do
    local is_flick = each.item.wave == "flick"
    local needed = is_flick and math.ceil(duration * FLICK_KEYS_A_SECOND) or each.cycles * KEYS_A_CYCLE
    count = math.max(count, profile.total(each.item.degrees) > 0 and needed or 1)
  end
  return count
end

---One bone's share of a motion.
---@param item morphogen.Item
---@param limb morphogen.Limb
---@param bone integer
---@return morphogen.Vector axis
---@return number degrees
---@return number hold
local function share_of(item, limb, bone)
  local axis, from, to = vector.normalize(item.axis), (bone - 1) / #limb.names, bone / #limb.names
  return limb.side == "_right" and { axis[1], -axis[2], -axis[3] } or axis,
    profile.spent(item.degrees, to) - profile.spent(item.degrees, from),
    profile.spent(item.hold, to) - profile.spent(item.hold, from)
end

---@param frames morphogen.Frames
---@param timing morphogen.Timing
---@param duration number
---@param limb morphogen.Limb
---@param played morphogen.PlayedMotion[]
function motions.apply(frames, timing, duration, limb, played)
  for _, each in ipairs(played) do
    local item = each.item
    for bone, joint in ipairs(limb.chain) do
      local axis, degrees, hold = share_of(item, limb, bone)
      local phase = item.phase + (limb.side == "_right" and item.alternate or 0) - item.lag * (bone - 1) / #limb.chain
      frames:swing(joint, axis, degrees ~= 0 and wave_of(each, phase % 1, timing, duration) or nil, degrees, hold)
    end
    work.pause()
  end
end

---Adds what a part's motions hold in the portrait to a pose.
---@param limb morphogen.Limb
---@param pose table<string, morphogen.Rotation>
function motions.hold_portrait(limb, pose)
  for _, item in ipairs(limb.motions) do
    for bone, joint in ipairs(names_clip(item, "portrait") and limb.names or {}) do
      local axis, _, hold = share_of(item, limb, bone)
      pose[joint] = rotation.multiply(pose[joint] or rotation.NONE, rotation.about(axis, hold))
    end
  end
end

return motions
