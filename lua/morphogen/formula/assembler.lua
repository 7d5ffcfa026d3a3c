-- Gathers instructions for the core's evaluator. It computes each distinct value once, moves what is the same for all
-- cells into a prologue, and fits the rest into registers.
local core = require "morphogen.core"
local errors = require "morphogen.support.errors"
local tables = require "morphogen.support.tables"
local work = require "morphogen.support.work"

local OPERATIONS, REGISTERS = core.FORMULA_OPERATIONS, core.FORMULA_REGISTERS

local ID_BITS = 13
local MAX_VALUES = (1 << ID_BITS) - 1
local PAUSE_EVERY = 64 -- instructions

---A value, and the instruction that makes it if it is computed.
---@class morphogen.Value
---@field id integer
---@field slot? integer its place among the uniforms, if it is the same for all cells
---@field constant? number
---@field operation? string
---@field a? morphogen.Value
---@field b? morphogen.Value
---@field c? morphogen.Value
---@field extra? integer
---@field last? integer the place in the body of the last instruction that a mask passes over

---@class morphogen.Assembler
---@field uniforms number[] the constants, and zeros where inputs and the prologue's results go
---@field constants table<number, morphogen.Value>
---@field prologue morphogen.Value[]
---@field body morphogen.Value[]
---@field known table<integer|string, morphogen.Value>
---@field learned (integer|string)[] the keys of `known` for values that vary, oldest first
---@field count integer
local Assembler = {}
Assembler.__index = Assembler

-- These read the cells, so they never belong in the prologue.
local PER_CELL = { column = true, across = true, down = true }

-- A sum takes in the product on either side of it, which spares a pass over the batch.
local WITH_FIRST_PRODUCT = { add = "product_plus", subtract = "product_minus" }
local WITH_SECOND_PRODUCT = { add = "product_plus", subtract = "minus_product" }

-- Stands for an operand that is not used. The first uniform is kept for it.
local UNUSED = { id = 0, slot = 1 }

---@return morphogen.Assembler
function Assembler.new()
  local assembler = { uniforms = { 0 }, constants = {}, prologue = {}, body = {}, known = {}, learned = {}, count = 0 }
  return setmetatable(assembler, Assembler)
end

---@return integer
function Assembler:next_id()
  local id = self.count + 1
  if id > MAX_VALUES then
    errors.fail("bad_formula", "the formulas take more than %d operations; simplify them", MAX_VALUES)
  elseif id % PAUSE_EVERY == 0 then
    work.pause()
  end
  self.count = id
  return id
end

---@param number number
---@return integer
function Assembler:next_slot(number)
  local slot = #self.uniforms + 1
  self.uniforms[slot] = number
  return slot
end

---A uniform that is given anew for each run.
---@return morphogen.Value
function Assembler:input()
  return { id = self:next_id(), slot = self:next_slot(0) }
end

---Lets `key` find `value` for as long as the value is sure to have been computed.
---@param key integer|string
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
  local value = self.constants[number]
  if not value then
    local slot = self:next_slot(math.max(-LARGEST_FLOAT, math.min(LARGEST_FLOAT, number)))
    value = { id = self:next_id(), slot = slot, constant = number }
    self.constants[number] = value
  end
  return value
end

