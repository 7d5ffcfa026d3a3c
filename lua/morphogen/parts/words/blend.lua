-- The word `blend`: one base part with named blend shapes, mixed by weights and then curled like a sweep.
local core = require "morphogen.core"
local form = require "morphogen.parts.form"
local formula = require "morphogen.formula"
local memo = require "morphogen.parts.memo"
local placement = require "morphogen.parts.placement"
local plan = require "morphogen.parts.plan"
local problems = require "morphogen.support.problems"
local schema = require "morphogen.support.schema"
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"
local vector = require "morphogen.support.vector"
local work = require "morphogen.support.work"

local optional = schema.optional

local blend = {}

local MAX_SHAPES = 64
local MAX_OFFSETS = 1 << 19 -- shapes times vertices
local STEPS = 24

-- These kinds of base give every individual the same mesh. Others may depend on its seed or its palette.
local ALIKE_FOR_ALL = { ball = true, blade = true, sweep = true }

local OFFSET = optional(formula.shape)

blend.fields = {
  base = plan.part,
  let = optional(schema.map(schema.string), {}),
  shapes = schema.map(schema.record { x = OFFSET, y = OFFSET, z = OFFSET }),
  weights = optional(schema.map(schema.number(-100, 100)), {}),
  bend = placement.curl,
  turn = placement.curl,
  twist = placement.curl,
}

---A base part with a target for each shape.
---@class morphogen.BlendBase
---@field piece morphogen.FormPiece
---@field names string[] of the targets, in order

---@param item morphogen.Item
---@param context morphogen.FormContext
---@return morphogen.BlendBase
local function with_targets(item, context)
  local names, pieces = text.sorted_keys(item.shapes), form.make(item.base, context).pieces
  if #names > MAX_SHAPES then
    problems.fail(context.definition, "blend.shapes", ("expected at most %d shapes, got %d"):format(MAX_SHAPES, #names))
  elseif item.base[1] then
    problems.fail(context.definition, "blend.base", "a base carries no parts; list them in the blend itself")
  elseif #pieces ~= 1 or pieces[1].mesh:counts() == 0 then
    problems.fail(context.definition, "blend.base", ("expected a part with one mesh, got %d"):format(#pieces))
  elseif (#names + 1) * pieces[1].mesh:counts() > MAX_OFFSETS then
    local problem = ("its shapes times its vertices pass the limit of %d"):format(MAX_OFFSETS)
    problems.fail(context.definition, "blend", problem)
  end

  local mesh = work.run(core.mesh.assemble { { mesh = pieces[1].mesh, position = item.base.offset } })
  local x, y, z, across, t = core.mesh.vertex_columns(mesh)
  local width = mesh:counts()
  local v = formula.fill("2 * u - 1", { width = width, values = { u = across } })
  local options = { width = width, values = { x = x, y = y, z = z, v = v, t = t }, let = item.let }
  options.definition = context.definition
  for _, name in ipairs(names) do
    local offsets = {}
    for axis, key in ipairs { "x", "y", "z" } do
      offsets[axis] = item.shapes[name][key] and formula.fill(item.shapes[name][key], options)
    end
    core.mesh.add_target(mesh, offsets[1], offsets[2], offsets[3])
  end
  return { piece = tables.merged(pieces[1], { mesh = mesh }), names = names }
end

---@param item morphogen.Item
---@param base morphogen.BlendBase
---@param definition? morphogen.Definition
---@return number[]
local function list_weights(item, base, definition)
  for _, name in ipairs(text.sorted_keys(item.weights)) do
    if not item.shapes[name] then
      problems.fail(definition, "blend.weights." .. name, "unknown shape; " .. text.advice(name, base.names))
    end
  end
  local weights = {}
  for i, name in ipairs(base.names) do
    weights[i] = item.weights[name] or 0
  end
  return weights
end

---@param item morphogen.Item
---@param context morphogen.FormContext
---@return morphogen.Form
function blend.form(item, context)
  -- Individuals differ only in their weights, so the shapes are worked out once.
  local ingredients = { item.base, item.let, item.shapes, context.detail }
  if not ALIKE_FOR_ALL[item.base.kind] then
    ingredients.quality, ingredients.palette, ingredients.seed = context.quality, context.palette, context.seed
  end
  local base = memo.keep(context, "blend", ingredients, function()
    return with_targets(item, context)
  end)
  local straight <close> =
    work.run(core.mesh.deform(base.piece.mesh, { weights = list_weights(item, base, context.definition) }))
  local low, high = straight:bounds()
  local fits = vector.length(low) + vector.length(high) < 10 * placement.MAX_METRES -- false for NaN too
  if not fits then
    problems.fail(context.definition, "blend.shapes", "the blended part is too large to build")
  end
  local length, half_width = math.max(high[2], plan.LEAST_METRES), math.max(-low[1], high[1], plan.LEAST_METRES)

  local path = core.mesh.spine {
    length = length,
    steps = STEPS,
    bend = item.bend,
    turn = item.turn,
    twist = item.twist,
    radius = half_width,
    flat = math.max(-low[3], high[3]) / half_width,
  }
  local mesh = work.run(core.mesh.deform(straight, { rings = path, length = length }))
  local tile = { form.texels(4.2 * half_width), form.texels(length) }
  return {
    pieces = { tables.merged(base.piece, { mesh = mesh, tile = tile }) },
    length = length,
    girth = half_width,
    at = function(t)
      local position, turn = path:at(t)
      return position, turn
    end,
  }
end

return blend
