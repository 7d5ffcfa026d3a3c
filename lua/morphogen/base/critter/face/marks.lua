-- What a face paints on the coat. Here a, b and c are metres outward, up and forward from the centre of the head.
local marks = {}

marks.PLACE = { a = "abs(x)", b = "y - .34", c = "z - .082" }

local CHEEKS = [[smoothstep(1.1, .9, min(((a - .09) / .1)^2 + ((b + .082) / .062)^2 + ((c - .075) / .1)^2,
  (a / .052)^2 + ((b + .082) / .062)^2 + ((c - .115) / .12)^2))]]
local CHIN = "smoothstep(1.08, .92, (a / .068)^2 + ((b + .088) / .074)^2 + ((c - .11) / .12)^2)"
local FRONT = "smoothstep(.02, .05, c)"

local function pale(mask)
  return { color = "belly", mask = mask }
end

marks.MASKS = {
  cheeks = pale(CHEEKS),
  muzzle = pale(CHIN),
  heart = pale(
    ("max(%s, %s * smoothstep(1.07, .93, ((a - .066) / .078)^2 + ((b + .016) / .088)^2))"):format(CHEEKS, FRONT)
  ),
  blaze = pale(
    ("max(%s, %s * smoothstep(.002, -.002, a - .006 - .024 * smoothstep(.07, -.05, b) + .016 * smoothstep(.06, .125, b)))"):format(
      CHEEKS,
      FRONT
    )
  ),
  patches = {
    pale(CHEEKS),
    {
      color = "marking",
      mask = FRONT .. " * smoothstep(1.08, .92, ((a - eye - .003 + .16 * (b + .02)) / .052)^2 + ((b + .018) / .06)^2)",
    },
  },
}

-- Brows sit above the inner half of each eye, with their inner ends raised, which looks gentle.
local BROW = { s = "a - eye + .027", t = "b - brow + .25 * s" }

marks.BROWS = {
  none = false,
  dots = { let = BROW, mask = "smoothstep(1.25, .8, (s / .0145)^2 + (t / .009)^2) * (c > 0)" },
  arcs = {
    let = BROW,
    mask = "smoothstep(1.3, .7, ((s - .008) / .019)^2 + ((t + 14 * (s - .008)^2 - .003) / .0038)^2) * (c > 0)",
  },
}

local CHEEK = { s = "a - eye - .025", t = "b - cheek" }

marks.BLUSH =
  { color = "blush", let = CHEEK, mask = "blush * smoothstep(1.5, .15, (s / .025)^2 + (t / .016)^2) * (c > .03)" }

local function on_cheek(color, mask)
  return { let = CHEEK, mask = "max(abs(s) / .04, abs(t) / .025) < 1", { color = color, mask = mask .. " * (c > .03)" } }
end

marks.CHEEKS = {
  plain = false,
  freckles = on_cheek(
    { 0.58, 0.1, 35 },
    ".8 * smoothstep(.0034, .0018, min(hypot(s + .016, t), hypot(s + .004, t + .008), hypot(s - .005, t - .001)))"
  ),
  flush = on_cheek(
    { 0.68, 0.16, 10 },
    ".8 * smoothstep(1.4, .6, ((abs(abs(s + .002 - .3 * t) - .0055) - .0055) / .0018)^2 + (t / .0075)^2) * (abs(s + .002 - .3 * t) < .0145)"
  ),
  whiskers = on_cheek(
    { 0.45, 0.05, 20 },
    ".75 * smoothstep(1.5, .5, ((abs(t - .002 - .1 * s) - .0055 - .14 * s) / .0014)^2 + ((s - .008) / .019)^4)"
  ),
}

return marks
