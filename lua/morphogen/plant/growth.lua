-- How a plant's state moves through time. The senses move every tick, the rules run every few, and organs settle every
-- few steps. Nothing depends on how a span is divided into calls.
local errors = require "morphogen.support.errors"
local maths = require "morphogen.support.maths"
local modules = require "morphogen.plant.modules"
local nodes = require "morphogen.plant.nodes"
local outlooks = require "morphogen.plant.outlook"
local problems = require "morphogen.support.problems"
local rules = require "morphogen.plant.rules"
local senses = require "morphogen.plant.senses"
local stances = require "morphogen.plant.stance"
local survey = require "morphogen.plant.survey"
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"
local words = require "morphogen.grammar.word"
local work = require "morphogen.support.work"

local growth = {}

local DAY = senses.DAY

growth.MAX_SECONDS = 1000 * senses.YEAR
growth.MICROSECONDS = 1000000 -- in a second

local STEPS_BETWEEN_SHADINGS = 4
-- A step that passes the limit from a word shorter than this is a mistake in the rules, and no sign of a full plant.
local SHORTEST_FULL_WORD = 1000
-- A scar or a seasonal bud is given the longer of these to sprout by itself.
local DAYS_BEFORE_RESTART, STEPS_BEFORE_RESTART = 14, 8

---Where a plant stands in a garden.
---@class morphogen.PlantSite
---@field position morphogen.Vector
---@field surroundings? morphogen.Surroundings the garden's

---All that has happened to a plant. Calls change a shallow copy of it, so a field is replaced and never edited.
---@class morphogen.PlantState
---@field seed integer
---@field seconds integer since it began
---@field spare integer microseconds asked for beyond `seconds`, within half a second either way
---@field head_start integer how many of those seconds had passed when `sprout` or `root` returned it
---@field care morphogen.Care as last asked for
---@field shading? morphogen.Shading for a species that does not sense the light for itself
---@field felt morphogen.Senses at the last tick
---@field coming? morphogen.Senses at the next tick, if the clock stands between two
---@field word morphogen.Derivation
---@field marks morphogen.Marks
---@field last_id integer
---@field site? morphogen.PlantSite

