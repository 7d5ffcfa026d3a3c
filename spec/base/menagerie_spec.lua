-- The dragon, the bird, the fish and the bug.
local content = require "morphogen.content"
local core = require "morphogen.core"
local helpers = require "spec.helpers"
local morphogen = require "morphogen"
local soundness = require "spec.helpers.soundness"
local vector = require "morphogen.support.vector"

local NAMES = { "dragon", "bird", "fish", "bug" }

local mg = morphogen.new()

local function skin_of(model)
  return model.scene.meshes[1].primitives[1].geometry
end

local function extent_of(model)
  local low, high = skin_of(model):bounds()
  return vector.subtract(high, low)
end

local function own_chromosomes(name)
  local own = {}
  for _, chromosome in ipairs(mg.list("chromosome", name)) do
    own[#own + 1] = not chromosome.like and chromosome or nil
  end
  return own
end

for _, name in ipairs(NAMES) do
  describe("the " .. name, function()
    local species = mg.species(name)

    it("shares the critter's coat and face, and has a build and two more chromosomes with six tags", function()
      local likes, rich = {}, {}
      for _, chromosome in ipairs(mg.list("chromosome", name)) do
        likes[chromosome.short] = chromosome.like
      end
      for _, short in ipairs { "color", "pattern", "material", "face" } do
        assert.equal("critter." .. short, likes[short])
      end
      for _, chromosome in ipairs(own_chromosomes(name)) do
        local is_part = chromosome.short ~= "build" and chromosome.short ~= "trim"
        rich[#rich + 1] = is_part and #mg.list("tag", chromosome.name) >= 6 or nil
      end
      assert.is_at_least(#rich, 2)
      assert.is_at_least(#mg.list("tag", name .. ".build"), 6)
    end)

    it("grows into its head", function()
      local genome, previous = species:random { seed = 1 }, nil
      for _, age in ipairs { "baby", "teen", "adult" } do
        local model <close> = assert(genome:build { age = age, quality = "low" })
        local bulk = vector.length(extent_of(model))
        local measures = { bulk = bulk, heads = bulk / model:sockets().head.scale[1] }
        if previous then
          assert.is_above(measures.bulk, 1.1 * previous.bulk, age)
          assert.is_above(measures.heads, 1.03 * previous.heads, age)
        end
        previous = measures
      end
    end)

    it("draws each of its archetypes with that archetype's tags", function()
      local archetypes = mg.list("archetype", name)
      assert.is_at_least(#archetypes, 6)
      for seed, archetype in ipairs(archetypes) do
        local drawn = species:random({ seed = seed, archetype = archetype.short }):tags()
        for chromosome, allowed in pairs(archetype.tags) do
          local choices = type(allowed) == "table" and table.concat(allowed, " ") or allowed
          assert.matches(" " .. drawn[chromosome] .. " ", " " .. choices .. " ", 1, true)
        end
      end
    end)

    -- Each build takes the next tag of every chromosome, so a few builds show them all.
    for _, quality in ipairs(helpers.sweep({ "low" }, { "low", "medium", "high" })) do
      it(("is sound with every tag of its own, and varies in outline, at %s quality"):format(quality), function()
        local slimmest, stoutest = math.huge, 0
        for step = 1, 8 do
          local tags = {}
          for _, chromosome in ipairs(own_chromosomes(name)) do
            local all = mg.list("tag", chromosome.name)
            assert.is_at_most(#all, 8)
            tags[chromosome.short] = all[step % #all + 1].short
          end
          local model <close> = assert(species:random({ seed = step, tags = tags }):build { quality = quality })
          assert.same({}, soundness.problems(model, { closed = "^body", floating = false }), step)
          local extent = extent_of(model)
          local stoutness = extent[1] / math.max(extent[2], extent[3])
          slimmest, stoutest = math.min(slimmest, stoutness), math.max(stoutest, stoutness)
        end
        assert.is_above(stoutest / slimmest, 1.08)
      end)
    end
  end)
end

describe("a dragon", function()
  it("keeps its claws above the floor at low quality", function()
    local model <close> = mg.species("dragon"):random({ seed = 1 }):build { quality = "low" }
    assert.is_above(model:stats().bounds[1][2], -1e-4)
  end)

  it("has its brows on its forehead, and not afloat over it", function()
    local genome = mg.species("dragon"):random { seed = 4, wildness = 1, tags = { face = "snake" } }
    local model <close> = genome:build { age = "teen" }
    assert.same({}, soundness.problems(model))
  end)
end)

describe("a beetle's shell", function()
  local function beetle(tags)
    tags.shell = "ladybird"
    return assert(mg.species("bug"):random({ seed = 1, tags = tags }):build { quality = "low" })
  end

  it("takes the place of the wings", function()
    local function triangles(wings)
      return beetle({ wings = wings }):stats().triangles
    end
    assert.equal(triangles "dragonfly", triangles "moth")
  end)

  it("lies just above the abdomen of every build", function()
    for _, tag in ipairs(mg.list("tag", "bug.build")) do
      local model <close> = beetle { build = tag.short, material = "matte" }
      local surface, parts = core.mesh.surface(skin_of(model)), model.scene.meshes[3].primitives
      local positions, farthest = parts[#parts].geometry:lists().positions, 0
      for first = 1, #positions, 3 do
        local point = { table.unpack(positions, first, first + 2) }
        farthest = math.max(farthest, vector.distance(point, (surface:nearest(point))))
      end
      assert.is_above(farthest, 0.005, tag.short)
      assert.is_below(farthest, 0.2 * 0.158 * model:sockets().hips.scale[1], tag.short)
    end
  end)
end)

describe("a program that uses only the critter", function()
  it("never runs the other species' files", function()
    local fresh = morphogen.new()
    assert(fresh.species("critter"):random({ seed = 1 }):build { quality = "low" }):close()
    local registry = content.of(getmetatable(fresh).world).registry
    assert.is_table(registry.entries.critter)
    for _, name in ipairs(NAMES) do
      assert.is_nil(registry.entries[name], name)
    end
  end)
end)
