-- The declaration `outfit`, and the plans of the outfits that one creature wears. They are no part of its genome.
local content = require "morphogen.content"
local express = require "morphogen.genome.express"
local homes = require "morphogen.homes"
local plan = require "morphogen.parts.plan"
local problems = require "morphogen.support.problems"
local schema = require "morphogen.support.schema"
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"

local outfits = {}

local OUTFIT = schema.record { doc = schema.optional(schema.string), express = schema.callable }

---@param given any
---@param report morphogen.Report
---@return table fields
function outfits.check(given, report)
  return schema.check(OUTFIT, given, "", report)
end

---The definitions of some names, once each and in order of name, so that the order of the list changes nothing.
---Raises for an unknown name.
---@param world morphogen.World
---@param names string[]
---@return morphogen.Definition[]
function outfits.named(world, names)
  local found, definitions = {}, {}
  for _, name in ipairs(names) do
    local definition = content.get(world, "outfit", name)
    found[definition.name] = definition
  end
  for i, name in ipairs(text.sorted_keys(found)) do
    definitions[i] = found[name]
  end
  return definitions
end

---An outfit is not made of the pet, so by default its parts are of the matte material that cards have.
---@param item morphogen.Item
local function make_of_cloth(item)
  item.finish = item.finish or not item.coat and "sheet" or nil
  for _, child in ipairs(item) do
    make_of_cloth(child)
  end
end

---@param subject morphogen.Subject
---@param definition morphogen.Definition
---@param context morphogen.OutfitContext
---@return morphogen.Item[]
local function plan_of(subject, definition, context)
  local name = definition.name
  local items = plan.check(express.run(subject, { name = name, definition = definition }, context), definition)
  for i, item in ipairs(items) do
    if homes.words[item.kind].creature ~= "parts" then
      local path = schema.path(schema.path("express", i), item.kind)
      problems.fail(definition, path, "an outfit adds, moves and hides parts; this word belongs in a chromosome")
    end
    item.chromosome, item.is_worn = name, true
    make_of_cloth(item)
  end
  return items
end

---@param subject morphogen.Subject
---@param definitions morphogen.Definition[]
---@param context table what the late chromosomes were told
---@return morphogen.Item[]
function outfits.plan(subject, definitions, context)
  local items, told = {}, tables.merged(context, { wear = tables.set_of(definitions, "name") })
  for _, definition in ipairs(definitions) do
    tables.append(items, plan_of(subject, definition, told))
  end
  return items
end

return outfits
