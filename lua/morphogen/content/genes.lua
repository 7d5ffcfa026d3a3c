-- Checks a chromosome's genes, and the ranges that defaults and tags give them.
local names = require "morphogen.content.names"
local schema = require "morphogen.support.schema"
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"

local genes = {}

---{ from, to } for a number, or the names to draw among for a choice.
---@alias morphogen.Range number[]|string[]

---Gives the declared patterns or grammars, and their new names by old.
---@alias morphogen.Choosable fun(kind: string): string[], table<string, string>

---@class morphogen.Gene
---@field name string
---@field kind "number"|"integer"|"angle"|"choice"
---@field low? number
---@field high? number
---@field choices? string[]
---@field chooses? "pattern"|"grammar" when its choices are all the definitions of one kind
---@field default morphogen.Range
---@field doc? string
---@field was string[]
---@field renamed_choices? table<string, string> new names by old

local MOST_GENES = 128
local LARGEST = 390000 -- a stored value reaches a little further
local TURN = 360
local NONE = {}

-- JSON writes a choice that it cannot name as "#" and its key.
local CHOICE = {
  expected = "a name",
  accepts = function(value)
    return type(value) == "string" and #value <= 200 and value:find "^[^#]" ~= nil and utf8.len(value) ~= nil
  end,
}

local bound = schema.optional(schema.number(-LARGEST, LARGEST))
local FIELDS = {
  [1] = bound,
  [2] = bound,
  doc = schema.optional(schema.string),
  integer = schema.optional(schema.boolean),
  angle = schema.optional(schema.boolean),
  choices = schema.either(schema.list(CHOICE, 1, 250), schema.choice { "pattern", "grammar" }),
  was = names.former,
  renamed_choices = schema.map(schema.string),
}
local FIELD_NAMES = { "default", table.unpack(text.sorted_keys(FIELDS)) }

---@param from number
---@param to number
---@return string
local function show_range(from, to)
  return from == to and text.show(from) or ("{ %s, %s }"):format(text.show(from), text.show(to))
end

---@param gene morphogen.Gene
---@param value any
---@return morphogen.Range?
---@return string? problem
local function choice_range(gene, value)
  local list = type(value) == "table" and value or { value }
  if #list == 0 or not names.list.accepts(list) then
    return nil, "expected a name or a list of names, got " .. text.show(value)
  end
  local choice_at, current = names.index_choices(gene.choices).at, {}
  for i, written in ipairs(list) do
    local name = gene.renamed_choices[written] or written
    current[i] = name
    if type(name) ~= "string" or choice_at[names.choice_key(name)] ~= name then
      return nil, ("unknown choice %s; %s"):format(text.show(name), text.advice(name, gene.choices))
    end
  end
  return current
end

---What is wrong with a range that the quick test turned down.
---@param gene morphogen.Gene
---@param from any
---@param to any
---@return string?
local function describe(gene, from, to)
  for _, value in ipairs { from, to } do
    if type(value) ~= "number" or value ~= value then
      return ("expected a number, got %s; write one number, or { low, high }"):format(text.show(value))
    elseif value < gene.low or value > gene.high then
      local advice = gene.kind == "angle" and "a range may wrap, as { 340, 20 } does" or "narrow it, or widen them"
      local bounds = ("%s to %s"):format(text.show(gene.low), text.show(gene.high))
      return ("%s is out of the gene's bounds, %s; %s"):format(show_range(from, to), bounds, advice)
    elseif gene.kind == "integer" and value % 1 ~= 0 then
      return ("expected an integer, got %s; round it"):format(text.show(value))
    end
  end
  if from > to and gene.kind ~= "angle" then
    return ("the range %s is reversed; write %s"):format(show_range(from, to), show_range(to, from))
  end
  return nil
end

---One value or a range as a range, or nil and what is wrong. The base has thousands, so the usual case is quick.
---@param gene morphogen.Gene
---@param value any
---@return morphogen.Range?
---@return string? problem
function genes.range(gene, value)
  if gene.kind == "choice" then
    return choice_range(gene, value)
  end
  local range = type(value) == "table" and value or { value, value }
  local from, to = range[1], range[2]
  if from == nil or to == nil or next(range, next(range, (next(range)))) ~= nil then
    return nil, "expected one number, or { low, high }"
  end
  local is_plain = gene.kind == "number" and type(from) == "number" and type(to) == "number"
  if is_plain and gene.low <= from and from <= to and to <= gene.high then
    return range
  end
  local problem = describe(gene, from, to)
  return not problem and range or nil, problem
end

---@param given table
---@param path string
---@param report morphogen.Report
---@return table? fields
local function check_fields(given, path, report)
  local fields, is_sound = {}, true
  local function note(...)
    is_sound = false
    report(...)
  end
  for key, value in pairs(given) do
    local shape = FIELDS[key]
    if shape and not shape.clean and shape.accepts(value) then
      fields[key] = value
    elseif shape then
      fields[key] = schema.check(shape, value, schema.path(path, key), note)
    elseif type(key) ~= "string" then
      note(path, "expected two bounds; write { low, high, default = ... }")
    elseif key ~= "default" then
      report(schema.path(path, key), "unknown field; " .. text.advice(key, FIELD_NAMES))
    end
  end
  return is_sound and fields or nil
end

