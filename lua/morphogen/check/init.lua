-- Checks mods beyond what loading does: it builds what they declare, and warns of what would disappoint.
local content = require "morphogen.content"
local effects = require "morphogen.check.effects"
local errors = require "morphogen.support.errors"
local express = require "morphogen.genome.express"
local findings = require "morphogen.check.findings"
local genomes = require "morphogen.genome"
local slips = require "morphogen.check.slips"
local tables = require "morphogen.support.tables"
local tags = require "morphogen.check.tags"
local text = require "morphogen.support.text"
local together = require "morphogen.check.together"
local trial = require "morphogen.check.trial"
local work = require "morphogen.support.work"

local check = {}

---@class morphogen.Checking
---@field world morphogen.World
---@field found morphogen.Findings
---@field is_own table<string, boolean> the names that the mods declare, extend or override
---@field is_unrepeatable table<string, boolean> by chromosome; its builds differ anyway, so they are not compared
---@field steps { definition: morphogen.Definition, run: fun() }[] all listed first, so that progress can be told

local INDIVIDUALS = 4
local PATTERN_SIZE, PATTERN_CORNERS = 64, 8

---@param checking morphogen.Checking
---@param species morphogen.Definition
---@param genome morphogen.Genome
local function review_plant(checking, species, genome)
  local habit = work.load("morphogen.plant.habit").of(genome, express.subject(genome))
  for _, warning in ipairs(work.load("morphogen.plant.unused").rules(habit)) do
    checking.found:warn("dead_rule", species, "plant." .. warning.path, warning.problem)
  end
end

---What to try for each kind of definition that takes one step.
---@type table<string, fun(checking: morphogen.Checking, definition: morphogen.Definition)>
local CHECKS = {}

function CHECKS.species(checking, species)
  for seed = 1, INDIVIDUALS do
    local genome = genomes.species(checking.world, species.name):random { seed = seed }
    for _, warning in ipairs(trial.run(genome, { is_measured = true, is_unusual = seed == INDIVIDUALS }).warnings) do
      local kind = tags.kind_of(warning)
      if kind == "no_effect" then
        tags.report_unused(checking, species, warning)
      elseif kind == "budget" or kind == "build" then
        checking.found:quote("warning", kind, species, warning)
      end
    end
    if species.form == "plant" and seed == 1 then
      review_plant(checking, species, genome)
    end
  end
end

function CHECKS.archetype(checking, archetype)
  local species = genomes.species(checking.world, trial.parent(checking.world, archetype).name)
  for _, warning in ipairs(trial.run(species:random { seed = 1, archetype = archetype.short }, {}).warnings) do
    checking.found:quote("warning", tags.kind_of(warning), archetype, warning)
  end
end

---Every face has every mood, so any one will show a mistake, such as a sign in a colour that no palette has.
function CHECKS.mood(checking)
  if content.find(checking.world, "species", "critter") then
    trial.run(genomes.species(checking.world, "critter"):random { seed = 1 }, {})
  end
end

function CHECKS.pattern(checking, definition)
  local pattern = errors.need(work.load("morphogen.pattern").pattern(checking.world, definition.name))
  for _, warning in ipairs(work.load "morphogen.pattern.unused"(definition)) do
    checking.found:quote("warning", "no_effect", definition, warning)
  end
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
  local grammar = errors.need(work.load("morphogen.grammar").grammar(checking.world, definition.name))
  for _, warning in ipairs(grammar.warnings) do
    checking.found:quote("warning", tags.kind_of(warning), definition, warning)
  end
  local word <close> = errors.need(grammar:derive(grammar.steps or 1, { seed = 1 }))
  if errors.need(word:trace()).segments == 0 then
    local model <close> = errors.need(word:build { quality = "low" })
    for _, warning in ipairs(model:warnings()) do
      checking.found:warn("build", definition, "", warning)
    end
  end
end

---Tries an outfit on a grown and a young member of one species. What they are warned of when bare is not its fault.
---@param checking morphogen.Checking
---@param outfit morphogen.Definition
---@param species morphogen.Definition
local function try_outfit(checking, outfit, species)
  for seed = 1, 2 do
    local genome = genomes.species(checking.world, species.name):random { seed = seed }
    local options = { is_measured = seed == 1, is_unusual = seed == 2 }
    local bare = errors.try(trial.run, genome, options)
    if not bare then
      return
    end
    local dressed = trial.run(genome, tables.merged(options, { wear = { outfit.name } }))
    local is_old, where = {}, (" [on %s, seed %d]"):format(species.name, seed)
    for _, warning in ipairs(bare.warnings) do
      is_old[warning:gsub("^[0-9]+", "")] = true
    end
    for _, warning in ipairs(dressed.warnings) do
      if not is_old[warning:gsub("^[0-9]+", "")] then
        checking.found:quote("warning", tags.kind_of(warning), outfit, warning .. where)
      end
    end
    if dressed.hash == bare.hash then
      checking.found:warn("no_effect", outfit, "", "changes nothing; its express gives no part to wear" .. where)
    end
  end
end

---@param world morphogen.World
---@return string[]
local function gene_names(world)
  local names = {}
  for _, chromosome in ipairs(content.all(world, "chromosome")) do
    tables.append(names, text.sorted_keys(chromosome.genes))
  end
  return names
end

