-- `require "morphogen"` for LuaJIT 2.1. It asks the library what each object has, so it lists no part of the API.
if not package.loaded.jit then
  error(("this copy of morphogen is for LuaJIT; put the one for %s first on LUA_PATH"):format(_VERSION), 0)
end

local here = (...):gsub("%.init$", "")
local calls = require(here .. ".calls")
local job = require(here .. ".job")
local native = require(here .. ".native")
local values = require(here .. ".values")

local Object, handles = calls.Object, values.handles

local tables_for

---@param object any
---@param name string
---@param ... any
---@return any ...
local function invoke(object, name, ...)
  return tables_for(job.call(object, name, ...))
end

---@type table<string, function> by name
local methods = {}

---@param name string
---@return function
local function method(name)
  methods[name] = methods[name]
    or function(self, ...)
      if not handles[self] then
        native.raise(
          ("%s: expected an object, got a %s; call it with a colon, as object:%s(...)"):format(name, type(self), name)
        )
      end
      return invoke(self, name, ...)
    end
  return methods[name]
end

-- The methods that each object is known to have. Asking the library again would double the cost of a light call.
---@type table<any, table<string, function>>
local known = setmetatable({}, { __mode = "k" })

function Object.__index(object, key)
  local value = known[object] and known[object][key] or calls.get(object, key)
  if value == values.FUNCTION then
    value, known[object] = method(key), known[object] or {}
    known[object][key] = value
  end
  return value
end

function Object.__newindex(object, key)
  native.raise(("cannot set %s on a %s"):format(tostring(key), calls.call(object, "__name")))
end

function Object.__eq(a, b)
  return calls.call(a, "__eq", b)
end

function Object.__len(object)
  return calls.call(object, "__len") or native.raise(("a %s has no length"):format(calls.call(object, "__name")))
end

function Object.__tostring(object)
  return calls.call(object, "__tostring")
end

---Makes a table stand for an object from now on. The table keeps the userdata, and so its handle, alive.
---@param object userdata
---@param members table
---@return table members
local function replace(object, members)
  handles[members], calls.objects[handles[object]] = handles[object], members
  setmetatable(members, { __index = object, __tostring = Object.__tostring })
  return members
end

---@param object userdata an `mg`
---@return table
local function functions_of(object)
  local mg = {}
  for _, name in ipairs(calls.call(object, "__keys")) do
    local value = calls.get(object, name)
    mg[name] = value ~= values.FUNCTION and value or function(...)
      return invoke(object, name, ...)
    end
  end
  mg.job = job.new
  return mg
end

---`pairs` and `ipairs` do not work on userdata. So an `mg`, or an object that is a list, becomes a real table.
---@param value any
---@return any
local function table_for(value)
  if getmetatable(value) ~= Object then
    return value
  elseif calls.call(value, "__name") == "morphogen" then
    return replace(value, functions_of(value))
  end
  local items = {}
  for i = 1, calls.call(value, "__len") or 0 do
    items[i] = calls.get(value, i)
    if items[i] == nil then
      return value
    end
  end
  return items[1] and replace(value, items) or value
end

---Such objects only ever come as a call's first result.
---@param ... any
---@return any ...
function tables_for(...)
  if select("#", ...) > 0 then
    return table_for((...)), select(2, ...)
  end
end

return table_for(calls.mg)
