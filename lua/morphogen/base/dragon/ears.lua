-- The dragon wears the critter's smaller ears, but more often frills of its own, which leave its wings in view.
local fan = include "../common/fan.lua"

local PAINT = {
  color = "plumage",
  { color = "plumage_tip", mask = "smoothstep(.4, 1.1, t) * smoothstep(0, .6, ray)" },
  { color = "coat", mask = "smoothstep(.4, .15, t)" },
}

---@param design base.FanDesign
---@return fun(): table[] express
local function frills(design)
  design.root, design.columns = 0.16, 8 * design.lobes
  return function()
    return {
      fan.part(design, {
        name = "ear",
        socket = "ear",
        mirror = true,
        offset = { 0.03, -0.045, -0.01 },
        direction = { 1, 0.5, -0.55 },
        facing = { 0.55, 0, 1 },
        sink = 0.012,
        bones = 2,
        firmness = 2,
        length = 0.092,
        thickness = 0.028,
        paint = PAINT,
      }),
      motion { part = "ear", axis = { 0, 1, 0 }, degrees = 14, wave = "flick", clips = { "idle", "sit" } },
    }
  end
end

chromosome "dragon.ears" {
  like = "critter.ears",
  except = {
    "cat",
    "fennec",
    "fox",
    "rabbit",
    "floppy",
    "mouse",
    "panda",
    "folded",
    "lop",
    "lynx",
    "koala",
    "elephant",
    "fin",
  },
  weights = { elf = 1, bat = 0.5, deer = 0.5, lamb = 0.5, bear = 0.5 },
}

tag "dragon.ears.frill" {
  doc = "A small web on three spines.",
  weight = 5,
  express = frills { spread = 74, lobes = 2, scallop = -0.2, reach = "1 - .16 * a", sweep = -8 },
}

tag "dragon.ears.petal" {
  doc = "Three round lobes.",
  weight = 3,
  express = frills { spread = 84, lobes = 3, scallop = 0.24, reach = ".92 - .12 * a - .1 * a * a" },
}
