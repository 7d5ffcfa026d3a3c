-- Every definition of one set of mods. Loading makes a new registry, and keeps it if it is sound.
--
-- Mods are checked in full at once. The base is large and a command may need little of it, so its files run in order
-- until a name is found, and its definitions are checked when first used.
local extension = require "morphogen.content.extension"
local index = require "morphogen.content.index"
local kinds = require "morphogen.content.kinds"
local names = require "morphogen.content.names"
local precedence = require "morphogen.content.precedence"
local problems = require "morphogen.support.problems"
local sharing = require "morphogen.content.sharing"
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"
local work = require "morphogen.support.work"

local registry = {}

---@class morphogen.Registry
---@field index morphogen.Index
---@field entries table<string, morphogen.Entry> the index's
---@field definitions table<string, morphogen.Definition>
---@field families table<string, string[]> short names in order, by kind and parent
---@field claims table<string, morphogen.Entry> by kind and old name
---@field base? morphogen.Mod while it has files left to run
---@field found? morphogen.Problem[] gathers the mistakes while the registry is being verified
---@field unsound table<string, true> entries whose mistakes were not gathered, because they may be withdrawn
local Registry = {}
Registry.__index = Registry

---Runs the base's files until one declares `name`, or with no name, to their end.
---@param name? string
function Registry:reach(name)
  while self.base and not self.entries[name] do
    local added = work.whole("code", self.base.run_next)
    if added then
      local found = {}
      self.index:file({ { mod = self.base, declarations = added } }, found)
      problems.throw(found)
    else
      self.base = nil
    end
  end
end

---@param name string
---@param kind string
---@return boolean
function Registry:has(name, kind)
  self:reach(name)
  return self.index:holds(name, kind)
end

---The short names of what belongs to a species or a chromosome, in order.
---@param parent string
---@param kind string
---@return string[]
function Registry:children(parent, kind)
  local family = kind .. " " .. parent
  if not self.families[family] then
    self:reach(parent)
    local shorts = {}
    for i, entry in ipairs(self.index:members(parent, kind)) do
      shorts[i] = entry.short
    end
    self.families[family] = shorts
  end
  return self.families[family]
end

---The full names of one kind, or of all, in order.
---@param kind? string
---@return string[]
function Registry:names(kind)
  self:reach()
  return self.index:names(kind)
end

---The full name that each old name of one kind leads to, among what has been declared so far.
---@param kind string
---@return table<string, string>
function Registry:renamed(kind)
  local renamed = {}
  for _, name in ipairs(self.index:names(kind)) do
    local entry = self.entries[name]
    for _, declaration in ipairs { entry, table.unpack(entry.extensions) } do
      for _, old in ipairs(precedence.old_names(declaration.fields)) do
        local old_name = names.full(entry.parent, old)
        renamed[old_name] = not self.index:holds(old_name, kind) and name or nil
      end
    end
  end
  return renamed
end

---The definition of one kind that has this name, or once had it.
---@param name string
---@param kind string
---@return morphogen.Definition?
function Registry:find(name, kind)
  local current = self:has(name, kind) and name or self:renamed(kind)[name]
  return current and self:get(current)
end

---A definition that gave its name to one of another kind, for the content that still refers to it. The critter keeps
---its repertoire, for one, though a mod has a grammar of that name.
---@param name string
---@param kind string
---@return morphogen.Definition?
function Registry:displaced(name, kind)
  local entry, key = self.index.gone[name], kind .. " " .. name
  if entry and entry.kind == kind and not self.index.withdrawn[name] and not self.definitions[key] then
    local found = {}
    local definition = self:define(entry, found)
    problems.throw(found)
    self.definitions[key] = definition
  end
  return self.definitions[key]
end

---The other entry that has or claims an old name. Stored genomes are read through old names, so each must lead to one.
---@param entry morphogen.Entry
---@param old string
---@return morphogen.Entry?
function Registry:rival(entry, old)
  local name = names.full(entry.parent, old)
  local claim = entry.kind .. " " .. name
  self.claims[claim] = self.claims[claim] or entry
  local rival = self.index:holds(name, entry.kind) and self.entries[name] or self.claims[claim]
  return (rival ~= entry or old == entry.short) and rival or nil
end

---Checks the costly field of a definition when it is first read. A job may pause in here, and another finish first.
---@param definition morphogen.Definition
---@param field any
---@return any
local function check_late(definition, field)
  local costly, found = getmetatable(definition).costly, {}
  if field ~= costly.field then
    return nil
  end
  local value = costly.check(function(path, problem)
    problems.add(found, definition.origin, definition.name, path, problem)
  end)
  problems.throw(found)
  definition[field] = rawget(definition, field) or value
  return rawget(definition, field)
