-- Draws genomes and writes their files, for hatch, breed, show, grow and bake.
local console = require "morphogen.cli.console"
local content = require "morphogen.content"
local errors = require "morphogen.support.errors"
local files = require "morphogen.support.files"
local flags = require "morphogen.cli.flags"
local outputs = require "morphogen.cli.outputs"
local specimens = require "morphogen.plant.specimen"
local tables = require "morphogen.support.tables"

local genomes = {}

genomes.OUTPUTS =
  flags.outputs "Write a model (.glb, .gltf, .obj), a picture (.png, .apng) or the genome (.txt, .bin, .json)."

---The definition of a genome's species, if that is loaded.
---@param mg morphogen
---@param genome morphogen.Genome
---@return morphogen.Definition?
function genomes.species_of(mg, genome)
  return content.find(getmetatable(mg).world, "species", genome:species())
end

---@param species morphogen.Species
---@param seed integer|string
---@param arguments morphogen.Arguments
---@return morphogen.Genome
function genomes.draw(species, seed, arguments)
  return species:random(tables.assign(flags.values(arguments, flags.DRAWING), { seed = seed }))
end

---Writes a genome and its model. A plant is grown first, to maturity unless `arguments.days` says, and
---its pictures show its surroundings.
---@param mg morphogen
---@param genome morphogen.Genome
---@param paths string[]
---@param arguments morphogen.Arguments
---@param grown? morphogen.Plant to build as it is, in place of a new one
---@return string[] warnings
function genomes.write(mg, genome, paths, arguments, grown)
  local species = genomes.species_of(mg, genome)
  local is_plant = species and species.form == "plant"
  local function build(options)
    if not is_plant then
      options.age, options.wear = arguments.age, arguments.wear
      return genome:build(options)
    end
    grown = grown or specimens.grow(genome, species --[[@as morphogen.Definition]], arguments)
    return grown:build(options)
  end
  local function build_in_setting(options)
    return build(tables.merged(options, { surroundings = not arguments.transparent }))
  end
  return outputs.write(paths, arguments, genome, build, is_plant and build_in_setting or nil) or {}
end

-- For each form of species, the flags that do not apply to it, and why.
local FOREIGN_FLAGS = {
  plant = { { flags.age, "is for creatures; a plant takes --days" }, { flags.wear, "is for creatures" } },
  creature = { { flags.days, "is for plants; a creature takes --age" } },
}

---A sentence for each flag that was given and does not apply to a genome.
---@param mg morphogen
---@param genome morphogen.Genome
---@param arguments morphogen.Arguments
---@return string[]
function genomes.foreign_flags(mg, genome, arguments)
  local sentences = {}
  for _, foreign in ipairs(FOREIGN_FLAGS[(genomes.species_of(mg, genome) or {}).form] or {}) do
    local flag, reason = foreign[1], foreign[2]
    ---@cast flag morphogen.Flag
    sentences[#sentences + 1] = arguments[flag.name] ~= nil and flags.spell(flag) .. " " .. reason or nil
  end
  return sentences
end

---Writes the files of a command that has one genome, and so can tell which flags do not apply.
---@param mg morphogen
---@param genome morphogen.Genome
---@param arguments morphogen.Arguments
---@param grown? morphogen.Plant
function genomes.deliver(mg, genome, arguments, grown)
  local problem = genomes.foreign_flags(mg, genome, arguments)[1]
  if problem then
    errors.raise("%s", problem)
  end
  outputs.check(arguments.outputs, files.MODEL_FORMATS, files.GENOME_FORMATS)
  console.warn(genomes.write(mg, genome, arguments.outputs, arguments, grown))
end

return genomes
