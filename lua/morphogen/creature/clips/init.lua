-- Gives a creature's scene its clips. Most uses of a model need one clip or none, so the tracks of each are solved
-- only when they are first read, which may pause a job.
local armatures = require "morphogen.creature.clips.armature"
local curve = require "morphogen.creature.curve"
local declaration = require "morphogen.creature.clips.declaration"
local limbs = require "morphogen.creature.clips.limbs"
local motions = require "morphogen.creature.clips.motions"
local poses = require "morphogen.scene.pose"
local repertoire = require "morphogen.creature.clips.repertoire"
local tables = require "morphogen.support.tables"

local clips = {}

---A clip of the body alone. It has `tracks` if an artist made it, and else a way to `solve` them.
---@class morphogen.BodyClip
---@field name string
---@field duration number
---@field speed? number metres a second at which the ground passes under the body
---@field loop? boolean
---@field events? morphogen.ClipEvent[]
---@field face? table<string, morphogen.Curve>
---@field tracks? morphogen.JointTrack[]
---@field solve? fun(armature: morphogen.Armature): morphogen.Track[]
---@field choreography? morphogen.Choreography

---@class morphogen.BodyClips
---@field [integer] morphogen.BodyClip
---@field limbs? morphogen.Limb[] those that are sculpted
---@field roles? table<string, string> the body's joint for each that shared clips name
---@field colliders? fun(armature: morphogen.Armature): morphogen.BodyCollider[]

---All that the clips of one individual share while they are solved.
---@class morphogen.Puppet
---@field armature morphogen.Armature
---@field limbs morphogen.Limb[]
---@field colliders morphogen.BodyCollider[]
---@field carriers table<integer, true> the joints whose tracks move a limb or a collider
---@field durations table<string, number> by clip
---@field bent table<string, boolean> the names of the limbs that any clip bends
---@field least_trailing number a limb that is shorter trails no more than one of this length would

---@class morphogen.Animator
---@field scene morphogen.Scene
---@field pieces morphogen.CreaturePieces
---@field limbs morphogen.Limb[]
---@field puppet? morphogen.Puppet made when the first clip is solved
local Animator = {}
Animator.__index = Animator

local LEAST_TRAILING = 0.2 -- of the height
local KEYS_A_WAVE, KEYS_AN_EASE = 8, 4

---@param scene morphogen.Scene whose first nodes are the joints of the body and its parts
---@param pieces morphogen.CreaturePieces
---@return morphogen.Animator
function clips.animator(scene, pieces)
  local list = limbs.list(pieces.clips.limbs or {}, pieces.parts)
  -- The rest of the pieces, such as the roots of the parts, need not live as long as the model.
  local kept = { clips = pieces.clips, body = pieces.body, species = pieces.species }
  kept.parts = { joints = pieces.parts.joints, primitives = pieces.parts.primitives }
  return setmetatable({ scene = scene, pieces = kept, limbs = list }, Animator)
end

