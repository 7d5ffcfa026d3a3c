-- What `make demo` runs: a family of critters, a sheet of coats and a spider plant. Usage: demo.lua FOLDER
local mg = require "morphogen"

local folder = arg[1] or "."
local LITTER = 4

local function save(thing, name, options)
  local path = folder .. "/" .. name
  assert(thing:save(path, options))
  print("wrote " .. path)
end

-- Two parents and their litter. The genomes are all that a game would store.
local critter = mg.species "critter"
local mum =
  critter:random { seed = "mum", tags = { ears = "fennec", horns = "goat", plumage = "ruff", color = "ginger" } }
local dad = critter:random {
  seed = "dad",
  tags = { ears = "rabbit", horns = "none", pattern = "spotted", color = "sky", face = "puppy", plumage = "bib" },
}

local family = { columns = 3, size = 400, same_scale = true, backdrop = { 0.93, 0.035, 300 } }
local function add_member(place, name, genome, age)
  local model = assert(genome:build { age = age })
  save(model, name .. ".glb")
  family[place] = { model = model, label = (name:gsub("_", " ")) }
end
add_member(1, "mum", mum, "adult")
add_member(2, "dad", dad, "adult")
for i = 1, LITTER do
  add_member(2 + i, "kid_" .. i, mg.breed(mum, dad, { seed = i }), i == 1 and "teen" or "baby")
end
save(mg.sheet(family), "family.png")

local coats = { columns = 6, size = 240 }
for i, pattern in ipairs(mg.list "pattern") do
  coats[i] = { image = assert(mg.pattern(pattern.name):render { seed = 1, size = 240 }), label = pattern.short }
end
save(mg.sheet(coats), "patterns.png")

local plant = assert(mg.species("spider_plant"):random({ seed = 1 }):sprout())
assert(plant:grow(150, { light = 0.8 }))
local model = assert(plant:build())
save(model, "spider_plant.glb")
save(model, "spider_plant.png", { size = 800 })
