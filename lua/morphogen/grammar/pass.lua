-- Runs one pass of the core's rewriter, and explains its failures.
local arithmetic = require "morphogen.grammar.arithmetic"
local assembler = require "morphogen.grammar.assembler"
local calls = require "morphogen.grammar.calls"
local core = require "morphogen.core"
local work = require "morphogen.support.work"

local pass = {}

pass.KEY_MASK = (1 << 48) - 1 -- the bits of a lineage key

local MAX_NESTING = 10000 -- the core's

-- One call of `derive` may do this much work, in the core's units, for each module of the limit.
local EFFORT_PER_MODULE = 64
local LEAST_EFFORT = 1 << 26

---The core's rewriter, part of the way through a word; see csrc/bind/grammar/rewrite.c.
---@class morphogen.Pass
---@field task fun(self: morphogen.Pass): userdata
---@field question fun(self: morphogen.Pass): integer?, integer the rule that wants a successor, and its seed
---@field register fun(self: morphogen.Pass, number: integer): number
---@field answer fun(self: morphogen.Pass, rules: userdata, numbers: number[]): integer?, number, number
---@field outcome fun(self: morphogen.Pass): string, ...

---@class morphogen.PassOptions
---@field mode "step"|"decompose"|"interpret"
---@field salt integer tells its random choices from those of other passes
---@field when string for messages, as in "at step 3"
---@field rows? morphogen.Grid a row for each module, which its rules read in place of the last constants

---@param word morphogen.Derivation
---@return number
local function time_of(word)
  return word.program.has_ages and word.constants[word.program.constant_places.time] or 0
end

---@param word morphogen.Derivation
---@return integer
local function effort_left(word)
  return math.max(EFFORT_PER_MODULE * word.limit, LEAST_EFFORT) - word.effort
end

---Runs a table whose one rule has no predecessor, such as an axiom's.
---@param word morphogen.Derivation on whose behalf
---@param opening morphogen.RuleTable
---@param key? integer
---@param when string
---@return morphogen.Modules
function pass.open(word, opening, key, when)
  local start <close> = core.grammar.word {
    modules = { assembler.START },
    keys = key and { key & pass.KEY_MASK },
    births = word.program.has_ages and { time_of(word) } or nil,
  }
  return (pass.run(word, opening, start, { mode = "step", salt = 0, when = when }))
end

---@param word morphogen.Derivation
---@param rules morphogen.RuleTable
---@param when string
---@param status string
---@param which integer a rule, or a site
---@param ... number operands
local function refuse(word, rules, when, status, which, ...)
  local fail = word.program.fail
  if status == "bad_number" then
    local a, b = ...
    arithmetic.refuse(rules.sites[which], a, b, when)
  elseif status == "bad_weight" then
    fail(rules.rules[which].written.source.path, ("its weight is below zero %s; keep it at 0 or more"):format(when))
  elseif status == "too_deep" then
    local problem = "successors nest more than %d deep %s; end the rule with a condition"
    fail(rules.rules[which].written.source.path, problem:format(MAX_NESTING, when), "too_large")
  end
  local what = status == "too_slow" and "the rules have done all the work allowed by" or "the word outgrows"
  local problem = "%s %s the limit of %d modules; %s"
  fail("rules", problem:format(when, what, word.limit, word.remedy), "too_large")
end

---Drives a pass that has asked for a successor to its end.
---@param word morphogen.Derivation
---@param rules morphogen.RuleTable
---@param running morphogen.Pass
---@param most integer that `word.calling` may reach
---@param when string
local function answer_calls(word, rules, running, most, when)
  local answerer = work.load "morphogen.grammar.answer"(word, running, when)
  local which, seed = running:question()
  while which do
    if word.calling > most then
      local problem = "%s its function has done all the work allowed by the limit of %d modules; %s"
      problem = problem:format(when, word.limit, word.remedy)
      word.program.fail(rules.rules[which].written.source.path, problem, "too_large")
    end
    answerer:answer(rules.rules[which], seed)
    work.pause()
    which, seed = running:question()
    if not which then
      work.run(running:task())
      which, seed = running:question()
    end
  end
end

---Rewrites modules under a word's constants and limit, and adds to its effort; or throws.
---@param word morphogen.Derivation
---@param rules morphogen.RuleTable
---@param modules morphogen.Modules
---@param options morphogen.PassOptions
---@return morphogen.Modules
---@return boolean changed
function pass.run(word, rules, modules, options)
  local allowed = effort_left(word)
  if allowed < 0 then
    refuse(word, rules, options.when, "too_slow", 0)
  end
  local running <close> = core.grammar.pass(
    modules,
    rules.core,
    options.mode,
    word.constants,
    word.limit,
    options.salt,
    time_of(word),
    allowed,
    options.rows
  )
  work.run(running:task())
  if running:question() then
    answer_calls(word, rules, running, calls.most(word, options.mode, modules:length()), options.when)
  end
  local status, first, second, third = running:outcome()
  if status ~= "done" then
    refuse(word, rules, options.when, status, first, second, third)
  end
  word.effort = word.effort + third
  return first, second
end

---Takes several steps in one pass, and adds to the word's effort. It gives nothing if the rules do not allow that,
---or if any of the steps would fail.
---@param word morphogen.Derivation
---@param rules morphogen.RuleTable
---@param salts integer[] of each step
---@return morphogen.Modules?
function pass.expand(word, rules, salts)
  local allowed = math.max(effort_left(word), 0)
  local modules, effort =
    work.run(core.grammar.expand(word.core, rules.core, word.constants, salts, word.limit, allowed))
  word.effort = word.effort + (effort or 0)
  return modules
end

return pass
