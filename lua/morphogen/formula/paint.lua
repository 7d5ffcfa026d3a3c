-- Paint: layers of colour, each laid where its formula says. Colours mix as encoded sRGB. See docs/paint.md.
local color = require "morphogen.support.color"
local formula = require "morphogen.formula"
local program = require "morphogen.formula.program"
local schema = require "morphogen.support.schema"
local work = require "morphogen.support.work"

local paint = {}

---The list part holds paints that go on after `color`, within the same mask and scope.
---@class morphogen.Layer
---@field color? morphogen.Color
---@field mask? string|number from 0 to 1; 1 by default
---@field blend? "over"|"multiply"|"add"|"cut"
---@field values? table<string, any>
---@field let? table<string, string>

---@alias morphogen.Paint morphogen.Color|morphogen.Layer

local OPERATIONS = { over = "over", multiply = "tint", add = "glow", cut = "cut" }
local NOTHING = program.NOTHING

---@param value morphogen.Paint
---@return boolean
local function is_color(value)
  return type(value) == "string" or type(value[1]) == "number"
end

local GRID = {
  expected = "a grid",
  accepts = function(value)
    return type(value) == "userdata"
  end,
}

local FIELDS = schema.record {
  color = schema.optional(color.shape),
  mask = schema.optional(formula.shape),
  blend = schema.optional(schema.choice { "over", "multiply", "add", "cut" }),
  values = schema.optional(schema.map(schema.either(schema.number(), GRID))),
  let = schema.optional(schema.map(schema.string)),
}

local MAX_DEPTH = 16

local function clean(value, path, report, depth)
  if type(value) ~= "table" or is_color(value) then
    return schema.check(color.shape, value, path, report)
  elseif depth > MAX_DEPTH then
    return report(path, ("paints may be nested at most %d deep"):format(MAX_DEPTH))
  elseif value[1] == nil then
    return schema.check(FIELDS, value, path, report)
  end
  local named, inner = {}, {}
  for i, part in ipairs(value) do
    inner[i] = clean(part, schema.path(path, i), report, depth + 1) or false
  end
  for key, field in pairs(value) do
    if inner[key] == nil then
      named[key] = field
    end
  end
  return table.move(inner, 1, #inner, 1, schema.check(FIELDS, named, path, report))
end

---@type morphogen.Shape
paint.shape = {
  expected = "a colour or a table of layers",
  accepts = function(value)
    return type(value) == "string" or type(value) == "table"
  end,
  clean = function(value, path, report)
    return clean(value, path, report, 1)
  end,
}

---@class morphogen.PaintOptions: morphogen.FormulaOptions
---@field palette? morphogen.Palette
---@field rect? integer[] { left, top, width, height } in pixels from 0; the whole image by default
---@field targets? any in place of `rect`, a grid of distinct pixels, counted along the rows from 0
---@field keep? boolean paint over what is there, and not over opaque black

---@class morphogen.LayerScope: morphogen.Scope
---@field mask? string
---@field operation? string
---@field last integer the number of the last scope inside it, or its own

-- Palettes give the same table for a role each time, and fitting a colour to sRGB is a search.
local encoded = setmetatable({}, { __mode = "k" })

---@param value morphogen.Color
---@param options morphogen.PaintOptions
---@return number[]
local function to_rgb(value, options)
  local oklch, problem = color.resolve(value, options.palette)
  if not oklch then
    return program.blame(options, problem)
  end
  encoded[oklch] = encoded[oklch] or color.srgb(oklch)
  return encoded[oklch]
end

---Appends a scope for `layer`, and for each layer inside it.
---@param scopes morphogen.LayerScope[]
---@param layer any
---@param parent integer
---@param options morphogen.PaintOptions
local function flatten(scopes, layer, parent, options)
  work.pause()
  layer = is_color(layer) and { color = layer } or layer
  local mask, values = layer.mask, layer.values or NOTHING
  if type(mask) == "number" then
    mask, values = "_mask", { _mask = mask }
    for name, value in pairs(layer.values or NOTHING) do
      values[name] = value
    end
  end
  local operation = (layer.color or layer.blend == "cut") and OPERATIONS[layer.blend or "over"] or nil
  local index = #scopes + 1
  local scope = {
    parent = parent,
    values = values,
    let = layer.let or NOTHING,
    axes = NOTHING,
    recipe = (operation or "group") .. (mask and " " .. mask or ""),
    rgb = layer.color and to_rgb(layer.color, options),
    mask = mask,
    operation = operation,
    last = index,
  }
  scopes[index] = scope
  for _, inner in ipairs(layer) do
    flatten(scopes, inner, index, options)
  end
  scope.last = #scopes
end

---@param compiler morphogen.Compiler
---@param index integer
---@param outer_mask morphogen.Value
local function emit_layer(compiler, index, outer_mask)
  local scopes = compiler.scopes --[[@as morphogen.LayerScope[] ]]
  local scope, assembler = scopes[index], compiler.assembler

  local function emit_contents(mask)
    local operation = scope.operation
    if operation == "cut" then
      assembler:act("cut", mask)
    elseif operation then
      local red = assembler:input().slot --[[@as integer]]
      assembler:input()
      assembler:input()
      compiler.program.color_slots[index] = red
      local covers_all = operation == "over" and mask.constant == 1
      assembler:act(covers_all and "fill" or operation, mask, red - 1)
    end
    local child = index + 1
    while child <= scope.last do
      emit_layer(compiler, child, mask)
      child = scopes[child].last + 1
    end
  end

  if scope.mask then
    assembler:where(compiler:formula(scope.mask, index), outer_mask, emit_contents)
  else
    emit_contents(outer_mask)
  end
end

---@param compiler morphogen.Compiler
local function emit_paint(compiler)
  emit_layer(compiler, 1, compiler.assembler:constant(1))
end

---Paints a rectangle of an image, or scattered pixels of it.
---@param image any
---@param layers morphogen.Paint
---@param options morphogen.PaintOptions
function paint.apply(image, layers, options)
  local root = program.root(options, "paint") --[[@as morphogen.LayerScope]]
  local scopes = { root }
  flatten(scopes, layers, 1, options)
  root.last = #scopes

  local cells = { image = image, targets = options.targets, keep = options.keep }
  cells.left, cells.top, cells.width, cells.height = table.unpack(options.rect or { 0, 0, image.width, image.height })
  program.run(scopes, emit_paint, cells, options)
end

return paint
