-- Drawn patterns: PNG masks that are scattered, turned, warped and thickened.

-- The level is the depth inside the outline, in cells.
local THICKNESS = { 0.2, -0.1, by = "weight" }
local WOBBLE = { { amount = { 0, 0.6, by = "warp" }, grain = 16 } }

---@param shape string a file in masks/
---@param radius number of the largest
---@param smallest number
---@param tumble number degrees to either side of upright
---@return table
local function scattered(shape, radius, smallest, tumble)
  return {
    name = "marks",
    discs = {
      shape = "masks/" .. shape .. ".png",
      radius = radius,
      smallest = smallest,
      gap = { 0.2, 1.6, by = "spacing" },
      tumble = tumble,
      detail = 3,
    },
  }
end

local ONE_COLOR = { { field = "marks", ramp = { { level = THICKNESS, color = "marking" } } } }

pattern "stars" {
  doc = "Five-pointed stars, large and small.",
  fields = { scattered("star", 7.5, 4, 36) },
  warp = WOBBLE,
  colors = { coat = "#27306b", marking = "#ffd95a" },
  layers = ONE_COLOR,
}

pattern "hearts" {
  doc = "Tumbling hearts.",
  fields = { scattered("heart", 7, 4.5, 32) },
  warp = WOBBLE,
  colors = { coat = "#ffe3ea", marking = "#e8446e" },
  layers = ONE_COLOR,
}

pattern "paws" {
  doc = "Paw prints.",
  fields = { scattered("paw", 7.2, 5.4, 50) },
  warp = WOBBLE,
  colors = { coat = "#f0dcc0", marking = "#6b4630" },
  layers = { { field = "marks", ramp = { { level = { 0.08, -0.1, by = "weight" }, color = "marking" } } } },
}

pattern "lightning" {
  doc = "Bolts of lightning.",
  fields = { scattered("bolt", 7, 5, 22) },
  warp = WOBBLE,
  colors = { coat = "#4a3a8c", marking = "#ffe14a" },
  layers = ONE_COLOR,
}

pattern "daisies" {
  doc = "Flowers with five petals and a golden eye.",
  fields = { scattered("blossom", 7.5, 5, 36) },
  warp = WOBBLE,
  colors = { coat = "#7cc08a", marking = "#fffdf6", accent = "#f9b931" },
  layers = {
    {
      -- The eye is a cone on a flat-topped flower.
      field = "min(marks, .7) + max(2.6 - hypot(marks_x, marks_y), 0)",
      ramp = { { level = THICKNESS, color = "marking" }, { level = 1.5, color = "accent" } },
    },
  },
}

pattern "clouds" {
  doc = "Fair-weather clouds, from one drawn tile.",
  numbers = { east = { 0, 1 }, south = { 0, 1 } },
  fields = {
    { name = "sky", image = "masks/clouds.png" },
    { name = "drifted", formula = "sample(sky, x + east, y + south)" },
  },
  warp = { { amount = { 1, 2.5, by = "warp" }, grain = 21 } },
  colors = { coat = "#7dbcf0", marking = "#ffffff" },
  layers = { { field = "drifted", ramp = { { level = { 0.3, -0.5, by = "weight" }, color = "marking" } } } },
}
