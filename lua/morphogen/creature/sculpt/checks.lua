-- The checks that the two halves of a sculpted body's declaration share.
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"
local work = require "morphogen.support.work"

local checks = {}

---Lets a job pause before each value that this schema checks, since a whole body takes too long for one slice.
---@param shape morphogen.Schema
---@return morphogen.Schema
function checks.pausing(shape)
  local function quick(value)
    work.pause()
    return shape.quick and shape.quick(value)
  end
  return tables.merged(shape, { quick = quick })
end

---The entries of a list by name. A mirrored one also answers to its two sides' names.
---@param entries table[]
---@param path string
---@param report morphogen.Report
---@param is_paired? fun(entry: table): boolean for entries that have no `mirror`
---@return table<string, table>
function checks.index(entries, path, report, is_paired)
  local named = {}
  for i, entry in ipairs(entries) do
    local name = entry.name
    local has_sides = entry.mirror or is_paired and is_paired(entry)
    for _, spelling in ipairs(has_sides and { name, name .. "_left", name .. "_right" } or { name }) do
      if named[spelling] then
        report(("%s[%d].name"):format(path, i), ("%s is used twice; rename one"):format(text.show(spelling)))
      end
      named[spelling] = entry
    end
  end
  return named
end

---@param named table<string, table>
---@param name string
---@param path string
---@param report morphogen.Report
---@return table?
function checks.look_up(named, name, path, report)
  if not named[name] then
    report(path, ("unknown name %s; %s"):format(text.show(name), text.advice(name, text.sorted_keys(named))))
  end
  return named[name]
end

---@param entry table a shape or a socket
---@param joint table?
---@param path string
---@param report morphogen.Report
function checks.mirroring(entry, joint, path, report)
  if joint and joint.mirror and not entry.mirror then
    report(path, ("the joint %s is mirrored; add mirror = true"):format(text.show(joint.name)))
  end
end

---@param map table<string, any>
---@param named table<string, table>
---@param path string
---@param report morphogen.Report
function checks.look_up_keys(map, named, path, report)
  for _, name in ipairs(text.sorted_keys(map)) do
    checks.look_up(named, name, path, report)
  end
end

return checks
