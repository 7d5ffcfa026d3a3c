-- How a plant's state moves through time. The senses move every tick, the rules run every few, and organs settle every
-- few days. Nothing depends on how a span is divided into calls.
local census = require "morphogen.plant.census"
local core = require "morphogen.core"
local errors = require "morphogen.support.errors"
local maths = require "morphogen.support.maths"
local modules = require "morphogen.plant.modules"
local senses = require "morphogen.plant.senses"
local settle = require "morphogen.plant.settle"
local words = require "morphogen.grammar.word"
local work = require "morphogen.support.work"

local growth = {}

local TICK, DAY = senses.TICK, senses.DAY
local STEP = 6 * TICK -- between runs of the rules

growth.MAX_SECONDS = 1000 * 365 * DAY
growth.MICROSECONDS = 1000000 -- in a second

---A state is a value: whatever changes a plant works on a copy, and replaces its fields whole.
---@class morphogen.PlantState
---@field seed integer
---@field seconds integer since it began
---@field spare integer microseconds asked for beyond `seconds`, within half a second either way
---@field head_start integer of those, the ones before it was handed over
---@field care morphogen.Care as last asked for
---@field felt morphogen.Senses at the last tick
---@field coming? morphogen.Senses at the next, once time has left the last
---@field word any
---@field marks table<integer, morphogen.PlantMark> by key
---@field last_id integer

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

---The whole seconds in `days`. The state keeps the rest for next time, so that even a game's frames add up.
---@param state morphogen.PlantState
---@param days number
---@return integer
function growth.take_seconds(state, days)
  local wanted = state.spare + maths.round(days * DAY * growth.MICROSECONDS)
  local seconds = (wanted + growth.MICROSECONDS // 2) // growth.MICROSECONDS
  state.spare = wanted - seconds * growth.MICROSECONDS
  return seconds
end

---@param habit morphogen.Habit
---@param state morphogen.PlantState
---@param events morphogen.PlantEvent[]
local function run_rules(habit, state, events)
  -- The word remembers the genes.
  local word, fired = words.step(state.word, { constants = state.felt, number = state.seconds // STEP })
  if fired then
    census.follow(habit, state, word, events)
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
  state.marks, events = growth.copy(state.marks), events or {}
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
  local state = { seed = seed, seconds = 0, spare = 0, head_start = 0, care = care, marks = {}, last_id = 0 }
  state.felt = senses.start(care)
  local axiom = words.start(habit.program, modules.options(habit, state))
  state.word = modules.to_word(habit, state, modules.of(axiom))
  census.take(habit, state)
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
  local lists, kept, removed = modules.of(state.word), modules.new(), {}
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
  state.word = modules.to_word(habit, state, kept)
  census.take(habit, state)
  return removed
end

return growth
