-- Puts the images, materials and vertices of `buffers` on the GPU, for morphogen.love.
local ffi = require "ffi"
local love = require "love"

local graphics, unpack = love.graphics, rawget(_G, "unpack")

local pieces = {}

local ATTRIBUTE_NAMES = { position = "VertexPosition", uv = "VertexTexCoord", color = "VertexColor" }
local ATTRIBUTE_TYPES = { float = "float", uint16 = "unorm16" }
local IMAGE_ROLES = { "color_image", "emissive_image", "metal_rough_image" }
local WRAPS = { ["repeat"] = "repeat", mirror = "mirroredrepeat", clamp = "clamp" }
local TARGETS_WIDTH = 3 * 512 -- floats in a row, so that no offset is split between two

---One of LÖVE's objects, such as an image or a mesh.
---@alias morphogen.love.Object any

---One primitive of one node.
---@class morphogen.love.Piece
---@field mesh morphogen.love.Object
---@field usage "static"|"dynamic"
---@field format table[] of a vertex, as LÖVE takes it
---@field vertex_count integer
---@field index_count integer
---@field index_type string
---@field indices string
---@field is_blended boolean whether it shows what is behind it
---@field culling "none"|"back"
---@field uniforms number[][] the material, as the shader reads it
---@field images table<string, morphogen.love.Object> by role
---@field node integer
---@field skin integer|"nodes"
---@field targets? morphogen.love.Object an image of offsets
---@field blends number[][] the strongest targets, each with its weight

---No image is filtered anisotropically. In Mesa 22's software renderer that has no bound, and one triangle that is seen
---edge-on can take many minutes.
---@param width integer
---@param height integer
---@param format string
---@param bytes string which may stop short of the end
---@param has_mipmaps? boolean
---@return morphogen.love.Object
function pieces.new_image(width, height, format, bytes, has_mipmaps)
  local data = love.image.newImageData(width, height, format)
  ffi.copy(data:getFFIPointer(), bytes, #bytes)
  local image = graphics.newImage(data, { linear = true, mipmaps = has_mipmaps })
  image:setFilter("linear", "linear", 1)
  data:release()
  return image
end

---Soft materials give some of their colour as emission, for viewers with hard light. As in the previews, that goes
---back into the colour.
---@param material morphogen.BufferMaterial
---@return number[][]
local function uniforms_of(material)
  local color, glow, sheen = material.color, material.emissive, material.sheen_color or { 0, 0, 0 }
  local gain, strength = 1, material.emissive_strength or 1
  local lit, unlit = math.max(unpack(color, 1, 3)), math.max(unpack(glow)) * strength
  if lit > 0 and unlit > 0 and material.emissive_image == material.color_image then
    local returned = math.min(unlit, 0.28 * lit, (1 - lit) / 1.39)
    gain, strength = 1 + 1.39 * returned / lit, strength * (1 - returned / unlit)
  end
  local cutoff = material.alpha == "mask" and material.alpha_cutoff or 0
  return {
    { gain * color[1], gain * color[2], gain * color[3], color[4] },
    { strength * glow[1], strength * glow[2], strength * glow[3], cutoff },
    { sheen[1], sheen[2], sheen[3], material.translucency or 0 },
    { material.roughness, material.metallic, material.specular or 1, material.rim or 1 },
    { material.clearcoat or 0, material.unlit and 1 or 0, material.alpha == "blend" and 1 or 0, 0 },
  }
end

---@param primitive morphogen.BufferPrimitive
---@return morphogen.love.Object image
local function targets_of(primitive)
  local blocks, zeros = {}, ("\0"):rep(12 * primitive.vertex_count)
  for i, target in ipairs(primitive.targets) do
    blocks[2 * i - 1], blocks[2 * i] = target.positions, target.normals or zeros
  end
  local bytes = table.concat(blocks)
  return pieces.new_image(TARGETS_WIDTH, math.ceil(#bytes / 4 / TARGETS_WIDTH), "r32f", bytes)
end

---@param mesh morphogen.love.Object
---@param method "setVertices"|"setVertexMap"
---@param bytes string
---@param argument integer|string
local function upload(mesh, method, bytes, argument)
  local data = love.data.newByteData(bytes)
  mesh[method](mesh, data, argument)
  data:release()
end

---@param piece morphogen.love.Piece
---@param change morphogen.LiveChange|morphogen.BufferPrimitive what a live plant has changed, or a whole primitive
function pieces.apply(piece, change)
  if change.vertices then
    if piece.mesh then
      piece.mesh:release()
    end
    piece.mesh = graphics.newMesh(piece.format, change.vertex_count, "triangles", piece.usage)
    upload(piece.mesh, "setVertices", change.vertices, 1)
  end
  for _, patch in ipairs(change.patches or {}) do
    upload(piece.mesh, "setVertices", patch.vertices, patch.first + 1)
  end
  piece.indices = change.indices or piece.indices
  piece.vertex_count, piece.index_count = change.vertex_count, change.index_count
  if change.index_count > 0 then
    if change.indices or change.vertices then
      upload(piece.mesh, "setVertexMap", piece.indices, piece.index_type)
    end
    piece.mesh:setDrawRange(1, change.index_count)
  end
end

---@param primitive morphogen.BufferPrimitive
---@param material morphogen.BufferMaterial
---@param images morphogen.love.Object[] those of the buffers
---@param usage "static"|"dynamic"
---@return morphogen.love.Piece piece which has no node yet
function pieces.new(primitive, material, images, usage)
  local piece = { usage = usage, index_type = primitive.index_type, format = {}, images = {}, blends = {} }
  piece.is_blended, piece.culling = material.alpha == "blend", material.double_sided and "none" or "back"
  piece.uniforms = uniforms_of(material)
  piece.targets = primitive.targets and primitive.targets[1] and targets_of(primitive) or nil
  for i, each in ipairs(primitive.layout) do
    piece.format[i] = { ATTRIBUTE_NAMES[each.name] or each.name, ATTRIBUTE_TYPES[each.type], each.count }
  end
  for _, role in ipairs(IMAGE_ROLES) do
    local image = images[material[role]]
    if image then
      image:setWrap(WRAPS[material.wrap], WRAPS[material.wrap])
      piece.images[role] = image
    end
  end
  pieces.apply(piece, primitive)
  return piece
end

return pieces