---What can be seen in a mod without building anything.
---@param checking morphogen.Checking
---@param mod morphogen.Mod
local function read_mod(checking, mod)
  local found = checking.found
  slips.find(mod.sources, gene_names(checking.world), function(kind, token, problem)
    found:add("warning", kind, { file = token.file, line = token.line, path = "", problem = problem })
  end)
  if #mod.declarations == 0 then
    local problem = "the mod declares nothing; morphogen new writes a file to start from"
    found:add("warning", "empty", { file = mod.origin.file, line = 1, path = "", problem = problem })
  end
end

---@param checking morphogen.Checking
---@param definition morphogen.Definition to blame for a failure
---@param action function called with the other arguments
---@param ... any
local function add_step(checking, definition, action, ...)
  local arguments = table.pack(...)
  local function run()
    action(table.unpack(arguments, 1, arguments.n))
  end
  checking.steps[#checking.steps + 1] = { definition = definition, run = run }
end

---The mods' own chromosomes of a species: first their tags, and then their genes.
---@param checking morphogen.Checking
---@param species morphogen.Definition
local function add_chromosomes(checking, species)
  local world, own = checking.world, {}
  for _, chromosome in ipairs(content.all(world, "chromosome", species.name)) do
    own[#own + 1] = checking.is_own[chromosome.name] and chromosome or nil
  end
  if #own > 1 then
    for _, step in ipairs(together.steps(checking, species, own)) do
      add_step(checking, species, step)
    end
  end
  for _, chromosome in ipairs(own) do
    local all = content.all(world, "tag", chromosome.name)
    for _, tag in ipairs(#own == 1 and all or {}) do
      add_step(checking, tag, tags.check, checking, tag)
    end
    for _, name in ipairs(text.sorted_keys(chromosome.genes)) do
      add_step(checking, chromosome, effects.check, checking, chromosome, chromosome.genes[name], all)
    end
  end
end

---A tag of someone else's chromosome.
---@param checking morphogen.Checking
---@param tag morphogen.Definition
local function add_tag(checking, tag)
  local chromosome = trial.parent(checking.world, tag)
  add_step(checking, tag, tags.check, checking, tag)
  for _, name in ipairs(tag.express and text.sorted_keys(tag.genes) or {}) do
    add_step(checking, tag, effects.check, checking, tag, chromosome.genes[name], { tag })
  end
end

---@param checking morphogen.Checking
local function list_steps(checking)
  local all, is_listed = content.of(checking.world).registry, {}
  for _, name in ipairs(text.sorted_keys(checking.is_own)) do
    local entry = all.entries[name]
    checking.found:attempt(entry, function()
      local definition = all:get(name) --[[@as morphogen.Definition]]
      if CHECKS[entry.kind] then
        add_step(checking, definition, CHECKS[entry.kind], checking, definition)
      elseif entry.kind == "outfit" then
        for _, species in ipairs(content.all(checking.world, "species")) do
          if species.form == "creature" then
            add_step(checking, definition, try_outfit, checking, definition, species)
          end
        end
      elseif entry.kind == "tag" and not checking.is_own[entry.parent] then
        add_tag(checking, definition)
      elseif entry.kind == "chromosome" and not is_listed[entry.parent] then
        is_listed[entry.parent] = true
        add_chromosomes(checking, trial.parent(checking.world, definition))
      end
    end)
  end
end

---@param checking morphogen.Checking
---@param mods morphogen.Mod[]
---@param progress? fun(name: string, done: integer, total: integer)
local function try_mods(checking, mods, progress)
  content.of(checking.world).registry:reach()
  for _, loaded in ipairs(mods) do
    read_mod(checking, loaded)
    for _, declaration in ipairs(loaded.declarations) do
      checking.is_own[declaration.name] = true
    end
  end
  for _, note in ipairs(content.of(checking.world).registry.index.notes) do
    checking.found:add("note", "takes_name", note)
  end
  list_steps(checking)
  for i, step in ipairs(checking.steps) do
    if progress then
      progress(step.definition.name, i - 1, #checking.steps)
    end
    checking.found:attempt(step.definition, step.run)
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

---A world that reads the same files, and has only the built-in content.
---@param world morphogen.World
---@return morphogen.World
function check.afresh(world)
  return { reader = world.reader, base = world.base, caches = {} }
end

---@param world morphogen.World a fresh one
---@param paths string[] with none, the built-in content is checked
---@param options morphogen.CheckOptions
---@return morphogen.CheckReport
function check.world(world, paths, options)
  local found, report = findings.new(), {}
  local function with_others(own)
    return tables.joined(own, options.mods)
  end
  if load(found, world, with_others(paths)) then
    local own = #paths == 0 and { content.of(world).mods[1] } or {}
    for i, path in ipairs(paths) do
      own[i] = content.mod_at(world, path)
    end
    try_mods({ world = world, found = found, is_own = {}, is_unrepeatable = {}, steps = {} }, own, options.progress)
    local old = check.afresh(world)
    if options.against and load(found, old, with_others(options.against)) then
      report.keeps_saves = work.load("morphogen.check.saves").compare(found, old, world)
    end
  end
  report.findings = found:sorted()
  return report
end

---@param mg table a fresh instance
---@param paths string[]
---@param options morphogen.CheckOptions
---@return morphogen.CheckReport
function check.run(mg, paths, options)
  return check.world(getmetatable(mg).world, paths, options)
end

return check
