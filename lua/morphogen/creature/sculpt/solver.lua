-- Solves a clip for one body. The clip places the trunk and the feet in leg lengths, and the legs reach between them,
-- so a planted foot stays where it is whatever the proportions.
local anatomy = require "morphogen.creature.sculpt.anatomy"
local core = require "morphogen.core"
local curve = require "morphogen.creature.curve"
local maths = require "morphogen.support.maths"
local rotation = require "morphogen.support.rotation"
local tracks = require "morphogen.creature.tracks"
local vector = require "morphogen.support.vector"
local work = require "morphogen.support.work"

local solver = {}

---@class morphogen.Leg
---@field name string with its side
---@field pair string without it
---@field outward 1|-1 the sign of x on its side
---@field bend 1|-1 1 when the knee points forward
---@field hip string
---@field knee string
---@field foot string
---@field limb? table as the core takes it

---@class morphogen.Rig
---@field joints morphogen.Joint[]
---@field rest table<string, morphogen.Vector> each joint's position
---@field offsets table<string, morphogen.Vector> and its offset from its parent
---@field parents table<string, string>
---@field legs morphogen.Leg[]
---@field unit number the length of the shortest leg
---@field trunk? { rear: string, front: string }
---@field clearance number how far the rear can sink before it rests on the floor
---@field signature string equal for rigs that move alike

---One frame, by joint.
---@class morphogen.Keyframe
---@field rotations table<string, morphogen.Rotation> from the parent
---@field translations table<string, morphogen.Vector> from the parent, where it is not as at rest
---@field turned table<string, morphogen.Rotation> in the world
---@field placed table<string, morphogen.Vector> in the world

local NOTHING = {}
local STEEPEST = 40 -- degrees that the trunk may pitch
local SEATED_SLOPE, MOST_PROPPED = 0.35, 0.35
local SQUASH = 0.55 -- the share of a leg's shortening that it takes by squashing; the knee does the rest
local TOE = 1.6 -- how far a foot reaches from its ankle, in ankle heights

---@param individual morphogen.Anatomy
---@return morphogen.Leg[]
local function list_legs(individual)
  local legs = {}
  for _, leg in ipairs(individual.body.legs) do
    local is_paired = individual.bones[leg.joints[1]].declared.mirror
    for _, side in ipairs(is_paired and { "_left", "_right" } or { "_left" }) do
      legs[#legs + 1] = {
        name = is_paired and leg.name .. side or leg.name,
        pair = leg.name,
        outward = side == "_left" and 1 or -1,
        bend = leg.knee == "forward" and 1 or -1,
        hip = anatomy.sided(individual, leg.joints[1], side),
        knee = anatomy.sided(individual, leg.joints[2], side),
        foot = anatomy.sided(individual, leg.joints[3], side),
      }
    end
  end
  return legs
end

---The room under the shapes of the rear joint and the roots of its limbs, once the trunk has tipped back.
---@param individual morphogen.Anatomy
---@return number
local function clearance_of(individual)
  local body, lowest = individual.body, nil
  local rear = body.trunk and individual.bones[body.trunk.rear]
  for _, shape in ipairs(rear and body.shapes or NOTHING) do
    local bone = individual.bones[shape.joints[1]]
    if bone == rear or (shape.from and bone.declared.parent == body.trunk.rear) then
      local center, to, radii = anatomy.place_shape(individual, shape)
      local tall, long = radii[to and 1 or 2], radii[to and 1 or 3]
      local span = individual.bones[body.trunk.front].position[3] - rear.position[3]
      local slope = maths.clamp((center[2] - tall) / math.max(span, 1e-6), SEATED_SLOPE, maths.sin(STEEPEST))
      local radius = math.sqrt(maths.mix(tall * tall, long * long, slope * slope))
      lowest = math.min(lowest or math.huge, center[2] - radius + slope * (center[3] - rear.position[3]))
    end
  end
  return math.max(lowest or 0, 0)
end

