-- Rotations as unit quaternions { x, y, z, w }, as glTF stores them. Angles are in degrees.
local maths = require "morphogen.support.maths"
local vector = require "morphogen.support.vector"

local rotation = {}

---@alias morphogen.Rotation number[]

---@type morphogen.Rotation
rotation.NONE = { 0, 0, 0, 1 }

---Counter-clockwise as seen from the tip of the unit vector `axis`.
---@param axis morphogen.Vector
---@param degrees number
---@return morphogen.Rotation
function rotation.about(axis, degrees)
  local sine, cosine = maths.sincos(degrees / 2)
  return { axis[1] * sine, axis[2] * sine, axis[3] * sine, cosine }
end

---Turning by `b` and then by `a`.
---@param a morphogen.Rotation
---@param b morphogen.Rotation
---@return morphogen.Rotation
function rotation.multiply(a, b)
  local ax, ay, az, aw = a[1], a[2], a[3], a[4]
  local bx, by, bz, bw = b[1], b[2], b[3], b[4]
  return {
    aw * bx + ax * bw + ay * bz - az * by,
    aw * by - ax * bz + ay * bw + az * bx,
    aw * bz + ax * by - ay * bx + az * bw,
    aw * bw - ax * bx - ay * by - az * bz,
  }
end

---@param q morphogen.Rotation
---@return morphogen.Rotation
function rotation.inverse(q)
  return { -q[1], -q[2], -q[3], q[4] }
end

---The same turn as seen in a mirror at x = 0.
---@param q morphogen.Rotation
---@return morphogen.Rotation
function rotation.reflect(q)
  return { q[1], -q[2], -q[3], q[4] }
end

---@param q morphogen.Rotation
---@param v morphogen.Vector
---@return morphogen.Vector
function rotation.apply(q, v)
  local x, y, z, w = q[1], q[2], q[3], q[4]
  local vx, vy, vz = v[1], v[2], v[3]
  local tx, ty, tz = 2 * (y * vz - z * vy), 2 * (z * vx - x * vz), 2 * (x * vy - y * vx)
  return { vx + w * tx + y * tz - z * ty, vy + w * ty + z * tx - x * tz, vz + w * tz + x * ty - y * tx }
end

---@param q number[]
---@return morphogen.Rotation
function rotation.normalize(q)
  local length = math.sqrt(q[1] * q[1] + q[2] * q[2] + q[3] * q[3] + q[4] * q[4])
  if length < 1e-12 then
    return rotation.NONE
  end
  return { q[1] / length, q[2] / length, q[3] / length, q[4] / length }
end

---The shortest turn from one unit vector to another.
---@param from morphogen.Vector
---@param to morphogen.Vector
---@return morphogen.Rotation
function rotation.between(from, to)
  local cosine = vector.dot(from, to)
  if cosine < -0.999999999 then
    return rotation.about(vector.perpendicular(from, from), 180)
  end
  local axis = vector.cross(from, to)
  return rotation.normalize { axis[1], axis[2], axis[3], 1 + cosine }
end

---The turn that takes +Y to `direction`, and +Z as near to `facing` as it can.
---@param direction morphogen.Vector
---@param facing morphogen.Vector
---@return morphogen.Rotation
function rotation.aiming(direction, facing)
  local axis = vector.normalize(direction)
  local swing = rotation.between({ 0, 1, 0 }, axis)
  local front, wanted = rotation.apply(swing, { 0, 0, 1 }), vector.perpendicular(facing, axis)
  local roll = maths.atan(vector.dot(vector.cross(front, wanted), axis), vector.dot(front, wanted))
  return rotation.multiply(rotation.about(axis, roll), swing)
end

---Turns at an even pace, the short way round.
---@param from morphogen.Rotation
---@param to morphogen.Rotation
---@param amount number
---@return morphogen.Rotation
function rotation.mix(from, to, amount)
  local cosine = from[1] * to[1] + from[2] * to[2] + from[3] * to[3] + from[4] * to[4]
  local of_from, of_to = 1 - amount, amount
  if math.abs(cosine) < 0.9999 then
    local angle = maths.acos(math.abs(cosine))
    of_from, of_to = maths.sin(of_from * angle), maths.sin(of_to * angle)
  end
  if cosine < 0 then
    of_to = -of_to
  end
  local mixed = {}
  for i = 1, 4 do
    mixed[i] = from[i] * of_from + to[i] * of_to
  end
  return rotation.normalize(mixed)
end

return rotation
