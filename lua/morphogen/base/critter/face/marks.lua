-- What a face paints on the coat, in the skull's coordinates, where the skull is the unit ball. The names `eye`,
-- `level` and `cheek` are where this individual's features lie: the first outward from the middle, and the others as
-- heights.
local marks = {}

local DARK_COAT = 0.62 -- the lightness below which ink is hard to see

---A formula that is below 1 inside an ellipsoid on the front of the head. A snout counts as the skin it grows from.
local function ellipsoid(x, y, z, width, height, depth)
  local formula = "((abs(skull_x) - %s) / %s)^2 + ((skull_y + %s) / %s)^2 + ((min(skull_z, 1.1) - %s) / %s)^2"
  return formula:format(x, width, y, height, z, depth)
end

local CHEEK, MUZZLE =
  ellipsoid(".556", ".586", ".536", ".617", ".443", ".714"), ellipsoid(0, ".586", ".82", ".32", ".45", ".86")
local JOWLS = ("smoothstep(1.1, .9, min(%s, %s))"):format(CHEEK, MUZZLE)
local CHIN = ("smoothstep(1.08, .92, %s)"):format(ellipsoid(0, ".557", ".79", ".41", ".46", ".72"))
local FRONT = "smoothstep(.13, .34, skull_z)"
local HEART = "smoothstep(1.07, .93, ((abs(skull_x) - .42) / .5)^2 + ((skull_y + .08) / .64)^2)"
local BLAZE = [[smoothstep(.012, -.012,
  abs(skull_x) + .025 - .13 * sqrt(clamp((.657 - skull_y) / .32)) - 1.7 * max(.18 - skull_y, 0)^2)]]

-- Every face names these same formulas, and they read only the skin, so each is worked out once for a species.
local AREAS = {
  pale_jowls = JOWLS,
  pale_chin = CHIN,
  pale_jaw = "pale_jowls * smoothstep(.02, -.02, skull_y + .5 - .3 * smoothstep(.25, 1, abs(skull_x)))",
  pale_heart = ("max(pale_jowls, %s * %s)"):format(FRONT, HEART),
  pale_blaze = ("max(pale_jowls, %s * %s)"):format(FRONT, BLAZE),
}

local PALE_AREAS = {
  cheeks = "pale_jowls",
  muzzle = "pale_chin",
  heart = "pale_heart",
  blaze = "pale_blaze",
  jaw = "pale_jaw",
  patches = "pale_jowls",
}

---A colour that is well darker than the coat. A dark yellow is olive, so warm coats darken towards brown.
---@param palette table
---@param lightness number
---@return number[]
local function dark(palette, lightness)
  local coat = palette.coat
  return { lightness, math.min(coat[2], 0.3 * lightness), coat[3] > 50 and coat[3] < 135 and 50 or coat[3] }
end

-- How far round the head a point lies from the middle of the eye, outward.
local ROUND_EYE = ".8 * abs(skull_x) - .6 * skull_z - 1.25 * (eye - .65)"

---Patches droop outward like teardrops, and are darker than the coat. Round or bright ones look like goggles.
local function patches(palette)
  local coat, marking = palette.coat, palette.marking
  local color = marking[1] < coat[1] - 0.25 and marking or dark(palette, math.max(coat[1] - 0.32, 0.25))
  return {
    mask = "skull_z > 0 and abs(skull_y) < .75",
    let = { s = ROUND_EYE .. " - .04 + .2 * t", t = "skull_y - level + .03" },
    { color = color, mask = "smoothstep(1.12, .88, (s / (.44 - .06 * t))^2 + (t / .47)^2)" },
  }
end

-- Two furrows arch over the forehead.
local WRINKLES = [[(skull_z > .2) * smoothstep(1.7, .2,
  ((abs(skull_y - .56 + .35 * skull_x^2) - .055) / .02)^2 + (skull_x / .34)^4)]]

---A pug's jowls are pale, since dark ones look bruised in the shade under the head. Its smudge lies round its nose.
local function smudge(palette)
  local color = dark(palette, math.clamp(palette.coat[1] - 0.17, 0.56, 0.68))
  return {
    { color = "belly", mask = ("smoothstep(1.15, .9, %s)"):format(ellipsoid(0, ".56", "1", ".48", ".42", ".75")) },
    { color = color, mask = ("smoothstep(1.2, .8, %s)"):format(ellipsoid(0, ".22", "1", ".3", ".2", ".6")) },
    { color = dark(palette, palette.coat[1] - 0.2), mask = WRINKLES },
  }
end

---@param kind string
---@param palette table
---@return table paint
local function mask_paint(kind, palette)
  if kind == "smudge" then
    return smudge(palette)
  end
  return { { color = "belly", mask = PALE_AREAS[kind] }, kind == "patches" and patches(palette) or nil }
end

-- `s` runs round the cheek, so that a mark keeps its shape both from the front and from the side.
local ON_CHEEK = { s = ".58 * abs(skull_x) - .72 * skull_z - eye + .61", t = ".864 * (skull_y - cheek)" }
local BLUSH = { color = "blush", mask = "blush * smoothstep(1.5, .15, (s / .2)^2 + (t / .11)^2)" }
local CHEEK_MARKS = {
  freckles = {
    color = { 0.58, 0.1, 35 },
    let = {
      nearest = "min(hypot(s + .11, t), hypot(s + .01, t + .055), hypot(s - .06, t - .02), hypot(s - .16, t + .03))",
    },
    mask = ".55 * smoothstep(.029, .018, nearest)",
  },
  flush = {
    color = { 0.68, 0.16, 10 },
    let = { stroke = "abs(abs(abs(s + .012 - .3 * t) - .034) - .034)" },
    mask = ".45 * smoothstep(1.4, .4, (stroke / .014)^2 + (t / .046)^2)",
  },
  whiskers = {
    color = { 0.45, 0.05, 20 },
    let = { stroke = "abs(t - .012 - .1 * s) - .034 - .14 * s" },
    mask = ".75 * smoothstep(1.5, .5, (stroke / .0086)^2 + ((s - .05) / .117)^4)",
  },
}

