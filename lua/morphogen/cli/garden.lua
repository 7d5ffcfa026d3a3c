-- The part of `morphogen grow` that tends a plant.
local console = require "morphogen.cli.console"
local errors = require "morphogen.support.errors"
local files = require "morphogen.support.files"
local inputs = require "morphogen.cli.inputs"
local outputs = require "morphogen.cli.outputs"
local text = require "morphogen.support.text"

local garden = {}

---An argparse converter for "x,y,z".
---@param word string
---@return number[]?
---@return string? problem
local function read_point(word)
  local x, y, z = word:match "^([^,]+),([^,]+),([^,]+)$"
  local point = { tonumber(x or ""), tonumber(y or ""), tonumber(z or "") }
  if point[1] and point[2] and point[3] then
    return point
  end
  return nil, ("expected X,Y,Z, got %s"):format(text.show(word))
end

---An argparse converter for "14", "0,.3,0" or either with "@30" after it.
---@param word string
---@return { place: integer|number[], day: number? }?
---@return string? problem
local function read_cut(word)
  local place, day = word:match "^([^@]*)@(.*)$"
  local cut = { place = tonumber(place or word) or read_point(place or word), day = day and tonumber(day) }
  if not cut.place or day and not cut.day then
    return nil, ("expected a node's id or X,Y,Z, and perhaps @DAY, got %s"):format(text.show(word))
  end
  return cut
end

---@param command any
function garden.add_options(command)
  command:option("--light", "From 0 to 1; 0.8 at first."):argname("L"):convert(inputs.number)
  command:option("--light-direction", "Towards the light."):argname("X,Y,Z"):convert(read_point)
  command:option("--water", "From 0 to 1; 1 at first."):argname("W"):convert(inputs.number)
  local about_cuts = "Cut a node, named by its id or by a point X,Y,Z, after DAY of the days. "
    .. "Without a day, a saved plant is cut first and a new one last."
  command:option("--prune", about_cuts):argname("NODE[@DAY]"):target("cuts"):convert(read_cut):count "*"
  command:flag("--nodes", "List the plant's nodes, with their ids.")
  command:flag("--events", "List what happens as it grows.")
  command:flag("--timelapse", "Give a .glb or .gltf the growth as a clip. It starts at the last cut.")
  command:option("--frames", "In a timelapse or an .apng; 48 by default."):argname("N"):convert(inputs.number)
end

---@param arguments table
---@return table
local function care_of(arguments)
  return { light = arguments.light, water = arguments.water, light_direction = arguments.light_direction }
end

---@param plant morphogen.Plant
---@param days number
---@param arguments table
local function grow(plant, days, arguments)
  local events = errors.need(plant:grow(days, care_of(arguments)))
  for _, event in ipairs(arguments.events and events or {}) do
    local node = event.node and ("\t%s %d"):format(event.organ, event.node) or ""
    console.print(("day %s\t%s%s"):format(text.number(event.day), event.name, node))
  end
end

---The cuts in order of day, and otherwise as they were given.
---@param cuts table[]
---@param days number
---@param usual_day number
---@return table[]
local function schedule(cuts, days, usual_day)
  for i, cut in ipairs(cuts) do
    if cut.day and not (cut.day >= 0 and cut.day <= days) then
      errors.raise("--prune: expected a day from 0 to %s, got %s", text.number(days), text.number(cut.day))
    end
    cut.day, cut.order = cut.day or usual_day, i
  end
  table.sort(cuts, function(a, b)
    return a.day < b.day or a.day == b.day and a.order < b.order
  end)
  return cuts
end

---@param plant morphogen.Plant
---@param place integer|number[]
local function prune(plant, place)
  local is_known = type(place) == "table"
  for _, node in ipairs(errors.need(plant:nodes())) do
    is_known = is_known or node.id == place
  end
  if not is_known then
    local day = text.number(plant:status().days)
    errors.raise("--prune: the plant has no node %s on day %s; --nodes lists them", text.show(place), day)
  end
  errors.need(plant:prune(place))
end

---@param path string
---@param arguments table
---@return boolean
local function is_timelapse(path, arguments)
  local ending = files.ending(path)
  return ending == "apng" and not arguments.clip or arguments.timelapse and (ending == "glb" or ending == "gltf")
end

---@param timelapse morphogen.Timelapse
---@param path string
---@param arguments table
local function save_timelapse(timelapse, path, arguments)
  local options = { quality = arguments.quality, threads = arguments.threads }
  if files.ending(path) == "apng" then
    options.size, options.yaw, options.pitch = arguments.size, arguments.yaw, arguments.pitch
  end
  errors.need(timelapse:save(path, options))
end

---@param plant morphogen.Plant
---@param lists_nodes boolean
local function describe(plant, lists_nodes)
  local nodes = errors.need(plant:nodes())
  if not lists_nodes then
    return console.print(("%s: %d nodes"):format(plant, #nodes))
  end
  console.print "id\tparent\torgan\tage\tposition"
  for _, node in ipairs(nodes) do
    local x, y, z = text.number(node.position[1], 3), text.number(node.position[2], 3), text.number(node.position[3], 3)
    local row = ("%d\t%s\t%s\t%s\t%s,%s,%s"):format(
      node.id,
      node.parent or "-",
      node.organ,
      text.number(node.age, 4),
      x,
      y,
      z
    )
    console.print(node.ripe and row .. "\tripe" or row)
  end
end

---Grows and prunes a plant as the arguments say, and writes its files.
---@param plant morphogen.Plant
---@param days number
---@param cutting_day number for cuts that name none
---@param arguments table
function garden.tend(plant, days, cutting_day, arguments)
  if arguments.steps then
    errors.raise "--steps is for grammars; a plant takes --days"
  end
  outputs.check(arguments.outputs, outputs.MODEL, { "plant" })
  local passed, stills, films = 0, {}, {}
  for _, cut in ipairs(schedule(arguments.cuts, days, cutting_day)) do
    grow(plant, cut.day - passed, arguments)
    prune(plant, cut.place)
    passed = cut.day
  end

  for _, path in ipairs(arguments.outputs) do
    table.insert(is_timelapse(path, arguments) and films or stills, path)
  end
  local options = care_of(arguments)
  options.frames = arguments.frames
  local timelapse = #films > 0 and errors.need(plant:timelapse(days - passed, options))
  grow(plant, days - passed, arguments)
  for _, path in ipairs(films) do
    save_timelapse(timelapse --[[@as morphogen.Timelapse]], path, arguments)
  end
  outputs.write(plant, setmetatable({ outputs = stills }, { __index = arguments }))
  describe(plant, arguments.nodes)
end

---Sprouts a genome, and tends it.
---@param mg table
---@param genome any
---@param arguments table
function garden.sow(mg, genome, arguments)
  local species = require("morphogen.content").find(getmetatable(mg).world, "species", genome:species())
  if species and not species.plant then
    errors.raise("%s is not a plant; try morphogen hatch", text.show(species.name))
  end
  local plant = errors.need(genome:sprout()) -- which fails for an unknown species
  local days = arguments.days or assert(species).plant.mature
  garden.tend(plant, days, days, arguments)
end

return garden
