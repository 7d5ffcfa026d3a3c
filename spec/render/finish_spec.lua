local finish = require "morphogen.plan.finish"
local morphogen = require "morphogen"
local schema = require "morphogen.support.schema"
local support = require "spec.support"

local function item(fields)
  return schema.options(finish.shape, fields, "finish")
end

describe("a finish", function()
  it("is a soft toy with no extension by default", function()
    assert.same({
      name = "coat",
      color = { 0.72, 0.72, 0.72, 1 },
      color_image = "coat",
      emissive = { 0.2, 0.17, 0.16 },
      emissive_image = "coat",
      metallic = 0,
      roughness = 0.75,
    }, finish.material(nil, "coat", nil, error))
    assert.is_nil(finish.dust(item {}))
  end)

  it("keeps metal, film and clearness off the plain places through one map", function()
    local fields = { metallic = 1, roughness = 0.2, iridescence = 1, transmission = 0.5 }
    local material = finish.material(item(fields), "coat", nil, function(ground, plain)
      assert.same({ "#ff33ff", "#00b300" }, { ground.color, plain })
      return "map"
    end)
    assert.same({ 1, 1 }, { material.metallic, material.roughness })
    assert.same(
      { "map", "map", "map" },
      { material.metal_rough_image, material.iridescence_image, material.transmission_image }
    )
  end)
end)

describe("the material chromosome", function()
  local mg = morphogen.new()
  local tags = mg.list("tag", "critter.material")

  it("is mostly soft", function()
    local soft, all = 0, 0
    for _, tag in ipairs(tags) do
      local range = tag.genes.roughness
      soft, all = soft + ((not range or range[1] >= 0.8) and tag.weight or 0), all + tag.weight
    end
    assert.is_true(#tags >= 12 and soft / all > 0.6)
  end)

  it("has tags that each look different from matte", function()
    local pet = mg.species("critter"):random { seed = 1, tags = { color = "ginger" } }
    local function pixels(tag)
      local model <close> = pet:with({ tags = { material = tag } }):build { quality = "low" }
      return model:render({ size = 48 }):pixels()
    end
    local matte = pixels "matte"
    for place = 1, #tags, support.sweep(3, 1) do
      local tag = tags[place]
      local own, changed = pixels(tag.short), 0
      for i = 1, #own do
        changed = changed + (math.abs(own:byte(i) - matte:byte(i)) > 6 and 1 or 0)
      end
      assert.equal(tag.short ~= "matte", changed > 20, tag.short)
    end
  end)
end)
