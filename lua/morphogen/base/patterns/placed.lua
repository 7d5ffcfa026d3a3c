-- Patterns with a top and a middle, to be laid on a body just once. The tile is a critter seen from the front:
-- 0.512 metres square, with the ground at its foot.

-- Metres from the middle, and up from the ground.
local SIDE = { name = "side", formula = "abs(x - .5) * .512" }
local HEIGHT = { name = "height", formula = "(1 - y) * .512" }
-- As `side`, from a middle line that wanders by `lean` above the nose.
local LEANING = { name = "side", formula = "abs(x - .5 + lean * max(cos(360 * (y - .15)), 0)) * .512" }
local LEAN = { -0.025, 0.025 }
local WOBBLE = { { amount = { 0.1, 0.7, by = "warp" }, grain = 12 } }

pattern "solid" {
  doc = "No markings.",
  cells = 8,
  colors = { coat = "#f4a460" },
}

pattern "gradient" {
  doc = "One colour melting into another.",
  cells = 16,
  colors = { coat = "#ffd9a8", marking = "#e2609a" },
  layers = {
    { field = "cos(360 * y)", ramp = { { level = { 0.1, -0.1, by = "weight" }, soft = 1.8, color = "marking" } } },
  },
}

pattern "tuxedo" {
  doc = "A dark jacket, with a white shirt front, stockings, and a blaze up the face.",
  cells = 96,
  numbers = {
    blaze = { 0.35, 0.52, by = "spacing" },
    flare = { 0.14, 0.42, by = "weight" },
    lapel = { 0.4, 0.62, by = "vigor" },
    stocking = { 0.04, 0.09, by = "balance" },
    odd = { -0.018, 0.018 },
    lean = LEAN,
  },
  fields = {
    LEANING,
    HEIGHT,
    {
      name = "face",
      formula = "min((blaze - height) * flare - side + .07 * smoothstep(.32, .26, height), height - .245)",
    },
    { name = "shirt", formula = "min((height - .04) * lapel - side, .235 - height)" },
    { name = "tie", formula = "min(.45 * side + .006 - abs(height - .195), .045 - side)" },
    { name = "buttons", formula = ".009 - hypot(side, abs(height - .135) - .016)" },
    {
      name = "feet",
      formula = "min(stocking + odd * sin(360 * x) - height - 14 * (side - .07)^2, height - .012, side - .02)",
    },
  },
  warp = WOBBLE,
  colors = { coat = "#26242c", marking = "#fffdf8" },
  layers = {
    { field = "60 * max(face, feet, min(shirt, -tie, -buttons), -.05)", ramp = { { level = 0, color = "marking" } } },
  },
}

pattern "panda" {
  doc = "Dark ears, drooping patches round the eyes, and a band over the shoulders.",
  numbers = {
    patch = { 0.06, 0.073, by = "weight" },
    droop = { 0, 0.45, by = "spacing" },
    ear = { 0.036, 0.046, by = "vigor" },
    band = { 0.05, 0.08, by = "balance" },
    odd = { -0.005, 0.005 },
  },
  fields = {
    SIDE,
    HEIGHT,
    { name = "outward", formula = "side - .093" },
    { name = "eyes", formula = "patch + odd * sin(360 * x) - hypot(1.05 * outward, height - .322 + droop * outward)" },
    { name = "ears", formula = "ear - hypot(side - .16, height - .455)" },
    { name = "legs", formula = "band - abs(height - .115)" },
  },
  warp = { { amount = { 0.3, 1, by = "warp" }, grain = 12 } },
  colors = { coat = "#fbfaf5", marking = "#26242c" },
  layers = { { field = "60 * max(eyes, ears, legs, -.05)", ramp = { { level = 0, color = "marking" } } } },
}

pattern "badger" {
  doc = "A pale stripe with dark edges, from the brow to the tail. It swells and narrows, and may part in two.",
  numbers = {
    fork = { -0.03, 0.04, by = "balance" },
    swell = { 0, 0.016, by = "vigor" },
    phase = { 0, 360 },
    lean = LEAN,
  },
  fields = { LEANING },
  warp = WOBBLE,
  colors = { coat = "#a8a2a6", marking = "#201c24", accent = "#fffdf8" },
  layers = {
    {
      field = "1 - 10 * (abs(side - max(fork, 0)) + max(fork, 0) / 4 + swell * sin(1080 * y + phase) / 2)",
      ramp = {
        { level = { 0.56, 0.3, by = "weight" }, color = "marking" },
        { level = { 0.82, 0.66, by = "spacing" }, color = "accent" },
      },
    },
  },
}

pattern "tabby" {
  doc = "Strokes that taper to points. Some wearers have them broken into beads.",
  numbers = {
    length = { 0.42, 0.8, by = "spacing" },
    uneven = { 0.1, 0.45, by = "vigor" },
    beading = { -0.35, 0.5, by = "balance" },
  },
  fields = {
    { name = "reach", noise = { grain = 11 } },
    { name = "thinning", formula = "length * (1 + uneven * reach) * (1 - cos(360 * y)) / 2" },
    { name = "beads", formula = "max(beading, 0) * (1 - cos(1440 * y + 60 * reach)) / 2" },
    { name = "strokes", formula = "1 - hypot(2 * fract(5 * x + .5) - 1, beads) - thinning", detail = 2 },
  },
  warp = { { amount = { 0.2, 1.6, by = "warp" }, grain = 12 } },
  colors = { coat = "#f0b070", marking = "#b4602a" },
  layers = { { field = "strokes", ramp = { { level = { 0.58, 0.44, by = "weight" }, color = "marking" } } } },
}
