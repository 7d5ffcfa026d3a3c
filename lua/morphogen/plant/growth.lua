-- How a plant's state moves through time. The senses move every tick, the rules run every few, and organs settle every
-- few days. Nothing depends on how a span is divided into calls.
local core = require "morphogen.core"
local errors = require "morphogen.support.errors"
local modules = require "morphogen.plant.modules"
local senses = require "morphogen.plant.senses"
local settle = require "morphogen.plant.settle"
local words = require "morphogen.grammar.word"
local work = require "morphogen.support.work"

local growth = {}

local TICK, DAY = senses.TICK, senses.DAY
local STEP = 6 * TICK -- between runs of the rules

growth.MAX_MODULES = 2000
growth.MAX_SECONDS = 1000 * 365 * DAY
growth.MAX_ID = (1 << 32) - 1

---What a plant remembers of one node. A mark is replaced and never changed.
---@class morphogen.Mark
---@field id integer
---@field organ string
---@field from? number[] its settling offset when this round of settling began, as degrees of azimuth and lean
---@field to? number[] and when it ends

---A state is a value: whatever changes a plant works on a copy, and replaces its fields whole.
---@class morphogen.PlantState
---@field seed integer
---@field seconds integer since it began
---@field head_start integer of those, the ones before it was handed over
---@field care morphogen.Care as last asked for
---@field felt morphogen.Senses at the last tick
---@field coming? morphogen.Senses at the next, once time has left the last
---@field word any
---@field lists morphogen.ModuleLists of the word
---@field marks table<integer, morphogen.Mark> by key
---@field last_id integer

---@class morphogen.PlantEvent
---@field name string
---@field day number
---@field node? integer
---@field organ? string

---@generic T: table
---@param state T
---@return T
function growth.copy(state)
  local copy = {}
  for name, value in pairs(state) do
    copy[name] = value
  end
  return copy
end

---All the names that rules read.
---@param habit morphogen.Habit
---@param state morphogen.PlantState
---@return table<string, number>
local function constants_of(habit, state)
  local constants = setmetatable({}, { __index = habit.genes })
  for _, name in ipairs(senses.NAMES) do
    constants[name] = state.felt[name]
  end
  return constants
end

---Makes `lists` the plant's word.
---@param habit morphogen.Habit
---@param state morphogen.PlantState
---@param lists morphogen.ModuleLists
function growth.set_lists(habit, state, lists)
  local options = { seed = state.seed, constants = constants_of(habit, state) }
  state.word = words.from_lists(habit.program, modules.tidy(lists), options)
  state.lists = words.lists(state.word)
end

