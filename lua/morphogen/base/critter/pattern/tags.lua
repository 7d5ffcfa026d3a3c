-- The tags of the pattern chromosome. Each wears the pattern of its own name.

---@param name string
---@param rarity string
---@param doc string
---@param genes? table<string, any>
local function wears(name, rarity, doc, genes)
  genes = genes or {}
  genes.patternName = name
  tag("critter.pattern." .. name) { doc = doc, rarity = rarity, genes = genes }
end

wears("solid", "common", "No markings.")
wears("tabby", "common", "Three strokes on the brow, and more down the back.", { patternScale = { 0.75, 1.25 } })
wears("spotted", "common", "Round polka dots.", { patternTurn = { -45, 45 } })
wears("gradient", "common", "A second colour melts in from below.")
wears("giraffe", "common", "Large polygons, parted by thin lines.", { patternTurn = { -45, 45 } })
wears("tiger", "common", "Narrow dark stripes that end in points.")
wears("cow", "common", "A few large blotches.", { patternTurn = { -45, 45 } })
wears("tuxedo", "common", "A dark jacket, with a white blaze.")
wears("calico", "common", "Patches of ginger and charcoal.", { patternTurn = { -45, 45 } })
wears("zebra", "common", "Bold stripes that fork.")
wears("leopard", "common", "Rosettes.", { patternTurn = { -45, 45 } })
wears("cheetah", "common", "Small, solid, dark spots.", { patternTurn = { -45, 45 } })

wears("tropical_fish", "uncommon", "Flowing white stripes with dark outlines.")
wears("koi", "uncommon", "Red islands, flecked with ink.", { patternTurn = { -45, 45 } })
wears("panda", "uncommon", "Eye patches, and a band over the shoulders.")
wears("badger", "uncommon", "One pale stripe from brow to tail.")
wears("bee", "uncommon", "Broad bands of black and yellow.")
wears("hearts", "uncommon", "Scattered hearts.", { patternTurn = { -15, 15 } })
wears("stars", "uncommon", "Scattered stars.", { patternTurn = { -15, 15 } })
wears("paws", "uncommon", "Paw prints.", { patternTurn = { -15, 15 } })
wears("daisies", "uncommon", "Flowers with golden eyes.", { patternTurn = { -15, 15 } })
wears("scales", "uncommon", "Overlapping scales.", { patternTurn = 0 })
wears("gingham", "uncommon", "Picnic checks.", { patternTurn = 0 })
wears("zigzag", "uncommon", "Chevrons.", { patternTurn = 0 })
wears("camouflage", "uncommon", "Three shades of blobs.", { patternTurn = { -45, 45 } })
wears("honeycomb", "uncommon", "Hexagons of honey.", { patternTurn = 0 })

wears("coral", "rare", "Winding ridges.", { patternTurn = { -45, 45 } })
wears("maze", "rare", "Square walls and corridors.", { patternTurn = 0 })
wears("circuit", "rare", "Traces that end in round pads.", { patternTurn = 0 })
wears("argyle", "rare", "Diamonds, crossed by fine lines.", { patternTurn = 0 })
wears("clouds", "rare", "Fair-weather clouds.")
wears("sprinkles", "rare", "Hundreds and thousands.")
wears("lightning", "rare", "Bolts of lightning.", { patternTurn = { -15, 15 } })
wears("pixel", "rare", "Blocky sprites.", { patternTurn = 0 })

wears("rainbow", "epic", "Waves of every colour.")
