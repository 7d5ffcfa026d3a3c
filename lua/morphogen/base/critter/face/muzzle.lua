-- Noses and mouths. Their paint's u and v run from -1 to 1 across the feature.
local muzzle = {}

local SHINE = { color = { 1, 0, 0 }, mask = ".6 * smoothstep(1, .55, hypot((u + .25) / .36, (v - .4) / .24))" }
local UNDERSIDE = { color = { 0.72, 0.05, 10 }, blend = "multiply", mask = "smoothstep(.2, -1, v)" }
local PINK, ORANGE = { 0.72, 0.13, 8 }, { 0.8, 0.15, 70 }

local function glossy(color)
  return { color = color, UNDERSIDE, SHINE }
end

local function nostrils(color, mask)
  return { color = color, mask = ("smoothstep(1.15, .85, %s)"):format(mask) }
end

muzzle.NOSES = {
  button = { size = { 0.0128, 0.008 }, depth = 0.007, taper = 0.1, paint = glossy "nose" },
  kitten = { size = { 0.0108, 0.0078 }, depth = 0.005, taper = 0.6, paint = glossy(PINK) },
  puppy = { size = { 0.017, 0.011 }, depth = 0.008, taper = 0.36, paint = glossy { 0.3, 0.035, 10 } },
  dot = { size = { 0.0092, 0.0064 }, depth = 0.005, taper = 0.2, paint = glossy "nose" },
  koala = { size = { 0.0195, 0.0165 }, depth = 0.01, taper = -0.08, paint = glossy { 0.36, 0.03, 330 } },
  snout = {
    size = { 0.027, 0.0175 },
    depth = 0.011,
    taper = -0.08,
    paint = { glossy { 0.82, 0.1, 10 }, nostrils({ 0.5, 0.12, 10 }, "hypot((abs(u) - .36) / .15, (v + .05) / .33)") },
  },
  beak = { size = { 0.0185, 0.0145 }, depth = 0.017, taper = 0.6, paint = glossy(ORANGE) },
}

muzzle.MOUTHS = {
  cat = {},
  smile = { curl = 0, rise = 0.46, stem = false },
  anchor = { curl = 0.55, rise = 0.3 },
  fang = { teeth = { along = 0.52, size = { 0.0036, 0.0085 }, point = 1, single = true } },
  fangs = { curl = 0.4, rise = 0.3, stem = false, teeth = { along = 0.56, size = { 0.0034, 0.008 }, point = 1 } },
  buck = { teeth = { along = 0.2, size = { 0.0034, 0.0085 } } },
}

muzzle.INSIDE = {
  color = "mouth",
  { color = "tongue", mask = "smoothstep(1.06, .94, hypot(u / .85, (v + .9) / .85))" },
}

return muzzle