---The whole seconds in `days`. The clock keeps the rest for next time, so that even a game's frames add up.
---@param clock { spare: integer } a plant's state or a garden's
---@param days number
---@return integer
function growth.take_seconds(clock, days)
  local wanted = clock.spare + maths.round(days * DAY * growth.MICROSECONDS)
  local seconds = (wanted + growth.MICROSECONDS // 2) // growth.MICROSECONDS
  clock.spare = wanted - seconds * growth.MICROSECONDS
  return seconds
end

---@param habit morphogen.Habit
---@param felt morphogen.Senses
---@return number
local function pace_of(habit, felt)
  local pace = habit.formulas:evaluate(habit.pace_program, felt)
  if pace ~= pace then
    local problem = "it is not a number on day %s; look for 0 / 0, or the root or the power of a negative number"
    problems.fail(habit.species, "plant.pace", problem:format(text.number(felt.day)))
  elseif pace == math.huge then
    local problem = "it is infinite on day %s; look for a division by 0"
    problems.fail(habit.species, "plant.pace", problem:format(text.number(felt.day)))
  end
  return pace > 0 and pace or 0
end

---Moves the clock and the senses on, in place, but no further than the next step. The step itself is left to `act`.
---@param habit morphogen.Habit
---@param state morphogen.PlantState
---@param seconds integer
function growth.move(habit, state, seconds)
  local clock, goal = habit.clock, state.seconds + seconds
  local tick, care = state.seconds - state.seconds % clock.tick + clock.tick, senses.shaded(state.care, state.shading)
  if goal > growth.MAX_SECONDS then
    errors.fail("too_old", "a plant cannot live past %d days", growth.MAX_SECONDS // DAY)
  elseif seconds == 0 or goal < tick and state.coming then
    state.seconds = goal
    return
  end
  -- A tick that has begun keeps the care that it began with.
  local felt, is_begun = tables.copy(state.coming or state.felt), state.coming ~= nil
  local steady_pace
  while tick <= goal do
    if not is_begun then
      local pace = steady_pace or pace_of(habit, felt)
      local is_steady = senses.tick(clock, felt, care, pace, tick) and not habit.pace_reads_clock
      steady_pace = is_steady and pace or nil
    end
    state.felt, state.coming, is_begun, tick = felt, nil, false, tick + clock.tick
  end
  if goal % clock.tick > 0 then
    state.coming = tables.copy(felt)
    senses.tick(clock, state.coming, care, pace_of(habit, felt), tick)
  end
  state.seconds = goal
end

---Sets the clock to another time with no growth on the way, and begins the tick that it then stands in.
---@param habit morphogen.Habit
---@param state morphogen.PlantState
---@param seconds integer
function growth.set_clock(habit, state, seconds)
  local into_tick = seconds % habit.clock.tick
  state.felt, state.coming, state.seconds = tables.copy(state.felt), nil, seconds - into_tick
  senses.set_date(state.felt, state.seconds)
  growth.move(habit, state, into_tick)
end

---@param habit morphogen.Habit
---@param state morphogen.PlantState
---@return integer seconds
function growth.until_step(habit, state)
  return habit.clock.step - state.seconds % habit.clock.step
end

---The next word and its census, or nothing if no rule applied. Throws a failure if the word would be too long.
---@param habit morphogen.Habit
---@param state morphogen.PlantState
---@param word morphogen.Derivation
---@param options morphogen.StepOptions
---@return morphogen.Derivation?
---@return morphogen.Census?
local function rewrite(habit, state, word, options)
  local following, fired = words.step(word, options)
  local _ <close> = following.core
  if not fired then
    return nil
  end
  local fields = { word = following.core, before = word.core, marks = state.marks, time = state.felt.time }
  local census = nodes.count(habit, state, fields)
  if census.word:length() > modules.MAX_COUNT then
    habit.program.fail("rules", options.when .. " the word is too long", "too_large")
  end
  return following, census
end

---As `rewrite`. A plant that has no room left takes the step with only the rules that add nothing, so it still ages,
---ripens and sheds.
---@param habit morphogen.Habit
---@param state morphogen.PlantState
---@param word morphogen.Derivation
---@param options morphogen.StepOptions
---@param events morphogen.PlantEvent[]
---@return morphogen.Derivation?
---@return morphogen.Census?
local function rewrite_within_limit(habit, state, word, options, events)
  if word.core:length() < SHORTEST_FULL_WORD then
    return rewrite(habit, state, word, options)
  end
  local following, outcome, name = errors.try(rewrite, habit, state, word, options)
  if name == "too_large" then
    events[#events + 1] = { name = "full", day = senses.days_of(state) }
    options.rules = rules.without_growth(habit, options.table)
    following, outcome, name = errors.try(rewrite, habit, state, word, options)
  end
  if name and name ~= "too_large" then
    errors.need(nil, outcome, name)
  end
  return following, following and outcome
end

---@param habit morphogen.Habit
---@param state morphogen.PlantState
---@param outlook morphogen.Outlook
---@param events morphogen.PlantEvent[]
local function run_rules(habit, state, outlook, events)
  local number, word = state.seconds // habit.clock.step, state.word
  local table_name = state.care.table or words.scheduled_table(habit.program.fields.schedule, number)
  -- Only the senses are passed, because the word already holds the genes among its constants.
  local options = { constants = rules.constants(habit, state.felt), number = number, table = table_name }
  options.when = ("on day %d"):format(senses.days_of(state) // 1)
  local plan = survey.plan(habit, table_name)
  if plan then
    word = tables.copy(word)
    word.core, options.rows = survey.run(plan, outlook)
  end
  local _ <close> = options.rows
  local following, census = rewrite_within_limit(habit, state, word, options, events)
  if following and census then
    local _ <close> = plan and word.core or nil
    nodes.adopt(state, following, census)
    nodes.announce(habit, state, census, events)
    if census.needs_aims then
      stances.aim(habit, state, habit.aims_by_light and outlook:light() or nil)
    end
  elseif plan and plan.passes[1] then
    state.word = word
  end
end

---A rooted cutting that has lost every node, and has had no new module for a while, starts again from the axiom.
---@param habit morphogen.Habit
---@param state morphogen.PlantState
local function restart_if_bare(habit, state)
  if modules.has_node_before(state, state.word.core:length() + 1) then
    return
  end
  local lists, has_foot = modules.of(state), false
  local patience = math.max(DAYS_BEFORE_RESTART, STEPS_BEFORE_RESTART * habit.clock.step / DAY)
  for place, name, values in modules.each(lists) do
    if name ~= "[" and name ~= "]" and lists.born[place] > state.felt.time - patience then
      return
    end
    has_foot = has_foot or name == modules.FOOT and values[1] == 0
  end
  if has_foot then
    local axiom = modules.axiom(habit, state)
    for place in ipairs(axiom.born) do
      axiom.born[place] = state.felt.time
    end
    growth.plant_word(habit, state, axiom)
  end
end

---Takes the step that the clock has just reached, in place. Throws a failure if the rules go wrong.
---@param habit morphogen.Habit
---@param state morphogen.PlantState
---@param outlook morphogen.Outlook from before any plant took this step
---@param events morphogen.PlantEvent[] hears what happens
function growth.act(habit, state, outlook, events)
  local clock = habit.clock
  if not habit.senses_light and state.seconds % (STEPS_BETWEEN_SHADINGS * clock.step) == 0 then
    state.shading = outlook:shading()
  end
  run_rules(habit, state, outlook, events)
  outlook:forget_light()
  restart_if_bare(habit, state)
  if habit.settles and state.seconds % clock.round == 0 then
    stances.settle(habit, state, pace_of(habit, state.felt))
  end
  work.pause()
end

---Moves a state on, in place. Throws a failure if the rules go wrong.
---@param habit morphogen.Habit
---@param state morphogen.PlantState
---@param seconds integer
---@param events morphogen.PlantEvent[] hears what happens
---@param neighbors? morphogen.Outlook[] the other plants of its garden, which stand still meanwhile
function growth.advance(habit, state, seconds, events, neighbors)
  local left = seconds
  while left >= growth.until_step(habit, state) do
    local span = growth.until_step(habit, state)
    local _ <close> = work.share(span / seconds)
    left = left - span
    growth.move(habit, state, span)
    local outlook <close> = outlooks.new(habit, state, neighbors)
    growth.act(habit, state, outlook, events)
  end
  growth.move(habit, state, left)
end

---Gives the state a word made from lists, with an id for each node and a direction for each aimed organ that lack them.
---@param habit morphogen.Habit
---@param state morphogen.PlantState
---@param lists morphogen.ModuleLists
function growth.plant_word(habit, state, lists)
  local word, marks = modules.to_word(habit, state, lists)
  local _ <close> = word.core
  local census = nodes.count(habit, state, { word = word.core, marks = marks })
  nodes.adopt(state, word, census)
  if census.needs_aims then
    stances.aim(habit, state)
  end
end

---A new plant, which has had its species' days as a seedling.
---@param habit morphogen.Habit
---@param seed integer
---@param care morphogen.Care
---@return morphogen.PlantState
function growth.start(habit, seed, care)
  local state = { seed = seed, seconds = 0, spare = 0, head_start = 0, care = care, last_id = 0 }
  state.felt = senses.start(care)
  growth.plant_word(habit, state, modules.axiom(habit, state))
  -- It is a whole number of steps, or of days for a species whose steps are longer.
  local unit = math.min(habit.clock.step, DAY)
  growth.advance(habit, state, math.floor(habit.plant.seedling * DAY / unit) * unit, {})
  state.head_start = state.seconds
  return state
end

return growth
