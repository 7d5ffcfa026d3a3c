-- The fields of a grammar.
local color = require "morphogen.support.color"
local dialects = require "morphogen.grammar.dialects"
local listing = require "morphogen.grammar.listing"
local schema = require "morphogen.support.schema"
local text = require "morphogen.support.text"
local work = require "morphogen.support.work"

local optional = schema.optional

local declaration = {}

declaration.MAX_STEPS = 100000
declaration.MAX_TEXT = 65536 -- bytes in one rule or axiom
declaration.MAX_RULES = 1024 -- in one list
declaration.MAX_LIMIT = 1000000000
local MAX_NAMES = 1024 -- modules, and constants
local MAX_TABLES = 64
local MAX_COLORS = 256
local MAX_NAME = 64

---@type morphogen.Schema
local TEXT = {
  expected = "a string",
  accepts = schema.string.accepts,
  clean = function(value, path, report)
    if #value > declaration.MAX_TEXT then
      report(path, ("expected at most %d bytes, got %d"):format(declaration.MAX_TEXT, #value))
    end
    return value
  end,
}

---@param shape morphogen.Schema a map
---@param most integer
---@return morphogen.Schema
local function at_most(shape, most)
  return {
    expected = shape.expected,
    accepts = shape.accepts,
    clean = function(value, path, report)
      local count = 0
      for _ in pairs(value) do
        count = count + 1
      end
      if count > most then
        report(path, ("expected at most %d names, got %d"):format(most, count))
        return {}
      end
      return schema.check(shape, value, path, report)
    end,
  }
end

---@type morphogen.Schema
local CALL = {
  expected = 'a pair such as { "A(x)", function(x) ... end }',
  accepts = function(value)
    return type(value) == "table" and #value == 2 and type(value[2]) == "function"
  end,
  clean = function(value, path, report)
    return { schema.check(TEXT, value[1], path .. "[1]", report), value[2] }
  end,
}

local RULE_LIST = schema.list(schema.either(TEXT, CALL), 0, declaration.MAX_RULES)

---A list of rules, or one string with a rule on each line.
---@type morphogen.Schema
local RULES = {
  expected = "a list of rules",
  accepts = function(value)
    return type(value) == "string" or schema.table.accepts(value)
  end,
  clean = function(value, path, report)
    if type(value) == "string" then
      return schema.check(TEXT, value, path, report)
    elseif not RULE_LIST.accepts(value) then
      report(path, 'expected a list of rules, as in { "F -> FF", "X -> F[+X]" }')
      return {}
    end
    return schema.check(RULE_LIST, value, path, report)
  end,
}

local NAME_LIST = schema.list(TEXT, 0, MAX_NAMES)

---Names in one string, or in a list.
---@type morphogen.Schema
local NAMES = {
  expected = 'symbols such as "+-F"',
  accepts = schema.either(TEXT, NAME_LIST).accepts,
  clean = function(value, path, report)
    if type(value) == "table" then
      value = table.concat(schema.check(NAME_LIST, value, path, report), " ")
    end
    return schema.check(TEXT, value, path, report)
  end,
}

local AMOUNT = schema.either(schema.number(), TEXT)

declaration.constants = at_most(schema.map(schema.number()), MAX_NAMES)

local BINDING = schema.record {
  doc = optional(schema.string),
  as = optional(schema.string),
  spawn = optional(schema.table),
  turn = optional(AMOUNT),
  scale = optional(schema.choice { "step", "width", "angle" }),
  by = optional(AMOUNT),
  jitter = optional(AMOUNT),
  ball = optional(AMOUNT),
  axis = optional(schema.choice { "x", "y", "z" }),
  world = optional(schema.boolean),
  grammar = optional(schema.either(schema.string, schema.table)),
  parameters = optional(schema.list(schema.string, 0, 31)),
  constants = optional(declaration.constants),
  defaults = optional(schema.list(schema.number(), 0, 31)),
}

local SUBSCRIPT = "\xE2\x82[\x80-\x9C]" -- ₀ to ₜ
local ROLES = { "as", "spawn", "turn", "scale", "jitter", "ball", "grammar" }
local ROLE_OF = { by = "scale", axis = "turn", world = "turn", parameters = "grammar", constants = "grammar" }

---The one thing that a module is bound to do, if any.
---@param binding table
---@return string?
function declaration.role_of(binding)
  for _, role in ipairs(ROLES) do
    if binding[role] ~= nil then
      return role
    end
  end
  return nil
end

---@param name string
---@param binding table
---@param path string
---@param report morphogen.Report
local function check_binding(name, binding, path, report)
  local is_long = name:gsub(SUBSCRIPT, "_"):find "^[A-Za-z\xC2-\xE1][A-Za-z0-9_\x80-\xE1]+$"
    and #name <= MAX_NAME
    and utf8.len(name)
  local is_character = utf8.len(name) == 1 and not name:find "[][%%():<>\0- \127]"
  if not is_long and not is_character and not name:find "^[@~?][A-Za-z#!][A-Za-z]?$" then
    report(path, "expected one character that is no part of the notation, or a word of letters and digits")
  end
  local roles = {}
  for _, role in ipairs(ROLES) do
    roles[#roles + 1] = binding[role] ~= nil and role or nil
  end
  if #roles > 1 then
    report(path, ("a module does one thing; choose %s"):format(text.series(roles)))
  end
  for _, field in ipairs(text.sorted_keys(ROLE_OF)) do
    if binding[field] ~= nil and binding[ROLE_OF[field]] == nil then
      report(schema.path(path, field), ("means nothing without %s"):format(ROLE_OF[field]))
    end
  end
end

local BINDINGS = at_most(schema.map(BINDING), MAX_NAMES)

---Bindings by name. A name that is only listed has an empty one.
---@type morphogen.Schema
local MODULES = {
  expected = 'a table such as { "Bud", Leaf = { spawn = ... } }',
  accepts = schema.table.accepts,
  clean = function(value, path, report)
    local named = {}
    for key, item in pairs(value) do
      if math.type(key) == "integer" and type(item) == "string" then
        named[item] = value[item] or {}
      else
        named[key] = item
      end
    end
    local bindings = schema.check(BINDINGS, named, path, report)
    for _, name in ipairs(text.sorted_keys(bindings)) do
      check_binding(name, bindings[name], schema.path(path, name), report)
    end
    return bindings
  end,
}

---@type morphogen.Schema
local SEASON = {
  expected = 'a table\'s name and a number of steps, as in { "spring", 4 }',
  accepts = function(value)
    return type(value) == "table"
      and type(value[1]) == "string"
      and schema.integer(1, declaration.MAX_STEPS).accepts(value[2])
  end,
  clean = function(value)
    return { value[1], math.tointeger(value[2]) }
  end,
}

local STEPS = optional(schema.integer(0, declaration.MAX_STEPS))

---@alias morphogen.CheckedGrammar table<string, any> the fields below, checked and with their defaults
local FIELDS = schema.record {
  doc = optional(schema.string),
  dialect = optional(schema.choice { "houdini", "cpfg", "fractint" }),
  axiom = optional(TEXT),
  rules = optional(RULES, {}),
  tables = optional(at_most(schema.map(RULES), MAX_TABLES), {}),
  schedule = optional(schema.list(SEASON, 1, 256)),
  decompose = optional(RULES, {}),
  interpret = optional(RULES, {}),
  constants = optional(declaration.constants, {}),
  ignore = optional(NAMES),
  consider = optional(NAMES),
  modules = optional(MODULES, {}),
  steps = STEPS,
  angle = optional(AMOUNT),
  step = optional(AMOUNT),
  width = optional(AMOUNT),
  taper = optional(AMOUNT),
  tropism = optional(schema.record { direction = optional(schema.vector, { 0, -1, 0 }), elasticity = AMOUNT }),
  view = optional(schema.record {
    yaw = optional(schema.number(-360, 360)),
    pitch = optional(schema.number(-89, 89)),
    backdrop = optional(color.shape),
  }),
  colors = optional(schema.list(color.shape, 1, MAX_COLORS)),
}

---Checks the fields and sorts out a listing, without reading the rules.
---@type morphogen.Schema
declaration.shape = {
  expected = FIELDS.expected,
  names = FIELDS.names,
  accepts = FIELDS.accepts,
  clean = function(value, path, report)
    local is_sound = true
    local fields = schema.check(FIELDS, value, path, function(...)
      is_sound = false
      report(...)
    end)
    if not is_sound then
      return fields
    end
    listing.read(fields, function(inner_path, problem)
      report(schema.path(path, inner_path), problem)
    end)
    for name, default in pairs(dialects[fields.dialect or "book"].defaults) do
      if name ~= "ignore" then -- that one waits until the listing's `#ignore` or `#consider` has been read
        fields[name] = fields[name] or default
      end
    end
    -- The listing may have given these, or have more rules than a list may.
    fields.axiom = schema.check(TEXT, fields.axiom, schema.path(path, "axiom"), report)
    fields.steps = schema.check(STEPS, fields.steps, schema.path(path, "steps"), report)
    for _, list in ipairs { "rules", "decompose", "interpret" } do
      schema.check(RULE_LIST, fields[list], schema.path(path, list), report)
    end
    for _, name in ipairs(text.sorted_keys(fields.tables)) do
      schema.check(RULE_LIST, fields.tables[name], schema.path(path, "tables." .. name), report)
    end
    return fields
  end,
}

---Checks the fields and then the rules.
---@param fields morphogen.CheckedGrammar
---@param report morphogen.Report
---@param names? string[] constants that the caller will supply
---@return table
function declaration.check(fields, report, names)
  local is_sound = true
  local checked = schema.check(declaration.shape, fields, "", function(path, problem)
    is_sound = false
    report(path, problem)
  end)
  if is_sound then
    work.load("morphogen.grammar.program").check(checked, report, names)
  end
  return checked
end

return declaration
