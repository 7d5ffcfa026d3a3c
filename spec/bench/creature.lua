-- A medium adult, from genome to model, with the body's template already made.
local SEEDS, SEEDS_A_GROUP, ROUNDS = 100, 10, 3

return function(bench)
  local critter = require("morphogen").new().species "critter"
  critter:random({ seed = 0 }):build():close()

  -- Each group of seeds has a yardstick of its own, timed beside it.
  local ratios = {}
  for first = 1, SEEDS, SEEDS_A_GROUP do
    local actions = { yardstick = bench.yardstick }
    for seed = first, first + SEEDS_A_GROUP - 1 do
      -- Each round builds another individual with this seed's tags, so no cache has seen its genes.
      local tags, relatives = critter:random({ seed = seed }):tags(), {}
      for round = 1, ROUNDS do
        relatives[round] = critter:random { seed = seed + (round - 1) * SEEDS, tags = tags }
      end
      actions["seed " .. seed] = function()
        table.remove(relatives):build():close()
      end
    end
    local seconds = bench.best(actions, { rounds = ROUNDS })
    for seed = first, first + SEEDS_A_GROUP - 1 do
      ratios[seed] = seconds["seed " .. seed] / seconds.yardstick
    end
  end
  table.sort(ratios)
  bench.report("A medium adult, the median of 100 seeds", ratios[SEEDS // 2], "yardsticks", { most = 0.25 })
  bench.report("A medium adult, the worst of 100 seeds", ratios[SEEDS], "yardsticks", { most = 0.5 })
end
