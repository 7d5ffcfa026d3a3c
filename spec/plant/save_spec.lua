local garden = require "spec.helpers.garden"
local growth = require "morphogen.plant.growth"
local helpers = require "spec.helpers"
local modules = require "morphogen.plant.modules"
local morphogen = require "morphogen"
local save = require "morphogen.plant.save"

local mg = garden.mg

local function census(plant)
  local lines = {}
  for i, node in ipairs(plant:nodes()) do
    lines[i] = ("%d %s %s\n"):format(node.id, node.parent or "-", node.organ)
  end
  return table.concat(lines)
end

describe("a saved plant", function()
  for _, species in ipairs(garden.SPECIES) do
    it("has the same hash, look and future: " .. species, function()
      local plant = mg.species(species):random({ seed = 3 }):sprout()
      plant:grow(41.013, { light = 0.6, light_direction = { -1, 2, 0 } })
      plant:prune(plant:nodes()[5].id)
      plant:grow(0.004, { water = 0.2 })
      local restored = assert(mg.restore(plant:encode()))
      assert.equal(plant:hash(), restored:hash())
      assert.equal(plant:build({ quality = "low" }):hash(), restored:build({ quality = "low" }):hash())
      assert.same(plant:grow(20), restored:grow(20))
      assert.equal(plant:encode(), restored:encode())
    end)

    it("opens from the first release with all its organs: " .. species, function()
      local path = "spec/fixtures/plants/" .. species
      local plant = assert(mg.restore(helpers.read(path .. ".plant")))
      assert.equal(helpers.read(path .. ".nodes"), census(plant))
      assert.equal(species, plant:genome():species())
      assert(plant:grow(3))
    end)
  end

  it("keeps the parts of a second that short calls leave over", function()
    local whole, framed = garden.plant("fern", 20), garden.plant("fern", 20)
    whole:grow(2 / 86400)
    for _ = 1, 6 do
      framed:grow(1 / 3 / 86400)
      framed = assert(mg.restore(framed:encode()))
    end
    assert.equal(whole:hash(), framed:hash())
    whole:grow(3)
    for _ = 1, 21 do
      framed:grow(1 / 7)
    end
    assert.equal(whole:hash(), framed:hash())
  end)

  local function reed(declared, rules, length)
    local world = morphogen.new()
    local folder <close> = helpers.folder()
    local source = [[
      species "reed" { plant = { axiom = "Bud", modules = { Bud = {}, %s }, rules = { %s } } }
      chromosome "reed.stem" {
        express = function()
          return { organ { module = "Stem", carries = true, shape = sweep { length = 0.1 }, pose = { length = %q } } }
        end,
      }
      tag "reed.stem.plain" {}
    ]]
    assert(world.load(folder:write("reed.lua", source:format(declared, rules, length))))
    return world
  end

  it("opens after its species is retuned, gains a parameter and loses a module", function()
    local first = reed('Stem = { "reach" }, Knot = {}', '"Bud : age >= 2 -> Stem(time) Knot Bud"', "reach")
    local plant = first.species("reed"):random({ seed = 1 }):sprout()
    plant:grow(7)
    local later = reed(
      'Stem = { "vigour", "reach", defaults = { vigour = 3 } }',
      '"Bud : age >= 9 -> Stem(1, time) Bud"',
      "vigour + reach"
    )
    local restored = assert(later.restore(plant:encode()))
    assert.equal("1 - stem\n2 1 stem\n3 2 stem\n", census(restored))
    for i, node in ipairs(restored:nodes()) do
      assert.near(garden.span(plant:nodes()[i]) + 0.3, garden.span(node), 1e-5)
    end
    restored:grow(9)
    assert.equal(4, #restored:nodes())
    assert.equal("unknown_content", select(3, mg.restore(plant:encode())))
  end)

  it("opens with all its nodes even if their keys have collided", function()
    local plant = garden.plant("pepper", 20)
    local lists = modules.of(plant.state)
    for place in ipairs(lists.keys) do
      lists.keys[place] = 7
    end
    growth.plant_word(plant.habit, plant.state, lists)
    local restored = assert(mg.restore(plant:encode()))
    assert.equal(census(plant), census(restored))
    assert(restored:grow(15))
    assert.is_above(#restored:nodes(), #plant:nodes())
    assert.equal(census(restored), census(assert(mg.restore(restored:encode()))))
  end)

  it("is refused with any byte changed, missing or added", function()
    local bytes = garden.plant("fern", 20):encode()
    for place = 1, #bytes, helpers.sweep(7, 1) do
      local flipped = bytes:sub(1, place - 1) .. string.char(bytes:byte(place) ~ 16) .. bytes:sub(place + 1)
      assert.equal("bad_save", select(3, mg.restore(flipped)))
      assert.equal("bad_save", select(3, mg.restore(bytes:sub(1, place - 1))))
      assert.is_nil(mg.restore(save.seal(bytes:sub(1, math.min(place, #bytes - 9)))))
    end
    assert.matches("its checksum does not match", select(2, mg.restore(bytes .. "\n")))
    assert.matches("bytes after its end", select(2, mg.restore(save.seal(bytes))))
    assert.matches("not a saved plant", select(2, mg.restore "hello"))
  end)

  it("says when it comes from a later release", function()
    local _, message, name = mg.restore(save.seal "MGPL\3")
    assert.same(
      { "the plant was saved in format 3, and this release reads up to format 2", "newer_format" },
      { message, name }
    )
  end)

  it("goes to a file", function()
    local folder <close>, plant = helpers.folder(), garden.plant("fern", 20)
    assert(plant:save(folder.path .. "/a.plant"))
    assert.equal(plant:encode(), helpers.read(folder.path .. "/a.plant"))
    assert.is_nil(plant:save(folder.path .. "/missing/a.plant"))
  end)
end)
