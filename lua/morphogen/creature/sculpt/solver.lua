-- Solves a clip for one sculpted body. The clip places the trunk and the feet in leg lengths, and inverse kinematics
-- bends the legs between them, so a planted foot stays where it is whatever the proportions.
local armatures = require "morphogen.creature.clips.armature"
local curve = require "morphogen.creature.curve"
local gaits = require "morphogen.creature.sculpt.gait"
local maths = require "morphogen.support.maths"
local repertoire = require "morphogen.creature.clips.repertoire"
local rigs = require "morphogen.creature.sculpt.rig"
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"
local tracks = require "morphogen.creature.tracks"
local undulation = require "morphogen.creature.sculpt.undulation"
local vector = require "morphogen.support.vector"
local work = require "morphogen.support.work"

local solver = {}

---One clip while it is solved.
---@class morphogen.Solution
---@field rig morphogen.Rig
---@field clip morphogen.Choreography
---@field armature morphogen.Armature
---@field measures morphogen.Measures
---@field timing morphogen.Timing
---@field frames morphogen.Frames
---@field center number the z about which the body turns
---@field widths morphogen.Series the scale of the whole body across, as it squashes

local SQUASH = 0.55 -- the share of a leg's shortening that it takes by squashing; its joints do the rest
local STEEPEST, STEEPEST_SEATED = 40, 52 -- degrees that the trunk may pitch
local SEATED_SLOPE = 0.68 -- the least sine of that pitch that looks seated
local MOST_PROPPED = 0.45 -- in leg lengths
local MOST_SQUASH = 0.5
local MOST_LIFTS = 3
local GRAZE = 0.003 -- of the height; a body that is this near to resting on the floor is left as it is

---How far the trunk's rear can sink before it rests on the floor, and how far its front must rise to look seated.
---@param solution morphogen.Solution
---@return number sinks
---@return number rises
local function measure_seat(solution)
  local rig, measures, numbers = solution.rig, solution.measures, solution.armature.numbers
  if not solution.clip.trunk.seat or #rig.legs <= 2 and solution.clip.is_shared then
    return 0, 0
  end
  local at_rest <close> = armatures.frames(solution.armature, curve.timing(1, true), 1)
  local lowest = at_rest:lowest(solution.armature.hull, { numbers[rig.trunk.rear] })
  local room = math.max(lowest and lowest[1] or 0, 0)
  return room, maths.clamp(measures.lever * SEATED_SLOPE - room, 0, MOST_PROPPED * measures.unit)
end

---Moves the trunk's pivot, and pitches it so that its front has the height that the clip asks for.
---@param solution morphogen.Solution
---@return morphogen.Series pitches
local function move_trunk(solution)
  local clip, timing, measures, of = solution.clip, solution.timing, solution.measures, {}
  for _, name in ipairs { "rear", "front", "pitch", "sway", "surge", "rise", "seat" } do
    of[name] = curve.series(clip.trunk[name], timing)
  end
  local unit, lever, sinks, rises = measures.unit, measures.lever, measure_seat(solution)
  local x, _, z = table.unpack(solution.rig.rest[measures.pivot])
  local xs, ys, zs = curve.blank(timing), curve.blank(timing), curve.blank(timing)
  local pitches, headings = curve.blank(timing), curve.blank(timing)
  for frame = 1, timing.count do
    local seat, heading = of.seat[frame], gaits.heading(clip, (frame - 1) / timing.steps)
    local rear, front = of.rear[frame] * unit - seat * sinks, of.front[frame] * unit + seat * rises
    local steepest = maths.mix(STEEPEST, STEEPEST_SEATED, maths.clamp(seat, 0, 1))
    local pitch = maths.clamp(90 - maths.acos((rear - front) / lever), -steepest, steepest)
    -- The rear comes forward as the trunk tips, so that the front stays over its own feet.
    local forward = solution.rig.own.lever * (1 - maths.cos(pitch)) + of.surge[frame] * unit
    local across, along = gaits.orbit(x + of.sway[frame] * unit, z + forward, solution.center, heading)
    xs[frame], ys[frame], zs[frame] = across - x, rear + of.rise[frame] * measures.leap, along - z
    pitches[frame], headings[frame] = pitch + of.pitch[frame], heading
  end
  local pivot = solution.armature.numbers[measures.pivot]
  solution.frames:move(pivot, xs, ys, zs)
  solution.frames:turn(pivot, pitches, headings)
  return pitches
