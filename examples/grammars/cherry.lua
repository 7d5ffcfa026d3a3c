-- A cherry tree through its seasons. The schedule picks a table of rules for each step, and then starts again.
-- Step 7 is in blossom, step 8 in leaf and fruit, and step 9 is bare.
local blossom = ball {
  radius = 0.016,
  detail = 0.4,
  paint = { 0.72, 0.17, 5 },
  blade {
    count = 5,
    around = 360,
    direction = { 0, 0.45, 1 },
    length = 0.075,
    width = 0.062,
    peak = 0.62,
    rows = 4,
    columns = 2,
    paint = { color = { 0.8, 0.12, 358 }, { color = { 0.95, 0.035, 355 }, mask = "t" } },
  },
}

grammar "cherry" {
  modules = {
    "Apex",
    "Shoot",
    "Spur",
    "Bloom",
    "Leafy",
    Blossom = { spawn = blossom },
    Leaf = {
      spawn = blade { length = 0.2, width = 0.1, arch = 40, rows = 5, columns = 2, paint = { 0.66, 0.16, 140 } },
    },
    Cherry = { spawn = ball { radius = 0.035, detail = 0.6, finish = "gloss", paint = { 0.56, 0.21, 22 } } },
  },
  axiom = "!(.24) F(.3) &(8) F(.3) Apex(.62, .19, 0)",
  schedule = { { "growth", 6 }, { "spring", 1 }, { "summer", 1 }, { "winter", 1 } },
  tables = {
    growth = {
      "Apex(l, w, n) : n < 2 -> /(random(360)) [&(42) Shoot(l, w, n)] /(120) [&(50) Shoot(l, w, n)] /(120) [&(34) Shoot(l, w, n)]",
      "Apex(l, w, n) : n < 6 -> /(random(60, 120)) [&(random(22, 40)) Shoot(l, w, n)] [^(random(22, 40)) Shoot(l, w, n)]",
    },
    spring = { "Spur -> Bloom" },
    summer = { "Bloom -> Leafy" },
    winter = { "Leafy -> Spur" },
  },
  decompose = {
    "Shoot(l, w, n) : n < 2 -> !(w * .7) F(l / 2) +(random(-16, 16)) F(l / 2) Apex(l * .76, w * .62, n + 1)",
    "Shoot(l, w, n) -> !(w * .7) F(l / 2) Spur +(random(-20, 20)) F(l / 2) Spur Apex(l * .8, w * .7, n + 1)",
  },
  interpret = {
    "Bloom -> [/(random(360)) &(random(30, 90)) f(.04) Blossom(random(.9, 1.4))]",
    "Leafy -> [/(random(360)) &(60) Leaf] : 5",
    "Leafy -> [/(random(360)) &(60) Leaf] [$ &(90) f(.05) Cherry] : 1",
  },
  steps = 7,
  tropism = { elasticity = 0.05 },
  colors = { { 0.42, 0.055, 30 } },
  view = { pitch = 12, backdrop = { 0.91, 0.05, 215 } },
}
