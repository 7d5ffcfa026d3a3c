-- The example game in LÖVE, with 20 pets and 10 plants. spec/love/crowd.lua plays it.
local helpers = require "spec.helpers"

local SIZES = {
  { figure = "process", title = "Peak size of the process", target = { most = 1.05 } },
  { figure = "library", title = "Peak size of the library" },
  { figure = "least", title = "Least size of the library" },
  { figure = "luajit", title = "Peak size of LuaJIT's heap" },
  { figure = "textures", title = "Size of the textures" },
}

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
  for _, size in ipairs(SIZES) do
    local early, late = figures[size.figure .. "_3"], figures[size.figure .. "_6"]
    local unit = ("times the %.0f MB of minutes 20 to 30"):format(early)
    bench.report(size.title .. " in minutes 50 to 60", late / early, unit, size.target)
  end
end
