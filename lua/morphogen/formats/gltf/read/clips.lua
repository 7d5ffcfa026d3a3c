-- Animations, as clips with distinct names, rising times and unit rotations.
local Source = require "morphogen.formats.gltf.read.source"
local accessors = require "morphogen.formats.gltf.read.accessors"
local rotation = require "morphogen.support.rotation"
local schema = require "morphogen.support.schema"
local tables = require "morphogen.support.tables"
local work = require "morphogen.support.work"

local clips = {}

local optional, object, INDEX = schema.optional, Source.object, Source.INDEX

local INTERPOLATIONS = { LINEAR = "linear", STEP = "step", CUBICSPLINE = "cubic" }
local PATHS = {
  translation = { type = "VEC3", width = 3 },
  rotation = { type = "VEC4", width = 4 },
  scale = { type = "VEC3", width = 3 },
  weights = { type = "SCALAR" },
}

local ANIMATION = object { name = Source.NAME, channels = schema.table, samplers = schema.table }
local TARGET = object {
  node = optional(INDEX),
  path = schema.string,
  extensions = optional(object { KHR_animation_pointer = optional(object { pointer = schema.string }) }, {}),
}
local CHANNEL = object { sampler = INDEX, target = TARGET }
local SAMPLER = object {
  input = INDEX,
  output = INDEX,
  interpolation = optional(schema.choice { "LINEAR", "STEP", "CUBICSPLINE" }, "LINEAR"),
}

local EVENTS =
  schema.list(schema.record { name = schema.string, time = schema.number(0), foot = optional(schema.string) }, 1, 1024)

---Scales a quaternion in a flat list, unless it is as near to unit length as floats come.
---@param values number[]
---@param start integer
local function make_unit(values, start)
  local x, y, z, w = table.unpack(values, start, start + 3)
  if math.abs(x * x + y * y + z * z + w * w - 1) > 1e-6 then
    table.move(rotation.normalize { x, y, z, w }, 1, 4, start, values)
  end
end

---Keeps the keys whose times rise from 0, as the format asks and not every exporter does.
---@param times number[]
---@param values number[]
---@param width integer
---@param interpolation string
---@param path string
---@return { times: number[], values: number[], interpolation: string }
local function sound_keys(times, values, width, interpolation, path)
  local slots = interpolation == "cubic" and 3 or 1
  local kept = { times = {}, values = {}, interpolation = interpolation }
  for key, time in ipairs(times) do
    if #kept.times == 0 or time > kept.times[#kept.times] then
      local start = #kept.values + 1
      kept.times[#kept.times + 1] = math.max(time, 0)
      table.move(values, (key - 1) * slots * width + 1, key * slots * width, start, kept.values)
      if path == "rotation" then
        make_unit(kept.values, start + slots // 2 * width)
      end
    end
    if key % 64 == 0 then
      work.pause()
    end
  end
  if #kept.times == 1 and slots == 3 then
    kept.values, kept.interpolation = tables.slice(kept.values, width + 1, 2 * width), "step"
  end
  return kept
end

---@param source morphogen.Source
---@param sampler table
---@param where string
---@param path string
---@param width integer
---@return table keys
local function read_keys(source, sampler, where, path, width)
  local interpolation, kind = INTERPOLATIONS[sampler.interpolation], PATHS[path]
  local times = accessors.list(source, sampler.input, { "SCALAR" }, where .. ".input")
  local count = #times * (interpolation == "cubic" and 3 or 1) * (kind.width and 1 or width)
  local values = accessors.list(source, sampler.output, { kind.type, count = count }, where .. ".output")
  return sound_keys(times, values, width, interpolation, path)
end

---A pointer to a property of a node is an ordinary target by another name.
---@param target table
---@return { node: integer?, path: string }
local function follow_pointer(target)
  local extension = target.extensions.KHR_animation_pointer
  local node, path = (extension and extension.pointer or ""):match "^/nodes/([0-9]+)/([a-z]+)$"
  return node and { node = tonumber(node), path = path } or target
end

---The nodes of the scene that a channel moves, and the numbers in one of its values.
---@param source morphogen.Source
---@param map morphogen.NodeMap
---@param target table
---@return integer[]
---@return integer width
local function resolve(source, map, target)
  if not target.node or not PATHS[target.path] then
    source:warn "animation of anything but nodes and shape keys is left out"
    return {}, 0
  elseif target.path ~= "weights" then
    return { map.moved[target.node] }, PATHS[target.path].width
  end
  local holders, scene = map.morphed[target.node] or {}, source.scene
  local width = holders[1] and #scene.meshes[scene.nodes[holders[1]].mesh].target_names or 0
  return width > 0 and holders or {}, width
end

---@param source morphogen.Source
---@param map morphogen.NodeMap
---@param animation table
---@param path string
---@return morphogen.Clip
local function read_clip(source, map, animation, path)
  local clip, taken = { duration = 0, tracks = {} }, {}
  for number, raw in ipairs(animation.channels) do
    local channel = source:check(CHANNEL, raw, ("%s.channels[%d]"):format(path, number - 1))
    local target = follow_pointer(channel.target)
    local targets, width = resolve(source, map, target)
    local property = target.path
    source:spend("items", math.max(1, #targets))
    if targets[1] and not taken[property .. targets[1]] then
      local where = ("%s.samplers[%d]"):format(path, channel.sampler)
      local sampler = source:check(SAMPLER, animation.samplers[channel.sampler + 1], where)
      local keys = read_keys(source, sampler, where, property, width)
      source:spend("keys", (#targets - 1) * #keys.values)
      for _, node in ipairs(targets) do
        local times, values, interpolation = keys.times, keys.values, keys.interpolation
        table.insert(
          clip.tracks,
          { node = node, path = property, times = times, values = values, interpolation = interpolation }
        )
      end
      clip.duration, taken[property .. targets[1]] = math.max(clip.duration, keys.times[#keys.times]), true
    end
  end
  return clip
end

---Reads back what our writer adds to an animation. Other programs may put anything there, so the rest is passed over.
---@param clip morphogen.Clip
---@param extras table
local function read_extras(clip, extras)
  clip.speed = Source.NUMBER.accepts(extras.speed) and extras.speed or nil
  if type(extras.loop) == "boolean" then
    clip.loop = extras.loop
  end
  local events, is_sound = schema.judge(EVENTS, extras.events)
  clip.events = is_sound and events or nil
end

---@param source morphogen.Source
---@param map morphogen.NodeMap
function clips.read(source, map)
  local names = {}
  for index = 0, source:count "animations" - 1 do
    local animation, path = source:item("animations", index, ANIMATION, "")
    local clip, extras = read_clip(source, map, animation, path), source.document.animations[index + 1].extras
    clip.name = animation.name ~= "" and animation.name or "clip_" .. index + 1
    while names[clip.name] do
      clip.name = clip.name .. "_" .. index + 1
    end
    if type(extras) == "table" then
      read_extras(clip, extras)
    end
    if #clip.tracks > 0 then
      names[clip.name] = true
      table.insert(source.scene.clips, clip)
    end
  end
end

return clips
