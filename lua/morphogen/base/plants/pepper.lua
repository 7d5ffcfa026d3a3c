-- From a seed, through forks and flowers, to ripe fruit. A cut shoot grows again from the node below it.
local common = include "common.lua"

local POT = { radius = 0.072, soil = 0.093, glaze = "lagoon" }

species "pepper" {
  doc = "a forking bush with white stars and glossy fruit",
  plant = common.thirsty {
    axiom = "Trunk(.036) Seedleaf(0) Seedleaf(180) Apex(1)",
    modules = {
      Trunk = { "reach" },
      Seedleaf = { "azimuth" },
      Apex = { "number" },
      Fork = { "level" },
      Shoot = { "level", "azimuth", event = "shoot" },
      Branch = { "level", "azimuth", "stretch" },
      Leafbud = { "level", "azimuth" },
      Leaf = { "level", "azimuth", "life", event = "leaf" },
      Flowerbud = { "azimuth", "wait" },
      Stalk = { "azimuth" },
      Tip = {},
      Spur = { "wait", defaults = { wait = 2 } },
      Flower = {},
      Closed = {},
      Open = { event = "flower" },
      Ovary = {},
      Fruit = { "life", event = "fruit" },
      Green = {},
      Ripe = { event = "ripe" },
      Stump = {},
      Cut = { "level", "azimuth" },
    },
    rules = {
      "Seedleaf(a) : age > 44 ->",
      "Apex(n) : n <= 4 && age > 4 -> Trunk(.021 * (1 + .7 * dim)) Leafbud(0, 90 + 137.5 * n) Apex(n + 1)",
      "Apex(n) : n > 4 -> Fork(1)",
      "Fork(l) : l == 1 && age > forkDays -> Flowerbud(70, 0) [Shoot(1, 10)] [Shoot(1, 190)]",
      "Fork(l) : l > 1 && l <= forkLevels && age > forkDays * random(.9, 1.6) \z
        -> Flowerbud(random(-25, 25), random(0, 7 * l - 12)) [Shoot(l, 90)] [Shoot(l, 270)]",
      "Shoot(l, a) : l < forkLevels -> Branch(l, a, 1 + .5 * dim) Leafbud(l - .5, 110 + 140 * (l > 2)) Fork(l + 1)",
      "Shoot(l, a) -> Branch(l, a, 1 + .5 * dim) Leafbud(l - .5, 110) Leafbud(l + .5, 240) Tip",
      "Tip : age > 4 -> Flowerbud(random(-30, 30), random(0, 30)) : 1",
      "Tip : age > 4 -> : 1",
      "Leafbud(l, a) : age > .5 -> Leaf(l, a, round(random(130, 220)))",
      "Leaf(l, a, life) : age > life -> Leafbud(l, a)",

      -- A stalk flowers again and again, unless the plant is dry or in the dark.
      "Flowerbud(a, wait) : age > 1 + wait -> [Stalk(a) Spur(0)]",
      "Spur(wait) : age > wait && wilt < .3 && daylight > .25 -> Flower Closed Ovary",
      "Closed : age > 3.5 -> Open",
      "Open ->",
      "Flower : age > 14 ->",
      "Ovary : age > 11 -> Fruit(round(ripenDays + random(20, 60))) Green : 1",
      "Ovary : age > 11 -> Spur(3) : smoothstep(40, 55, time)",
      "Green : age > ripenDays -> Ripe",
      "Ripe ->",
      "Fruit(life) : age > life -> Spur(round(random(0, 8)))",

      -- The scars that pruning leaves.
      "Stump : age > 1.5 -> [Shoot(1, 10)] [Shoot(1, 190)]",
      "Cut(l, a) : age > 1.5 -> Shoot(l, a)",
    },
    let = { awake = "smoothstep(0, .8, light)" },
    root = { lift = POT.soil - 0.004 },
    seedling = 3,
    mature = 70,
    view = { pitch = 15, backdrop = { 0.92, 0.035, 268 } },
  },
}

include "pot.lua"("pepper", POT)

chromosome "pepper.color" {
  doc = "the colours of its leaves, flowers and fruit",
  early = true,
  default = "red",
  genes = common.with(common.GREEN_GENES, {
    fruitLightness = { 0.3, 0.92, default = { 0.57, 0.61 }, doc = "when ripe" },
    fruitHue = { 0, 400, default = { 26, 30 }, doc = "degrees, when ripe" },
    unripeHue = { 0, 400, default = { 133, 139 }, doc = "degrees" },
    petalChroma = { 0, 0.15, default = 0.01, doc = "0 is white, and more is violet" },
  }),
  express = function(genes)
    local is_green = genes.unripeHue < 200
    return {
      common.greens(genes, {
        unripe = { is_green and 0.66 or 0.48, 0.17, genes.unripeHue },
        turning = { 0.78, 0.17, 68 },
        ripe = { genes.fruitLightness, 0.22, genes.fruitHue },
        petal = { 0.99 - 1.5 * genes.petalChroma, genes.petalChroma, 305 },
      }),
    }
  end,
}

