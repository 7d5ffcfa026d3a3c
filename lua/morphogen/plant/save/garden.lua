-- A garden as bytes, laid out in docs/formats.md: its own state, and then a whole save for each plant.
local bytes = require "morphogen.plant.save.bytes"
local growth = require "morphogen.plant.growth"
local save = require "morphogen.plant.save"
local stored = require "morphogen.genome.stored"
local surroundings = require "morphogen.plant.surroundings"
local vector = require "morphogen.support.vector"
local work = require "morphogen.support.work"

local garden_save = {}

local VERSION = 1
local UNSET = -1 -- in place of a light or a water that was never asked for
local AXES = { 1, 2, 3 }

---@param state morphogen.GardenState
---@param entries morphogen.PlantSnapshot[]
---@return string
function garden_save.encode(state, entries)
  local care = state.care
  local pieces = {
    ("<c4BI5i3"):pack(stored.SAVE_MAGIC.garden, VERSION, state.seconds, state.spare),
    bytes.numbers({ care.light or UNSET, care.water or UNSET }, { 1, 2 }),
    bytes.numbers(care.light_direction or { 0, 0, 0 }, AXES),
    bytes.surroundings(state.surroundings),
    bytes.varint(#entries),
  }
  for _, entry in ipairs(entries) do
    local _ <close> = work.share(1 / #entries)
    pieces[#pieces + 1] = bytes.numbers(entry.state.site.position, AXES)
    pieces[#pieces + 1] = ("<s4"):pack(save.encode(entry.habit, entry.state))
  end
  return bytes.seal(work.whole("file", table.concat, pieces))
end

---@param reader morphogen.SaveReader
---@param most number for each coordinate
---@return morphogen.Vector
local function read_vector(reader, most)
  local point = {}
  for axis = 1, 3 do
    point[axis] = reader:number()
    reader:require_that(math.abs(point[axis]) <= most, "a coordinate is out of range")
  end
  return point
end

---Reads a save without looking at any content. Throws a failure if it is damaged.
---@param sealed string
---@param most_plants integer
---@return morphogen.GardenState state with no plants yet
---@return { position: morphogen.Vector, bytes: string }[]
function garden_save.parse(sealed, most_plants)
  local reader = bytes.open(sealed, "garden", VERSION)
  local state = { seconds = reader:read "<I5", spare = reader:read "<i3", plants = {} }
  reader:require_that(state.seconds <= growth.MAX_SECONDS, "it is too old")
  reader:require_that(math.abs(state.spare) <= growth.MICROSECONDS // 2, "its spare time is over half a second")
  local asked, direction = reader:shares({ "light", "water" }, {}), read_vector(reader, 1e9)
  state.care = {
    light = asked.light >= 0 and asked.light or nil,
    water = asked.water >= 0 and asked.water or nil,
    light_direction = vector.length(direction) > 0 and direction or nil,
  }
  state.surroundings = reader:surroundings()
  local count, entries = reader:varint(), {}
  reader:require_that(count <= most_plants, "it has too many plants")
  for i = 1, count do
    entries[i] = { position = read_vector(reader, surroundings.MAX_METRES) }
    entries[i].bytes = reader:take(reader:read "<I4")
  end
  reader:require_that(reader:left() == 0, "it has bytes after its end")
  return state, entries
end

return garden_save
