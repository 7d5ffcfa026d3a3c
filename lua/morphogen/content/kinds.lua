-- Turns the fields of each kind of declaration into a definition, and reports what is wrong with them.
local genes = require "morphogen.content.genes"
local homes = require "morphogen.homes"
local names = require "morphogen.content.names"
local schema = require "morphogen.support.schema"
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"
local work = require "morphogen.support.work"

---@class morphogen.Definition
---@field name string
---@field kind string
---@field origin morphogen.Origin
---@field short? string the last part of the name of a chromosome, tag or archetype
---@field extended? table<string, morphogen.Origin> where each path that an extension added was written
---@field additions? morphogen.Definition[] the extensions of a chromosome that have an `express` of their own
---@field like? string the chromosome that a shared one goes back to
---@field shared? morphogen.Definition holds the `express` that it has from there
---@field sharer? morphogen.Definition on that holder, the name and the origin of the chromosome that shares it
---@field root? string its own name, or that of the chromosome or tag which it goes back to
---@field moved? morphogen.MovedGenes
---@field [string] any its fields

---A field that takes long to check, and may never be read.
---@class morphogen.Costly
---@field field string
---@field check fun(report: morphogen.Report): any

local kinds = {}

-- Every kind of definition, in the order in which they are listed.
kinds.NAMES = { "species", "chromosome", "tag", "archetype", "pattern", "grammar", "mood", "repertoire", "outfit" }

-- What each kind belongs to, by the first parts of its name.
kinds.PARENTS = { chromosome = "species", tag = "chromosome", archetype = "species" }

-- The kinds that a choice gene may range over. Their names are free text.
kinds.CHOOSABLE = { pattern = true, grammar = true }

local WEIGHTS = { common = 1, uncommon = 0.5, rare = 0.2, epic = 0.08, legendary = 0.02 }

local MOST_CHROMOSOMES = 64

local WEIGHT = schema.number(0, 1e9)

local doc = schema.optional(schema.string)
local was = schema.optional(names.former, {})
local express = schema.optional(schema.callable)

local SPECIES = schema.record {
  doc = doc,
  was = was,
  body = schema.optional(schema.table),
  plant = schema.optional(schema.table),
}

local CHROMOSOME = schema.record {
  doc = doc,
  was = was,
  genes = schema.optional(schema.table, {}),
  express = express,
  default = schema.optional(schema.string),
  early = schema.optional(schema.boolean, false),
  like = schema.optional(schema.string),
  only = schema.optional(names.list),
  except = schema.optional(names.list),
  weights = schema.optional(schema.map(WEIGHT), {}),
}

local TAG_FIELDS = {
  doc = doc,
  was = schema.optional(names.former),
  genes = schema.optional(schema.table),
  former = schema.optional(schema.table),
  express = express,
  rarity = schema.optional(schema.choice { "common", "uncommon", "rare", "epic", "legendary" }),
  weight = schema.optional(WEIGHT),
  level = schema.optional(schema.integer(0), 0),
}
local TAG = schema.record(TAG_FIELDS)

local ARCHETYPE_FIELDS = { doc = doc, was = was, tags = schema.map(names.list) }
local ARCHETYPE = schema.record(ARCHETYPE_FIELDS)

local FORMS = { body = "creature", plant = "plant" }

---Hands a species' body or plant to the module that knows it.
---@param field "body"|"plant"
---@param given table
---@return morphogen.Costly
local function delegate(field, given)
  local function check(report)
    return work.load(homes.declarations[field]).check(given, function(path, problem)
      report((path == "" or path:sub(1, 1) == "[") and field .. path or field .. "." .. path, problem)
    end)
  end
  return { field = field, check = check }
end

---Each is `(fields, report, entry, registry)`, and gives the checked fields and perhaps a `morphogen.Costly`.
---@type table<string, function>
kinds.check = {}

function kinds.check.species(given, report)
  local fields = schema.check(SPECIES, given, "", report)
  if fields.body and fields.plant then
    report("plant", "a species has a body or is a plant; keep one of the two")
  end
  local field = fields.body and "body" or fields.plant and "plant"
  fields.form = FORMS[field]
  return fields, field and delegate(field, fields[field])
end

