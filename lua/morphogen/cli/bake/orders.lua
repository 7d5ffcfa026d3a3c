-- Reads what to bake. An order's file name depends on nothing but its own line, so lists can be split any way.
local console = require "morphogen.cli.console"
local core = require "morphogen.core"
local inputs = require "morphogen.cli.inputs"
local open_lines = require "morphogen.cli.bake.lines"
local rows = require "morphogen.cli.bake.rows"
local sources = require "morphogen.cli.sources"
local stored = require "morphogen.genome.stored"
local text = require "morphogen.support.text"

local orders = {}

---@class morphogen.Order
---@field name string of its files
---@field where string for messages
---@field seed? integer|string
---@field code? string

local LONGEST_RUN = 1000000
local LARGEST_WHOLE_LIST = 1 << 30 -- bytes

-- The names of a longer run's seeds are not remembered one by one, since its two ends tell them.
local LONGEST_REMEMBERED_RUN = 1000

-- A name like this stays in its folder on any system, is not hidden, and is not taken for a flag.
local FILE_NAME = '^[^\0-\31/\\:*?"<>|.-][^\0-\31/\\:*?"<>|]*$'

local NOT_UTF8 = 'is not UTF-8; save the file as UTF-8, which a spreadsheet calls "CSV UTF-8"'

---@class morphogen.OrderBook
---@field mg morphogen
---@field run morphogen.BakeRun takes the orders
---@field prefix string of the names of seeds
---@field named table<string, string> for each name in lower case, a digest of its code or seed, and then its place
---@field long_runs { first: integer, last: integer, where: string }[]
---@field lines? morphogen.Lines of the list that is being read
local Book = {}
Book.__index = Book

---@param order { seed: integer|string?, code: string? }
---@return string
local function digest_of(order)
  return core.random.digest(order.code or type(order.seed) .. order.seed)
end

