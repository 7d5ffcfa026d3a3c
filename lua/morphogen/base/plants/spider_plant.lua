-- Leaves keep coming from the centre, start straight, and arch outward to make room. Later come runners with plantlets.
--
-- No leaf crosses another, for three reasons: each is a golden angle from the last; lean and arch follow from age
-- alone; and each has its own distance from the axis. So the leaves nest like bowls.
local common = include "common.lua"

local POT = { radius = 0.08, soil = 0.138, glaze = "terracotta", unsuited = "lagoon" }

species "spider_plant" {
  doc = "a fountain of striped leaves, and runners with plantlets",
  plant = common.thirsty {
    axiom = "S",
    modules = {
      S = {},
      A = { "spent" }, -- the root, turned past the leaves that it has shed
      T = { "late", "slot" }, -- the growing point
      B = { event = "leaf" },
      C = {},
      D = {},
      Runner = {},
      Waiting = {},
      Tip = {},
      Cut = {},
      Plantlet = { event = "plantlet" },
    },
    rules = {
      "S -> A(round(random(0, 360))) T(leafDays, 0)",
      -- Now and then a runner takes a leaf's place, and waits there until it is among the middle-aged.
      "T(late, slot) : age + late >= leafDays && slot >= 9 && slot % runnerGap == 0 \z
        -> [Waiting] C D T(age + late - leafDays, slot + 1)",
      "T(late, slot) : age + late >= leafDays -> B C D T(min(age + late - leafDays, .5), slot + 1)",
      "Waiting : age > 9 * leafDays -> Runner Tip",
      "Tip : age > 4.5 * leafDays -> Plantlet",
      "Cut : age > 2 -> Plantlet",
      "B : age > leafCount * leafDays ->",
      "Runner : age > (leafCount - 10) * leafDays -> %",
      "D : age > (leafCount + 2) * leafDays ->",
      "A(spent) > C -> A((spent + 137.5) % 360)",
      "A(spent) < C ->",
    },
    let = {
      rank = "age / leafDays",
      crowd = "clamp(time / leafDays, 15, leafCount) + 1",
      stature = "mix(.62, 1, clamp(time / leafDays / 30))",
      openness = "mix(.8, 1, smoothstep(0, .8, light))",
      tilt = "45 * openness * (1 + .15 * wilt) / crowd",
    },
    root = { lift = POT.soil, seek = 6 },
    seedling = 7,
    mature = 75,
    view = { pitch = 17, backdrop = { 0.92, 0.04, 195 } },
  },
}

include "pot.lua"("spider_plant", POT)

chromosome "spider_plant.color" {
  doc = "its greens, and the colour of its stripes",
  early = true,
  default = "green",
  genes = common.with(common.GREEN_GENES, {
    stripeChroma = { 0, 0.2, default = { 0.05, 0.07 }, doc = "0 is white" },
    stripeHue = { 0, 400, default = { 102, 112 }, doc = "degrees" },
  }),
  express = function(genes)
    local stripe = { 0.99 - 0.65 * genes.stripeChroma, genes.stripeChroma, genes.stripeHue }
    return { common.greens(genes, { stripe = stripe, runner = { 0.85, 0.12, 105 } }) }
  end,
}

common.tags("spider_plant.color", {
  { "green", doc = "Fresh green and cream.", weight = 3, genes = {} },
  {
    "ocean",
    doc = "Blue-green.",
    genes = { leafLightness = { 0.5, 0.54 }, leafChroma = { 0.09, 0.11 }, leafHue = { 158, 168 } },
  },
  {
    "lemon",
    doc = "Yellow stripes.",
    rarity = "uncommon",
    genes = { leafLightness = { 0.58, 0.62 }, leafHue = { 134, 140 }, stripeChroma = { 0.11, 0.14 } },
  },
  {
    "pink",
    doc = "Pink stripes.",
    rarity = "rare",
    genes = { leafHue = { 152, 162 }, leafChroma = 0.11, stripeChroma = { 0.08, 0.11 }, stripeHue = { 355, 370 } },
  },
})

chromosome "spider_plant.stripes" {
  doc = "the pale stripes along each leaf",
  default = "centre",
  genes = {
    stripePlace = { 0, 1, default = 0, doc = "from the midrib to the edge" },
    stripeWidth = { 0, 0.7, default = { 0.26, 0.34 }, doc = "as a share of the leaf's" },
    stripeLines = { 0, 1, default = 0, doc = "how strongly fine lines show" },
  },
}

