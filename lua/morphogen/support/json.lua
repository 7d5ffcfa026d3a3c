-- The one JSON writer. Its bytes are the same in every run and locale, and its numbers are exact as 32-bit floats.
-- dkjson will not do: it orders keys by chance, passes stray bytes and `<` through, and cannot pause for a job.
local text = require "morphogen.support.text"
local work = require "morphogen.support.work"

local json = {}

local Verbatim = {}

---Marks a list whose items are JSON already.
---@param items string[]
---@return string[]
function json.verbatim(items)
  return setmetatable(items, Verbatim)
end

---Replaces each byte that is not part of a UTF-8 character.
---@param value string
---@return string
function json.valid_utf8(value)
  local parts, from = {}, 1
  while true do
    local _, stray = utf8.len(value, from)
    if not stray then
      return table.concat(parts) .. value:sub(from)
    end
    parts[#parts + 1] = value:sub(from, stray - 1) .. "\u{FFFD}"
    from = stray + 1
  end
end

---@param character string
---@return string
local function escape(character)
  return ("\\u%04x"):format(character:byte())
end

---`<` is escaped too, so that the text is harmless inside a page's script.
---@param value string
---@return string
local function encode_string(value)
  if not value:find "[^ 0-9A-Z_a-z]" then
    return '"' .. value .. '"'
  end
  return '"' .. json.valid_utf8(value):gsub('[\0-\31"\\<\127]', escape) .. '"'
end

---@param value number
---@return string
local function encode_number(value)
  local whole = math.tointeger(value)
  if whole then
    return tostring(whole)
  end
  assert(value - value == 0, "JSON cannot hold NaN or infinity")
  return text.number(value, 9)
end

---@param list any[]
---@return string
local function encode_list(list)
  local items = {}
  for i, item in ipairs(list) do
    items[i] = json.encode(item)
  end
  return "[" .. table.concat(items, ",") .. "]"
end

---@param object table<string, any>
---@return string
local function encode_object(object)
  local members = {}
  for _, key in ipairs(text.sorted_keys(object)) do
    local value = object[key]
    if getmetatable(value) ~= Verbatim or #value > 0 then
      members[#members + 1] = '"' .. key .. '":' .. json.encode(value)
    end
  end
  work.pause()
  return "{" .. table.concat(members, ",") .. "}"
end

---@param value table
---@return string
local function encode_table(value)
  if getmetatable(value) == Verbatim then
    return "[" .. table.concat(value, ",") .. "]"
  end
  return value[1] ~= nil and encode_list(value) or encode_object(value)
end

local ENCODERS = { string = encode_string, number = encode_number, boolean = tostring, table = encode_table }

---An empty table is an object. An empty verbatim list is left out of its object, as glTF wants. Keys are not escaped.
---@param value string|number|boolean|table
---@return string
function json.encode(value)
  return ENCODERS[type(value)](value)
end

return json
