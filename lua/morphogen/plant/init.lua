-- The public methods of plants and cuttings. A call that fails, or is cancelled, leaves its plant as it was.
local arguments = require "morphogen.plant.arguments"
local core = require "morphogen.core"
local cuts = require "morphogen.plant.cuts"
local errors = require "morphogen.support.errors"
local express = require "morphogen.genome.express"
local files = require "morphogen.support.files"
local growth = require "morphogen.plant.growth"
local habits = require "morphogen.plant.habit"
local inputs = require "morphogen.plant.inputs"
local schema = require "morphogen.support.schema"
local senses = require "morphogen.plant.senses"
local stances = require "morphogen.plant.stance"
local stored = require "morphogen.genome.stored"
local surroundings = require "morphogen.plant.surroundings"
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"
local work = require "morphogen.support.work"

local plants = {}

---@class morphogen.Plant
---@field habit morphogen.Habit private
---@field state morphogen.PlantState private
---@field garden? morphogen.Garden private
local Plant = { __name = "morphogen.plant" }
Plant.__index = Plant

plants.schema = schema.where("a plant", function(value)
  return getmetatable(value) == Plant
end)

---What pruning took away.
---@class morphogen.Cutting
---@field organ string of the node that was cut
---@field id integer of that node
---@field size integer how many nodes went
---@field package habit morphogen.Habit
---@field package piece morphogen.PlantPiece
local Cutting = { __name = "morphogen.cutting" }
Cutting.__index = Cutting

---@param self any
---@param where string
---@return morphogen.Habit
---@return morphogen.PlantState
local function open(self, where)
  schema.receiver(getmetatable(self) == Plant, self, "plant", where)
  return self.habit, self.state
end

---Puts a changed copy in the place of the state that it came from.
---@param self morphogen.Plant
---@param before morphogen.PlantState
---@param after morphogen.PlantState
---@param where string
local function commit(self, before, after, where)
  if self.state ~= before then
    errors.raise("%s: the plant was changed while this job was paused; finish one change before the next", where)
  end
  self.state = after
end

---@param habit morphogen.Habit
---@param state morphogen.PlantState
---@return morphogen.Plant
local function new_plant(habit, state)
  return setmetatable({ habit = habit, state = state }, Plant)
end

---@param self morphogen.Plant
---@return morphogen.Outlook[]? outlooks of the other plants in its garden, if it is in one
local function neighbors_of(self)
  return self.garden and work.load("morphogen.plant.garden").neighbors_of(self.garden, self)
end

---@param seed integer
---@param options { seed?: integer|string }
---@return integer
local function seed_of(seed, options)
  return options.seed and core.random.key(seed, options.seed) or seed
end

---@param habit morphogen.Habit
---@param care morphogen.Care
---@param options morphogen.CareOptions
---@param where string
---@return morphogen.Care
local function changed_care(habit, care, options, where)
  local problem = inputs.table_problem(habit, options.table)
  if problem then
    errors.raise("%s: table: %s", where, problem)
  end
  local changed = senses.change_care(care, options)
  if options.surroundings then
    changed.surroundings = surroundings.new(options.surroundings, care.surroundings, where)
  end
  return changed
end

---@param genome morphogen.Genome
---@param options? table
---@return morphogen.Plant?
---@return string? message
---@return string? name
function plants.sprout(genome, options)
  options = schema.options(arguments.SPROUT, options, "sprout")
  return errors.try(function()
    local subject = express.subject(genome)
    if not subject.species.plant then
      errors.raise("sprout: %s is not a plant; try genome:build()", text.show(subject.species.name))
    end
    local habit = habits.of(genome, subject)
    local care = changed_care(habit, senses.USUAL_CARE, options, "sprout")
    return new_plant(habit, growth.start(habit, seed_of(habit.seed, options), care))
  end)
end

---Throws a failure if the save is damaged, or its content is missing.
---@param world morphogen.World
---@param bytes string from `plant:encode()`
---@return morphogen.Plant
function plants.revive(world, bytes)
  local save = work.load "morphogen.plant.save"
  local saved = save.parse(bytes)
  local genome = errors.need(work.load("morphogen.genome").decode(world, saved.code))
  local subject = express.subject(genome)
  if not subject.species.plant then
    local species = text.show(subject.species.name)
    errors.fail("bad_save", "the saved plant is of the species %s, which is no plant", species)
  end
  local habit = habits.of(genome, subject)
  return new_plant(habit, save.revive(habit, saved))
