-- New names never capture old ones. A mod that others build on, such as the base, lists in its `reserved` file the
-- names that it had when they were written. Whatever else it declares gives way to another mod's use of that name.
local tables = require "morphogen.support.tables"

local precedence = {}

---The reserved fields of one table, and those inside each. An item of a list goes by its `name`, or by its text.
---@alias morphogen.Reserved table<string, morphogen.Reserved>

---Genes that have moved to another name, so that a mod's could have theirs.
---@class morphogen.MovedGenes
---@field mod string whose genes they are; its `express` goes on seeing them under their own names
---@field names table<string, string> where each now stands

---@param outline string such as "doc genes(length(default) width)"
---@return morphogen.Reserved
local function parse(outline)
  local open, last = { {} }, nil
  for word, bracket in outline:gmatch "([^ ()]*)([()]?)" do
    if word ~= "" then
      last = {}
      open[#open][word] = last
    end
    if bracket == "(" then
      open[#open + 1] = last or {}
    elseif bracket == ")" and #open > 1 then
      open[#open] = nil
    end
  end
  return open[1]
end

---The reserved fields of an entry whose mod has a list, or nil if its name is not on the list.
---@param entry morphogen.Entry
---@return morphogen.Reserved?
local function reserved_of(entry)
  local outline = entry.mod.reserved()[entry.name]
  return outline and parse(outline)
end

---Whether a whole definition gives way to another mod's of its name.
---@param entry morphogen.Entry
---@return boolean
function precedence.is_unreserved(entry)
  return entry.mod.reserved ~= nil and entry.mod.reserved()[entry.name] == nil
end

---@param key any
---@param value any
---@return string?
local function name_of(key, value)
  local name = type(key) == "string" and key or type(value) == "table" and value.name or value
  return type(name) == "string" and name or nil
end

---A copy of some fields, without the unreserved ones that `wanted` has too.
---@param fields table
---@param reserved morphogen.Reserved
---@param wanted? table with none, every unreserved field goes
---@param path string
---@param note fun(path: string)
---@return table
local function without_unreserved(fields, reserved, wanted, path, note)
  local wanted_named, kept = {}, {}
  for key, value in pairs(wanted or fields) do
    wanted_named[name_of(key, value) or false] = value
  end
  local function keep(key, value)
    local name = name_of(key, value)
    local rival = name and wanted_named[name]
    if name and rival ~= nil and not reserved[name] then
      note(path .. name)
      return nil
    elseif type(key) == "string" and type(value) == "table" and type(rival) == "table" then
      return without_unreserved(value, reserved[key], wanted and rival, path .. key .. ".", note)
    end
    return value
  end
  for i, item in ipairs(fields) do
    kept[#kept + 1] = keep(i, item)
  end
  for key, value in pairs(fields) do
    if type(key) == "string" then
      kept[key] = keep(key, value)
    end
  end
  return kept
end

---The names that an extension gives its genes, old names included.
---@param genes any as written
---@return table<string, true>
local function gene_names(genes)
  local taken = {}
  for name, gene in pairs(type(genes) == "table" and genes or {}) do
    taken[name] = true
    for _, old in ipairs(precedence.old_names(gene)) do
      taken[old] = true
    end
  end
  return taken
end

---What `was` says in some fields that have not been checked yet.
---@param fields any
---@return string[]
function precedence.old_names(fields)
  local was, list = type(fields) == "table" and fields.was, {}
  for _, old in ipairs(type(was) == "table" and was or { was }) do
    list[#list + 1] = type(old) == "string" and old or nil
  end
  return list
end

---A copy of a chromosome's or a tag's fields, with the genes that have moved under their new names.
---@param fields table
---@param moved morphogen.MovedGenes
---@return table
function precedence.with_moved_genes(fields, moved)
  local function renamed(by_gene)
    local copy = {}
    for name, value in pairs(type(by_gene) == "table" and by_gene or {}) do
      copy[moved.names[name] or name] = value
    end
    return copy
  end
  return tables.merged(fields, { genes = renamed(fields.genes), former = fields.former and renamed(fields.former) })
end

---A gene cannot simply go, because the chromosome's `express` reads it. So it moves, from `snout` to `base:snout`.
---@param entry morphogen.Entry
---@param reserved morphogen.Reserved
---@param extension morphogen.Declaration
---@param note fun(path: string)
local function move_genes(entry, reserved, extension, note)
  for name in pairs(gene_names(extension.fields.genes)) do
    if entry.fields.genes[name] and not (reserved.genes or {})[name] then
      entry.moved = entry.moved or { mod = entry.mod.name, names = {} }
      entry.moved.names[name] = entry.mod.name .. ":" .. name
      entry.fields = precedence.with_moved_genes(entry.fields, entry.moved)
      note("genes." .. name)
    end
  end
end

---Makes room in an entry for another mod's extension. One that is unreserved as a whole is extended as usual, because
---only a mod that knows it can name it.
---@param entry morphogen.Entry
---@param extension morphogen.Declaration
---@param note fun(path: string) called with each field that gives way
function precedence.make_room(entry, extension, note)
  local reserved = entry.mod.reserved and not entry.is_overridden and reserved_of(entry)
  if reserved then
    if entry.kind == "chromosome" and entry.fields.genes then
      move_genes(entry, reserved, extension, note)
    end
    entry.fields = without_unreserved(entry.fields, reserved, extension.fields, "", note)
  end
end

---An entry's fields as they were when its mod reserved them, which for a tag includes its former ranges.
---@param entry morphogen.Entry
---@return table
function precedence.reserved_fields(entry)
  local fields = entry.fields
  if fields.former then
    fields = tables.merged(fields, { genes = tables.merged(fields.genes or {}, fields.former) })
  end
  return without_unreserved(fields, reserved_of(entry) or {}, nil, "", function() end)
end

---Whether a mistake in an entry may be the fault of something new in it, and not of the mods that changed what it
---stands on. A new tag, for one, names genes that a mod's override of its chromosome never had.
---@param entry morphogen.Entry
---@return boolean
function precedence.may_withdraw(entry)
  local is_untouched = entry.mod.is_base and entry.mod.reserved ~= nil and not entry.is_patched
  return is_untouched == true and (entry.kind == "tag" or precedence.is_unreserved(entry))
end

return precedence