common.tags("spider_plant.stripes", {
  { "centre", doc = "One stripe down the middle.", weight = 2, genes = {} },
  { "margin", doc = "Pale edges.", genes = { stripePlace = 1, stripeWidth = { 0.28, 0.38 } } },
  {
    "twin",
    doc = "Two stripes.",
    rarity = "uncommon",
    genes = { stripePlace = { 0.45, 0.55 }, stripeWidth = { 0.13, 0.17 } },
  },
  {
    "pinstripe",
    doc = "Fine lines.",
    rarity = "uncommon",
    genes = { stripeWidth = { 0.1, 0.16 }, stripeLines = { 0.7, 1 } },
  },
})

local function striped(context)
  return {
    values = context.genes.stripes or { stripePlace = 0, stripeWidth = 0.3, stripeLines = 0 },
    let = { beyond = "abs(abs(v) - stripePlace) - stripeWidth" },
    common.AGEING,
    { color = "young", mask = ".8 * smoothstep(.22, .16, beyond)" },
    { color = "stripe", mask = "smoothstep(.03, -.03, beyond)" },
    { color = "stripe", mask = "stripeLines * smoothstep(.07, .02, abs(abs(abs(v) - .6) - .17))" },
    { color = "stripe", mask = ".7 * smoothstep(.14, 0, t)" },
    common.WITHERING,
  }
end

local STRAP = { peak = 0.42, base = 0.2, shoulder = 1.2, taper = 0.75, fold = 16, cup = 14 }

chromosome "spider_plant.leaves" {
  doc = "the shape and the number of its leaves",
  default = "classic",
  genes = {
    leafLength = { 0.12, 0.4, default = { 0.29, 0.31 }, doc = "metres" },
    leafWidth = { 0.01, 0.045, default = { 0.03, 0.033 }, doc = "metres" },
    leafArch = { 60, 200, default = { 138, 150 }, doc = "degrees, in the oldest leaf" },
    leafRipple = { 0, 0.6, default = { 0.1, 0.14 }, doc = "how wavy the edges are" },
    leafCount = { 20, 48, default = { 42, 45 }, integer = true, doc = "places round the crown" },
    leafDays = { 1, 5, default = { 1.6, 1.85 }, doc = "from one leaf to the next" },
  },
  express = function(genes, context)
    local strap = common.with(STRAP, { length = genes.leafLength, width = genes.leafWidth, ripple = genes.leafRipple })
    strap.rows, strap.columns, strap.texels = 22, 4, { 40, 48 }
    local folded = blade(common.with(strap, { fold = 34, cup = 22 }))
    return {
      organ { module = "A", pose = { azimuth = "spent", lean = "3 + tilt * rank" } },
      organ { module = "C", pose = { azimuth = 137.5 } },
      -- D comes after one leaf and tilts the next, which is one younger.
      organ { module = "D", pose = { lean = "3 + tilt * max(rank - 1, 0)" } },
      organ {
        module = "B",
        name = "leaf",
        shape = blade(common.with(strap, { paint = striped(context) })),
        let = {
          growth = "1 - (1 - min(rank / 6, 1)) ^ 2",
          fading = "smoothstep(leafCount - 4, leafCount, rank)",
        },
        pose = {
          out = ".0026 * sqrt(rank)",
          size = "smoothstep(0, .8, rank) * (1 - fading ^ 3)",
          length = "mix(.15, 1, growth) * stature * (1.14 - .2 * rank / crowd + .1 * vary1) * (1 + .1 * dim)",
          width = "mix(.3, 1, growth) * mix(.88, 1, clamp(rank / 14)) * sqrt(stature) * (1 - .15 * dim)",
          arch = "8 + leafArch * openness * (1 + .12 * wilt) * (rank / crowd) ^ .85",
          bias = "1.25 - .25 * wilt",
          twist = "(18 * vary2 + 4 * fidget) * clamp(rank / 14)",
          shade = ".5 * clamp(rank / 16) + .5 * max(fading, .4 * wilt)",
        },
        blends = { { name = "fold", amount = "wilt", stages = { folded } } },
        bones = 8,
        sway = 5,
        shades = common.SHADES,
        gloss = 0.2,
        translucency = 0.3,
        scar = "",
      },
    }
  end,
}

