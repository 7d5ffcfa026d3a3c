-- A stance is a plant at one moment, as a tree of limbs: the turtle's walk along its word, with each organ posed.
local core = require "morphogen.core"
local errors = require "morphogen.support.errors"
local maths = require "morphogen.support.maths"
local modules = require "morphogen.plant.modules"
local organ_meshes = require "morphogen.plant.organ_meshes"
local senses = require "morphogen.plant.senses"
local tables = require "morphogen.support.tables"
local work = require "morphogen.support.work"

local stances = {}

local STEPS = 24 -- along a limb; any usual number of bones divides it
local CURVED_STEM_STEPS = 4
local AS_THE_STANCE_HAS = 0

local SETTLING_EFFORT = 4000 -- tests in a round; in a crowded plant, the organs that miss out are tried in later rounds
local SETTLING_FORESIGHT = 0.75 -- rounds

---The module behind one limb.
---@class morphogen.Member
---@field organ morphogen.Organ
---@field limb integer
---@field parent integer the limb that it grows from, or 0
---@field along number where on that limb
---@field is_lateral boolean whether it starts a side branch
---@field id? integer if it is a node
---@field key integer
---@field born number

---The core's tree of curved limbs; see csrc/bind/limbs/limbs.c.
---@class morphogen.Limbs
---@field frame fun(self: morphogen.Limbs, limb: integer, t: number): morphogen.Vector, morphogen.Rotation
---@field joint fun(self: morphogen.Limbs, ...): morphogen.Vector, morphogen.Rotation
---@field inverse_binds fun(self: morphogen.Limbs, limbs: integer[], places: number[]): number[]
---@field swing fun(self: morphogen.Limbs, ...): string
---@field scale fun(self: morphogen.Limbs, limb: integer): number, number its girth and its stretch
---@field bend fun(self: morphogen.Limbs, limb: integer, fields: table): morphogen.Mesh
---@field close fun(self: morphogen.Limbs)

---The core's record of the module behind each limb; see csrc/bind/plant/stance.c.
---@class morphogen.Walk
---@field count fun(self: morphogen.Walk): integer, morphogen.Vector, morphogen.Vector limbs, and their bounds
---@field member fun(self: morphogen.Walk, limb: integer): integer, integer, integer, integer, number, number, boolean
---@field looks fun(self: morphogen.Walk, limb: integer): integer, boolean, number[]
---@field find fun(self: morphogen.Walk, place: integer|morphogen.Vector): integer?, integer, number[]
---@field settle fun(self: morphogen.Walk, fields: table): userdata a task

---@class morphogen.Stance
---@field core morphogen.Walk
---@field limbs morphogen.Limbs numbered as the members are
---@field now table<string, number>
---@field private habit morphogen.Habit
local Stance = {}
Stance.__index = Stance

function Stance:__close()
  local _ <close>, walked = self.core, self.limbs
  walked:close()
end

---@param limb integer
---@return morphogen.Member
function Stance:member(limb)
  local symbol, parent, id, key, born, along, is_lateral = self.core:member(limb)
  local habit = self.habit
  return {
    organ = symbol == 0 and habit.root or habit.organs[habit.program.symbols.names[symbol]],
    limb = limb,
    parent = parent,
    along = along,
    is_lateral = is_lateral,
    id = id > 0 and id or nil,
    key = key,
    born = born,
  }
end

---@return morphogen.Member[] one for each limb, each after the one that it grows from
function Stance:members()
  local members = {}
  for limb = 1, self.core:count() do
    members[limb] = self:member(limb)
    if limb % 64 == 0 then
      work.pause()
    end
  end
  return members
end

---@class morphogen.OrganLooks what a pose says beyond its limb
---@field shade integer from 1
---@field ripe boolean
---@field weights number[] of each stage of its blends

---@param member morphogen.Member
---@return morphogen.OrganLooks
function Stance:looks(member)
  local shade, ripe, weights = self.core:looks(member.limb)
  return { shade = shade, ripe = ripe, weights = weights }
end

---@class morphogen.PlantNode
---@field id integer kept for the node's life, and never used again
---@field parent? integer
---@field organ string
---@field age number days of growth
---@field position morphogen.Vector of its middle
---@field base morphogen.Vector
---@field tip morphogen.Vector
---@field ripe? boolean on whatever bears seeds

