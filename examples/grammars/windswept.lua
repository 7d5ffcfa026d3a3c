-- The ternary tree of figure 2.8 of The Algorithmic Beauty of Plants. Tropism bends every segment towards the wind.
local function leaf(from, to)
  return blade {
    length = 52,
    width = 33,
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
  constants = { d1 = 112.5, d2 = 157.5, a = 30, lr = 1.109, vr = 1.6 },
  axiom = "!(3.2) F(130) /(45) A",
  rules = {
    "A -> !(3.2) F(50) [&(a) F(50) A] /(d1) [&(a) F(50) A] /(d2) [&(a) F(50) A]",
    "F(l) -> F(l * lr)",
    "!(w) -> !(w * vr)",
  },
  interpret = {
    "A -> [&(50) L] /(120) [&(50) L] /(120) [&(50) L]",
    "L -> R(random(.8, 1.2)) : 2",
    "L -> Y(random(.8, 1.2)) : 3",
  },
  modules = {
    R = { spawn = leaf({ 0.74, 0.17, 55 }, { 0.64, 0.2, 30 }) },
    Y = { spawn = leaf({ 0.88, 0.16, 95 }, { 0.77, 0.17, 62 }) },
  },
  steps = 6,
  tropism = { direction = { 1, -0.35, 0 }, elasticity = 0.09 },
  colors = { { 0.47, 0.06, 45 } },
  view = { yaw = -8, pitch = 10, backdrop = { 0.92, 0.04, 240 } },
}
