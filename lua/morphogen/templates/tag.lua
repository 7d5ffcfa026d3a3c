-- A tag is a look, written as ranges of its chromosome's genes. These start as those of "my_model".
--
--   morphogen sheet my_parent.my_tag --mod my_file.lua -o my_tag.png
--   morphogen check my_file.lua
tag "my_parent.my_tag" {
  doc = "What it looks like.",
  rarity = "uncommon", -- or common, rare, epic, legendary
  level = 0, -- the keeper's level that unlocks it

  -- Each is one value or { low, high }, inside the bounds beside it. One left out takes its default.
  genes = {
    -- GENES
  },
}
