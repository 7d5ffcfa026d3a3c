-- The markings. One gene names a pattern; the rest turn its dials, size it, and tint it.
local layouts = include "pattern/layouts.lua"
local inks = include "pattern/inks.lua"
local traits_of = include "material/traits.lua"
local wearing = include "pattern/wearing.lua"

local REFUSALS = {
  [layouts] = '%s: unknown layout "%s"; try %s',
  [inks] = '%s: unknown ink "%s"; for a colour of your own, give it a new name in colors and no ink, or else try %s',
}

---A layout or an ink, by the name that a pattern's `worn` gives. An error that starts with the path of a field of
---`worn` is reported at that field.
---@param known table<string, function>
---@param path string
---@param name string
---@return function
local function choose(known, path, name)
  if not known[name] then
    local names = {}
    for each in pairs(known) do
      names[#names + 1] = each
    end
    error(REFUSALS[known]:format(path, name, table.concat(names, ", ")))
  end
  return known[name]
end

---@param worn table
---@param field "inks"|"palette"
---@param roles morphogen.Palette the palette
---@param genes table<string, any>
---@return table<string, number[]>
local function colors_of(worn, field, roles, genes)
  local colors = {}
  for name, ink in pairs(worn[field]) do
    colors[name] = choose(inks, ("worn.%s.%s"):format(field, name), ink)(roles, genes)
  end
  return colors
end

---On a glowing pet, markings that would be merely pale shine in its own colour.
---@param markings table
---@param roles morphogen.Palette
local function light_up(markings, roles)
  local ink = markings.colors.marking
  if ink and ink[1] > 0.6 and ink[2] < 0.1 then
    markings.colors.marking = roles.marking
  end
  markings.halo = 0.6
end

---@param genes table<string, any>
---@param context morphogen.ExpressContext
---@return table[]
local function express(genes, context)
  local worn = wearing.of(context)
  local markings = choose(layouts, "worn.layout", worn.layout)(genes, worn)
  markings.pattern, markings.cells = genes.patternName, worn.cells
  markings.dials = {
    weight = genes.patternWeight,
    spacing = genes.patternSpacing,
    warp = genes.patternWarp,
    vigor = genes.patternVigor,
    balance = genes.patternBalance,
  }
  markings.colors = colors_of(worn, "inks", context.palette, genes)
  if traits_of(context.genes.material).is_lamp then
    light_up(markings, context.palette)
  end
  return { coat(markings) }
end

---A dial of a recipe. Its tame range is 0 to 1, and wildness can turn it further.
---@param doc string
---@return table
local function dial(doc)
  return { -1.5, 2.5, default = { 0, 1 }, doc = doc }
end

chromosome "critter.pattern" {
  doc = "The markings on the coat.",
  default = "solid",
  genes = {
    patternName = { choices = "pattern", default = "solid", doc = "the recipe" },
    patternScale = { 0.5, 2, default = { 0.92, 1.12 }, doc = "times the usual size of its markings" },
    patternTurn = { -90, 90, default = { -8, 8 }, doc = "degrees that it is turned on the skin" },
    patternWeight = dial "thin markings to bold ones",
    patternSpacing = dial "crowded to sparse",
    patternWarp = dial "regular to wobbly",
    patternVigor = dial "the feed rate of its reaction, or the size of one feature",
    patternBalance = dial "the kill rate of its reaction, or the size of another",
    patternContrast = { -0.05, 0.3, default = { 0.02, 0.08 }, doc = "lightness added between markings and coat" },
    patternHue = { -180, 180, default = { -10, 10 }, doc = "degrees of hue added to the markings" },
  },
  express = express,
}

-- Some patterns recolour the whole pet. The palette is settled early, so that ears, tail and face follow.
extend "critter.color" {
  express = function(genes, context)
    local pattern_genes = context.genes.pattern
    local worn = wearing.of(context)
    if not (worn.palette and genes.coatLightness) then -- a mod may have replaced these genes
      return {}
    elseif traits_of(context.genes.material).is_lamp and not worn.inks.coat then
      return {} -- a glowing pet keeps its night colours, unless the pattern brings a ground of its own
    end
    local own = { coat = { genes.coatLightness, genes.coatChroma, genes.coatHue } }
    return { palette(colors_of(worn, "palette", own, pattern_genes)) }
  end,
}

include "pattern/tags.lua"
