-- Walks a formula and emits its operations. Paint sends them to the core's assembler, and a plant's poses to their own
-- register code, so both have the same names, functions and messages.
local Cache = require "morphogen.support.cache"
local constants = require "morphogen.formula.constants"
local errors = require "morphogen.support.errors"
local functions = require "morphogen.formula.functions"
local parse = require "morphogen.formula.parse"
local text = require "morphogen.support.text"
local work = require "morphogen.support.work"

-- Lua's stack must hold this many calls and `let` names inside one another.
local MAX_DEPTH = 5000

-- A formula gives the same value each time that it is worked out, so it has no draws.
local NO_DRAWS = "only rules draw random numbers; use noise, or in a pose vary1"
local ELSEWHERE = { random = NO_DRAWS, normal = NO_DRAWS, sample = "only paint has grids to sample" }

---A formula's tree as one list, with each call before its arguments. A node takes three places: its number or its name,
---its count of arguments or else false, and its column. This is a fifth of the tree's size, and quicker to walk.
---@alias morphogen.FlatFormula (string|number|false)[]

local NODE = 3

-- Many programs are different mixes of the same few formulas.
local flattened = Cache.new(1024)

---@param tree morphogen.Expression
---@param flat morphogen.FlatFormula
---@return morphogen.FlatFormula flat
local function flatten(tree, flat)
  local last, arguments = #flat, tree.arguments
  flat[last + 1], flat[last + 2], flat[last + 3] = tree.value or tree.name, arguments and #arguments or false, tree.at
  for _, argument in ipairs(arguments or {}) do
    flatten(argument, flat)
  end
  return flat
end

---A plain number for a constant, or else whatever the target uses for the result of an operation.
---@alias morphogen.Value any

---What a name stands for: a formula, or an input that the target reads.
---@class morphogen.Variable
---@field source? string|number its formula
---@field is_grid? boolean whether `sample` may read it, which stays true when a formula of the same name hides it
---@field value? morphogen.Value as it was last translated, or UNFINISHED while it is being translated

local UNFINISHED = {}

---@class morphogen.FormulaScope
---@field parent? morphogen.FormulaScope
---@field names table<string, morphogen.Variable>

---Where the operations go.
---@class morphogen.FormulaTarget
---@field op morphogen.Emit
---@field read fun(self: self, variable: morphogen.Variable): morphogen.Value the value of an input
---@field has fun(self: self, value: morphogen.Value): boolean whether an earlier value can still be used
---@field sample? fun(self: self, grid: morphogen.Variable, x: morphogen.Value, y: morphogen.Value): morphogen.Value

---One formula that is being translated.
---@class morphogen.Translation
---@field target morphogen.FormulaTarget
---@field source string
---@field flat morphogen.FlatFormula
---@field scope morphogen.FormulaScope
local Translation = {}
Translation.__index = Translation

---The value of a formula, with its names looked up from `scope` outwards. Throws a failure at a mistake.
---@param target morphogen.FormulaTarget
---@param source string|number
---@param scope morphogen.FormulaScope
---@param depth? integer of the calls and names that led to it
---@return morphogen.Value
local function translate(target, source, scope, depth)
  if type(source) == "number" then
    return source
  end
  local flat = flattened:get(source)
  local translation = setmetatable({ target = target, source = source, flat = flat, scope = scope }, Translation)
  if not flat then
    local tree, problem, at = parse(source)
    translation.flat = flattened:put(source, flatten(tree or translation:refuse(at, problem), {}))
  end
  return (translation:value(1, depth or 0))
end

---@param at? integer
---@param problem? string
---@return any ... never
function Translation:refuse(at, problem)
  return errors.fail("bad_formula", "column %d of %s: %s", at, text.show(self.source), problem)
end

---@param scope morphogen.FormulaScope?
---@param name string?
---@return morphogen.Variable?
---@return morphogen.FormulaScope? home the innermost scope that has the name
local function find(scope, name)
  while scope and not scope.names[name] do
    scope = scope.parent
  end
  return scope and scope.names[name], scope
