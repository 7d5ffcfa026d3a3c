-- The shape keys of an artist's body. glTF gives each mesh its own; a body has one list, joined by name.
local poses = require "morphogen.scene.pose"
local work = require "morphogen.support.work"

local shape_keys = {}

local STILL = 1e-4
local MOST_WEIGHTS = 1 << 18 -- the most weights that are sampled for one clip

---@class morphogen.ShapeKeys
---@field names string[]
---@field places table<string, integer>
---@field resting table<string, number> the weights that the artist left them at
---@field animated table<string, true>

---@param scene morphogen.Scene
---@param node integer
---@return string[]
local function names_on(scene, node)
  return scene.meshes[scene.nodes[node].mesh].target_names
end

---@param keys morphogen.ShapeKeys
---@param names string[]
---@param track morphogen.Track
local function mark_animated(keys, names, track)
  for i, value in ipairs(track.values) do
    local name, is_slope = names[(i - 1) % #names + 1], track.interpolation == "cubic" and (i - 1) // #names % 3 ~= 1
    if math.abs(value - (is_slope and 0 or keys.resting[name])) > STILL then
      keys.animated[name] = true
    end
  end
  work.pause()
end

---@param scene morphogen.Scene
---@return morphogen.ShapeKeys
function shape_keys.read(scene)
  local keys = { names = {}, places = {}, resting = {}, animated = {} }
  for number, node in ipairs(scene.nodes) do
    for target, name in ipairs(node.mesh and names_on(scene, number) or {}) do
      if not keys.places[name] then
        keys.names[#keys.names + 1] = name
        keys.places[name], keys.resting[name] = #keys.names, node.weights and node.weights[target] or 0
      end
    end
  end
  for _, clip in ipairs(scene.clips) do
    for _, track in ipairs(clip.tracks) do
      if track.path == "weights" then
        mark_animated(keys, names_on(scene, track.node), track)
      end
    end
  end
  return keys
end

---Every time at which one of the tracks has a key. A cubic track adds three more between its keys.
---@param tracks morphogen.Track[]
---@param most integer beyond this, they are thinned evenly
---@return number[]
local function moments_of(tracks, most)
  local moments, seen = {}, {}
  for _, track in ipairs(tracks) do
    local parts = track.interpolation == "cubic" and 4 or 1
    for key, time in ipairs(track.times) do
      for part = 0, track.times[key + 1] and parts - 1 or 0 do
        local exact = time + ((track.times[key + 1] or time) - time) * part / parts
        -- It is rounded as the file will hold it, so that no two become equal there.
        local moment = string.unpack("f", string.pack("f", exact))
        if not seen[moment] then
          seen[moment], moments[#moments + 1] = true, moment
        end
      end
    end
    work.pause()
  end
  table.sort(moments)
  local kept, count = {}, math.min(#moments, math.max(most, 2))
  for i = 1, count do
    kept[i] = moments[1 + (i - 1) * (#moments - 1) // math.max(count - 1, 1)]
  end
  return kept
end

---One track for all of a clip's shape keys, as changes from their resting weights. Nil if it has none.
---@param scene morphogen.Scene
---@param keys morphogen.ShapeKeys
---@param clip morphogen.Clip
---@param wanted string[] the keys that the track weighs
---@return morphogen.JointTrack?
function shape_keys.track(scene, keys, clip, wanted)
  local tracks, interpolation, width = {}, "step", #wanted
  for _, track in ipairs(clip.tracks) do
    if track.path == "weights" then
      tracks[#tracks + 1], interpolation = track, track.interpolation == "step" and interpolation or "linear"
      width = width + #names_on(scene, track.node)
    end
  end
  if #tracks == 0 or #wanted == 0 then
    return nil
  end
  local times, values = moments_of(tracks, MOST_WEIGHTS // width), {}
  local compiled <close> = poses.compile { tracks = tracks }
  for _, time in ipairs(times) do
    local changes = {}
    for number, track in ipairs(tracks) do
      local names = names_on(scene, track.node)
      for target, weight in ipairs(compiled:sample(number, time)) do
        local name, change = names[target], weight - keys.resting[names[target]]
        changes[name] = math.abs(change) > math.abs(changes[name] or 0) and change or changes[name]
      end
      work.pause()
    end
    for _, name in ipairs(wanted) do
      values[#values + 1] = changes[name] or 0
    end
  end
  return { shapes = true, path = "weights", times = times, values = values, interpolation = interpolation }
end

return shape_keys
