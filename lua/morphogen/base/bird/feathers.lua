-- The bird's tail and crest.
local fan = include "../common/fan.lua"
local kinds = include "../common/kinds.lua"

local SIDEWAYS = { 1, 0, 0 }

local FEATHER = {
  color = "plumage",
  { color = "plumage_tip", mask = "smoothstep(.55, 1.1, t)" },
  { color = "coat", mask = "smoothstep(.32, .08, t)" },
}

-- The pale shaft tells a feather from a ball when it is seen end on.
local VANE =
  { FEATHER, { color = "belly", mask = ".7 * smoothstep(.16, .06, abs(v) + .1 * t) * smoothstep(.2, .4, t)" } }

local EYED = {
  FEATHER,
  {
    let = { eye = "hypot(v / .62, (t - .78) / .115)" },
    { color = "belly", mask = "smoothstep(1.05, .95, eye)" },
    { color = "iris", mask = "smoothstep(.72, .62, eye)" },
  },
}

---A plump, flat feather. Several grow from one point.
---@param fields table
---@return table
local function feathers(fields)
  fields.thickness, fields.peak, fields.paint = fields.thickness or 0.03, fields.peak or 0.68, fields.paint or VANE
  fields.base, fields.rows, fields.columns, fields.spacing = 0.3, 11, 6, 0
  return blade(fields)
end

---A round, curling feather.
---@param fields table
---@return table
local function plumes(fields)
  fields.paint, fields.spacing = FEATHER, fields.spacing or 0
  return sweep(fields)
end

---A middle feather, and pairs that droop more as they spread, so that the tail has some depth from the side.
---@param pair_count integer
---@param spread number degrees between neighbours
---@param length number
---@param width number
---@return table[]
local function spray(pair_count, spread, length, width)
  local parts = {}
  for i = 0, pair_count do
    local angle = math.rad(i * spread)
    local direction = { math.sin(angle), math.cos(angle), 0.5 - 0.25 * i }
    local facing = { 0.45 * i, 0, 1 }
    parts[i + 1] = feathers { direction = direction, facing = facing, mirror = i > 0, length = length, width = width }
    parts[i + 1].scale, parts[i + 1].thickness = 1 - 0.09 * i, 0.02
    parts[i + 1].peak, parts[i + 1].taper = 0.58, 0.8
  end
  return parts
end

local TAILS = {
  fan = { doc = "Five feathers, spread.", parts = spray(2, 22, 0.205, 0.078) },
  puff = { doc = "Three short feathers.", parts = spray(1, 32, 0.165, 0.072) },
  perky = {
    doc = "A tent of feathers, like a hen's.",
    parts = feathers {
      mirror = true,
      direction = { 0.26, 1, 0 },
      count = 3,
      spread = 30,
      sizes = { 1, 0.95, 0.75 },
      facing = SIDEWAYS,
      length = 0.2,
      width = 0.075,
      turn = -18,
      thickness = 0.03,
    },
  },
  swallow = {
    doc = "Two long points.",
    parts = feathers {
      mirror = true,
      direction = { 0.3, 1, -0.3 },
      facing = { 1, 0, 0.9 },
      length = 0.26,
      width = 0.07,
      peak = 0.34,
      taper = 1.1,
      turn = -24,
    },
  },
  sickle = {
    doc = "A cockerel's arching plumes.",
    rarity = "uncommon",
    parts = plumes {
      count = 4,
      spread = 22,
      sizes = { 1, 1, 0.85, 0.65 },
      direction = { 0, 1, 0.55 },
      facing = SIDEWAYS,
      length = 0.26,
      radius = { 0.014, 0.026, 0.03, 0.022, 0.008 },
      turn = 105,
    },
  },
  streamers = {
    doc = "Three long plumes that curl at their ends.",
    rarity = "uncommon",
    parts = plumes {
      count = 3,
      spread = 28,
      sizes = { 0.78, 1, 0.78 },
      direction = { 0, 1, -0.1 },
      length = 0.31,
      radius = { 0.016, 0.015, 0.018, 0.028, 0.031, 0.013 },
      flat = 0.8,
      bend = { -25, 30, 150 },
    },
  },
  peacock = {
    doc = "A great wheel of eyes.",
    rarity = "rare",
    parts = feathers {
      count = 7,
      spread = 24,
      sizes = { 0.8, 1, 0.8 },
      direction = { 0, 1, 0.5 },
      length = 0.29,
      width = 0.1,
      peak = 0.76,
      arch = 22,
      paint = EYED,
    },
  },
}

