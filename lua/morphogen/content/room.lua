-- The host's side of a mod's room in the sandbox. It serves the mod's files, wraps its functions so that the host can
-- call them, and turns its errors into messages. A visit is one call from the host into the room.
local errors = require "morphogen.support.errors"
local folder = require "morphogen.content.folder"
local homes = require "morphogen.homes"
local problems = require "morphogen.support.problems"
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"

local room = {}

---@class morphogen.ContentFile
---@field path string
---@field text string
---@field root string the mod's folder
---@field reader morphogen.Reader what reads that folder

---@class morphogen.Room
---@field inside any the core's room
---@field reader morphogen.Reader
---@field root string
---@field sources morphogen.ContentFile[] by the number that the sandbox knows each by
---@field numbers table<string, integer>
---@field size integer bytes of source
---@field lasting table a metatable that gives each visit the host functions which stay valid, such as the declarers
---@field known string[] the globals, for advice
---@field owner { name: string, origin: morphogen.Origin? } names the functions that cross next
local Room = {}
Room.__index = Room

local WORDS = text.sorted_keys(homes.words)
local LIBRARY = { "include", "math", "string", "table", "ipairs", "pairs", "tostring", "tonumber" } -- for advice
local MOST_FILES, LARGEST_MOD = 1000, 8 << 20

local LIMITS = {
  work = "ran past its limit of work; look for a loop that never ends",
  memory = "ran past its limit of memory; look for a table or a recursion that never stops growing",
  string = "made a string of more than 64 KB; keep strings shorter",
}

-- What Lua's parser says when it meets the usual slips. The first that matches is taken.
local SYNTAX_SLIPS = {
  { sign = " near '<\\[12][0-9][0-9]>'$", advice = "retype the curly quote or special space that stands here" },
  { sign = " near '//'$", advice = "a comment starts with --" },
  { sign = "^'}' expected .*near <eof>$", advice = "add the missing }" },
  { sign = "^'}' expected .*near ", advice = "is a comma missing before it?" },
}

local WITHHELD = {}
local withheld = "io os debug package require load loadfile dofile collectgarbage coroutine pcall xpcall next "
  .. "setmetatable getmetatable rawget rawset rawequal rawlen _G"
for name in withheld:gmatch "[^ ]+" do
  WITHHELD[name] = true
end

---Where a file's number and a line lead.
---@param number integer
---@param line integer
---@return morphogen.Origin
function Room:origin(number, line)
  local source = self.sources[number] or self.sources[1]
  return { file = source.path, line = math.max(line, 1), mod = "", source = source }
end

---The line from which content is calling the host.
---@return morphogen.Origin
function Room:where()
  return self:origin(self.inside:where())
end

---The line outside any function that has led to the call, if there is one.
---@return morphogen.Origin?
function Room:statement()
  local number, line = self.inside:where(true)
  return number > 0 and self:origin(number, line) or nil
end

---Adds what to try to one of Lua's own messages.
---@param message string
---@return string
function Room:advise(message)
  local global = message:match "nil value %(global '([^']*)'%)"
  local nearest = text.nearest(global, self.known)
  if WITHHELD[global] then
    return ("%s; content runs in a sandbox, which has no %s"):format(message, global)
  elseif nearest then
    return ('%s; did you mean "%s"?'):format(message, nearest)
  elseif global and message:find "^attempt to call" then
    return ("%s; the words of a plan are %s"):format(message, table.concat(WORDS, ", "))
  end
  for _, slip in ipairs(SYNTAX_SLIPS) do
    if message:find(slip.sign) then
      return message .. "; " .. slip.advice
    end
  end
  return message
end