---Appends an instruction that is run for its effect, and has no result.
---@param operation string
---@param mask morphogen.Value
---@param extra? integer
---@return table
function Assembler:act(operation, mask, extra)
  self:next_id()
  local step = { operation = operation, a = mask, b = UNUSED, c = UNUSED, extra = extra }
  self.body[#self.body + 1] = step
  return step
end

---@param given? morphogen.Value|number
---@return morphogen.Value
function Assembler:operand(given)
  if type(given) == "number" then
    return self:constant(given)
  end
  return given or UNUSED
end

---The result of an operation. A plain number stands for its constant.
---@param operation string
---@param first? morphogen.Value|number
---@param second? morphogen.Value|number
---@param third? morphogen.Value|number
---@param extra? integer a grid's number
---@return morphogen.Value
function Assembler:emit(operation, first, second, third, extra)
  local a, b, c = self:operand(first), self:operand(second), self:operand(third)
  if WITH_FIRST_PRODUCT[operation] then
    if a.operation == "multiply" and not a.slot then
      return self:emit(WITH_FIRST_PRODUCT[operation], a.a, a.b, b)
    elseif b.operation == "multiply" and not b.slot then
      return self:emit(WITH_SECOND_PRODUCT[operation], b.a, b.b, a)
    end
  end
  local operands = ((a.id << ID_BITS) + b.id << ID_BITS) + c.id
  local key = ((operands << 8) + (extra or 0) << 8) + OPERATIONS[operation]
  local value = self.known[key]
  if not value then
    local slot = a.slot and b.slot and c.slot and not PER_CELL[operation] and self:next_slot(0) or nil
    value = { id = self:next_id(), slot = slot, operation = operation, a = a, b = b, c = c, extra = extra }
    local steps = slot and self.prologue or self.body
    steps[#steps + 1] = self:remember(key, value)
  end
  return value
end

---Makes a mask of `amount` within `outer`, and calls `emit_more` with it. The instructions that this adds are passed
---over in each batch where the mask is all zeros.
---@param amount morphogen.Value
---@param outer morphogen.Value
---@param emit_more fun(mask: morphogen.Value)
function Assembler:where(amount, outer, emit_more)
  local known, learned, body = self.known, self.learned, self.body
  local mask, learned_before = { id = self:next_id(), operation = "mask", a = amount, b = outer, c = UNUSED }, #learned
  body[#body + 1] = mask
  emit_more(mask)
  mask.last = #body
  for i = #learned, learned_before + 1, -1 do
    known[learned[i]], learned[i] = nil, nil
  end
end

---Gives each varying value a register. Going backwards, a value takes one at its last use and frees it where it is
---made, which is after its operands have theirs, so no instruction writes over what it reads. A value that nothing
---uses gets none.
---@param body morphogen.Value[]
---@return integer[] registers by id
local function assign_registers(body)
  local registers, free, used = {}, {}, 0
  local function occupy(value)
    if value.slot or registers[value.id] then
      return
    elseif #free > 0 then
      registers[value.id], free[#free] = free[#free], nil
    elseif used < REGISTERS then
      registers[value.id], used = used, used + 1
    else
      errors.fail("bad_formula", "the formulas hold more than %d values at once", REGISTERS)
    end
  end
  for i = #body, 1, -1 do
    local step = body[i]
    if not step.id or registers[step.id] then
      occupy(step.a)
      occupy(step.b)
      occupy(step.c)
      free[#free + 1] = registers[step.id]
    end
    if i % PAUSE_EVERY == 0 then
      work.pause()
    end
  end
  return registers
end

---The instructions that are needed, in order, and how many of them have run once each place in the body is passed.
---@param registers integer[]
---@return morphogen.Value[]
---@return integer[]
function Assembler:needed_steps(registers)
  local steps, passed = tables.copy_list(self.prologue), {}
  for i, step in ipairs(self.body) do
    steps[#steps + 1] = (not step.id or registers[step.id]) and step or nil
    passed[i] = #steps
  end
  return steps, passed
end

---The instructions, packed as the core reads them.
---@return string
function Assembler:pack()
  local registers, packed = assign_registers(self.body), {}
  local function number(value)
    return value.slot and REGISTERS + value.slot - 1 or registers[value.id] or 0
  end
  local steps, passed = self:needed_steps(registers)
  for i = 1, #steps do
    local step = steps[i]
    local out, a, b, c = number(step), number(step.a), number(step.b), number(step.c)
    packed[i] = string.pack("HHHHHH", OPERATIONS[step.operation], out, a, b, c, passed[step.last] or step.extra or 0)
    if i % PAUSE_EVERY == 0 then
      work.pause()
    end
  end
  return table.concat(packed)
end

return Assembler
