-- Figure 1.24c of The Algorithmic Beauty of Plants, as pasted from the page: one rule, and a flat figure.
grammar "sedge" {
  axiom = "F",
  rules = { "F → FF−[−F+F+F]+[+F−F−F]" },
  steps = 4,
  angle = 22.5,
  view = { backdrop = { 0.94, 0.04, 75 } },
}
