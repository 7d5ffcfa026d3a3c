-- Derivation: words, the steps between them, and their contents as plain lists. Everything here throws its failures.
local alphabet = require "morphogen.grammar.alphabet"
local calls = require "morphogen.grammar.calls"
local core = require "morphogen.core"
local pass = require "morphogen.grammar.pass"
local text = require "morphogen.support.text"
local turtle = require "morphogen.grammar.turtle"
local work = require "morphogen.support.work"

local words = {}

words.LIMIT = 1 << 24 -- modules, unless the caller says otherwise
local CHUNK = 512 -- modules that Lua handles between pauses
local MOST_AT_ONCE = 64 -- steps that the core can take in one pass
local COUNTED_AT_ONCE = 1 << 17

---The core's word: modules, their parameters, and their lineage if it is kept.
---@class morphogen.Modules
---@field length fun(self: morphogen.Modules): integer
---@field count fun(self: morphogen.Modules, skipped: integer, most: integer, symbol: integer): integer
---@field lists fun(self: morphogen.Modules, skipped: integer, most: integer, values_skipped: integer): table
---@field close fun(self: morphogen.Modules)

---A word, with what it takes to carry on from it. Its modules never change.
---@class morphogen.Derivation
---@field program morphogen.GrammarProgram
---@field core morphogen.Modules
---@field steps integer
---@field seed integer
---@field constants number[]
---@field limit integer
---@field remedy string what to do when the limit is reached
---@field effort integer the work of the call that is making it or drawing it
---@field calling integer the work of successor functions in that call
---@field is_shared? boolean another word has the same `core`

---@class morphogen.StartOptions
---@field seed? integer|string
---@field constants? table<string, number>
---@field limit? integer
---@field remedy? string for a caller whose users cannot raise the limit
---@field steps? integer

---@class morphogen.StepOptions
---@field constants? table<string, number> replace the word's from here on; other names are passed over
---@field limit? integer likewise
---@field table? string
---@field number? integer the step's number, which keys its random choices; by default the next
---@field when? string names the step in messages, as in "on day 3"
---@field rules? morphogen.RuleTable in place of the table that the step would use
---@field rows? morphogen.Grid a row for each module, which its rules read in place of the last constants
---@field carries_on? boolean whether the work that made the word counts against this step too

---@param program morphogen.GrammarProgram
---@param values number[]
---@param changes? table<string, number>
---@return number[]
local function with_changes(program, values, changes)
  if not changes then
    return values
  end
  local changed = {}
  for place, name in ipairs(program.constant_names) do
    changed[place] = changes[name] or values[place]
  end
  return changed
end

---Decomposes a new word and answers its queries.
---@param word morphogen.Derivation
---@param when string
---@return boolean changed
local function complete(word, when)
  local program, changed = word.program, false
  if program.decompose then
    local whole <close> = word.core
    local salt = core.random.key("decompose", word.steps)
    word.core, changed = pass.run(word, program.decompose, whole, { mode = "decompose", salt = salt, when = when })
  end
  if program.has_queries and program.turtle_answers then
    turtle.trace(word, true)
  end
  return changed
end

---@param program morphogen.GrammarProgram
---@param options morphogen.StartOptions
---@return morphogen.Derivation
local function new_word(program, options)
  return {
    program = program,
    steps = options.steps or 0,
    seed = core.random.key(options.seed or 0, "grammar"),
    constants = with_changes(program, program.constants, options.constants),
    limit = options.limit or words.LIMIT,
    remedy = options.remedy or "take fewer steps, or raise the limit",
    effort = 0,
    calling = 0,
  }
end

---The axiom.
---@param program morphogen.GrammarProgram
---@param options morphogen.StartOptions
---@return morphogen.Derivation
function words.start(program, options)
  local word = new_word(program, options)
  word.core = pass.open(word, program.axiom, program.has_keys and word.seed or nil, "at step 0")
  complete(word, "at step 0")
  return word
end

---The table that the grammar's schedule, which repeats, gives a step.
---@param schedule? { [1]: string, [2]: integer }[]
---@param number integer
---@return string?
function words.scheduled_table(schedule, number)
  local period = 0
  for _, season in ipairs(schedule or {}) do
    period = period + season[2]
  end
  local left = (number - 1) % math.max(period, 1)
  for _, season in ipairs(schedule or {}) do
    if left < season[2] then
      return season[1]
    end
    left = left - season[2]
  end
  return nil
