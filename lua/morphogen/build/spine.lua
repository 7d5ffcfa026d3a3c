-- The path of a part, by iterative extrusion: step ahead, turn a little, and step again.
local maths = require "morphogen.support.maths"
local profile = require "morphogen.build.profile"
local rotation = require "morphogen.support.rotation"
local vector = require "morphogen.support.vector"

local spine = {}

---@class morphogen.Spine
---@field stops number[] rising from 0 to 1
---@field positions morphogen.Vector[]
---@field rotations morphogen.Rotation[]
local Spine = {}
Spine.__index = Spine

---The degrees through which a part curls, in all directions together.
---@param item table with any of `bend`, `turn` and `twist`
---@return number
function spine.curling(item)
  local bend, turn, twist = profile.total(item.bend), profile.total(item.turn), profile.total(item.twist)
  return math.sqrt(bend * bend + turn * turn + twist * twist / 4)
end

---Half of the turn that a part makes between two stops.
---@param item table
---@param from number
---@param to number
---@return morphogen.Rotation
local function half_turn(item, from, to)
  local x = profile.spent(item.bend, to) - profile.spent(item.bend, from)
  local y = profile.spent(item.twist, to) - profile.spent(item.twist, from)
  local z = profile.spent(item.turn, from) - profile.spent(item.turn, to)
  local degrees = math.sqrt(x * x + y * y + z * z)
  if degrees < 1e-9 then
    return rotation.NONE
  end
  local sine, cosine = maths.sincos(degrees / 4)
  return { x * sine / degrees, y * sine / degrees, z * sine / degrees, cosine }
end

---Starts at the origin heading +Y, then bends towards +Z, turns towards +X and twists about its heading.
---@param item table with any of `bend`, `turn` and `twist`
---@param length number
---@param steps integer
---@param crowding? number from 0 to 1: how much shorter the first steps are
---@return morphogen.Spine
function spine.new(item, length, steps, crowding)
  local stops, positions, rotations = { 0 }, { { 0, 0, 0 } }, { rotation.NONE }
  for i = 1, steps do
    local even = i / steps
    stops[i + 1] = even * (1 - (crowding or 0) * (1 - even))
    local half = half_turn(item, stops[i], stops[i + 1])
    local midway = rotation.multiply(rotations[i], half)
    positions[i + 1] =
      vector.along(positions[i], rotation.apply(midway, { 0, 1, 0 }), length * (stops[i + 1] - stops[i]))
    rotations[i + 1] = rotation.multiply(midway, half)
  end
  return setmetatable({ stops = stops, positions = positions, rotations = rotations }, Spine)
end

---@param t number
---@return morphogen.Vector
---@return morphogen.Rotation
function Spine:at(t)
  local stops, i = self.stops, 1
  while i + 1 < #stops and stops[i + 1] < t do
    i = i + 1
  end
  local share = (t - stops[i]) / (stops[i + 1] - stops[i])
  return vector.mix(self.positions[i], self.positions[i + 1], share),
    rotation.mix(self.rotations[i], self.rotations[i + 1], share)
end

---The flat list that the core's sweep and deform take.
---@param ring_at? fun(t: number): number, number, number? the width, the depth, and degrees of spin about the heading
---@return number[]
function Spine:rings(ring_at)
  local rings = {}
  for i, t in ipairs(self.stops) do
    local width, depth, spin = 1, 1, nil
    if ring_at then
      width, depth, spin = ring_at(t)
    end
    local p, q, n = self.positions[i], self.rotations[i], #rings
    if spin then
      q = rotation.multiply(q, rotation.about({ 0, 1, 0 }, spin))
    end
    rings[n + 1], rings[n + 2], rings[n + 3] = p[1], p[2], p[3]
    rings[n + 4], rings[n + 5], rings[n + 6], rings[n + 7] = q[1], q[2], q[3], q[4]
    rings[n + 8], rings[n + 9], rings[n + 10] = width, depth, t
  end
  return rings
end

return spine
