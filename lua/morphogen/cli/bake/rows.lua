-- Finds the name and the code or seed in each line of a list, which may be plain or saved by a spreadsheet.
local inputs = require "morphogen.cli.inputs"
local lpeg = require "lpeg"
local sources = require "morphogen.cli.sources"
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"

local rows = {}

---@class morphogen.ListRow
---@field name? string
---@field item? string a code, a seed, a run of seeds or "seed:WORD"
---@field problem? string why there is no item

---@class morphogen.ListHeader
---@field separator string
---@field width integer how many columns it has
---@field name? integer each of these is a column
---@field code? integer
---@field seed? integer

local SEPARATORS = { "\t", ";", ",", "|" }
local MOST_LINES_ABOVE_HEADER, MOST_LINES_IN_CELL = 20, 100

local LONGEST_HEADER = 400 -- bytes

local P, S = lpeg.P, lpeg.S
local SPACES = P " " ^ 0
local OPEN_QUOTE = SPACES * '"' * lpeg.Cs((P '""' / '"' + (1 - P '"')) ^ 0)

---A cell, in quotes or not, as RFC 4180 has it.
---@param separator any an LPeg pattern
---@return any cell
local function cell_pattern(separator)
  return OPEN_QUOTE * '"' * SPACES * #(separator + -1) + lpeg.C((1 - separator) ^ 0)
end

local RECORDS = {}
for _, separator in ipairs(SEPARATORS) do
  local cell = cell_pattern(P(separator))
  RECORDS[separator] = lpeg.Ct(cell * (separator * cell) ^ 0)
end

local ANY_SEPARATOR = S(table.concat(SEPARATORS))
local ENDS_IN_QUOTES = (-(OPEN_QUOTE * -1) * cell_pattern(ANY_SEPARATOR) * ANY_SEPARATOR) ^ 0 * OPEN_QUOTE * -1

---Drops the spaces round a cell, invisible ones included.
---@param cell string
---@return string
local function trim(cell)
  return inputs.trim((cell:gsub("\194\160", " "):gsub("\226\128\139", "")))
end

---@param record string
---@param separator string
---@return string[]
local function cells_of(record, separator)
  local cells = RECORDS[separator]:match(record)
  for i, cell in ipairs(cells) do
    cells[i] = trim((cell:gsub("[\t\n]", " ")))
  end
  return cells
end

---@param cell string
---@return boolean
local function is_seeds(cell)
  return (cell:find "^%-?[0-9]+$" or cell:find "^%-?[0-9]+%.%.%-?[0-9]+$" or cell:find "^seed:.") ~= nil
end

---Whether a cell holds a code, and not merely a name that starts as codes do.
---@param cell string
---@return boolean
local function is_code(cell)
  return sources.is_code(cell) and #cell > 16
end

