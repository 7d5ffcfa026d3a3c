local express = require "morphogen.genome.express"
local helpers = require "spec.helpers"
local mg = require "morphogen"

local function plan_of(genome, name, context)
  local subject = express.subject(genome)
  for _, chromosome in ipairs(subject.chromosomes) do
    if chromosome.name == name then
      return express.run(subject, chromosome, context)
    end
  end
end

local function palette_of(genome)
  return plan_of(genome, "color", {})[1]
end

describe("a critter's palette", function()
  local critter = mg.species "critter"

  it("sets markings, accent and belly apart from the coat, however wild", function()
    for seed = 1, helpers.sweep(150, 5000) do
      local palette = palette_of(critter:random { seed = seed, wildness = 1 })
      local coat = palette.coat[1]
      assert.is_at_least(math.abs(palette.marking[1] - coat), 0.139, "markings of seed " .. seed)
      assert.is_at_least(math.abs(palette.accent[1] - palette.marking[1]), 0.1, "accent of seed " .. seed)
      assert.is_above(palette.belly[1], coat, "belly of seed " .. seed)
    end
  end)

  it("turns a dark yellow to amber", function()
    local dark_yellow = { color = { coatHue = 100, coatLightness = 0.6, coatChroma = 0.12 } }
    assert.near(60, palette_of(critter:random({ seed = 1 }):with { genes = dark_yellow }).coat[3], 0.001)
  end)
end)

describe("a critter's plumage", function()
  it("never matches the coat behind it", function()
    local same = { coatHue = 55, coatLightness = 0.8, coatChroma = 0.11, plumageShift = 0 }
    same.plumageLightness, same.plumageChroma = 0.8, 0.11
    local pet = mg.species("critter")
      :random { seed = 1, tags = { plumage = "gills", pattern = "solid", material = "matte" } }
    pet = pet:with { genes = { color = same } }
    local palette = palette_of(pet)
    assert.same(palette.coat, palette.plumage)
    local petal = plan_of(pet, "plumage", { age = 2, palette = palette, body = { sockets = {} } })[1][1]
    assert.is_above(math.abs(petal.paint.color[1] - palette.coat[1]), 0.13)
  end)

  local BODY = { sockets = {}, girth = 0.104, size = 1, forward = { 0, 0, 1 } }

  local function parts_of(tags, chromosome, genes)
    local pet = mg.species("critter"):random({ seed = 1, tags = tags }):with { genes = genes }
    local palette = palette_of(pet)
    return plan_of(pet, chromosome, { age = 2, palette = palette, body = BODY }), palette
  end

  it("takes the hue of the coat when it is fur, feathers or scales", function()
    for _, color in ipairs { "ginger", "mint" } do
      for _, tag in ipairs { "ruff", "boa", "armor" } do
        local genes = { plumage = { plumeColor = tag == "ruff" and "tint" or "shade", plumeShift = 0 } }
        local items, palette = parts_of({ color = color, plumage = tag, pattern = "solid" }, "plumage", genes)
        assert.near(palette.coat[3], items[1][1].paint.color[3], 1)
      end
    end
  end)

  it("is never a red patch on the back, nor dark coils round the neck", function()
    local red = { plumage = { plumeColor = "shade", plumeShift = 0 } }
    local plates = parts_of({ color = "coral", plumage = "armor", pattern = "solid" }, "plumage", red)[1][1]
    assert.near(78, plates.paint.color[3], 12)
    local curl = parts_of({ color = "coral", plumage = "fleece", pattern = "solid" }, "plumage", red)[1][1]
    assert.is_above(curl.paint[1].color[1], 0.9)
  end)

  it("never hides horns of its own colour", function()
    local tags = { plumage = "mane", horns = "goat", color = "ginger", pattern = "solid" }
    local genes = { plumage = { plumeColor = "marking" }, horns = { hornColor = "marking" } }
    local mane, horn = parts_of(tags, "plumage", genes)[1][1], parts_of(tags, "horns", genes)[1]
    assert.is_above(math.abs(mane.paint.color[1] - horn.paint.color[1]), 0.15)
  end)
end)

describe("the critter's archetypes", function()
  it("number at least 20, and each can be aimed at", function()
    local archetypes = mg.list("archetype", "critter")
    assert.is_at_least(#archetypes, 20)
    for _, archetype in ipairs(archetypes) do
      local met = mg.species("critter"):random({ seed = 1, archetype = archetype.short }):archetypes()
      assert.matches(" " .. archetype.short .. " ", " " .. table.concat(met, " ") .. " ", 1, true)
    end
  end)
end)
