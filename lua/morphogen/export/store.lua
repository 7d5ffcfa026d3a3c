-- The binary side of a glTF file: one buffer, with its views and accessors.
local core = require "morphogen.core"
local json = require "morphogen.export.json"

---@class morphogen.Store
---@field parts string[] of the buffer
---@field size integer
---@field views string[] as JSON
---@field accessors string[] as JSON
---@field floats { view?: integer, parts: string[], size: integer, known: table<string, table> }
local Store = {}
Store.__index = Store

local WIDTHS = { times = 1, SCALAR = 1, VEC3 = 3, VEC4 = 4 }

Store.FLOAT = 5126
Store.UNSIGNED = { [1] = 5121, [2] = 5123, [4] = 5125 } -- by bytes
Store.VERTICES, Store.INDICES = 34962, 34963

---@return morphogen.Store
function Store.new()
  return setmetatable({
    parts = {},
    size = 0,
    views = json.verbatim {},
    accessors = json.verbatim {},
    floats = { parts = {}, size = 0, known = { times = {}, SCALAR = {}, VEC3 = {}, VEC4 = {} } },
  }, Store)
end

---Appends bytes, and gives the JSON of their view.
---@param bytes string
---@param target? integer
---@return string
function Store:append(bytes, target)
  local view = ('{"buffer":0,"byteOffset":%d,"byteLength":%d%s}'):format(
    self.size,
    #bytes,
    target and ',"target":' .. target or ""
  )
  self.parts[#self.parts + 1] = bytes
  self.parts[#self.parts + 1] = ("\0"):rep(-#bytes % 4)
  self.size = self.size + #bytes + -#bytes % 4
  return view
end

---@param bytes string
---@param target? integer
---@return integer view from 0
function Store:view(bytes, target)
  self.views[#self.views + 1] = self:append(bytes, target)
  return #self.views - 1
end

---@class morphogen.AccessorLayout
---@field type string such as "VEC3"
---@field count integer
---@field component? integer floats by default
---@field low? number[]
---@field high? number[]

---@param place string the JSON members that say where the data is
---@param layout morphogen.AccessorLayout
---@return integer accessor from 0
function Store:describe(place, layout)
  local bounds = layout.low and (',"min":%s,"max":%s'):format(json.encode(layout.low), json.encode(layout.high))
  self.accessors[#self.accessors + 1] = ('{%s"componentType":%d,"count":%d,"type":"%s"%s}'):format(
    place,
    layout.component or Store.FLOAT,
    layout.count,
    layout.type,
    bounds or ""
  )
  return #self.accessors - 1
end

---An array in a view of its own.
---@param bytes string
---@param target integer?
---@param layout morphogen.AccessorLayout
---@return integer accessor
function Store:array(bytes, target, layout)
  return self:describe(('"bufferView":%d,'):format(self:view(bytes, target)), layout)
end

---The times or values of a track. They all share one view, and equal ones share an accessor.
---@param numbers number[]
---@param type "times"|"SCALAR"|"VEC3"|"VEC4"
---@return integer accessor
function Store:keyframes(numbers, type)
  local floats, bytes = self.floats, core.pack_floats(numbers)
  local known = floats.known[type]
  if known[bytes] then
    return known[bytes]
  elseif not floats.view then
    floats.view = #self.views
    self.views[floats.view + 1] = ""
  end
  local layout = { type = type, count = #numbers // WIDTHS[type] }
  if type == "times" then
    layout.type, layout.low, layout.high =
      "SCALAR", { (string.unpack("<f", bytes)) }, { (string.unpack("<f", bytes, -4)) }
  end
  known[bytes] = self:describe(('"bufferView":%d,"byteOffset":%d,'):format(floats.view, floats.size), layout)
  floats.parts[#floats.parts + 1], floats.size = bytes, floats.size + #bytes
  return known[bytes]
end

---Lays the shared view at the end of the buffer. Nothing may be added after.
function Store:finish()
  if self.floats.view then
    self.views[self.floats.view + 1] = self:append(table.concat(self.floats.parts))
  end
end

return Store
