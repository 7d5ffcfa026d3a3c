-- The numbers that stand for a grammar's symbols. An ASCII character of the outermost grammar is its own number.
local alphabet = {}

local FIRST_FREE = 128
local MAX_SYMBOLS = 2048
local ARITIES = 32

---@class morphogen.Alphabet
---@field count integer
---@field ids table<string, integer>
---@field names table<integer, string>
---@field is_closed? boolean once tables have been built for this many symbols

---@return morphogen.Alphabet
function alphabet.new()
  local ids, names = {}, {}
  for id = 33, FIRST_FREE - 2 do
    names[id] = string.char(id)
    ids[names[id]] = id
  end
  return { count = FIRST_FREE, ids = ids, names = names }
end

---The number of a name, which is added if it is new; or nil and why it cannot be.
---@param symbols morphogen.Alphabet
---@param name string
---@return integer?
---@return string? problem
function alphabet.add(symbols, name)
  if symbols.ids[name] then
    return symbols.ids[name]
  elseif symbols.is_closed then
    return nil, ('unknown module "%s"; declare it in modules'):format(name)
  elseif symbols.count == MAX_SYMBOLS then
    return nil, ("a grammar has at most %d symbols"):format(MAX_SYMBOLS)
  end
  local id = symbols.count
  symbols.ids[name], symbols.names[id], symbols.count = id, name, id + 1
  return id
end

---A symbol and its number of parameters, as the core stores them.
---@param id integer
---@param arity integer
---@return integer
function alphabet.pack(id, arity)
  return id * ARITIES + arity
end

---@param module integer
---@return integer id
---@return integer arity
function alphabet.unpack(module)
  return module // ARITIES, module % ARITIES
end

return alphabet
