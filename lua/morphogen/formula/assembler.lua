-- Gathers instructions for the core's evaluator. It computes each distinct value once, moves what is the same for all
-- cells into a prologue, and fits the rest into registers.
local core = require "morphogen.core"
local errors = require "morphogen.support.errors"
local work = require "morphogen.support.work"

local MAX_INSTRUCTIONS = 8192

---A value, and the instruction that makes it if it is computed.
---@class morphogen.Value
---@field id integer
---@field slot? integer its place among the uniforms, if it is the same for all cells
---@field constant? number
---@field operation? string
---@field operands? morphogen.Value[]
---@field extra? integer

---@class morphogen.Assembler
---@field uniforms number[] the constants, and zeros where inputs and the prologue's results go
---@field prologue morphogen.Value[]
---@field body morphogen.Value[]
---@field known table<any, morphogen.Value>
---@field learned any[] the keys of `known` for values that vary, oldest first
---@field count integer
local Assembler = {}
Assembler.__index = Assembler

-- These read or change the cells, so they never belong in the prologue.
local PER_CELL = { column = true, across = true, down = true }
local NO_RESULT = { skip = true, fill = true, over = true, tint = true, glow = true, cut = true, output = true }

---@return morphogen.Assembler
function Assembler.new()
  return setmetatable({ uniforms = { 0 }, prologue = {}, body = {}, known = {}, learned = {}, count = 0 }, Assembler)
end

---@return morphogen.Value
function Assembler:new_value()
  self.count = self.count + 1
  if self.count > MAX_INSTRUCTIONS then
    errors.fail("bad_formula", "the formulas take more than %d operations; simplify them", MAX_INSTRUCTIONS)
  end
  work.pause()
  return { id = self.count }
end

---A uniform that is given anew for each run.
---@return morphogen.Value
function Assembler:input()
  local value = self:new_value()
  self.uniforms[#self.uniforms + 1] = 0
  value.slot = #self.uniforms
  return value
end

---Lets `key` find `value` for as long as the value is sure to have been computed.
---@param key any
---@param value morphogen.Value
---@return morphogen.Value
function Assembler:remember(key, value)
  self.known[key] = value
  if not value.slot then
    self.learned[#self.learned + 1] = key
  end
  return value
end

local LARGEST_FLOAT = 3.4e38

---@param number number
---@return morphogen.Value
function Assembler:constant(number)
  if not self.known[number] then
    local value = self:remember(number, self:input())
    value.constant = number
    self.uniforms[value.slot] = math.max(-LARGEST_FLOAT, math.min(LARGEST_FLOAT, number))
  end
  return self.known[number]
end

---Appends an instruction that is run for its effect.
---@param operation string
---@param mask morphogen.Value
---@param extra? integer
---@return morphogen.Value
function Assembler:act(operation, mask, extra)
  local step = self:new_value()
  step.operation, step.operands, step.extra = operation, { mask }, extra
  self.body[#self.body + 1] = step
  return step
end

---The result of an operation. A plain number stands for its constant.
---@param operation string
---@param operands (morphogen.Value|number)[]
---@param extra? integer
---@return morphogen.Value
function Assembler:emit(operation, operands, extra)
  local key, uniform, values = operation .. (extra or ""), not PER_CELL[operation], {}
  for i, operand in ipairs(operands) do
    values[i] = type(operand) == "number" and self:constant(operand) or operand
    key = key .. " " .. values[i].id
    uniform = uniform and values[i].slot ~= nil
  end
  if self.known[key] then
    return self.known[key]
  end
  local value = uniform and self:input() or self:new_value()
  value.operation, value.operands, value.extra = operation, values, extra
  table.insert(uniform and self.prologue or self.body, value)
  return self:remember(key, value)
end

---Runs `emit_more`, whose instructions are passed over in each batch where `mask` is all zeros.
---@param mask morphogen.Value
---@param emit_more function
function Assembler:where(mask, emit_more)
  local skip, learned_before = self:act("skip", mask), #self.learned
  emit_more()
  skip.extra = #self.body
  for i = #self.learned, learned_before + 1, -1 do
    self.known[table.remove(self.learned, i)] = nil
  end
end

---Gives each varying value a register, from its instruction to its last use.
---@param body morphogen.Value[]
---@return table<morphogen.Value, integer>
local function assign_registers(body)
  local last_use = {}
  for _, step in ipairs(body) do
    for _, operand in ipairs(step.operands) do
      last_use[operand] = step
    end
  end
  local registers, free = {}, {}
  for register = core.FORMULA_REGISTERS - 1, 0, -1 do
    free[#free + 1] = register
  end
  for _, step in ipairs(body) do
    work.pause()
    if not NO_RESULT[step.operation] then
      registers[step] = table.remove(free)
        or errors.fail("bad_formula", "the formulas hold more than %d values at once", core.FORMULA_REGISTERS)
    end
    for _, operand in ipairs(step.operands) do
      if last_use[operand] == step and registers[operand] then
        last_use[operand], free[#free + 1] = nil, registers[operand]
      end
    end
  end
  return registers
end

---The instructions, packed as the core reads them.
---@return string
function Assembler:pack()
  local registers, packed = assign_registers(self.body), {}
  local function number(value)
    -- An operand that is not used reads the first uniform, which is always there.
    local slot = value == nil and 1 or value.slot
    return slot and core.FORMULA_REGISTERS + slot - 1 or registers[value] or 0
  end
  for _, steps in ipairs { self.prologue, self.body } do
    for _, step in ipairs(steps) do
      work.pause()
      local extra = step.operation == "skip" and #self.prologue + step.extra or step.extra or 0
      local a, b, c = number(step.operands[1]), number(step.operands[2]), number(step.operands[3])
      packed[#packed + 1] = ("HHHHHH"):pack(core.FORMULA_OPERATIONS[step.operation], number(step), a, b, c, extra)
    end
  end
  return table.concat(packed)
end

return Assembler
