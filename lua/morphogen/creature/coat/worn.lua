-- Tells `express` how the patterns that a genome names ask to be worn, since content cannot look a declaration up.
local Cache = require "morphogen.support.cache"
local content = require "morphogen.content"
local errors = require "morphogen.support.errors"
local problems = require "morphogen.support.problems"
local text = require "morphogen.support.text"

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

---Calls `action`, which expresses the subject. Only content knows the names of layouts and inks, so it refuses one with
---an error such as "worn.layout: ...". That is moved to the pattern's own line, since the mistake is there.
---@generic T
---@param subject morphogen.Subject
---@param patterns table<string, table> from `worn.of`
---@param action fun(): T
---@return T
function worn.blaming(subject, patterns, action)
  local names = text.sorted_keys(patterns)
  if #names ~= 1 then
    return action()
  end
  local succeeded, result = pcall(action)
  if succeeded then
    return result
  elseif errors.is_failure(result) then
    local path, problem = result.message:match ": (worn%.%S+): (.*)"
    if path then
      problems.fail(content.find(subject.world, "pattern", names[1]), path, problem)
    end
  end
  error(result, 0)
end

return worn
