-- Runs one pass of the core's rewriter: answers it when a successor is a function, and words its failures.
local Cache = require "morphogen.support.cache"
local arithmetic = require "morphogen.grammar.arithmetic"
local assembler = require "morphogen.grammar.assembler"
local core = require "morphogen.core"
local declaration = require "morphogen.grammar.declaration"
local notation = require "morphogen.grammar.notation"
local text = require "morphogen.support.text"
local work = require "morphogen.support.work"

local pass = {}

local KEY_MASK = (1 << 48) - 1
local REMEMBERED = 32 -- compiled answers for each rule
local MAX_NESTING = 10000 -- the core's

-- One call of `derive` may do this much work, in the core's units, for each module of the limit.
local EFFORT_PER_MODULE = 64
local LEAST_EFFORT = 1 << 26

---@class morphogen.PassOptions
---@field mode "step"|"decompose"|"interpret"
---@field salt integer tells its random choices from those of other passes
---@field when string for messages, as in "at step 3"
---@field constants? number[] in place of the word's

---@param word morphogen.Derivation
---@return number
local function time_of(word)
  return word.program.has_ages and word.constants[word.program.constant_places.time] or 0
end

---Runs a table whose one rule makes modules out of nothing.
---@param word morphogen.Derivation on whose behalf
---@param opening morphogen.RuleTable
---@param key? integer
---@param when string
---@param constants? number[]
---@return any modules a word of the core's
function pass.open(word, opening, key, when, constants)
  local start <close> = core.grammar.word {
    modules = { assembler.START },
    keys = key and { key & KEY_MASK },
    births = word.program.has_ages and { time_of(word) } or nil,
  }
  return (pass.run(word, opening, start, { mode = "step", salt = 0, when = when, constants = constants }))
end

---Compiles what a rule's function returned. The rule's parameters reach it as further constants.
---@param rule morphogen.AssembledRule
---@param written string
---@return { table: morphogen.RuleTable, heir: integer }
local function compile_answer(rule, written)
  rule.answers = rule.answers or Cache.new(REMEMBERED)
  local compiled = rule.answers:get(written)
  if compiled then
    return compiled
  end
  local scope, names = rule.written.scope, {}
  for i, parameter in ipairs(rule.parameters) do
    names[i] = parameter.name
  end
  local source = { text = written, path = rule.written.source.path, fail = scope.program.fail }
  local modules = notation.word(source, scope)
  return rule.answers:put(written, {
    table = assembler.table(scope.program, { assembler.opening(scope, source, modules) }, names),
    heir = assembler.heir(rule.written, modules),
  })
end

---@param word morphogen.Derivation
---@param running any the core's pass
---@param rule morphogen.AssembledRule
---@param seed integer
---@param when string
local function answer(word, running, rule, seed, when)
  local scope, source = rule.written.scope, rule.written.source
  local arguments, named = {}, {}
  for i, parameter in ipairs(rule.parameters) do
    arguments[i] = running:register(parameter.register)
  end
  for name, place in pairs(scope.constants) do
    named[name] = word.constants[place]
  end
  local constants = table.move(word.constants, 1, #word.constants, 1, {})
  table.move(arguments, 1, #arguments, #constants + 1, constants)

  table.insert(arguments, named)
  table.insert(arguments, core.unit(seed, "chance"))
  local written = rule.written.call(table.unpack(arguments))
  if type(written) ~= "string" or #written > declaration.MAX_TEXT then
    local problem = "expected the function to return a successor as a string of at most %d bytes, got %s"
    source.fail(source.path, problem:format(declaration.MAX_TEXT, text.show(written)))
  end
  local compiled = compile_answer(rule, written)
  local successor <close> = pass.open(word, compiled.table, seed, when, constants)
  running:answer(successor, compiled.heir)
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
  local problem = "%s %s the limit of %d modules; take fewer steps, or raise the limit"
  fail("rules", problem:format(when, what, word.limit), "too_large")
end

---Rewrites modules under a word's constants and limit, and adds to its effort; or throws.
---@param word morphogen.Derivation
---@param rules morphogen.RuleTable
---@param modules any a word of the core's
---@param options morphogen.PassOptions
---@return any modules
---@return boolean changed
function pass.run(word, rules, modules, options)
  local constants = options.constants or word.constants
  local allowed = math.max(EFFORT_PER_MODULE * word.limit, LEAST_EFFORT) - word.effort
  if allowed < 0 then
    refuse(word, rules, options.when, "too_slow", 0)
  end
  local running <close> =
    core.grammar.pass(modules, rules.core, options.mode, constants, word.limit, options.salt, time_of(word), allowed)
  while true do
    work.run(running:task())
    local status, first, second, third = running:outcome()
    if status == "done" then
      word.effort = word.effort + third
      return first, second
    elseif status ~= "asking" then
      refuse(word, rules, options.when, status, first, second, third)
    end
    answer(word, running, rules.rules[first], second, options.when)
  end
end

return pass