---@param state morphogen.PlantState
---@param events morphogen.PlantEvent[]
---@param name string
---@param mark? morphogen.Mark
local function announce(state, events, name, mark)
  local day = (state.seconds - state.head_start) / DAY
  events[#events + 1] = { name = name, day = day, node = mark and mark.id, organ = mark and mark.organ }
end

---@param a morphogen.Mark
---@param b morphogen.Mark
local function is_older(a, b)
  return a.id < b.id
end

---@param state morphogen.PlantState
---@param organ morphogen.Organ
---@return morphogen.Mark
local function new_mark(state, organ)
  if state.last_id == growth.MAX_ID then
    errors.fail("too_old", "the plant has used all %d numbers for its nodes", growth.MAX_ID)
  end
  state.last_id = state.last_id + 1
  return { id = state.last_id, organ = organ.name }
end

---@param state morphogen.PlantState
---@param before table<integer, morphogen.Mark>
---@param events morphogen.PlantEvent[]
local function announce_shed(state, before, events)
  local gone, marks = {}, state.marks
  for key, mark in pairs(before) do
    if not marks[key] then
      gone[#gone + 1] = mark
    end
  end
  table.sort(gone, is_older)
  for _, mark in ipairs(gone) do
    announce(state, events, "shed", mark)
  end
end

---Numbers the word's new nodes, forgets those that have gone, and tells `events` of both.
---@param habit morphogen.Habit
---@param state morphogen.PlantState
---@param events? morphogen.PlantEvent[]
function growth.take_census(habit, state, events)
  local names, keys, born, time = state.lists.names, state.lists.keys, state.lists.born, state.felt.time
  local before, marks, nodes = state.marks, {}, habit.nodes
  for i = 1, #names do
    local name, key = names[i], keys[i]
    if nodes[name] then
      marks[key] = before[key] or new_mark(state, nodes[name])
    end
    local module = born[i] == time and events and habit.plant.modules[name]
    if module and module.event then
      -- A module that is not a node speaks for the one just before it.
      announce(state, events or {}, module.event, marks[key] or marks[keys[i - 1] or key])
    end
  end
  state.marks = marks
  if events then
    announce_shed(state, before, events)
  end
end

---@param habit morphogen.Habit
---@param state morphogen.PlantState
---@param word any
---@param events? morphogen.PlantEvent[]
local function adopt(habit, state, word, events)
  state.word, state.lists = word, words.lists(word)
  if not modules.is_tidy(state.lists.names) then
    growth.set_lists(habit, state, state.lists)
  end
  growth.take_census(habit, state, events)
end

---@param habit morphogen.Habit
---@param state morphogen.PlantState
---@param events? morphogen.PlantEvent[]
local function run_rules(habit, state, events)
  -- The word remembers the genes.
  local options = { constants = state.felt, number = state.seconds // STEP, limit = growth.MAX_MODULES }
  local word, fired = words.step(state.word, options)
  if fired then
    adopt(habit, state, word, events)
  end
end

---@param habit morphogen.Habit
---@param felt morphogen.Senses
---@return number
local function pace_of(habit, felt)
  local clock = habit.clock
  clock.evaluate(clock.posed, nil, felt, habit.genes)
  return clock.posed.pace > 0 and clock.posed.pace or 0
end

---Moves a state on, in place. Throws a failure if the rules go wrong.
---@param habit morphogen.Habit
---@param state morphogen.PlantState
---@param seconds integer
---@param events? morphogen.PlantEvent[] hears what happens
function growth.advance(habit, state, seconds, events)
  local goal, tick = state.seconds + seconds, state.seconds - state.seconds % TICK + TICK
  if goal > growth.MAX_SECONDS then
    errors.fail("too_old", "a plant cannot live past %d days", growth.MAX_SECONDS // DAY)
  end
  -- A tick that has begun keeps the care that it began with.
  local felt, is_begun = growth.copy(state.coming or state.felt), state.coming ~= nil
  while tick <= goal do
    if not is_begun then
      senses.tick(felt, state.care, pace_of(habit, felt), tick)
    end
    state.seconds, state.felt, state.coming, is_begun = tick, felt, nil, false
    if tick % STEP == 0 then
      run_rules(habit, state, events)
      work.pause()
    end
    if tick % senses.SETTLING == 0 then
      local _ <close> = work.share(math.min(1, senses.SETTLING / seconds))
      settle(habit, state, pace_of(habit, felt))
    end
    tick = tick + TICK
  end
  if goal > state.seconds and not is_begun then
    state.coming = growth.copy(felt)
    senses.tick(state.coming, state.care, pace_of(habit, felt), tick)
  end
  state.seconds = goal
end

---A new plant, which has had its species' days as a seedling and `days` more.
---@param habit morphogen.Habit
---@param seed integer
---@param care morphogen.Care
---@param days number
---@return morphogen.PlantState
function growth.start(habit, seed, care, days)
  local state = { seed = seed, seconds = 0, head_start = 0, care = care, marks = {}, last_id = 0 }
  state.felt = senses.start(care)
  local options = { seed = seed, constants = constants_of(habit, state), limit = growth.MAX_MODULES }
  adopt(habit, state, words.start(habit.program, options))
  growth.advance(habit, state, math.floor((habit.plant.seedling + days) * DAY / STEP) * STEP)
  state.head_start = state.seconds
  return state
end

---Removes a node and all that it carries, in place. If the rules know the organ's scar, one is left where it was, with
---those of its parameters that have the same names.
---@param habit morphogen.Habit
---@param state morphogen.PlantState
---@param member morphogen.Member
---@return morphogen.Organ[] removed
function growth.cut(habit, state, member)
  local lists, kept, removed = state.lists, modules.new(), {}
  local last = member.organ.carries and modules.branch_end(lists.names, member.place) or member.place
  for place, name, values in modules.each(lists) do
    if place < member.place or place > last then
      modules.append(kept, name, values, lists.keys[place], lists.born[place])
    else
      removed[#removed + 1] = habit.nodes[name]
    end
    local scar = place == member.place and habit.plant.modules[member.organ.scar]
    if scar then
      local key = core.key(member.key, "scar") & modules.KEY_MASK
      local inherited = modules.recast(values, habit.plant.modules[name].parameters, scar)
      modules.append(kept, member.organ.scar, inherited, key, state.felt.time)
    end
  end
  growth.set_lists(habit, state, kept)
  growth.take_census(habit, state)
  return removed
end

return growth
