-- Points and directions as plain { x, y, z } lists. No function changes its arguments.
local vector = {}

---@alias morphogen.Vector number[]

---@param a morphogen.Vector
---@param b morphogen.Vector
---@return morphogen.Vector
function vector.add(a, b)
  return { a[1] + b[1], a[2] + b[2], a[3] + b[3] }
end

---@param a morphogen.Vector
---@param b morphogen.Vector
---@return morphogen.Vector
function vector.subtract(a, b)
  return { a[1] - b[1], a[2] - b[2], a[3] - b[3] }
end

---@param a morphogen.Vector
---@param factor number
---@return morphogen.Vector
function vector.scale(a, factor)
  return { a[1] * factor, a[2] * factor, a[3] * factor }
end

---The product axis by axis.
---@param a morphogen.Vector
---@param b morphogen.Vector
---@return morphogen.Vector
function vector.multiply(a, b)
  return { a[1] * b[1], a[2] * b[2], a[3] * b[3] }
end

---The mirror image across x = 0.
---@param a morphogen.Vector
---@return morphogen.Vector
function vector.reflect(a)
  return { -a[1], a[2], a[3] }
end

---The point `distance` times `direction` away from `start`.
---@param start morphogen.Vector
---@param direction morphogen.Vector
---@param distance number
---@return morphogen.Vector
function vector.along(start, direction, distance)
  return { start[1] + direction[1] * distance, start[2] + direction[2] * distance, start[3] + direction[3] * distance }
end

---@param from morphogen.Vector
---@param to morphogen.Vector
---@param amount number
---@return morphogen.Vector
function vector.mix(from, to, amount)
  local x, y, z = from[1], from[2], from[3]
  return { x + (to[1] - x) * amount, y + (to[2] - y) * amount, z + (to[3] - z) * amount }
end

---@param a morphogen.Vector
---@param b morphogen.Vector
---@return number
function vector.dot(a, b)
  return a[1] * b[1] + a[2] * b[2] + a[3] * b[3]
end

---@param a morphogen.Vector
---@param b morphogen.Vector
---@return morphogen.Vector
function vector.cross(a, b)
  return { a[2] * b[3] - a[3] * b[2], a[3] * b[1] - a[1] * b[3], a[1] * b[2] - a[2] * b[1] }
end

---@param a morphogen.Vector
---@return number
function vector.length(a)
  return math.sqrt(vector.dot(a, a))
end

---@param a morphogen.Vector
---@param b morphogen.Vector
---@return number
function vector.distance(a, b)
  local x, y, z = a[1] - b[1], a[2] - b[2], a[3] - b[3]
  return math.sqrt(x * x + y * y + z * z)
end

---@param a morphogen.Vector
---@param fallback? morphogen.Vector for a vector with no direction; +Y by default
---@return morphogen.Vector
function vector.normalize(a, fallback)
  local length = vector.length(a)
  if length < 1e-12 then
    return fallback or { 0, 1, 0 }
  end
  return vector.scale(a, 1 / length)
end

---The unit vector nearest to `hint` that is at right angles to the unit vector `axis`.
---@param hint morphogen.Vector
---@param axis morphogen.Vector
---@return morphogen.Vector
function vector.perpendicular(hint, axis)
  local rest = vector.along(hint, axis, -vector.dot(hint, axis))
  if vector.length(rest) < 1e-9 then
    rest = vector.cross(axis, math.abs(axis[1]) < 0.9 and { 1, 0, 0 } or { 0, 1, 0 })
  end
  return vector.normalize(rest)
end

return vector
