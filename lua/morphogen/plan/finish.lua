-- finish { ... }: how a coat takes the light. It becomes a glTF material whose core values read well alone.
local color = require "morphogen.support.color"
local maths = require "morphogen.support.maths"
local schema = require "morphogen.support.schema"
local vector = require "morphogen.support.vector"

local finish = {}

---@param default number
---@return morphogen.Shape
local function share(default)
  return schema.optional(schema.number(0, 1), default)
end

finish.shape = schema.record {
  roughness = share(0.75),
  metallic = share(0),
  brushing = share(0),
  clearcoat = share(0),
  sheen = share(0),
  sheen_color = schema.optional(color.shape),
  transmission = share(0),
  iridescence = share(0),
  film = schema.optional(schema.number(100, 1000), 400),
  glitter = share(0),
  glow = share(0),
}

local MATTE = schema.options(finish.shape, nil, "finish")

-- Giving part of the colour as warm emission keeps a soft toy's shade from turning grey under any viewer's light.
local LIT_SHARE, SOFT_EMISSION = 0.72, { 0.20, 0.17, 0.16 }

local FULL_GLOW = { 0.58, 0.58, 0.58 }

-- One map holds glTF's roughness in green and metalness in blue, and in red how much film and clearness there is.
local PLAIN = "#00b300"

---@param roughness number
---@param metallic number
---@return string
local function surface_color(roughness, metallic)
  return ("#ff%02x%02x"):format(maths.round(roughness * 255), maths.round(metallic * 255))
end

-- Balls of random sizes in a slanted lattice, which the skin cuts at every depth.
local LATTICE = {
  p = "60 * x + 60 * y + 30 * z",
  q = "60 * z + 30 * y - 60 * x",
  r = "30 * x - 60 * y + 60 * z",
  radius = "min(.34, .45 * noise(floor(p) + 31 * floor(r), floor(q)) + .3 * share - .1)",
}
local FLECKS = "smoothstep(.08, -.08, hypot(fract(p) - .5, fract(q) - .5, fract(r) - .5) - radius)"

---@param item table
---@param fleck morphogen.Color
---@return morphogen.Paint?
local function flecks(item, fleck)
  return item.glitter > 0 and { color = fleck, mask = FLECKS, let = LATTICE, values = { share = item.glitter } } or nil
end

local BAND = "strength * smoothstep(-.2, 1, sin(1300 * y + 800 * z + 700 * x + phase))"
-- These are added as light, because a mix of opposite hues would be grey.
local BAND_COLORS = { "#640046", "#004628", "#000a8c" }

---Viewers show a film faintly or not at all, so some of its colours are painted on.
---@param item table
---@return table
local function film_bands(item)
  local bands = {}
  for i, tint in ipairs(BAND_COLORS) do
    local values = { strength = 0.85 * item.iridescence, phase = 120 * i + item.film }
    bands[i] = { color = tint, blend = "add", mask = BAND, values = values }
  end
  return bands
end

---What a finish adds to the coat's colour, if anything. Its formulas read `x`, `y` and `z`.
---@param item? table
---@return morphogen.Paint?
function finish.dust(item)
  if not item then
    return nil
  end
  local layers = item.iridescence > 0 and film_bands(item) or {}
  layers[#layers + 1] = flecks(item, "#fffdf4")
  return layers[1] and layers or nil
end

---@param item table
---@param palette? morphogen.Palette
---@return number[] linear
local function sheen_color(item, palette)
  local coat = palette and palette.coat or { 0.9, 0, 0 }
  local lighter_coat = { math.min(0.93, coat[1] + 0.25), coat[2] * 0.55, coat[3] } -- white would bleach a dark coat
  local oklch = item.sheen_color and color.resolve(item.sheen_color, palette) or lighter_coat
  return vector.scale(color.linear(oklch), item.sheen)
end

---A pile is deep where it faces the eye. Deepening it in the coat's own hue keeps it from turning grey.
---@param item table
---@param palette? morphogen.Palette
---@return number[] linear
local function pile_tint(item, palette)
  if item.sheen == 0 then
    return { 1, 1, 1 }
  end
  local coat = palette and palette.coat or { 0.9, 0, 0 }
  return vector.mix({ 1, 1, 1 }, color.linear { 0.76, coat[2], coat[3] - 15 }, 0.38 * item.sheen * item.sheen)
end

---The scene's material for a painted coat.
---@param item? table a checked `finish`; matte without one
---@param image any
---@param palette? morphogen.Palette
---@param paint_surface? fun(ground: morphogen.Paint, plain: morphogen.Color): any paints an image that has the coat's
---UVs with `ground`, and the places that must never be metal with `plain`; called only where a finish needs it
---@return table
function finish.material(item, image, palette, paint_surface)
  item = item or MATTE
  local lit = (LIT_SHARE + 0.1 * math.max(item.metallic, item.transmission)) * (1 - 0.35 * item.glow)
  local depth = pile_tint(item, palette)
  local material = {
    name = "coat",
    color = { lit * depth[1], lit * depth[2], lit * depth[3], 1 },
    color_image = image,
    emissive = vector.mix(vector.multiply(SOFT_EMISSION, depth), FULL_GLOW, item.glow),
    emissive_image = image,
    metallic = item.metallic,
    roughness = item.roughness,
  }
  material.emissive_strength = item.glow > 0.5 and 0.5 + item.glow or nil
  local map
  if paint_surface and math.max(item.metallic, item.glitter, item.transmission, item.iridescence) > 0 then
    local ground = { color = surface_color(item.roughness, item.metallic), flecks(item, surface_color(0.2, 0)) }
    map = paint_surface(ground, PLAIN)
    material.metal_rough_image, material.metallic, material.roughness = map, 1, 1
  end
  if item.clearcoat > 0 then
    material.clearcoat, material.clearcoat_roughness = item.clearcoat, 0.15
  end
  if item.sheen > 0 then
    material.sheen_color, material.sheen_roughness = sheen_color(item, palette), 0.5
  end
  if item.transmission > 0 then
    material.transmission, material.thickness, material.ior = item.transmission, 0.1, 1.4
    material.transmission_image = map
  end
  if item.iridescence > 0 then
    material.iridescence, material.iridescence_ior = item.iridescence, 2
    material.iridescence_thickness = { item.film, item.film }
    material.iridescence_image = map
  end
  material.anisotropy = item.brushing > 0 and item.brushing or nil
  return material
end

return finish
