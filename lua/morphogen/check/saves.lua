-- Whether genomes stored under old content keep their meaning under new content.
local content = require "morphogen.content"
local layout = require "morphogen.genome.layout"
local names = require "morphogen.content.names"
local text = require "morphogen.support.text"

local saves = {}

local KIND = "lost_meaning"

---A loss in one chromosome or tag is a loss in each that shares it, but there is only one thing to mend.
---@class morphogen.Losses
---@field found morphogen.Findings
---@field is_said table<string, true> by the name that a definition goes back to, and what was said of it

---@param losses morphogen.Losses
---@param kind string
---@param definition morphogen.Definition
---@param path string
---@param problem string
local function report(losses, kind, definition, path, problem)
  local key = table.concat({ definition.root, path, problem }, "\0")
  if not losses.is_said[key] then
    losses.is_said[key] = true
    losses.found:report(kind == KIND and "error" or "warning", kind, definition, path, problem)
  end
end

---@param losses morphogen.Losses
---@param place morphogen.Locus
---@param old morphogen.Gene
---@param gene morphogen.Gene
local function compare_values(losses, place, old, gene)
  local path = "genes." .. gene.name
  for _, choice in ipairs(not (old.chooses and old.chooses == gene.chooses) and old.choices or {}) do
    local now = place:value(gene, names.choice_key(choice))
    if now ~= choice then
      local problem = "the choice %s is gone, so stored codes read as %s; keep it, or add it to renamed_choices"
      problem = problem:format(text.show(choice), text.show(now or gene.default[1]))
      report(losses, KIND, place.definition, path, problem)
    end
  end
  if gene.kind == "integer" and old.kind ~= "integer" then
    report(losses, "narrowed", place.definition, path, "is an integer now, so stored values are rounded when built")
  elseif gene.low and gene.kind ~= "angle" and (gene.low > old.low or gene.high < old.high) then
    local problem = "its bounds were { %s, %s }, so stored values beyond the new ones are clamped when built"
    report(losses, "narrowed", place.definition, path, problem:format(text.show(old.low), text.show(old.high)))
  end
end

---@param losses morphogen.Losses
---@param before morphogen.Locus
---@param after morphogen.Locus
---@param key integer
local function compare_gene(losses, before, after, key)
  local old, gene = before.gene_at[key], after.gene_at[key]
  local name = before.old_names[key] or old.name
  if gene and (after.old_names[key] or gene.name) == name then
    compare_values(losses, after, old, gene)
  elseif gene then
    local problem = "is stored like the old gene %s, and would take over its values; pick another name"
    report(losses, KIND, after.definition, "genes." .. gene.name, problem:format(text.show(name)))
  elseif after.definition.genes[name] then
    local problem = "has changed between a number and a choice, so stored values give way to the default"
    report(losses, KIND, after.definition, "genes." .. name, problem)
  else
    local problem = 'the gene %s is gone; if it was renamed, add was = "%s" to the new one'
    report(losses, KIND, after.definition, "genes", problem:format(text.show(name), name))
  end
end

---Reports each name that a definition went by and that leads nowhere now.
---@param losses morphogen.Losses
---@param old morphogen.Definition
---@param is_known fun(name: string): any
local function compare_names(losses, old, is_known)
  for _, name in ipairs { old.short or old.name, table.unpack(old.was or {}) } do
    if not is_known(name) then
      local problem = 'the %s %s is gone; if it was renamed, add was = "%s" to the new one'
      report(losses, KIND, old, "", problem:format(old.kind, text.show(name), name))
    end
  end
end

---@param losses morphogen.Losses
---@param before morphogen.Locus
---@param after morphogen.Locus
local function compare_chromosome(losses, before, after)
  for _, tag in ipairs(before.tags) do
    compare_names(losses, tag, function(name)
      return after.tag_named[name]
    end)
  end
  for key in pairs(before.gene_at) do
    compare_gene(losses, before, after, key)
  end
end

---A gene may choose among all patterns or all grammars. When one of those goes, it is to blame, and not the gene.
---@param losses morphogen.Losses
---@param old morphogen.World
---@param new morphogen.World
local function compare_choosable(losses, old, new)
  local is_chosen = {}
  for _, chromosome in ipairs(content.all(old, "chromosome")) do
    for _, gene in pairs(chromosome.genes) do
      is_chosen[gene.chooses or false] = gene.chooses
    end
  end
  for _, kind in ipairs(text.sorted_keys(is_chosen)) do
    for _, definition in ipairs(content.all(old, kind)) do
      compare_names(losses, definition, function(name)
        return content.of(new).registry:find(name, kind)
      end)
    end
  end
end

---@param losses morphogen.Losses
---@param old morphogen.World
---@param new morphogen.World
---@param shared boolean whether to compare the chromosomes that are `like` another, or the rest
local function compare_species(losses, old, new, shared)
  for _, species in ipairs(content.all(old, "species")) do
    compare_names(losses, species, function(name)
      return layout.of(new, name).definition
    end)
    local after = layout.of(new, species.name)
    for _, before in ipairs(after.definition and layout.of(old, species.name).loci or {}) do
      if (before.definition.like ~= nil) == shared then
        compare_names(losses, before.definition, function(name)
          return after.locus_named[name]
        end)
        if after.locus_named[before.name] then
          compare_chromosome(losses, before, after.locus_named[before.name])
        end
      end
    end
  end
end

---@param found morphogen.Findings
---@param old morphogen.World
---@param new morphogen.World
---@return boolean is_kept
function saves.compare(found, old, new)
  local losses = { found = found, is_said = {} }
  compare_choosable(losses, old, new)
  -- Shared chromosomes come last, so that a loss is reported where it was written.
  compare_species(losses, old, new, false)
  compare_species(losses, old, new, true)
  for _, finding in ipairs(found.list) do
    if finding.kind == KIND then
      return false
    end
  end
  return true
end

return saves