---@param nodes morphogen.SceneNode[]
---@param list morphogen.Limb[]
---@param colliders morphogen.BodyCollider[]
---@return table<integer, true>
local function find_carriers(nodes, list, colliders)
  local carriers = {}
  local function mark(node)
    while node and not carriers[node] do
      carriers[node], node = true, nodes[node].parent
    end
  end
  for _, limb in ipairs(list) do
    mark(limb.chain[#limb.chain])
  end
  for _, collider in ipairs(colliders) do
    mark(collider.joint)
  end
  return carriers
end

---@return morphogen.Puppet
function Animator:prepare()
  if self.puppet then
    return self.puppet
  end
  local body, parts, of_body = self.pieces.body, self.pieces.parts, self.pieces.clips
  local meshes, durations, bent = { body.mesh }, {}, {}
  for _, primitive in ipairs(parts.primitives) do
    meshes[#meshes + 1] = primitive.geometry
  end
  for _, clip in ipairs(of_body) do
    durations[clip.name] = clip.duration
    tables.assign(bent, clip.choreography and clip.choreography.limbs or {})
  end
  local armature = armatures.new(body.joints, parts.joints, self.scene.nodes, meshes)
  local measured, colliders = limbs.measure(self.limbs, armature), of_body.colliders and of_body.colliders(armature)
  self.puppet = {
    armature = armature,
    limbs = measured,
    colliders = colliders or {},
    carriers = find_carriers(self.scene.nodes, measured, colliders or {}),
    durations = durations,
    bent = bent,
    least_trailing = LEAST_TRAILING * select(2, body.mesh:bounds())[2],
  }
  return self.puppet
end

---@param list morphogen.JointTrack[]
---@param numbers table<string, integer> the node of each joint
---@param body_node integer the node that shows the body's own morph targets
---@return morphogen.Track[]
local function bind(list, numbers, body_node)
  local bound = {}
  for i, track in ipairs(list) do
    bound[i] = {
      node = track.shapes and body_node or numbers[track.joint],
      path = track.path,
      times = track.times,
      values = track.values,
      interpolation = track.interpolation,
    }
  end
  return bound
end

---The tracks of the body and its limbs. A sculpted limb's replace those that the body's solver gave its joints.
---@param clip morphogen.BodyClip
---@param body_node integer
---@return morphogen.Track[]
function Animator:solve(clip, body_node)
  local puppet = self:prepare()
  local armature = puppet.armature
  local of_body = clip.tracks and bind(clip.tracks, armature.numbers, body_node) or clip.solve(armature)
  if not puppet.limbs[1] then
    return of_body
  end
  local felt = {}
  for _, track in ipairs(of_body) do
    felt[#felt + 1] = puppet.carriers[track.node] and track or nil
  end
  local compiled <close> = poses.compile { tracks = felt }
  local of_limbs, kept = limbs.solve(puppet, clip, compiled), {}
  local is_replaced = tables.set_of(of_limbs, "node")
  for _, track in ipairs(of_body) do
    kept[#kept + 1] = not (is_replaced[track.node] and track.path == "rotation") and track or nil
  end
  return tables.append(kept, of_limbs)
end

---As many keys as the liveliest of an overlay's curves needs.
---@param overlay { joints: table?, limbs: table? }
---@return integer
local function count_keys(overlay)
  local count = 1
  for _, named in ipairs { overlay.joints or {}, overlay.limbs or {} } do
    for _, curves in pairs(named) do
      for _, each in pairs(curves) do
        local in_a_cycle = type(each) == "table" and (each.swing ~= 0 and KEYS_A_WAVE or 0) + KEYS_AN_EASE * #each.keys
        count = math.max(count, in_a_cycle and each.cycles * in_a_cycle or 1)
      end
    end
  end
  return math.min(count, declaration.MAX_FRAMES)
end

---The tracks of a loop that is to be added to other clips, such as a mood's. It has them only for what it moves.
---@param overlay { duration: number, joints: table?, limbs: table? } as in a shared clip
---@return morphogen.Track[]
function Animator:solve_overlay(overlay)
  local puppet, body = self:prepare(), self.pieces.species.body
  local armature, flex = puppet.armature, body.flex or {}
  local timing = curve.timing(count_keys(overlay), true)
  local frames <close> = armatures.frames(armature, timing, overlay.duration)
  local roles = self.pieces.clips.roles or { head = body.head }
  armatures.turn_joints(armature, frames, timing, repertoire.retarget(overlay.joints or {}, roles, flex))
  for _, limb in ipairs(puppet.limbs) do
    limbs.bend(frames, timing, limb, { limbs = overlay.limbs, flex = flex })
  end
  limbs.keep_clear(frames, timing, puppet)
  local made = {}
  for number = 1, #armature.joints do
    local track, moves = armatures.track(armature, frames, number, "rotation", overlay.duration)
    made[#made + 1] = moves and track or nil
  end
  return made
end

---Adds what the parts' motions hold in the portrait to a pose.
---@param pose table<string, morphogen.Rotation>
function Animator:hold_portrait(pose)
  for _, limb in ipairs(self.limbs) do
    motions.hold_portrait(limb, pose)
  end
end

---A clip whose `tracks` are solved when they are first read.
---@param clip table all the other fields of a `morphogen.Clip`
---@param solve fun(): morphogen.Track[]
---@return morphogen.Clip
function clips.deferred(clip, solve)
  return setmetatable(clip, {
    __index = function(_, field)
      if field == "tracks" then
        clip.tracks = solve()
      end
      return rawget(clip, field)
    end,
  })
end

return clips
