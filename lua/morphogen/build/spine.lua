-- The path of a part, by iterative extrusion: step ahead, turn a little, and step again.
local maths = require "morphogen.support.maths"
local profile = require "morphogen.build.profile"
local rotation = require "morphogen.support.rotation"
local vector = require "morphogen.support.vector"

local spine = {}

local AHEAD = { 0, 1, 0 }

-- A part that curled more tightly than it is thick would fold through itself. This is the most degrees that it turns
-- in a step as long as its radius.
local TIGHTEST = 46

---@class morphogen.Course
---@field length number
---@field steps integer
---@field crowding? number from 0 to 1: how much shorter the first steps are
---@field girth_at fun(t: number): number, number the radii across and in depth, above 0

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
---@param most_bend number degrees
---@param most_turn number
---@return morphogen.Rotation
local function half_turn(item, from, to, most_bend, most_turn)
  local x = profile.spent(item.bend, to) - profile.spent(item.bend, from)
  local y = profile.spent(item.twist, to) - profile.spent(item.twist, from)
  local z = profile.spent(item.turn, from) - profile.spent(item.turn, to)
  local tightness = math.sqrt(x * x / (most_bend * most_bend) + z * z / (most_turn * most_turn))
  if tightness > 1 then
    x, z = x / tightness, z / tightness
  end
  local degrees = math.sqrt(x * x + y * y + z * z)
  if degrees < 1e-9 then
    return rotation.NONE
  end
  local sine, cosine = maths.sincos(degrees / 4)
  return { x * sine / degrees, y * sine / degrees, z * sine / degrees, cosine }
end

---Starts at the origin heading +Y, then bends towards +Z, turns towards +X and twists about its heading.
---@param item table with any of `bend`, `turn` and `twist`
---@param course morphogen.Course
---@return morphogen.Spine
function spine.new(item, course)
  local stops, positions, rotations = { 0 }, { { 0, 0, 0 } }, { rotation.NONE }
  for i = 1, course.steps do
    local even = i / course.steps
    local from, to = stops[i], even * (1 - (course.crowding or 0) * (1 - even))
    local step, width, depth = course.length * (to - from), course.girth_at((from + to) / 2)
    local half = half_turn(item, from, to, TIGHTEST * step / depth, TIGHTEST * step / width)
    local midway = rotation.multiply(rotations[i], half)
    stops[i + 1] = to
    positions[i + 1] = vector.along(positions[i], rotation.apply(midway, AHEAD), step)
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
      q = rotation.multiply(q, rotation.about(AHEAD, spin))
    end
    rings[n + 1], rings[n + 2], rings[n + 3] = p[1], p[2], p[3]
    rings[n + 4], rings[n + 5], rings[n + 6], rings[n + 7] = q[1], q[2], q[3], q[4]
    rings[n + 8], rings[n + 9], rings[n + 10] = width, depth, t
  end
  return rings
end

return spine
