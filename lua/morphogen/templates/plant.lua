-- A plant is rules that say what grows when, and chromosomes that say how each organ looks.
--
--   morphogen sheet my_plant --mod my_file.lua --show growth -o my_plant.png
--   morphogen check my_file.lua
species "my_plant" {
  doc = "A rosette of round leaves in a pot.",
  plant = {
    -- The modules that the plant is made of, with the names of their parameters.
    modules = { Bud = { "number" }, Leaf = { "number", event = "leaf" } },
    axiom = "Bud(0)",
    -- Rules can read the genes, and each module's `age` in days.
    rules = {
      "Bud(n) : n == 0 || age >= leafDays -> Leaf(n) Bud(n + 1)",
      "Leaf(n) : age > 16 * leafDays ->",
    },
    root = { lift = 0.07 }, -- metres up to the soil
    seedling = 6, -- days of growth that it sprouts with
    mature = 45,
    view = { pitch = 28 },
  },
}

chromosome "my_plant.leaves" {
  default = "green",
  genes = {
    leafLength = { 0.06, 0.2, default = { 0.12, 0.14 }, doc = "metres" },
    leafHue = { angle = true, default = { 135, 155 }, doc = "degrees" },
    leafDays = { 1, 6, default = { 2.5, 3 }, doc = "from one leaf to the next" },
  },
  express = function(genes)
    return {
      -- A part that is no organ stands on the floor: the pot, and its soil.
      sweep { length = 0.075, radius = { 0.04, 0.056, 0.06 }, ends = "flat", detail = 2, paint = "#e39a78" },
      ball { offset = { 0, 0.074, 0 }, radius = { 0.053, 0.005, 0.053 }, detail = 2, paint = "#5a4032" },

      organ {
        module = "Leaf",
        shape = blade {
          length = genes.leafLength,
          width = 0.45 * genes.leafLength,
          peak = 0.68, -- where along it is widest
          cup = 25,
          rows = 16,
          paint = {
            color = { 0.62, 0.14, genes.leafHue },
            { color = { 0.84, 0.13, genes.leafHue - 25 }, mask = "smoothstep(.14, .04, abs(v))" }, -- the midrib
          },
        },
        -- Formulas for how each leaf stands as it ages. Angles are degrees.
        pose = {
          azimuth = "137.5 * number",
          size = "smoothstep(0, 4 * leafDays, age) * smoothstep(16 * leafDays, 15 * leafDays, age)",
          lean = "5 + 3.6 * age / leafDays + 20 * wilt",
          arch = "25 + 40 * wilt",
        },
        bones = 3,
        sway = 2,
      },
    }
  end,
}
tag "my_plant.leaves.green" {}
tag "my_plant.leaves.ruby" { genes = { leafHue = { 350, 15 }, leafLength = { 0.09, 0.11 } }, rarity = "rare" }
