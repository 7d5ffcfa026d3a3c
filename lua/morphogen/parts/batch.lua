-- Gathers placed pieces into as few primitives as their materials allow, over one painted atlas.
local atlas = require "morphogen.parts.atlas"
local body_markings = require "morphogen.parts.body_markings"
local core = require "morphogen.core"
local finish = require "morphogen.parts.words.finish"
local finish_paint = require "morphogen.parts.finish_paint"
local form = require "morphogen.parts.form"
local formula = require "morphogen.formula"
local qualities = require "morphogen.support.qualities"
local work = require "morphogen.support.work"

local batch = {}

batch.TILE = { 32, 64 } -- the texels of a piece that asks for no size

---The placed pieces that share one material.
---@class morphogen.MaterialGroup
---@field look string|morphogen.Material "sheet", a part's `finish`, or the material that an imported piece brought
---@field copies morphogen.MeshCopy[]
---@field has_holes? boolean whether the paint of any piece cuts holes

---@class morphogen.PartBatch
---@field context morphogen.FormContext
---@field body? morphogen.BodyForm
---@field atlas morphogen.Atlas
---@field tiles table<morphogen.FormPiece, morphogen.AtlasTile>
---@field groups morphogen.MaterialGroup[] in order, and also by their `look`
local Batch = {}
Batch.__index = Batch

---@param context morphogen.FormContext
---@param body? morphogen.BodyForm
---@return morphogen.PartBatch
function batch.new(context, body)
  return setmetatable({ context = context, body = body, atlas = atlas.new(), tiles = {}, groups = {} }, Batch)
end

---Pieces with the same look share a material.
---@param piece morphogen.FormPiece
---@param item morphogen.Item
---@return string|morphogen.Material
local function look_of(piece, item)
  return piece.material or (piece.cutout or piece.double_sided) and "sheet" or item.finish or "coat"
end

---Files a placed piece under its material, in a list of groups that is also keyed by their `look`.
---@param groups morphogen.MaterialGroup[]
---@param piece morphogen.FormPiece
---@param item morphogen.Item
---@param copy morphogen.MeshCopy
function batch.group(groups, piece, item, copy)
  local look = look_of(piece, item)
  if not groups[look] then
    groups[look] = { look = look, copies = {} }
    groups[#groups + 1] = groups[look]
  end
  table.insert(groups[look].copies, copy)
  groups[look].has_holes = groups[look].has_holes or piece.cutout
end

---@param piece morphogen.FormPiece
---@param node morphogen.Node
---@param root table
---@return morphogen.AtlasTile
function Batch:tile_for(piece, node, root)
  if self.tiles[piece] then
    return self.tiles[piece]
  end
  local item, size = node.item, piece.tile or batch.TILE
  local texels = qualities[self.context.quality or "medium"].parts.texels
  local paint = piece.paint or item.paint ---@type string|table|nil
  if item.coat and self.body then
    paint = { body_markings.over(self.body, root, node, { size[1] * texels, size[2] * texels }), paint }
  elseif not paint then
    paint = form.plain_color(item, self.context.palette)
  end
  local finish_layers = not item.coat
    and look_of(piece, item) == "coat"
    and finish_paint.of(self.body and self.body.finish)
  if finish_layers then
    paint =
      { paint, { let = finish_paint.ON_A_TILE, mask = item.matte and formula.complement(item.matte), finish_layers } }
  end
  self.tiles[piece] = self.atlas:add {
    paint = paint,
    matte = item.matte,
    width = size[1] * texels,
    height = size[2] * texels,
    definition = root.item.definition or self.context.definition,
  }
  return self.tiles[piece]
end

---@param piece morphogen.FormPiece
---@param node morphogen.Node
---@param root table with the `item` of the plan and its `socket`
---@param copy morphogen.MeshCopy which gets its `rect` when the atlas is painted
function Batch:add(piece, node, root, copy)
  copy.part = root.item.name or root.item.chromosome
  copy.tile = not piece.material and self:tile_for(piece, node, root) or nil
  batch.group(self.groups, piece, node.item, copy)
end

---@param group morphogen.MaterialGroup
---@param image? morphogen.Image of the atlas, which a batch has unless every group brings its own material
---@param owned any[] gains any further image
---@return morphogen.Material
function Batch:material_for(group, image, owned)
  if type(group.look) == "table" then
    return group.look --[[@as morphogen.Material]]
  end
  local item = group.look == "coat" and self.body and self.body.finish or nil
  local material = finish.material(item, assert(image), self.context.palette, function(ground, plain)
    owned[#owned + 1] = self.atlas:repaint(self.context, function(tile)
      return { { let = finish_paint.ON_A_TILE, ground }, tile.matte and { color = plain, mask = tile.matte } }
    end)
    return owned[#owned]
  end)
  material.name = "parts_" .. group.look
  if group.look == "gloss" then
    material.roughness = 0.35
  elseif group.look == "sheet" then
    material.double_sided, material.translucency = true, 0.25
    material.alpha = group.has_holes and "mask" or nil
  end
  return material
end

---Which triangles of the assembled copies belong to which part.
---@param copies morphogen.MeshCopy[]
---@return morphogen.PartRange[]
local function list_ranges(copies)
  local ranges, last = {}, 0
  for _, copy in ipairs(copies) do
    local name = copy.part or "part"
    last = last + select(2, copy.mesh:counts())
    if #ranges == 0 or ranges[#ranges].name ~= name then
      ranges[#ranges + 1] = { name = name }
    end
    ranges[#ranges].last = last
  end
  return ranges
end

---@return morphogen.LoosePrimitive[]
---@return any[] owned the meshes and images that were made for them alone
function Batch:finish()
  local image = #self.atlas.tiles > 0 and self.atlas:paint(self.context) or nil
  local primitives, owned = {}, { image }
  for _, group in ipairs(self.groups) do
    for _, copy in ipairs(group.copies) do
      copy.rect = copy.tile and copy.tile.rect
    end
    local geometry = work.run(core.mesh.assemble(group.copies))
    owned[#owned + 1] = geometry
    if select(2, geometry:counts()) > 0 then
      local material = self:material_for(group, image, owned)
      primitives[#primitives + 1] = { geometry = geometry, material = material, parts = list_ranges(group.copies) }
    end
  end
  return primitives, owned
end

return batch
