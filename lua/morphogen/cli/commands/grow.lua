local console = require "morphogen.cli.console"
local core = require "morphogen.core"
local errors = require "morphogen.support.errors"
local files = require "morphogen.support.files"
local garden = require "morphogen.cli.garden"
local inputs = require "morphogen.cli.inputs"
local outputs = require "morphogen.cli.outputs"
local text = require "morphogen.support.text"

local PLANT_OPTIONS = { "days", "light", "water", "light_direction", "nodes", "events", "timelapse", "frames" }

---Loads a content file, and finds what it declares to grow: its last plant, or else its last grammar.
---@param mg table
---@param path string
---@return string name
local function declared_in(mg, path)
  errors.need(mg.load(path))
  local found = {}
  for _, kind in ipairs { "species", "grammar" } do
    for _, row in ipairs(mg.list(kind)) do
      local is_wanted = row.form ~= "creature" and core.real_path(row.file) == core.real_path(path)
      if is_wanted and (not found[kind] or row.line > found[kind].line) then
        found[kind] = row
      end
    end
  end
  local row = found.species or found.grammar
  return row and row.name or errors.fail("bad_content", "%s declares no plant and no grammar", files.show(path))
end

---@param mg table
---@param name string
---@param arguments table
local function grow_grammar(mg, name, arguments)
  for _, option in ipairs(PLANT_OPTIONS) do
    if arguments[option] then
      errors.raise("--%s is for plants, and %s is a grammar; try --steps", option:gsub("_", "-"), text.show(name))
    end
  end
  outputs.check(arguments.outputs, outputs.MODEL, { "svg", "txt" })
  local grammar = errors.need(mg.grammar(name))
  console.warn(grammar.warnings)
  inputs.with_seed(arguments.seed, function(seed)
    local word = errors.need(grammar:derive(arguments.steps, { seed = seed, limit = arguments.limit }))
    outputs.write(word, arguments)
    console.print(#arguments.outputs == 0 and tostring(word) or ("%s: %d modules"):format(name, #word))
  end)
end

---@param mg table
---@param name string
---@param arguments table
local function grow_named(mg, name, arguments)
  local content, world = require "morphogen.content", getmetatable(mg).world
  if content.find(world, "grammar", name) then
    return grow_grammar(mg, name, arguments)
  end
  local species = mg.species(name)
  inputs.with_seed(arguments.seed, function(seed)
    garden.sow(mg, species:random { seed = seed, tags = inputs.tags(arguments.tags, "--tag") }, arguments)
  end)
end

local LONGEST_NAME = 64 -- a longer word is a genome's code

---@type morphogen.Command
return {
  summary = "Grow a plant, carry on with a saved one, or draw a grammar.",
  example = "morphogen grow spider_plant --seed 1 -o plant.glb -o plant.png -o growing.apng\n"
    .. "morphogen grow pepper --days 40 --seed 1 --nodes -o pepper.plant\n"
    .. "morphogen grow pepper.plant --prune 14 --days 20 --light 0.5 -o pruned.png\n"
    .. "morphogen grow examples/grammars/bush.lua -o bush.png",

  configure = function(command)
    command
      :argument("source", "A species, a genome's code, a saved .plant, a grammar, or a content file.")
      :argname "WHAT"
    inputs.add_seed(command)
    command:mutex(
      command:option("--days", "For a plant: until it is mature by default."):argname("N"):convert(inputs.number),
      command:option("--steps", "For a grammar: its own number by default."):argname("N"):convert(inputs.number)
    )
    command:option("--limit", "The most modules that a grammar may make."):argname("N"):convert(inputs.number)
    command:option("--tag", "Choose a chromosome's tag."):argname("CHROMOSOME=TAG"):target("tags"):count "*"
    garden.add_options(command)
    outputs.add_option(
      command,
      "a model (.glb, .gltf, .obj), a picture (.png), a plant's growth (.apng) or state (.plant), "
        .. "or a grammar's figure (.svg) or word (.txt)"
    )
    outputs.add_model_options(command)
  end,

  run = function(mg, arguments)
    local source = arguments.source
    if files.ending(source) == "lua" then
      return grow_named(mg, declared_in(mg, source), arguments)
    elseif #source <= LONGEST_NAME and source ~= "-" and not source:find "[/\\]" and not files.ending(source) then
      return grow_named(mg, inputs.name(source), arguments)
    end
    local stored = inputs.stored(source)
    if files.ending(source) == "plant" or stored:find "^MGPL" then
      garden.tend(errors.need(mg.restore(stored)), arguments.days or 0, 0, arguments)
    else
      garden.sow(mg, errors.need(mg.decode(stored)), arguments)
    end
  end,
}
