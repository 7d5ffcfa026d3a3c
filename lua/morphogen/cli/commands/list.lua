local catalogue = require "morphogen.cli.catalogue"
local console = require "morphogen.cli.console"
local files = require "morphogen.support.files"
local text = require "morphogen.support.text"
local work = require "morphogen.support.work"

local KINDS = {
  species = "species",
  chromosomes = "chromosome",
  tags = "tag",
  archetypes = "archetype",
  patterns = "pattern",
  grammars = "grammar",
  mods = "mod",
}

---@class morphogen.Lister
---@field mg table
---@field base string the folder of the built-in content, which places leave out
local Lister = {}
Lister.__index = Lister

---@param row table
---@return string
function Lister:place(row)
  local is_built_in = row.file:sub(1, #self.base) == self.base and row.mod == "base"
  return (is_built_in and "base/" .. row.file:sub(#self.base + 1) or row.file) .. (row.line and ":" .. row.line or "")
end

---@param rows string[][]
---@param indent string
local function print_columns(rows, indent)
  for _, line in ipairs(catalogue.columns(rows, indent)) do
    console.print(line)
  end
end

---@param row table
---@return string
local function summary(row)
  if row.kind == "tag" then
    local chance = row.rarity or ("weight " .. text.number(row.weight))
    return row.level > 0 and ("%s, level %d"):format(chance, row.level) or chance
  end
  return row.form or row.version or row.kind == "chromosome" and row.default and "default " .. row.default or ""
end

---One line for each.
---@param rows table[]
---@param indent string
function Lister:briefly(rows, indent)
  local lines = {}
  for i, row in ipairs(rows) do
    local name = indent ~= "" and row.short or row.name
    lines[i] = { row.kind .. " " .. name, summary(row), self:place(row), row.doc or "" }
  end
  print_columns(lines, indent)
end

---@param chromosome table
---@param tag? table whose ranges stand in place of the defaults
---@param indent string
local function print_genes(chromosome, tag, indent)
  local lines = {}
  for i, name in ipairs(text.sorted_keys(chromosome.genes)) do
    local gene, own = chromosome.genes[name], tag and tag.genes[name]
    local range = (own and "" or "default ") .. catalogue.range(own or gene.default)
    lines[i] = { "gene " .. name, catalogue.bounds(gene), range, gene.doc or "" }
  end
  print_columns(lines, indent)
end

---A definition, and all that belongs to it.
---@param row table
function Lister:fully(row)
  self:briefly({ row }, "")
  if row.kind == "species" then
    for _, chromosome in ipairs(self.mg.list("chromosome", row.name)) do
      console.print ""
      self:fully(chromosome)
    end
    for _, archetype in ipairs(self.mg.list("archetype", row.name)) do
      console.print ""
      self:fully(archetype)
    end
  elseif row.kind == "archetype" then
    local wishes = {}
    for i, name in ipairs(text.sorted_keys(row.tags)) do
      wishes[i] = { name, text.series(row.tags[name]) }
    end
    print_columns(wishes, "  ")
  elseif row.kind == "chromosome" then
    print_genes(row, nil, "  ")
    self:briefly(self.mg.list("tag", row.name), "  ")
  elseif row.kind == "tag" then
    print_genes(catalogue.find(self.mg.list "chromosome", row.name:sub(1, -#row.short - 2))[1], row, "  ")
  end
end

function Lister:everything()
  for _, is_creature in ipairs { true, false } do
    for _, species in ipairs(self.mg.list "species") do
      if (species.form == "creature") == is_creature then
        self:fully(species)
        console.print ""
      end
    end
  end
  for _, kind in ipairs { "pattern", "grammar", "mod" } do
    self:briefly(self.mg.list(kind), "")
  end
end

---@param mg table
---@param rows table[]
---@param is_deep boolean whether to add what belongs to each
local function print_json(mg, rows, is_deep)
  local json, items = work.load "morphogen.support.json", {}
  for _, row in ipairs(rows) do
    for _, each in ipairs { row, table.unpack(is_deep and mg.list(nil, row.name) or {}) } do
      for _, gene in pairs(each.kind == "chromosome" and each.genes or {}) do
        gene.was, gene.renamed_choices = nil, nil
      end
      each.dependencies = each.dependencies and each.dependencies[1] and each.dependencies
      items[#items + 1] = json.encode(each)
    end
  end
  console.print("[" .. table.concat(items, ",\n") .. "]")
end

---@type morphogen.Command
return {
  summary = "Show species, chromosomes, genes and tags, and where each was defined.",
  example = "morphogen list ears\nmorphogen list ears.rabbit\nmorphogen list patterns --mod my_mod.lua",

  configure = function(command)
    local help = "A definition, or one of: "
      .. table.concat(text.sorted_keys(KINDS), ", ")
      .. ". Everything by default."
    command:argument("name", help):argname("NAME"):args "?"
    command:flag("--json", "Print a JSON list of definitions.")
  end,

  run = function(mg, arguments)
    local kind = arguments.name and KINDS[text.lower(arguments.name)]
    local rows = mg.list(kind)
    rows = (arguments.name and not kind) and catalogue.find(rows, arguments.name) or rows
    local lister = setmetatable({ mg = mg, base = files.split(mg.list("mod")[1].file) }, Lister)
    if arguments.json then
      print_json(mg, rows, arguments.name ~= nil and not kind)
    elseif kind then
      lister:briefly(rows, "")
    elseif not arguments.name then
      lister:everything()
    else
      for _, row in ipairs(rows) do
        lister:fully(row)
      end
    end
  end,
}
