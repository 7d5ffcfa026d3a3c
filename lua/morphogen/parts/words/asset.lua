-- The word `asset`: a part from an artist's glTF file, shaped by its shape keys and posed by one of its clips.
local color = require "morphogen.support.color"
local maths = require "morphogen.support.maths"
local placement = require "morphogen.parts.placement"
local schema = require "morphogen.support.schema"
local tables = require "morphogen.support.tables"
local work = require "morphogen.support.work"

local asset = {}

local optional = schema.optional

-- Growth is rounded to this many steps, so that organs of about one age share a mesh.
local STEPS = 24

asset.fields = {
  file = schema.string,
  node = optional(schema.string),
  length = optional(placement.size),
  keys = optional(schema.map(schema.number(-10, 10)), {}),
  clip = optional(schema.string),
  grown = optional(schema.number(0, 1), 1),
  tints = optional(schema.map(color.shape), {}),
}

---@param item morphogen.Item
---@param context morphogen.FormContext
---@return morphogen.Form
function asset.form(item, context)
  return work.load "morphogen.parts.asset_form"(item, context)
end

---Whether a checked part, or any that grows from it, is posed by its age.
---@param item morphogen.Item
---@return boolean
function asset.grows(item)
  for _, child in ipairs(item) do
    if asset.grows(child) then
      return true
    end
  end
  return item.kind == "asset" and item.clip ~= nil
end

---A copy of a checked part at some fraction of its growth.
---@param item morphogen.Item
---@param fraction number clamped to 0..1
---@return morphogen.Item posed
---@return integer step the same for all fractions that give this pose
function asset.at(item, fraction)
  local step, posed = maths.round((fraction > 0 and math.min(fraction, 1) or 0) * STEPS), tables.copy(item)
  for i, child in ipairs(item) do
    posed[i] = asset.at(child, fraction)
  end
  if item.kind == "asset" then
    posed.grown = item.grown * step / STEPS
  end
  return posed, step
end

return asset
