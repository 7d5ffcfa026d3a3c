local garden = require "spec.helpers.garden"
local helpers = require "spec.helpers"

local mg, YEAR = garden.mg, garden.YEAR

local WALL = { kind = "box", center = { 1.2, 6, 0 }, size = { 0.4, 12, 20 } }
local POLE = { kind = "pole", from = { 0.5, 0, 0 }, to = { 0.5, 2, 0 }, radius = 0.01 }

-- An open sheet of two triangles where the wall's near face is.
local function sheet()
  local axiom = "-(90) f(1) +(90) ^(90) f(-10) { . f(20) . &(90) f(12) . &(90) f(20) . }"
  return { kind = "mesh", model = assert(mg.grammar({ axiom = axiom }):derive(0):build()) }
end

local function highest_tip(plant)
  local highest = { 0, 0, 0 }
  for _, node in ipairs(garden.organs(plant, "stem")) do
    highest = node.tip[2] > highest[2] and node.tip or highest
  end
  return highest
end

describe("a tree beside a wall", function()
  local function is_on_open_side(node)
    return node.position[1] < 0
  end

  for _, species in ipairs(helpers.sweep({ "oak", "willow" }, garden.TREES)) do
    it("puts most of its crown on the open side, and nothing through the wall: " .. species, function()
      for seed = 1, helpers.sweep(1, 10) do
        local tree = garden.sprout(species, seed, { surroundings = { WALL } })
        tree:grow(helpers.sweep(13, 25) * YEAR)
        -- A spruce keeps its upright cone, so it only loses what the wall cuts off.
        assert.is_above(garden.share(tree:nodes(), is_on_open_side), species == "spruce" and 0.55 or 0.6)
        assert.is_at_most(select(2, garden.bounds(tree, "medium"))[1], 1)
      end
    end)
  end

  it("is stopped as well by a mesh with no thickness", function()
    local tree = garden.sprout("oak", 1, { surroundings = { sheet() } })
    tree:grow(13 * YEAR)
    assert.is_above(garden.share(tree:nodes(), is_on_open_side), 0.6)
    assert.is_at_most(select(2, garden.bounds(tree, "medium"))[1], 1)
  end)

  it("bends aside for a wall that is built later, and stands as before when it is taken away", function()
    local tree = garden.plant("oak", 8 * YEAR)
    local before = tree:hash()
    assert.is_above(select(2, garden.bounds(tree))[1], 1.3)
    tree:grow(0, { surroundings = { WALL } })
    assert.is_at_most(select(2, garden.bounds(tree))[1], 1)
    tree:grow(0, { surroundings = {} })
    assert.equal(before, tree:hash())
  end)
end)

