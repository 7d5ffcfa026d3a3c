local content = require "spec.helpers.content"

local MOTH = 'species "moth" {}\nchromosome "moth.ears" { like = "blob.ears", %s }\n'

local function tags_of(mg, chromosome)
  local shorts = {}
  for i, row in ipairs(mg.list("tag", chromosome)) do
    shorts[i] = row.short
  end
  return shorts
end

local function loaded(source)
  local mg, succeeded, message = content.load(source)
  assert(succeeded, message)
  return mg
end

describe("a chromosome that is like another", function()
  it("has its genes, its tags and its express", function()
    local mg = loaded(MOTH:format "")
    assert.same({ "long", "odd", "short" }, tags_of(mg, "moth.ears"))
    local moth = mg.species("moth"):random { seed = 1, tags = { ears = "odd" } }
    assert.equal(0.35, content.express(moth, "ears")[1].length)
    assert.equal("blob.ears", mg.list("chromosome", "moth")[1].like)
    assert.equal(moth, mg.decode(moth:encode()))
  end)

  it("gains the tags, genes and express that a later mod adds to the other, through a chain", function()
    local mg, files = content.new()
    files["a.lua"] = MOTH:format "" .. 'species "bat" {} chromosome "bat.lugs" { like = "moth.ears" }'
    files["b.lua"] = [[
      tag "blob.ears.gem" { genes = { gem = 0.25 } }
      extend "blob.ears" {
        genes = { gem = { 0, 1, default = 0 } },
        express = function(genes) return ball { radius = genes.gem } end,
      }
    ]]
    assert(mg.load "a.lua")
    assert(mg.load "b.lua")
    local items = content.express(mg.species("bat"):random { seed = 1, tags = { lugs = "gem" } }, "lugs")
    assert.same({ "sweep", "ball", 0.25 }, { items[1].kind, items[2].kind, items[2].radius })
    assert(mg.unload "b.lua")
    assert.same({ "long", "odd", "short" }, tags_of(mg, "bat.lugs"))
  end)

  it("keeps only some tags, leaves some out, or weighs them anew", function()
    local extra = 'tag "blob.ears.new" {}'
    assert.same({ "odd" }, tags_of(loaded(MOTH:format 'only = "odd"' .. extra), "moth.ears"))
    assert.same({ "new", "short" }, tags_of(loaded(MOTH:format 'except = { "odd", "long" }' .. extra), "moth.ears"))
    local mg = loaded(MOTH:format "weights = { long = 0, short = 0 }")
    for seed = 1, 10 do
      assert.equal("odd", mg.species("moth"):random({ seed = seed }):tags().ears)
    end
    assert.equal(2, mg.list("tag", "blob.ears")[1].weight)
  end)

  it("takes tags, genes and patches of its own, which do not reach the other", function()
    local mg = loaded(MOTH:format "genes = { fluff = { 0, 1, default = 0 } }" .. [[
      tag "moth.ears.odd" { genes = { earLength = 0.5 } }
      extend "moth.ears.short" { genes = { fluff = 1 } }
    ]])
    local function genes(species, tag)
      return mg.species(species):random({ seed = 1, tags = { ears = tag } }):genes().ears
    end
    assert.same({ 0.5, 0.35 }, { genes("moth", "odd").earLength, genes("blob", "odd").earLength })
    assert.equal(1, genes("moth", "short").fluff)
    assert.is_nil(genes("blob", "short").fluff)
  end)

  for _, case in ipairs {
    { 'chromosome "moth.x" { like = "blob.eras" }', 'moth.x.like: there is no chromosome "blob.eras"; declare it' },
    { 'chromosome "moth.x" { like = "ears" }', 'did you mean "blob.ears"?' },
    { 'chromosome "moth.x" { like = "blob" }', "; try blob." },
    { 'chromosome "moth.x" { like = 3 }', "expected the name of a chromosome" },
    { 'chromosome "moth.x" { like = "moth.x" }', "leads back to this chromosome" },
    { 'chromosome "moth.x" { like = "blob.ears", only = { "odd", "lung" } }', 'no tag "lung"; did you mean "long"?' },
    { 'chromosome "moth.x" { like = "blob.ears", weights = { lung = 1 } }', 'moth.x has no tag "lung"' },
    { 'chromosome "moth.x" { only = "odd", tags = { odd = {} } }', "only a shared chromosome has this" },
    {
      'chromosome "moth.x" { like = "blob.ears", genes = { earCount = { 0, 1 } } }',
      "is already set at base/init.lua",
    },
  } do
    it("is refused with: " .. case[2], function()
      local _, succeeded, message = content.load('species "moth" {}\n' .. case[1])
      assert.is_nil(succeeded)
      assert.matches("mod.lua:2: ", message, 1, true)
      assert.matches(case[2], message, 1, true)
    end)
  end

  it("does not repeat a mistake that is in the other", function()
    local _, _, message = content.load(MOTH:format "" .. 'tag "blob.ears.bad" { genes = { earLength = 7 } }')
    assert.matches("^[^\n]*blob.ears.bad.genes.earLength[^\n]*$", message)
  end)
end)

