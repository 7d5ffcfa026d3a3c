-- Formulas: arithmetic that content writes as text and the core runs for every cell. See docs/paint.md.
local Cache = require "morphogen.support.cache"
local core = require "morphogen.core"
local program = require "morphogen.formula.program"
local schema = require "morphogen.support.schema"
local work = require "morphogen.support.work"

local formula = {}

---A formula, or a number in its place. Its notation is checked when it is first run.
formula.shape = schema.either(schema.string, schema.number())

---1 minus a formula.
---@param source string|number
---@return string|number
function formula.complement(source)
  return type(source) == "number" and 1 - source or ("1 - (%s)"):format(source)
end

local names_by_source = Cache.new(512)

---The names that a formula may be reading, each once, found without parsing it. The list is shared, and must not be
---changed.
---@param source? string|number
---@return string[]
function formula.names_in(source)
  source = type(source) == "string" and source or ""
  local names = names_by_source:get(source)
  if not names then
    names = {}
    local is_listed = {}
    -- Greek letters are kept, and any other character beyond ASCII parts two names.
    local spaced = source:gsub("[\xC2-\xCD\xD0-\xF4][\x80-\xBF]*", " ")
    for name in spaced:gmatch "[A-Za-z_\x80-\xCF][A-Za-z0-9_\x80-\xCF]*" do
      names[#names + 1] = not is_listed[name] and name or nil
      is_listed[name] = true
    end
    names_by_source:put(source, names)
  end
  return names
end

---The core's grid of floats.
---@class morphogen.Grid
---@field width integer
---@field height integer
---@field values fun(self: morphogen.Grid): number[] row by row
---@field hash fun(self: morphogen.Grid): string
---@field close fun(self: morphogen.Grid)

---@class morphogen.FillOptions: morphogen.FormulaOptions
---@field width integer
---@field height? integer 1 by default

---@param source string|number
---@param options morphogen.FillOptions
---@param is_raw boolean
---@return morphogen.Grid
---@return morphogen.Program
local function fill(source, options, is_raw)
  local outline = program.outline(options)
  program.add_formula(outline, "output", source)
  local grid = work.run(core.image.blank_grid(options.width, options.height or 1))
  return grid, program.run(outline, { grid = grid, is_raw = is_raw }, options)
end

---A grid of the formula's value at each cell. What is not a finite number becomes 0.
---@param source string|number
---@param options morphogen.FillOptions
---@return morphogen.Grid
function formula.fill(source, options)
  return (fill(source, options, false))
end

---A grid that other formulas can read in this one's place, with the very same results. A formula that is the same in
---every cell gives nil: division by a constant and constant powers are compiled differently, so the bits would change.
---@param source string
---@param options morphogen.FillOptions
---@return morphogen.Grid?
function formula.column(source, options)
  local grid, compiled = fill(source, options, true)
  return compiled.length > compiled.prologue + 1 and grid or nil
end

return formula
