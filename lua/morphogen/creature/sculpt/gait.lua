-- Where a clip puts the feet: the steps of its gait, and its own curves on top of them.
local curve = require "morphogen.creature.curve"
local maths = require "morphogen.support.maths"
local tables = require "morphogen.support.tables"

local gaits = {}

---@class morphogen.Gait
---@field stride number leg lengths that a foot travels while it is down
---@field contact number the share of a cycle for which it is down
---@field lift number
---@field curl number
---@field cycles integer in one clip
---@field phases table<string, number> by leg: when in the cycle its foot lands

-- `sides` is how much later the right foot of a pair lands than the left, and `pairs` the same from each pair to the
-- next behind it. Both are in cycles.
local STYLES = {
  walk = { sides = 0.5, pairs = 0.42, stride = 0.8, contact = 0.6, lift = 0.26, curl = 20 },
  trot = { sides = 0.5, pairs = 0.5, stride = 0.9, contact = 0.4, lift = 0.36, curl = 30 },
  gallop = { sides = 0.07, pairs = 0.37, stride = 0.9, contact = 0.26, lift = 0.42, curl = 38 },
  hop = { sides = 0, pairs = 0, stride = 0.8, contact = 0.4, lift = 0.5, curl = 25 },
}

local TOE = 1.6 -- how far a foot reaches from its ankle, in ankle heights
local TURN_MARGIN = 0.07 -- the share of a clip at each end in which a turn has not begun, or is over
local FULL_STEP = 15 -- degrees; a foot that turns less in one step is lifted less
local NOTHING = {}

---Fills in a declared gait from its style. Where it gives `phases`, legs that it leaves out stand still.
---@param declared table
---@param plan morphogen.BodyPlan
---@return morphogen.Gait
function gaits.complete(declared, plan)
  local style = STYLES[declared.style or "walk"]
  local is_spelled_out = declared.phases and not declared.style
  local gait = tables.merged(style, { cycles = 1, curl = is_spelled_out and 0 or nil }, declared)
  -- With six legs or more, every other foot lands together, so that the body always stands on a tripod.
  local between_pairs = plan.pairs > 2 and style.sides == 0.5 and 0.5 or style.pairs
  gait.phases = {}
  for _, leg in ipairs(plan.legs) do
    local given = declared.phases and (declared.phases[leg.name] or declared.phases[leg.pair])
    local styled = ((leg.side == "_right" and style.sides or 0) + (plan.pairs - 1 - leg.rank) * (1 - between_pairs)) % 1
    gait.phases[leg.name] = given or not is_spelled_out and styled or nil
  end
  return gait
end

---How far round a clip has turned the body, in degrees.
---@param clip morphogen.Choreography
---@param moment number
---@return number
function gaits.heading(clip, moment)
  return clip.turn and clip.turn * maths.smoothstep(TURN_MARGIN, 1 - TURN_MARGIN, moment) or 0
end

---A planted foot travels back at the ground's pace. It leaves and lands at that pace too, so it never scuffs.
---@param gait morphogen.Gait
---@param cycle number from 0 up to 1, beginning as the foot lands
---@return number forward in leg lengths
---@return number flight from 0 as it leaves the ground to 1 as it lands
local function step(gait, cycle)
  if cycle <= gait.contact then
    return gait.stride * (0.5 - cycle / gait.contact), 0
  end
  local flight = (cycle - gait.contact) / (1 - gait.contact)
  local ground = gait.stride * (1 - gait.contact) / gait.contact
  -- The ground's pace is shed soon after leaving and taken up just before landing, or a runner would do the splits.
  local middle = 1 - 2 * flight
  local overshoot = ground * flight * (1 - flight) * middle * middle * middle
  return gait.stride * (maths.smoothstep(0, 1, flight) - 0.5) - overshoot, flight
end

---While the body turns, a foot lands where the body will face halfway through its time on the ground.
---@param clip morphogen.Choreography
---@param landing number the cycle in which it last landed, counted from the start of the clip
---@param flight number
---@return number heading
---@return number effort from 0 to 1
local function turning_step(clip, landing, flight)
  local middle, cycles = landing + clip.gait.contact / 2, clip.gait.cycles
  local from, to = gaits.heading(clip, middle / cycles), gaits.heading(clip, (middle + 1) / cycles)
  return maths.mix(from, to, maths.smoothstep(0.1, 0.9, flight)), math.min(math.abs(to - from) / FULL_STEP, 1)
end

