-- finish { ... }: how a coat takes the light. It becomes a glTF material whose core values read well alone.
local color = require "morphogen.support.color"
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

-- A map of metalness and roughness only scales the material's own values, so a matte place needs room above them.
local PLAIN_ROUGHNESS = 0.7

---A colour that encodes roughness and metalness as glTF's map does.
---@param roughness number
---@param metallic number
---@return string
local function surface_color(roughness, metallic)
  return ("#ff%02x%02x"):format(math.floor(roughness * 255 + 0.5), math.floor(metallic * 255 + 0.5))
end

---@param item table
---@return morphogen.Paint
local function surface_paint(item)
  local ground = surface_color(item.roughness, item.metallic)
  if item.glitter == 0 then
    return ground
  end
  return {
    color = ground,
    {
      color = surface_color(0.2, 1),
      mask = "smoothstep(level, level + .1, noise(170 * (x + .7 * z), 170 * (y - .6 * z), 7))",
      values = { level = 0.9 - 0.3 * item.glitter },
    },
  }
end

---@param item table
---@param palette? morphogen.Palette
---@return number[] linear
local function sheen_color(item, palette)
  local coat = palette and palette.coat or { 0.9, 0, 0 }
  local oklch = item.sheen_color and color.resolve(item.sheen_color, palette) or { 0.9, coat[2] * 0.6, coat[3] }
  return vector.scale(color.linear(oklch), item.sheen)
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
  local lit = (LIT_SHARE + 0.08 * math.max(item.metallic, item.transmission)) * (1 - 0.3 * item.glow)
  local material = {
    name = "coat",
    color = { lit, lit, lit, 1 },
    color_image = image,
    emissive = vector.mix(SOFT_EMISSION, { 0.8, 0.8, 0.8 }, item.glow),
    emissive_image = image,
    metallic = item.metallic,
    roughness = item.roughness,
  }
  if paint_surface and (item.metallic > 0 or item.glitter > 0) then
    material.metal_rough_image = paint_surface(surface_paint(item), surface_color(PLAIN_ROUGHNESS, 0))
    material.metallic, material.roughness = 1, 1
  end
  if item.clearcoat > 0 then
    material.clearcoat, material.clearcoat_roughness = item.clearcoat, 0.15
  end
  if item.sheen > 0 then
    material.sheen_color, material.sheen_roughness = sheen_color(item, palette), 0.5
  end
  if item.transmission > 0 then
    material.transmission, material.thickness, material.ior = item.transmission, 0.1, 1.4
  end
  if item.iridescence > 0 then
    material.iridescence, material.iridescence_ior = item.iridescence, 1.6
    material.iridescence_thickness = { item.film, item.film }
  end
  material.anisotropy = item.brushing > 0 and item.brushing or nil
  return material
end

return finish
