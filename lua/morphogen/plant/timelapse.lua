-- A span of a plant's growth, frame by frame, and the files that it makes.
local assemble = require "morphogen.plant.assemble"
local clip = require "morphogen.plant.grow_clip"
local errors = require "morphogen.support.errors"
local files = require "morphogen.support.files"
local growth = require "morphogen.plant.growth"
local models = require "morphogen.model"
local schema = require "morphogen.support.schema"
local tables = require "morphogen.support.tables"
local work = require "morphogen.support.work"

local timelapses = {}

local MOST_PIXELS = 1 << 28 -- in all the frames

---@class morphogen.Timelapse
---@field package habit morphogen.Habit
---@field package states morphogen.PlantState[]
---@field package fps integer
local Timelapse = { __name = "morphogen.timelapse" }
Timelapse.__index = Timelapse

---Throws a failure if the rules go wrong.
---@param habit morphogen.Habit
---@param start morphogen.PlantState
---@param seconds integer
---@param options { frames: integer, fps: integer }
---@param neighbors? morphogen.Outlook[]
---@return morphogen.Timelapse
function timelapses.new(habit, start, seconds, options, neighbors)
  local states = { start }
  for number = 2, options.frames do
    local _ <close> = work.share(1 / options.frames)
    local state = tables.copy(states[number - 1])
    local goal = start.seconds + seconds * (number - 1) // (options.frames - 1)
    growth.advance(habit, state, goal - state.seconds, {}, neighbors)
    states[number] = state
  end
  return setmetatable({ habit = habit, states = states, fps = options.fps }, Timelapse)
end

---@param self any
---@param where string
local function check_self(self, where)
  schema.receiver(getmetatable(self) == Timelapse, self, "timelapse", where)
end

local BUILD = schema.record { quality = schema.quality, threads = schema.threads }

local FILM = schema.record {
  quality = schema.quality,
  threads = schema.threads,
  size = schema.optional(schema.integer(1, 4096), 384),
  yaw = schema.optional(schema.number()),
  pitch = schema.optional(schema.number(-90, 90)),
  surroundings = schema.optional(schema.boolean),
}

---@param self morphogen.Timelapse
---@param options table
---@return morphogen.Model
local function build(self, options)
  if self.habit.has_canopy then
    return models.new(work.load "morphogen.plant.flip_book"(self.habit, self.states, self.fps, options))
  end
  return models.new(clip.of(self.habit, self.states, self.fps, options))
end

---A model whose `grow` clip plays the span. At rest it shows the span's end.
---@param options? table
---@return morphogen.Model?
---@return string? message
---@return string? name
function Timelapse:build(options)
  check_self(self, "build")
  return errors.try(build, self, schema.options(BUILD, options, "build"))
end

---@param self morphogen.Timelapse
---@param options table
---@return string bytes
local function film(self, options)
  local shot = work.load "morphogen.render.shot"
  local shots <close> = shot.closing {}
  for number, state in ipairs(self.states) do
    local _ <close> = work.share(0.1 / #self.states)
    local scene = assemble.of(self.habit, state, options)
    if options.surroundings then
      work.load("morphogen.plant.setting").add_for_plant(scene, self.habit, state)
    end
    local model <close> = models.new(scene)
    shots[number] = shot.new(model.scene, options)
  end
  local framing, size = shot.frame(shots), { width = options.size, height = options.size }
  local images = {}
  for number, each in ipairs(shots) do
    local _ <close> = work.share(0.9 / #shots)
    images[number] = shot.finish(shot.begin(each, size, framing), options.threads)
  end
  return work.load("morphogen.image.png").animate(images, self.fps)
end

local FORMATS = { "glb", "gltf", "png", "apng" }

---@param self morphogen.Timelapse
---@param format string
---@param given any
---@param where string
---@return string
local function encode(self, format, given, where)
  if format == "glb" or format == "gltf" then
    local model <close> = build(self, schema.options(BUILD, given, where))
    return errors.need(model:encode(format))
  end
  local options = schema.options(FILM, given, where)
  if #self.states * options.size * options.size > MOST_PIXELS then
    errors.raise("%s: %d frames of this size pass the limit of %d pixels in all", where, #self.states, MOST_PIXELS)
  end
  return film(self, options)
end

---The bytes of a glTF file with a `grow` clip, or of an animated PNG.
---@param format? "glb"|"gltf"|"png"|"apng"
---@param options? table
---@return string?
---@return string? message
---@return string? name
function Timelapse:encode(format, options)
  check_self(self, "encode")
  format = schema.argument(schema.optional(schema.choice(FORMATS), "glb"), format, "encode")
  return errors.try(encode, self, format, options, "encode")
end

---@param path string
---@param options? table
---@return true?
---@return string? message
---@return string? name
function Timelapse:save(path, options)
  check_self(self, "save")
  local format = files.format(path, FORMATS)
  return errors.try(function()
    return errors.need(files.write(path, encode(self, format, options, "save")))
  end)
end

return timelapses
