-- Its colours.
local common = include "../common.lua"

chromosome "fern.color" {
  doc = "its greens, and the colour of its new growth",
  early = true,
  default = "fresh",
  genes = common.with(common.GREEN_GENES, {
    tipHue = { 0, 400, default = { 114, 122 }, doc = "degrees, of fiddleheads and the tips of leaflets" },
    tipChroma = { 0, 0.2, default = { 0.14, 0.16 }, doc = "how vivid they are" },
  }),
  express = function(genes)
    return { common.greens(genes, { tip = { 0.84, genes.tipChroma, genes.tipHue }, bark = { 0.52, 0.08, 65 } }) }
  end,
}

common.tags("fern.color", {
  { "fresh", doc = "Bright green.", weight = 1.6, genes = { leafLightness = { 0.55, 0.59 } } },
  {
    "forest",
    doc = "Deep green.",
    genes = { leafLightness = { 0.48, 0.52 }, leafChroma = { 0.11, 0.125 }, leafHue = { 150, 158 } },
  },
  {
    "autumn",
    doc = "Copper fiddleheads.",
    rarity = "uncommon",
    genes = { leafHue = { 128, 136 }, tipHue = { 52, 66 }, tipChroma = 0.13 },
  },
  {
    "silver",
    doc = "Silver, with pink fiddleheads.",
    rarity = "rare",
    genes = {
      leafLightness = { 0.6, 0.64 },
      leafChroma = { 0.06, 0.075 },
      leafHue = { 178, 192 },
      tipHue = 330,
      tipChroma = 0.06,
    },
  },
})
