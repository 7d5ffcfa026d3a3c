-- A beetle's wing cases. Each is a blade that is wrapped over one side of the abdomen, and hinged at its front.
local fan = include "../common/fan.lua"
local kinds = include "../common/kinds.lua"

local ABDOMEN = { 0.136, 0.126, 0.158 }

-- The hinge lies this many radii above the abdomen's centre, and as many ahead of it.
local HINGE = 0.7

-- A point of a case on the unit ball: `side` runs across the bug, `back` along it and `up` above it.
local ON_BALL = {
  a = fan.ACROSS,
  from_front = "mix(30, 174, t)",
  from_top = "1 + (a + 1) * 54 * (1 - .3 * (2 * t - 1)^6)",
  side = "sin(from_front) * sin(from_top)",
  back = "-cos(from_front)",
  up = "sin(from_front) * cos(from_top)",
}

local SWELL = "(1.055 + .06 * sign(z) * sqrt(max((1 - a^10) * (1 - (2 * t - 1)^10), 0)))"
local SHAPES = {
  collapse = fan.COLLAPSE,
  width = { x = SWELL .. " * side" },
  height = { z = ("%s * up - %g"):format(SWELL, HINGE) },
  length = { y = ("%s * back + %g"):format(SWELL, HINGE) },
}

local SPOTS = [[smoothstep(1.06, .94, min(
  hypot(side - .4, back + .25, up - .88) / .24, hypot(side - .9, back + .3, up - .32) / .2,
  hypot(side - .33, back - .45, up - .83) / .22, hypot(side - .88, back - .36, up - .31) / .25,
  hypot(side - .42, back - .86, up - .29) / .17))]]

local SHELLS = {
  none = { doc = "No shell, so the wings show.", weight = 2.5 },
  sting = { doc = "No shell, and a little upturned sting.", weight = 2 },
  ladybird = { doc = "Red and spotted.", paint = { color = { 0.64, 0.21, 27 }, { color = "ink", mask = SPOTS } } },
  dotted = {
    doc = "Pale polka dots.",
    rarity = "uncommon",
    paint = { color = "plumage", { color = "belly", mask = SPOTS } },
  },
  striped = {
    doc = "Stripes from end to end.",
    rarity = "uncommon",
    paint = { color = "plumage", { color = "belly", mask = "smoothstep(.05, .35, -cos(540 * (a + 1)))" } },
  },
  plated = {
    doc = "Overlapping bands, like a woodlouse's.",
    rarity = "uncommon",
    paint = { color = "plumage", { color = "plumage_tip", mask = "smoothstep(.1, 1, fract(5 * t))" } },
  },
  jewel = {
    doc = "Emerald and sapphire, edged with gold.",
    rarity = "uncommon",
    paint = {
      color = { 0.76, 0.16, 165 },
      { color = { 0.55, 0.19, 268 }, mask = "smoothstep(.9, .1, up)" },
      { color = { 0.87, 0.14, 90 }, mask = "smoothstep(.76, .8, abs(a))" },
    },
  },
  melon = {
    doc = "A watermelon's rind.",
    rarity = "rare",
    paint = {
      color = { 0.8, 0.16, 140 },
      { color = { 0.52, 0.13, 150 }, mask = "smoothstep(-.15, .15, -cos(540 * (a + 1) + 50 * sin(2200 * t)))" },
    },
  },
}

-- It curls upwards in the coat's colours, because a straight, dark one looks like a hole from behind.
local STING = sweep {
  socket = "tail",
  offset = { 0, 0.025, 0 },
  direction = { 0, 0.35, -1 },
  facing = { 0, 1, 0 },
  sink = 0.008,
  length = 0.1,
  radius = { 0.04, 0.028, 0.017, 0.006 },
  bend = 75,
  fillet = 0.016,
  coat = true,
  paint = { color = "stalk", mask = "smoothstep(.6, .66, t)" },
}

---The abdomen's radii in the frame of its socket, which has already been scaled by their mean.
---@param build? table<string, number>
---@return number[]
local function radii_of(build)
  local girth, length = build and build.abdomenGirth or 1, build and build.abdomenLength or 1
  local mean = (2 * girth + length) / 3
  return { ABDOMEN[1] * girth / mean, ABDOMEN[2] * girth / mean, ABDOMEN[3] * length / mean }
end

---@param genes table<string, any>
---@param context morphogen.ExpressContext
---@return table[]
local function express(genes, context)
  local paint, radii = SHELLS[genes.shellKind].paint, radii_of(context.genes.build)
  if not paint then
    return { genes.shellKind == "sting" and STING }
  end
  local case = blend {
    base = blade { length = 1, width = 1, thickness = 0.1, peak = 1, base = 1, rows = 22, columns = 14 },
    let = ON_BALL,
    shapes = SHAPES,
    weights = { collapse = 1, width = radii[1], height = radii[2], length = radii[3] },
    finish = "gloss",
    paint = { let = ON_BALL, paint },
  }
  return {
    -- The cases take the name of the wings that they replace, so that clips and moods flutter them.
    joint {
      name = "wing",
      socket = "hips",
      mirror = true,
      offset = { 0, HINGE * radii[2], HINGE * radii[3] },
      direction = { 0, 0, -1 },
      facing = { 0, 1, 0 },
      firmness = 3,
      case,
    },
    motion { part = "wing", axis = { 0, 0, 1 }, degrees = 12, cycles = 2, wave = "flick", clips = { "idle", "sit" } },
    motion { part = "wing", axis = { 1, -0.7, 0.7 }, hold = 62, degrees = 2, cycles = 5, clips = { "fly" } },
  }
end

chromosome "bug.shell" {
  doc = "Wing cases over the abdomen, or none.",
  default = "none",
  genes = { shellKind = kinds.gene(SHELLS, "none", "its paint") },
  tags = kinds.tags(SHELLS, "shellKind"),
  express = express,
}

return {
  radii_of = radii_of,
  ---Whether wing cases cover the back, and so take the place of the wings.
  ---@param genes table<string, any>
  ---@return boolean
  is_closed = function(genes)
    return SHELLS[genes.shellKind].paint ~= nil
  end,
}
