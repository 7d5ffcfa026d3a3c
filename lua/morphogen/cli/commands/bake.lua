local console = require "morphogen.cli.console"
local core = require "morphogen.core"
local errors = require "morphogen.support.errors"
local files = require "morphogen.support.files"
local genomes = require "morphogen.cli.genomes"
local inputs = require "morphogen.cli.inputs"
local outputs = require "morphogen.cli.outputs"
local schema = require "morphogen.support.schema"
local work = require "morphogen.support.work"

local FORMAT = schema.choice { "txt", "bin", "json", table.unpack(outputs.MODEL) }
local MODEL_OPTIONS = { "age", "days", "quality", "size", "yaw", "pitch", "clip", "time", "transparent" }

---Makes a folder and those above it. Another run may be doing the same.
---@param path string
local function make_folder(path)
  local lfs, reason = work.load "lfs", nil
  for slash in (path .. "/"):gmatch "[^/]()/" do
    reason = select(2, lfs.mkdir(path:sub(1, slash - 1)))
  end
  if lfs.attributes(path, "mode") ~= "directory" then
    errors.fail("unwritable", "cannot make the folder %s: %s", files.show(path), reason)
  end
end

---@param mg table
---@param arguments table
---@return morphogen.BakeSettings
local function settings_of(mg, arguments)
  local formats, model = {}, {}
  for i, format in ipairs(arguments.formats[1] and arguments.formats or { "glb" }) do
    formats[i] = schema.argument(FORMAT, (inputs.name(format):gsub("^%.", "")), "--format")
  end
  for _, name in ipairs(MODEL_OPTIONS) do
    model[name] = arguments[name]
  end
  local draw = { species = mg.species(arguments.species).name, tags = inputs.tags(arguments.tags, "--tag") }
  draw.level, draw.wildness = arguments.level, arguments.wildness
  local recipe = work.load("morphogen.content.listing").digest { draw, model }
  return {
    folder = arguments.output:gsub("(.)/+$", "%1"),
    formats = formats,
    mods = arguments.mods,
    draw = draw,
    model = model,
    digest = core.digest(mg.version, mg.content_hash(), tostring(recipe)),
  }
end

---@param mg table
---@param arguments table
---@return integer status
local function bake(mg, arguments)
  local oven, settings = work.load "morphogen.cli.bake.oven", settings_of(mg, arguments)
  local cores = schema.argument(schema.threads, arguments.threads, "--threads")
  local counts, waiting = { done = 0, kept = 0, failed = 0 }, {}
  local function refuse(where, problem)
    counts.failed = counts.failed + 1
    console.complain(where .. ": " .. problem)
  end
  local function print_paths(order)
    console.print(table.concat(oven.paths(settings, order), "\n"))
  end

  local orders = work.load("morphogen.cli.bake.orders").read(mg, arguments.items, settings.draw.species, refuse)
  make_folder(settings.folder .. "/" .. oven.STAMPS)
  for _, order in ipairs(orders) do
    if not arguments.force and oven.is_done(settings, order) then
      counts.kept = counts.kept + 1
      print_paths(order)
    else
      waiting[#waiting + 1] = order
    end
  end

  local progress <close>, answered = work.load("morphogen.cli.progress").new(), 0
  progress:show(0, #waiting)
  work.load("morphogen.cli.bake.crew").bake(mg, settings, waiting, cores, function(order, status, message)
    progress:clear()
    if status == "mistaken" then
      errors.raise("%s", message)
    elseif status == "failed" then
      refuse(order.where, message)
    else
      counts.done = counts.done + 1
      print_paths(order)
    end
    answered = answered + 1
    progress:show(answered, #waiting)
  end)
  progress:clear()
  console.note(("%d baked, %d already there, %d failed"):format(counts.done, counts.kept, counts.failed))
  return counts.failed == 0 and 0 or 1
end

---@type morphogen.Command
return {
  summary = "Build many codes or seeds, on all cores. Run it again to resume.",
  example = "morphogen bake codes.txt -o pets --format glb --format png\n"
    .. "morphogen bake 1..500 --species pepper -o peppers\n"
    .. "xargs -n 50 -P 4 morphogen bake --threads 1 -o pets < codes.txt",

  configure = function(command)
    local help = "A code, a seed, seeds as 1..100, or a file with one of those a line. Standard input by default."
    command:argument("items", help):argname("ITEM"):args "*"
    command:option("-o --output", "The folder to write to.", "baked"):argname "FOLDER"
    command:option("--format", FORMAT.expected .. "; glb by default."):argname("F"):target("formats"):count "*"
    command:flag("--force", "Bake again what is already there.")
    command:option("--species", "The species that seeds draw.", "critter"):argname "NAME"
    command:option("--tag", "Choose a tag for seeds."):argname("CHROMOSOME=TAG"):target("tags"):count "*"
    command:option("--level", "Seeds use only the tags that this level unlocks."):argname("N"):convert(inputs.number)
    command:option("--wildness", "From 0 to 1, for seeds."):argname("W"):convert(inputs.number)
    genomes.add_model_options(command)
  end,

  run = bake,
}
