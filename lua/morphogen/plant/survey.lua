-- What a plant finds out before its rules run: the answers to its queries, what each module senses, and the values of
-- its passes. The core keeps the last two as a row for each module, which that module's rules read by name.
local core = require "morphogen.core"
local inputs = require "morphogen.plant.inputs"
local problems = require "morphogen.support.problems"
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"
local unused = require "morphogen.support.unused"
local work = require "morphogen.support.work"

local survey = {}

local FIRST_PARAMETER = 64 -- among the core's targets for the result of a pass
local MOST_VALUES = 36 -- the columns of the core that the 28 senses cannot take

---The names in a row.
---@class morphogen.PlantColumns
---@field names string[] the senses, and then the values of passes
---@field senses integer[] the core's number for each of those senses
---@field places table<string, integer> from 0

---A pass as the core takes it, with a rule for each module that takes part.
---@class morphogen.PlantPass
---@field is_from_tips boolean
---@field during? string
---@field [integer] { symbol: integer, program: integer, targets: integer[], reads: integer }

---What one table of rules needs before its step.
---@class morphogen.SurveyPlan
---@field reads string the core's flags, by symbol
---@field senses integer[]
---@field width integer
---@field passes morphogen.PlantPass[]
---@field needs_light boolean

---Visits each formula of each pass.
---@param plant table
---@param visit fun(module: string, name: string, path: string)
local function each_formula(plant, visit)
  for number, pass in ipairs(plant.passes) do
    for _, module in ipairs(text.sorted_keys(pass.modules)) do
      for _, name in ipairs(text.sorted_keys(pass.modules[module])) do
        visit(module, name, ("plant.passes[%d].%s"):format(number, module))
      end
    end
  end
end

---A row has only the senses that the species mentions, and none whose name it already uses for something else.
---@param habit morphogen.Habit
---@param taken table<string, any> the names of its genes, constants and definitions
---@return morphogen.PlantColumns
function survey.columns(habit, taken)
  local plant, columns = habit.plant, { names = {}, senses = {}, places = {} }
  local function add(name)
    columns.places[name] = #columns.names
    table.insert(columns.names, name)
  end
  local mentioned = unused.note_names({ plant.rules, plant.tables, plant.passes, plant.passes[1] and plant.let }, {})
  for _, name in ipairs(text.sorted_keys(inputs.SENSES)) do
    if mentioned[name] and not taken[name] then
      add(name)
      table.insert(columns.senses, inputs.SENSES[name].place)
    end
  end
  each_formula(plant, function(module, name, path)
    if tables.set_of(inputs.find_module(habit, module, path).parameters)[name] then
      return
    elseif taken[name] or inputs.SENSES[name] or inputs.MODULE[name] or habit.names[name] or plant.let[name] then
      local problem = "a gene, a constant, a sense or a let has this name; choose another"
      problems.fail(habit.species, path .. "." .. name, problem)
    elseif not columns.places[name] and #columns.names - #columns.senses == MOST_VALUES then
      problems.fail(habit.species, path .. "." .. name, ("passes find at most %d values"):format(MOST_VALUES))
    elseif not columns.places[name] then
      add(name)
    end
  end)
  return columns
end

---The row's names, and for each value what the pass carries to a module: `sum_x` or `parent_x`.
---@param columns morphogen.PlantColumns
---@param prefix string
---@return morphogen.NameLayer
local function row_names(columns, prefix)
  local layer = {}
  for name, place in pairs(columns.places) do
    local sense = inputs.SENSES[name]
    layer[name] = { operation = "own", place = place, reads = sense and sense.reads }
    layer[prefix .. name] = not sense and { operation = "related", place = place } or nil
  end
  return layer
end

