-- The pets' bodies, and what they do in every frame. life.lua decides what they are up to.
local drawing = require "morphogen.love"
local jobs = require "morphogen.love.jobs"
local life = require "life"
local world = require "world"

local ADULT, GROWTH = 2, 1 / 90 -- an adult's age, and what a second adds
local WATCHFUL = { idle = true, sit = true, walk = true, wave = true, turn = true } -- clips

---@class Pet: morphogen.love.SavedPet
---@field joy number from strokes and peppers; two adults with 1 each will breed
---@field position number[]
---@field figure? morphogen.love.Figure once it is built
---@field height number of that figure
---@field body_age? number|"egg" likewise
---@field next_age? number|"egg" of the body that has been ordered
---@field next_figure? morphogen.love.Figure once that is built
---@field doing? string a clip
---@field events morphogen.PlayerEvent[] that its clip passed in the last frame
---@field stroked number when it last was
---@field next_glance number when it next looks for the pointer
---@field mate? Pet
---@field life function
local Pet = {}
Pet.__index = Pet

local pets = {}

---@param age number|"egg"
function Pet:order_body(age)
  self.next_age = age
  jobs.add("building", function()
    self.next_figure = drawing.figure(assert(self.genome:build { age = age }))
  end)
end

---@return boolean
function Pet:has_next_body()
  return self.next_figure ~= nil
end

function Pet:change_body()
  local old, new = self.figure, self.next_figure
  if old then
    old:close()
    old.source:close()
  end
  new.position, new.yaw = self.position, old and old.yaw or 0
  self.figure, self.height, self.body_age = new, new.bounds[2][2], self.next_age
  self.next_figure, self.next_age, self.doing = nil, nil, nil
end

---@param clip string
---@param mood? string
---@param speed? number
function Pet:act(clip, mood, speed)
  self.figure.player:play(clip, { fade = self.doing and 0.25 or 0, speed = speed })
  self.figure.player:feel(mood, 1, { fade = 0.3 })
  self.doing = clip
end

---@param seconds number
---@param is_cut_short? fun(pet: Pet): any
function Pet:wait(seconds, is_cut_short)
  local finish = world.time + seconds
  repeat
    coroutine.yield()
  until world.time >= finish or is_cut_short and is_cut_short(self)
end

---@param point number[]
---@param gap number metres at which to stop
---@param clip "walk"|"run"
---@param is_cut_short? fun(pet: Pet): any
---@return boolean has_arrived
function Pet:go(point, gap, clip, is_cut_short)
  local haste, left = 1.6 - 0.3 * self.age, math.huge
  self:act(clip, nil, haste)
  self:wait(9, function()
    left = self.figure:walk_to(point, self.figure.clips[clip].speed * haste, world.step)
    return left <= gap or is_cut_short and is_cut_short(self)
  end)
  return left <= gap
end

---@param name string of an event
---@return boolean
function Pet:has_passed(name)
  for _, event in ipairs(self.events) do
    if event.name == name then
      return true
    end
  end
  return false
end

---@return boolean
function Pet:is_stroked()
  return world.time - self.stroked < 0.7
end

---@return number[] point
function Pet:overhead()
  return { self.position[1], self.height, self.position[3] }
end

---Whether a pixel is in the circle that the pet fills, times some slack.
---@param x number
---@param y number
---@param slack number
---@return boolean
function Pet:is_under(x, y, slack)
  local radius = self.height / 2
  local middle_x, middle_y, scale = world.camera:project { self.position[1], radius, self.position[3] }
  return math.sqrt((x - middle_x) ^ 2 + (y - middle_y) ^ 2) < slack * scale * radius
end

---Nudges the pet off its neighbours, and keeps it on the lawn.
function Pet:keep_clear()
  local at = self.position
  for _, other in ipairs(world.pets) do
    local distance = world.distance(at, other.position)
    local overlap = 0.55 * (self.height + other.height) - distance
    if overlap > 0 and distance > 0 then
      local push = overlap / distance * math.min(1, 4 * world.step)
      at[1], at[3] = at[1] + (at[1] - other.position[1]) * push, at[3] + (at[3] - other.position[3]) * push
    end
  end
  world.keep_on_lawn(at)
end

---The head eases towards its goal, so the goal needs setting only a few times a second.
function Pet:watch_pointer()
  local eye, way = world.camera:ray(world.pointer.x, world.pointer.y)
  local reach = 2.2 * world.size -- to just in front of the lawn
  local pointer = { eye[1] + reach * way[1], eye[2] + reach * way[2], eye[3] + reach * way[3] }
  local is_watching = WATCHFUL[self.doing] and world.time - world.pointer.moved < 4
  self.figure.player:look_at(is_watching and self.figure:to_model(pointer) or nil)
  self.next_glance = world.time + world.between(0.1, 0.2)
end

---@param genome morphogen.Genome
---@param age number|"egg"
---@param position number[]
function pets.add(genome, age, position)
  local pet = { genome = genome, age = age, position = position, life = coroutine.wrap(life) }
  pet.joy, pet.height, pet.events, pet.stroked, pet.next_glance = 0, 0, {}, -math.huge, 0
  table.insert(world.pets, setmetatable(pet, Pet))
  pet:life(pets.add)
end

function pets.update()
  for _, pet in ipairs(world.pets) do
    pet.life()
    if pet.figure and pet.age ~= "egg" then
      pet.age = math.min(pet.age + GROWTH * world.step, ADULT)
      pet:keep_clear()
      if world.time >= pet.next_glance then
        pet:watch_pointer()
      end
    end
    pet.events = pet.figure and pet.figure:update(world.step) or pet.events
  end
end

---@param x number
---@param y number
---@return Pet? pet the nearest one under that pixel
function pets.at(x, y)
  local nearest
  for _, pet in ipairs(world.pets) do
    if pet:is_under(x, y, 0.9) and (not nearest or pet.position[3] > nearest.position[3]) then
      nearest = pet
    end
  end
  return nearest
end

return pets