---@param cells string[]
---@param is_wanted fun(cell: string): boolean
---@return integer[] columns
local function columns_where(cells, is_wanted)
  local columns = {}
  for column, cell in ipairs(cells) do
    columns[#columns + 1] = is_wanted(cell) and column or nil
  end
  return columns
end

-- The words of a heading that say what its column holds. A lower rank wins, so "Name" beats "Owner name" and "ID".
local HEADINGS = {
  code = { role = "code", rank = 1 },
  genome = { role = "code", rank = 1 },
  seed = { role = "seed", rank = 1 },
  name = { role = "name", rank = 1 },
  nickname = { role = "name", rank = 2 },
  filename = { role = "name", rank = 2 },
  file = { role = "name", rank = 2 },
  pet = { role = "name", rank = 4 },
  id = { role = "name", rank = 5 },
}
local FILLERS = tables.set_of { "pet", "plant", "creature", "genome", "the" }

---@param cell string such as "Name", "pet_code" or "Seeds (optional)"
---@return string? role
---@return number? rank
local function read_heading(cell)
  local words = {}
  for word in text.lower(cell:gsub("%b()", ""):gsub("([a-z])([A-Z])", "%1 %2")):gmatch "[a-z]+" do
    words[#words + 1] = word
  end
  local heading = words[1] and HEADINGS[words[#words]:gsub("s$", "")]
  if not heading or #words > 3 then
    return nil
  end
  return heading.role, heading.rank + ((#words == 1 or FILLERS[words[1]]) and 0 or 2)
end

---@param record string
---@return morphogen.ListHeader?
local function read_header(record)
  local best
  for _, separator in ipairs(SEPARATORS) do
    local cells, header, ranks = cells_of(record, separator), { separator = separator, width = 0 }, {}
    if columns_where(cells, is_code)[1] or columns_where(cells, is_seeds)[1] then
      return nil
    end
    for column, cell in ipairs(cells) do
      local role, rank = read_heading(cell)
      if role and rank < (ranks[role] or math.huge) then
        header[role], ranks[role] = column, rank
      end
    end
    if (header.code or header.seed) and (not best or #cells > best.width) then
      best, header.width = header, #cells
    end
  end
  return best
end

local NO_VALUE = tables.set_of { "n/a", "na", "nan", "nil", "none", "null", "tbd" }

---A cell under the heading "seed", where a word is a seed too.
---@param cell string
---@return morphogen.ListRow
local function read_seed(cell)
  local whole = cell:match '^[\'=]?"?%+?(%-?[0-9]+)"?$' or cell:match "^(%-?[0-9]+)[.,]00?$"
  if whole or is_seeds(cell) then
    return { item = whole or cell }
  elseif cell:find "^[-+(]?[0-9][0-9.,' ]*[Ee]?[-+]?[0-9]*%)?$" then
    return { problem = ("the seed %s is not a plain whole number; write only its digits"):format(text.show(cell)) }
  elseif cell:find "^[^0-9A-Za-z\128-\255]" or NO_VALUE[text.lower(cell)] then
    return { problem = text.show(cell) .. ' does not look like a seed; if it is one, write "seed:" before it' }
  end
  return { item = "seed:" .. cell }
end

---The column that names a pet when no header does: the first beside its item, unless that only numbers the rows.
---@param cells string[]
---@param item_column integer
---@return string?
local function name_beside(cells, item_column)
  for column = 1, item_column - 1 do
    if cells[column] ~= "" and not is_seeds(cells[column]) then
      return cells[column]
    end
  end
  return cells[item_column == 1 and 2 or item_column - 1]
end

---A record under a header. Nil if it is better read as a plain line, such as one that was added below the rows.
---@param record string
---@param header morphogen.ListHeader
---@return morphogen.ListRow?
local function read_headed(record, header)
  local cells = cells_of(record, header.separator)
  if (#cells > 1) ~= (header.width > 1) or header.width == 1 and not header.seed then
    return nil
  end
  local has_code = is_code(cells[header.code] or "") or (cells[header.seed] or "") == ""
  local column = has_code and header.code or header.seed
  if (cells[column] or "") == "" then
    return { problem = ("the %s column is empty"):format(header.code and "code" or "seed") }
  end
  local row = column == header.seed and read_seed(cells[column]) or { item = cells[column] }
  row.name = cells[header.name]
  if not header.name and header.width == 2 and not (header.code and header.seed) then
    row.name = cells[3 - column] -- the only other column, whatever it is called
  end
  return row
end

---A record with no header, in which the item is known by its look. Nil if it has no cell that could be one.
---@param record string
---@return morphogen.ListRow?
local function read_unheaded(record)
  for _, is_item in ipairs { is_code, is_seeds } do
    for _, separator in ipairs(SEPARATORS) do
      local cells = record:find(separator, 1, true) and cells_of(record, separator) or {}
      local columns = columns_where(cells, is_item)
      if #columns == 1 then
        return { name = name_beside(cells, columns[1]), item = cells[columns[1]] }
      elseif columns[1] then
        return { problem = 'several columns could be the code or the seed; add a header, such as "name,seed"' }
      end
    end
  end
  return nil
end

---Reads an item, "NAME=ITEM", or the columns of a spreadsheet with no header.
---@param line string
---@return morphogen.ListRow
function rows.read(line)
  local name, item = line:match '^"?([^=,;\t"]+)"?[ ]*=[ \t]*(.+)$'
  if line:find "^seed:" then
    return { item = line }
  elseif name and not sources.is_code(line) then
    return { name = trim(name), item = item }
  end
  return read_unheaded(line) or { item = line:match '^"(.*)"$' or line }
end

---@param row morphogen.ListRow
---@return boolean
local function has_item(row)
  return row.problem ~= nil or is_code(row.item) or is_seeds(row.item)
end

---Finds the header, which titles may stand above. A line of unknown words, as in another language, counts as one if it
---has columns and the first pet comes straight after it.
---@param lines morphogen.Lines
---@return integer? distance
---@return morphogen.ListHeader? header nil if its words are not known
local function find_header(lines)
  local unknown
  for distance = 1, MOST_LINES_ABOVE_HEADER do
    local line = trim(lines:peek(distance) or "")
    local header = not line:find "^# " and read_header(line)
    local row = line:find "^[^#]" and rows.read(line)
    if header then
      return distance, header
    elseif row and has_item(row) then
      return line:find "[\t;,|]" and unknown or nil
    elseif row and line:find "[^\t;,| ]" then
      unknown = line:find "[\t;,|]" and distance or nil
    end
  end
  return nil
end

---Takes a line, along with those that a cell in quotes runs on into.
---@param lines morphogen.Lines
---@return string?
local function take_record(lines)
  local line = lines:take()
  if not line or line:find "^ *#" or not ENDS_IN_QUOTES:match(line) then
    return line
  end
  local record = line
  for distance = 1, MOST_LINES_IN_CELL do
    local more = lines:peek(distance) or ""
    record = record .. "\n" .. more
    if not ENDS_IN_QUOTES:match(record) then
      local is_closed = more:find '" *[\t;,|]' or more:find '" *$'
      for _ = 1, is_closed and not sources.is_code(more) and distance or 0 do
        line = line .. "\n" .. lines:take()
      end
      break
    end
  end
  return line
end

-- Lines that hold no pet: only separators, a comment, Excel's note of its separator, and Markdown's fences and rules.
local NOT_ROWS = { '^[\t;,|" ]*$', "^#", "^sep=.$", "^```", "^[-: ]*|[-:| ]*$" }

---@param line string
---@return boolean
local function is_row(line)
  for _, pattern in ipairs(NOT_ROWS) do
    if line:find(pattern) then
      return false
    end
  end
  return true
end

---The header that a line below the first rows holds, as where two files were joined. It must name the pets too, or a
---row's note could pass for one.
---@param line string
---@param current? morphogen.ListHeader
---@return morphogen.ListHeader?
local function later_header(line, current)
  local header = #line < LONGEST_HEADER and line:find "[A-Za-z]" and read_header(line)
  return header and (header.name or current and current.width == 1) and header or nil
end

---Calls `take` for each row of a list that is not blank, a comment or a header.
---@param lines morphogen.Lines
---@param take fun(row: morphogen.ListRow, line: integer)
---@param note fun(message: string, line: integer)
function rows.each(lines, take, note)
  local distance, header = find_header(lines)
  for _ = 1, distance or 0 do
    lines:take()
  end
  if distance and not header then
    note("taken for a header, since it holds no code or seed", distance)
  end
  while true do
    local number, record = lines.number + 1, take_record(lines)
    if not record then
      return
    end
    local line = trim(record)
    if is_row(line) then
      local later = later_header(line, header)
      if later then
        header = later
      else
        take(header and read_headed(record, header) or rows.read(line), number)
      end
    end
  end
end

return rows
