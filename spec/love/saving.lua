-- Starts from the save that story.lua left, and then from damaged copies of it.
local driver = require "driver"
local jobs = require "morphogen.love.jobs"
local mg = require "morphogen"
local world = require "world"

local files = love.filesystem

-- Starts the game afresh, as far as reading the save. The jobs that would build its figures are dropped.
local function start()
  local add, first = jobs.add, nil
  function jobs.add(_, action)
    first = first or action
  end
  world.pets, world.plants, world.notice = {}, {}, nil
  love.load()
  first()
  jobs.add = add
end

local function check_restored(text)
  love.load()
  love.quit()
  assert(files.read "garden.txt" == text, "quitting before the save is read changes nothing")
  driver.finish_jobs()
  driver.wait(0.5)
  driver.screenshot "8-restored"

  start()
  assert(#world.pets >= 3 and #world.plants == 4 and not world.notice)
  files.remove "garden.txt"
  love.quit()
  assert(files.read "garden.txt" == text, "what was restored saves as the same bytes")

  local rename = os.rename
  rawset(os, "rename", function() end)
  files.write("garden.txt", "end")
  love.quit()
  rawset(os, "rename", rename)
  assert(files.read "garden.txt" == text and not files.getInfo "garden.txt.new", "it saves where renaming fails")
end

local function check_edited(text)
  files.write("garden.txt", "\239\187\191" .. text:gsub("\n", " \r\n\r\n"))
  start()
  assert(#world.pets >= 3 and #world.plants == 4 and not world.notice, "an editor's habits do no harm")
end

local function check_damaged(damaged, reason)
  files.remove "garden-2.txt"
  files.write("garden.txt", damaged)
  start()
  assert(world.notice and world.notice:find("garden.txt is damaged (" .. reason, 1, true), world.notice or reason)
  love.graphics.getFont():getWrap(world.notice, 500) -- which raises unless it is UTF-8
  local code = world.pets[1].genome:encode()
  love.quit()
  start()
  assert(world.notice and world.pets[1].genome:encode() == code, "the new garden is saved under another name")
  love.quit()
  assert(files.read "garden.txt" == damaged, "a damaged save is kept")
end

local function check_deleted()
  local code = world.pets[1].genome:encode()
  files.remove "garden.txt"
  start()
  assert(not world.notice and world.pets[1].genome:encode() == code, "deleting the damaged file loses no game")
  files.remove "garden-2.txt"
end

local function check_damaged_in_play(text)
  files.write("garden.txt", text)
  start()
  files.write("garden.txt", text:sub(1, 100))
  love.quit()
  assert(files.read "garden.txt" == text:sub(1, 100), "a save that is damaged during the game is kept")
  assert(files.read "garden-2.txt" == text)
end

local function with_letter_changed(text, place)
  return text:sub(1, place - 1) .. (text:sub(place, place) == "A" and "B" or "A") .. text:sub(place + 1)
end

return function()
  local text = assert(files.read "garden.txt")
  check_restored(text)
  check_edited(text)
  check_damaged_in_play(text)
  check_damaged("", "its last line is missing")
  check_deleted()
  check_damaged(text:sub(1, #text / 2), "its last line is missing")
  check_damaged("\255\254" .. text:gsub(".", "%0\0"), "its last line is missing") -- UTF-16
  check_damaged(text:sub(1, 40) .. "\233\255" .. text:sub(41), "line 1: ")
  check_damaged(text:match "^.-\n", "its last line is missing")
  check_damaged(with_letter_changed(text, 40), "line 1: ")
  local last_plant = ("line %d: "):format(select(2, text:gsub("\n", "")) - 1)
  check_damaged(with_letter_changed(text, #text - 60), last_plant)
  check_damaged(text:sub(1, -60) .. text:sub(-58), last_plant .. "the plant has lost or gained some letters")
  check_damaged("\0\1\2\n" .. text, "line 1: expected a pet or a plant")
  check_damaged(text:gsub("^pet %S+", "pet 7"), "line 1: an age is")
  check_damaged(("pet 1 %s\nend"):format(mg.species("fern"):random({ seed = 1 }):encode()), "line 1: this is not")
  world.pets, world.plants = {}, {}
  love.load()
  driver.finish_jobs()
  driver.wait(0.1)
  driver.screenshot "9-damaged"
end
