-- The -o option: the ending of each file picks what is written to it.
local console = require "morphogen.cli.console"
local core = require "morphogen.core"
local errors = require "morphogen.support.errors"
local files = require "morphogen.support.files"
local inputs = require "morphogen.cli.inputs"
local text = require "morphogen.support.text"

local outputs = {}

outputs.MODEL = { "glb", "gltf", "obj", "png", "apng" }

---@param command any
---@param endings string for the help
function outputs.add_option(command, endings)
  command:option("-o --output", ("Write FILE: %s."):format(endings)):argname("FILE"):target("outputs"):count "*"
end

---Adds the options of a model and its picture.
---@param command any
function outputs.add_model_options(command)
  command:option("--quality", "low, medium (the default) or high."):argname("Q"):convert(inputs.name)
  command:option("--size", "A picture's side in pixels; 512 by default."):argname("N"):convert(inputs.number)
  command:option("--yaw", "Degrees round the model, from its front."):argname("DEGREES"):convert(inputs.number)
  command:option("--pitch", "Degrees above the model."):argname("DEGREES"):convert(inputs.number)
  command:option("--clip", "Picture this clip. Without it an .apng is a turntable."):argname("NAME"):convert(
    inputs.name
  )
  command:option("--time", "The moment of the clip."):argname("SECONDS"):convert(inputs.number)
  command:flag("--transparent", "Leave out the backdrop.")
  inputs.add_threads(command)
end

---Refuses a wrong ending or a missing folder before any work is done or any file is written.
---@param paths string[]
---@param ... string[] the endings that will do
function outputs.check(paths, ...)
  local known, endings = {}, {}
  for _, formats in ipairs { ... } do
    for _, format in ipairs(formats) do
      known[format], endings[#endings + 1] = true, "." .. format
    end
  end
  for _, path in ipairs(paths) do
    if not known[files.ending(path) or ""] then
      errors.raise("-o %s: the name must end in %s", files.show(path), text.series(endings))
    end
    local found, reason = core.real_path(files.split(path) .. ".")
    if not found then
      errors.fail("unwritable", "cannot write %s: %s", files.show(path), reason)
    end
  end
end

---@param path string
---@return boolean
local function is_model(path)
  local ending = files.ending(path)
  for _, format in ipairs(outputs.MODEL) do
    if ending == format then
      return true
    end
  end
  return false
end

---@param path string
---@param arguments table
---@return table?
local function picture_options(path, arguments)
  local ending = files.ending(path)
  if ending ~= "png" and ending ~= "apng" then
    return nil
  end
  local options = {}
  for _, name in ipairs { "size", "yaw", "pitch", "clip", "transparent", "threads" } do
    options[name] = arguments[name]
  end
  if ending == "png" then
    options.time = arguments.time
  elseif not options.clip then
    options.turntable = true
  end
  return options
end

---Writes each of `arguments.outputs`: a model's formats from `subject:build`, and the others from `subject:save`.
---@param subject any a genome, a plant or a word
---@param arguments table
---@param build? fun(options: table): morphogen.Model? in place of `subject:build`
function outputs.write(subject, arguments, build)
  local options, model = { quality = arguments.quality, threads = arguments.threads }, nil
  for _, path in ipairs(arguments.outputs) do
    if not is_model(path) then
      errors.need(subject:save(path))
    else
      if not model then
        model = build and errors.need(build(options)) or errors.need(subject:build(options))
        console.warn(model:warnings())
      end
      errors.need(model:save(path, picture_options(path, arguments)))
    end
  end
end

return outputs
