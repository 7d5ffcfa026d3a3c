-- Runs the command line in a folder that is fresh for each spec.
local support = require "spec.support"

local Session = {}
Session.__index = Session

-- Runs a shell line in which "morphogen" is this checkout's, and returns its exit status and both streams.
function Session:run(line)
  local program = support.quote(support.BUILD .. "/bin/morphogen")
  return support.shell(("cd %s && %s"):format(self.folder.path, line:gsub("morphogen ", program .. " ")))
end

function Session:succeed(line)
  local status, output, complaints = self:run(line)
  assert(status == 0, complaints)
  return output, complaints
end

function Session:read(name)
  return support.read(self.folder.path .. "/" .. name)
end

function Session:write(name, bytes)
  return self.folder:write(name, bytes)
end

-- Takes busted's two functions, which are not globals here.
return function(before_each, after_each)
  local session = setmetatable({}, Session)
  before_each(function()
    session.folder = support.folder()
  end)
  after_each(function()
    local _ <close> = session.folder
  end)
  return session
end
