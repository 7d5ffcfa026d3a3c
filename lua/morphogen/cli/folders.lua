-- Folders for the commands that fill them.
local errors = require "morphogen.support.errors"
local files = require "morphogen.support.files"
local work = require "morphogen.support.work"

local folders = {}

---Whether anything has this name, even a broken link.
---@param path string
---@return boolean
function folders.holds(path)
  return work.load("lfs").symlinkattributes(path) ~= nil
end

---Makes a folder and those above it. Another run may be doing the same.
---@param path string
function folders.make(path)
  local lfs, reason = work.load "lfs", nil
  for slash in (path .. "/"):gmatch "[^/]()/" do
    reason = select(2, lfs.mkdir(path:sub(1, slash - 1)))
  end
  if path ~= "" and lfs.attributes(path, "mode") ~= "directory" then
    errors.fail("unwritable", "cannot make the folder %s: %s", files.show(path), reason)
  end
end

return folders