---Passes on the results of a visit, or throws its fault.
---@param name string what was called, or ""
---@param start? morphogen.Origin where it was declared
---@param succeeded boolean
---@return any ...
function Room:settle(name, start, succeeded, ...)
  if succeeded then
    return ...
  end
  local cause, fault, number, line = ...
  if fault == "callback" and not errors.is_failure(cause) then
    error(cause, 0)
  end
  local message = LIMITS[fault] or tostring(cause)
  local own_number, own_line, rest = message:match "^#([0-9][0-9]?[0-9]?[0-9]?):([0-9]+): (.*)"
  if own_number and #own_line < 9 then
    number, line, message = tonumber(own_number, 10), tonumber(own_line, 10), rest
  end
  local origin = number == 0 and start or self:origin(number, line)
  local problem = problems.new(origin, name, "", self:advise(message))
  local is_too_large = LIMITS[fault] or errors.is_failure(cause) and cause.name == "too_large"
  problem.name = is_too_large and "too_large" or problem.name
  problems.throw { problem }
end

local function refuse_late_include()
  errors.fail("bad_content", "include belongs at the top of a file, not in a function called later")
end

local function refuse_expired()
  errors.fail("bad_content", "this function was kept from an earlier call; use the one that this call was given")
end

-- What a visit finds in place of a host function that was lent to an earlier one.
local EXPIRED = {
  __index = function()
    return refuse_expired
  end,
}

---A host function that calls one of content's.
---@param number integer
---@return function
function Room:wrap(number)
  local owner = self.owner
  return function(...)
    local host = { functions = setmetatable({}, self.lasting), fetch = refuse_late_include }
    return self:settle(owner.name, owner.origin, self.inside:call(host, number, ...))
  end
end

---@param path string
---@param source string
---@return integer
function Room:add_source(path, source)
  self.sources[#self.sources + 1] = { path = path, text = source, root = self.root, reader = self.reader }
  self.numbers[path], self.size = #self.sources, self.size + #source
  return #self.sources
end

---Reads a file of the mod, once. Throws a failure.
---@param path string
---@return integer number
---@return string source
function Room:fetch(path)
  if not self.numbers[path] then
    local source = errors.need(folder.read_source(self.reader, path)) --[[@as string]]
    if #self.sources == MOST_FILES or self.size + #source > LARGEST_MOD then
      errors.fail("too_large", "a mod may have at most %d files, and %d bytes in all", MOST_FILES, LARGEST_MOD)
    end
    self:add_source(path, source)
  end
  return self.numbers[path], self.sources[self.numbers[path]].text
end

---The file that `include` names, from the file that calls it. Throws a failure.
---@param relative string
---@return string
function Room:resolve(relative)
  local path, problem = folder.resolve(self.reader, self.root, self:where().file, relative)
  if not path or not path:find "%.lua$" then
    errors.fail("bad_content", "include: %s", problem or (text.show(relative) .. " must end in .lua"))
  end
  return path --[[@as string]]
end

---Runs a file, unless it has run already.
---@param path string
---@param is_wanted? boolean whether to bring out its value, or only whether that is a table
---@return any
function Room:run(path, is_wanted)
  local host, has_started = { functions = setmetatable({}, self.lasting) }, false
  function host.wrap(number)
    return self:wrap(number)
  end
  -- The first request is the host's own, and every later one is content's.
  function host.fetch(relative)
    local wanted = has_started and self:resolve(relative) or path
    has_started = true
    return self:fetch(wanted)
  end
  local number = self:fetch(path)
  return self:settle("", self:origin(number, 1), self.inside:run(host, path, is_wanted))
end

---Gives content its globals: the words of a plan, and these functions of the host.
---@param globals table<string, function>
function Room:furnish(globals)
  self.known = tables.append(tables.joined(LIBRARY, WORDS), text.sorted_keys(globals))
  assert(self.inside:furnish({ functions = self.lasting.__index }, WORDS, globals))
end

---@param sandbox any
---@param reader morphogen.Reader
---@param root string
---@return morphogen.Room
function room.new(sandbox, reader, root)
  return setmetatable({
    inside = sandbox:room(),
    reader = reader,
    root = root,
    sources = {},
    numbers = {},
    size = 0,
    lasting = { __index = setmetatable({}, EXPIRED) },
    owner = { name = "" },
  }, Room)
end

return room
