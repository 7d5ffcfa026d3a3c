-- A chromosome is some genes, and a function that turns them into parts. This one grows pompoms on stalks.
--
--   morphogen sheet my_parent.my_chromosome --mod my_file.lua -o my_chromosome.png
--   morphogen check my_file.lua
chromosome "my_parent.my_chromosome" {
  doc = "Pompoms on the top of the head.",

  -- Hard bounds. Tags pick ranges inside them, and wildness may reach their ends.
  genes = {
    stalkCount = { 0, 3, default = 1, integer = true, doc = "how many" },
    stalkLength = { 0.03, 0.12, default = { 0.075, 0.095 }, doc = "metres" },
    pompomSize = { 0.01, 0.05, default = { 0.03, 0.036 }, doc = "radius in metres" },
  },

  -- It returns plain tables, and must give the same ones for the same genes.
  express = function(genes, context)
    return {
      sweep {
        socket = "crown",
        count = genes.stalkCount,
        spread = 32, -- degrees between neighbours
        scale = math.mix(0.7, 1, context.age / 2), -- a baby is 0, an adult 2
        length = genes.stalkLength,
        radius = { 0.007, 0.004 }, -- from root to tip
        turn = context.random("lean", -20, 20), -- this individual's own
        paint = "marking", -- a role in its palette
        ball { radius = genes.pompomSize, paint = "plumage" }, -- grows from the tip
      },
    }
  end,
}

-- Pets that were saved before this mod have no such chromosome, and sprout nothing.
tag "my_parent.my_chromosome.none" { genes = { stalkCount = 0 } }
tag "my_parent.my_chromosome.single" {}
tag "my_parent.my_chromosome.trio" { genes = { stalkCount = 3, pompomSize = { 0.02, 0.024 } }, rarity = "rare" }
