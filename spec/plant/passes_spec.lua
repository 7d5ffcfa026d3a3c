local garden = require "spec.helpers.garden"
local helpers = require "spec.helpers"
local weed = require "spec.helpers.weed"

local SHOWN = 'organ { module = "Stem", stem = { length = 1, radius = 0.01 }, pose = { length = "shown" } }'

local function lengths(plant)
  local list = {}
  for i, node in ipairs(plant:nodes()) do
    list[i] = math.floor(100 * garden.span(node) + 0.5) / 100
  end
  return list
end

local function forked(fields, organs)
  local plant = 'axiom = "Stem(1) [+Stem(1) [+Stem(1)] [-Stem(1)] Stem(1)] Stem(1)", modules = { Stem = { "shown" } }, '
  return weed.sprout(plant .. fields, organs or SHOWN)
end

describe("a pass", function()
  it("from the tips totals any number of children, in one step", function()
    local plant = forked 'rules = {}, passes = { { from = "tips", Stem = { size = "1 + sum_size", shown = "size" } } }'
    plant:grow(0.25)
    assert.same({ 6, 4, 1, 1, 1, 1 }, lengths(plant))
  end)

  it("from the root shares out what the parent sends, and a rule reads the share", function()
    local plant = forked [[
      rules = { "Stem(s) -> Stem(share)" },
      passes = {
        { from = "tips", Stem = { tips = "max(1, sum_tips)" } },
        { from = "root", Stem = { share = "select(parent_tips, parent_share * tips / parent_tips, 8)" } },
      },
    ]]
    plant:grow(0.25)
    assert.same({ 8, 6, 2, 2, 2, 2 }, lengths(plant))
  end)

  it("finds 36 values, and no more", function()
    local function finding(count)
      local halves = { {}, { 'shown = "v1 + v36"' } }
      for i = 1, count do
        table.insert(halves[i <= 18 and 1 or 2], ("v%d = %d"):format(i, i))
      end
      local fields = 'rules = {}, passes = { { from = "tips", Stem = { %s } }, { from = "root", Stem = { %s } } }'
      return forked(fields:format(table.concat(halves[1], ", "), table.concat(halves[2], ", ")))
    end
    local plant = finding(36)
    plant:grow(0.25)
    assert.equal(37, lengths(plant)[1])
    assert.matches("at most 36 values", select(2, finding(37)))
  end)

  it("knows which modules start a side branch", function()
    local plant = forked 'rules = {}, passes = { { from = "root", Stem = { shown = "1 + lateral" } } }'
    plant:grow(0.25)
    assert.same({ 1, 2, 2, 2, 1, 1 }, lengths(plant))
  end)

  it("runs only during the table that it names", function()
    local plant = forked [[
      rules = {}, tables = { on = {}, off = {} }, schedule = { { "on", 0.25 }, { "off", 0.75 } },
      passes = { { from = "root", during = "on", Stem = { shown = "shown + 1" } } },
    ]]
    plant:grow(3)
    assert.equal(4, lengths(plant)[1])
  end)

  local MISTAKES = {
    { 'from = "leaves", Stem = { a = 1 }', 'from: .*"leaves"' },
    { 'from = "tips", Stm = { a = 1 }', 'passes.1..Stm: unknown module "Stm"; did you mean "Stem"' },
    { 'from = "tips", Stem = { a = "parent_a" }', 'unknown name "parent_a"' },
    { 'from = "tips", Stem = { a = "a + 1" }', '"a" is defined by itself' },
    { 'from = "tips", Stem = { patience = 1 }', "Stem.patience: a gene, .* has this name" },
    { 'from = "tips", during = "spring", Stem = { a = 1 }', 'during: unknown table "spring"' },
  }
  for _, mistake in ipairs(MISTAKES) do
    it("is refused with " .. mistake[2], function()
      local _, outcome, message = pcall(forked, ("rules = {}, passes = { { %s } }"):format(mistake[1]))
      assert.matches(mistake[2], message or outcome)
    end)
  end
end)

