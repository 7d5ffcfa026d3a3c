-- A scene's materials, and where glTF keeps each of their fields. The writer and the reader share these tables.
local maths = require "morphogen.support.maths"

local material = {}

---Colours are linear. A field that is left out takes glTF's default, except that `metallic` is 0.
---@class morphogen.Material
---@field name? string
---@field color? number[] RGBA
---@field color_image? morphogen.Image
---@field metallic? number
---@field roughness? number
---@field metal_rough_image? morphogen.Image roughness in green and metalness in blue
---@field normal_image? morphogen.Image
---@field occlusion_image? morphogen.Image
---@field emissive? number[] RGB
---@field emissive_image? morphogen.Image
---@field emissive_strength? number
---@field baked_glow? number[] in a file only: the share of the colour image that its emissive image holds
---@field alpha? "opaque"|"mask"|"blend"
---@field alpha_cutoff? number
---@field double_sided? boolean
---@field wrap? morphogen.Wrap of all its images; "repeat" by default
---@field transmission? number
---@field thickness? number
---@field ior? number
---@field dispersion? number
---@field attenuation_color? number[]
---@field attenuation_distance? number
---@field clearcoat? number
---@field clearcoat_roughness? number
---@field sheen_color? number[]
---@field sheen_roughness? number
---@field iridescence? number
---@field iridescence_ior? number
---@field iridescence_thickness? number[] least and most, in nanometres
---@field anisotropy? number
---@field anisotropy_rotation? number radians, as in glTF
---@field specular? number
---@field specular_color? number[]
---@field unlit? boolean
---@field translucency? number preview only
---@field rim? any preview only
---@field textures? table<string, morphogen.Texture> how an imported material reads each image, by the image's field

---@alias morphogen.Wrap "repeat"|"clamp"|"mirror"

---@class morphogen.Texture
---@field image morphogen.Image
---@field uv_set integer 0 for the mesh's own UVs, or a place in its primitive's `more_uvs`
---@field wrap_u morphogen.Wrap
---@field wrap_v morphogen.Wrap
---@field nearest? boolean
---@field amount? number a normal map's scale, or the strength of occlusion

---Where a field lives in glTF: under `key`, in the material itself or in the object or extension named `home`.
---@class morphogen.MaterialField
---@field name string
---@field home? string
---@field key string
---@field low? number
---@field high? number
---@field length? integer of a list of numbers
---@field amount? string the key of a texture's strength
---@field is_normal_map? boolean
---@field may_be_zero? boolean though 0 lies below its bounds

material.PBR = "pbrMetallicRoughness"
material.BAKED_GLOW = "emissiveShareOfBaseColor" -- in a material's extras

local PBR, LARGE = material.PBR, 1e9
local ANISOTROPY = "KHR_materials_anisotropy"
local CLEARCOAT = "KHR_materials_clearcoat"
local IRIDESCENCE = "KHR_materials_iridescence"
local SHEEN = "KHR_materials_sheen"
local SPECULAR = "KHR_materials_specular"
local TRANSMISSION = "KHR_materials_transmission"
local VOLUME = "KHR_materials_volume"

---Each is from 0 to 1 unless it says otherwise.
---@type morphogen.MaterialField[]
material.NUMBERS = {
  { name = "color", home = PBR, key = "baseColorFactor", length = 4 },
  { name = "metallic", home = PBR, key = "metallicFactor" },
  { name = "roughness", home = PBR, key = "roughnessFactor" },
  { name = "emissive", key = "emissiveFactor", length = 3 },
  { name = "alpha_cutoff", key = "alphaCutoff", high = LARGE },
  { name = "emissive_strength", home = "KHR_materials_emissive_strength", key = "emissiveStrength", high = LARGE },
  { name = "transmission", home = TRANSMISSION, key = "transmissionFactor" },
  { name = "thickness", home = VOLUME, key = "thicknessFactor", high = LARGE },
  { name = "attenuation_color", home = VOLUME, key = "attenuationColor", length = 3 },
  { name = "attenuation_distance", home = VOLUME, key = "attenuationDistance", low = 1e-9, high = LARGE },
  { name = "ior", home = "KHR_materials_ior", key = "ior", low = 1, high = LARGE, may_be_zero = true },
  { name = "dispersion", home = "KHR_materials_dispersion", key = "dispersion", high = LARGE },
  { name = "clearcoat", home = CLEARCOAT, key = "clearcoatFactor" },
  { name = "clearcoat_roughness", home = CLEARCOAT, key = "clearcoatRoughnessFactor" },
  { name = "sheen_color", home = SHEEN, key = "sheenColorFactor", length = 3 },
  { name = "sheen_roughness", home = SHEEN, key = "sheenRoughnessFactor" },
  { name = "iridescence", home = IRIDESCENCE, key = "iridescenceFactor" },
  { name = "iridescence_ior", home = IRIDESCENCE, key = "iridescenceIor", low = 1, high = LARGE },
  { name = "anisotropy", home = ANISOTROPY, key = "anisotropyStrength" },
  { name = "anisotropy_rotation", home = ANISOTROPY, key = "anisotropyRotation", low = -LARGE, high = LARGE },
  { name = "specular", home = SPECULAR, key = "specularFactor" },
  { name = "specular_color", home = SPECULAR, key = "specularColorFactor", length = 3, high = LARGE },
}

