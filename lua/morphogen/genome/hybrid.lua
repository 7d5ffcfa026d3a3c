-- Breeding across species. Each parent is restated as a genome of the other's species, and then the two breed as kin.
local core = require "morphogen.core"
local errors = require "morphogen.support.errors"
local layout = require "morphogen.genome.layout"
local locus = require "morphogen.genome.locus"
local text = require "morphogen.support.text"

local hybrid = {}

---The donor's chromosome as one of another species, if the two share the chromosome and its tag.
---@param donor morphogen.Reading
---@param place morphogen.Locus of the other species
---@return morphogen.Chromosome?
local function donated(donor, place)
  for _, own_place in ipairs(donor.layout.loci) do
    local chromosome = own_place.definition.root == place.definition.root and donor.chromosomes[own_place.name]
    local short = chromosome and chromosome.tag
    local own_tag, tag = own_place.tag_named[short], place.tag_named[short]
    if chromosome and own_tag and tag and own_tag.root == tag.root then
      -- Either species may have added genes of its own. The donor's are dropped, and the other's are drawn.
      local bits = locus.unpack(chromosome.genes)
      for key in pairs(bits) do
        bits[key] = place.gene_at[key] and bits[key]
      end
      local key = core.random.key(donor.fingerprint, "hybrid", place.name)
      return { name = place.name, tag = tag.short, genes = place:recipe(tag):draw(key, 0, locus.pack(bits)) }
    end
  end
  return nil
end

---A genome of the host's species, with the donor's chromosomes wherever they fit and the host's elsewhere.
---@param donor morphogen.Reading
---@param host morphogen.Reading
---@return morphogen.Reading
local function restated(donor, host)
  local chromosomes = {}
  for name, chromosome in pairs(host.chromosomes) do
    local place = host.layout.locus_named[name]
    chromosomes[name] = not place and chromosome or nil
  end
  for _, place in ipairs(host.layout.loci) do
    chromosomes[place.name] = donated(donor, place) or host.chromosomes[place.name]
  end
  return { layout = host.layout, fingerprint = donor.fingerprint, chromosomes = chromosomes }
end

---The wishes of a nest that each species can meet. Raises for one that neither can.
---@param nest table<string, string|table<string, number>>
---@param species morphogen.SpeciesLayout[]
---@param where string
---@return table[]
local function split_nest(nest, species, where)
  local nests = { {}, {} }
  for _, name in ipairs(text.sorted_keys(nest)) do
    local chances = type(nest[name]) == "string" and { [nest[name]] = 1 } or nest[name] --[[@as table]]
    local places = { layout.find_locus(species[1], name) or false, layout.find_locus(species[2], name) or false }
    for _, short in ipairs(text.sorted_keys(chances)) do
      local is_met = false
      for i, place in ipairs(places) do
        if place and place:find_tag(short) then
          nests[i][name] = nests[i][name] or {}
          nests[i][name][short], is_met = chances[short], true
        end
      end
      if not is_met then
        -- Looking it up raises the usual error, which suggests the nearest name.
        layout.locus(species[places[2] and 2 or 1], name, where):tag(short, where)
      end
    end
  end
  return nests
end

---One pairing for each parent's body.
---@param a morphogen.Reading
---@param b morphogen.Reading
---@param nest? table
---@param where string
---@return morphogen.Pairing[]
function hybrid.pairings(a, b, nest, where)
  for _, parent in ipairs { a, b } do
    if not parent.layout.definition then
      errors.raise("%s: unknown species %s; load the mod that defines it", where, text.show(parent.layout.name))
    end
  end
  local first, second = a.layout.definition, b.layout.definition
  if first and second and first.form and second.form and first.form ~= second.form then
    errors.raise(
      "%s: %s is a %s and %s is a %s, so they cannot breed",
      where,
      first.name,
      first.form,
      second.name,
      second.form
    )
  end
  local nests = nest and split_nest(nest, { a.layout, b.layout }, where) or {}
  return { { a, restated(b, a), nest = nests[1] }, { restated(a, b), b, nest = nests[2] } }
end

return hybrid