end

---The next word.
---@param word morphogen.Derivation
---@param options morphogen.StepOptions
---@return morphogen.Derivation
---@return boolean changed whether any rule or cut took effect
function words.step(word, options)
  local program, number = word.program, options.number or word.steps + 1
  local name = options.table or words.scheduled_table(program.fields.schedule, number)
  local rules = options.rules or name and program.tables[name] or program.rules
  local following = words.view(word, options)
  following.steps = number
  for _, counter in ipairs(program.step_names) do
    following.constants = with_changes(program, following.constants, { [counter] = number - 1 })
  end
  if options.carries_on then
    following.effort, following.calling = word.effort, word.calling
  end
  local settings = { mode = "step", salt = core.random.key("step", number), rows = options.rows }
  settings.when = options.when or ("at step " .. number)
  local changed
  following.core, changed = pass.run(following, rules, word.core, settings)
  return following, complete(following, settings.when) or changed
end

---The word after several steps, without those on the way; or nil if something must happen between the steps.
---@param word morphogen.Derivation
---@param steps integer
---@param table_name? string
---@return morphogen.Derivation?
local function leap(word, steps, table_name)
  local program, salts = word.program, {}
  local changes_table = program.fields.schedule and not table_name
  if program.decompose or program.has_queries or program.step_names[1] or changes_table then
    return nil
  end
  for i = 1, steps do
    salts[i] = core.random.key("step", word.steps + i)
  end
  local following = words.view(word, {})
  following.steps, following.effort = word.steps + steps, word.effort
  local modules = pass.expand(following, table_name and program.tables[table_name] or program.rules, salts)
  following.core = modules or following.core
  return modules and following
end

---Takes `steps` steps, freeing the words on the way. After a failure, `reached.word` is the last good one.
---@param reached { word: morphogen.Derivation }
---@param steps integer
---@param table_name? string
---@return morphogen.Derivation
function words.derive(reached, steps, table_name)
  local first, totals = reached.word, {}
  -- The last steps make nearly all the modules, so those are the ones to take at once.
  local leap_from = steps > 1 and math.max(steps - MOST_AT_ONCE, 0)
  for done = 0, steps - 1 do
    local last = done == leap_from and leap(reached.word, steps - done, table_name)
    if last then
      if reached.word ~= first then
        reached.word.core:close()
      end
      return last
    end
    -- Words tend to grow, so each step gets a larger share of the progress than the one before.
    local _ <close> = work.share((3 * done * (done + 1) + 1) / (steps * steps * steps))
    local before = reached.word
    if calls.run_away(before, totals, steps) then
      local problem =
        "at step %d the functions' work grows too fast to reach step %d within the limit of %d modules; %s"
      problem = problem:format(before.steps + 1, first.steps + steps, before.limit, before.remedy)
      before.program.fail("rules", problem, "too_large")
    end
    reached.word = words.step(before, { table = table_name, carries_on = true })
    totals[done + 1] = reached.word.calling
    if before ~= first then
      before.core:close()
    end
  end
  return reached.word
end

---The same modules under other constants, or another limit.
---@param word morphogen.Derivation
---@param options { constants?: table<string, number>, limit?: integer }
---@return morphogen.Derivation
function words.view(word, options)
  return {
    program = word.program,
    core = word.core,
    steps = word.steps,
    seed = word.seed,
    constants = with_changes(word.program, word.constants, options.constants),
    limit = options.limit or word.limit,
    remedy = word.remedy,
    effort = 0,
    calling = 0,
  }
end

---@param modules morphogen.Modules
---@param symbol integer
---@return integer
function words.count(modules, symbol)
  local found = 0
  for done = 0, modules:length(), COUNTED_AT_ONCE do
    found = found + modules:count(done, COUNTED_AT_ONCE, symbol)
    work.pause()
  end
  return found
end

