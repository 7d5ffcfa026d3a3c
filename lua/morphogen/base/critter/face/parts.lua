-- The small parts that stand out of a face, and so show from the side, where flat features are seen edge-on.
-- Lengths are in the skull's units.
local fan = include "../../common/fan.lua"

local parts = {}

local IVORY, RED = { 0.99, 0.005, 90 }, { 0.64, 0.21, 15 }

local FURRY_NOSES = { button = true, kitten = true, puppy = true, dot = true, koala = true }

-- Pale barbs slant out from the middle of a gill, as on a feather.
local GILL = {
  color = { 0.74, 0.16, 355 },
  let = { barb = "sin(1500 * t - 420 * abs(sin(180 * v)))" },
  { color = { 0.9, 0.06, 350 }, mask = "smoothstep(.2, .7, barb) * smoothstep(.1, .3, t)" },
}
local FIN = {
  color = "plumage",
  { color = "plumage_tip", mask = "smoothstep(.4, 1.1, t) * smoothstep(.1, .35, ray)" },
  { color = "coat", mask = "smoothstep(.38, .08, t)" },
}
local NOSTRIL = { color = "coat", { color = "ink", mask = "smoothstep(1.1, .8, hypot(v / .16, (t - .76) / .14))" } }

---Which parts a face has. Whiskers and tufts belong with a mammal's nose, and the rest with a reptile's or with none.
---@param genes table
---@param nose string the kind that the face wears, which the body may have chosen
---@param snout morphogen.Snout
---@param context table
---@return table<"whiskers"|"tufts"|"spines"|"tongue"|"nostrils"|"gills"|"fins", boolean?>
function parts.of(genes, nose, snout, context)
  local is_reptile = nose == "nostrils" and genes.nose == nose
  local is_plumed = context.genes.plumage and context.genes.plumage.plumeRegion == "cheeks"
  -- A body that chooses the nose, such as a fish's or a bug's, has other things where these would grow.
  local has_free_cheeks = not is_plumed and not (context.body.face and context.body.face.nose)
  return {
    whiskers = FURRY_NOSES[nose] and genes.cheekMarks == "whiskers",
    tufts = FURRY_NOSES[nose] and genes.cheekTufts > 0.25 and has_free_cheeks,
    spines = is_reptile and genes.cheekTufts > 0.4 and snout.grin < 0.5,
    tongue = is_reptile and genes.muzzleBridge > 0.7,
    nostrils = is_reptile and genes.muzzleLength > 1.2,
    gills = (nose == "none" or is_reptile) and snout.grin >= 0.5 and has_free_cheeks,
    fins = nose == "pout" and has_free_cheeks,
  }
end

---The side of the head, from the socket `nose`.
---@param skull morphogen.FaceSkull
---@param up number in units
---@param ahead number of the head's centre, in units
---@return number[]
local function on_cheek(skull, up, ahead)
  return { skull.radii[1], up * skull.unit, ahead * skull.unit - skull.nose[3] }
end

---Three whiskers fan back over each cheek.
---@param unit number
---@param palette table
---@return table
function parts.whiskers(unit, palette)
  return sweep {
    name = "whiskers",
    socket = "nose",
    mirror = true,
    offset = { 0.46 * unit, -0.3 * unit, -0.2 * unit },
    direction = { 1, -0.04, -0.2 },
    facing = { -0.22, 0, -1 },
    count = 3,
    spread = 15,
    spacing = 0.055 * unit,
    length = 0.78 * unit,
    radius = { 0.013 * unit, 0.011 * unit, 0.006 * unit },
    bend = 30,
    detail = 0.4,
    finish = "gloss",
    paint = palette.coat[1] < 0.45 and IVORY or { 0.56, 0.04, 20 },
  }
end

---Three soft locks of fur sweep back from each cheek.
---@param skull morphogen.FaceSkull
---@param amount number from 0 to 1
---@return table
function parts.tufts(skull, amount)
  local size = math.mix(0.5, 1, amount) * skull.unit
  return sweep {
    name = "cheek_tufts",
    socket = "nose",
    mirror = true,
    offset = on_cheek(skull, -0.17, 0.2),
    direction = { 0.8, -0.12, -1 },
    facing = { 1, 0, 0.8 },
    count = 3,
    spread = 20,
    spacing = 0.15 * size,
    sizes = { 0.8, 1, 0.8 },
    sink = 0.08 * size,
    length = 0.56 * size,
    radius = { 0.13 * size, 0.15 * size, 0.09 * size, 0.015 * size },
    flat = 0.6,
    detail = 0.5,
    paint = "belly",
  }
