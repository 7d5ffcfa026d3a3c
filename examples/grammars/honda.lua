-- Honda's tree (1971), from figure 2.6 of The Algorithmic Beauty of Plants, with leaves where the book has bare buds.
-- Figure 2.6a has r2 = 0.6, a0 = 45 and wr = 0.707.
grammar "honda" {
  constants = {
    r1 = 0.9, -- how the trunk shortens
    r2 = 0.7, -- and the branches
    a0 = 55, -- degrees between the trunk and a branch
    a2 = 45, -- and between branches
    d = 137.5, -- round the trunk, from one branch to the next
    wr = 0.76, -- how the width shrinks
  },
  axiom = "A(1, 0.36)",
  rules = {
    "A(l, w) -> !(w) F(l) [&(a0) B(l * r2, w * wr)] /(d) A(l * r1, w * wr)",
    "B(l, w) -> !(w) F(l) [-(a2) $ C(l * r2, w * wr)] C(l * r1, w * wr)",
    "C(l, w) -> !(w) F(l) [+(a2) $ B(l * r2, w * wr)] B(l * r1, w * wr)",
  },
  interpret = {
    "A(l, w) -> [&(30) L] /(120) [&(30) L] /(120) [&(30) L]",
    "B(l, w) -> /(random(-50, 50)) &(random(0, 50)) L",
    "C(l, w) -> /(random(-50, 50)) &(random(0, 50)) L",
  },
  modules = {
    L = {
      spawn = blade {
        length = 0.42,
        width = 0.26,
        peak = 0.4,
        taper = 0.85,
        arch = 35,
        fold = 12,
        rows = 5,
        columns = 2,
        paint = { color = { 0.58, 0.14, 146 }, { color = { 0.78, 0.17, 130 }, mask = "t" } },
      },
    },
  },
  steps = 10,
  colors = { { 0.52, 0.07, 52 } },
  view = { pitch = 22 },
}