end

---@param entry morphogen.Entry
---@param found morphogen.Problem[]
---@return morphogen.Definition
function Registry:define(entry, found)
  local layers = entry.kind == "chromosome" and sharing.layers(entry) or { entry, table.unpack(entry.extensions) }
  local fields, origins, additions = extension.apply(entry, layers, found)
  local function report(path, problem)
    local origin = problems.origin_of({ origin = entry.origin, extended = origins }, path)
    problems.add(found, origin, entry.name, path, problem)
  end
  local checked, costly = kinds.check[entry.kind](fields, report, entry, self)
  local definition = tables.merged(checked)
  if costly and self.found then
    definition[costly.field] = costly.check(report)
  elseif costly then
    definition[costly.field] = nil
    setmetatable(definition, { __index = check_late, costly = costly })
  end
  definition.name, definition.kind, definition.origin = entry.name, entry.kind, entry.origin
  definition.short = kinds.PARENTS[entry.kind] and entry.short
  definition.additions = additions[1] and additions
  definition.extended = layers[2] and origins
  if entry.kind == "chromosome" and entry.source then
    -- The shared `express` runs as its author's, so the files that it names are found in the author's mod.
    local root = sharing.root(entry)
    definition.like = root.name
    definition.shared = { name = entry.name, kind = entry.kind, origin = root.origin, express = definition.express }
    definition.shared.like, definition.shared.sharer = root.name, { name = entry.name, origin = entry.origin }
  end
  definition.moved = entry.moved
  definition.root = sharing.root(entry).name
  for _, old in ipairs(definition.was or {}) do
    local rival = self:rival(entry, old)
    if rival then
      report("was", ("%s is taken at %s; drop it from one"):format(text.show(old), problems.place(rival.origin)))
    end
  end
  return definition
end

---Throws if the definition has mistakes, unless they are being gathered.
---@param name string
---@return morphogen.Definition?
function Registry:get(name)
  self:reach(name)
  local entry = self.entries[name]
  if entry and not self.definitions[name] then
    local is_on_trial = self.found and precedence.may_withdraw(entry) and not self.index.withdrawn[name]
    local found = not is_on_trial and self.found or {}
    local definition = self:define(entry, found)
    if is_on_trial then
      self.unsound[name] = found[1] and true
    elseif not self.found then
      problems.throw(found)
    end
    self.definitions[name] = definition
    work.pause()
  end
  return self.definitions[name]
end

---The entries that mods could have broken. Any chromosome may choose among patterns or grammars, and anything that
---belongs to a species may name something that has given way.
---@return string[]
function Registry:doubtful()
  local doubtful, has_choices, has_losses = {}, false, next(self.index.gone) ~= nil
  for name, entry in pairs(self.entries) do
    local parent = self.entries[entry.parent]
    local is_copy = entry.kind == "tag" and entry.source ~= nil
    local is_shaken = parent and not is_copy and (parent.is_modded or has_losses)
    -- Two siblings may claim one old name, and only checking both shows it.
    if entry.is_modded or is_shaken or (parent and entry.fields.was) then
      doubtful[name] = true
    end
    has_choices = has_choices or (entry.is_modded == true and kinds.CHOOSABLE[entry.kind] == true)
  end
  for _, name in ipairs(has_choices and self.index:names "chromosome" or {}) do
    doubtful[name] = true
  end
  return text.sorted_keys(doubtful)
end

---@param mods morphogen.Mod[]
---@param withdrawn table<string, true>
---@return morphogen.Registry
local function verified(mods, withdrawn)
  local self = { index = index.new(withdrawn), families = {}, definitions = {}, claims = {}, found = {}, unsound = {} }
  self.entries = self.index.entries
  setmetatable(self, Registry)
  local batches = {}
  for i, loaded in ipairs(mods) do
    batches[i] = { mod = loaded, declarations = loaded.declarations }
  end
  self.index:file(batches, self.found)
  for _, name in ipairs(self:doubtful()) do
    self:get(name)
  end
  return self
end

---Throws a failure with every mistake that the mods make. Where they only break something new in the base, that is
---withdrawn, and so in turn is whatever needed it.
---@param mods morphogen.Mod[] in order
---@return morphogen.Registry
function registry.new(mods)
  local withdrawn = {}
  local self
  repeat
    self = verified(mods, withdrawn)
    problems.throw(self.found)
    tables.assign(withdrawn, self.unsound)
  until next(self.unsound) == nil
  self.found = nil
  return self
end

---@param base morphogen.Mod none of whose files has run
---@return morphogen.Registry
function registry.of_base(base)
  local self = registry.new {}
  self.base = base
  return self
end

return registry
