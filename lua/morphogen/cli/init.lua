-- The command line. Results go to standard output and all else to standard error.
local console = require "morphogen.cli.console"
local errors = require "morphogen.support.errors"
local flags = require "morphogen.cli.flags"
local mg = require "morphogen"
local parser = require "morphogen.cli.parser"
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"

local cli = {}

---@alias morphogen.Arguments table<string, any> the parsed operands and flags of a command, by name

---A file of cli/commands. `run` throws a failure for bad data and raises for bad usage.
---@class morphogen.Command
---@field summary string
---@field examples string[]
---@field operands morphogen.Operand[]
---@field flags table[] each a `morphogen.Flag`, or a list of them with a `title`; --mod is added
---@field run fun(mg: morphogen, arguments: morphogen.Arguments): integer? the exit status; 0 by default
---@field loads_mods? boolean the command loads `arguments.mods` itself

cli.COMMANDS =
  { "hatch", "breed", "show", "grow", "pattern", "list", "sheet", "check", "watch", "new", "bake", "bodies" }

local BAD_DATA, BAD_USAGE, INTERRUPTED = 1, 2, 130

---@param name string
---@return morphogen.Command
local function load_command(name)
  if not tables.set_of(cli.COMMANDS)[name] then
    errors.raise("unknown command %s; %s", text.show(name), text.advice(name, cli.COMMANDS))
  end
  return (require("morphogen.cli.commands." .. name))
end

---@return string
local function overview()
  local lines =
    { "Usage: morphogen COMMAND [--mod PATH]... [OPTIONS]", "", "Creatures and plants from small genomes.", "" }
  for _, name in ipairs(cli.COMMANDS) do
    lines[#lines + 1] = ("   %-9s %s"):format(name, load_command(name).summary)
  end
  lines[#lines + 1] = "\nEach command has its own --help. The exit status is 1 for bad data and 2 for bad usage."
  lines[#lines + 1] = "\nExample:\n   morphogen hatch --seed 1 -o pet.glb -o pet.png"
  return table.concat(lines, "\n")
end

---Separates the command's name from its arguments. Mods may be named before it, and `help NAME` is `NAME --help`.
---@param words string[]
---@return string? name
---@return string[] rest
local function split(words)
  if words[1] == "help" and words[2] then
    return words[2], { "--help" }
  end
  local place = 1
  while words[place] and words[place]:find "^%-%-mod%f[^a-z]" do
    place = place + (words[place] == "--mod" and 2 or 1)
  end
  return words[place], tables.append(tables.slice(words, 1, place - 1), tables.slice(words, place + 1))
end

---Rewords the library's "render: size: ..." as "--size: ...", because the user typed a flag and called no function.
---@param mistake string
---@param command? morphogen.Command
---@return string
local function in_own_terms(mistake, command)
  local problem = mistake:match "^[a-z_]+: (.*)$" or mistake
  local option, rest = problem:match "^([a-z_]+)(: .*)$"
  for _, flag in ipairs(command and parser.flags_of(command) or {}) do
    if flag.name == option then
      return flags.spell(flag) .. rest
    end
  end
  return problem
end

local MOD_KINDS = tables.set_of { "species", "chromosome", "tag", "archetype", "pattern", "grammar", "outfit" }

---An unknown name is often the user's own, from a file that they forgot to name.
---@param problem string
---@return string
local function with_reminder(problem)
  local is_unknown = MOD_KINDS[problem:match 'unknown ([a-z]+) "'] or problem:find "^nothing is called"
  if not is_unknown or #mg.list "mod" > 1 then
    return problem
  end
  return problem .. " (for content of your own, add --mod FILE)"
end

---@param problem any
---@param command? morphogen.Command
---@return integer status
local function explain(problem, command)
  local mistake, missing = errors.as_mistake(problem), tostring(problem):match "module '([a-z]+)' not found"
  if errors.is_failure(problem) then
    console.complain(problem.message)
  elseif mistake then
    console.complain(with_reminder(in_own_terms(mistake, command)))
    return BAD_USAGE
  elseif tostring(problem):find "interrupted!$" then
    return INTERRUPTED
  elseif missing then
    console.complain(("the Lua module %s is not installed; luarocks make installs all that is needed"):format(missing))
  elseif problem == "not enough memory" then
    console.complain(problem)
  else
    console.complain("a fault in morphogen itself: " .. tostring(problem):match "[^\n]*")
  end
  return BAD_DATA
end

---@param name string
---@param command morphogen.Command
---@param words string[]
---@return integer? status
local function run(name, command, words)
  local arguments = parser.parse(name, command, words)
  for _, operand in ipairs(command.operands) do
    local word = operand.takes_mod and arguments[operand.name]
    if word and require("morphogen.cli.sources").kind(word) == "mod" then
      table.insert(arguments.mods, word)
    end
  end
  if arguments.mods[1] and not command.loads_mods then
    errors.need(mg.load(arguments.mods)) -- together, so that they may need each other in any order
  end
  return command.run(mg, arguments)
end

---@param words string[] the arguments
---@return integer status
function cli.main(words)
  local name, rest = split(words)
  local command
  local ok, outcome = pcall(function()
    if name == nil then
      console.note(overview())
      return BAD_USAGE
    elseif name == "help" or name == "--help" or name == "-h" then
      return console.print(overview())
    elseif name == "--bake-worker" then
      return require("morphogen.cli.bake.workers").work(mg, rest[1])
    elseif name == "--version" then
      return console.print("morphogen " .. mg.version)
    end
    command = load_command(name)
    return run(name, command, rest)
  end)
  return ok and (outcome or 0) or explain(outcome, command)
end

return cli
