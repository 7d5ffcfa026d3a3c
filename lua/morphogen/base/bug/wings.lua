-- The bug's two pairs of wings.
local fan = include "../common/fan.lua"
local kinds = include "../common/kinds.lua"
local shell = include "shell.lua"

local VEINS = "smoothstep(.2, .08, ray * t) * smoothstep(.95, .75, t)"

local GAUZE = {
  color = { 0.975, 0.015, 225 },
  { color = { 0.83, 0.09, 230 }, mask = "smoothstep(.3, 1.1, t)" },
  { color = { 1, 0, 0 }, mask = ("max(%s, smoothstep(.93, .97, t))"):format(VEINS) },
}

local TINTED =
  { color = "belly", { color = "plumage", mask = "smoothstep(.1, .9, t)" }, { color = "belly", mask = VEINS } }

local LEADED = {
  color = "plumage",
  { color = "plumage_tip", mask = "smoothstep(.7, .1, t)" },
  { color = { 0.32, 0.05, 320 }, mask = "max(smoothstep(.72, .74, t - .06 * ray), smoothstep(.12, .07, ray * t))" },
  { color = "belly", mask = fan.dots(0.89, 0.045) },
}

local EYED = {
  color = "plumage",
  let = { eye = "hypot(a * t / .32, (t - .6) / .17)" },
  { color = "plumage_tip", mask = "smoothstep(.86, .88, t)" },
  { color = "belly", mask = "smoothstep(1.05, .95, eye)" },
  { color = "iris", mask = "smoothstep(.68, .6, eye)" },
}

local DOTTED = {
  color = "plumage_tip",
  { color = "plumage", mask = "smoothstep(.46, .48, t)" },
  { color = "belly", mask = fan.dots(0.74, 0.07) },
}

local LAYERED = {
  color = "plumage",
  { color = "plumage_tip", mask = "smoothstep(.76, .74, t)" },
  { color = "belly", mask = "smoothstep(.46, .44, t)" },
}

---A wing with a round end.
---@param spread number
---@param lobes integer
---@param scallop? number
---@return base.FanDesign
local function oval(spread, lobes, scallop)
  return { spread = spread, lobes = lobes, scallop = scallop, reach = "sqrt(1 - .62 * a * a - .2 * a^8)", root = 0.04 }
end

---A wing with a pointed end.
---@param sweep number
---@return base.FanDesign
local function pointed(sweep)
  return { spread = 58, lobes = 3, reach = "1.15 - .6 * hypot(a, .15)", sweep = sweep, root = 0.04 }
end

-- `sizes` scale the front and the hind wing, and `apart` is the angle between them.
local WINGS = {
  bee = {
    doc = "Round and clear.",
    front = oval(58, 3),
    hind = oval(58, 3),
    sizes = { 0.95, 0.74 },
    apart = 42,
    paint = GAUZE,
  },
  dragonfly = {
    doc = "Long, narrow and clear.",
    front = oval(32, 2),
    hind = oval(32, 2),
    sizes = { 1.25, 1.1 },
    apart = 36,
    paint = GAUZE,
  },
  monarch = {
    doc = "A butterfly's, with dark veins and white dots.",
    front = { spread = 66, lobes = 4, scallop = 0.04, reach = "1 - .14 * a - .3 * a^6", root = 0.05 },
    hind = oval(72, 3, 0.06),
    sizes = { 1.1, 0.82 },
    apart = 58,
    paint = LEADED,
  },
  moth = {
    doc = "Broad, with an eye on each.",
    front = oval(76, 5, 0.05),
    hind = oval(72, 3, 0.05),
    sizes = { 1.1, 0.82 },
    apart = 58,
    paint = EYED,
  },
  swallowtail = {
    doc = "Scalloped, with a streamer behind.",
    rarity = "uncommon",
    front = { spread = 64, lobes = 4, scallop = 0.09, reach = "1 - .2 * a - .2 * a^8", root = 0.05 },
    hind = { spread = 60, lobes = 3, scallop = 0.1, reach = ".85 - .25 * a^4 + .32 * exp(-16 * a * a)", root = 0.05 },
    sizes = { 1.1, 0.86 },
    apart = 56,
    paint = DOTTED,
  },
  fairy = {
    doc = "Pointed petals.",
    rarity = "uncommon",
    front = pointed(-14),
    hind = pointed(12),
    sizes = { 1.12, 0.85 },
    apart = 42,
    paint = TINTED,
  },
  heart = {
    doc = "Two hearts on each side.",
    rarity = "rare",
    front = fan.HEART,
    hind = fan.HEART,
    sizes = { 0.98, 0.66 },
    apart = 62,
    paint = LAYERED,
  },
}

