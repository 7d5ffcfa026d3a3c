local COUNT = 1000

return function(bench)
  local mg = require "morphogen"
  local critter = mg.species "critter"
  local mum, dad = critter:random { seed = 1 }, critter:random { seed = 2 }
  local code, herd = mum:encode(), {}
  for seed = 1, 2 * COUNT do
    herd[seed] = critter:random { seed = seed }
  end

  local function repeated(action)
    return function()
      for seed = 1, COUNT do
        action(seed)
      end
    end
  end

  local seconds = bench.best {
    yardstick = bench.yardstick,
    breed = repeated(function(seed)
      mg.breed(mum, dad, { seed = seed }):encode()
    end),
    strangers = repeated(function(seed)
      mg.breed(herd[seed], herd[COUNT + seed], { seed = seed }):encode()
    end),
    draw = repeated(function(seed)
      critter:random { seed = seed }
    end),
    decode = repeated(function()
      mg.decode(code)
    end),
    load = function()
      mg.new().species("critter"):random { seed = 1 }
    end,
  }
  bench.report("Breed and encode", COUNT * seconds.yardstick / seconds.breed, "in a yardstick", { least = 1000 })
  bench.report(
    "The same, with new parents each time",
    COUNT * seconds.yardstick / seconds.strangers,
    "in a yardstick",
    { least = 1000 }
  )
  bench.report("Draw a critter", COUNT * seconds.yardstick / seconds.draw, "in a yardstick")
  bench.report("Decode a code", COUNT * seconds.yardstick / seconds.decode, "in a yardstick")
  bench.report("Load the content and draw the first critter", seconds.load / seconds.yardstick, "yardsticks")
end