common.tags("pepper.color", {
  { "red", doc = "Ripens scarlet.", weight = 3, genes = {} },
  {
    "crimson",
    doc = "Dark leaves and deep red fruit.",
    genes = { fruitLightness = { 0.5, 0.54 }, fruitHue = { 20, 25 }, leafLightness = { 0.49, 0.53 } },
  },
  {
    "golden",
    doc = "Ripens yellow.",
    rarity = "rare",
    genes = { fruitLightness = { 0.8, 0.86 }, fruitHue = { 72, 92 }, leafHue = { 136, 142 } },
  },
  {
    "twilight",
    doc = "Violet flowers and unripe fruit.",
    rarity = "rare",
    genes = {
      unripeHue = { 305, 318 },
      petalChroma = { 0.08, 0.11 },
      leafLightness = 0.47,
      leafChroma = 0.09,
      leafHue = 160,
    },
  },
})

local STEM_RADIUS = 0.004

local function stem(module, length, scar, pose)
  return organ {
    module = module,
    name = "stem",
    carries = true,
    shape = sweep {
      length = length,
      radius = { STEM_RADIUS, 0.96 * STEM_RADIUS, 0.92 * STEM_RADIUS },
      detail = 1.2,
      paint = "stem",
    },
    pose = pose,
    bones = 2,
    sway = 0.8,
    gloss = 0.15,
    scar = scar,
    roots = 12,
  }
end

chromosome "pepper.habit" {
  doc = "how it branches",
  default = "bush",
  genes = {
    forkLevels = { 1, 5, default = 4, integer = true, doc = "how often a shoot forks" },
    forkAngle = { 10, 75, default = { 42, 48 }, doc = "degrees from the parent" },
    forkDays = { 2, 15, default = { 5.5, 6.2 }, doc = "from one fork to the next" },
    branchLength = { 0.03, 0.1, default = { 0.064, 0.07 }, doc = "metres, at the first fork" },
  },
  express = function(genes)
    return {
      stem("Trunk", 0.03, "Stump", {
        length = "reach / .03 * smoothstep(-1, 6, age) * smoothstep(0, 1, age)",
        width = "(.42 + .0175 * min(age, 62)) * smoothstep(0, .7, age)",
        seek = 2.5,
        lean = "2 * vary1 + 3 * wilt",
      }),
      stem("Branch", genes.branchLength, "Cut", {
        azimuth = "azimuth + 8 * vary1",
        lean = "forkAngle + 5 * vary2 + 14 * wilt",
        upright = "min(.07 * (level - 1), .2) * (1 - wilt)",
        seek = 7,
        arch = "mix(-16, 22, wilt)",
        length = ".86 ^ (level - 1) * stretch * smoothstep(-1, 8, age) * smoothstep(0, 1, age)",
        width = "(.38 + .0175 * min(age, max(52 - 11 * level, 6))) * smoothstep(0, .7, age)",
      }),
    }
  end,
}

common.tags("pepper.habit", {
  { "bush", doc = "A round crown.", genes = {} },
  { "upright", doc = "Tall and narrow.", genes = { forkAngle = { 33, 38 }, branchLength = { 0.072, 0.078 } } },
  {
    "parasol",
    doc = "Wide and flat.",
    rarity = "uncommon",
    genes = { forkAngle = { 52, 57 }, branchLength = { 0.064, 0.07 } },
  },
  {
    "dwarf",
    doc = "One fork fewer.",
    rarity = "uncommon",
    genes = { forkLevels = 3, branchLength = { 0.056, 0.062 } },
  },
})

local function veined(genes)
  return {
    values = { splash = genes.leafSplash },
    common.AGEING,
    {
      color = { 0.86, 0.13, 112 },
      mask = "smoothstep(0, .08, .6 * abs(v) + .25 * noise(3 * v, 6 * t, 4) - 1 + splash)",
    },
    {
      color = "vein",
      mask = ".3 * smoothstep(.09, .02, abs(fract(6 * t - 1.5 * abs(v) + .3 * (v > 0)) - .5)) * (1 - v * v)",
    },
    { color = "vein", mask = ".85 * smoothstep(.06, .02, abs(v)) * (1 - .6 * t)" },
    common.WITHERING,
  }
end