---A badge with a rim, so that it shows on any coat. `edge` is the distance outside it, in `p` and `q`.
local function badge(edge, color, rim)
  return {
    let = { p = "abs(s - .07) / .165", q = "(t + .01) / .15", edge = edge },
    { color = rim, mask = "smoothstep(.2, .12, edge)" },
    { color = color, mask = "smoothstep(.05, -.03, edge)" },
  }
end

-- Shaped pupils are too small to read from the side, so the cheek repeats them.
local BADGES = {
  starry = badge(
    "min(max(.951 * p + .309 * q, .588 * p - .809 * q), max(q, .588 * p - .809 * q),\z
      max(.951 * p + .309 * q, -.588 * p - .809 * q)) - .33",
    { 0.91, 0.17, 95 },
    { 0.66, 0.16, 55 }
  ),
  heart = badge("(hypot(p * 1.05, q * 1.2 + .3 - .7 * sqrt(p)) - .85) * .8", { 0.63, 0.23, 12 }, { 0.97, 0.02, 10 }),
}

-- The skin blushes into the flat end of a pig's snout, so that the two are one.
local SNOUT = {
  color = { 0.8, 0.11, 10 },
  mask = ("smoothstep(1.3, .3, %s)"):format(ellipsoid(0, ".26", "1.05", ".27", ".3", ".6")),
}

---The lids wear the skin that the open eyes hide. On a dark coat it is made paler, so that a shut eye's line shows.
local LIDS = {
  mask = "skull_z > .2 and abs(skull_y - level) < .45",
  {
    color = "belly",
    let = {
      across = ROUND_EYE .. " + .05",
      r = "1.15 * hypot(across / eye_width, (skull_y - level + .04) / eye_height)",
    },
    mask = ".65 * smoothstep(1, .7, r)",
  },
}

---@param kind string what is drawn on the blush
---@param pupil string
---@return table paint
local function cheeks(kind, pupil)
  local zone = "skull_z > 0 and abs(skull_y - cheek) < .28 and abs(skull_x) > .37"
  return { mask = zone, { let = ON_CHEEK, BLUSH, BADGES[pupil] or CHEEK_MARKS[kind] } }
end

---@param context table
---@return string? name of the coat's pattern
function marks.pattern_of(context)
  return context.genes.pattern and context.genes.pattern.patternName
end

---The mask of the genes, unless it would not suit this nose or this coat.
---@param genes table
---@param context table
---@param nose string
---@return string
function marks.mask_of(genes, context, nose)
  -- A larger pale area would cover a panda's eye patches.
  if marks.pattern_of(context) == "panda" then
    return "cheeks"
  end
  -- A reptile's snout has the colour of its coat, and only its jaw is pale.
  if nose == "nostrils" and genes.mask == "cheeks" and genes.muzzleLength > 0.3 then
    return "jaw"
  end
  -- A muzzle's patch makes no sense with no nose on it.
  if nose == "none" and (genes.mask == "muzzle" or genes.mask == "smudge") then
    return "cheeks"
  end
  -- Eyes are lost in a dark coat, unless something pale lies beside them.
  local is_bare = genes.mask == "muzzle" or genes.mask == "patches" or genes.mask == "smudge"
  return is_bare and context.palette.coat[1] < 0.55 and "heart" or genes.mask
end

---@param genes table
---@param context table
---@param skull morphogen.FaceSkull
---@param eye_fields table
---@param kinds { mask: string, nose: string, cheeks: string }
---@return table paint
function marks.paint(genes, context, skull, eye_fields, kinds)
  local mask = kinds.mask
  local has_dark_lids = context.palette.coat[1] < DARK_COAT or mask == "patches" or marks.pattern_of(context) == "panda"
  local level = eye_fields.position[2] / skull.radii[2]
  return {
    let = AREAS,
    values = {
      eye = eye_fields.position[1] / genes.headWidth / skull.radii[1],
      level = level,
      cheek = level - (mask == "patches" and 0.24 or 0.11) - eye_fields.size[2] / skull.radii[2],
      eye_width = eye_fields.size[1] / skull.radii[1],
      eye_height = eye_fields.size[2] / skull.radii[2],
      blush = genes.blush,
    },
    mask_paint(mask, context.palette),
    has_dark_lids and LIDS or {},
    cheeks(kinds.cheeks, genes.pupil),
    kinds.nose == "snout" and SNOUT or nil,
  }
end

---Brows must stand out from what lies under them, for a mood is read from them.
---@param genes table
---@param palette table
---@param mask string
---@return morphogen.Color
function marks.brow_color(genes, palette, mask)
  local lightness = mask == "heart" and palette.belly[1] or palette.coat[1]
  local is_pale = lightness < (genes.brows == "dots" and 0.7 or 0.56)
  return is_pale and "belly" or dark(palette, math.clamp(lightness - 0.38, 0.3, 0.46))
end

return marks
