-- The bird's wings, which lie half open along its flanks.
local fan = include "../common/fan.lua"
local kinds = include "../common/kinds.lua"

local TRIMS = {
  plain = { color = "plumage_tip", mask = ".8 * smoothstep(.65, 1.05, t) * smoothstep(0, .5, ray)" },
  tipped = { color = "belly", mask = "smoothstep(.86, .89, t)" },
  barred = { color = "belly", mask = "smoothstep(.05, .035, abs(t - .76 - .03 * ray))" },
  dotted = { color = "belly", mask = fan.dots(0.83, 0.055) },
}

---The upper row of feathers has the coat's colour, so that the wing grows out of the flank.
---@param trim string
---@return table paint
local function paint_of(trim)
  return {
    color = "plumage",
    let = { row = "t - .13 * sqrt(ray)" },
    TRIMS[trim],
    { color = "plumage_tip", mask = "smoothstep(.54, .52, row)" },
    { color = "coat", mask = "smoothstep(.45, .43, row)" },
  }
end

-- `a` rises towards the lower edge, where the longest feathers are.
local WINGS = {
  round = {
    doc = "Four round feathers.",
    fan = { spread = 60, lobes = 4, scallop = 0.16, reach = ".96 + .08 * a - .12 * a^4", root = 0.16, sweep = -14 },
  },
  stubby = {
    doc = "A chick's.",
    fan = { spread = 68, lobes = 3, scallop = 0.2, reach = ".82 + .04 * a - .1 * a^4", root = 0.16, sweep = -12 },
  },
  swift = {
    doc = "Long and narrow.",
    fan = { spread = 38, lobes = 4, scallop = 0.12, reach = "1.04 + .28 * a - .1 * a^8", root = 0.17, sweep = -22 },
  },
  broad = {
    doc = "Six feathers, spread wide.",
    fan = { spread = 80, lobes = 6, scallop = 0.13, reach = "1 + .02 * a - .14 * a^4", root = 0.14, sweep = -12 },
  },
  flipper = {
    doc = "A penguin's.",
    rarity = "uncommon",
    fan = { spread = 18, lobes = 1, reach = "1.05 - .42 * a * a", root = 0.22, sweep = 16, columns = 16 },
  },
  angel = {
    doc = "Long feathers that curl upwards.",
    rarity = "rare",
    fan = { spread = 62, lobes = 5, scallop = 0.2, reach = "1.06 - .2 * a - .1 * a^4", root = 0.15, sweep = -36 },
  },
}

chromosome "bird.wings" {
  doc = "A pair of wings.",
  default = "round",
  genes = {
    wingKind = kinds.gene(WINGS, "round", "their outline"),
    wingLength = { 0.165, 0.22, default = { 0.18, 0.2 }, doc = "metres" },
    wingTrim = { choices = { "plain", "tipped", "barred", "dotted" }, doc = "what is drawn on the long feathers" },
  },
  tags = kinds.tags(WINGS, "wingKind"),
  express = function(genes, context)
    return {
      fan.part(WINGS[genes.wingKind].fan, {
        name = "wing",
        socket = "shoulder",
        mirror = true,
        direction = { 0.68, -0.3, -0.68 },
        facing = { 0.7, 0.36, 0.5 },
        sink = 0.04,
        bones = 2,
        firmness = 2,
        scale = 0.84 + 0.08 * context.age,
        length = genes.wingLength,
        thickness = 0.058,
        paint = paint_of(genes.wingTrim),
      }),
      motion {
        part = "wing",
        axis = { 0, -0.5, 1 },
        degrees = 14,
        cycles = 2,
        wave = "flick",
        clips = { "idle", "sit" },
      },
      -- Held out, so that the far wing shows and the near one leaves the tail.
      motion { part = "wing", axis = { 0, -1, 0.25 }, hold = { 36, 6 }, clips = { "portrait" } },
    }
  end,
}
