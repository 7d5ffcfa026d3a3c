-- Where a sculpted body's joints and shapes lie, at one age and with one individual's proportions.
local ages = require "morphogen.creature.ages"
local maths = require "morphogen.support.maths"
local text = require "morphogen.support.text"
local vector = require "morphogen.support.vector"

local anatomy = {}

-- How many cells away a shape still affects where a vertex goes when proportions change.
anatomy.REFIT_REACH = 2.5

---One of a body's declared joints, as changed. Only the +X side is here, so every body is symmetric.
---@class morphogen.Bone
---@field declared morphogen.JointFields
---@field position morphogen.Vector
---@field length morphogen.Vector scales the offsets of its shapes and children
---@field girth morphogen.Vector scales the radii of its shapes

---@class morphogen.Anatomy
---@field body morphogen.BodyFields
---@field bones table<string, morphogen.Bone>
---@field changes { [1]: morphogen.Proportions, [2]: number }[] each with its weight

local ONES, ZERO = { 1, 1, 1 }, { 0, 0, 0 }
local ONE_SIDE, BOTH_SIDES = { "_left" }, { "_left", "_right" }

-- However many changes are stacked, no length collapses or explodes.
local LEAST_FACTOR, MOST_FACTOR = 0.02, 20

---@param body morphogen.BodyFields
---@param age number? 0 for a baby, 1 for a teen, 2 for an adult, and nil for the body as it is sculpted
---@param items morphogen.Proportions[]
---@return { [1]: morphogen.Proportions, [2]: number }[] changes each with its weight
local function weighted_changes(body, age, items)
  local changes = {}
  for _, name in ipairs(age and ages.NAMES or {}) do
    local weight = 1 - math.abs(age - ages.NUMBERS[name])
    if weight > 0 and body.ages[name] then
      changes[#changes + 1] = { body.ages[name], weight }
    end
  end
  for _, item in ipairs(items) do
    changes[#changes + 1] = { item, 1 }
    for _, name in ipairs(text.sorted_keys(item.keys)) do
      changes[#changes + 1] = body.keys[name] and { body.keys[name], item.keys[name] }
    end
  end
  return changes
end

---@param product morphogen.Vector
---@param factors morphogen.Vector?
---@param weight number
---@return morphogen.Vector
local function scaled(product, factors, weight)
  if not factors then
    return product
  end
  local result = {}
  for axis = 1, 3 do
    local factor = weight == 1 and factors[axis] or maths.pow(factors[axis], weight)
    result[axis] = maths.clamp(product[axis] * factor, LEAST_FACTOR, MOST_FACTOR)
  end
  return result
end

---Multiplies the factors, and sums the moves, of every change that names one joint or shape.
---@param changes table[]
---@param field "joints"|"shapes"
---@param entry table as declared
---@param size morphogen.Vector
---@return morphogen.Vector length
---@return morphogen.Vector girth
---@return morphogen.Vector move
local function combine(changes, field, entry, size)
  local length, girth, move = size, size, ZERO
  local function apply(change, weight)
    if change then
      length = scaled(scaled(length, change.scale, weight), change.length, weight)
      girth = scaled(scaled(girth, change.scale, weight), change.girth, weight)
      move = change.move and vector.along(move, change.move, weight) or move
    end
  end
  for _, weighted in ipairs(changes) do
    local named = weighted[1][field]
    apply(named[entry.name], weighted[2])
    apply(entry.group ~= entry.name and named[entry.group], weighted[2])
  end
  return length, girth, move
end

---Where a point of the sculpt goes when it follows a bone.
---@param bone morphogen.Bone
---@param point morphogen.Vector
---@param move? morphogen.Vector
---@return morphogen.Vector
function anatomy.follow(bone, point, move)
  local origin, length, position, shift = bone.declared.position, bone.length, bone.position, move or ZERO
  return {
    position[1] + (point[1] + shift[1] - origin[1]) * length[1],
    position[2] + (point[2] + shift[2] - origin[2]) * length[2],
    position[3] + (point[3] + shift[3] - origin[3]) * length[3],
  }
end

---Puts every sole on the floor. The body rises by the mean of what its legs need, and each leg stretches by the rest.
---@param body morphogen.BodyFields
---@param bones table<string, morphogen.Bone>
local function stand(body, bones)
  local function shortfall(leg)
    local foot = bones[leg.joints[#leg.joints]]
    return foot.declared.position[2] * foot.girth[2] - foot.position[2]
  end
  local mean = 0
  for _, leg in ipairs(body.legs) do
    mean = mean + shortfall(leg) / #body.legs
  end
  local lifts = {}
  for _, leg in ipairs(body.legs) do
    for i = 2, #leg.joints do
      lifts[leg.joints[i]] = maths.mix(mean, shortfall(leg), (i - 1) / (#leg.joints - 1))
    end
  end
  for i = 2, #body.joints do
    local joint = body.joints[i]
    lifts[joint.name] = lifts[joint.name] or lifts[joint.parent] or mean
    local position = bones[joint.name].position
    position[2] = position[2] + lifts[joint.name]
  end
end

---@param body morphogen.BodyFields
---@param age number? nil for the body as it is sculpted
---@param items morphogen.Proportions[]
---@return morphogen.Anatomy
function anatomy.new(body, age, items)
  local changes, size = weighted_changes(body, age, items), ONES
  for _, weighted in ipairs(changes) do
    size = scaled(size, vector.scale(ONES, weighted[1].size), weighted[2])
  end
  local bones = {}
  for _, joint in ipairs(body.joints) do
    local length, girth, move = combine(changes, "joints", joint, size)
    move = joint.mirror and move or { 0, move[2], move[3] }
    local position = joint.parent and anatomy.follow(bones[joint.parent], joint.position, move)
      or vector.multiply(joint.position, size)
    bones[joint.name] = { declared = joint, position = position, length = length, girth = girth }
  end
  stand(body, bones)
  return { body = body, bones = bones, changes = changes }
end

---One number for how much a bone has grown.
---@param bone morphogen.Bone
---@return number
function anatomy.scale_of(bone)
  return (bone.girth[1] + bone.girth[2] + bone.girth[3]) / 3
end

---The sides on which an entry exists. One that is not mirrored is listed once, as the left, which leaves it in place.
---@param entry morphogen.JointFields|morphogen.ShapeFields
---@return ("_left"|"_right")[]
function anatomy.sides(entry)
  return entry.mirror and BOTH_SIDES or ONE_SIDE
end

---@param point morphogen.Vector on the left
---@param side "_left"|"_right"
---@return morphogen.Vector
local function on_side(point, side)
  return side == "_left" and point or vector.reflect(point)
end

---The name of a joint on one side of the body.
---@param self morphogen.Anatomy
---@param name string as declared
---@param side "_left"|"_right"
---@return string
function anatomy.sided(self, name, side)
  return self.bones[name].declared.mirror and name .. side or name
end

---The skeleton, with both sides of each pair.
---@param self morphogen.Anatomy
---@return morphogen.Joint[]
function anatomy.joints(self)
  local joints = {}
  for _, joint in ipairs(self.body.joints) do
    local position = self.bones[joint.name].position
    for _, side in ipairs(anatomy.sides(joint)) do
      joints[#joints + 1] = {
        name = anatomy.sided(self, joint.name, side),
        parent = joint.parent and anatomy.sided(self, joint.parent, side),
        position = on_side(position, side),
      }
    end
  end
  return joints
end

---@param self morphogen.Anatomy
---@param shape morphogen.ShapeFields
---@return morphogen.Vector from
---@return morphogen.Vector? to
---@return number[] radii
function anatomy.place_shape(self, shape)
  local first, last = self.bones[shape.joints[1]], self.bones[shape.joints[#shape.joints]]
  local _, scale, move = combine(self.changes, "shapes", shape, ONES)
  move = shape.mirror and move or { 0, move[2], move[3] }
  if shape.center then
    local radii = vector.multiply(vector.multiply(shape.radii, scale), first.girth)
    return anatomy.follow(first, shape.center, move), nil, radii
  end
  local radii = { shape.radii[1] * scale[1] * first.girth[1], shape.radii[2] * scale[1] * last.girth[1] }
  return anatomy.follow(first, shape.from, move), anatomy.follow(last, shape.to, move), radii
end

---The shapes as the core takes them.
---@param self morphogen.Anatomy
---@param numbers table<string, integer> each joint's place in the skin, from 0
---@return table solid
function anatomy.solid(self, numbers)
  local size = anatomy.scale_of(self.bones[self.body.joints[1].name])
  local solid = { floor_blend = 0.5 * self.body.cell * size, detail = 0.4 * self.body.cell * size }
  for _, shape in ipairs(self.body.shapes) do
    local from, to, radii = anatomy.place_shape(self, shape)
    local blend = shape.blend * anatomy.scale_of(self.bones[shape.joints[1]])
    for _, side in ipairs(anatomy.sides(shape)) do
      local joints = {}
      for i, name in ipairs(shape.joints) do
        joints[i] = numbers[anatomy.sided(self, name, side)]
      end
      local placed = { radii = radii, blend = blend, slack = shape.slack, joints = joints }
      placed.from, placed.to = on_side(from, side), to and on_side(to, side)
      solid[#solid + 1] = placed
    end
  end
  return solid
end

return anatomy