describe("hybrids", function()
  local mg = loaded(MOTH:format 'except = "odd", genes = { fluff = { 0, 1, default = 0.5 } }' .. [[
    chromosome "moth.wings" { tags = { lace = {}, furry = { weight = 0 } } }
    archetype "moth.lop" { tags = { ears = "long" } }
  ]])
  local blob = mg.species("blob"):random { seed = 1, tags = { ears = "long", tail = "curly" } }
  local moth = mg.species("moth"):random { seed = 2, tags = { ears = "short" } }

  it("need asking for", function()
    assert.error_matches(function()
      mg.breed(blob, moth, { seed = 1 })
    end, "hybrid = true crosses two")
    assert.equal(mg.breed(moth, moth, { seed = 1 }), mg.breed(moth, moth, { seed = 1, hybrid = true }))
  end)

  it("have one parent's body and each shared chromosome from either, as often as the odds say", function()
    local options = { hybrid = true, nest = { wings = { furry = 0.5 } } }
    local odds, counts, litter = mg.odds(blob, moth, options), {}, 1000
    assert.same({
      species = { blob = 0.5, moth = 0.5 },
      tags = { ears = { long = 0.5, short = 0.5 }, tail = { curly = 0.5 }, wings = { lace = 0.25, furry = 0.25 } },
      archetypes = { hare = 0.25, lop = 0.25 },
    }, odds)
    for seed = 1, litter do
      options.seed = seed
      local child = mg.breed(blob, moth, options)
      local tags, genes = child:tags(), child:genes().ears
      assert.equal((tags.ears == "long" and blob or moth):genes().ears.earLength, genes.earLength)
      assert.equal(child:species() == "moth", genes.fluff ~= nil)
      assert(child:vet {})
      for _, outcome in ipairs { child:species() .. " " .. tags.ears, tags.wings } do
        counts[outcome] = (counts[outcome] or 0) + 1 / litter
      end
    end
    for _, outcome in ipairs { "blob long", "blob short", "moth long", "moth short", "lace", "furry" } do
      assert.near(0.25, counts[outcome], 0.05, outcome)
    end
  end)

  it("never take a tag that their species lacks", function()
    local odd = blob:with { tags = { ears = "odd" } }
    assert.same({ odd = 0.25, short = 0.75 }, mg.odds(odd, moth, { hybrid = true }).tags.ears)
    for seed = 1, 40 do
      assert.same({}, mg.breed(moth, odd, { seed = seed, hybrid = true, inherit = "blend" }):unknown())
    end
  end)

  it("refuse a nest that neither species can meet, and a creature with a plant", function()
    assert.error_matches(function()
      mg.breed(blob, moth, { seed = 1, hybrid = true, nest = { wings = "lacy" } })
    end, 'did you mean "lace"')
    local real = require "morphogen"
    assert.error_matches(function()
      real.odds(
        real.species("critter"):random { seed = 1 },
        real.species("fern"):random { seed = 1 },
        { hybrid = true }
      )
    end, "critter is a creature and fern is a plant")
  end)
end)
