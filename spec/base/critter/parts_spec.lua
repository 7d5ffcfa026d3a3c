local core = require "morphogen.core"
local gait = require "spec.helpers.gait"
local helpers = require "spec.helpers"
local keyframes = require "spec.helpers.keyframes"
local mg = require "morphogen"
local parts = require "spec.helpers.parts"
local soundness = require "spec.helpers.soundness"

local critter = mg.species "critter"

local CHROMOSOMES = { "ears", "horns", "tail", "plumage" }
local TRIANGLES = { low = 6000, medium = 20000 }

local function tags_of(chromosome)
  return mg.list("tag", "critter." .. chromosome)
end

local function label(genome, options)
  local tags = genome:tags()
  return ("%s, %s, %s, %s at age %s, %s"):format(
    tags.ears,
    tags.horns,
    tags.tail,
    tags.plumage,
    options.age,
    options.quality
  )
end

local function assert_clear(genome, options)
  local model <close>, attached = parts.build(genome, options)
  assert.same({}, parts.collisions(model, attached), label(genome, options))
  local stats = model:stats()
  assert(stats.triangles <= TRIANGLES[options.quality], label(genome, options))
  assert(stats.materials <= 5 and stats.joints <= 64, label(genome, options))
end

describe("a critter's parts", function()
  it("come in many kinds", function()
    local wanted = {
      ears = { 12, "rabbit" },
      horns = { 18, "goat", "ram", "bull", "unicorn", "antennae", "antlers", "none" },
      tail = { 18, "cat", "fox", "puff", "mermaid", "peacock", "fern" },
      plumage = { 14, "ruff", "mane", "crest", "skirt", "none", "fern", "fin", "butterfly" },
    }
    for chromosome, row in pairs(wanted) do
      local known = {}
      for _, tag in ipairs(tags_of(chromosome)) do
        known[tag.short] = true
      end
      assert.is_at_least(#tags_of(chromosome), row[1])
      for i = 2, #row do
        assert(known[row[i]], row[i])
      end
    end
  end)

  it("range all 24 genes in every kind of ear", function()
    for _, tag in ipairs(tags_of "ears") do
      local ranged = 0
      for _, range in pairs(tag.genes) do
        ranged = ranged + (range[2] > range[1] and 1 or 0)
      end
      assert.equal(24, ranged, tag.name)
      if tag.short == "rabbit" then
        assert.same({ { 0.1, 0.6 }, { -0.2, 0 } }, { tag.genes.earLength, tag.genes.earFlattenTip })
      end
    end
  end)

  it("change visibly with each ear gene", function()
    local tags =
      { ears = "rabbit", horns = "none", plumage = "none", tail = "puff", pattern = "solid", color = "ginger" }
    local genome = critter:random { seed = 1, tags = tags }
    local size, bounds = 48, { { -0.25, 0.4, -0.1 }, { 0.25, 0.75, 0.2 } }
    local function picture(name, value)
      local model <close> = genome:with({ genes = { ears = { [name] = value } } }):build { quality = "low" }
      return model:render({ size = size, yaw = -20, bounds = bounds }):pixels()
    end
    local genes, names = nil, {}
    for _, chromosome in ipairs(mg.list("chromosome", "critter")) do
      genes = chromosome.short == "ears" and chromosome.genes or genes
    end
    for name in pairs(genes) do
      names[#names + 1] = name
    end
    assert.equal(24, #names)
    for _, name in ipairs(names) do
      local least, most, changed = picture(name, genes[name].low), picture(name, genes[name].high), 0
      for i = 1, #least do
        changed = changed + (math.abs(least:byte(i) - most:byte(i)) > 16 and 1 or 0)
      end
      assert(changed >= 10, ("%s changes %d channels"):format(name, changed))
    end
  end)

  it("keep clear of each other and of the face in a spread of pairings of tags, within the budgets", function()
    local pairings = {}
    for first = 1, #CHROMOSOMES do
      for second = first + 1, #CHROMOSOMES do
        for _, one in ipairs(tags_of(CHROMOSOMES[first])) do
          for _, other in ipairs(tags_of(CHROMOSOMES[second])) do
            pairings[#pairings + 1] = { [CHROMOSOMES[first]] = one.short, [CHROMOSOMES[second]] = other.short }
          end
        end
      end
    end
    for seed = 1, #pairings, helpers.sweep(67, 1) do
      local options = { age = seed % 3, quality = seed % 2 == 0 and "low" or "medium" }
      assert_clear(critter:random { seed = seed, tags = pairings[seed] }, options)
    end
  end)

  local function wild(seed)
    local tags = {}
    for _, chromosome in ipairs(CHROMOSOMES) do
      local all = tags_of(chromosome)
      tags[chromosome] = all[1 + math.floor(core.random.unit(seed, chromosome) * #all)].short
    end
    return critter:random { seed = seed, tags = tags, wildness = 1 }
  end

  it("do so at full wildness too", function()
    for seed = 1, helpers.sweep(16, 600) do
      assert_clear(wild(seed), { age = seed % 3, quality = seed % 2 == 0 and "low" or "medium" })
    end
  end)

  it("are sound and attached at full wildness", function()
    for seed = 1, helpers.sweep(5, 300) do
      local genome, options = wild(seed), { age = seed % 3, quality = seed % 4 == 0 and "medium" or "low" }
      local model <close> = assert(genome:build(options))
      assert.same({}, soundness.problems(model), label(genome, options))
    end
  end)

  -- The least and the greatest value of one channel under the parts' vertices that pass a test.
  local function texels_under(genome, image_field, channel, is_wanted)
    local _, attached = parts.build(genome)
    local image, lists = attached.primitives[1].material[image_field], attached.primitives[1].geometry:lists()
    local pixels, least, most = image:pixels(), 255, 0
    for vertex = 0, #lists.uvs // 2 - 1 do
      if is_wanted(table.unpack(lists.positions, 3 * vertex + 1, 3 * vertex + 3)) then
        local column = math.floor(lists.uvs[2 * vertex + 1] * image.width)
        local row = math.floor(lists.uvs[2 * vertex + 2] * image.height)
        local value = pixels:byte(4 * (row * image.width + column) + channel)
        least, most = math.min(least, value), math.max(most, value)
      end
    end
    return least, most
  end

  it("carry the coat's stripes down the tail", function()
    local function contrast(pattern)
      local tags = { pattern = pattern, color = "ginger", tail = "fox", material = "matte", plumage = "none" }
      local genome = critter:random({ seed = 1, tags = tags }):with { genes = { tail = { tailDip = 0 } } }
      local least, most = texels_under(genome, "color_image", 2, function(_, _, z)
        return z < -0.2
      end)
      return most - least
    end
    assert.equal(0, contrast "solid")
    assert.is_above(contrast "tiger", 30)
  end)

  it("carry them over the backs of the ears", function()
    local function contrast(pattern)
      local tags = { pattern = pattern, ears = "rabbit", horns = "none", material = "matte", plumage = "none" }
      local genome = critter:random({ seed = 1, tags = tags }):with { genes = { ears = { earDip = 0, earCup = 0 } } }
      local least, most = texels_under(genome, "color_image", 2, function(_, y)
        return y > 0.53
      end)
      return most - least
    end
    assert.equal(0, contrast "solid")
    assert.is_above(contrast "zebra", 100)
  end)

  it("take a metal finish, but not in the cups of the ears", function()
    local tags = { material = "chrome", ears = "cat", horns = "none", plumage = "none" }
    local least, most = texels_under(critter:random { seed = 1, tags = tags }, "metal_rough_image", 3, function(_, y)
      return y > 0.45
    end)
    assert.equal(0, least)
    assert.is_above(most, 200)
  end)

  it("root a ruff on the chest and never on the head, whatever the face", function()
    local faces = tags_of "face"
    for i = 1, #faces, helpers.sweep(4, 1) do
      for age = 0, 2, 2 do
        local genome =
          critter:random { seed = i, tags = { face = faces[i].short, plumage = "ruff", ears = "cat", tail = "deer" } }
        local _, attached, body = parts.build(genome, { age = age, quality = "low" })
        local petals = 0
        for _, root in ipairs(attached.roots) do
          if root.item.chromosome == "plumage" then
            petals = petals + 1
            assert.is_below(root.frame.position[2], body.sockets.head.position[2] - 0.075 * body.sockets.head.scale)
          end
        end
        assert(petals >= 18, ("%s has %d of its 20 or 22 locks at age %d"):format(faces[i].short, petals, age))
      end
    end
  end)

  it("leave no bald patch in the back of a mane", function()
    local tags = { plumage = "mane", ears = "cat", horns = "none", tail = "deer" }
    for age = 0, 2, 2 do
      local model <close> = assert(critter:random({ seed = 1, tags = tags }):build { age = age, quality = "low" })
      local player <close>, head = model:player(), model:sockets().head
      for rise = -0.04, 0.041, 0.02 do
        local hit = player:raycast({ 0.01, head.position[2] + rise * head.scale[2], -1 }, { 0, 0, 1 })
        assert.equal("plumage", hit.part, ("%.2f above the middle at age %d"):format(rise, age))
      end
    end
  end)

  local function moving_joints(model, clip)
    local moving = {}
    for _, track in ipairs(clip.tracks) do
      local values = track.path == "rotation" and keyframes(track) or {}
      for i = 5, #values do
        if math.abs(values[i] - values[i - 4]) > 1e-4 then
          moving[model.scene.nodes[track.node].name] = true
        end
      end
    end
    return moving
  end

  it("move ears and tail in every clip", function()
    local model <close> = critter:random({ seed = 3 }):build { quality = "low" }
    for _, clip in ipairs(gait.clips(model)) do
      local moving = moving_joints(model, clip)
      assert(moving.ear_1_left and moving.ear_1_right and moving.tail_1, clip.name)
    end
  end)

  it("give way to the example's wings, which flap", function()
    local winged = mg.new()
    assert(winged.load "examples/wings")
    for _, kind in ipairs { "dragon", "angel" } do
      local genome = winged.species("critter"):random { seed = 1, tags = { wings = kind, plumage = "ruff" } }
      local model <close>, attached = parts.build(genome, { quality = "low" })
      local meshes = parts.by_chromosome(attached)
      assert.is_true(meshes.wings ~= nil and meshes.plumage == nil)
      assert.same({}, parts.collisions(model, attached))
      assert.same({}, soundness.problems(model))
      for _, clip in ipairs(gait.clips(model)) do
        local moving = moving_joints(model, clip)
        assert(moving.wing_left and moving.wing_tip_2_right, clip.name)
      end
    end
  end)
end)
