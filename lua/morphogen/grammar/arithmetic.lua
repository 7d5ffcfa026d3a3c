-- Turns the expressions of rules into the core's register code.
local constants = require "morphogen.formula.constants"
local core = require "morphogen.core"
local dialects = require "morphogen.grammar.dialects"
local formula_functions = require "morphogen.formula.functions"
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"
local tokens = require "morphogen.grammar.tokens"

local arithmetic = {}

local OPERATIONS = core.grammar.OPERATIONS
local MAX_SIZE = 60000 -- registers and instructions together, each of which the core numbers in 16 bits
local MAX_MACRO_DEPTH = 32
local NUMBERS_PER_INSTRUCTION = 6

arithmetic.MAX_BOUND = 128 -- the registers before this one take matched parameters
arithmetic.AGE = arithmetic.MAX_BOUND -- and the constants follow this one

---Numbers of a text whose values are given at each use, in the registers that follow the constants.
---@class morphogen.Blanks
---@field source morphogen.RuleText
---@field places integer[] the first byte of each

---Where an instruction was written.
---@alias morphogen.RuleSite { source: morphogen.RuleText, at: integer, name: string }

---The registers of one rule table.
---@class morphogen.RegisterFile
---@field values number[] register n starts as item n + 1
---@field literals table<number, integer>
---@field sites morphogen.RuleSite[] by instruction
---@field is_random? boolean
---@field blanks? morphogen.Blanks
---@field blank_registers table<integer, integer> by byte

---@class morphogen.MacroArgument
---@field tree morphogen.Expression
---@field block morphogen.Block where it was written

---Where code is being written.
---@class morphogen.Block
---@field file morphogen.RegisterFile
---@field source morphogen.RuleText
---@field names table<string, integer> registers
---@field scope morphogen.GrammarScope
---@field arguments? table<string, morphogen.MacroArgument> of the macro that it is in
---@field depth? integer of macros inside macros
---@field code integer[] six numbers for each instruction

-- The functions that only rules have. The others are those of formulas.
local DRAWS = { random = { fewest = 0, most = 2 }, normal = { fewest = 0, most = 2 } }
local FUNCTIONS = tables.merged(formula_functions, DRAWS)

-- The values of the arguments that a call leaves out.
local DEFAULTS = { normal = { 0, 1 }, hypot = { 0, 0, 0 }, clamp = { 0, 0, 1 }, noise = { 0, 0, 0 } }

local OPERATORS = { ["%"] = "mod", ["^"] = "pow" }

