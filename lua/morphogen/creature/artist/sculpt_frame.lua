-- An artist's files may stand in for a sculpted body, whose paint and offsets are written in the frame of its sculpt.
-- If the artist began from the grown adult, the template is carried back to that frame, as the sculpted one is.
local ages = require "morphogen.creature.ages"
local anatomy = require "morphogen.creature.sculpt.anatomy"
local core = require "morphogen.core"
local tables = require "morphogen.support.tables"
local vector = require "morphogen.support.vector"
local work = require "morphogen.support.work"

---@param individual morphogen.Anatomy
---@return table<string, morphogen.Vector>
local function joint_positions(individual)
  local positions = {}
  for _, joint in ipairs(anatomy.joints(individual)) do
    positions[joint.name] = joint.position
  end
  return positions
end

---@param joints morphogen.Joint[]
---@param positions table<string, morphogen.Vector>
---@return number
local function misfit(joints, positions)
  local sum = 0
  for _, joint in ipairs(joints) do
    sum = sum + (positions[joint.name] and vector.distance(joint.position, positions[joint.name]) or 0)
  end
  return sum
end

---@param template morphogen.Template changed in place
---@param body morphogen.BodyFields with an entry in `ages` for the adult
---@param threads integer
return function(template, body, threads)
  local sculpted, adult = anatomy.new(body, nil, {}), anatomy.new(body, ages.NUMBERS.adult, {})
  local positions = joint_positions(sculpted)
  if misfit(template.joints, positions) <= misfit(template.joints, joint_positions(adult)) then
    return
  end
  local numbers, joints, sockets = {}, {}, tables.merged(template.sockets)
  for name in pairs(positions) do
    numbers[name] = 0 -- the mesh keeps its own weights
  end
  for i, joint in ipairs(template.joints) do
    joints[i] = tables.merged(joint, { position = positions[joint.name] })
  end
  for _, socket in ipairs(body.sockets) do
    if sockets[socket.name] and socket.position and positions[socket.joint] then
      sockets[socket.name] = { position = socket.position, normal = sockets[socket.name].normal }
    end
  end
  local from, to = anatomy.solid(adult, numbers), anatomy.solid(sculpted, numbers)
  local reach = anatomy.REFIT_REACH * body.cell
  template.grown = { mesh = template.mesh, joints = template.joints }
  template.mesh = work.run(core.body.refit_to_solid(template.mesh, from, to, reach), threads)
  template.joints, template.sockets = joints, sockets
end
