-- A habit is all that a genome says about a plant: its rules, its organs and its pot. It never changes.
local content = require "morphogen.content"
local core = require "morphogen.core"
local express = require "morphogen.genome.express"
local homes = require "morphogen.homes"
local inputs = require "morphogen.plant.inputs"
local organs = require "morphogen.plant.organs"
local palettes = require "morphogen.parts.words.palette"
local plan = require "morphogen.parts.plan"
local rules = require "morphogen.plant.rules"
local senses = require "morphogen.plant.senses"
local survey = require "morphogen.plant.survey"
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"
local unused = require "morphogen.plant.unused"
local work = require "morphogen.support.work"

local habits = {}

---@class morphogen.Habit
---@field world morphogen.World
---@field genome morphogen.Genome
---@field seed integer
---@field species morphogen.Definition
---@field plant table the species' `plant` field
---@field clock morphogen.PlantClock
---@field genes table<string, number> of all chromosomes, and the species' constants
---@field gene_names string[]
---@field names morphogen.NameLayer the genes and the senses of the whole plant
---@field palette morphogen.Palette
---@field warnings string[] about its content
---@field rules morphogen.PlantRules
---@field program morphogen.GrammarProgram that of the rules
---@field passes morphogen.PlantPass[]
---@field programs morphogen.PlantProgram[] of all its formulas
---@field formulas { evaluate: fun(self, program: integer, now: table): number } the same, in the core
---@field pace_program integer
---@field pace_reads_clock? boolean
---@field organs table<string, morphogen.Organ> by module
---@field nodes table<string, morphogen.Organ> those of them that have a name
---@field root morphogen.Organ
---@field foliage morphogen.Foliage[]
---@field scenery morphogen.Item[] the parts that stand on the floor, such as the pot
---@field settles? boolean whether any organ settles
---@field has_stems? boolean
---@field has_canopy boolean whether it has stems or foliage
---@field has_seasons? boolean whether anything reads `season`
---@field aims_by_light? boolean
---@field senses_light boolean whether anything senses the light where it stands
---@field surveys table<string, morphogen.SurveyPlan|false> by table or ""; this and the rest are made when first needed
---@field organ_meshes table<string, morphogen.OrganMeshes> by quality
---@field outlines? morphogen.Outlines
---@field core_organs? userdata
---@field traits? string

local NOTHING = {}

---@param subject table
---@return table<string, number>
local function numeric_genes(subject)
  local genes = tables.merged(subject.species.plant.constants)
  -- A genome from before its species gained a chromosome may lack it, though the rules read its genes.
  for _, chromosome in ipairs(content.all(subject.world, "chromosome", subject.species.name)) do
    for name, gene in pairs(subject.genes[chromosome.short] and NOTHING or chromosome.genes) do
      local range = gene.default
      genes[name] = gene.kind ~= "choice" and (range[1] + range[2]) / 2 or nil
    end
  end
  for _, chromosome in ipairs(subject.chromosomes) do
    for name, value in pairs(chromosome.genes) do
      genes[name] = type(value) == "number" and value + 0.0 or nil
    end
  end
  return genes
end

---@param habit morphogen.Habit
---@param items morphogen.Item[]
local function add_words(habit, items)
  for _, item in ipairs(items) do
    if item.kind == "organ" then
      organs.add(habit, item)
    elseif homes.words[item.kind].plant == "parts" then
      habit.scenery[#habit.scenery + 1] = item
    end
    work.pause()
  end
  for _, item in ipairs(items) do
    if item.kind == "foliage" then
      organs.add_foliage(habit, item)
    end
  end
  organs.add_built_in(habit)
end

---@param habit morphogen.Habit
---@return userdata
local function core_formulas(habit)
  local genes = {}
  for i, name in ipairs(habit.gene_names) do
    genes[i] = ("=d"):pack(habit.genes[name])
  end
  return core.plant.formulas { genes = table.concat(genes), programs = habit.programs }
end

---Throws a failure for a mistake in the content.
---@param genome morphogen.Genome
---@param subject table from `express.subject`
---@return morphogen.Habit
function habits.of(genome, subject)
  local items = express.all(subject, plan.check, function(early_items)
    return { palette = palettes.gather(early_items or NOTHING) }
  end)
  local genes, plant = numeric_genes(subject), subject.species.plant
  local habit = {
    world = subject.world,
    genome = genome,
    seed = subject.fingerprint,
    species = subject.species,
    plant = plant,
    clock = senses.clock(plant.tick),
    genes = genes,
    gene_names = text.sorted_keys(genes),
    palette = palettes.gather(items),
    programs = {},
    organs = {},
    nodes = {},
    foliage = {},
    scenery = {},
    surveys = {},
    organ_meshes = {},
  }
  habit.names = inputs.shared(habit.gene_names)
  add_words(habit, items)
  habit.has_canopy = habit.has_stems or #habit.foliage > 0
  local pace_program, pace = inputs.add_program(habit, { plant.pace }, { habit.names, plant.let }, "plant.pace")
  habit.pace_program, habit.pace_reads_clock = pace_program, pace.names.time or pace.names.day or pace.names.season
  habit.rules = rules.of(habit)
  habit.program = habit.rules.program
  habit.passes = survey.compile_passes(habit)
  habit.formulas, habit.senses_light = core_formulas(habit), survey.senses_light(habit)
  habit.has_seasons = habit.has_seasons or habit.rules.has_seasons
  habit.warnings = tables.joined(subject.warnings, unused.warnings(habit, items))
  return habit
end

return habits
