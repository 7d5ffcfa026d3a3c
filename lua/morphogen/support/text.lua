-- Text that is the same in every locale, and the wording that messages share.
local core = require "morphogen.core"

local text = {}

---Formats a number with a point for its decimals, and never as "-0".
---@param value number
---@param digits? integer significant digits; 6 by default
---@return string
function text.number(value, digits)
  if value == 0 then
    return "0"
  elseif value ~= value then
    return "NaN"
  end
  local written = ("%." .. (digits or 6) .. "g"):format(value)
  return (written:gsub("[^0-9a-z+-]+", "."))
end

---Orders strings by their bytes, where `<` would follow the locale.
---@type fun(a: string, b: string): boolean
text.before = core.text.before

---The string keys of a table, in byte order.
---@type fun(map: table): string[]
text.sorted_keys = core.text.sorted_keys

---Lower case for ASCII letters alone.
---@param name string
---@return string
function text.lower(name)
  return (name:gsub("[A-Z]", function(letter)
    return string.char(letter:byte() + 32)
  end))
end

local LONGEST_QUOTE = 60

---Shows any value in a message, briefly and on one line.
---@param value any
---@return string
function text.show(value)
  if type(value) == "string" then
    local cut = #value > LONGEST_QUOTE and utf8.len(value) and utf8.offset(value, 0, LONGEST_QUOTE) or LONGEST_QUOTE
    local shown = #value > LONGEST_QUOTE and value:sub(1, cut - 1) .. "..." or value
    -- A host such as LÖVE refuses to print a message that is not UTF-8.
    local escaped = shown:gsub(utf8.len(shown) and "[\0-\31\127]" or "[\0-\31\127-\255]", function(byte)
      return byte == "\n" and "\\n" or "\\" .. byte:byte()
    end)
    return '"' .. escaped .. '"'
  elseif math.type(value) == "float" then
    return text.number(value, 14)
  elseif value == nil or type(value) == "boolean" or type(value) == "number" then
    return tostring(value)
  end
  return "a " .. type(value)
end

---"a", "a or b", "a, b or c".
---@param words string[]
---@param joint? string "or" by default
---@return string
function text.series(words, joint)
  if #words < 2 then
    return words[1] or "nothing"
  end
  return ("%s %s %s"):format(table.concat(words, ", ", 1, #words - 1), joint or "or", words[#words])
end

---Edits between two words, where swapping neighbours is one edit.
---@param a string
---@param b string
---@return integer
local function edit_distance(a, b)
  local two_back, previous = {}, {}
  for j = 0, #b do
    previous[j] = j
  end
  for i = 1, #a do
    local row = { [0] = i }
    for j = 1, #b do
      local replace = previous[j - 1] + (a:byte(i) == b:byte(j) and 0 or 1)
      row[j] = math.min(replace, previous[j] + 1, row[j - 1] + 1)
      if i > 1 and j > 1 and a:byte(i) == b:byte(j - 1) and a:byte(i - 1) == b:byte(j) then
        row[j] = math.min(row[j], two_back[j - 2] + 1)
      end
    end
    two_back, previous = previous, row
  end
  return previous[#b]
end

local LONGEST_GUESS = 64
-- Pairs of letters compared in one search, so that a mod with thousands of long names cannot make it slow.
local MOST_EFFORT = 60000

---How many bytes two words start alike with.
---@param a string
---@param b string
---@return integer
local function shared_start(a, b)
  local length = 0
  while length < #a and a:byte(length + 1) == b:byte(length + 1) do
    length = length + 1
  end
  return length
end

---The known name that `name` is most likely a slip for. Of two that are as near, it is the one that starts alike.
---@param name any
---@param known string[]
---@return string?
function text.nearest(name, known)
  if type(name) ~= "string" or #name > LONGEST_GUESS then
    return nil
  end
  local typed, effort = text.lower(name), 0
  local best, least, longest = nil, math.max(1, #name // 3), -1
  for _, candidate in ipairs(known) do
    if effort < MOST_EFFORT and math.abs(#candidate - #name) <= least then
      local other = text.lower(candidate)
      local start = shared_start(typed, other)
      local distance = edit_distance(typed:sub(start + 1), other:sub(start + 1))
      effort = effort + #other + (#typed - start) * (#other - start)
      if distance < least or (distance == least and start > longest) then
        best, least, longest = candidate, distance, start
      end
    end
  end
  return best
end

local MOST_LISTED = 30

---What to try in place of an unknown name: 'did you mean "rabbit"?', or else the choices.
---@param name any
---@param known string[]
---@return string
function text.advice(name, known)
  local nearest = text.nearest(name, known)
  if nearest then
    return ('did you mean "%s"?'):format(nearest)
  elseif #known == 0 then
    return "there are none"
  elseif #known > MOST_LISTED then
    return ("try one of %s and %d more"):format(table.concat(known, ", ", 1, MOST_LISTED), #known - MOST_LISTED)
  end
  return "try " .. text.series(known)
end

return text
