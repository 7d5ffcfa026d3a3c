-- Finds what a plant's content says that has no effect: in its plan, its rules, and the rest of its species.
local modules = require "morphogen.plant.modules"
local problems = require "morphogen.support.problems"
local review = require "morphogen.parts.unused"
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"
local unused = require "morphogen.support.unused"
local work = require "morphogen.support.work"

local plant_review = {}

---@param habit morphogen.Habit
---@param warn morphogen.Warn
local function review_fields(habit, warn)
  local plant = habit.plant
  for _, name in ipairs(text.sorted_keys(plant.modules)) do
    local module = plant.modules[name]
    local is_parameter = tables.set_of(module.parameters)
    for _, parameter in ipairs(text.sorted_keys(module.defaults)) do
      if not is_parameter[parameter] then
        local why = "as the module has no such parameter; " .. text.advice(parameter, module.parameters)
        warn(("plant.modules.%s.defaults.%s"):format(name, parameter), why)
      end
    end
  end
  for number, pass in ipairs(plant.passes) do
    if not next(pass.modules) then
      warn(("plant.passes[%d]"):format(number), "without formulas for a module")
    end
  end
  for _, name in ipairs(text.sorted_keys(plant.constants)) do
    if habit.genes[name] ~= plant.constants[name] then
      warn("plant.constants." .. name, "as a gene has the same name; rename one")
    end
  end
end

---A value that a pass finds is a module's parameter, or is read by a rule or by a pass, perhaps with a prefix.
---@param plant table
---@param warn morphogen.Warn
local function review_passes(plant, warn)
  local mentioned = unused.note_names(plant.passes[1] and plant, {})
  for number, pass in ipairs(plant.passes) do
    for _, module in ipairs(text.sorted_keys(pass.modules)) do
      for _, name in ipairs(text.sorted_keys(pass.modules[module])) do
        if not (mentioned[name] or mentioned["sum_" .. name] or mentioned["parent_" .. name]) then
          warn(("plant.passes[%d].%s.%s"):format(number, module, name), "as no rule or pass reads it")
        end
      end
    end
  end
end

---The rules that can never fire, allowing for the modules that pruning and rooting bring in.
---@param habit morphogen.Habit
---@return morphogen.GrammarWarning[]
function plant_review.rules(habit)
  local inserted = { [modules.FOOT] = true }
  for _, organ in pairs(habit.nodes) do
    inserted[organ.scar or ""] = true
    inserted[organ.cutting and organ.cutting.sprouts or ""] = true
  end
  return work.load "morphogen.grammar.review"(habit.program, inserted)
end

---@param habit morphogen.Habit
---@param items morphogen.Item[] its whole plan
---@return string[]
function plant_review.warnings(habit, items)
  local species, warnings = habit.species, {}
  review.plan(items, "plant", warnings, function(item, path, warn)
    if item.kind == "organ" or item.kind == "foliage" then
      unused.check_names(item.given, path, warn, habit.plant.let)
    end
  end)
  if unused.has_modded_fields(species) then
    review_fields(habit, unused.warner(species, warnings))
    review_passes(habit.plant, unused.warner(species, warnings))
    for _, warning in ipairs(plant_review.rules(habit)) do
      warnings[#warnings + 1] = problems.format(problems.about(species, "plant." .. warning.path, warning.problem))
    end
  end
  return warnings
end

return plant_review
