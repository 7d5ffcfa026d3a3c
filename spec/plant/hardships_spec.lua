local garden = require "spec.helpers.garden"
local hardships = require "spec.helpers.hardships"
local helpers = require "spec.helpers"

local less = garden.less

describe("organs that cross under hard care", function()
  for _, care in ipairs(hardships.KINDS) do
    for _, species in ipairs { "spider_plant", "peacock_plant", "fern", "succulent" } do
      it(("include no leaves of a %s: %s"):format(species, care.name), function()
        for seed = 3, helpers.sweep(4, 50) do
          hardships.suffer(garden.plant(species, 87, seed), care, function(plant)
            assert.equal(0, plant:crossings { organ = "leaf" }, ("seed %d, %s"):format(seed, plant))
          end)
        end
      end)
    end

    it("include the leaves of at most one pepper in ten: " .. care.name, function()
      local plants, spoilt = helpers.sweep(10, 50), 0
      for seed = 1, plants do
        local crossings = 0
        hardships.suffer(garden.plant("pepper", 87, seed), care, function(plant)
          crossings = crossings + plant:crossings { organ = "leaf" }
        end)
        spoilt = spoilt + math.min(crossings, 1)
      end
      less(spoilt, plants // 10 + 1)
    end)
  end
end)
