-- Expands the macros that stand for modules, such as `#define LEAF(s) [&F(s)]`, in the text of a successor or an axiom.
local declaration = require "morphogen.grammar.declaration"
local prose = require "morphogen.grammar.listing.prose"
local text = require "morphogen.support.text"
local tokens = require "morphogen.grammar.tokens"

local macros = {}

local NAME = "[A-Za-z_][A-Za-z0-9_]*"
local MAX_DEPTH = 32

---A macro's text with its arguments in place. In an expression each is put in parentheses, so it keeps its value.
---@param macro morphogen.Macro
---@param group? string its arguments, with their parentheses
---@return string? # nil for the wrong number of them
local function fill_in(macro, group)
  local arguments, count, first, inside = {}, 0, 1, (group or "()"):sub(2, -2)
  for comma in (inside:find "[^ ]" and prose.masked(inside) .. "," or ""):gmatch "()," do
    count = count + 1
    arguments[macro.parameters[count] or ""], first = inside:sub(first, comma - 1), comma + 1
  end
  local outside = macro.text:gsub("%b()", function(parenthesised)
    return ("("):rep(#parenthesised)
  end)
  local size = 0
  local filled = macro.text:gsub("()(" .. NAME .. ")", function(at, name)
    size = size + #(arguments[name] or "")
    if not arguments[name] or size > 2 * declaration.MAX_TEXT then -- a text so long is refused by the caller
      return name
    end
    return outside:sub(at, at) == "(" and "(" .. arguments[name] .. ")" or arguments[name]
  end)
  return count == #(macro.parameters or {}) and filled or nil
end

---@param written string
---@param defined table<string, morphogen.Macro>
---@param refuse fun(problem: string)
---@param depth integer
---@return string
local function expand(written, defined, refuse, depth)
  local pieces, size, copied, at = {}, 0, 0, 1
  while true do
    local first, last, name = written:find("([(A-Za-z_][A-Za-z0-9_]*)", at)
    if not first then
      return table.concat(pieces) .. written:sub(copied + 1)
    end
    local macro = defined[name]
    at = name:find "^%(" and first + #(written:match("^%b()", first) or "(") or last + 1
    if macro and macro.makes_modules then
      local group = macro.parameters and written:match("^%b()", at)
      local filled = fill_in(macro, group)
        or refuse(("%s takes %d arguments"):format(text.show(name), #macro.parameters))
      if depth == MAX_DEPTH or size + #filled > declaration.MAX_TEXT then
        refuse(("%s expands without end; is it defined by itself?"):format(text.show(name)))
      end
      local before = written:sub(copied + 1, first - 1)
      pieces[#pieces + 1] = ("%s %s "):format(before, expand(filled, defined, refuse, depth + 1))
      at, size = at + #(group or ""), size + #pieces[#pieces]
      copied = at - 1
    end
  end
end

---The source with its macros expanded from a byte on, or nil if it has none there.
---@param source morphogen.RuleText
---@param first integer
---@param defined table<string, morphogen.Macro>
---@return morphogen.RuleText?
function macros.expand(source, first, defined)
  local tail = source.text:sub(first)
  local expanded = expand(tail, defined, function(problem)
    tokens.refuse(source, first, problem)
  end, 0)
  if expanded == tail then
    return nil
  end
  return { text = source.text:sub(1, first - 1) .. expanded, path = source.path, fail = source.fail }
end

return macros
