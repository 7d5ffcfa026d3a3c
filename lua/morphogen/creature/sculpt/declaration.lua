-- The fields of a body that is sculpted from shapes, and the names that they must agree on.
local checks = require "morphogen.creature.sculpt.checks"
local clip_declaration = require "morphogen.creature.sculpt.clip_declaration"
local proportions = require "morphogen.creature.words.proportions"
local schema = require "morphogen.support.schema"
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"
local work = require "morphogen.support.work"

local declaration = {}

-- These are counted as declared, so a mirrored pair is one.
local MAX_JOINTS, MAX_SHAPES, MAX_SOCKETS = 64, 32, 64

local optional = schema.optional
local POINT = checks.pausing(schema.numbers(3, -100, 100))
local PROPORTIONS = optional(proportions.shape)
local MIRROR = optional(schema.boolean, false)

local JOINT = schema.record {
  name = schema.string,
  parent = optional(schema.string),
  position = POINT,
  group = optional(schema.string),
  mirror = MIRROR,
}

local SHAPE = schema.record {
  name = schema.string,
  joints = schema.list(schema.string, 1, 4),
  center = optional(POINT),
  from = optional(POINT),
  to = optional(POINT),
  radii = schema.list(schema.number(0.0001, 100), 2, 3),
  blend = optional(schema.number(0, 100), 0),
  slack = optional(schema.number(0, 100), 0),
  mirror = MIRROR,
}

local SOCKET = schema.record {
  name = schema.string,
  joint = schema.string,
  position = POINT,
  skin = optional(schema.boolean, true),
  mirror = MIRROR,
}

declaration.fields = tables.merged(clip_declaration.fields, {
  cell = schema.number(0.0001, 10),
  joints = schema.list(JOINT, 1, MAX_JOINTS),
  shapes = schema.list(SHAPE, 1, MAX_SHAPES),
  sockets = optional(schema.list(SOCKET, 0, MAX_SOCKETS), {}),
  ages = optional(schema.record { baby = PROPORTIONS, teen = PROPORTIONS, adult = PROPORTIONS }, {}),
  keys = optional(schema.map(proportions.shape), {}),
})

---@param body morphogen.BodyFields
---@param report morphogen.Report
---@return table<string, morphogen.JointFields> joints by their declared names
local function check_joints(body, report)
  local joints = {}
  for i, joint in ipairs(body.joints) do
    local path = ("joints[%d].parent"):format(i)
    if (i == 1) ~= (joint.parent == nil) or (i == 1 and joint.mirror) then
      report(path, "the first joint is the one root, and every other names an earlier joint as its parent")
    elseif i > 1 then
      local parent = checks.look_up(joints, joint.parent, path, report)
      if parent and parent.mirror and not joint.mirror then
        report(path, "the child of a mirrored joint must be mirrored too; add mirror = true")
      end
    end
    joints[joint.name] = joint
  end
  return joints
end

---@param body morphogen.BodyFields
---@param joints table<string, morphogen.JointFields>
---@param report morphogen.Report
local function check_shapes(body, joints, report)
  for i, shape in ipairs(body.shapes) do
    local path = ("shapes[%d]"):format(i)
    local is_ellipsoid = shape.center and not (shape.from or shape.to) and #shape.radii == 3 and #shape.joints == 1
    local is_cone = shape.from and shape.to and not shape.center and #shape.radii == 2
    if not (is_ellipsoid or is_cone) then
      report(path, "expected a center, three radii and one joint, or from, to and two radii")
    end
    local farthest = math.max((shape.center or shape.from or { 0 })[1], (shape.to or { -math.huge })[1])
    if farthest < 0 or (farthest > 0 and not shape.mirror) then
      report(path, "bodies are symmetric; put the shape on x = 0, or give its +X side with mirror = true")
    end
    for _, name in ipairs(shape.joints) do
      checks.mirroring(shape, checks.look_up(joints, name, path .. ".joints", report), path, report)
    end
  end
end

---Reports what a `proportions` names that the body lacks.
---@param body morphogen.BodyFields
---@param changes morphogen.Proportions|morphogen.ProportionsFields
---@param path string
---@param report morphogen.Report
function declaration.check_proportions(body, changes, path, report)
  local joints, shapes = {}, {}
  for _, joint in ipairs(body.joints) do
    joints[joint.name], joints[joint.group or joint.name] = joint, joint
  end
  for _, shape in ipairs(body.shapes) do
    shapes[shape.name] = shape
  end
  checks.look_up_keys(changes.joints, joints, path .. ".joints", report)
  checks.look_up_keys(changes.shapes, shapes, path .. ".shapes", report)
end

---@param body morphogen.BodyFields whose fields have each passed their schema
---@param report morphogen.Report
function declaration.check_names(body, report)
  local joints = check_joints(body, report)
  checks.index(body.shapes, "shapes", report)
  checks.index(body.sockets, "sockets", report)
  check_shapes(body, joints, report)
  for i, socket in ipairs(body.sockets) do
    local path = ("sockets[%d]"):format(i)
    checks.mirroring(socket, checks.look_up(joints, socket.joint, path .. ".joint", report), path, report)
  end
  if body.head ~= "head" then -- a body need not have the default
    checks.look_up(joints, body.head, "head", report)
  end
  work.pause()
  checks.look_up_keys(body.portrait.pose, checks.index(body.joints, "joints", report), "portrait.pose", report)
  clip_declaration.check_names(body, joints, report)
  for _, age in ipairs(text.sorted_keys(body.ages)) do
    declaration.check_proportions(body, body.ages[age], "ages." .. age, report)
  end
  for _, key in ipairs(text.sorted_keys(body.keys)) do
    declaration.check_proportions(body, body.keys[key], "keys." .. key, report)
  end
end

return declaration
