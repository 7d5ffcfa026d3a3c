-- What a tail can end in. Each gives the parts that grow from the tail, in its frame: +Y onwards and +Z on top.
local shared = include "shared.lua"

---@type table<string, fun(genes: table<string, any>, context: morphogen.ExpressContext): table[]>
local ends = {}

grammar "critter.frond" {
  doc = "A fern's frond: a stalk with pairs of leaflets that shorten towards its tip.",
  constants = { pairs = 7, curl = 0, fold = 0 },
  modules = {
    Stalk = {},
    Pair = {},
    Pinna = {
      spawn = blade {
        length = 1,
        width = 0.38,
        thickness = 0.13,
        peak = 0.45,
        base = 0.4,
        arch = 22,
        rows = 6,
        columns = 4,
      },
    },
  },
  axiom = "!(.035) F(.1) Stalk(1 / pairs)",
  rules = {
    "Stalk(x) : x < 1.01 -> Pair(78 - 30 * x, .46 - .28 * x * x) F(1.2 / pairs - .07 * x) Stalk(x + 1 / pairs)",
    "Stalk(x) -> Pinna(.18)",
  },
  decompose = { "Pair(a, s) -> [+(a) ^(fold) Pinna(s)] [-(a) ^(fold) Pinna(s)] -(curl / pairs)" },
  steps = 12,
}

---@param genes table<string, any>
---@param context morphogen.ExpressContext
---@return table paint
local function plume_paint(genes, context)
  return shared.petal_paint(context.palette.plumage, "plumage_tip", math.max(genes.tailDip, 0.5))
end

-- Flat ornaments stand upright, so that they show from the side.
local SIDEWAYS = { 1, 0, 0 }

function ends.none()
  return {}
end

function ends.puff(genes, context)
  local color = context.palette[genes.tailDipColor]
  return {
    ball {
      radius = 0.04,
      offset = { 0, 0.022 * genes.tailEndSize, 0 },
      scale = genes.tailEndSize,
      detail = 0.6,
      paint = color,
      ball {
        radius = 0.023,
        count = 15,
        along = { 0.14, 0.98 },
        around = 137.5,
        direction = { 1, 0, 0 },
        sink = 0.003,
        detail = 0.85,
        paint = color,
      },
    },
  }
end

function ends.tuft(genes, context)
  local color = context.palette[genes.tailDipColor]
  return {
    sweep {
      length = 0.09,
      radius = { 0.016, 0.033, 0.033, 0.02, 0.005 },
      bend = { 10, -35 },
      scale = genes.tailEndSize,
      sink = 0.008,
      paint = shared.petal_paint(color, shared.mix_color(color, context.palette.belly, 0.4), 0.5),
    },
  }
end

