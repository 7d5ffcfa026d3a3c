-- A cherry tree through its seasons. The schedule picks a table of rules for each step, and then starts again.
-- Step 6 is in blossom, step 7 in leaf and fruit, and step 8 is bare.
local blossom = ball {
  radius = 0.016,
  detail = 0.4,
  paint = { 0.72, 0.17, 5 },
  blade {
    count = 5,
    around = 72,
    direction = { 0, 0.5, 1 },
    length = 0.08,
    width = 0.052,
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
      spawn = blade { length = 0.26, width = 0.15, arch = 40, rows = 5, columns = 2, paint = { 0.66, 0.16, 140 } },
    },
    Cherry = { spawn = ball { radius = 0.035, detail = 0.6, finish = "gloss", paint = { 0.56, 0.21, 22 } } },
  },
  axiom = "!(.24) F(.4) &(6) F(.4) Apex(.62, .19, 0)",
  schedule = { { "growth", 5 }, { "spring", 1 }, { "summer", 1 }, { "winter", 1 } },
  tables = {
    growth = {
      [[Apex(l, w, n) : n < 3 -> /(random(360))
          [&(34) Shoot(l, w, n)] /(120) [&(42) Shoot(l, w, n)] /(120) [&(26) Shoot(l, w, n)] ]],
      [[Apex(l, w, n) : n < 5 -> /(random(60, 120))
          [&(random(22, 40)) Shoot(l, w, n)] [^(random(22, 40)) Shoot(l, w, n)] ]],
    },
    spring = { "Spur -> Bloom" },
    summer = { "Bloom -> Leafy" },
    winter = { "Leafy -> Spur" },
  },
  decompose = {
    "Shoot(l, w, n) : n < 2 -> !(w * .7) F(l / 2) +(random(-16, 16)) F(l / 2) Apex(l * .76, w * .62, n + 1)",
    "Shoot(l, w, n) -> !(w * .6) F(l / 2) Spur +(random(-20, 20)) F(l / 2) Spur Apex(l * .8, w * .55, n + 1)",
  },
  interpret = {
    "Bloom -> [/(random(360)) [&(80) f(.05) Blossom(1.2)] [^(80) f(.05) Blossom] +(20) f(.04) Blossom(.9)]",
    "Leafy -> [/(random(360)) [&(60) Leaf] [^(60) Leaf]] : 4",
    "Leafy -> [/(random(360)) &(60) Leaf] [$ &(90) f(.05) Cherry] : 1",
  },
  steps = 6,
  tropism = { direction = { 0, 1, 0 }, elasticity = 0.07 },
  colors = { { 0.42, 0.055, 30 } },
  view = { pitch = 12, backdrop = { 0.91, 0.05, 215 } },
}