chromosome "pepper.leaves" {
  doc = "the shape of its leaves",
  default = "oval",
  genes = {
    leafLength = { 0.05, 0.14, default = { 0.092, 0.102 }, doc = "metres, of the lowest" },
    leafBreadth = { 0.25, 0.8, default = { 0.55, 0.61 }, doc = "width as a share of length" },
    leafSplash = { 0, 1, default = 0, doc = "how much is cream" },
  },
  express = function(genes)
    local function leaf(fold, cup, paint)
      return sweep {
        length = 0.26 * genes.leafLength,
        radius = 0.0012,
        detail = 0.7,
        paint = "stem",
        blade {
          length = genes.leafLength,
          width = genes.leafLength * genes.leafBreadth,
          sink = 0.002,
          peak = 0.36,
          shoulder = 0.7,
          taper = 0.9,
          tip = 0.06,
          fold = fold,
          cup = cup,
          ripple = 0.05,
          waves = 2.5,
          rows = 12,
          columns = 6,
          texels = { 56, 88 },
          paint = paint,
        },
      }
    end
    return {
      organ {
        module = "Seedleaf",
        name = "leaf",
        shape = blade {
          length = 0.036,
          width = 0.015,
          peak = 0.55,
          base = 0.1,
          shoulder = 1,
          taper = 0.7,
          fold = 12,
          paint = "young",
        },
        pose = {
          azimuth = "azimuth",
          size = "smoothstep(0, 4, age) * smoothstep(44, 38, age)",
          lean = "mix(10, 58, smoothstep(0, 4, age)) * mix(.6, 1, awake) + 50 * wilt",
          arch = 30,
          seek = 30,
        },
        bones = 2,
        sway = 3,
        translucency = 0.3,
        scar = "",
      },
      organ {
        module = "Leaf",
        shape = leaf(17, -16, veined(genes)),
        let = { fading = "smoothstep(life - 10, life, age)", open = "smoothstep(0, 6, age)" },
        pose = {
          azimuth = "azimuth + 20 * vary1",
          size = "(1 - (1 - min(age / 11, 1)) ^ 2) * .9 ^ level * (1 + .1 * vary2) * (1 - fading ^ 3)",
          lean = "mix(15, mix(78, 58, awake) - 3 * level, open) + 3 * fidget",
          upright = "-.55 * wilt",
          level = 0.11, -- any firmer, and a leaf that leans through the vertical would whip round
          seek = "52 * awake * open * (1 - wilt)",
          arch = "56 + 25 * wilt",
          twist = "14 * vary3",
          shade = ".5 * clamp(age / 24) * (1.1 - .17 * level) + .5 * max(fading, .3 * wilt)",
        },
        blends = { { name = "fold", amount = "max(1 - open, .8 * wilt)", stages = { leaf(52, 10) } } },
        bones = 4,
        sway = 5,
        settle = { 9, 5 },
        shades = common.SHADES,
        gloss = 0.25,
        translucency = 0.3,
        scar = "Leafbud",
      },
    }
  end,
}

common.tags("pepper.leaves", {
  { "oval", doc = "Pointed ovals.", weight = 1.6, genes = {} },
  { "willow", doc = "Long and narrow.", genes = { leafLength = { 0.1, 0.11 }, leafBreadth = { 0.4, 0.46 } } },
  {
    "heart",
    doc = "Short and broad.",
    rarity = "uncommon",
    genes = { leafLength = { 0.084, 0.092 }, leafBreadth = { 0.68, 0.74 } },
  },
  { "splashed", doc = "Edged with lime.", rarity = "rare", genes = { leafSplash = { 0.5, 0.65 } } },
})

local function flower(closed)
  return ball {
    radius = 0.0036,
    paint = { 0.86, 0.16, 98 },
    blade {
      length = 0.021 - 0.008 * closed,
      width = 0.0135 - 0.004 * closed,
      peak = 0.42,
      base = 0.4,
      taper = 0.8,
      tip = 0.1,
      arch = 24 - 120 * closed,
      cup = 15 + 40 * closed,
      rows = 6,
      count = 6,
      around = 60,
      along = 0.3,
      sink = 0.002,
      direction = { 0, 0.35 + 0.9 * closed, 1 },
      facing = { 0, 1, 0 },
      paint = { color = "petal", { color = { 0.93, 0.1, 110 }, mask = "smoothstep(.25, .05, t)" } },
    },
  }
end

local RIPENING = {
  let = { blush = "2.8 * shade - .8 * t" },
  color = "unripe",
  { color = "turning", mask = "smoothstep(.2, 1, blush)" },
  { color = "ripe", mask = "smoothstep(1.1, 1.95, blush)" },
}

