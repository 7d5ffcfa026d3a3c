-- Warns of symbols that mean nothing here but do in another tool, and of a figure in which nothing is drawn.
local alphabet = require "morphogen.grammar.alphabet"
local scopes = require "morphogen.grammar.scope"
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"
local words = require "morphogen.grammar.word"

local hints = {}

local HOUDINI, CPFG, FRACTINT = 'dialect = "houdini"', 'dialect = "cpfg"', 'dialect = "fractint"'

local FOREIGN = {
  ['"'] = "in Houdini it scales the step, so try " .. HOUDINI,
  ["”"] = "in Houdini it scales the step, so try " .. HOUDINI,
  ["~"] = "in Houdini it turns at random, so try " .. HOUDINI,
  ["?"] = "in Houdini it widens the stem, so try " .. HOUDINI,
  ["*"] = ("it is cpfg's empty successor and Houdini's half roll, so try %s or %s"):format(CPFG, HOUDINI),
  [";"] = ("it is cpfg's colour and Houdini's scaling of the angle, so try %s or %s"):format(CPFG, HOUDINI),
  [","] = ("in cpfg it changes the colour, so remove it or try %s"):format(CPFG),
  ["#"] = ("in cpfg it sets the width, so try %s; a comment needs words after its #"):format(CPFG),
  ["@"] = ("it starts cpfg's @O and scales Fractint's step, so try %s or %s"):format(CPFG, FRACTINT),
  ["<"] = "in Fractint it changes the colour, so try " .. FRACTINT,
  [">"] = "in Fractint it changes the colour, so try " .. FRACTINT,
  ["="] = "write one rule on each line",
  ["—"] = 'for two turns write "--"',
}
local DIGIT = "a number goes in parentheses, as in /(30); for Fractint's numbers try " .. FRACTINT
local TAKES_NUMBERS = tables.set_of { "/", "\\", "+", "-", "&", "^" }

local MOST_LETTERS = 4

---The symbols that a program draws, binds, rewrites or looks for.
---@param program morphogen.GrammarProgram
---@return table<integer, boolean>
local function symbols_in_use(program)
  local used = tables.set_of(program.meanings, "symbol")
  for _, rule in ipairs(program.written) do
    for _, module in ipairs(tables.joined(tables.joined(rule.left, rule.right), { rule.predecessor })) do
      used[scopes.symbol(rule.scope, module, rule.source)] = true
    end
  end
  return used
end

---@param module morphogen.WrittenModule
---@param previous? morphogen.WrittenModule
---@return string?
local function hint_for(module, previous)
  if module.name:find "^[0-9]$" then
    return previous and TAKES_NUMBERS[previous.name] and not previous.arguments[1] and DIGIT or nil
  end
  -- The book writes a bare "~" before a surface.
  return (module.name ~= "~" or module.arguments[1]) and FOREIGN[module.name] or nil
end

---Adds a warning for the first use of each symbol that belongs to another tool.
---@param program morphogen.GrammarProgram
---@param warnings morphogen.GrammarWarning[]
function hints.find_foreign(program, warnings)
  local passed = symbols_in_use(program)
  for _, rule in ipairs(program.written) do
    local fields = rule.scope.fields
    for i, module in ipairs(not fields.dialect and rule.successor or {}) do
      local hint = not fields.modules[module.name] and hint_for(module, rule.successor[i - 1])
      local symbol = hint and scopes.symbol(rule.scope, module, rule.source)
      if symbol and not passed[symbol] then
        passed[symbol] = true
        local shown = text.show(rule.source.text)
        local problem = ("%s has the symbol %s, which the turtle skips; %s"):format(shown, module.name, hint)
        warnings[#warnings + 1] = { path = rule.source.path, problem = problem }
      end
    end
  end
end

---`A>B-->C` reads as a right context of B and a turn, where cpfg's long arrow is far likelier.
---@param program morphogen.GrammarProgram
---@param warnings morphogen.GrammarWarning[]
function hints.find_long_arrows(program, warnings)
  for _, rule in ipairs(program.written) do
    local last = rule.right[2] and rule.right[#rule.right]
    if last and rule.source.text:find("^%-%->", last.at) then
      local problem = '%s has a context that ends in the turn "-"; if "-->" is the arrow, put a space before it'
      warnings[#warnings + 1] = { path = rule.source.path, problem = problem:format(text.show(rule.source.text)) }
    end
  end
end

local DRAWING = tables.set_of { "draw", "frame", "draw_bearing", "close", "spawn", "mark", "ball", "pen" }

---Whether any rule writes a module that draws, or that may.
---@param program morphogen.GrammarProgram
---@return boolean
function hints.can_draw(program)
  local draws = {}
  for _, meaning in ipairs(program.meanings) do
    draws[meaning.symbol] = DRAWING[meaning.action]
  end
  for _, rule in ipairs(program.written) do
    for _, module in ipairs(rule.successor) do
      local binding = rule.scope.fields.modules[module.name]
      if draws[alphabet.unpack(scopes.module(rule.scope, module, rule.source))] or binding and binding.grammar then
        return true
      end
    end
    if rule.call then
      return true
    end
  end
  return false
end

---Says why a word's figure is empty, and how to make its letters draw.
---@param word morphogen.Derivation
---@return string
function hints.empty_figure(word)
  local program, bindings = word.program, {}
  for symbol = 0, program.symbols.count - 1 do
    local name = program.symbols.names[symbol]
    local is_letter = name and name:find "^[A-Za-z0-9_]+$" and name ~= "_"
    if is_letter and #bindings < MOST_LETTERS and words.count(word.core, symbol) > 0 then
      bindings[#bindings + 1] = ('%s = { as = "F" }'):format(name:find "^[0-9]" and ("[%q]"):format(name) or name)
    end
  end
  local binding = ("modules = { %s }"):format(bindings[1] and table.concat(bindings, ", ") or 'A = { as = "F" }')
  if hints.can_draw(program) then
    local problem = "the grammar draws nothing at step %d; try other steps, or make letters draw with %s"
    return problem:format(word.steps, binding)
  end
  return "the grammar draws nothing, as only F and G draw a line; make other letters draw with " .. binding
end

return hints
