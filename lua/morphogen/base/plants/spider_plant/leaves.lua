-- The crown: its leaves, and the modules that aim them.
local common = include "../common.lua"
local strap = include "strap.lua"

chromosome "spider_plant.leaves" {
  doc = "the shape and the number of its leaves",
  default = "classic",
  genes = {
    leafLength = { 0.12, 0.4, default = { 0.29, 0.31 }, doc = "metres" },
    leafWidth = { 0.01, 0.045, default = { 0.033, 0.036 }, doc = "metres" },
    leafArch = { 60, 200, default = { 150, 160 }, doc = "degrees, in the oldest leaf" },
    leafRipple = { 0, 0.6, default = { 0.1, 0.14 }, doc = "how wavy the edges are" },
    leafCount = { 20, 56, default = { 48, 51 }, integer = true, doc = "places round the crown" },
    leafDays = { 1, 5, default = { 1.45, 1.6 }, doc = "from one leaf to the next" },
  },
  express = function(genes, context)
    local leaf =
      common.with(strap.OUTLINE, { length = genes.leafLength, width = genes.leafWidth, ripple = genes.leafRipple })
    leaf.rows, leaf.columns, leaf.texels = 22, 4, { 40, 48 }
    local folded = blade(common.with(leaf, { fold = 34, cup = 22 }))
    return {
      organ { module = "A", pose = { azimuth = "spent", lean = "3 + tilt * rank" } },
      organ { module = "C", pose = { azimuth = 137.5 } },
      -- D comes after one leaf and tilts the next, which is one younger.
      organ { module = "D", pose = { lean = "3 + tilt * max(rank - 1, 0)" } },
      organ {
        module = "B",
        name = "leaf",
        shape = blade(common.with(leaf, { paint = strap.paint(context) })),
        let = {
          elders = "remembered",
          growth = "1 - (1 - min(rank / 6, 1)) ^ 2",
          -- A long leaf goes further round the same curve as a short one, so length can vary and the nest still hold.
          reach = "(.92 + .16 * rank / crowd) * (1 + .11 * vary1)",
          bend = "1.15 - .2 * wilt",
          -- The newest leaves stay firm in a drought, or they would flop into their elders.
          droop = "wilt * smoothstep(0, 4, rank)",
          fading = "smoothstep(leafCount - 4, leafCount, rank)",
        },
        pose = {
          out = ".0026 * sqrt(rank)",
          size = "smoothstep(0, .8, rank) * (1 - fading ^ 3)",
          length = "mix(.15, 1, growth) * stature * reach * (1 + .1 * dim - .135 * wilt)",
          width = "mix(.3, 1, growth) * mix(.88, 1, clamp(rank / 14)) * sqrt(stature) * (1 - .15 * dim - .22 * wilt)",
          arch = "(8 + leafArch * openness * (rank / crowd) ^ (.72 - .42 * droop)) * reach ^ bend",
          bias = "bend",
          twist = "(18 * vary2 + 4 * fidget) * clamp(rank / 22) * (1 - .6 * wilt)",
          shade = ".5 * clamp(rank / 16) + .5 * max(fading, .4 * wilt)",
        },
        blends = { { name = "fold", amount = "wilt", stages = { folded } } },
        bones = 8,
        sway = 5,
        shades = common.SHADES,
        gloss = 0.2,
        translucency = 0.3,
        scar = false,
      },
    }
  end,
}

common.tags("spider_plant.leaves", {
  { "classic", doc = "Long and arching.", weight = 3.5, genes = {} },
  {
    "compact",
    doc = "Short and stiffer.",
    genes = { leafLength = { 0.275, 0.285 }, leafWidth = { 0.032, 0.034 }, leafArch = { 144, 152 } },
  },
  {
    "ribbon",
    doc = "Many narrow leaves.",
    rarity = "uncommon",
    genes = {
      leafLength = { 0.3, 0.315 },
      leafWidth = { 0.026, 0.028 },
      leafCount = { 53, 56 },
      leafDays = { 1.35, 1.45 },
    },
  },
  {
    "wavy",
    doc = "Rippled edges.",
    rarity = "uncommon",
    genes = { leafWidth = { 0.027, 0.028 }, leafRipple = { 0.17, 0.19 } },
  },
})