---@param gene morphogen.Gene
---@param fields table
---@return string? problem
local function set_bounds(gene, fields)
  local low, high = fields[1], fields[2]
  if fields.angle and not low then
    low, high = 0, TURN
  end
  gene.kind, gene.low, gene.high = fields.angle and "angle" or fields.integer and "integer" or "number", low, high
  if not low or not high then
    return "has no bounds; write { low, high }, or { choices = { ... } }"
  elseif low > high then
    return ("the bounds %s are reversed; write %s"):format(show_range(low, high), show_range(high, low))
  elseif fields.angle and (fields.integer or high - low ~= TURN) then
    return "an angle that wraps is a number whose bounds are 360 apart; drop `angle` if it does not wrap"
  elseif fields.integer and (low % 1 ~= 0 or high % 1 ~= 0) then
    return ("the bounds %s are not integers; round them"):format(show_range(low, high))
  end
  return nil
end

---@param gene morphogen.Gene
---@param fields table
---@param names_of morphogen.Choosable
---@return string? problem
local function set_choices(gene, fields, names_of)
  if fields[1] or fields.integer or fields.angle then
    return "has both choices and bounds; keep one"
  end
  gene.kind, gene.renamed_choices = "choice", fields.renamed_choices or NONE
  gene.choices = fields.choices
  if type(fields.choices) == "string" then
    local declared, renamed = names_of(fields.choices)
    gene.chooses = fields.choices
    gene.choices, gene.renamed_choices = declared, tables.merged(renamed, fields.renamed_choices)
  end
  if #gene.choices == 0 then
    return ("has nothing to choose from; declare a %s"):format(fields.choices)
  end
  local index, former = names.index_choices(gene.choices), text.sorted_keys(gene.renamed_choices)
  local twins = index.twins or names.index_choices(former).twins
  for _, old in ipairs(former) do
    local _, problem = choice_range(gene, gene.renamed_choices[old])
    if problem then
      return "renamed_choices: " .. problem
    end
    local twin = index.at[names.choice_key(old)]
    twins = twins or (twin and { twin, old })
  end
  local problem = "the choices %s and %s would be stored alike; rename the newer"
  return twins and problem:format(text.show(twins[1]), text.show(twins[2]))
end

---@param name string
---@param given any
---@param names_of morphogen.Choosable
---@param report morphogen.Report
---@return morphogen.Gene?
local function check_gene(name, given, names_of, report)
  local path = "genes." .. name
  if not names.is_valid(name) then
    return report(path, "this cannot name a gene; " .. names.ADVICE)
  elseif type(given) ~= "table" then
    return report(path, ("expected { low, high } or { choices = { ... } }, got %s"):format(text.show(given)))
  elseif type(given[1]) == "string" and not tonumber(given[1]) then
    return report(path, "expected bounds, got names; write { choices = { ... } }")
  elseif given.min or given.max or given.low or given.high or given.bounds then
    return report(path, "bounds have no names; write them first, as in { 0, 1, default = 0.5 }")
  end
  local fields = check_fields(given, path, report)
  if not fields then
    return nil
  end
  local gene = { name = name, doc = fields.doc, was = fields.was or NONE }
  local problem
  if fields.choices then
    problem = set_choices(gene, fields, names_of)
  else
    problem = set_bounds(gene, fields)
  end
  if problem then
    return report(path, problem)
  end
  gene.default = gene.choices or { gene.low, gene.high }
  if given.default ~= nil then
    gene.default, problem = genes.range(gene, given.default)
  end
  if problem then
    report(path .. ".default", problem)
  end
  return gene
end

---Stored genomes know a gene by 16 bits of its name, so two names may not share them.
---@param checked table<string, morphogen.Gene>
---@param report morphogen.Report
local function check_keys(checked, report)
  local by_key = {}
  for name, gene in pairs(checked) do
    for i = 0, gene and #gene.was or -1 do
      local spelling = gene.was[i] or name
      local key = names.gene_key(spelling, gene.kind == "choice")
      local twin = by_key[key]
      if twin then
        local problem = "%s would be stored like the gene %s; rename whichever no saved genome has yet"
        report("genes." .. name, problem:format(text.show(spelling), text.show(twin.spelling)))
        report("genes." .. twin.name, problem:format(text.show(twin.spelling), text.show(spelling)))
      end
      by_key[key] = { name = name, spelling = spelling }
    end
  end
end

---A gene with a mistake comes back as false, so that the tags which use it are not blamed too.
---@param given table
---@param names_of morphogen.Choosable
---@param report morphogen.Report
---@return table<string, morphogen.Gene>
function genes.check(given, names_of, report)
  local checked, count = {}, 0
  for name, gene in pairs(given) do
    count = count + 1
    if type(name) == "string" then
      checked[name] = check_gene(name, gene, names_of, report) or false
    else
      report(schema.path("genes", name), "expected name = { low, high }, got a value with no name")
    end
  end
  if count > MOST_GENES then
    report("genes", ("has %d genes, and the limit is %d; split the chromosome"):format(count, MOST_GENES))
  end
  check_keys(checked, report)
  return checked
end

---Checks what a tag says of its chromosome's genes.
---@param given table
---@param known table<string, morphogen.Gene>
---@param field string of the tag, which holds them
---@param report morphogen.Report
---@return table<string, morphogen.Range>
function genes.check_ranges(given, known, field, report)
  local ranges = {}
  for name, value in pairs(given) do
    local gene, problem = known[name], nil
    if gene then
      ranges[name], problem = genes.range(gene, value)
    elseif type(name) ~= "string" then
      problem = "expected name = value, got a value with no name; write decimals with a point, and ranges in braces"
    elseif gene == nil then
      problem = "unknown gene; " .. text.advice(name, text.sorted_keys(known))
    end
    if problem then
      report(schema.path(field, name), problem)
    end
  end
  return ranges
end

return genes
