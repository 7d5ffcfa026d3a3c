-- Runs a mod's files and gathers its declarations. Nothing is registered here, so a failure leaves nothing behind.
local errors = require "morphogen.support.errors"
local files = require "morphogen.support.files"
local folder = require "morphogen.content.folder"
local kinds = require "morphogen.content.kinds"
local problems = require "morphogen.support.problems"
local room = require "morphogen.content.room"
local schema = require "morphogen.support.schema"
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"

local mod = {}

---@class morphogen.Declaration
---@field kind string
---@field name string
---@field fields table as written
---@field origin morphogen.Origin

---@class morphogen.Mod
---@field name string from its manifest; for a lone file, its path
---@field version? string
---@field dependencies string[]
---@field identity? string the same for every spelling of its path
---@field origin morphogen.Origin its first line
---@field declarations morphogen.Declaration[]
---@field sources morphogen.ContentFile[]
---@field run_next? fun(): morphogen.Declaration[]? runs the next of its files, if any is left
---@field reserved? fun(): table<string, string> the outline of each definition that does not give way, by name
---@field is_base? boolean
---@field is_host? boolean

---@class morphogen.Loading
---@field declarations morphogen.Declaration[]
---@field handed integer how many of them earlier files made
---@field unfinished table<morphogen.Declaration, true> those that have a name and no table yet
---@field has_returned_table? boolean whether the last file did
---@field is_running boolean whether a file is, and not a function called later

mod.KINDS = tables.joined(kinds.NAMES, { "extend", "override" })

local MANIFEST_FILE = "manifest.lua"
local MOST_DECLARATIONS = 5000
local LONGEST_NAME = 200

local DEPENDENCIES =
  tables.merged(schema.list(schema.string, 0, 100), { expected = 'a list such as { "fur", "tails >= 2.1" }' })

local MANIFEST = schema.record({
  name = schema.string,
  version = schema.optional(schema.string, "0"),
  doc = schema.optional(schema.string),
  author = schema.optional(schema.string),
  license = schema.optional(schema.string),
  homepage = schema.optional(schema.string),
  dependencies = schema.optional(DEPENDENCIES, {}),
  files = schema.optional(schema.list(schema.string, 0, 1000), { "init.lua" }),
  reserved = schema.optional(schema.string),
}, { description = "doc" })

-- A species may hold its chromosomes, and a chromosome its tags.
local NESTED = {
  species = { field = "chromosomes", kind = "chromosome" },
  chromosome = { field = "tags", kind = "tag" },
}

