local coat = require "morphogen.creature.coat.markings"
local column_cache = require "morphogen.formula.column_cache"
local core = require "morphogen.core"
local errors = require "morphogen.support.errors"
local express = require "morphogen.genome.express"
local formula = require "morphogen.formula"
local helpers = require "spec.helpers"
local mg = require "morphogen"
local paint = require "morphogen.formula.paint"
local plan = require "morphogen.parts.plan"
local tables = require "morphogen.support.tables"
local texels = require "morphogen.creature.texels"
local templates = require "morphogen.creature.template"

local world = getmetatable(mg).world
local critter = mg.species "critter"

local PALETTE = {
  coat = { 0.8, 0.1, 240 },
  marking = { 0.6, 0.12, 250 },
  accent = { 0.9, 0.05, 200 },
  belly = { 0.96, 0.02, 85 },
  plumage = { 0.8, 0.12, 20 },
}
local DIALS = { "patternWeight", "patternSpacing", "patternWarp", "patternVigor", "patternBalance" }

-- A stand-in for a body's texels: a ball for the head in the upper half, and a longer one for the trunk.
local SIDE = 48
local TEXELS = {}
for name, source in pairs {
  head = "v < .5",
  nx = "sin(360 * v) * sin(360 * u)",
  ny = "cos(360 * fract(2 * v) / 2)",
  nz = "sin(360 * v) * cos(360 * u)",
  x = "select(v < .5, .162, .108) * sin(360 * v) * sin(360 * u)",
  y = "select(v < .5, .34, .15) + select(v < .5, .14, .1) * cos(180 * fract(2 * v))",
  z = "select(v < .5, .082, -.02) + select(v < .5, .14, .16) * sin(360 * v) * cos(360 * u)",
  bare = "0",
  texel = ".002",
} do
  TEXELS[name] = formula.fill(source, { width = SIDE, height = SIDE, across = { "u", 0, 1 }, down = { "v", 0, 1 } })
end

-- An even sample of the critter's own texels, with all that a chart may read there.
local template =
  templates.get(world, express.subject(critter:random { seed = 1 }).species, { quality = "low", age = 2 })
local ON_CRITTER = {}
local region = template.texels.rest
local ON_REGION = { width = region.targets.width, let = region.let }
ON_REGION.values = texels.values_for(region, { mask = "bare + pale + tail" })
for name in pairs(tables.merged(ON_REGION.values, region.let)) do
  local options = { width = SIDE, height = SIDE, across = { "u", 0, 1 }, down = { "v", 0, 1 } }
  options.values = { all = formula.fill(name, ON_REGION) }
  ON_CRITTER[name] = formula.fill(("sample(all, u / %d + v, 0)"):format(SIDE), options)
end

local function painted(markings, values)
  local image = core.image.new(SIDE, SIDE)
  paint.apply(image, { color = "coat", markings }, { palette = PALETTE, values = values or TEXELS })
  return image
end

local PLAIN = painted({}):pixels()

local function marked_share(image)
  local pixels, marked = image:pixels(), 0
  for i = 1, #pixels, 4 do
    marked = marked + (pixels:sub(i, i + 2) ~= PLAIN:sub(1, 3) and 1 or 0)
  end
  return marked / (SIDE * SIDE)
end

local function paint_of(item, seed)
  return coat.paint(world, item, { seed = seed or 1, quality = "low", palette = PALETTE, template = template })
end

local function word(fields)
  fields.kind = "coat"
  return plan.check({ fields }, { name = "test", origin = { file = "test.lua", line = 1 } })[1]
end

local function coat_of(genome)
  local subject = express.subject(genome)
  for _, chromosome in ipairs(subject.chromosomes) do
    if chromosome.name:find "pattern$" then
      local items = plan.check(express.run(subject, chromosome, { palette = PALETTE }), chromosome.definition)
      return paint_of(items[1], subject.fingerprint)
    end
  end
end

