-- An artist's clips, carried over to one individual's skeleton.
local declaration = require "morphogen.creature.clips.declaration"
local schema = require "morphogen.support.schema"
local shape_keys = require "morphogen.creature.artist.shape_keys"
local skeleton = require "morphogen.creature.artist.skeleton"
local tables = require "morphogen.support.tables"
local vector = require "morphogen.support.vector"
local work = require "morphogen.support.work"

local body_clips = {}

local BLINK_SECONDS, SECONDS_BETWEEN_BLINKS, LONGEST_EXPRESSION = 0.2, 2.5, 60

---The curves of the generated face through a clip. Where the species gives none, the face blinks now and then.
---@param list morphogen.ArtistAges
---@param clip morphogen.Clip
---@return table? channels a new table, since a face's track is kept by its channels
local function expression_of(list, clip)
  local given = list.body.expressions[clip.name]
  for _, sculpted in ipairs(list.sculpted) do
    given = given or sculpted.name == clip.name and sculpted.face or nil
  end
  if clip.duration < BLINK_SECONDS or clip.duration > LONGEST_EXPRESSION then
    return nil
  elseif not given then
    local cycles = math.floor(clip.duration / SECONDS_BETWEEN_BLINKS + 0.4)
    local half = BLINK_SECONDS / 2 * cycles / clip.duration
    local keys = { { 0.6 - half, 0 }, { 0.6, 1 }, { 0.6 + half, 0 } }
    given = { blink = cycles > 0 and { cycles = cycles, keys = keys } or 0 }
  end
  return schema.options(declaration.FACE, given, "expression")
end

---@param list morphogen.ArtistAges
---@param pose morphogen.RestPose
---@return morphogen.BodyClip[] with translations as offsets from the rest
local function restate(list, pose)
  local scene, clips, adult = pose.asset.scene, {}, list[#list].pose
  for number, clip in ipairs(scene.clips) do
    local tracks = { shape_keys.track(scene, pose.keys, clip, list.targets) }
    for _, track in ipairs(clip.tracks) do
      tracks[#tracks + 1] = track.path ~= "weights" and skeleton.track(scene, pose.bones, track, clip.duration) or nil
    end
    local speed = list.body.speeds[clip.name]
    clips[number] = {
      name = clip.name,
      duration = math.max(clip.duration, 1e-3),
      speed = speed and speed * pose.height / adult.height or clip.speed and clip.speed * pose.scale,
      tracks = tracks,
      face = expression_of(list, clip),
      loop = clip.loop,
      events = clip.events,
    }
  end
  return clips
end

---@param track morphogen.JointTrack
---@param rest morphogen.Vector
---@param scale number
---@return morphogen.JointTrack
local function move_from(track, rest, scale)
  local values, is_cubic = {}, track.interpolation == "cubic"
  for i, offset in ipairs(track.values) do
    local is_slope = is_cubic and (i - 1) // 3 % 3 ~= 1
    values[i] = offset * scale + (is_slope and 0 or rest[(i - 1) % 3 + 1])
  end
  work.pause()
  return tables.merged(track, { values = values })
end

---@param clip morphogen.BodyClip
---@param rests table<string, morphogen.Vector> each joint's place from its parent
---@param scale number
---@return morphogen.BodyClip
local function fit(clip, rests, scale)
  local tracks = {}
  for _, track in ipairs(clip.tracks) do
    if track.shapes or rests[track.joint] then
      tracks[#tracks + 1] = track.path == "translation" and move_from(track, rests[track.joint], scale) or track
    end
  end
  local speed = clip.speed and clip.speed * scale
  return tables.merged(clip, { speed = speed, tracks = tracks })
end

---A body plays its own clips, and any of the adult's that it lacks, matched by the names of their joints.
---They come in the adult's order, so that a game can index them alike at every age.
---@param list morphogen.ArtistAges
---@param pose morphogen.RestPose
---@param joints morphogen.Joint[]
---@param height number
---@return morphogen.BodyClips
function body_clips.fit(list, pose, joints, height)
  local rests, positions, fitted, places = {}, {}, {}, {}
  for _, joint in ipairs(joints) do
    positions[joint.name] = joint.position
    rests[joint.name] = vector.subtract(joint.position, positions[joint.parent] or { 0, 0, 0 })
  end
  local adult = list[#list].pose
  for _, owner in ipairs { adult, pose ~= adult and pose or nil } do
    list.clips[owner] = list.clips[owner] or restate(list, owner)
    for _, clip in ipairs(list.clips[owner]) do
      places[clip.name] = places[clip.name] or #fitted + 1
      fitted[places[clip.name]] = fit(clip, rests, height / owner.height)
    end
  end
  return fitted
end

return body_clips
