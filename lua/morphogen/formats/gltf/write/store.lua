-- The binary side of a glTF file: one buffer, with its views and accessors.
local core = require "morphogen.core"
local json = require "morphogen.support.json"

---@class morphogen.Store
---@field is_compact boolean weights and UVs are stored as small integers, and targets without their zeros
---@field zeros table<integer, integer> a view of zeros for each count of points
---@field parts string[] of the buffer
---@field size integer
---@field views string[] as JSON
---@field accessors string[] as JSON
---@field arrays table<string, { bytes: string, accessor: integer }> by layout and checksum
---@field floats { view?: integer, parts: string[], size: integer, known: table<string, table> }
local Store = {}
Store.__index = Store

local MOST_SPARSE = 1 << 16 -- points, whose places have 16 bits
local WIDTHS = { times = 1, SCALAR = 1, VEC3 = 3, VEC4 = 4 }

Store.FLOAT = 5126
Store.UNSIGNED = { [1] = 5121, [2] = 5123, [4] = 5125 } -- by bytes
Store.VERTICES, Store.INDICES = 34962, 34963

local VALUES = '{"bufferView":%d,"byteOffset":%d,"componentType":' .. Store.FLOAT .. ',"count":%d,"type":"%s"}'

---@param is_compact? boolean
---@return morphogen.Store
function Store.new(is_compact)
  return setmetatable({
    is_compact = is_compact or false,
    zeros = {},
    parts = {},
    size = 0,
    views = json.verbatim {},
    accessors = json.verbatim {},
    arrays = {},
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
---@field is_normalized? boolean its integers stand for fractions
---@field low? number[]
---@field high? number[]

---@param place string the JSON members that say where the data is
---@param layout morphogen.AccessorLayout
---@return integer accessor from 0
function Store:describe(place, layout)
  local bounds = layout.low and (',"min":%s,"max":%s'):format(json.encode(layout.low), json.encode(layout.high))
  self.accessors[#self.accessors + 1] = ('{%s%s"componentType":%d,"count":%d,"type":"%s"%s}'):format(
    place,
    layout.is_normalized and '"normalized":true,' or "",
    layout.component or Store.FLOAT,
    layout.count,
    layout.type,
    bounds or ""
  )
  return #self.accessors - 1
end

---An array in a view of its own. Equal arrays share one, as the indices and UVs of a plant's leaves do.
---@param bytes string
---@param target integer?
---@param layout morphogen.AccessorLayout
---@return integer accessor
function Store:array(bytes, target, layout)
  -- A checksum is many times quicker than Lua's own hash of a long string.
  local key = ("%s %s %s %s %s %d"):format(
    target,
    layout.type,
    layout.component,
    layout.is_normalized,
    layout.low ~= nil,
    core.image.crc32(bytes)
  )
  local known = self.arrays[key]
  if not known or known.bytes ~= bytes then
    known = { bytes = bytes, accessor = self:describe(('"bufferView":%d,'):format(self:view(bytes, target)), layout) }
    self.arrays[key] = known
  end
  return known.accessor
end

---@param floats string four for each vertex
---@return integer accessor
function Store:weights(floats)
  local layout = { type = "VEC4", count = #floats // 16 }
  if self.is_compact then
    layout.component, layout.is_normalized = Store.UNSIGNED[1], true
  end
  return self:array(self.is_compact and core.codec.weights_to_bytes(floats) or floats, Store.VERTICES, layout)
end

---@param floats string two for each vertex
---@param are_fractions boolean none is below 0 or above 1
---@return integer accessor
function Store:uvs(floats, are_fractions)
  local layout = { type = "VEC2", count = #floats // 8 }
  if self.is_compact and are_fractions then
    layout.component, layout.is_normalized = Store.UNSIGNED[2], true
  end
  return self:array(layout.is_normalized and core.codec.floats_to_shorts(floats) or floats, Store.VERTICES, layout)
end

---A sparse accessor may leave out its base, but Godot before 4.1 then reads the file's first view in its place.
---@param count integer
---@return integer view
function Store:zero_points(count)
  if not self.zeros[count] then
    self.zeros[count] = self:view(("\0"):rep(12 * count), Store.VERTICES)
    self.views[#self.views] = self.views[#self.views]:sub(1, -2) .. ',"byteStride":12}'
  end
  return self.zeros[count]
end

---The offsets of a morph target, of which most are often zero.
---@param bytes string
---@param layout morphogen.AccessorLayout
---@return integer accessor
function Store:offsets(bytes, layout)
  if not self.is_compact or layout.count > MOST_SPARSE then
    return self:array(bytes, Store.VERTICES, layout)
  end
  local places, points = core.codec.gather_nonzero(bytes)
  if #places + #points >= #bytes then
    return self:array(bytes, Store.VERTICES, layout)
  end
  local place = ('"bufferView":%d,'):format(self:zero_points(layout.count))
  if #places > 0 then
    local sparse = '"sparse":{"count":%d,"indices":{"bufferView":%d,"componentType":%d},"values":{"bufferView":%d}},'
    place = place .. sparse:format(#places // 2, self:view(places), Store.UNSIGNED[2], self:view(points))
  end
  return self:describe(place, layout)
end

---@param bytes string
---@param type "times"|"SCALAR"|"VEC3"|"VEC4"
---@return integer accessor
function Store:add_floats(bytes, type)
  local floats = self.floats
  if not floats.view then
    floats.view = #self.views
    self.views[floats.view + 1] = ""
  end
  local offset, count = floats.size, #bytes // (4 * WIDTHS[type])
  floats.parts[#floats.parts + 1], floats.size = bytes, offset + #bytes
  if type == "times" then
    local first, last = string.unpack("<f", bytes), string.unpack("<f", bytes, -4)
    local place = ('"bufferView":%d,"byteOffset":%d,'):format(floats.view, offset)
    return self:describe(place, { type = "SCALAR", count = count, low = { first }, high = { last } })
  end
  -- A creature has a thousand of these, so they are written in one go.
  self.accessors[#self.accessors + 1] = VALUES:format(floats.view, offset, count, type)
  return #self.accessors - 1
end

---The times or values of a track. They all share one view, and equal ones share an accessor.
---@param numbers number[]|string a list, or packed floats
---@param kind "times"|"SCALAR"|"VEC3"|"VEC4"
---@return integer accessor
function Store:keyframes(numbers, kind)
  local known = self.floats.known[kind]
  local accessor = known[numbers]
  if not accessor then
    accessor = type(numbers) == "string" and self:add_floats(numbers, kind)
      or self:keyframes(core.codec.pack_floats(numbers), kind)
    known[numbers] = accessor
  end
  return accessor
end

---Lays the shared view at the end of the buffer. Nothing may be added after.
function Store:finish()
  if self.floats.view then
    self.views[self.floats.view + 1] = self:append(table.concat(self.floats.parts))
  end
end

return Store
