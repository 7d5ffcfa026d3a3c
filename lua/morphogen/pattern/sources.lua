-- The sources of a recipe's fields. Each makes a grid that covers the tile once and repeats without a seam.
local backend = require "morphogen.field.backend"
local core = require "morphogen.core"
local formula = require "morphogen.formula"
local maths = require "morphogen.support.maths"
local problems = require "morphogen.support.problems"
local rates = require "morphogen.field.rates"
local start = require "morphogen.field.start"
local work = require "morphogen.support.work"

local sources = {}

---A tile that is being grown from a recipe.
---@class morphogen.TileState: morphogen.Draw, morphogen.Compute
---@field world morphogen.World
---@field recipe morphogen.Recipe
---@field cells integer along a side of the tile
---@field values table<string, any> the numbers, and the grids of the fields made so far
---@field finest integer samples along a side, beyond which detail is wasted
---@field cell_steps integer simulated so far
---@field centres? morphogen.Grid[] two grids: the way to the centre of the nearest of the first discs, in cells
---@field mark_radius? number of the largest of those discs, in cells

local MOST_CELL_STEPS = 1 << 29
local DISC_TRIES = 2000
local DISC_REACH = 4
local SHAPE_SAMPLES = 64
local SHAPE_FILL = 0.85 -- of its disc's radius, since a drawn shape has a clear margin
local IMAGE_SAMPLES = 192
local WIRE_SAMPLES = 16

---A formula over the tile. Unless `samples` is given, it is as fine as the finest field that it names.
---@param tiling morphogen.TileState
---@param source string
---@param samples? integer
---@return morphogen.Grid
function sources.evaluate(tiling, source, samples)
  local finest = tiling.cells
  for _, name in ipairs(formula.names_in(source)) do
    local value = tiling.values[name]
    finest = type(value) == "userdata" and math.max(finest, value.width, value.height) or finest
  end
  samples = samples or math.min(finest, tiling.finest)

  local resampled = {}
  for name, value in pairs(tiling.values) do
    if type(value) == "userdata" and (value.width ~= samples or value.height ~= samples) then
      resampled[name] = ("sample(%s, x, y)"):format(name)
    end
  end
  if type(tiling.values[source]) == "userdata" and not resampled[source] then
    return tiling.values[source]
  end
  return formula.fill(source, {
    width = samples,
    height = samples,
    across = { "x", 0, 1 },
    down = { "y", 0, 1 },
    values = tiling.values,
    let = resampled,
    definition = tiling.recipe,
  })
end

---@param tiling morphogen.TileState
---@param steps number
---@param path string
---@return integer steps
local function spend(tiling, steps, path)
  local whole = maths.round(steps)
  tiling.cell_steps = tiling.cell_steps + tiling.cells * tiling.cells * whole
  if tiling.cell_steps > MOST_CELL_STEPS then
    local problem = ("a pattern may take %d cell-steps; use fewer cells or steps"):format(MOST_CELL_STEPS)
    problems.fail(tiling.recipe, path .. ".steps", problem)
  end
  return whole
end

---@type table<string, fun(tiling: morphogen.TileState, settings: any, path: string, field: table): morphogen.Grid>
local make = {}
sources.make = make

function make.formula(tiling, source, _, field)
  return sources.evaluate(tiling, source, field.detail and math.min(tiling.cells * field.detail, tiling.finest))
end

function make.noise(tiling, noise, _, field)
  return start.noise(tiling.cells, tiling.cells, noise.grain, core.random.key(tiling.seed, "noise", field.name))
end

function make.image(tiling, file, path)
  local outline = work.load("morphogen.pattern.masks").outline(tiling.world, tiling.recipe, file, IMAGE_SAMPLES, path)
  return start.map("cell * scale", outline, { scale = tiling.cells / IMAGE_SAMPLES })
end

