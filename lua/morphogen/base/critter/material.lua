-- How the coat takes the light. Most pets are soft toys; the showy finishes are rare.

-- Less than this would not show, and would still cost an engine a shader feature.
local FAINTEST = 0.08

---@param amount number
---@return number
local function if_visible(amount)
  return amount >= FAINTEST and amount or 0
end

local function express(genes, context)
  -- Dark metal looks like mud, so a dark coat trades some of its metal for lacquer.
  local coat = context.palette and context.palette.coat
  local darkness = coat and math.smoothstep(0.78, 0.5, coat[1]) or 0
  local metallic = if_visible(genes.metallic * (1 - 0.4 * darkness))
  return {
    finish {
      roughness = genes.roughness,
      metallic = metallic,
      brushing = metallic > 0 and if_visible(genes.brushing) or 0,
      clearcoat = if_visible(math.max(genes.clearcoat, 0.7 * darkness * genes.metallic)),
      sheen = if_visible(genes.sheen),
      transmission = if_visible(genes.clearness),
      iridescence = if_visible(genes.iridescence),
      film = genes.filmThickness,
      glitter = if_visible(genes.glitter),
      glow = genes.glow,
    },
    -- A night light is best seen at night.
    genes.glow > 0.6 and palette { backdrop = { 0.36, 0.07, 282 } },
  }
end

chromosome "critter.material" {
  doc = "What the coat is made of.",
  default = "matte",
  genes = {
    roughness = { 0.05, 1, default = { 0.7, 0.85 }, doc = "0 is a mirror, 1 is chalk" },
    metallic = { 0, 1, default = 0, doc = "how far the coat is metal; the face and belly never are" },
    brushing = { 0, 1, default = 0, doc = "how far a metal's highlights are drawn out" },
    clearcoat = { 0, 1, default = 0, doc = "a layer of varnish" },
    sheen = { 0, 1, default = 0, doc = "the halo of fine fibres" },
    clearness = { 0, 0.9, default = 0, doc = "how much light passes through" },
    iridescence = { 0, 1, default = 0, doc = "the colours of a soap film" },
    filmThickness = { 200, 800, default = { 280, 520 }, doc = "nanometres; it picks the colours of the film" },
    glitter = { 0, 1, default = 0, doc = "how thickly sparkles lie" },
    glow = { 0, 1, default = 0, doc = "how much light the coat gives off" },
  },
  express = express,
}

-- Soft finishes, which about three pets in four have.

tag "critter.material.matte" { doc = "A soft toy.", weight = 4 }

tag "critter.material.plush" {
  doc = "Short, downy fur that catches the light at its edges.",
  weight = 1.5,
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
  genes = { roughness = { 0.2, 0.28 }, clearcoat = { 0.6, 0.9 } },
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
  genes = { roughness = { 0.24, 0.32 }, clearness = { 0.45, 0.55 }, clearcoat = { 0.3, 0.5 }, glow = { 0.1, 0.2 } },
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
  genes = { roughness = { 0.08, 0.16 }, clearness = { 0.7, 0.8 }, clearcoat = { 0.5, 0.8 } },
}

tag "critter.material.chrome" {
  doc = "Polished metal, like a foil balloon.",
  rarity = "epic",
  level = 5,
  genes = { roughness = { 0.14, 0.24 }, metallic = { 0.9, 1 } },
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
