-- Its colours.
local common = include "../common.lua"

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
