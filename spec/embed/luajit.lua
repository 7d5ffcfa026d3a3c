-- The specs of the LuaJIT package. .ci/checks/library runs them with busted under LuaJIT, after `make luajit`.
local ffi = require "ffi"
local lfs = require "lfs"
local manual = require "spec.helpers.manual"

local ROOT = lfs.currentdir()
package.path = ROOT .. "/build/dist/luajit/?.lua;" .. package.path

local mg = require "morphogen"
local native = require "morphogen.native"

local critter = mg.species "critter"

local function read_file(path)
  local file = io.open(path, "rb")
  return file and file:read "*a", not (file and file:close()) and "it is not there" or nil
end

describe("under LuaJIT", function()
  it("every pinned hash holds", function()
    rawset(table, "unpack", rawget(_G, "unpack"))
    finally(function()
      rawset(table, "unpack", nil)
    end)
    assert.is_true(assert(loadfile "spec/programs/pinned.lua")(mg) > 0)
  end)

  it("a seed is an integer, however large, and a fraction is refused", function()
    local function code(seed)
      return critter:random({ seed = seed }):encode()
    end
    assert.equal(code(1), code(ffi.new("int64_t", 1)))
    assert.equal(code(2 ^ 60), code(ffi.new("int64_t", 2 ^ 60)))
    assert.are_not.equal(code(2 ^ 60), code(ffi.new("int64_t", 2 ^ 60) + 1))
    assert.error_matches(function()
      code(1.5)
    end, "seed: expected an integer")
  end)

  it("bad data gives nil, a message and a name, and any results after them", function()
    local none, message, name = mg.decode "nonsense"
    assert.same({ nil, "string", "bad_code" }, { none, type(message), name })
    local last = select(4, mg.grammar({ axiom = "A", rules = { "A -> AA" } }):derive(9, { limit = 8 }))
    assert.equal("AAAAAAAA", tostring(last))
  end)

  it("a mistake is raised at the caller's line", function()
    for words, mistake in pairs {
      ["did you mean"] = function()
        assert(mg.species "criter")
      end,
      ["call it with a dot"] = function()
        assert(mg:species "critter")
      end,
      ["call it with a colon"] = function()
        assert(critter.random { seed = 1 })
      end,
      ["express: a host's function cannot cross"] = function()
        assert(mg.define { kind = "chromosome", name = "critter.x", express = print })
      end,
      ["seed: expected plain data"] = function()
        assert(critter:random { seed = io.stdout })
      end,
      ["nested more than"] = function()
        local loop = {}
        loop.seed = loop
        assert(critter:random(loop))
      end,
    } do
      assert.matches("^spec/embed/luajit.lua:%d+: .*" .. words, select(2, pcall(mistake)))
    end
  end)

  it("objects have their fields, operators and identity", function()
    local pet = critter:random { seed = 1 }
    assert.same({ "critter", pet:encode(), true }, { critter.name, tostring(pet), mg.decode(pet:encode()) == pet })
    assert.is_false(pet == critter:random { seed = 2 })
    local field = mg.field { size = 8 }
    assert.is_true(rawequal(field, field:step(3)))
    assert.same({ 3 }, { field.steps, field.no_such_field })
    assert.equal(2, #mg.grammar({ axiom = "FF" }):derive(0))
  end)

  it("a batch is a list, and an mg is a table of functions", function()
    local batch, steps = mg.field { size = 8, batch = { { seed = 1 }, { seed = 2 } } }, {}
    for i, field in ipairs(batch:step(5)) do
      steps[i] = field.steps
    end
    assert.same({ 5, 5 }, steps)
    assert.same({ "function", "string" }, { type(rawget(mg.new(), "breed")), type(rawget(mg, "version")) })
  end)

  it("a reader serves mods and even the base, and its errors reach the caller", function()
    local own = mg.new { base = "lua/morphogen/base", reader = read_file }
    -- Often enough for the calls to be compiled.
    for _ = 1, 100 do
      assert.matches("it is not there", select(2, own.import "missing.glb"))
    end
    assert(own.load "examples/whiskers")
    assert.equal(mg.species("fern"):random({ seed = 1 }):encode(), own.species("fern"):random({ seed = 1 }):encode())
    assert.error_matches(function()
      mg.new({ reader = error }).import "the path"
    end, "^the path$")
    assert.error_matches(function()
      mg.new({ reader = mg.decode }).import "a.glb"
    end, "cannot be called from a reader")
  end)

  it("images that are never closed are collected", function()
    local field, most = mg.field { size = 512 }, 0
    local start = tonumber(native.C.morphogen_memory(native.instance))
    for _ = 1, 400 do
      field:image() -- a megabyte
      most = math.max(most, tonumber(native.C.morphogen_memory(native.instance)))
    end
    assert.is_true(most - start < 100e6, most - start)
  end)
end)

describe("a job under LuaJIT", function()
  local function build_two()
    local first = critter:random({ seed = 1 }):build()
    return first:hash(), nil, critter:random({ seed = 2 }):build():hash()
  end

  it("spreads several calls over slices, to the same results", function()
    local job, progress = mg.job(build_two), { 0 }
    while not job:run(0.2) do
      assert.is_true(job:progress() >= progress[#progress] and job:progress() < 1)
      progress[#progress + 1] = job:progress()
    end
    assert.same({ build_two() }, { job:result() })
    assert.same({ 1, #progress }, { job:progress(), job:stats().slices })
    assert.is_true(#progress > 10 and progress[#progress] > 0.5)
  end)

  it("counts indivisible work apart", function()
    local job = mg.job(function()
      return mg.field({ size = 256, seed = 1 }):image():encode()
    end)
    assert.is_true(job:run(math.huge))
    assert.is_true(job:stats().exempt.image > 0)
  end)

  it("can be cancelled, and raises what its function raises", function()
    local job = mg.job(build_two)
    job:run(1)
    job:cancel()
    assert.error_matches(function()
      job:result()
    end, "cancelled")
    assert.error_matches(function()
      mg.job(function()
        assert(critter:random({ seed = 1 }):build { quality = "hihg" })
      end):run(math.huge)
    end, 'did you mean "high"')
  end)

  it("can be cancelled after Ctrl+C has interrupted the end of a slice", function()
    local job, resume = mg.job(coroutine.yield), coroutine.resume
    finally(function()
      rawset(coroutine, "resume", resume)
    end)
    rawset(coroutine, "resume", function(thread)
      resume(thread)
      error "interrupted!"
    end)
    assert.matches("interrupted!$", select(2, pcall(job.run, job, 1)))
    job:cancel()
    assert.matches("the job was cancelled", select(2, pcall(job.result, job)))
  end)

  it("gives the same buffers, though other calls and the collectors run between its slices", function()
    local model, field = critter:random({ seed = 1 }):build(), mg.field { size = 512 }
    local job = mg.job(function()
      return model:buffers { clips = {} }
    end)
    while not job:run(0) do
      field:image()
    end
    assert.same(model:buffers { clips = {} }, job:result())
  end)

  it("does not yield from the game's own coroutine, or under gsub", function()
    local job = mg.job(function()
      return coroutine.wrap(build_two)(), (("x"):gsub("x", build_two))
    end)
    assert.is_true(job:run(0))
    assert.same({ (build_two()), (build_two()) }, { job:result() })
  end)
end)

describe("a live plant under LuaJIT", function()
  local plant, live, primitives

  before_each(function()
    plant = mg.species("pepper"):random({ seed = 1 }):sprout()
    live = assert(plant:live { quality = "low" })
    primitives = live:buffers().meshes[1].primitives
  end)

  local function apply(changes)
    for _, change in ipairs(changes) do
      local primitive = primitives[change.primitive]
      for _, field in ipairs { "vertices", "indices", "vertex_count", "index_count", "low", "high" } do
        primitive[field] = change[field] or primitive[field]
      end
      for _, patch in ipairs(change.patches) do
        local offset, old = patch.first * primitive.stride, primitive.vertices
        primitive.vertices = old:sub(1, offset) .. patch.vertices .. old:sub(offset + #patch.vertices + 1)
      end
    end
    return #changes
  end

  it("hands over the changes that keep an engine's copy whole", function()
    for _ = 1, 10 do
      plant:grow(4)
      assert.is_true(apply(live:update()) > 0)
    end
    assert.same(live:buffers().meshes[1].primitives, primitives)
    assert.same({}, live:update())
  end)

  it("loses no change when a job is cancelled, at whichever slice", function()
    local slices, is_done = 0, false
    while not is_done do
      plant:grow(slices < 10 and 1 or 0.01)
      local job = mg.job(function()
        apply(live:update())
      end)
      slices = slices + 1
      for _ = 1, slices do
        is_done = job:run(0)
      end
      job:cancel()
      apply(live:update())
      assert.same(live:buffers().meshes[1].primitives, primitives)
    end
    assert.is_true(slices > 3)
  end)

  it("tells which node a ray hits, which can then be pruned", function()
    plant:grow(30)
    local nodes = plant:nodes()
    local aim = nodes[#nodes].position
    local hit = assert(live:raycast({ aim[1], aim[2], 2 }, { 0, 0, -1 }))
    assert.near(2 - hit.distance, hit.position[3], 1e-5)
    assert(plant:prune(hit.node))
    assert.is_true(#plant:nodes() < #nodes)
    live:close()
    assert.matches("the live plant is closed", select(2, pcall(live.update, live)))
  end)
end)

-- What LuaJIT lacks of Lua 5.4's library. An example that names one of these is not for it.
local NEWER_FUNCTIONS = { "string%.pack", "string%.unpack", "table%.unpack", "math%.tointeger", "utf8%." }

-- The example as LuaJIT would spell it, or nil. Its outer variables become globals, for the page's later examples.
local function adapted(source)
  for _, pattern in ipairs(NEWER_FUNCTIONS) do
    if source:find(pattern) then
      return nil
    end
  end
  return ("\n" .. source):gsub(" <close>", ""):gsub("\nlocal ", "\n"):sub(2)
end

local function run_example(path, example, globals)
  if example.kind == "lua content" then
    local name = ("example_%d.lua"):format(example.line)
    local file = assert(io.open(name, "wb"))
    assert(file:write(example.source))
    assert(file:close())
    assert(globals.mg.load(name))
  end
  local source = example.kind == "lua" and (path == "README.md" and example.source or adapted(example.source))
  if source then
    local chunk = assert(load(("\n"):rep(example.line - 1) .. source, "@" .. path, "t", globals))
    local succeeded, problem = pcall(chunk)
    assert(succeeded or source:find "function" and problem:find "a host's function cannot cross", problem)
  end
end

describe("the manual under LuaJIT", function()
  for _, path in ipairs(manual.pages()) do
    it("has examples that run in " .. path, function()
      local examples, folder = manual.examples(path), os.tmpname()
      assert(os.remove(folder) and lfs.mkdir(folder) and lfs.link(ROOT .. "/examples", folder .. "/examples", true))
      assert(lfs.chdir(folder))
      finally(function()
        lfs.chdir(ROOT)
        os.execute("rm -r " .. folder)
      end)
      local own = mg.new()
      local globals = setmetatable({ mg = own, print = function() end }, { __index = _G })
      function globals.require(name)
        return name == "morphogen" and own or require(name)
      end
      for _, example in ipairs(examples) do
        run_example(path, example, globals)
      end
    end)
  end
end)
