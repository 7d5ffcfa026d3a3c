-- Never edit these fixtures. If this spec fails, what users stored with release 0.2.0 would no longer open whole.
local helpers = require "spec.helpers"
local json = require "dkjson"
local morphogen = require "morphogen"

local FOLDER = "spec/fixtures/second_release/"
local SAVES = { "pepper.plant", "cutting.plant", "vine.plant", "oak.plant", "table.plant", "corner.garden" }

local function describe_plant(plant)
  local status, lines = plant:status(), {}
  local care = "%s: day %.4f, light %.3f, water %.3f, table %s\n"
  lines[1] = care:format(plant:genome():species(), status.days, status.light, status.water, status.table or "none")
  for i, node in ipairs(plant:nodes()) do
    lines[i + 1] = ("%d on %s: %s, %.2f days\n"):format(node.id, node.parent or "-", node.organ, node.age)
  end
  return table.concat(lines)
end

local function describe_save(restored)
  local descriptions = {}
  for i, plant in ipairs(restored.plants and restored:plants() or { restored }) do
    descriptions[i] = describe_plant(plant)
  end
  return table.concat(descriptions)
end

describe("what release 0.2.0 stored", function()
  local mg, modded = morphogen.new(), morphogen.new()

  setup(function()
    assert(modded.load { FOLDER .. "mod.lua", "spec/fixtures/tended/ivy.lua" })
  end)

  it("opens as a genome of each species, and a hybrid, with all its tags and genes", function()
    local rows = json.decode(helpers.read(FOLDER .. "genomes.json"))
    assert.equal(22, #rows)
    for _, expected in ipairs(rows) do
      local genome = assert(mg.decode(expected.code))
      assert.same({ expected.species, {} }, { genome:species(), genome:unknown() })
      -- A later release may add genes and chromosomes, but must read these as they are.
      local tags, genes = genome:tags(), genome:genes()
      for name, tag in pairs(expected.tags) do
        assert.equal(tag, tags[name])
        for gene, value in pairs(expected.genes[name]) do
          assert.equal(value, genes[name][gene], ("%s.%s.%s"):format(expected.species, name, gene))
        end
      end
    end
  end)

  for _, file in ipairs(SAVES) do
    it("opens with its care and all its organs, and grows on: " .. file, function()
      local restored = assert((file == "table.plant" and modded or mg).restore(helpers.read(FOLDER .. file)))
      assert.equal(helpers.read(FOLDER .. file:gsub("%..*", ".txt")), describe_save(restored))
      assert(restored:grow(3))
    end)
  end

  it("opens with its box, its pole and its mesh", function()
    local stone <close> = mg.grammar({ axiom = "{.F.+(120)F.}", step = 0.3 }):derive(0):build()
    local surroundings = {
      { kind = "box", center = { -0.4, 0.5, 0 }, size = { 0.1, 1, 1 }, rotation = { 0, 0.1, 0, 1 } },
      { kind = "pole", from = { 0.06, 0, 0 }, to = { 0.06, 1, 0 }, radius = 0.01 },
      { kind = "mesh", model = stone },
    }
    local function hash_among(restored)
      local model <close> = assert(restored:build { quality = "low", rig = false, surroundings = true })
      return model:hash()
    end
    for _, file in ipairs { "vine.plant", "corner.garden" } do
      local restored = assert(mg.restore(helpers.read(FOLDER .. file)))
      local as_saved = hash_among(restored)
      assert(restored:grow(0, { surroundings = surroundings }))
      assert.equal(as_saved, hash_among(restored))
      assert(restored:grow(0, { surroundings = { surroundings[1], surroundings[2] } }))
      assert.not_equal(as_saved, hash_among(restored))
    end
  end)

  it("loads as a mod with a shared genome, clips, a mood and an outfit", function()
    local genome = modded.species("pebble"):random { seed = 1, tags = { horns = "antennae", face = "kitten" } }
    local bare <close> = assert(genome:build { quality = "low" })
    local dressed <close> = assert(genome:build { quality = "low", wear = "sash" })
    assert.is_above(dressed:stats().triangles, bare:stats().triangles)
    local durations = {}
    for _, clip in ipairs(bare:clips()) do
      durations[clip.name] = clip.duration
    end
    assert.same({ 2, 0.5, 0.75, 2 }, { durations.rest, durations.agree, durations.stroll, durations.mood_smug })
  end)

  it("loads as a mod with a grammar in a dialect, and a plant with a clock of its own", function()
    local figure <close> = assert(modded.grammar("steps"):derive(3):build())
    assert.near(0.45, figure:stats().bounds[2][2], 0.01)
    local creeper = assert(modded.species("creeper"):random({ seed = 1 }):sprout())
    assert(creeper:grow(20))
    assert.equal(6, #creeper:nodes())
  end)
end)
