-- What a plant feels of its surroundings, and the clock that it grows by. Both move once a tick.
local maths = require "morphogen.support.maths"
local vector = require "morphogen.support.vector"

local senses = {}

senses.TICK, senses.DAY = 3600, 86400 -- seconds

---What the keeper provides.
---@class morphogen.Care
---@field light number
---@field water number
---@field light_x number of the unit vector towards the light
---@field light_z number

---@class morphogen.Senses: morphogen.Care each follows the care, at its own speed
---@field grown integer seconds of growth, which pass slowly for a plant that lacks light or water
---@field daylight number the light of the last day or two
---@field dim number 0 to 1: how starved of light the plant has been for a week or two
---@field wilt number 0 to 1

---The names that rules and poses can read.
senses.NAMES = { "time", "day", "light", "daylight", "dim", "water", "wilt" }

senses.CARE = { "light", "water", "light_x", "light_z" }
senses.FELT = { "light", "water", "light_x", "light_z", "daylight", "dim", "wilt" }

senses.MOST_PACE = 10

---@param care morphogen.Care
---@param changes { light: number?, water: number?, light_direction: morphogen.Vector? }
---@return morphogen.Care
function senses.change_care(care, changes)
  local direction = changes.light_direction and vector.normalize(changes.light_direction)
  return {
    light = (changes.light or care.light) + 0.0,
    water = (changes.water or care.water) + 0.0,
    light_x = direction and direction[1] + 0.0 or care.light_x,
    light_z = direction and direction[3] + 0.0 or care.light_z,
  }
end

-- A bright window in front of the plant.
senses.USUAL_CARE = senses.change_care({}, { light = 0.8, water = 1, light_direction = { 0, 1, 0.5 } })

local function dimness(daylight)
  return maths.smoothstep(0.6, 0.1, daylight) + 0.0
end

local function thirst(water)
  return maths.smoothstep(0.45, 0.1, water) + 0.0
end

---The senses of a new plant that has known only this care.
---@param care morphogen.Care
---@return morphogen.Senses
function senses.start(care)
  local felt = senses.change_care(care, {}) --[[@as morphogen.Senses]]
  felt.grown, felt.daylight, felt.dim, felt.wilt = 0, care.light, dimness(care.light), 0.0
  return felt
end

local function approach(value, goal, share)
  local gap = goal - value
  return (gap > 1e-5 or gap < -1e-5) and value + gap * share or goal
end

---The senses one tick later.
---@param felt morphogen.Senses
---@param care morphogen.Care
---@param pace number days of growth in a day
---@return morphogen.Senses
function senses.tick(felt, care, pace)
  local wilting = thirst(felt.water)
  return {
    -- The clock never quite stops, so a time of birth names one step of the rules.
    grown = felt.grown + (pace > 0 and math.ceil(math.min(pace, senses.MOST_PACE) * senses.TICK) or 1),
    light = approach(felt.light, care.light, 0.4),
    daylight = approach(felt.daylight, care.light, 0.03),
    dim = approach(felt.dim, dimness(felt.daylight), 0.006),
    water = approach(felt.water, care.water, care.water > felt.water and 0.3 or 0.04),
    wilt = approach(felt.wilt, wilting, wilting > felt.wilt and 0.025 or 0.08),
    light_x = approach(felt.light_x, care.light_x, 0.02),
    light_z = approach(felt.light_z, care.light_z, 0.02),
  }
end

---What formulas read at a moment between two ticks.
---@param before morphogen.Senses
---@param after morphogen.Senses
---@param seconds integer since the plant was made
---@return table<string, number>
function senses.reading(before, after, seconds)
  local share = seconds % senses.TICK / senses.TICK
  local now = { day = seconds / senses.DAY, time = maths.mix(before.grown, after.grown, share) / senses.DAY }
  for _, name in ipairs(senses.FELT) do
    now[name] = before[name] + (after[name] - before[name]) * share
  end
  return now
end

return senses