---Checks the fields that pick among the tags of a shared chromosome.
---@param fields table
---@param report morphogen.Report
---@param entry morphogen.Entry
---@param all morphogen.Registry
local function check_sharing(fields, report, entry, all)
  local weighted = text.sorted_keys(fields.weights or {})
  for field, shorts in pairs { only = fields.only, except = fields.except, weights = weighted[1] and weighted } do
    local source = entry.source
    if not source then
      return report(field, 'only a shared chromosome has this; add like = "species.chromosome"')
    end
    local owner = field == "weights" and entry or source
    for _, short in ipairs(shorts) do
      local has_given_way = all.index.gone[source.name .. "." .. short] ~= nil
      if not all.index:holds(owner.name .. "." .. short, "tag") and not has_given_way then
        local advice = text.advice(short, all:children(owner.name, "tag"))
        report(field, ("%s has no tag %s; %s"):format(owner.name, text.show(short), advice))
      end
    end
  end
end

function kinds.check.chromosome(given, report, entry, all)
  local fields = schema.check(CHROMOSOME, given, "", report)
  fields.genes = genes.check(fields.genes or {}, function(kind)
    return all.index:names(kind), all:renamed(kind)
  end, report)
  check_sharing(fields, report, entry, all)
  local tags, siblings = all:children(entry.name, "tag"), all:children(entry.parent, "chromosome")
  if #siblings > MOST_CHROMOSOMES and entry.is_modded then
    report("", ("%s has more than %d chromosomes; merge some"):format(entry.parent, MOST_CHROMOSOMES))
  elseif #tags == 0 then
    report("", ('has no tags; add one, as in tag "%s.plain" {}'):format(entry.name))
  elseif fields.default and not all.index:holds(entry.name .. "." .. fields.default, "tag") then
    report("default", ("unknown tag %s; %s"):format(text.show(fields.default), text.advice(fields.default, tags)))
  end
  return fields
end

function kinds.check.tag(given, report, entry, all)
  local fields = schema.check(TAG, given, "", function(path, problem)
    local is_gene = TAG_FIELDS[path] == nil and all:get(entry.parent).genes[path] ~= nil
    report(path, is_gene and "unknown field; a gene belongs inside genes = { ... }" or problem)
  end)
  if fields.rarity and fields.weight then
    report("weight", "a tag has a rarity or a weight; keep one of the two")
  elseif not fields.weight then
    fields.rarity = fields.rarity or "common"
    fields.weight = WEIGHTS[fields.rarity]
  end
  fields.weight = (all:get(entry.parent).weights or {})[entry.short] or fields.weight
  fields.former = fields.former and genes.check_ranges(fields.former, all:get(entry.parent).genes, "former", report)
  local function check(later_report)
    return genes.check_ranges(fields.genes or {}, all:get(entry.parent).genes, "genes", later_report)
  end
  return fields, { field = "genes", check = check }
end

function kinds.check.archetype(given, report, entry, all)
  local fields = schema.check(ARCHETYPE, given, "", function(path, problem)
    local is_chromosome = ARCHETYPE_FIELDS[path] == nil and all.index:holds(entry.parent .. "." .. path, "chromosome")
    report(path, is_chromosome and "unknown field; a chromosome belongs inside tags = { ... }" or problem)
  end)
  if fields.tags and next(given.tags) == nil then
    report("tags", 'names no tags; write tags = { chromosome = "tag" }')
  end
  for short, tags in pairs(fields.tags or {}) do
    local chromosome, path = entry.parent .. "." .. short, "tags." .. short
    if not all.index:holds(chromosome, "chromosome") then
      report(path, "unknown chromosome; " .. text.advice(short, all:children(entry.parent, "chromosome")))
    else
      for _, tag in ipairs(tags) do
        if not all.index:holds(chromosome .. "." .. tag, "tag") then
          report(path, ("unknown tag %s; %s"):format(text.show(tag), text.advice(tag, all:children(chromosome, "tag"))))
        end
      end
    end
  end
  return fields
end

function kinds.check.mood(given, report, entry)
  return (work.load(homes.declarations.mood).check(given, report, entry.name))
end

-- Every other kind is checked by a module on a higher floor.
for _, kind in ipairs(kinds.NAMES) do
  kinds.check[kind] = kinds.check[kind]
    or function(given, report)
      local own = tables.copy(given)
      own.was = nil
      local fields = work.load(homes.declarations[kind]).check(own, report)
      fields.was = given.was ~= nil and schema.check(names.former, given.was, "was", report) or nil
      return fields
    end
end

return kinds
