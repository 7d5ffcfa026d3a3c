-- A small old tree with clouds of foliage. Left alone it throws out leggy whips. Each twig that is cut comes back as
-- two, and the new growth blossoms and sets berries.
local common = include "common.lua"

local POT =
  { radius = 0.105, soil = 0.042, rim = 0.008, foot = 0.74, glaze = "cornflower", ground = { 0.56, 0.12, 135 } }

species "bonsai" {
  doc = "a small old tree that grows denser, and blossoms, where it is pruned",
  plant = common.thirsty {
    axiom = "Roots Trunk(0) Pad(0) Leader(1)",
    modules = {
      Roots = {},
      Leader = { "tier" },
      Trunk = { "tier" },
      Stump = { "tier" },
      Bud = { "tier", "azimuth" },
      Bough = { "tier", "azimuth", event = "shoot" },
      Sprig = { "order", "azimuth", "spread", "blooms" },
      Twig = { "order", "azimuth", "spread", event = "shoot" },
      Cut = { "order", "azimuth", "spread" },
      Pad = { "order", event = "leaf" },
      Bare = { "order" },
      Sleeper = {},
      Whip = {},
      Pinched = {},
      Blossom = { "order", event = "flower" },
      Ovary = { "order" },
      Berries = { "order", event = "fruit" },
      Green = {},
      Ripe = { event = "ripe" },
    },
    rules = {
      -- The trunk's first tuft makes way as the tree rises past it.
      "Pad(o) : o == 0 && age > 30 ->",
      "Leader(t) : t < tiers && age > 7 \z
        -> Trunk(t) [Bud(t, 180 * t + 180)] [Bud(t + .5, 270 - 180 * (t == 3))] Leader(t + 1)",
      "Leader(t) : t >= tiers && age > 5 -> Trunk(t) Pad(1) [Sprig(2, 0, 72, 0)] [Sprig(2, 180, 72, 0)]",
      "Stump(t) : age > 2 -> Trunk(t) [Bud(max(t, 1), 180 * t + 180)] Leader(t + 1)",
      "Bud(t, a) : age > 1.5 && t == floor(t) \z
        -> Bough(t, a) Pad(1) Sleeper [Sprig(2, 90, 66, 0)] [Sprig(2, -90, 66, 0)]",
      "Bud(t, a) : age > 1.5 -> Bough(t, a) Pad(1)",
      "Sprig(o, a, s, blooms) : blooms -> Twig(o, a, s) Pad(o) Blossom(o) Ovary(o)",
      "Sprig(o, a, s, blooms) : age > 8 -> Twig(o, a, s) Pad(o)",
      "Sleeper : age > 110 + random(0, 400) -> Whip",

      -- The rewards of pruning.
      "Cut(o, a, s) : age > 1.5 && o < 4 \z
        -> [Sprig(o + 1, a + 12, s - 90 / (o + 1), 1)] [Sprig(o + 1, a - 12, s + 90 / (o + 1), 1)]",
      "Cut(o, a, s) : age > 1.5 -> Sprig(o, a, s, 1)",
      "Bare(o) : age > 1.5 -> Pad(o) Blossom(o) Ovary(o)",
      "Pinched : age > 1.5 -> Blossom(1) Ovary(1) Sleeper",
      "Blossom(o) : age > 28 ->",
      "Ovary(o) : age > 23 -> Berries(o) Green",
      "Green : age > 14 -> Ripe",
      "Ripe ->",
      "Berries(o) : age > 60 ->",
    },
    let = { woody = "1 - (1 - min(age / 60, 1)) ^ 2", cloud = "1.25 - .12 * order" },
    root = { lift = POT.soil - 0.006, turn = "90 * sign(vary1) + 15 * vary2" },
    seedling = 7,
    mature = 75,
    view = { pitch = 13, backdrop = { 0.93, 0.035, 60 } },
  },
}

include "pot.lua"("bonsai", POT)

