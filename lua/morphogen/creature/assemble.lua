-- Gathers a creature's body, face, parts and clips into a scene.
local clips = require "morphogen.creature.clips"
local curve = require "morphogen.creature.curve"
local face_track = require "morphogen.creature.face.track"
local rotation = require "morphogen.support.rotation"
local scenes = require "morphogen.scene"
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"
local tracks = require "morphogen.creature.tracks"
local vector = require "morphogen.support.vector"
local work = require "morphogen.support.work"

local assembly = {}

---@class morphogen.CreaturePieces
---@field species morphogen.Definition
---@field palette morphogen.Palette
---@field body morphogen.BodyForm
---@field material morphogen.Material the coat's
---@field face? morphogen.Face
---@field parts morphogen.Attachment
---@field clips morphogen.BodyClips
---@field warnings? string[]

---@param scene morphogen.Scene
---@param joints morphogen.Joint[]
---@return table<string, integer> nodes by name
local function add_skeleton(scene, joints)
  local nodes, skin = {}, {}
  for i, joint in ipairs(joints) do
    local parent = nodes[joint.parent]
    local translation = parent and vector.subtract(joint.position, joints[parent].position) or joint.position
    scene.nodes[i] = { name = joint.name, parent = parent, translation = translation }
    nodes[joint.name], skin[i] = i, i
  end
  scene.skins = { { joints = skin } }
  return nodes
end

---A socket's node grows with its joint, so one hat fits every age.
---@param scene morphogen.Scene
---@param sockets table<string, morphogen.Socket>
---@param joints morphogen.Joint[]
---@param nodes table<string, integer> by name
local function add_sockets(scene, sockets, joints, nodes)
  local function add(name, joint, position, turn, scale)
    scene.sockets[name] = #scene.nodes + 1
    scene.nodes[#scene.nodes + 1] = {
      name = "socket_" .. name,
      parent = nodes[joint],
      translation = vector.subtract(position, joints[nodes[joint]].position),
      rotation = turn ~= rotation.NONE and turn or nil,
      scale = { scale, scale, scale },
    }
  end
  for _, name in ipairs(text.sorted_keys(sockets)) do
    local socket = sockets[name]
    local turn = socket.rotation
    add(socket.mirror_joint and name .. "_left" or name, socket.joint, socket.position, turn, socket.scale)
    if socket.mirror_joint then
      local reflected = turn == rotation.NONE and turn or rotation.reflect(turn)
      add(name .. "_right", socket.mirror_joint, vector.reflect(socket.position), reflected, socket.scale)
    end
  end
end

---@param scene morphogen.Scene
---@param name string
---@param primitives morphogen.LoosePrimitive[]
---@param target_names? string[]
---@return integer node
local function add_mesh(scene, name, primitives, target_names)
  scenes.add_mesh(scene, { name = name, primitives = primitives, target_names = target_names }, { skin = 1 })
  return #scene.nodes
end

---@param scene morphogen.Scene
---@param animator morphogen.Animator
---@param pieces morphogen.CreaturePieces
---@param meshes { body: integer, face: integer? } their nodes
local function add_clips(scene, animator, pieces, meshes)
  local moods = pieces.face and pieces.face.moods
  local function with_face(made, curves, clip)
    local track = moods and curves and face_track(curves, clip.duration, moods, clip.loop ~= false)
    made[#made + 1] = track and { node = meshes.face, path = track.path, times = track.times, values = track.values }
    return made
  end
  for i, clip in ipairs(pieces.clips) do
    local fields = { name = clip.name, duration = clip.duration, speed = clip.speed, loop = clip.loop }
    fields.events = clip.events
    scene.clips[i] = clips.deferred(fields, function()
      return with_face(animator:solve(clip, meshes.body), clip.face, clip)
    end)
  end
  local taken = tables.set_of(scene.clips, "name")
  for _, mood in ipairs(moods or {}) do
    local fields = { name = scenes.MOOD_PREFIX .. mood.name, duration = mood.duration, loop = true }
    if not taken[fields.name] then
      scene.clips[#scene.clips + 1] = clips.deferred(fields, function()
        fields.hull = animator:prepare().armature.hull
        return with_face(animator:solve_overlay(mood), { [mood.name] = curve.ONE }, mood)
      end)
    end
  end
end

---@param pieces morphogen.CreaturePieces
---@param animator morphogen.Animator
---@return morphogen.View
local function portrait_of(pieces, animator)
  local portrait, pose = pieces.species.body.portrait, {}
  for name, angles in pairs(portrait.pose) do
    pose[name] = tracks.turn(angles.pitch, angles.yaw, angles.roll)
  end
  local own = pieces.face and pieces.face.pose or {}
  for _, name in ipairs(text.sorted_keys(own)) do
    local joint, angles = name == "head" and pieces.body.head or name, own[name]
    pose[joint] = rotation.multiply(pose[joint] or rotation.NONE, tracks.turn(angles.pitch, angles.yaw, angles.roll))
  end
  animator:hold_portrait(pose)
  local backdrop = pieces.palette.backdrop
  return { yaw = portrait.yaw, pitch = portrait.pitch, backdrop = backdrop, pose = pose, is_grounded = true }
end

---What belongs to this individual alone.
---@param pieces morphogen.CreaturePieces
---@return any[]
local function owned_by(pieces)
  local owned = { pieces.body.mesh, pieces.material.color_image } ---@type any[]
  owned[#owned + 1] = pieces.material.metal_rough_image
  if pieces.face then
    owned[#owned + 1] = pieces.face.geometry
    owned[#owned + 1] = pieces.face.lids
    owned[#owned + 1] = pieces.face.material.color_image
  end
  return tables.joined(tables.joined(owned, pieces.body.owned), pieces.parts.owned)
end

---@param pieces morphogen.CreaturePieces
---@return morphogen.Scene
function assembly.assemble(pieces)
  local body, parts = pieces.body, pieces.parts
  local scene = scenes.complete { is_compact = true }
  local joints = tables.joined(body.joints, parts.joints)
  local nodes = add_skeleton(scene, joints)
  add_sockets(scene, body.sockets, joints, nodes)
  work.pause()

  local skin = { geometry = body.mesh, material = pieces.material }
  local meshes = { body = add_mesh(scene, "body", tables.joined({ skin }, body.primitives), body.target_names) }
  local face = pieces.face
  if face then
    local lids = face.lids and { geometry = face.lids, material = pieces.material }
    meshes.face = add_mesh(scene, "face", { face, lids }, face.moods.targets)
    scene.meshes[#scene.meshes].is_decal = true
  end
  if parts.primitives[1] then
    add_mesh(scene, "parts", parts.primitives)
  end
  local animator, declared = clips.animator(scene, pieces), pieces.species.body
  add_clips(scene, animator, pieces, meshes)
  scene.head_flex = declared.flex and declared.flex[declared.head]
  scene.warnings = tables.joined(tables.joined(parts.warnings, pieces.warnings), body.warnings)
  scene.view, scene.owned = portrait_of(pieces, animator), owned_by(pieces)
  return scene
end

return assembly
