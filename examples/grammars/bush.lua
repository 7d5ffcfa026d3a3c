-- Figure 1.25 of The Algorithmic Beauty of Plants. Each leaf is a polygon, traced between { and }.
grammar "bush" {
  axiom = "A",
  rules = {
    "A -> [&FL!A]/////'[&FL!A]///////'[&FL!A]",
    "F -> S/////F",
    "S -> FL",
    "L -> ['''^^{-f+f+f-|-f+f+f}]",
  },
  steps = 7,
  angle = 22.5,
  width = 0.9,
  taper = 0.72,
  colors = {
    { 0.45, 0.06, 55 },
    { 0.47, 0.07, 70 },
    { 0.5, 0.1, 120 },
    { 0.52, 0.125, 150 },
    { 0.56, 0.135, 148 },
    { 0.6, 0.145, 146 },
    { 0.64, 0.155, 143 },
    { 0.68, 0.16, 140 },
    { 0.72, 0.165, 136 },
    { 0.76, 0.17, 132 },
    { 0.8, 0.17, 127 },
    { 0.84, 0.16, 120 },
  },
  view = { backdrop = { 0.92, 0.04, 20 } },
}
