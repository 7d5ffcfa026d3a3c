-- The eyes' places, outlines and paint. The paint's u and v are in half-sizes from the centre of the iris.
local mix, smoothstep = math.mix, math.smoothstep

local eyes = {}

local WIDTH, HEIGHT = 0.335, 0.315 -- in the skull's units
local SPACING, OUTER_EDGE = 0.635, 0.955 -- in its half-widths; the eyes lie far enough round to show in profile
local FORESHORTENING = 0.72 -- the share of an eye's width that shows from the front

local OUTLINES = {
  round = {},
  almond = { square = -0.07, tilt = 0.05, lower = 0.94, lid = 0.19 },
  soft = { square = 0.09 },
  dome = { square = 0.05, lower = 0.82, lid = 0.16 },
}

---A formula that is 1 where `distance` is below 0, with an edge one texel wide.
local function within(distance)
  return ("(.5 - (%s) / (1.3 * texel))"):format(distance)
end

local function disc(u, v, radius)
  return within(("hypot(u - (%s), v - (%s)) - %s"):format(u, v, radius))
end

---A twinkle with four points.
local function twinkle(u, v, radius)
  return within(("(sqrt(abs(u - (%s))) + sqrt(abs(v - (%s))))^2 * .6 - %s * .6"):format(u, v, radius))
end

local WHITE = { 1, 0, 0 }

local GLINTS = ("max(%s, %s)"):format(disc("-.29", ".37", ".27"), disc(".36", "-.32", ".125"))

-- For each kind, the distance outside the pupil (whose own coordinates are p and q), any paint inside it, and
-- the catch-lights.
local PUPILS = {
  round = { edge = "hypot(p, q) - 1", glints = GLINTS },
  oval = { edge = "hypot(p * 1.45, q * .86) - 1", glints = GLINTS },
  wide = { edge = "hypot(p * .86, q * 1.12) - 1", glints = GLINTS },
  dewy = {
    edge = "hypot(p, q) - 1",
    glints = ("max(%s, %s, %s)"):format(
      disc("-.27", ".35", ".3"),
      disc(".34", "-.33", ".15"),
      disc(".02", "-.53", ".07")
    ),
  },
  starry = {
    edge = "hypot(p, q) - 1",
    glints = ("max(%s, %s, %s)"):format(
      twinkle("-.24", ".28", ".6"),
      disc("-.24", ".28", ".17"),
      disc(".37", "-.33", ".1")
    ),
  },
  heart = {
    edge = "hypot(p, q) - 1",
    inside = {
      color = { 0.72, 0.18, 5 },
      mask = within "(hypot(p * 1.3, q * 1.62 + .55 - .85 * sqrt(abs(p) * 1.3)) - .92) * .3",
    },
    glints = ("max(%s, %s)"):format(disc("-.36", ".45", ".19"), disc(".45", "-.38", ".1")),
  },
}

---The iris runs from dark under the lid to a glow at the bottom.
---@param pupil string
---@param size number the pupil's radius
---@param iris number[] OKLCH
---@return table paint
local function paint_of(pupil, size, iris)
  local chroma, hue = iris[2], iris[3]
  -- A dark yellow is olive, so warm irises darken towards brown.
  local deep_hue = (hue > 60 and hue < 125) and 55 or hue
  local kind = PUPILS[pupil]
  return {
    color = { 0.985, 0.004, 300 },
    let = { r = "hypot(u / .93, (v - .03) / 1.03)", p = "u / size", q = "(v - .06) / size" },
    values = { size = size },
    { color = { 0.8, 0.035, 300 }, mask = "smoothstep(.1, 1, v)" },
    {
      color = "iris",
      mask = within "r - 1",
      { color = { 0.89, chroma, hue + 8 }, mask = "smoothstep(.75, .12, hypot(u * .7, v + .78))" },
      {
        color = { 0.31, chroma * 0.65, deep_hue },
        mask = "max(smoothstep(-.25, .75, v), .9 * smoothstep(.86, 1, r))",
      },
      { color = { 0.17, 0.025, 340 }, mask = within(("(%s) * size"):format(kind.edge)), kind.inside },
      { color = WHITE, mask = kind.glints },
    },
  }
end

---Eyes sit higher above a snout, jowls, pouches or a grin.
---@param snout morphogen.Snout
---@return number height in the skull's units
local function lift_of(snout)
  local over_snout = smoothstep(0, 0.22, snout.total) * (0.1 + 0.4 * snout.spread)
  return math.max(over_snout, 0.13 * snout.jowls, 0.18 * smoothstep(0, 0.3, snout.pouch), 0.17 * snout.grin)
end

---The young have larger, lower eyes. Eyes fit between the muzzle and the side of the head, shrinking if they must.
---With no nose between them, they are larger.
---@param genes table
---@param context table
---@param skull morphogen.FaceSkull
---@param snout morphogen.Snout
---@param has_nose boolean
---@return table fields for the word `face`
function eyes.fields(genes, context, skull, snout, has_nose)
  local youth, tallness, unit = 1 - context.age / 2, math.sqrt(genes.eyeHeight), skull.unit
  local half_width = skull.radii[1] * genes.headWidth
  local usual = math.min(math.sqrt(skull.radii[1] * skull.radii[2]), 1.15 * unit) * (has_nose and 1 or 1.08)
  local inner, outer = ((has_nose and 0.16 or 0.08) + 0.13 * genes.muzzleWidth) * unit, OUTER_EDGE * half_width
  local largest = (outer - inner) * tallness / (2 * FORESHORTENING * WIDTH)
  local size = math.min(genes.eyeSize * (1 + 0.08 * youth) * usual, largest)
  local width, height = WIDTH * size / tallness, HEIGHT * size * tallness
  -- A long head, such as a fish's, has its eyes on its flanks, and so has a smooth one, whose profile has little else.
  local flanking = math.max(smoothstep(1, 1.12, skull.radii[3] / skull.radii[1]), 0.6 * snout.mound)
  local spacing, margin = SPACING * genes.eyeSpacing * mix(1, 1.17, flanking), FORESHORTENING * width
  local x = math.clamp(spacing * half_width, inner + margin, outer - margin * mix(1, 0.84, flanking))
  local y = (lift_of(snout) - (has_nose and 0.1 or 0.01) - 0.02 * youth) * unit
  local across = x / half_width
  local ahead = math.sqrt(1 - across * across)
  -- A small eye with a small pupil seems to stare, so small eyes get larger pupils.
  local pupil_size = mix(genes.pupilSize, 0.74, 0.6 * smoothstep(0.9, 0.74, genes.eyeSize))
  local outline = OUTLINES[genes.eyeShape]
  return {
    position = { x, y, ahead * skull.radii[3] },
    facing = { across / half_width * unit, 0, ahead / skull.radii[3] * unit },
    size = { width, height },
    square = outline.square,
    lower = outline.lower,
    lid = outline.lid,
    tilt = genes.eyeTilt + (outline.tilt or 0),
    lashes = genes.lashes,
    paint = paint_of(genes.pupil, pupil_size, context.palette.iris),
  }
end

return eyes
