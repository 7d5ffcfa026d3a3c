-- Compiles a species' `plant` field as a grammar, once for all the individuals that have the same genes and organs.
local Cache = require "morphogen.support.cache"
local assembler = require "morphogen.grammar.assembler"
local errors = require "morphogen.support.errors"
local inputs = require "morphogen.plant.inputs"
local maths = require "morphogen.support.maths"
local modules = require "morphogen.plant.modules"
local problems = require "morphogen.support.problems"
local programs = require "morphogen.grammar.program"
local senses = require "morphogen.plant.senses"
local survey = require "morphogen.plant.survey"
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"
local unused = require "morphogen.support.unused"
local work = require "morphogen.support.work"

local rules = {}

local REMEDY = "make the rules stop or shed"

---@class morphogen.PlantRules
---@field program morphogen.GrammarProgram
---@field sense_names string[] of the whole plant, as far as the species leaves them free
---@field columns morphogen.PlantColumns
---@field reads table<string, table<integer, integer>> what modules must sense, by list of rules and by symbol
---@field has_seasons boolean
---@field without_growth table<string, morphogen.RuleTable> by table or "", made when first needed

---Throws a grammar's complaint in the terms of a plant, whose author can neither take fewer steps nor raise the limit.
---@param species morphogen.Definition
---@param path string
---@param problem string
---@param name? string
local function blame(species, path, problem, name)
  if name == "too_large" and path == "rules" then
    local when = problem:match "^on day [^ ]+" or "from the start"
    problem = ("%s the plant passes the limit of %d modules; %s"):format(when, modules.MAX_COUNT, REMEDY)
  elseif name == "too_large" then
    problem = problem:gsub("; .*", "; " .. REMEDY)
  end
  local _, message, usual_name =
    errors.try(problems.fail, species, "plant." .. path, (problem:gsub("at step 0", "in the axiom")))
  errors.fail(name or usual_name, "%s", message)
end

---The fields of the grammar, whose schedule counts steps where a plant's counts days.
---@param habit morphogen.Habit
---@return table
local function grammar_of(habit)
  local plant = habit.plant
  local grammar = { axiom = plant.axiom, tables = plant.tables, decompose = plant.decompose, consider = plant.consider }
  grammar.rules = tables.append(tables.merged(plant.rules), { modules.FOOT_RULE })
  grammar.ignore = plant.ignore
  if not plant.consider then -- contexts pass over a cutting's foot
    grammar.ignore = ("%s %s"):format(plant.ignore or "", modules.FOOT)
  end
  grammar.modules = { [modules.FOOT] = {} }
  for name in pairs(plant.modules) do
    grammar.modules[name] = {}
  end
  grammar.schedule = plant.schedule and {}
  for i, season in ipairs(plant.schedule or {}) do
    grammar.schedule[i] = { season[1], math.max(1, maths.round(season[2] * senses.DAY / habit.clock.step)) }
  end
  return grammar
end

---The names that `#define` gives in the rules, and those that it reads.
---@param plant table
---@return table<string, boolean> defined
---@return table<string, boolean> read
local function definitions_of(plant)
  local defined, read = {}, {}
  for _, rule in ipairs(plant.rules) do
    local name, body = (type(rule) == "string" and rule or ""):match "^%s*#%s*define%s+([A-Za-z0-9_]+)(.*)"
    defined[name or ""] = true
    unused.note_names(body, read)
  end
  return defined, read
end

---The names in a rule's text that are not its own parameters.
---@param rule morphogen.WrittenRule
---@param read_by_definitions table<string, boolean>
---@return table<string, boolean>
local function free_names(rule, read_by_definitions)
  local names = unused.note_names(rule.source.text, tables.copy(read_by_definitions))
  for _, pattern in ipairs { rule.left, { rule.predecessor }, rule.right } do
    for _, module in ipairs(pattern) do
      for _, argument in ipairs(module.arguments) do
        names[argument.name or ""] = nil
      end
    end
  end
  return names
end

