-- This is your mod. Sliders write here,
-- and they follow whatever you type.
-- A game loads it: mg.load "my_mod.lua"

-- A tag is a look: a range for each gene.
tag "critter.ears.my_ears" {
  doc = "Big, soft and a little floppy.",
  rarity = "uncommon",
  genes = {
    earLength = { 0.1, 0.35 },
    earWidth = { 0.15, 0.4 },
    earDroop = { 0, 30 },
    earPoint = { 0.4, 0.8 },
    earSplay = { 28, 44 },
    earFluff = { 0.2, 0.7 },
    earDip = { 0, 0.35 }, -- dark tips
  },
}

-- A pattern grows, as real coats do.
pattern "my_pattern" {
  fields = {
    {
      name = "seeds",
      discs = {
        radius = 3.5,
        smallest = 2.5,
        gap = 5,
      },
    },
    {
      name = "grown",
      reaction = {
        start = "seeds + .5",
        feed = 0.046,
        kill = 0.0618,
        steps = 900,
      },
    },
  },
  colors = {
    coat = "#fdf1dc",
    marking = "#7a5fd3",
  },
  layers = {
    {
      field = "grown",
      ramp = {
        { level = 0.2, color = "marking" },
      },
    },
  },
  worn = { scale = 0.005 },
}

-- With this tag, pets can be born with it.
tag "critter.pattern.my_pattern" {
  genes = { patternName = "my_pattern" },
}

-- A grammar rewrites a word, step by step.
-- F draws, & bends, / rolls, ! sets the
-- width, and [ ] hold a branch.
grammar "my_tree" {
  constants = {
    spread = 36, -- degrees between the twigs
    twist = 137, -- degrees round the stem
    shrink = 0.76, -- from twig to twig
    girth = 0.17, -- width against length
  },
  axiom = "Bud(1)",
  rules = {
    [[Bud(s) -> !(girth * s) F(s)
      [&(spread) Bud(shrink * s)] /(twist)
      [&(spread) Bud(shrink * s * .9)] /(twist)
      [&(spread * .8) Bud(shrink * s)] ]],
  },
  modules = {
    Bud = {
      spawn = ball { -- a blossom
        radius = 0.13,
        detail = 0.4,
        paint = "#ffd25e",
        blade {
          count = 5,
          around = 72,
          direction = { 0, 0.6, 1 },
          length = 0.8,
          width = 0.6,
          peak = 0.62,
          rows = 5,
          columns = 2,
          paint = "#ffb0cd",
        },
      },
    },
  },
  steps = 5,
  colors = { "#96684f" },
}