describe("a module's senses", function()
  local function sensed(formula, surroundings)
    local plant = weed.sprout(
      ('axiom = "Stem(1) Probe", modules = { Stem = { "shown" }, Probe = {} }, rules = { "Probe -> Stem(%s)" }'):format(
        formula
      ),
      SHOWN
    )
    plant:grow(0.25, { surroundings = surroundings, light_direction = { 0, 1, 0 } })
    return lengths(plant)[2]
  end
  local WALL = { { kind = "box", center = { 1, 50, 0 }, size = { 1, 100, 100 } } }

  it("give the light, and where it comes from", function()
    assert.same({ 1, 1 }, { sensed "sun", sensed "1 + sunward_x" })
    assert.near(0.77, sensed("sun", WALL), 0.011) -- three of the nine directions pass a quarter
    assert.is_below(sensed("1 + sunward_x", WALL), 0.8)
  end)

  it("give the nearest surface of a box, a pole or a mesh, and never the floor", function()
    local floor = { kind = "box", center = { 0, -1, 0 }, size = { 9, 2, 9 } }
    local pole = { kind = "pole", from = { 0, 0, -3 }, to = { 0, 5, -3 }, radius = 0.25 }
    local sheet = garden.mg.grammar { axiom = "^(90) f(2) &(90) -(90) f(-1) { . f(3) . +(135) f(9) . }" }
    local mesh = { kind = "mesh", model = sheet:derive(0):build() }
    assert.same({ 0.5, 1 }, { sensed("gap", WALL), sensed("toward_x", WALL) })
    assert.same({ 2.75, 1 }, { sensed("gap", { floor, pole }), sensed("-toward_z", { floor, pole }) })
    assert.same({ 2, 1 }, { sensed("gap", { mesh }), sensed("toward_z", { mesh }) })
    assert.equal(10, sensed("gap", { floor }))
  end)

  it("give way to a constant, a definition or a let of the same name", function()
    local fields = 'axiom = "Stem(1)", modules = { Stem = { "shown" } }, %s'
    for _, own in ipairs {
      'constants = { sun = 2, season = 3 }, rules = { "Stem(s) -> Stem(sun + season)" }',
      'rules = { "#define sun 2", "#define season 1 + 2", "Stem(s) -> Stem(sun + season)" }',
    } do
      local plant = weed.sprout(fields:format(own), SHOWN)
      plant:grow(1)
      assert.same({ 5 }, lengths(plant))
      assert.is_nil(plant:status().season)
    end
    local organ = 'organ { module = "Stem", shape = stem, carries = true, pose = { length = "season" } }'
    assert.same({ 4 }, lengths(weed.sprout(fields:format "rules = {}, let = { season = 4 }", organ)))
  end)
end)

describe("a species' own tick", function()
  it("runs its rules that often, and lets one call cover a century", function()
    local plant =
      weed.sprout 'axiom = "Bud", modules = { Stem = {}, Bud = {} }, rules = { "Bud -> Stem Bud" }, tick = 365'
    assert(plant:grow(36500))
    assert.equal(100, #plant:nodes())
  end)

  it("may change between a save and its restoring", function()
    local fields = 'axiom = "Bud", modules = { Stem = {}, Bud = {} }, rules = { "Bud -> Stem Bud" }, tick = %d'
    local plant = weed.sprout(fields:format(2))
    plant:grow(4.1)
    local restored = assert(weed.world(fields:format(10)).restore(plant:encode()))
    restored:grow(16)
    assert.equal(4, #restored:nodes())
  end)
end)

describe("a large plant", function()
  it("grows, is built, is cut and is saved", function()
    local depth = helpers.sweep(12, 16) -- each level doubles it, to 196,603 modules at 16
    local world = weed.world(
      ([[
        axiom = "Bud(%d)", modules = { Stem = { "shown" }, Bud = { "n" } },
        rules = { "Bud(n) : n > 1 -> Stem(n) [&(30) Bud(n - 1)] /(90) Bud(n - 1)" },
      ]]):format(depth),
      SHOWN
    )
    local plant = world.species("weed"):random({ seed = 1 }):sprout()
    assert.same({}, plant:grow(depth / 4))
    assert.equal(2 ^ (depth - 1) - 1, #plant:nodes())
    assert.is_at_most(assert(plant:build { quality = "low" }):stats().triangles, 30000)
    assert.equal(2 ^ (depth - 2) - 1, plant:prune(2).size)
    assert.equal(plant:hash(), assert(world.restore(plant:encode())):hash())
  end)
end)