---The order that already has a name, if one does.
---@param name string in lower case
---@return string? digest
---@return string? where
function Book:holder_of(name)
  if self.named[name] then
    return self.named[name]:match "^([^ ]+) (.*)$"
  end
  local seed = name:sub(1, #self.prefix) == text.lower(self.prefix) and inputs.seed(name:sub(#self.prefix + 1))
  for _, run in ipairs(math.type(seed or "") and self.long_runs or {}) do
    if seed >= run.first and seed <= run.last and name:sub(#self.prefix + 1) == tostring(seed) then
      return digest_of { seed = seed or nil }, run.where
    end
  end
  return nil
end

---@param order morphogen.Order
---@param left_in_run? integer how many seeds of its run follow it
---@param is_of_long_run? boolean
function Book:add(order, left_in_run, is_of_long_run)
  local name = text.lower(order.name)
  local digest, where = self:holder_of(name)
  if not digest then
    self.named[name] = not is_of_long_run and digest_of(order) .. " " .. order.where or nil
    self.run:take(order, (left_in_run or 0) + (self.lines and self.lines:left() or 0))
  elseif digest ~= digest_of(order) then
    self.run:refuse(order.where, ("the name %s is taken by %s"):format(order.name, where))
  end
end

---@param seed integer|string
---@param name? string
---@param where string
---@return morphogen.Order
function Book:seed_order(seed, name, where)
  local label = math.type(seed) and tostring(seed) or "seed-" .. core.random.digest(seed)
  return { name = name or self.prefix .. label, seed = seed, where = where }
end

---@param first integer
---@param last integer
---@param name? string
---@param where string
function Book:add_run(first, last, name, where)
  if name or last < first or last - (first + 0.0) >= LONGEST_RUN then
    return self.run:refuse(where, ("a run of seeds rises, has at most %d, and takes no name"):format(LONGEST_RUN))
  end
  local is_long = last - first > LONGEST_REMEMBERED_RUN
  for seed = first, last do
    self:add(self:seed_order(seed, nil, where), last - seed, is_long)
  end
  if is_long then
    table.insert(self.long_runs, { first = first, last = last, where = where })
  end
end

---@param code string
---@param name? string
---@param where string
function Book:add_code(code, name, where)
  local genome, message = self.mg.decode(code)
  if genome then
    name = name or genome:species():gsub(":", "_") .. "-" .. core.random.digest(genome:encode())
    self:add { name = name, code = genome:encode(), where = where }
  elseif sources.is_code(code) then
    self.run:refuse(where, message --[[@as string]])
  elseif not utf8.len(code) then
    self.run:refuse(where, "this line " .. NOT_UTF8)
  else
    self.run:refuse(where, "expected a code, or seeds as in 7, 1..9 or seed:Bramble, got " .. text.show(code))
  end
end

---@param row morphogen.ListRow
---@param where string
function Book:add_row(row, where)
  local name, item = row.name ~= "" and row.name or nil, row.item
  if not item then
    return self.run:refuse(where, row.problem --[[@as string]])
  end
  local first, last = item:match "^(%-?[0-9]+)%.%.(%-?[0-9]+)$"
  first, last = first and math.tointeger(tonumber(first)), last and math.tointeger(tonumber(last))
  local is_seed = math.type(inputs.seed(item)) or item:find "^seed:."
  if not utf8.len(name or "") or is_seed and not utf8.len(item) then
    self.run:refuse(where, "this line " .. NOT_UTF8)
  elseif name and not name:find(FILE_NAME) then
    local advice = 'leave out / \\ : * ? " < > |, and start with neither . nor -'
    self.run:refuse(where, ("%s cannot name a file; %s"):format(text.show(name), advice))
  elseif first and last then
    self:add_run(first, last, name, where)
  elseif is_seed then
    self:add(self:seed_order(inputs.seed((item:gsub("^seed:", ""))), name, where))
  else
    self:add_code(item, name, where)
  end
end

---Why a file can be no list at all, so that it is refused once and not line by line.
---@param start string its first bytes
---@param message string why it is not a genome
---@return string?
local function why_no_list(start, message)
  if start:find "^PK\3\4" or start:find "^\208\207\17\224" then
    return 'this is a workbook; save its sheet as "CSV UTF-8"'
  elseif start:find "^\154" or stored.kind_of_save(start) or start:find "^[\t-\r ]*{[\t-\r ]*\n" then
    return message
  end
  return start:find("\0", 1, true) and "this file " .. NOT_UTF8
end

---A list of lines, or else one genome in any form.
---@param path string
function Book:add_list(path)
  local input <close> = sources.open(path)
  if path == "-" and core.platform.is_terminal(0) then
    console.note "Type codes or seeds, one a line, and then Ctrl+D."
  end
  local lines, start = open_lines(input, LARGEST_WHOLE_LIST)
  local whole, message = self.mg.decode(start)
  local problem = not whole and why_no_list(start, message --[[@as string]])
  if whole and lines.is_drained then
    return self:add_code(start, nil, input.name)
  elseif problem then
    return self.run:refuse(input.name, problem)
  end
  self.lines = lines
  rows.each(lines, function(row, number)
    self:add_row(row, ("%s:%d"):format(input.name, number))
  end, function(note, number)
    console.complain(("%s:%d: %s"):format(input.name, number, note))
  end)
  self.lines = nil
end

---@param word string
---@return boolean
local function is_list(word)
  local is_seeds, looks_like_path = word:find "^[0-9.-]*[0-9]$", word:find "^[^=:]*$" and word:find "[./\\]"
  return word == "-" or not is_seeds and (core.platform.real_path(word) or looks_like_path) ~= nil
end

---Hands each order to a run as soon as it has been read.
---@param mg morphogen
---@param words string[] files of lines, "-", or the lines themselves
---@param run morphogen.BakeRun
function orders.read(mg, words, run)
  for _, word in ipairs(words) do
    -- A mistyped path is reported before anything is baked.
    local _ <close> = is_list(word) and not core.platform.real_path(word) and sources.open(word)
  end
  local prefix = run.settings.options.species:gsub(":", "_") .. "-"
  local book = setmetatable({ mg = mg, run = run, prefix = prefix, named = {}, long_runs = {} }, Book)
  for number, word in ipairs(words[1] and words or { "-" }) do
    if is_list(word) then
      book:add_list(word)
    else
      book:add_row(rows.read(word), "argument " .. number)
    end
  end
end

return orders
