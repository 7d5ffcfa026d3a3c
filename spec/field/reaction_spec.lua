local backend = require "morphogen.field.backend"
local cases = require "spec.field.cases"
local core = require "morphogen.core"
local mg = require "morphogen"

-- The model in floating point, as docs/patterns.md gives it.
local function reference(u, v, size, laws, steps)
  local function laplacian(c, x, y, stretch)
    local west, east = (x - 1) % size + 1, (x + 1) % size + 1
    local north, row, south = (y - 1) % size * size, y * size, (y + 1) % size * size
    local centre = c[row + x + 1]
    return (2 / 3 + stretch) * (c[row + west] + c[row + east] - 2 * centre)
      + (2 / 3 - stretch) * (c[north + x + 1] + c[south + x + 1] - 2 * centre)
      + (c[north + west] + c[north + east] + c[south + west] + c[south + east] - 4 * centre) / 6
  end
  for _ = 1, steps do
    local next_u, next_v = {}, {}
    for i = 1, size * size do
      local x, y, made = (i - 1) % size, (i - 1) // size, u[i] * v[i] * v[i]
      local du = laws.diffusion_u * laplacian(u, x, y, laws.stretch) - made + laws.feed * (1 - u[i])
      local dv = laws.diffusion_v * laplacian(v, x, y, -laws.stretch) + made - (laws.feed + laws.kill) * v[i]
      next_u[i], next_v[i] = math.max(0, u[i] + du), math.max(0, v[i] + dv)
    end
    u, v = next_u, next_v
  end
  return v
end

