-- The fish's fins: one chromosome for the tail, and one for those on its back, its sides and its belly.
local fan = include "../common/fan.lua"
local kinds = include "../common/kinds.lua"

local SIDEWAYS = { 1, 0, 0 }

local TRIMS = {
  rim = { color = "belly", mask = "smoothstep(.84, .87, t)" },
  band = { color = "belly", mask = "smoothstep(.085, .065, abs(t - .68))" },
  spots = { color = "belly", mask = fan.dots(0.74, 0.07) },
}

---A fin grows out of the coat, has a line between its rays, and turns paler at its rim.
---@param fins? table<string, any> the genes that say what else is drawn on it
---@return table paint
local function fin_paint(fins)
  return {
    color = "plumage",
    { color = "plumage_tip", mask = "smoothstep(.4, 1.1, t) * smoothstep(.1, .35, ray)" },
    { color = "coat", mask = "smoothstep(.38, .08, t)" },
    fins and TRIMS[fins.finTrim],
  }
end

-- On a tail, `a` rises towards the top.
local TAILS = {
  fantail = {
    doc = "Two soft lobes, like a goldfish's.",
    fan = { spread = 122, lobes = 8, scallop = 0.04, reach = ".52 + .56 * abs(sin(150 * a))^.8", ruffle = 0.05 },
  },
  forked = {
    doc = "A neat V.",
    fan = { spread = 112, lobes = 8, scallop = 0.02, reach = ".56 + .62 * abs(a) - .26 * a^8", sweep = "-10 * a" },
  },
  round = {
    doc = "A scalloped paddle.",
    fan = { spread = 112, lobes = 6, scallop = 0.1, reach = ".92 - .16 * a^4" },
  },
  veil = {
    doc = "Wide, rippling and trailing.",
    rarity = "uncommon",
    fan = { spread = 136, lobes = 8, scallop = 0.08, reach = "1.1 - .2 * a^4 - .1 * a", sweep = -12, ruffle = 0.09 },
  },
  crescent = {
    doc = "A half moon, for speed.",
    fan = { spread = 160, lobes = 8, reach = ".5 + .6 * a * a + .1 * a - .16 * a^12", sweep = "-34 * a" },
  },
  heart = {
    doc = "A heart.",
    rarity = "uncommon",
    fan = { spread = 96, lobes = 8, reach = ".66 + .42 * sin(168 * abs(a))^.7" },
  },
  lyre = {
    doc = "Two long points that curve back.",
    rarity = "rare",
    fan = { spread = 150, lobes = 8, reach = ".64 + .8 * a^4 - .3 * a^12", sweep = "-44 * a", ruffle = 0.04 },
  },
}

chromosome "fish.tail_fin" {
  doc = "The fin that the tail ends in.",
  default = "fantail",
  genes = {
    tailShape = kinds.gene(TAILS, "fantail", "its outline"),
    tailLength = { 0.17, 0.27, default = { 0.2, 0.24 }, doc = "metres" },
    tailBreadth = { 0.8, 1.12, default = { 0.94, 1.06 }, doc = "times the usual height" },
  },
  tags = kinds.tags(TAILS, "tailShape"),
  express = function(genes, context)
    return {
      fan.part(TAILS[genes.tailShape].fan, {
        name = "tail",
        socket = "tail",
        direction = { 0, 0.14, -1 },
        facing = SIDEWAYS,
        bones = 2,
        firmness = 2,
        length = genes.tailLength,
        breadth = genes.tailBreadth,
        thickness = 0.04,
        paint = fin_paint(context.genes.fins),
      }),
      motion { part = "tail", axis = { 0, 1, 0 }, degrees = 22, cycles = 2, lag = 0.3, clips = { "idle", "sit" } },
    }
  end,
}

