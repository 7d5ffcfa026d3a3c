local helpers = require "spec.helpers"

describe("the built-in content", function()
  local mg = require("morphogen").new()
  local critter = mg.species "critter"

  it("has no mistakes, and a default tag for each of the critter's chromosomes", function()
    assert.is_above(#mg.list(), 100)
    for _, chromosome in ipairs(mg.list("chromosome", "critter")) do
      assert.is_string(chromosome.default, chromosome.name)
    end
  end)

  it("lists when a plant is mature, and a copy of the setting that it is shown in", function()
    local function species(name)
      for _, row in ipairs(mg.list "species") do
        if row.name == name then
          return row
        end
      end
    end
    local climber = species "morning_glory"
    assert.equal(60, climber.mature)
    assert.is_string(climber.setting[1].kind)
    assert(mg.species("morning_glory"):random({ seed = 1 }):sprout { surroundings = climber.setting })
    climber.setting[1].kind = nil
    assert.is_string(species("morning_glory").setting[1].kind)
    assert.is_nil(species("pepper").setting)
    assert.is_nil(species("critter").mature)
  end)

  it("means the same whether it is loaded as needed or all at once", function()
    local lazy = require("morphogen").new()
    lazy.species("critter"):random { seed = 1 }
    assert(mg.define { kind = "species", name = "unrelated" })
    assert.same(mg.list("chromosome", "critter"), lazy.list("chromosome", "critter"))
    assert(mg.unload "host")
    assert.equal(mg.content_hash(), lazy.content_hash())
  end)

  it("keeps the longest critter within 1,000 characters and 750 bytes", function()
    local longest = {}
    for _, tag in ipairs(mg.list("tag", "critter")) do
      local chromosome = tag.name:match "%.(.*)%."
      longest[chromosome] = #tag.short > #(longest[chromosome] or "") and tag.short or longest[chromosome]
    end
    local pet = critter:random { seed = 1, tags = longest }
    assert.is_at_most(#pet:encode(), 1000)
    assert.is_at_most(#pet:encode "binary", 750)
  end)

  it("has more than 2.3e24 critters", function()
    local genomes = critter:count().genomes
    assert.is_above(genomes, 2.3e24)
    assert.is_below(genomes, math.huge)
  end)

  it("draws only what its own vetting allows, and round-trips it", function()
    for _, row in ipairs(mg.list "species") do
      for seed = 1, helpers.sweep(4, 400) do
        local wildness = seed % 4 / 3
        local genome = mg.species(row.name):random { seed = seed, wildness = wildness, level = seed % 50 }
        assert(genome:vet { wildness = wildness, level = seed % 50 })
        assert(mg.decode(genome:encode "json") == genome)
      end
    end
  end)

  it("lets a server breed with no io, os or debug, and with nothing loaded that builds", function()
    local script = [[
      io, os, debug = nil, nil, nil
      local mg = require "morphogen"
      local a, b = mg.species("critter"):random { seed = 1 }, mg.species("critter"):random { seed = 2 }
      assert(mg.decode(mg.breed(a, b, { seed = 3 }):encode()):vet { level = 99 })
      assert(mg.odds(a, b) and mg.content_hash())
      for name in pairs(package.loaded) do print(name) end]]
    local paths = ("package.path, package.cpath = %q, %q "):format(package.path, package.cpath)
    local status, loaded, complaint = helpers.shell("lua5.4 -e " .. helpers.quote(paths .. script))
    assert.equal(0, status, complaint)
    for _, heavy in ipairs { "model\n", "render", "export", "field", "creature", "formula", "lfs" } do
      assert.not_matches(heavy, loaded, 1, true)
    end
  end)
end)

describe("an mg whose reader has none of the built-in files", function()
  it("still finds the pictures that the built-in content names", function()
    local function hearts(options)
      return assert(require("morphogen").new(options).pattern("hearts"):render { size = 16 }):hash()
    end
    assert.equal(hearts {}, hearts { reader = function() end })
  end)
end)
