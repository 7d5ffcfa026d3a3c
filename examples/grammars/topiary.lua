-- A clipped shrub, after "Synthetic Topiary" (Prusinkiewicz, James and Mech, 1994).
-- ?P asks the turtle where it is. A bud inside the shape grows on; a bud outside is clipped, and bursts into leaf.
local function inside_ball(height, radius)
  return ("hypot(x, y - %s, z) < %s"):format(height, radius)
end

local inside = inside_ball("0.62", "0.25") .. " or " .. inside_ball("1.12", "0.16")

local function leaf(color)
  return blade { length = 0.055, width = 0.038, arch = 30, fold = 10, rows = 4, columns = 2, paint = color }
end

grammar "topiary" {
  modules = {
    "Bud",
    "Fork",
    "Sprig",
    "Leaf",
    Dark = { spawn = leaf { 0.57, 0.135, 147 } },
    Light = { spawn = leaf { 0.69, 0.16, 138 } },
    Pot = {
      spawn = sweep {
        length = 0.2,
        radius = { 0.11, 0.135, 0.15, 0.158, 0.18, 0.175 },
        ends = "flat",
        paint = { color = { 0.74, 0.13, 42 }, { color = { 0.95, 0.025, 85 }, mask = "t < .22 + .05 * cos(v * 1800)" } },
      },
    },
  },
  axiom = "Pot !(.05) F(.62) [Fork(.02)] [&(180) Fork(.02)] !(.035) F(.5) [Fork(.016)] [&(180) Fork(.016)]",
  rules = {
    "Bud(w) > ?P(x, y, z) : " .. inside .. " -> Fork(w)",
    "Bud(w) -> Sprig",
    "?P ->",
  },
  decompose = {
    "Fork(w) -> !(w) /(random(360)) [&(50) F(.07) Bud(w * .7) ?P] /(120) [&(50) F(.07) Bud(w * .7) ?P] /(120) [&(50) F(.07) Bud(w * .7) ?P]",
  },
  interpret = {
    "Sprig -> [&(70) Leaf] /(120) [&(70) Leaf] /(120) [&(70) Leaf]",
    "Leaf -> Dark : 1",
    "Leaf -> Light : 1",
  },
  steps = 6,
  colors = { { 0.5, 0.065, 55 } },
  view = { backdrop = { 0.92, 0.04, 305 } },
}
