-- A pattern grows fields of numbers on a small grid, and then colours them. This one grows rings from scattered discs.
--
--   morphogen pattern my_pattern --mod my_file.lua --seed 1 -o my_pattern.png
--   morphogen sheet critter.pattern.my_pattern --mod my_file.lua -o coats.png
--   morphogen check my_file.lua
pattern "my_pattern" {
  doc = "Rings with a dot of another colour inside.",
  fields = {
    -- { low, high, by = "dial" } lets a gene of the pet's choose the number.
    { name = "seeds", discs = { radius = 3, smallest = 2.5, gap = { 5, 7, by = "spacing" } } },
    -- Reaction-diffusion. The margin is the kill rate's distance from where patterns live.
    { name = "grown", reaction = { start = "seeds + .5", feed = 0.05, margin = 0.005, steps = 300 } },
  },
  colors = { coat = "#fbe9c8", marking = "#b5532f", accent = "#ffc04d" },
  layers = {
    -- Each colour takes over where the field passes its level.
    {
      field = "grown",
      ramp = { { level = 0.08, color = "marking" }, { level = { 0.22, 0.28, by = "weight" }, color = "accent" } },
    },
  },
}

-- With a tag, critters can be born with it, in their own colours.
tag "critter.pattern.my_pattern" { genes = { patternName = "my_pattern" }, rarity = "uncommon" }