end

---@param world morphogen.World
---@param bytes string from `plant:encode()` or `garden:encode()`
---@return morphogen.Plant|morphogen.Garden|nil
---@return string? message
---@return string? name
function plants.restore(world, bytes)
  schema.argument(schema.string, bytes, "restore")
  local is_garden = stored.kind_of_save(bytes) == "garden"
  local revive = is_garden and work.load("morphogen.plant.garden").revive or plants.revive
  return errors.try(revive, world, bytes)
end

---Lets time pass. Its care stays as given until a later call changes it.
---@param days number
---@param care? morphogen.CareOptions
---@return morphogen.PlantEvent[]?
---@return string? message
---@return string? name
function Plant:grow(days, care)
  local habit, before = open(self, "grow")
  local state = tables.copy(before)
  local seconds = growth.take_seconds(state, schema.argument(arguments.days(habit.plant.tick), days, "grow"))
  if care ~= nil then
    state.care = changed_care(habit, state.care, schema.options(arguments.GROW, care, "grow"), "grow")
  end
  return errors.try(function()
    local events = {}
    growth.advance(habit, state, seconds, events, neighbors_of(self))
    commit(self, before, state, "grow")
    return events
  end)
end

---The plant's organs, each after the one that it grows from.
---@return morphogen.PlantNode[]?
---@return string? message
---@return string? name
function Plant:nodes()
  local habit, state = open(self, "nodes")
  return errors.try(function()
    local stance <close> = stances.of(habit, state)
    return stance:nodes()
  end)
end

---Cuts off a node, with all that grows from it.
---@param place integer|morphogen.PlantNode|morphogen.Vector the node or its id, or a point to take the nearest
---@return morphogen.Cutting?
---@return string? message
---@return string? name
function Plant:prune(place)
  local habit, before = open(self, "prune")
  place = schema.argument(arguments.PLACE, place, "prune")
  return errors.try(function()
    local stance <close> = stances.of(habit, before)
    local node = stance:find(place, "prune")
    local state, piece = cuts.cut(habit, before, node)
    commit(self, before, state, "prune")
    local cutting = { id = node.id, organ = node.organ.name, size = piece.size, habit = habit, piece = piece }
    return setmetatable(cutting, Cutting)
  end)
end

---A new plant with the same genome, which starts as the piece standing in a pot of its own.
---@param options? morphogen.SproutOptions as for `sprout`
---@return morphogen.Plant?
---@return string? message
---@return string? name
function Cutting:root(options)
  schema.receiver(getmetatable(self) == Cutting, self, "cutting", "root")
  options = schema.options(arguments.SPROUT, options, "root")
  local habit, piece = self.habit, self.piece
  local seed = seed_of(core.random.key(piece.mother.seed, "cutting", piece.node.key), options)
  local care = changed_care(habit, senses.USUAL_CARE, options, "root")
  return errors.try(function()
    return new_plant(habit, cuts.root(habit, piece, seed, care))
  end)
end

function Cutting:__tostring()
  return ("cutting of %s, %s %d"):format(self.habit.species.name, self.organ, self.id)
end

---@param habit morphogen.Habit
---@param member morphogen.Member
---@param options { pollen?: morphogen.Genome, mutation: number }
---@return morphogen.Genome[]
local function seeds_of(habit, member, options)
  local breed, father, seeds = work.load("morphogen.genome").breed, options.pollen or habit.genome, {}
  for i = 1, member.organ.seeds do
    local breeding = { seed = core.random.key(member.key, "seed", i), mutation = options.mutation }
    seeds[i] = errors.need(breed(habit.world, habit.genome, father, breeding))
    work.pause()
  end
  return seeds
end

---Picks a ripe fruit, and gives its seeds: selfed, or crossed with the genome `options.pollen`.
---@param place integer|morphogen.PlantNode|morphogen.Vector
---@param options? { pollen?: morphogen.Genome, mutation?: number }
---@return morphogen.Genome[]?
---@return string? message
---@return string? name
function Plant:harvest(place, options)
  local habit, before = open(self, "harvest")
  place = schema.argument(arguments.PLACE, place, "harvest")
  options = schema.options(arguments.HARVEST, options, "harvest")
  if options.pollen and options.pollen:species() ~= habit.species.name then
    local expected, got = habit.species.name, text.show(options.pollen:species())
    errors.raise("harvest: pollen: expected a genome of %s, got one of %s", expected, got)
  end
  return errors.try(function()
    local stance <close> = stances.of(habit, before)
    local member = stance:find(place, "harvest")
    if not (member.organ.seeds and stance:looks(member).ripe) then
      local problem = member.organ.seeds and "is not ripe yet" or "bears no seeds"
      errors.fail("not_ripe", "harvest: %s %d %s", member.organ.name, member.id, problem)
    end
    local seeds = seeds_of(habit, member, options)
    commit(self, before, cuts.cut(habit, before, member), "harvest")
    return seeds
  end)
