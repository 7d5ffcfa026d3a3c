-- A whole game, from two eggs to a third. It leaves a save for saving.lua.
local driver = require "driver"
local world = require "world"

local function play(seconds)
  for _ = 1, seconds / driver.step do
    driver.frame()
    driver.finish_jobs()
  end
end

local function await(what, seconds, condition)
  return driver.await(what, seconds, function()
    driver.finish_jobs()
    return condition()
  end)
end

local function stroke(pet, seconds)
  local x, y = world.camera:project { pet.position[1], 0.5 * pet.height, pet.position[3] }
  love.mousepressed(x, y)
  for i = 1, seconds * 5 do
    love.mousemoved(x + i % 2 * 8, y)
    play(0.2)
  end
  love.mousereleased()
end

local function is_doing(pet, clip)
  return function()
    return pet.figure.player:playing() == clip
  end
end

-- The share of the pixels in a square round a point in the world that differ between two pictures.
local function change_near(point, before, after)
  local x, y = world.camera:project(point)
  local changed = 0
  for row = y - 20, y + 19 do
    for column = x - 20, x + 19 do
      changed = changed + (math.abs(before:getPixel(column, row) - after:getPixel(column, row)) > 0.03 and 1 or 0)
    end
  end
  return changed / 1600
end

local function hatch()
  play(1)
  local pet = world.pets[1]
  assert(#world.pets == 2 and is_doing(pet, "wobble")(), "the game starts with eggs")
  driver.screenshot "1-eggs"
  await("the eggs to hatch", 12, function()
    return pet.age ~= "egg" and world.pets[2].age ~= "egg"
  end)
  play(1.8)
  driver.screenshot "2-babies"
  local nest = { unpack(pet.position) }
  await("a pet to wander", 40, function()
    return world.distance(nest, pet.position) > 0.15
  end)
end

local function look_and_stroke(pet)
  await("a pet to rest", 60, is_doing(pet, "idle"))
  local function nose_after_pointing_at(x)
    love.mousemoved(x, 300)
    play(0.8)
    return pet.figure:to_world(pet.figure.player:socket("nose").position)[1]
  end
  assert(nose_after_pointing_at(0) + 0.02 < nose_after_pointing_at(1120), "a pet looks at the pointer")
  stroke(pet, 1.6)
  assert(is_doing(pet, "petted")() and pet.joy > 0, "a pet likes being stroked")
  driver.screenshot "3-stroked"
end

local function feed(potted)
  await("a ripe pepper", 90, function()
    return world.peppers[1] or driver.pick(potted)
  end)
  local pepper = world.peppers[1]
  await("a pet to bite", 40, function()
    return pepper.left < 1
  end)
  driver.screenshot "4-eating"
  await("the pepper to be eaten", 5, function()
    return pepper.left <= 0
  end)
end

local function tend(potted)
  local crown = potted.figure:to_world { 0, 0.3, 0 }
  local before, time = driver.screenshot(), world.time
  world.time = time + 1.5
  assert(change_near(crown, before, driver.screenshot()) > 0.02, "a plant sways")
  world.time = time

  assert(potted.water < 0.95)
  await("water", 90, function()
    return potted.water > 0.98 or driver.tend(potted, { 0, 0.05, 0.03 })
  end)
  play(0.3)
  assert(potted.plant:status().water > 0.97, "a plant is watered")

  local nodes = potted.plant:nodes()
  await("a click to prune", 90, function()
    return #potted.plant:nodes() < #nodes / 2 or driver.tend(potted, nodes[6].position)
  end)
  play(0.3)
  assert(change_near(crown, before, driver.screenshot "5-pruned") > 0.2, "a pruned plant shows it")
end

local function breed(mother, father, baby_height)
  await("night", 100, is_doing(mother, "sleep"))
  play(4)
  driver.screenshot "6-night"
  await("the pets to grow up", 240, function()
    return mother.body_age == 2 and father.body_age == 2 and world.darkness() == 0
  end)
  assert(mother.height > baby_height, "a pet grows")
  for _, pet in ipairs { mother, father } do
    await("a happy pet", 40, function()
      return pet.joy >= 1 or world.pets[3] or stroke(pet, 1)
    end)
  end
  await("an egg", 60, function()
    return world.pets[3]
  end)
  local child = world.pets[3]
  assert(child.genome ~= mother.genome and child.genome ~= father.genome)
  await("the egg to hatch", 15, function()
    return child.age ~= "egg"
  end)
  play(1.8)
  driver.screenshot "7-family"
end

return function()
  driver.step = 0.1
  love.load()
  driver.finish_jobs()
  local seedling = #world.plants[3].plant:nodes()
  hatch()
  local baby_height = world.pets[1].height
  look_and_stroke(world.pets[1])
  feed(world.plants[2])
  assert(#world.plants[3].plant:nodes() > seedling, "a plant grows")
  tend(world.plants[2])
  breed(world.pets[1], world.pets[2], baby_height)
  assert(not love.quit())
end
