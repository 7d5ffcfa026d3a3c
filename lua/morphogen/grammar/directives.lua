-- The lines that head the book's listings: `#define name value`, `#include surfaces`, and `#ignore: symbols` or
-- `#consider: symbols`.
local notation = require "morphogen.grammar.notation"
local scopes = require "morphogen.grammar.scope"
local text = require "morphogen.support.text"
local tokens = require "morphogen.grammar.tokens"
local work = require "morphogen.support.work"

local directives = {}

local KEYWORDS = { define = true, include = true, ignore = true, consider = true }

---@param entry string|table of a list of rules
---@return string? keyword
---@return integer? rest the byte after it
function directives.keyword(entry)
  if type(entry) == "string" then
    local keyword, rest = entry:match "^[ \t\r\n]*#([a-z]+)()"
    if KEYWORDS[keyword] then
      return keyword, rest
    end
  end
  return nil
end

---A number is a constant, which a caller may replace. Anything else is worked out wherever its name stands.
---@param scope morphogen.GrammarScope
---@param source morphogen.RuleText
---@param rest integer
local function define(scope, source, rest)
  local name, value = notation.definition(source, rest)
  if not value then -- as the book declares some of its surfaces
    table.insert(scope.includes, { text = name, path = source.path, fail = source.fail })
    return
  elseif scope.constants[name] or scope.formulas[name] then
    tokens.refuse(source, rest + 1, ("%s is defined twice; remove one"):format(text.show(name)))
  end
  local negated = value.name == "negate" and value.arguments and #value.arguments == 1 and value.arguments[1].value
  if value.value or negated then
    scopes.add_constant(scope, name, value.value or -negated)
  else
    scope.formulas[name] = { source = source, tree = value }
  end
end

---A grammar that rewrites a letter with a subscript has such names throughout, without declaring them.
---@param scope morphogen.GrammarScope
---@return boolean
local function has_subscripts(scope)
  local fields = scope.fields
  local lists = { rules = fields.rules, decompose = fields.decompose, interpret = fields.interpret }
  for name, rules in pairs(fields.tables) do
    lists["tables." .. name] = rules
  end
  for _, list in ipairs(text.sorted_keys(lists)) do
    for i, entry in ipairs(lists[list]) do
      local source = scopes.source(scope, ("%s[%d]"):format(list, i), type(entry) == "table" and entry[1] or entry)
      if notation.rewrites_subscript(source, scope) then
        return true
      end
      work.pause()
    end
  end
  return false
end

---Obeys the directives among a grammar's `rules`, and notes how its names are written.
---@param scope morphogen.GrammarScope
function directives.read(scope)
  scope.subscripted = has_subscripts(scope) and {} or nil
  for i, entry in ipairs(scope.fields.rules) do
    local keyword, rest = directives.keyword(entry)
    local path = ("rules[%d]"):format(i)
    if keyword == "define" and rest then
      define(scope, scopes.source(scope, path, entry), rest)
    elseif keyword == "include" then
      table.insert(scope.includes, scopes.source(scope, path, entry:match("^[ :]*(.*)", rest)))
    elseif keyword then
      scopes.add_filter(scope, keyword, scopes.source(scope, path, entry:match("^[ :]*(.*)", rest)))
    end
  end
end

return directives
