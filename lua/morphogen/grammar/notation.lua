-- Reads `left < predecessor(x, y) > right : condition -> successor : weight`. docs/grammars.md defines the notation.
local parse_expression = require "morphogen.formula.parse"
local text = require "morphogen.support.text"
local tokens = require "morphogen.grammar.tokens"

local notation = {}

local MAX_ARITY = 31
local MAX_CONTEXT = 32

---@class morphogen.WrittenModule
---@field name string
---@field at integer
---@field arguments morphogen.Expression[]
---@field scope? morphogen.GrammarScope if not its rule's

---@class morphogen.WrittenRule
---@field source morphogen.RuleText
---@field left morphogen.WrittenModule[]
---@field predecessor morphogen.WrittenModule
---@field right morphogen.WrittenModule[]
---@field condition? morphogen.Expression
---@field successor morphogen.WrittenModule[]
---@field weight? morphogen.Expression
---@field call? function makes the successor
---@field kind? "decompose"|"interpret"
---@field scope morphogen.GrammarScope

---The names that a grammar has declared.
---@class morphogen.Lexicon
---@field known table<string, boolean> with the turtle's own
---@field long table<string, string[]> by first byte, longest first
---@field is_strict boolean whether other letters are refused

---@param source morphogen.RuleText
---@param first integer
---@param last integer
---@return morphogen.Expression
local function read_expression(source, first, last)
  local tree, problem, at = parse_expression(source.text, first, last)
  return tree or tokens.refuse(source, at --[[@as integer]], problem --[[@as string]])
end

