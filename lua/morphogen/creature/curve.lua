-- A curve gives a value for each moment of a loop: a constant, plus a sine wave, plus eased keys.
local Cache = require "morphogen.support.cache"
local maths = require "morphogen.support.maths"
local schema = require "morphogen.support.schema"
local work = require "morphogen.support.work"

local curve = {}

---@class morphogen.Curve
---@field hold number
---@field swing number the wave's amplitude
---@field cycles integer how often the wave and the keys repeat in one loop
---@field phase number in cycles
---@field keys number[][] { moment from 0 to 1, value }, in order

local MAX_KEYS, MAX_CYCLES, LARGEST = 64, 32, 360

local FIELDS = schema.record {
  hold = schema.optional(schema.number(-LARGEST, LARGEST), 0),
  swing = schema.optional(schema.number(-LARGEST, LARGEST), 0),
  cycles = schema.optional(schema.integer(1, MAX_CYCLES), 1),
  phase = schema.optional(schema.number(-1, 1), 0),
  keys = schema.optional(schema.list(schema.numbers(2, -LARGEST, LARGEST), 0, MAX_KEYS), {}),
}

---@type morphogen.Schema
curve.shape = {
  expected = "a number, or a table of hold, swing, cycles, phase and keys",
  accepts = function(value)
    return type(value) == "number" or type(value) == "table"
  end,
  clean = function(value, path, report)
    local checked = FIELDS.clean(type(value) == "number" and { hold = value } or value, path, report)
    local previous = -1
    for i, key in ipairs(checked.keys or {}) do
      local moment = key[1]
      if type(moment) ~= "number" or moment <= previous or moment < 0 or moment > 1 then
        report(("%s.keys[%d]"):format(path, i), "expected moments that rise, from 0 to 1")
        break
      end
      previous = moment
    end
    return checked
  end,
}

---Eases between the keys on either side of a moment.
---@param keys number[][]
---@param moment number from 0 to 1
---@param wraps boolean whether the last key eases back into the first; otherwise both are held
---@return number
local function between_keys(keys, moment, wraps)
  local following = 1
  while keys[following] and keys[following][1] <= moment do
    following = following + 1
  end
  local before, after = keys[following - 1], keys[following]
  if not (wraps or before and after) or before and before[1] == 1 then
    return (before or after)[2]
  end
  local start = before and before[1] or keys[#keys][1] - 1
  local finish = after and after[1] or keys[1][1] + 1
  return maths.mix((before or keys[#keys])[2], (after or keys[1])[2], maths.smoothstep(start, finish, moment))
end

---@param given morphogen.Curve? a missing curve is 0 throughout
---@param moment number of the loop, from 0 to 1
---@param is_once? boolean the clip does not loop, so keys that do not repeat hold their ends
---@return number
function curve.at(given, moment, is_once)
  if not given then
    return 0
  end
  local cycle, wraps = given.cycles * moment + given.phase, not is_once or given.cycles > 1
  cycle = wraps and cycle % 1 or cycle
  local keyed = given.keys[1] and between_keys(given.keys, cycle, wraps) or 0
  return given.hold + (given.swing ~= 0 and given.swing * maths.sincos(360 * cycle) or 0) + keyed
end

---A value for each frame of a clip, from the first.
---@alias morphogen.Series number[]

---The frames of a clip. A loop has `steps` of them, and a clip that plays once has one more, at its very end.
---@alias morphogen.Timing { steps: integer, count: integer, loop: boolean }

---@type table<boolean, table<integer, morphogen.Timing>>
local timings = { [true] = {}, [false] = {} }

---Equal timings are one table, so that it can be a key.
---@param steps integer
---@param loop boolean
---@return morphogen.Timing
function curve.timing(steps, loop)
  local by_steps = timings[loop]
  by_steps[steps] = by_steps[steps] or { steps = steps, count = loop and steps or steps + 1, loop = loop }
  return by_steps[steps]
end

local ZERO = { hold = 0, swing = 0, cycles = 1, phase = 0, keys = {} }
curve.ONE = { hold = 1, swing = 0, cycles = 1, phase = 0, keys = {} }

local MOST_SERIES = 64 -- of one curve

---A curve is the same for every individual, so its series are kept for as long as it is.
---@type table<morphogen.Curve, morphogen.Cache>
local sampled = setmetatable({}, { __mode = "k" })

---@param given morphogen.Curve
---@param timing morphogen.Timing
---@param delay number
---@param factor number
---@return morphogen.Series
local function sample(given, timing, delay, factor)
  local series, unscaled = {}, factor ~= 1 and curve.series(given, timing, delay)
  for frame = 1, timing.count do
    series[frame] = unscaled and factor * unscaled[frame]
      or curve.at(given, (frame - 1) / timing.steps - delay / given.cycles, not timing.loop)
  end
  return series
end

---The values of a curve in each frame. The list is shared, and must not be changed.
---@param given morphogen.Curve?
---@param timing morphogen.Timing
---@param delay? number in the curve's cycles
---@param factor? number by which to multiply them
---@return morphogen.Series
function curve.series(given, timing, delay, factor)
  given, delay, factor = given or ZERO, delay or 0, factor or 1
  sampled[given] = sampled[given] or Cache.new(MOST_SERIES)
  local key = delay == 0 and factor == 1 and timing or string.pack("jjdd", timing.steps, timing.count, delay, factor)
  local series = sampled[given]:get(key)
  if not series then
    series = sampled[given]:put(key, sample(given, timing, delay, factor))
    work.pause()
  end
  return series
end

---A series to fill in, which is quicker than one that grows frame by frame.
---@param timing morphogen.Timing
---@return morphogen.Series
function curve.blank(timing)
  return { table.unpack(curve.series(nil, timing)) }
end

return curve
