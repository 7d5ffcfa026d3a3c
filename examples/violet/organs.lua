-- The artist's leaf and flower as parts. Each has a clip that runs from bud to full grown.
local organs = {}

-- The leaf's UVs are its top view, in which its stalk joins a quarter of the way along.
local FROM_STALK = {
  angle = "atan2(abs(v), 2 * t - .5)",
  reach = "hypot(v, 2 * t - .5)",
  off_vein = "reach * abs(sin(4.5 * angle + 60 * reach * min(angle / 20, 1))) / 4.5",
}

function organs.leaf(green, length)
  local pale = { green[1] + 0.2, green[2], green[3] - 14 }
  return asset {
    file = "leaf.glb",
    clip = "unfurl",
    length = length,
    detail = 2,
    paint = {
      color = green,
      let = FROM_STALK,
      { color = pale, mask = ".55 * smoothstep(.9, 0, reach)" },
      { color = pale, mask = ".6 * smoothstep(.045, .005, off_vein + .014 * reach)" },
    },
  }
end

function organs.flower(color)
  return asset {
    file = "flower.glb",
    clip = "bloom",
    tints = { heart = { 0.88, 0.16, 92 }, calyx = { 0.66, 0.12, 138 } },
    paint = {
      color = color,
      { color = { color[1] - 0.16, color[2] * 1.2, color[3] }, mask = "smoothstep(.75, .3, t)" },
      { color = { 0.98, 0.02, 95 }, mask = "smoothstep(.42, .24, t)" },
    },
  }
end

return organs