chromosome "bonsai.color" {
  doc = "the colours of its foliage, bark and blossom",
  early = true,
  default = "green",
  genes = common.with(common.GREEN_GENES, {
    barkLightness = { 0.3, 0.9, default = { 0.48, 0.54 }, doc = "of the trunk" },
    blossomChroma = { 0, 0.2, default = { 0.08, 0.12 }, doc = "0 is white, and more is pink" },
  }),
  express = function(genes)
    return {
      common.greens(genes, {
        young = {
          math.min(genes.leafLightness + 0.16, 0.92),
          genes.leafChroma + 0.01,
          genes.leafHue + (genes.leafHue < 100 and 24 or -11),
        },
        heart = { genes.leafLightness - 0.05, genes.leafChroma, genes.leafHue },
        bark = { genes.barkLightness, 0.065, 55 },
        furrow = { genes.barkLightness - 0.1, 0.055, 45 },
        petal = { 0.98 - 1.3 * genes.blossomChroma, genes.blossomChroma, 358 },
      }),
    }
  end,
}

common.tags("bonsai.color", {
  { "green", doc = "Fresh green.", weight = 1.6, genes = {} },
  {
    "juniper",
    doc = "Blue-green.",
    genes = { leafLightness = { 0.5, 0.54 }, leafChroma = { 0.09, 0.11 }, leafHue = { 160, 172 } },
  },
  {
    "maple",
    doc = "Autumn red.",
    rarity = "uncommon",
    genes = { leafLightness = { 0.58, 0.62 }, leafChroma = { 0.17, 0.19 }, leafHue = { 28, 38 }, blossomChroma = 0.01 },
  },
  {
    "ginkgo",
    doc = "Gold.",
    rarity = "rare",
    genes = { leafLightness = { 0.76, 0.79 }, leafChroma = 0.15, leafHue = { 76, 84 }, blossomChroma = 0.01 },
  },
  {
    "cherry",
    doc = "Pink on dark bark.",
    rarity = "rare",
    genes = {
      leafLightness = { 0.74, 0.77 },
      leafChroma = 0.1,
      leafHue = { 360, 368 },
      barkLightness = 0.42,
      blossomChroma = 0.01,
    },
  },
})

local BARK = { color = "bark", { color = "furrow", mask = ".8 * smoothstep(0, .6, noise(9 * abs(v) + t, 2 * t, 3))" } }

local function wood(module, name, length, radius, fields)
  fields.module, fields.name, fields.carries = module, name, true
  fields.shape = sweep { length = length, radius = { radius, 0.86 * radius, 0.76 * radius }, paint = BARK }
  fields.bones, fields.gloss, fields.roots = 2, 0, 14
  return organ(fields)
end

chromosome "bonsai.style" {
  doc = "the line of its trunk",
  default = "winding",
  genes = {
    tiers = { 2, 6, default = 4, integer = true, doc = "lengths of trunk above the first" },
    trunkGirth = { 0.008, 0.035, default = { 0.021, 0.024 }, doc = "metres of radius at the foot" },
    trunkStep = { 0.03, 0.1, default = { 0.056, 0.062 }, doc = "metres, of the lowest length" },
    trunkWinding = { 0, 110, default = { 58, 72 }, doc = "degrees that each length curves" },
    trunkSlant = { -45, 45, default = 0, doc = "degrees" },
    boughLength = { 0.03, 0.14, default = { 0.095, 0.105 }, doc = "metres, of the lowest" },
  },
  express = function(genes)
    local girth = genes.trunkGirth
    return {
      organ {
        module = "Roots",
        name = false,
        shape = sweep {
          length = 2.6 * girth,
          radius = { 0.6 * girth, 0.38 * girth, 0.16 * girth },
          count = 5,
          around = 72,
          offset = { 0, 1.05 * girth, 0 },
          direction = { 0, -0.6, 1 },
          facing = { 0, 1, 0 },
          bend = 24,
          paint = BARK,
        },
        pose = { size = "mix(.2, 1, woody) * smoothstep(0, 4, age)", turn = "36 * vary1" },
        gloss = 0,
      },
      wood("Trunk", "stem", genes.trunkStep, girth, {
        let = { bend = "trunkWinding * (2 * mod(tier, 2) - 1)" },
        pose = {
          lean = "(tier == 0) * (trunkSlant + trunkWinding / 2)",
          arch = "bend * (1 + .15 * vary1) - trunkSlant / 6",
          twist = "14 * vary2",
          seek = 3,
          length = ".93 ^ tier * smoothstep(-1, 10, age) * smoothstep(0, 1, age) * (1 + .15 * dim)",
          width = ".76 ^ tier * mix(.22, 1, woody) * smoothstep(0, 1, age)",
        },
        sway = 0.4,
        scar = "Stump",
      }),
      wood("Bough", "stem", genes.boughLength, 0.36 * girth, {
        pose = {
          azimuth = "azimuth + 12 * vary1",
          along = ".95 - .5 * fract(tier)",
          lean = "88 - trunkWinding / 2 * (tier == floor(tier)) - 24 * fract(tier) + 10 * wilt",
          level = 1,
          arch = "-18 + 10 * vary2 + 20 * wilt",
          length = "(1.14 - .14 * tier - .4 * fract(tier)) * smoothstep(-2, 16, age) * smoothstep(0, 2, age)",
          width = "(1.12 - .12 * tier) * mix(.3, 1, woody) * smoothstep(0, 1, age)",
        },
        sway = 1.2,
        scar = "Bud",
      }),
      wood("Twig", "stem", 0.054, 0.0038, {
        pose = {
          azimuth = "azimuth + 10 * vary1",
          along = 0.72,
          lean = "spread",
          level = 1,
          arch = -14,
          size = "smoothstep(0, 10, age)",
          length = "1 + .1 * (order - 2) + .12 * vary2",
        },
        sway = 2,
      }),
    }
  end,
}

