-- Gardens: plants that share one clock and one set of surroundings, and that shade each other. At every step all of
-- them see the garden as it was before any took that step, so the order in which they were added makes no difference.
local arguments = require "morphogen.plant.arguments"
local core = require "morphogen.core"
local errors = require "morphogen.support.errors"
local files = require "morphogen.support.files"
local growth = require "morphogen.plant.growth"
local outlooks = require "morphogen.plant.outlook"
local plants = require "morphogen.plant"
local schema = require "morphogen.support.schema"
local senses = require "morphogen.plant.senses"
local surroundings = require "morphogen.plant.surroundings"
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"
local work = require "morphogen.support.work"

local gardens = {}

gardens.MAX_PLANTS = 1000

-- A new garden is in early summer, as a tree is when it has just sprouted.
local FIRST_DAY = 100
local POSITION = schema.numbers(3, -surroundings.MAX_METRES, surroundings.MAX_METRES)

---@class morphogen.GardenCare what the keeper has asked for so far, which a plant takes on when it is added
---@field light? number
---@field water? number
---@field light_direction? morphogen.Vector

---Calls change a shallow copy of it, as they do with a plant's state.
---@class morphogen.GardenState
---@field seconds integer since it was made
---@field spare integer microseconds, as for a plant
---@field care morphogen.GardenCare
---@field surroundings? morphogen.Surroundings
---@field plants morphogen.Plant[] in the order in which they were added

---@class morphogen.Garden
---@field package state morphogen.GardenState
---@field package outlooks table<morphogen.Plant, morphogen.Outlook> the latest of each plant, which may be stale
local Garden = { __name = "morphogen.garden" }
Garden.__index = Garden

---@param state morphogen.GardenState
---@return morphogen.Garden
local function new_garden(state)
  return setmetatable({ state = state, outlooks = {} }, Garden)
end

---@param self any
---@param where string
---@return morphogen.GardenState
local function open(self, where)
  schema.receiver(getmetatable(self) == Garden, self, "garden", where)
  return self.state
end

---@param state morphogen.GardenState changed in place
---@param options table as `arguments.GARDEN` leaves them
---@param where string
local function change_care(state, options, where)
  local care = tables.merged(state.care, options)
  care.surroundings, state.care = nil, care
  if options.surroundings then
    state.surroundings = surroundings.new(options.surroundings, state.surroundings, where)
  end
end

---@param _ morphogen.World
---@param options? morphogen.GardenOptions
---@return morphogen.Garden
function gardens.garden(_, options)
  local state = { seconds = 0, spare = 0, care = {}, plants = {} }
  change_care(state, schema.options(arguments.GARDEN, options, "garden"), "garden")
  return new_garden(state)
end

