-- Counts, not timings: the table of crossings in docs/plants.md.
local mg = require "morphogen"

local SPECIES = { "spider_plant", "peacock_plant", "pepper", "succulent", "fern", "bonsai" }
local SEEDS, AGES, DAYS = 50, 10, 12.1

return function(bench)
  for _, name in ipairs(SPECIES) do
    local clipping, all, among_leaves = 0, 0, 0
    for seed = 1, SEEDS do
      local plant = mg.species(name):random({ seed = seed }):sprout()
      for _ = 1, AGES do
        plant:grow(DAYS)
        local count = plant:crossings()
        clipping, all = clipping + math.min(count, 1), all + count
        among_leaves = among_leaves + (count > 0 and plant:crossings { organ = "leaf" } or 0)
      end
    end
    bench.report(name .. ", with any crossing", clipping, "of " .. SEEDS * AGES .. " plants")
    bench.report(name .. ", all organs", all / (SEEDS * AGES), "pairs of triangles a plant")
    bench.report(name .. ", leaves alone", among_leaves / (SEEDS * AGES), "pairs of triangles a plant")
  end
end