end

---A dragon has spines on its cheeks where a furry face has tufts, and a horn on its nose.
---@param skull morphogen.FaceSkull
---@return table[]
function parts.spines(skull)
  local unit = skull.unit
  local cheeks = sweep {
    name = "cheek_spines",
    socket = "nose",
    mirror = true,
    offset = on_cheek(skull, -0.12, 0.15),
    direction = { 0.75, 0, -1 },
    facing = { 1, 0, 0.75 },
    count = 3,
    spread = 26,
    spacing = 0.2 * unit,
    sizes = { 0.75, 1, 0.75 },
    sink = 0.05 * unit,
    length = 0.45 * unit,
    radius = { 0.12 * unit, 0.02 * unit },
    flat = 0.6,
    detail = 0.6,
    finish = "gloss",
    paint = { color = "plumage", { color = "plumage_tip", mask = "smoothstep(.4, 1.1, t)" } },
  }
  local horn = sweep {
    name = "nose_horn",
    socket = "nose",
    offset = { 0, 0.2 * unit, -0.11 * unit },
    direction = { 0, 1, 0.75 },
    facing = { 0, 0, -1 },
    sink = 0.02 * unit,
    length = 0.26 * unit,
    radius = { 0.1 * unit, 0.07 * unit, 0.018 * unit },
    bend = 45,
    detail = 0.6,
    finish = "gloss",
    paint = "horn",
  }
  return { cheeks, horn }
end

---A forked tongue. Its prongs part on a slant, so that the fork shows from the front and from the side.
---@param unit number
---@param drop number metres from the socket `nose` down to the lips
---@return table
function parts.tongue(unit, drop)
  local function prong(side)
    return sweep {
      direction = { 0.45 * side, 1, 0.6 * side },
      length = 0.14 * unit,
      radius = { 0.032 * unit, 0.014 * unit },
      detail = 0.4,
      finish = "gloss",
      paint = RED,
    }
  end
  return sweep {
    name = "forked_tongue",
    socket = "nose",
    offset = { 0, -drop - 0.015 * unit, 0 },
    direction = { 0, -0.35, 1 },
    facing = { 0, 1, 0 },
    length = 0.21 * unit,
    radius = { 0.05 * unit, 0.036 * unit },
    flat = 0.7,
    bend = { -20, 55 },
    detail = 0.5,
    finish = "gloss",
    paint = RED,
    prong(1),
    prong(-1),
  }
end

---A crocodile's nostrils stand on the end of its snout.
---@param unit number
---@return table
function parts.nostrils(unit)
  return ball {
    name = "raised_nostrils",
    socket = "nose",
    mirror = true,
    offset = { 0.17 * unit, 0.25 * unit, -0.19 * unit },
    direction = { 0, 1, 0 },
    sink = 0.035 * unit,
    radius = 0.12 * unit,
    detail = 0.9,
    paint = NOSTRIL,
  }
end

---An axolotl's three frilled gills fan back from each cheek.
---@param skull morphogen.FaceSkull
---@return table
function parts.gills(skull)
  local unit = skull.unit
  return sweep {
    name = "cheek_gills",
    socket = "nose",
    mirror = true,
    offset = on_cheek(skull, 0.12, 0.05),
    direction = { 1, 0.3, -0.9 },
    facing = { 0.9, 0, 1 },
    count = 3,
    spread = 30,
    spacing = 0.17 * unit,
    sizes = { 0.88, 1, 0.88 },
    sink = 0.04 * unit,
    length = 0.68 * unit,
    radius = { 0.045 * unit, 0.14 * unit, 0.13 * unit, 0.02 * unit },
    flat = 0.3,
    detail = 0.6,
    paint = GILL,
  }
end

---A guppy has a small fin behind each cheek.
---@param skull morphogen.FaceSkull
---@return table
function parts.fins(skull)
  local unit = skull.unit
  return fan.part({ spread = 95, lobes = 4, scallop = 0.12, columns = 16, root = 0.2 }, {
    name = "cheek_fins",
    socket = "nose",
    mirror = true,
    offset = on_cheek(skull, -0.08, 0.12),
    direction = { 0.85, 0, -1 },
    facing = { 1, 0, 0.85 },
    length = 0.52 * unit,
    thickness = 0.1 * unit,
    paint = FIN,
  })
end

return parts