end

---Lengthens the trunk about its middle.
---@param solution morphogen.Solution
local function stretch_trunk(solution)
  local rig, numbers, stretches = solution.rig, solution.armature.numbers, solution.clip.trunk.stretch
  local function move(name, offset)
    local ys, zs = curve.blank(solution.timing), curve.blank(solution.timing)
    for frame, stretch in ipairs(curve.series(stretches, solution.timing)) do
      ys[frame], zs[frame] = offset[2] * stretch, offset[3] * stretch
    end
    solution.frames:move(numbers[name], nil, ys, zs)
  end
  for _, name in ipairs(rigs.path(rig, rig.pivot, rig.trunk.front) or {}) do
    move(name, vector.subtract(rig.rest[name], rig.rest[rig.parents[name]]))
  end
  move(rig.pivot, { 0, 0, (rig.rest[rig.pivot][3] - rig.rest[rig.trunk.front][3]) / 2 })
end

---The joints that can prop the body up: those that the pivot carries, and the roots of limbs, which cannot bend away.
---@param solution morphogen.Solution
---@return integer[]
local function list_props(solution)
  local rig, numbers, props = solution.rig, solution.armature.numbers, {}
  local is_carried = { [solution.measures.pivot] = true }
  for number = 1, solution.armature.body_count do
    local joint = solution.armature.joints[number]
    is_carried[joint.name] = is_carried[joint.name] or is_carried[joint.parent]
    props[#props + 1] = is_carried[joint.name] and not rig.is_limb[joint.name] and number or nil
  end
  for _, limb in ipairs(rig.limbs) do
    props[#props + 1] = is_carried[limb.names[1]] and numbers[limb.names[1]] or nil
  end
  return props
end

---@param solution morphogen.Solution
---@return integer[] the joints of the legs above their feet
local function list_leg_joints(solution)
  local joints = {}
  for _, leg in ipairs(solution.rig.legs) do
    tables.append(joints, armatures.numbers(solution.armature, tables.slice(leg.joints, 1, #leg.joints - 1)))
  end
  return joints
end

---Lifts the body where some joints would go through the floor, and lowers it by a share of the room under them.
---@param solution morphogen.Solution
---@param props integer[]
---@param shares? morphogen.Series
---@return boolean has_moved
local function rest_on_floor(solution, props, shares)
  local lifts, has_moved = solution.frames:lowest(solution.armature.hull, props, not shares and 0 or nil), false
  for frame, height in ipairs(lifts or {}) do
    lifts[frame] = height < 0 and -height or shares and -height * shares[frame] or 0
    has_moved = has_moved or math.abs(lifts[frame]) > GRAZE * solution.rig.height
  end
  if has_moved then
    solution.frames:move(solution.armature.numbers[solution.measures.pivot], nil, lifts)
  end
  work.pause()
  return has_moved
end

---How far the clip sits or lies in each frame, from 0 to 1; or nil if it never does.
---@param solution morphogen.Solution
---@return morphogen.Series?
local function settling_of(solution)
  local trunk, timing, shares = solution.clip.trunk, solution.timing, {}
  local seats, lies = curve.series(trunk.seat, timing), curve.series(trunk.lie, timing)
  for frame = 1, (trunk.seat or trunk.lie) and timing.count or 0 do
    shares[frame] = maths.clamp(math.max(seats[frame], lies[frame]), 0, 1)
  end
  return shares[1] and shares
end

---@param solution morphogen.Solution
---@param goals morphogen.Series[][] by leg
local function bend_legs(solution, goals)
  for i, leg in ipairs(solution.rig.legs) do
    local joints = armatures.numbers(solution.armature, leg.joints)
    solution.frames:solve_leg(joints, leg.knee, SQUASH, table.unpack(goals[i]))
    work.pause()
  end
end

---@alias morphogen.Squashing { widths: morphogen.Series, track: morphogen.Track? }

---They are the same for every individual.
---@type table<morphogen.Choreography, morphogen.Squashing>
local squashings = setmetatable({}, { __mode = "k" })

---Squashing scales the root, which keeps the floor where it is and the body's volume as it was. There is a track if
---any clip of this body squashes it.
---@param rig morphogen.Rig
---@param clip morphogen.Choreography
---@param timing morphogen.Timing
---@return morphogen.Squashing
local function squash(rig, clip, timing)
  local root = rig.individual.body.joints[1]
  local can_squash = rig.squashes and root.name ~= rig.pivot and vector.length(root.position) == 0
  local widths, scales = {}, {}
  for frame, amount in ipairs(curve.series(can_squash and clip.trunk.squash or nil, timing)) do
    local tall = 1 - maths.clamp(amount, -MOST_SQUASH, MOST_SQUASH)
    widths[frame] = 1 / math.sqrt(tall)
    scales[3 * frame - 2], scales[3 * frame - 1], scales[3 * frame] = widths[frame], tall, widths[frame]
  end
  local keys = can_squash and tracks.new(root.name, "scale", clip.duration, scales, 3, clip.loop)
  local track = keys and { node = 1, path = keys.path, times = keys.times, values = keys.values }
  return { widths = widths, track = track or nil }
end

---Each clip has a track for all that any of them moves, so that no joint keeps the pose of the clip that played before.
---@param solution morphogen.Solution
---@return morphogen.Track[]
local function list_tracks(solution)
  local rig, clip, armature, made = solution.rig, solution.clip, solution.armature, {}
  for number = 1, armature.body_count do
    local joint = armature.joints[number]
    local turned, is_turned = armatures.track(armature, solution.frames, number, "rotation", clip.duration)
    made[#made + 1] = (joint.parent or is_turned or rig.slides[joint.name]) and turned or nil
    if rig.slides[joint.name] then
      made[#made + 1] = armatures.track(armature, solution.frames, number, "translation", clip.duration)
    end
  end
  made[#made + 1] = squashings[clip].track
  work.pause()
  return made
end

---@param rig morphogen.Rig
---@return number
local function center_of(rig)
  local sum = 0
  for _, leg in ipairs(rig.legs) do
    sum = sum + rig.rest[leg.joints[#leg.joints]][3]
  end
  return rig.legs[1] and sum / #rig.legs or rig.pivot and rig.rest[rig.pivot][3] or 0
end

---@param rig morphogen.Rig
---@param clip morphogen.Choreography
---@param armature morphogen.Armature
---@return morphogen.Track[]
local function solve(rig, clip, armature)
  local timing = curve.timing(clip.frames, clip.loop)
  local frames <close> = armatures.frames(armature, timing, clip.duration)
  squashings[clip] = squashings[clip] or squash(rig, clip, timing)
  ---@type morphogen.Solution
  local solution = {
    rig = rig,
    clip = clip,
    armature = armature,
    measures = clip.is_shared and rig.shared or rig.own,
    timing = timing,
    frames = frames,
    center = center_of(rig),
    widths = squashings[clip].widths,
  }
  local pitches = rig.trunk and move_trunk(solution)
  if clip.trunk.stretch then
    stretch_trunk(solution)
  end
  if clip.undulation then
    undulation.apply(solution)
  end
  armatures.turn_joints(armature, frames, timing, clip.turns, pitches)

  -- A body's own clip may mean to go underground, so the floor stops it only where it asks to rest there.
  local settling = settling_of(solution)
  if settling or clip.is_shared then
    rest_on_floor(solution, list_props(solution), settling)
  end
  local goals = {}
  for i, leg in ipairs(rig.legs) do
    goals[i] = gaits.foot(solution, leg)
    work.pause()
  end
  bend_legs(solution, goals)
  -- Lifting the body raises a folded knee by less, so it can take more than one try to get the legs off the floor.
  for _ = 1, (settling or clip.is_shared) and MOST_LIFTS or 0 do
    if not rest_on_floor(solution, list_leg_joints(solution)) then
      break
    end
    bend_legs(solution, goals)
  end
  return list_tracks(solution)
end

---@param clip morphogen.Choreography
---@param legs morphogen.Leg[]
---@return morphogen.ClipEvent[] in order of time
local function list_events(clip, legs)
  local events, places = clip.events.step and {} or gaits.events(clip, legs), {}
  for _, name in ipairs(text.sorted_keys(clip.events)) do
    for _, moment in ipairs(clip.events[name]) do
      events[#events + 1] = { name = name, time = (clip.loop and moment % 1 or moment) * clip.duration }
    end
  end
  for place, event in ipairs(events) do
    places[event] = place
  end
  table.sort(events, function(a, b)
    return a.time < b.time or a.time == b.time and places[a] < places[b]
  end)
  return events
end

---How a species moves, as far as that is the same for all its individuals.
---@class morphogen.Movement: morphogen.BodyPlan
---@field clips morphogen.Choreography[]
---@field slides table<string, boolean> the joints that some clip moves as well as turns
---@field squashes boolean whether some clip does

---@param world morphogen.World
---@param species morphogen.Definition
---@param adult morphogen.Anatomy
---@param mesh morphogen.Mesh the adult's
---@return morphogen.Movement
function solver.prepare(world, species, adult, mesh)
  local plan = rigs.plan(adult)
  local clips = repertoire.clips(world, species, rigs.variants(plan, mesh), rigs.roles(plan, species.body.head))
  local slides, squashes = tables.set_of(plan.trunk and { plan.trunk.rear, plan.pivot } or {}), false
  for _, leg in ipairs(plan.legs) do
    tables.assign(slides, tables.set_of(tables.slice(leg.joints, 2)))
  end
  for _, clip in ipairs(clips) do
    clip.gait = clip.gait and plan.legs[1] and gaits.complete(clip.gait, plan)
    clip.timeline, squashes = list_events(clip, plan.legs), squashes or clip.trunk.squash ~= nil
    if clip.trunk.stretch then
      tables.assign(slides, tables.set_of(rigs.path(plan, plan.pivot, plan.trunk.front) or {}))
    end
  end
  return tables.merged(plan, { clips = clips, slides = slides, squashes = squashes })
end

---@param rig morphogen.Rig
---@param clip morphogen.Choreography
---@return number? metres a second
local function speed_of(rig, clip)
  local gait = not clip.turn and clip.gait
  if gait then
    return gait.stride * (clip.is_shared and rig.shared or rig.own).unit * gait.cycles / (gait.contact * clip.duration)
  elseif clip.speed then
    return clip.speed > 0 and clip.speed * rig.height or nil
  end
  return clip.undulation and not clip.turn and undulation.speed(rig, clip) or nil
end

---The clips of one individual. Each is solved when its tracks are first wanted.
---@param movement morphogen.Movement
---@param fitted morphogen.BodyForm
---@return morphogen.BodyClips
function solver.clips(movement, fitted)
  local rig = rigs.new(movement, fitted)
  local clips = { limbs = rig.limbs, roles = rigs.roles(rig, rig.individual.body.head) }
  function clips.colliders(armature)
    return rigs.colliders(rig, armature)
  end
  for i, clip in ipairs(movement.clips) do
    clips[i] = {
      name = clip.name,
      duration = clip.duration,
      speed = speed_of(rig, clip),
      loop = clip.loop,
      events = clip.timeline,
      face = clip.face,
      choreography = clip,
      solve = function(armature)
        return solve(rig, clip, armature)
      end,
    }
  end
  return clips
end

return solver
