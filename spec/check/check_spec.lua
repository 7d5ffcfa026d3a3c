local check = require "morphogen.check"
local content = require "spec.helpers.content"
local findings = require "morphogen.check.findings"
local find_slips = require("morphogen.check.slips").find
local helpers = require "spec.helpers"

local function lines_of(report)
  local lines = {}
  for i, finding in ipairs(report.findings) do
    lines[i] = findings.format(finding)
  end
  return table.concat(lines, "\n")
end

-- Checks a mod of the small species, which has no body and so is quick.
local function check_small(source, old)
  local mg = content.new(nil, { ["mod.lua"] = source, ["old.lua"] = old })
  local report = check.run(mg, { "mod.lua" }, { against = old and { "old.lua" } })
  return lines_of(report), report.keeps_saves
end

local function check_real(source)
  local function reader(path)
    return path == "mod.lua" and source or nil
  end
  return lines_of(check.run(require("morphogen").new { reader = reader }, { "mod.lua" }, {}))
end

-- The slips in the texts of one mod, each as "kind:line".
local function slips_in(...)
  local files, slips = {}, {}
  for i, code in ipairs { ... } do
    files[i] = { path = "mod.lua", text = code }
  end
  find_slips(files, { "earLength" }, function(kind, token)
    slips[#slips + 1] = kind .. ":" .. token.line
  end)
  return slips
end

local CREST = [[
chromosome "blob.crest" {
  genes = {
    height = { 0.1, 1 },
    style = { choices = { "round", "flat" } },
  },
  express = function(genes) return ball { radius = { 1, genes.height, #genes.style } } end,
}
tag "blob.crest.tall" {}
tag "blob.crest.short" {}
]]

describe("checking a mod", function()
  it("finds nothing in a sound one", function()
    assert.equal("", check_small(CREST))
  end)

  it("reports every error of loading", function()
    local lines = check_small 'tag "blob.ears.a" { levle = 1 }\ntag "blob.ears.b" { genes = { earLength = 2 } }'
    assert.matches("^mod.lua:1: error: blob.ears.a.levle: .*\nmod.lua:2: error: blob.ears.b.genes.earLength", lines)
  end)

  it("finds what fails at only one corner, and names the corner", function()
    local lines = check_small(content.edited("genes.height,", "1 / (1 - genes.height) / 1e4,", CREST))
    assert.matches("^mod.lua:1: error: blob.crest: .*infinity.*%[crest.short with every gene high%]", lines)
  end)

  it("warns of a gene with no effect, but not of one that another gene switches off", function()
    local idle = content.edited("#genes.style", "1", CREST)
    assert.matches("^mod.lua:4: warning: blob.crest.genes.style: the gene has no effect[^\n]*$", (check_small(idle)))
    local gated = content.edited("#genes.style", "genes.height < 0.2 and #genes.style or 1", CREST)
    assert.equal("", check_small(gated))
  end)

  it("warns of a gene that a tag sets and its own express ignores", function()
    local lines = check_small 'tag "blob.tail.x" { genes = { tailCurl = 5 }, express = function() end }'
    assert.matches("blob.tail.x.genes.tailCurl: the gene has no effect under this tag", lines)
  end)

  it("warns of a bound that cannot be built", function()
    local lines = check_small(content.edited("{ 0.1, 1 }", "{ -1, 1, default = 0.5 }", CREST))
    assert.matches("^mod.lua:3: warning: blob.crest.genes.height: wildness can reach %-1", lines)
  end)

  it("warns of an express that remembers", function()
    for _, memory in ipairs {
      "calls = (calls or 0) + 1; genes.height = 0.5 + calls % 2",
      "most = math.max(most or 0, genes.height); genes.height = most",
    } do
      local lines = check_small("local calls, most " .. content.edited("return ball", memory .. " return ball", CREST))
      assert.matches("^mod.lua:6: warning: blob.crest.express: one genome gave two results[^\n]*$", lines)
    end
  end)

  it("warns of ^ in code, and not in strings or comments", function()
    assert.matches("^mod.lua:2: warning: `%^`", (check_small 'tag "blob.ears.a" {}\nlocal _ = 2 ^ 0.5'))
    local source = 'a = "x ^ \\" ^" -- ^\nb = [=[ ]] ^\n]=] .. \'^\' --[[\n^ ]] c = t[1] ^ 2 - 3 ^ 4\nd = "\\\\" ^ 2'
    assert.same({ "power:4", "power:4", "power:5" }, slips_in(source))
  end)

  it("warns of a field that is set twice in one table, and of no other assignment", function()
    local lines = check_small 'tag "blob.ears.a" { genes = {\nearLength = 0.1, earCount = 1,\nearLength = 0.2 } }'
    assert.matches('^mod.lua:3: warning: "earLength" is set on line 2 too[^\n]*$', lines)
    local innocent = [[return { a = { a = 1 }, b = a == 1, ["c"] = 1, ["d"] = "b = 1", -- b = 2
      f = function() local x, a = 1, 2; a = 3 if a then for a = 1, 2 do a = 4 end end a = 5 end }]]
    assert.same({}, slips_in(innocent))
    assert.same({ "repeated_field:2" }, slips_in((innocent:gsub("}$", ", a = 6 }"))))
  end)

  it("warns of a value that wants quotes, and not of a name that any of the mod's files defines", function()
    assert.same({ "undefined_name:2" }, slips_in 'tag "a" { level = 1,\nrarity = rare }')
    assert.same({ "undefined_name:1" }, slips_in "ball { length = length }")
    assert.same({}, slips_in("rare = 'rare'", 'tag "a" { rarity = rare, early = true, word = ball }'))
    assert.same({}, slips_in 'local function f(size) return { radius = size, doc = include "a", [1] = size } end')
  end)

  it("warns of a misspelt gene, and not of a chromosome's name or a field that the mod sets", function()
    local source = 'extend "blob.ears" { express = function(genes)\nlocal _ = genes.earlength end }'
    assert.matches('mod.lua:2: warning: no gene is called earlength; did you mean "earLength"', (check_small(source)))
    assert.same({}, slips_in "print(genes.earLength, context.genes.earLengths, genes.unlikeAny)")
    assert.same({}, slips_in "do genes.earLength2 = 1 print(genes.earLength2) end")
  end)

  it("warns of a mod that declares nothing", function()
    assert.matches("^mod.lua:1: warning: the mod declares nothing", (check_small "-- to do"))
  end)

  it("warns of dead rules, each at its line", function()
    local lines = check_small 'grammar "g" { axiom = "F", rules = {\n"F -> FF",\n"F -> F+F",\n"X -> F",\n} }'
    assert.matches("^mod.lua:3: warning: g.rules%[2%]: .* never fire.*\nmod.lua:4: warning: g.rules%[3%]", lines)
    lines = check_small [[species "p" { plant = { axiom = "A", modules = { A = {}, B = {} }, mature = 1, rules = {
      "B -> A" } } }]]
    assert.matches("^mod.lua:2: warning: p.plant.rules%[1%]: .* never fire", lines)
  end)

  it("knows what pruning and rooting bring into a plant", function()
    local plant = [[species "p" { plant = { axiom = "A", modules = { A = {}, B = {}, Stub = {} }, mature = 1, rules = {
      "Stub -> B", "B -> A" } } }
      chromosome "p.look" { tags = { plain = {} }, express = function()
        return organ { module = "A", shape = ball { radius = 0.1 }, scar = "Stub" }
      end }]]
    assert.equal("", check_small(plant))
    assert.matches("nothing makes Stub", (check_small(content.edited('scar = "Stub"', "scar = false", plant))))
    assert.equal("", check_small(content.edited('scar = "Stub"', 'cutting = { sprouts = "Stub" }', plant)))
  end)

  describe("with several chromosomes, which are tried together,", function()
    local PAIR = CREST .. CREST:gsub("crest", "comb")

    it("finds nothing in a sound one, and counts its steps evenly", function()
      local told = {}
      local report = check.run(content.new(nil, { ["mod.lua"] = PAIR }), { "mod.lua" }, {
        progress = function(_, done, total)
          told[#told + 1] = total - done
        end,
      })
      assert.same({}, report.findings)
      assert.same({ #told, 1 }, { told[1], told[#told] })
    end)

    it("blames the one tag that fails", function()
      local lines = check_small(PAIR .. 'tag "blob.comb.bad" { express = function() error "no" end }')
      assert.matches("^mod.lua:19: error: blob.comb.bad: no %[comb.bad with every gene low%]$", lines)
    end)

    it("finds what fails only in company", function()
      local fussy = 'if context.tags.crest == "x" and genes.height == 1 then error "no" end'
      local tags = 'tag "blob.crest.x" { weight = 0 } tag "blob.comb.y" { express = function(genes, context) %s end }'
      assert.matches("mod.lua:19: error: blob.comb.y: no", (check_small(PAIR .. tags:format(fussy))))
    end)

    it("blames the one express that remembers", function()
      local memory = "calls = (calls or 0) + 1; genes.height = 0.5 + calls % 2 return ball"
      local lines =
        check_small("local calls " .. content.edited("return ball", memory, CREST) .. CREST:gsub("crest", "comb"))
      assert.matches("^mod.lua:6: warning: blob.crest.express: one genome gave two results[^\n]*$", lines)
    end)
  end)

  it("warns of a blank pattern", function()
    local lines = check_small [[pattern "dead" {
      fields = { { name = "r", reaction = { start = "1", feed = 0.01, kill = 0.1, steps = 200 } } },
      colors = { coat = "#ffffff", marking = "#000000" },
      layers = { { field = "r", ramp = { { level = 0.2, color = "marking" } } } },
    }]]
    assert.matches("^mod.lua:4: warning: dead.*blank[^\n]*$", lines)
  end)

  it("warns of colliding parts and blown budgets", function()
    local lines = check_real [[
      tag "critter.plumage.cage" { express = function()
        return {
          ball { socket = "head", radius = { 0.4, 0.15, 0.3 } },
          sweep { socket = "back", count = 2, length = 0.05, bones = 24 },
        }
      end }]]
    assert.matches("mod.lua:1: warning: critter.plumage.cage: the parts of [a-z]+ and [a-z]+ collide.*, [a-z]+=", lines)
    assert.matches("mod.lua:1: warning: critter.plumage.cage: [0-9]+ joints pass the budget of 64", lines)
  end)
end)

describe("checking against an older version", function()
  local function verdict(old, new)
    return check_small((CREST:gsub(old, new)), CREST)
  end

  it("accepts additions and declared renames", function()
    assert.same({ "", true }, { verdict('short" {}', 'low" { was = "short" } tag "blob.crest.more" {}') })
    local renamed = CREST:gsub("height", "rise"):gsub("{ 0.1, 1 }", '{ 0.01, 2, was = "height" }')
    assert.same({ "", true }, { check_small(renamed, CREST) })
  end)

  it("warns of narrowed bounds", function()
    local lines, is_kept = verdict("0.1, 1", "0.2, 1")
    assert.matches("^mod.lua:3: warning: .* clamped when built", lines)
    assert.is_true(is_kept)
  end)

  it("refuses whatever loses a name", function()
    local LOSSES = {
      ['the gene "height" is gone; if it was renamed, add was = "height"'] = { "height", "rise" },
      ['the tag "short" is gone'] = { "short", "low" },
      ['the chromosome "crest" is gone'] = { "crest", "comb" },
      ['the choice "flat" is gone'] = { '"flat"', '"oval2"' },
      ["between a number and a choice"] = { '{ choices = { "round", "flat" } }', "{ 1, 2 }" },
    }
    for expected, change in pairs(LOSSES) do
      local lines, is_kept = verdict(table.unpack(change))
      assert.matches(expected, lines, 1, true)
      assert.is_false(is_kept)
    end
  end)

  it("reports a loss once, where it was written, however many species share it", function()
    local sharer = 'species "aardvark" {} chromosome "aardvark.crest" { like = "blob.crest" }'
    local lines = check_small(CREST:gsub("height", "rise"):gsub("short", "low") .. sharer, CREST .. sharer)
    assert.equal(2, select(2, lines:gsub("error: blob%.crest", "")))
    assert.not_matches("error: aardvark", lines)
  end)

  it("refuses a new gene that would read a removed gene's values", function()
    local lines = check_small(CREST:gsub("height", "gene119"), (CREST:gsub("height", "gene31")))
    assert.matches('genes.gene119: is stored like the old gene "gene31"', lines)
  end)
end)

describe("morphogen.testing", function()
  local testing = require "morphogen.testing"

  it("passes the examples, which do what they say", function()
    local mg = testing.load { "examples/tags.lua", "examples/whiskers" }
    local hare = mg.species("critter"):random { seed = 1, archetype = "jackrabbit", tags = { whiskers = "long" } }
    assert.has_tags(hare, { ears = "jackrabbit", whiskers = "long" })
    assert.round_trips(hare)
    assert.builds(hare)
    assert.within_budget(hare)
    local shaved = hare:with { tags = { whiskers = "none" } }
    assert.is_above(hare:build():stats().triangles, shaved:build():stats().triangles)
    assert.equal(0.18, testing.corners(mg, "critter.whiskers.long")[2]:genes().whiskers.whiskerLength)
    assert.keeps_saves("examples/whiskers", "examples/whiskers")
    for _ = 1, helpers.sweep(0, 1) do
      assert.mod_is_sound { "examples/tags.lua", "examples/whiskers" }
    end
  end)

  it("fails with the reasons, as functions and as assertions", function()
    local folder <close> = helpers.folder()
    local path = folder:write("mod.lua", 'grammar "g" { axiom = "F", angle = 2 ^ 0.5 }')
    assert.error_matches(function()
      testing.mod_is_sound(path)
    end, "mod.lua:1: warning: `%^`")
    assert.mod_is_sound(path, { allow = { "power" } })
    assert.is_not.keeps_saves(path, "examples/whiskers")
    assert.error_matches(function()
      assert.has_tags(content.new().species("blob"):random { seed = 1, tags = { ears = "odd" } }, { ears = "long" })
    end, 'ears: expected "long", got "odd"')
  end)
end)

describe("a chromosome with the least that it needs", function()
  it("grows parts at every length that its bounds allow", function()
    local folder <close> = helpers.folder()
    local mg = require("morphogen").new()
    local before = mg.species("critter"):random { seed = 1 }
    assert(mg.load(folder:write(
      "whiskers.lua",
      [[
      chromosome "critter.whiskers" {
        genes = {
          whiskerLength = { 0, 0.2, default = 0.06, doc = "metres" },   -- hard bounds
          whiskerCount = { 1, 5, default = 3, integer = true },
        },
        express = function(genes, context)
          return { sweep { socket = "cheek", mirror = true, count = genes.whiskerCount, length = genes.whiskerLength } }
        end,
      }
      tag "critter.whiskers.long" { genes = { whiskerLength = { 0.12, 0.18 } }, rarity = "rare", level = 5 }]]
    )))
    local after = mg.species("critter"):random { seed = 1 }
    local function triangles(genome)
      -- With nothing else to wear, the budget for parts makes none coarser.
      local bare = genome:with { tags = { plumage = "none", horns = "none", ears = "bear", tail = "cat" } }
      local model <close> = assert(bare:build { quality = "low" })
      return model:stats().triangles
    end
    assert.is_above(triangles(after), triangles(before))
    assert.equal(triangles(before), triangles(after:with { genes = { whiskers = { whiskerLength = 0 } } }))
  end)
end)
