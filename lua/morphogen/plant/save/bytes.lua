-- The values that saves of plants and of gardens are made of, as docs/formats.md lays them out.
local core = require "morphogen.core"
local errors = require "morphogen.support.errors"
local surroundings = require "morphogen.plant.surroundings"
local work = require "morphogen.support.work"

local bytes = {}

local CHECKSUM_BYTES = 8
local MAX_SIZE = 1 << 30

-- The first byte of a number is a small whole number itself, or says what follows.
local SMALL_BIAS, SMALL_END, FLOAT, DOUBLE = 24, 254, 254, 255
local LARGEST_FLOAT = 3e38

---@param body string
---@return string
local function checksum(body)
  return ("<i8"):pack(tonumber(work.whole("file", core.random.digest, body), 16))
end

---Adds the checksum. Raises for a save that would be too large to open again.
---@param body string
---@return string
function bytes.seal(body)
  if #body + CHECKSUM_BYTES > MAX_SIZE then
    errors.raise(
      "encode: the save passes the limit of %d bytes; give surroundings to a garden, not each plant",
      MAX_SIZE
    )
  end
  return body .. checksum(body)
end

---@param value number
---@return string
function bytes.number(value)
  local small = math.tointeger(value + SMALL_BIAS)
  if small and small >= 0 and small < SMALL_END and small - SMALL_BIAS == value then
    return string.char(small)
  elseif math.abs(value) < LARGEST_FLOAT and ("<f"):unpack(("<f"):pack(value)) == value then
    return ("<Bf"):pack(FLOAT, value)
  end
  return ("<Bd"):pack(DOUBLE, value)
end

---@param numbers table
---@param names (string|integer)[] the keys of those to write
---@return string
function bytes.numbers(numbers, names)
  local pieces = {}
  for i, name in ipairs(names) do
    pieces[i] = bytes.number(numbers[name])
  end
  return table.concat(pieces)
end

---An unsigned LEB128: seven bits to a byte, lowest first, with the top bit set on all but the last.
---@param value integer
---@return string
function bytes.varint(value)
  return value < 128 and string.char(value) or string.char(value & 127 | 128) .. bytes.varint(value >> 7)
end

---@param value? morphogen.Surroundings
---@return string
function bytes.surroundings(value)
  local counts = value and value.counts or { 0, 0, 0 }
  return bytes.varint(counts[1]) .. bytes.varint(counts[2]) .. bytes.varint(counts[3]) .. (value and value.bytes or "")
end

---@class morphogen.SaveReader
---@field noun string "plant" or "garden"
---@field version integer
---@field package body string without the checksum
---@field private at integer
local Reader = {}
Reader.__index = Reader

---Throws a failure that says what is wrong with the save, unless the condition holds.
---@param condition any
---@param what string
function Reader:require_that(condition, what)
  if not condition then
    errors.fail("bad_save", "the saved %s is damaged: %s", self.noun, what)
  end
end

---@param format string of one value
---@return any
function Reader:read(format)
  self:require_that(self.at + format:packsize() <= #self.body + 1, "it ends too soon")
  local value, after = format:unpack(self.body, self.at)
  self.at = after
  return value
end

---@param length integer
---@return string
function Reader:take(length)
  self:require_that(length <= self:left(), "it ends too soon")
  self.at = self.at + length
  return self.body:sub(self.at - length, self.at - 1)
end

---@return integer bytes
function Reader:left()
  return #self.body + 1 - self.at
end

---@return integer
function Reader:varint()
  local value, shift, byte = 0, 0, 128
  while byte >= 128 do
    byte = self:read "B"
    self:require_that(shift < 42, "a count is too large")
    value, shift = value | (byte & 127) << shift, shift + 7
  end
  return value
end

---@return number
function Reader:number()
  local first = self:read "B"
  local value = first < SMALL_END and first - SMALL_BIAS + 0.0 or self:read(first == FLOAT and "<f" or "<d")
  self:require_that(math.abs(value) < math.huge, "a number is not finite")
  return value
end

---Reads a number from -1 to 1 for each name.
---@param names string[]
---@param numbers table
---@return table numbers
function Reader:shares(names, numbers)
  for _, name in ipairs(names) do
    numbers[name] = self:number()
    self:require_that(math.abs(numbers[name]) <= 1.001, name .. " is out of range")
  end
  return numbers
end

---@return morphogen.Surroundings?
function Reader:surroundings()
  local counts, size = {}, 0
  for kind, floats in ipairs(surroundings.FLOATS) do
    counts[kind] = self:varint()
    size = size + 4 * floats * counts[kind]
  end
  local is_within_limits = counts[1] + counts[2] <= surroundings.MAX_THINGS and counts[3] <= surroundings.MAX_TRIANGLES
  self:require_that(is_within_limits, "its surroundings are too large")
  local value = surroundings.from_bytes(counts, self:take(size))
  self:require_that(value ~= false, "a number in its surroundings is out of range")
  return value or nil
end

---Checks the checksum of a save, whose first four bytes have been recognised, and reads its version.
---@param sealed string
---@param noun string
---@param newest integer the latest version that this release reads
---@return morphogen.SaveReader
function bytes.open(sealed, noun, newest)
  local reader = setmetatable({ noun = noun, body = sealed:sub(1, -CHECKSUM_BYTES - 1), at = 5 }, Reader)
  reader:require_that(#sealed <= MAX_SIZE, ("it is larger than %d bytes"):format(MAX_SIZE))
  reader:require_that(checksum(reader.body) == sealed:sub(-CHECKSUM_BYTES), "its checksum does not match")
  reader.version = reader:read "B"
  reader:require_that(reader.version > 0, "it has no version")
  if reader.version > newest then
    local problem = "the %s was saved in format %d, and this release reads up to format %d"
    errors.fail("newer_format", problem, noun, reader.version, newest)
  end
  return reader
end

return bytes
