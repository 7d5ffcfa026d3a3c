-- A soft material emits a share of its own colour image. Godot, and Blender's reader of .obj files, take an emissive
-- image at full strength whatever its factor says, so files get an image of their own with the factor baked in.
local core = require "morphogen.core"
local material = require "morphogen.scene.material"
local tables = require "morphogen.support.tables"
local work = require "morphogen.support.work"

local glow = {}

-- A glow that is fainter than this only lifts the shade, and at half the size it looks the same.
local FAINT = 0.35

-- An image this wide is halved however brightly it glows, because a second one would add a seventh to a pet's file.
local LARGE = 512

local WHITE = { 1, 1, 1 }

---@param fields morphogen.Material
---@param factors number[]
---@return morphogen.Material
local function baked(fields, factors)
  local image, textures = fields.color_image, tables.copy(fields.textures or {})
  ---@cast image morphogen.Image
  local is_even = image.width % 2 == 0 and image.height % 2 == 0
  local shrinking = is_even and (math.max(table.unpack(factors)) < FAINT or image.width >= LARGE) and 2 or 1
  local dimmed = work.run(core.image.dim(image, factors, shrinking))
  textures.emissive_image = tables.merged(material.texture(fields, "color_image"), { image = dimmed })
  return tables.merged(fields, { emissive = WHITE, emissive_image = dimmed, textures = textures, baked_glow = factors })
end

---A scene's materials as a file should hold them.
---@param materials morphogen.Material[]
---@return morphogen.Material[]
function glow.bake(materials)
  local _ <close> = work.share(0)
  local written = {}
  for number, fields in ipairs(materials) do
    local factors = fields.emissive
      and fields.color_image
      and fields.emissive_image == fields.color_image
      and material.within_bounds({ length = 3 }, fields.emissive)
    ---@cast factors number[]?
    written[number] = factors and math.min(table.unpack(factors)) < 1 and baked(fields, factors) or fields
  end
  return written
end

return glow
