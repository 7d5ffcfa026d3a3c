-- A modder's chromosome, with geometry of its own. Pets from before this mod lack it, and sprout nothing.
--
--   morphogen hatch --mod examples/whiskers --tag whiskers=long -o whiskers.png

chromosome "critter.whiskers" {
  doc = "A fan of whiskers on each cheek.",
  genes = {
    whiskerLength = { 0.02, 0.2, default = { 0.055, 0.07 }, doc = "metres" },
    whiskerCount = { 0, 5, default = 3, integer = true, doc = "on each side" },
    whiskerCurl = { -60, 400, default = { 10, 30 }, doc = "degrees that the tip curls up" },
  },
  express = function(genes, context)
    return {
      sweep {
        socket = "cheek",
        mirror = true,
        count = genes.whiskerCount,
        length = genes.whiskerLength * math.mix(0.6, 1, context.age / 2),
        radius = { 0.0022, 0.001 },
        turn = { 0, 0, -0.3 * genes.whiskerCurl, -0.7 * genes.whiskerCurl }, -- by quarters of its length
        paint = "ink",
      },
    }
  end,
}

tag "critter.whiskers.none" { genes = { whiskerCount = 0 } }
tag "critter.whiskers.short" { genes = { whiskerCount = { 2, 3 } } }
tag "critter.whiskers.long" { genes = { whiskerLength = { 0.12, 0.18 } }, rarity = "rare", level = 5 }
tag "critter.whiskers.curly" {
  genes = { whiskerCount = 2, whiskerLength = { 0.13, 0.16 }, whiskerCurl = { 260, 330 } },
  rarity = "epic",
  level = 10,
}
