-- From a genome to a plan: runs each chromosome's `express` on its genes.
local core = require "morphogen.core"
local errors = require "morphogen.support.errors"
local problems = require "morphogen.support.problems"
local ranges = require "morphogen.genome.ranges"
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"
local value = require "morphogen.genome.value"
local work = require "morphogen.support.work"

local express = {}

---@class morphogen.Expressed
---@field name string
---@field tag string
---@field genes table<string, number|string> inside their bounds
---@field early boolean
---@field definition morphogen.Definition whose `express` runs: the chromosome's, the tag's or an extension's

---@class morphogen.Subject
---@field world morphogen.World
---@field species morphogen.Definition
---@field fingerprint integer
---@field chromosomes morphogen.Expressed[] in order of name; each extension with an `express` follows as one more
---@field tags table<string, string> by chromosome
---@field genes table<string, table> by chromosome
---@field views table<string, table<string, table>> by mod and chromosome, moved genes under their own names
---@field warnings string[] for its models

local DEEPEST_LIST = 8
local MOST_EXPRESSED = 128
local MOST_UNKNOWN_SHOWN = 3

---@param subject morphogen.Subject
---@param place morphogen.Locus
---@param chromosome morphogen.Chromosome
local function add_chromosome(subject, place, chromosome)
  local definition, tag = place.definition, place.tag_named[chromosome.tag]
  local genes = place:values(chromosome.genes)
  for name, stored in pairs(genes) do
    genes[name] = ranges.clamp(definition.genes[name], stored)
  end
  subject.tags[place.name], subject.genes[place.name] = chromosome.tag, genes
  if definition.moved then
    local view = subject.views[definition.moved.mod] or {}
    subject.views[definition.moved.mod], view[place.name] = view, tables.copy(genes)
    for name, moved_name in pairs(definition.moved.names) do
      view[place.name][name] = genes[moved_name]
    end
  end
  local main = tag and tag.express and tag or definition.shared or definition
  for _, source in ipairs { main, table.unpack(definition.additions or {}) } do
    if #subject.chromosomes == MOST_EXPRESSED then
      problems.fail(source, "express", ("a species may have at most %d of these; merge some"):format(MOST_EXPRESSED))
    end
    local expressed = { name = place.name, tag = chromosome.tag, genes = genes, early = definition.early }
    expressed.definition = source
    subject.chromosomes[#subject.chromosomes + 1] = expressed
  end
end

---A genome from a mod that is not loaded still builds, so its model must say what it lacks.
---@param genome morphogen.Genome
---@return string[]
local function warnings_of(genome)
  local unknown = genome:unknown()
  if not unknown[1] then
    return {}
  elseif #unknown > MOST_UNKNOWN_SHOWN then
    unknown = tables.joined(tables.slice(unknown, 1, MOST_UNKNOWN_SHOWN), { #unknown - MOST_UNKNOWN_SHOWN .. " more" })
  end
  return { ("no loaded mod defines its %s; is an mg.load or a --mod missing?"):format(text.series(unknown, "and")) }
end

---All that a builder needs of a genome. Throws a failure if its species is not loaded.
---@param genome morphogen.Genome
---@return morphogen.Subject
function express.subject(genome)
  local world, reading = value.open(genome, "express"), value.read(genome, "express")
  local species = reading.layout
  if not species.definition then
    errors.fail("unknown_content", "unknown species %s; load the mod that defines it", text.show(species.name))
  end
  local subject = { world = world, species = species.definition, fingerprint = reading.fingerprint }
  subject.chromosomes, subject.tags, subject.genes, subject.views = {}, {}, {}, {}
  subject.warnings = warnings_of(genome)
  for _, place in ipairs(species.loci) do
    if reading.chromosomes[place.name] then
      add_chromosome(subject, place, reading.chromosomes[place.name])
    end
  end
  return subject
end

---`random(name)` is from 0 up to 1, and `random(name, low, high)` between the two. A name always gives one number.
---@param fingerprint integer
---@param chromosome string
---@return function
local function stream(fingerprint, chromosome)
  return function(name, low, high)
    local is_range = type(low) == "number" and type(high) == "number"
    if (type(name) ~= "string" and math.type(name) ~= "integer") or not (is_range or (low == nil and high == nil)) then
      errors.fail("bad_content", 'context.random: expected a name, and two bounds or none; write random("lean", -5, 5)')
    end
    local unit = core.random.unit(fingerprint, "express", chromosome, name)
    return is_range and low + (high - low) * unit or unit
  end
end

---Gathers items in order. Lists may nest, and `false` or a hole stands for an item left out.
---@param items table[]
---@param result any
---@param definition morphogen.Definition
---@param depth integer
local function gather(items, result, definition, depth)
  if not result then
    return
  elseif type(result) ~= "table" or depth > DEEPEST_LIST then
    problems.fail(definition, "express", ("expected a list of plan words, got %s"):format(text.show(result)))
  elseif result.kind ~= nil then
    items[#items + 1] = result
    return
  end
  local keys = {}
  for key in pairs(result) do
    if math.type(key) ~= "integer" then
      problems.fail(definition, "express", "gave a table with no word before it; write, for one, sweep { ... }")
    end
    keys[#keys + 1] = key
  end
  table.sort(keys)
  for _, key in ipairs(keys) do
    gather(items, result[key], definition, depth + 1)
  end
end

---The plan items of one chromosome or outfit, still to be checked. Throws a failure.
---@param subject morphogen.Subject
---@param chromosome { name: string, definition: morphogen.Definition, genes: table? }
---@param context? table plain data, to which `tags`, `genes` and `random` are added
---@return table[]
function express.run(subject, chromosome, context)
  local definition, items = chromosome.definition, {}
  if not definition.express then
    return items
  end
  local view, full = subject.views and subject.views[definition.origin.mod], tables.assign({}, context)
  local genes = view and view[chromosome.name] or chromosome.genes
  full.genes = view and tables.merged(subject.genes, view) or subject.genes
  full.tags, full.random = subject.tags, stream(subject.fingerprint, chromosome.name)
  work.pause()
  local arguments = definition.kind == "outfit" and { full } or { genes, full } -- an outfit has no genes
  if definition.origin.source then
    gather(items, definition.express(table.unpack(arguments)), definition, 1)
  else
    -- The host's own functions run outside the sandbox, which would have made these copies.
    local copy = work.load("morphogen.content.plain").copy
    gather(items, copy(definition.express(copy(arguments[1]), copy(arguments[2]))), definition, 1)
  end
  return items
end

---The whole plan of a subject. The early chromosomes run first, and what they make decides what the others are told.
---@param subject morphogen.Subject
---@param check fun(items: table[], definition: morphogen.Definition): morphogen.Item[]
---@param context_after fun(early_items?: morphogen.Item[]): table called with nothing for the early chromosomes
---@return morphogen.Item[]
function express.all(subject, check, context_after)
  local items = {}
  for _, early in ipairs { true, false } do
    local context = context_after(not early and items or nil)
    for _, chromosome in ipairs(subject.chromosomes) do
      if (chromosome.early == true) == early then
        for _, item in ipairs(check(express.run(subject, chromosome, context), chromosome.definition)) do
          item.chromosome = chromosome.name
          items[#items + 1] = item
        end
        work.pause()
      end
    end
  end
  return items
end

return express
