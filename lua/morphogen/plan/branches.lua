-- The word `branches`: a part grown by a grammar, and scaled to a length.
local declaration = require "morphogen.grammar.declaration"
local placement = require "morphogen.plan.placement"
local schema = require "morphogen.support.schema"
local work = require "morphogen.support.work"

local optional = schema.optional

local branches = {}

branches.fields = {
  grammar = schema.either(schema.string, schema.table),
  length = optional(placement.size),
  steps = optional(schema.integer(0, declaration.MAX_STEPS)),
  constants = optional(declaration.constants),
  seed = optional(schema.seed),
}

---@param item morphogen.Item
---@param context morphogen.FormContext
---@return morphogen.Form
function branches.form(item, context)
  return work.load "morphogen.grammar.part"(item, context)
end

return branches
