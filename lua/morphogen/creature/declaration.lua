-- Checks the `body` field of a species. Its shapes are sculpted here, or its `models` come from an artist.
local color = require "morphogen.support.color"
local paint = require "morphogen.formula.paint"
local schema = require "morphogen.support.schema"
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"
local work = require "morphogen.support.work"

local declaration = {}

local MAX_MASKS = 24

local ANGLE = schema.optional(schema.number(-180, 180), 0)

local SHARED = {
  head = schema.optional(schema.string, "head"),
  palette = schema.optional(schema.map(color.shape), {}),
  masks = schema.optional(schema.map(schema.string), {}),
  paint = schema.optional(paint.shape),
  shade = schema.optional(paint.shape),
  face = schema.optional(
    schema.record { nose = schema.optional(schema.string), snout = schema.optional(schema.number(0, 2), 1) }
  ),
  portrait = schema.optional(
    schema.record {
      yaw = schema.optional(schema.number(-360, 360)),
      pitch = schema.optional(schema.number(-90, 90)),
      pose = schema.optional(schema.map(schema.record { pitch = ANGLE, yaw = ANGLE, roll = ANGLE }), {}),
    },
    {}
  ),
}

---@param body morphogen.BodyFields
---@param report morphogen.Report
local function check_shared(body, report)
  local count = #text.sorted_keys(body.masks)
  if count > MAX_MASKS then
    report("masks", ("expected at most %d masks, got %d"):format(MAX_MASKS, count))
  end
  for _, role in ipairs(text.sorted_keys(body.palette)) do
    local oklch, problem = color.resolve(body.palette[role])
    body.palette[role] = oklch or report(schema.path("palette", role), problem or "")
  end
end

---@param fields any
---@param report morphogen.Report
---@return table?
function declaration.check(fields, report)
  local is_imported = type(fields) == "table" and fields.models ~= nil
  local source =
    work.load(is_imported and "morphogen.creature.artist.declaration" or "morphogen.creature.sculpt.declaration")
  local body, is_sound = schema.judge(schema.record(tables.merged(SHARED, source.fields)), fields, report)
  if is_sound then
    check_shared(body, report)
    if source.check_names then
      source.check_names(body, report)
    end
  end
  return body
end

return declaration
