-- A clipped shrub, after "Synthetic Topiary" (Prusinkiewicz, James and Mech, 1994).
-- ?P asks the turtle where it is. A bud inside the shape grows on; a bud outside is clipped, and bursts into leaf.
local function inside_ball(height, radius)
  return ("hypot(x, y - %s, z) < %s"):format(height, radius)
end

local inside = inside_ball("0.6", "0.21") .. " or " .. inside_ball("1.12", "0.13")

local function leaf(color)
  return blade { length = 0.06, width = 0.042, arch = 30, fold = 10, rows = 4, columns = 2, paint = color }
end

grammar "topiary" {
  modules = {
    "Bud",
    "Fork",
    "Twig",
    "Sprig",
    "Leaf",
    Dark = { spawn = leaf { 0.57, 0.135, 147 } },
    Light = { spawn = leaf { 0.69, 0.16, 138 } },
    Soil = { spawn = ball { radius = { 0.15, 0.018, 0.15 }, paint = { 0.4, 0.045, 50 } } },
    Pot = {
      spawn = sweep {
        length = 0.2,
        radius = { 0.11, 0.135, 0.15, 0.158, 0.18, 0.175 },
        ends = "flat",
        paint = { color = { 0.74, 0.13, 42 }, { color = { 0.95, 0.025, 85 }, mask = "t < .22 + .05 * cos(v * 1800)" } },
      },
    },
  },
  axiom = "Pot [f(.198) Soil] !(.05) F(.6) [Fork(.06)] [|Fork(.06)] !(.035) F(.52) [Fork(.039)] [|Fork(.039)]",
  rules = {
    "Bud(l) > ?P(x, y, z) : " .. inside .. " -> Fork(l)",
    "Bud(l) -> Sprig",
    "?P ->",
  },
  decompose = {
    "Fork(l) -> !(.007) /(random(360)) [Twig(l)] /(120) [Twig(l)] /(120) [Twig(l)]",
    "Twig(l) -> &(48) F(l) Bud(l) ?P",
  },
  interpret = {
    "Sprig -> [&(70) Leaf] /(120) [&(70) Leaf] /(120) [&(70) Leaf]",
    "Bud(l) -> Leaf",
    "Leaf -> Dark : 1",
    "Leaf -> Light : 1",
  },
  steps = 6,
  colors = { { 0.5, 0.065, 55 } },
  view = { backdrop = { 0.92, 0.04, 305 } },
}
