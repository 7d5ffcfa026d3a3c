local core = require "morphogen.core"
local helpers = require "spec.helpers"
local morphogen = require "morphogen"
local soundness = require "spec.helpers.soundness"
local tables = require "morphogen.support.tables"
local vector = require "morphogen.support.vector"

local mg = morphogen.new()
local critter = mg.species "critter"
local PLAIN = { ears = "bear", horns = "none", plumage = "none", tail = "puff", pattern = "solid", material = "matte" }

local function pet_with(face, seed)
  return critter:random({ seed = seed or 1, tags = PLAIN }):with { tags = { face = face }, seed = seed or 1 }
end

local function meshes_of(model)
  local meshes = model.scene.meshes
  assert.same({ "body", "face" }, { meshes[1].name, meshes[2].name })
  return meshes[1].primitives[1].geometry, meshes[2].primitives[1].geometry
end

-- The face's vertices under an expression.
local function expressed(model, weights)
  local lists, points = select(2, meshes_of(model)):lists(), {}
  for target, name in ipairs(model.scene.meshes[2].target_names) do
    for i, offset in ipairs(weights[name] and lists.targets[target] or {}) do
      lists.positions[i] = lists.positions[i] + weights[name] * offset
    end
  end
  for first = 1, #lists.positions, 3 do
    points[#points + 1] = { table.unpack(lists.positions, first, first + 2) }
  end
  return points
end

local EXPRESSIONS = {
  {},
  { open = 1, smile = 1, look_up = 1 },
  { open = 0.5, look_left = 1 },
  { sad = 1 },
  { joyful = 0.5 },
  { sleepy = 1 },
  { scared = 1 },
}

local BEAKS = tables.set_of { "beak", "hook", "bill", "pout" }

-- Only the lens and the inside of the lips have these tiles of the texture. A beak's root is sunk on purpose.
local function must_show(u, v, has_beak)
  return u < 0.75 or not has_beak and v > 0.3125 and v < 0.625
end

local function check_lies_on_skin(genome, age, deepest)
  local model <close> = assert(genome:build { age = age })
  local skin, face = meshes_of(model)
  local surface <close> = core.mesh.surface(skin)
  local uvs, nose = face:lists().uvs, genome:genes().face.nose
  for number, weights in ipairs(EXPRESSIONS) do
    for i, point in ipairs(expressed(model, weights)) do
      if must_show(uvs[2 * i - 1], uvs[2 * i], BEAKS[nose]) then
        local nearest, normal = surface:nearest(point)
        local height = vector.dot(vector.subtract(point, nearest), normal)
        if height < -deepest or height > 0.015 then
          local where = ("expression %d of a %s at age %d"):format(number, genome:tags().face, age)
          error(("%s is %g from the skin at (%.3f, %.3f, %.3f)"):format(where, height, table.unpack(point)))
        end
      end
    end
  end
  assert.same({}, soundness.mesh_problems({ face, skin }, { floating = false }))
end

describe("the face chromosome", function()
  local tags = mg.list("tag", "critter.face")

  it("has a dozen tags that differ in the form of the head", function()
    assert.is_at_least(#tags, 12)
    local heads = {}
    for i, tag in ipairs(tags) do
      heads[i] = meshes_of(pet_with(tag.short):build { quality = "low" }):lists().positions
      for other = 1, i - 1 do
        local farthest = 0
        for place, value in ipairs(heads[i]) do
          farthest = math.max(farthest, math.abs(value - heads[other][place]))
        end
        assert(farthest > 0.002, tag.short .. " is too like " .. tags[other].short)
      end
    end
  end)

  it("has no gene that does nothing", function()
    local pet = pet_with "cub"
    local genes = require("morphogen.content").get(getmetatable(mg).world, "chromosome", "critter.face").genes
    for name, gene in pairs(genes) do
      local seen = {}
      for _, value in ipairs(gene.choices or { gene.low, gene.high }) do
        local model <close> = pet:with({ genes = { face = { [name] = value } } }):build { quality = "low" }
        local body, face = meshes_of(model)
        local materials = model.scene.materials
        local look = body:hash() .. face:hash() .. materials[1].color_image:hash() .. materials[2].color_image:hash()
        look = look .. model:stats().triangles
        assert(not seen[look], ("%s = %s changes nothing"):format(name, value))
        seen[look] = true
      end
    end
  end)

  it("keeps the eyes and mouth of sample faces on the skin, at rest and in six expressions", function()
    for i = 1, helpers.sweep(2, 3 * #tags) do
      check_lies_on_skin(pet_with(tags[i * 5 % #tags + 1].short, i), i % 3, 0.002)
    end
  end)

  it("does so at sample corners of the genes' bounds, where a snout or a cheek may cover the rim of an eye", function()
    local genes = require("morphogen.content").get(getmetatable(mg).world, "chromosome", "critter.face").genes
    for seed = 1, helpers.sweep(2, 100) do
      local values = {}
      for name, gene in pairs(genes) do
        local options = gene.choices or { gene.low, gene.high }
        values[name] = options[1 + math.floor(core.random.unit(seed, name) * #options)]
      end
      check_lies_on_skin(pet_with("cub"):with { genes = { face = values } }, seed % 3, 0.008)
    end
  end)
end)

describe("a face's profile", function()
  -- How far the face reaches ahead of the centre of the head, in the sculpt's metres.
  local function reach(model, mesh)
    local head = model:sockets().head
    return (select(2, mesh:bounds())[3] - head.position[3]) / head.scale[1]
  end

  it("draws a snout out of the skin, further with age, and takes the socket `nose` along", function()
    local flat <close> = pet_with("axolotl"):build { quality = "low" }
    local cub <close> = pet_with("fox"):build { quality = "low", age = "baby" }
    local fox <close> = pet_with("fox"):build { quality = "low" }
    assert.is_above(reach(cub, (meshes_of(cub))), reach(flat, (meshes_of(flat))) + 0.02)
    assert.is_above(reach(fox, (meshes_of(fox))), reach(cub, (meshes_of(cub))) + 0.015)
    assert.near(select(2, meshes_of(fox):bounds())[3], fox:sockets().nose.position[3], 0.004)
  end)

  -- How far the lips run back, in the sculpt's metres. They are what a smile moves.
  local function depth_of_lips(genome)
    local model <close> = genome:with({ genes = { face = { mouthOpen = 0, temper = "bright" } } }):build()
    local front, back, rest = -1, 1, expressed(model, {})
    for i, point in ipairs(expressed(model, { smile = 1 })) do
      if vector.distance(point, rest[i]) > 1e-5 then
        front, back = math.max(front, rest[i][3]), math.min(back, rest[i][3])
      end
    end
    return (front - back) / model:sockets().head.scale[1]
  end

  it("runs the lips back along a snout, and round a grin or the face of a fish or a bug", function()
    assert.is_above(depth_of_lips(pet_with "croc"), 0.06)
    assert.is_above(depth_of_lips(pet_with "axolotl"), 0.025)
    for _, species in ipairs { "fish", "bug" } do
      assert.is_above(depth_of_lips(mg.species(species):random { seed = 1, tags = { face = "cub" } }), 0.015, species)
    end
  end)

  it("shows an eye from the side at least half as wide as it is tall", function()
    for _, face in ipairs { "cub", "axolotl", "teddy" } do
      local model <close> = pet_with(face):build { quality = "low" }
      local lists, low, high = select(2, meshes_of(model)):lists(), { 1, 1, 1 }, { -1, -1, -1 }
      for i, point in ipairs(expressed(model, {})) do
        for axis = 2, lists.uvs[2 * i - 1] < 0.75 and 3 or 0 do
          low[axis], high[axis] = math.min(low[axis], point[axis]), math.max(high[axis], point[axis])
        end
      end
      assert.is_above((high[3] - low[3]) / (high[2] - low[2]), 0.5, face)
    end
  end)

  it("has whiskers, tufts, spines, a tongue, nostrils, gills or fins only with the nose that they suit", function()
    local function triangles(face, nose)
      local model <close> = pet_with(face):with({ genes = { face = { nose = nose } } }):build { quality = "low" }
      local count = 0
      for _, primitive in ipairs(model.scene.meshes[3].primitives) do
        count = count + #primitive.geometry:lists().triangles
      end
      return count
    end
    local noses = { kitten = "kitten", dragon = "nostrils", snake = "nostrils", croc = "nostrils", axolotl = "none" }
    noses.fox, noses.guppy = "puppy", "pout"
    for face, nose in pairs(noses) do
      assert.is_above(triangles(face, nose), triangles(face, "beak"), face)
    end
  end)

  it("has a bill that stands clear of the skin, and opens", function()
    local model <close> = pet_with("duckling"):with({ genes = { face = { mouthOpen = 0 } } }):build()
    local skin, face = meshes_of(model)
    assert.is_above(reach(model, face), reach(model, skin) + 0.05)
    local drop, rest = 0, expressed(model, {})
    for i, point in ipairs(expressed(model, { open = 1 })) do
      drop = math.max(drop, rest[i][2] - point[2])
    end
    assert.is_above(drop, 0.015)
  end)
end)

describe("a bird's beak", function()
  local function color_on(hue)
    local color = { coatHue = hue, coatLightness = 0.79, coatChroma = 0.15 }
    local bird = mg.species("bird"):random { seed = 1, tags = { pattern = "solid" } }
    local genes = { color = color, beak = { beakColor = "orange" } }
    local model <close> = bird:with({ genes = genes }):build { quality = "low" }
    local image = model.scene.materials[2].color_image
    -- This texel is on the upper mandible, in the nose's tile.
    local first = 4 * (image.height // 10 * image.width + image.width * 15 // 16) + 1
    return { image:pixels():byte(first, first + 2) }
  end

  it("has the colour of its gene, unless the coat has that colour too", function()
    assert.same(color_on(240), color_on(160))
    assert.is_above(vector.distance(color_on(240), color_on(62)), 40)
  end)
end)

describe("the shared face on a mod's body", function()
  -- A species that is only a head, of some radius.
  local function build(radius, more)
    local world = morphogen.new()
    local center = { 0, 2 * radius, 0 }
    local body = {
      cell = radius / 9,
      joints = { { name = "head", position = center } },
      shapes = { { name = "egg", joints = { "head" }, center = center, radii = { radius, 1.2 * radius, radius } } },
    }
    assert(world.define {
      { kind = "species", name = "blob", body = tables.merged(body, more or {}) },
      { kind = "chromosome", name = "blob.face", like = "critter.face" },
    })
    local genes = { face = { eyeSize = 1, temper = "bright" } }
    return world.species("blob"):random({ seed = 1, tags = { face = "fox" } }):with({ genes = genes }):build()
  end

  it("is the same face on a head of a centimetre and one of two metres", function()
    local boxes = {}
    for i, radius in ipairs { 0.005, 1 } do
      local low, high = select(2, meshes_of(assert(build(radius)))):bounds()
      boxes[i] = { vector.scale(low, 1 / radius), vector.scale(high, 1 / radius) }
    end
    assert.is_above(boxes[1][2][3], 1.2)
    assert.is_below(vector.distance(boxes[1][1], boxes[2][1]), 0.02)
    assert.is_below(vector.distance(boxes[1][2], boxes[2][2]), 0.02)
  end)

  it("leaves the skin alone for a body that has its own nose", function()
    assert.near(0.1, select(2, meshes_of(assert(build(0.1, { face = { nose = "own" } }))):bounds())[3], 0.002)
  end)

  it("says what to add to a body with no head, and which noses there are", function()
    local headless = { joints = { { name = "root", position = { 0, 0, 0 } } } }
    headless.shapes = { { name = "egg", joints = { "root" }, center = { 0, 0.1, 0 }, radii = { 0.1, 0.1, 0.1 } } }
    assert.matches("set body.head to one of", select(2, build(0.1, headless)))
    assert.matches(
      'unknown face.nose, "trunk"; use one of .*beak',
      select(2, build(0.1, { face = { nose = "trunk" } }))
    )
  end)
end)

describe("a critter, as it grows,", function()
  local function heads_tall(figure, age)
    local genes = { face = { figure = figure, headHeight = 1 } }
    local model <close> = pet_with("cub"):with({ genes = genes }):build { age = age, quality = "low" }
    local height = select(2, meshes_of(model):bounds())[2]
    return height / (2 * (height - model:sockets().head.position[2])), height
  end

  it("goes from one and a half heads tall to over 2.2, in every figure", function()
    assert.near(1.5, heads_tall("usual", "baby"), 0.1)
    assert.near(1.9, heads_tall("usual", "teen"), 0.1)
    for _, figure in ipairs { "usual", "slender", "sturdy", "plump", "long" } do
      local heads, height = heads_tall(figure, "adult")
      assert.is_at_least(heads, 2.2, figure)
      assert.near(0.48, height, 0.012)
    end
  end)
end)

describe("a face's morph targets", function()
  local model = pet_with("cub"):build { quality = "low" }
  local rest = expressed(model, {})

  -- The mean offset of the vertices that a target moves, and the box that they end in.
  local function effect(name)
    local sum, count, low, high = { 0, 0, 0 }, 0, { 1, 1 }, { -1, -1 }
    for i, point in ipairs(expressed(model, { [name] = 1 })) do
      if vector.distance(point, rest[i]) > 1e-5 then
        sum, count = vector.add(sum, vector.subtract(point, rest[i])), count + 1
        for axis = 1, 2 do
          low[axis], high[axis] = math.min(low[axis], point[axis]), math.max(high[axis], point[axis])
        end
      end
    end
    return vector.scale(sum, 1 / count), low, high
  end

  it("shut one eye each, into a low arc", function()
    local _, low, high = effect "blink_left"
    assert.is_above(low[1], 0)
    assert.is_below(high[2] - low[2], 0.035)
    assert.is_above(high[1] - low[1], 0.05)
    assert.is_below(select(3, effect "blink_right")[1], 0)
  end)

  it("turn both eyes the same way", function()
    local left, low, high = effect "look_left"
    assert.is_above(left[1], 0.002)
    assert.is_below(low[1], 0)
    assert.is_above(high[1], 0)
    assert.is_below(effect("look_right")[1], -0.002)
  end)

  it("drop the jaw and lift the lips", function()
    assert.is_below(effect("open")[2], 0)
    assert.is_above(effect("smile")[2], 0)
  end)
end)
