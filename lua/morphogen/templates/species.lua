-- A species is a body and its chromosomes. This one is a round chick. Lengths are metres; +Y is up and +Z forward.
--
--   morphogen sheet my_species --mod my_file.lua -o my_species.png
--   morphogen check my_file.lua
species "my_species" {
  doc = "A round chick.",
  body = {
    cell = 0.012, -- about the size of a triangle
    joints = {
      { name = "root", position = { 0, 0, 0 } },
      { name = "head", parent = "root", position = { 0, 0.12, 0 } },
    },
    -- Shapes melt together over their `blend`. One that is mirrored is given for the +X side.
    shapes = {
      { name = "trunk", joints = { "root" }, center = { 0, 0.115, -0.01 }, radii = { 0.135, 0.11, 0.135 } },
      { name = "head", joints = { "head" }, center = { 0, 0.2, 0.01 }, radii = { 0.125, 0.115, 0.115 }, blend = 0.04 },
      {
        name = "foot",
        joints = { "root" },
        center = { 0.06, 0.014, 0.06 },
        radii = { 0.036, 0.022, 0.05 },
        blend = 0.015,
        mirror = true,
      },
    },
    -- Where parts and the face go.
    sockets = {
      { name = "head", joint = "head", position = { 0, 0.2, 0.01 }, skin = false },
      { name = "nose", joint = "head", position = { 0, 0.172, 0.125 } },
      { name = "crown", joint = "head", position = { 0, 0.315, 0.02 } },
      { name = "shoulder", joint = "root", position = { 0.13, 0.15, 0 }, mirror = true },
    },
    ages = { baby = { size = 0.6 }, teen = { size = 0.8 } },
  },
}

-- An early chromosome runs first, so that the others can use its colours. They are { lightness, chroma, hue }.
chromosome "my_species.color" {
  early = true,
  default = "sunny",
  genes = { hue = { angle = true, doc = "of the down" } },
  express = function(genes)
    return { palette { coat = { 0.89, 0.11, genes.hue }, plumage = { 0.82, 0.13, genes.hue - 25 } } }
  end,
}
tag "my_species.color.sunny" { genes = { hue = { 85, 100 } } }
tag "my_species.color.rosy" { genes = { hue = { 340, 20 } } }
tag "my_species.color.sky" { genes = { hue = { 200, 250 } }, rarity = "uncommon" }

chromosome "my_species.features" {
  default = "downy",
  genes = {
    eyeSize = { 0.014, 0.03, default = { 0.021, 0.025 }, doc = "radius in metres" },
    tuftCount = { 1, 5, default = 2, integer = true, doc = "feathers on the crown" },
  },
  express = function(genes)
    local glint = { color = "#ffffff", mask = "smoothstep(.34, .28, hypot(u + .25, v - .35))" }
    return {
      face {
        eyes = {
          position = { 0.058, 0, 0.1 },
          size = { genes.eyeSize, genes.eyeSize },
          paint = { color = "ink", glint },
        },
      },
      sweep { socket = "nose", length = 0.024, radius = { 0.021, 0.005 }, flat = 0.7, paint = "#ff9a3c" },
      sweep {
        socket = "crown",
        count = genes.tuftCount,
        spread = 34,
        length = 0.05,
        radius = { 0.007, 0.014, 0.006 },
        paint = "plumage",
      },
      ball { socket = "shoulder", mirror = true, radius = { 0.05, 0.022, 0.05 }, paint = "plumage" },
    }
  end,
}
tag "my_species.features.downy" {}
tag "my_species.features.punk" { genes = { tuftCount = { 4, 5 } }, rarity = "rare" }
