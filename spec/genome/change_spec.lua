-- Pets are stored for years while their content changes.
local content = require "spec.helpers.content"
local helpers = require "spec.helpers"
local morphogen = require "morphogen"

local FORMS = { "text", "binary", "json" }
local edited = content.edited

-- Calls `check(then, now, mg)` for many genomes, in each stored form, saved under one content and opened under another.
local function each_reopened(before, after, check)
  local old, new = content.new(before), content.new(after)
  for seed = 1, helpers.sweep(12, 300) do
    local genome = old.species("blob"):random { seed = seed, wildness = seed % 2 }
    for _, form in ipairs(FORMS) do
      local reopened = assert(new.decode(genome:encode(form)))
      assert(reopened:encode(form) == genome:encode(form), "it is not written back unchanged")
      assert(old.decode(reopened:encode "json") == genome and old.decode(reopened:encode()) == genome)
      check(genome, reopened, new)
    end
  end
end

local function is_unchanged(genome, reopened)
  assert.same(genome:tags(), reopened:tags())
  assert.same(genome:genes(), reopened:genes())
end

describe("a stored genome", function()
  local short = 'tag "blob.ears.short" { genes = { earLength = { 0.1, 0.2 } } }\n'
  local length = "    earLength = { 0, 1, default = 0.6 },\n"
  local HARMLESS = {
    ["a tag widens"] = edited("{ 0.1, 0.2 }", "{ 0, 0.5 }"),
    ["a tag narrows"] = edited("{ 0.7, 0.9 }", "0.8"),
    ["a tag is added"] = content.BLOB .. 'tag "blob.ears.added" {}',
    ["a tag is removed"] = edited(short, ""),
    ["tags and chromosomes are reordered"] = short
      .. edited(short, "", edited('species "blob" {}', ""))
      .. 'species "blob" {}',
    ["bounds widen"] = edited("{ -200, 200,", "{ -9000, 50000,"),
    ["bounds narrow"] = edited("{ 0, 1, default = 0.6 }", "{ 0.1, 0.9, default = 0.6 }"),
    ["a default changes"] = edited("default = 2,", "default = 8,"),
    ["genes are reordered"] = edited("    earShape =", length .. "    earShape =", edited(length, "")),
    ["choices are added and reordered"] = edited(
      '{ "round", "pointed", "torn" }',
      '{ "torn", "new", "round", "pointed" }'
    ),
    ["a chromosome with no default is added"] = content.BLOB .. 'chromosome "blob.crest" { tags = { tall = {} } }',
  }
  for change, source in pairs(HARMLESS) do
    it("keeps its genes and tags after " .. change, function()
      each_reopened(content.BLOB, source, is_unchanged)
    end)
  end

  it("breeds the same child whether or not it has to be unpacked", function()
    local changes = { content.BLOB, edited('tag "blob.ears.short" {', 'tag "blob.ears.low" { was = "short",') }
    changes[3] = content.BLOB .. 'extend "blob.ears" { genes = { tuft = { 0, 9 } } }'
    changes[4] = content.BLOB .. 'chromosome "blob.crest" { default = "tall", tags = { tall = {} } }'
    local old = content.new().species "blob"
    for _, source in ipairs(changes) do
      local mg = content.new(source)
      for seed = 1, 20 do
        local a, b = old:random { seed = seed }, mg.species("blob"):random { seed = -seed }
        -- A rate that never comes up, and is enough to send breeding the long way.
        assert.equal(mg.breed(a, b, { seed = seed, mutation = 1e-18 }), mg.breed(a, b, { seed = seed }))
      end
    end
  end)

  it("is clamped to narrowed bounds only when it is expressed", function()
    local mg = content.new(edited("{ 0, 1, default = 0.6 }", "{ 0.1, 0.9, default = 0.6 }"))
    local old = content.new().species("blob"):random({ seed = 1 }):with { genes = { ears = { earLength = 0.97 } } }
    local reopened = mg.decode(old:encode())
    assert.equal(0.97, reopened:genes().ears.earLength)
    assert.equal(0.9, content.express(reopened, "ears")[1].length)
  end)

  local TUFTED = content.BLOB
    .. [[extend "blob.ears" { genes = { tuft = { 0, 9, default = { 2, 3 } }, fur = { choices = { "soft", "wiry" } } } }
         extend "blob.ears.long" { genes = { tuft = 9 } }]]

  it("gives a new gene its default, the same each time, and hands that value down", function()
    each_reopened(content.BLOB, TUFTED, function(genome, reopened, mg)
      local genes = reopened:genes()
      assert.is_at_least(genes.ears.tuft, 2)
      assert.is_at_most(genes.ears.tuft, 3)
      assert.same(genes, mg.decode(genome:encode()):genes())
      assert.same(genes, mg.breed(reopened, reopened, { seed = 1 }):genes())
      genes.ears.tuft, genes.ears.fur = nil, nil
      assert.same(genome:genes(), genes)
    end)
  end)

  it("keeps removed genes, and hands them down", function()
    local modded = content.new(TUFTED)
    each_reopened(TUFTED, content.BLOB, function(genome, reopened, mg)
      local expected = genome:genes()
      assert.same(expected, modded.decode(mg.breed(reopened, reopened, { seed = 1 }):encode()):genes())
      assert.same(expected.ears, modded.decode(reopened:with({ tags = { tail = "limp" } }):encode()):genes().ears)
      expected.ears.tuft, expected.ears.fur = nil, nil
      assert.same(expected, reopened:genes())
      assert.equal(2, #reopened:unknown())
    end)
  end)

  local CRESTED = content.BLOB
    .. [[chromosome "blob.crest" {
           genes = { height = { 0, 1 } },
           default = "none",
           tags = { none = { genes = { height = 0 } }, tall = { weight = 9 } },
         }]]

  it("gives a new chromosome its default tag", function()
    each_reopened(content.BLOB, CRESTED, function(_, reopened)
      assert.same({ "none", { height = 0 } }, { reopened:tags().crest, reopened:genes().crest })
    end)
  end)

  it("keeps a removed chromosome out of sight", function()
    each_reopened(CRESTED, content.BLOB, function(genome, reopened)
      assert.same({ ears = genome:genes().ears, tail = genome:genes().tail }, reopened:genes())
      assert.same({ "chromosome crest" }, reopened:unknown())
    end)
  end)

  it("says in its models what no loaded mod defines", function()
    local modded, plain = morphogen.new(), morphogen.new()
    for _, species in ipairs { "critter", "fern" } do
      assert(modded.define { kind = "chromosome", name = species .. ".badge", tags = { gold = {} } })
      local genome = assert(plain.decode(modded.species(species):random({ seed = 1 }):encode()))
      local model <close> = assert((species == "fern" and genome:sprout() or genome):build { quality = "low" })
      assert.matches("^no loaded mod defines its chromosome badge", model:warnings()[1])
    end
  end)

  it("reads a removed choice as the default", function()
    local without = edited('{ "pointed", "torn" }', '"pointed"', edited('"pointed", "torn" },', '"pointed" },'))
    each_reopened(content.BLOB, without, function(genome, reopened)
      local shape = genome:genes().ears.earShape
      assert.equal(shape == "torn" and "round" or shape, reopened:genes().ears.earShape)
    end)
  end)

  it("never reads a number as a choice", function()
    local changed =
      edited("earCount = { 3, 5 }, ", "", edited("{ 0, 9, default = 2, integer = true }", '{ choices = { "few" } }'))
    each_reopened(content.BLOB, changed, function(_, reopened)
      assert.equal("few", reopened:genes().ears.earCount)
    end)
  end)

  it("opens without its species, and only refuses to be built", function()
    each_reopened(content.BLOB, "", function(_, reopened)
      assert.same({ "blob", {}, { "species blob" } }, { reopened:species(), reopened:tags(), reopened:unknown() })
      assert.equal("unknown_content", select(3, reopened:build()))
    end)
  end)

  it("follows renames", function()
    local renamed = content.BLOB
      :gsub("blob%.ears", "blob.lugs")
      :gsub("ears = {", "lugs = {")
      :gsub('"blob', '"bunny')
      :gsub("earLength", "reach")
      :gsub('"torn"', '"ragged"')
      :gsub("lugs%.short", "lugs.stubby") .. [[
      extend "bunny" { was = "blob" }
      extend "bunny.lugs.stubby" { was = { "tiny", "short" } }
      extend "bunny.lugs" {
        was = "ears",
        genes = { reach = { was = "earLength" }, earShape = { renamed_choices = { torn = "ragged" } } },
      }]]
    each_reopened(content.BLOB, renamed, function(genome, reopened, mg)
      local ears, tag = genome:genes().ears, genome:tags().ears
      ears.reach, ears.earLength, ears.earShape = ears.earLength, nil, ears.earShape:gsub("torn", "ragged")
      assert.same({ lugs = ears, tail = genome:genes().tail }, reopened:genes())
      assert.equal(tag == "short" and "stubby" or tag, reopened:tags().lugs)
      assert.same({ "bunny", {} }, { reopened:species(), reopened:unknown() })
      assert(reopened:vet { wildness = 1 })
      assert.same(
        ears,
        mg.breed(reopened, mg.species("bunny"):random({ seed = 1 }):blend(reopened, 1), { seed = 1 }):genes().lugs
      )
    end)
  end)

  it("follows content that is reloaded while it lives", function()
    local mg, files = content.new()
    local pet = mg.species("blob"):random { seed = 1 }
    files["crest.lua"] = CRESTED:sub(#content.BLOB + 1)
    assert(mg.load "crest.lua")
    assert.equal("none", pet:tags().crest)
    assert(mg.unload "crest.lua")
    assert.is_nil(pet:tags().crest)
  end)
end)