---Throws a failure if the save is damaged, or the content of any plant is missing.
---@param world morphogen.World
---@param bytes string from `garden:encode()`
---@return morphogen.Garden
function gardens.revive(world, bytes)
  local state, saved = work.load("morphogen.plant.save.garden").parse(bytes, gardens.MAX_PLANTS)
  local garden = new_garden(state)
  for i, entry in ipairs(saved) do
    local _ <close> = work.share(1 / #saved)
    local plant = plants.revive(world, entry.bytes)
    plant.state.site = { position = entry.position, surroundings = state.surroundings }
    plant.garden, state.plants[i] = garden, plant
  end
  return garden
end

---What the other plants of a garden look like to one that grows by itself.
---@param garden morphogen.Garden
---@param plant morphogen.Plant
---@return morphogen.Outlook[]
function gardens.neighbors_of(garden, plant)
  local neighbors = {}
  for _, other in ipairs(garden.state.plants) do
    local known = garden.outlooks[other]
    garden.outlooks[other] = known and known:shows(other.state) and known or outlooks.new(other.habit, other.state)
    neighbors[#neighbors + 1] = other ~= plant and garden.outlooks[other] or nil
  end
  return neighbors
end

---Puts a plant in the garden. It takes on the garden's care and, if it has seasons, the garden's time of year.
---@param plant morphogen.Plant
---@param position? morphogen.Vector of its foot; the origin by default
---@return morphogen.Plant? plant the same one
---@return string? message
---@return string? name
function Garden:add(plant, position)
  local before = open(self, "add")
  schema.argument(plants.schema, plant, "add")
  position = schema.argument(schema.optional(POSITION, { 0, 0, 0 }), position, "add")
  if plant.garden then
    local which = plant.garden == self and "this garden" or "a garden"
    errors.raise("add: the plant is in %s already; remove it first", which)
  elseif #before.plants == gardens.MAX_PLANTS then
    errors.raise("add: a garden has at most %d plants", gardens.MAX_PLANTS)
  end
  return errors.try(function()
    local state = tables.merged(plant.state, { care = senses.change_care(plant.state.care, before.care) })
    local foot = { position[1] + 0.0, position[2] + 0.0, position[3] + 0.0 } -- which makes -0 into 0, as a save does
    state.site = { position = foot, surroundings = before.surroundings }
    local date = before.seconds + FIRST_DAY * senses.DAY
    local wait = plant.habit.has_seasons and (date - state.seconds) % senses.YEAR or 0
    if wait > 0 then
      state.head_start = state.head_start + wait
      growth.set_clock(plant.habit, state, state.seconds + wait)
    end
    plant.state, plant.garden = state, self
    self.state = tables.merged(before, { plants = tables.joined(before.plants, { plant }) })
    return plant
  end)
end

---Takes a plant out of the garden. It lives on by itself.
---@param plant morphogen.Plant
---@return morphogen.Plant plant the same one
function Garden:remove(plant)
  local before, rest = open(self, "remove"), {}
  if schema.argument(plants.schema, plant, "remove").garden ~= self then
    errors.raise "remove: the plant is not in this garden; garden:plants() lists those that are"
  end
  for _, other in ipairs(before.plants) do
    rest[#rest + 1] = other ~= plant and other or nil
  end
  plant.state, plant.garden, self.outlooks[plant] = tables.copy(plant.state), nil, nil
  plant.state.site = nil
  self.state = tables.merged(before, { plants = rest })
  return plant
end

---The plants, in the order in which they were added.
---@return morphogen.Plant[]
function Garden:plants()
  return tables.copy_list(open(self, "plants").plants)
end

---A plant while the garden grows.
---@class morphogen.Grower
---@field plant morphogen.Plant
---@field before morphogen.PlantState
---@field state morphogen.PlantState
---@field outlook? morphogen.Outlook
---@field owns_outlook? boolean whether this call made it; a paused job may still be using an older one
---@field is_due? boolean whether its clock has just reached a step

---Has every plant whose step it is take that step.
---@param growers morphogen.Grower[]
---@param day number the garden's
---@param events morphogen.PlantEvent[]
local function act_together(growers, day, events)
  local seen = {}
  for i, grower in ipairs(growers) do
    if not (grower.outlook and grower.outlook:shows(grower.state)) then
      local _ <close> = grower.owns_outlook and grower.outlook or nil
      grower.outlook, grower.owns_outlook = outlooks.new(grower.plant.habit, grower.state), true
    end
    seen[i] = grower.outlook
  end
  for _, grower in ipairs(growers) do
    local first = #events + 1
    if grower.is_due then
      growth.act(grower.plant.habit, grower.state, grower.outlook:among(seen), events)
    end
    for i = first, #events do
      events[i].plant, events[i].day = grower.plant, day
    end
  end
end

---@param state morphogen.GardenState changed in place, as are the growers
---@param growers morphogen.Grower[]
---@param seconds integer
---@return morphogen.PlantEvent[]
local function advance(state, growers, seconds)
  local events, goal = {}, state.seconds + seconds
  if goal > growth.MAX_SECONDS then
    errors.fail("too_old", "a garden cannot last past %d days", growth.MAX_SECONDS // senses.DAY)
  end
  while state.seconds < goal do
    local span, is_any_due = goal - state.seconds, false
    for _, grower in ipairs(growers) do
      span = math.min(span, growth.until_step(grower.plant.habit, grower.state))
    end
    local _ <close> = work.share(span / seconds)
    for _, grower in ipairs(growers) do
      local is_due = growth.until_step(grower.plant.habit, grower.state) == span
      grower.is_due, is_any_due = is_due, is_any_due or is_due
      growth.move(grower.plant.habit, grower.state, span)
      work.pause()
    end
    state.seconds = state.seconds + span
    if is_any_due then
      act_together(growers, state.seconds / senses.DAY, events)
    end
  end
  return events
end

---Lets time pass for every plant. The care is given to them all, and stays until a later call changes it.
---@param days number
---@param care? morphogen.GardenOptions
---@return morphogen.PlantEvent[]?
---@return string? message
---@return string? name
function Garden:grow(days, care)
  local before, growers, shortest_tick = open(self, "grow"), {}, 365
  for i, plant in ipairs(before.plants) do
    local own = plant.state
    growers[i] = { plant = plant, before = own, state = tables.copy(own), outlook = self.outlooks[plant] }
    shortest_tick = math.min(shortest_tick, plant.habit.plant.tick)
  end
  local state = tables.copy(before)
  local seconds = growth.take_seconds(state, schema.argument(arguments.days(shortest_tick), days, "grow"))
  local options = schema.options(arguments.GARDEN, care, "grow")
  change_care(state, options, "grow")
  for _, grower in ipairs(care and growers or {}) do
    local own = grower.state
    own.care = senses.change_care(own.care, options)
    if state.surroundings ~= before.surroundings then
      own.site = { position = own.site.position, surroundings = state.surroundings }
    end
  end
  return errors.try(function()
    local events, is_unchanged = advance(state, growers, seconds), self.state == before
    for _, grower in ipairs(growers) do
      is_unchanged = is_unchanged and grower.plant.state == grower.before
    end
    if not is_unchanged then
      errors.raise "grow: the garden was changed while this job was paused; finish one change before the next"
    end
    self.state = state
    for _, grower in ipairs(growers) do
      grower.plant.state, self.outlooks[grower.plant] = grower.state, grower.outlook
    end
    return events
  end)
end

---A plant as it is at one moment, so that a paused job is not disturbed by later changes.
---@alias morphogen.PlantSnapshot { habit: morphogen.Habit, state: morphogen.PlantState }

---@param state morphogen.GardenState
---@return morphogen.PlantSnapshot[]
local function snapshot(state)
  local entries = {}
  for i, plant in ipairs(state.plants) do
    entries[i] = { habit = plant.habit, state = plant.state }
  end
  return entries
end

---One model of all the plants, each where it stands.
---@param options? morphogen.PlantBuildOptions
---@return morphogen.Model?
---@return string? message
---@return string? name
function Garden:build(options)
  local state = open(self, "build")
  options = schema.options(arguments.BUILD, options, "build")
  return errors.try(function()
    local scene = work.load "morphogen.plant.garden_scene"(snapshot(state), state.surroundings, options)
    return work.load("morphogen.model").new(scene)
  end)
end

---@param format? "garden"
---@return string bytes for `mg.restore`
function Garden:encode(format)
  local state = open(self, "encode")
  schema.argument(schema.optional(schema.choice { "garden" }), format, "encode")
  return work.load("morphogen.plant.save.garden").encode(state, snapshot(state))
end

---@param path string ending in ".garden"
---@return true?
---@return string? message
---@return string? name
function Garden:save(path)
  open(self, "save")
  files.format(path, { "garden" })
  return files.write(path, self:encode())
end

---Digests the whole state, but for spare parts of a second and the order of the plants, as 16 hexadecimal digits.
---@return string
function Garden:hash()
  local state, digests = open(self, "hash"), {}
  local save = work.load "morphogen.plant.save"
  for i, entry in ipairs(snapshot(state)) do
    local bytes = save.encode(entry.habit, tables.merged(entry.state, { spare = 0 }))
    digests[i] = core.random.digest(bytes, ("<ddd"):pack(table.unpack(entry.state.site.position)))
  end
  table.sort(digests, text.before)
  local rest = work.load("morphogen.plant.save.garden").encode(tables.merged(state, { spare = 0 }), {})
  return core.random.digest(rest, table.concat(digests))
end

function Garden:__tostring()
  local count, day = #self.state.plants, text.number(self.state.seconds / senses.DAY)
  return ("garden of %d %s, day %s"):format(count, count == 1 and "plant" or "plants", day)
end

return gardens
