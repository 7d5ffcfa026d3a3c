-- Finds Lua's `^` in content. It calls the C library's pow, whose last bits differ from one machine to the next.
local powers = {}

---Where the comment or string that starts at `at` ends, if one does.
---@param source string
---@param at integer
---@return integer?
local function skip(source, at)
  local level = source:match("^%-%-%[(=*)%[", at) or source:match("^%[(=*)%[", at)
  if level then
    return select(2, source:find("]" .. level .. "]", at, true)) or #source
  elseif source:find("^%-%-", at) then
    return (source:find("\n", at, true) or #source + 1) - 1
  end
  local quote = source:match("^['\"]", at)
  local stop = quote and source:find("[\\" .. quote .. "]", at + 1)
  while stop and source:sub(stop, stop) == "\\" do
    stop = source:find("[\\" .. quote .. "]", stop + 2)
  end
  return stop
end

---The lines that use `^` outside strings and comments. In a formula it is the project's own, and safe.
---@param source string
---@return integer[]
function powers.lines(source)
  local lines, line, counted = {}, 1, 0
  local at = source:find "[-[\"'^]"
  while at do
    if source:sub(at, at) == "^" then
      line, counted = line + select(2, source:sub(counted + 1, at):gsub("\n", "")), at
      lines[#lines + 1] = lines[#lines] ~= line and line or nil
    end
    at = source:find("[-[\"'^]", (skip(source, at) or at) + 1)
  end
  return lines
end

return powers
