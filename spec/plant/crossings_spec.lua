local garden = require "spec.helpers.garden"
local helpers = require "spec.helpers"
local weed = require "spec.helpers.weed"

local mg, less = garden.mg, garden.less

describe("organs that cross", function()
  it("include none of a spider plant's leaves, at ages up to 160 days", function()
    for seed = 1, helpers.sweep(4, 50) do
      local plant, step = mg.species("spider_plant"):random({ seed = seed }):sprout(), helpers.sweep(11.3, 0.7)
      for day = 0, 160, step do
        assert.equal(0, plant:crossings { organ = "leaf" }, ("seed %d, day %g"):format(seed, day))
        plant:grow(step)
      end
    end
  end)

  it("cannot be counted for an organ that the species lacks", function()
    assert.error_matches(function()
      garden.plant("fern", 0):crossings { organ = "laef" }
    end, 'unknown organ "laef"')
  end)

  it("are counted among at most 2,048", function()
    local function chain(length)
      return weed.sprout(([[
        axiom = "Chain(%d)", modules = { Stem = {}, Chain = { "n" } }, rules = {},
        decompose = { "Chain(n) : n > 0 -> Stem Chain(n - 1)" },
      ]]):format(length))
    end
    assert.is_number(chain(2048):crossings { quality = "low" })
    local _, message, name = chain(2049):crossings { quality = "low" }
    assert.matches("there are 2049 organs, and the limit is 2048; give `organ`", message)
    assert.equal("too_large", name)
  end)

  -- The most crossing pairs of triangles that a plant may have on average. docs/plants.md has the measured counts.
  local MOST = { spider_plant = 1, peacock_plant = 2, pepper = 15, succulent = 2, fern = 2, bonsai = 2500 }

  for _, species in ipairs(garden.SPECIES) do
    it("stay within the documented count: " .. species, function()
      local total, plants = 0, 0
      for seed = 1, helpers.sweep(2, 50) do
        local plant = mg.species(species):random({ seed = seed }):sprout()
        for _ = 1, 10 do
          plant:grow(12.1)
          total, plants = total + plant:crossings(), plants + 1
        end
      end
      less(total / plants, MOST[species])
    end)
  end
end)
