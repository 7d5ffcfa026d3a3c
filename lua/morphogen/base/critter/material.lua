-- How the coat takes the light. Most pets are soft toys; the showy finishes are rare.
local paints = include "material/paints.lua"
local traits_of = include "material/traits.lua"
local wearing = include "pattern/wearing.lua"

-- Less than this would not show, and would still cost an engine a shader feature.
local FAINTEST = 0.08

-- A finish's own glitter is round flecks, which look like a rash when they lie thickly or among markings. Sparkles make
-- up the rest.
local FLECKS = 0.12

---@param amount number
---@return number
local function if_visible(amount)
  return amount >= FAINTEST and amount or 0
end

---@param traits critter.Traits
---@param glitter number
---@param context morphogen.ExpressContext
---@return table? paint
local function paint_of(traits, glitter, context)
  local layers = {}
  for _, name in ipairs { "fur", "velvet", "satin", "jelly", "glass" } do
    layers[#layers + 1] = traits[name] >= FAINTEST and paints[name](traits[name]) or nil
  end
  layers[#layers + 1] = glitter >= FAINTEST and paints.sparkles(glitter, wearing.repeats(context)) or nil
  if traits.is_lamp then
    layers[#layers + 1] = paints.footlights "marking"
    -- On a pattern that brings a pale ground, as the panda's does, they would be dark and look like a pox.
    local is_night = not wearing.of(context).inks.coat
    layers[#layers + 1] = is_night and not wearing.repeats(context) and paints.fireflies "marking" or nil
  end
  return layers[1] and layers or nil
end

local function express(genes, context)
  -- Dark metal looks like mud, so a dark coat trades some of its metal for lacquer.
  local coat = context.palette and context.palette.coat
  local darkness = coat and math.smoothstep(0.78, 0.5, coat[1]) or 0
  local traits = traits_of(genes)
  local metallic = if_visible(genes.metallic * (1 - 0.4 * darkness))
  return {
    finish {
      roughness = genes.roughness,
      metallic = metallic,
      brushing = metallic > 0 and if_visible(genes.brushing) or 0,
      clearcoat = if_visible(math.max(genes.clearcoat, 0.7 * darkness * genes.metallic)),
      sheen = if_visible(genes.sheen),
      transmission = if_visible(genes.clearness),
      iridescence = if_visible(genes.iridescence),
      film = genes.filmThickness,
      glitter = wearing.repeats(context) and 0 or FLECKS * if_visible(genes.glitter),
      glow = genes.glow,
      paint = paint_of(traits, genes.glitter, context),
    },
  }
end

chromosome "critter.material" {
  doc = "What the coat is made of.",
  default = "matte",
  genes = {
    roughness = { 0.05, 1, default = { 0.7, 0.85 }, doc = "0 is a mirror, 1 is chalk" },
    metallic = { 0, 1, default = 0, doc = "how far the coat is metal; the face and belly never are" },
    brushing = { 0, 1, default = 0, doc = "how far a metal's highlights are drawn out" },
    clearcoat = { 0, 1, default = 0, doc = "a layer of varnish" },
    sheen = { 0, 1, default = 0, doc = "the halo of fine fibres" },
    clearness = { 0, 0.9, default = 0, doc = "how much light passes through" },
    iridescence = { 0, 1, default = 0, doc = "the colours of a soap film" },
    filmThickness = { 200, 800, default = { 280, 520 }, doc = "nanometres; it picks the colours of the film" },
    glitter = { 0, 1, default = 0, doc = "how thickly sparkles lie" },
    glow = { 0, 1, default = 0, doc = "how much light the coat gives off" },
  },
  express = express,
}

include "material/tags.lua"
