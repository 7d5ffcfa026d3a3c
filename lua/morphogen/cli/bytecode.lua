-- Spares the command line from parsing the library, which would be a fifth of a short command. The build compiles each
-- module to a file beside the core. That file holds the source too, and serves only while the source is the same to the
-- byte, so it cannot go stale. Content is never loaded through here.
local bytecode = {}

---@param path string
---@return string?
local function read(path)
  local file <close> = io.open(path, "rb")
  return file and file:read "a"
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
    assert(file:write(source, "\0", string.dump(chunk)))
  end
end

---A searcher for `require`. It passes over a module that has been edited, or was compiled by another version of Lua.
---@param folder string
---@return fun(name: string): function?, string?
function bytecode.searcher(folder)
  return function(name)
    local compiled = read(compiled_path(folder, name))
    local path = compiled and package.searchpath(name, package.path)
    local source = path and read(path)
    if compiled and source and compiled:sub(1, #source + 1) == source .. "\0" then
      return load(compiled:sub(#source + 2), name, "b"), path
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
