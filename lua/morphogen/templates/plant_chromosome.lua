-- A chromosome is some genes, and a function that turns them into parts. This one stands a toadstool beside the pot.
--
--   morphogen sheet my_parent.my_chromosome --mod my_file.lua -o my_chromosome.png
--   morphogen check my_file.lua
chromosome "my_parent.my_chromosome" {
  doc = "A toadstool beside the pot.",

  -- Hard bounds. Tags pick ranges inside them, and wildness may reach their ends.
  genes = {
    toadstoolHeight = { 0, 0.1, default = { 0.04, 0.06 }, doc = "metres" },
    toadstoolHue = { angle = true, default = { 20, 35 }, doc = "of its cap" },
  },

  -- It must give the same tables for the same genes. A part that is no organ stands on the floor.
  express = function(genes, context)
    return {
      sweep {
        offset = { 0.13, 0, 0.05 },
        scale = genes.toadstoolHeight, -- so the rest is in its own heights, and 0 leaves it out
        length = 1,
        radius = { 0.2, 0.14 }, -- from root to tip
        turn = context.random("lean", -20, 20), -- this individual's own
        ends = "flat",
        paint = "#f6ecd9",
        ball { radius = { 0.55, 0.3, 0.55 }, paint = { 0.62, 0.19, genes.toadstoolHue } }, -- grows from the tip
      },
    }
  end,
}

-- Plants that were saved before this mod have no such chromosome, and show nothing.
tag "my_parent.my_chromosome.none" { genes = { toadstoolHeight = 0 } }
tag "my_parent.my_chromosome.red" {}
tag "my_parent.my_chromosome.blue" { genes = { toadstoolHue = { 240, 280 } }, rarity = "rare" }
