-- Runs the game frame by frame, as a player would play it. A script returns the function that does so.
local jobs = require "morphogen.love.jobs"
local pets = require "pets"
local plants = require "plants"
local world = require "world"

local driver = { step = 1 / 60 }

function driver.frame()
  love.update(driver.step)
end

function driver.wait(seconds)
  local finish = world.time + seconds
  while world.time < finish do
    driver.frame()
  end
end

-- Plays until `condition` gives something, and gives that.
function driver.await(what, seconds, condition)
  local finish = world.time + seconds
  while not condition() do
    assert(world.time < finish, ("waited %d seconds of the game for %s"):format(seconds, what))
    driver.frame()
  end
  return condition()
end

-- Stops the clock while the jobs finish, so that what follows does not depend on this machine's speed.
function driver.finish_jobs()
  jobs.run(math.huge)
  plants.arrange()
end

function driver.click(point)
  local x, y = world.camera:project(point)
  love.mousemoved(x, y)
  love.mousepressed(x, y)
  love.mousereleased()
end

-- Clicks on a point of a plant, unless a pet is in the way.
function driver.tend(potted, point)
  point = potted.figure:to_world(point)
  if not pets.at(world.camera:project(point)) then
    driver.click(point)
  end
end

-- Clicks on one of a plant's ripe fruit, if it has any.
function driver.pick(potted)
  local ripe = {}
  for _, node in ipairs(potted.plant:nodes()) do
    ripe[#ripe + 1] = node.ripe and node or nil
  end
  if ripe[1] then
    driver.tend(potted, ripe[love.math.random(#ripe)].position)
  end
end

function driver.screenshot(name)
  local picture
  love.graphics.clear()
  love.draw()
  love.graphics.captureScreenshot(function(taken)
    picture = taken
  end)
  love.graphics.present()
  if name then
    local file = assert(io.open(("%s/%s.png"):format(os.getenv "SCREENSHOTS", name), "wb"))
    file:write(picture:encode("png"):getString())
    file:close()
  end
  return picture
end

-- LÖVE would show an error in its window and wait, so this takes over its loop.
function driver.run(script)
  function love.run()
    love.math.setRandomSeed(tonumber(os.getenv "SEED") or 1)
    local succeeded, problem = xpcall(require(script), debug.traceback)
    if not succeeded then
      io.stderr:write(problem, "\n")
    end
    return function()
      return succeeded and 0 or 1
    end
  end
end

return driver
