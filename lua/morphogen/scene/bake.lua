-- Bakes the materials of many primitives into one, whose texture has a tile for each.
local core = require "morphogen.core"
local errors = require "morphogen.support.errors"
local material = require "morphogen.scene.material"
local shelve = require "morphogen.support.shelve"
local vector = require "morphogen.support.vector"
local work = require "morphogen.support.work"

local GUTTER = 2
local SHRINKING = 0.92 -- of the tiles, each time that they do not fit
local FAINTEST = 0.15 -- the least alpha at which a blended surface is kept, and made opaque

local SHEEN = 0.4 -- of the first material's, because all of it would wash out dark eyes

local WHITE, BLACK = { 1, 1, 1, 1 }, { 0, 0, 0 }
local PLAIN = { roughness = 0.8 }

-- What the first material passes on to the whole.
local INHERITED = { "roughness", "specular", "sheen_roughness", "emissive_strength", "translucency", "rim" }

---@class morphogen.BakedTile
---@field material morphogen.Material
---@field low number[] the bounds of the UVs that are used with it
---@field high number[]
---@field width integer texels, without the gutter
---@field height integer
---@field x? integer of the gutter's corner
---@field y? integer

---@param fields morphogen.Material
---@param name string
---@return morphogen.Texture? texture if it follows the mesh's own UVs
local function texture_of(fields, name)
  local texture = material.texture(fields, name)
  return texture and texture.uv_set == 0 and texture or nil
end

