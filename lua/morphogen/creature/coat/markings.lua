-- Turns a `coat` word into a paint. The tile's numbers are carried onto the skin and coloured there, so edges are
-- sharp at any texture size, and a marking that nears a bare place shrinks to a point as its level rises.
local backend = require "morphogen.field.backend"
local color = require "morphogen.support.color"
local content = require "morphogen.content"
local core = require "morphogen.core"
local declaration = require "morphogen.pattern.declaration"
local maths = require "morphogen.support.maths"
local problems = require "morphogen.support.problems"
local qualities = require "morphogen.support.qualities"
local schema = require "morphogen.support.schema"
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"
local tile = require "morphogen.pattern.tile"
local work = require "morphogen.support.work"

local markings = {}

---@class morphogen.MarkingOptions: morphogen.Compute
---@field seed integer
---@field quality morphogen.QualityName
---@field palette morphogen.Palette
---@field template morphogen.Template

local USUAL_SCALE = 0.005
local EDGE_TEXELS = 1.3

-- What is worn when a pattern has died out.
local FALLBACK_SPOTS = {
  cells = 48,
  numbers = {},
  fields = { { name = "spots", discs = { radius = 5, smallest = 3, gap = 5, turn = 0, tumble = 0, detail = 1 } } },
  warp = {},
  layers = { { field = "spots", ramp = { { level = 0, soft = 0 } } } },
}

-- The names that the engine's formulas use begin with _, so that they hide none of the content's.
local ON_CHART = {
  _u = "_along * _across - _athwart * _down + _shift_u",
  _v = "_athwart * _across + _along * _down + _shift_v",
}
local MARK_CENTRE = {
  _to_u = "sample(_centre_u, _u, _v)",
  _to_v = "sample(_centre_v, _u, _v)",
  mark_across = "_across + _cosine * _to_u + _sine * _to_v",
  mark_down = "_down + _cosine * _to_v - _sine * _to_u",
}
local HAS_ROOM = "sample(_room, (mark_across - _left) / _width, (mark_down - _top) / _depth) > _needed"
local CHART_SAMPLE = "sample(_tile, _u, _v)"
-- Fades from the edge of a marking to nothing where its field is lowest.
local HALO = "_halo * clamp(1 + (_value - _level) / _depth)^2 * (1 - _taper)"

-- With no chart, three projections are blended by the normal, and the contrast that blending loses is restored.
local TRIPLANAR = { _wx = "nx^8", _wy = "ny^8", _wz = "nz^8" }

---@param right string the axis that runs across the tile
---@param up string
---@param offset string keeps the projections from showing the same part of it
---@return string
local function projected(right, up, offset)
  local u = ("_along * %s + _athwart * %s + _shift_u + %s"):format(right, up, offset)
  local v = ("_athwart * %s - _along * %s + _shift_v + %s"):format(right, up, offset)
  return ("(sample(_tile, %s, %s) - _mean)"):format(u, v)
end

local TRIPLANAR_SAMPLE = ("_mean + (_wx * %s + _wy * %s + _wz * %s) / hypot(_wx, _wy, _wz, 1e-6)"):format(
  projected("z", "y", "0"),
  projected("z", "x", ".37"),
  projected("x", "y", ".71")
)

---@param dials table<string, number>
---@return table<string, number>? tamed nil if none was wild
local function tamed(dials)
  local tame, was_wild = {}, false
  for name, position in pairs(dials) do
    tame[name] = maths.clamp(position, 0, 1)
    was_wild = was_wild or tame[name] ~= position
  end
  return was_wild and tame or nil
end