---@param individual morphogen.Anatomy
---@param joints morphogen.Joint[]
---@return morphogen.Rig
function solver.rig(individual, joints)
  local rig = { joints = joints, rest = {}, offsets = {}, parents = {}, trunk = individual.body.trunk }
  rig.legs, rig.clearance = list_legs(individual), clearance_of(individual)
  local packed = { string.pack("d", rig.clearance) }
  for _, joint in ipairs(joints) do
    rig.rest[joint.name], rig.parents[joint.name] = joint.position, joint.parent
    rig.offsets[joint.name] = joint.parent and vector.subtract(joint.position, rig.rest[joint.parent]) or joint.position
    packed[#packed + 1] = string.pack("ddd", table.unpack(joint.position))
  end
  rig.signature = table.concat(packed)
  rig.unit = not rig.legs[1] and rig.trunk and rig.rest[rig.trunk.rear][2] or math.huge
  for _, leg in ipairs(rig.legs) do
    local offsets = rig.offsets
    leg.limb = { offsets[leg.hip], offsets[leg.knee], offsets[leg.foot], leg.bend, SQUASH }
    rig.unit = math.min(rig.unit, vector.distance(rig.rest[leg.hip], rig.rest[leg.foot]))
  end
  return rig
end

---Moves the trunk's rear joint, and pitches it to give the front its height.
---@param rig morphogen.Rig
---@param channels table<string, morphogen.Curve>
---@param moment number
---@return morphogen.Vector shift
---@return number pitch
local function place_trunk(rig, channels, moment)
  local seat = curve.at(channels.seat, moment)
  local span = math.max(rig.rest[rig.trunk.front][3] - rig.rest[rig.trunk.rear][3], 1e-6)
  -- A long, low body must stretch its front legs to look seated at all.
  local propped = maths.clamp(span * SEATED_SLOPE - rig.clearance, 0, MOST_PROPPED * rig.unit)
  local rear = curve.at(channels.rear, moment) * rig.unit - seat * rig.clearance
  local front = curve.at(channels.front, moment) * rig.unit + seat * propped
  local pitch = maths.clamp(90 - maths.acos((rear - front) / span), -STEEPEST, STEEPEST)
  local sway, rise = curve.at(channels.sway, moment) * rig.unit, curve.at(channels.rise, moment) * rig.unit
  return { sway, rear + rise, span * (1 - maths.cos(pitch)) }, pitch
end

---The joints that a clip turns. What it says of a pair is mirrored for the right side.
---@param rig morphogen.Rig
---@param clip table
---@return { name: string, channels: table, outward: number }[]
local function turned_joints(rig, clip)
  local turned = {}
  for _, joint in ipairs(rig.joints) do
    local name = joint.name
    local right = name:match "^(.*)_right$"
    local channels = clip.joints[name] or clip.joints[right or name:match "^(.*)_left$"]
    if channels or (rig.trunk and name == rig.trunk.rear) then
      local outward = right and not clip.joints[name] and -1 or 1
      turned[#turned + 1] = { name = name, channels = channels or NOTHING, outward = outward }
    end
  end
  return turned
end

---@param rig morphogen.Rig
---@param clip table
---@param turned table[] from `turned_joints`
---@param moment number
---@return morphogen.Keyframe
local function pose_joints(rig, clip, turned, moment)
  local frame = { rotations = {}, translations = {}, turned = {}, placed = {} }
  local trunk_pitch, rear = 0, rig.trunk and rig.trunk.rear
  if rear then
    local shift
    shift, trunk_pitch = place_trunk(rig, clip.trunk, moment)
    frame.translations[rear] = vector.add(rig.offsets[rear], shift)
  end
  for _, joint in ipairs(turned) do
    local channels, outward = joint.channels, joint.outward
    local tipped = ((joint.name == rear and 1 or 0) - curve.at(channels.level, moment)) * trunk_pitch
    local yaw, roll = outward * curve.at(channels.yaw, moment), outward * curve.at(channels.roll, moment)
    frame.rotations[joint.name] = tracks.turn(curve.at(channels.pitch, moment) + tipped, yaw, roll)
  end
  return frame
end

---Where a joint is in the world, and how it is turned there.
---@param rig morphogen.Rig
---@param frame morphogen.Keyframe
---@param name string
---@return morphogen.Vector
---@return morphogen.Rotation
local function locate(rig, frame, name)
  if not frame.placed[name] then
    local position, turn = frame.translations[name] or rig.offsets[name], frame.rotations[name] or rotation.NONE
    if rig.parents[name] then
      local origin, above = locate(rig, frame, rig.parents[name])
      position, turn = vector.add(origin, rotation.apply(above, position)), rotation.multiply(above, turn)
    end
    frame.placed[name], frame.turned[name] = position, turn
  end
  return frame.placed[name], frame.turned[name]
end

---A planted foot travels back at the ground's pace. It leaves and lands at that pace too, so it never scuffs.
---@param gait table
---@param cycle number from 0 up to 1, beginning as the foot lands
---@return number forward in leg lengths
---@return number up
---@return number pitch
local function step(gait, cycle)
  if cycle <= gait.contact then
    return gait.stride * (0.5 - cycle / gait.contact), 0, 0
  end
  local flight = (cycle - gait.contact) / (1 - gait.contact)
  local ground = gait.stride * (1 - gait.contact) / gait.contact
  local forward = -gait.stride / 2 - ground * flight + (gait.stride + ground) * maths.smoothstep(0, 1, flight)
  local arc = maths.sin(180 * flight)
  return forward, gait.lift * arc, gait.curl * arc * (1.4 - 2 * flight)
end

---@param rig morphogen.Rig
---@param leg morphogen.Leg
---@param clip table
---@param moment number
---@return morphogen.Vector position
---@return morphogen.Rotation rotation
local function place_foot(rig, leg, clip, moment)
  local channels = clip.feet[leg.name] or clip.feet[leg.pair] or NOTHING
  local phase = clip.gait and (clip.gait.phases[leg.name] or clip.gait.phases[leg.pair])
  local forward, up, pitch = 0, 0, 0
  if phase then
    forward, up, pitch = step(clip.gait, (moment - phase) % 1)
  end
  forward, pitch = forward + curve.at(channels.z, moment), pitch + curve.at(channels.pitch, moment)
  up = math.max(up + curve.at(channels.y, moment) + curve.at(clip.trunk.rise, moment), 0)
  local rest = rig.rest[leg.foot]
  local position = vector.along(rest, { leg.outward * curve.at(channels.x, moment), up, forward }, rig.unit)
  -- A tilted foot must be high enough for its toe or heel to clear the floor.
  local sine, cosine = maths.sincos(pitch)
  position[2] = math.max(position[2], rest[2] * (cosine + TOE * math.abs(sine)))
  return position, tracks.turn(pitch, leg.outward * curve.at(channels.yaw, moment), 0)
end

---@param rig morphogen.Rig
---@param leg morphogen.Leg
---@param frame morphogen.Keyframe
---@param target morphogen.Vector
---@param foot_turn morphogen.Rotation
local function reach(rig, leg, frame, target, foot_turn)
  local origin, above = locate(rig, frame, rig.parents[leg.hip])
  local rotations, translations = frame.rotations, frame.translations
  rotations[leg.hip], rotations[leg.knee], rotations[leg.foot], translations[leg.knee], translations[leg.foot] =
    core.reach(leg.limb, origin, above, target, foot_turn)
end

---@param rig morphogen.Rig
---@param clip table as declared
---@return morphogen.BodyClip
function solver.solve(rig, clip)
  local frames, turned = {}, turned_joints(rig, clip)
  for i = 1, clip.frames do
    local moment = (i - 1) / clip.frames
    frames[i] = pose_joints(rig, clip, turned, moment)
    for _, leg in ipairs(rig.legs) do
      reach(rig, leg, frames[i], place_foot(rig, leg, clip, moment))
    end
    work.pause()
  end

  local made = {}
  for _, joint in ipairs(rig.joints) do
    local rotations, translations = {}, {}
    for i, frame in ipairs(frames) do
      rotations[i], translations[i] = frame.rotations[joint.name] or rotation.NONE, frame.translations[joint.name]
    end
    local turns = joint.parent or frames[1].rotations[joint.name]
    made[#made + 1] = turns and tracks.loop(joint.name, "rotation", clip.duration, rotations) or nil
    made[#made + 1] = translations[1] and tracks.loop(joint.name, "translation", clip.duration, translations) or nil
    work.pause()
  end
  local gait = rig.legs[1] and clip.gait
  local speed = gait and gait.stride * rig.unit / (gait.contact * clip.duration)
  return { name = clip.name, duration = clip.duration, speed = speed, tracks = made, face = clip.face }
end

return solver
