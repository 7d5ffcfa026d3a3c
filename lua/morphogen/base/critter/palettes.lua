-- The tags of the color chromosome.

-- Sweets and pastels.

tag "critter.color.ginger" {
  doc = "Fox orange, with teal trimmings.",
  genes = {
    coatHue = { 46, 60 },
    coatLightness = { 0.75, 0.8 },
    coatChroma = { 0.125, 0.15 },
    markingShift = { -18, -8 },
    bellyCream = { 0.8, 1 },
    plumageShift = { 120, 165 },
    irisHue = { 150, 235 },
  },
}

tag "critter.color.honey" {
  doc = "Warm yellow, with coral trimmings.",
  genes = {
    coatHue = { 84, 96 },
    coatLightness = { 0.87, 0.9 },
    coatChroma = { 0.115, 0.14 },
    markingShift = { -42, -30 },
    markingContrast = { -0.22, -0.16 },
    markingChroma = { 0.14, 0.16 },
    accentShift = { -45, -20 },
    bellyCream = { 0.7, 0.95 },
    plumageShift = { 285, 315 },
    plumageLightness = { 0.7, 0.76 },
    plumageChroma = { 0.14, 0.17 },
    irisHue = { 140, 260 },
    hornTone = { 0.75, 1 },
  },
}

tag "critter.color.mint" {
  doc = "Fresh blue-green, with pink trimmings.",
  genes = {
    coatHue = { 160, 180 },
    coatLightness = { 0.81, 0.87 },
    coatChroma = { 0.09, 0.12 },
    markingShift = { 15, 55 },
    markingChroma = { 0.09, 0.12 },
    plumageShift = { 180, 225 },
    irisHue = { 235, 330 },
  },
}

tag "critter.color.sky" {
  doc = "Baby blue, with golden eyes.",
  genes = {
    coatHue = { 232, 255 },
    coatLightness = { 0.76, 0.83 },
    coatChroma = { 0.085, 0.115 },
    markingShift = { 8, 28 },
    bellyCream = { 0.2, 0.5 },
    plumageShift = { 105, 205 },
    plumageLightness = { 0.8, 0.88 },
    irisHue = { 55, 85 },
    irisLightness = { 0.7, 0.78 },
  },
}

tag "critter.color.lavender" {
  doc = "Soft violet, with rose trimmings.",
  genes = {
    coatHue = { 293, 312 },
    coatLightness = { 0.79, 0.86 },
    coatChroma = { 0.07, 0.1 },
    bellyCream = { 0.1, 0.5 },
    plumageShift = { 45, 80 },
    irisHue = { 190, 310 },
    hornTone = { 0.2, 0.45 },
    noseTone = { 0.3, 0.7 },
  },
}

tag "critter.color.bubblegum" {
  doc = "Pink, with violet eyes.",
  genes = {
    coatHue = { 342, 4 },
    coatLightness = { 0.79, 0.85 },
    coatChroma = { 0.09, 0.125 },
    markingChroma = { 0.14, 0.17 },
    plumageShift = { 90, 190 },
    plumageLightness = { 0.85, 0.92 },
    plumageChroma = { 0.05, 0.1 },
    irisHue = { 230, 310 },
    noseTone = { 0.3, 0.7 },
  },
}

tag "critter.color.coral" {
  doc = "Salmon red, with sea-green trimmings.",
  genes = {
    coatHue = { 22, 34 },
    coatLightness = { 0.73, 0.78 },
    coatChroma = { 0.125, 0.15 },
    markingShift = { 30, 60 },
    markingContrast = { 0.17, 0.22 },
    markingChroma = { 0.03, 0.06 },
    accentShift = { -20, -5 },
    accentChroma = { 0.13, 0.16 },
    bellyCream = { 0.7, 1 },
    plumageShift = { 130, 165 },
    plumageLightness = { 0.82, 0.88 },
    irisHue = { 200, 260 },
  },
}

tag "critter.color.peach" {
  doc = "Pale apricot, with lilac trimmings.",
  genes = {
    coatHue = { 42, 62 },
    coatLightness = { 0.85, 0.89 },
    coatChroma = { 0.06, 0.08 },
    markingShift = { -32, -15 },
    plumageShift = { 215, 275 },
    plumageChroma = { 0.08, 0.12 },
    irisHue = { 150, 310 },
    noseTone = { 0.2, 0.6 },
  },
}

tag "critter.color.lagoon" {
  doc = "Bright turquoise, with sunny trimmings.",
  rarity = "uncommon",
  level = 1,
  genes = {
    coatHue = { 192, 212 },
    coatLightness = { 0.74, 0.8 },
    coatChroma = { 0.1, 0.125 },
    markingShift = { 25, 55 },
    markingContrast = { -0.25, -0.18 },
    plumageShift = { 185, 245 },
    plumageLightness = { 0.78, 0.87 },
    irisHue = { 290, 60 },
  },
}

