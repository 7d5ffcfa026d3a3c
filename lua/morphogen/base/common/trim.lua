-- Declares a chromosome that recolours the roles `plumage` and `plumage_tip`. Wings and fins are much of an animal, so
-- they need more say than the critter's palettes give to a ruff.
local kinds = include "kinds.lua"
local shared = include "../critter/parts/shared.lua"

local LEAST_CONTRAST = 0.09

local TRIMS = {
  contrasting = { doc = "The palette's own second colour.", weight = 3 },
  matching = { doc = "A richer shade of the coat, deeper or paler.", weight = 2 },
  fiery = { doc = "Orange and yellow.", rarity = "uncommon", color = { 0.7, 0.19, 40 }, tip = { 0.9, 0.15, 92 } },
  icy = { doc = "Blue, fading to white.", rarity = "uncommon", color = { 0.74, 0.12, 240 }, tip = { 0.95, 0.04, 215 } },
  rosy = { doc = "Rose, fading to pink.", rarity = "uncommon", color = { 0.68, 0.19, 8 }, tip = { 0.88, 0.07, 0 } },
  dusky = { doc = "Violet, fading to pink.", rarity = "rare", color = { 0.6, 0.17, 295 }, tip = { 0.84, 0.11, 345 } },
}

---@param roles morphogen.Palette
---@return number[] color
---@return number[] tip
local function matching(roles)
  -- A white coat has no colour to match, but its markings may have.
  local source = roles.coat[1] > 0.9 and roles.coat[2] < 0.04 and roles.marking or roles.coat
  local lightness = source[1] > 0.72 and source[1] - 0.17 or math.max(source[1] + 0.15, 0.62)
  -- It is always richer than its source, so that a grey gives slate blue and a beige gives rust, and neither is drab.
  local chroma, is_yellow = math.clamp(1.3 * source[2], 0.12, 0.17), source[3] > 55 and source[3] < 115
  local hue = is_yellow and math.mix(source[3], 35, 0.6) or source[3]
  return { lightness, chroma, hue }, { math.min(lightness + 0.25, 0.95), 0.6 * chroma, source[3] }
end

---@param genes table<string, any>
---@param context morphogen.ExpressContext
---@return table[]
local function express(genes, context)
  if genes.trimColor == "contrasting" then
    return {}
  end
  local color, tip = TRIMS[genes.trimColor].color, TRIMS[genes.trimColor].tip
  if not color or shared.contrast(color, context.palette.coat) < LEAST_CONTRAST then
    color, tip = matching(context.palette)
  end
  return { palette { plumage = color, plumage_tip = tip } }
end

---@param species string
return function(species)
  chromosome(species .. ".trim") {
    doc = "The colour of wings, fins, feathers and spines.",
    default = "contrasting",
    genes = { trimColor = kinds.gene(TRIMS, "contrasting", "how it is chosen") },
    tags = kinds.tags(TRIMS, "trimColor"),
    express = express,
  }
end