common.tags("bonsai.style", {
  { "winding", doc = "An S-curve.", weight = 1.6, genes = {} },
  {
    "upright",
    doc = "Tall and straight.",
    genes = { trunkWinding = { 14, 24 }, tiers = 5, trunkStep = { 0.05, 0.054 } },
  },
  {
    "slanting",
    doc = "Leaning to one side.",
    rarity = "uncommon",
    genes = { trunkWinding = { 30, 40 }, trunkSlant = { 20, 27 } },
  },
  {
    "stout",
    doc = "Short and thick.",
    rarity = "uncommon",
    genes = { tiers = 3, trunkGirth = { 0.028, 0.031 }, trunkWinding = { 45, 55 }, boughLength = { 0.11, 0.12 } },
  },
})

local function pad(genes)
  local radius = genes.padSize
  local function leaves(count, along, rise, paint)
    return blade {
      length = genes.leafLength,
      width = genes.leafLength * genes.leafBreadth,
      peak = 0.45,
      taper = 0.7,
      fold = 14,
      arch = 26,
      rows = 4,
      columns = 2,
      count = count,
      around = 137.5,
      along = along,
      sink = 0.25 * genes.leafLength,
      direction = { 0, rise, 1 },
      facing = { 0, 1, 0 },
      paint = { paint, { color = "withered", mask = ".6 * shade * t" } },
    }
  end
  local count = math.floor(math.clamp(9 / genes.leafBreadth, 14, 26))
  local lit = { color = "leaf", { color = "young", mask = "smoothstep(0, .9, t)" } }
  return ball {
    radius = { radius, 0.5 * radius, radius },
    offset = { 0, 0.25 * radius, 0 },
    detail = 0.7,
    paint = "heart",
    leaves(count, { 0.3, 0.6 }, -0.05, { color = "leaf", { color = "young", mask = ".4 * t" } }),
    leaves(count, { 0.62, 0.88 }, 0.35, { color = "leaf", { color = "young", mask = ".75 * t" } }),
    leaves(count * 2 // 3, { 0.9, 0.998 }, 0.6, lit),
  }
end

-- Small things set on the dome of a pad.
local function dotted(genes, count, part)
  local parts = ball { radius = 0.001, paint = "heart", detail = 0.3 }
  for i = 1, count do
    local around, reach = 2.4 * i, math.sqrt((i - 0.5) / count)
    local x, z, radius = reach * math.sin(around), reach * math.cos(around), genes.padSize + 0.4 * genes.leafLength
    local y = math.sqrt(1.05 - reach * reach)
    parts[i] = part { offset = { x * radius, (0.18 + 0.56 * y) * radius, z * radius }, direction = { x, 1.2 * y, z } }
  end
  return parts
end

local function blossom(place)
  return ball(common.with(place, {
    radius = 0.0022,
    detail = 0.6,
    paint = { 0.86, 0.16, 95 },
    blade {
      length = 0.011,
      width = 0.0092,
      peak = 0.62,
      base = 0.2,
      rows = 4,
      columns = 2,
      count = 5,
      around = 72,
      along = 0.4,
      sink = 0.001,
      direction = { 0, 0.3, 1 },
      facing = { 0, 1, 0 },
      paint = "petal",
    },
  }))
end

local function berry(place)
  local paint = { color = { 0.75, 0.16, 125 }, { color = { 0.58, 0.22, 25 }, mask = "shade" } }
  return ball(common.with(place, { radius = 0.0058, detail = 1.3, finish = "gloss", paint = paint }))
end

chromosome "bonsai.foliage" {
  doc = "its leaves, and the clouds that they make",
  default = "elm",
  genes = {
    padSize = { 0.015, 0.05, default = { 0.03, 0.033 }, doc = "metres of radius, without the leaves" },
    leafLength = { 0.008, 0.035, default = { 0.019, 0.021 }, doc = "metres" },
    leafBreadth = { 0.12, 1, default = { 0.55, 0.62 }, doc = "width as a share of length" },
  },
  express = function(genes)
    local whip_leaves = { length = genes.leafLength, width = genes.leafLength * genes.leafBreadth, taper = 0.7 }
    return {
      organ {
        module = "Pad",
        name = "leaf",
        shape = pad(genes),
        let = { tuft = ".8 * smoothstep(30, 16, age)" },
        pose = {
          size = "select(order, cloud, tuft) * smoothstep(0, 12, age)",
          length = "mix(.85, 1, smoothstep(0, .8, light)) - .3 * wilt",
          width = "(1 + .08 * vary2) * (1 - .12 * wilt)",
          upright = 0.9,
          seek = 16,
          turn = "180 * vary1 + 3 * fidget",
          shade = "wilt",
        },
        shades = 4,
        bones = 1,
        sway = 2.5,
        translucency = 0.25,
        scar = "Bare",
      },
      organ {
        module = "Whip",
        name = "stem",
        shape = sweep {
          length = 0.085,
          radius = { 0.0015, 0.0012, 0.0008 },
          paint = "stem",
          blade(common.with(whip_leaves, {
            count = 6,
            around = 137.5,
            along = { 0.45, 1 },
            direction = { 0, 0.8, 1 },
            facing = { 0, 1, 0 },
            rows = 4,
            paint = "young",
          })),
        },
        pose = { size = "smoothstep(0, 25, age)", upright = 0.55, seek = 25, arch = "20 * vary1 + 40 * wilt" },
        bones = 3,
        sway = 6,
        translucency = 0.25,
        scar = "Pinched",
      },
      organ {
        module = "Blossom",
        name = "flower",
        shape = dotted(genes, 7, blossom),
        pose = {
          size = "cloud * smoothstep(0, 12, age) * smoothstep(28, 23, age)",
          upright = 0.9,
          seek = 16,
          turn = "180 * vary1",
        },
        translucency = 0.2,
        scar = "",
      },
      organ {
        module = "Berries",
        name = "fruit",
        shape = dotted(genes, 6, berry),
        pose = {
          size = "cloud * smoothstep(0, 6, age) * smoothstep(60, 55, age)",
          upright = 0.9,
          seek = 16,
          turn = "180 * vary1",
          shade = "smoothstep(7, 14, age)",
          ripe = "age / 14",
        },
        shades = 4,
        scar = "",
        seeds = 6,
      },
    }
  end,
}

common.tags("bonsai.foliage", {
  { "elm", doc = "Small ovals.", genes = {} },
  { "needle", doc = "Needles.", genes = { leafLength = { 0.022, 0.025 }, leafBreadth = { 0.24, 0.3 } } },
  {
    "coin",
    doc = "Round leaves.",
    rarity = "uncommon",
    genes = { leafLength = { 0.016, 0.018 }, leafBreadth = { 0.82, 0.92 } },
  },
})