describe("the critter's coats", function()
  local tags = mg.list("tag", "critter.pattern")

  it("number thirty or more, each with a flat pattern of its name", function()
    assert.is_at_least(#tags, 30)
    for _, tag in ipairs(tags) do
      assert.equal(tag.short, mg.pattern(tag.short).name)
    end
  end)

  it("are neither blank nor alike in a few draws of each, some at the corners of their ranges", function()
    local draws, seen = helpers.sweep(3, 200), {}
    for _, tag in ipairs(tags) do
      for draw = 1, tag.short == "solid" and 0 or draws do
        local genome = critter:random { seed = draw, tags = { pattern = tag.short } }
        if draw % 2 == 1 then
          local corner = {}
          for i, name in ipairs(DIALS) do
            corner[name] = (draw * 11 // 2) >> (i - 1) & 1
          end
          genome = genome:with { genes = { pattern = corner } }
        end
        local where = tag.short .. " " .. draw
        local markings, warnings = coat_of(genome)
        assert.same({}, warnings, where)
        local image = painted(markings, ON_CRITTER)
        assert.is_above(marked_share(image), 0.02, where)
        assert.is_nil(tag.short ~= "gradient" and seen[image:hash()] or nil, where)
        seen[image:hash()] = where
      end
    end
  end)

  it("differ in shape between wearers, even where the markings have fixed places", function()
    for _, name in ipairs { "panda", "tuxedo", "badger", "tabby" } do
      local function pixels(position)
        local dials = { weight = 0.5, spacing = 0.5, warp = 0.5, vigor = position, balance = position }
        return mg.pattern(name):render({ size = 32, dials = dials }):pixels()
      end
      local first, second, changed = pixels(0), pixels(1), 0
      for i = 1, #first, 4 do
        changed = changed + (math.abs(first:byte(i) - second:byte(i)) > 32 and 1 or 0)
      end
      assert.is_above(changed, 0.04 * 32 * 32, name)
    end
  end)

  it("survive wild dials, and report the ones that die", function()
    local wild = critter:random({ seed = 1, tags = { pattern = "giraffe" } }):with {
      genes = { pattern = { patternBalance = 2.5, patternVigor = -1.5, patternWeight = 2.5 } },
    }
    local markings, warnings = coat_of(wild)
    assert.matches("giraffe.layers%[1%]: the pattern is blank.*nearest tame numbers", warnings[1])
    assert.near(0.45, marked_share(painted(markings, ON_CRITTER)), 0.25)
    assert.same(warnings, wild:build({ quality = "low" }):warnings())
  end)

  local function baked(markings, values)
    column_cache.paint(world, markings, values or TEXELS)
    return column_cache.paint(world, markings, values or TEXELS)
  end

  it("paint the same from a chart's columns", function()
    for _, name in ipairs { "zebra", "giraffe" } do
      local markings = coat_of(critter:random { seed = 1, tags = { pattern = name } })
      assert.is_userdata(baked(markings, ON_CRITTER).values.wrap_across)
      assert.equal(painted(markings, ON_CRITTER):hash(), painted(baked(markings, ON_CRITTER), ON_CRITTER):hash())
    end
  end)

  it("keep no column that would paint otherwise than its formula", function()
    local let = { endless = "1 / (x - x)", two = "2", own = "k * y" }
    local layer = { let = let, values = { k = 3 }, { color = "#ffffff", mask = "min(endless, (-y) ^ two + own)" } }
    assert.same({ two = "2", own = "k * y" }, baked(layer).let)
    assert.equal(painted(layer):hash(), painted(baked(layer)):hash())
    local hiding = { let = { twice = "2 * y" }, values = { y = 0.1 }, color = "#ffffff", mask = "twice" }
    assert.equal(hiding, baked(hiding))
  end)

  it("never drop a column for a newer one", function()
    local own_world = { caches = {} }
    local function column(factor)
      local layer = { let = { slope = factor .. " * y" }, color = "#ffffff", mask = "slope" }
      column_cache.paint(own_world, layer, TEXELS)
      return column_cache.paint(own_world, layer, TEXELS).values.slope
    end
    local first = column(2)
    assert.is_userdata(first)
    for factor = 3, 99 do
      assert.equal(factor < 22, column(factor) ~= nil)
    end
    assert.equal(first, column(2))
  end)

  it("keep their places at every age", function()
    local genome = critter:random { seed = 1, tags = { pattern = "leopard" } }
    local function texture(age)
      return genome:build({ age = age, quality = "low" }).scene.materials[1].color_image:pixels()
    end
    local baby, adult, changed = texture "baby", texture "adult", 0
    for i = 1, #baby, 4 do
      changed = changed + (baby:byte(i) ~= adult:byte(i) and 1 or 0)
    end
    assert.is_below(changed, 0.01 * #baby / 4) -- a baby's blush is stronger
  end)
end)

describe("the coat word", function()
  local DEAD = {
    fields = { { name = "v", reaction = { start = "x < .2", feed = 0.02, kill = 0.2, steps = 100 } } },
    colors = { coat = "#ffffff", marking = "#000000" },
    layers = { { field = "v", ramp = { { level = 0.1, color = "marking" } } } },
  }

  it("projects a pattern from three sides when it has no chart", function()
    assert.near(0.5, marked_share(painted((paint_of(word { pattern = "zebra" })))), 0.2)
  end)

  it("tapers markings away where the body is bare", function()
    local markings, shares = paint_of(word { pattern = "spotted", across = "z", down = "y" }), {}
    for i, bare in ipairs { 0, 0.5, 1 } do
      shares[i] = marked_share(painted { values = { bare = bare }, markings })
    end
    assert.is_above(shares[1], shares[2])
    assert.is_above(shares[2], 0)
    assert.equal(0, shares[3])
  end)

  it("keeps or drops a scattered mark whole", function()
    local function share(keep)
      return marked_share(painted((paint_of(word { pattern = "hearts", across = "z", down = "y", keep = keep }))))
    end
    assert.near(share "1", share "mark_across < 0" + share "mark_across >= 0", 1e-9)
    assert.are_not.equal(share "z < 0", share "mark_across < 0")
  end)

  it("gives a pet plain spots when a designer's own numbers die out", function()
    local markings, warnings = paint_of(word { pattern = DEAD })
    assert.matches("^test.lua:1: .*blank.*plain spots", warnings[1])
    assert.near(0.25, marked_share(painted(markings)), 0.15)
  end)

  it("lays a paint of its own", function()
    assert.equal(0.5, marked_share(painted((paint_of(word { paint = { color = "marking", mask = "head" } })))))
  end)

  it("points at the content that is wrong", function()
    for problem, fields in pairs {
      ['test.lua:1: test.coat.pattern: unknown pattern "zebar"; did you mean "zebra"?'] = { pattern = "zebar" },
      ["coat.colors.stripe: the pattern has no such colour"] = { pattern = "zebra", colors = { stripe = "coat" } },
      ['unknown colour "mauve"'] = { pattern = "zebra", colors = { marking = "mauve" } },
      ["expected both across and down"] = { pattern = "zebra", across = "x" },
      ["coat.pattern.colors: expected"] = { pattern = {} },
    } do
      assert.matches(problem, select(2, errors.try(paint_of, word(fields))), 1, true)
    end
  end)
end)