describe("a field", function()
  after_each(function()
    backend.instruction_set = nil
  end)

  it("agrees with the floating-point model", function()
    for _, laws in ipairs {
      { feed = 0.055, kill = 0.062, diffusion_u = 0.16, diffusion_v = 0.08, stretch = 0 },
      { feed = 0.046, kill = 0.062, diffusion_u = 0.18, diffusion_v = 0.078, stretch = 0.35 },
    } do
      laws.size, laws.seed = 24, 3
      local field = mg.field(laws)
      local expected = reference(field:values "u", field:values "v", 24, laws, 250)
      local worst = 0
      for i, value in ipairs(field:step(250):values()) do
        worst = math.max(worst, math.abs(value - expected[i]))
      end
      assert.is_above(math.max(table.unpack(expected)) - math.min(table.unpack(expected)), 0.2)
      assert.is_below(worst, 0.01, worst)
    end
  end)

  it(
    "gives one hash on each instruction set that this processor has, at odd sizes and extreme rates #pinned",
    function()
      for _, instruction_set in ipairs(core.field.instruction_sets()) do
        backend.instruction_set = instruction_set
        assert.equal(cases.HASH, cases.hash "simd", instruction_set)
      end
      assert.equal(cases.HASH, cases.hash "scalar")
    end
  )

  it("gives the same bits when its steps are divided between calls", function()
    local whole, parts = mg.field { size = 33, seed = 1 }, mg.field { size = 33, seed = 1 }
    parts:step(7):step(0):step():step(42)
    assert.equal(whole:step(50):hash(), parts:hash())
    assert.equal(50, parts.steps)
    assert.are_not.equal(whole:hash(), mg.field({ size = 33, seed = 2 }):step(50):hash())
  end)

  it("gives the same bits on one thread and on several #threads", function()
    local function hash(threads)
      return mg.field({ width = 401, height = 333, seed = 1, threads = threads }):step(9):hash()
    end
    assert.equal(hash(1), hash(3))
  end)

  -- Only wide vectors cut a field into strips, so the narrowest set is the measure of the others.
  it("gives the same bits when it is too large for the cache, and is stepped in strips #threads", function()
    local sets = core.field.instruction_sets()
    local function hash(instruction_set, width, height)
      backend.instruction_set = instruction_set
      local field <close> = mg.field { width = width, height = height, seed = 1, threads = 3 }
      return field:step(19):hash()
    end
    assert.equal(hash(sets[3], 401, 333), hash("scalar32", 401, 333))
    assert.equal(hash(sets[3], 65, 2021), hash("scalar32", 65, 2021))
    for place = 4, #sets do
      assert.equal(hash(sets[3], 1531, 1371), hash(sets[place], 1531, 1371), sets[place])
    end
  end)

  it("changes only when a job finishes", function()
    local field = mg.field { size = 200, seed = 1 }
    local before = field:hash()
    local job = mg.job(function()
      return field:step(300)
    end)
    assert.is_false(job:run(0.01))
    assert.equal(before, field:hash())
    repeat
    until job:run(1)
    assert.equal(mg.field({ size = 200, seed = 1 }):step(300):hash(), field:hash())
  end)

  it("refuses to finish a job's steps over a change, and keeps the change", function()
    for _, change in ipairs {
      function(field)
        field:set(5, 5, 0, 1)
      end,
      function(field)
        field:step(2)
      end,
    } do
      local batch, expected = mg.field { size = 200, batch = { {}, {} } }, mg.field { size = 200 }
      local job = mg.job(function()
        return batch:step(300)
      end)
      assert.is_false(job:run(0.01))
      change(batch[2])
      change(expected)
      assert.error_matches(function()
        repeat
        until job:run(5)
      end, "the field was changed while this job was paused")
      assert.same({ 0, expected.steps, expected:hash() }, { batch[1].steps, batch[2].steps, batch[2]:hash() })
    end
  end)

  it("lives from Pearson's square at published rates that die from a speckle, and says to try it", function()
    for _, rates in ipairs { { 0.025, 0.06 }, { 0.014, 0.054 }, { 0.018, 0.051 } } do
      local _, message = mg.field({ feed = rates[1], kill = rates[2], seed = 1 }):step(3000)
      assert.matches('the field is blank; try start = "square"', message, 1, true)
      local field, complaint = mg.field({ feed = rates[1], kill = rates[2], seed = 1, start = "square" }):step(3000)
      assert.is_nil(complaint)
      assert.is_above(math.max(table.unpack(field:values())), 0.2)
    end
  end)

  it("converts the diffusion of other tools, when it is too slow or too fast", function()
    local _, message = mg.field({ size = 8, diffusion_u = 2e-5, diffusion_v = 1e-5 }):step()
    assert.matches("0.21 and 0.105", message, 1, true)
    assert.error_matches(function()
      mg.field { diffusion_u = 1, diffusion_v = 0.5 }
    end, "1 and 0.5 are 0.3 and 0.15")
  end)

  it("wraps round its edges", function()
    local field = mg.field { width = 9, height = 21, start = "empty" }
    assert.same({ 1, 0 }, { field:get(9, 21) })
    field:set(1, 1, 0.5, 1)
    field:step()
    assert.is_above(select(2, field:get(9, 21)), 0)
    assert.same({ field:get(2, 2) }, { field:get(9, 21) })
    assert.equal(0, select(2, field:get(3, 3)))
  end)

  it("draws v in grey", function()
    local field = mg.field { size = 8, start = "empty" }
    field:set(2, 1, 0, 0.5)
    assert.equal("\0\0\0\255\255\255\255\255\0\0\0\255", field:image():pixels():sub(1, 12))
  end)

  it("steps in a batch as it does alone", function()
    local batch = mg.field { size = 16, feed = 0.04, batch = { { seed = 1 }, { seed = 2, feed = 0.03 } } }
    assert.equal(2, #batch:step(30))
    assert.equal(mg.field({ size = 16, feed = 0.04, seed = 1 }):step(30):hash(), batch[1]:hash())
    assert.equal(mg.field({ size = 16, feed = 0.03, seed = 2 }):step(30):hash(), batch[2]:hash())
  end)

  it("refuses what cannot be stored or would be unstable, and gives the range", function()
    for message, options in pairs {
      ["size: expected an integer from 8 to 4096, got 7"] = { size = 7 },
      ["height: expected an integer from 8 to 4096"] = { height = 4097 },
      ["feed: expected a number from 0 to 0.249, got NaN"] = { feed = 0 / 0 },
      ["kill: expected a number from 0 to 0.049 with a feed of 0.2, got 0.062"] = { feed = 0.2 },
      ["diffusion_u: expected a number from 0 to 0.3, got 1"] = { diffusion_u = 1 },
      ["diffusion_v: expected a number from 0 to 0.196 with a stretch of -0.6"] = { stretch = -0.6, diffusion_v = 0.2 },
      ["batch[2].kill: expected"] = { batch = { {}, { kill = 0.24 } } },
      ["at most 1 fields of this size"] = { size = 4096, batch = { {}, {} } },
      ['did you mean "feed"'] = { fede = 0.1 },
    } do
      assert.error_matches(function()
        mg.field(options)
      end, message, 1, true)
    end
  end)

  it("refuses a bad call", function()
    local field = mg.field { size = 8 }
    for message, call in pairs {
      ["call it as field:step"] = { field.step, 5 },
      ["expected an integer from 0 to 1000000"] = { field.step, field, -1 },
      ["get: y: expected an integer from 1 to 8"] = { field.get, field, 1, 9 },
      ["set: v: expected a number from 0 to 1"] = { field.set, field, 1, 1, 0, 2 },
    } do
      assert.error_matches(function()
        call[1](table.unpack(call, 2))
      end, message, 1, true)
    end
    field:close()
    assert.error_matches(function()
      field:hash()
    end, "the field is closed")
  end)
end)
