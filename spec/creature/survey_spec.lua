-- Shared chromosomes on bodies that declare nothing but a skeleton and shapes.
local formula = require "morphogen.formula"
local helpers = require "spec.helpers"
local morphogen = require "morphogen"
local parts = require "spec.helpers.parts"
local soundness = require "spec.helpers.soundness"
local tables = require "morphogen.support.tables"
local templates = require "morphogen.creature.template"
local texels = require "morphogen.creature.texels"

local SHARED = { "color", "pattern", "material", "ears", "horns", "plumage", "tail" }

-- A long neck, a long tail and two legs, under joint names that mean nothing.
local function ostrich(scale, fields)
  local function at(x, y, z)
    return { scale * x, scale * y, scale * z }
  end
  local function cone(name, joints, from, to, first, last)
    local radii, blend = { scale * first, scale * last }, scale * 0.02
    return { name = name, joints = joints, from = from, to = to, radii = radii, blend = blend, mirror = from[1] > 0 }
  end
  return tables.merged({
    cell = scale * 0.012,
    head = "d",
    joints = {
      { name = "floor", position = at(0, 0, 0) },
      { name = "a", parent = "floor", position = at(0, 0.35, -0.1) },
      { name = "b", parent = "a", position = at(0, 0.35, 0.1) },
      { name = "c", parent = "b", position = at(0, 0.45, 0.16) },
      { name = "d", parent = "c", position = at(0, 0.72, 0.16) },
      { name = "e", parent = "a", position = at(0, 0.35, -0.22) },
      { name = "f", parent = "e", position = at(0, 0.35, -0.5) },
      { name = "g", parent = "a", position = at(0.06, 0.28, 0), mirror = true },
      { name = "h", parent = "g", position = at(0.06, 0.03, 0), mirror = true },
    },
    shapes = {
      cone("trunk", { "a", "b" }, at(0, 0.35, -0.1), at(0, 0.35, 0.1), 0.11, 0.11),
      cone("neck", { "c", "d" }, at(0, 0.42, 0.16), at(0, 0.9, 0.16), 0.04, 0.04),
      { name = "skull", joints = { "d" }, center = at(0, 0.9, 0.18), radii = at(0.1, 0.08, 0.09) },
      cone("tail", { "e", "f" }, at(0, 0.35, -0.2), at(0, 0.35, -0.5), 0.045, 0.03),
      cone("leg", { "g", "h" }, at(0.06, 0.28, 0), at(0.06, 0.03, 0), 0.03, 0.03),
    },
  }, fields or {})
end

