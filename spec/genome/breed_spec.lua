local content = require "spec.helpers.content"
local helpers = require "spec.helpers"
local statistics = require "spec.helpers.statistics"

local LITTER = helpers.sweep(800, 30000)

describe("breeding", function()
  local mg = content.new()
  local blob = mg.species "blob"
  local mum =
    blob:random({ seed = 1, tags = { ears = "long", tail = "curly" } }):with { genes = { ears = { earHue = 350 } } }
  local dad =
    blob:random({ seed = 2, tags = { ears = "short", tail = "limp" } }):with { genes = { ears = { earHue = 30 } } }

  local function litter(options, count, a, b)
    local children = {}
    for seed = 1, count or LITTER do
      options.seed = seed
      children[seed] = mg.breed(a or mum, b or dad, options)
    end
    return children
  end

  local function ear_tag(genome)
    return genome:tags().ears
  end

  it("takes each chromosome whole from one parent, at even and independent odds", function()
    local odds = { ["long curly"] = 0.25, ["long limp"] = 0.25, ["short curly"] = 0.25, ["short limp"] = 0.25 }
    local children = litter {}
    statistics.follows(odds, children, function(child)
      return child:tags().ears .. " " .. child:tags().tail
    end)
    for i = 1, 40 do
      for name, tag in pairs(children[i]:tags()) do
        assert.same((mum:tags()[name] == tag and mum or dad):genes()[name], children[i]:genes()[name])
      end
    end
  end)

  it("gives each child a fingerprint of its own", function()
    local seen = { [mum:fingerprint()] = true }
    for _, clone in ipairs(litter({}, 200, mum, mum)) do
      assert.is_nil(seen[clone:fingerprint()])
      seen[clone:fingerprint()] = true
      assert.equal(0, clone:distance(mum))
    end
  end)

  it("inherits gene by gene", function()
    local mums, dads = mum:genes().tail, dad:genes().tail
    local function whose(genes, name)
      return genes[name] == mums[name] and "m" or genes[name] == dads[name] and "d" or "neither"
    end
    statistics.follows({ mm = 0.25, md = 0.25, dm = 0.25, dd = 0.25 }, litter { inherit = "gene" }, function(child)
      local genes = child:genes().tail
      return whose(genes, "tailCurl") .. whose(genes, "tailWidth")
    end)
  end)

  it("blends numbers evenly between the parents, and angles the short way round", function()
    local mums, dads = mum:genes().ears, dad:genes().ears
    statistics.follows({ [0] = 0.25, 0.25, 0.25, 0.25 }, litter { inherit = "blend" }, function(child)
      local ears = child:genes().ears
      assert(ears.earHue >= 350 or ears.earHue <= 30)
      assert(
        math.type(ears.earCount) == "integer" and ears.earCount >= dads.earCount and ears.earCount <= mums.earCount
      )
      assert(ears.earShape == (ear_tag(child) == "long" and mums or dads).earShape)
      return statistics.quarter(ears.earLength, dads.earLength, mums.earLength)
    end)
  end)

  it("mutates a chromosome at the given rate", function()
    local length = mum:genes().ears.earLength
    statistics.follows({ [true] = 0.7, [false] = 0.3 }, litter({ mutation = 0.3 }, nil, mum, mum), function(child)
      return child:genes().ears.earLength == length and child:genes().ears.earHue == 350
    end)
  end)

  it("takes a nest's tag from a parent that has it, or else draws it", function()
    for _, child in ipairs(litter({ nest = { ears = "short", tail = "curly" } }, 20)) do
      assert.same({ ears = dad:genes().ears, tail = mum:genes().tail }, child:genes())
    end
    assert.equal(0.35, mg.breed(mum, dad, { seed = 1, nest = { ears = "odd" } }):genes().ears.earLength)
  end)

  it("states the odds of a plain cross", function()
    local tags = { ears = { long = 0.5, short = 0.5 }, tail = { curly = 0.5, limp = 0.5 } }
    assert.same({ tags = tags, archetypes = { hare = 0.25 } }, mg.odds(mum, dad))
  end)

  local CASES = {
    mutation = { mutation = 0.5 },
    ["mutation at a level"] = { mutation = 0.5, level = 1, inherit = "gene" },
    ["a nest that favours"] = { nest = { ears = { odd = 0.3, long = 0.1 } }, mutation = 0.2 },
  }
  for name, options in pairs(CASES) do
    it("breeds by the odds that it states, with " .. name, function()
      local odds, children = mg.odds(mum, dad, options), litter(options)
      statistics.follows(odds.tags.ears, children, ear_tag)
      statistics.follows({ odds.archetypes.hare, [0] = 1 - odds.archetypes.hare }, children, function(child)
        return #child:archetypes()
      end)
    end)
  end

  it("passes a chromosome that only one parent has whole, at even odds, with or without its mod", function()
    local modded = content.load 'chromosome "blob.crest" { genes = { height = { 0, 1 } }, tags = { tall = {} } }'
    local crested = modded.species("blob"):random { seed = 1 }
    assert.same({ tall = 0.5 }, modded.odds(crested, dad).tags.crest)
    local children = litter({ inherit = "blend" }, 600, mg.decode(crested:encode()), dad)
    statistics.follows({ [crested:genes().crest.height] = 0.5, none = 0.5 }, children, function(child)
      local crest = modded.decode(child:encode()):genes().crest
      return crest and crest.height or "none"
    end)
  end)

  it("says what is wrong with its arguments", function()
    local other = mg.species({ name = "other" }):random { seed = 1 }
    local mistakes = {
      ["expected two genomes of one species, got blob and other"] = { mum, other, { seed = 1 } },
      ['expected a genome, got "mg'] = { mum, dad:encode(), { seed = 1 } },
      ["seed: expected"] = { mum, dad },
      ['unknown tag "od" for ears; did you mean "odd"?'] = { mum, dad, { seed = 1, nest = { ears = "od" } } },
      ["add up to 1.2"] = { mum, dad, { seed = 1, nest = { ears = { odd = 0.6, long = 0.6 } } } },
    }
    for message, arguments in pairs(mistakes) do
      assert.error_matches(function()
        mg.breed(table.unpack(arguments))
      end, message, 1, true)
    end
  end)
end)

