-- A coat's chart depends on no gene, so for texels that are painted again and again it is kept as columns.
local core = require "morphogen.core"
local formula = require "morphogen.formula"
local tables = require "morphogen.support.tables"

local charts = {}

local MOST_COLUMNS = 12

---The columns that are kept of this chart for these texels. There are none the first time: one coat is quicker to
---paint without them, and a process may want no more than one.
---@param world morphogen.World
---@param chart table<string, string>
---@param texels table<string, any>
---@return { count: integer, columns: table<string, any> }?
local function find_kept(world, chart, texels)
  world.caches.coat_charts = world.caches.coat_charts or setmetatable({}, { __mode = "k" })
  local kept, digest = world.caches.coat_charts[texels.x], core.digest_data(chart)
  if kept and kept.digest == digest then
    return kept
  end
  world.caches.coat_charts[texels.x] = { digest = digest, count = 0, columns = {} }
  return nil
end

---The scope that gives a coat its chart, with a column in place of each formula that the coat names.
---@param world morphogen.World
---@param item table a checked `coat` word
---@param texels table<string, any> the grids that describe them
---@return morphogen.Layer
function charts.scope(world, item, texels)
  local kept = next(item.chart) and find_kept(world, item.chart, texels)
  if not kept then
    return { let = item.chart }
  end
  local scope = { let = tables.copy(item.chart), values = {} }
  local used = table.concat({ item.across or "", item.down or "", item.zoom, item.taper, item.keep or "" }, " ")
  for name in used:gmatch "[A-Za-z_][A-Za-z0-9_]*" do
    if scope.let[name] and not kept.columns[name] and kept.count < MOST_COLUMNS then
      local fill = { width = texels.x.width, height = texels.x.height, values = texels, let = item.chart }
      fill.definition = item.definition
      kept.columns[name] = formula.fill(name, fill)
      kept.count = kept.count + 1
    end
    if kept.columns[name] then
      scope.let[name], scope.values[name] = nil, kept.columns[name]
    end
  end
  return scope
end

return charts
