-- The public model: a finished scene, and the ways out of it. Each writer is loaded when first used.
local errors = require "morphogen.support.errors"
local files = require "morphogen.support.files"
local scenes = require "morphogen.scene"
local schema = require "morphogen.support.schema"
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"
local work = require "morphogen.support.work"

require "morphogen.image"

local models = {}

local MOST_PORTABLE_JOINTS = 256
local TOO_MANY_JOINTS = "a skin has %d joints, and some engines take at most %d; use fewer bones, or for a plant "
  .. 'set `joints` in its species\' `plant` or build it with rig = "light"'

---@class morphogen.Model
---@field scene? morphogen.Scene private; nil once closed
local Model = { __name = "morphogen.model" }
Model.__index = Model

---@param scene table a `morphogen.Scene`, whose empty lists may be left out
---@return morphogen.Model
function models.new(scene)
  for _, skin in ipairs(scenes.complete(scene).skins) do
    if #skin.joints > MOST_PORTABLE_JOINTS then
      scene.warnings = tables.joined(scene.warnings, { TOO_MANY_JOINTS:format(#skin.joints, MOST_PORTABLE_JOINTS) })
      break
    end
  end
  return setmetatable({ scene = scene }, Model)
end

---@param model any
---@param where string
local function check_self(model, where)
  schema.receiver(getmetatable(model) == Model, model, "model", where)
end

---@param model any
---@param where string
---@return morphogen.Scene
local function scene_of(model, where)
  check_self(model, where)
  return model.scene or errors.raise("%s: the model is closed", where)
end

local FORMAT = schema.optional(schema.choice(files.MODEL_FORMATS), "glb")
local OBJ_OPTIONS = schema.record { name = schema.optional(schema.string) }

---@param options any
---@param where string
---@param format string
local function refuse_options(options, where, format)
  if next(schema.options(schema.table, options, where)) ~= nil then
    errors.raise("%s: a .%s takes no options", where, format)
  end
end

---Each gives the bytes of a file, and those of any files that go beside it, by name.
---@type table<string, fun(scene: morphogen.Scene, options: any, where: string, name: string): string, table?>
local ENCODERS = {
  glb = function(scene, options, where)
    refuse_options(options, where, "glb")
    return work.load("morphogen.formats.gltf.write").binary(scene)
  end,
  gltf = function(scene, options, where)
    refuse_options(options, where, "gltf")
    return work.load("morphogen.formats.gltf.write").text(scene)
  end,
  obj = function(scene, options, where, name)
    return work.load("morphogen.formats.obj").encode(scene, schema.options(OBJ_OPTIONS, options, where).name or name)
  end,
  png = function(scene, options, where)
    return work.load("morphogen.formats.animation").picture(scene, options, where)
  end,
  apng = function(scene, options)
    return work.load("morphogen.formats.animation").animation(scene, options)
  end,
}

---The bytes of a file. For an .obj, also its material and textures, by file name.
---@param format? "glb"|"gltf"|"obj"|"png"|"apng"
---@param options? morphogen.SaveOptions
---@return string? bytes
---@return table<string, string>|string|nil companions or a message
---@return string? name
function Model:encode(format, options)
  local scene = scene_of(self, "encode")
  return errors.try(ENCODERS[schema.argument(FORMAT, format, "encode")], scene, options, "encode", "model")
end

---Writes the format that the path's ending names. Each file is written whole or not at all.
---@param path string
---@param options? morphogen.SaveOptions
---@return true?
---@return string? message
---@return string? name
function Model:save(path, options)
  local scene = scene_of(self, "save")
  local format = files.format(path, files.MODEL_FORMATS)
  local folder, file_name = files.split(path)
  return errors.try(function()
    local bytes, companions = ENCODERS[format](scene, options, "save", file_name:sub(1, -#format - 2))
    errors.need(files.write(path, bytes))
    companions = companions or {}
    for _, name in ipairs(text.sorted_keys(companions)) do
      errors.need(files.write(folder .. name, companions[name]))
    end
    return true
  end)
end

---@param options? morphogen.PreviewOptions
---@return morphogen.Image?
---@return string? message
---@return string? name
function Model:render(options)
  local scene = scene_of(self, "render")
  return work.load("morphogen.render").render(scene, options)
end

---Everything in the model as plain tables and packed arrays, for an engine.
---@param options? { interleave?: boolean, clips?: string[] }
---@return morphogen.Buffers
function Model:buffers(options)
  local scene = scene_of(self, "buffers")
  return work.load("morphogen.formats.buffers").of(scene, options)
end

---@return morphogen.Stats
function Model:stats()
  local scene = scene_of(self, "stats")
  return work.load("morphogen.scene.stats").of(scene)
end

---@return table<string, morphogen.ModelSocket>
function Model:sockets()
  local scene = scene_of(self, "sockets")
  return work.load("morphogen.scene.stats").sockets(scene)
end

---@return morphogen.ClipSummary[]
function Model:clips()
  local clips = {}
  for number, clip in ipairs(scene_of(self, "clips").clips) do
    clips[number] = scenes.summarize(clip)
  end
  return clips
end

---A player of the model's clips, at rest. Any number of them may share one model.
---@param options? { blink?: boolean, seed?: integer|string }
---@return morphogen.Player
function Model:player(options)
  scene_of(self, "player")
  return work.load("morphogen.model.player").new(self, options)
end

---What was left out or changed in making the model, a line each.
---@return string[]
function Model:warnings()
  return tables.copy_list(scene_of(self, "warnings").warnings)
end

---Digests the vertices, pixels, materials, rig and clips, as 16 hexadecimal digits.
---@return string
function Model:hash()
  local scene = scene_of(self, "hash")
  return work.load("morphogen.formats.digest").of(scene)
end

---Frees the model's memory now. Closing twice does nothing.
function Model:close()
  check_self(self, "close")
  local owned = self.scene and self.scene.owned or {}
  self.scene = nil
  for _, object in ipairs(owned) do
    object:close()
  end
end

Model.__close = Model.close

return models
