-- Fronds and their leaflets.
local common = include "../common.lua"

chromosome "fern.leaflets" {
  doc = "the leaflets along each frond",
  default = "boston",
  genes = {
    leafletPairs = { 5, 28, default = { 16, 18 }, integer = true, doc = "on each frond" },
    leafletLength = { 0.06, 0.3, default = { 0.165, 0.18 }, doc = "as a share of the frond's" },
    leafletBreadth = { 0.1, 1, default = { 0.3, 0.33 }, doc = "width as a share of length" },
    leafletPeak = { 0.2, 0.7, default = 0.3, doc = "where along a leaflet is widest" },
  },
}

common.tags("fern.leaflets", {
  { "boston", doc = "Slender.", weight = 2, genes = {} },
  { "sword", doc = "Many and short.", genes = { leafletPairs = { 21, 23 }, leafletLength = { 0.125, 0.14 } } },
  {
    "button",
    doc = "Round.",
    rarity = "uncommon",
    genes = {
      leafletPairs = { 10, 12 },
      leafletLength = { 0.105, 0.115 },
      leafletBreadth = { 0.72, 0.8 },
      leafletPeak = 0.52,
    },
  },
  {
    "holly",
    doc = "Few and broad.",
    rarity = "uncommon",
    genes = { leafletPairs = { 8, 9 }, leafletLength = { 0.19, 0.21 }, leafletBreadth = { 0.42, 0.46 } },
  },
})

local USUAL_LEAFLETS = { leafletPairs = 17, leafletLength = 0.17, leafletBreadth = 0.31, leafletPeak = 0.3 }
local MOST_COIL = 0.45

-- Shade 0 is a fiddlehead, and the rest are those of any leaf.
local function shaded(layers)
  return { let = { whole = "shade" }, { let = { shade = "max(whole * 1.25 - .25, 0)" }, layers } }
end

local STALK_PAINT = shaded {
  color = "young",
  { color = "tip", mask = "(whole < .1) * smoothstep(.15, .6, t)" },
  { color = "bark", mask = "smoothstep(.3, .03, t)" },
  common.WITHERING,
}

local LEAFLET_PAINT = shaded {
  common.AGEING,
  { color = "vein", mask = ".45 * smoothstep(.22, .05, abs(v))" },
  { color = "tip", mask = "max(.35 * smoothstep(.5, 1, t), .6 * (whole < .1))" },
  common.WITHERING,
}

---@param coiled number from 0 to 1
local function frond(genes, coiled)
  local girth = math.mix(0.0044, 0.0085, coiled)
  local leaflet = genes.frondLength * genes.leafletLength
  return blade {
    length = genes.frondLength * (1 + 0.62 * coiled * coiled),
    width = girth,
    thickness = girth,
    peak = 0,
    taper = math.mix(0.45, 0.14, coiled),
    coil = MOST_COIL * coiled,
    rows = 62,
    columns = 2,
    paint = coiled == 0 and STALK_PAINT or nil,
    leaflets = {
      pairs = genes.leafletPairs,
      from = 0.22,
      lift = 6,
      length = leaflet,
      width = leaflet * genes.leafletBreadth,
      peak = genes.leafletPeak,
      base = 0.35,
      shoulder = 0.6,
      taper = 0.55,
      arch = 30,
      fold = 8,
      paint = coiled == 0 and LEAFLET_PAINT or nil,
    },
  }
end

chromosome "fern.fronds" {
  doc = "the shape and the number of its fronds",
  default = "arching",
  genes = {
    frondLength = { 0.12, 0.4, default = { 0.26, 0.285 }, doc = "metres" },
    frondArch = { 20, 160, default = { 100, 110 }, doc = "degrees, in the oldest" },
    frondCount = { 8, 28, default = { 21, 23 }, integer = true, doc = "when it is grown" },
    frondDays = { 2, 8, default = { 3, 3.4 }, doc = "from one frond to the next" },
  },
  express = function(own, context)
    local genes = common.with(own, context.genes.leaflets or USUAL_LEAFLETS)
    local function coiled(share)
      return frond(genes, share)
    end
    return {
      organ {
        module = "Frond",
        name = "leaf",
        shape = frond(genes, 0),
        let = {
          most_coil = MOST_COIL,
          stature = "mix(.55, 1, clamp(number / 9))",
          rank = "age / frondDays + min(age, 4 * frondDays) / frondDays * .9 * clamp(1 - number / 5)",
          q = "clamp((rank - 3.5) / clamp(number + rank - 3.5, 6, frondCount - 3.5))",
          coiled = "smoothstep(5, 3, rank)",
          fading = "smoothstep(frondCount - 1, frondCount + 1, age / frondDays)",
          openness = "mix(.78, 1, smoothstep(0, .8, light))",
        },
        pose = {
          azimuth = "azimuth + 2 * vary1",
          out = "mix(.012, .03, q)",
          size = "stature * (1 + .1 * vary2) * (1 - (1 - min(rank / 3.2, 1)) ^ 1.7) * (1 - fading ^ 2)",
          length = "1 + .12 * dim",
          lean = "mix(9, 54, q) * openness + 14 * wilt * (1 - q)",
          arch = "18 + frondArch * q ^ .8 * openness + (2 * fidget + 60 * wilt * (1 - .9 * q)) * (1 - coiled)",
          bias = 1.3,
          stiff = "most_coil * coiled",
          -- A fiddlehead shows its spiral to the front, and twists back as it opens.
          turn = "(90 - mod(azimuth + 90, 180) + 20 * vary3) * smoothstep(0, .8, coiled)",
          shade = ".2 * smoothstep(3.6, 4.8, rank) + .4 * smoothstep(0, .7, q) + .4 * max(fading, .4 * wilt)",
        },
        blends = { { name = "coil", amount = "coiled", stages = common.stages(8, coiled) } },
        bones = 8,
        sway = 5,
        settle = { 1.5, 1 },
        shades = 6,
        gloss = 0.08,
        translucency = 0.3,
      },
    }
  end,
}

common.tags("fern.fronds", {
  { "arching", doc = "A fountain.", weight = 2, genes = {} },
  {
    "upright",
    doc = "A shuttlecock.",
    genes = { frondLength = { 0.28, 0.3 }, frondArch = { 66, 78 }, frondCount = { 19, 21 } },
  },
  {
    "weeping",
    doc = "Trailing over the rim.",
    rarity = "uncommon",
    genes = { frondLength = { 0.27, 0.285 }, frondArch = { 118, 126 } },
  },
  {
    "petite",
    doc = "Short and dense.",
    rarity = "uncommon",
    genes = { frondLength = { 0.2, 0.22 }, frondCount = { 22, 24 } },
  },
})
