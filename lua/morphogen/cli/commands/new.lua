local catalogue = require "morphogen.cli.catalogue"
local console = require "morphogen.cli.console"
local content = require "morphogen.content"
local core = require "morphogen.core"
local errors = require "morphogen.support.errors"
local files = require "morphogen.support.files"
local inputs = require "morphogen.cli.inputs"
local names = require "morphogen.content.names"
local problems = require "morphogen.content.problems"
local schema = require "morphogen.support.schema"
local text = require "morphogen.support.text"

local KIND = schema.choice { "tag", "chromosome", "species", "plant", "pattern", "grammar" }
local LARGEST_TEMPLATE = 1 << 16

---A template works as it stands, under the name "my_" and its kind.
---@param kind string
---@param replacements table<string, string> by the word that each replaces
---@return string
local function fill(kind, replacements)
  local path = assert(package.searchpath("morphogen.templates." .. kind, package.path))
  local template = errors.need(files.read(files.disk, path, LARGEST_TEMPLATE))
  return (template:gsub("my_[a-z]+%.lua", replacements):gsub("my_[a-z]+", replacements))
end

---@param chromosome table
---@param model table the tag to start from
---@return string
local function gene_lines(chromosome, model)
  local lines = {}
  for i, name in ipairs(text.sorted_keys(chromosome.genes)) do
    local gene = chromosome.genes[name]
    local key = name:find "^[A-Za-z_][0-9A-Za-z_]*$" and name or ("[%q]"):format(name)
    local comment = problems.one_line(catalogue.bounds(gene) .. (gene.doc and ": " .. gene.doc or ""))
    lines[i] = ("    %s = %s, -- %s\n"):format(key, catalogue.range(model.genes[name] or gene.default), comment)
  end
  return table.concat(lines)
end

---The first of the rows, where the critter's come before those of other species.
---@param rows table[]
---@return table
local function likeliest(rows)
  for _, row in ipairs(rows) do
    if row.name:find "^critter%." then
      return row
    end
  end
  return rows[1]
end

---A new tag starts with the ranges of one that exists, so it suits any chromosome.
---@param mg table
---@param parent? string
---@param like? string
---@return table<string, string> replacements
local function start_tag(mg, parent, like)
  local chromosome = parent and likeliest(catalogue.find(mg.list "chromosome", parent))
  local model = like and likeliest(catalogue.find(mg.list("tag", chromosome and chromosome.name), like))
  chromosome = chromosome
    or catalogue.find(mg.list "chromosome", model and model.name:sub(1, -#model.short - 2) or "critter.ears")[1]
  if not model then
    -- The default tag is often the one that shows nothing, and a copy of that would teach little.
    local tags = mg.list("tag", chromosome.name)
    table.sort(tags, function(a, b)
      local of_a, of_b = a.short == "none" and 0 or a.weight, b.short == "none" and 0 or b.weight
      return of_a > of_b or (of_a == of_b and text.before(a.name, b.name))
    end)
    model = tags[1]
  end
  return { my_parent = chromosome.name, my_model = model.short, my_genes = gene_lines(chromosome, model) }
end

---@param mg table
---@param arguments table
---@return string source
---@return string path
local function compose(mg, arguments)
  local kind = schema.argument(KIND, inputs.name(arguments.kind), "new")
  local typed = inputs.name(arguments.name or ("my_" .. kind))
  local parent, name = typed:match "^(.+)%.([^.]*)$"
  name = (parent and (kind == "tag" or kind == "chromosome")) and name or typed
  if not names.is_valid(name) or name:find ":" then
    errors.raise("%s is not a valid name; use letters, digits and underscores", text.show(name))
  elseif arguments.like and kind ~= "tag" then
    errors.raise "--like is for a new tag"
  end

  local replacements = kind == "tag" and start_tag(mg, parent, arguments.like) or {}
  if kind == "chromosome" then
    replacements.my_parent = mg.species(parent or "critter").name
  end
  local full = replacements.my_parent and replacements.my_parent .. "." .. name or name
  local all = content.of(getmetatable(mg).world).registry
  all:reach()
  if all.entries[full] then
    errors.raise("%s is already defined at %s; pick another name", full, problems.place(all.entries[full].origin))
  end
  local path = arguments.output or name .. ".lua"
  replacements["my_" .. kind], replacements["my_file.lua"] = name, path == "-" and name .. ".lua" or files.show(path)
  return (fill(kind, replacements):gsub("    %-%- GENES\n", function()
    return replacements.my_genes
  end)), path
end

---@type morphogen.Command
return {
  summary = "Write a small, commented content file that works.",
  example = "morphogen new tag ears.jackrabbit --like rabbit\nmorphogen new plant clover -o mods/clover.lua",

  configure = function(command)
    command:argument("kind", KIND.expected .. "."):argname "KIND"
    command:argument("name", "A tag's is CHROMOSOME.NAME."):argname("NAME"):args "?"
    command:option("--like", "The tag whose ranges a new tag starts with."):argname "TAG"
    command:option("-o --output", "NAME.lua by default; - for standard output."):argname "FILE"
  end,

  run = function(mg, arguments)
    local source, path = compose(mg, arguments)
    if path == "-" then
      return console.print(source:sub(1, -2))
    elseif core.real_path(path) then
      errors.fail("unwritable", "%s exists already; pick another name, or give -o FILE", files.show(path))
    end
    errors.need(files.write(path, source))
    console.print(path)
    console.note(("See it as you edit: morphogen watch %s"):format(files.show(path)))
  end,
}
