local garden = require "spec.helpers.garden"
local helpers = require "spec.helpers"
local scenes = require "morphogen.scene"
local soundness = require "spec.helpers.soundness"
local vector = require "morphogen.support.vector"

local mg, less = garden.mg, garden.less

local function named(list, name)
  return garden.where(list, "name", name)[1]
end

describe("a plant's model", function()
  for _, species in ipairs(garden.SPECIES) do
    it("is sound at every quality, with or without its rig: " .. species, function()
      for _, quality in ipairs(helpers.sweep({ "low" }, { "low", "medium", "high" })) do
        local plant = garden.plant(species, helpers.sweep(20, 82))
        local rigged <close> = assert(plant:build { quality = quality })
        local still <close> = assert(plant:build { quality = quality, rig = false })
        assert.same({ { name = "sway", duration = 4, loop = true, events = {} } }, rigged:clips())
        assert.same({}, still:clips())
        assert.equal(rigged:stats().triangles, still:stats().triangles)
        less(#still.scene.meshes, 3)
        for _, problem in ipairs(soundness.problems(still, { floating = false })) do
          assert.matches("degenerate", problem) -- a newborn organ's triangles can be as small as they like
        end
      end
    end)

    it("builds every tag: " .. species, function()
      for place, tag in ipairs(mg.list("tag", species)) do
        if place % helpers.sweep(5, 1) == 0 then
          local genome = mg.species(species):random { seed = place, tags = { [tag.name:match "%.(.*)%."] = tag.short } }
          local plant = assert(genome:sprout())
          assert(plant:grow(helpers.sweep(5, 70)))
          less(1000, assert(plant:build { quality = "low" }):stats().triangles)
        end
      end
    end)
  end

  it("gives each leaf one topology, a chain of bones and blend shapes", function()
    local plant = garden.plant("fern", 60)
    local scene, counts = plant:build().scene, {}
    for _, leaf in ipairs(plant:nodes()) do
      local name = "leaf_" .. leaf.id
      local mesh = named(scene.meshes, name)
      if leaf.age > 0.5 then
        counts[("%d %d"):format(mesh.primitives[1].geometry:counts())] = true
        assert.equal("droop", mesh.target_names[#mesh.target_names])
      end
      assert.equal(name .. "_bone_7", scene.nodes[named(scene.nodes, name .. "_bone_8").parent].name)
    end
    assert.is_nil(next(counts, next(counts)))
  end)

  it("leaves out the stages that a blend which plays once has passed", function()
    local plant = garden.plant("fern", 60)
    local leaves, scene, counts = plant:nodes(), plant:build({ quality = "low" }).scene, {}
    for i = 1, #leaves - 1 do
      counts[i] = #named(scene.meshes, "leaf_" .. leaves[i].id).target_names
      assert.equal(counts[i], #named(scene.nodes, "leaf_" .. leaves[i].id).weights)
      less((counts[i - 1] or 1) - 1, counts[i])
    end
    assert.same({ 1, 9 }, { counts[1], counts[#counts] })
  end)

  it("puts a leaf's last bone at its tip", function()
    local plant = garden.plant("spider_plant", 20)
    local scene, leaf = plant:build().scene, plant:nodes()[1]
    for number, placement in ipairs(scenes.placements(scene.nodes)) do
      if scene.nodes[number].name == ("leaf_%d_bone_8"):format(leaf.id) then
        return less(vector.distance({ table.unpack(placement, 13, 15) }, leaf.tip), 1e-5)
      end
    end
    error "the bone is missing"
  end)

  it("unrolls a peacock leaf stage by stage as it ages", function()
    local plant, stages = garden.plant("peacock_plant", 0), {}
    for day = 1, 10 do
      local weights, stage = named(plant:build({ quality = "low" }).scene.nodes, "leaf_2").weights, 0
      for i = 1, #weights - 2 do -- the last two are its curl and its fold
        stage = stage + i * weights[i]
      end
      stages[day] = stage
      less(stage, (stages[day - 1] or 7) + 1e-6)
      plant:grow(1)
    end
    less(6, stages[1])
    less(0.5, stages[6])
    assert.equal(0, stages[10])
  end)

  it("leans a new peacock leaf out before it opens, so that it does not stand with its back to the room", function()
    local plant = garden.plant("peacock_plant", 0)
    for _ = 1, 20 do
      plant:grow(0.5, { light_direction = { 0, 1, 0 } })
      local weights = named(plant:build({ quality = "low" }).scene.nodes, "leaf_2").weights
      local is_open = #weights <= 3 -- its curl, its fold, and the last stage of its roll
      less(is_open and garden.rise(garden.by_id(plant)[2]) or 0, 0.85)
    end
  end)

  it("sways in a loop", function()
    local model = garden.plant("spider_plant", 20):build()
    for _, track in ipairs(model:buffers().clips[1].tracks) do
      assert.equal(track.values:sub(1, 16), track.values:sub(-16))
    end
    local function picture(time)
      return model:render({ size = 48, clip = "sway", time = time }):hash()
    end
    assert.are_not.equal(picture(0), picture(1))
  end)
end)

describe("a timelapse", function()
  -- The mean difference between two pictures, from 0 to 255.
  local function difference(a, b)
    local first, second, sum = a:pixels(), b:pixels(), 0
    for i = 1, #first do
      sum = sum + math.abs(first:byte(i) - second:byte(i))
    end
    return sum / #first
  end

  it("makes a clip that passes through the plant's own poses, and leaves the plant alone", function()
    local plant = garden.plant("pepper", 20)
    local before = plant:hash()
    local model = assert(assert(plant:timelapse(40, { frames = 5, fps = 2 })):build { quality = "low" })
    assert.equal(before, plant:hash())
    assert.same({ { name = "grow", duration = 2, loop = false, events = {} } }, model:clips())
    local view = { size = 64, bounds = { { -0.2, 0, -0.2 }, { 0.2, 0.4, 0.2 } } }
    local seedling = plant:build({ quality = "low" }):render(view)
    for time = 1, 2 do
      plant:grow(20)
      local frame = model:render { size = view.size, bounds = view.bounds, clip = "grow", time = time }
      less(difference(frame, plant:build({ quality = "low" }):render(view)), difference(frame, seedling) / 4)
    end
  end)

  it("makes an animated PNG", function()
    local bytes = assert(garden.plant("fern", 0):timelapse(20, { frames = 4 }):encode("png", { size = 32 }))
    assert.equal(4, (">I4"):unpack(bytes, bytes:find "acTL" + 4))
  end)
end)
