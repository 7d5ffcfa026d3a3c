-- Turns the steps of an outline, which are formulas and the scopes that hold their names, into a program.
local core = require "morphogen.core"
local errors = require "morphogen.support.errors"
local translate = require "morphogen.formula.translate"
local work = require "morphogen.support.work"

local OPERATIONS = core.formula.OPERATIONS

---@class morphogen.PaintVariable: morphogen.Variable
---@field axis? "across"|"down"
---@field input? integer the place of its number or grid, or of an axis's first end
---@field grid_number? integer from 0, among the grids that are read

---@class morphogen.PaintScope: morphogen.FormulaScope
---@field parent? morphogen.PaintScope
---@field mask morphogen.Value

---@class morphogen.Program
---@field code string
---@field prologue integer
---@field length integer instructions, with the prologue's
---@field constants string floats for the uniforms that follow the inputs
---@field grids integer[] the places of the inputs that are read as grids

---@class morphogen.Compiler: morphogen.FormulaTarget
---@field assembler table<string, function> the core's; csrc/bind/formula/assembler.c lists its methods
---@field steps (string|table<string, string>)[]
---@field steps_taken integer
---@field inputs_taken integer
---@field scope morphogen.PaintScope the one that is open
---@field grids integer[]
local Compiler = {}
Compiler.__index = Compiler

---@param variable morphogen.PaintVariable
---@return integer
function Compiler:grid_number(variable)
  if not variable.grid_number then
    if #self.grids == core.formula.MAX_GRIDS then
      errors.fail("bad_formula", "the formulas read more than %d grids", core.formula.MAX_GRIDS)
    end
    variable.grid_number = #self.grids
    table.insert(self.grids, variable.input)
  end
  return variable.grid_number
end

---@param place integer
---@return morphogen.Value
function Compiler:input(place)
  return self.op("input", nil, nil, nil, place - 1)
end

---@param variable morphogen.PaintVariable
---@return morphogen.Value
function Compiler:read(variable)
  if variable.axis then
    return self.op("mix", self:input(variable.input), self:input(variable.input + 1), self.op(variable.axis))
  elseif variable.is_grid then
    return self.op("column", nil, nil, nil, self:grid_number(variable))
  end
  return self:input(variable.input)
end

---@param grid morphogen.PaintVariable
---@param x morphogen.Value
---@param y morphogen.Value
---@return morphogen.Value
function Compiler:sample(grid, x, y)
  return self.op("sample", x, y, nil, self:grid_number(grid))
end

---A value that was computed under a mask is lost when the mask ends, because a batch may have skipped it.
---@param value morphogen.Value
---@return boolean
function Compiler:has(value)
  return self.assembler:has(value)
end

---@return any a command, or one of its arguments
function Compiler:next_step()
  self.steps_taken = self.steps_taken + 1
  return self.steps[self.steps_taken]
end

---@param count integer
---@return integer place of the first
function Compiler:take_inputs(count)
  self.inputs_taken = self.inputs_taken + count
  return self.inputs_taken - count + 1
end

---The variable, in the open scope, whose name is the next step.
---@return morphogen.PaintVariable
function Compiler:next_variable()
  local names, name = self.scope.names, self:next_step()
  names[name] = names[name] or {}
  return names[name] --[[@as morphogen.PaintVariable]]
end

---What each command of an outline does. Each reads its own arguments from the steps that follow it.
---@type table<string, fun(compiler: morphogen.Compiler, command: string)>
local COMMANDS = {}

function COMMANDS.open(compiler)
  compiler.scope = { parent = compiler.scope, names = {}, mask = compiler.scope.mask }
  work.pause()
end

function COMMANDS.close(compiler)
  local scope = compiler.scope
  compiler.scope = scope.parent
  if scope.mask ~= scope.parent.mask then
    compiler.assembler:end_mask(scope.mask)
  end
end

function COMMANDS.let(compiler)
  local names = compiler.scope.names
  for name, source in pairs(compiler:next_step()) do
    if names[name] then
      names[name].source = source
    else
      names[name] = { source = source }
    end
  end
end

function COMMANDS.number(compiler, command)
  local variable = compiler:next_variable()
  variable.input, variable.is_grid = compiler:take_inputs(1), command == "grid"
end
COMMANDS.grid = COMMANDS.number

function COMMANDS.across(compiler, command)
  local variable = compiler:next_variable()
  variable.input, variable.axis, variable.is_grid = compiler:take_inputs(2), command, false
end
COMMANDS.down = COMMANDS.across

function COMMANDS.mask(compiler)
  local scope = compiler.scope
  scope.mask = compiler.op("mask", translate(compiler, compiler:next_step(), scope), scope.mask)
end

function COMMANDS.color(compiler)
  local operation, mask = compiler:next_step(), compiler.scope.mask
  local covers_all = operation == "over" and mask == 1
  compiler.op(covers_all and "fill" or operation, mask, nil, nil, compiler:take_inputs(3) - 1)
end

function COMMANDS.cut(compiler)
  compiler.op("cut", compiler.scope.mask)
end

function COMMANDS.output(compiler)
  compiler.op("output", translate(compiler, compiler:next_step(), compiler.scope))
end

---Throws a failure at a mistake in a formula.
---@param steps (string|table<string, string>)[]
---@param input_count integer
---@return morphogen.Program
return function(steps, input_count)
  if input_count > core.formula.MAX_INPUTS then
    errors.fail("bad_formula", "the formulas are given more than %d numbers", core.formula.MAX_INPUTS)
  end
  local assembler <close> = core.formula.assembler(input_count)
  local compiler = setmetatable({
    assembler = assembler,
    op = function(operation, a, b, c, extra)
      return assembler:emit(OPERATIONS[operation], a, b, c, extra)
    end,
    steps = steps,
    steps_taken = 0,
    inputs_taken = 0,
    scope = { names = {}, mask = 1 },
    grids = {},
  }, Compiler)
  for command in compiler.next_step, compiler do
    COMMANDS[command](compiler, command)
  end
  local program, problem = assembler:finish()
  errors.need(program, problem, "bad_formula").grids = compiler.grids
  return program
end