describe("a climber", function()
  for _, species in ipairs(garden.CLIMBERS) do
    local days = species == "ivy" and 350 or 55

    it("reaches a pole half a metre off, and climbs it: " .. species, function()
      for seed = 1, helpers.sweep(2, 20) do
        local vine = garden.sprout(species, seed, { surroundings = { POLE } })
        vine:grow(days)
        local high = {}
        for _, node in ipairs(garden.organs(vine, "stem")) do
          high[#high + 1] = node.tip[2] > 1 and node.tip[2] < 1.9 and node or nil
        end
        assert.is_above(highest_tip(vine)[2], 1.1)
        local held = garden.share(high, function(node)
          local apart = math.sqrt((node.tip[1] - 0.5) ^ 2 + node.tip[3] ^ 2)
          return apart > POLE.radius and apart < 0.12
        end)
        assert.is_above(held, 0.8)
      end
    end)

    it("trails on the ground with nothing to climb: " .. species, function()
      for seed = 1, helpers.sweep(2, 20) do
        local vine = garden.sprout(species, seed)
        vine:grow(days)
        local low, high = garden.bounds(vine)
        local grounded = garden.share(garden.organs(vine, "stem"), function(node)
          return node.tip[2] < 0.15
        end)
        assert.is_above(grounded, 0.9)
        assert.is_below(highest_tip(vine)[2], 0.7)
        assert.is_above(low[2], -0.035)
        assert.is_above(high[1] - low[1] + high[3] - low[3], 1.5)
      end
    end)

    it("grows on from a rooted stem that has no tip and no bud: " .. species, function()
      local vine = garden.plant(species, 2 * days)
      local stems = garden.organs(vine, "stem")
      local cutting = assert(vine:prune(stems[#stems]):root())
      cutting:grow(days // 2)
      assert.is_above(#cutting:nodes(), 20)
    end)

    it("regrows from a cut, and roots from a cutting: " .. species, function()
      local vine = garden.plant(species, days // 3)
      local cutting = assert(vine:prune(vine:nodes()[2]):root { surroundings = { POLE } })
      local last = 0
      for _, node in ipairs(vine:nodes()) do
        last = math.max(last, node.id)
      end
      vine:grow(days / 10)
      assert.is_above(garden.where(vine:nodes(), "parent", 1)[1].id, last)
      cutting:grow(days)
      assert.is_above(highest_tip(cutting)[2], 1)
    end)
  end

  it("twines anticlockwise, if it is a morning glory, and gives seeds", function()
    local vine, turned = garden.sprout("morning_glory", 1, { surroundings = { POLE } }), {}
    vine:grow(55)
    for _, node in ipairs(garden.organs(vine, "stem")) do
      local base, tip = node.base, node.tip
      turned[#turned + 1] = tip[2] > 0.5 and base[3] * (tip[1] - 0.5) - (base[1] - 0.5) * tip[3] or nil
    end
    assert.is_above(
      garden.share(turned, function(turn)
        return turn > 0
      end),
      0.8
    )
    assert.equal(4, #vine:harvest(garden.where(vine:nodes(), "ripe", true)[1]))
  end)
end)

describe("a houseplant", function()
  it("is shaded by a box over it, and so grows more slowly", function()
    local lid = { kind = "box", center = { 0, 1, 0 }, size = { 6, 0.1, 6 } }
    local shaded = garden.sprout("pepper", 1, { surroundings = { lid } })
    shaded:grow(30)
    assert.is_below(shaded:nodes()[1].age, 0.85 * garden.plant("pepper", 30):nodes()[1].age)
    assert.equal(shaded:hash(), assert(mg.restore(shaded:encode())):hash())
  end)

  it("keeps its leaves out of a wall", function()
    local plant = garden.plant("spider_plant", 60)
    assert.is_above(select(2, garden.bounds(plant))[1], 0.2)
    plant:grow(0, { surroundings = { { kind = "box", center = { 0.62, 0, 0 }, size = { 1, 4, 4 } } } })
    for _, node in ipairs(plant:nodes()) do
      assert.is_below(node.tip[1], 0.12)
    end
  end)
end)

describe("surroundings", function()
  it("are kept by a save, and outlive the model that they came from", function()
    local mesh = sheet()
    local vine = garden.sprout("ivy", 1, { surroundings = { mesh, POLE, WALL } })
    mesh.model:close()
    vine:grow(60)
    local restored = assert(mg.restore(vine:encode()))
    vine:grow(100)
    restored:grow(100)
    assert.equal(vine:hash(), restored:hash())
    assert.is_above(highest_tip(restored)[2], 0.5)
  end)

  it("turn with a box's rotation", function()
    local turned = { kind = "box", center = WALL.center, size = { 20, 12, 0.4 }, rotation = { 0, 1, 0, 1 } }
    local tree = garden.plant("oak", 8 * YEAR)
    tree:grow(0, { surroundings = { turned } })
    local low, high = garden.bounds(tree)
    assert.is_at_most(high[1], 1.0001)
    assert.is_above(high[3] - low[3], 2)
  end)

  it("are drawn only on request", function()
    local vine = garden.sprout("ivy", 1, { surroundings = { WALL } })
    assert.is_below(vine:build():stats().bounds[2][2], 1)
    assert.near(12, vine:build({ surroundings = true }):stats().bounds[2][2], 1e-5)
  end)

  local closed = sheet()
  closed.model:close()
  local many = {}
  for i = 1, 4097 do
    many[i] = POLE
  end
  local function box(changes)
    return { require("morphogen.support.tables").merged(WALL, changes) }
  end
  local REFUSALS = {
    { WALL, "got one of them; put braces round it" },
    { { "wall" }, "surroundings.1.: expected a table such as" },
    { { { center = { 0, 0, 0 } } }, "surroundings.1..kind" },
    { box { kind = "bocks" }, "try box, mesh or pole" },
    { box { size = { 1, 0, 1 } }, "surroundings.1..size" },
    { box { center = { 0 / 0, 0, 0 } }, "surroundings.1..center" },
    { box { center = { 1e5, 0, 0 } }, "surroundings.1..center.*10000" },
    { box { rotation = { 0, 0, 0, 0 } }, "got one with no length" },
    { box { rotation = { 0, 90, 0 } }, "expected a quaternion" },
    { box { radius = 1 }, "radius" },
    { { POLE, { kind = "pole", from = POLE.to, to = POLE.to, radius = 1 } }, "surroundings.2..to" },
    { { { kind = "mesh", model = "room.glb" } }, "an open model" },
    { { closed }, "an open model" },
    { { { kind = "mesh", model = mg.grammar({ axiom = "f" }):derive(0):build() } }, "the model has no triangles" },
    { many, "4096" },
  }
  for _, refusal in ipairs(REFUSALS) do
    it("are refused, and leave the plant as it was: " .. refusal[2], function()
      local vine = garden.sprout("ivy", 1, { surroundings = { POLE } })
      local before = vine:hash()
      assert.error_matches(function()
        vine:grow(10, { surroundings = refusal[1], water = 0 })
      end, "grow: .*" .. refusal[2])
      assert.equal(before, vine:hash())
    end)
  end

  it("are refused if their meshes have too many triangles", function()
    local thing = { kind = "mesh", model = garden.plant("oak", 8 * YEAR):build() }
    local things = {}
    for i = 1, 500000 // thing.model:stats().triangles + 1 do
      things[i] = thing
    end
    assert.error_matches(function()
      mg.garden { surroundings = things }
    end, "all the meshes together may have 500000")
  end)
end)
