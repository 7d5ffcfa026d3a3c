-- What each symbol of a program means to the turtle, and the numbers that go with that.
local alphabet = require "morphogen.grammar.alphabet"
local assembler = require "morphogen.grammar.assembler"
local declaration = require "morphogen.grammar.declaration"
local notation = require "morphogen.grammar.notation"
local scopes = require "morphogen.grammar.scope"
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"

local meanings = {}

---A number of the grammar, or a table of one rule that works it out from the constants.
---@alias morphogen.Setting number|morphogen.RuleTable

---@class morphogen.TurtleMeaning: morphogen.TurtleCommand
---@field symbol integer
---@field amount morphogen.Setting

---A part to spawn, as the grammar wrote it.
---@class morphogen.Component
---@field name string
---@field path string
---@field spawn table
---@field takes_color? boolean whether it is painted in the turtle's colour

---@class morphogen.WrittenSurface
---@field name string
---@field symbol integer
---@field source morphogen.RuleText

local STAND_IN = { kind = "ball", radius = 1, detail = 0.6, paint = { 0.78, 0.14, 80 } }
local BALL = { kind = "ball", radius = 0.5, detail = 0.6 }
local AXES = { x = 0, y = 1, z = 2 }

---@param scope morphogen.GrammarScope
---@param path string
---@param amount number|string
---@return morphogen.Setting
local function compile_setting(scope, path, amount)
  if type(amount) == "number" then
    return amount
  end
  local source = scopes.source(scope, path, amount)
  local carrier = { name = "F", at = 1, arguments = { notation.expression(source) } }
  return assembler.table(scope.program, { assembler.opening(scope, source, { carrier }) })
end

---@param scope morphogen.GrammarScope
---@return table<string, morphogen.Setting>
local function compile_settings(scope)
  local fields, settings = scope.fields, {}
  for _, name in ipairs { "angle", "step", "width", "taper" } do
    settings[name] = fields[name] and compile_setting(scope, name, fields[name])
  end
  settings.elasticity = compile_setting(scope, "tropism.elasticity", fields.tropism and fields.tropism.elasticity or 0)
  return settings
end

---@param scope morphogen.GrammarScope
---@param name string
---@param settings table<string, morphogen.Setting>
---@return morphogen.TurtleCommand?
---@return morphogen.Setting? amount
local function find_command(scope, name, settings)
  local binding, path = scope.fields.modules[name] or {}, "modules." .. name
  if binding.turn then
    local action = binding.world and "world_turn" or "turn"
    local command = { action = action, axis = AXES[binding.axis or "y"], factor = 1 }
    return command, compile_setting(scope, path .. ".turn", binding.turn)
  elseif binding.scale then
    return { action = "scale_" .. binding.scale }, compile_setting(scope, path .. ".by", binding.by or 1)
  elseif binding.jitter or binding.ball then
    local action = binding.ball and "ball" or "jitter"
    return { action = action }, compile_setting(scope, ("%s.%s"):format(path, action), binding[action])
  elseif binding.spawn then
    return { action = "spawn" }, 1
  elseif scope.stand_ins[name] then
    return { action = "mark" }
  end
  local is_edge = scope.subscripted and scope.subscripted[name] and name:find "^F"
  local command = scope.dialect.symbols[binding.as or (is_edge and "F") or name]
  if binding.as and (not command or command.is_query or binding.as:find "[][%%]") then
    local problem = ('expected a symbol that moves or draws, such as "F", got %s'):format(text.show(binding.as))
    scope.program.fail(scope.path .. path .. ".as", problem)
  end
  if not command then
    return nil
  end
  return command, settings[command.setting] or command.amount and compile_setting(scope, path, command.amount)
end

---@param scope morphogen.GrammarScope
---@param module morphogen.WrittenModule
---@param source morphogen.RuleText
local function add_stand_in(scope, module, source)
  local name = module.name
  local is_bound = declaration.role_of(scope.fields.modules[name] or {}) or scope.dialect.symbols[name]
  if not is_bound and not scope.stand_ins[name] then
    scope.stand_ins[name] = true
    local surface = { name = name, symbol = scopes.symbol(scope, module, source), source = source }
    table.insert(scope.program.stand_ins, surface)
  end
end

---Gives a stand-in to each surface that `#include` names, or that the dialect has, and nothing defines. In the book and
---in other tools, surfaces are files.
---@param scope morphogen.GrammarScope
function meanings.read_includes(scope)
  for _, source in ipairs(scope.includes) do
    for _, module in ipairs(not scope.dialect.is_preprocessed and notation.names(source, scope) or {}) do
      if module.name:find "^[A-Za-z]" then
        add_stand_in(scope, module, source)
      end
    end
  end
  for _, rule in ipairs(scope.dialect.surfaces and scope.program.written or {}) do
    for _, module in ipairs(rule.scope == scope and rule.successor or {}) do
      if module.name:find(scope.dialect.surfaces) then
        add_stand_in(scope, module, rule.source)
      end
    end
  end
end

---The names in a grammar's successors. A function may write any name.
---@param scope morphogen.GrammarScope
---@return table<string, boolean>
local function names_written(scope)
  local names = {}
  for _, rule in ipairs(scope.program.written) do
    if rule.call then
      return scope.known
    end
    for _, module in ipairs(rule.scope == scope and rule.successor or {}) do
      names[module.name] = true
    end
  end
  return names
end

---Adds the meanings and components of one grammar to its program, and returns that grammar's settings.
---@param scope morphogen.GrammarScope
---@return table<string, morphogen.Setting>
function meanings.add(scope)
  local program, settings, is_written = scope.program, compile_settings(scope), names_written(scope)
  for _, name in ipairs(text.sorted_keys(tables.merged(scope.known, scope.subscripted, scope.stand_ins))) do
    local command, amount = find_command(scope, name, settings)
    local symbol = alphabet.add(program.symbols, scope.prefix .. name)
    if command and symbol then
      local meaning = { symbol = symbol, action = command.action, axis = command.axis, factor = command.factor }
      meaning.amount = amount or 0
      table.insert(program.meanings, meaning)
    end
    if command and symbol and (command.action == "spawn" or command.action == "mark") then
      local path = ("%smodules.%s.spawn"):format(scope.path, name)
      local spawn = scope.stand_ins[name] and STAND_IN or scope.fields.modules[name].spawn
      program.components[symbol] = { name = name, path = path, spawn = spawn }
    elseif command and symbol and command.action == "ball" and is_written[name] then
      program.components[symbol] = { name = name, path = scope.path .. "colors", spawn = BALL, takes_color = true }
    elseif command and command.action == "jitter" then
      program.has_keys = program.has_keys or is_written[name] == true
    end
  end
  return settings
end

return meanings
