-- The example game in LÖVE, with 20 pets and 10 plants. spec/love/crowd.lua plays it.
local helpers = require "spec.helpers"

return function(bench)
  local folder = helpers.BUILD .. "/bench/game"
  local status, output, complaints = helpers.shell(
    (".ci/packages love xvfb xauth && make --silent game && rm -rf '%s' && spec/love/run '%s' crowd"):format(
      folder,
      folder
    )
  )
  assert(status == 0, complaints)
  local figures = {}
  for name, figure in output:gmatch "([%w_]+)\t(%S+)" do
    figures[name] = tonumber(figure)
  end
  bench.report("Thread time in morphogen in the median frame", figures.median, "ms")
  bench.report("In 99 frames of 100", figures.percentile, "ms", { most = 4 })
  bench.report("In the worst frame", figures.worst, "ms")
  bench.report("The game's whole update, with its uploads, in 99 frames of 100", figures.whole_percentile, "ms")
  bench.report("A plant shows new growth every", figures.frames_a_step, "frames")
  bench.report("The size of LÖVE before the game starts", figures.process_0, "MB")
  for _, whose in ipairs { "process", "library" } do
    local early, late = figures[whose .. "_3"], figures[whose .. "_6"]
    local unit = ("times the %.0f MB of minutes 20 to 30"):format(early)
    local target = whose == "process" and { most = 1.05 } or nil
    bench.report(("Peak size of the %s in minutes 50 to 60"):format(whose), late / early, unit, target)
  end
end
