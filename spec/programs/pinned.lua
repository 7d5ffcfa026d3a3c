-- Checks the hashes that every machine must give. It needs no busted, `io` or `os`, so every kind of host can run it.
-- They change when content or a kernel is improved on purpose: paste in the lines that a failure prints.
local mg = ...
mg = type(mg) == "table" and mg or require "morphogen"

local PINNED = {
  ["critter"] = "c7e09af16a2b8c6d",
  ["wild baby"] = "de8f28c9dbff273b",
  ["leafy teen"] = "226c0cecb8e9135e",
  ["dressed"] = "ceab823a507d70b7",
  ["tiny"] = "c0ba9c741b0b8e3d",
  ["leopard"] = "4c9eb4ed124a5013",
  ["circuit"] = "b4e14c13b23becc5",
  ["pepper's state"] = "23b961d476163bc0",
  ["spider plant"] = "2e585b44f11b5265",
  ["preview"] = "7e7daebb83be9194",
  ["small twigs"] = "4954071311476272",
  ["large twigs"] = "2e8c5f5760918841",
  ["dragon"] = "6566b6086ed84ca3",
  ["bird"] = "9a83486b93d68a31",
  ["fish"] = "63f75ee107854574",
  ["bug"] = "3c6ff5d98ac562c0",
  ["fern"] = "fd347713adb179bb",
  ["bonsai"] = "e8813ee9fb974b4f",
  ["peacock_plant"] = "3d23de353346dacd",
  ["tiny oak"] = "96d1f8e9eb4fb734",
  ["succulent"] = "54369eb4ccc298dc",
}

local function pet(options, build_options)
  return assert(mg.species("critter"):random(options):build(build_options))
end

local function plant(species, days)
  local grown = assert(mg.species(species):random({ seed = 1 }):sprout())
  assert(grown:grow(days, { light = 0.7 }))
  return grown
end

local function pattern(name)
  return assert(mg.pattern(name):render { seed = 1, size = 96 })
end

local SCENES = {
  { "critter", pet, { seed = 1 } },
  { "wild baby", pet, { seed = 2, wildness = 1, archetype = "dragon" }, { age = "baby", quality = "low" } },
  { "leafy teen", pet, { seed = 3, archetype = "forest_spirit" }, { age = 1.2, quality = "low" } },
  { "dressed", pet, { seed = 4 }, { wear = { "scarf", "glasses", "backpack" }, quality = "low" } },
  { "tiny", pet, { seed = 5 }, { quality = "tiny" } },
  { "leopard", pattern, "leopard" },
  { "circuit", pattern, "circuit" },
  { "pepper's state", plant, "pepper", 70.3 },
  {
    "spider plant",
    function()
      return assert(plant("spider_plant", 40.5):build { quality = "low" })
    end,
  },
  {
    "preview",
    function()
      return pet({ seed = 4 }, { quality = "low" }):render { size = 48, clip = "walk", time = 0.3 }
    end,
  },
}

-- Small twigs have normals shorter than any epsilon, and their forks use most of the core's vector arithmetic.
local function twigs(length)
  local rule = "A(l) -> !(l*0.2)F(l)[&(25)A(l*0.75)]/(100)[&(35)A(l*0.7)]/(130)[&(12)A(l*0.8)]"
  return assert(mg.grammar({ axiom = ("A(%s)"):format(length), rules = { rule } }):derive(4):build())
end
SCENES[#SCENES + 1] = { "small twigs", twigs, "0.001" }
SCENES[#SCENES + 1] = { "large twigs", twigs, "0.1" }

for _, species in ipairs { "dragon", "bird", "fish", "bug" } do
  local function build()
    return assert(mg.species(species):random({ seed = 5 }):build { age = "teen", quality = "low" })
  end
  SCENES[#SCENES + 1] = { species, build }
end

for _, species in ipairs { "fern", "bonsai", "peacock_plant", "succulent" } do
  local function build()
    return assert(plant(species, 45):build { quality = "low" })
  end
  SCENES[#SCENES + 1] = { species, build }
end

SCENES[#SCENES + 1] = {
  "tiny oak",
  function()
    return assert(plant("oak", 2200):build { quality = "tiny", rig = "light" })
  end,
}

local wrong = {}
for _, scene in ipairs(SCENES) do
  local name, make = scene[1], scene[2]
  local hash = make(table.unpack(scene, 3)):hash()
  wrong[#wrong + 1] = hash ~= PINNED[name] and ("  [%q] = %q,"):format(name, hash) or nil
end
assert(#wrong == 0, "these hashes are not the pinned ones:\n" .. table.concat(wrong, "\n"))
return #SCENES
