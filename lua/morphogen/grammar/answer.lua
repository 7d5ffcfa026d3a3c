-- Answers the core's rewriter when it reaches a rule whose successor is a function.
local Cache = require "morphogen.support.cache"
local arithmetic = require "morphogen.grammar.arithmetic"
local assembler = require "morphogen.grammar.assembler"
local core = require "morphogen.core"
local declaration = require "morphogen.grammar.declaration"
local notation = require "morphogen.grammar.notation"
local text = require "morphogen.support.text"

local REMEMBERED = 256 -- compiled answers

-- What Lua's work counts for, in the core's units, so that a runaway function stops as soon as a written rule does.
local CALL_EFFORT = 1 << 13
local READING_EFFORT = 1 << 15
local BYTE_EFFORT = 1 << 12

---The asking rule with the successor that its function returned.
---@param asking morphogen.WrittenRule
---@param successor string
---@return morphogen.RuleTable
local function compile(asking, successor)
  local scope = asking.scope
  local source = { text = successor, path = asking.source.path, fail = scope.program.fail }
  local rule = assembler.opening(scope, source, notation.word(source, scope))
  rule.left, rule.predecessor, rule.right = asking.left, asking.predecessor, asking.right
  return assembler.table(scope.program, { rule })
end

---@param word morphogen.Derivation
---@param running any
---@param rule morphogen.AssembledRule
---@param seed integer
---@return string successor
local function call(word, running, rule, seed)
  local arguments, constants = {}, {}
  for i, parameter in ipairs(rule.parameters) do
    arguments[i] = running:register(parameter.register)
  end
  for name, place in pairs(rule.written.scope.constants) do
    constants[name] = word.constants[place]
  end
  arguments[#arguments + 1] = constants
  arguments[#arguments + 1] = core.unit(seed, "chance")

  local successor = rule.written.call(table.unpack(arguments))
  if type(successor) ~= "string" or #successor > declaration.MAX_TEXT then
    local problem = "expected the function to return a successor as a string of at most %d bytes, got %s"
    word.program.fail(rule.written.source.path, problem:format(declaration.MAX_TEXT, text.show(successor)))
  end
  return successor
end

---Returns what answers one pass. Nothing is remembered between passes, so earlier calls never change the effort.
---@param word morphogen.Derivation
---@param running any the core's pass
---@param when string
---@return fun(rule: morphogen.AssembledRule, seed: integer)
return function(word, running, when)
  local compiled = Cache.new(REMEMBERED)
  return function(rule, seed)
    local successor = call(word, running, rule, seed)
    local key, effort = rule.order .. " " .. successor, CALL_EFFORT
    local answer = compiled:get(key)
    if not answer then
      answer = compiled:put(key, compile(rule.written, successor))
      effort = effort + READING_EFFORT + BYTE_EFFORT * #successor
    end
    local site, a, b = running:answer(answer.core, effort)
    if site then
      arithmetic.refuse(answer.sites[site], a, b, when)
    end
  end
end
