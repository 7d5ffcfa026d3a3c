-- Runs one pass of the core's rewriter: answers it when a successor is a function, and words its failures.
local arithmetic = require "morphogen.grammar.arithmetic"
local assembler = require "morphogen.grammar.assembler"
local core = require "morphogen.core"
local declaration = require "morphogen.grammar.declaration"
local notation = require "morphogen.grammar.notation"
local text = require "morphogen.support.text"
local work = require "morphogen.support.work"

local pass = {}

local KEY_MASK = (1 << 48) - 1
local MAX_REMEMBERED = 64 -- compiled answers for each rule
local MAX_NESTING = 10000 -- the core's

---@class morphogen.PassOptions
---@field mode "step"|"decompose"|"interpret"
---@field constants number[]
---@field limit integer
---@field salt integer tells its random choices from those of other passes
---@field when string for messages, as in "at step 3"

---@param program morphogen.Program
---@param constants number[]
---@return number
local function time_of(program, constants)
  return program.has_ages and constants[program.constant_places.time] or 0
end

---Runs a table whose one rule makes a word out of nothing.
---@param program morphogen.Program
---@param opening morphogen.RuleTable
---@param key? integer
---@param options { constants: number[], limit: integer, when: string }
---@return any word the core's
function pass.open(program, opening, key, options)
  local start <close> = core.grammar.word {
    modules = { assembler.START },
    keys = key and { key & KEY_MASK },
    births = program.has_ages and { time_of(program, options.constants) } or nil,
  }
  local settings =
    { mode = "step", constants = options.constants, limit = options.limit, salt = 0, when = options.when }
  return (pass.run(program, opening, start, settings))
end

---Compiles what a rule's function returned. The rule's parameters reach it as further constants.
---@param rule morphogen.AssembledRule
---@param written string
---@return { table: morphogen.RuleTable, heir: integer }
local function compile_answer(rule, written)
  if not rule.answers or rule.answer_count == MAX_REMEMBERED then
    rule.answers, rule.answer_count = {}, 0
  end
  if not rule.answers[written] then
    local scope, names = rule.written.scope, {}
    for i, parameter in ipairs(rule.parameters) do
      names[i] = parameter.name
    end
    local source = { text = written, path = rule.written.source.path, fail = scope.program.fail }
    local modules = notation.word(source, scope)
    rule.answers[written] = {
      table = assembler.table(scope.program, { assembler.opening(scope, source, modules) }, names),
      heir = assembler.heir(rule.written, modules),
    }
    rule.answer_count = rule.answer_count + 1
  end
  return rule.answers[written]
end

---@param running any the core's pass
---@param rule morphogen.AssembledRule
---@param seed integer
---@param options morphogen.PassOptions
local function answer(running, rule, seed, options)
  local scope, source = rule.written.scope, rule.written.source
  local arguments, named = {}, {}
  for i, parameter in ipairs(rule.parameters) do
    arguments[i] = running:register(parameter.register)
  end
  for name, place in pairs(scope.constants) do
    named[name] = options.constants[place]
  end
  local constants = table.move(options.constants, 1, #options.constants, 1, {})
  table.move(arguments, 1, #arguments, #constants + 1, constants)

  table.insert(arguments, named)
  table.insert(arguments, core.unit(seed, "chance"))
  local written = rule.written.call(table.unpack(arguments))
  if type(written) ~= "string" or #written > declaration.MAX_TEXT then
    local problem = "expected the function to return a successor as a string of at most %d bytes, got %s"
    source.fail(source.path, problem:format(declaration.MAX_TEXT, text.show(written)))
  end
  local compiled = compile_answer(rule, written)
  local settings = { constants = constants, limit = options.limit, when = options.when }
  local successor <close> = pass.open(scope.program, compiled.table, seed, settings)
  running:answer(successor, compiled.heir)
end

---@param program morphogen.Program
---@param rules morphogen.RuleTable
---@param options morphogen.PassOptions
---@param status string
---@param which integer a rule, or a site
---@param ... number operands
local function refuse(program, rules, options, status, which, ...)
  if status == "bad_number" then
    local a, b = ...
    arithmetic.refuse(rules.sites[which], a, b, options.when)
  elseif status == "bad_weight" then
    local problem = "its weight is below zero %s; keep it at 0 or more"
    program.fail(rules.rules[which].written.source.path, problem:format(options.when))
  elseif status == "too_deep" then
    local problem = "it applies to its own result more than %d times over %s; end it with a condition"
    program.fail(rules.rules[which].written.source.path, problem:format(MAX_NESTING, options.when), "too_large")
  end
  local what = status == "too_slow" and "the rules do more work than" or "the word outgrows"
  local problem = "%s the limit of %d modules %s; take fewer steps, or raise the limit"
  program.fail("rules", problem:format(what, options.limit, options.when), "too_large")
end

---Rewrites a word of the core's, or throws.
---@param program morphogen.Program
---@param rules morphogen.RuleTable
---@param word any
---@param options morphogen.PassOptions
---@return any word
---@return boolean changed
function pass.run(program, rules, word, options)
  local time = time_of(program, options.constants)
  local running <close> =
    core.grammar.pass(word, rules.core, options.mode, options.constants, options.limit, options.salt, time)
  while true do
    work.run(running:task())
    local status, first, second, third = running:outcome()
    if status == "done" then
      return first, second
    elseif status ~= "asking" then
      refuse(program, rules, options, status, first, second, third)
    end
    answer(running, rules.rules[first], second, options)
  end
end

return pass
