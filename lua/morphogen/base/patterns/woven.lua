-- Geometric patterns, as formulas. `east` and `south` slide each one, so that no two tiles start alike.

local SLIDE = { east = { 0, 1 }, south = { 0, 1 } }
local WOBBLE = { { amount = { 0.1, 0.8, by = "warp" }, grain = 16 } }

---A triangle wave that is 0 at whole numbers and 1 midway.
---@param phase string
---@return string
local function wave(phase)
  return "(1 - abs(2 * fract(" .. phase .. ") - 1))"
end

local HALF = { 0.56, 0.46, by = "weight" }

pattern "gingham" {
  doc = "Picnic checks, darker where the bands cross.",
  numbers = SLIDE,
  fields = {
    { name = "warps", formula = wave "4 * x + east", detail = 2 },
    { name = "wefts", formula = wave "4 * y + south", detail = 2 },
  },
  warp = WOBBLE,
  colors = { coat = "#fffaf4", accent = "#f2a0a0", marking = "#d8383e" },
  layers = {
    { field = "max(warps, wefts)", ramp = { { level = HALF, color = "accent" } } },
    { field = "min(warps, wefts)", ramp = { { level = HALF, color = "marking" } } },
  },
}

pattern "argyle" {
  doc = "Tall diamonds, crossed by fine lines.",
  numbers = SLIDE,
  fields = {
    { name = "diamonds", formula = wave "3 * x + east" .. " + " .. wave "2 * y + south" .. " - 1", detail = 3 },
    {
      name = "lines",
      formula = "-abs(" .. wave "3 * x + east" .. " - " .. wave "2 * y + south" .. ")",
      detail = 4,
    },
  },
  warp = WOBBLE,
  colors = { coat = "#dfe6da", marking = "#3d7a68", accent = "#e8873a" },
  layers = {
    { field = "diamonds", ramp = { { level = 0.01, color = "marking" } } },
    { field = "lines", ramp = { { level = { -0.055, -0.08, by = "weight" }, color = "accent" } } },
  },
}

pattern "zigzag" {
  doc = "Chevrons.",
  numbers = { east = { 0, 1 }, south = { 0, 1 }, depth = { 0.45, 0.7, by = "spacing" } },
  fields = { { name = "bands", formula = wave("4 * y + south + depth * " .. wave "4 * x + east"), detail = 3 } },
  warp = WOBBLE,
  colors = { coat = "#ffd94a", marking = "#2c2a30" },
  layers = { { field = "bands", ramp = { { level = { 0.62, 0.5, by = "weight" }, color = "marking" } } } },
}

pattern "bee" {
  doc = "Broad bands of black and yellow.",
  numbers = SLIDE,
  fields = { { name = "bands", formula = "sin(360 * (3 * y + south))" } },
  warp = { { amount = { 0.3, 1.2, by = "warp" }, grain = 21 } },
  colors = { coat = "#ffffff", accent = "#ffcd2e", marking = "#2e2420" },
  layers = {
    {
      field = "bands",
      ramp = { { level = -1.1, color = "accent" }, { level = { 0.25, -0.05, by = "weight" }, color = "marking" } },
    },
  },
}

pattern "scales" {
  doc = "Overlapping scales, like a mermaid's tail.",
  numbers = SLIDE,
  fields = {
    -- Each scale is the lower half of a circle, tucked under the two in the row above.
    { name = "row", formula = "8 * y + 2 * south", detail = 3 },
    { name = "column", formula = "4 * x + east + floor(row) / 2" },
    { name = "upper", formula = "1 - hypot(2 * fract(column) - 1, fract(row))" },
    { name = "lower", formula = "1 - hypot(2 * fract(column + .5) - 1, fract(row) - 1)" },
    { name = "above", formula = "1 - hypot(2 * fract(column + .5) - 1, fract(row) + 1)" },
    { name = "rim", formula = "select(upper > 0, upper, lower)" },
  },
  warp = WOBBLE,
  colors = { coat = "#3fb8b0", accent = "#a8f0d8", marking = "#17607a" },
  layers = {
    { field = "-rim", ramp = { { level = -0.36, soft = 0.6, color = "accent" } } },
    { field = "max(-abs(upper), above)", ramp = { { level = { -0.07, -0.11, by = "weight" }, color = "marking" } } },
  },
}

pattern "rainbow" {
  doc = "Waves in the colours of the rainbow.",
  numbers = SLIDE,
  fields = { { name = "bands", formula = wave "y + south" } },
  warp = { { amount = { 1, 2.5, by = "warp" }, grain = 21 } },
  colors = {
    coat = "#ffffff",
    violet = "#b58cf0",
    blue = "#62b4f5",
    green = "#74d98a",
    yellow = "#ffe566",
    orange = "#ffab52",
    red = "#ff6f7d",
  },
  layers = {
    {
      field = "bands",
      ramp = {
        { level = -0.1, color = "violet" },
        { level = 0.1, color = "blue" },
        { level = 0.3, color = "green" },
        { level = 0.5, color = "yellow" },
        { level = 0.7, color = "orange" },
        { level = 0.89, color = "red" },
      },
    },
  },
}

-- Each sprinkle lies at the golden angle to the one before.
local ALONG = "places_x * cos(137.5 * places_index) + places_y * sin(137.5 * places_index)"
local ASIDE = "places_y * cos(137.5 * places_index) - places_x * sin(137.5 * places_index)"

---Every third sprinkle.
---@param index integer
---@param color string
---@return table
local function flavour(index, color)
  return {
    field = "select(floor(mod(places_index + .5, 3)) == " .. index .. ", strands, -1)",
    ramp = { { level = 0, color = color } },
  }
end

pattern "sprinkles" {
  doc = "Hundreds and thousands, as on a doughnut.",
  numbers = { girth = { 1.05, 1.35, by = "weight" } },
  fields = {
    { name = "places", discs = { radius = 4.2, gap = { 0, 1.5, by = "spacing" }, detail = 3 } },
    {
      name = "strands",
      formula = "clamp(girth - hypot(max(abs(" .. ALONG .. ") - 2.5, 0), " .. ASIDE .. "), -1, places)",
    },
  },
  colors = { coat = "#ffc2d8", marking = "#ffffff", accent = "#4db8f0", plumage = "#ffd93d" },
  layers = { flavour(0, "marking"), flavour(1, "accent"), flavour(2, "plumage") },
}
