-- The command line. Results go to standard output and all else to standard error.
local argparse = require "argparse"
local console = require "morphogen.cli.console"
local errors = require "morphogen.support.errors"
local mg = require "morphogen"
local text = require "morphogen.support.text"

local cli = {}

---A file of cli/commands. `run` throws a failure for bad data and raises for bad usage.
---@class morphogen.Command
---@field summary string
---@field example string one command a line
---@field configure fun(command: any) adds the arguments to an argparse command
---@field run fun(mg: table, arguments: table): integer? the exit status; 0 by default
---@field loads_mods? boolean the command sees to `arguments.mods` itself

local COMMANDS =
  { "hatch", "breed", "show", "grow", "pattern", "list", "sheet", "check", "watch", "new", "bake", "bodies" }

local BAD_DATA, BAD_USAGE, INTERRUPTED = 1, 2, 130

---@param name string
---@return morphogen.Command
local function load_command(name)
  for _, known in ipairs(COMMANDS) do
    if name == known then
      return (require("morphogen.cli.commands." .. name))
    end
  end
  return errors.raise("unknown command %s; %s", text.show(name), text.advice(name, COMMANDS))
end

---@return string
local function overview()
  local lines =
    { "Usage: morphogen COMMAND [--mod PATH]... [OPTIONS]", "", "Creatures and plants from small genomes.", "" }
  for _, name in ipairs(COMMANDS) do
    lines[#lines + 1] = ("   %-9s %s"):format(name, load_command(name).summary)
  end
  lines[#lines + 1] = "\nEach command has its own --help. The exit status is 1 for bad data and 2 for bad usage."
  lines[#lines + 1] = "\nExample:\n   morphogen hatch --seed 1 -o pet.glb -o pet.png"
  return table.concat(lines, "\n")
end

---argparse would take the -30 of `--yaw -30` for an option, so it is given `--yaw=-30`.
---@param words string[]
---@return string[]
local function join_negatives(words)
  local joined = {}
  for i, word in ipairs(words) do
    if word:find "^%-%.?[0-9]" and i > 1 and words[i - 1]:find "^%-%-[a-z-]+$" then
      joined[#joined] = words[i - 1] .. "=" .. word
    else
      joined[#joined + 1] = word
    end
  end
  return joined
end

---@param name string
---@param command morphogen.Command
---@param words string[]
---@return table arguments
local function parse(name, command, words)
  local examples = "Example:\n   " .. command.example:gsub("\n", "\n   ")
  local parser = argparse("morphogen " .. name, command.summary, examples):help_max_width(100):usage_max_width(100)
  command.configure(parser)
  parser:option("--mod", "Load a content file or a mod folder first."):argname("PATH"):target("mods"):count "*"
  local parsed, arguments = parser:pparse(join_negatives(words))
  if not parsed then
    local problem, suggestions = arguments:gsub("\nDid you mean", "; did you mean")
    errors.raise(
      "%s%s",
      problem:gsub("\n", "; "),
      suggestions == 0 and ("; see morphogen %s --help"):format(name) or ""
    )
  end
  return arguments
end

---@param words string[]
---@return integer? status
local function dispatch(words)
  local name = words[1] == "help" and words[2] or words[1]
  if name == nil then
    io.stderr:write(overview(), "\n")
    return BAD_USAGE
  elseif name == "help" or name == "--help" or name == "-h" then
    return console.print(overview())
  elseif name == "--version" then
    return console.print("morphogen " .. mg.version)
  end

  local command = load_command(name)
  local arguments = parse(name, command, words[1] == "help" and { "--help" } or table.move(words, 2, #words, 1, {}))
  if arguments.mods[1] and not command.loads_mods then
    errors.need(mg.load(arguments.mods)) -- together, so that they may need each other in any order
  end
  return command.run(mg, arguments)
end

---@param problem any
---@return integer status
local function explain(problem)
  local mistake = errors.as_mistake(problem)
  if errors.is_failure(problem) then
    console.complain(problem.message)
    return BAD_DATA
  elseif mistake then
    console.complain(mistake)
    return BAD_USAGE
  elseif tostring(problem):find "interrupted!$" then
    return INTERRUPTED
  elseif problem == "not enough memory" then
    console.complain(problem)
  else
    console.complain("a fault in morphogen itself: " .. tostring(problem):match "[^\n]*")
  end
  return BAD_DATA
end

---@param words string[] the arguments
---@return integer status
function cli.main(words)
  local ok, outcome = pcall(dispatch, words)
  return ok and (outcome or 0) or explain(outcome)
end

return cli
