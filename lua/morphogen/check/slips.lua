-- Reads the text of content files for slips that Lua itself accepts.
local homes = require "morphogen.homes"
local source = require "morphogen.support.source"
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"

local slips = {}

---@alias morphogen.SlipReport fun(kind: string, token: morphogen.SourceToken, problem: string)

local FIELD_ENDS = tables.set_of { ",", ";", "}" }
local GIVEN_NAMES = { "true", "false", "nil", "math", "string", "table", "tonumber", "tostring" }

---Whether a token is the name in a table's `name = value`.
---@param tokens morphogen.SourceToken[]
---@param i integer
---@return boolean
local function is_field(tokens, i)
  return tokens[i].table ~= nil and tokens[i + 1] ~= nil and tokens[i + 1].text == "="
end

---Lua's `^` calls the C library's pow, whose last bits differ between machines. In a formula's string it is safe.
---@param tokens morphogen.SourceToken[]
---@param report morphogen.SlipReport
local function find_powers(tokens, report)
  for _, token in ipairs(tokens) do
    if token.text == "^" then
      report("power", token, "`^` gives different bits on different machines; use math.pow, or x * x")
    end
  end
end

---Of two fields of one name, Lua keeps the last and says nothing.
---@param tokens morphogen.SourceToken[]
---@param report morphogen.SlipReport
local function find_repeated_fields(tokens, report)
  local fields_of = {}
  for i, token in ipairs(tokens) do
    if is_field(tokens, i) then
      fields_of[token.table] = fields_of[token.table] or {}
      local earlier = fields_of[token.table][token.text]
      if earlier then
        local problem = "%s is set on line %d too, and only this one counts; keep one"
        report("repeated_field", token, problem:format(text.show(token.text), earlier.line))
      end
      fields_of[token.table][token.text] = token
    end
  end
end

---A name that the mod has only as the whole value of fields is nil, as in `rarity = rare`.
---@param tokens morphogen.SourceToken[]
---@param report morphogen.SlipReport
local function find_undefined_names(tokens, report)
  local values, is_defined = {}, tables.merged(homes.words, tables.set_of(GIVEN_NAMES))
  for i, token in ipairs(tokens) do
    local is_value = i > 2 and is_field(tokens, i - 2) and tokens[i + 1] and FIELD_ENDS[tokens[i + 1].text]
    if is_value and token.text:find "^[A-Za-z_]" then
      values[#values + 1] = token
    elseif not is_field(tokens, i) then
      is_defined[token.text] = true
    end
  end
  for _, token in ipairs(values) do
    if not is_defined[token.text] then
      local problem = 'nothing is called %s, so this sets nothing; if it is text, write "%s"'
      report("undefined_name", token, problem:format(token.text, token.text))
    end
  end
end

---A gene that `express` misspells, as in `genes.earlength`, is nil.
---@param tokens morphogen.SourceToken[]
---@param genes string[] the names of all that there are
---@param report morphogen.SlipReport
local function find_misspelt_genes(tokens, genes, report)
  local is_known = tables.set_of(genes)
  for i = 4, #tokens do
    local token, is_read = tokens[i], tokens[i - 2].text == "genes" and tokens[i - 1].text == "."
    is_known[token.text] = is_known[token.text] or tokens[i + 1] and tokens[i + 1].text == "="
    local is_unknown = is_read and tokens[i - 3].text ~= "." and not is_known[token.text]
    local nearest = is_unknown and text.nearest(token.text, genes)
    if nearest then
      report("undefined_name", token, ('no gene is called %s; did you mean "%s"?'):format(token.text, nearest))
    end
  end
end

---@param files morphogen.ContentFile[] of one mod, which share their globals
---@param genes string[] the names of all that there are
---@param report morphogen.SlipReport
function slips.find(files, genes, report)
  local tokens = {}
  for _, file in ipairs(files) do
    tables.append(tokens, source.map(file).tokens)
  end
  find_powers(tokens, report)
  find_repeated_fields(tokens, report)
  find_undefined_names(tokens, report)
  find_misspelt_genes(tokens, genes, report)
end

return slips
