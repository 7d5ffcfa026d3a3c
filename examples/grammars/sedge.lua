-- Figure 1.24c of The Algorithmic Beauty of Plants, exactly as printed: one rule, and a flat figure that suits SVG.
grammar "sedge" {
  axiom = "F",
  rules = { "F → FF−[−F+F+F]+[+F−F−F]" },
  steps = 4,
  angle = 22.5,
}
