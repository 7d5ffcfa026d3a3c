local color = require "morphogen.support.color"
local core = require "morphogen.core"
local schema = require "morphogen.support.schema"
local support = require "spec.helpers"
local tables = require "morphogen.support.tables"

local draws = 0
local function pick(list)
  draws = draws + 1
  return list[1 + core.random.key("schema", draws) % #list]
end

local ODD_VALUES = { 0, 1, 2.0, 2.5, -7, 1e300, 0 / 0, "a", "z", "#12", true, false, print, {}, { [2] = 1 }, { a = 1 } }

-- Each with a value that it takes.
local LEAVES = {
  { schema.number(0, 3), 2.5 },
  { schema.integer(0, 3), 2.0 },
  { schema.string, "a" },
  { schema.boolean, false },
  { schema.choice { "a", "b" }, "b" },
  { schema.numbers(2, 0, 3), { 1, 2.5 } },
  { color.shape, { 0.5, 0.1, 30 } },
}

-- Each makes a schema from two others, and then a value for it from values for those.
local COMPOUNDS = {
  {
    function(a)
      return schema.list(a, 1, 2)
    end,
    function(a)
      return { a, a }
    end,
  },
  {
    schema.map,
    function(a)
      return { x = a, y = a }
    end,
  },
  {
    function(a, b)
      return schema.either(a, b)
    end,
    function(a, b)
      return pick { a, b }
    end,
  },
  {
    function(a, b, default)
      return schema.record { a = a, b = schema.optional(b, default), c = schema.optional(a) }
    end,
    function(a, b)
      return pick { { a = a }, { a = a, b = b }, { a = a, c = a } }
    end,
  },
}

local function without_quick_path(wanted)
  local copy = tables.copy(wanted)
  copy.quick, copy.bounds = nil, nil
  return copy
end

-- A random schema, its twin with no quick path at any depth, and a value made for it.
local function draw_schema(depth)
  if depth == 0 then
    local wanted, value = table.unpack(pick(LEAVES))
    return wanted, without_quick_path(wanted), value
  end
  local make_schema, make_value = table.unpack(pick(COMPOUNDS))
  local a, slow_a, value_a = draw_schema(depth - 1)
  local b, slow_b, value_b = draw_schema(pick { 0, depth - 1 })
  local slow = without_quick_path(make_schema(slow_a, slow_b, value_b))
  return make_schema(a, b, value_b), slow, make_value(value_a, value_b)
end

-- A copy with one value somewhere inside it replaced, added or removed.
local function spoiled(value)
  if type(value) ~= "table" or pick { true, false, false, false } then
    return pick(ODD_VALUES)
  end
  local copy, key = tables.copy(value), pick { 1, 2, 3, "a", "b", "x" }
  copy[key] = spoiled(copy[key])
  if pick { true, false, false, false } then
    copy[key] = nil
  end
  return copy
end

-- Unlike `assert.same`, this tells 2 from 2.0.
local function spell(value)
  if type(value) ~= "table" then
    return tostring(value)
  end
  local fields = {}
  for key, item in pairs(value) do
    fields[#fields + 1] = key .. "=" .. spell(item)
  end
  table.sort(fields)
  return "{" .. table.concat(fields, ",") .. "}"
end

local function verdict(wanted, value)
  local mistakes = {}
  local checked = schema.check(wanted, value, "", function(path, problem)
    mistakes[#mistakes + 1] = path .. ": " .. problem
  end)
  return mistakes[1] and table.concat(mistakes, "\n") or spell(checked), not mistakes[1]
end

describe("a schema", function()
  it("says what keeps a table from being the list that it wants", function()
    local corners = schema.optional(schema.list(schema.vector, 2, 2))
    local advice = "; list the items in order, with no names: each is a list of 3 numbers"
    local named = { low = { 0, 0, 0 }, high = { 1, 1, 1 } }
    assert.equal(': expected a list, got a table with the field "high"' .. advice, (verdict(corners, named)))
    assert.equal(": expected a list, got a list with no item 1" .. advice, (verdict(corners, { [2] = named.low })))
    assert.equal(
      "[2]: expected a list of 3 numbers, got a list of 2 items",
      (verdict(corners, { named.low, { 1, 1 } }))
    )
    assert.equal(": expected a number, got a list of 1 item", (verdict(schema.number(), { 1 })))
  end)

  it("gives the same value or the same mistakes without its quick checks, for random schemas and values", function()
    local cases, valid = support.sweep(3000, 100000), 0
    for _ = 1, cases do
      local both, slow, value = draw_schema(pick { 0, 1, 2, 3 })
      value = pick { value, spoiled(value) }
      local expected, is_valid = verdict(slow, value)
      assert.equal(expected, (verdict(both, value)), spell(value))
      valid = valid + (is_valid and 1 or 0)
    end
    assert.near(0.5, valid / cases, 0.2)
  end)
end)
