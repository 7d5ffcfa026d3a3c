-- Nets and wiring. In a net, holes grow until only thin walls are left between them.

---@param margin number[]
---@return table
local function walls(margin)
  return {
    start = ".5 - holes",
    feed = { 0.085, 0.095, by = "vigor" },
    margin = { margin[1], margin[2], by = "balance" },
    diffusion_u = 0.11,
    diffusion_v = 0.06,
    steps = 480,
  }
end

pattern "giraffe" {
  doc = "Large polygons, parted by thin pale lines.",
  cells = 80,
  fields = {
    { name = "holes", discs = { radius = { 7, 9, by = "spacing" }, smallest = 4.5, gap = 3 } },
    { name = "walls", reaction = walls { -0.0013, -0.0009 } },
  },
  warp = { { amount = { 0.3, 0.6, by = "warp" }, grain = 5 } },
  colors = { coat = "#f4e6c6", marking = "#9a4f1c" },
  layers = { { field = "-walls", ramp = { { level = { -0.29, -0.35, by = "weight" }, color = "marking" } } } },
}

pattern "honeycomb" {
  doc = "Hexagons of honey in a wax comb.",
  cells = 80,
  fields = {
    { name = "holes", discs = { radius = 5.3, pitch = 16, jitter = { 0.05, 0.5, by = "warp" } } },
    { name = "walls", reaction = walls { -0.0012, -0.0008 } },
  },
  colors = { coat = "#5a3208", accent = "#d88a10", marking = "#f6b420" },
  layers = {
    {
      field = "-walls",
      ramp = {
        { level = { -0.33, -0.38, by = "weight" }, color = "accent" },
        { level = { -0.2, -0.25, by = "weight" }, color = "marking" },
      },
    },
  },
}

-- Stripes die off the lanes of a square grid, so they run straight and turn at right angles.
local SPECKLE = { name = "speckle", noise = { grain = 3 } }
local LANES = ".02 * (sin(30 * (x * cells - .5)) * sin(30 * (y * cells - .5)))^2"

---@param feed number[]
---@param margin number[]
---@param diffusion_u number
---@return table
local function in_lanes(feed, margin, diffusion_u)
  return {
    start = "4 * speckle + .1",
    feed = { feed[1], feed[2], by = "vigor" },
    margin = { margin[1], margin[2], by = "balance" },
    kill_map = LANES,
    diffusion_u = diffusion_u,
    diffusion_v = 0.04,
    steps = 450,
  }
end

pattern "circuit" {
  doc = "Copper traces that end in round pads.",
  cells = 72,
  fields = {
    SPECKLE,
    { name = "stripes", reaction = in_lanes({ 0.053, 0.057 }, { -0.0008, -0.0001 }, 0.1) },
    {
      name = "traces",
      wires = { field = "stripes", width = { 0.1, 0.135, by = "weight" }, pad = { 0.3, 0.36, by = "weight" } },
    },
  },
  colors = { coat = "#0b4a2a", marking = "#e6c050" },
  layers = { { field = "traces", ramp = { { level = 0, color = "marking" } } } },
}

pattern "maze" {
  doc = "Square walls and corridors.",
  cells = 72,
  fields = {
    SPECKLE,
    { name = "stripes", reaction = in_lanes({ 0.05, 0.056 }, { -0.0016, -0.001 }, 0.11) },
    { name = "hedges", wires = { field = "stripes", width = { 0.15, 0.24, by = "weight" } } },
  },
  colors = { coat = "#f2ead2", marking = "#2a2660" },
  layers = { { field = "hedges", ramp = { { level = 0, color = "marking" } } } },
}
