-- `require "morphogen.love.saves"` keeps pets and plants in LÖVE's save folder, and never writes over a damaged file.
-- A save is text: a line for each pet's age and code, one for each plant's save in base64, and then "end".
local love = require "love"
local mg = require((...):match "^(.*)%.love%.")

local saves = {}

local OLDEST = 2

---@alias morphogen.love.SavedPet { genome: morphogen.Genome, age: number|"egg" }

---@class morphogen.love.Save
---@field name string of its file
---@field is_new boolean whether there was nothing to restore
---@field pets morphogen.love.SavedPet[]
---@field plants morphogen.Plant[]
---@field report? string for the player, if any file was damaged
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
  local base64 = line:match "^%s*plant%s+([%w+/=]+)%s*$"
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
  local save = setmetatable({ name = name, pets = {}, plants = {}, is_new = not love.filesystem.getInfo(name) }, Save)
  if save.is_new then
    return save
  end
  local text, unreadable = love.filesystem.read(name)
  if not text then
    return nil, unreadable
  end
  local body = text:gsub("^\239\187\191", ""):match "^(.-)%f[%w]end%s*$" -- editors may add a byte order mark
  if not body then
    return nil, "its last line is missing"
  end
  local number = 0
  for line in body:gmatch "([^\n]*)\n?" do
    number = number + 1
    local problem = read_line(line, save)
    if problem then
      return nil, ("line %d: %s"):format(number, problem)
    end
  end
  return save
end

---Opens STEM.txt. If that is damaged it stays as it is, and the game moves on to STEM-2.txt, and so on.
---@param stem string
---@return morphogen.love.Save
function saves.open(stem)
  local name, reports = stem .. ".txt", {}
  local save, problem = read(name)
  while not save do
    table.insert(reports, ("%s is damaged (%s), and has been kept as it is."):format(name, problem))
    name = ("%s-%d.txt"):format(stem, #reports + 1)
    save, problem = read(name)
  end
  if reports[1] then
    table.insert(reports, ("This game is %s, in %s."):format(name, love.filesystem.getSaveDirectory()))
    save.report = table.concat(reports, " ")
  end
  return save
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
  return is_written, problem
end

return saves
