-- What the parts of the game share: its inhabitants, its clock and its lawn.
local drawing = require "morphogen.love"

local DAY, NIGHT = 100, 16 -- seconds in a whole day, and those of them that are dark

local world = {
  time = 0, -- seconds
  step = 0, -- those of this frame
  size = 1, -- of the lawn, which widens as the family grows
  pets = {}, ---@type Pet[]
  plants = {}, ---@type Potted[]
  peppers = {}, ---@type Pepper[] that have been picked
  trees = {}, ---@type morphogen.love.Figure[]
  pointer = { x = 0, y = 0, moved = -math.huge }, -- in pixels, and when
  camera = drawing.camera { eye = { 0, 1.25, 3.3 }, target = { 0, 0.3, -0.1 }, fov = 27 },
  notice = nil, ---@type string? something that the player must know
}

---@param low number
---@param high number
---@return number
function world.between(low, high)
  return low + (high - low) * love.math.random()
end

---@param a number[]
---@param b number[]
---@return number metres along the ground
function world.distance(a, b)
  return math.sqrt((a[1] - b[1]) ^ 2 + (a[3] - b[3]) ^ 2)
end

---@return number darkness from 0 by day to 1 at night
function world.darkness()
  local from_midnight = math.abs(world.time % DAY - (DAY - NIGHT / 2 - 2))
  return math.min(math.max((NIGHT / 2 + 2 - from_midnight) / 4, 0), 1)
end

---@param point number[] which is moved to where pets may go
---@return number[] point
function world.keep_on_lawn(point)
  local back, front = 0.3 * world.size - 0.55, 1.15 * world.size - 0.5
  point[3] = math.min(math.max(point[3], back), front)
  local side = 1.1 * world.size - 0.3 * math.max(point[3], 0) -- the picture shows less of the lawn at the front
  point[1] = math.min(math.max(point[1], -side), side)
  return point
end

---@param count integer of pets
---@return number
function world.size_for(count)
  return math.max(count / 4, 1) ^ 0.4
end

---@param seconds number
function world.update(seconds)
  world.time, world.step = world.time + seconds, seconds
  world.size = world.size + (world.size_for(#world.pets) - world.size) * seconds
  local extra = world.size - 1
  world.camera.eye = { 0, 1.25 + 2.4 * extra, 3.3 + 2.7 * extra }
  world.camera.target = { 0, 0.3 - 0.12 * extra, -0.1 + 0.4 * extra }
end

return world
