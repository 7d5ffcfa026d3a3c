-- The kinds of plume. Each gives one part, rooted at the origin with its upper face towards +Z.
local plume_colors = include "plume_colors.lua"
local shared = include "shared.lua"

local mix = math.mix

---@type table<string, fun(genes: table<string, any>, context: morphogen.ExpressContext, row: integer): table>
local plumes = {}

local colors_of = plume_colors.of_row

---A soft, flat lock that sweeps aside to a point. It starts in the colour of the skin, as fur does.
function plumes.fur(genes, context, row)
  local color, tip = colors_of(genes, context, row)
  local radius = math.min(0.56 * genes.plumeLength * genes.plumeWidth, 0.044)
  local is_cheek = genes.plumeRegion == "cheeks"
  local sweeping = (is_cheek or row % 2 == 0) and 1 or -1
  return sweep {
    sink = 0.014,
    length = 1.2 * genes.plumeLength,
    radius = { 0.6 * radius, radius, 0.9 * radius, 0.58 * radius, mix(0.2, 0.1, genes.plumePoint) * radius },
    flat = mix(0.2, 0.8, genes.plumePlump),
    bend = { -genes.plumeArch - 8, -0.5 * genes.plumeArch, 14 },
    turn = { 0, 8 * sweeping, 24 * sweeping },
    detail = 0.6,
    fillet = is_cheek and 0.012 or nil,
    paint = {
      color = color,
      values = { share = genes.plumeTip },
      { color = tip, mask = "smoothstep(.8 - share, 1, t + .08 * cos(1620 * v))" },
      {
        color = genes.plumeRegion == "chest" and "belly" or "coat",
        mask = "smoothstep(.42, .05, t + .06 * cos(1620 * v))",
      },
    },
  }
end

---A thin vane with a pale shaft, and barbs that slant towards a tip of another colour.
function plumes.feather(genes, context, row)
  local color, tip = colors_of(genes, context, row)
  local length = 1.18 * genes.plumeLength
  local width = math.min(genes.plumeLength * genes.plumeWidth, 0.036 + 0.2 * genes.plumeLength)
  return blade {
    sink = 0.006,
    length = length,
    width = width,
    thickness = 0.14 * width,
    peak = mix(0.7, 0.55, genes.plumePoint),
    base = 0.3,
    shoulder = 0.8,
    taper = mix(0.5, 0.8, genes.plumePoint),
    arch = genes.plumeArch,
    cup = -24,
    rows = 8,
    columns = 4,
    texels = { 32, 64 },
    paint = {
      color = color,
      let = { barb = "t - .16 * abs(v)" },
      values = { from = 0.92 - 0.5 * genes.plumeTip },
      { color = shared.deeper(color, 0.07), mask = "smoothstep(.5, 0, t)" },
      { color = tip, mask = "smoothstep(from - .03, from + .03, t + .14 * abs(v))" },
      {
        color = "#e0ccd0",
        blend = "multiply",
        mask = "smoothstep(.8, 1, cos(1900 * barb)) * smoothstep(.2, .8, abs(v))",
      },
      { color = "belly", mask = ".8 * smoothstep(.13, .05, abs(v) + .09 * t) * smoothstep(.9, .7, t)" },
    },
  }
end

---A hard, glossy plate with a keel and a pale rim.
function plumes.scale(genes, context, row)
  local color, tip = colors_of(genes, context, row)
  local width = math.min(genes.plumeLength * genes.plumeWidth, 0.082)
  return blade {
    sink = 0.008,
    length = genes.plumeLength + 0.004,
    width = width,
    thickness = 0.5 * width * genes.plumePlump,
    peak = mix(0.5, 0.2, genes.plumePoint),
    base = 0.85,
    shoulder = 0.7,
    taper = mix(0.5, 0.95, genes.plumePoint),
    arch = genes.plumeArch,
    fold = genes.plumeRegion == "mohawk" and 0 or -12,
    rows = 7,
    columns = 4,
    texels = { 32, 32 },
    finish = "gloss",
    paint = {
      color = color,
      { color = shared.deeper(color, 0.1), mask = "smoothstep(.6, .1, t)" },
      { color = tip, mask = "smoothstep(.74, .84, max(abs(v) * smoothstep(.1, .5, t), t - .08))" },
    },
  }
end

---A pointed leaf on a narrow stalk, folded along its midrib.
function plumes.leaf(genes, context, row)
  local color, tip = colors_of(genes, context, row)
  local width = math.min(0.85 * genes.plumeLength * genes.plumeWidth, 0.082)
  return blade {
    sink = 0.006,
    length = 1.25 * genes.plumeLength,
    width = width,
    thickness = 0.07 * width,
    peak = 0.42,
    base = 0.1,
    shoulder = 0.75,
    taper = mix(0.8, 1.2, genes.plumePoint),
    tip = 0.14,
    arch = genes.plumeArch + 14,
    turn = row % 2 == 0 and 14 or -14,
    fold = 20,
    cup = -16,
    rows = 8,
    columns = 4,
    texels = { 32, 64 },
    paint = {
      color = color,
      { color = shared.deeper(color, 0.06), mask = "smoothstep(.55, 0, t) + .45 * (v > 0)" },
      { color = tip, mask = ".55 * smoothstep(.85, 1, cos(1500 * (t - .2 * abs(v)))) * smoothstep(.95, .5, abs(v))" },
      { color = tip, mask = "smoothstep(.13, .05, abs(v))" },
    },
  }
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

---A ball of wool with a spiral on its face. It stays matte, because in metal or glass a row of them is a necklace.
function plumes.curl(genes, context, row)
  local color, tip = colors_of(genes, context, row)
  local radius = math.min(0.66 * genes.plumeLength * genes.plumeWidth, 0.042)
  return ball {
    offset = { 0, 0.2 * radius, 0.1 * radius },
    direction = { 0, 0.2, 1 },
    facing = { 0, 1, 0 },
    radius = { radius, 0.85 * radius, radius },
    detail = 0.85,
    matte = "1",
    paint = {
      shared.petal_paint(color, tip, genes.plumeTip),
      {
        color = shared.deeper(color, 0.1),
        mask = "smoothstep(.5, .95, cos(1900 * t + 180 * v)) * smoothstep(.5, .62, t)",
      },
    },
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
