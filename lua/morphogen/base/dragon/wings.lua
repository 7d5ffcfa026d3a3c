-- The dragon's wings: an arm from each shoulder, and a fan that spreads from its wrist back down to the body.
local fan = include "../common/fan.lua"
local kinds = include "../common/kinds.lua"

local WEB = {
  color = "plumage",
  { color = "plumage_tip", mask = ".8 * smoothstep(.25, 1, t) * smoothstep(0, .9, ray)" },
  { color = "coat", mask = "max(smoothstep(.15, .11, ray * t), smoothstep(.16, .12, t), smoothstep(-.9, -.93, a))" },
}

local STARRY = {
  WEB,
  {
    color = "belly",
    let = { across = "sqrt(1 - ray * ray) * t / .5", outward = "(t - .72) / .17" },
    mask = "smoothstep(1.1, .9, abs(across)^.7 + abs(outward)^.7)",
  },
}

local FEATHERED = {
  color = "plumage",
  { color = "plumage_tip", mask = "smoothstep(1, .55, t) * smoothstep(0, .4, ray)" },
  { color = "coat", mask = "smoothstep(.02, 0, t - .36 - .14 * sqrt(ray))" },
}

local RIPPLED = {
  color = "plumage",
  { color = "plumage_tip", mask = "smoothstep(.75, .72, t)" },
  { color = "coat", mask = "smoothstep(.42, .39, t)" },
}

-- `a` is -1 on the leading edge, and 1 along the arm.
local WINGS = {
  bat = {
    doc = "A web on three fingers.",
    lobes = 3,
    scallop = -0.26,
    reach = ".72 - .13 * a + .15 * a * a",
    paint = WEB,
  },
  grand = {
    doc = "A long web on four fingers.",
    lobes = 4,
    scallop = -0.2,
    reach = ".74 - .2 * a + .2 * a * a",
    paint = WEB,
  },
  stubby = {
    doc = "Small, and unlikely to lift it.",
    lobes = 2,
    scallop = -0.24,
    reach = ".62 - .02 * a + .12 * a * a",
    paint = WEB,
  },
  frilled = {
    doc = "Many fine ribs, like a fin.",
    lobes = 6,
    scallop = -0.12,
    reach = ".7 - .1 * a + .12 * a * a",
    paint = WEB,
  },
  feathered = {
    doc = "Two rows of feathers.",
    rarity = "uncommon",
    lobes = 6,
    scallop = 0.2,
    reach = ".66 - .12 * a + .24 * a * a",
    paint = FEATHERED,
  },
  cloud = {
    doc = "Three round lobes.",
    rarity = "uncommon",
    lobes = 3,
    scallop = 0.23,
    reach = ".74 - .04 * a + .1 * a * a",
    paint = RIPPLED,
  },
  starry = {
    doc = "A star in each panel.",
    rarity = "rare",
    lobes = 3,
    scallop = -0.2,
    reach = ".74 - .12 * a + .14 * a * a",
    paint = STARRY,
  },
}

---@param genes table<string, any>
---@param context morphogen.ExpressContext
---@return table[]
local function express(genes, context)
  local kind, raise = WINGS[genes.wingKind], math.rad(genes.wingRaise)
  local span = genes.wingSpan * (0.86 + 0.07 * context.age)
  local web = { spread = 186, sweep = "19 - 19 * a", root = 0.03, cup = 0.05 }
  web.lobes, web.scallop, web.reach = kind.lobes, kind.scallop, kind.reach
  return {
    sweep {
      name = "wing",
      socket = "shoulder",
      mirror = true,
      direction = { math.cos(raise), math.sin(raise), -0.66 },
      facing = { 0.8, 0.1, 1 },
      sink = 0.01,
      length = 0.03 + 0.68 * span,
      radius = { 0.022, 0.016, 0.014, 0.016 },
      bones = 2,
      firmness = 2,
      paint = "coat",
      fan.part(web, { direction = { 1, 0.06, 0 }, sink = 0.014, length = span, thickness = 0.024, paint = kind.paint }),
      kind.scallop < 0
        and sweep { length = 0.032, radius = { 0.011, 0.005 }, turn = -30, detail = 0.6, paint = "belly" },
    },
    motion { part = "wing", axis = { 0, 1, -0.5 }, degrees = 8, cycles = 2, lag = 0.2, clips = { "idle", "sit" } },
    -- Swept back, the far wing would hide behind the head.
    motion { part = "wing", axis = { 0, 1, 0 }, hold = { -38, 0 }, clips = { "portrait" } },
  }
end

chromosome "dragon.wings" {
  doc = "A pair of wings.",
  default = "bat",
  genes = {
    wingKind = kinds.gene(WINGS, "bat", "their outline and paint"),
    wingSpan = { 0.19, 0.29, default = { 0.225, 0.26 }, doc = "metres from the wrist to the tip" },
    wingRaise = { 30, 48, default = { 37, 43 }, doc = "degrees above level" },
  },
  tags = kinds.tags(WINGS, "wingKind"),
  express = express,
}