end

---@param scope morphogen.FormulaScope?
---@return string[]
local function names_in_reach(scope)
  local names = {}
  while scope do
    for name in pairs(scope.names) do
      names[name] = name:sub(1, 1) ~= "_" or nil -- a leading underscore marks the engine's own names
    end
    scope = scope.parent
  end
  return text.sorted_keys(names)
end

---@param name string
---@param at integer its column
---@param depth integer
---@return morphogen.Value
function Translation:name(name, at, depth)
  local target, variable, home = self.target, find(self.scope, name)
  if not variable and constants[name] then
    return constants[name]
  elseif not (variable and home) then
    -- Any letter is one slip from any other, so there is no guessing which was meant.
    local names = names_in_reach(self.scope)
    local advice = #name == 1 and names[1] and "try " .. text.series(names) or text.advice(name, names)
    return self:refuse(at, ("unknown name %s; %s"):format(text.show(name), advice))
  elseif variable.value == UNFINISHED then
    self:refuse(at, ("%s is defined by itself"):format(text.show(name)))
  end
  if not (variable.value and target:has(variable.value)) then
    variable.value = UNFINISHED
    variable.value = variable.source and translate(target, variable.source, home, depth + 1) or target:read(variable)
  end
  return variable.value
end

---@param place integer
---@param depth integer
---@return morphogen.Value
---@return integer following
function Translation:sample(place, depth)
  local count, at, name, of_first = table.unpack(self.flat, place + 1, place + NODE + 1)
  local grid = count == 3 and not of_first and find(self.scope, name --[[@as string]])
  if not (grid and grid.is_grid) then
    return self:refuse(at --[[@as integer]], "expected sample(grid, x, y), with the name of a grid")
  end
  local x, second = self:value(place + 2 * NODE, depth + 1)
  local y, following = self:value(second, depth + 1)
  return self.target:sample(grid, x, y), following
end

---@param name string
---@param count integer of the arguments that it is given
---@param at integer its column
---@return morphogen.FormulaFunction
function Translation:find_function(name, count, at)
  local called = functions[name]
  if not called then
    local advice = ELSEWHERE[name] or text.advice(name, text.sorted_keys(functions))
    self:refuse(at, ("unknown function %s; %s"):format(text.show(name), advice))
  elseif count < called.fewest or count > called.most then
    local wanted = called.fewest == called.most and called.most or ("%d to %d"):format(called.fewest, called.most)
    self:refuse(at, ("%s takes %s arguments, not %d"):format(name, wanted, count))
  end
  return called
end

---@param called morphogen.FormulaFunction
---@param count integer of its arguments
---@param place integer of the first
---@param depth integer of them
---@return morphogen.Value
---@return integer following
function Translation:call(called, count, place, depth)
  work.pause()
  if count == 2 then -- most calls are operators, which need no list
    local left, second = self:value(place, depth)
    local right, following = self:value(second, depth)
    return called.build(self.target.op, left, right), following
  end
  local values = {}
  for i = 1, count do
    values[i], place = self:value(place, depth)
  end
  return called.build(self.target.op, table.unpack(values)), place
end

---@param place integer of a node in the flat formula
---@param depth integer
---@return morphogen.Value
---@return integer following the place after that node and its arguments
function Translation:value(place, depth)
  local flat = self.flat
  local head = flat[place]
  local count = flat[place + 1] --[[@as integer|false]]
  local at = flat[place + 2] --[[@as integer]]
  if type(head) ~= "string" then
    return head, place + NODE
  elseif depth > MAX_DEPTH then
    return self:refuse(at, ("calls and names lie more than %d deep"):format(MAX_DEPTH))
  elseif not count then
    return self:name(head, at, depth), place + NODE
  elseif head == "sample" and self.target.sample then
    return self:sample(place, depth)
  end
  return self:call(self:find_function(head, count, at), count, place + NODE, depth + 1)
end

return translate
