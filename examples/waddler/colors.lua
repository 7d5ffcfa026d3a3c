-- The palette, and the built-in patterns baked into the artist's UVs.

chromosome "waddler.color" {
  doc = "Its palette.",
  early = true,
  default = "sky",
  genes = {
    coatHue = { 0, 360, angle = true, default = 240, doc = "hue of the coat" },
    coatLightness = { 0.4, 0.92, default = { 0.74, 0.8 }, doc = "lightness of the coat" },
    coatChroma = { 0, 0.16, default = { 0.09, 0.115 }, doc = "chroma of the coat" },
    finHue = { 0, 360, angle = true, default = { 0, 25 }, doc = "hue of the fins" },
    beakHue = { 20, 90, default = { 55, 75 }, doc = "hue of the beak and feet" },
  },
  express = function(genes)
    local lightness, chroma, hue = genes.coatLightness, genes.coatChroma, genes.coatHue
    return {
      palette {
        coat = { lightness, chroma, hue },
        marking = { lightness + (lightness > 0.65 and -0.13 or 0.24), chroma * 1.15, hue - 14 },
        accent = { 0.94, 0.04, hue },
        belly = { 0.975, 0.016, 85 },
        plumage = { 0.77, 0.13, genes.finHue },
        plumage_tip = { 0.92, 0.06, genes.finHue },
        nose = { 0.81, 0.155, genes.beakHue },
        iris = { 0.66, 0.13, (hue > 30 and hue < 130) and 55 or hue },
        backdrop = { 0.93, 0.04, genes.finHue },
      },
    }
  end,
}

tag "waddler.color.sky" { genes = { coatHue = { 228, 252 } } }
tag "waddler.color.mint" { genes = { coatHue = { 165, 190 }, coatLightness = { 0.78, 0.83 } } }
tag "waddler.color.lilac" { genes = { coatHue = { 290, 310 }, finHue = { 170, 200 } } }
tag "waddler.color.berry" { genes = { coatHue = { 0, 12 }, coatLightness = { 0.77, 0.82 }, finHue = { 190, 240 } } }
tag "waddler.color.chick" {
  genes = {
    coatHue = { 84, 92 },
    coatLightness = { 0.88, 0.9 },
    coatChroma = 0.135,
    finHue = { 150, 200 },
    beakHue = 48,
  },
}
tag "waddler.color.midnight" {
  rarity = "uncommon",
  genes = { coatHue = { 258, 280 }, coatLightness = { 0.45, 0.52 }, finHue = { 75, 90 } },
}

chromosome "waddler.pattern" {
  doc = "The markings on its back.",
  default = "plain",
  genes = {
    patternName = { choices = "pattern", default = "solid", doc = "the recipe" },
    patternScale = { 0.002, 0.008, default = { 0.0038, 0.0046 }, doc = "metres that one cell covers" },
  },
  express = function(genes)
    return { coat { pattern = genes.patternName, scale = genes.patternScale } }
  end,
}

tag "waddler.pattern.plain" {}
tag "waddler.pattern.spotted" { genes = { patternName = "spotted" } }
tag "waddler.pattern.cobbled" { genes = { patternName = "giraffe", patternScale = { 0.003, 0.0036 } } }
tag "waddler.pattern.leopard" { rarity = "uncommon", genes = { patternName = "leopard", patternScale = 0.0038 } }
