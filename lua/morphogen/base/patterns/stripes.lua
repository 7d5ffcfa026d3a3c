-- Stripes: reactions that start from speckle. A stretch combs them down the tile.

local SPECKLE = { name = "speckle", noise = { grain = 3.2 } }
local START = "4 * speckle + .1"

pattern "zebra" {
  doc = "Bold, even stripes that fork.",
  fields = {
    SPECKLE,
    {
      name = "stripes",
      reaction = {
        start = START,
        feed = { 0.042, 0.05, by = "vigor" },
        margin = { 0.0005, 0.0015, by = "balance" },
        diffusion_u = 0.18,
        diffusion_v = 0.078,
        stretch = { 0.3, 0.4, by = "spacing" },
        steps = 450,
      },
    },
    { name = "swell", noise = { grain = 16 } },
  },
  warp = { { amount = { 2.5, 4.5, by = "warp" }, grain = 21 } },
  colors = { coat = "#f8f6f0", marking = "#161414" },
  layers = {
    { field = "stripes + .06 * swell", ramp = { { level = { 0.25, 0.21, by = "weight" }, color = "marking" } } },
  },
}

pattern "tiger" {
  doc = "Narrow, ragged stripes that end in points.",
  fields = {
    SPECKLE,
    {
      name = "stripes",
      reaction = {
        start = START,
        feed = { 0.045, 0.05, by = "vigor" },
        margin = { 0.001, 0.002, by = "balance" },
        diffusion_u = 0.18,
        diffusion_v = 0.075,
        stretch = { 0.45, 0.6, by = "spacing" },
        steps = 300,
      },
    },
    { name = "swell", noise = { grain = 9 } },
  },
  warp = { { amount = { 2, 3, by = "warp" }, grain = 16 }, { amount = 0.35, grain = 4 } },
  colors = { coat = "#e8841c", marking = "#1a1210" },
  layers = {
    { field = "stripes + .14 * swell", ramp = { { level = { 0.43, 0.38, by = "weight" }, color = "marking" } } },
  },
}

pattern "tropical_fish" {
  doc = "Flowing pale stripes, each outlined in a dark colour.",
  fields = {
    SPECKLE,
    {
      name = "stripes",
      reaction = {
        start = START,
        feed = { 0.046, 0.052, by = "vigor" },
        margin = { 0.0008, 0.0015, by = "balance" },
        diffusion_u = 0.16,
        diffusion_v = 0.068,
        stretch = { 0.14, 0.2, by = "spacing" },
        steps = 600,
      },
    },
  },
  warp = { { amount = { 3.5, 5, by = "warp" }, grain = 21 } },
  colors = { coat = "#ff9a10", marking = "#14246e", accent = "#e0f6ff" },
  layers = {
    {
      field = "stripes",
      ramp = {
        { level = { 0.2, 0.17, by = "weight" }, color = "marking" },
        { level = { 0.33, 0.3, by = "weight" }, color = "accent" },
      },
    },
  },
}

pattern "coral" {
  doc = "The winding ridges of a brain coral.",
  cells = 80,
  fields = {
    SPECKLE,
    {
      name = "ridges",
      reaction = {
        start = START,
        feed = { 0.05, 0.058, by = "vigor" },
        margin = { 0.0007, 0.0015, by = "balance" },
        diffusion_u = 0.16,
        diffusion_v = 0.065,
        steps = { 600, 800, by = "spacing" },
      },
    },
  },
  warp = { { amount = { 0, 1.5, by = "warp" }, grain = 16 } },
  colors = { coat = "#6a1c34", rim = "#c84858", marking = "#f47c70", accent = "#ffc0a0" },
  layers = {
    {
      field = "ridges",
      ramp = {
        { level = { 0.12, 0.09, by = "weight" }, color = "rim" },
        { level = { 0.21, 0.18, by = "weight" }, color = "marking" },
        { level = { 0.35, 0.32, by = "weight" }, color = "accent" },
      },
    },
  },
}
