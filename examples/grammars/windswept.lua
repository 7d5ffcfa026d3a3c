-- The ternary tree of figure 2.8 of The Algorithmic Beauty of Plants. Tropism bends every segment towards the wind.
local function leaf(from, to)
  return blade {
    length = 46,
    width = 28,
    peak = 0.4,
    taper = 0.85,
    arch = 40,
    fold = 12,
    rows = 5,
    columns = 2,
    paint = { color = from, { color = to, mask = "t" } },
  }
end

grammar "windswept" {
  constants = { d1 = 112.5, d2 = 157.5, a = 33, lr = 1.15, vr = 1.72 },
  axiom = "!(2.4) F(80) /(45) A",
  rules = {
    "A -> !(2.8) F(36) [&(a) F(36) A] /(d1) [&(a) F(36) A] /(d2) [&(a) F(36) A]",
    "F(l) -> F(l * lr)",
    "!(w) -> !(w * vr)",
  },
  interpret = {
    "A -> [&(50) L] /(120) [&(50) L] /(120) [&(50) L]",
    "F(l) : l < 40 -> F(l / 2) [/(random(360)) &(60) L] F(l / 2)",
    "L -> R(random(.8, 1.2)) : 2",
    "L -> Y(random(.8, 1.2)) : 3",
  },
  modules = {
    R = { spawn = leaf({ 0.74, 0.17, 55 }, { 0.64, 0.2, 30 }) },
    Y = { spawn = leaf({ 0.88, 0.16, 95 }, { 0.77, 0.17, 62 }) },
  },
  steps = 6,
  tropism = { direction = { 1, 0.1, 0 }, elasticity = 0.14 },
  colors = { { 0.47, 0.06, 45 } },
  view = { yaw = -8, pitch = 10, backdrop = { 0.92, 0.04, 240 } },
}
