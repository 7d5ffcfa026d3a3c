-- A plant's state as bytes, laid out in docs/formats.md. Version 2 is written, and both it and version 1 are read.
local bytes = require "morphogen.plant.save.bytes"
local errors = require "morphogen.support.errors"
local growth = require "morphogen.plant.growth"
local saved_word = require "morphogen.plant.save.word"
local senses = require "morphogen.plant.senses"
local stored = require "morphogen.genome.stored"

local save = {}

local VERSION = 2

local SHADING = { "share", "x", "z" }
local NO_SHADING = { share = 1, x = 0, z = 0 }

save.seal = bytes.seal

---@param felt morphogen.Senses
---@return string
local function pack_senses(felt)
  return ("<I5"):pack(felt.grown_seconds) .. bytes.numbers(felt, senses.FELT)
end

---@param habit morphogen.Habit
---@param state morphogen.PlantState
---@return string
function save.encode(habit, state)
  return bytes.seal(table.concat {
    ("<c4Bs2"):pack(stored.SAVE_MAGIC.plant, VERSION, habit.genome:encode()),
    ("<i8I5i3I5I4I4"):pack(state.seed, state.seconds, state.spare, state.head_start, state.last_id, habit.clock.tick),
    bytes.numbers(state.care, senses.CARE),
    pack_senses(state.felt),
    state.coming and pack_senses(state.coming) or "",
    saved_word.encode(habit, state),
    ("<s2"):pack(state.care.table or ""),
    bytes.numbers(state.shading or NO_SHADING, SHADING),
    bytes.surroundings(state.care.surroundings),
  })
end

---@param reader morphogen.SaveReader
---@param seconds integer
---@return morphogen.Senses
local function read_senses(reader, seconds)
  local grown = reader:read "<I5"
  reader:require_that(grown <= growth.MAX_SECONDS * senses.MOST_PACE, "it is too old")
  local felt = reader:shares(senses.FELT, { grown_seconds = grown, time = grown / senses.DAY })
  senses.set_date(felt, seconds)
  return felt
end

---@param reader morphogen.SaveReader
---@return morphogen.PlantState state with no word yet
---@return integer tick the seconds between the ticks of its senses
local function read_state(reader)
  local state = { seed = reader:read "<i8", seconds = reader:read "<I5", spare = reader:read "<i3" }
  reader:require_that(math.abs(state.spare) <= growth.MICROSECONDS // 2, "its spare time is over half a second")
  state.head_start = reader:read "<I5"
  state.last_id = reader:read "<I4"
  reader:require_that(state.head_start <= state.seconds and state.seconds <= growth.MAX_SECONDS, "it is too old")
  local tick = reader.version == 1 and senses.HOUR or reader:read "<I4"
  reader:require_that(tick > 0, "its clock does not tick")
  state.care = reader:shares(senses.CARE, {})
  local last_tick = state.seconds - state.seconds % tick
  state.felt = read_senses(reader, last_tick)
  state.coming = last_tick < state.seconds and read_senses(reader, last_tick + tick) or nil
  local runs_forwards = not state.coming or state.coming.grown_seconds > state.felt.grown_seconds
  reader:require_that(runs_forwards, "its clock runs backwards")
  return state, tick
end

---Version 1 ends with the name of the chosen table only if there is one, and has nothing after it.
---@param reader morphogen.SaveReader
---@param state morphogen.PlantState
local function read_ending(reader, state)
  local chosen = (reader.version > 1 or reader:left() > 0) and reader:take(reader:read "<I2") or ""
  state.care.table = chosen ~= "" and chosen or nil
  if reader.version > 1 then
    local shading = reader:shares(SHADING, {})
    state.shading = senses.shading(shading.share, shading.x, shading.z)
    state.care.surroundings = reader:surroundings()
  end
  reader:require_that(reader:left() == 0, "it has bytes after its end")
end

---@class morphogen.SavedPlant
---@field code string of its genome
---@field state morphogen.PlantState
---@field tick integer
---@field word morphogen.SavedWord

---Reads a save without looking at any content. Throws a failure if it is damaged.
---@param sealed string
---@return morphogen.SavedPlant
function save.parse(sealed)
  if stored.kind_of_save(sealed) ~= "plant" then
    errors.fail("bad_save", "this is not a saved plant or garden: expected the bytes of a save, and not its path")
  end
  local reader = bytes.open(sealed, "plant", VERSION)
  local saved = { code = reader:take(reader:read "<I2") }
  saved.state, saved.tick = read_state(reader)
  saved.word = saved_word.read(reader, saved.state)
  read_ending(reader, saved.state)
  return saved
end

---Fits a parsed save to its species as that is today.
---@param habit morphogen.Habit
---@param saved morphogen.SavedPlant
---@return morphogen.PlantState
function save.revive(habit, saved)
  local state = saved.state
  state.care.table = habit.program.tables[state.care.table] and state.care.table
  state.shading = not habit.senses_light and state.shading or nil
  if saved.tick ~= habit.clock.tick then
    growth.set_clock(habit, state, state.seconds)
  end
  growth.plant_word(habit, state, saved_word.revive(habit, saved.word))
  return state
end

return save
