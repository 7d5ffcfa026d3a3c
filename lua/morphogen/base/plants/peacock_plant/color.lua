-- Its colours and its markings.
local common = include "../common.lua"

chromosome "peacock_plant.color" {
  doc = "the colours of both faces of a leaf",
  early = true,
  default = "classic",
  genes = common.with(common.GREEN_GENES, {
    groundChroma = { 0, 0.2, default = { 0.055, 0.075 }, doc = "between the markings" },
    groundHue = { 0, 400, default = { 124, 134 }, doc = "degrees" },
    underHue = { 0, 400, default = { 338, 348 }, doc = "degrees, of the underside" },
  }),
  express = function(genes)
    local under = genes.underHue
    return {
      common.greens(genes, {
        ground = { 0.93 - 0.6 * genes.groundChroma, genes.groundChroma, genes.groundHue },
        blotch = { genes.leafLightness - 0.14, genes.leafChroma * 0.75, genes.leafHue + 7 },
        under_ground = { 0.8, 0.06, under + 8 },
        under_blotch = { 0.4, 0.13, under },
        under_margin = { 0.5, 0.13, under + 3 },
        stalk = { 0.56, 0.09, under + 33 },
      }),
    }
  end,
}

common.tags("peacock_plant.color", {
  { "classic", doc = "Green above and plum below.", weight = 1.6, genes = {} },
  {
    "silver",
    doc = "A cool, pale ground.",
    genes = { leafChroma = { 0.08, 0.1 }, leafHue = { 158, 168 }, groundChroma = { 0.025, 0.04 }, groundHue = 165 },
  },
  {
    "lime",
    doc = "A vivid ground.",
    rarity = "uncommon",
    genes = { groundChroma = { 0.12, 0.14 }, groundHue = { 118, 126 }, underHue = 355 },
  },
  {
    "rosy",
    doc = "A pink ground.",
    rarity = "rare",
    genes = { leafLightness = 0.48, leafChroma = 0.09, groundChroma = { 0.08, 0.1 }, groundHue = { 352, 366 } },
  },
})

chromosome "peacock_plant.markings" {
  doc = "the blotches along the veins",
  default = "feather",
  genes = {
    veinCount = { 2, 10, default = { 4.3, 4.9 }, doc = "along each side" },
    blotchReach = { 0.2, 1.2, default = { 0.74, 0.8 }, doc = "how far the long blotches go towards the edge" },
    blotchWidth = { 0.04, 0.45, default = { 0.19, 0.22 }, doc = "as a share of the gap between veins" },
    smallBlotches = { 0, 1, default = 1, doc = "the size of those between the long ones" },
    marginWidth = { 0, 0.7, default = { 0.2, 0.24 }, doc = "as a share of each half" },
  },
}

common.tags("peacock_plant.markings", {
  { "feather", doc = "Long and short blotches in turn.", weight = 2, genes = {} },
  {
    "zebra",
    doc = "Bands to the edge.",
    genes = {
      veinCount = { 6, 7 },
      blotchReach = { 1, 1.15 },
      blotchWidth = { 0.24, 0.28 },
      smallBlotches = 0,
      marginWidth = 0.12,
    },
  },
  {
    "medallion",
    doc = "Short blotches in a wide margin.",
    rarity = "uncommon",
    genes = {
      veinCount = { 5, 5.6 },
      blotchReach = { 0.46, 0.54 },
      blotchWidth = 0.33,
      smallBlotches = 0,
      marginWidth = { 0.3, 0.38 },
    },
  },
  {
    "teardrop",
    doc = "A few large drops.",
    rarity = "uncommon",
    genes = { veinCount = { 3, 3.5 }, blotchReach = { 0.68, 0.74 }, blotchWidth = { 0.2, 0.24 }, marginWidth = 0.1 },
  },
})
