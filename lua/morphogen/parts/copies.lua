-- The copies that a part's `count` asks for: a fan, a whorl or a row.
local maths = require "morphogen.support.maths"
local plan = require "morphogen.parts.plan"
local profile = require "morphogen.parts.profile"
local rotation = require "morphogen.support.rotation"
local vector = require "morphogen.support.vector"

local copies = {}

local SIDE, UP, FORWARD, ZERO = { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 }, { 0, 0, 0 }
local SPREAD = 18
local PIVOT = 0.03 -- metres behind its roots that a fan spreads from, unless it is given a spacing

---A frame in the space of a socket or a parent part.
---@class morphogen.Copy: morphogen.PartFrame
---@field along number where on the parent
---@field heading morphogen.Vector

---@param item morphogen.Item
---@param direction morphogen.Vector
---@return morphogen.Rotation
local function aim(item, direction)
  if direction == UP and not item.facing then
    return rotation.NONE
  end
  local is_lengthwise = math.abs(vector.normalize(direction)[3]) > 0.95
  return rotation.aiming(direction, item.facing or is_lengthwise and UP or FORWARD)
end

local UNMIRRORED, MIRRORED, BOTH = { false }, { true }, { false, true }

---For each side on which an item stands, whether that is the mirrored one.
---@param item morphogen.Item
---@return boolean[]
function copies.sides(item)
  return item.mirror == "only" and MIRRORED or item.mirror and BOTH or UNMIRRORED
end

---@param item morphogen.Item
---@param length number of its form
---@param direction? morphogen.Vector for an item that names none
---@return morphogen.Copy[] copies with neither `sink` nor `mirror` applied
function copies.list(item, length, direction)
  local count, aimed = item.count or 1, aim(item, item.direction or direction or UP)
  local is_fan = not item.around and type(item.along) ~= "table"
  local spread = item.spread or is_fan and SPREAD or 0
  local spacing = item.spacing
    or math.min(length * (item.scale or 1) / 2, PIVOT) * maths.sin(math.min(math.abs(spread), 30))

  local list = {}
  for i = 1, count do
    local share, from_middle = count > 1 and (i - 1) / (count - 1) or 0.5, i - (count + 1) / 2
    local position, turn = item.offset or ZERO, aimed
    if from_middle ~= 0 then
      position = vector.along(position, rotation.apply(aimed, SIDE), from_middle * spacing)
      turn = rotation.multiply(aimed, rotation.about(FORWARD, -from_middle * spread))
    end
    if item.around then
      local whirl = rotation.about(UP, (i - 1) * item.around)
      position, turn = rotation.apply(whirl, position), rotation.multiply(whirl, turn)
    end
    local scale = (item.scale or 1) * profile.at(item.sizes, share)
    if scale >= plan.LEAST_SCALE then
      local along, heading = profile.at(item.along, share), rotation.apply(turn, UP)
      list[#list + 1] = { position = position, rotation = turn, scale = scale, along = along, heading = heading }
    end
  end
  return list
end

return copies
