-- Gray-Scott against the float loops, on two threads, and at ten times the cells. With a real GPU, against that too.
local backend = require "morphogen.field.backend"
local core = require "morphogen.core"
local gpu = require "morphogen.field.gpu"
local mg = require "morphogen"
local vectorised = require "baseline.vectorised_native"

local SIZE, STEPS = 128, 400
local TARGETS = { avx2 = { least = 28 }, avx512 = { least = 38 } }

local function stepping(options, steps, instruction_set)
  options.backend = options.backend or "simd"
  local field = assert(mg.field(options))
  return function()
    backend.instruction_set = instruction_set
    assert(field:step(steps))
    backend.instruction_set = nil
  end
end

local function against_floats(bench)
  local sets = table.move(core.field.instruction_sets(), 3, 5, 1, {}) -- the first two are scalar
  local actions = { fastest = stepping({ size = SIZE }, STEPS) }
  function actions.textbook()
    bench.textbook(SIZE, STEPS)
  end
  function actions.vectorised()
    vectorised(SIZE, STEPS)
  end
  for _, name in ipairs(sets) do
    actions[name] = stepping({ size = SIZE }, STEPS, name)
  end
  local seconds = bench.best(actions, { rounds = 9 })
  for _, name in ipairs(sets) do
    local ratio = seconds.textbook / seconds[name]
    bench.report("Gray-Scott, 128 x 128, " .. name, ratio, "times the textbook loop", TARGETS[name])
  end
  bench.report(
    "Gray-Scott, 128 x 128",
    seconds.vectorised / seconds.fastest,
    "times the vectorised loop",
    { least = 2 }
  )
  bench.report("Gray-Scott, 128 x 128", SIZE * SIZE * STEPS / seconds.fastest / 1e9, "cell-steps a nanosecond")
end

local function against_gpu(bench)
  local members = {}
  for i = 1, 256 do
    members[i] = { seed = i }
  end
  for _, case in ipairs { { "256 fields of 64 x 64", 64, members }, { "a field of 1024 x 1024", 1024 } } do
    local seconds = bench.best({
      gpu = stepping({ size = case[2], batch = case[3], backend = "gpu" }, 600),
      simd = stepping({ size = case[2], batch = case[3] }, 600),
    }, { wall = true, rounds = 3 })
    bench.report("The GPU, " .. case[1], seconds.simd / seconds.gpu, "times one thread")
  end
end

return function(bench)
  against_floats(bench)

  -- A virtual machine's two processors may share one core for a second at a time, so the rounds span several seconds.
  local threads = bench.best({
    one = stepping({ size = 1024 }, 100),
    two = stepping({ size = 1024, threads = 2 }, 100),
  }, { wall = true, rounds = 25 })
  bench.report("Two threads, a 1024 x 1024 field", threads.one / threads.two, "times one", { least = 1.7 })

  -- The larger of the first pair overflows a processor's second-level cache, and that of the second its third.
  for _, sides in ipairs { { 320, 1012 }, { 648, 2048 } } do
    local sizes = bench.best { small = stepping({ size = sides[1] }, 100), large = stepping({ size = sides[2] }, 100) }
    local work = ("Ten times the cells, from %d x %d"):format(sides[1], sides[1])
    bench.report(work, sizes.large / sizes.small, "times the time", { most = 12 })
  end

  if gpu.is_hardware { width = 1024, height = 1024 } then
    against_gpu(bench)
  end
end