---Discs in staggered rows, as near to `pitch` apart as will repeat.
---@param cells integer
---@param discs table
---@param key integer
---@return morphogen.Grid
local function lattice(cells, discs, key)
  local across = math.max(1, maths.round(cells / discs.pitch))
  local down = 2 * maths.clamp(maths.round(across / math.sqrt(3)), 1, 32)
  local shift_x, shift_y = core.random.unit(key, "x"), core.random.unit(key, "y")
  local numbers = {}
  for row = 0, down - 1 do
    work.pause()
    for column = 0, across - 1 do
      local x = (column + shift_x + row % 2 / 2) * cells / across
      local y = (row + shift_y) * cells / down
      local size = discs.smallest and core.random.unit(key, row, column, "size") or 0
      numbers[#numbers + 1] = (x + discs.jitter * (2 * core.random.unit(key, row, column, "x") - 1)) % cells
      numbers[#numbers + 1] = (y + discs.jitter * (2 * core.random.unit(key, row, column, "y") - 1)) % cells
      numbers[#numbers + 1] = math.min(discs.pitch, maths.mix(discs.radius, discs.smallest or 0, size))
    end
  end
  return core.image.grid(3, across * down, numbers)
end

---@param cells integer
---@param discs table
---@param key integer
---@return morphogen.Grid
local function packing(cells, discs, key)
  local smallest = math.min(discs.radius, discs.smallest or discs.radius)
  return work.run(core.field.pack {
    size = cells,
    largest = discs.radius,
    smallest = smallest,
    gap = discs.gap,
    tries = math.max(DISC_TRIES * cells * cells // (80 * 80), DISC_TRIES // 4),
    key = key,
  })
end

function make.discs(tiling, discs, path, field)
  local key = core.random.key(tiling.seed, "discs", field.name)
  local shape = discs.shape
    and work.load("morphogen.pattern.masks").outline(tiling.world, tiling.recipe, discs.shape, SHAPE_SAMPLES, path)
  local placed <close> = (discs.pitch and lattice or packing)(tiling.cells, discs, key)
  local distance, to_x, to_y, owner = work.run(core.field.stamp {
    discs = placed,
    shape = shape,
    size = tiling.cells,
    samples = math.min(tiling.cells * discs.detail, tiling.finest),
    reach = DISC_REACH,
    turn = discs.turn,
    spread = discs.tumble,
    key = core.random.key(key, "turn"),
  })
  tiling.values[field.name .. "_x"], tiling.values[field.name .. "_y"] = to_x, to_y
  tiling.values[field.name .. "_index"] = owner
  if not tiling.centres then
    tiling.centres, tiling.mark_radius = { to_x, to_y }, discs.radius * (shape and SHAPE_FILL or 1)
  end
  return distance
end

function make.reaction(tiling, reaction, path)
  local steps = spend(tiling, reaction.steps, path)
  -- The declaration refuses rates that conflict, but a wild dial can still reach them.
  local most = rates.most_diffusion(reaction.stretch)
  local laws = {
    feed = reaction.feed,
    kill = reaction.kill or math.max(0, rates.edge_of_life(reaction.feed) + reaction.margin),
    diffusion_u = math.min(reaction.diffusion_u, most),
    diffusion_v = math.min(reaction.diffusion_v, most),
    stretch = reaction.stretch,
  }
  local state = { rates = rates.fix(laws) }
  state.kill_map = reaction.kill_map and sources.evaluate(tiling, reaction.kill_map, tiling.cells)
  state.u, state.v = start.chemicals(sources.evaluate(tiling, reaction.start, tiling.cells))
  return backend.react({ state }, steps, tiling)[1].v
end

function make.automaton(tiling, settings, path, field)
  local automaton = work.load "morphogen.field.automaton"
  local rule = work.load("morphogen.field.rule").parse(settings.rule)
  local cells = settings.start and start.map("cell > 0.5", sources.evaluate(tiling, settings.start, tiling.cells))
    or start.soup(tiling.cells, tiling.cells, settings.density, core.random.key(tiling.seed, "soup", field.name))
  return automaton.brightness(rule, automaton.evolve(rule, cells, spend(tiling, settings.steps, path)))
end

function make.wires(tiling, wires, path)
  if tiling.cells % wires.pitch ~= 0 then
    local problem = ("%d does not divide %d cells; use a multiple of it"):format(wires.pitch, tiling.cells)
    problems.fail(tiling.recipe, path .. ".pitch", problem)
  end
  return work.run(core.field.wires {
    source = sources.evaluate(tiling, wires.field, tiling.cells),
    pitch = wires.pitch,
    detail = math.min(WIRE_SAMPLES, tiling.finest * wires.pitch // tiling.cells),
    level = wires.level,
    width = wires.width,
    pad = wires.pad,
  })
end

return sources