---Notes what each list of rules has its modules sense.
---@param compiled morphogen.PlantRules
---@param read_by_definitions table<string, boolean>
local function find_reads(compiled, read_by_definitions)
  local program, is_sense = compiled.program, tables.set_of(compiled.sense_names)
  for _, list in ipairs(text.sorted_keys(program.lists)) do
    local reads = {}
    for _, rule in ipairs(list ~= "axiom" and program.lists[list] or {}) do
      local names, symbol = free_names(rule, read_by_definitions), program.symbols.ids[rule.predecessor.name]
      compiled.has_seasons = compiled.has_seasons or names.season and is_sense.season or false
      for _, name in ipairs(compiled.columns.names) do
        if names[name] and list == "decompose" then
          program.fail(rule.source.path, ("a decomposition cannot read %s; pass it on as a parameter"):format(name))
        elseif names[name] and inputs.SENSES[name] then
          reads[symbol] = (reads[symbol] or 0) | inputs.SENSES[name].reads
        end
      end
    end
    compiled.reads[list] = reads
  end
end

---@param habit morphogen.Habit
---@param lasting table<string, boolean>
---@return morphogen.PlantRules
local function compile(habit, lasting)
  local species = habit.species
  local function fail(path, problem, name)
    blame(species, path, problem, name)
  end
  -- The names that came after the first release give way to the species' own.
  local defined, read_by_definitions = definitions_of(habit.plant)
  local taken = tables.merged(defined, habit.genes)
  local compiled = { columns = survey.columns(habit, taken), reads = {}, has_seasons = false, without_growth = {} }
  compiled.sense_names = tables.joined(senses.NAMES, { not taken.season and "season" or nil })
  local names = tables.append(tables.joined(habit.gene_names, compiled.sense_names), compiled.columns.names)
  local fields = work.load("morphogen.grammar.declaration").check(grammar_of(habit), fail, names)
  local options = { names = names, keys = true, ages = true, answers = false, lasting = lasting, fail = fail }
  compiled.program = programs.compile(habit.world, fields, options)
  find_reads(compiled, read_by_definitions)
  return compiled
end

---Throws a failure for a mistake in the rules.
---@param habit morphogen.Habit
---@return morphogen.PlantRules
function rules.of(habit)
  local cache, lasting = Cache.table_of(habit.world, "plant rules", "k"), {}
  for name in pairs(habit.plant.modules) do
    lasting[name] = habit.organs[name] and true or nil
  end
  local key = table.concat(habit.gene_names, " ") .. ";" .. table.concat(text.sorted_keys(lasting), " ")
  local known = cache[habit.species] or {}
  known[key] = known[key] or compile(habit, lasting)
  cache[habit.species] = known
  return known[key]
end

---The senses of the whole plant, as the constants of a step.
---@param habit morphogen.Habit
---@param felt morphogen.Senses
---@return table<string, number>
function rules.constants(habit, felt)
  local constants = {}
  for _, name in ipairs(habit.rules.sense_names) do
    constants[name] = felt[name]
  end
  return constants
end

---Whether any rule could make a new node from these modules, at once or by way of others, whatever its conditions.
---@param habit morphogen.Habit
---@param names string[]
---@return boolean
function rules.can_grow(habit, names)
  local reached, is_spreading = tables.set_of(names), true
  local all = {}
  for list, written in pairs(habit.program.lists) do
    tables.append(all, list ~= "axiom" and written or {})
  end
  while is_spreading do
    is_spreading = false
    for _, rule in ipairs(all) do
      local kept = rule.predecessor.name ---@type string?
      if reached[kept] and rule.call then
        return true
      end
      for _, module in ipairs(reached[kept] and rule.successor or {}) do
        if module.name == kept then
          kept = nil -- an organ that is written again is the same node
        elseif habit.nodes[module.name] then
          return true
        end
        is_spreading, reached[module.name] = is_spreading or not reached[module.name], true
      end
    end
  end
  return false
end

---The rules of a step, less those that make more than one module.
---@param habit morphogen.Habit
---@param table_name? string
---@return morphogen.RuleTable
function rules.without_growth(habit, table_name)
  local program, known, key = habit.program, habit.rules.without_growth, table_name or ""
  if not known[key] then
    local own, kept = table_name and program.lists["tables." .. table_name] or {}, {}
    for _, rule in ipairs(tables.joined(own, program.lists.rules)) do
      kept[#kept + 1] = #rule.successor <= 1 and not rule.call and rule or nil
    end
    known[key] = assembler.table(program, kept)
  end
  return known[key]
end

return rules
