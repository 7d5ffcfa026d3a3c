-- A flowering plant with readable names. An apex lays down leaves, throws out side shoots and ends in a flower.
local GREEN = { 0.6, 0.14, 143 }

local leaf = blade {
  length = 0.13,
  width = 0.062,
  peak = 0.38,
  taper = 0.9,
  arch = 60,
  fold = 14,
  paint = {
    color = GREEN,
    { color = { 0.72, 0.17, 135 }, mask = "t" },
    { color = { 0.86, 0.1, 125 }, mask = "1 - smoothstep(.04, .1, abs(v))" },
  },
}

local petal = blade {
  length = 0.05,
  width = 0.036,
  peak = 0.68,
  base = 0.15,
  arch = 28,
  cup = 16,
  paint = { color = { 0.98, 0.015, 350 }, { color = { 0.76, 0.16, 355 }, mask = "smoothstep(.2, .9, t)" } },
}

grammar "flowers" {
  modules = {
    "Apex",
    "Flower",
    "Whorl",
    Leaf = { spawn = leaf },
    Petal = { spawn = petal },
    Eye = { spawn = ball { radius = { 0.013, 0.007, 0.013 }, paint = { 0.86, 0.16, 92 } } },
  },
  constants = { nodes = 6 },
  axiom = "!(.016) F(.05) [&(50) Leaf(1.2)] /(120) [&(50) Leaf(1.1)] /(120) [&(50) Leaf(1.2)] /(60) Apex(nodes, 1)",
  rules = {
    "Apex(n, s) : n <= 0 -> !(.006) F(.05 * s) F(.05 * s) Flower(.45 + .5 * s)",
    [[Apex(n, s) -> !(.005 + .0016 * n * s) F(.055 * s)
                    [&(62) Leaf(s * (.55 + .13 * n))]
                    [&(random(46, 60)) Apex(n - 2.5, s * .9)]
                    /(137.5) Apex(n - 1, s)]],
  },
  decompose = { "Whorl(n, s) : n > 0 -> [&(60) Petal(s)] /(360 / 7) Whorl(n - 1, s)" },
  interpret = { "Flower(s) -> &(random(5, 20)) F(.004) [f(.004) Eye(s)] Whorl(7, s)" },
  steps = 8,
  tropism = { direction = { 0, 1, 0 }, elasticity = 0.24 },
  colors = { GREEN },
  view = { pitch = 30, backdrop = { 0.92, 0.04, 265 } },
}
