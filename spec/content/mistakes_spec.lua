local content = require "spec.helpers.content"

local function mistakes(source)
  local _, loaded, message, name = content.load(source)
  assert.same({ nil, "bad_content" }, { loaded, name })
  return message
end

describe("a mistake in content", function()
  it("is reported with all the others, each at its own line", function()
    local source = [[
tag "blob.ears.x" {
  genes = {
    earLenght = 0.5,
    earCount = { 4, 2 },
    earHue = 0 / 0,
  },
  raritty = "rare",
}
tag "blob.tail.y" { genes = { tailWidth = { 0, 0.5 } } }
chromosome "blob.bare" {}]]
    local expected = {
      'mod.lua:3: blob.ears.x.genes.earLenght: unknown gene; did you mean "earLength"?',
      "mod.lua:4: blob.ears.x.genes.earCount: the range { 4, 2 } is reversed; write { 2, 4 }",
      "mod.lua:5: blob.ears.x.genes.earHue: expected a number, got NaN; write one number, or { low, high }",
      'mod.lua:7: blob.ears.x.raritty: unknown field; did you mean "rarity"?',
      "mod.lua:9: blob.tail.y.genes.tailWidth: { 0, 0.5 } is out of the gene's bounds, 0 to 0.1; "
        .. "narrow it, or widen them",
      'mod.lua:10: blob.bare: has no tags; add one, as in tag "blob.bare.plain" {}',
    }
    assert.equal(table.concat(expected, "\n"), mistakes(source))
  end)

  local function gene(text)
    return ('chromosome "blob.c" { genes = { %s }, tags = { t = {} } }'):format(text)
  end

  local CASES = {
    { 'tag "blob.ear.x" {}', 'unknown chromosome "blob.ear"; did you mean "blob.ears"?' },
    { 'chromosome "blab.c" { tags = { t = {} } }', 'unknown species "blab"; did you mean "blob"?' },
    { 'tag "x" {}', 'write "species.chromosome.tag"' },
    { 'tag "blob.ears.two words" {}', "not a valid name" },
    { 'tag "blob.ears.caf\233" {}', "saved as UTF-8" },
    { 'tag "blob.ears.x"', "expected a table after the name" },
    { 'tag { name = "x" }', 'write tag "name" { ... }' },
    { 'tag "blob.ears.x" { tube {} }', "the words of a plan are asset, ball, " },
    { 'tga "blob.ears.x" {}', 'did you mean "tag"?' },
    { 'tag "blob.ears.x" { level = 1 level = 2 }', "near 'level'; is a comma missing before it?" },
    { 'tag "blob.ears.x" { level = 1', "add the missing }" },
    { "tag \u{201C}blob.ears.x\u{201D} {}", "retype the curly quote" },
    { "// long ears", "a comment starts with --" },
    { 'return { kind = "tag", name = "blob.ears.x" }', "returns a table and declares nothing" },
    { 'tag "ears.x" {}', 'did you mean "blob.ears"?' },
    { 'extend "ears.long" {}', 'did you mean "blob.ears.long"?' },
    { 'archetype "blob.x" { ears = "long", tags = { tail = "limp" } }', "belongs inside tags = { ... }" },
    { 'tag "blob.ears.x" { rarity = "rar" }', 'did you mean "rare"?' },
    { 'tag "blob.ears.x" { rarity = "rare", weight = 1 }', "keep one" },
    { 'tag "blob.ears.x" { weight = -1 }', "expected a number from 0" },
    { 'tag "blob.ears.x" { genes = { earLength = { 0, 1, 2 } } }', "expected one number, or { low, high }" },
    { 'tag "blob.ears.x" { genes = { earLength = "0.5" } }', 'expected a number, got "0.5"' },
    { 'tag "blob.ears.x" { genes = { earLength = 0,5 } }', "decimal" },
    { 'tag "blob.ears.x" { genes = { earLength = 1 / 0 } }', "out of the gene's bounds" },
    { 'tag "blob.ears.x" { genes = { earHue = { -20, 20 } } }', "may wrap, as { 340, 20 }" },
    { 'tag "blob.ears.x" { genes = { earCount = 1.5 } }', "expected an integer" },
    { 'tag "blob.ears.x" { genes = { earShape = "tron" } }', 'did you mean "torn"?' },
    { 'tag "blob.ears.x" { earLength = 0.5 }', "a gene belongs inside genes = { ... }" },
    { 'tag "blob.ears.x" { was = "short" }', '"short" is taken at base/init.lua:13' },
    { 'archetype "blob.x" { tags = { ears = "lung" } }', 'did you mean "long"?' },
    { 'archetype "blob.x" { tags = { ear = "long" } }', 'did you mean "ears"?' },
    { 'chromosome "blob.c" { default = "u", tags = { t = {} } }', 'unknown tag "u"' },
    { 'extend "blob.eras" {}', 'did you mean "blob.ears"?' },
    { 'override "blob.ears.none" {}', "nothing of this name to override" },
    { 'extend "blob.ears.short" { genes = { earLength = 0.5 } }', "already set at base/init.lua:13; use override" },
    { 'extend "blob.ears" { genes = { extra = { 2, 1 } } }', "the bounds { 2, 1 } are reversed" },
    { gene "g = { 0, 1, default = 2 }", "genes.g.default: 2 is out of the gene's bounds" },
    { gene "g = { 0, 1, integr = true }", 'did you mean "integer"?' },
    { gene "g = { default = 1 }", "has no bounds" },
    { gene "g = { 0, 1e9 }", "expected a number from -390000 to 390000" },
    { gene "g = { 0, 0 / 0 }", "got NaN" },
    { gene "g = { 0, 90, angle = true }", "360 apart" },
    { gene "g = { choices = {} }", "at least 1" },
    { gene 'g = { "a", "b" }', "write { choices = { ... } }" },
    { gene 'g = { choices = { "a" }, default = true }', "unknown choice true" },
    { gene 'g = { choices = { "a" }, default = { "a", {} } }', "unknown choice a table" },
    { gene "g = { min = 0, max = 1 }", "bounds have no names" },
    { gene "g = { low = 0, high = 1 }", "bounds have no names; write them first, as in { 0, 1," },
    { gene "g = { bounds = { low = 0, high = 1 } }", "bounds have no names" },
    { gene "g = 5", "expected { low, high }" },
    -- These names share their 16 bits.
    { gene "gene31 = { 0, 1 }, gene119 = { 0, 1 }", '"gene31" would be stored like the gene "gene119"' },
    { gene 'gene31 = { 0, 1 }, g = { 0, 1, was = "gene119" }', '"gene119" would be stored like the gene "gene31"' },
    { gene 'g = { choices = { "choice185", "choice238" } }', "would be stored alike" },
  }
  for _, case in ipairs(CASES) do
    it("is explained: " .. case[1]:gsub("[\128-\255]", "?"), function()
      local message = mistakes(case[1])
      assert.matches(case[2], message, 1, true)
      assert.matches("^mod%.lua:1: ", message)
    end)
  end

  it("names both mods when their genes would be stored alike", function()
    local mg = content.new(nil, {
      ["a.lua"] = 'extend "blob.ears" { genes = { gene31 = { 0, 1 } } }',
      ["b.lua"] = 'extend "blob.ears" { genes = { gene119 = { 0, 1 } } }',
    })
    assert(mg.load "a.lua")
    assert.matches("^a.lua:1: .*gene119.*\nb.lua:1: .*gene31", select(2, mg.load "b.lua"))
  end)

  it("is not repeated for each tag that depends on it", function()
    local message = mistakes 'chromosome "blob.c" { genes = { g = { 1, 0 } }, tags = { t = { genes = { g = 0.5 } } } }'
    assert.not_matches("\n", message)
  end)

  it("stops being listed after a hundred", function()
    local _, lines = mistakes('for i = 1, 4000 do tag("blob.ears.t" .. i) { bad = 1 } end'):gsub("\n", "")
    assert.equal(100, lines)
  end)
end)
