-- `require "morphogen.love.saves"` keeps pets and plants in LÖVE's save folder, and never writes over a damaged file.
-- A save is text: a line for each pet's age and code, one for each plant's save in base64, and then "end".
local love = require "love"
local mg = require((...):match "^(.*)%.love%.")

local saves = {}

local OLDEST = 2
local LONGEST_GAP = 20 -- in the files' numbers, which a player leaves by deleting the damaged ones

---@alias morphogen.love.SavedPet { genome: morphogen.Genome, age: number|"egg" }

---@class morphogen.love.Save
---@field name string of its file
---@field pets morphogen.love.SavedPet[]
---@field plants morphogen.Plant[]
---@field report? string for the player, if any file was damaged
---@field package stem string
---@field package text? string that its file held when it was last read or written
local Save = {}
Save.__index = Save

---@param age string
---@param code string
---@return morphogen.love.SavedPet?
---@return string? problem
local function read_pet(age, code)
  local genome, problem = mg.decode(code)
  if not genome then
    return nil, problem
  end
  local is_known, species = pcall(mg.species, genome:species())
  local number = tonumber(age)
  if not is_known or species.form ~= "creature" then
    return nil, "this is not the code of a known creature"
  elseif age ~= "egg" and not (number and number >= 0 and number <= OLDEST) then
    return nil, ('an age is "egg", or from 0 to %d'):format(OLDEST)
  end
  return { genome = genome, age = number or age }
end

---@param base64 string
---@return morphogen.Plant?
---@return string? problem
local function read_plant(base64)
  if #base64 % 4 ~= 0 then
    -- LÖVE 11.4 would write past the end of its buffer in decoding this.
    return nil, "the plant has lost or gained some letters"
  end
  local plant, problem = mg.restore(love.data.decode("string", "base64", base64))
  if plant and not plant.prune then
    return nil, "this is a garden, and not a plant"
  end
  return plant, problem
end

---@param line string
---@param save morphogen.love.Save
---@return string? problem
local function read_line(line, save)
  local age, code = line:match "^%s*pet%s+(%S+)%s+(%S+)%s*$"
  local base64 = line:match "^%s*plant%s+([%w+/]+=?=?)%s*$"
  local problem = line:find "%S" and "expected a pet or a plant" or nil
  if code then
    save.pets[#save.pets + 1], problem = read_pet(age, code)
  elseif base64 then
    save.plants[#save.plants + 1], problem = read_plant(base64)
  end
  return problem
end

---@param name string
---@return morphogen.love.Save?
---@return string? problem
local function read(name)
  local text, unreadable = love.filesystem.read(name)
  if not text then
    return nil, unreadable
  end
  local body = text:gsub("^\239\187\191", ""):match "^(.-)%f[%w]end%s*$" -- editors may add a byte order mark
  if not body then
    return nil, "its last line is missing"
  end
  local save, number = { name = name, text = text, pets = {}, plants = {} }, 0
  for line in body:gmatch "([^\n]*)\n?" do
    number = number + 1
    local problem = read_line(line, save)
    if problem then
      -- The problem may quote damaged bytes, and LÖVE raises when it is asked to print what is not UTF-8.
      return nil, ("line %d: %s"):format(number, (problem:gsub("[^ -~]", "?")))
    end
  end
  return save
end

---@param stem string
---@return string[] names of those of STEM.txt, STEM-2.txt and so on that exist, in that order
---@return string unused the name that follows them
local function files_of(stem)
  local function name_of(number)
    return number == 1 and stem .. ".txt" or ("%s-%d.txt"):format(stem, number)
  end
  local names, number, last = {}, 1, 0
  while number <= last + LONGEST_GAP do
    if love.filesystem.getInfo(name_of(number)) then
      names[#names + 1], last = name_of(number), number
    end
    number = number + 1
  end
  return names, name_of(last + 1)
end

---Opens the first sound one of STEM.txt, STEM-2.txt and so on, or starts an empty save. Damaged ones stay as they are.
---@param stem string
---@return morphogen.love.Save
function saves.open(stem)
  local names, unused = files_of(stem)
  local save, reports = { name = unused, pets = {}, plants = {} }, {}
  for _, name in ipairs(names) do
    local sound, problem = read(name)
    if sound then
      save = sound
      break
    end
    table.insert(reports, ("%s is damaged (%s), and has been kept as it is."):format(name, problem))
  end
  if reports[1] then
    table.insert(reports, ("This game is %s, in %s."):format(save.name, love.filesystem.getSaveDirectory()))
    save.report = table.concat(reports, " ")
  end
  save.stem = stem
  return setmetatable(save, Save)
end

---Takes another name if the file has been damaged since the game last saw it.
---@param save morphogen.love.Save
local function avoid_damage(save)
  local has_changed = love.filesystem.getInfo(save.name) and love.filesystem.read(save.name) ~= save.text
  if has_changed and not read(save.name) then
    save.name = select(2, files_of(save.stem))
  end
end

---Replaces the file only once the new one is whole.
---@param pets morphogen.love.SavedPet[]
---@param plants morphogen.Plant[]
---@return boolean succeeded
---@return string? problem
function Save:write(pets, plants)
  local lines = {}
  for _, pet in ipairs(pets) do
    local age = pet.age == "egg" and pet.age or ("%.3f"):format(pet.age)
    table.insert(lines, ("pet %s %s\n"):format(age, pet.genome:encode()))
  end
  for _, plant in ipairs(plants) do
    table.insert(lines, ("plant %s\n"):format(love.data.encode("string", "base64", plant:encode())))
  end
  avoid_damage(self)
  local text, draft = table.concat(lines) .. "end\n", self.name .. ".new"
  local folder = love.filesystem.getSaveDirectory() .. "/"
  local is_written, problem = love.filesystem.write(draft, text)
  if is_written and not os.rename(folder .. draft, folder .. self.name) then
    -- Windows renames nothing onto a file that exists. The draft stays until the file is whole again.
    is_written, problem = love.filesystem.write(self.name, text)
    if is_written then
      love.filesystem.remove(draft)
    end
  end
  self.text = is_written and text or self.text
  return is_written, problem
end

return saves
