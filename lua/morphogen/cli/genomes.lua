-- What the commands that end in a genome share.
local content = require "morphogen.content"
local errors = require "morphogen.support.errors"
local inputs = require "morphogen.cli.inputs"
local outputs = require "morphogen.cli.outputs"

local genomes = {}

local STORED = { "txt", "bin", "json" }

---@param command any
function genomes.add_model_options(command)
  command:option("--age", "baby, teen, adult (the default), or 0 to 2."):argname("A"):convert(inputs.number_or_name)
  command:option("--days", "How long a plant grows; until mature by default."):argname("N"):convert(inputs.number)
  outputs.add_model_options(command)
end

---@param command any
function genomes.add_options(command)
  outputs.add_option(command, "a model (.glb, .gltf, .obj), a picture (.png, .apng) or the genome (.txt, .bin, .json)")
  genomes.add_model_options(command)
end

---Adds the options that drawing and breeding have in common.
---@param command any
function genomes.add_chance(command)
  inputs.add_seed(command)
  command:option("--level", "Use only the tags that this level unlocks."):argname("N"):convert(inputs.number)
  command
    :option("--wildness", "From 0 to 1: how far genes may stray from their tags.")
    :argname("W")
    :convert(inputs.number)
end

---Writes each of `arguments.outputs`. A plant's model is grown first, to maturity unless `arguments.days` says.
---@param mg table
---@param genome morphogen.Genome
---@param arguments table
function genomes.write(mg, genome, arguments)
  outputs.check(arguments.outputs, outputs.MODEL, STORED)
  outputs.write(genome, arguments, function(options)
    local species = content.find(getmetatable(mg).world, "species", genome:species())
    if not species or species.form ~= "plant" then
      options.age = arguments.age
      return genome:build(options)
    end
    local plant = errors.need(genome:sprout())
    errors.need(plant:grow(arguments.days or species.plant.mature))
    return plant:build(options)
  end)
end

return genomes
