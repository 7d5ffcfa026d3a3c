-- Calls into the library, and the objects that stand for its handles.
local ffi = require "ffi"
local here = (...):match "^(.*)%."
local native = require(here .. ".native")
local values = require(here .. ".values")

local C, handles = native.C, values.handles
local CALL, JOB, GET, RAISED = C.morphogen_call, C.morphogen_job, C.morphogen_get, C.MORPHOGEN_RAISED
local newproxy, unpack = rawget(_G, "newproxy"), rawget(_G, "unpack")

local calls = {}

-- Objects are userdata, because LuaJIT gives a table neither `#` nor a finalizer.
local prototype = newproxy(true)
calls.Object = getmetatable(prototype)

---@type table<number, any> by handle
calls.objects = setmetatable({}, { __mode = "v" })

-- A finalizer can run at any moment, even inside a reader, so releases wait here for the end of a call.
local unused = {}

function calls.Object.__gc(object)
  unused[#unused + 1] = handles[object]
end

---Each object owns one release of its handle.
---@param handle number
---@return any
local function adopt(handle)
  local object = calls.objects[handle]
  if object then
    unused[#unused + 1] = handle
  else
    object = newproxy(prototype)
    calls.objects[handle], handles[object] = object, handle
  end
  return object
end

local LEAST_SLACK = 8 * 2 ^ 20 -- bytes
local reported = 0

---An object looks tiny to LuaJIT, however large its model is. So the collector is told when the library grows. The
---library's own garbage comes and goes by up to half its size, which is no reason to hurry ours.
local function pace_collector()
  local memory = tonumber(C.morphogen_memory(native.instance))
  local growth = memory - reported
  reported = math.min(math.max(reported, memory), memory + math.max(memory / 2, LEAST_SLACK))
  if growth > 0 and collectgarbage "isrunning" then
    collectgarbage("step", math.ceil(growth / 1024))
  end
end

---@param entry any morphogen_call, morphogen_job or morphogen_get
---@param postponed morphogen.PostponedString[]?
---@param object any
---@param name string? none for morphogen_get
---@param ... any
---@return table results packed, with the message as `raised` if there was an error
local function call_and_read(entry, postponed, object, name, ...)
  local arguments = values.write(...)
  local result
  if name then
    result = entry(native.instance, handles[object], name, arguments, select("#", ...))
  else
    result = entry(native.instance, handles[object], arguments)
  end
  local results = values.read(result.values, result.count, adopt, postponed)
  results.raised = result.status == RAISED and ffi.string(result.message) or nil
  return results
end

-- The library may call a reader, and LuaJIT cannot be called back out of compiled code.
require("jit").off(call_and_read)

local is_in_call = false

---@param ... any as for `call_and_read`
---@return any ...
local function enter(...)
  if is_in_call then
    -- A second call would free the first one's result before it had been read.
    native.raise "morphogen cannot be called from a reader or a finalizer"
  end
  is_in_call, values.reader_error = true, nil
  local succeeded, results = pcall(call_and_read, ...)
  is_in_call = false
  if not succeeded then
    error(results, 0)
  elseif values.reader_error then
    error(values.reader_error[1], 0)
  elseif results.raised then
    native.raise(results.raised)
  end
  while unused[1] do
    C.morphogen_release(native.instance, table.remove(unused))
  end
  -- Only objects can keep the library's memory from it.
  if handles[results[1]] then
    pace_collector()
  end
  return unpack(results, 1, results.n)
end

---@param object any
---@param name string
---@param ... any
---@return any ...
function calls.call(object, name, ...)
  return enter(CALL, nil, object, name, ...)
end

---@param object any
---@param name string
---@param ... any
---@return any job of the library's, for that call
function calls.job(object, name, ...)
  return enter(JOB, nil, object, name, ...)
end

---@param object any
---@param key any
---@return any
function calls.get(object, key)
  return enter(GET, nil, object, nil, key)
end

---The results of a finished job, less the long strings in their tables. The job holds those until it is released.
---@param job any
---@param postponed morphogen.PostponedString[]? gains those strings; without it they are copied as usual
---@return any ...
function calls.result(job, postponed)
  return enter(CALL, postponed, job, "result")
end

---@param long morphogen.PostponedString
function calls.copy(long)
  long.holder[long.key] = ffi.string(long.bytes, long.size)
end

---Gives up an object without waiting for the collector. It must not be used again.
---@param object any
function calls.release(object)
  unused[#unused + 1], handles[object] = handles[object], nil
end

calls.mg = adopt(C.MORPHOGEN_MG)

return calls
