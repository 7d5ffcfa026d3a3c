-- The small parts that stand out of a face, and so show from the side, where flat features are seen edge-on.
-- Lengths are in the skull's units.
local parts = {}

local IVORY, RED = { 0.99, 0.005, 90 }, { 0.64, 0.21, 15 }

local FURRY_NOSES = { button = true, kitten = true, puppy = true, dot = true, koala = true }

local GILL = {
  color = { 0.65, 0.2, 3 },
  { color = { 0.87, 0.08, 5 }, mask = "smoothstep(.2, .06, min(abs(v), 1 - abs(v))) * smoothstep(1, .7, t)" },
}
local NOSTRIL = { color = "coat", { color = "ink", mask = "smoothstep(1.1, .8, hypot(v / .16, (t - .76) / .14))" } }

---Which parts a face has. Whiskers belong with a mammal's nose, and the rest with a reptile's or with none.
---@param genes table
---@param nose string the kind that the face wears, which the body may have chosen
---@param context table
---@return { whiskers: boolean?, spines: boolean, tongue: boolean, scutes: boolean, gills: boolean }
function parts.of(genes, nose, context)
  local is_reptile = nose == "nostrils" and genes.nose == nose
  local is_grinning = genes.muzzleLength < -0.55 and genes.mouthWidth > 1.3
  local is_plumed = context.genes.plumage and context.genes.plumage.plumeRegion == "cheeks"
  -- A fish or a bug has no nose whatever its genes say, and has fins or legs where gills would grow.
  local is_own_choice = not (context.body.face and context.body.face.nose)
  return {
    whiskers = FURRY_NOSES[nose] and genes.cheekMarks == "whiskers",
    spines = is_reptile and genes.cheekTufts > 0.4,
    tongue = is_reptile and genes.muzzleBridge > 0.7,
    scutes = is_reptile and genes.muzzleLength > 1.2,
    gills = (nose == "none" or is_reptile) and is_grinning and is_own_choice and not is_plumed,
  }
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
    offset = { 0.4 * unit, -0.27 * unit, -0.18 * unit },
    direction = { 1, -0.05, -0.22 },
    facing = { -0.22, 0, -1 },
    count = 3,
    spread = 17,
    spacing = 0.06 * unit,
    length = 0.95 * unit,
    radius = { 0.014 * unit, 0.012 * unit, 0.005 * unit },
    bend = 52,
    detail = 0.4,
    finish = "gloss",
    paint = palette.coat[1] < 0.45 and IVORY or { 0.42, 0.05, 20 },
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
    offset = { skull.radii[1], -0.12 * unit, 0.15 * unit - skull.nose[3] },
    direction = { 0.75, 0, -1 },
    facing = { 1, 0, 0.75 },
    count = 3,
    spread = 26,
    spacing = 0.15 * unit,
    sizes = { 0.75, 1, 0.75 },
    sink = 0.05 * unit,
    length = 0.48 * unit,
    radius = { 0.11 * unit, 0.08 * unit, 0.015 * unit },
    detail = 0.5,
    finish = "gloss",
    paint = "horn",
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

---Two rows of bumps run back along a crocodile's snout. The first pair are its nostrils.
---@param unit number
---@param snout morphogen.Snout
---@return table[]
function parts.scutes(unit, snout)
  local function bump(across, back, radius, paint)
    return ball {
      name = "scutes",
      socket = "nose",
      mirror = true,
      offset = { across * unit, 0.25 * unit, -(0.17 + back * snout.total) * unit },
      direction = { 0, 1, 0 },
      radius = radius * unit,
      detail = 0.5,
      paint = paint,
    }
  end
  return { bump(0.19, 0, 0.11, NOSTRIL), bump(0.1, 0.27, 0.055, "coat"), bump(0.1, 0.54, 0.055, "coat") }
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
    offset = { skull.radii[1], -0.05 * unit, 0.15 * unit - skull.nose[3] },
    direction = { 0.9, 0.1, -1 },
    facing = { 1, 0, 0.9 },
    count = 3,
    spread = 32,
    spacing = 0.15 * unit,
    sizes = { 0.85, 1, 0.85 },
    length = 0.54 * unit,
    radius = { 0.05 * unit, 0.13 * unit, 0.14 * unit, 0.07 * unit },
    ridges = { count = 4, depth = 0.2 },
    flat = 0.45,
    detail = 0.55,
    paint = GILL,
  }
end

return parts
