-- A plan is what a chromosome expresses: a list of words, each a plain table with a `kind`.
--
-- A word's module exports either `shape`, which checks its table, or `fields` and `form` if it is a part. Every part
-- also takes the fields of `morphogen.plan.placement`, and lists the parts that grow from it.
local errors = require "morphogen.support.errors"
local schema = require "morphogen.support.schema"
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"
local vocabulary = require "morphogen.plan.vocabulary"
local work = require "morphogen.support.work"

local plan = {}

plan.MAX_WORDS = 256 -- in one plan, and on one part
plan.MAX_DEPTH = 8

---@class morphogen.Item a checked word
---@field kind string
---@field definition? table whose `express` made it
---@field chromosome? string
---@field [string] any
---@field [integer] morphogen.Item

local KINDS = text.sorted_keys(vocabulary)
local WORDS = schema.list(schema.table, 0, plan.MAX_WORDS)

---@type table<string, morphogen.Shape>
local shapes = {}

---@param kind string
---@return morphogen.Shape
local function shape_of(kind)
  if not shapes[kind] then
    local word = work.load(vocabulary[kind])
    shapes[kind] = word.shape or work.load("morphogen.plan.placement").with(word.fields)
  end
  return shapes[kind]
end

---Whether words of this kind have a form of their own.
---@param kind any
---@return boolean
function plan.is_part(kind)
  return vocabulary[kind] ~= nil and work.load(vocabulary[kind]).form ~= nil
end

---@param item table
---@param child_count integer
---@return table
local function own_fields(item, child_count)
  local fields = tables.copy(item)
  for i = 1, child_count do
    fields[i] = nil
  end
  fields.kind = nil
  return fields
end

-- A gene's range may reach down to nothing. A part with no size is then left out, where a negative one is a mistake.
local SIZES, SMALLEST = { "length", "width", "radius", "scale" }, 1e-3

---@param fields table
local function leave_out_if_sizeless(fields)
  for _, name in ipairs(SIZES) do
    local size = fields[name]
    if type(size) == "number" and size >= 0 and size < (name == "scale" and SMALLEST or 1e-5) then
      fields[name], fields.count = SMALLEST, 0
    end
  end
end

---@param item any
---@param path string
---@param report morphogen.Report
---@param depth integer 0 for a word that stands in the plan itself
---@return morphogen.Item?
local function check_word(item, path, report, depth)
  local kind = type(item) == "table" and item.kind or nil
  if kind == nil then
    report(path, ("expected a word such as sweep { ... }, got %s"):format(text.show(item)))
    return nil
  elseif not vocabulary[kind] then
    report(path, ("unknown word %s; %s"):format(text.show(kind), text.advice(kind, KINDS)))
    return nil
  end

  path = schema.path(path, kind)
  local word = work.load(vocabulary[kind])
  local child_count = (word.form or word.carries_parts) and #item or 0
  if depth > 0 and not word.form then
    report(path, "expected a part, such as a sweep, a blade or a ball")
    return nil
  elseif depth > plan.MAX_DEPTH or child_count > plan.MAX_WORDS then
    report(path, ("parts nest at most %d deep, with at most %d on each"):format(plan.MAX_DEPTH, plan.MAX_WORDS))
    return nil
  end

  local fields = own_fields(item, child_count)
  if word.form then
    leave_out_if_sizeless(fields)
  end
  local checked = schema.check(shape_of(kind), fields, path, report) or {}
  checked.kind = kind
  for i = 1, child_count do
    checked[#checked + 1] = item[i] and check_word(item[i], schema.path(path, i), report, depth + 1) or nil
  end
  work.pause()
  return checked
end

---One part, as a field of another word or of a declaration.
---@type morphogen.Shape
plan.part = {
  expected = "a part such as sweep { ... }",
  accepts = schema.table.accepts,
  clean = function(value, path, report)
    return check_word(value, path, report, 1)
  end,
}

---Throws a failure that points at the definition whose `express` made a word.
---@param definition? table
---@param path string
---@param problem string
---@return any never
function plan.fail(definition, path, problem)
  if not definition then
    return errors.fail("bad_content", "%s: %s", path, problem)
  end
  return work.load("morphogen.content").fail(definition, path, problem)
end

---Returns tidy copies of the words with their defaults filled in, or throws a failure at the first mistake.
---@param items any what an `express` returned
---@param definition? table
---@return morphogen.Item[]
function plan.check(items, definition)
  local function report(path, problem)
    plan.fail(definition, path, problem)
  end
  if type(items) ~= "table" or items.kind ~= nil then
    local got = type(items) == "table" and "one word; put braces round it" or text.show(items)
    report("express", "expected a list of words, got " .. got)
  end
  schema.check(WORDS, items, "express", report)

  local checked = {}
  for i, item in ipairs(items) do
    checked[i] = check_word(item, schema.path("express", i), report, 0)
    checked[i].definition = definition
  end
  return checked
end

return plan
