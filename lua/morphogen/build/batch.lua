-- Gathers placed pieces into as few primitives as their materials allow, over one painted atlas.
local atlas = require "morphogen.build.atlas"
local coat = require "morphogen.build.coat"
local core = require "morphogen.core"
local form = require "morphogen.build.form"
local work = require "morphogen.support.work"

local batch = {}

local TILE = { 32, 64 }

---@class morphogen.Batch
---@field context morphogen.FormContext
---@field body? table
---@field atlas morphogen.Atlas
---@field tiles table<morphogen.Piece, morphogen.Tile>
---@field groups table[] in order, and by their `look`: { look, copies, tiles }
local Batch = {}
Batch.__index = Batch

---@param context morphogen.FormContext
---@param body? table
---@return morphogen.Batch
function batch.new(context, body)
  return setmetatable({ context = context, body = body, atlas = atlas.new(), tiles = {}, groups = {} }, Batch)
end

---@param piece morphogen.Piece
---@param node morphogen.Node
---@param root table
---@return morphogen.Tile
function Batch:tile_for(piece, node, root)
  if self.tiles[piece] then
    return self.tiles[piece]
  end
  local item, size, texels = node.item, piece.tile or TILE, form.TEXELS[self.context.quality or "medium"]
  local paint = piece.paint or item.paint
  if item.coat and self.body then
    paint = { coat.over(self.body.coat, root.socket, node.form, size[2] * texels), paint }
  elseif not paint then
    paint = form.plain_color(item, self.context.palette)
  end
  self.tiles[piece] = self.atlas:add {
    paint = paint,
    width = size[1] * texels,
    height = size[2] * texels,
    values = piece.values,
    definition = root.item.definition or self.context.definition,
  }
  return self.tiles[piece]
end

---@param piece morphogen.Piece
---@param node morphogen.Node
---@param root table with the `item` of the plan and its `socket`
---@param copy table as `core.assemble` takes it, but for `rect`
function Batch:add(piece, node, root, copy)
  local is_sheet = piece.cutout or piece.double_sided
  local look = piece.material or is_sheet and "sheet" or node.item.finish or "coat"
  local group = self.groups[look]
  if not group then
    group = { look = look, copies = {}, tiles = {} }
    self.groups[look], self.groups[#self.groups + 1] = group, group
  end
  group.copies[#group.copies + 1] = copy
  group.tiles[#group.copies] = not piece.material and self:tile_for(piece, node, root)
  group.has_holes = group.has_holes or piece.cutout
end

---@param group table
---@param image any
---@return table
function Batch:material_for(group, image)
  if type(group.look) == "table" then
    return group.look
  end
  local finish = group.look == "coat" and self.body and self.body.finish or nil
  local material = work.load("morphogen.plan.finish").material(finish, image, self.context.palette)
  material.name = "parts_" .. group.look
  if group.look == "gloss" then
    material.roughness = 0.35
  elseif group.look == "sheet" then
    material.double_sided, material.translucency = true, 0.25
    material.alpha = group.has_holes and "mask" or nil
  end
  return material
end

---@return { geometry: any, material: table }[]
---@return any[] owned the meshes and images that were made for them alone
function Batch:finish()
  local image = #self.atlas.tiles > 0 and self.atlas:paint(self.context) or nil
  local primitives, owned = {}, { image }
  for _, group in ipairs(self.groups) do
    for i, copy in ipairs(group.copies) do
      copy.rect = group.tiles[i] and group.tiles[i].rect or nil
    end
    local geometry = work.run(core.assemble(group.copies))
    owned[#owned + 1] = geometry
    if select(2, geometry:counts()) > 0 then
      primitives[#primitives + 1] = { geometry = geometry, material = self:material_for(group, image) }
    end
  end
  return primitives, owned
end

return batch
