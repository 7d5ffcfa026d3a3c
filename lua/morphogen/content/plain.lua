-- Declarations that the host makes from its own tables. They are trusted, so their functions run outside the sandbox.
local errors = require "morphogen.support.errors"
local mod = require "morphogen.content.mod"
local schema = require "morphogen.support.schema"
local text = require "morphogen.support.text"

local plain = {}

local DEEPEST = 32
local MOST_TABLES = 200000
local KIND = schema.choice(mod.KINDS)

---A deep copy, so that later changes to the caller's table change nothing.
---@generic T
---@param original T
---@return T
function plain.copy(original)
  local tables = 0
  local function copy(value, depth)
    if type(value) ~= "table" then
      return value
    end
    tables = tables + 1
    if depth > DEEPEST or tables > MOST_TABLES then
      errors.raise "expected plain data, got a table that is huge or holds itself"
    end
    local result = {}
    for key, item in next, value do
      result[key] = copy(item, depth + 1)
    end
    return result
  end
  return copy(original, 1)
end

---The line of the host's code that is calling the library.
---@param mod_name string
---@return morphogen.Origin
function plain.origin(mod_name)
  local _, position = pcall(errors.raise, "")
  local file, line = tostring(position):match "^(.*):([0-9]+): $"
  return { file = file or "host", line = math.tointeger(tonumber(line)) or 1, mod = mod_name }
end

---@param given any one table with a `kind` and a `name`, or a list of them
---@param mod_name string
---@return morphogen.Declaration[]
function plain.declarations(given, mod_name)
  local origin, declarations = plain.origin(mod_name), {}
  local list = type(given) == "table" and given[1] ~= nil and given or { given }
  for i = 1, math.max(#list, 1) do
    local fields = plain.copy(list[i])
    if type(fields) ~= "table" or type(fields.name) ~= "string" then
      errors.raise('define: expected { kind = "tag", name = "...", ... } or a list of such, got %s', text.show(fields))
    end
    local declaration = { kind = schema.argument(KIND, fields.kind, "define: kind"), name = fields.name }
    fields.kind, fields.name = nil, nil
    declaration.fields, declaration.origin = fields, origin
    mod.declare(declarations, declaration)
  end
  return declarations
end

return plain
