-- Its colours, and where they blush.
local common = include "../common.lua"

chromosome "succulent.color" {
  doc = "the colour of its leaves, and of their blush",
  early = true,
  default = "mint",
  genes = {
    leafLightness = { 0.35, 0.92, default = { 0.79, 0.83 }, doc = "of a leaf's middle" },
    leafChroma = { 0, 0.18, default = { 0.06, 0.07 }, doc = "how vivid it is" },
    leafHue = { 0, 400, default = { 168, 184 }, doc = "degrees" },
    blushHue = { 0, 400, default = { 360, 370 }, doc = "degrees" },
  },
  express = function(genes)
    local lightness, chroma, hue = genes.leafLightness, genes.leafChroma, genes.leafHue
    return {
      palette {
        base = { lightness - 0.13, chroma + 0.02, hue - 4 },
        young = { lightness + 0.05, chroma, hue - 16 },
        leaf = { lightness - 0.02, chroma, hue + 8 },
        blush = { 0.76, 0.13, genes.blushHue },
        point = { 0.62, 0.17, genes.blushHue + 3 },
        withered = { 0.82, 0.09, 85 },
      },
    }
  end,
}

common.tags("succulent.color", {
  { "mint", doc = "Mint and pink.", weight = 1.6, genes = {} },
  {
    "jade",
    doc = "Green and coral.",
    genes = {
      leafLightness = { 0.73, 0.77 },
      leafChroma = { 0.11, 0.13 },
      leafHue = { 140, 150 },
      blushHue = { 378, 388 },
    },
  },
  {
    "frost",
    doc = "Ice blue and orchid.",
    rarity = "uncommon",
    genes = {
      leafChroma = { 0.045, 0.055 },
      leafHue = { 215, 235 },
      blushHue = { 340, 352 },
    },
  },
  {
    "pearl",
    doc = "Lilac and rose.",
    rarity = "uncommon",
    genes = {
      leafLightness = { 0.72, 0.76 },
      leafHue = { 298, 312 },
      blushHue = { 350, 360 },
    },
  },
  {
    "sunset",
    doc = "Lime and orange.",
    rarity = "rare",
    genes = { leafChroma = { 0.1, 0.12 }, leafHue = { 118, 128 }, blushHue = { 392, 400 } },
  },
})

chromosome "succulent.blush" {
  doc = "where its leaves are coloured",
  default = "tips",
  genes = {
    blushReach = { 0.02, 0.8, default = { 0.24, 0.3 }, doc = "from the tip, as a share of the leaf's length" },
    blushEdge = { 0, 1, default = 0, doc = "how bold a line runs round the edge" },
    blushFreckles = { 0, 1, default = 0, doc = "how many spots there are" },
  },
}

common.tags("succulent.blush", {
  { "tips", doc = "Blushing tips.", weight = 1.6, genes = {} },
  { "lipstick", doc = "A bold outline.", genes = { blushReach = { 0.08, 0.12 }, blushEdge = { 0.8, 1 } } },
  { "flushed", doc = "Coloured halfway down.", rarity = "uncommon", genes = { blushReach = { 0.48, 0.6 } } },
  {
    "freckled",
    doc = "Spotted.",
    rarity = "uncommon",
    genes = { blushReach = { 0.12, 0.18 }, blushFreckles = { 0.7, 1 } },
  },
})
