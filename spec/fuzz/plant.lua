local helpers = require "spec.helpers"
local mg = require "morphogen"
local save = require "morphogen.plant.save"

local CHECKSUM_BYTES = 8

local POLE = { kind = "pole", from = { 0.1, 0, 0 }, to = { 0.1, 1, 0 }, radius = 0.01 }
local WALL = { kind = "box", center = { -0.3, 0.5, 0 }, size = { 0.1, 1, 1 } }

local function unsealed(bytes)
  return bytes:sub(1, -CHECKSUM_BYTES - 1)
end

local function saved(species, days, care, cut)
  local plant = mg.species(species):random({ seed = 1 }):sprout()
  plant:grow(days, care)
  plant = cut and plant:prune(plant:nodes()[cut].id):root() or plant
  return unsealed(plant:encode())
end

local function saved_garden()
  local garden = mg.garden { surroundings = { POLE, WALL }, light = 0.8 }
  garden:add(mg.species("ivy"):random({ seed = 1 }):sprout())
  garden:add(mg.species("fern"):random({ seed = 1 }):sprout(), { 0.3, 0, 0 })
  garden:grow(2.5)
  return unsealed(garden:encode())
end

local function assert_round_trip(grown)
  assert(assert(mg.restore(grown:encode())):hash() == grown:hash())
end

local function prune(plant)
  local nodes = assert(plant:nodes())
  local clone = nodes[1] and plant:prune(nodes[#nodes // 2 + 1].id):root()
  if clone then
    assert_round_trip(clone)
  end
end

return {
  seeds = function()
    return {
      saved("pepper", 32.01, { water = 0.3 }),
      saved("spider_plant", 3),
      saved("fern", 12),
      saved("bonsai", 15),
      saved("pepper", 20.01, nil, 6),
      saved("oak", 800),
      saved("morning_glory", 8, { surroundings = { POLE, WALL } }),
      unsealed(helpers.read "spec/fixtures/tended/pepper_cutting.plant"),
      saved_garden(),
    }
  end,
  words = { "\0", "\1", "\255\0\0\0\0\0\0\240\127", "\254\255\255\127\126", "\1%", "\1/", "\1F", "\3Cut", "\1@" },
  run = function(body)
    local restored = mg.restore(save.seal(body))
    if not restored then
      return
    end
    assert_round_trip(restored)
    restored:grow(3)
    for _, plant in ipairs(restored.plants and restored:plants() or { restored }) do
      prune(plant)
    end
    assert(mg.restore(restored:encode()))
    local model <close> = restored:build { quality = "low" }
    return model and model:hash()
  end,
}
