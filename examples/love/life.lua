-- A pet's life. It runs as a coroutine, which yields once a frame.
local mg = require "morphogen"
local sparkles = require "sparkles"
local world = require "world"

local MOST_PETS = 20
local ADULT, MEAL, STAGE = 2, 0.3, 0.5 -- an adult's age, what a pepper adds, and the step from one model to the next

---@return Pepper? pepper that no pet has claimed
local function free_pepper()
  for _, pepper in ipairs(world.peppers) do
    if not pepper.eater and pepper.flight >= 1 then
      return pepper
    end
  end
end

---@param pet Pet
local function hatch(pet)
  pet:act "wobble"
  pet:order_body(0)
  pet:wait(world.between(3, 6), pet.is_stroked)
  pet:wait(math.huge, pet.has_next_body)
  pet:act "hatch"
  pet:wait(math.huge, function()
    return pet:has_passed "hatch"
  end)
  sparkles.burst("star", pet:overhead(), 12)
  pet:wait(0.1)
  pet.age = 0
  pet:change_body()
  pet:act "shake"
  pet:wait(1.3)
  pet:act("wave", "joyful")
  pet:wait(1.8)
end

---@param pet Pet
local function grow_up(pet)
  pet:change_body()
  sparkles.burst("star", pet:overhead(), 10)
  pet:act("jump", "joyful")
  pet:wait(1.2)
end

---@param pet Pet
local function enjoy_strokes(pet)
  pet:act "petted"
  while pet:is_stroked() do
    pet.joy = math.min(pet.joy + 0.2, 1)
    sparkles.burst("heart", pet:overhead(), 1)
    pet:wait(0.35)
  end
  pet:act("happy", "loving")
  pet:wait(1.5, pet.is_stroked)
end

---@param pet Pet
local function sleep(pet)
  pet:act "sleep"
  pet:wait(1.4, pet.is_stroked)
end

---@param pet Pet
---@param pepper Pepper
local function eat(pet, pepper)
  pepper.eater = pet
  if pet:go(pepper.position, 0.55 * pet.height, "run", pet.is_stroked) then
    pet:act "eat"
    while pepper.left > 0 do
      pet.figure:turn_to(pepper.position, world.step)
      coroutine.yield()
      if pet:has_passed "bite" then
        pepper.left = pepper.left - 0.25
        sparkles.burst("crumb", pepper.position, 5)
      end
    end
    pet.age, pet.joy = math.min(pet.age + MEAL, ADULT), math.min(pet.joy + 0.5, 1)
    pet:act("happy", "joyful")
    pet:wait(1.5)
  end
  pepper.eater = nil
end

---@param pet Pet
---@return Pet? mate
local function find_mate(pet)
  local function is_ready(each)
    return each.body_age == ADULT and each.joy >= 1 and not each.mate and not each:is_stroked()
  end
  for _, other in ipairs(#world.pets < MOST_PETS and is_ready(pet) and world.pets or {}) do
    if other ~= pet and is_ready(other) and other.genome:species() == pet.genome:species() then
      pet.mate, other.mate = other, pet
      return other
    end
  end
end

---Both mates run this, and the first to finish lays the egg.
---@param pet Pet
---@param mate Pet
---@param lay fun(genome: morphogen.Genome, age: "egg", position: number[])
local function court(pet, mate, lay)
  pet:go(mate.position, 0.7, "walk")
  pet:act("happy", "loving")
  for _ = 1, 8 do
    sparkles.burst("heart", pet:overhead(), 1)
    pet:wait(0.35, function()
      pet.figure:turn_to(mate.position, world.step)
    end)
  end
  if pet.mate == mate then
    pet.mate, pet.joy, mate.mate, mate.joy = nil, 0, nil, 0
    local nest = { (pet.position[1] + mate.position[1]) / 2, 0, (pet.position[3] + mate.position[3]) / 2 + 0.25 }
    if #world.pets < MOST_PETS then
      lay(assert(mg.breed(pet.genome, mate.genome, { seed = love.math.random(1e9) })), "egg", nest)
    end
  end
end

---@param pet Pet
local function wander(pet)
  local function is_wanted()
    return pet:is_stroked() or world.darkness() > 0.5 or pet.mate or free_pepper()
  end
  if love.math.random() < 0.6 then
    local goal = { pet.position[1] + world.between(-0.9, 0.9), 0, pet.position[3] + world.between(-0.6, 0.6) }
    pet:go(world.keep_on_lawn(goal), 0.15, "walk", is_wanted)
  end
  pet:act "turn"
  pet:wait(1, function()
    return pet.figure:turn_to(world.camera.eye, world.step) < 30 or is_wanted()
  end)
  pet:act(({ "idle", "idle", "sit", "play" })[love.math.random(4)])
  pet:wait(world.between(2.5, 5), is_wanted)
end

---@param pet Pet
---@param lay fun(genome: morphogen.Genome, age: "egg", position: number[])
return function(pet, lay)
  pet:order_body(pet.age)
  pet:wait(math.huge, pet.has_next_body)
  pet:change_body()
  if pet.age == "egg" then
    hatch(pet)
  end
  while true do
    if pet.body_age < ADULT and pet.age >= math.min(pet.body_age + STAGE, ADULT) and not pet.next_age then
      pet:order_body(pet.age)
    end
    if pet:is_stroked() then
      enjoy_strokes(pet)
    elseif world.darkness() > 0.5 then
      sleep(pet)
    elseif pet:has_next_body() then
      grow_up(pet)
    elseif pet.mate or find_mate(pet) then
      court(pet, pet.mate, lay)
    elseif free_pepper() then
      eat(pet, free_pepper())
    else
      wander(pet)
    end
  end
end
