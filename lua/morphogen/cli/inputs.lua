-- Reads what users type: seeds, numbers, names, tags and codes.
local console = require "morphogen.cli.console"
local core = require "morphogen.core"
local errors = require "morphogen.support.errors"
local files = require "morphogen.support.files"
local names = require "morphogen.content.names"
local text = require "morphogen.support.text"

local inputs = {}

local MOST_STORED_BYTES = 16 * 1024 * 1024

---@param word string
---@return string
local function trim(word)
  return word:match "^[ \t]*(.-)[ \t]*$"
end

---An argparse converter for a finite number.
---@param word string
---@return number?
---@return string? problem
function inputs.number(word)
  local number = tonumber(word)
  if not number or math.abs(number) == math.huge then
    return nil, ("expected a number, got %s"):format(text.show(word))
  end
  return number
end

---An argparse converter for a number where the word is one, such as an age that may also have a name.
---@param word string
---@return number|string
function inputs.number_or_name(word)
  return tonumber(word) or inputs.name(word)
end

---A name as content writes it, so that `Rabbit` and `tropical fish` are understood.
---@param word string
---@return string
function inputs.name(word)
  return names.tidy(trim(word))
end

---An argparse converter for a seed: an integer where the word is one, and otherwise the word.
---@param word string
---@return integer|string
function inputs.seed(word)
  return word:find "^%-?[0-9]+$" and math.tointeger(tonumber(word)) or word
end

---Adds --seed to a command.
---@param command any
function inputs.add_seed(command)
  command
    :option("--seed", "An integer or a word. By default one is picked and reported.")
    :argname("N")
    :convert(inputs.seed)
end

---Adds --threads to a command. Unlike the library, the command line uses every core.
---@param command any
function inputs.add_threads(command)
  local option = command:option("--threads", "How many threads to use; all by default."):argname "N"
  option:convert(inputs.number):default(tostring(core.processors())):show_default(false)
end

---Calls `action` with the given seed, or else with a new one, which is reported once it has served.
---@param given? integer|string
---@param action fun(seed: integer|string)
function inputs.with_seed(given, action)
  local seed = given or core.key(os.time(), math.floor(core.clock() * 1e9), tostring {}) % 1000000
  action(seed)
  if not given then
    console.note("seed " .. seed)
  end
end

---The table that words such as "ears=rabbit" stand for. The library tries each name as typed, and then tidied.
---@param words string[]
---@param option string for messages
---@return table<string, string>
function inputs.tags(words, option)
  local tags = {}
  for _, word in ipairs(words) do
    local chromosome, tag = word:match "^([^=]+)=(.+)$"
    if not chromosome then
      errors.raise("%s: expected CHROMOSOME=TAG, such as ears=rabbit, got %s", option, text.show(word))
    end
    tags[trim(chromosome)] = trim(tag)
  end
  return tags
end

---The bytes that an argument stands for: standard input for "-", a file's if it names one, or else itself.
---@param word string
---@return string
function inputs.stored(word)
  if word == "-" then
    return io.stdin:read(MOST_STORED_BYTES) or ""
  elseif core.real_path(word) or word:find "[/\\]" or word:find "%.[a-z]+$" and #word < 200 then
    return errors.need(files.read(files.disk, word, MOST_STORED_BYTES))
  end
  return word
end

---@param mg table
---@param word string a code, a file that holds one, or "-"
---@return any genome
function inputs.genome(mg, word)
  return errors.need(mg.decode(inputs.stored(word)))
end

return inputs