---What a gait makes one foot do in each frame, in leg lengths and degrees.
---@param clip morphogen.Choreography
---@param leg morphogen.Leg
---@param timing morphogen.Timing
---@return table<"forward"|"up"|"pitch"|"heading", morphogen.Series>
local function sample_steps(clip, leg, timing)
  local gait, steps = clip.gait, { forward = {}, up = {}, pitch = {}, heading = {} }
  local phase = gait and gait.phases[leg.name]
  for frame = 1, timing.count do
    local moment = (frame - 1) / timing.steps
    local forward, flight, heading, effort = 0, 0, gaits.heading(clip, moment), 1
    if phase then
      local cycle = moment * gait.cycles - phase
      forward, flight = step(gait, cycle % 1)
      if clip.turn then
        heading, effort = turning_step(clip, cycle // 1 + phase, flight)
      end
    end
    local arc = flight > 0 and effort * maths.sin(180 * flight) or 0
    steps.forward[frame], steps.heading[frame] = forward, heading
    steps.up[frame] = phase and gait.lift * arc or 0
    steps.pitch[frame] = phase and gait.curl * arc * (1.4 - 2 * flight) or 0
  end
  return steps
end

---@param clip morphogen.Choreography
---@param leg morphogen.Leg
---@return table<string, morphogen.Curve>
local function curves_of(clip, leg)
  local feet = clip.feet
  return feet[leg.name]
    or feet[leg.pair]
    or clip.is_shared and (feet[leg.role .. leg.side] or feet[leg.role])
    or NOTHING
end

---Turns a point about a vertical line through z = `center`.
---@param x number
---@param z number
---@param center number
---@param degrees number
---@return number x
---@return number z
function gaits.orbit(x, z, center, degrees)
  local sine, cosine = maths.sincos(degrees)
  return x * cosine + (z - center) * sine, center + (z - center) * cosine - x * sine
end

---All that a clip makes one foot do in each frame, in leg lengths and degrees.
---@class morphogen.FootPath
---@field out morphogen.Series
---@field forward morphogen.Series
---@field up morphogen.Series
---@field heading morphogen.Series
---@field pitch morphogen.Series
---@field yaw morphogen.Series
---@field clearance morphogen.Series the least height of the ankle, as a multiple of its height at rest

---@param clip morphogen.Choreography
---@param leg morphogen.Leg
---@param timing morphogen.Timing
---@return morphogen.FootPath
local function trace_path(clip, leg, timing)
  local path = sample_steps(clip, leg, timing) --[[@as morphogen.FootPath]]
  local curves = curves_of(clip, leg)
  local outward = leg.side == "_left" and 1 or -1
  local ups, forwards = curve.series(curves.y, timing), curve.series(curves.z, timing)
  local pitches, yaws = curve.series(curves.pitch, timing), curve.series(curves.yaw, timing, 0, outward)
  path.out, path.yaw, path.clearance = curve.series(curves.x, timing, 0, outward), {}, {}
  for frame = 1, timing.count do
    path.forward[frame], path.up[frame] = path.forward[frame] + forwards[frame], path.up[frame] + ups[frame]
    path.pitch[frame], path.yaw[frame] = path.pitch[frame] + pitches[frame], path.heading[frame] + yaws[frame]
    -- A tilted foot must be high enough for its toe or heel to clear the floor.
    local sine, cosine = maths.sincos(path.pitch[frame])
    path.clearance[frame] = cosine + TOE * math.abs(sine)
  end
  return path
end

---The paths of each clip, by leg. They are the same for every individual, so each is traced once.
---@type table<morphogen.Choreography, table<string, morphogen.FootPath>>
local paths = setmetatable({}, { __mode = "k" })

---A foot in the world, in each frame.
---@param solution morphogen.Solution
---@param leg morphogen.Leg
---@return morphogen.Series[] goal its x, y, z, pitch and yaw
function gaits.foot(solution, leg)
  local clip, timing, unit, leap = solution.clip, solution.timing, solution.measures.unit, solution.measures.leap
  paths[clip] = paths[clip] or {}
  paths[clip][leg.name] = paths[clip][leg.name] or trace_path(clip, leg, timing)
  local path, rises, widths = paths[clip][leg.name], curve.series(clip.trunk.rise, timing), solution.widths
  local x, y, z = table.unpack(solution.rig.rest[leg.joints[#leg.joints]])
  local xs, ys, zs = curve.blank(timing), curve.blank(timing), curve.blank(timing)
  for frame = 1, timing.count do
    local across, along = x + path.out[frame] * unit, z + path.forward[frame] * unit
    local lifted, least = path.up[frame] * unit + rises[frame] * leap, y * path.clearance[frame]
    local height = lifted > 0 and y + lifted or y
    if path.heading[frame] ~= 0 then
      across, along = gaits.orbit(across, along, solution.center, path.heading[frame])
    end
    -- A squashed body is wider, which would carry its feet outwards.
    xs[frame], zs[frame] = across / widths[frame], along / widths[frame]
    ys[frame] = height < least and least or height
  end
  return { xs, ys, zs, path.pitch, path.yaw }
end

---An event `step` for each time that a foot lands.
---@param clip morphogen.Choreography
---@param legs morphogen.Leg[]
---@return morphogen.ClipEvent[]
function gaits.events(clip, legs)
  local events, gait = {}, clip.gait
  for _, leg in ipairs(gait and legs or NOTHING) do
    local phase = gait.phases[leg.name]
    for cycle = 0, phase and gait.cycles - 1 or -1 do
      local landing = cycle + phase % 1
      if not clip.turn or select(2, turning_step(clip, landing - 1, 1)) > 0.5 then
        events[#events + 1] = { name = "step", time = clip.duration * landing / gait.cycles, foot = leg.name }
      end
    end
  end
  return events
end

return gaits
