-- Turns formulas, and the scopes that give their names meaning, into a program for the core.
local Assembler = require "morphogen.formula.assembler"
local Cache = require "morphogen.support.cache"
local core = require "morphogen.core"
local errors = require "morphogen.support.errors"
local functions = require "morphogen.formula.functions"
local parse = require "morphogen.formula.parse"
local text = require "morphogen.support.text"

-- Many programs are other mixes of the same few formulas.
local trees = Cache.new(1024)

---Where a run finds an input: `name` in the values of scope number `scope`.
---@class morphogen.Binding
---@field scope integer
---@field name string
---@field slot? integer among the uniforms; a grid has none

---@class morphogen.Program
---@field code string
---@field prologue integer
---@field uniforms number[]
---@field numbers morphogen.Binding[]
---@field grids morphogen.Binding[]
---@field color_slots table<integer, integer> by scope, the first of its colour's three uniforms

---@class morphogen.Compiler
---@field assembler morphogen.Assembler
---@field scopes morphogen.Scope[]
---@field program morphogen.Program
---@field grid_numbers table<string, integer>
---@field unfinished table<string, boolean> the `let` names being compiled
---@field op morphogen.Emit
local Compiler = {}
Compiler.__index = Compiler

---@param scopes morphogen.Scope[]
---@return morphogen.Compiler
function Compiler.new(scopes)
  local assembler = Assembler.new()
  return setmetatable({
    assembler = assembler,
    scopes = scopes,
    program = { numbers = {}, grids = {}, color_slots = {} },
    grid_numbers = {},
    unfinished = {},
    op = function(operation, a, b, c)
      return assembler:emit(operation, a, b, c)
    end,
  }, Compiler)
end

---@param source string
---@param at? integer
---@param problem? string
---@return any never
local function refuse(source, at, problem)
  return errors.fail("bad_formula", "column %d of %s: %s", at, text.show(source), problem)
end

---The innermost scope that has `name`, from number `index` outwards.
---@param index integer?
---@param name string
---@return integer?
function Compiler:find(index, name)
  while index do
    local scope = self.scopes[index]
    if scope.let[name] or scope.values[name] or scope.axes[name] then
      return index
    end
    index = scope.parent
  end
  return nil
end

---@param index integer?
---@return string[]
function Compiler:names_in_reach(index)
  local names = {}
  while index do
    local scope = self.scopes[index]
    for _, group in ipairs { scope.let, scope.values, scope.axes } do
      for name in pairs(group) do
        names[name] = true
      end
    end
    index = scope.parent
  end
  return text.sorted_keys(names)
end

---@param home integer
---@param name string
---@return integer
function Compiler:grid_number(home, name)
  local key, grids = home .. ":" .. name, self.program.grids
  if not self.grid_numbers[key] then
    if #grids == core.FORMULA_GRIDS then
      errors.fail("bad_formula", "the formulas read more than %d grids", core.FORMULA_GRIDS)
    end
    self.grid_numbers[key] = #grids
    grids[#grids + 1] = { scope = home, name = name }
  end
  return self.grid_numbers[key]
end

---@param home integer
---@param name string
---@return morphogen.Value
function Compiler:number_input(home, name)
  local input = self.assembler:input()
  table.insert(self.program.numbers, { scope = home, name = name, slot = input.slot })
  return input
end

---@param home integer the scope that has the name
---@param name string
---@return morphogen.Value
function Compiler:define(home, name)
  local scope, assembler = self.scopes[home], self.assembler
  if scope.let[name] then
    return self:formula(scope.let[name], home)
  elseif scope.axes[name] then
    local axis = scope.axes[name]
    local from, to = self:number_input(home, axis .. " from"), self:number_input(home, axis .. " to")
    return assembler:emit("mix", from, to, assembler:emit(axis))
  elseif type(scope.values[name]) == "number" then
    return self:number_input(home, name)
  end
  return assembler:emit("column", nil, nil, nil, self:grid_number(home, name))
end

---@param tree morphogen.Expression
---@param index integer
---@param source string
---@return morphogen.Value
function Compiler:name(tree, index, source)
  local name = tree.name --[[@as string]]
  local home = self:find(index, name)
  if not home then
    refuse(
      source,
      tree.at,
      ("unknown name %s; %s"):format(text.show(name), text.advice(name, self:names_in_reach(index)))
    )
  end
  ---@cast home integer
  local key = home .. ":" .. name
  if self.unfinished[key] then
    refuse(source, tree.at, ("%s is defined by itself"):format(text.show(name)))
  elseif not self.assembler.known[key] then
    self.unfinished[key] = true
    self.assembler:remember(key, self:define(home, name))
    self.unfinished[key] = nil
  end
  return self.assembler.known[key]
end

---@param tree morphogen.Expression
---@param index integer
---@param source string
---@return morphogen.Value
function Compiler:sample(tree, index, source)
  local arguments = tree.arguments or {}
  local name = #arguments == 3 and arguments[1].kind == "name" and arguments[1].name or ""
  local home = self:find(index, name)
  if not home or type(self.scopes[home].values[name]) ~= "userdata" then
    return refuse(source, tree.at, "expected sample(grid, x, y), with the name of a grid")
  end
  local x, y = self:tree(arguments[2], index, source), self:tree(arguments[3], index, source)
  return self.assembler:emit("sample", x, y, nil, self:grid_number(home, name))
end

---@param tree morphogen.Expression
---@param index integer
---@param source string
---@return morphogen.Value
function Compiler:tree(tree, index, source)
  if tree.kind == "number" then
    return self.assembler:constant(tree.value)
  elseif tree.kind == "name" then
    return self:name(tree, index, source)
  elseif tree.name == "sample" then
    return self:sample(tree, index, source)
  end
  local called, arguments = functions[tree.name], {}
  if not called then
    local advice = text.advice(tree.name, text.sorted_keys(functions))
    refuse(source, tree.at, ("unknown function %s; %s"):format(text.show(tree.name), advice))
  elseif #tree.arguments < called.fewest or #tree.arguments > called.most then
    local count = called.fewest == called.most and called.most or ("%d to %d"):format(called.fewest, called.most)
    refuse(source, tree.at, ("%s takes %s arguments, not %d"):format(tree.name, count, #tree.arguments))
  end
  for i, argument in ipairs(tree.arguments) do
    arguments[i] = self:tree(argument, index, source)
  end
  return called.build(self.op, table.unpack(arguments))
end

---The value of a formula, with its names looked up from scope number `index` outwards.
---@param source string
---@param index integer
---@return morphogen.Value
function Compiler:formula(source, index)
  local tree = trees:get(source)
  if not tree then
    local parsed, problem, at = parse(source)
    tree = trees:put(source, parsed or refuse(source, at, problem))
  end
  return self:tree(tree, index, source)
end

---@return morphogen.Program
function Compiler:finish()
  local program, assembler = self.program, self.assembler
  program.code, program.prologue, program.uniforms = assembler:pack(), #assembler.prologue, assembler.uniforms
  return program
end

return Compiler
