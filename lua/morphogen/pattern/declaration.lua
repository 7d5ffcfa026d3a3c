-- The fields of a `pattern` declaration. docs/patterns.md says what each does.
local amount = require "morphogen.pattern.amount"
local color = require "morphogen.support.color"
local rates = require "morphogen.field.rates"
local schema = require "morphogen.support.schema"
local text = require "morphogen.support.text"
local work = require "morphogen.support.work"

local declaration = {}

declaration.CELLS = schema.integer(8, 256)
declaration.DIALS = schema.optional(schema.map(schema.number(-4, 5)), {})
declaration.NUMBER = amount.shape(-1e6, 1e6)
declaration.LEVEL = amount.shape(-7, 7)

local MOST_STEPS = 20000
local DETAIL = schema.optional(schema.integer(1, 8), 1)

local RULE = {
  expected = 'a rule such as "B3/S23"',
  accepts = schema.string.accepts,
  clean = function(value, path, report)
    local parsed, problem = work.load("morphogen.field.rule").parse(value)
    if not parsed then
      report(path, problem)
    elseif parsed.width then
      report(path, "a pattern's size is its cells; leave the torus out")
    end
    return value
  end,
}

---The settings of each source that takes a table.
---@type table<string, table<string, morphogen.Schema>>
declaration.SOURCES = {
  noise = { grain = amount.shape(1, 256) },
  discs = {
    radius = amount.shape(0.5, 64),
    smallest = amount.shape(0.5, 64, false),
    gap = amount.shape(0, 128, 2),
    pitch = amount.shape(4, 256, false),
    jitter = amount.shape(0, 64, 0),
    shape = schema.optional(schema.string),
    turn = amount.shape(-360, 360, 0),
    tumble = amount.shape(0, 180, 0),
    detail = DETAIL,
  },
  reaction = {
    start = schema.string,
    feed = amount.shape(0, rates.MOST_RATE),
    kill = amount.shape(0, rates.MOST_RATE, false),
    margin = amount.shape(-0.1, 0.1, false),
    kill_map = schema.optional(schema.string),
    diffusion_u = rates.with_units(amount.shape(0, rates.MOST_DIFFUSION, 0.16)),
    diffusion_v = rates.with_units(amount.shape(0, rates.MOST_DIFFUSION, 0.08)),
    stretch = amount.shape(-rates.MOST_STRETCH, rates.MOST_STRETCH, 0),
    steps = amount.shape(0, MOST_STEPS),
  },
  automaton = {
    rule = RULE,
    start = schema.optional(schema.string),
    density = amount.shape(0, 1, 0.5),
    steps = amount.shape(0, MOST_STEPS),
  },
  wires = {
    field = schema.string,
    pitch = schema.optional(schema.integer(2, 64), 6),
    level = amount.shape(-7, 7, 0.2),
    width = amount.shape(0.01, 0.45),
    pad = amount.shape(0, 0.48, 0),
  },
}

declaration.KINDS = { "automaton", "discs", "formula", "image", "noise", "reaction", "wires" }
declaration.WARP = { amount = amount.shape(0, 64), grain = amount.shape(1, 256) }
declaration.STOP = { level = declaration.LEVEL, color = schema.string, soft = amount.shape(0, 7, 0) }

local NAME = schema.where("a name of letters, digits and _, other than x, y and cells", function(value)
  local is_word = type(value) == "string" and value:find "^[A-Za-z][A-Za-z0-9_]*$" ~= nil
  return is_word and value ~= "x" and value ~= "y" and value ~= "cells"
end)

local OWN_COLOR = {
  expected = 'a colour: { lightness, chroma, hue } or "#rrggbb"',
  accepts = function(value)
    return color.shape.accepts(value) and (type(value) == "table" or value:sub(1, 1) == "#")
  end,
  clean = color.shape.clean,
}
declaration.COLORS = schema.map(OWN_COLOR)

local field_shapes = {
  name = NAME,
  formula = schema.optional(schema.string),
  image = schema.optional(schema.string),
  detail = schema.optional(schema.integer(1, 8)),
}
for kind, shapes in pairs(declaration.SOURCES) do
  field_shapes[kind] = schema.optional(schema.record(shapes))
end

local LAYER = schema.record { field = schema.string, ramp = schema.list(schema.record(declaration.STOP), 1, 8) }

