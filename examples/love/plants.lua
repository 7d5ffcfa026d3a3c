-- The potted plants, and the peppers that are picked from them. Whatever touches a plant is a job in the lane
-- "tending", so no two changes overlap.
local drawing = require "morphogen.love"
local jobs = require "morphogen.love.jobs"
local sparkles = require "sparkles"
local world = require "world"

local DAYS_A_SECOND = 0.7
local DAYS_TO_DRY = 140
local MOST_PEPPERS = 12
local SIZE = 1.55 -- times life size, to stand up to the pets

---@class Potted
---@field plant morphogen.Plant
---@field figure? morphogen.love.Figure once it is built
---@field water number from 0 to 1
---@field grown number the time up to which it has grown

---@class Pepper
---@field figure morphogen.love.Figure
---@field from number[] where it was picked
---@field position number[] where it lands
---@field flight number from 0 to 1
---@field left number the share that is not yet eaten
---@field eater? Pet

local plants = {}

---@param plant morphogen.Plant
function plants.add(plant)
  local potted = { plant = plant, water = plant:status().water, grown = world.time }
  table.insert(world.plants, potted)
  jobs.add("tending", function()
    potted.figure = drawing.figure(assert(plant:live { quality = "low" }))
  end)
end

---@return morphogen.Plant[]
function plants.all()
  local list = {}
  for i, potted in ipairs(world.plants) do
    list[i] = potted.plant
  end
  return list
end

---@param potted Potted
local function grow(potted)
  local days = (world.time - potted.grown) * DAYS_A_SECOND
  potted.grown, potted.water = world.time, math.max(0, potted.water - days / DAYS_TO_DRY)
  assert(potted.plant:grow(days, { water = potted.water }))
  potted.figure:update()
end

---@param potted Potted
---@param id integer
---@return boolean
local function is_ripe_pepper(potted, id)
  for _, node in ipairs(potted.plant:genome():species() == "pepper" and potted.plant:nodes() or {}) do
    if node.id == id then
      return node.ripe == true
    end
  end
  return false
end

---Cuts the plant there. A ripe pepper is thrown onto the lawn.
---@param potted Potted
---@param hit morphogen.LiveHit
local function prune(potted, hit)
  local is_food = #world.peppers < MOST_PEPPERS and is_ripe_pepper(potted, hit.node)
  local cutting = assert(potted.plant:prune(hit.node))
  sparkles.burst(is_food and "star" or "leaf", hit.position, 6)
  if is_food then
    local figure = drawing.figure(assert(assert(cutting:root()):build { pot = false, rig = false }))
    local across = 0.7 * hit.position[1] + world.between(-0.2, 0.2)
    local position = world.keep_on_lawn { across, 0, world.between(0.35, 0.7) }
    table.insert(world.peppers, { figure = figure, from = hit.position, position = position, flight = 0, left = 1 })
  end
  potted.figure:update()
end

---A click on a pot waters it, and one on a plant prunes it.
---@param origin number[]
---@param direction number[]
function plants.click(origin, direction)
  jobs.add("tending", function()
    local potted, hit
    for _, each in ipairs(world.plants) do
      local found = each.figure and each.figure:raycast(origin, direction)
      if found and (not hit or found.distance < hit.distance) then
        potted, hit = each, found
      end
    end
    if hit and hit.node then
      prune(potted, hit)
    elseif hit then
      potted.water = 1
      sparkles.burst("drop", potted.figure:to_world { 0, 0.42, 0 }, 24)
    end
  end)
end

---Stands the pots in an arc with a tree at each end, and the peppers wherever they have flown.
function plants.arrange()
  for i, potted in ipairs(world.plants) do
    local across = (i - (#world.plants + 1) / 2) * math.min(0.66, 2.9 / #world.plants)
    if potted.figure then
      potted.figure.scale, potted.figure.position = SIZE, { across * world.size, 0, -0.85 + 0.09 * across * across }
    end
  end
  for i, tree in ipairs(world.trees) do
    local side = 2 * i - 3
    tree.position, tree.yaw = { side * (0.3 + 1.42 * world.size), 0, -1.15 }, 70 * side
    tree.scale = 1.15 / tree.bounds[2][2]
  end
  for _, pepper in ipairs(world.peppers) do
    local figure, flight, low, high = pepper.figure, pepper.flight, unpack(pepper.figure.bounds)
    figure.position, figure.yaw = { 0, 0, 0 }, 360 * flight
    figure.scale = SIZE * (0.4 + 0.6 * pepper.left + 0.4 * flight)
    local middle = figure:to_world { (low[1] + high[1]) / 2, low[2], (low[3] + high[3]) / 2 }
    for i = 1, 3 do
      figure.position[i] = pepper.from[i] + (pepper.position[i] - pepper.from[i]) * flight - middle[i]
    end
    figure.position[2] = figure.position[2] + 1.2 * flight * (1 - flight)
  end
end

function plants.update()
  -- The plants take turns to catch up with the clock, so more of them make coarser steps and no slower frames.
  local furthest_behind = world.plants[1]
  for _, potted in ipairs(world.plants) do
    furthest_behind = potted.grown < furthest_behind.grown and potted or furthest_behind
  end
  if furthest_behind and jobs.are_done "tending" then
    jobs.add("tending", function()
      grow(furthest_behind)
    end)
  end
  for i = #world.peppers, 1, -1 do
    local pepper = world.peppers[i]
    pepper.flight = math.min(pepper.flight + 1.4 * world.step, 1)
    if pepper.left <= 0 then
      table.remove(world.peppers, i).figure:close()
      pepper.figure.source:close()
    end
  end
end

return plants