function ends.fins(genes, context)
  local count = math.clamp(genes.tailEndCount, 2, 5)
  local paint = plume_paint(genes, context)
  paint[#paint + 1] = { color = "plumage_tip", mask = ".5 * smoothstep(.5, .9, cos(720 * v)) * smoothstep(.2, .6, t)" }
  local fin = {
    facing = SIDEWAYS,
    scale = genes.tailEndSize,
    sink = 0.016,
    length = 0.135,
    width = 0.082,
    thickness = 0.026,
    peak = 0.55,
    base = 0.35,
    shoulder = 1,
    tip = 0.16,
    rows = 10,
    columns = 6,
    paint = paint,
  }
  local fins = {}
  for pair = 1, count // 2 do
    local splay = (count == 2 and 24 or 38) * pair
    local changes = { count = 2, around = 180, direction = shared.leaning(0, -splay), turn = 34 }
    changes.scale = fin.scale * (1.1 - 0.12 * pair)
    fins[pair] = blade(shared.with(fin, changes))
  end
  fins[#fins + 1] = count % 2 == 1 and blade(fin) or nil
  return fins
end

function ends.fan(genes, context)
  local count = math.max(genes.tailEndCount, 5)
  local paint = shared.petal_paint(context.palette.plumage, "plumage", 0)
  paint.let = { eye = "hypot(v / .72, (t - .79) / .125)" }
  paint[#paint + 1] = { color = "plumage_tip", mask = "smoothstep(1.05, .95, eye)" }
  paint[#paint + 1] = { color = "horn", mask = "smoothstep(.8, .7, eye)" }
  paint[#paint + 1] = { color = "iris", mask = "smoothstep(.5, .4, eye)" }
  local feather = {
    spacing = 0.003,
    scale = genes.tailEndSize,
    sink = 0.01,
    width = 0.092,
    thickness = 0.014,
    peak = 0.78,
    base = 0.2,
    shoulder = 2,
    arch = 14,
    twist = 12,
    rows = 9,
    columns = 4,
    texels = { 48, 112 },
    paint = paint,
  }
  local spread = 168 / count
  local long = { count = count, spread = spread, length = 0.27, sizes = { 0.82, 0.96, 1, 0.96, 0.82 } }
  local short = { count = count - 3, spread = spread * 1.2, length = 0.17, width = 0.072, offset = { 0, 0, 0.014 } }
  return { blade(shared.with(feather, long)), blade(shared.with(feather, short)) }
end

function ends.plumes(genes, context)
  return {
    blade {
      count = math.clamp(genes.tailEndCount, 2, 5),
      spread = 28,
      spacing = 0.005,
      sizes = { 0.75, 1, 0.75 },
      scale = genes.tailEndSize,
      sink = 0.012,
      length = 0.29,
      width = 0.09,
      thickness = 0.04,
      peak = 0.62,
      base = 0.3,
      shoulder = 1.2,
      tip = 0.08,
      arch = 120,
      bias = 2.2,
      rows = 14,
      columns = 6,
      paint = plume_paint(genes, context),
    },
  }
end

function ends.fern(genes, context)
  return {
    branches {
      grammar = "critter.frond",
      facing = SIDEWAYS,
      constants = { pairs = math.clamp(genes.tailEndCount, 4, 8), curl = 40, fold = 18 },
      length = 0.22 * genes.tailEndSize,
      sink = 0.004,
      paint = plume_paint(genes, context),
    },
  }
end

function ends.heart(genes, context)
  return {
    sweep {
      count = 2,
      spread = 48,
      spacing = 0,
      facing = SIDEWAYS,
      scale = genes.tailEndSize,
      length = 0.052,
      radius = { 0.009, 0.03 },
      flat = 0.65,
      finish = "gloss",
      paint = context.palette.plumage,
    },
  }
end

function ends.star(genes)
  return {
    sweep {
      count = 5,
      facing = SIDEWAYS,
      spread = 72,
      spacing = 0,
      offset = { 0, 0.02 * genes.tailEndSize, 0 },
      scale = genes.tailEndSize,
      length = 0.048,
      radius = { 0.029, 0.009 },
      flat = 0.65,
      finish = "gloss",
      paint = { 0.89, 0.14, 92 },
    },
  }
end

function ends.leaf(genes, context)
  local paint = plume_paint(genes, context)
  paint[#paint + 1] = {
    color = "plumage_tip",
    let = { veins = "smoothstep(.85, .97, cos(1500 * (t - .2 * abs(v)))) * smoothstep(.85, .6, abs(v))" },
    mask = "max(smoothstep(.09, .04, abs(v)), veins)",
  }
  return {
    blade {
      scale = genes.tailEndSize,
      sink = 0.012,
      length = 0.2,
      width = 0.135,
      thickness = 0.028,
      peak = 0.4,
      base = 0.12,
      tip = 0.2,
      facing = SIDEWAYS,
      turn = 25,
      fold = 14,
      rows = 14,
      columns = 8,
      texels = { 64, 96 },
      paint = paint,
    },
  }
end

function ends.flame(genes, context)
  local tongue = {
    length = 0.115,
    radius = { 0.014, 0.031, 0.027, 0.013, 0.003 },
    bend = { -25, 0, 55 },
    sink = 0.008,
    paint = { color = "belly", { color = context.palette.plumage, mask = "smoothstep(0, .55, t)" } },
  }
  return {
    sweep(shared.with(tongue, { scale = genes.tailEndSize })),
    sweep(shared.with(tongue, {
      count = 3,
      around = 120,
      direction = shared.leaning(42, 0),
      facing = { -1, 1, 0 },
      scale = 0.62 * genes.tailEndSize,
      detail = 0.7,
    })),
  }
end

function ends.plates(genes, context)
  return {
    blade {
      count = math.clamp(genes.tailEndCount, 3, 7),
      along = { 0.2, 0.9 },
      direction = { 0, 0.25, 1 },
      facing = { 1, 0, 0 },
      sizes = { 1, 0.6 },
      scale = genes.tailEndSize,
      sink = 0.006,
      length = 0.068,
      width = 0.056,
      thickness = 0.024,
      peak = 0.15,
      base = 0.9,
      tip = 0.2,
      rows = 6,
      columns = 6,
      paint = plume_paint(genes, context),
    },
  }
end

return ends
