-- A grammar rewrites a word, step by step, and a turtle draws the result. This one is a small tree.
--
--   morphogen grow my_file.lua --seed 1 -o my_grammar.png
--   morphogen check my_file.lua
grammar "my_grammar" {
  axiom = "Bud(1)",
  -- F(length) draws and !(width) sets the width. & pitches down, / rolls, and [ ] hold a branch.
  -- A number after the last colon is a weight, for a draw among the rules that apply.
  rules = {
    "Bud(s) -> !(.14 * s) F(s) [&(38) Bud(.72 * s)] /(130) [&(32) Bud(.74 * s)] /(120) [&(26) Bud(.7 * s)] : 2",
    "Bud(s) -> !(.14 * s) F(s) /(80) [&(32) Bud(.78 * s)] /(180) [&(26) Bud(.74 * s)] : 1",
  },
  -- A module with a long name is declared here. Each bud that is left at the end becomes a tuft of leaves.
  modules = {
    Bud = { spawn = ball { radius = 1, paint = { 0.76, 0.15, 140 } } },
  },
  steps = 4,
  colors = { { 0.52, 0.07, 55 } },
}
