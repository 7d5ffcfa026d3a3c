local mg = require "morphogen"

local SPECIES = { "spider_plant", "peacock_plant", "pepper", "succulent", "fern", "bonsai" }
local MATURE, DAYS = 90, 20

return function(bench)
  for _, name in ipairs(SPECIES) do
    local plant = mg.species(name):random({ seed = 1 }):sprout()
    plant:grow(MATURE)
    local saved = plant:encode()
    local seconds = bench.best {
      -- From a save, so that no mesh or texture is at hand.
      build = function()
        mg.restore(saved):build():close()
      end,
      grow = function()
        for _ = 1, DAYS do
          plant:grow(1)
        end
      end,
      yardstick = bench.yardstick,
    }
    bench.report(name .. ", saved to model", seconds.build / seconds.yardstick, "yardsticks", { most = 0.5 })
    bench.report(name .. ", one more day", seconds.grow / DAYS / seconds.yardstick, "yardsticks", { most = 0.01 })
  end
end
