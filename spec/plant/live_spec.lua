local garden = require "spec.helpers.garden"
local helpers = require "spec.helpers"
local vector = require "morphogen.support.vector"

local mg, less = garden.mg, garden.less

local LOW = { quality = "low" }

-- Does to the buffers what an engine would, and gives the number of bytes that it uploaded.
local function apply(buffers, changes)
  local bytes = 0
  for _, change in ipairs(changes) do
    local primitive = buffers.meshes[1].primitives[change.primitive]
    primitive.vertices, primitive.indices = change.vertices or primitive.vertices, change.indices or primitive.indices
    primitive.vertex_count, primitive.index_count = change.vertex_count, change.index_count
    bytes = bytes + #(change.vertices or "") + #(change.indices or "")
    less(#change.patches, 9)
    for _, patch in ipairs(change.patches) do
      local old, at = primitive.vertices, patch.first * primitive.stride
      primitive.vertices = old:sub(1, at) .. patch.vertices .. old:sub(at + #patch.vertices + 1)
      bytes = bytes + #patch.vertices
    end
    assert.equal(primitive.vertex_count * primitive.stride, #primitive.vertices)
  end
  return bytes
end

-- For each triangle that is drawn, its material and the mean of its corners' position, normal, UV and colour.
local function triangles_of(buffers, step)
  local list = {}
  for _, mesh in ipairs(buffers.meshes) do
    for _, primitive in ipairs(mesh.primitives) do
      local floats = primitive.layout[4] and primitive.layout[4].name == "color" and 12 or 8
      local width, format = primitive.index_type == "uint16" and 2 or 4, "<" .. ("f"):rep(floats)
      for first = 0, primitive.index_count - 1, 3 * step do
        local triangle = { material = buffers.materials[primitive.material].name }
        for corner = first, first + 2 do
          local vertex = ("<I" .. width):unpack(primitive.indices, corner * width + 1)
          local values = { format:unpack(primitive.vertices, vertex * primitive.stride + 1) }
          for i = 1, floats do
            triangle[i] = (triangle[i] or 0) + values[i] / 3
          end
        end
        list[#list + 1] = triangle
      end
    end
  end
  return list
end

local function is_alike(a, b, tolerance)
  for i = 4, #a do
    if math.abs(a[i] - b[i]) > (i <= 6 and 0.1 or 0.005) then
      return false
    end
  end
  return a.material == b.material and vector.distance(a, b) <= tolerance
end

-- Organs may lie in any order, so a sample of the model's triangles is looked for by place.
local function assert_looks_built(buffers, plant)
  local model <close> = assert(plant:build { quality = "low", rig = false })
  local stats, shown = model:stats(), triangles_of(buffers, 1)
  local tolerance, cells = vector.distance(table.unpack(stats.bounds)) / 4000, {}
  assert.equal(stats.triangles, #shown)
  for _, triangle in ipairs(shown) do
    local cell = triangle[1] // tolerance
    cells[cell] = cells[cell] or {}
    table.insert(cells[cell], triangle)
  end
  for _, wanted in ipairs(triangles_of(model:buffers { interleave = true }, helpers.sweep(7, 1))) do
    local is_found = false
    for cell = wanted[1] // tolerance - 1, wanted[1] // tolerance + 1 do
      for _, triangle in ipairs(cells[cell] or {}) do
        is_found = is_found or is_alike(wanted, triangle, tolerance)
      end
    end
    assert(is_found, ("%s: a triangle of %s is missing"):format(plant, wanted.material))
  end
end

local function play(live, buffers, plant, frames, days, care)
  for _ = 1, frames do
    assert(plant:grow(days, care))
    apply(buffers, assert(live:update()))
  end
  assert_looks_built(buffers, plant)
end

describe("a live plant", function()
  it("looks as its model would, through growth, wilting, harvest and pruning", function()
    local plant = garden.sprout("pepper", 1)
    local live <close> = assert(plant:live(LOW))
    local buffers = assert(live:buffers())
    play(live, buffers, plant, 60, 0.5)
    play(live, buffers, plant, 40, 1)
    play(live, buffers, plant, 100, 1 / 600)
    play(live, buffers, plant, 40, 0.1, { water = 0 })
    assert(plant:harvest(garden.where(plant:nodes(), "ripe", true)[1]))
    play(live, buffers, plant, 1, 0)
    assert(plant:prune(garden.organs(plant, "stem")[3]))
    play(live, buffers, plant, 1, 0)
    play(live, buffers, plant, 20, 0.25, { water = 1 })
  end)

  for _, species in ipairs(helpers.sweep({ "peacock_plant", "fern" }, garden.SPECIES)) do
    it("follows blend shapes frame by frame: " .. species, function()
      local plant = garden.plant(species, 8)
      local live <close> = assert(plant:live(LOW))
      local buffers = assert(live:buffers())
      for _ = 1, helpers.sweep(1, 6) do
        play(live, buffers, plant, 150, 1 / 300)
      end
    end)
  end

  it("follows a tree's stems and foliage through a year and a cut", function()
    local plant = garden.sprout("cherry", 1)
    local live <close> = assert(plant:live(LOW))
    local buffers = assert(live:buffers())
    for _ = 1, 3 do
      play(live, buffers, plant, 6, 22)
    end
    local nodes = plant:nodes()
    assert(plant:prune(nodes[#nodes // 2]))
    play(live, buffers, plant, 1, 0)
  end)

  it("hands over nothing while the plant stands still, and little in a frame", function()
    local plant = garden.plant("pepper", 60)
    local live <close> = assert(plant:live(LOW))
    local buffers, whole, sent = assert(live:buffers()), 0, 0
    assert.same({}, live:update())
    for _, primitive in ipairs(buffers.meshes[1].primitives) do
      whole = whole + #primitive.vertices
    end
    for _ = 1, 60 do
      plant:grow(1 / 600)
      sent = sent + apply(buffers, live:update())
    end
    less(0, sent)
    less(sent / 60, whole / 8)
    plant:prune(garden.organs(plant, "leaf")[5])
    less(apply(buffers, live:update()), whole / 30)
  end)

  it("gives up-to-date buffers at any time, and still reports those changes", function()
    local plant = garden.plant("succulent", 0)
    local live <close> = assert(plant:live(LOW))
    local first = assert(live:buffers())
    plant:grow(10)
    local second = assert(live:buffers())
    assert_looks_built(second, plant)
    apply(first, live:update())
    assert_looks_built(first, plant)
    assert.same(plant:build(LOW):buffers().images, second.images)
  end)

  it("weighs its vertices for wind: none on the pot, and most at the tips", function()
    local live <close> = assert(garden.plant("spider_plant", 20):live(LOW))
    local buffers, most = assert(live:buffers()), {}
    for _, primitive in ipairs(buffers.meshes[1].primitives) do
      local name, wind = buffers.materials[primitive.material].name, primitive.layout[#primitive.layout]
      assert.same({ name = "wind", type = "float", count = 2, offset = 32 }, wind)
      for first = 1, primitive.index_count * 4, 4 do
        local at = ("<I4"):unpack(primitive.indices, first) * primitive.stride + 1
        local x, _, z = ("<fff"):unpack(primitive.vertices, at)
        local sway, flutter = ("<ff"):unpack(primitive.vertices, at + wind.offset)
        local place = name == "pot" and name or x * x + z * z < 0.01 ^ 2 and "middle" or "outside"
        most[place] = most[place] or { 0, 0 }
        most[place] = { math.max(most[place][1], sway), math.max(most[place][2], flutter) }
      end
    end
    assert.same({ 0, 0 }, most.pot)
    for i = 1, 2 do
      less(most.middle[i], most.outside[i])
      less(0.001, most.outside[i])
      less(most.outside[i], 0.02)
    end
  end)

  it("tells which node a ray hits, and none on the pot", function()
    local plant = garden.plant("pepper", 60)
    local live <close> = assert(plant:live(LOW))
    local fruit = garden.organs(plant, "fruit")[1]
    local hit = assert(live:raycast(fruit.position, { 3, 0, 0 }))
    assert.equal(fruit.id, hit.node)
    less(vector.distance(vector.along(fruit.position, { 1, 0, 0 }, hit.distance), hit.position), 1e-9)
    less(hit.normal[1], 0)
    plant:prune(hit.node)
    assert.are_not.equal(fruit.id, (live:raycast(fruit.position, { 3, 0, 0 }) or {}).node)
    assert.is_nil(assert(live:raycast({ 0, 0.02, 1 }, { 0, 0, -1 })).node)
    assert.is_nil(live:raycast({ 0, 2, 0 }, { 0, 1, 0 }))
  end)

  it("tells which stem of a tree a ray hits", function()
    local plant = garden.plant("oak", 2 * garden.YEAR)
    local live <close> = assert(plant:live(LOW))
    local trunk = plant:nodes()[1]
    assert.equal(trunk.id, live:raycast(vector.add(trunk.position, { 0, 0, 5 }), { 0, 0, -1 }).node)
  end)

  it("works in a job, and loses nothing when one is cancelled or overtaken", function()
    local plant = garden.plant("pepper", 30)
    local job = mg.job(function()
      return plant:live(LOW)
    end)
    repeat
    until job:run(0)
    less(10, job:stats().slices)
    local live <close> = job:result()
    local buffers = assert(live:buffers())
    for slices = 2, 50, 12 do
      plant:grow(2)
      job = mg.job(function()
        return live:update()
      end)
      for _ = 1, slices do
        assert.is_false(job:run(0))
      end
      if slices < 50 then
        job:cancel()
      end
    end
    apply(buffers, live:update())
    assert.error_matches(function()
      job:run(math.huge)
    end, "update: the live plant was used while this job was paused")
    assert_looks_built(buffers, plant)
  end)

  it("refuses bad arguments, and any use once closed", function()
    local plant = garden.plant("fern", 0)
    local live = assert(plant:live(LOW))
    assert.error_matches(function()
      plant:live { rig = true }
    end, "live: .*rig")
    assert.error_matches(function()
      live:raycast({ 0, 0, 0 }, { 0, 0, 0 })
    end, "raycast: direction: expected a vector with some length")
    assert.error_matches(live.update, "update")
    live:close()
    live:close()
    for _, method in ipairs { "buffers", "update", "raycast" } do
      assert.error_matches(function()
        live[method](live, { 0, 1, 0 }, { 0, -1, 0 })
      end, method .. ": the live plant is closed")
    end
    assert(plant:grow(1))
  end)
end)
