-- The simulations behind patterns, for use on their own. See docs/patterns.md.
local work = require "morphogen.support.work"

local field = {}

---@param _ morphogen.World
---@param options? table
---@return morphogen.Field|morphogen.Batch|nil
---@return string? message
---@return string? name
function field.field(_, options)
  return work.load("morphogen.field.reaction").new(options)
end

---@param _ morphogen.World
---@param options? table
---@return morphogen.Automaton?
---@return string? message
---@return string? name
function field.automaton(_, options)
  return work.load("morphogen.field.automaton").new(options)
end

return field
