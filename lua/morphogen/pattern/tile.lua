-- Grows a recipe into a tile: small grids of numbers, each with a ramp, that are upscaled only when they are used.
local amount = require "morphogen.pattern.amount"
local backend = require "morphogen.field.backend"
local core = require "morphogen.core"
local declaration = require "morphogen.pattern.declaration"
local errors = require "morphogen.support.errors"
local formula = require "morphogen.formula"
local problems = require "morphogen.support.problems"
local schema = require "morphogen.support.schema"
local sources = require "morphogen.pattern.sources"
local start = require "morphogen.field.start"
local work = require "morphogen.support.work"

local tile = {}

---@class morphogen.Stop
---@field level number
---@field color string a name in the recipe's colours
---@field soft number
---@field survey { above: number, slope: number, mean: number, lowest: number, highest: number }

---@class morphogen.TileLayer
---@field grid morphogen.Grid
---@field ramp morphogen.Stop[]
---@field is_blank? boolean

---Small grids, and the tiles that a sample moves for each unit of them.
---@alias morphogen.Warp { x: morphogen.Grid, y: morphogen.Grid, scale: number }

---@class morphogen.Tile
---@field cells integer
---@field finest integer as in `morphogen.TileState`
---@field layers morphogen.TileLayer[]
---@field warp? morphogen.Warp
---@field centres? morphogen.Grid[] as in `morphogen.TileState`
---@field mark_radius? number likewise
---@field problem? { path: string, text: string } says which layer is blank, if one is

---@class morphogen.TileOptions: morphogen.Compute
---@field seed integer|string
---@field dials table<string, number>
---@field cells? integer in place of the recipe's
---@field detail? number the most samples that a cell will be shown with

-- A layer is blank when each of its colours covers less than this share of the tile, or leaves less.
local LEAST_COVER = 0.003
local MOST_SAMPLES = 512

---@param tiling morphogen.TileState
local function make_fields(tiling)
  local fields = tiling.recipe.fields
  for i, field in ipairs(fields) do
    local _ <close> = work.share(1 / (#fields + 1))
    for _, kind in ipairs(declaration.KINDS) do
      local settings, shapes = field[kind], declaration.SOURCES[kind]
      if settings then
        settings = shapes and amount.resolve_all(settings, shapes, tiling, field.name) or settings
        local path = schema.path(schema.path("fields", i), kind)
        tiling.values[field.name] = sources.make[kind](tiling, settings, path, field)
      end
    end
  end
end

---@param tiling morphogen.TileState
---@param noises { amount: number, grain: number }[]
---@param total number of their amounts
---@param axis string
---@return morphogen.Grid from about -1 to 1
local function sum_noises(tiling, noises, total, axis)
  local cells = tiling.cells
  if #noises == 1 then
    return start.knots(cells, cells, noises[1].grain, core.random.key(tiling.seed, "warp", axis, 1))
  end
  local terms, values = {}, {}
  for i, noise in ipairs(noises) do
    terms[i] = ("share%d * wave%d"):format(i, i)
    values["share" .. i] = noise.amount / total
    values["wave" .. i] = start.noise(cells, cells, noise.grain, core.random.key(tiling.seed, "warp", axis, i))
  end
  return formula.fill(table.concat(terms, " + "), { width = cells, height = cells, values = values })
end

---@param tiling morphogen.TileState
---@return morphogen.Warp?
local function make_warp(tiling)
  local noises, total = {}, 0
  for i, noise in ipairs(tiling.recipe.warp) do
    noises[i] = amount.resolve_all(noise, declaration.WARP, tiling, schema.path("warp", i))
    total = total + noises[i].amount
  end
  if total == 0 then
    return nil
  end
  local x, y = sum_noises(tiling, noises, total, "x"), sum_noises(tiling, noises, total, "y")
  return { x = x, y = y, scale = total / tiling.cells }
end

---@param layer morphogen.TileLayer
---@return string? how
local function blankness(layer)
  local cells, how = layer.grid.width * layer.grid.height, nil
  for _, stop in ipairs(layer.ramp) do
    local cover = stop.survey.above / cells
    if cover >= LEAST_COVER and cover <= 1 - LEAST_COVER then
      return nil
    end
    how = how or cover < LEAST_COVER and "it died out, or never reaches its level" or "it floods the whole tile"
  end
  return how
end

---@param world morphogen.World
---@param recipe morphogen.Recipe a checked pattern
---@param options morphogen.TileOptions
---@return morphogen.Tile
function tile.grow(world, recipe, options)
  local cells = options.cells or recipe.cells
  ---@type morphogen.TileState
  local tiling = {
    world = world,
    recipe = recipe,
    seed = core.random.key(options.seed, "pattern"),
    dials = options.dials,
    backend = options.backend,
    threads = options.threads,
    cells = cells,
    finest = math.min(options.detail and math.ceil(cells * options.detail) or MOST_SAMPLES, MOST_SAMPLES),
    cell_steps = 0,
    values = {},
  }
  for name, value in pairs(recipe.numbers) do
    tiling.values[name] = amount.resolve(value, declaration.NUMBER, tiling, "numbers." .. name)
  end
  tiling.values.cells = cells
  make_fields(tiling)

  local grown =
    { cells = cells, finest = tiling.finest, layers = {}, warp = make_warp(tiling), centres = tiling.centres }
  grown.mark_radius = tiling.mark_radius
  for i, layer in ipairs(recipe.layers) do
    local grid, ramp = sources.evaluate(tiling, layer.field), {}
    for j, stop in ipairs(layer.ramp) do
      ramp[j] = amount.resolve_all(stop, declaration.STOP, tiling, ("layers[%d].ramp[%d]"):format(i, j))
      ramp[j].survey = work.run(core.field.survey { grid = grid, level = ramp[j].level })
    end
    grown.layers[i] = { grid = grid, ramp = ramp }
    local how = blankness(grown.layers[i])
    grown.layers[i].is_blank = how ~= nil
    if how and not grown.problem then
      local advice = "move its feed, kill or level towards a recipe that works"
      grown.problem = { path = schema.path("layers", i), text = ("the pattern is blank: %s; %s"):format(how, advice) }
    end
  end
  return grown
end

---Says that a tile is blank, and where its recipe was written.
---@param recipe morphogen.Recipe
---@param grown morphogen.Tile
---@return string
function tile.warning(recipe, grown)
  local _, message = errors.try(problems.fail, recipe, grown.problem.path, grown.problem.text)
  return message
end

---Each layer's grid at a new size, with the warp applied.
---@param grown morphogen.Tile
---@param size integer
---@param compute morphogen.Compute
---@return morphogen.Grid[]
function tile.upscale(grown, size, compute)
  local warp, passes = grown.warp, #grown.layers + 2
  local function resample(plan)
    plan.width, plan.height = size, size
    return work.step(1 / passes, backend.upscale, plan, compute)
  end
  local warp_x <close> = warp and resample { tile = warp.x }
  local warp_y <close> = warp and resample { tile = warp.y }
  local grids = {}
  for i, layer in ipairs(grown.layers) do
    grids[i] = resample { tile = layer.grid, warp_x = warp_x, warp_y = warp_y, warp_scale = warp and warp.scale }
  end
  return grids
end

return tile
