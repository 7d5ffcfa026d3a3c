-- Schemas of plain data, which check options, declarations and plans, and say what is wrong with them.
local core = require "morphogen.core"
local errors = require "morphogen.support.errors"
local qualities = require "morphogen.support.qualities"
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"

local schema = {}

---Receives each mistake. `path` leads from the checked value to the faulty one, as in "genes.size" or "paint[2]".
---@alias morphogen.Report fun(path: string, problem: string)

---@class morphogen.Schema
---@field expected string as in "expected a number"
---@field accepts fun(value: any): boolean whether the value is of this kind, looking no deeper
---@field clean? fun(value: any, path: string, report: morphogen.Report): any checks inside, and gives a tidy copy
---@field quick? fun(value: any): any for a simple value, gives what the other two would if it is valid, and else nil.
---Every build checks hundreds of these, and this spares working out their paths.
---@field item? morphogen.Schema of a list
---@field bounds? number[] the lowest and the highest, if it takes any number between them
---@field default? any stands in for nil
---@field optional? boolean
---@field names? string[] of a record's fields

---What keeps a table from being a list, if anything does.
---@param value table
---@return string?
local function unlike_a_list(value)
  local count = 0
  for _ in pairs(value) do
    count = count + 1
  end
  for i = 1, count do
    if value[i] == nil then
      local name = text.sorted_keys(value)[1]
      return name and ("a table with the field %s"):format(text.show(name)) or ("a list with no item %d"):format(i)
    end
  end
  return nil
end