---Adds a declaration to a list, and those nested in it.
---@param list morphogen.Declaration[]
---@param declaration morphogen.Declaration
function mod.declare(list, declaration)
  if #list == MOST_DECLARATIONS then
    errors.fail("too_large", "a mod may make at most %d declarations; split it into several mods", MOST_DECLARATIONS)
  elseif #declaration.name > LONGEST_NAME then
    local name = text.show(declaration.name)
    errors.fail("bad_content", "%s is too long for a name; use at most %d bytes", name, LONGEST_NAME)
  end
  list[#list + 1] = declaration
  local nested = NESTED[declaration.kind]
  local children = nested and type(declaration.fields) == "table" and declaration.fields[nested.field]
  if type(children) == "table" and children[1] == nil then
    declaration.fields[nested.field] = nil
    for _, short in ipairs(text.sorted_keys(children)) do
      local name = declaration.name .. "." .. short
      mod.declare(list, { kind = nested.kind, name = name, fields = children[short], origin = declaration.origin })
    end
  end
end

---Content's `print`. It is for a designer's eyes, so it keeps off standard output.
---@param place morphogen.Room
---@return function
local function printer(place)
  return function(...)
    local words = table.pack(...)
    for i = 1, words.n do
      words[i] = type(words[i]) == "string" and problems.one_line(words[i]) or text.show(words[i])
    end
    if io then
      io.stderr:write(problems.place(place:where()), ": ", table.concat(words, " "), "\n")
    end
  end
end

---The globals that declare. `tag "name"` returns the function that takes the table.
---@param place morphogen.Room
---@param state morphogen.Loading
---@return table<string, function>
local function declarers(place, state)
  local globals = { print = printer(place) }
  for _, kind in ipairs(mod.KINDS) do
    globals[kind] = function(name, extra)
      if not state.is_running then
        errors.fail("bad_content", "%s: declarations belong at the top of a file, not in a function called later", kind)
      elseif type(name) ~= "string" or extra ~= nil then
        errors.fail("bad_content", '%s: expected a name and then a table; write %s "name" { ... }', kind, kind)
      end
      local declaration = { kind = kind, name = name, origin = place:where() }
      local statement = kind == "tag" and place:statement()
      state.unfinished[declaration], place.owner = true, declaration
      return function(fields)
        state.unfinished[declaration] = nil
        local origin = declaration.origin
        -- A helper that makes many tags of ranges holds none of their numbers, so the line that calls it says more.
        if kind == "tag" and type(fields) == "table" and not fields.express then
          origin = statement or origin
        end
        mod.declare(state.declarations, { kind = kind, name = name, fields = fields, origin = origin })
      end
    end
  end
  return globals
end

---@param place morphogen.Room
---@param path string
---@return table manifest
local function read_manifest(place, path)
  local found, value = {}, place:run(path, true)
  local origin = place:origin(1, 1)
  local function report(field, problem)
    problems.add(found, origin, "manifest", field, problem)
  end
  if type(value) ~= "table" then
    report("", 'expected it to return a table; write return { name = "my_mod", version = "1.0" }')
    problems.throw(found)
  end
  local manifest = schema.check(MANIFEST, value, "", report)
  problems.throw(found)
  if not manifest.name:find "^[0-9A-Za-z_\128-\255-]+$" or manifest.name == "host" then
    report("name", ("%s cannot name a mod; use letters, digits and underscores"):format(text.show(manifest.name)))
  end
  if not manifest.version:find "^[0-9]" then
    report("version", ('expected a version such as "1.2.0", got %s'):format(text.show(manifest.version)))
  end
  for i, relative in ipairs(manifest.files) do
    local file, problem = folder.resolve(place.reader, place.root, path, relative)
    if file then
      problem = select(2, errors.try(place.fetch, place, file))
    end
    manifest.files[i] = file
    if not file or not place.numbers[file] then
      report(("files[%d]"):format(i), tostring(problem))
    end
  end
  problems.throw(found)
  return manifest
end

---The file that a mod starts from, its text, and whether it is a manifest.
---@param reader morphogen.Reader
---@param path string
---@return string file
---@return string source
---@return boolean is_manifest
local function locate(reader, path)
  if files.ending(path) ~= "lua" and path ~= "" then
    local manifest = path:gsub("/?$", "/", 1) .. MANIFEST_FILE
    local source, message, name = folder.read_source(reader, manifest)
    if source then
      return manifest, source, true
    end
    local lone = folder.read_source(reader, path)
    if lone then
      return path, lone, false
    elseif folder.read_source(reader, path .. ".lua") then
      errors.fail("unreadable", "cannot read %s; did you mean %s.lua?", path, path)
    end
    errors.fail(name or "unreadable", "%s; a mod is a .lua file, or a folder with a %s", message, MANIFEST_FILE)
  end
  local source = errors.need(folder.read_source(reader, path)) --[[@as string]]
  return path, source, select(2, files.split(path)) == MANIFEST_FILE
end

---Runs one of a mod's files, and returns what it declares.
---@param place morphogen.Room
---@param state morphogen.Loading
---@param loaded morphogen.Mod
---@param file string
---@return morphogen.Declaration[]
local function run_file(place, state, loaded, file)
  local all, first = state.declarations, state.handed + 1
  state.is_running = true
  state.has_returned_table = place:run(file)
  state.is_running = false
  for declaration in pairs(state.unfinished) do
    declaration.name = declaration.name:sub(1, LONGEST_NAME)
    all[#all + 1] = declaration
  end
  state.unfinished, state.handed = {}, #all
  for i = first, #all do
    all[i].origin.mod = loaded.name
  end
  return tables.slice(all, first)
end

---A function that reads a mod's `reserved` file when it is first needed. Most commands load no other mod, and never do.
---@param place morphogen.Room
---@param manifest_path string
---@param relative string
---@return fun(): table<string, string>
local function reserved_reader(place, manifest_path, relative)
  local outlines
  return function()
    if not outlines then
      local path, problem = folder.resolve(place.reader, place.root, manifest_path, relative)
      local source
      if path then
        source, problem = folder.read_source(place.reader, path)
      end
      source = source
        or problems.fail({ name = "manifest", origin = place:origin(1, 1) }, "reserved", tostring(problem))
      outlines = {}
      for name, outline in ("\n" .. source):gmatch "\n([^#\n][^\n]-):([^:\n]*)%f[\n\0]" do
        outlines[name] = outline
      end
    end
    return outlines
  end
end

---@param place morphogen.Room
---@param path string
---@param is_manifest boolean
---@return morphogen.Mod
local function open(place, path, is_manifest)
  ---@type morphogen.Loading
  local state = { declarations = {}, unfinished = {}, handed = 0, is_running = true }
  place:furnish(declarers(place, state))
  local manifest = is_manifest and read_manifest(place, path) or { name = path, dependencies = {}, files = { path } }
  local loaded = {
    name = manifest.name,
    version = manifest.version,
    dependencies = manifest.dependencies,
    identity = folder.identity(place.reader, path),
    origin = place:origin(1, 1),
    declarations = state.declarations,
    sources = place.sources,
    reserved = manifest.reserved and reserved_reader(place, path, manifest.reserved),
  }
  local done, failure = 0, nil
  function loaded.run_next()
    if done == #manifest.files then
      if state.has_returned_table and not state.declarations[1] then
        local origin = place:origin(place.numbers[manifest.files[done]], 1)
        local problem = 'returns a table and declares nothing; write it as tag "name" { ... }, or as another kind'
        problems.throw { problems.new(origin, "", "", problem) }
      end
      return nil
    elseif not failure then
      local succeeded, result = pcall(run_file, place, state, loaded, manifest.files[done + 1])
      if succeeded then
        done = done + 1
        return result
      end
      failure = result
    end
    error(failure, 0)
  end
  return loaded
end

---Loads a file, or a folder with a manifest. Throws a failure.
---@param sandbox any
---@param reader morphogen.Reader
---@param path string
---@param is_lazy? boolean to leave its files to `run_next`
---@return morphogen.Mod
function mod.read(sandbox, reader, path, is_lazy)
  local file, source, is_manifest = locate(reader, path)
  local place = room.new(sandbox, reader, (files.split(file)))
  place:add_source(file, source)
  local succeeded, result = pcall(function()
    local loaded = open(place, file, is_manifest)
    repeat
      local has_more = not is_lazy and loaded.run_next()
    until not has_more
    return loaded
  end)
  if not succeeded then
    place.inside:close()
    sandbox:collect()
    error(result, 0)
  end
  return result
end

return mod