describe("a genome", function()
  local mg = content.new()
  local blob = mg.species "blob"
  local pet = blob:random { seed = 1, tags = { ears = "long", tail = "curly" } }
  local other = blob:random { seed = 2, tags = { ears = "short", tail = "curly" } }

  it("never changes", function()
    pet:genes().ears.earLength, pet:tags().ears = 0, "short"
    assert.equal("long", pet:tags().ears)
    assert.not_equal(0, pet:genes().ears.earLength)
    assert.error_matches(function()
      pet.name = "Bun"
    end, "never changes")
  end)

  it("makes a changed copy", function()
    local changed = pet:with { tags = { ears = "short" }, genes = { ears = { earCount = 7, earShape = "torn" } } }
    local ears = changed:genes().ears
    assert.same({ 7, "torn" }, { ears.earCount, ears.earShape })
    assert.is_at_most(ears.earLength, 0.2)
    assert.same(pet:genes().tail, changed:genes().tail)
    assert.equal(pet:fingerprint(), changed:fingerprint())
    assert.equal(pet, pet:with { tags = { ears = "long" } })
    assert.not_equal(pet, pet:with { tags = { ears = "long" }, seed = 1 })
    assert.equal(5, pet:with({ fingerprint = 5 }):fingerprint())
  end)

  it("refuses a change that its genes do not allow", function()
    local mistakes = {
      ["out of the gene's bounds, 0 to 1"] = { earLength = 1.5 },
      ['did you mean "earLength"'] = { earLenght = 0.5 },
      ["expected an integer"] = { earCount = 1.5 },
      ['unknown choice "square"'] = { earShape = "square" },
    }
    for message, genes in pairs(mistakes) do
      assert.error_matches(function()
        pet:with { genes = { ears = genes } }
      end, message, 1, true)
    end
  end)

  it("blends from itself to another", function()
    assert.equal(pet, pet:blend(other, 0))
    assert.equal(other, pet:blend(other, 1))
    local from, to = pet:genes().ears.earLength, other:genes().ears.earLength
    for _, amount in ipairs { 0.25, 0.5, 0.75 } do
      local between = pet:blend(other, amount)
      assert.near(from + (to - from) * amount, between:genes().ears.earLength, 0.0005)
      assert.equal(amount <= 0.5 and "long" or "short", between:tags().ears)
    end
  end)

  it("measures distance as a metric", function()
    local wide = pet:with { genes = { tail = { tailCurl = -200 } } }
    assert.near(0.5 / 2 / 2, wide:distance(pet:with { genes = { tail = { tailCurl = 200 } } }), 1e-12)
    for seed = 1, 30 do
      local third = blob:random { seed = seed, wildness = 1 }
      assert.equal(pet:distance(third), third:distance(pet))
      assert.is_at_most(pet:distance(other), pet:distance(third) + third:distance(other) + 1e-12)
    end
  end)

  it("lists the tags whose ranges hold it", function()
    assert.same({ ears = { "long" }, tail = { "curly" } }, pet:matching_tags())
    local limp = pet:with { genes = { tail = { tailCurl = -10, tailWidth = 0.06 }, ears = { earHue = 21 } } }
    assert.same({ ears = {}, tail = { "limp" } }, limp:matching_tags())
  end)

  it("still passes when its tag has moved and names its former ranges", function()
    local function vet(fields)
      local source = content.BLOB:gsub("{ genes = { earLength = { 0.1, 0.2 } } }", fields)
      return content.new(source).decode(pet:with({ tags = { ears = "short" } }):encode()):vet()
    end
    assert.equal("too_wild", select(3, vet "{ genes = { earLength = 0.3 } }"))
    assert.is_true(vet "{ genes = { earLength = 0.3 }, former = { earLength = { 0.1, 0.2 } } }")
    assert.equal("too_wild", select(3, vet "{ genes = { earLength = 0.3 }, former = { earLength = 0.25 } }"))
  end)

  it("is vetted against a level and a wildness", function()
    local odd = pet:with { tags = { ears = "odd" } }
    assert.is_true(odd:vet { level = 5 })
    assert.same({ nil, "blob.ears.odd unlocks at level 5", "locked" }, { odd:vet { level = 4 } })
    local wild = pet:with { genes = { ears = { earLength = 0.95 } } }
    assert.is_true(wild:vet { wildness = 0.5 })
    local message = "blob.ears.long: earLength is 0.95, which is beyond a wildness of 0.4"
    assert.same({ nil, message, "too_wild" }, { wild:vet { wildness = 0.4 } })
    local foreign =
      content.load('tag "blob.tail.gold" {}').species("blob"):random { seed = 1, tags = { tail = "gold" } }
    assert.same({ nil, "unknown tag tail.gold", "unknown_content" }, { mg.decode(foreign:encode()):vet() })
  end)
end)
