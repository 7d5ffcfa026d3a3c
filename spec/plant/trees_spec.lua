local garden = require "spec.helpers.garden"
local helpers = require "spec.helpers"
local soundness = require "spec.helpers.soundness"
local vector = require "morphogen.support.vector"

local mg, YEAR = garden.mg, garden.YEAR

describe("an oak of 25 years", function()
  it("has 4,000 stems and 8,000 leaves, within its budgets of triangles and bytes", function()
    for seed = 1, helpers.sweep(1, 15) do
      local oak = garden.sprout("oak", seed)
      oak:grow(25 * YEAR)
      assert.is_at_least(#garden.organs(oak, "stem"), 4000)
      assert.is_at_least(garden.leaf_count(oak), 8000)
      assert.is_at_most(oak:build():stats().triangles, 250000)
      assert.is_at_most(oak:build({ quality = "low" }):stats().triangles, 30000)
      assert.is_at_most(#oak:encode(), 200000)
    end
  end)
end)

describe("a tree", function()
  for _, species in ipairs(garden.TREES) do
    it("is the same in one call and in many, and after saving: " .. species, function()
      local whole, pieces = garden.sprout(species, 2), garden.sprout(species, 2)
      local events = whole:grow(2000, { water = 0.6 })
      local count = 0
      for _ = 1, 16 do
        count = count + #pieces:grow(125, { water = 0.6 })
        pieces = assert(mg.restore(pieces:encode()))
      end
      assert.same({ whole:hash(), #events }, { pieces:hash(), count })
      assert.equal(whole:build({ quality = "low" }):hash(), pieces:build({ quality = "low" }):hash())
    end)

    it("regrows when it is pruned hard: " .. species, function()
      local tree = garden.plant(species, helpers.sweep(8, 20) * YEAR)
      local before = #tree:nodes()
      for _, node in ipairs(tree:nodes()) do
        if node.tip[2] > 1.6 or math.abs(node.tip[1]) + math.abs(node.tip[3]) > 0.5 then
          pcall(tree.prune, tree, node) -- it may have gone with an earlier cut
        end
      end
      local stump = #tree:nodes()
      assert.is_below(stump, before / 3)
      tree:grow(6 * YEAR)
      assert.is_above(#tree:nodes(), 5 * stump)
      assert.is_above(select(2, garden.bounds(tree))[2], 2.5)
    end)

    it("grows into a tree from a twig that is rooted: " .. species, function()
      local stems = garden.organs(garden.plant(species, 8 * YEAR), "stem")
      local cutting = assert(garden.plant(species, 8 * YEAR):prune(stems[#stems // 2]):root())
      assert.is_above(garden.rise(cutting:nodes()[1]), 0.99)
      cutting:grow(7 * YEAR)
      assert.is_above(#cutting:nodes(), 150)
      assert.is_above(select(2, garden.bounds(cutting))[2], 2)
    end)

    it("sets fruit from its flowers, which gives seeds in autumn: " .. species, function()
      local tree, first = garden.plant(species, (species == "cherry" and 8 or 12) * YEAR + 100), {}
      for _, event in ipairs(tree:grow(YEAR)) do
        first[event.name] = first[event.name] or event.day
      end
      assert.same({ first.spring, first.summer, first.autumn }, { first.flower, first.fruit, first.ripe })
      local fruit = garden.where(tree:nodes(), "ripe", true)[1]
      assert.equal(species, assert(tree:harvest(fruit))[1]:species())
    end)

    it("has a sound model, whose rig has at most 64 joints: " .. species, function()
      local model = garden.plant(species, 8 * YEAR):build()
      assert.is_at_most(model:stats().joints, 64)
      for _, problem in ipairs(soundness.problems(model, { floating = false })) do
        assert.matches("_sheet has a flipped triangle", problem) -- the back of a leaf is shaded as its front is
      end
    end)
  end

  it("keeps its leaves into autumn and is bare in winter, and a cherry blossoms before its leaves", function()
    local cherry, spruce = garden.plant("cherry", 8 * YEAR), garden.plant("spruce", 8 * YEAR)
    local summer, needles = garden.leaf_count(cherry), garden.leaf_count(spruce, "needles")
    assert.near(100 / YEAR, cherry:status().season, 1e-9)
    assert.same({ true, 0 }, { summer > 500, garden.leaf_count(cherry, "blossom") })
    cherry:grow(0.35 * YEAR)
    assert.near(summer, garden.leaf_count(cherry), summer / 20)
    cherry:grow(0.25 * YEAR)
    spruce:grow(0.6 * YEAR)
    assert.same({ 0, 0 }, { garden.leaf_count(cherry), garden.leaf_count(cherry, "blossom") })
    assert.is_above(garden.leaf_count(spruce, "needles"), 0.9 * needles)
    cherry:grow(0.22 * YEAR)
    assert.equal(0, garden.leaf_count(cherry))
    assert.is_above(garden.leaf_count(cherry, "blossom"), 500)
  end)

  it("extends its shoots day by day through the spring, and moves no stem by a jump", function()
    local tree = garden.plant("oak", 5 * YEAR + 255)
    local before, longest = garden.by_id(tree), 0
    for _ = 1, 55 do
      tree:grow(2)
      local after = garden.by_id(tree)
      for id, node in pairs(after) do
        longest = math.max(longest, before[id] and vector.distance(before[id].tip, node.tip) or garden.span(node))
      end
      before = after
    end
    assert.is_above(longest, 0.005)
    assert.is_below(longest, 0.04)
  end)

  it("grows less when it is dry or in the dark", function()
    local sizes = {}
    for i, care in ipairs { {}, { water = 0.1 }, { light = 0.1 } } do
      local tree = garden.sprout("oak", 1, care)
      tree:grow(8 * YEAR)
      sizes[i] = #tree:nodes()
    end
    assert.is_below(math.max(sizes[2], sizes[3]), sizes[1] / 2)
  end)

  it("grows and is built in a job, to the same result", function()
    local tree, turns = garden.sprout("oak", 1), 0
    local job = mg.job(function()
      tree:grow(8 * YEAR)
      return tree:build()
    end)
    repeat
      turns = turns + 1
    until job:run(0)
    assert.is_above(turns, 100)
    assert.equal(garden.plant("oak", 8 * YEAR):build():hash(), job:result():hash())
  end)

  it("makes a timelapse with a mesh for each frame", function()
    local model = assert(garden.plant("birch", YEAR):timelapse(2 * YEAR, { frames = 4 }):build { quality = "low" })
    assert.same({ "grow", 4 }, { model:clips()[1].name, #model.scene.meshes })
    assert.equal("glTF", model:encode():sub(1, 4))
  end)
end)
