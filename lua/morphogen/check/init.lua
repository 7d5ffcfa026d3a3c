-- Checks mods beyond what loading does: it builds what they declare, and warns of what would disappoint.
local content = require "morphogen.content"
local errors = require "morphogen.support.errors"
local express = require "morphogen.genome.express"
local findings = require "morphogen.check.findings"
local genomes = require "morphogen.genome"
local powers = require "morphogen.check.powers"
local tags = require "morphogen.check.tags"
local text = require "morphogen.support.text"
local trial = require "morphogen.check.trial"
local work = require "morphogen.support.work"

local check = {}

---@class morphogen.Checking
---@field world morphogen.World
---@field found morphogen.Findings
---@field is_own table<string, boolean> the names that the mods declare, extend or override
---@field is_unrepeatable table<string, boolean> by chromosome; it makes comparing two builds pointless

local INDIVIDUALS = 4
local PATTERN_SIZE, PATTERN_CORNERS = 64, 8

---@param checking morphogen.Checking
---@param definition morphogen.Definition
---@param program morphogen.Program
---@param prefix string
local function review_rules(checking, definition, program, prefix)
  for _, warning in ipairs(work.load "morphogen.grammar.review"(program)) do
    checking.found:warn("dead_rule", definition, prefix .. warning.path, warning.problem)
  end
end

---What to try for each kind of definition.
---@type table<string, fun(checking: morphogen.Checking, definition: morphogen.Definition)>
local CHECKS = {}

function CHECKS.species(checking, species)
  for seed = 1, INDIVIDUALS do
    local genome = genomes.species(checking.world, species.name):random { seed = seed }
    for _, warning in ipairs(trial.run(genome, { is_measured = true, is_unusual = seed == INDIVIDUALS }).warnings) do
      local kind = tags.kind_of(warning)
      if kind == "budget" or kind == "build" then
        checking.found:quote("warning", kind, species, warning)
      end
    end
    if species.form == "plant" and seed == 1 then
      local habit = work.load("morphogen.plant.habit").of(genome, express.subject(genome))
      review_rules(checking, species, habit.program, "plant.")
    end
  end
end

function CHECKS.chromosome(checking, chromosome)
  local all = content.all(checking.world, "tag", chromosome.name)
  for _, tag in ipairs(all) do
    tags.check(checking, tag)
  end
  for _, name in ipairs(text.sorted_keys(chromosome.genes)) do
    tags.check_effect(checking, chromosome, chromosome.genes[name], all)
  end
end

function CHECKS.tag(checking, tag)
  local chromosome = trial.parent(checking.world, tag)
  if not checking.is_own[chromosome.name] then
    tags.check(checking, tag)
    for _, name in ipairs(tag.express and text.sorted_keys(tag.genes) or {}) do
      tags.check_effect(checking, tag, chromosome.genes[name], { tag })
    end
  end
end

function CHECKS.archetype(checking, archetype)
  local species = genomes.species(checking.world, trial.parent(checking.world, archetype).name)
  for _, warning in ipairs(trial.run(species:random { seed = 1, archetype = archetype.short }, {}).warnings) do
    checking.found:quote("warning", tags.kind_of(warning), archetype, warning)
  end
end

function CHECKS.pattern(checking, definition)
  local pattern = errors.need(work.load("morphogen.pattern").pattern(checking.world, definition.name))
  for corner = 0, PATTERN_CORNERS - 1 do
    local dials = {}
    for i, name in ipairs(pattern.dials) do
      dials[name] = corner >> (i - 1) % 3 & 1
    end
    local image, message, name = pattern:render { seed = corner, size = PATTERN_SIZE, dials = dials }
    errors.need(image, message, name):close()
    if message then
      checking.found:quote("warning", "blank_pattern", definition, message)
    end
  end
end

function CHECKS.grammar(checking, definition)
  review_rules(checking, definition, work.load("morphogen.grammar.program").declared(checking.world, definition), "")
  local grammar = errors.need(work.load("morphogen.grammar").grammar(checking.world, definition.name))
  local word <close> = errors.need(grammar:derive(grammar.steps or 1, { seed = 1 }))
  errors.need(word:trace())
end

---@param found morphogen.Findings
---@param source morphogen.ContentFile
local function find_powers(found, source)
  local problem = "`^` gives different bits on different machines; use math.pow, or x * x"
  for _, line in ipairs(powers.lines(source.text)) do
    found:add("warning", "power", { file = source.path, line = line, path = "", problem = problem })
  end
end

---@param checking morphogen.Checking
---@param mods morphogen.Mod[]
---@param progress? fun(name: string, done: integer, total: integer)
local function try_mods(checking, mods, progress)
  local all = content.of(checking.world).registry
  all:reach()
  for _, loaded in ipairs(mods) do
    for _, source in ipairs(loaded.sources) do
      find_powers(checking.found, source)
    end
    for _, declaration in ipairs(loaded.declarations) do
      checking.is_own[declaration.name] = true
    end
  end
  local names = text.sorted_keys(checking.is_own)
  for i, name in ipairs(names) do
    if progress then
      progress(name, i - 1, #names)
    end
    local entry = all.entries[name]
    checking.found:attempt(entry, function()
      CHECKS[entry.kind](checking, all:get(name) --[[@as morphogen.Definition]])
    end)
  end
end

---@param found morphogen.Findings
---@param world morphogen.World
---@param paths string[]
---@return morphogen.Mod[]?
local function load(found, world, paths)
  return found:attempt({ name = "", origin = { file = paths[1] or "base", line = 1 } }, content.add, world, paths)
end

---@class morphogen.CheckOptions
---@field mods? string[] loaded beside them, and not tried
---@field against? string[] earlier versions of the mods
---@field progress? fun(name: string, done: integer, total: integer)

---@class morphogen.CheckReport
---@field findings morphogen.Finding[]
---@field keeps_saves? boolean when both versions loaded

---@param mg table a fresh instance
---@param paths string[] with none, the built-in content is checked
---@param options morphogen.CheckOptions
---@return morphogen.CheckReport
function check.run(mg, paths, options)
  local found, world, report = findings.new(), getmetatable(mg).world, {}
  local function with_others(own)
    return table.move(options.mods or {}, 1, #(options.mods or {}), #own + 1, table.move(own, 1, #own, 1, {}))
  end
  if load(found, world, with_others(paths)) then
    local own = #paths == 0 and { content.of(world).mods[1] } or {}
    for i, path in ipairs(paths) do
      own[i] = content.mod_at(world, path)
    end
    try_mods({ world = world, found = found, is_own = {}, is_unrepeatable = {} }, own, options.progress)
    local old = getmetatable(mg.new { reader = world.reader, base = world.base }).world
    if options.against and load(found, old, with_others(options.against)) then
      report.keeps_saves = work.load("morphogen.check.saves").compare(found, old, world)
    end
  end
  report.findings = found:sorted()
  return report
end

return check
