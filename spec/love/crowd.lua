-- Plays with 20 pets and 10 plants, and prints the figures of spec/bench/game.lua. It draws only two pictures, since
-- drawing calls no morphogen.
local calls = require "morphogen.calls"
local driver = require "driver"
local ffi = require "ffi"
local mg = require "morphogen"
local native = require "morphogen.native"
local world = require "world"

local FRAMES, MINUTES = tonumber(os.getenv "FRAMES") or 6000, tonumber(os.getenv "MINUTES") or 60
local SPECIES = { "pepper", "peacock_plant", "pepper", "sunflower", "fern", "pepper", "succulent", "pepper", "rose" }

ffi.cdef "struct moment { long seconds, nanoseconds; }; int clock_gettime(int, struct moment *);"
local moment, THREAD_CLOCK = ffi.new "struct moment", 3

local function thread_time()
  ffi.C.clock_gettime(THREAD_CLOCK, moment)
  return tonumber(moment.seconds) + tonumber(moment.nanoseconds) / 1e9
end

-- The game then spends its whole budget, however busy the machine is.
rawset(love.timer, "getTime", thread_time)

-- Every call crosses one of these, and they include the conversion of its arguments and results.
local inside, in_game, is_playing = 0, 0, false
local function stop_clock(started, ...)
  inside = inside + (is_playing and thread_time() - started or 0)
  return ...
end
for _, name in ipairs { "call", "get", "job", "result", "copy" } do
  local cross = calls[name]
  calls[name] = function(...)
    return stop_clock(thread_time(), cross(...))
  end
end

-- Only the game's own calls count, and not those by which this script finds something to click on.
for _, name in ipairs { "update", "mousepressed", "mousemoved" } do
  local callback = love[name]
  rawset(love, name, function(...)
    local started = thread_time()
    is_playing = true
    callback(...)
    is_playing, in_game = false, in_game + thread_time() - started
  end)
end

local function write_save()
  local lines = {}
  for i = 1, 20 do
    local code = mg.species("critter"):random({ seed = i }):encode()
    lines[i] = ("pet %s %s"):format(i <= 2 and "egg" or i / 10, code)
  end
  for i = 1, 10 do
    local plant = mg.species(SPECIES[i] or "spider_plant"):random({ seed = i }):sprout()
    plant:grow(25 + 4 * i)
    lines[20 + i] = "plant " .. love.data.encode("string", "base64", plant:encode())
  end
  love.filesystem.write("garden.txt", table.concat(lines, "\n") .. "\nend\n")
end

local turn = 0

-- The pointer never rests, and in every second it strokes a pet, waters a plant or picks a pepper.
local function play_frame()
  local second = math.floor(world.time)
  love.mousemoved(560 + 400 * math.sin(world.time), 350)
  driver.frame()
  if math.floor(world.time) > second then
    turn = turn + 1
    local pet, potted = world.pets[turn % 20 + 1], world.plants[turn % 10 + 1]
    if turn % 3 == 0 then
      driver.click { pet.position[1], 0.2, pet.position[3] }
    elseif potted.water < 0.7 then
      driver.tend(potted, { 0, 0.05, 0.03 })
    else
      driver.pick(potted)
    end
    love.graphics.present()
  end
end

local function percentile(values, share)
  table.sort(values)
  return 1000 * values[math.ceil(share * #values)]
end

local function time_frames()
  local times, whole_times, steps, watched = {}, {}, 0, world.plants[1]
  for frame = 1, FRAMES do
    local grown = watched.grown
    inside, in_game = 0, 0
    play_frame()
    times[frame], whole_times[frame] = inside, in_game
    steps = steps + (watched.grown ~= grown and 1 or 0)
  end
  print("median", percentile(times, 0.5))
  print("percentile", percentile(times, 0.99))
  print("worst", percentile(times, 1))
  print("whole_percentile", percentile(whole_times, 0.99))
  print("frames_a_step", FRAMES / steps)
end

local function resident_megabytes()
  local file = assert(io.open "/proc/self/statm")
  local _, pages = file:read("*n", "*n")
  file:close()
  return pages * 4096 / 2 ^ 20
end

-- The largest sizes in each sixth of the time, in megabytes. The library's least is what it holds without its garbage.
local function watch_memory()
  driver.step = 0.25
  for sixth = 1, 6 do
    local finish, process, library, least, luajit = world.time + 10 * MINUTES, 0, 0, math.huge, 0
    while world.time < finish do
      play_frame()
      -- This frame stands for 15. With the budget of one, the plants would fall behind the clock, and wilt.
      driver.finish_jobs()
      local held = tonumber(native.C.morphogen_memory(native.instance)) / 2 ^ 20
      library, least = math.max(library, held), math.min(least, held)
      process, luajit = math.max(process, resident_megabytes()), math.max(luajit, collectgarbage "count" / 1024)
    end
    print("process_" .. sixth, process)
    print("library_" .. sixth, library)
    print("least_" .. sixth, least)
    print("luajit_" .. sixth, luajit)
    print("textures_" .. sixth, love.graphics.getStats().texturememory / 2 ^ 20)
  end
end

return function()
  io.stdout:setvbuf "line"
  print("process_0", resident_megabytes())
  write_save()
  love.load()
  driver.finish_jobs()
  driver.wait(1)
  assert(#world.pets == 20 and #world.plants == 10)
  time_frames()
  driver.screenshot "crowd"
  watch_memory()
  driver.screenshot "crowd-after-an-hour"
end
