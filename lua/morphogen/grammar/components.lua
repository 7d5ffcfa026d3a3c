-- The parts that a grammar's modules spawn.
local asset = require "morphogen.plan.asset"
local plan = require "morphogen.plan"
local schema = require "morphogen.support.schema"

local components = {}

local PARTS = schema.list(plan.part, 1, plan.MAX_WORDS)

---A component's parts, checked.
---@param component morphogen.Component
---@param report morphogen.Report
---@return morphogen.Item[]
local function check_parts(component, report)
  local spawn = component.spawn
  if spawn.kind then
    return { schema.check(plan.part, spawn, component.path, report) }
  end
  return schema.check(PARTS, spawn, component.path, report)
end

---@param program morphogen.GrammarProgram
---@param report morphogen.Report
function components.check(program, report)
  for symbol = 0, program.symbols.count - 1 do
    if program.components[symbol] then
      check_parts(program.components[symbol], report)
    end
  end
end

---Returns a function that gives what `make` makes of a symbol's parts, which it makes only once. Parts that are posed
---by their growth are made once for each pose.
---@generic T
---@param program morphogen.GrammarProgram
---@param make fun(items: morphogen.Item[], name: string): T
---@return fun(symbol: integer, growth: number): T
function components.once(program, make)
  local kinds = {}
  return function(symbol, growth)
    local kind = kinds[symbol]
    if not kind then
      kind = { items = check_parts(program.components[symbol], program.fail), made = {} }
      kind.grows = asset.grows(kind.items)
      kinds[symbol] = kind
    end
    local items, pose = kind.items, 0
    if kind.grows then
      items, pose = asset.at(items, growth)
    end
    kind.made[pose] = kind.made[pose] or make(items, program.symbols.names[symbol])
    return kind.made[pose]
  end
end

return components
