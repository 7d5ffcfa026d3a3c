-- The numbers of a recipe. Each is fixed (0.05), drawn by the seed ({ 0.04, 0.06 }), or set by a dial that genes can
-- turn ({ 0.04, 0.06, by = "weight" }).
local core = require "morphogen.core"
local maths = require "morphogen.support.maths"
local schema = require "morphogen.support.schema"

local amount = {}

---@alias morphogen.Amount number|{ [1]: number, [2]: number, by: string? }

---@class morphogen.AmountShape: morphogen.Schema
---@field low? number
---@field high? number

local DIAL = schema.record { by = schema.optional(schema.string) }

---@param low number
---@param high number
---@param default? number|false false lets it be left out
---@return morphogen.AmountShape
function amount.shape(low, high, default)
  local number = schema.number(low, high)
  return {
    low = low,
    high = high,
    default = default or nil,
    optional = default ~= nil,
    expected = number.expected .. ", or a range of them",
    accepts = function(value)
      return number.accepts(value) or type(value) == "table"
    end,
    clean = function(value, path, report)
      if type(value) == "number" then
        return value
      end
      local named = {}
      for key, field in pairs(value) do
        if key ~= 1 and key ~= 2 then
          named[key] = field
        end
      end
      local range = schema.check(DIAL, named, path, report)
      for i = 1, 2 do
        range[i] = schema.check(number, value[i], schema.path(path, i), report)
      end
      return range
    end,
  }
end

---What decides the amounts of one drawing of a pattern.
---@class morphogen.Draw
---@field seed integer
---@field dials table<string, number> 0 and 1 are the ends of a range; wild values pass them

---@param value morphogen.Amount
---@param shape morphogen.AmountShape whose bounds hold, however wild the dial
---@param draw morphogen.Draw
---@param path string keys the draw of a range that has no dial
---@return number
function amount.resolve(value, shape, draw, path)
  if type(value) == "number" then
    return value
  end
  local position = value.by and (draw.dials[value.by] or core.random.unit(draw.seed, "dial", value.by))
    or core.random.unit(draw.seed, path)
  return maths.clamp(maths.mix(value[1], value[2], position), shape.low, shape.high)
end

---A copy of a record with each of its amounts resolved.
---@param record table
---@param shapes table<string, morphogen.Schema>
---@param draw morphogen.Draw
---@param path string
---@return table
function amount.resolve_all(record, shapes, draw, path)
  local resolved = {}
  for name, value in pairs(record) do
    local shape = shapes[name] --[[@as morphogen.AmountShape]]
    resolved[name] = shape and shape.low and amount.resolve(value, shape, draw, path .. "." .. name) or value
  end
  return resolved
end

return amount
