-- Gathers instructions for the core's evaluator. It computes each distinct value once, moves what is the same for all
-- cells into a prologue, and fits the rest into registers.
local core = require "morphogen.core"
local errors = require "morphogen.support.errors"
local maths = require "morphogen.support.maths"
local tables = require "morphogen.support.tables"
local work = require "morphogen.support.work"

local OPERATIONS, REGISTERS = core.FORMULA_OPERATIONS, core.FORMULA_REGISTERS

local ID_BITS = 13
local MAX_VALUES = (1 << ID_BITS) - 1
local MAX_INPUTS = 1 << 15 -- so that an instruction can name any uniform in 16 bits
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
---@field learned_before? integer how many values had been learned where a mask began

---@class morphogen.Assembler
---@field input_count integer the inputs are the first uniforms
---@field uniforms string[] the rest, as packed floats: constants, and zeros where the prologue's results go
---@field constants table<number, morphogen.Value>
---@field prologue morphogen.Value[]
---@field body morphogen.Value[]
---@field known table<any, morphogen.Value>
---@field learned any[] the keys of `known` for values that vary, oldest first
---@field count integer
local Assembler = {}
Assembler.__index = Assembler

-- These read the cells, so they never belong in the prologue.
local PER_CELL = { column = true, across = true, down = true }

-- A sum takes in the product on either side of it, which spares a pass over the batch.
local WITH_FIRST_PRODUCT = { add = "product_plus", subtract = "product_minus" }
local WITH_SECOND_PRODUCT = { add = "product_plus", subtract = "minus_product" }

-- Stands for an operand that is not used. Any uniform will do for it.
local UNUSED = { id = 0, slot = 1 }

local ZERO = string.pack("f", 0)

---@param input_count integer
---@return morphogen.Assembler
function Assembler.new(input_count)
  if input_count > MAX_INPUTS then
    errors.fail("bad_formula", "the formulas are given more than %d values and colours", MAX_INPUTS)
  end
  return setmetatable({
    input_count = input_count,
    uniforms = {},
    constants = {},
    prologue = {},
    body = {},
    known = {},
    learned = {},
    count = 0,
  }, Assembler)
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

---@param packed string
---@return integer
function Assembler:next_slot(packed)
  local uniforms = self.uniforms
  uniforms[#uniforms + 1] = packed
  return self.input_count + #uniforms
end

---A number that is given anew for each run.
---@param place integer among the inputs
---@return morphogen.Value
function Assembler:input(place)
  return { id = self:next_id(), slot = place }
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
  local value = self.constants[number]
  if not value then
    local packed = string.pack("f", maths.clamp(number, -LARGEST_FLOAT, LARGEST_FLOAT))
    value = { id = self:next_id(), slot = self:next_slot(packed), constant = string.unpack("f", packed) }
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

---The result of an operation. A plain number stands for its constant.
---@param operation string
---@param a? morphogen.Value|number
---@param b? morphogen.Value|number
---@param c? morphogen.Value|number
---@param extra? integer a grid's number
---@return morphogen.Value
function Assembler:emit(operation, a, b, c, extra)
  a = not a and UNUSED or type(a) == "number" and self:constant(a) or a --[[@as morphogen.Value]]
  b = not b and UNUSED or type(b) == "number" and self:constant(b) or b --[[@as morphogen.Value]]
  c = not c and UNUSED or type(c) == "number" and self:constant(c) or c --[[@as morphogen.Value]]
  if operation == "less" and a.constant and b.constant then
    return self:constant(a.constant < b.constant and 1 or 0)
  elseif operation == "select" and a.constant then
    return a.constant ~= 0 and b or c -- and what only the other side needs is never computed
  elseif WITH_FIRST_PRODUCT[operation] then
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
    local slot = a.slot and b.slot and c.slot and not PER_CELL[operation] and self:next_slot(ZERO) or nil
    value = { id = self:next_id(), slot = slot, operation = operation, a = a, b = b, c = c, extra = extra }
    local steps = slot and self.prologue or self.body
    steps[#steps + 1] = self:remember(key, value)
  end
  return value
end

---Makes a mask of `amount` within `outer`. The instructions from here to its end are passed over in each batch where
---it is all zeros.
---@param amount morphogen.Value
---@param outer morphogen.Value
---@return morphogen.Value mask
function Assembler:begin_mask(amount, outer)
  local mask = { id = self:next_id(), operation = "mask", a = amount, b = outer, c = UNUSED }
  mask.learned_before = #self.learned
  self.body[#self.body + 1] = mask
  return mask
end

---Forgets the values that were computed under the mask.
---@param mask morphogen.Value
function Assembler:end_mask(mask)
  local known, learned = self.known, self.learned
  mask.last = #self.body
  for i = #learned, mask.learned_before + 1, -1 do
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

---The program, packed as the core reads it.
---@return string code
---@return integer prologue how many instructions that is
---@return string constants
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
  return table.concat(packed), #self.prologue, table.concat(self.uniforms)
end

return Assembler
