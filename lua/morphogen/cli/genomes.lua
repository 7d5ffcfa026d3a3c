-- What the commands that end in a genome share.
local inputs = require "morphogen.cli.inputs"
local outputs = require "morphogen.cli.outputs"

local genomes = {}

local STORED = { "txt", "bin", "json" }

---@param command any
function genomes.add_options(command)
  outputs.add_option(command, "a model (.glb, .gltf, .obj), a picture (.png, .apng) or the genome (.txt, .bin, .json)")
  command:option("--age", "baby, teen, adult (the default), or 0 to 2."):argname("A"):convert(inputs.number_or_name)
  outputs.add_model_options(command)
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

---@param genome morphogen.Genome
---@param arguments table
function genomes.write(genome, arguments)
  outputs.check(arguments.outputs, outputs.MODEL, STORED)
  outputs.write(genome, arguments, { age = arguments.age })
end

return genomes