---@param scene morphogen.Scene
---@param instances morphogen.Instance[]
---@return morphogen.BakedTile[] tiles
---@return morphogen.BakedTile[] of_instances
local function gather_tiles(scene, instances)
  local tiles, by_material, of_instances, measured = {}, {}, {}, {}
  for i, instance in ipairs(instances) do
    local fields, mesh = scene.materials[instance.primitive.material] or PLAIN, instance.mesh
    measured[mesh] = measured[mesh] or { work.run(core.codec.pack_uvs(mesh)) }
    local _, low, high = table.unpack(measured[mesh])
    local tile = by_material[fields]
    if not tile then
      tile = { material = fields, low = { low[1], low[2] }, high = { high[1], high[2] } }
      tiles[#tiles + 1], by_material[fields] = tile, tile
    end
    for axis = 1, 2 do
      tile.low[axis], tile.high[axis] = math.min(tile.low[axis], low[axis]), math.max(tile.high[axis], high[axis])
    end
    of_instances[i] = tile
  end
  return tiles, of_instances
end

---Gives the tiles as many texels as their images have, or fewer until they fit.
---@param tiles morphogen.BakedTile[]
---@param side integer
---@return integer width
---@return integer height
local function fit(tiles, side)
  local scale = 1
  local width, height
  repeat
    if scale * side < 0.5 then
      errors.fail("too_large", "the model's %d materials do not fit a texture %d wide", #tiles, side)
    end
    for _, tile in ipairs(tiles) do
      local texture = texture_of(tile.material, "color_image")
      local sides = texture and { texture.image.width, texture.image.height } or { 0, 0 }
      for axis, name in ipairs { "width", "height" } do
        local texels = math.min(sides[axis] * (tile.high[axis] - tile.low[axis]), side)
        tile[name] = math.max(math.ceil(scale * texels), 1)
      end
    end
    width, height = shelve(tiles, GUTTER)
    scale = scale * SHRINKING
    work.pause()
  until math.max(width, height) <= side
  return width, height
end

---Texels for each unit of UV, across and down.
---@param tile morphogen.BakedTile
---@return number
---@return number
local function density(tile)
  return tile.width / math.max(tile.high[1] - tile.low[1], 1e-4),
    tile.height / math.max(tile.high[2] - tile.low[2], 1e-4)
end

---@param image morphogen.Image
---@param tile morphogen.BakedTile
---@param name string the material's field whose image is copied
---@param settings table the rest of those for `core.image.resample`
local function fill(image, tile, name, settings)
  local texture, across, down = texture_of(tile.material, name), density(tile)
  local width, height = tile.width + 2 * GUTTER, tile.height + 2 * GUTTER
  settings.x, settings.y, settings.width, settings.height = tile.x, tile.y, width, height
  settings.window = { tile.low[1] - GUTTER / across, tile.low[2] - GUTTER / down, width / across, height / down }
  settings.wrap_u, settings.wrap_v = texture and texture.wrap_u, texture and texture.wrap_v
  work.run(core.image.resample(image, settings, texture and texture.image))
end

---The factor of a material's colour image in full light, counting any of its glow that has the same colours.
---@param fields morphogen.Material
---@return number[] rgba
local function brightness(fields)
  local color = fields.color or WHITE
  local glow = fields.emissive_image == fields.color_image and fields.emissive or BLACK
  return { color[1] + glow[1], color[2] + glow[2], color[3] + glow[3], color[4] }
end

---A material that reflects and glows in the same shares as `first`.
---@param first morphogen.Material
---@return morphogen.Material
---@return number brightness of its white
local function imitate(first)
  local whole = { name = "baked", color = { 1, 1, 1, 1 }, emissive = {} }
  local color, total = first.color or WHITE, brightness(first)
  local white = math.max(total[1], total[2], total[3], 1)
  for i = 1, 3 do
    local reflected = total[i] > 0 and color[i] / total[i] or 1
    whole.color[i], whole.emissive[i] = math.min(white * reflected, 1), math.min(white * (1 - reflected), 1)
  end
  for _, name in ipairs(INHERITED) do
    whole[name] = first[name]
  end
  whole.sheen_color = first.sheen_color and vector.scale(first.sheen_color, SHEEN)
  return whole, white
end

---The alpha below which a material has holes, or -1 if it has none.
---@param fields morphogen.Material
---@return number
local function cutoff_of(fields)
  return fields.alpha == "mask" and (fields.alpha_cutoff or 0.5) or fields.alpha == "blend" and FAINTEST or -1
end

---@param tiles morphogen.BakedTile[]
---@param width integer
---@param height integer
---@return morphogen.Material
local function paint(tiles, width, height)
  local whole, white = imitate(tiles[1].material)
  local has_metal = false
  whole.color_image, whole.wrap = work.run(core.image.blank(width, height, "\128\128\128\255")), "clamp"
  for _, tile in ipairs(tiles) do
    local fields, tint = tile.material, brightness(tile.material)
    tint = { tint[1] / white, tint[2] / white, tint[3] / white, tint[4] }
    fill(whole.color_image, tile, "color_image", { tint = tint, cutoff = cutoff_of(fields) })
    whole.alpha = cutoff_of(fields) >= 0 and "mask" or whole.alpha
    whole.double_sided = whole.double_sided or fields.double_sided
    has_metal = has_metal or (fields.metallic or 0) > 0
  end
  if math.max(table.unpack(whole.emissive)) > 0 then
    whole.emissive_image = whole.color_image
  else
    whole.emissive = nil
  end
  if has_metal then
    whole.metal_rough_image, whole.metallic, whole.roughness = work.run(core.image.blank(width, height)), 1, 1
    for _, tile in ipairs(tiles) do
      local tint = { 1, tile.material.roughness or 1, tile.material.metallic or 0, 1 }
      fill(whole.metal_rough_image, tile, "metal_rough_image", { tint = tint, cutoff = -1, is_linear = true })
    end
  end
  return whole
end

---Gives each instance the `uv_map` that leads to its tile. The first instance's material sets the finish of the whole.
---@param scene morphogen.Scene
---@param instances morphogen.Instance[]
---@param side integer the most texels across and down
---@return morphogen.Material
return function(scene, instances, side)
  local tiles, of_instances = gather_tiles(scene, instances)
  local width, height = fit(tiles, side)
  for i, tile in ipairs(of_instances) do
    local across, down = density(tile)
    local left, top = tile.x + GUTTER - across * tile.low[1], tile.y + GUTTER - down * tile.low[2]
    instances[i].uv_map = { across / width, down / height, left / width, top / height }
  end
  return paint(tiles, width, height)
end
