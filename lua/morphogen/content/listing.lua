-- Content as plain data for tools and servers: what is defined, and a digest of it.
local content = require "morphogen.content"
local core = require "morphogen.core"
local errors = require "morphogen.support.errors"
local kinds = require "morphogen.content.kinds"
local names = require "morphogen.content.names"
local plain = require "morphogen.content.plain"
local schema = require "morphogen.support.schema"
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"
local work = require "morphogen.support.work"

local listing = {}

local KIND = schema.optional(schema.choice { "mod", table.unpack(kinds.NAMES) })
local PARENT = schema.optional(schema.string)

-- What is listed of a definition. The rest is checked and shaped for the engine, and may change with it.
local FIELDS =
  { "name", "kind", "short", "doc", "genes", "default", "rarity", "weight", "level", "tags", "form", "like" }

---@param definition morphogen.Definition
---@return table
local function describe(definition)
  local origin = definition.origin
  local row = { file = origin.file, line = origin.line, mod = origin.mod }
  for _, field in ipairs(FIELDS) do
    row[field] = plain.copy(definition[field])
  end
  if definition.plant then
    row.mature, row.setting = definition.plant.mature, plain.copy(definition.plant.setting)
  end
  return row
end

---@param world morphogen.World
---@return table[]
local function list_mods(world)
  local rows = {}
  for i, loaded in ipairs(content.of(world).mods) do
    rows[i] = { kind = "mod", name = loaded.name, version = loaded.version, file = loaded.origin.file }
    rows[i].dependencies = plain.copy(loaded.dependencies)
  end
  return rows
end

---@param world morphogen.World
---@param kind? string every kind of definition by default
---@param parent? string only what belongs to this species or chromosome
---@return table[]
function listing.list(world, kind, parent)
  kind, parent = schema.argument(KIND, kind, "list"), schema.argument(PARENT, parent, "list")
  if kind == "mod" then
    return list_mods(world)
  end
  local registry, rows = content.of(world).registry, {}
  if parent and not registry:get(parent) then
    local parents = tables.joined(registry:names "species", registry:names "chromosome")
    errors.raise("list: unknown species or chromosome %s; %s", text.show(parent), names.advice(parent, parents))
  end
  for _, each in ipairs(kind and { kind } or kinds.NAMES) do
    -- Getting a definition checks it, so the names are sifted first.
    for _, name in ipairs(registry:names(each)) do
      if not parent or name:sub(1, #parent + 1) == parent .. "." then
        rows[#rows + 1] = describe(assert(registry:get(name)))
      end
    end
  end
  return rows
end

---A digest of plain data that does not depend on the order of keys. Functions all look alike.
---@param value any
---@return integer
function listing.digest(value)
  if type(value) == "table" then
    local sum = 0
    for key, item in pairs(value) do
      sum = sum + core.random.key(listing.digest(key), listing.digest(item))
    end
    return core.random.key("table", sum)
  elseif type(value) == "number" then
    return core.random.key("number", string.pack("<d", value))
  elseif type(value) == "string" or type(value) == "boolean" then
    return core.random.key(type(value), tostring(value))
  end
  return core.random.key(type(value))
end

---Covers every declaration's data and every content file's text, but not where the files lie.
---@param world morphogen.World
---@return string
function listing.content_hash(world)
  local state, sum = content.of(world), 0
  state.registry:reach()
  local entries, mods = state.registry.entries, state.mods
  for name, entry in pairs(entries) do
    local key = core.random.key(name, entry.kind, listing.digest(entry.fields))
    for _, declaration in ipairs(entry.extensions) do
      key = core.random.key(key, listing.digest(declaration.fields))
    end
    sum = sum + key
    work.pause()
  end
  for _, loaded in ipairs(mods) do
    for _, source in ipairs(loaded.sources) do
      sum = sum + core.random.key(core.random.digest(source.text))
    end
  end
  return core.random.digest(string.pack("<i8", sum))
end

return listing
