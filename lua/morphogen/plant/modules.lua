-- A plant's word as flat lists, which is how it is read and edited.
local core = require "morphogen.core"
local pass = require "morphogen.grammar.pass"
local tables = require "morphogen.support.tables"
local words = require "morphogen.grammar.word"
local work = require "morphogen.support.work"

local modules = {}

modules.KEY_MASK = pass.KEY_MASK
modules.MAX_COUNT = 250000

-- A step may write this many before what it sheds is taken away. The rewriter allows four parameters for each.
local MOST_IN_A_STEP = 2 * modules.MAX_COUNT

-- What a rooted cutting stands on. Its parameter is the days that the piece lasts, or 0 if it stays.
modules.FOOT = "@"
modules.FOOT_RULE = "@(lasts) : lasts > 0 && age > lasts -> %"
modules.USUALLY_LASTS = 30 -- days, for a piece beside which a new plant sprouts

---@class morphogen.ModuleLists
---@field names string[]
---@field counts integer[] of parameters
---@field values number[] all the parameters, in order
---@field keys integer[]
---@field born number[] days of growth
---@field marks integer[]

---@return morphogen.ModuleLists
function modules.new()
  return { names = {}, counts = {}, values = {}, keys = {}, born = {}, marks = {} }
end

---@param lists morphogen.ModuleLists
---@param name string
---@param values number[]
---@param key integer
---@param born number
---@param mark? integer
function modules.append(lists, name, values, key, born, mark)
  local i = #lists.names + 1
  lists.names[i], lists.counts[i], lists.keys[i], lists.born[i] = name, #values, key, born
  lists.marks[i] = mark or 0
  table.move(values, 1, #values, #lists.values + 1, lists.values)
end

---Visits each module's place, name and parameters.
---@param lists morphogen.ModuleLists
---@return fun(): integer?, string, number[]
function modules.each(lists)
  local i, used = 0, 0
  return function()
    i = i + 1
    local count = lists.counts[i] or 0
    used = used + count
    return lists.names[i] and i, lists.names[i], tables.slice(lists.values, used - count + 1, used)
  end
end

---Whether a node comes before this place in a plant's word.
---@param state morphogen.PlantState
---@param place integer
---@return boolean
function modules.has_node_before(state, place)
  for earlier = 1, place - 1 do
    if state.marks:at(earlier) ~= 0 then
      return true
    end
  end
  return false
end

---The parameters of `module`, taken by name from others, or else from its defaults.
---@param values number[]
---@param names string[] of the values
---@param module morphogen.PlantModule
---@return number[]
function modules.recast(values, names, module)
  local by_name, recast = {}, {}
  for i, name in ipairs(names) do
    by_name[name] = values[i]
  end
  for i, name in ipairs(module.parameters) do
    recast[i] = by_name[name] or module.defaults[name] or 0
  end
  return recast
end

---@param state morphogen.PlantState
---@return morphogen.ModuleLists
function modules.of(state)
  local lists = words.lists(state.word) --[[@as morphogen.ModuleLists]]
  lists.marks = {}
  for place = 1, #lists.names do
    lists.marks[place] = state.marks:at(place)
    if place % 512 == 0 then
      work.pause()
    end
  end
  return lists
end

---What a new word needs: its seed, its limit, and all the names that rules read.
---@param habit morphogen.Habit
---@param state morphogen.PlantState
---@return morphogen.StartOptions
local function word_options(habit, state)
  local constants = setmetatable({}, { __index = habit.genes })
  for _, name in ipairs(habit.rules.sense_names) do
    constants[name] = state.felt[name]
  end
  return { seed = state.seed, constants = constants, limit = MOST_IN_A_STEP }
end

---@param habit morphogen.Habit
---@param state morphogen.PlantState
---@return morphogen.ModuleLists
function modules.axiom(habit, state)
  local word = words.start(habit.program, word_options(habit, state))
  if word.core:length() > modules.MAX_COUNT then
    habit.program.fail("rules", "the word is too long", "too_large")
  end
  local lists = words.lists(word) --[[@as morphogen.ModuleLists]]
  lists.marks = {}
  for place = 1, #lists.names do
    lists.marks[place] = 0
  end
  return lists
end

---@param habit morphogen.Habit
---@param state morphogen.PlantState
---@param lists morphogen.ModuleLists of modules that the species has
---@return morphogen.Derivation
---@return morphogen.Marks
function modules.to_word(habit, state, lists)
  local word = words.from_lists(habit.program, lists --[[@as morphogen.WordLists]], word_options(habit, state))
  return word, core.plant.marks(lists.marks)
end

return modules
