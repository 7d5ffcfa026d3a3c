-- The parts that a grammar's modules spawn.
local plan = require "morphogen.plan"
local schema = require "morphogen.support.schema"

local components = {}

local PARTS = schema.list(plan.part, 1, plan.MAX_WORDS)

---A component's parts, checked.
---@param component morphogen.Component
---@param report morphogen.Report
---@return morphogen.Item[]
function components.items(component, report)
  local spawn = component.spawn
  if spawn.kind then
    return { schema.check(plan.part, spawn, component.path, report) }
  end
  return schema.check(PARTS, spawn, component.path, report)
end

---@param program morphogen.Program
---@param report morphogen.Report
function components.check(program, report)
  for symbol = 0, program.symbols.count - 1 do
    if program.components[symbol] then
      components.items(program.components[symbol], report)
    end
  end
end

return components
