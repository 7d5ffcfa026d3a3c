-- Remembers what is costly to make and the same for many individuals, under the plain data that it was made from.
local Cache = require "morphogen.support.cache"

local memo = {}

local MOST_KEPT = 48 -- of each kind

---Text that tells one plain value from any other. It is only a key, so the locale may order its fields.
---@param value any
---@return string
local function describe(value)
  if type(value) == "number" then
    return string.pack("c1d", "#", value)
  elseif type(value) ~= "table" then
    return ("%q"):format(tostring(value))
  end
  local fields = {}
  for key, field in pairs(value) do
    fields[#fields + 1] = key .. "=" .. describe(field)
  end
  table.sort(fields)
  return "{" .. table.concat(fields, ",") .. "}"
end

---What `make` returns, from an earlier call if one had the same ingredients.
---@generic T
---@param context morphogen.FormContext
---@param kind string
---@param ingredients table plain data
---@param make fun(): T
---@return T
function memo.keep(context, kind, ingredients, make)
  -- Files are found from the definition, so its name is an ingredient too.
  local key = describe { ingredients, context.definition and context.definition.name }
  local caches, shelf = context.world.caches, "build." .. kind
  caches[shelf] = caches[shelf] or Cache.new(MOST_KEPT)
  local cache = caches[shelf]
  return cache:get(key) or cache:put(key, make())
end

return memo