---Says why a schema does not accept a value.
---@param wanted morphogen.Schema
---@param value any
---@return string
local function refusal(wanted, value)
  if type(value) ~= "table" or next(value) == nil and not wanted.item then
    return ("expected %s, got %s"):format(wanted.expected, text.show(value))
  end
  local got = unlike_a_list(value)
  local advice = got and wanted.item and "; list the items in order, with no names: each is " .. wanted.item.expected
  got = got or ("a list of %d item%s"):format(#value, #value == 1 and "" or "s")
  return ("expected %s, got %s%s"):format(wanted.expected, got, advice or "")
end

---@param wanted morphogen.Schema
---@param value any
---@param path string
---@param report morphogen.Report
---@return any
local function check_closely(wanted, value, path, report)
  if value == nil then
    value = wanted.default
    if value == nil and wanted.optional then
      return nil
    end
  end
  if not wanted.accepts(value) then
    report(path, refusal(wanted, value))
    return nil
  elseif wanted.clean then
    return wanted.clean(value, path, report)
  end
  return value
end

---Returns a tidy copy of `value` with its defaults filled in, which is only sound if nothing was reported.
---@param wanted morphogen.Schema
---@param value any
---@param path string
---@param report morphogen.Report
---@return any
function schema.check(wanted, value, path, report)
  return wanted.quick and wanted.quick(value) or check_closely(wanted, value, path, report)
end

---As `schema.check` for a whole value, and also says whether it was sound.
---@param wanted morphogen.Schema
---@param value any
---@param report? morphogen.Report
---@return any tidy
---@return boolean is_sound
function schema.judge(wanted, value, report)
  local is_sound = true
  local tidy = schema.check(wanted, value, "", function(path, problem)
    is_sound = false
    if report then
      report(path, problem)
    end
  end)
  return tidy, is_sound
end

-- Formatting a number is slow, so the subscripts of short lists are ready made.
local SUBSCRIPTS = { "[1]", "[2]", "[3]", "[4]", "[5]", "[6]", "[7]", "[8]" }

---@param path string
---@param key string|integer
---@return string
function schema.path(path, key)
  if type(key) ~= "string" then
    return path .. (SUBSCRIPTS[key] or ("[" .. text.show(key) .. "]"))
  end
  return path == "" and key or path .. "." .. key
end

---`schema.check` for the value at `key` in a table.
---@param wanted morphogen.Schema
---@param value any
---@param path string of the table
---@param key string|integer
---@param report morphogen.Report
---@return any
local function check_inner(wanted, value, path, key, report)
  return wanted.quick and wanted.quick(value) or check_closely(wanted, value, schema.path(path, key), report)
end

---Checks an argument of a public function, and raises at its first mistake.
---@param wanted morphogen.Schema
---@param value any
---@param where string the function, as in "build"
---@return any
function schema.argument(wanted, value, where)
  return schema.check(wanted, value, "", function(path, problem)
    errors.raise("%s: %s%s", where, path == "" and "" or path .. ": ", problem)
  end)
end

---As `schema.argument`, for a table of options that may be left out.
---@param wanted morphogen.Schema
---@param options any
---@param where string
---@return table
function schema.options(wanted, options, where)
  return schema.argument(wanted, options == nil and {} or options, where)
end

---Checks a method's `self`. It returns `found`, or raises if that is nil or false, as when a dot was typed for a colon.
---@generic T
---@param found T? such as the object's private state, or whether it has the right metatable
---@param self any
---@param noun string as in "model"
---@param method string
---@return T
function schema.receiver(found, self, noun, method)
  if not found then
    local wanted = (noun:find "^[aeiou]" and "an " or "a ") .. noun
    errors.raise("%s: expected %s, got %s; call it as %s:%s(...)", method, wanted, text.show(self), noun, method)
  end
  return found
end

---The same schema, but it may be nil, or take a default.
---@param wanted morphogen.Schema
---@param default? any
---@return morphogen.Schema
function schema.optional(wanted, default)
  return {
    expected = wanted.expected,
    accepts = wanted.accepts,
    clean = wanted.clean,
    quick = wanted.quick,
    item = wanted.item,
    optional = true,
    default = default,
  }
end

---@param noun string
---@param low? number
---@param high? number
---@return string
local function bounded(noun, low, high)
  low, high = low ~= -math.huge and low or nil, high ~= math.huge and high or nil
  if low and high then
    return ("%s from %s to %s"):format(noun, text.show(low), text.show(high))
  elseif low then
    return ("%s of at least %s"):format(noun, text.show(low))
  end
  return high and ("%s of at most %s"):format(noun, text.show(high)) or noun
end

---@param quick fun(value: any): any
---@return fun(value: any): boolean
local function succeeds(quick)
  return function(value)
    return quick(value) ~= nil
  end
end

-- Far beyond real use, yet its square still fits a float.
local LARGEST = 1e18

---A finite number.
---@param low? number
---@param high? number
---@return morphogen.Schema
function schema.number(low, high)
  local least, most = low or -LARGEST, high or LARGEST
  local function quick(value)
    return type(value) == "number" and value >= least and value <= most and value or nil
  end
  return {
    expected = bounded("a number", low, high),
    accepts = succeeds(quick),
    quick = quick,
    bounds = { least, most },
  }
end

---An integer, or a float that is one.
---@param low? integer
---@param high? integer
---@return morphogen.Schema
function schema.integer(low, high)
  local least, most = low or math.mininteger, high or math.maxinteger
  local function quick(value)
    return type(value) == "number" and value >= least and value <= most and math.tointeger(value) or nil
  end
  return { expected = bounded("an integer", low, high), accepts = succeeds(quick), clean = quick, quick = quick }
end

---Any value that passes a test, as it is.
---@param expected string
---@param accepts fun(value: any): boolean
---@return morphogen.Schema
function schema.where(expected, accepts)
  local function quick(value)
    if accepts(value) then
      return value
    end
    return nil
  end
  return { expected = expected, accepts = accepts, quick = quick }
end

---@param lua_type string
---@param expected string
---@return morphogen.Schema
local function of_type(lua_type, expected)
  return schema.where(expected, function(value)
    return type(value) == lua_type
  end)
end

schema.string = of_type("string", "a string")
schema.boolean = of_type("boolean", "true or false")
schema.table = of_type("table", "a table")
schema.callable = of_type("function", "a function")

---One of the given names.
---@param names string[]
---@return morphogen.Schema
function schema.choice(names)
  local known = tables.set_of(names)
  return {
    expected = text.series(names),
    accepts = schema.string.accepts,
    quick = function(value)
      return known[value] and value
    end,
    clean = function(value, path, report)
      if not known[value] then
        report(path, ("unknown name %s; %s"):format(text.show(value), text.advice(value, names)))
      end
      return value
    end,
  }
end

---@param value any
---@return boolean
local function is_list(value)
  return type(value) == "table" and not unlike_a_list(value)
end

---The core checks a list of numbers in one call.
---@param item morphogen.Schema
---@param fewest integer
---@param most number
---@return (fun(value: any): number[]?)?
local function quick_numbers(item, fewest, most)
  local bounds = item.bounds
  return bounds and function(value)
    return core.tables.copy_numbers(value, fewest, most, bounds[1], bounds[2])
  end
end

---@param item morphogen.Schema
---@param fewest? integer
---@param most? integer
---@return morphogen.Schema
function schema.list(item, fewest, most)
  return {
    expected = "a list",
    item = item,
    accepts = is_list,
    quick = quick_numbers(item, fewest or 0, most or math.huge),
    clean = function(value, path, report)
      if #value < (fewest or 0) then
        report(path, ("expected at least %d item%s, got %d"):format(fewest, fewest == 1 and "" or "s", #value))
      elseif most and #value > most then
        report(path, ("expected at most %d items, got %d"):format(most, #value))
        return {}
      end
      local copy = {}
      for i = 1, #value do
        copy[i] = check_inner(item, value[i], path, i, report)
      end
      return copy
    end,
  }
end

---A list of exactly `length` numbers.
---@param length integer
---@param low? number
---@param high? number
---@return morphogen.Schema
function schema.numbers(length, low, high)
  local list = schema.list(schema.number(low, high), length, length)
  list.expected = bounded(("a list of %d numbers"):format(length), low, high)
  function list.accepts(value)
    return is_list(value) and #value == length
  end
  function list.clean(value, path, report)
    for i = 1, length do
      check_inner(list.item, value[i], path, i, report)
    end
    return tables.copy_list(value)
  end
  return list
end

---Reports the keys of `value` that `is_known` turns down, in a fixed order.
---@param value table
---@param is_known fun(key: any): any
---@param describe fun(key: any): string
---@param path string
---@param report morphogen.Report
local function report_strays(value, is_known, describe, path, report)
  local strays
  for key in pairs(value) do
    if not is_known(key) then
      strays = strays or {}
      strays[schema.path(path, key)] = key
    end
  end
  if strays then
    for _, stray in ipairs(text.sorted_keys(strays)) do
      report(stray, describe(strays[stray]))
    end
  end
end

local function describe_unnamed()
  return "expected name = value, got a value with no name"
end

---A table from any names to values of one schema.
---@param item morphogen.Schema
---@return morphogen.Schema
function schema.map(item)
  return {
    expected = "a table of names",
    accepts = schema.table.accepts,
    clean = function(value, path, report)
      local copy, rest = tables.copy(value), nil
      for name, given in pairs(value) do
        copy[name] = type(name) == "string" and item.quick and item.quick(given) or nil
        if copy[name] == nil then
          rest = rest or {}
          rest[name] = given
        end
      end
      if rest then
        report_strays(rest, schema.string.accepts, describe_unnamed, path, report)
        for _, name in ipairs(text.sorted_keys(rest)) do
          copy[name] = check_inner(item, rest[name], path, name, report)
        end
      end
      return copy
    end,
  }
end

---@param wanted morphogen.Schema
---@param given any
---@param path string of the record
---@param name string
---@param report morphogen.Report
---@return any
local function check_field(wanted, given, path, name, report)
  if given == nil and wanted.optional and type(wanted.default) ~= "table" then
    return wanted.default
  end
  return check_inner(wanted, given == nil and wanted.default or given, path, name, report)
end

---A table with the given fields and no others.
---@param fields table<string, morphogen.Schema>
---@param synonyms? table<string, string> the fields that other words are likely to be meant for
---@return morphogen.Schema
function schema.record(fields, synonyms)
  local names, needed = text.sorted_keys(fields), {}
  for _, name in ipairs(names) do
    local wanted = fields[name]
    needed[#needed + 1] = (wanted.default ~= nil or not wanted.optional) and name or nil
  end
  local is_needed = tables.set_of(needed)
  local function is_field(key)
    return fields[key]
  end
  local function describe(key)
    local meant = synonyms and fields[synonyms[key]] and synonyms[key]
    if meant then
      return ("unknown field; did you mean %s?"):format(text.show(meant))
    end
    return type(key) == "string" and "unknown field; " .. text.advice(key, names) or describe_unnamed()
  end

  return {
    expected = "a table",
    names = names,
    accepts = schema.table.accepts,
    clean = function(value, path, report)
      local copy, left, has_strays = tables.copy(value), getmetatable(value) and names or needed, false
      for name, given in pairs(value) do
        local wanted = fields[name]
        local tidy = wanted and wanted.quick and wanted.quick(given)
        copy[name] = tidy
        if tidy == nil then
          left, has_strays = names, has_strays or not wanted
        end
      end
      if has_strays then
        report_strays(value, is_field, describe, path, report)
      end
      -- What is left is checked in order of name, so that mistakes are reported in a fixed order.
      for i = 1, #left do
        local name = left[i]
        if copy[name] == nil and (value[name] ~= nil or is_needed[name]) then
          copy[name] = check_field(fields[name], value[name], path, name, report)
        end
      end
      return copy
    end,
  }
end

---The first of several schemas that accepts the value.
---@param ... morphogen.Schema
---@return morphogen.Schema
function schema.either(...)
  local alternatives, descriptions = { ... }, {}
  for i, wanted in ipairs(alternatives) do
    descriptions[i] = wanted.expected
  end
  local function find(value)
    for i = 1, #alternatives do
      if alternatives[i].accepts(value) then
        return alternatives[i]
      end
    end
  end
  return {
    expected = table.concat(descriptions, ", or "),
    accepts = function(value)
      return find(value) ~= nil
    end,
    quick = function(value)
      for i = 1, #alternatives do
        local wanted = alternatives[i]
        local tidy = wanted.quick and wanted.quick(value)
        if tidy ~= nil or i == #alternatives or wanted.accepts(value) then
          return tidy
        end
      end
    end,
    clean = function(value, path, report)
      return schema.check(find(value), value, path, report)
    end,
  }
end

schema.vector = schema.numbers(3)
schema.seed = schema.either(schema.integer(), schema.string)
schema.threads = schema.optional(schema.integer(1, core.task.MAX_THREADS), 1)

local QUALITY_NAMES = text.sorted_keys(qualities)
table.sort(QUALITY_NAMES, function(coarser, finer)
  return qualities[coarser].coat < qualities[finer].coat
end)
schema.quality = schema.optional(schema.choice(QUALITY_NAMES), "medium")
schema.backend = schema.optional(schema.choice { "auto", "simd", "scalar", "gpu" }, "auto")

return schema