tag "critter.color.pistachio" {
  doc = "Spring green, with berry trimmings.",
  rarity = "uncommon",
  level = 1,
  genes = {
    coatHue = { 126, 142 },
    coatLightness = { 0.86, 0.9 },
    coatChroma = { 0.09, 0.12 },
    markingShift = { 10, 28 },
    markingChroma = { 0.11, 0.14 },
    bellyCream = { 0.7, 1 },
    plumageShift = { 205, 255 },
    irisHue = { 300, 60 },
    hornTone = { 0.7, 1 },
  },
}

tag "critter.color.cotton_candy" {
  doc = "Palest blue, marked in pink.",
  rarity = "rare",
  level = 3,
  genes = {
    coatHue = { 205, 235 },
    coatLightness = { 0.89, 0.92 },
    coatChroma = { 0.05, 0.07 },
    markingShift = { 115, 145 },
    markingContrast = { -0.15, -0.14 },
    markingChroma = { 0.12, 0.14 },
    accentShift = { 65, 85 },
    bellyCream = { 0.3, 0.55 },
    plumageShift = { 85, 140 },
    plumageLightness = { 0.78, 0.84 },
    irisHue = { 280, 350 },
    hornTone = { 0.2, 0.4 },
    noseTone = { 0, 0.3 },
  },
}

-- Natural coats.

tag "critter.color.biscuit" {
  doc = "Puppy beige, marked in brown.",
  genes = {
    coatHue = { 66, 78 },
    coatLightness = { 0.85, 0.89 },
    coatChroma = { 0.055, 0.075 },
    markingShift = { -26, -16 },
    markingContrast = { -0.34, -0.25 },
    markingChroma = { 0.085, 0.11 },
    accentShift = { -20, -8 },
    bellyCream = { 0.65, 0.85 },
    plumageShift = { 120, 320 },
    irisHue = { 50, 75 },
    hornTone = { 0.75, 1 },
    noseTone = { 0.7, 1 },
  },
}

tag "critter.color.fawn" {
  doc = "Russet, dappled with cream.",
  genes = {
    coatHue = { 52, 64 },
    coatLightness = { 0.68, 0.74 },
    coatChroma = { 0.095, 0.12 },
    markingShift = { 15, 28 },
    markingContrast = { 0.22, 0.27 },
    markingChroma = { 0.025, 0.045 },
    accentShift = { -15, -5 },
    accentChroma = { 0.07, 0.1 },
    bellyCream = { 0.8, 1 },
    plumageShift = { 85, 130 },
    irisHue = { 55, 160 },
    noseTone = { 0.8, 1 },
  },
}

tag "critter.color.amber" {
  doc = "Wild gold, marked in dark brown.",
  rarity = "uncommon",
  level = 1,
  genes = {
    coatHue = { 62, 76 },
    coatLightness = { 0.78, 0.83 },
    coatChroma = { 0.12, 0.145 },
    markingShift = { -30, -15 },
    markingContrast = { -0.46, -0.38 },
    markingChroma = { 0.05, 0.075 },
    accentShift = { -22, -12 },
    accentChroma = { 0.12, 0.15 },
    bellyCream = { 0.75, 1 },
    plumageShift = { 310, 335 },
    plumageLightness = { 0.62, 0.7 },
    plumageChroma = { 0.13, 0.16 },
    irisHue = { 140, 200 },
    hornTone = { 0.8, 1 },
  },
}

tag "critter.color.cocoa" {
  doc = "Milk chocolate, marked in caramel.",
  rarity = "uncommon",
  genes = {
    coatHue = { 40, 55 },
    coatLightness = { 0.52, 0.6 },
    coatChroma = { 0.06, 0.085 },
    markingShift = { 15, 28 },
    markingContrast = { 0.24, 0.32 },
    markingChroma = { 0.06, 0.09 },
    accentShift = { 0, 15 },
    accentChroma = { 0.05, 0.08 },
    bellyCream = { 0.85, 1 },
    plumageShift = { 300, 330 },
    plumageLightness = { 0.8, 0.86 },
    plumageChroma = { 0.08, 0.11 },
    irisHue = { 60, 220 },
    irisLightness = { 0.68, 0.76 },
    noseTone = { 0.75, 1 },
  },
}

tag "critter.color.silver" {
  doc = "Cool grey, marked in slate.",
  rarity = "uncommon",
  genes = {
    coatHue = { 250, 285 },
    coatLightness = { 0.77, 0.84 },
    coatChroma = { 0.015, 0.032 },
    markingContrast = { -0.3, -0.22 },
    markingChroma = { 0.03, 0.05 },
    accentChroma = { 0.02, 0.04 },
    bellyCream = { 0.4, 0.55 },
    plumageShift = { 70, 300 },
    plumageChroma = { 0.11, 0.14 },
    irisHue = { 140, 250 },
    noseTone = { 0, 0.35 },
  },
}

