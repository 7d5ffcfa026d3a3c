-- A 512-pixel preview, and what a second thread does for a sheet.
local mg = require "morphogen"

local SEEDS = 5

return function(bench)
  local models = {}
  for seed = 1, SEEDS do
    models[seed] = assert(mg.species("critter"):random({ seed = seed }):build())
  end
  local pepper = mg.species("pepper"):random({ seed = 1 }):sprout()
  pepper:grow(90)
  local plant = assert(pepper:build())

  local seconds = bench.best {
    yardstick = bench.yardstick,
    creatures = function()
      for _, model in ipairs(models) do
        model:render({ size = 512 }):close()
      end
    end,
    plant = function()
      plant:render({ size = 512 }):close()
    end,
  }
  local mean = seconds.creatures / SEEDS
  bench.report("A 512-pixel preview of a creature", mean / seconds.yardstick, "yardsticks", { most = 1.5 })
  bench.report("A 512-pixel preview of a plant", seconds.plant / seconds.yardstick, "yardsticks", { most = 1.5 })

  local function sheet(threads)
    return function()
      assert(mg.sheet({ of = "critter", count = 24, threads = threads }):render()):close()
    end
  end
  seconds = bench.best({ one = sheet(1), two = sheet(2) }, { wall = true, rounds = 7 })
  bench.report("Two threads on a sheet of 24", seconds.one / seconds.two, "times one", { least = 1.7 })
end
