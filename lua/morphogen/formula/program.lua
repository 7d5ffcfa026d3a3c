-- Outlines a run of formulas, finds or compiles the program for that outline, and runs it with this run's numbers.
local Cache = require "morphogen.support.cache"
local core = require "morphogen.core"
local errors = require "morphogen.support.errors"
local problems = require "morphogen.support.problems"
local work = require "morphogen.support.work"

local program = {}

---@class morphogen.FormulaOptions
---@field across? [string, number, number] the name of a coordinate, and its values at the left and right edges
---@field down? [string, number, number] the same for the top and bottom edges
---@field values? table<string, number|morphogen.Grid>
---@field let? table<string, string> formulas
---@field threads? integer
---@field definition? morphogen.Definition the content to blame for a mistake

---@class morphogen.FormulaOutline
---@field steps (string|table<string, string>)[] the commands of formula/compiler, and their arguments
---@field inputs (number|morphogen.Grid)[] what those commands take, in order

local MOST_CACHED = 640

-- Programs depend on text alone, so all worlds share them.
local programs = Cache.new(MOST_CACHED)

---Adds names to the scope that is open. The order of `pairs` can cost a second compilation, but changes no result.
---@param outline morphogen.FormulaOutline
---@param values? table<string, number|morphogen.Grid>
---@param let? table<string, string>
function program.add_names(outline, values, let)
  local steps, inputs = outline.steps, outline.inputs
  local count = #steps
  if values then
    for name, value in pairs(values) do
      steps[count + 1] = type(value) == "number" and "number" or "grid"
      steps[count + 2] = name
      inputs[#inputs + 1] = value
      count = count + 2
    end
  end
  if let then
    steps[count + 1], steps[count + 2] = "let", let
  end
end

---@param outline morphogen.FormulaOutline
---@param command string
---@param argument? string
function program.add_step(outline, command, argument)
  local steps = outline.steps
  steps[#steps + 1] = command
  steps[#steps + 1] = argument
end

---Adds a step that takes a formula. A number in its place is an input, so that it needs no program of its own.
---@param outline morphogen.FormulaOutline
---@param command "mask"|"output"
---@param source string|number
function program.add_formula(outline, command, source)
  if type(source) == "number" then
    program.add_names(outline, { _amount = source })
  end
  program.add_step(outline, command, type(source) == "number" and "_amount" or source --[[@as string]])
end

---@param outline morphogen.FormulaOutline
---@param axis "across"|"down"
---@param range? [string, number, number]
local function add_axis(outline, axis, range)
  if range then
    local inputs = outline.inputs
    program.add_step(outline, axis, range[1])
    inputs[#inputs + 1] = range[2]
    inputs[#inputs + 1] = range[3]
  end
end

---An outline with its outermost scope open.
---@param options morphogen.FormulaOptions
---@return morphogen.FormulaOutline
function program.outline(options)
  local outline = { steps = {}, inputs = {} }
  program.add_names(outline, options.values, options.let)
  add_axis(outline, "across", options.across)
  add_axis(outline, "down", options.down)
  return outline
end

---Throws a mistake in a formula or a colour, at the content that it came from if that is known.
---@param options morphogen.FormulaOptions
---@param path "formula"|"paint"
---@param problem string?
---@return any never
function program.blame(options, path, problem)
  if options.definition then
    problems.fail(options.definition, path, problem or "")
  end
  return errors.fail("bad_formula", "%s", problem)
end

---@param outline morphogen.FormulaOutline
---@param cells table where the results go, as the core takes it
---@param options morphogen.FormulaOptions
---@return morphogen.Program
function program.run(outline, cells, options)
  local key = core.tables.digest(outline.steps)
  local compiled = programs:get(key)
  if not compiled then
    local made, problem = errors.try(work.load "morphogen.formula.compiler", outline.steps, #outline.inputs)
    compiled = programs:put(key, made or program.blame(options, "formula", problem))
  end
  local task = core.formula.run(compiled, outline.inputs, cells)
  if not task then
    program.blame(options, "formula", "a grid of another size is used as a number; read it with sample(grid, x, y)")
  end
  work.run(task, options.threads)
  return compiled
end

return program
