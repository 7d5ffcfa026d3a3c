-- Tells `express` how the patterns that a genome names ask to be worn, since content cannot look a declaration up.
local Cache = require "morphogen.support.cache"
local content = require "morphogen.content"

local worn = {}

---@param world morphogen.World
---@param species morphogen.Definition
---@return { chromosome: string, gene: string }[]
local function pattern_genes(world, species)
  local by_species = Cache.table_of(world, "pattern_genes", "k")
  if not by_species[species] then
    local found = {}
    for _, chromosome in ipairs(content.all(world, "chromosome", species.name)) do
      for name, gene in pairs(chromosome.genes) do
        if gene.chooses == "pattern" then
          found[#found + 1] = { chromosome = chromosome.short, gene = name }
        end
      end
    end
    by_species[species] = found
  end
  return by_species[species]
end

---The `worn` field of each pattern that one of the subject's genes names.
---@param subject morphogen.Subject
---@return table<string, table>
function worn.of(subject)
  local by_pattern = {}
  for _, place in ipairs(pattern_genes(subject.world, subject.species)) do
    local name = (subject.genes[place.chromosome] or {})[place.gene]
    local recipe = name and content.find(subject.world, "pattern", name)
    if recipe then
      by_pattern[name] = recipe.worn
    end
  end
  return by_pattern
end

return worn
