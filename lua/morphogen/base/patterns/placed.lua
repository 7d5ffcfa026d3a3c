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
  doc = "A dark jacket, with a white shirt front and a blaze up the face.",
  cells = 96,
  numbers = {
    blaze = { 0.41, 0.5, by = "spacing" },
    flare = { 0.3, 0.17, by = "weight" },
    lapel = { 0.46, 0.38, by = "weight" },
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
    { name = "buttons", formula = ".009 - hypot(side, abs(height - .125) - .018)" },
  },
  warp = WOBBLE,
  colors = { coat = "#26242c", marking = "#fffdf8" },
  layers = {
    { field = "60 * max(face, min(shirt, -tie, -buttons), -.05)", ramp = { { level = 0, color = "marking" } } },
  },
}

pattern "panda" {
  doc = "Drooping patches round the eyes, and a band over the shoulders.",
  numbers = { patch = { 0.063, 0.069, by = "weight" }, droop = { 0.15, 0.35, by = "spacing" } },
  fields = {
    SIDE,
    HEIGHT,
    { name = "eyes", formula = "patch - hypot((side - .093) * 1.05, height - .322 + droop * (side - .093))" },
    { name = "legs", formula = ".07 - abs(height - .115)" },
  },
  warp = WOBBLE,
  colors = { coat = "#fbfaf5", marking = "#26242c" },
  layers = { { field = "60 * max(eyes, legs, -.05)", ramp = { { level = 0, color = "marking" } } } },
}

pattern "badger" {
  doc = "One pale stripe with dark edges, from the brow to the tail.",
  numbers = { lean = LEAN },
  fields = { LEANING },
  warp = WOBBLE,
  colors = { coat = "#a8a2a6", marking = "#201c24", accent = "#fffdf8" },
  layers = {
    {
      field = "1 - 10 * side",
      ramp = {
        { level = { 0.48, 0.25, by = "weight" }, color = "marking" },
        { level = { 0.8, 0.66, by = "spacing" }, color = "accent" },
      },
    },
  },
}

pattern "tabby" {
  doc = "Neat strokes that taper to points.",
  numbers = { length = { 0.5, 0.8, by = "spacing" } },
  fields = {
    { name = "strokes", formula = "1 - abs(2 * fract(5 * x + .5) - 1) - length * (1 - cos(360 * y)) / 2", detail = 2 },
  },
  warp = WOBBLE,
  colors = { coat = "#f0b070", marking = "#b4602a" },
  layers = { { field = "strokes", ramp = { { level = { 0.6, 0.48, by = "weight" }, color = "marking" } } } },
}
