-- The kinds of plume. Each gives one part, rooted at the origin with its upper face towards +Z.
local shared = include "shared.lua"

local mix = math.mix

local LEAST_CONTRAST = 0.13

local plumes = {}

plumes.NAMES = { "petal", "curl", "blossom", "fern", "fin", "butterfly", "lace" }

---The colour that the genes ask for, unless it would be lost on the skin behind it.
---@param genes table<string, any>
---@param palette table<string, number[]>
---@return number[]
local function showing_color(genes, palette)
  local ground = genes.plumeRegion == "chest" and palette.belly or palette.coat
  local wanted, trim = palette[genes.plumeColor], palette.plumage
  if genes.plumeColor == "coat" or shared.contrast(wanted, ground) >= LEAST_CONTRAST then
    return wanted
  elseif shared.contrast(trim, ground) >= LEAST_CONTRAST then
    return trim
  end
  local hue = ground[2] > 0.05 and (ground[3] + 150) % 360 or trim[3]
  return { 0.79, 0.12, hue > 60 and hue < 135 and 20 or hue } -- a yellow this dark is mud
end

---@param genes table<string, any>
---@param context table
---@param row integer
---@return number[] color
---@return number[] tip
local function colors_of(genes, context, row)
  local base = showing_color(genes, context.palette)
  local color = { base[1] - 0.025 * (row - 1), base[2], (base[3] + genes.plumeShift * (row - 1)) % 360 }
  return color, { math.min(color[1] + 0.1, 0.98), 0.7 * color[2], color[3] }
end

function plumes.petal(genes, context, row)
  local color, tip = colors_of(genes, context, row)
  local width = math.min(genes.plumeLength * genes.plumeWidth, 0.082)
  -- A blade's back is its rounder side, so that is turned outwards.
  return blade {
    facing = { 0, 0, -1 },
    sink = 0.006,
    length = genes.plumeLength + 0.006,
    width = width,
    thickness = width * genes.plumePlump,
    peak = mix(0.62, 0.42, genes.plumePoint),
    base = 0.6,
    shoulder = 1,
    taper = mix(0.5, 1.05, genes.plumePoint),
    arch = -genes.plumeArch,
    rows = 8,
    columns = 4,
    texels = { 16, 32 },
    paint = shared.petal_paint(color, tip, genes.plumeTip),
  }
end

function plumes.curl(genes, context, row)
  local color, tip = colors_of(genes, context, row)
  local radius = math.min(genes.plumeLength * genes.plumeWidth / 2, 0.04)
  return ball {
    offset = { 0, 0.35 * radius, 0.2 * radius },
    radius = radius,
    detail = 0.85,
    paint = shared.petal_paint(color, tip, genes.plumeTip),
  }
end

function plumes.blossom(genes, context, row)
  local color, tip = colors_of(genes, context, row)
  local radius = math.min(genes.plumeLength, 0.09) / 2
  return ball {
    offset = { 0, 0, 0.14 * radius },
    radius = { 0.3 * radius, 0.3 * radius, 0.28 * radius },
    detail = 0.9,
    paint = { 0.9, 0.14, 92 },
    blade {
      along = 0.5,
      count = 5,
      spread = 72,
      spacing = 0,
      length = radius,
      width = 0.75 * radius,
      thickness = 0.25 * radius,
      peak = 0.68,
      base = 0.3,
      shoulder = 1,
      arch = -25,
      rows = 5,
      columns = 3,
      texels = { 16, 16 },
      paint = shared.petal_paint(color, tip, genes.plumeTip),
    },
  }
end

---@param genes table<string, any>
---@param fields table
---@return table
local function card_of(genes, fields)
  fields.length, fields.width = genes.plumeLength, genes.plumeLength * genes.plumeWidth
  fields.arch, fields.sink = genes.plumeArch, 0.004
  return card(fields)
end

function plumes.fern(genes, context, row)
  local color, tip = colors_of(genes, context, row)
  return card_of(genes, {
    figure = branches { grammar = "critter.frond", constants = { pairs = 6 }, length = 1 },
    fold = 14,
    paint = shared.petal_paint(color, tip, genes.plumeTip),
  })
end

-- A fan from the root. `ray` runs from -1 to 1 across it, `reach` along it, and `rib` is 0 on each of its ribs.
local FAN = { ray = "atan2(.5 * v, t + .06) / 36", reach = "hypot(.5 * v, t)", rib = "abs(cos(450 * ray))" }

function plumes.fin(genes, context, row)
  local color, tip = colors_of(genes, context, row)
  return card_of(genes, {
    let = FAN,
    outline = "smoothstep(-.02, .02, min(.9 - .16 * ray * ray + .07 * rib - reach, .4 * (1 - abs(ray))))",
    cup = 25,
    paint = {
      color = color,
      { color = tip, mask = "smoothstep(.25, .9, reach)" },
      {
        color = shared.deeper(color, 0.06),
        mask = ".8 * smoothstep(.3, .1, rib) * smoothstep(.1, .3, reach)",
      },
    },
  })
end

-- A large upper lobe and a small lower one, as distances from 0 at the middle of each to 1 at its edge.
local LOBES = {
  upper = "hypot((v + .5 * t - .02) / (.1 + .72 * t), (t - .5) / .48)",
  lower = "hypot((v - 1.25 * t) / (.1 + .8 * t), (t - .29) / .28)",
  lobe = "min(upper, lower)",
}

function plumes.butterfly(genes, context, row)
  local color, tip = colors_of(genes, context, row)
  return card_of(genes, {
    let = LOBES,
    outline = "smoothstep(1.03, .97, lobe)",
    cup = 14,
    paint = {
      color = tip,
      { color = color, mask = "smoothstep(.05, .6, t + .3 * max(v, 0))" },
      { color = "belly", mask = "smoothstep(.19, .16, hypot(v + .33, 2 * (t - .7)))" },
      { color = "belly", mask = "smoothstep(.12, .09, hypot(v - .46, 2 * (t - .37)))" },
      { color = shared.deeper(color, 0.2), mask = "smoothstep(.8, .85, lobe)" },
    },
  })
end

function plumes.lace(genes, context, row)
  local color, tip = colors_of(genes, context, row)
  return card_of(genes, {
    pattern = "giraffe",
    let = { oval = "hypot(v / (.35 + .9 * t), (t - .5) / .49)" },
    outline = "smoothstep(1.03, .97, oval)",
    cup = 18,
    paint = {
      color = "belly",
      { color = tip, mask = "design" },
      { color = color, mask = "design * smoothstep(.2, .9, t)" },
      { color = color, mask = "smoothstep(.84, .9, oval)" },
    },
  })
end

return plumes
