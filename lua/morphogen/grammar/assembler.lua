-- Turns written rules into one of the core's rule tables.
local alphabet = require "morphogen.grammar.alphabet"
local arithmetic = require "morphogen.grammar.arithmetic"
local core = require "morphogen.core"
local scopes = require "morphogen.grammar.scope"
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"
local tokens = require "morphogen.grammar.tokens"
local work = require "morphogen.support.work"

local assembler = {}

---@class morphogen.RuleTable
---@field core userdata
---@field rules morphogen.AssembledRule[] in the core's order
---@field sites morphogen.RuleSite[]
---@field is_random boolean

---@class morphogen.AssembledRule
---@field written morphogen.WrittenRule
---@field predecessor integer
---@field parameters { name: string, register: integer, at: integer }[] in the order of writing
---@field order? integer its own number in its table
---@field [string] any what the core reads

-- The predecessor of an axiom, which no text can name.
assembler.START = 0

---Gives each parameter of a rule's pattern its register, in the order in which the core fills them.
---@param written morphogen.WrittenRule
---@param rule morphogen.AssembledRule
---@param names table<string, integer>
local function bind_pattern(written, rule, names)
  local register, bound = 0, {}
  local function bind(module)
    local packed = scopes.module(written.scope, module, written.source)
    for i, argument in ipairs(module.arguments) do
      if argument.kind ~= "name" then
        tokens.refuse(written.source, argument.at, 'expected a name; test a value in a condition, after ":"')
      elseif bound[argument.name] and argument.name ~= "_" then
        tokens.refuse(written.source, argument.at, ("%s names two parameters"):format(text.show(argument.name)))
      end
      bound[argument.name], names[argument.name] = true, register + i - 1
      table.insert(rule.parameters, { name = argument.name, register = register + i - 1, at = argument.at })
    end
    register = register + select(2, alphabet.unpack(packed))
    if register > arithmetic.MAX_BOUND then
      tokens.refuse(written.source, module.at, ("a rule matches at most %d parameters"):format(arithmetic.MAX_BOUND))
    end
    return packed
  end

  rule.predecessor = bind(written.predecessor)
  for i = #written.left, 1, -1 do
    table.insert(rule.left, bind(written.left[i]))
  end
  for i, module in ipairs(written.right) do
    rule.right[i] = bind(module)
  end
  table.sort(rule.parameters, function(a, b)
    return a.at < b.at
  end)
end

---The place, from 0, of the module that carries on as the predecessor: the first of its name, on its own branch if
---possible, or else a lone successor. It is past the end when there is none.
---@param written morphogen.WrittenRule
---@return integer
local function find_heir(written)
  local name, successor = written.predecessor and written.predecessor.name, written.successor
  local lasting = written.scope.program.lasting
  if not name or (lasting and not lasting[name]) then
    return #successor
  end
  local depth, lateral = 0, nil
  for i, module in ipairs(successor) do
    depth = depth + (module.name == "[" and 1 or module.name == "]" and -1 or 0)
    if module.name == name and depth == 0 then
      return i - 1
    end
    lateral = lateral or (module.name == name and i - 1)
  end
  return lateral or (#successor == 1 and not lasting and 0) or #successor
end

---@param written morphogen.WrittenRule
---@param rule morphogen.AssembledRule
---@param block morphogen.Block
local function write_successor(written, rule, block)
  local seen = {}
  for i, module in ipairs(written.successor) do
    rule.successor[i] = scopes.module(written.scope, module, written.source)
    -- A salt comes from the name and not the place, so adding a module to a rule changes no other module's draws.
    seen[module.name] = (seen[module.name] or 0) + 1
    rule.salts[i] = core.random.key(module.name, seen[module.name])
    for place = 1, select(2, alphabet.unpack(rule.successor[i])) do
      local is_answered = scopes.is_query(module) and place <= 3
      local register = is_answered and arithmetic.literal(block, 0)
        or arithmetic.compile(block, module.arguments[place])
      table.insert(rule.values, register)
    end
  end
end

---Whether a rule's predecessor stays as it is inside the rule's own successor. It does for an interpretation, unless a
---listing gives those a maximum depth; then they go on for as long as their conditions hold.
---@param written morphogen.WrittenRule
---@return boolean
local function is_drawn_once(written)
  if written.kind ~= "interpret" or not written.scope.fields.interprets_deeply then
    return written.kind == "interpret"
  end
  return not written.condition and tables.set_of(written.successor, "name")[written.predecessor.name] == true
end

---@param written morphogen.WrittenRule
---@param file morphogen.RegisterFile
---@return morphogen.AssembledRule
local function assemble_rule(written, file)
  local names = { age = written.scope.program.has_ages and arithmetic.AGE or nil }
  for name, place in pairs(written.scope.constants) do
    names[name] = arithmetic.AGE + place
  end
  local function new_block()
    return { file = file, source = written.source, names = names, scope = written.scope, code = {} }
  end

  local block = new_block()
  ---@type morphogen.AssembledRule
  local rule = {
    written = written,
    predecessor = assembler.START,
    parameters = {},
    left = {},
    right = {},
    asks = written.call ~= nil,
    is_drawing = is_drawn_once(written),
    successor = {},
    salts = {},
    code = block.code,
    values = {},
    heir = find_heir(written),
  }
  if written.predecessor then
    bind_pattern(written, rule, names)
  end
  if written.condition or written.before then
    local test = new_block()
    arithmetic.assign(test, written.before)
    local result = written.condition and arithmetic.compile(test, written.condition) or arithmetic.literal(test, 1)
    rule.condition = { code = test.code, result = result }
  end
  if written.weight then
    local test = new_block()
    rule.weight = { code = test.code, result = arithmetic.compile(test, written.weight) }
  end
  arithmetic.assign(block, written.after)
  write_successor(written, rule, block)
  return rule
end

---Builds a table whose rules are tried in the order given. Every symbol must be in the alphabet by now.
---@param program morphogen.GrammarProgram
---@param written morphogen.WrittenRule[]
---@param blanks? morphogen.Blanks
---@return morphogen.RuleTable
function assembler.table(program, written, blanks)
  local file = arithmetic.new_file(#program.constants, blanks)
  local rules, is_random = {}, false
  for i, rule in ipairs(written) do
    rules[i] = assemble_rule(rule, file)
    rules[i].order = alphabet.unpack(rules[i].predecessor) * #written + i
    is_random = is_random or rule.weight ~= nil or rule.call ~= nil
    work.pause()
  end
  table.sort(rules, function(a, b)
    return a.order < b.order
  end)
  local description = {
    symbol_count = program.symbols.count,
    ignored = program.ignored,
    registers = file.values,
    rules = rules,
  }
  return {
    core = core.grammar.rule_table(description),
    rules = rules,
    sites = file.sites,
    is_random = is_random or file.is_random == true,
  }
end

---A rule that makes the given modules out of nothing, as an axiom does.
---@param scope morphogen.GrammarScope
---@param source morphogen.RuleText
---@param modules morphogen.WrittenModule[]
---@return morphogen.WrittenRule
function assembler.opening(scope, source, modules)
  ---@diagnostic disable-next-line: missing-fields
  return { scope = scope, source = source, left = {}, right = {}, successor = modules }
end

return assembler
