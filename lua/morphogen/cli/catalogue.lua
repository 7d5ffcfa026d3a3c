-- Content as a person reads it: finds what a typed name means, and lays definitions out in columns.
local errors = require "morphogen.support.errors"
local inputs = require "morphogen.cli.inputs"
local problems = require "morphogen.content.problems"
local text = require "morphogen.support.text"

local catalogue = {}

---The rows of `mg.list` that a name means: its full name, or else the last parts of several, as "ears" is.
---@param rows table[]
---@param typed string
---@return table[]
function catalogue.find(rows, typed)
  local name, endings, known = inputs.name(typed), {}, {}
  for _, row in ipairs(rows) do
    if row.name == typed or row.name == name then
      return { row }
    elseif row.name:sub(-#name - 1) == "." .. name then
      endings[#endings + 1] = row
    end
    local without_species = row.name:match "^[^.]*%.(.*)"
    known[row.name], known[row.short or row.name], known[without_species or row.name] = true, true, true
  end
  if #endings == 0 then
    local nearest = text.nearest(name, text.sorted_keys(known))
    local advice = nearest and ('did you mean "%s"?'):format(nearest) or "morphogen list shows what there is"
    errors.raise("unknown name %s; %s", text.show(typed), advice)
  end
  return endings
end

---A range as content writes it.
---@param range any[] a `morphogen.Range`
---@return string
function catalogue.range(range)
  local items = {}
  for i, item in ipairs(range) do
    items[i] = type(item) == "string" and ("%q"):format(problems.one_line(item)) or text.number(item, 10)
  end
  return (#items == 1 or (#items == 2 and items[1] == items[2])) and items[1]
    or "{ " .. table.concat(items, ", ") .. " }"
end

local MOST_CHOICES_SHOWN = 8

---What a gene may be.
---@param gene morphogen.Gene
---@return string
function catalogue.bounds(gene)
  if gene.kind == "choice" then
    local more = #gene.choices > MOST_CHOICES_SHOWN and (" and %d more"):format(#gene.choices - MOST_CHOICES_SHOWN)
      or ""
    return table.concat(gene.choices, "|", 1, math.min(#gene.choices, MOST_CHOICES_SHOWN)) .. more
  end
  local note = gene.kind == "integer" and ", whole" or gene.kind == "angle" and ", wraps" or ""
  return ("%s to %s%s"):format(text.number(gene.low), text.number(gene.high), note)
end

-- A longer cell pushes its own line along, and leaves the others as they are.
local WIDEST_COLUMN = 44

---@param cell string
---@return integer
local function width_of(cell)
  return utf8.len(cell) or #cell
end

---@param rows string[][]
---@param indent string
---@return string[] lines
function catalogue.columns(rows, indent)
  local widths, lines = {}, {}
  for _, row in ipairs(rows) do
    for i, cell in ipairs(row) do
      widths[i] = math.max(widths[i] or 0, width_of(cell) <= WIDEST_COLUMN and width_of(cell) or 0)
    end
  end
  for number, row in ipairs(rows) do
    local cells = {}
    for i, cell in ipairs(row) do
      cells[i] = problems.one_line(cell) .. (i < #row and (" "):rep(widths[i] - width_of(cell)) or "")
    end
    lines[number] = indent .. table.concat(cells, "  "):match "^(.*[^ ])"
  end
  return lines
end

return catalogue
