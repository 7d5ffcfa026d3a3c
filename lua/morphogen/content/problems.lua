-- Messages about content, which all read `file:line: path: what is wrong; what to try`.
local errors = require "morphogen.support.errors"
local files = require "morphogen.support.files"
local text = require "morphogen.support.text"

local problems = {}

---Where something was declared. Through its metatable it also reaches the `morphogen.Source` of its file.
---@class morphogen.Origin
---@field file string
---@field line integer
---@field mod string
---@field text? string
---@field root? string

---@class morphogen.Problem
---@field file string
---@field line integer
---@field path string
---@field problem string
---@field name string the stable name of its failure

local MOST_SHOWN = 100
local LINES_SEARCHED = 300

---@param origin { file: string, line: integer }
---@return string
function problems.place(origin)
  return ("%s:%d"):format(files.show(origin.file), origin.line)
end

---Whether a line sets `key`, as `key =` or `["key"] =`.
---@param line string
---@param key string
---@return boolean
local function sets(line, key)
  local first, last = line:find(key, 1, true)
  return first ~= nil
    and not line:sub(first - 1, first - 1):find "[0-9A-Za-z_]"
    and line:find("^['\"]?%]? *=[^=]", last + 1) ~= nil
end

---The line of a field inside a declaration, as far as the text shows it. Lua keeps no such record.
---@param origin morphogen.Origin
---@param path string
---@return integer
local function line_of(origin, path)
  local next_key = path:gsub("%[[0-9]*%]", ""):gmatch "[^.]+"
  local key, found, number = next_key(), origin.line, 0
  for line in (origin.text or ""):gmatch "[^\n]*\n?" do
    number = number + 1
    local is_past = number > origin.line and line:find "^[a-z_]+[ (]+[\"']"
    if not key or is_past or number > origin.line + LINES_SEARCHED then
      break
    end
    while key and number >= origin.line and sets(line, key) do
      key, found = next_key(), number
    end
  end
  return found
end

---Content can put anything in a message, but a message stays on one line and sends a terminal no commands.
---@param words string
---@return string
function problems.one_line(words)
  return (words:gsub("[\0-\31\127]+", " "))
end

---@param origin morphogen.Origin
---@param name string of the definition, or ""
---@param path string inside it, or ""
---@param problem string
---@return morphogen.Problem
function problems.new(origin, name, path, problem)
  local joint = (name == "" or path == "" or path:sub(1, 1) == "[") and "" or "."
  return {
    file = origin.file,
    line = line_of(origin, path),
    path = problems.one_line(name .. joint .. path),
    problem = problems.one_line(problem),
    name = "bad_content",
  }
end

---@param problem morphogen.Problem
---@return string
function problems.format(problem)
  return ("%s: %s%s"):format(
    problems.place(problem),
    problem.path == "" and "" or problem.path .. ": ",
    problem.problem
  )
end

---@param a morphogen.Problem
---@param b morphogen.Problem
---@return boolean
function problems.before(a, b)
  if a.file ~= b.file then
    return text.before(a.file, b.file)
  elseif a.line ~= b.line then
    return a.line < b.line
  end
  return text.before(a.path .. a.problem, b.path .. b.problem)
end

-- Far past what is shown, but short of what would be slow to gather.
local MOST_GATHERED = 500

---Adds a problem to a list, and gives up on the content once there are hundreds.
---@param list morphogen.Problem[]
---@param origin morphogen.Origin
---@param name string
---@param path string
---@param problem string
function problems.add(list, origin, name, path, problem)
  list[#list + 1] = problems.new(origin, name, path, problem)
  if #list >= MOST_GATHERED then
    problems.throw(list)
  end
end

---Throws one failure with a line for each problem, if there are any. The failure keeps them as `problems`.
---@param list morphogen.Problem[]
function problems.throw(list)
  if #list == 0 then
    return
  end
  table.sort(list, problems.before)
  local lines = {}
  for i = 1, math.min(#list, MOST_SHOWN) do
    lines[i] = problems.format(list[i])
  end
  if #list > MOST_SHOWN then
    lines[#lines + 1] = "and more"
  end
  local _, failure = pcall(errors.fail, list[1].name, "%s", table.concat(lines, "\n"))
  if errors.is_failure(failure) then
    failure.problems = list
  end
  error(failure, 0)
end

return problems
