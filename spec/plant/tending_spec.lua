local garden = require "spec.helpers.garden"
local helpers = require "spec.helpers"
local vector = require "morphogen.support.vector"

local mg, less = garden.mg, garden.less

local ORGAN_OF_EVENT = { unfurled = "leaf", ripe = "fruit", shoot = "stem" }

local function descends_from(nodes, node, id)
  return node ~= nil and (node.id == id or descends_from(nodes, nodes[node.parent], id))
end

describe("pruning", function()
  for _, species in ipairs(garden.SPECIES) do
    it("takes a node and what lies beyond it, and moves nothing else: " .. species, function()
      local listed, nodes = garden.plant(species, 60.3):nodes(), garden.by_id(garden.plant(species, 60.3))
      for place = 1, #listed, helpers.sweep(#listed // 3, 1) do
        local plant, id, kept = garden.plant(species, 60.3), listed[place].id, {}
        for _, node in ipairs(listed) do
          kept[#kept + 1] = not descends_from(nodes, node, id) and node or nil
        end
        local cutting = assert(plant:prune(id))
        assert.same(kept, plant:nodes())
        assert.same({ id, listed[place].organ, #listed - #kept }, { cutting.id, cutting.organ, cutting.size })

        -- Whatever was cut, the plant carries on.
        plant:grow(7)
        local fresh = 0
        for _, node in ipairs(plant:nodes()) do
          fresh = fresh + (nodes[node.id] and 0 or 1)
        end
        less(0, fresh)
      end
    end)
  end

  for _, species in ipairs(garden.SPECIES) do
    it("of leaves and fruit neither multiplies a plant nor leaves stray events: " .. species, function()
      local plant = garden.plant(species, 60.3)
      local size = #plant:nodes()
      for _ = 1, 5 do
        for _, node in ipairs(plant:nodes()) do
          if node.organ == "leaf" or node.organ == "fruit" then
            plant:prune(node)
          end
        end
        for _, event in ipairs(plant:grow(4)) do
          assert.equal(ORGAN_OF_EVENT[event.name] or event.organ or "a node", event.organ)
        end
        less(#plant:nodes(), 1.7 * size)
      end
    end)
  end

  it("sets no fruit where a flower was picked", function()
    local bonsai = garden.plant("bonsai", 60.3)
    bonsai:prune(garden.organs(bonsai, "leaf")[3])
    bonsai:grow(5)
    for _, plant in ipairs { garden.plant("pepper", 60.3), bonsai } do
      local flowers, days = garden.organs(plant, "flower"), plant == bonsai and 25 or 11
      less(0, #garden.where(mg.restore(plant:encode()):grow(days), "name", "fruit"))
      for _, flower in ipairs(flowers) do
        plant:prune(flower)
      end
      for _, event in ipairs(garden.where(plant:grow(days), "name", "fruit")) do
        assert.same({}, garden.where(flowers, "parent", garden.by_id(plant)[event.node].parent))
      end
    end
  end)

  it("takes a row of nodes() as it does an id", function()
    local by_row, by_id = garden.plant("pepper", 60), garden.plant("pepper", 60)
    local fruit, leaf = garden.where(by_row:nodes(), "ripe", true)[1], garden.organs(by_row, "leaf")[2]
    assert.same(by_id:harvest(fruit.id), by_row:harvest(fruit))
    by_id:prune(leaf.id)
    assert.equal("cutting of pepper, leaf " .. leaf.id, tostring(by_row:prune(leaf)))
    assert.equal(by_id:hash(), by_row:hash())
  end)

  it("cuts the node nearest to a touch", function()
    local plant = garden.plant("pepper", 60)
    local leaf = garden.organs(plant, "leaf")[2]
    assert.equal(leaf.id, plant:prune(vector.add(leaf.position, { 0, 0.002, 0 })).id)
  end)

  for _, species in ipairs { "pepper", "bonsai" } do
    it("regrows from the nearest node within three days: " .. species, function()
      local stems = garden.organs(garden.plant(species, 82), "stem")
      for place = 2, #stems, helpers.sweep(3, 1) do
        local plant = garden.plant(species, 82)
        local before = garden.by_id(plant)
        plant:prune(stems[place].id)
        plant:grow(3)
        local shoots = 0
        for _, node in ipairs(garden.organs(plant, "stem")) do
          shoots = shoots + (not before[node.id] and node.parent == stems[place].parent and 1 or 0)
        end
        less(0, shoots)
      end
    end)
  end

  it("makes a bonsai denser, and brings it into blossom", function()
    local pruned, left_alone = garden.plant("bonsai", 82), garden.plant("bonsai", 82)
    local nodes, is_bearing = garden.by_id(pruned), {}
    for _, stem in ipairs(garden.organs(pruned, "stem")) do
      is_bearing[stem.parent or 0] = true
    end
    for _, pad in ipairs(garden.organs(pruned, "leaf")) do
      if not is_bearing[pad.parent] then
        pruned:prune(nodes[pad.parent].id)
      end
    end
    pruned:grow(20)
    left_alone:grow(20)
    less(1.3 * #garden.organs(left_alone, "leaf"), #garden.organs(pruned, "leaf"))
    less(5, #garden.organs(pruned, "flower"))
    assert.equal(0, #garden.organs(left_alone, "flower"))
  end)

  it("refuses an unknown node, and leaves the plant as it was", function()
    local plant = garden.plant("pepper", 20)
    local before = plant:hash()
    assert.error_matches(function()
      plant:prune(9999)
    end, "prune: the plant has no node 9999")
    assert.error_matches(function()
      plant:prune "leaf"
    end, "expected a node's id, or a row of plant:nodes")
    assert.equal(before, plant:hash())
  end)
end)

describe("flowers, fruit and seeds", function()
  local function ripe_fruit(plant)
    return garden.where(plant:nodes(), "ripe", true)[1]
  end

  it("tells of a leaf, a flower, a fruit and ripe fruit, in that order", function()
    local plant = garden.plant("pepper", 0)
    local events, day = plant:grow(60), 0
    for _, name in ipairs { "leaf", "flower", "fruit", "ripe" } do
      local first = garden.where(events, "name", name)[1]
      less(day, first.day)
      assert.equal(name == "ripe" and "fruit" or name, first.organ)
      day = first.day
    end
    assert.is_true(garden.by_id(plant)[garden.where(events, "name", "ripe")[1].node].ripe)
    less(0, #garden.where(events, "name", "shed"))
  end)

  it("gives selfed seeds, and fruits again on the same stalk", function()
    local plant = garden.plant("pepper", 60)
    local fruit = ripe_fruit(plant)
    local seeds = assert(plant:harvest(fruit.id, { mutation = 0 }))
    assert.equal(8, #seeds)
    assert.same(plant:genome():genes(), seeds[1]:genes())
    assert.are_not.equal(seeds[1]:sprout():hash(), seeds[2]:sprout():hash())
    assert.is_nil(garden.by_id(plant)[fruit.id])
    plant:grow(4)
    assert.equal("flower", garden.where(plant:nodes(), "parent", fruit.parent)[1].organ)
  end)

  it("gives crossed seeds each parent's chromosomes", function()
    local plant = garden.plant("pepper", 60)
    local father = mg.species("pepper"):random { seed = 5, tags = { fruit = "birdseye", color = "twilight" } }
    local mother, seen = plant:genome():tags(), {}
    for _, seed in ipairs(plant:harvest(ripe_fruit(plant).id, { pollen = father, mutation = 0 })) do
      seen[seed:tags().fruit], seen[seed:tags().color] = true, true
    end
    assert.same({ birdseye = true, twilight = true, [mother.fruit] = true, [mother.color] = true }, seen)
  end)

  it("will not harvest what is unripe, or cross two species", function()
    local plant = garden.plant("pepper", 60)
    local before, green = plant:hash(), garden.where(plant:nodes(), "ripe", false)[1]
    assert.same(
      { nil, ("harvest: fruit %d is not ripe yet"):format(green.id), "not_ripe" },
      { plant:harvest(green.id) }
    )
    assert.matches("stem 1 bears no seeds", select(2, plant:harvest(1)))
    assert.error_matches(function()
      plant:harvest(ripe_fruit(plant).id, { pollen = mg.species("fern"):random { seed = 1 } })
    end, "expected a genome of pepper")
    assert.equal(before, plant:hash())
  end)
end)

describe("a spider plant's runners", function()
  it("hold their plantlets above the floor", function()
    for seed = 1, helpers.sweep(2, 50) do
      local low = garden.plant("spider_plant", 75, seed):build({ quality = "low", rig = false }):stats().bounds[1]
      garden.less(-0.001, low[2])
    end
  end)

  it("replace a cut plantlet within three days", function()
    local plant = garden.plant("spider_plant", 60)
    local cut = garden.organs(plant, "plantlet")[1]
    plant:prune(cut.id)
    plant:grow(3)
    assert.equal(1, #garden.where(garden.organs(plant, "plantlet"), "parent", cut.parent))
  end)
end)
