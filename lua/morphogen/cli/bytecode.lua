-- Spares the command line from parsing the library, which would be a fifth of a short command. The build compiles each
-- module to a file beside the core. That file ends with a zero and the source, and serves only while the source is the
-- same to the byte, so it cannot go stale. Content is never loaded through here.
local bytecode = {}

---@param path string
---@return string?
local function read(path)
  local file <close> = io.open(path, "rb")
  local size = file and file:seek "end"
  return file and file:seek "set" and file:read(size) -- with its size known, a file is not copied as it grows
end

---@param path string
---@param source string
---@return boolean
local function is_compiled_from(path, source)
  local file <close> = io.open(path, "rb")
  return file ~= nil and file:seek("end", -#source - 1) ~= nil and file:read(1) == "\0" and file:read(#source) == source
end

---@param folder string
---@param name string of a module
---@return string
local function compiled_path(folder, name)
  return ("%s/%s.luac"):format(folder, name)
end

---The build's step. It needs no core, which may be for another machine.
---@param folder string
---@param paths string[] of the library's files, from the top of the checkout
function bytecode.compile(folder, paths)
  for _, path in ipairs(paths) do
    local name = path:match("^lua/(.*)%.lua$"):gsub("/init$", ""):gsub("/", ".")
    local source = assert(read(path))
    local chunk = assert(load(source, "@" .. path, "t"))
    local file <close> = assert(io.open(compiled_path(folder, name), "wb"))
    assert(file:write(string.dump(chunk), "\0", source))
  end
end

---A searcher for `require`. It passes over a module that has been edited, or was compiled by another version of Lua.
---@param folder string
---@return fun(name: string): function?, string?
function bytecode.searcher(folder)
  return function(name)
    local path, compiled = package.searchpath(name, package.path), compiled_path(folder, name)
    local source = path and read(path)
    if source and is_compiled_from(compiled, source) then
      return loadfile(compiled, "b"), path
    end
    return nil
  end
end

---Has `require` look beside the core first.
function bytecode.install()
  local core = package.searchpath("morphogen.core", package.cpath)
  if core then
    table.insert(package.searchers, 2, bytecode.searcher((core:gsub("core[^/\\]*$", "bytecode"))))
  end
end

return bytecode
