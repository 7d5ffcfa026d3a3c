-- Its colours.
local common = include "../common.lua"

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