---The expression that some tokens spell.
---@param source morphogen.RuleText
---@param list morphogen.Token[] not empty
---@return morphogen.Expression
local function read_span(source, list)
  return read_expression(source, list[1].at, list[#list].rest - 1)
end

---@param source morphogen.RuleText
---@param group morphogen.Token
---@return morphogen.Expression[]
local function read_arguments(source, group)
  if #group.commas >= MAX_ARITY then
    tokens.refuse(source, group.at, ("a module has at most %d parameters"):format(MAX_ARITY))
  elseif source.text:find("^%( *%)", group.at) then
    return {}
  end
  local arguments, first = {}, group.at + 1
  for i = 1, #group.commas + 1 do
    local ending = group.commas[i] or group.rest - 1
    arguments[i] = read_expression(source, first, ending - 1)
    first = ending + 1
  end
  return arguments
end

local LETTERS = "A-Za-z\x80-\xFF"

---@param source morphogen.RuleText
---@param at integer
---@param lexicon morphogen.Lexicon
local function refuse_name(source, at, lexicon)
  local first = at
  while first > 1 and source.text:find("^[A-Za-z]", first - 1) do
    first = first - 1
  end
  local known = text.sorted_keys(lexicon.known)
  local from_here = source.text:match("^[" .. LETTERS .. "][" .. LETTERS .. "0-9_]*", at)
  local whole = source.text:sub(first, at - 1) .. from_here
  local name = text.nearest(whole, known) and whole or from_here
  local advice = #name > 1 and text.nearest(name, known) and text.advice(name, known) or "declare it in modules"
  tokens.refuse(source, name == whole and first or at, ("unknown module %s; %s"):format(text.show(name), advice))
end

---@param source morphogen.RuleText
---@param token morphogen.Token
---@param lexicon morphogen.Lexicon
---@return string name
---@return integer rest the byte after it
local function read_name(source, token, lexicon)
  for _, name in ipairs(lexicon.long[token.char:sub(1, 1)] or {}) do
    if source.text:sub(token.at, token.at + #name - 1) == name then
      return name, token.at + #name
    end
  end
  if token.char == "(" then
    tokens.refuse(source, token.at, "these parameters belong to no module; put its name before them")
  elseif token.char == "→" then
    tokens.refuse(source, token.at, "an arrow cannot stand here; write one rule in each string")
  elseif lexicon.is_strict and not lexicon.known[token.char] and token.char:find("^[" .. LETTERS .. "]") then
    refuse_name(source, token.at, lexicon)
  end
  return token.char, token.rest
end

---@param source morphogen.RuleText
---@param modules morphogen.WrittenModule[]
local function check_brackets(source, modules)
  local open = {}
  for _, module in ipairs(modules) do
    if (module.name == "[" or module.name == "]") and #module.arguments > 0 then
      tokens.refuse(source, module.at, "a bracket takes no parameters")
    elseif module.name == "[" then
      open[#open + 1] = module.at
    elseif module.name == "]" and not table.remove(open) then
      tokens.refuse(source, module.at, 'unbalanced brackets: this "]" closes nothing; remove it or add a "["')
    end
  end
  if open[1] then
    tokens.refuse(source, open[#open], 'unbalanced brackets: this "[" is never closed; add a "]"')
  end
end

---@param source morphogen.RuleText
---@param list morphogen.Token[]
---@param lexicon morphogen.Lexicon
---@return morphogen.WrittenModule[]
local function read_modules(source, list, lexicon)
  local modules, rest = {}, 0
  local bare -- the last module, while it may still take parameters
  for _, token in ipairs(list) do
    if token.char == "(" and bare then
      bare.arguments, bare = read_arguments(source, token), nil
    elseif token.at >= rest and token.char ~= " " then
      bare = { at = token.at, arguments = {} }
      bare.name, rest = read_name(source, token, lexicon)
      modules[#modules + 1] = bare
    end
  end
  return modules
end

---@param source morphogen.RuleText
---@param list morphogen.Token[]
---@param lexicon morphogen.Lexicon
---@return morphogen.WrittenModule[]
local function read_word(source, list, lexicon)
  local modules = read_modules(source, list, lexicon)
  check_brackets(source, modules)
  return modules
end

---@param list? morphogen.Token[]
---@return boolean
local function is_blank(list)
  return not list or #list == 0 or (#list == 1 and list[1].char == "*")
end

---Splits a rule at its last arrow.
---@param list morphogen.Token[]
---@return morphogen.Token[]? head
---@return morphogen.Token[]? tail
local function split_at_arrow(list)
  local function char(i)
    return list[i] and list[i].char
  end
  for last = #list, 1, -1 do
    local first = char(last) == "→" and last or (char(last) == ">" and char(last - 1) == "-" and last - 1)
    if first then
      -- The long arrow, unless its first stroke is the only thing that could be a module.
      local before = char(first - 3)
      if char(first - 1) == "-" and char(first - 2) == " " and before and before ~= "<" and before ~= ">" then
        first = first - 1
      end
      return tokens.slice(list, 1, first - 1), tokens.slice(list, last + 1, #list)
    end
  end
  return nil
end

---Drops the book's label: the "p1 :" before a rule, or the "ω :" before an axiom.
---@param source morphogen.RuleText
---@param list morphogen.Token[]
---@param lexicon morphogen.Lexicon
---@param pattern string
---@return morphogen.Token[]
local function without_label(source, list, lexicon, pattern)
  local before, after = tokens.split(tokens.slice(list, 1, #list), ":")
  local label = after and before[1] and source.text:sub(before[1].at, before[#before].rest - 1)
  return label and label:find(pattern) and not lexicon.known[label] and after or list
end

---@param source morphogen.RuleText
---@param list morphogen.Token[]
---@param lexicon morphogen.Lexicon
---@param at integer where it should have been
---@return morphogen.WrittenModule
local function read_predecessor(source, list, lexicon, at)
  local modules = read_modules(source, list, lexicon)
  local first, second = modules[1], modules[2]
  if not first then
    tokens.refuse(source, at, "expected a module to rewrite")
  elseif second and source.text:find "%->.*%->" then
    tokens.refuse(source, second.at, "there are two arrows; write one rule in each string, or on each line")
  elseif second then
    local advice = ('use a context, as in "%s > %s", or declare a long name in modules'):format(first.name, second.name)
    if first.name == "F" and second.at == first.at + 1 then -- the book's F with a subscript
      advice = ('%s, as in %s = { as = "F" }'):format(advice, source.text:sub(first.at, list[#list].rest - 1))
    end
    tokens.refuse(source, second.at, "a rule rewrites one module, and this is a second; " .. advice)
  elseif first.name == "[" or first.name == "]" then
    tokens.refuse(source, first.at, "a bracket cannot be rewritten; cut a branch with %")
  end
  return first
end

---@param source morphogen.RuleText
---@param list? morphogen.Token[]
---@param lexicon morphogen.Lexicon
---@param is_left boolean
---@return morphogen.WrittenModule[]
local function read_context(source, list, lexicon, is_left)
  if is_blank(list) then
    return {}
  end
  local modules = read_modules(source, list --[[@as morphogen.Token[] ]], lexicon)
  for i, module in ipairs(modules) do
    if i > MAX_CONTEXT then
      tokens.refuse(source, module.at, ("a context has at most %d modules"):format(MAX_CONTEXT))
    elseif module.name == "<" or module.name == ">" then
      tokens.refuse(source, module.at, 'expected left < module > right; a comparison belongs after ":"')
    elseif is_left and (module.name == "[" or module.name == "]") then
      tokens.refuse(source, module.at, "a left context is the path to the root, which has no brackets; remove them")
    end
  end
  check_brackets(source, modules)
  return modules
end

---@param source morphogen.RuleText
---@param head morphogen.Token[]
---@param lexicon morphogen.Lexicon
---@return morphogen.WrittenRule
local function read_head(source, head, lexicon)
  local pattern, condition = tokens.split(head, ":")
  local left, rest, less = tokens.split(pattern, "<")
  local predecessor, right = tokens.split(rest or pattern, ">")
  local rule = {
    source = source,
    left = read_context(source, rest and left, lexicon, true),
    predecessor = read_predecessor(source, predecessor, lexicon, less and less.rest or 1),
    right = read_context(source, right, lexicon, false),
  }
  if condition and not is_blank(condition) then
    rule.condition = read_span(source, condition)
  end
  return rule
end

---Takes off the probability that the book prints over an arrow, and which a copy leaves before it: `F .33−→ FF`.
---After a context the same characters could be modules, and after a condition they could be part of it.
---@param source morphogen.RuleText
---@param head morphogen.Token[]
---@return morphogen.Token[] head
---@return morphogen.Expression? weight
local function without_probability(source, head)
  local spelled = {}
  for i, token in ipairs(head) do
    spelled[i] = #token.char == 1 and token.char or "?"
  end
  local first, rest = table.concat(spelled):match "^[^<>:]+ ()0?%.[0-9]+() ?%-?$"
  if not first then
    return head
  end
  return tokens.slice(head, 1, first - 1), read_span(source, tokens.slice(head, first, rest - 1))
end

---Reads a rule. One whose successor is a function needs no arrow.
---@param source morphogen.RuleText
---@param lexicon morphogen.Lexicon
---@param call? function
---@return morphogen.WrittenRule
function notation.rule(source, lexicon, call)
  local list = without_label(source, tokens.read(source), lexicon, "^p[0-9]+$")
  local head, tail = split_at_arrow(list)
  if not head and not call then
    tokens.refuse(source, #source.text + 1, 'expected an arrow, as in "A -> AB"')
  end
  local pattern, probability = without_probability(source, head or tokens.slice(list, 1, #list))
  local rule = read_head(source, pattern, lexicon)
  local successor, weight, colon = tokens.split(tail or {}, ":")
  rule.successor, rule.call, rule.weight = read_word(source, successor, lexicon), call, probability
  if call and successor[1] then
    tokens.refuse(source, successor[1].at, "the function makes the successor; remove this one")
  elseif colon and probability then
    tokens.refuse(source, colon.at, "the rule has a weight before its arrow too; remove one")
  elseif weight and colon then
    rule.weight = read_expression(source, colon.rest, weight[1] and weight[#weight].rest - 1 or colon.at)
  end
  return rule
end

---Reads an axiom, or what a function returned.
---@param source morphogen.RuleText
---@param lexicon morphogen.Lexicon
---@return morphogen.WrittenModule[]
function notation.word(source, lexicon)
  return read_word(source, without_label(source, tokens.read(source), lexicon, "^ω$"), lexicon)
end

---Reads a run of names, as `ignore` and `consider` hold.
---@param source morphogen.RuleText
---@param lexicon morphogen.Lexicon
---@return morphogen.WrittenModule[]
function notation.names(source, lexicon)
  return read_modules(source, tokens.read(source), lexicon)
end

---Reads a text that is one expression.
---@param source morphogen.RuleText
---@return morphogen.Expression
function notation.expression(source)
  return read_expression(source, 1, #source.text)
end

---Reads a name and then an expression, as follow `#define`.
---@param source morphogen.RuleText
---@param first integer
---@return string name
---@return morphogen.Expression
function notation.definition(source, first)
  local list = tokens.read(source)
  local _, definition = tokens.split(tokens.slice(list, 1, #list), " ")
  local name, value = tokens.split(definition or {}, " ")
  if not value or read_span(source, name).kind ~= "name" then
    tokens.refuse(source, first, 'expected a name and a value, as in "#define r1 0.9"')
  end
  return source.text:sub(name[1].at, name[#name].rest - 1), read_span(source, value --[[@as morphogen.Token[] ]])
end

return notation
