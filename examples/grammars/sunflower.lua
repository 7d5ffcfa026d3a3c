-- Phyllotaxis, after section 4.1 of The Algorithmic Beauty of Plants: each step adds one floret, turned by the golden
-- angle and set out by the square root of its number. Interpretation rules decide what each floret looks like.
grammar "sunflower" {
  constants = { florets = 300 },
  modules = {
    "Apex",
    "Floret",
    Spin = { turn = 137.508 },
    Seed = { spawn = ball { radius = 0.0062, detail = 0.8, paint = { 0.42, 0.08, 50 } } },
    Young = { spawn = ball { radius = 0.0056, detail = 0.8, paint = { 0.7, 0.15, 68 } } },
    Disc = { spawn = ball { radius = { 0.102, 0.013, 0.102 }, paint = { 0.33, 0.06, 50 } } },
    Ray = {
      spawn = blade {
        length = 0.11,
        width = 0.04,
        base = 0.3,
        taper = 0.8,
        arch = 24,
        fold = 12,
        paint = { color = { 0.78, 0.17, 68 }, { color = { 0.9, 0.17, 96 }, mask = "smoothstep(0, .5, t)" } },
      },
    },
    Leaf = {
      spawn = blade {
        length = 0.22,
        width = 0.15,
        peak = 0.35,
        taper = 0.95,
        arch = 60,
        fold = 12,
        paint = {
          color = { 0.6, 0.145, 143 },
          { color = { 0.8, 0.13, 130 }, mask = "1 - smoothstep(.02, .06, abs(v))" },
        },
      },
    },
  },
  axiom = [[
    !(.03) F(.08) [/(80) &(48) /(-30) Leaf] F(.06) [/(-85) &(48) /(30) Leaf(.9)]
    !(.024) F(.15) ^(20) F(.1) ^(25) F(.05) ^(22) F(.03) f(.01) Disc Apex(1)
  ]],
  rules = { "Apex(n) -> Spin Floret(n) Apex(n + 1)" },
  interpret = {
    "Floret(n) : n > florets -> [&(90) f(.088) ^(22 - .6 * (n - florets)) Ray]",
    "Floret(n) : n > florets * .72 -> [f(.024 - .016 * n / florets) &(90) f(.0052 * sqrt(n)) Young]",
    "Floret(n) -> [f(.024 - .016 * n / florets) &(90) f(.0052 * sqrt(n)) Seed(.8 + .3 * n / florets)]",
  },
  steps = 334,
  view = { yaw = -14, pitch = 12, backdrop = { 0.91, 0.05, 225 } },
}
