-- Chromosomes that are `like` another. Such a one has the other's genes, `express` and tags, with all that mods have
-- added to them, and its own fields count as one more extension.
local names = require "morphogen.content.names"
local precedence = require "morphogen.content.precedence"
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"

local sharing = {}

-- These describe one chromosome, and are not handed on.
local OWN_FIELDS = { "like", "only", "except", "weights", "doc", "was", "default" }

---@param list any one name or several, as written
---@return table<string, true>
local function set_of(list)
  return tables.set_of(type(list) == "table" and list or { list })
end

---Gives a chromosome a copy of each tag of its source that it wants and does not declare itself.
---@param index morphogen.Index
---@param entry morphogen.Entry
---@param source morphogen.Entry
local function copy_tags(index, entry, source)
  local only, except = entry.fields.only and set_of(entry.fields.only), set_of(entry.fields.except)
  for _, tag in ipairs(index:members(source.name, "tag")) do
    local name = entry.name .. "." .. tag.short
    if (not only or only[tag.short]) and not except[tag.short] and not index.entries[name] then
      local copy = tables.merged(tag, { name = name, parent = entry.name, mod = entry.mod, source = tag })
      copy.extensions, copy.is_patched, copy.is_modded = tables.copy_list(tag.extensions), nil, nil
      index:add(copy)
    end
  end
end

---Links a chromosome to the one that it is like, and that one to its own first.
---@param index morphogen.Index
---@param entry morphogen.Entry
---@param waiting table<morphogen.Entry, true> the chromosomes that lead here
---@return string? problem
function sharing.link(index, entry, waiting)
  local like = entry.fields.like
  if like == nil or entry.source then
    return nil
  elseif type(like) ~= "string" then
    return ('expected the name of a chromosome, such as "critter.color", got %s'):format(text.show(like))
  elseif not index:holds(like, "chromosome") then
    local candidates = {}
    for i, member in ipairs(index:holds(like, "species") and index:members(like, "chromosome") or {}) do
      candidates[i] = member.name
    end
    local advice = names.advice(like, candidates[1] and candidates or index:names "chromosome")
    return ("there is no chromosome %s; declare it, or load the mod that does; %s"):format(text.show(like), advice)
  end
  local source = index.entries[like]
  waiting[entry] = true
  if waiting[source] then
    return ("%s leads back to this chromosome; give one of them genes of its own"):format(text.show(like))
  elseif sharing.link(index, source, waiting) then
    return ("%s has a mistake in its own `like`; mend that first"):format(text.show(like))
  end
  entry.source, entry.moved = source, source.moved
  entry.is_modded = entry.is_modded or source.is_modded
  if entry.moved and entry.moved.mod == entry.mod.name then
    for _, tag in ipairs(index:members(entry.name, "tag")) do
      tag.fields = tag.mod == entry.mod and precedence.with_moved_genes(tag.fields, entry.moved) or tag.fields
    end
  end
  copy_tags(index, entry, source)
  return nil
end

---The chromosome or the tag that a shared one goes back to.
---@param entry morphogen.Entry
---@return morphogen.Entry
function sharing.root(entry)
  return entry.source and sharing.root(entry.source) or entry
end

---@param declaration morphogen.Declaration
---@return morphogen.Declaration
local function handed_on(declaration)
  local fields = tables.copy(declaration.fields)
  for _, field in ipairs(OWN_FIELDS) do
    fields[field] = nil
  end
  return { kind = declaration.kind, name = declaration.name, origin = declaration.origin, fields = fields }
end

---The declarations that add up to a chromosome, from its root's to its own last extension.
---@param entry morphogen.Entry
---@return morphogen.Declaration[]
function sharing.layers(entry)
  local layers = {}
  for i, declaration in ipairs(entry.source and sharing.layers(entry.source) or {}) do
    layers[i] = handed_on(declaration)
  end
  layers[#layers + 1] = entry
  return tables.append(layers, entry.extensions)
end

return sharing
