-- `mg.pattern`: a recipe for a coat, and its flat picture. See docs/patterns.md.
local backend = require "morphogen.field.backend"
local color = require "morphogen.support.color"
local content = require "morphogen.content"
local declaration = require "morphogen.pattern.declaration"
local errors = require "morphogen.support.errors"
local schema = require "morphogen.support.schema"
local text = require "morphogen.support.text"
local tile = require "morphogen.pattern.tile"
local work = require "morphogen.support.work"

local pattern = {}

---@class morphogen.Pattern
---@field name? string
---@field doc? string
---@field dials string[] the names that `render` takes in its `dials`
local Pattern = { __name = "morphogen.pattern" }
Pattern.__index = Pattern

---@type table<morphogen.Pattern, { world: morphogen.World, recipe: morphogen.Recipe }>
local states = setmetatable({}, { __mode = "k" })

local RENDER = schema.record {
  seed = schema.optional(schema.seed, 0),
  size = schema.optional(schema.integer(1, 4096), 512),
  cells = schema.optional(declaration.CELLS),
  dials = declaration.DIALS,
  colors = schema.optional(declaration.COLORS, {}),
  backend = schema.backend,
  threads = schema.threads,
}

---@param value any a recipe, or any part of one
---@param found table<string, boolean>
---@return table<string, boolean> found
local function find_dials(value, found)
  if type(value.by) == "string" and type(value[1]) == "number" then
    found[value.by] = true
  end
  for _, inner in pairs(value) do
    if type(inner) == "table" then
      find_dials(inner, found)
    end
  end
  return found
end

---The names of the dials that a recipe reads.
---@param recipe morphogen.Definition
---@return table<string, boolean>
function pattern.dials_of(recipe)
  return find_dials(recipe, {})
end

---@param given table<string, any>
---@param known table<string, any>
---@param option string
local function check_names(given, known, option)
  for _, name in ipairs(text.sorted_keys(given)) do
    if not known[name] then
      local advice = text.advice(name, text.sorted_keys(known))
      errors.raise("render: %s: unknown name %s; %s", option, text.show(name), advice)
    end
  end
end

---@param world morphogen.World
---@param recipe morphogen.Recipe
---@param options table
---@return morphogen.Image
---@return string? warning
local function render(world, recipe, options)
  local function rgb(name)
    return color.srgb(color.resolve(options.colors[name] or recipe.colors[name]) --[[@as number[] ]])
  end
  local grown = work.step(0.3, tile.grow, world, recipe, options)
  local grids = work.step(0.4, tile.upscale, grown, options.size, options)
  local coloring = { width = options.size, height = options.size, ground = rgb "coat" }
  for i, layer in ipairs(grown.layers) do
    for _, stop in ipairs(layer.ramp) do
      coloring[#coloring + 1] = { grid = grids[i], level = stop.level, softness = stop.soft, color = rgb(stop.color) }
    end
  end
  local image = work.step(0.3, backend.ramp, coloring, options)
  for _, grid in ipairs(grids) do
    grid:close()
  end
  return image, grown.problem and tile.warning(recipe, grown)
end

---One tile of the pattern, which repeats without a seam.
---@param options? morphogen.PatternImageOptions
---@return morphogen.Image? image
---@return string? message beside an image, a warning that it is blank
---@return string? name
function Pattern:render(options)
  local state = schema.receiver(states[self], self, "pattern", "render")
  options = schema.options(RENDER, options, "render")
  check_names(options.colors, state.recipe.colors, "colors")
  check_names(options.dials, pattern.dials_of(state.recipe), "dials")
  return errors.try(render, state.world, state.recipe, options)
end

---@param world morphogen.World
---@param which string|table a name, or a recipe
---@return morphogen.Pattern
local function open(world, which)
  local recipe = content.get(world, "pattern", which) --[[@as morphogen.Recipe]]
  local shown = { name = recipe.name, doc = recipe.doc, dials = text.sorted_keys(pattern.dials_of(recipe)) }
  states[shown] = { world = world, recipe = recipe }
  return setmetatable(shown, Pattern)
end

---@param world morphogen.World
---@param which string|table a name, or a recipe
---@return morphogen.Pattern?
---@return string? message
---@return string? name
function pattern.pattern(world, which)
  return errors.try(open, world, which)
end

return pattern
