-- A season in a garden: sow, grow, prune, harvest and replant.
--   lua5.4 examples/garden.lua FOLDER
local mg = require "morphogen"

local folder = arg[1] or "."
local sheet = { size = 256, columns = 4 }

local function picture(plant, label)
  sheet[#sheet + 1] = { model = assert(plant:build { rig = false }), label = label }
end

-- Lets time pass, and tells of the first event of each kind.
local function wait(plant, days, care)
  local told = {}
  for _, event in ipairs(assert(plant:grow(days, care))) do
    if not told[event.name] then
      told[event.name] = true
      print(("day %3d  %s"):format(event.day // 1, event.name))
    end
  end
end

local function find(plant, is_wanted)
  for _, node in ipairs(plant:nodes()) do
    if is_wanted(node) then
      return node
    end
  end
end

-- Sow.
local peppers = mg.species "pepper"
local plant = assert(peppers:random({ seed = 1, tags = { color = "red", fruit = "cayenne" } }):sprout())
wait(plant, 14)
picture(plant, "seedling")
wait(plant, 26)
picture(plant, "in flower")

-- Prune one of the two main branches, and keep it as a cutting.
local branch = find(plant, function(node)
  return node.organ == "stem" and math.abs(node.position[1]) > 0.01
end)
local cutting = assert(plant:prune(branch.id))
print(("pruned %d nodes"):format(cutting.size))
picture(plant, "pruned")
wait(plant, 14)
picture(plant, "regrowing")

-- Go away without watering. The game is saved meanwhile.
wait(plant, 5, { water = 0 })
picture(plant, "thirsty")
plant = assert(mg.restore(plant:encode()))
wait(plant, 30, { water = 1 })
picture(plant, "ripe")

-- Harvest. The pollen came from a neighbour with golden bells.
local neighbour = peppers:random { seed = 2, tags = { color = "golden", fruit = "bell" } }
local fruit = find(plant, function(node)
  return node.ripe
end)
local seeds = assert(plant:harvest(fruit.id, { pollen = neighbour }))
print(("harvested %d seeds"):format(#seeds))

-- Replant a seed, and root the cutting.
local child, clone = assert(seeds[1]:sprout()), assert(cutting:root())
assert(child:grow(70))
assert(clone:grow(45, { light_direction = { 1, 0.5, 0 } }))
picture(child, "from seed")
picture(clone, "from the cutting")

assert(mg.sheet(sheet):save(folder .. "/garden.png"))
assert(child:build():save(folder .. "/pepper.glb"))
print("wrote garden.png and pepper.glb in " .. folder)
