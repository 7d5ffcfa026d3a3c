-- Paint: layers of colour, each laid where its formula says. Colours mix as encoded sRGB. See docs/paint.md.
local color = require "morphogen.support.color"
local formula = require "morphogen.formula"
local program = require "morphogen.formula.program"
local schema = require "morphogen.support.schema"
local tables = require "morphogen.support.tables"
local work = require "morphogen.support.work"

local paint = {}

---The list part holds paints that go on after `color`, within the same mask and scope.
---@class morphogen.Layer
---@field color? morphogen.Color
---@field mask? string|number from 0 to 1; 1 by default
---@field blend? "over"|"multiply"|"add"|"cut"
---@field values? table<string, number|morphogen.Grid>
---@field let? table<string, string>

---@alias morphogen.Paint morphogen.Color|morphogen.Layer

local OPERATIONS = { over = "over", multiply = "tint", add = "glow" }

---@param value morphogen.Paint
---@return boolean
local function is_color(value)
  return type(value) == "string" or type(value[1]) == "number"
end

local GRID = schema.where("a grid", function(value)
  return type(value) == "userdata"
end)

local FIELDS = schema.record {
  color = schema.optional(color.shape),
  mask = schema.optional(formula.shape),
  blend = schema.optional(schema.choice { "over", "multiply", "add", "cut" }),
  values = schema.optional(schema.map(schema.either(schema.number(), GRID))),
  let = schema.optional(schema.map(schema.string)),
}

local MAX_DEPTH = 16

---A layer's named fields, without the paints in its list.
---@param layer morphogen.Layer
---@return morphogen.Layer
local function fields_of(layer)
  if layer[1] == nil then
    return layer
  end
  local fields = tables.copy(layer)
  for i in ipairs(layer) do
    fields[i] = nil
  end
  return fields
end

---@param value any
---@param path string
---@param report morphogen.Report
---@param depth integer
---@return morphogen.Paint?
local function clean(value, path, report, depth)
  if type(value) ~= "table" or is_color(value) then
    return schema.check(color.shape, value, path, report)
  elseif depth > MAX_DEPTH then
    return report(path, ("paints may be nested at most %d deep"):format(MAX_DEPTH))
  end
  local layer = FIELDS.clean(fields_of(value), path, report)
  for i, inner in ipairs(value) do
    -- As in a plan, `false` stands for one that is left out.
    layer[#layer + 1] = inner and clean(inner, schema.path(path, i), report, depth + 1) or nil
  end
  return layer
end

---@type morphogen.Schema
paint.shape = {
  expected = "a colour or a table of layers",
  accepts = function(value)
    return type(value) == "string" or type(value) == "table"
  end,
  quick = color.shape.quick,
  clean = function(value, path, report)
    return clean(value, path, report, 1)
  end,
}

---@class morphogen.PaintOptions: morphogen.FormulaOptions
---@field palette? morphogen.Palette
---@field rect? integer[] { left, top, width, height } in pixels from 0; the whole image by default
---@field targets? morphogen.Grid in place of `rect`, distinct pixels, counted along the rows from 0
---@field keep? boolean paint over what is there, and not over opaque black

-- Fitting a colour to sRGB is slow, so the result is kept. A palette gives the same table for a role each time.
local encoded = setmetatable({}, { __mode = "k" })

---@param value morphogen.Color
---@param options morphogen.PaintOptions
---@return number[]
local function to_rgb(value, options)
  local oklch, problem = color.resolve(value, options.palette)
  if not oklch then
    return program.blame(options, "paint", problem)
  end
  encoded[oklch] = encoded[oklch] or color.srgb(oklch)
  return encoded[oklch]
end

---@param outline morphogen.FormulaOutline
---@param value morphogen.Color
---@param blend string
---@param options morphogen.PaintOptions
local function add_color(outline, value, blend, options)
  local rgb, inputs = to_rgb(value, options), outline.inputs
  local count = #inputs
  inputs[count + 1], inputs[count + 2], inputs[count + 3] = rgb[1], rgb[2], rgb[3]
  program.add_step(outline, "color", OPERATIONS[blend])
end

---@param outline morphogen.FormulaOutline
---@param layer morphogen.Paint
---@param options morphogen.PaintOptions
local function add_layer(outline, layer, options)
  if is_color(layer) then
    return add_color(outline, layer, "over", options)
  end
  local has_scope = layer.mask or layer.values or layer.let
  if has_scope then
    program.add_step(outline, "open")
    program.add_names(outline, layer.values, layer.let)
  end
  if layer.mask then
    program.add_formula(outline, "mask", layer.mask)
  end
  if layer.blend == "cut" then
    program.add_step(outline, "cut")
  elseif layer.color then
    add_color(outline, layer.color, layer.blend or "over", options)
  end
  for i = 1, #layer do
    add_layer(outline, layer[i] --[[@as morphogen.Paint]], options)
  end
  if has_scope then
    program.add_step(outline, "close")
  end
  work.pause()
end

---Paints a rectangle of an image, or scattered pixels of it.
---@param image morphogen.Image
---@param layers morphogen.Paint
---@param options morphogen.PaintOptions
function paint.apply(image, layers, options)
  local outline, rect = program.outline(options), options.rect or { 0, 0, image.width, image.height }
  add_layer(outline, layers, options)
  program.run(outline, {
    image = image,
    targets = options.targets,
    keep = options.keep,
    left = rect[1],
    top = rect[2],
    width = rect[3],
    height = rect[4],
  }, options)
end

return paint
