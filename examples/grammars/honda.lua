-- Honda's tree (1971), after figure 2.6 of The Algorithmic Beauty of Plants, with leaves where the book has bare twigs.
-- Figure 2.6a has r2 = 0.6, a0 = 45 and wr = 0.707.
local leaf = blade {
  length = 0.24,
  width = 0.15,
  peak = 0.4,
  taper = 0.85,
  arch = 35,
  fold = 12,
  rows = 5,
  columns = 2,
  paint = { color = { 0.56, 0.14, 146 }, { color = { 0.78, 0.17, 130 }, mask = "t" } },
}

grammar "honda" {
  constants = {
    r1 = 0.84, -- how the trunk shortens
    r2 = 0.78, -- and the branches
    a0 = 62, -- degrees between the trunk and a branch
    a2 = 42, -- and between branches
    d = 137.5, -- round the trunk, from one branch to the next
    wr = 0.7, -- how the width shrinks
  },
  axiom = "/(75) A(1, 0.36)",
  rules = {
    "A(l, w) -> !(w) F(l) [&(a0) B(l * r2, w * wr)] /(d) A(l * r1, w * wr)",
    "B(l, w) -> !(w) F(l) [-(a2) $ C(l * r2, w * wr)] C(l * r1, w * wr)",
    "C(l, w) -> !(w) F(l) [+(a2) $ B(l * r2, w * wr)] B(l * r1, w * wr)",
  },
  modules = { "A", "B", "C", "Sprig", Leaf = { spawn = leaf } },
  interpret = {
    "A(l, w) -> Sprig",
    "F(l) : l > .2 and l < .33 -> F(l) Sprig",
    "F(l) : l <= .2 -> F(l) [/(random(-60, 60)) &(random(-50, 40)) Leaf]",
    "Sprig -> [/(random(360)) [&(55) Leaf] /(120) [&(55) Leaf] /(120) [&(55) Leaf]]",
  },
  steps = 11,
  tropism = { direction = { 0, 1, 0 }, elasticity = 0.08 },
  colors = { { 0.52, 0.07, 52 } },
  view = { pitch = 14 },
}
