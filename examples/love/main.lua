-- A garden of pets and plants, for LÖVE 11. `make play` starts it.
local drawing = require "morphogen.love"
local jobs = require "morphogen.love.jobs"
local mg = require "morphogen"
local pets = require "pets"
local plants = require "plants"
local saves = require "morphogen.love.saves"
local sparkles = require "sparkles"
local world = require "world"

-- Milliseconds. The pets move first, and jobs have what is left of the frame's budget, but never nothing.
local BUDGET, LEAST_FOR_JOBS = 2, 0.3

local save ---@type morphogen.love.Save? once it has been read, so that quitting before then writes nothing
local held ---@type Pet? under the pointer since the button went down

local function start_afresh()
  local function random(species)
    return mg.species(species):random { seed = love.math.random(1e9) }
  end
  pets.add(random "critter", "egg", { -0.35, 0, 0.3 })
  pets.add(random "critter", "egg", { 0.35, 0, 0.3 })
  for _, row in ipairs { { "peacock_plant", 20 }, { "pepper", 38 }, { "pepper", 22 }, { "sunflower", 25 } } do
    local plant = assert(random(row[1]):sprout())
    assert(plant:grow(row[2]))
    plants.add(plant)
  end
end

local function restore()
  local opened = saves.open "garden"
  world.size = world.size_for(#opened.pets)
  for _, pet in ipairs(opened.pets) do
    pets.add(pet.genome, pet.age, { world.size * world.between(-1, 1), 0, world.size * world.between(0, 0.7) })
  end
  for _, plant in ipairs(opened.plants) do
    plants.add(plant)
  end
  if #opened.pets + #opened.plants == 0 then
    start_afresh()
  end
  save, world.notice = opened, opened.report
end

---One young cherry in blossom, which stands at both ends of the fence.
local function plant_trees()
  local cherry = assert(mg.species("cherry"):random({ seed = 1 }):sprout())
  assert(cherry:grow(8 * 365 + 292))
  local model = assert(cherry:build { quality = "low", rig = false })
  world.trees = { drawing.figure(model), drawing.figure(model) }
end

function love.load()
  jobs.add("building", function()
    restore()
    jobs.add("building", plant_trees)
  end)
end

function love.update(seconds)
  local started = love.timer.getTime()
  world.update(math.min(seconds, 0.25))
  pets.update()
  plants.update()
  sparkles.update()
  jobs.run(math.max(BUDGET - 1000 * (love.timer.getTime() - started), LEAST_FOR_JOBS))
  plants.arrange() -- last, since a job may have just finished a figure
end

love.draw = require "view"

function love.mousepressed(x, y)
  held = pets.at(x, y)
  if held then
    held.stroked = world.time
  else
    plants.click(world.camera:ray(x, y))
  end
end

function love.mousemoved(x, y)
  world.pointer = { x = x, y = y, moved = world.time }
  if held and held:is_under(x, y, 1.6) then
    held.stroked = world.time
  end
end

function love.mousereleased()
  held = nil
end

function love.keypressed(key)
  if key == "escape" then
    love.event.quit()
  end
end

---@return boolean? stays open once, if the garden could not be saved
function love.quit()
  if save then
    local is_saved, problem = save:write(world.pets, plants.all())
    local notice = ("The garden could not be saved (%s). Quit again to leave without it."):format(problem)
    if not is_saved and world.notice ~= notice then
      world.notice = notice
      return true
    end
  end
end
