-- The tags of the material chromosome.

-- Soft finishes, which about three pets in four have.

tag "critter.material.matte" { doc = "A soft toy.", weight = 4.5 }

tag "critter.material.plush" {
  doc = "Short, downy fur that catches the light at its edges.",
  genes = { roughness = { 0.85, 1 }, sheen = { 0.35, 0.5 } },
}

tag "critter.material.satin" {
  doc = "Smooth vinyl, with one broad highlight.",
  genes = { roughness = { 0.35, 0.43 } },
}

tag "critter.material.velvet" {
  doc = "Deep in the middle and bright at the edges.",
  rarity = "uncommon",
  genes = { roughness = { 0.95, 1 }, sheen = { 0.85, 1 } },
}

tag "critter.material.glossy" {
  doc = "Glazed like china.",
  rarity = "uncommon",
  genes = { roughness = { 0.14, 0.2 }, clearcoat = { 0.6, 0.9 } },
}

tag "critter.material.pearl" {
  doc = "A soft lustre with a hint of rainbow.",
  rarity = "rare",
  level = 2,
  genes = { roughness = { 0.36, 0.44 }, metallic = { 0.12, 0.2 }, iridescence = { 0.3, 0.45 }, sheen = { 0.25, 0.4 } },
}

-- Showy finishes.

tag "critter.material.glitter" {
  doc = "Dusted with sparkles.",
  rarity = "rare",
  level = 2,
  genes = { roughness = { 0.42, 0.55 }, metallic = { 0.3, 0.45 }, glitter = { 0.6, 1 } },
}

tag "critter.material.jelly" {
  doc = "A gummy sweet.",
  rarity = "rare",
  level = 3,
  genes = { roughness = { 0.18, 0.26 }, clearness = { 0.45, 0.55 }, clearcoat = { 0.3, 0.5 }, glow = { 0.1, 0.2 } },
}

tag "critter.material.brushed" {
  doc = "Brushed metal.",
  rarity = "rare",
  level = 3,
  genes = { roughness = { 0.3, 0.37 }, metallic = { 0.9, 1 }, brushing = { 0.5, 0.7 } },
}

tag "critter.material.glowing" {
  doc = "A night light.",
  rarity = "rare",
  level = 4,
  genes = { roughness = { 0.55, 0.7 }, glow = { 0.8, 1 } },
}

tag "critter.material.glassy" {
  doc = "Coloured glass.",
  rarity = "epic",
  level = 5,
  genes = { roughness = { 0.05, 0.1 }, clearness = { 0.7, 0.8 }, clearcoat = { 0.5, 0.8 } },
}

tag "critter.material.chrome" {
  doc = "Polished metal, like a foil balloon.",
  rarity = "epic",
  level = 5,
  genes = { roughness = { 0.08, 0.15 }, metallic = { 0.9, 1 } },
}

tag "critter.material.iridescent" {
  doc = "A beetle's wing.",
  rarity = "epic",
  level = 6,
  genes = { roughness = { 0.24, 0.34 }, metallic = { 0.55, 0.7 }, iridescence = { 0.85, 1 } },
}

tag "critter.material.opal" {
  doc = "Milky, fiery and full of sparks.",
  rarity = "legendary",
  level = 8,
  genes = {
    roughness = { 0.2, 0.3 },
    clearness = { 0.25, 0.35 },
    clearcoat = { 0.7, 1 },
    iridescence = { 0.6, 0.8 },
    glitter = { 0.3, 0.5 },
    glow = { 0.2, 0.3 },
  },
}
