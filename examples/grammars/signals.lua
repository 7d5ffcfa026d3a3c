-- Figure 1.31a of The Algorithmic Beauty of Plants, after Hogeweg and Hesper (1974), at a wider angle.
-- Each digit looks at its neighbours, past the symbols in `ignore`, so waves of growth run along the branches.
grammar "signals" {
  axiom = "F1F1F1",
  ignore = "+-F",
  rules = [[
    0 < 0 > 0 -> 0
    0 < 0 > 1 -> 1[+F1F1]
    0 < 1 > 0 -> 1
    0 < 1 > 1 -> 1
    1 < 0 > 0 -> 0
    1 < 0 > 1 -> 1F1
    1 < 1 > 0 -> 0
    1 < 1 > 1 -> 0
    * < + > * -> -
    * < - > * -> +
  ]],
  interpret = { "+ -> !'+", "- -> !'-" },
  steps = 30,
  angle = 30,
  width = 1.3,
  taper = 0.72,
  colors = { { 0.5, 0.15, 5 }, { 0.6, 0.18, 12 }, { 0.7, 0.17, 25 }, { 0.78, 0.14, 45 }, { 0.86, 0.12, 70 } },
  view = { backdrop = { 0.92, 0.045, 210 } },
}