local function fruit(genes)
  local radius, radii = genes.fruitWidth / 2, {}
  for i, share in ipairs { 0.55, 0.97, 1, 0.9, 0.72, 0.46, 0.12 } do
    local plump = ({ 0.5, 0.92, 1, 1, 0.94, 0.78, 0.3 })[i]
    radii[i] = radius * math.mix(share, plump, genes.fruitBluntness)
  end
  return sweep {
    length = genes.fruitLength,
    radius = radii,
    turn = { 0, genes.fruitCurl / 3, genes.fruitCurl * 2 / 3 },
    lobes = genes.fruitRibs > 0.02 and { count = 4, depth = genes.fruitRibs } or nil,
    offset = { 0, 0.4 * radius, 0 },
    finish = "gloss",
    detail = 1.15,
    paint = RIPENING,
    ball {
      radius = { 0.0045 + 0.32 * radius, 0.0045, 0.0045 + 0.32 * radius },
      along = 0,
      offset = { 0, -0.3 * radius, 0 },
      detail = 1.3,
      paint = "leaf",
    },
  }
end

chromosome "pepper.fruit" {
  doc = "the shape of its fruit",
  default = "cayenne",
  genes = {
    fruitLength = { 0.012, 0.12, default = { 0.07, 0.078 }, doc = "metres" },
    fruitWidth = { 0.008, 0.06, default = { 0.024, 0.028 }, doc = "metres" },
    fruitBluntness = { 0, 1, default = 0, doc = "0 is pointed" },
    fruitCurl = { 0, 180, default = { 66, 84 }, doc = "degrees" },
    fruitRibs = { 0, 0.4, default = 0, doc = "how deeply it is lobed" },
    fruitHang = { -1, 1, default = 0.78, doc = "1 hangs down, and -1 stands up" },
    ripenDays = { 6, 40, default = { 14, 17 }, doc = "from setting to ripe" },
  },
  express = function(genes)
    return {
      organ {
        module = "Stalk",
        carries = true,
        shape = sweep { length = 0.05, radius = { 0.0012, 0.0012, 0.0017 }, paint = "stem" },
        pose = {
          azimuth = "azimuth",
          size = "smoothstep(0, 4, age)",
          lean = 58,
          upright = "-.25 * min(fruitHang, 0)",
          level = 1,
          arch = "mix(20, 25 + 55 * fruitHang, smoothstep(10, 19, age)) + 20 * wilt",
          bias = 1.6,
        },
        bones = 2,
        sway = 3,
        settle = { 10, 6 },
        scar = "Flowerbud",
      },
      organ {
        module = "Flower",
        shape = flower(0),
        pose = {
          size = "1.15 * smoothstep(0, 2.5, age) * smoothstep(14, 11.5, age)",
          upright = 0.3,
          seek = 70,
          turn = "30 * vary1",
        },
        blends = { { name = "bud", amount = "smoothstep(4.5, 2.5, age)", stages = common.stages(2, flower) } },
        translucency = 0.2,
        scar = "",
      },
      organ {
        module = "Fruit",
        shape = fruit(genes),
        let = { fading = "smoothstep(life - 5, life, age)" },
        pose = {
          size = "(1 - (1 - min(age / (.65 * ripenDays), 1)) ^ 2) * (1 + .1 * vary1) * (1 - fading)",
          upright = "-fruitHang * smoothstep(0, 5, age)",
          turn = "180 * (vary2 > 0) + 40 * vary3",
          shade = "clamp((age / ripenDays - .55) / .45)",
          ripe = "age / ripenDays",
        },
        bones = 1,
        sway = 3,
        shades = 8,
        scar = "Spur",
        seeds = 8,
      },
    }
  end,
}

common.tags("pepper.fruit", {
  { "cayenne", doc = "Long, with a curled tip.", weight = 2, genes = {} },
  {
    "jalapeno",
    doc = "Short and blunt.",
    genes = { fruitLength = { 0.046, 0.054 }, fruitBluntness = { 0.45, 0.6 }, fruitCurl = { 8, 20 } },
  },
  {
    "bell",
    doc = "Fat and lobed.",
    rarity = "uncommon",
    genes = {
      fruitLength = { 0.036, 0.042 },
      fruitWidth = { 0.04, 0.045 },
      fruitBluntness = 1,
      fruitCurl = 0,
      fruitRibs = { 0.16, 0.22 },
    },
  },
  {
    "ramshorn",
    doc = "Thin and hooked.",
    rarity = "uncommon",
    genes = { fruitLength = { 0.085, 0.095 }, fruitWidth = { 0.018, 0.021 }, fruitCurl = { 120, 160 } },
  },
  {
    "birdseye",
    doc = "Small, and pointing up.",
    rarity = "rare",
    genes = { fruitLength = { 0.04, 0.048 }, fruitWidth = { 0.014, 0.017 }, fruitCurl = { 5, 15 }, fruitHang = -0.8 },
  },
})
