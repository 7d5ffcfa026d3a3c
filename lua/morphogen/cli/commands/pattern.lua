local console = require "morphogen.cli.console"
local errors = require "morphogen.support.errors"
local inputs = require "morphogen.cli.inputs"
local outputs = require "morphogen.cli.outputs"

---@type morphogen.Command
return {
  summary = "Draw a coat pattern as a tile.",
  example = "morphogen pattern giraffe --seed 1 --size 1024 -o giraffe.png",

  configure = function(command)
    command:argument("name", "A pattern; morphogen list shows them."):argname "NAME"
    inputs.add_seed(command)
    command:option("--size", "The side in pixels; 512 by default."):argname("N"):convert(inputs.number)
    command:option("--backend", "auto (the default), simd, scalar or gpu."):argname("NAME"):convert(inputs.name)
    inputs.add_threads(command)
    outputs.add_option(command, "a .png")
  end,

  run = function(mg, arguments)
    local pattern = errors.need(mg.pattern(arguments.name))
    if #arguments.outputs == 0 then
      errors.raise "name the picture to write, as in -o coat.png"
    end
    outputs.check(arguments.outputs, { "png" })
    inputs.with_seed(arguments.seed, function(seed)
      local options = { seed = seed, size = arguments.size, backend = arguments.backend, threads = arguments.threads }
      local image, warning, name = pattern:render(options)
      errors.need(image, warning, name)
      console.warn { warning }
      for _, path in ipairs(arguments.outputs) do
        errors.need(image:save(path))
      end
    end)
  end,
}
