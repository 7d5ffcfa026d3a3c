-- The eyes' outlines and paint. The paint's u and v are in half-sizes from the centre of the iris.
local eyes = {}

eyes.OUTLINES = {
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
eyes.PUPILS = {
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
function eyes.paint(pupil, size, iris)
  local chroma, hue = iris[2], iris[3]
  -- A dark yellow is olive, so warm irises darken towards brown.
  local deep_hue = (hue > 60 and hue < 125) and 55 or hue
  local kind = eyes.PUPILS[pupil]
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

return eyes
