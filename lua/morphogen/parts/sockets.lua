-- Finds a body's sockets by the names that content gives.
local problems = require "morphogen.support.problems"
local text = require "morphogen.support.text"

local sockets = {}

---Throws a failure if the body has no such socket.
---@param body morphogen.BodyForm
---@param name? string
---@param definition? morphogen.Definition
---@param path string
---@return morphogen.Socket
function sockets.need(body, name, definition, path)
  local socket = body.sockets[name] or name and body.bone_socket and body.bone_socket(name)
  if socket then
    return socket
  end
  local advice = text.advice(name, text.sorted_keys(body.sockets))
  if not name then
    return problems.fail(definition, path, "the part needs a socket; " .. advice)
  end
  local remedy = body.socket_advice and body.socket_advice(name) or ""
  if remedy ~= "" then
    advice = advice:gsub("%?$", "") .. remedy
  elseif definition and definition.like then
    -- The name is another species' choice, so it is the body that must change.
    local needs = "%s needs it; add { name = %s, joint = JOINT, position = { X, Y, Z } } to the body's sockets"
    advice = needs:format(definition.like, text.show(name))
  end
  return problems.fail(definition, path, ("unknown socket %s; %s"):format(text.show(name), advice))
end

return sockets