-- On the back, `a` rises towards the tail.
local FINS = {
  round = {
    doc = "Rounded and scalloped.",
    back = { spread = 84, lobes = 5, scallop = 0.1, reach = ".92 - .16 * a - .16 * a^4", root = 0.3, sweep = 18 },
    side = { spread = 76, lobes = 4, scallop = 0.1, reach = "1 - .2 * a^4", root = 0.14 },
  },
  shark = {
    doc = "Smooth, swept-back points.",
    back = { spread = 16, lobes = 4, reach = "1.3 - .72 * hypot(a + .25, .14)", root = 0.44, sweep = 26 },
    side = { spread = 20, lobes = 2, reach = "1.3 - .55 * hypot(a + .3, .3)", root = 0.28, sweep = 18 },
  },
  spiny = {
    doc = "Webs between spines.",
    back = { spread = 100, lobes = 5, scallop = -0.24, reach = "1.1 - .12 * a - .2 * a * a", root = 0.34, sweep = 12 },
    side = { spread = 84, lobes = 3, scallop = -0.22, reach = "1.15 - .15 * a * a", root = 0.12 },
  },
  sail = {
    doc = "A tall sail, and long oars.",
    rarity = "uncommon",
    back = { spread = 66, lobes = 6, scallop = 0.05, reach = "1.2 - .3 * a - .22 * a^6", root = 0.38, sweep = 26 },
    side = { spread = 56, lobes = 4, scallop = 0.06, reach = "1.25 - .2 * a - .2 * a^4", root = 0.12, sweep = 12 },
  },
  veil = {
    doc = "Long and rippling.",
    rarity = "uncommon",
    back = {
      spread = 70,
      lobes = 6,
      scallop = 0.07,
      reach = "1.1 - .2 * a^4",
      root = 0.25,
      sweep = 28,
      ruffle = 0.035,
    },
    side = { spread = 66, lobes = 4, scallop = 0.08, reach = "1.2 - .25 * a^4", root = 0.1, sweep = 16, ruffle = 0.08 },
  },
  petal = {
    doc = "Three plump petals each.",
    back = { spread = 90, lobes = 3, scallop = 0.28, reach = ".9 - .1 * a", root = 0.36, sweep = 10 },
    side = { spread = 84, lobes = 3, scallop = 0.26, root = 0.14 },
  },
}

local PELVIC = { spread = 56, lobes = 2, scallop = 0.1, reach = "1 - .15 * a^4", root = 0.16, columns = 12 }

chromosome "fish.fins" {
  doc = "The fins on the back, the sides and the belly.",
  default = "round",
  genes = {
    finShape = kinds.gene(FINS, "round", "their outline"),
    finTrim = { choices = { "plain", "rim", "band", "spots" }, doc = "what is drawn on every fin" },
    dorsalHeight = { 0.11, 0.19, default = { 0.14, 0.165 }, doc = "metres" },
    finLength = { 0.1, 0.16, default = { 0.12, 0.14 }, doc = "metres, of those at the sides" },
  },
  tags = kinds.tags(FINS, "finShape"),
  express = function(genes)
    local kind, paint = FINS[genes.finShape], fin_paint(genes)
    return {
      fan.part(kind.back, {
        name = "dorsal",
        socket = "back",
        direction = { 0, 1, -0.2 },
        facing = SIDEWAYS,
        sink = 0.03,
        bones = 1,
        firmness = 2,
        length = genes.dorsalHeight,
        thickness = 0.04,
        paint = paint,
      }),
      fan.part(kind.side, {
        name = "fin",
        socket = "shoulder",
        mirror = true,
        direction = { 1, -0.26, -0.75 },
        facing = { 0.6, 0.4, 0.7 },
        sink = 0.014,
        bones = 2,
        firmness = 2,
        length = genes.finLength,
        thickness = 0.028,
        paint = paint,
      }),
      fan.part(PELVIC, {
        name = "pelvic",
        socket = "belly",
        mirror = true,
        direction = { 0.62, -1, -0.55 },
        facing = { 1, 0.4, 0.55 },
        sink = 0.014,
        length = 0.68 * genes.finLength,
        thickness = 0.022,
        paint = paint,
      }),
      motion { part = "fin", axis = { 0, 1, 0.3 }, degrees = 20, cycles = 4, lag = 0.25, clips = { "idle", "sit" } },
      motion { part = "fin", axis = { 0, -1, 0.2 }, hold = { 30, 0 }, clips = { "portrait" } },
      motion { part = "dorsal", axis = { 0, 0, 1 }, degrees = 6, cycles = 2 },
    }
  end,
}