---@return morphogen.PlantNode[] each after the one that it grows from
function Stance:nodes()
  local limbs, nodes, nearest_ids = self.limbs, {}, {}
  for limb = 2, self.core:count() do
    local member = self:member(limb)
    nearest_ids[limb] = member.id or nearest_ids[member.parent] or false
    if member.id then
      local node = { id = member.id, parent = nearest_ids[member.parent] or nil, organ = member.organ.name }
      node.age = self.now.time - member.born
      node.base, node.position, node.tip = limbs:frame(limb, 0), limbs:frame(limb, 0.5), (limbs:frame(limb, 1))
      if member.organ.seeds then
        node.ripe = self:looks(member).ripe
      end
      nodes[#nodes + 1] = node
    end
    work.pause()
  end
  return nodes
end

---The node with an id, or the one nearest to a point. Raises if there is none.
---@param place integer|morphogen.Vector
---@param where string the function to blame
---@return morphogen.CutNode
function Stance:find(place, where)
  local limb, place_in_word, values = self.core:find(place)
  if not limb then
    local problem = type(place) == "table" and "the plant has no nodes" or ("the plant has no node %d"):format(place)
    return errors.raise("%s: %s; plant:nodes() lists those that it has", where, problem)
  end
  return tables.merged(self:member(limb), { place = place_in_word, values = values })
end

---The fields that the core takes for an organ.
---@param organ morphogen.Organ
---@param outline? morphogen.Outline
---@return table
local function describe(organ, outline)
  local is_curved = organ.pose.arch or organ.pose.twist or organ.cutting and organ.cutting.pose.arch
  local steps, stage_counts = 1, {}
  if organ.shape or is_curved then
    steps = organ.stem and CURVED_STEM_STEPS or AS_THE_STANCE_HAS
  end
  for i, blend in ipairs(organ.blends or {}) do
    stage_counts[i] = #blend.stages
  end
  return tables.merged(outline or {}, {
    has_limb = organ.shape or organ.carries or organ.query,
    carries = organ.carries,
    sets_lean = organ.pose.lean,
    is_foot = organ.is_foot,
    query = organ.query or 0,
    pose = organ.pose_program,
    rooted = organ.rooted_program or organ.pose_program,
    aim = organ.aim_program,
    aim_reads = organ.aim_reads or 0,
    steps = steps,
    settle = organ.settle,
    shades = organ.shades or 1,
    stage_counts = stage_counts,
  })
end

---@param habit morphogen.Habit
---@return userdata organs the core's
local function core_organs(habit)
  if not habit.core_organs then
    local outlines, symbols = organ_meshes.outlines(habit), habit.program.symbols
    local by_symbol = { [0] = describe(habit.root) }
    for name, organ in pairs(habit.organs) do
      by_symbol[symbols.ids[name]] = describe(organ, outlines.organs[organ])
    end
    habit.core_organs = core.plant.organs(habit.formulas, symbols.count, by_symbol)
  end
  return habit.core_organs
end

---@param habit morphogen.Habit
---@param state morphogen.PlantState
---@param fields table for `core.plant.stance`: `now`, and any of `settled`, `steps`, `aims` and `light`
---@return morphogen.Stance
---@return morphogen.Marks aimed only if `aims` is set
local function walk(habit, state, fields)
  local own, site, sets = state.care.surroundings, state.site, {}
  sets[1] = own and { obstacles = own.obstacles }
  sets[#sets + 1] = site and site.surroundings and { obstacles = site.surroundings.obstacles, origin = site.position }
  fields.word, fields.marks, fields.organs, fields.surroundings = state.word.core, state.marks, core_organs(habit), sets
  fields.root_key, fields.steps = state.seed & modules.KEY_MASK, fields.steps or STEPS
  local walked, limbs, task, aimed = core.plant.stance(fields)
  work.run(task)
  return setmetatable({ core = walked, limbs = limbs, now = fields.now, habit = habit }, Stance), aimed
end

---The plant as it stands.
---@param habit morphogen.Habit
---@param state morphogen.PlantState
---@return morphogen.Stance
function stances.of(habit, state)
  local round = habit.clock.round
  local now, settled = senses.reading(habit.clock, state), maths.smoothstep(0, 0.6 * round, state.seconds % round)
  return (walk(habit, state, { now = now, settled = settled }))
end

---@param habit morphogen.Habit
---@param state morphogen.PlantState
---@param days number
---@param pace number
---@return table<string, number>
local function foreseen(habit, state, days, pace)
  local now = senses.reading(habit.clock, state)
  now.time, now.day = now.time + days * pace, now.day + days
  return now
end

---Gives a direction to each aimed organ that has none yet. They are judged as they will be one tick later, when they
---should have their full length.
---@param habit morphogen.Habit
---@param state morphogen.PlantState
---@param light? morphogen.SkyLight
function stances.aim(habit, state, light)
  local now = foreseen(habit, state, habit.clock.step / senses.DAY, 1)
  local _ <close>, aimed = walk(habit, state, { now = now, aims = true, light = light })
  state.marks = aimed
end

---Has the organs that are about to cross others choose a small turn, which they ease into in the coming round.
---@param habit morphogen.Habit
---@param state morphogen.PlantState at the start of a round
---@param pace number
function stances.settle(habit, state, pace)
  local ahead = SETTLING_FORESIGHT * habit.clock.round
  local now = foreseen(habit, state, ahead / senses.DAY, pace)
  -- A plant that is about to wilt, or to turn to a new light, makes room for that too.
  local felt, care = tables.copy(state.felt), senses.shaded(state.care, state.shading)
  for _ = 1, ahead // habit.clock.tick do
    if senses.tick(habit.clock, felt, care, pace, state.seconds) then
      break
    end
  end
  for _, name in ipairs(senses.FELT) do
    now[name] = felt[name]
  end
  local stance <close> = walk(habit, state, { now = now, steps = core.limbs.HULL_PIECES })
  local pot = organ_meshes.outlines(habit)
  local start = core.random.key(state.seed, "settle", state.seconds) % stance.core:count()
  state.marks =
    work.run(stance.core:settle { radius = pot.radius, top = pot.top, start = start, effort = SETTLING_EFFORT })
end

return stances
