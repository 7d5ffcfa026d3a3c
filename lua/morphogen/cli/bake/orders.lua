-- Reads what to bake. An order's file name depends on nothing but its own line, so lists can be split any way.
local core = require "morphogen.core"
local errors = require "morphogen.support.errors"
local files = require "morphogen.support.files"
local inputs = require "morphogen.cli.inputs"
local text = require "morphogen.support.text"

local orders = {}

---@class morphogen.Order
---@field name string of its files
---@field where string for messages
---@field seed? integer|string
---@field code? string

local LONGEST_RUN = 1000000

---@class morphogen.OrderBook
---@field mg table
---@field species string for seeds
---@field list morphogen.Order[]
---@field named table<string, morphogen.Order>
---@field refuse fun(where: string, problem: string)
local Book = {}
Book.__index = Book

---@param order morphogen.Order
function Book:add(order)
  local twin = self.named[text.lower(order.name)]
  if not twin then
    self.list[#self.list + 1], self.named[text.lower(order.name)] = order, order
  elseif twin.seed ~= order.seed or twin.code ~= order.code then
    self.refuse(order.where, ("the name %s is taken by %s"):format(order.name, twin.where))
  end
end

---@param seed integer|string
---@param name? string
---@param where string
function Book:add_seed(seed, name, where)
  local label = math.type(seed) and tostring(seed) or "seed-" .. core.digest(seed)
  self:add { name = name or self.species:gsub(":", "_") .. "-" .. label, seed = seed, where = where }
end

---A seed, a run of seeds or a code, perhaps after "NAME=".
---@param line string
---@param where string
function Book:add_line(line, where)
  local name, rest = line:match "^([0-9A-Za-z_][0-9A-Za-z_.-]*)[ \t]*=[ \t]*(.+)$"
  local item = rest or line
  local first, last = item:match "^(%-?[0-9]+)%.%.(%-?[0-9]+)$"
  first, last = first and math.tointeger(tonumber(first)), last and math.tointeger(tonumber(last))
  if first and last then
    if name or last < first or last - (first + 0.0) >= LONGEST_RUN then
      return self.refuse(where, ("a run of seeds rises, has at most %d, and takes no name"):format(LONGEST_RUN))
    end
    for seed = first, last do
      self:add_seed(seed, nil, where)
    end
  elseif math.type(inputs.seed(item)) or item:find "^seed:." then
    self:add_seed(inputs.seed((item:gsub("^seed:", ""))), name, where)
  else
    local genome, message = self.mg.decode(item)
    if not genome then
      return self.refuse(
        where,
        item:find "mg" and message or ("expected a code or a seed, got %s"):format(text.show(item))
      )
    end
    name = name or genome:species():gsub(":", "_") .. "-" .. core.digest(genome:encode())
    self:add { name = name, code = genome:encode(), where = where }
  end
end

---@param list string
---@param source string for messages
function Book:add_list(list, source)
  local whole = not list:find "^[0-9]" and self.mg.decode(list)
  if whole then
    return self:add_line(whole:encode(), source)
  end
  local number = 0
  for line in list:gsub("^\239\187\191", ""):gsub("\r\n?", "\n"):gmatch "([^\n]*)\n?" do
    local first = line:find "[^ \t]"
    number = number + 1
    if first and line:sub(first, first) ~= "#" then
      self:add_line(line:match("^.*[^ \t]", first), ("%s:%d"):format(source, number))
    end
  end
end

---@param mg table
---@param words string[] files of lines, "-", or the lines themselves
---@param species string
---@param refuse fun(where: string, problem: string)
---@return morphogen.Order[]
function orders.read(mg, words, species, refuse)
  local book = setmetatable({ mg = mg, species = species, list = {}, named = {}, refuse = refuse }, Book)
  for number, word in ipairs(words[1] and words or { "-" }) do
    local is_seeds = word:find "^[0-9.-]*[0-9]$"
    if word == "-" then
      book:add_list(io.stdin:read "a" or "", "standard input")
    elseif not is_seeds and (core.real_path(word) or word:find "^[^=:]*[./][^=:]*$") then
      local file <close>, reason = io.open(word, "rb") -- not the library's reader, so that a pipe will do
      local list = file and file:read "a"
      book:add_list(list or errors.fail("unreadable", "cannot read %s", reason or files.show(word)), files.show(word))
    else
      book:add_line(word, "argument " .. number)
    end
  end
  return book.list
end

return orders