---Grows the item's pattern. A blank one is tried again with tame dials, then loses its dead layers, and with none
---left gives way to plain spots.
---@param world morphogen.World
---@param recipe morphogen.Recipe
---@param item morphogen.Item
---@param options morphogen.MarkingOptions
---@return morphogen.Tile
---@return string? warning
local function grow(world, recipe, item, options)
  local detail = qualities[options.quality or "medium"].markings * maths.clamp(item.scale / USUAL_SCALE, 1, 4)
  local request = tables.merged(options, { dials = item.dials, cells = item.cells, detail = detail })
  local grown = tile.grow(world, recipe, request)
  if not grown.problem then
    return grown
  end
  local warning = tile.warning(recipe, grown)
  request.dials = tamed(item.dials)
  grown = request.dials and tile.grow(world, recipe, request) or grown
  if not grown.problem then
    return grown, warning .. " (the coat uses the nearest tame numbers)"
  end
  for i = #grown.layers, 1, -1 do
    if grown.layers[i].is_blank then
      table.remove(grown.layers, i)
    end
  end
  if #grown.layers > 0 then
    return grown, warning .. " (the coat has its other layers)"
  end
  grown = tile.grow(world, FALLBACK_SPOTS, tables.merged(options, { dials = {}, detail = detail }))
  grown.layers[1].ramp[1].color = recipe.layers[1].ramp[1].color
  return grown, warning .. " (the coat has plain spots instead)"
end

---The item's colour of this name, or else the palette's, or else the recipe's own.
---@param name string
---@param item morphogen.Item
---@param recipe morphogen.Recipe
---@param palette morphogen.Palette
---@return morphogen.Color
local function color_of(name, item, recipe, palette)
  local chosen = item.colors[name] or palette[name] or recipe.colors[name]
  local resolved, problem = color.resolve(chosen, palette)
  return resolved or problems.fail(item.definition, "coat.colors." .. name, problem --[[@as string]])
end

---@param layer morphogen.TileLayer
---@param grid morphogen.Grid the layer's grid, upscaled
---@param metres number across the tile
---@param sample string the formula that reads the tile
---@param pick fun(name: string): morphogen.Color
---@param halo number
---@return morphogen.Layer
local function paint_layer(layer, grid, metres, sample, pick, halo)
  local painted = { values = { _tile = grid }, let = { _value = sample .. " - _taper * _drop" } }
  local drop = 0
  for i, stop in ipairs(layer.ramp) do
    local survey = stop.survey
    local slope = survey.slope * layer.grid.width / metres
    -- A full taper lowers the field until its highest value lies just below every stop.
    drop = math.max(drop, 1.1 * (survey.highest - stop.level) + stop.soft / 2)
    painted.values._mean = survey.mean
    painted[i] = {
      color = pick(stop.color),
      mask = stop.soft > 0 and "smoothstep(-.5, .5, (_value - _level) / _soft)"
        or "(_value - _level) * _sharpness * _fineness + .5",
      values = { _level = stop.level, _soft = stop.soft, _sharpness = 1 / (EDGE_TEXELS * slope + 1e-9) },
    }
  end
  painted.values._drop = drop
  if halo > 0 then
    local stop = layer.ramp[1]
    local values = { _halo = halo, _level = stop.level, _depth = stop.level - stop.survey.lowest + 1e-6 }
    table.insert(painted, 1, { color = pick(stop.color), mask = HALO, values = values })
  end
  return painted
end

---A layer with the names that place a tile on the skin.
---@param item morphogen.Item
---@param grown morphogen.Tile
---@param seed integer
---@return morphogen.Layer
local function placement(item, grown, seed)
  local sine, cosine = maths.sincos(item.turn)
  local metres = item.scale * grown.cells
  local values = {
    _along = cosine / metres,
    _athwart = sine / metres,
    _shift_u = item.shift and item.shift[1] or core.random.unit(seed, "coat", "shift", 1),
    _shift_v = item.shift and item.shift[2] or core.random.unit(seed, "coat", "shift", 2),
  }
  -- A field flattens towards its peaks, so a marking that has nearly tapered away needs a sharper edge to match.
  local let = { _taper = item.taper, _fineness = ("(1 + 2 * _taper) / (texel * (%s))"):format(item.zoom) }
  if not item.across then
    return { mask = "_taper < 1", values = values, let = tables.merged(let, TRIPLANAR) }
  end
  local chart = { _across = item.across, _down = item.down, mark_across = "_across", mark_down = "_down" }
  let = tables.merged(let, ON_CHART, chart)
  if (item.keep or item.whole) and grown.centres then
    let = tables.merged(let, MARK_CENTRE)
    values._centre_u, values._centre_v = grown.centres[1], grown.centres[2]
    values._cosine, values._sine = cosine * item.scale, sine * item.scale
  end
  return { mask = "_taper < 1", values = values, let = let }