---@param constant_count integer
---@param blanks? morphogen.Blanks
---@return morphogen.RegisterFile
function arithmetic.new_file(constant_count, blanks)
  local values, blank_registers = {}, {}
  for i = 1, arithmetic.AGE + 1 + constant_count do
    values[i] = 0
  end
  for _, at in ipairs(blanks and blanks.places or {}) do
    blank_registers[at], values[#values + 1] = #values, 0
  end
  return { values = values, literals = {}, sites = {}, blanks = blanks, blank_registers = blank_registers }
end

---@param block morphogen.Block
---@param value number
---@return integer
local function new_register(block, value)
  local values = block.file.values
  if #values + #block.file.sites >= MAX_SIZE then
    block.source.fail(block.source.path, "the rules hold too much arithmetic; split them between tables")
  end
  values[#values + 1] = value
  return #values - 1
end

---@param block morphogen.Block
---@param value number
---@return integer register
function arithmetic.literal(block, value)
  local literals = block.file.literals
  literals[value] = literals[value] or new_register(block, value)
  return literals[value]
end

---@param block morphogen.Block
---@param tree morphogen.Expression
---@param operation string
---@param operands integer[]
---@param result? integer a new register by default
---@return integer result
local function emit(block, tree, operation, operands, result)
  local sites, code = block.file.sites, block.code
  result = result or new_register(block, 0)
  sites[#sites + 1] = {
    source = block.source,
    at = tree.at,
    name = tree.name --[[@as string]],
  }
  local instruction = { OPERATIONS[operation], result, operands[1], operands[2] or 0, operands[3] or 0, #sites }
  tables.append(code, instruction)
  return result
end

---Copies an expression into `result`, unless the skip passes over it.
---@param block morphogen.Block
---@param tree morphogen.Expression
---@param skip "skip_if"|"skip_unless"
---@param test integer
---@param result integer
local function emit_guarded(block, tree, skip, test, result)
  emit(block, tree, skip, { test }, 0)
  local start = #block.code
  local skip_length = start - NUMBERS_PER_INSTRUCTION + 2 -- where other instructions have their result
  emit(block, tree, "copy", { arithmetic.compile(block, tree) }, result)
  block.code[skip_length] = (#block.code - start) // NUMBERS_PER_INSTRUCTION
end

---As in Lua, `and` and `or` give one of their operands, and only work out the one that they need.
---@param block morphogen.Block
---@param tree morphogen.Expression
---@return integer
local function compile_choice(block, tree)
  local arguments = tree.arguments or {}
  local test = arithmetic.compile(block, arguments[1])
  local result = emit(block, tree, "copy", { test })
  emit_guarded(block, arguments[2], tree.name == "or" and "skip_if" or "skip_unless", test, result)
  if tree.name == "select" then
    emit_guarded(block, arguments[3], "skip_if", test, result)
  end
  return result
end

---Refuses a name that means nothing here, and says so if it does in the grammar's dialect or in another.
---@param block morphogen.Block
---@param tree morphogen.Expression
---@param advice string
---@return any never
local function refuse_unknown(block, tree, advice)
  local name, dialect = tree.name, block.scope.dialect
  local lacked = dialect.lacks_names and dialect.lacks_names[name]
  if lacked then
    tokens.refuse(block.source, tree.at, ("%s's %s, which %s, is not supported"):format(dialect.title, name, lacked))
  end
  for _, other in ipairs(tree.arguments and not dialect.title and text.sorted_keys(dialects) or {}) do
    if (" " .. table.concat(dialects[other].defines or {}, " ")):find(" " .. name .. "(", 1, true) then
      advice = ('%s has it, so try dialect = "%s"'):format(dialects[other].title, other)
    end
  end
  local problem = ("unknown %s %s; %s"):format(tree.arguments and "function" or "name", text.show(name), advice)
  return tokens.refuse(block.source, tree.at, problem)
end

---@param block morphogen.Block
---@param tree morphogen.Expression
---@param fewest integer
---@param most integer
local function check_count(block, tree, fewest, most)
  local count, wanted = #tree.arguments, fewest == most and most or fewest .. " to " .. most
  if count < fewest or count > most then
    local noun = wanted == 1 and "argument" or "arguments"
    tokens.refuse(block.source, tree.at, ("%s takes %s %s, got %d"):format(tree.name, wanted, noun, count))
  end
end

---@param block morphogen.Block
---@param tree morphogen.Expression
local function check_call(block, tree)
  local called = FUNCTIONS[tree.name]
  if not called then
    local is_value = block.names[tree.name] or block.scope.macros[tree.name]
    local advice = is_value and 'to multiply, write "*"' or text.advice(tree.name, text.sorted_keys(FUNCTIONS))
    refuse_unknown(block, tree, advice)
  end
  check_count(block, tree, called.fewest, called.most)
end

---@param block morphogen.Block
---@param tree morphogen.Expression
---@return integer
local function compile_call(block, tree)
  local name = OPERATORS[tree.name] or tree.name
  if name == "and" or name == "or" or name == "select" then
    return compile_choice(block, tree)
  end
  local operands = {}
  for i, argument in ipairs(tree.arguments or {}) do
    operands[i] = arithmetic.compile(block, argument)
  end
  local defaults = DEFAULTS[name] or {}
  for i = #operands + 1, #defaults do
    operands[i] = arithmetic.literal(block, defaults[i])
  end
  block.file.is_random = block.file.is_random or name == "random" or name == "normal"

  if name == "random" and #operands < 2 then
    operands = { arithmetic.literal(block, 0), operands[1] or arithmetic.literal(block, 1) }
  elseif name == "atan" and #operands == 2 then
    name = "atan2"
  elseif name == "log" and #operands == 2 then
    name, operands = "/", { emit(block, tree, name, { operands[1] }), emit(block, tree, name, { operands[2] }) }
  elseif name == "hypot" and #operands == 4 then
    operands = { emit(block, tree, name, operands), operands[4], arithmetic.literal(block, 0) }
  end
  while (name == "min" or name == "max") and #operands > 2 do
    operands[1] = emit(block, tree, name, { operands[1], table.remove(operands) })
  end
  return emit(block, tree, name, operands)
end

---As with the macros of C, a body's names mean what they do in the rule that uses it, and an argument is worked out
---each time that the body names it.
---@param block morphogen.Block
---@param tree morphogen.Expression its name, or a call of it
---@return integer
local function compile_macro(block, tree)
  local macro, depth, arguments = block.scope.macros[tree.name], (block.depth or 0) + 1, {}
  if depth > MAX_MACRO_DEPTH then
    local problem = "definitions nest more than %d deep; is %s defined by itself?"
    tokens.refuse(block.source, tree.at, problem:format(MAX_MACRO_DEPTH, text.show(tree.name)))
  elseif macro.parameters then
    check_count(block, tree, #macro.parameters, #macro.parameters)
  end
  for i, name in ipairs(macro.parameters or {}) do
    arguments[name] = { tree = tree.arguments[i], block = block }
  end
  local inside = setmetatable({ source = macro.source, depth = depth, arguments = arguments }, { __index = block })
  return arithmetic.compile(inside, macro.tree or tokens.expression(macro.source, macro.body))
end

---Adds an expression's code to a block, and returns the register that holds its value.
---@param block morphogen.Block
---@param tree morphogen.Expression
---@return integer
function arithmetic.compile(block, tree)
  local name, file = tree.name, block.file
  local macro, argument = block.scope.macros[name], (block.arguments or {})[name]
  if tree.kind == "call" and macro and macro.parameters then
    return compile_macro(block, tree)
  elseif tree.kind == "call" then
    check_call(block, tree)
    return compile_call(block, tree)
  elseif argument then
    return arithmetic.compile(argument.block, argument.tree)
  elseif block.names[name] then
    return block.names[name]
  elseif macro and not macro.parameters then
    return compile_macro(block, tree)
  elseif file.blank_registers[tree.at] and file.blanks.source == block.source then
    return file.blank_registers[tree.at]
  elseif tree.kind == "number" or constants[name] then
    return arithmetic.literal(block, tree.value or constants[name])
  end
  local known = text.sorted_keys(block.names)
  local advice = #name > 1 and text.nearest(name, known) and text.advice(name, known)
    or "make it a parameter of the predecessor, or one of the constants"
  return refuse_unknown(block, tree, advice)
end

---Adds the code of a rule's local variables, and gives each its register.
---@param block morphogen.Block
---@param assignments? morphogen.Assignment[]
function arithmetic.assign(block, assignments)
  for _, assignment in ipairs(assignments or {}) do
    local name, place = assignment.name, block.scope.constants[assignment.name]
    if place and block.names[name] == arithmetic.AGE + place then
      local problem = "%s is a constant, and global variables are not supported; pass it as a parameter"
      tokens.refuse(block.source, assignment.at, problem:format(text.show(name)))
    end
    block.names[name] = arithmetic.compile(block, assignment.value)
  end
end

---Throws the complaint for an instruction whose result was not a finite number.
---@param site morphogen.RuleSite
---@param a number its operands
---@param b number
---@param when string
---@return any never
function arithmetic.refuse(site, a, b, when)
  local name = site.name
  local problem = ("%s has no finite result for %s"):format(text.show(name), text.number(a))
  if (name == "/" or name == "%" or name == "mod") and b == 0 then
    problem = "division by zero"
  elseif FUNCTIONS[name].fewest > 1 then
    problem = problem .. " and " .. text.number(b)
  end
  return tokens.refuse(site.source, site.at, ("%s %s; guard it with a condition"):format(problem, when))
end

return arithmetic
