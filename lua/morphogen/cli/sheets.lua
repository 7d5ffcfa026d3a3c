-- The options that `sheet` and `watch` share.
local errors = require "morphogen.support.errors"
local inputs = require "morphogen.cli.inputs"
local text = require "morphogen.support.text"

local sheets = {}

-- These pass to `mg.sheet` under the same names.
local PASSED = "show count seed wildness age days quality size columns yaw pitch clip time title frames threads"

---@param command any
function sheets.add_options(command)
  local function option(name, value, help, convert)
    return command:option(name, help):argname(value):convert(convert or inputs.number)
  end
  local kinds = "individuals, tags, spread, sweep, ages, family, growth, sides or clip. By default, what suits SUBJECT."
  option("--show", "KIND", kinds, inputs.name)
  command:option("--gene", "Sweep a gene; two make a grid."):argname("NAME[=FROM:TO]"):target("genes"):count "*"
  option("-n --count", "N", "How many individuals, steps or children.")
  option("--seed", "N", "Of the first individual; 1 by default.", inputs.seed)
  command:option("--tag", "Choose a chromosome's tag."):argname("CHROMOSOME=TAG"):target("tags"):count "*"
  option("--vary", "CHROMOSOME", "Let this differ from cell to cell, where all else is held.", inputs.name):count "*"
  option("--wildness", "W", "From 0 to 1: how far past their tags' ranges genes may go.")
  option("--age", "A", "baby, teen, adult, or a number from 0 to 2.", inputs.number_or_name)
  option("--days", "N", "How long plants grow.")
  option("--quality", "Q", "low, medium (the default) or high.", inputs.name)
  option("--size", "N", "Each picture's side in pixels.")
  option("--columns", "N", "Pictures in a row.")
  option("--yaw", "DEGREES", "Degrees round each model, from its front.")
  option("--pitch", "DEGREES", "Degrees above each model.")
  option("--clip", "NAME", "Pose creatures by this clip. With no --time, show its frames.", inputs.name)
  option("--time", "SECONDS", "The moment of the clip.")
  option("--title", "TEXT", "The sheet's heading.", tostring)
  option("--frames", "N", "Of each turntable on a page; 12 by default, and 0 for none.")
  inputs.add_threads(command)
end

---@param word string "earLength" or "earLength=0.1:0.3"
---@return table
local function read_gene(word)
  local name, from, to = word:match "^([^=]+)=([^:]*):([^:]*)$"
  if not word:find "=" then
    return { name = word }
  elseif not name or not tonumber(from) or not tonumber(to) then
    errors.raise("--gene: expected NAME or NAME=FROM:TO, such as feed=0.02:0.06, got %s", text.show(word))
  end
  return { name = name, from = tonumber(from), to = tonumber(to) }
end

---@param arguments table
---@param subject any
---@return table options for `mg.sheet`
function sheets.options(arguments, subject)
  local options = { of = subject, tags = inputs.tags(arguments.tags, "--tag") }
  for name in PASSED:gmatch "[a-z]+" do
    options[name] = arguments[name]
  end
  options.vary = arguments.vary[1] and arguments.vary
  for i, word in ipairs(arguments.genes) do
    options.genes = options.genes or {}
    options.genes[i] = read_gene(word)
  end
  return options
end

return sheets