end

---@return morphogen.Genome
function Plant:genome()
  return open(self, "genome").genome
end

---@return { days: number, light: number, water: number, wilt: number, table: string?, season: number? }
function Plant:status()
  local habit, state = open(self, "status")
  local now, care = senses.reading(habit.clock, state), state.care
  local status = { days = senses.days_of(state), light = care.light, water = care.water, wilt = now.wilt }
  status.table, status.season = care.table, habit.has_seasons and now.season or nil
  return status
end

---@param options? morphogen.PlantBuildOptions
---@return morphogen.Model?
---@return string? message
---@return string? name
function Plant:build(options)
  local habit, state = open(self, "build")
  options = schema.options(arguments.BUILD, options, "build")
  return errors.try(function()
    local budget = work.load "morphogen.plant.budget"
    local scene = work.load("morphogen.plant.assemble").of(habit, state, options)
    budget.reduce(scene, habit, options.quality)
    if options.surroundings then
      work.load("morphogen.plant.setting").add_for_plant(scene, habit, state)
    end
    budget.merge(scene, habit.species.name, options)
    return work.load("morphogen.model").new(scene)
  end)
end

---Buffers that follow the plant as it grows, for a game that shows it in every frame.
---@param options? { quality?: morphogen.QualityName, threads?: integer }
---@return morphogen.LivePlant?
---@return string? message
---@return string? name
function Plant:live(options)
  open(self, "live")
  options = schema.options(arguments.LIVE, options, "live")
  if options.quality == "tiny" then
    errors.raise 'live: quality: a tiny model is reduced as a whole, so it cannot be live; try "low"'
  end
  return errors.try(work.load("morphogen.plant.live").new, self, options)
end

---Counts the pairs of triangles that pass through one another.
---@param options? { organ?: string, radius?: number, quality?: morphogen.QualityName }
---@return integer? total
---@return table[]|string|nil pairs of node ids with their `count`, or a message
---@return string? name
function Plant:crossings(options)
  local habit, state = open(self, "crossings")
  options = schema.options(arguments.CROSSINGS, options, "crossings")
  return errors.try(work.load "morphogen.plant.crossings", habit, state, options)
end

---The next `days` of growth as an animation. The plant itself stays as it is.
---@param days number
---@param options? morphogen.TimelapseOptions
---@return morphogen.Timelapse?
---@return string? message
---@return string? name
function Plant:timelapse(days, options)
  local habit, before = open(self, "timelapse")
  local state = tables.copy(before)
  local seconds = growth.take_seconds(state, schema.argument(arguments.days(habit.plant.tick), days, "timelapse"))
  options = schema.options(arguments.TIMELAPSE, options, "timelapse")
  state.care = changed_care(habit, state.care, options, "timelapse")
  return errors.try(work.load("morphogen.plant.timelapse").new, habit, state, seconds, options, neighbors_of(self))
end

---@param format? "plant"
---@return string bytes for `mg.restore`
function Plant:encode(format)
  local habit, state = open(self, "encode")
  schema.argument(schema.optional(schema.choice { "plant" }), format, "encode")
  return work.load("morphogen.plant.save").encode(habit, state)
end

---@param path string ending in ".plant"
---@return true?
---@return string? message
---@return string? name
function Plant:save(path)
  open(self, "save")
  files.format(path, { "plant" })
  return files.write(path, self:encode())
end

---Digests the whole state but for a spare part of a second, as 16 hexadecimal digits.
---@return string
function Plant:hash()
  local habit, state = open(self, "hash")
  return core.random.digest(work.load("morphogen.plant.save").encode(habit, tables.merged(state, { spare = 0 })))
end

function Plant:__tostring()
  return ("%s, day %s"):format(self.habit.species.name, text.number(self:status().days))
end

return plants