end

---Limits a layer to the marks that have room on the body.
---@param layer morphogen.Layer
---@param item morphogen.Item
---@param grown morphogen.Tile
---@param options morphogen.MarkingOptions
---@return morphogen.Layer
local function where_whole(layer, item, grown, options)
  local room = work.load("morphogen.creature.coat.room").of(options.template, item, options.threads)
  local grid, cell = room.grid, room.cell
  local values =
    { _room = grid, _left = room.left, _top = room.top, _width = grid.width * cell, _depth = grid.height * cell }
  values._needed = grown.mark_radius * item.scale / cell + 0.7 -- a cell that is partly free counts as free
  return { values = values, mask = HAS_ROOM, layer }
end

---@param world morphogen.World
---@param item morphogen.Item
---@return morphogen.Recipe
local function recipe_of(world, item)
  if (item.across == nil) ~= (item.down == nil) or (item.keep or item.whole) and not item.across then
    problems.fail(
      item.definition,
      "coat",
      "expected both across and down; without them there can be no keep or whole either"
    )
  end
  if type(item.pattern) == "table" then
    local recipe = declaration.check(item.pattern, function(path, problem)
      problems.fail(item.definition, schema.path("coat.pattern", path), problem)
    end)
    recipe.name, recipe.origin = item.definition.name, item.definition.origin
    return recipe
  end
  local recipe, problem = content.find_or_advise(world, "pattern", item.pattern)
  return recipe or problems.fail(item.definition, "coat.pattern", problem)
end

---@param world morphogen.World
---@param item morphogen.Item
---@param options morphogen.MarkingOptions
---@return morphogen.Layer
---@return string? warning
local function paint_pattern(world, item, options)
  local recipe = recipe_of(world, item)
  for _, name in ipairs(text.sorted_keys(item.colors)) do
    if not recipe.colors[name] then
      local advice = text.advice(name, text.sorted_keys(recipe.colors))
      problems.fail(item.definition, "coat.colors." .. name, "the pattern has no such colour; " .. advice)
    end
  end
  local function pick(name)
    return color_of(name, item, recipe, options.palette or {})
  end

  local grown, warning = grow(world, recipe, item, options)
  local placed = placement(item, grown, options.seed)
  local kept = { mask = item.keep }
  for i, grid in ipairs(#grown.layers > 0 and tile.upscale(grown, grown.finest, options) or {}) do
    local sample = item.across and CHART_SAMPLE or TRIPLANAR_SAMPLE
    kept[i] = paint_layer(grown.layers[i], grid, item.scale * grown.cells, sample, pick, item.halo)
  end
  placed[1] = item.whole and grown.centres and where_whole(kept, item, grown, options) or kept
  return { color = item.colors.coat and pick "coat", placed }, warning
end

---@param world morphogen.World
---@param item morphogen.Item a checked `coat` word
---@param options morphogen.MarkingOptions
---@return morphogen.Layer markings
---@return string[] warnings
function markings.paint(world, item, options)
  backend.require(options)
  local inner, warning = { values = item.values }, nil
  if item.pattern then
    inner[1], warning = paint_pattern(world, item, options)
  end
  inner[#inner + 1] = item.paint
  return { let = item.chart, inner }, { warning }
end

return markings
