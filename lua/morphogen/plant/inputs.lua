-- The names that a plant's formulas can read, and the programs that a habit makes of those formulas.
local Cache = require "morphogen.support.cache"
local core = require "morphogen.core"
local errors = require "morphogen.support.errors"
local formulas = require "morphogen.plant.formulas"
local problems = require "morphogen.support.problems"
local text = require "morphogen.support.text"

local inputs = {}

local MOST_PROGRAMS = 512 -- that a world keeps

-- The core's flags, in csrc/core/plant/senses.h.
local PLACE, LIGHT, SUPPORT, WANDER = 1, 2, 4, 8
inputs.READS_LIGHT = LIGHT

-- What a module senses where it stands, in the core's order.
local VECTORS = {
  { "position", PLACE },
  { "heading", PLACE },
  { "outward", PLACE },
  { "wander", WANDER },
  { "sunward", LIGHT },
  { "toward", SUPPORT },
  { "around", SUPPORT },
  { "sideways", PLACE },
}
local SCALARS = { { "sun", LIGHT }, { "crowding", LIGHT }, { "gap", SUPPORT }, { "lateral", PLACE } }

---The senses of a module that are single numbers, such as `sun` and `heading_y`.
---@type table<string, morphogen.PlantInput>
inputs.SENSES = {}

---What a direction can read: those, and the vectors.
---@type morphogen.NameLayer
inputs.AIM = { up = { operation = "up", is_vector = true } }

for i, vector in ipairs(VECTORS) do
  local name, reads = vector[1], vector[2]
  inputs.AIM[name] = { operation = "own", place = 3 * i - 3, is_vector = true, reads = reads }
  for axis, suffix in ipairs { "_x", "_y", "_z" } do
    inputs.SENSES[name .. suffix] = { operation = "own", place = 3 * i - 4 + axis, reads = reads }
  end
end
for i, scalar in ipairs(SCALARS) do
  inputs.SENSES[scalar[1]] = { operation = "own", place = 3 * #VECTORS + i - 1, reads = scalar[2] }
end

---Foliage is placed when a model is built, which finds no light.
---@type morphogen.NameLayer
inputs.FOLIAGE = { index = { operation = "own", place = 3 * #VECTORS + #SCALARS } }

for name, input in pairs(inputs.SENSES) do
  inputs.AIM[name] = input
end
for name, input in pairs(inputs.AIM) do
  inputs.FOLIAGE[name] = input.reads ~= LIGHT and input or nil
end

---@type morphogen.NameLayer
inputs.MODULE = {
  age = { operation = "age" },
  vary1 = { operation = "vary", place = 0 },
  vary2 = { operation = "vary", place = 1 },
  vary3 = { operation = "vary", place = 2 },
  fidget = { operation = "fidget" },
}

---The genes, and the senses of the whole plant. `season` came after the first release, so a gene may have that name.
---@param gene_names string[] in the order of their values
---@return morphogen.NameLayer
function inputs.shared(gene_names)
  local layer = {}
  for place, name in ipairs(gene_names) do
    layer[name] = { operation = "gene", place = place - 1 }
  end
  for place, name in ipairs(core.plant.MOMENT) do
    layer[name] = name == "season" and layer[name] or { operation = "moment", place = place - 1 }
  end
  return layer
end

---@param module morphogen.PlantModule
---@return morphogen.NameLayer
function inputs.parameters(module)
  local layer = {}
  for place, name in ipairs(module.parameters) do
    layer[name] = { operation = "parameter", place = place - 1, default = module.defaults[name] }
  end
  return layer
end

---Compiles formulas as one of the habit's programs. Throws a failure, which blames `definition`, for a mistake.
---@param habit morphogen.Habit
---@param results morphogen.PlantResult[]
---@param layers morphogen.NameLayer[]
---@param path string
---@param definition? morphogen.Definition the species by default
---@return integer number
---@return morphogen.PlantProgram
function inputs.add_program(habit, results, layers, path, definition)
  local cache = Cache.of(habit.world, "plant formulas", MOST_PROGRAMS)
  local program, problem = errors.try(formulas.compile, cache, results, layers)
  table.insert(habit.programs, program or problems.fail(definition or habit.species, path, problem))
  habit.has_seasons = habit.has_seasons or program.names.season and not habit.genes.season
  return #habit.programs, program
end

---Throws a failure unless the species declares a module.
---@param habit morphogen.Habit
---@param name string
---@param path string
---@param definition? morphogen.Definition the content that names it; the species by default
---@return morphogen.PlantModule
function inputs.find_module(habit, name, path, definition)
  local declared = habit.plant.modules
  if not declared[name] then
    local advice = text.advice(name, text.sorted_keys(declared))
    problems.fail(definition or habit.species, path, ("unknown module %s; %s"):format(text.show(name), advice))
  end
  return declared[name]
end

---What is wrong with the name of a table of rules, if one is given and the species lacks it.
---@param habit morphogen.Habit
---@param name? string|false
---@return string?
function inputs.table_problem(habit, name)
  local known = habit.program.tables
  if not name or known[name] then
    return nil
  end
  local advice = next(known) and text.advice(name, text.sorted_keys(known)) or "this species has none"
  return ("unknown table %s; %s"):format(text.show(name), advice)
end

return inputs