-- The chromosome that wears a pattern knows the names of its layouts and inks, and checks them.
local WORN = schema.record {
  layout = schema.optional(schema.string),
  scale = schema.optional(schema.number(0.0002, 1)),
  cells = schema.optional(declaration.CELLS),
  inks = schema.optional(schema.map(schema.string)),
  palette = schema.optional(schema.map(schema.string)),
}

---A checked pattern, with the fields that its declaration takes.
---@class morphogen.Recipe: morphogen.Definition

local FIELDS = schema.record {
  doc = schema.optional(schema.string),
  cells = schema.optional(declaration.CELLS, 64),
  numbers = schema.optional(schema.map(declaration.NUMBER), {}),
  fields = schema.optional(schema.list(schema.record(field_shapes), 0, 16), {}),
  warp = schema.optional(schema.list(schema.record(declaration.WARP), 0, 4), {}),
  colors = declaration.COLORS,
  layers = schema.optional(schema.list(LAYER, 0, 4), {}),
  worn = schema.optional(WORN),
}

---@param value morphogen.Amount
---@return number the end of it that is furthest from 0
local function utmost(value)
  return type(value) == "number" and math.abs(value) or math.max(math.abs(value[1]), math.abs(value[2]))
end

---@param reaction table
---@param path string
---@param report morphogen.Report
local function check_reaction(reaction, path, report)
  if (reaction.kill == nil) == (reaction.margin == nil) then
    return report(path, "expected either kill or margin; a margin near 0 is where patterns live")
  end
  local laws = {}
  for _, name in ipairs { "feed", "kill", "diffusion_u", "diffusion_v", "stretch" } do
    laws[name] = utmost(reaction[name] or 0)
  end
  local name, problem = rates.conflict(laws)
  if name then
    report(schema.path(path, name), problem --[[@as string]])
  end
end

---@param field table
---@param recipe morphogen.Recipe
---@param path string
---@param report morphogen.Report
local function check_field(field, recipe, path, report)
  local count = 0
  for _, kind in ipairs(declaration.KINDS) do
    count = count + (field[kind] and 1 or 0)
  end
  if count ~= 1 then
    report(path, ("expected exactly one of %s"):format(text.series(declaration.KINDS)))
  elseif field.detail and not field.formula then
    report(path .. ".detail", "only a formula takes a detail here; discs take theirs inside")
  elseif field.reaction then
    check_reaction(field.reaction, path .. ".reaction", report)
  elseif field.wires and (field.wires.pitch % 2 ~= 0 or recipe.cells % field.wires.pitch ~= 0) then
    report(path .. ".wires.pitch", ("expected an even number that divides the %d cells"):format(recipe.cells))
  end
end

---The checks that look at more than one field.
---@param recipe morphogen.Recipe
---@param report morphogen.Report
local function check_whole(recipe, report)
  local taken = {}
  for i, field in ipairs(recipe.fields) do
    local path = schema.path("fields", i)
    if taken[field.name] or recipe.numbers[field.name] then
      report(path .. ".name", ("%s is already a field or a number; pick another name"):format(text.show(field.name)))
    end
    taken[field.name] = true
    check_field(field, recipe, path, report)
  end
  if not recipe.colors.coat then
    report("colors.coat", 'expected the colour of the ground, such as coat = "#f4e6c6"')
  end
  for _, name in ipairs(text.sorted_keys(recipe.worn and recipe.worn.inks or {})) do
    if not recipe.colors[name] then
      report("worn.inks." .. name, "this is not in colors; " .. text.advice(name, text.sorted_keys(recipe.colors)))
    end
  end
  for i, layer in ipairs(recipe.layers) do
    for j, stop in ipairs(layer.ramp) do
      if not recipe.colors[stop.color] then
        local advice = text.advice(stop.color, text.sorted_keys(recipe.colors))
        report(
          ("layers[%d].ramp[%d].color"):format(i, j),
          ("%s is not in colors; %s"):format(text.show(stop.color), advice)
        )
      end
    end
  end
end

---@param fields table
---@param report morphogen.Report
---@return morphogen.Recipe
function declaration.check(fields, report)
  local recipe, is_sound = schema.judge(FIELDS, fields, report)
  if is_sound then
    check_whole(recipe, report)
  end
  return recipe
end

return declaration
