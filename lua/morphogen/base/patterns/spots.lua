-- Spots and blotches: reactions that start from scattered discs. Most stop long before they settle.

pattern "spotted" {
  doc = "Round polka dots of several sizes.",
  fields = {
    { name = "seeds", discs = { radius = 3, smallest = 2.5, gap = { 4, 5.5, by = "spacing" } } },
    {
      name = "dots",
      reaction = {
        start = "seeds + .5",
        feed = { 0.05, 0.056, by = "vigor" },
        margin = { 0.006, 0.007, by = "balance" },
        diffusion_u = 0.2,
        diffusion_v = 0.09,
        steps = 400,
      },
    },
    { name = "swell", noise = { grain = 10.7 } },
  },
  numbers = { variety = { 0.03, 0.07, by = "warp" } },
  colors = { coat = "#274a78", marking = "#fff6e0" },
  layers = {
    { field = "dots + variety * swell", ramp = { { level = { 0.19, 0.13, by = "weight" }, color = "marking" } } },
  },
}

pattern "cheetah" {
  doc = "Many small, uneven, solid spots.",
  cells = 80,
  fields = {
    { name = "seeds", discs = { radius = 2.2, smallest = 1.2, gap = { 3.5, 4.5, by = "spacing" } } },
    {
      name = "dots",
      reaction = {
        start = "seeds + .5",
        feed = { 0.04, 0.046, by = "vigor" },
        margin = { 0.007, 0.008, by = "balance" },
        diffusion_u = 0.12,
        diffusion_v = 0.045,
        steps = 200,
      },
    },
    { name = "swell", noise = { grain = 5 } },
  },
  warp = { { amount = { 0.45, 0.7, by = "warp" }, grain = 3.3 } },
  colors = { coat = "#e2b464", marking = "#1c140e" },
  layers = { { field = "dots + .08 * swell", ramp = { { level = { 0.27, 0.2, by = "weight" }, color = "marking" } } } },
}

pattern "leopard" {
  doc = "Rosettes: broken dark rings round a warm heart.",
  cells = 80,
  fields = {
    { name = "seeds", discs = { radius = { 5.5, 6.5, by = "spacing" }, smallest = 1.5, gap = 5 } },
    { name = "breaks", noise = { grain = 4 } },
    {
      name = "rings",
      reaction = {
        start = "seeds + .5",
        feed = { 0.038, 0.042, by = "vigor" },
        margin = { 0.008, 0.009, by = "balance" },
        kill_map = ".004 * breaks",
        diffusion_u = 0.12,
        diffusion_v = 0.042,
        steps = { 120, 150 },
      },
    },
  },
  warp = { { amount = { 0.45, 0.7, by = "warp" }, grain = 4 } },
  colors = { coat = "#e8c27a", accent = "#c07a28", marking = "#1c140e" },
  layers = {
    { field = "seeds / 10", ramp = { { level = 0.01, color = "accent" } } },
    { field = "rings", ramp = { { level = { 0.17, 0.11, by = "weight" }, color = "marking" } } },
  },
}

---Discs that creep and retreat over uneven ground, and so lose their roundness.
---@param seeds string the field of discs
---@param ground string a formula for the kill map
---@param steps number|number[]
---@return table
local function blotches(seeds, ground, steps)
  return {
    start = seeds .. " + .5",
    feed = { 0.085, 0.095, by = "vigor" },
    margin = { -0.0085, -0.0078, by = "balance" },
    kill_map = ground,
    diffusion_u = 0.1,
    diffusion_v = 0.1,
    steps = steps,
  }
end

local BLOTCH_WARP = { { amount = { 0.5, 0.9, by = "warp" }, grain = 4 } }

pattern "cow" {
  doc = "A few large, lobed blotches.",
  fields = {
    {
      name = "seeds",
      discs = { radius = { 7.5, 9.5, by = "weight" }, smallest = 3.5, gap = { 4, 6, by = "spacing" } },
    },
    { name = "ground", noise = { grain = 5.3 } },
    { name = "patches", reaction = blotches("seeds", ".016 * ground", { 80, 120 }) },
  },
  warp = BLOTCH_WARP,
  colors = { coat = "#faf8f2", marking = "#1a1818" },
  layers = { { field = "patches", ramp = { { level = 0.2, color = "marking" } } } },
}

pattern "koi" {
  doc = "Red islands on white, flecked with ink.",
  fields = {
    { name = "seeds", discs = { radius = { 9, 12, by = "weight" }, smallest = 3, gap = { 4, 6, by = "spacing" } } },
    { name = "ground", noise = { grain = 5.3 } },
    { name = "islands", reaction = blotches("seeds", ".016 * ground", { 80, 120 }) },
    { name = "drops", discs = { radius = 4.8, smallest = 3.4, gap = { 10, 14, by = "spacing" } } },
    { name = "grit", noise = { grain = 3.2 } },
    { name = "flecks", reaction = blotches("drops", ".024 * grit - .001", 60) },
  },
  warp = BLOTCH_WARP,
  colors = { coat = "#fbf6ec", marking = "#e8401a", accent = "#1a1618" },
  layers = {
    { field = "islands", ramp = { { level = 0.2, color = "marking" } } },
    { field = "flecks", ramp = { { level = 0.27, color = "accent" } } },
  },
}

pattern "calico" {
  doc = "Broad patches of ginger and charcoal that meet on white.",
  fields = {
    { name = "first", noise = { grain = { 13, 18, by = "spacing" } } },
    { name = "second", noise = { grain = { 13, 18, by = "spacing" } } },
  },
  warp = { { amount = { 1, 2, by = "warp" }, grain = 7 } },
  colors = { coat = "#fbf6ec", marking = "#e58a2e", accent = "#38302e" },
  layers = {
    { field = "first", ramp = { { level = { 0.05, -0.15, by = "weight" }, color = "marking" } } },
    { field = "(second - first) * .7", ramp = { { level = { 0.3, 0.16, by = "weight" }, color = "accent" } } },
  },
}
