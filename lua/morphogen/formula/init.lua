-- Formulas: arithmetic that content writes as text and the core runs for every cell. See docs/paint.md.
local core = require "morphogen.core"
local program = require "morphogen.formula.program"
local schema = require "morphogen.support.schema"
local work = require "morphogen.support.work"

local formula = {}

---A formula, or a number in its place. Its notation is checked when it is first run.
formula.shape = schema.either(schema.string, schema.number())

---@class morphogen.FillOptions: morphogen.FormulaOptions
---@field width integer
---@field height? integer 1 by default

---A grid of the formula's value at each cell. What is not a finite number becomes 0.
---@param source string|number
---@param options morphogen.FillOptions
---@return any grid
function formula.fill(source, options)
  local outline = program.outline(options)
  program.add_formula(outline, "output", source)
  local grid = work.run(core.blank_grid(options.width, options.height or 1))
  program.run(outline, { grid = grid }, options)
  return grid
end

return formula
