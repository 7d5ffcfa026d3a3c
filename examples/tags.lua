-- A designer's tag script: new looks from ranges alone. `morphogen list ears` shows the genes and their bounds.
--
--   morphogen hatch --mod examples/tags.lua --archetype jackrabbit -o jackrabbit.png

tag "critter.ears.jackrabbit" {
  doc = "Very long and upright, with dark tips.",
  rarity = "rare",
  level = 5,
  genes = {
    earLength = { 0.55, 0.75 },
    earWidth = { -0.1, 0.1 },
    earPoint = { 0.3, 0.5 },
    earRoot = { -0.6, -0.4 },
    earPlace = { 24, 28 },
    earSplay = { 10, 22 },
    earDip = { 0.2, 0.3 },
  },
}

-- A script can make a family of tags. A range of hues may wrap past 360.
for name, hues in pairs { dune = { 62, 78 }, dusk = { 340, 20 } } do
  tag("critter.color." .. name) {
    doc = "A pale desert coat.",
    rarity = "uncommon",
    genes = { coatHue = hues, coatLightness = { 0.82, 0.87 }, coatChroma = { 0.06, 0.08 } },
  }
end

archetype "critter.jackrabbit" {
  doc = "A desert hare.",
  tags = { ears = "jackrabbit", color = { "dune", "dusk" }, tail = "puff", horns = "none" },
}
