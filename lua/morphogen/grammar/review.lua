-- Finds rules that can never fire, conditions that do not mean what they seem to, and surfaces with no shape.
local alphabet = require "morphogen.grammar.alphabet"
local hints = require "morphogen.grammar.hints"
local review_fields = require "morphogen.grammar.unused"
local scopes = require "morphogen.grammar.scope"
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"
local unused = require "morphogen.support.unused"
local work = require "morphogen.support.work"

---@alias morphogen.GrammarWarning { path: string, problem: string }

---@param rule morphogen.WrittenRule
---@param module morphogen.WrittenModule
---@return integer
local function packed(rule, module)
  return scopes.module(rule.scope, module, rule.source)
end

---@param rule morphogen.WrittenRule
---@return morphogen.WrittenModule[]
local function pattern_of(rule)
  local modules = table.move(rule.left, 1, #rule.left, 2, { rule.predecessor })
  return tables.append(modules, rule.right)
end

---The modules that can ever be in a word, or nil when a function could make any.
---@param program morphogen.GrammarProgram
---@param inserted table<string, boolean>
---@return table<integer, boolean>?
local function find_reachable(program, inserted)
  local by_predecessor, reachable, queue = {}, {}, { program.written[1] }
  for _, rule in ipairs(program.written) do
    if rule.predecessor then
      local module = packed(rule, rule.predecessor)
      by_predecessor[module] = by_predecessor[module] or {}
      table.insert(by_predecessor[module], rule)
      if inserted[rule.predecessor.name] then
        reachable[module], queue[#queue + 1] = true, rule
      end
    end
  end
  for _, rule in ipairs(queue) do
    if rule.call then
      return nil
    end
    for _, written in ipairs(rule.successor) do
      local module = packed(rule, written)
      local woken = not reachable[module] and by_predecessor[module] or {}
      tables.append(queue, woken)
      reachable[module] = true
    end
    work.pause()
  end
  return reachable
end

---@param rule morphogen.WrittenRule
---@param reachable? table<integer, boolean>
---@return string?
local function find_absent(rule, reachable)
  for _, written in ipairs(reachable and pattern_of(rule) or {}) do
    local module = packed(rule, written)
    if reachable and not reachable[module] then
      local symbol, arity = alphabet.unpack(module)
      for other = 0, 31 do
        if reachable[alphabet.pack(symbol, other)] then
          return ("%s is written with %d parameters here, but made with %d"):format(written.name, arity, other)
        end
      end
      return ("nothing makes %s"):format(written.name)
    end
  end
  return nil
end

---@param rule morphogen.WrittenRule
---@param ignored table<integer, boolean>
---@return string?
local function find_impossible(rule, ignored)
  for i, module in ipairs(pattern_of(rule)) do
    if i > 1 and not module.name:find "^[][]$" and ignored[alphabet.unpack(packed(rule, module))] then
      return ("its context holds %s, which contexts ignore"):format(module.name)
    end
  end
  if rule.predecessor.name == "%" and not rule.kind then
    return "a cut is deleted before any rule sees it"
  elseif rule.condition and (rule.condition.value == 0 or rule.condition.name == "false") then
    return "its condition is never true"
  elseif rule.weight and rule.weight.value == 0 then
    return "its weight is 0"
  end
  return nil
end

---Whether an expression calls a macro, which may draw a random number.
---@param tree? morphogen.Expression
---@param macros table<string, morphogen.Macro>
---@return boolean
local function has_macro(tree, macros)
  for _, argument in ipairs(tree and tree.arguments or {}) do
    if has_macro(argument, macros) then
      return true
    end
  end
  return tree ~= nil and macros[tree.name] ~= nil
end

---Spells an expression with its parameters numbered, so that equal tests are equal text.
---@param tree morphogen.Expression
---@param places table<string, integer>
---@return string
local function spell(tree, places)
  local operands = {}
  for i, argument in ipairs(tree.arguments or {}) do
    operands[i] = spell(argument, places)
  end
  local name = tree.value and text.number(tree.value, 17) or places[tree.name] and "#" .. places[tree.name] or tree.name
  return ("%s(%s)"):format(name, table.concat(operands, ","))
end

---The rule's left side with each choice of its contexts and condition left out, ending with the whole of it. An
---earlier rule whose left side is any of these always takes the module first.
---@param rule morphogen.WrittenRule
---@return string[]
local function list_left_sides(rule)
  local places, sides, count = {}, {}, 0
  for side, modules in ipairs { { rule.predecessor }, rule.left, rule.right } do
    local codes = {}
    for i, module in ipairs(modules) do
      codes[i] = packed(rule, module)
      for _, argument in ipairs(module.arguments) do
        count = count + 1
        places[argument.name] = count
      end
    end
    sides[side] = table.concat(codes, " ")
  end
  local own, left, right = table.unpack(sides)
  local left_sides = {}
  for _, test in ipairs { "", not rule.before and rule.condition and spell(rule.condition, places) } do
    for _, contexts in ipairs { "<>", left .. "<>", "<>" .. right, left .. "<>" .. right } do
      left_sides[#left_sides + 1] = ("%s %s %s"):format(own, contexts, test)
    end
  end
  return left_sides
end

---Notes, for each rule of a list that an earlier one always beats, which that is.
---@param rules morphogen.WrittenRule[]
---@param reasons table<morphogen.WrittenRule, string>
local function find_shadowed(rules, reasons)
  local taken, drawn = {}, {}
  for _, rule in ipairs(rules) do
    local left_sides = list_left_sides(rule)
    local own, module = left_sides[#left_sides], packed(rule, rule.predecessor)
    for _, left_side in ipairs(left_sides) do
      -- A weighted rule takes part in any draw that an earlier weighted rule starts.
      if taken[left_side] and not (rule.weight and drawn[module]) then
        local advice = rule.weight and "give that one a weight too" or "put this one first"
        reasons[rule] = ("%s always applies before it; %s"):format(taken[left_side].source.path, advice)
      end
    end
    drawn[module] = drawn[module] or (rule.weight ~= nil and not reasons[rule])
    local may_decline = (rule.weight and (rule.weight.value or 0) == 0)
      or rule.before
      or has_macro(rule.condition, rule.scope.macros)
      or own:find "random%("
      or own:find "normal%("
    if not may_decline and not taken[own] then
      taken[own] = rule
    end
    work.pause()
  end
end

local ORDERINGS = { ["<"] = true, ["<="] = true, [">"] = true, [">="] = true }

---Whether an expression holds the likes of `1 < x < 5`, which is always true.
---@param tree? morphogen.Expression
---@return boolean
local function has_chain(tree)
  if not tree or not tree.arguments then
    return false
  end
  for _, argument in ipairs(tree.arguments) do
    if has_chain(argument) then
      return true
    end
  end
  return ORDERINGS[tree.name] and ORDERINGS[tree.arguments[1].name] or false
end

local BIND = "bind it, as in modules = { %s = { spawn = blade { length = 1, width = 0.5 } } }"

---Adds a warning for each of the book's surfaces that the grammar has not given a shape.
---@param program morphogen.GrammarProgram
---@param warnings morphogen.GrammarWarning[]
local function find_shapeless(program, warnings)
  local function warn(source, name, problem)
    local key = name:find "^~" and ("[%q]"):format(name) or name
    warnings[#warnings + 1] = { path = source.path, problem = (problem .. "; " .. BIND):format(name, key) }
  end
  for _, surface in ipairs(program.stand_ins) do
    warn(surface.source, surface.name, "a ball stands in for the surface %s")
  end
  local passed = tables.set_of(program.meanings, "symbol")
  for _, rule in ipairs(program.lists.interpret) do
    passed[alphabet.unpack(packed(rule, rule.predecessor))] = true
  end
  for _, rule in ipairs(program.written) do
    for i = 2, #rule.successor do
      local module = rule.successor[i]
      local mark = rule.successor[i - 1]
      local is_marked = mark.name == "~" and not mark.arguments[1] and not rule.scope.fields.dialect
      local symbol = is_marked and alphabet.unpack(packed(rule, module))
      if symbol and not passed[symbol] and module.name:find "^[A-Za-z]" then
        passed[symbol] = true
        warn(rule.source, module.name, "the surface ~%s draws nothing")
      end
    end
  end
end

---@param program morphogen.GrammarProgram
---@param inserted? table<string, boolean> modules that come into a word by other means than its rules
---@return morphogen.GrammarWarning[]
return function(program, inserted)
  local reachable, ignored = find_reachable(program, inserted or {}), tables.set_of(program.ignored)
  local shadowed, warnings = {}, tables.copy_list(program.warnings)
  for name, rules in pairs(program.lists) do
    if name ~= "axiom" then
      find_shadowed(rules, shadowed)
    end
  end
  for _, rule in ipairs(program.written) do
    local reason = rule.predecessor
      and (shadowed[rule] or find_impossible(rule, ignored) or find_absent(rule, reachable))
    if reason then
      local problem = ("%s can never fire: %s"):format(text.show(rule.source.text), reason)
      warnings[#warnings + 1] = { path = rule.source.path, problem = problem }
    elseif has_chain(rule.condition) then
      local problem = '%s compares the result of a comparison; for a range, write "a < x and x < b"'
      warnings[#warnings + 1] = { path = rule.source.path, problem = problem:format(text.show(rule.source.text)) }
    end
    work.pause()
  end
  find_shapeless(program, warnings)
  hints.find_foreign(program, warnings)
  hints.find_long_arrows(program, warnings)
  local function warn(path, why)
    warnings[#warnings + 1] = { path = path, problem = unused.PHRASE .. " " .. why }
  end
  if not inserted then -- a plant's fields are not its grammar's
    review_fields(program, warn)
  end
  if next(program.components) then
    work.load("morphogen.grammar.components").review(program, warn)
  end
  return warnings
end
