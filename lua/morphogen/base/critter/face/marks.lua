-- What a face paints on the coat, through the body's masks. The names `eye`, `brow` and `cheek` are where this
-- individual's features lie: the first outward from the middle, and the others as heights.
local marks = {}

local PALE_AREAS = { cheeks = "jowls", muzzle = "chin", heart = "heart", blaze = "blaze", patches = "jowls" }

---Patches droop outward like teardrops, and are darker than the coat. Round or bright ones look like goggles.
local function patches(palette)
  local coat, marking = palette.coat, palette.marking
  local hue = coat[3] > 70 and coat[3] < 135 and 55 or coat[3]
  local color = marking[1] < coat[1] - 0.1 and marking or { coat[1] - 0.18, coat[2], hue }
  return {
    mask = "eye_zone",
    let = { s = "abs(x) - eye - .005 + .3 * t", t = "y - .318" },
    { color = color, mask = "smoothstep(1.08, .92, (s / (.048 - .07 * t))^2 + (t / .057)^2)" },
  }
end

---@param kind string
---@param palette table
---@return table paint
function marks.mask(kind, palette)
  return { { color = "belly", mask = PALE_AREAS[kind] }, kind == "patches" and patches(palette) or nil }
end

-- Brows sit above the inner half of each eye, with their inner ends raised, which looks gentle.
local BROW = { s = "abs(x) - eye + .027", t = "y - brow + .25 * s" }
local BROW_SHAPES = {
  dots = "smoothstep(1.25, .8, (s / .0145)^2 + (t / .009)^2)",
  arcs = "smoothstep(1.3, .7, ((s - .008) / .018)^2 + ((t + 14 * (s - .008)^2 - .003) / .004)^2)",
}

---@param kind string
---@param color string
---@return table? paint
function marks.brows(kind, color)
  return BROW_SHAPES[kind] and { mask = "brow_zone", let = BROW, { color = color, mask = BROW_SHAPES[kind] } }
end

local CHEEK = { s = "abs(x) - eye - .025", t = "y - cheek" }
local BLUSH = { color = "blush", mask = "blush * smoothstep(1.5, .15, (s / .025)^2 + (t / .016)^2)" }
local CHEEK_MARKS = {
  freckles = {
    color = { 0.58, 0.1, 35 },
    let = { nearest = "min(hypot(s + .016, t), hypot(s + .004, t + .008), hypot(s - .005, t - .001))" },
    mask = ".8 * smoothstep(.0034, .0018, nearest)",
  },
  flush = {
    color = { 0.68, 0.16, 10 },
    let = { stroke = "abs(abs(abs(s + .002 - .3 * t) - .0055) - .0055)" },
    mask = ".8 * smoothstep(1.4, .6, (stroke / .0018)^2 + (t / .0075)^2)",
  },
  whiskers = {
    color = { 0.45, 0.05, 20 },
    let = { stroke = "abs(t - .002 - .1 * s) - .0055 - .14 * s" },
    mask = ".75 * smoothstep(1.5, .5, (stroke / .0014)^2 + ((s - .008) / .019)^4)",
  },
}

---@param kind string what is drawn on the blush
---@return table paint
function marks.cheeks(kind)
  return { mask = "cheek_zone", let = CHEEK, BLUSH, CHEEK_MARKS[kind] }
end

return marks