common.tags("spider_plant.leaves", {
  { "classic", doc = "Long and arching.", weight = 3.5, genes = {} },
  {
    "compact",
    doc = "Short and stiffer.",
    genes = { leafLength = { 0.265, 0.28 }, leafWidth = { 0.029, 0.031 }, leafArch = { 130, 140 } },
  },
  {
    "ribbon",
    doc = "Many narrow leaves.",
    rarity = "uncommon",
    genes = {
      leafLength = { 0.295, 0.31 },
      leafWidth = { 0.022, 0.025 },
      leafCount = { 45, 48 },
      leafDays = { 1.5, 1.65 },
    },
  },
  {
    "wavy",
    doc = "Rippled edges.",
    rarity = "uncommon",
    genes = { leafWidth = { 0.024, 0.026 }, leafRipple = { 0.19, 0.22 } },
  },
})

local function plantlet(genes, context)
  -- The runner comes in from +Z, so each whorl leaves that side open.
  local function whorl(count, length, rise, arch, gap)
    local start = math.rad(gap)
    return blade(common.with(STRAP, {
      length = length * genes.plantletSize,
      width = 0.2 * genes.plantletSize,
      arch = arch,
      rows = 9,
      columns = 2,
      count = count,
      around = (360 - 2 * gap) / (count - 1),
      along = 0.6,
      direction = { math.sin(start), rise, math.cos(start) },
      facing = { 0, 1, 0 },
      paint = striped(context),
    }))
  end
  return ball {
    radius = { 0.004, 0.006, 0.004 },
    paint = "runner",
    whorl(5, 1, 1.1, 105, 48),
    whorl(4, 0.95, 2.2, 75, 70),
    whorl(2, 0.75, 5, 35, 110),
    sweep {
      length = 0.018,
      radius = { 0.0018, 0.001 },
      count = 3,
      around = 120,
      along = 0.2,
      direction = { 0, -2, 1 },
      detail = 0.6,
      paint = { 0.9, 0.04, 80 },
    },
  }
end

chromosome "spider_plant.runners" {
  doc = "its runners and their plantlets",
  default = "many",
  genes = {
    runnerGap = { 3, 20, default = 6, integer = true, doc = "leaves from one runner to the next" },
    runnerLength = { 0.6, 1.6, default = { 1.33, 1.37 }, doc = "in lengths of a leaf" },
    plantletSize = { 0.03, 0.14, default = { 0.086, 0.096 }, doc = "metres, of its longest leaves" },
  },
  express = function(genes, context)
    return {
      organ {
        module = "Runner",
        carries = true,
        shape = sweep {
          length = genes.runnerLength * (context.genes.leaves and context.genes.leaves.leafLength or 0.29),
          radius = { 0.0024, 0.0023, 0.0022, 0.0021, 0.002, 0.0019, 0.0018, 0.0017 },
          paint = "runner",
        },
        let = { reach = "smoothstep(0, 6, rank)", fading = "smoothstep(leafCount - 13, leafCount - 10, rank)" },
        pose = {
          azimuth = -1.5,
          out = ".0026 * sqrt(rank + 9)",
          size = "smoothstep(0, 1, rank) * (1 - fading)",
          length = "reach * (1 + .07 * vary1)",
          -- It grows along one curve, which flattens as its root leans further out.
          arch = "(200 - 1.7 * rank) * reach ^ 1.15",
          bias = 1.6,
        },
        bones = 6,
        sway = 3,
        settle = { 3, 1.2 },
        scar = "",
      },
      organ {
        module = "Plantlet",
        shape = plantlet(genes, context),
        pose = {
          size = "smoothstep(0, 4, rank) * smoothstep(leafCount - 15, leafCount - 17.5, rank)",
          lean = -110,
          upright = 0.55,
          turn = "8 * vary1",
          shade = 0.25,
        },
        bones = 1,
        sway = 6,
        gloss = 0.2,
        translucency = 0.3,
        roots = 12,
      },
    }
  end,
}

-- At these gaps, runners that live at the same time point well apart.
common.tags("spider_plant.runners", {
  { "many", doc = "A runner every six leaves.", weight = 2, genes = {} },
  { "few", doc = "A runner every nine.", genes = { runnerGap = 9 } },
  {
    "giant",
    doc = "Few, large plantlets.",
    rarity = "rare",
    genes = { runnerGap = 11, plantletSize = { 0.11, 0.12 } },
  },
})
