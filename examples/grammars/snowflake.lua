-- Koch's snowflake, four times over, as filled polygons. Save it as .svg.
grammar "snowflake" {
  axiom = "Flake(81, 1) Flake(46.8, 2) Flake(27, 3) Flake(15.6, 4)",
  modules = { "Flake", Edge = { as = "f" } },
  decompose = {
    -- Walk out from the middle to a corner, and then round a triangle.
    "Flake(s, c) -> ['(c) ^(90) f(c) &(90) +(30 * c - 30) f(s / sqrt(3)) -(150) { Edge(s) --Edge(s) --Edge(s) }]",
  },
  rules = { "Edge(s) -> Edge(s / 3) + Edge(s / 3) -- Edge(s / 3) + Edge(s / 3)" },
  steps = 4,
  angle = 60,
  colors = { { 0.62, 0.14, 260 }, { 0.76, 0.12, 235 }, { 0.88, 0.07, 215 }, { 0.98, 0.01, 215 } },
  view = { yaw = 0, pitch = 5, backdrop = { 0.93, 0.035, 340 } },
}
