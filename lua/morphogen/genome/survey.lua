-- Questions about genomes and species: how far apart, which tags fit, whether one is allowed, and how many there are.
local breed = require "morphogen.genome.breed"
local content = require "morphogen.content"
local core = require "morphogen.core"
local draw = require "morphogen.genome.draw"
local layout = require "morphogen.genome.layout"
local locus = require "morphogen.genome.locus"
local ranges = require "morphogen.genome.ranges"
local schema = require "morphogen.support.schema"
local text = require "morphogen.support.text"

local survey = {}

local VET = schema.record { level = draw.level, wildness = draw.wildness }

---@param world morphogen.World
---@param reading morphogen.Reading
---@return string[]
function survey.archetypes(world, reading)
  local certain, met = {}, {}
  for _, place in ipairs(reading.layout.loci) do
    local chromosome = reading.chromosomes[place.name]
    certain[place.name] = chromosome and { [chromosome.tag] = 1 } or {}
  end
  for _, archetype in ipairs(content.all(world, "archetype", reading.layout.name)) do
    met[#met + 1] = breed.archetype_odds(archetype, certain) > 0 and archetype.short or nil
  end
  return met
end

---Half for a different tag, and half for the mean distance of the genes.
---@param place morphogen.Locus
---@param a? morphogen.Chromosome
---@param b? morphogen.Chromosome
---@return number
local function chromosome_distance(place, a, b)
  if not a or not b then
    return (a or b) and 1 or 0
  end
  local ours, theirs, sum = place:values(a.genes), place:values(b.genes), 0
  for _, key in ipairs(place.keys) do
    local gene = place.gene_at[key]
    sum = sum + ranges.distance(gene, ours[gene.name], theirs[gene.name])
  end
  return ((a.tag == b.tag and 0 or 1) + sum / math.max(#place.keys, 1)) / 2
end

---@param a morphogen.Reading
---@param b morphogen.Reading
---@return number
function survey.distance(a, b)
  breed.check_kin(a, b, "distance")
  local sum = 0
  for _, place in ipairs(a.layout.loci) do
    sum = sum + chromosome_distance(place, a.chromosomes[place.name], b.chromosomes[place.name])
  end
  return sum / math.max(#a.layout.loci, 1)
end

---Whether a tag draws a value, or once did.
---@param tag morphogen.Definition
---@param gene morphogen.Gene
---@param value number|string
---@param wildness number
---@return boolean
local function could_draw(tag, gene, value, wildness)
  local former = tag.former and tag.former[gene.name]
  return ranges.holds(gene, tag.genes[gene.name] or gene.default, value, wildness)
    or former ~= nil and ranges.holds(gene, former, value, wildness)
end

---The first of the given genes that a tag could not have drawn.
---@param place morphogen.Locus
---@param tag morphogen.Definition
---@param values table<string, any>
---@param wildness number
---@return morphogen.Gene?
local function stray_gene(place, tag, values, wildness)
  for _, key in ipairs(place.keys) do
    local gene = place.gene_at[key]
    local value = values[gene.name]
    if value and not could_draw(tag, gene, value, wildness) then
      return gene
    end
  end
  return nil
end

---@param reading morphogen.Reading
---@return table<string, string[]>
function survey.matching_tags(reading)
  local matches = {}
  for _, place in ipairs(reading.layout.loci) do
    local chromosome = reading.chromosomes[place.name]
    if chromosome then
      local values, list = place:values(chromosome.genes), {}
      for _, tag in ipairs(place.tags) do
        list[#list + 1] = not stray_gene(place, tag, values, 0) and tag.short or nil
      end
      matches[place.name] = list
    end
  end
  return matches
end

---@param place morphogen.Locus
---@param stored morphogen.Chromosome
---@param spellings table<string, string>
---@param unknown string[]
local function add_unknown_genes(place, stored, spellings, unknown)
  local found = {}
  for key, bits in pairs(locus.unpack(stored.genes)) do
    local gene = place.gene_at[key]
    if not gene then
      local raw = locus.raw(key)
      found[("gene %s.%s"):format(place.name, spellings[stored.name .. raw] or raw)] = true
    elseif not place:value(gene, bits) then
      local spelling = spellings[locus.raw(bits)] -- a code holds only a hash of the name, which would tell nothing
      local choice = spelling and "choice " .. text.show(spelling) or "choice"
      found[("%s of %s.%s"):format(choice, place.name, gene.name)] = true
    end
  end
  for _, line in ipairs(text.sorted_keys(found)) do
    unknown[#unknown + 1] = line
  end
end

---What a stored genome holds that the loaded content does not define.
---@param world morphogen.World
---@param bytes string
---@param spellings? table<string, string>
---@return string[]
function survey.unknown(world, bytes, spellings)
  local name, _, list = core.genome.unpack(bytes)
  local species, unknown = layout.of(world, name), {}
  if not species.definition then
    return { "species " .. name }
  end
  for _, stored in ipairs(list) do
    local place = species.locus_named[stored.name]
    if not place then
      unknown[#unknown + 1] = "chromosome " .. stored.name
    else
      unknown[#unknown + 1] = not place.tag_named[stored.tag] and ("tag %s.%s"):format(place.name, stored.tag) or nil
      add_unknown_genes(place, stored, spellings or {}, unknown)
    end
  end
  return unknown
end

---Judges only what is stored, because the defaults of newer genes are not the keeper's doing.
---@param world morphogen.World
---@param bytes string
---@param options any
---@return true?
---@return string? message
---@return string? name
function survey.vet(world, bytes, options)
  options = schema.options(VET, options, "vet")
  local unknown = survey.unknown(world, bytes)
  if unknown[1] then
    return nil, "unknown " .. unknown[1], "unknown_content"
  end
  local name, _, list = core.genome.unpack(bytes)
  for _, stored in ipairs(list) do
    local place = layout.of(world, name).locus_named[stored.name]
    local tag, values = place.tag_named[stored.tag], place:values(place:renamed(stored.genes))
    if options.level and tag.level > options.level and tag ~= draw.stand_in(place, options.level) then
      return nil, ("%s unlocks at level %d"):format(tag.name, tag.level), "locked"
    end
    local gene = stray_gene(place, tag, values, options.wildness)
    if gene then
      local value, wildness = text.show(values[gene.name]), text.show(options.wildness)
      local message = ("%s: %s is %s, which is beyond a wildness of %s"):format(tag.name, gene.name, value, wildness)
      return nil, message, "too_wild"
    end
  end
  return true
end

---@param species morphogen.SpeciesLayout
---@return morphogen.Count
function survey.count(species)
  local combinations, genomes = 1.0, 1.0
  for _, place in ipairs(species.loci) do
    local sum = 0.0
    for _, tag in ipairs(place.tags) do
      local product = 1.0
      for _, key in ipairs(place.keys) do
        local gene = place.gene_at[key]
        product = product * ranges.count(gene, tag.genes[gene.name] or gene.default)
      end
      sum = sum + product
    end
    combinations, genomes = combinations * #place.tags, genomes * sum
  end
  return { combinations = math.tointeger(combinations) or combinations, genomes = genomes }
end

return survey
