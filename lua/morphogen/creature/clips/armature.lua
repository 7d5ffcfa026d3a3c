-- One creature's joints and outline as the core takes them, and the frames in which its clips are baked.
local core = require "morphogen.core"
local curve = require "morphogen.creature.curve"
local tables = require "morphogen.support.tables"
local tracks = require "morphogen.creature.tracks"
local work = require "morphogen.support.work"

local armatures = {}

---@class morphogen.Armature
---@field joints morphogen.Joint[] the body's, and then those of its parts
---@field body_count integer
---@field numbers table<string, integer> each joint's place in that list, which is its node too
---@field pairs table<integer, { name: string, outward: 1|-1 }> for each joint of the body that is one of a pair
---@field skeleton userdata
---@field hull morphogen.JointHulls

---The outermost points that each joint carries. csrc/bind/body/hull.c lists its methods.
---@class morphogen.JointHulls
---@field [string] function

---A transform for each joint in each frame of a clip. csrc/bind/body/frames.c and hull.c list its methods.
---@class morphogen.Frames
---@field [string] function

local VERTICES_A_SLICE = 4096
local OUTWARD, NOTHING = { left = 1, right = -1 }, {}

-- Keys are dropped where a joint then strays by under an eighth of a degree. A part carries no foot that could slide,
-- so its joints may stray by a degree. These are parts of a quaternion.
local TOLERANCE, PART_TOLERANCE = 0.001, 0.008

---@param of_body morphogen.Joint[]
---@param of_parts morphogen.Joint[]
---@param nodes morphogen.SceneNode[] which begin with those joints
---@param meshes morphogen.Mesh[]
---@return morphogen.Armature
function armatures.new(of_body, of_parts, nodes, meshes)
  local joints = tables.joined(of_body, of_parts)
  local skeleton, numbers = core.pose.skeleton(tables.slice(nodes, 1, #joints), {}), {}
  for number, joint in ipairs(joints) do
    numbers[joint.name] = number
  end
  local paired = {}
  for number, joint in ipairs(of_body) do
    local name, side = joint.name:match "^(.*)_([a-z]+)$"
    paired[number] = OUTWARD[side] and { name = name, outward = OUTWARD[side] }
  end
  local hull = core.body.hull(skeleton)
  for _, mesh in ipairs(meshes) do
    local count = mesh:counts()
    for first = 1, count, VERTICES_A_SLICE do
      hull:add(mesh, first, math.min(first + VERTICES_A_SLICE - 1, count))
      work.pause()
    end
  end
  return { joints = joints, body_count = #of_body, numbers = numbers, pairs = paired, skeleton = skeleton, hull = hull }
end

---@param armature morphogen.Armature
---@param names string[]
---@return integer[]
function armatures.numbers(armature, names)
  local numbers = {}
  for i, name in ipairs(names) do
    numbers[i] = armature.numbers[name]
  end
  return numbers
end

---@param armature morphogen.Armature
---@param timing morphogen.Timing
---@param duration number
---@return morphogen.Frames at rest
function armatures.frames(armature, timing, duration)
  return core.body.frames(armature.skeleton, timing.count, duration / timing.steps, timing.loop)
end

---@param frames morphogen.Frames
---@param timing morphogen.Timing
---@param number integer of the joint
---@param turn morphogen.JointTurn
---@param outward 1|-1 which mirrors its yaw and its roll
---@param trunk_pitches? morphogen.Series
local function turn_joint(frames, timing, number, turn, outward, trunk_pitches)
  local curves, share = turn.curves, turn.share
  if curves.level and trunk_pitches then
    local undone = curve.blank(timing)
    for frame, level in ipairs(curve.series(curves.level, timing, 0, -share)) do
      undone[frame] = level * trunk_pitches[frame]
    end
    frames:turn(number, undone)
  end
  frames:turn(
    number,
    curves.pitch and curve.series(curves.pitch, timing, 0, share),
    curves.yaw and curve.series(curves.yaw, timing, 0, outward * share),
    curves.roll and curve.series(curves.roll, timing, 0, outward * share)
  )
  work.pause()
end

---Turns the body's joints by their curves. What a clip says of a pair is mirrored for the right side.
---@param armature morphogen.Armature
---@param frames morphogen.Frames
---@param timing morphogen.Timing
---@param turns table<string, morphogen.JointTurn[]>
---@param trunk_pitches? morphogen.Series which `level` undoes
function armatures.turn_joints(armature, frames, timing, turns, trunk_pitches)
  for number = 1, armature.body_count do
    local own, pair = turns[armature.joints[number].name], armature.pairs[number]
    for _, turn in ipairs(own or pair and turns[pair.name] or NOTHING) do
      turn_joint(frames, timing, number, turn, own and 1 or pair.outward, trunk_pitches)
    end
  end
end

---@param armature morphogen.Armature
---@param frames morphogen.Frames
---@param number integer of a joint
---@param path "rotation"|"translation"
---@param duration number
---@return morphogen.Track
---@return boolean whether it ever leaves the rest pose
function armatures.track(armature, frames, number, path, duration)
  local packed, count, moves = frames:keys(number, path, number > armature.body_count and PART_TOLERANCE or TOLERANCE)
  return { node = number, path = path, times = tracks.times(duration, count - 1), packed = packed }, moves
end

return armatures