---@param habit morphogen.Habit
---@param name string of a module
---@param assigned table<string, string|number> its formulas in one pass
---@param row morphogen.NameLayer
---@param path string
---@return { symbol: integer, program: integer, targets: integer[], reads: integer }
local function compile_rule(habit, name, assigned, row, path)
  local parameters, values, results, targets = inputs.parameters(habit.plant.modules[name]), {}, {}, {}
  for i, target in ipairs(text.sorted_keys(assigned)) do
    local parameter = parameters[target] --[[@as morphogen.PlantInput?]]
    -- A value can be read by the formulas beside it, while a parameter changes only after they have all run.
    values[target], results[i] = not parameter and assigned[target] or nil, assigned[target]
    targets[i] = parameter and FIRST_PARAMETER + parameter.place or habit.rules.columns.places[target]
  end
  local layers = { row, habit.names, inputs.MODULE, parameters, habit.plant.let, values }
  local number, program = inputs.add_program(habit, results, layers, path)
  return { symbol = habit.program.symbols.ids[name], program = number, targets = targets, reads = program.reads }
end

---Compiles the species' passes among the habit's programs. Throws a failure for a mistake in them.
---@param habit morphogen.Habit
---@return morphogen.PlantPass[]
function survey.compile_passes(habit)
  local passes = {}
  for number, pass in ipairs(habit.plant.passes) do
    local path, problem = ("plant.passes[%d]."):format(number), inputs.table_problem(habit, pass.during)
    if problem then
      problems.fail(habit.species, path .. "during", problem)
    end
    local row = row_names(habit.rules.columns, pass.from == "tips" and "sum_" or "parent_")
    passes[number] = { is_from_tips = pass.from == "tips", during = pass.during }
    for i, name in ipairs(text.sorted_keys(pass.modules)) do
      passes[number][i] = compile_rule(habit, name, pass.modules[name], row, path .. name)
    end
  end
  return passes
end

---@param habit morphogen.Habit
---@param table_name? string
---@return morphogen.SurveyPlan|false
local function make_plan(habit, table_name)
  local flags, passes, all = {}, {}, 0
  local function add(symbol, reads)
    flags[symbol + 1], all = (flags[symbol + 1] or 0) | reads, all | reads
  end
  for _, list in ipairs { "rules", table_name and "tables." .. table_name } do
    for symbol, reads in pairs(habit.rules.reads[list] or {}) do
      add(symbol, reads)
    end
  end
  for _, pass in ipairs(habit.passes) do
    local is_due = not pass.during or pass.during == table_name
    passes[#passes + 1] = is_due and pass or nil
    for _, rule in ipairs(is_due and pass or {}) do
      add(rule.symbol, rule.reads)
    end
  end
  local bytes, columns = {}, habit.rules.columns
  for place = 1, habit.program.symbols.count do
    bytes[place] = string.char(flags[place] or 0)
  end
  local plan = { reads = table.concat(bytes), senses = columns.senses, width = #columns.names, passes = passes }
  plan.needs_light = all & inputs.READS_LIGHT ~= 0
  return (all ~= 0 or #passes > 0 or habit.program.has_queries) and plan
end

---What must be found out before a step with this table, or false if nothing must.
---@param habit morphogen.Habit
---@param table_name? string
---@return morphogen.SurveyPlan|false
function survey.plan(habit, table_name)
  local key = table_name or ""
  if habit.surveys[key] == nil then
    habit.surveys[key] = make_plan(habit, table_name)
  end
  return habit.surveys[key]
end

---Whether any part of the species senses the light for itself.
---@param habit morphogen.Habit
---@return boolean
function survey.senses_light(habit)
  local function needs_light(table_name)
    local plan = survey.plan(habit, table_name)
    return plan and plan.needs_light
  end
  local senses_light = habit.aims_by_light or needs_light(nil)
  for name in pairs(habit.program.tables) do
    senses_light = senses_light or needs_light(name)
  end
  return senses_light
end

---@param plan morphogen.SurveyPlan
---@param outlook morphogen.Outlook
---@return morphogen.Modules word with its queries answered, and the parameters that passes set
---@return morphogen.Grid rows
function survey.run(plan, outlook)
  local fields = tables.merged(plan, { light = plan.needs_light and outlook:light() or nil })
  return work.run(core.plant.survey(outlook:stance().core, fields))
end

return survey
