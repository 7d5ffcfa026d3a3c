-- The public face of morphogen. Each function loads its part of the library when it is first called.
if _VERSION < "Lua 5.4" then
  error(("morphogen needs Lua 5.4, not %s; start lua5.4, or use the LuaJIT package"):format(_VERSION), 0)
end

require "morphogen.image" -- gives every image its `save` and `encode`
local errors = require "morphogen.support.errors"
local files = require "morphogen.support.files"
local homes = require "morphogen.homes"
local schema = require "morphogen.support.schema"
local work = require "morphogen.support.work"

---What one `mg` knows. Every stage of the road receives it.
---@class morphogen.World
---@field reader morphogen.Reader
---@field base? string the folder of the built-in content, when the host names one
---@field content any the definitions; made by morphogen.content when first needed
---@field caches table<string, any> by module; emptied whenever the content changes

local OPTIONS = schema.record {
  reader = schema.optional(schema.callable, files.disk),
  base = schema.optional(schema.string),
}

---@param options? table
---@return morphogen mg
local function new(options)
  options = schema.options(OPTIONS, options, "new")
  ---@type morphogen.World
  local world = { reader = options.reader, base = options.base, caches = {} }
  local mg = { new = new, version = "0.2.0" }
  for name, home in pairs(homes.functions) do
    mg[name] = function(...)
      if rawequal(mg, (...)) then
        errors.raise("%s: call it with a dot, as mg.%s(...)", name, name)
      end
      return work.load(home)[name](world, ...)
    end
  end
  return setmetatable(mg, { world = world })
end

return new()
