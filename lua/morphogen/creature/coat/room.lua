-- How much room a flat pattern has on a body: for each place on the chart, the distance to where markings must stop.
-- A scattered mark is worn only if all of it fits, so none is ever cut by a seam, an eye or a pale belly.
local Cache = require "morphogen.support.cache"
local core = require "morphogen.core"
local formula = require "morphogen.formula"
local paint = require "morphogen.formula.paint"
local tables = require "morphogen.support.tables"
local texels = require "morphogen.creature.texels"
local work = require "morphogen.support.work"

local room = {}

local MOST_KEPT = 4

-- The map has about this many cells on the skin, however large the body is, and at most this many on a side.
local CELLS_ACROSS_BODY, LONGEST_SIDE = 80, 256
local MARGIN, REACH = 2, 16 -- cells

---@class morphogen.MarkingRoom
---@field grid morphogen.Grid the distance, in cells
---@field cell number metres of the chart
---@field left number the chart's `across` at the grid's left edge
---@field top number its `down` at the top edge

-- Texels that can take no marking all go to the first cell, which lies in the margin and is blacked out after.
local CELL_OF_TEXEL = "is_free * (floor((across - left) / cell) + width * floor((down - top) / cell))"

---Each region's places on the chart, and whether markings may lie there.
---@param template morphogen.Template
---@param item morphogen.Item a `coat` word
---@param threads integer
---@return table<string, morphogen.Grid>[]
local function chart_texels(template, item, threads)
  local sources = { across = item.across, down = item.down, is_free = ("(%s) < .5"):format(item.taper) }
  local charted, every_formula = {}, { let = item.chart, { let = sources } }
  for _, name in ipairs { "rest", "face" } do
    local region, columns = template.texels[name], {}
    if region then
      local values = tables.merged(texels.values_for(region, every_formula), item.values)
      local options = { width = region.targets.width, values = values, threads = threads }
      options.let, options.definition = tables.merged(region.let, item.chart), item.definition
      for _, column in ipairs { "across", "down", "is_free" } do
        columns[column] = formula.fill(sources[column], options)
      end
      charted[#charted + 1] = columns
    end
  end
  return charted
end

---@param charted table<string, morphogen.Grid>[]
---@param name "across"|"down"
---@return number lowest
---@return number extent
local function bounds_of(charted, name)
  local lowest, highest = math.huge, -math.huge
  for _, columns in ipairs(charted) do
    local free <close> = formula.fill(name .. " * is_free", { width = columns.is_free.width, values = columns })
    local low, high = core.body.column_range(free)
    lowest, highest = math.min(lowest, low), math.max(highest, high)
  end
  return lowest, math.max(highest - lowest, 1e-6)
end

---@param template morphogen.Template
---@param item morphogen.Item
---@param threads integer
---@return morphogen.MarkingRoom
local function measure(template, item, threads)
  local charted = chart_texels(template, item, threads)
  local left, across = bounds_of(charted, "across")
  local top, down = bounds_of(charted, "down")
  local cell = math.max(math.sqrt(across * down) / CELLS_ACROSS_BODY, math.max(across, down) / LONGEST_SIDE)
  local width, height = math.ceil(across / cell) + 2 * MARGIN, math.ceil(down / cell) + 2 * MARGIN
  local place = { cell = cell, left = left - MARGIN * cell, top = top - MARGIN * cell, width = width }
  local map <close> = core.image.new(width, height)
  for _, columns in ipairs(charted) do
    local values = tables.merged(columns, place)
    local cells <close> = formula.fill(CELL_OF_TEXEL, { width = columns.is_free.width, values = values })
    -- Many texels share a cell, so this must stay on one thread.
    paint.apply(map, "#ffffff", { targets = cells })
    for _, column in pairs(columns) do
      column:close()
    end
  end
  paint.apply(map, "#000000", { rect = { 0, 0, 1, 1 } })
  place.grid = work.run(core.field.outline { image = map, width = width, height = height, reach = REACH })
  return place
end

---@param template morphogen.Template
---@param item morphogen.Item a `coat` word with a chart
---@param threads integer
---@return morphogen.MarkingRoom
function room.of(template, item, threads)
  local key = core.tables.digest { item.chart, item.values, item.across, item.down, item.taper }
  template.rooms = template.rooms or Cache.new(MOST_KEPT)
  return template.rooms:get(key) or template.rooms:put(key, measure(template, item, threads))
end

return room
