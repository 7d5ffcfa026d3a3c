-- The wood: roots, trunk, boughs and twigs.
local common = include "../common.lua"

local BARK = { color = "bark", { color = "furrow", mask = ".8 * smoothstep(0, .6, noise(9 * abs(v) + t, 2 * t, 3))" } }

local function wood(module, name, length, radius, fields)
  fields.module, fields.name, fields.carries = module, name, true
  fields.shape = sweep { length = length, radius = { radius, 0.86 * radius, 0.76 * radius }, paint = BARK }
  fields.bones, fields.gloss = 2, 0
  -- A rooted piece thickens to the girth of a trunk.
  local width = ("mix(%s, .8 * trunkGirth / %s, min(time / 55, 1))"):format(fields.pose.width or 1, radius)
  fields.cutting = { sprouts = "Rooting", pose = { width = width } }
  return organ(fields)
end

chromosome "bonsai.style" {
  doc = "the line of its trunk",
  default = "winding",
  genes = {
    tiers = { 2, 6, default = 4, integer = true, doc = "lengths of trunk above the first" },
    trunkGirth = { 0.008, 0.035, default = { 0.021, 0.024 }, doc = "metres of radius at the foot" },
    trunkStep = { 0.03, 0.1, default = { 0.056, 0.062 }, doc = "metres, of the lowest length" },
    trunkWinding = { 0, 110, default = { 58, 72 }, doc = "degrees that each length curves" },
    trunkSlant = { -45, 45, default = 0, doc = "degrees" },
    boughLength = { 0.03, 0.14, default = { 0.095, 0.105 }, doc = "metres, of the lowest" },
  },
  express = function(genes)
    local girth = genes.trunkGirth
    return {
      organ {
        module = "Roots",
        name = false,
        shape = sweep {
          length = 2.6 * girth,
          radius = { 0.6 * girth, 0.38 * girth, 0.16 * girth },
          count = 5,
          around = 72,
          offset = { 0, 1.05 * girth, 0 },
          direction = { 0, -0.6, 1 },
          facing = { 0, 1, 0 },
          bend = 24,
          paint = BARK,
        },
        pose = { size = "mix(.2, 1, woody) * smoothstep(0, 4, age)", turn = "36 * vary1" },
        gloss = 0,
      },
      wood("Trunk", "stem", genes.trunkStep, girth, {
        let = { bend = "trunkWinding * (2 * mod(tier, 2) - 1)" },
        pose = {
          lean = "(tier == 0) * (trunkSlant + trunkWinding / 2)",
          arch = "bend * (1 + .15 * vary1) - trunkSlant / 6",
          twist = "14 * vary2",
          seek = 3,
          length = ".93 ^ tier * smoothstep(-1, 10, age) * smoothstep(0, 1, age) * (1 + .15 * dim)",
          width = ".76 ^ tier * mix(.22, 1, woody) * smoothstep(0, 1, age)",
        },
        sway = 0.4,
        scar = "Stump",
      }),
      wood("Bough", "stem", genes.boughLength, 0.36 * girth, {
        pose = {
          azimuth = "azimuth + 12 * vary1",
          along = ".95 - .5 * fract(tier)",
          lean = "88 - trunkWinding / 2 * (tier == floor(tier)) - 24 * fract(tier) + 10 * wilt",
          level = 1,
          arch = "-18 + 10 * vary2 + 20 * wilt",
          length = "(1.14 - .14 * tier - .4 * fract(tier)) * smoothstep(-2, 16, age) * smoothstep(0, 2, age)",
          width = "(1.12 - .12 * tier) * mix(.3, 1, woody) * smoothstep(0, 1, age)",
        },
        sway = 1.2,
        scar = "Bud",
      }),
      wood("Twig", "stem", 0.054, 0.0038, {
        pose = {
          azimuth = "azimuth + 10 * vary1",
          along = 0.72,
          lean = "spread",
          level = 1,
          arch = -14,
          size = "smoothstep(0, 10, age)",
          length = "1 + .1 * (order - 2) + .12 * vary2",
        },
        sway = 2,
      }),
    }
  end,
}

common.tags("bonsai.style", {
  { "winding", doc = "An S-curve.", weight = 1.6, genes = {} },
  {
    "upright",
    doc = "Tall and straight.",
    genes = { trunkWinding = { 14, 24 }, tiers = 5, trunkStep = { 0.05, 0.054 } },
  },
  {
    "slanting",
    doc = "Leaning to one side.",
    rarity = "uncommon",
    genes = { trunkWinding = { 30, 40 }, trunkSlant = { 20, 27 } },
  },
  {
    "stout",
    doc = "Short and thick.",
    rarity = "uncommon",
    genes = { tiers = 3, trunkGirth = { 0.028, 0.031 }, trunkWinding = { 45, 55 }, boughLength = { 0.11, 0.12 } },
  },
})
