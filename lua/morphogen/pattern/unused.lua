-- Finds what a pattern declares and never uses.
local declaration = require "morphogen.pattern.declaration"
local formula = require "morphogen.formula"
local rates = require "morphogen.field.rates"
local schema = require "morphogen.support.schema"
local text = require "morphogen.support.text"
local unused = require "morphogen.support.unused"

local DISCS_NEED = { jitter = "pitch", turn = "shape", tumble = "shape" }

---Gathers the names in every string of a value.
---@param value any
---@param names table<string, boolean>
local function note_names(value, names)
  if type(value) == "string" then
    for _, name in ipairs(formula.names_in(value)) do
      -- A field of discs gives three more, such as spots_index.
      names[name], names[name:gsub("_[a-z]+$", "")] = true, true
    end
  elseif type(value) == "table" then
    for key, inner in pairs(value) do
      note_names(key ~= "name" and key ~= "by" and inner, names)
    end
  end
end

---The recipe has its defaults by now, so a field counts as given when it differs from its default.
---@param field table
---@param path string
---@param warn morphogen.Warn
local function review_source(field, path, warn)
  local discs, automaton = field.discs, field.automaton
  for _, name in ipairs(discs and text.sorted_keys(DISCS_NEED) or {}) do
    if discs[name] ~= 0 and not discs[DISCS_NEED[name]] then
      warn(("%s.discs.%s"):format(path, name), "without " .. DISCS_NEED[name])
    end
  end
  local diffusion = field.reaction and field.reaction.diffusion_u
  if type(diffusion) == "number" and diffusion > 0 and diffusion < rates.LEAST_USEFUL_DIFFUSION then
    warn(path .. ".reaction.diffusion_u", "when it is so small; " .. rates.UNITS)
  elseif discs and discs.pitch and discs.gap ~= declaration.SOURCES.discs.gap.default then
    warn(path .. ".discs.gap", "beside pitch, which sets the discs in rows")
  elseif automaton and automaton.start and automaton.density ~= declaration.SOURCES.automaton.density.default then
    warn(path .. ".automaton.density", "beside start, which says which cells are alive")
  end
end

return unused.once(function(recipe, warn)
  local names = {}
  note_names({ recipe.fields, recipe.layers }, names)
  for i, field in ipairs(recipe.fields) do
    local path = schema.path("fields", i)
    review_source(field, path, warn)
    if not names[field.name] then
      warn(path .. ".name", ("as no layer or other field reads %s"):format(text.show(field.name)))
    end
  end
  for _, name in ipairs(text.sorted_keys(recipe.numbers)) do
    if not names[name] then
      warn("numbers." .. name, "as no formula reads it")
    end
  end
  for _, name in ipairs(text.sorted_keys(recipe.colors)) do
    if name ~= "coat" and not names[name] then
      warn("colors." .. name, "as no layer's ramp has this colour")
    end
  end
end)
