-- Lua's values to and from the morphogen_value of the C API.
local ffi = require "ffi"
local native = require((...):match "^(.*)%." .. ".native")
local clear_table = require "table.clear"
local new_table = require "table.new"

local C = native.C

local values = {}

---What the library gives for a function or a method.
values.FUNCTION = {}

---The handle of each object that the game holds.
---@type table<any, number>
values.handles = setmetatable({}, { __mode = "k" })

local BOOLEAN, INTEGER, NUMBER, STRING =
  C.MORPHOGEN_BOOLEAN, C.MORPHOGEN_INTEGER, C.MORPHOGEN_NUMBER, C.MORPHOGEN_STRING
local LIST, MAP, OBJECT, FUNCTION = C.MORPHOGEN_LIST, C.MORPHOGEN_MAP, C.MORPHOGEN_OBJECT, C.MORPHOGEN_FUNCTION

local DEEPEST = 100
local LARGEST_EXACT = 2 ^ 53

local new_values = ffi.typeof "morphogen_value[?]"

-- A reader is kept for good, because the library does not say when it has finished with one.
local readers, reader_structs = {}, {}

---An error that a reader raised, packed in a list. It cannot unwind through the library, so it waits here.
---@type any[]?
values.reader_error = nil

local call_reader = ffi.cast(
  "bool (*)(void *, const char *, size_t, morphogen_value *)",
  function(number, path, most, answer)
    local succeeded, bytes, reason =
      pcall(readers[tonumber(ffi.cast("intptr_t", number))], ffi.string(path), tonumber(most))
    local is_found = succeeded and type(bytes) == "string"
    local text = is_found and bytes or reason
    if not succeeded then
      values.reader_error = { bytes }
    elseif type(text) == "string" then
      values.latest_answer = text -- alive until the library has copied it
      answer.type, answer.size, answer.bytes = STRING, #text, text
    end
    return is_found
  end
)

---@param reader function
---@return any
local function reader_struct(reader)
  if not reader_structs[reader] then
    readers[#readers + 1] = reader
    reader_structs[reader] = ffi.new("morphogen_reader", call_reader, ffi.cast("void *", #readers))
  end
  return reader_structs[reader]
end

---LuaJIT has one kind of number, so a whole one goes as an integer. That makes seed 1 the same pet as in Lua 5.4.
---@param number number
---@return boolean
local function is_whole(number)
  return number % 1 == 0 and math.abs(number) <= LARGEST_EXACT and 1 / number ~= -math.huge
end

-- The memory that the latest arguments point to, which stays alive by being here.
local blocks = {}

---Fills a zeroed morphogen_value.
---@param slot any
---@param value any
---@param key any under which the value stands in its table
---@param depth integer
local function write(slot, value, key, depth)
  local kind = type(value)
  if values.handles[value] then
    slot.type, slot.handle = OBJECT, values.handles[value]
  elseif kind == "number" and not is_whole(value) then
    slot.type, slot.number = NUMBER, value
  elseif kind == "number" or ffi.istype("int64_t", value) or ffi.istype("uint64_t", value) then
    slot.type, slot.integer = INTEGER, value
  elseif kind == "string" then
    slot.type, slot.size, slot.bytes = STRING, #value, value
  elseif kind == "boolean" then
    slot.type, slot.boolean = BOOLEAN, value
  elseif kind == "function" and key == "reader" then
    slot.type, slot.reader = C.MORPHOGEN_READER, reader_struct(value)
  elseif kind == "function" then
    slot.type = FUNCTION -- the library refuses it, and says what to do instead
  elseif kind == "table" and depth < DEEPEST then
    local count = 0
    for _ in pairs(value) do
      count = count + 1
    end
    -- A list goes as a map too, since its keys make the same table on the other side.
    local block, place = new_values(2 * count), 0
    blocks[#blocks + 1] = block
    for name, item in pairs(value) do
      write(block[place], name, nil, depth + 1)
      write(block[place + 1], item, name, depth + 1)
      place = place + 2
    end
    slot.type, slot.size, slot.items = MAP, count, block
  elseif kind == "table" then
    native.raise(("tables are nested more than %d deep"):format(DEEPEST))
  elseif kind ~= "nil" then
    native.raise(
      ("%s: expected plain data or an object of morphogen's, got a %s"):format(
        type(key) == "string" and key or "argument",
        kind
      )
    )
  end
end

-- A game makes thousands of calls a second, so those with few arguments share one array.
local FEW = 4
local few, few_bytes = new_values(FEW), FEW * ffi.sizeof "morphogen_value"

---The caller must keep the arguments themselves alive, since the array points into their strings.
---@param ... any
---@return any array of morphogen_value, which is good until the next is written
function values.write(...)
  local count = select("#", ...)
  local array = count <= FEW and few or new_values(count)
  ffi.fill(few, few_bytes)
  clear_table(blocks)
  for i = 1, count do
    write(array[i - 1], (select(i, ...)), nil, 0)
  end
  return array
end

---A table comes back empty, and joins `unfilled` with its description.
---@param value any a morphogen_value
---@param adopt fun(handle: number): any
---@param unfilled any[]
---@return any
local function read_shallow(value, adopt, unfilled)
  local kind = value.type
  if kind == STRING then
    return ffi.string(value.bytes, value.size)
  elseif kind == NUMBER then
    return value.number
  elseif kind == INTEGER then
    -- A double cannot hold a larger one, so it stays an int64_t.
    local number = tonumber(value.integer) --[[@as number]]
    return math.abs(number) < LARGEST_EXACT and number or value.integer
  elseif kind == MAP or kind == LIST then
    local empty = kind == MAP and new_table(0, value.size) or new_table(value.size, 0)
    unfilled[#unfilled + 1] = value.size > 0 and { empty, value } or nil
    return empty
  elseif kind == BOOLEAN then
    return value.boolean
  elseif kind == OBJECT then
    return adopt(tonumber(value.handle) --[[@as number]])
  end
  return kind == FUNCTION and values.FUNCTION or nil
end

---A string in a table that has not been copied out of the library yet.
---@alias morphogen.PostponedString { holder: table, key: any, bytes: any, size: integer }

local LONG_STRING = 4096 -- bytes

---A pet's buffers are thousands of values. LuaJIT compiles these loops, and would not compile a recursion.
---@param array any of morphogen_value
---@param count integer
---@param adopt fun(handle: number): any makes the object for a handle
---@param postponed? morphogen.PostponedString[] if given, it gains the long strings in place of their maps
---@return table packed
function values.read(array, count, adopt, postponed)
  local packed, unfilled = new_table(count, 1), {}
  packed.n = count
  for i = 1, count do
    packed[i] = read_shallow(array[i - 1], adopt, unfilled)
  end
  for _, pair in ipairs(unfilled) do
    local filling, items, size = pair[1], pair[2].items, pair[2].size
    if pair[2].type == LIST then
      for i = 1, size do
        filling[i] = read_shallow(items[i - 1], adopt, unfilled)
      end
    else
      for i = 0, 2 * size - 1, 2 do
        local key, item = read_shallow(items[i], adopt, unfilled), items[i + 1]
        if postponed and item.type == STRING and item.size >= LONG_STRING then
          postponed[#postponed + 1] = { holder = filling, key = key, bytes = item.bytes, size = item.size }
        else
          filling[key] = read_shallow(item, adopt, unfilled)
        end
      end
    end
  end
  return packed
end

return values