chromosome "bird.tail_feathers" {
  doc = "The feathers of the tail.",
  default = "fan",
  genes = {
    tailKind = kinds.gene(TAILS, "fan", "their shape and number"),
    tailSize = { 0.8, 1.2, default = { 0.95, 1.08 }, doc = "times the usual size" },
  },
  tags = kinds.tags(TAILS, "tailKind"),
  express = function(genes, context)
    return {
      joint {
        name = "tail_feathers",
        socket = "tail",
        direction = { 0, 0.8, -0.6 },
        facing = { 0, 1, 1 },
        sink = 0.034,
        firmness = 2,
        scale = genes.tailSize * (0.76 + 0.12 * context.age),
        TAILS[genes.tailKind].parts,
      },
      motion { part = "tail_feathers", axis = SIDEWAYS, degrees = 6, cycles = 2, phase = -0.2 },
    }
  end,
}

local COMB = { spread = 100, lobes = 4, scallop = 0.3, reach = "1 - .2 * a * a", root = 0.4 }

---@param fields table
---@return table
local function swept_forward(fields)
  fields.spread, fields.spacing, fields.turn = 24, 0.022, -70
  fields.length, fields.radius = 0.135, { 0.018, 0.024, 0.018, 0.006 }
  return plumes(fields)
end

local CRESTS = {
  sprig = {
    doc = "Three little feathers.",
    parts = feathers {
      count = 3,
      spread = 36,
      sizes = { 0.75, 1, 0.75 },
      facing = { -0.4, 0, 1 },
      length = 0.11,
      width = 0.05,
      arch = 30,
    },
  },
  curl = {
    doc = "A kiss curl.",
    parts = plumes {
      count = 2,
      spread = 50,
      spacing = 0.014,
      sizes = { 1, 0.62 },
      facing = { 1, 0, -0.6 },
      length = 0.15,
      radius = { 0.013, 0.02, 0.017, 0.009 },
      turn = { 10, -60, -150 },
    },
  },
  cockatoo = {
    doc = "Plumes that sweep up and forward.",
    parts = {
      swept_forward { count = 4, sizes = { 1, 1, 0.8, 0.6 }, direction = { 0, 1, -0.8 }, facing = SIDEWAYS },
      -- From the front, one row alone would look like a horn.
      swept_forward {
        count = 2,
        sizes = { 0.8, 0.66 },
        mirror = true,
        offset = { 0.014, 0, 0 },
        direction = { 0.75, 1, -0.7 },
        facing = { 1, -0.75, 0 },
      },
    },
  },
  comb = {
    doc = "A hen's red comb.",
    parts = fan.part(
      COMB,
      { facing = SIDEWAYS, sink = 0.008, length = 0.1, thickness = 0.06, paint = { 0.66, 0.2, 24 } }
    ),
  },
  quail = {
    doc = "One plume that bobs in front.",
    rarity = "uncommon",
    parts = plumes {
      direction = { -0.2, 1, -0.3 },
      facing = { 0.6, 0, 1 },
      length = 0.15,
      radius = { 0.009, 0.009, 0.014, 0.027, 0.023 },
      bend = { 10, 50, 90 },
    },
  },
  tufts = {
    doc = "An owl's ear tufts.",
    rarity = "uncommon",
    parts = feathers {
      mirror = true,
      offset = { 0.078, -0.03, -0.01 },
      direction = { 0.8, 1, 0 },
      count = 2,
      spread = 32,
      sizes = { 1, 0.72 },
      length = 0.115,
      width = 0.056,
      peak = 0.4,
      taper = 0.9,
      turn = -18,
    },
  },
  diadem = {
    doc = "Three beads on stalks.",
    rarity = "rare",
    parts = sweep {
      count = 3,
      spread = 28,
      spacing = 0.006,
      length = 0.078,
      radius = 0.006,
      paint = "coat",
      ball { radius = { 0.019, 0.022, 0.017 }, detail = 0.8, paint = "plumage" },
    },
  },
}

chromosome "bird.crest" {
  doc = "What grows on the crown.",
  default = "sprig",
  genes = {
    crestKind = kinds.gene(CRESTS, "sprig", "its shape"),
    crestSize = { 0.8, 1.25, default = { 0.92, 1.08 }, doc = "times the usual size" },
  },
  tags = kinds.tags(CRESTS, "crestKind"),
  express = function(genes, context)
    -- Tufts stand apart on the skull, and would leave it if they were scaled about the crown.
    local scale = genes.crestKind == "tufts" and 1 or genes.crestSize * (0.8 + 0.1 * context.age)
    return {
      joint {
        name = "crest",
        socket = "crown",
        sink = 0.012,
        firmness = 2,
        scale = scale,
        CRESTS[genes.crestKind].parts,
      },
      motion { part = "crest", axis = SIDEWAYS, degrees = 5, cycles = 2, phase = -0.3 },
    }
  end,
}