---The order matters: the first image that a material has decides which UV set an imported mesh keeps as its own.
---@type morphogen.MaterialField[]
material.IMAGES = {
  { name = "color_image", home = PBR, key = "baseColorTexture" },
  { name = "normal_image", key = "normalTexture", amount = "scale", is_normal_map = true },
  { name = "metal_rough_image", home = PBR, key = "metallicRoughnessTexture" },
  { name = "emissive_image", key = "emissiveTexture" },
  { name = "occlusion_image", key = "occlusionTexture", amount = "strength" },
  { name = "transmission_image", home = TRANSMISSION, key = "transmissionTexture" },
  { name = "thickness_image", home = VOLUME, key = "thicknessTexture" },
  { name = "clearcoat_image", home = CLEARCOAT, key = "clearcoatTexture" },
  { name = "clearcoat_roughness_image", home = CLEARCOAT, key = "clearcoatRoughnessTexture" },
  {
    name = "clearcoat_normal_image",
    home = CLEARCOAT,
    key = "clearcoatNormalTexture",
    amount = "scale",
    is_normal_map = true,
  },
  { name = "sheen_color_image", home = SHEEN, key = "sheenColorTexture" },
  { name = "sheen_roughness_image", home = SHEEN, key = "sheenRoughnessTexture" },
  { name = "iridescence_image", home = IRIDESCENCE, key = "iridescenceTexture" },
  { name = "iridescence_thickness_image", home = IRIDESCENCE, key = "iridescenceThicknessTexture" },
  { name = "anisotropy_image", home = ANISOTROPY, key = "anisotropyTexture" },
  { name = "specular_image", home = SPECULAR, key = "specularTexture" },
  { name = "specular_color_image", home = SPECULAR, key = "specularColorTexture" },
}

---@type table<morphogen.Wrap, integer>
material.WRAP_CODES = { ["repeat"] = 10497, clamp = 33071, mirror = 33648 }
material.NEAREST = 9728

---@param field { low?: number, high?: number, length?: integer, may_be_zero?: boolean }
---@param value number|number[]
---@return number|number[]
function material.within_bounds(field, value)
  local low, high = field.low or 0, field.high or 1
  if type(value) == "number" then
    return field.may_be_zero and value == 0 and 0 or maths.clamp(value, low, high)
  end
  local list = {}
  for i = 1, field.length do
    list[i] = maths.clamp(value[i] or 1, low, high)
  end
  return list
end

---How a material reads the image in one of its fields, if it has one there.
---@param fields morphogen.Material
---@param name string
---@return morphogen.Texture?
function material.texture(fields, name)
  local image, imported = fields[name], fields.textures and fields.textures[name]
  if imported and (imported.uv_set > 0 or image == imported.image) then
    return imported
  end
  local wrap = fields.wrap or "repeat"
  return image and { image = image, uv_set = 0, wrap_u = wrap, wrap_v = wrap }
end

local NORMAL_MAPS = {}
for _, field in ipairs(material.IMAGES) do
  NORMAL_MAPS[#NORMAL_MAPS + 1] = field.is_normal_map and field.name or nil
end

---The set of UVs that a material's tangents follow, which is its normal map's. Nil if it needs no tangents.
---@param fields morphogen.Material?
---@return integer?
function material.tangent_uv_set(fields)
  if not fields then
    return nil
  end
  for _, name in ipairs(NORMAL_MAPS) do
    local texture = material.texture(fields, name)
    if texture then
      return texture.uv_set
    end
  end
  local directions = material.texture(fields, "anisotropy_image")
  return (fields.anisotropy or 0) > 0 and (directions and directions.uv_set or 0) or nil
end

---The images of some materials, each once, and the place of each in that list.
---@param materials morphogen.Material[]
---@return morphogen.Image[]
---@return table<morphogen.Image, integer>
function material.images(materials)
  local images, places = {}, {}
  for _, fields in ipairs(materials) do
    for _, field in ipairs(material.IMAGES) do
      local texture = material.texture(fields, field.name)
      if texture and not places[texture.image] then
        images[#images + 1] = texture.image
        places[texture.image] = #images
      end
    end
  end
  return images, places
end

return material
