-- The body that `morphogen new species` writes, and the examples that were made from it.
local gait = require "spec.helpers.gait"
local helpers = require "spec.helpers"
local morphogen = require "morphogen"
local parts = require "spec.helpers.parts"
local soundness = require "spec.helpers.soundness"
local vector = require "morphogen.support.vector"

for _, case in ipairs {
  { name = "my_species", path = "lua/morphogen/templates/species.lua", feet = 4 },
  { name = "longneck", path = "examples/longneck.lua", feet = 4 },
  { name = "noodle", path = "examples/noodle.lua" },
} do
  describe(case.path, function()
    it("has at most 80 lines", function()
      assert.is_at_most(select(2, helpers.read(case.path):gsub("\n", "")), 80)
    end)

    it("wears shared chromosomes soundly, and walks", function()
      local mg = morphogen.new()
      assert(mg.load(case.path))
      for seed = 1, helpers.sweep(1, 12) do
        local genome = mg.species(case.name):random { seed = seed, tags = { pattern = "zebra", horns = "unicorn" } }
        local model <close> = assert(genome:build { quality = "low", age = (seed + 1) % 3 })
        assert.same({}, soundness.problems(model, { closed = "^body" }), seed)
        assert.equal("head", model:sockets().horn_left.joint)
        local speeds = {}
        for _, clip in ipairs(model:clips()) do
          speeds[clip.name] = clip.speed
        end
        assert.is_above(speeds.walk, 0)
        if case.feet then
          local walk = gait.measure(model).walk
          assert.equal(case.feet, walk.feet)
          assert.is_below(walk.slide, 0.01)
        end
      end
    end)
  end)
end

describe("a ruff on the starter, whose head hangs straight from its chest", function()
  it("grows on the trunk and not on the face", function()
    local mg = morphogen.new()
    assert(mg.load "lua/morphogen/templates/species.lua")
    local genome = mg.species("my_species"):random { seed = 3, tags = { plumage = "ruff" } }
    local _ <close>, attached, body = parts.build(genome, { quality = "low" })
    local locks = 0
    for _, root in ipairs(attached.roots) do
      if root.item.chromosome == "plumage" then
        locks = locks + 1
        assert.is_below(vector.distance(root.frame.position, body.sockets.chest.position), 0.16)
      end
    end
    assert.is_at_least(locks, 16)
  end)
end)

describe("an artist's body that declares nothing but its file", function()
  it("wears all the critter's chromosomes soundly", function()
    local folder <close> = helpers.folder()
    folder:write("adult.glb", helpers.read "examples/waddler/adult.glb")
    local path = folder:write(
      "puffin.lua",
      [[species "puffin" { body = { models = { adult = "adult.glb" } } }
      for _, name in ipairs { "color", "pattern", "material", "face", "ears", "horns", "plumage", "tail" } do
        chromosome("puffin." .. name) { like = "critter." .. name }
      end]]
    )
    local mg = morphogen.new()
    assert(mg.load(path))
    local tags = { horns = "goat", plumage = "leaves", ears = "cat", tail = "cat" }
    for seed = 1, helpers.sweep(1, 12) do
      local model <close>, attached = parts.build(mg.species("puffin"):random { seed = seed, tags = tags }, {})
      assert.same({}, soundness.problems(model), seed)
      local worn = parts.by_chromosome(attached)
      for chromosome in pairs(tags) do
        assert.is_userdata(worn[chromosome], chromosome)
      end
    end
  end)
end)
