-- How simulations begin: noise, and the chemicals that a seed mask stands for.
local core = require "morphogen.core"
local formula = require "morphogen.formula"
local maths = require "morphogen.support.maths"
local work = require "morphogen.support.work"

local start = {}

---Independent values from about -1 to 1.
---@param width integer
---@param height integer
---@param key integer
---@return any grid
function start.static(width, height, key)
  return work.run(core.field.noise { width = width, height = height, key = key })
end

---The random values behind a smooth noise, one for each `grain` cells.
---@param width integer
---@param height integer
---@param grain number
---@param key integer
---@return any grid
function start.knots(width, height, grain, key)
  return start.static(math.max(2, maths.round(width / grain)), math.max(2, maths.round(height / grain)), key)
end

---Smooth noise that tiles.
---@param width integer
---@param height integer
---@param grain number
---@param key integer
---@return any grid
function start.noise(width, height, grain, key)
  local knots <close> = start.knots(width, height, grain, key)
  return work.run(core.field.upscale { tile = knots, width = width, height = height })
end

---A formula of `cell`, for each cell of a grid.
---@param source string
---@param grid any
---@param values? table<string, number>
---@return any grid
function start.map(source, grid, values)
  values = values or {}
  values.cell = grid
  return formula.fill(source, { width = grid.width, height = grid.height, values = values })
end

---@param mask any a grid, from 0 (untouched) to 1 (seeded)
---@return any u
---@return any v
function start.chemicals(mask)
  return start.map("1 - 0.58 * clamp(cell)", mask), start.map("0.38 * clamp(cell)", mask)
end

---Cells that are alive with the given chance.
---@param width integer
---@param height integer
---@param density number
---@param key integer
---@return any grid
function start.soup(width, height, density, key)
  local static <close> = start.static(width, height, key)
  -- The noise is centred, so its ends stray a little past 1.
  local level = density <= 0 and -4 or density >= 1 and 4 or 2 * density - 1
  return start.map("cell < level", static, { level = level })
end

return start
