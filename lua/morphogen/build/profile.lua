-- Reads a profile: a number, or a list of numbers spread evenly from t = 0 to t = 1.
local profile = {}

---The harmonic mean of the steps on either side, so that the curve never overshoots (Fritsch and Butland, 1984).
---@param values number[]
---@param i integer
---@return number
local function slope_at(values, i)
  if i == 1 then
    return values[2] - values[1]
  elseif i == #values then
    return values[i] - values[i - 1]
  end
  local before, after = values[i] - values[i - 1], values[i + 1] - values[i]
  return before * after > 0 and 2 * before * after / (before + after) or 0
end

---A smooth curve through the values.
---@param values morphogen.Profile
---@param t number
---@return number
function profile.at(values, t)
  if type(values) == "number" then
    return values
  elseif #values == 1 then
    return values[1]
  end
  local place = t * (#values - 1)
  local i = math.min(math.floor(place), #values - 2) + 1
  local s, rise = place - i + 1, values[i + 1] - values[i]
  local bow = (1 - s) * (slope_at(values, i) - rise) - s * (slope_at(values, i + 1) - rise)
  return values[i] + s * rise + s * (1 - s) * bow
end

---How much has been spent by `t`, when each value is spent evenly over its own equal stretch.
---@param values? morphogen.Profile
---@param t number
---@return number
function profile.spent(values, t)
  if type(values) ~= "table" then
    return (values or 0) * t
  end
  local place = t * #values
  local whole, sum = math.floor(place), 0
  for i = 1, whole do
    sum = sum + values[i]
  end
  return sum + (values[whole + 1] or 0) * (place - whole)
end

---The sum of the values, whatever their signs.
---@param values? morphogen.Profile
---@return number
function profile.total(values)
  if type(values) ~= "table" then
    return math.abs(values or 0)
  end
  local sum = 0
  for _, value in ipairs(values) do
    sum = sum + math.abs(value)
  end
  return sum
end

---@param values morphogen.Profile
---@return number
function profile.largest(values)
  return type(values) == "table" and math.max(table.unpack(values)) or values --[[@as number]]
end

return profile
