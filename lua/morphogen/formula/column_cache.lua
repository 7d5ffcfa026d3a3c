-- A named formula that reads only the texels, such as a coat's chart or the direction of fur, is the same for every
-- individual. For texels that are painted again and again, it is kept as a column.
local Cache = require "morphogen.support.cache"
local constants = require "morphogen.formula.constants"
local core = require "morphogen.core"
local errors = require "morphogen.support.errors"
local formula = require "morphogen.formula"
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"

local column_cache = {}

---What is kept for one set of texels. The first formulas that are seen twice get a column, and keep it for good. The
---collector cannot see a column's size, so evicted ones would pile up before it freed them.
---@class morphogen.ColumnCache
---@field columns table<string, morphogen.Grid> by a `let`'s digest and a name in it
---@field count integer
---@field tried morphogen.Cache by the digest of each `let` seen lately, the names that have been tried

local MOST_LETS, MOST_COLUMNS = 32, 20

---@param source? string|number
---@param let table<string, string>
---@param used table<string, boolean> gains the names of `let` that the formula may be reading
local function note_names(source, let, used)
  local names = formula.names_in(source)
  for i = 1, #names do
    used[names[i]] = let[names[i]] and true
  end
end

---@param layer morphogen.Paint
---@param let table<string, string> of this layer, or of one that encloses it
---@param used table<string, boolean>
---@return table<string, boolean> used
local function names_used(layer, let, used)
  if type(layer) == "table" then
    note_names(layer.mask, let, used)
    if layer.let and layer.let ~= let then
      for _, source in pairs(layer.let) do
        note_names(source, let, used)
      end
    end
    for _, inner in ipairs(layer) do
      names_used(inner --[[@as morphogen.Paint]], let, used)
    end
  end
  return used
end

---@param world morphogen.World
---@param texels table<string, number|morphogen.Grid>
---@return morphogen.ColumnCache
local function kept_for(world, texels)
  local by_texels = Cache.table_of(world, "columns", "k")
  by_texels[texels.x] = by_texels[texels.x] or { columns = {}, count = 0, tried = Cache.new(MOST_LETS) }
  return by_texels[texels.x]
end

---Whether a layer's own values hide a name that a column would be worked out from.
---@param layer morphogen.Layer
---@param texels table<string, number|morphogen.Grid>
---@return boolean
local function hides_texels(layer, texels)
  for name in pairs(layer.values or {}) do
    if texels[name] or constants[name] then
      return true
    end
  end
  return false
end

---@param world morphogen.World
---@param layer morphogen.Layer with a `let`
---@param texels table<string, number|morphogen.Grid>
---@param outer? table<string, string>
---@return morphogen.Layer
local function with_columns(world, layer, texels, outer)
  local kept, digest = kept_for(world, texels), core.tables.digest(layer.let)
  local tried = kept.tried:get(digest)
  if not tried then
    -- One coat is quicker to paint without columns, and a process may want no more than one.
    kept.tried:put(digest, {})
    return layer
  end
  local quicker = tables.merged(layer, { let = tables.copy(layer.let), values = tables.merged(layer.values) })
  for _, name in ipairs(text.sorted_keys(names_used(layer, layer.let, {}))) do
    local key = digest .. " " .. name
    if not tried[name] and not kept.columns[key] and kept.count < MOST_COLUMNS then
      -- It is given none of the layer's values, so a formula that reads one fails.
      local cells = { width = texels.x.width, height = texels.x.height, values = texels }
      cells.let = outer and tables.merged(outer, layer.let) or layer.let
      local column = errors.try(formula.column, name, cells)
      tried[name], kept.columns[key], kept.count = true, column, kept.count + (column and 1 or 0)
    end
    if kept.columns[key] then
      quicker.let[name], quicker.values[name] = nil, kept.columns[key]
    end
  end
  return quicker
end

---A paint that gives the same pixels sooner. Only an outermost `let` is cached, as an inner one may read `values`.
---@param world morphogen.World
---@param paint? morphogen.Paint
---@param texels table<string, number|morphogen.Grid> the grids that describe them
---@param outer? table<string, string> formulas of those grids, which the paint may read too
---@return morphogen.Paint?
function column_cache.paint(world, paint, texels, outer)
  if type(paint) ~= "table" then
    return paint
  elseif paint.let and next(paint.let) then
    return hides_texels(paint, texels) and paint or with_columns(world, paint, texels, outer)
  elseif paint.values then
    return paint
  end
  local copy = tables.copy(paint)
  for i, inner in ipairs(paint) do
    copy[i] = column_cache.paint(world, inner --[[@as morphogen.Paint]], texels, outer)
  end
  return copy
end

return column_cache