local function world_with(body, shared, more)
  local mg, declarations = morphogen.new(), { { kind = "species", name = "beast", body = body } }
  for _, name in ipairs(shared) do
    declarations[#declarations + 1] = { kind = "chromosome", name = "beast." .. name, like = "critter." .. name }
  end
  assert(mg.define(tables.joined(declarations, more)))
  return mg
end

local function template_of(mg, name)
  local world = getmetatable(mg).world
  local species = require("morphogen.content").find(world, "species", name)
  return templates.get(world, species, { quality = "low", age = 2 })
end

-- The lowest and the highest value of a formula on the skin where another holds.
local function range(template, source, where)
  local low, high = math.huge, -math.huge
  for _, region in pairs(template.texels) do
    local options = { width = region.targets.width, let = region.let }
    options.values = texels.values_for(region, { { mask = source }, { mask = where } })
    local values, holds = formula.fill(source, options):values(), formula.fill(where, options):values()
    for i, value in ipairs(values) do
      if holds[i] > 0 then
        low, high = math.min(low, value), math.max(high, value)
      end
    end
  end
  assert(low <= high, "no skin where " .. where)
  return low, high
end

local function coat_pixels(genome)
  return assert(genome:build { quality = "low" }).scene.materials[1].color_image:pixels()
end

local mg = world_with(ostrich(1), SHARED)
local template = template_of(mg, "beast")

describe("the survey of a body", function()
  it("finds its skull and its trunk", function()
    local found = template.survey.landmarks
    for axis, radius in ipairs { 0.1, 0.08, 0.09 } do
      assert.near(radius, found.skull.radii[axis], 0.02)
      assert.near(({ 0, 0.9, 0.18 })[axis], found.skull.center[axis], 0.02)
    end
    assert.near(0.11, found.girth, 0.015)
    assert.is_true(found.has_neck)
  end)

  it("gives the critter a size of 1, and the fish no neck", function()
    assert.equal(1, template_of(mg, "critter").survey.landmarks.size)
    assert.is_false(template_of(mg, "fish").survey.landmarks.has_neck)
  end)

  it("rings the neck, the trunk, the tail and the legs", function()
    for ring, source in pairs {
      ["abs(y - .55) < .003"] = "along",
      ["abs(z + .06) < .003 and limb < .1"] = "along",
      ["abs(z + .4) < .003"] = "along",
      ["abs(y - .12) < .003"] = "limb_along",
    } do
      local low, high = range(template, source, ring)
      assert.is_below(high - low, 0.03, ring)
    end
    assert.is_below(select(2, range(template, "along", "abs(y - .55) < .003")), 0)
    assert.is_above(range(template, "along - trunk_length", "z < -.3"), 0)
  end)

  it("finds the belly, the socks and the tail", function()
    assert.equal(1, (range(template, "belly", "ny < -.95 and y > .2 and y < .3 and z < -.07 and z > -.1")))
    assert.equal(0, select(2, range(template, "pale", "ny > .5 and y > .3 and z < .1")))
    assert.equal(1, (range(template, "socks", "y < .06")))
    assert.equal(1, (range(template, "tail", "z < -.35")))
  end)

  it("lets a body's own mask take any of its names", function()
    local own = template_of(world_with(ostrich(1, { masks = { around = "7", belly = "around + 1" } }), {}), "beast")
    assert.same({ 8, 8 }, { range(own, "belly", "1") })
  end)

  it("copes with a body of one joint", function()
    local ball = { name = "ball", joints = { "root" }, center = { 0, 0.1, 0 }, radii = { 0.1, 0.1, 0.1 } }
    local body = { cell = 0.01, joints = { { name = "root", position = { 0, 0, 0 } } }, shapes = { ball } }
    local beast = world_with(body, { "pattern", "tail" }).species "beast"
    local plain, striped = beast:random { seed = 1, tags = { pattern = "solid" } }, { pattern = "zebra" }
    assert.are_not.equal(coat_pixels(plain), coat_pixels(beast:random { seed = 1, tags = striped }))
  end)
end)

describe("a body that shares chromosomes", function()
  it("wears a spread of their tags soundly, with parts on the sockets that it did not declare", function()
    for seed = 1, helpers.sweep(6, 300) do
      local model, attached =
        parts.build(mg.species("beast"):random { seed = seed }, { quality = "low", age = seed % 3 })
      assert.same({}, soundness.problems(model))
      for _, root in ipairs(attached.roots) do
        local position, name = root.frame.position, root.item.chromosome
        assert.is_true(
          (name ~= "ears" and name ~= "horns" or position[2] > 0.8) and (name ~= "tail" or position[3] < -0.45)
        )
      end
    end
  end)

  it("wears the same coat, and parts ten times as large, when it is ten times as large", function()
    local options = { seed = 1, tags = { pattern = "bee", material = "matte", horns = "unicorn" } }
    local function dressed(world)
      local model, attached = parts.build(world.species("beast"):random(options), { quality = "low" })
      local low, high = parts.by_chromosome(attached).horns:bounds()
      local pixels, dark = model.scene.materials[1].color_image:pixels(), 0
      for i = 1, #pixels, 4 do
        dark = dark + (pixels:byte(i) < 110 and 1 or 0)
      end
      return dark, high[2] - low[2]
    end
    local dark, horn = dressed(mg)
    local large_dark, large_horn = dressed(world_with(ostrich(10), SHARED))
    assert.is_above(dark, 2000)
    assert.near(1, large_dark / dark, 0.1)
    assert.near(10, large_horn / horn, 0.3)
  end)

  it("is told what to add when it has no head for ears", function()
    local headless = world_with(ostrich(1, { head = "head" }), { "ears" })
    local _, message = headless.species("beast"):random({ seed = 1 }):build { quality = "low" }
    assert.matches('unknown socket "crown".* no joint named "head" moves any skin', message)
    assert.matches("add one that does, or set body.head to one of floor, a", message, 1, true)
  end)

  it("is told what to add when a chromosome needs a socket or a joint that only its own species has", function()
    local function refusal(like)
      local world = world_with(ostrich(1), {})
      assert(world.define { kind = "chromosome", name = "beast.borrowed", like = like })
      return select(2, world.species("beast"):random({ seed = 1 }):build { quality = "low" })
    end
    assert.matches('bird.feet needs it; add { name = "toe", joint = JOINT, position', refusal "bird.feet", 1, true)
    assert.matches('unknown name "arms".* dragon.build needs that name; give it to a joint', refusal "dragon.build")
  end)

  it("is warned once that a plant's chromosome does nothing for it", function()
    local world = world_with(ostrich(1), {})
    assert(world.define { kind = "chromosome", name = "beast.fruit", like = "pepper.fruit" })
    local model <close> = assert(world.species("beast"):random({ seed = 1 }):build { quality = "low" })
    assert.equal(1, #model:warnings())
    assert.matches("beast.fruit.like: has no effect on a creature, which takes no organ", model:warnings()[1], 1, true)
  end)

  it("is the only kind to gain sockets and a pale belly", function()
    local alone = world_with(ostrich(1), {})
    assert.same({}, assert(alone.species("beast"):body { quality = "low" }):sockets())
    assert.is_nil(template_of(alone, "beast").look.paint)
    assert.equal("d", assert(mg.species("beast"):body { quality = "low" }):sockets().ear_right.joint)
  end)
end)

describe("a mod's pattern", function()
  local function wearer(worn)
    local dots = {
      kind = "pattern",
      name = "dots",
      fields = { { name = "dots", discs = { radius = 6, gap = 1 } } },
      colors = { coat = "#ffffff", spot = "#ff0000" },
      layers = { { field = "dots", ramp = { { level = 0, color = "spot" } } } },
      worn = worn,
    }
    local world = world_with(
      ostrich(1),
      { "pattern" },
      { dots, { kind = "tag", name = "critter.pattern.dots", genes = { patternName = "dots" } } }
    )
    return world.species("beast"):random { seed = 1, tags = { pattern = "dots" } }, world
  end

  -- How many of the texels where a formula holds are pure red, or nearly.
  local function red_where(where, genome, world)
    local pixels, count = coat_pixels(genome), 0
    for _, region in pairs(template_of(world, "beast").texels) do
      local options =
        { width = region.targets.width, let = region.let, values = texels.values_for(region, { mask = where }) }
      local holds = formula.fill(where, options):values()
      for i, place in ipairs(region.targets:values()) do
        local red, green = pixels:byte(4 * place + 1, 4 * place + 2)
        count = count + (holds[i] > 0 and red > 200 and green < 60 and 1 or 0)
      end
    end
    return count
  end

  it("can be scattered, so that no mark runs under the pale belly or onto a leg", function()
    local edge = "abs(belly - .06) < .05 or y < .18"
    assert.is_above(red_where(edge, wearer { layout = "wrap" }), 100)
    assert.is_above(red_where("1", wearer { layout = "scatter" }), 1000)
    assert.equal(0, red_where(edge, wearer { layout = "scatter" }))
  end)

  it("can take an ink in place of its own colour", function()
    assert.equal(0, red_where("1", wearer { inks = { spot = "stark" } }))
  end)

  it("is told the layouts and the inks when it names another", function()
    local function refusal(worn)
      return (select(2, wearer(worn):build()))
    end
    assert.matches('^[^:]+:%d+: dots.worn.layout: unknown layout "warp"; try .*wrap', refusal { layout = "warp" })
    assert.matches('dots.worn.inks.spot: unknown ink "teal"; .*your own.*stark', refusal { inks = { spot = "teal" } })
    assert.error_matches(function()
      wearer { inks = { sopt = "stark" } }
    end, 'worn.inks.sopt: this is not in colors; did you mean "spot"')
  end)
end)
