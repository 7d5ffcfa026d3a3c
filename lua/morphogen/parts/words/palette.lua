-- palette { role = colour, ... }: the colours that the rest of an individual's plan names by role.
local color = require "morphogen.support.color"
local schema = require "morphogen.support.schema"
local tables = require "morphogen.support.tables"

local palette = {}

local ROLES = schema.map {
  expected = 'a colour: { lightness, chroma, hue } or "#rrggbb"',
  accepts = function(value)
    return color.shape.accepts(value) and color.resolve(value) ~= nil
  end,
  clean = function(value, path, report)
    return color.resolve(schema.check(color.shape, value, path, report))
  end,
}

---Roles are free names, so they are kept apart from the item's own fields, under `roles`.
---@type morphogen.Schema
palette.shape = {
  expected = "a table",
  accepts = schema.table.accepts,
  clean = function(value, path, report)
    local roles = {}
    for role, given in pairs(value) do
      roles[role] = role ~= "kind" and given or nil
    end
    return { kind = "palette", roles = schema.check(ROLES, roles, path, report) }
  end,
}

---The palette that a plan's items make. A later role replaces an earlier one.
---@param items morphogen.Item[] of any kinds
---@param defaults? morphogen.Palette
---@return morphogen.Palette
function palette.gather(items, defaults)
  local gathered = tables.merged(defaults)
  for _, item in ipairs(items) do
    if item.kind == "palette" then
      tables.assign(gathered, item.roles)
    end
  end
  return gathered
end

return palette
