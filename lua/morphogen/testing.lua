-- Assertions for a modder's own specs. Each is a function here, and under busted also `assert.NAME`.
-- Debian's busted starts Lua 5.1, so this file keeps to its syntax and first lets the library refuse it in plain words.
require "morphogen"

local check = require "morphogen.check"
local errors = require "morphogen.support.errors"
local findings = require "morphogen.check.findings"
local morphogen = require "morphogen"
local names = require "morphogen.content.names"
local schema = require "morphogen.support.schema"
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"
local trial = require "morphogen.check.trial"
local value = require "morphogen.genome.value"

---@class morphogen.testing
---@field mod_is_sound fun(path: string|string[], options?: { allow?: string[], mods?: string[] })
---@field keeps_saves fun(path: string|string[], old_path: string|string[])
---@field builds fun(genome: morphogen.Genome)
---@field within_budget fun(genome: morphogen.Genome)
---@field round_trips fun(genome: morphogen.Genome)
---@field has_tags fun(genome: morphogen.Genome, tags: table<string, string>)
local testing = {}

local OPTIONS = schema.record {
  allow = schema.optional(schema.list(schema.string), {}),
  mods = schema.optional(schema.list(schema.string)),
}

---A fresh `mg` with the mods loaded, or an error with all their mistakes.
---@param path string|string[]
---@return morphogen
function testing.load(path)
  local mg = morphogen.new()
  local loaded, message = mg.load(path)
  return loaded and mg or error(message, 2)
end

---Genomes at the extremes of a tag's ranges: all low, all high, and some mixtures.
---@param mg morphogen
---@param name string such as "critter.ears.rabbit"
---@return morphogen.Genome[]
function testing.corners(mg, name)
  local world = type(mg) == "table" and (getmetatable(mg) or {}).world or nil --[[@as morphogen.World]]
  if not world then
    errors.raise("corners: expected an mg, got %s", text.show(mg))
  end
  return mg.corners(name)
end

-- Each gives what is wrong, a line each.
local COMPLAINTS = {}

function COMPLAINTS.mod_is_sound(path, options)
  options = schema.options(OPTIONS, options, "mod_is_sound")
  local is_allowed, lines = tables.set_of(options.allow), {}
  local paths = schema.argument(names.list, path, "mod_is_sound")
  for _, finding in ipairs(check.run(morphogen.new(), paths, { mods = options.mods }).findings) do
    if finding.severity == "error" or (finding.severity == "warning" and not is_allowed[finding.kind]) then
      lines[#lines + 1] = findings.format(finding)
    end
  end
  return lines
end

function COMPLAINTS.keeps_saves(path, old_path)
  local found, lines = findings.new(), {}
  local old, new = getmetatable(testing.load(old_path)).world, getmetatable(testing.load(path)).world
  require("morphogen.check.saves").compare(found, old, new)
  for _, finding in ipairs(found:sorted()) do
    lines[#lines + 1] = finding.severity == "error" and findings.format(finding) or nil
  end
  return lines
end

function COMPLAINTS.builds(genome)
  value.open(genome, "builds")
  local outcome, message = errors.try(trial.run, genome, {})
  return outcome and outcome.warnings or { message }
end

function COMPLAINTS.within_budget(genome)
  value.open(genome, "within_budget")
  local model, message = genome:build()
  if not model then
    return { message }
  end
  local overruns = trial.overruns(model, true)
  model:close()
  return overruns
end

function COMPLAINTS.round_trips(genome)
  local world, lines = value.open(genome, "round_trips"), {}
  for _, form in ipairs { "text", "binary", "json" } do
    local copy = require("morphogen.genome").decode(world, genome:encode(form))
    lines[#lines + 1] = copy ~= genome and ("its %s form reads back as another genome"):format(form) or nil
  end
  return lines
end

function COMPLAINTS.has_tags(genome, expected)
  value.open(genome, "has_tags")
  local actual, lines = genome:tags(), {}
  for _, name in ipairs(text.sorted_keys(schema.argument(schema.map(schema.string), expected, "has_tags"))) do
    if actual[name] ~= expected[name] then
      lines[#lines + 1] = ("%s: expected %s, got %s"):format(name, text.show(expected[name]), text.show(actual[name]))
    end
  end
  return lines
end

local luassert = package.loaded.luassert

for name, complaints in pairs(COMPLAINTS) do
  testing[name] = function(...)
    local lines = complaints(...)
    if lines[1] then
      error(("%s:\n%s"):format(name, table.concat(lines, "\n")), 2)
    end
  end
  if luassert then
    luassert:register("assertion", name, function(state, arguments)
      local lines = complaints(table.unpack(arguments, 1, arguments.n))
      state.failure_message = ("%s:\n%s"):format(name, lines[1] and table.concat(lines, "\n") or "nothing is wrong")
      return lines[1] == nil
    end)
  end
end

return testing