---A beetle's clear wings lie out of sight in its abdomen, and swing out from under the cases only to fly.
---@param radii number[] of the abdomen
---@return table[]
local function underwings(radii)
  return {
    fan.part(oval(46, 3), {
      name = "underwing",
      socket = "hips",
      mirror = true,
      offset = { 0.58 * radii[1], 0.3 * radii[2], 0.55 * radii[3] },
      direction = { -0.7 * radii[1], -0.45 * radii[2], -1.45 * radii[3] },
      facing = { 1, 0.9, 0 },
      bones = 1,
      length = 1.32 * radii[3] + 0.25 * radii[1],
      breadth = math.min(1.2 * radii[1] / radii[3], 1),
      thickness = 0.012,
      paint = GAUZE,
    }),
    -- With no motion at all for a clip, they would trail on a spring, and so swing out through the skin.
    motion { part = "underwing", axis = { 0, 1, 0 }, hold = 1 },
    motion { part = "underwing", axis = { 0, 0, 1 }, hold = 12, degrees = 18, cycles = 5, clips = { "fly" } },
    motion { part = "underwing", axis = { 0, -1, 0 }, hold = 88, clips = { "fly" } },
  }
end

---@param genes table<string, any>
---@param context morphogen.ExpressContext
---@return table[]
local function express(genes, context)
  if context.genes.shell and shell.is_closed(context.genes.shell) then
    return underwings(shell.radii_of(context.genes.build))
  end
  local kind = WINGS[genes.wingKind]
  local length, apart = genes.wingLength * (0.84 + 0.08 * context.age), math.rad(kind.apart)
  return {
    joint {
      name = "wing",
      socket = "shoulder",
      mirror = true,
      direction = { 0.66, 0.72, -0.2 },
      facing = { 0.66, -0.46, 0.55 },
      sink = 0.01,
      firmness = 2,
      fan.part(kind.front, { length = length * kind.sizes[1], thickness = 0.018, bend = 14, paint = kind.paint }),
      fan.part(kind.hind, {
        direction = { math.sin(apart), math.cos(apart), 0.16 },
        length = length * kind.sizes[2],
        thickness = 0.018,
        bend = 14,
        paint = kind.paint,
      }),
    },
    motion { part = "wing", axis = { 0, 0, 1 }, hold = 4, degrees = 4, cycles = 4, clips = { "idle", "sit" } },
    motion { part = "wing", axis = { 0, 0, 1 }, hold = -14, degrees = 26, cycles = 5, clips = { "fly" } },
    -- The portrait is taken from the side, where spread wings would be seen end on.
    motion { part = "wing", axis = { 0, 0.7, 0.6 }, hold = 26, clips = { "portrait" } },
  }
end

chromosome "bug.wings" {
  doc = "Two pairs of wings, or one clear pair under a shell.",
  default = "bee",
  genes = {
    wingKind = kinds.gene(WINGS, "bee", "their outline and paint"),
    wingLength = { 0.21, 0.3, default = { 0.245, 0.275 }, doc = "metres" },
  },
  tags = kinds.tags(WINGS, "wingKind"),
  express = express,
}