tag "critter.color.snow" {
  doc = "White, marked in soot.",
  rarity = "uncommon",
  level = 1,
  genes = {
    coatHue = { 255, 285 },
    coatLightness = { 0.935, 0.955 },
    coatChroma = { 0.006, 0.018 },
    markingShift = { -10, 30 },
    markingContrast = { -0.58, -0.5 },
    markingChroma = { 0.02, 0.04 },
    accentShift = { 135, 150 },
    accentChroma = { 0.13, 0.16 },
    bellyCream = { 0.45, 0.55 },
    plumageShift = { 290, 110 },
    irisHue = { 215, 260 },
    hornTone = { 0.3, 0.6 },
    noseTone = { 0, 0.3 },
  },
}

tag "critter.color.clownfish" {
  doc = "Reef orange, marked in white.",
  rarity = "rare",
  level = 2,
  genes = {
    coatHue = { 42, 52 },
    coatLightness = { 0.71, 0.75 },
    coatChroma = { 0.16, 0.18 },
    markingShift = { 25, 45 },
    markingContrast = { 0.24, 0.27 },
    markingChroma = { 0.005, 0.02 },
    accentShift = { -150, -120 },
    accentChroma = { 0.03, 0.06 },
    bellyCream = { 0.55, 0.75 },
    plumageShift = { 15, 35 },
    plumageLightness = { 0.8, 0.85 },
    plumageChroma = { 0.14, 0.16 },
    irisHue = { 210, 260 },
  },
}

-- Dark coats, which take pale markings.

tag "critter.color.midnight" {
  doc = "Indigo, marked in starlight.",
  rarity = "uncommon",
  level = 2,
  genes = {
    coatHue = { 272, 290 },
    coatLightness = { 0.49, 0.56 },
    coatChroma = { 0.11, 0.14 },
    markingShift = { 165, 180 },
    markingContrast = { 0.36, 0.41 },
    markingChroma = { 0.08, 0.11 },
    accentShift = { 40, 75 },
    bellyCream = { 0, 0.25 },
    plumageShift = { 55, 90 },
    plumageLightness = { 0.77, 0.83 },
    irisHue = { 65, 90 },
    irisLightness = { 0.72, 0.8 },
  },
}

tag "critter.color.plum" {
  doc = "Deep berry, marked in pink.",
  rarity = "rare",
  level = 3,
  genes = {
    coatHue = { 325, 348 },
    coatLightness = { 0.5, 0.58 },
    coatChroma = { 0.11, 0.14 },
    markingShift = { 10, 40 },
    markingContrast = { 0.27, 0.34 },
    markingChroma = { 0.07, 0.1 },
    bellyCream = { 0, 0.3 },
    plumageShift = { 95, 210 },
    plumageLightness = { 0.83, 0.88 },
    irisHue = { 150, 210 },
    irisLightness = { 0.68, 0.76 },
    hornTone = { 0.2, 0.45 },
  },
}

tag "critter.color.forest" {
  doc = "Deep green, marked in gold.",
  rarity = "rare",
  level = 3,
  genes = {
    coatHue = { 162, 185 },
    coatLightness = { 0.54, 0.61 },
    coatChroma = { 0.085, 0.105 },
    markingShift = { -75, -45 },
    markingContrast = { 0.3, 0.36 },
    markingChroma = { 0.1, 0.13 },
    accentShift = { -35, -10 },
    bellyCream = { 0.8, 1 },
    plumageShift = { 215, 265 },
    plumageLightness = { 0.76, 0.84 },
    irisHue = { 55, 85 },
    irisLightness = { 0.72, 0.78 },
    hornTone = { 0.2, 0.45 },
  },
}

tag "critter.color.charcoal" {
  doc = "Soft black, marked in white.",
  rarity = "uncommon",
  level = 2,
  genes = {
    coatHue = { 265, 300 },
    coatLightness = { 0.42, 0.48 },
    coatChroma = { 0.018, 0.035 },
    markingContrast = { 0.4, 0.48 },
    markingChroma = { 0.01, 0.025 },
    accentChroma = { 0.02, 0.04 },
    bellyCream = { 0.35, 0.55 },
    plumageShift = { 70, 170 },
    plumageChroma = { 0.13, 0.16 },
    irisHue = { 70, 200 },
    irisLightness = { 0.73, 0.8 },
    noseTone = { 0, 0.3 },
  },
}

tag "critter.color.ember" {
  doc = "Smoky dark, marked in flame.",
  rarity = "epic",
  level = 5,
  genes = {
    coatHue = { 300, 330 },
    coatLightness = { 0.41, 0.46 },
    coatChroma = { 0.035, 0.055 },
    markingShift = { 85, 110 },
    markingContrast = { 0.3, 0.35 },
    markingChroma = { 0.16, 0.19 },
    accentShift = { 125, 145 },
    accentChroma = { 0.14, 0.17 },
    bellyCream = { 0.9, 1 },
    plumageShift = { 75, 105 },
    plumageLightness = { 0.7, 0.76 },
    plumageChroma = { 0.16, 0.19 },
    irisHue = { 45, 75 },
    irisLightness = { 0.72, 0.78 },
    hornTone = { 0.3, 0.5 },
  },
}
