-- Poses of a scene. The core samples and blends clips; this hands it the scene's nodes, skins and tracks.
local core = require "morphogen.core"
local scenes = require "morphogen.scene"
local work = require "morphogen.support.work"

local poses = {}

---The core's pose: a transform and morph weights for each node. csrc/bind/pose/pose.c lists its methods.
---@class morphogen.Pose
---@field [string] function

---A scene as the core poses it. Many poses may share one.
---@class morphogen.Posable
---@field scene morphogen.Scene
---@field skeleton userdata
---@field skins userdata[] one for each of the scene's

---The core's copy of a clip. csrc/bind/pose/clip.c lists its methods.
---@class morphogen.CompiledClip
---@field [string] function

---Each is kept for as long as its clip lives.
---@type table<table, morphogen.CompiledClip>
local compiled = setmetatable({}, { __mode = "k" })

---@param scene morphogen.Scene
---@return table<integer, integer> by node
local function count_targets(scene)
  local counts = {}
  for number, node in ipairs(scene.nodes) do
    for _, primitive in ipairs(node.mesh and scene.meshes[node.mesh].primitives or {}) do
      counts[number] = math.max(counts[number] or 0, (select(3, primitive.geometry:counts())))
    end
    work.pause()
  end
  return counts
end

---@param scene morphogen.Scene
---@param nodes? morphogen.SceneNode[] another rest pose for the same nodes; the skins stay bound to the scene's own
---@return morphogen.Posable
function poses.prepare(scene, nodes)
  local skins, placements = {}, scene.skins[1] and scenes.placements(scene.nodes)
  for number, skin in ipairs(scene.skins) do
    skins[number] = core.pose.skin(skin.joints, scenes.inverse_binds(skin, placements))
  end
  return { scene = scene, skeleton = core.pose.skeleton(nodes or scene.nodes, count_targets(scene)), skins = skins }
end

---The core's copy of a clip, which poses take in its place.
---@param clip { tracks: morphogen.Track[] }
---@return morphogen.CompiledClip
function poses.compile(clip)
  if not compiled[clip] then
    local made = core.pose.clip()
    for _, track in ipairs(clip.tracks) do
      made:add(track)
      work.pause()
    end
    compiled[clip] = made
  end
  return compiled[clip]
end

---The pose at one moment of a clip, or else at rest.
---@param posable morphogen.Posable
---@param clip? morphogen.Clip
---@param time? number seconds
---@return morphogen.Pose
function poses.at(posable, clip, time)
  local pose = core.pose.new(posable.skeleton)
  if clip then
    pose:blend(poses.compile(clip), time or 0, 1)
  end
  return pose
end

return poses