---Visits the modules in order. A module's parameters are `count` items of `lists.values` from `first`.
---@param word morphogen.Derivation
---@param visit fun(name: string, count: integer, first: integer, lists: table, place: integer)
local function each_module(word, visit)
  local names, values_done = word.program.symbols.names, 0
  for done = 0, word.core:length() - 1, CHUNK do
    local lists, first = word.core:lists(done, CHUNK, values_done), 1
    for place, module in ipairs(lists.modules) do
      local symbol, count = alphabet.unpack(module)
      visit(names[symbol], count, first, lists, place)
      first = first + count
    end
    values_done = values_done + #lists.values
    work.pause()
  end
end

---The word in the grammar's notation.
---@param word morphogen.Derivation
---@return string
function words.text(word)
  local separator = word.program.has_long_names and " " or ""
  local chunks, pieces = {}, {}
  each_module(word, function(name, count, first, lists, place)
    local numbers = {}
    for i = 1, count do
      numbers[i] = text.number(lists.values[first + i - 1])
    end
    pieces[place] = count == 0 and name or ("%s(%s)"):format(name, table.concat(numbers, ","))
    if place == #lists.modules then
      chunks[#chunks + 1] = table.concat(pieces, separator, 1, place)
    end
  end)
  return table.concat(chunks, separator)
end

---A digest of the names and the exact parameters.
---@param word morphogen.Derivation
---@return string
function words.hash(word)
  local digest, pieces = core.random.digest "word", {}
  each_module(word, function(name, count, first, lists, place)
    pieces[place] = string.pack("<zB", name, count)
    for i = first, first + count - 1 do
      pieces[place] = pieces[place] .. string.pack("<d", lists.values[i] + 0.0) -- which makes -0 into 0
    end
    if place == #lists.modules then
      digest = core.random.digest(digest, table.concat(pieces, "", 1, place))
    end
  end)
  return digest
end

---@class morphogen.WordLists
---@field names string[]
---@field counts integer[] of each module's parameters
---@field values number[] all the parameters, end to end
---@field keys? integer[]
---@field born? number[]

---@param word morphogen.Derivation
---@return morphogen.WordLists
function words.lists(word)
  local raw = word.core:lists(0, word.core:length(), 0)
  local known, names, counts = word.program.symbols.names, {}, {}
  for i, module in ipairs(raw.modules) do
    local symbol, count = alphabet.unpack(module)
    names[i], counts[i] = known[symbol], count
    work.pause()
  end
  return { names = names, counts = counts, values = raw.values, keys = raw.keys, born = raw.births }
end

---The number of parameters that the grammar now writes for a module stored with `count`: the same if it still writes
---that many, or else the next larger, or else the largest.
---@param arities? table<integer, boolean>
---@param count integer
---@return integer
local function fit_arity(arities, count)
  if not arities or arities[count] then
    return count
  end
  local larger, largest = math.huge, 0
  for arity in pairs(arities) do
    larger, largest = arity > count and math.min(larger, arity) or larger, math.max(largest, arity)
  end
  return math.min(larger, largest) --[[@as integer]]
end

---The word of some lists whose brackets balance, even if the grammar has changed since: a name that it no longer knows
---is dropped, and an added parameter takes the module's default, or 0.
---@param program morphogen.GrammarProgram
---@param lists morphogen.WordLists
---@param options morphogen.StartOptions
---@return morphogen.Derivation
function words.from_lists(program, lists, options)
  local modules, values, keys, births, first = {}, {}, {}, {}, 1
  for i, name in ipairs(lists.names) do
    local symbol, count = program.symbols.ids[name], lists.counts[i]
    if symbol then
      local arity, defaults = fit_arity(program.arities[symbol], count), program.defaults[symbol] or {}
      for place = 1, arity do
        values[#values + 1] = place <= count and lists.values[first + place - 1] or defaults[place] or 0
      end
      modules[#modules + 1] = alphabet.pack(symbol, arity)
      keys[#modules], births[#modules] = lists.keys and lists.keys[i] or 0, lists.born and lists.born[i] or 0
    end
    first = first + count
    work.pause()
  end
  local word = new_word(program, options)
  word.core = core.grammar.word {
    modules = modules,
    values = values,
    keys = program.has_keys and keys or nil,
    births = program.has_ages and births or nil,
  }
  return word
end

return words
