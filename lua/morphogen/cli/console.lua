-- The two streams of the command line.
local errors = require "morphogen.support.errors"

local console = {}

---Prints a result on standard output.
---@param line string
function console.print(line)
  local written, reason = io.stdout:write(line, "\n")
  if written then
    written, reason = io.stdout:flush()
  end
  if not written then
    errors.fail("unwritable", "cannot write to standard output: %s", reason)
  end
end

---Prints anything that is not a result, on standard error.
---@param message string
function console.note(message)
  io.stderr:write(message, "\n")
end

---A message may quote a stranger's file, so the characters that could command a terminal become spaces.
---@param message string perhaps of several lines, one for each mistake in a mod
function console.complain(message)
  console.note("morphogen: " .. message:gsub("[\0-\9\11-\31\127]", " "):gsub("\n", "\nmorphogen: "))
end

---@param warnings string[]
function console.warn(warnings)
  for _, warning in ipairs(warnings) do
    console.complain("warning: " .. warning)
  end
end

return console
