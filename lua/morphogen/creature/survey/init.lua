-- Surveys a template, so that shared chromosomes can fit any body without knowing its coordinates. It finds the skull,
-- the trunk and the limbs from the skeleton and the skin. Paint reads them as columns, and `express` as numbers.
local ages = require "morphogen.creature.ages"
local chains = require "morphogen.creature.survey.chains"
local core = require "morphogen.core"
local defaults = require "morphogen.base.defaults"
local maths = require "morphogen.support.maths"
local rig = require "morphogen.parts.rig"
local text = require "morphogen.support.text"
local unroll = require "morphogen.creature.survey.unroll"
local vector = require "morphogen.support.vector"
local work = require "morphogen.support.work"

local survey = {}

---@class morphogen.Skull
---@field center morphogen.Vector
---@field radii morphogen.Vector

---What `express` reads of the template, in `context.body`.
---@class morphogen.Landmarks
---@field skull? morphogen.Skull
---@field girth number the trunk's radius
---@field size number the body's bulk, as a length; the critter's is 1
---@field has_neck boolean the head stands off from the trunk, and does not merge into it
---@field forward morphogen.Vector along the trunk, towards the head
---@field sockets table<string, { position: morphogen.Vector, normal: morphogen.Vector? }>

---@class morphogen.Survey
---@field landmarks morphogen.Landmarks
---@field columns table<string, morphogen.Grid> by vertex
---@field numbers table<string, number> for formulas
---@field sockets table<string, morphogen.DerivedSocket>
---@field adult morphogen.SurveyedAdult

-- A trunk is upright if it rises by more than this for each metre of its length.
local UPRIGHT = 0.75

---@param skeleton morphogen.Chains
---@return number area
---@return morphogen.Vector centroid
local function head_skin(skeleton)
  local area, center = 0, { 0, 0, 0 }
  for _, joint in ipairs(skeleton.joints) do
    if joint.on_head and joint.area > 0 then
      area = area + joint.area
      center = vector.mix(center, joint.centroid, joint.area / area)
    end
  end
  return area, center
end

---The middle of the largest ball that fits in the head, found by a search that narrows round the best place so far.
---The centroid of the skin would lie in a long snout, or between tall ears.
---@param start morphogen.Vector
---@param reach number how far from there to look
---@param surface morphogen.Surface
---@param skeleton morphogen.Chains
---@return morphogen.Vector
local function deepest_near(start, reach, surface, skeleton)
  local best, deepest = start, -math.huge
  for _, step in ipairs { reach / 3, reach / 9 } do
    local middle = best
    for up = -2, 2 do
      for ahead = -2, 2 do
        local point = vector.add(middle, { 0, up * step, ahead * step })
        local nearest, normal, joints, weights = surface:nearest(point)
        local joint = skeleton.joints[rig.heaviest { joints = joints, weights = weights } + 1]
        -- Straying costs a little, which keeps the ball from sliding down a thick neck.
        local depth = vector.dot(vector.subtract(nearest, point), normal) - 0.2 * vector.distance(point, start)
        if joint and joint.on_head and depth > deepest then
          best, deepest = point, depth
        end
      end
      work.pause()
    end
  end
  return best
end

---The skull is the ellipsoid that rays from the middle of the head find. A snout, a neck or a crest makes a ray too
---long, so each radius is the shorter of two opposite rays.
---@param template morphogen.Template
---@param surface morphogen.Surface
---@param skeleton morphogen.Chains
---@return morphogen.Skull?
local function find_skull(template, surface, skeleton)
  local area, center = head_skin(skeleton)
  if area == 0 then
    return nil
  end
  local declared, usual, radii = template.sockets.head, math.sqrt(area / (4 * math.pi)), {}
  center = declared and not declared.normal and declared.position or deepest_near(center, usual, surface, skeleton)
  for axis = 1, 3 do
    local shortest = 2 * usual
    for _, way in ipairs(axis == 2 and { 1 } or { 1, -1 }) do -- the ray downwards may end at a chin or at the floor
      local ray = { 0, 0, 0 }
      ray[axis] = way
      local exit = surface:exit(center, ray)
      shortest = math.min(shortest, exit and vector.distance(exit, center) or usual)
    end
    radii[axis] = math.max(shortest, 0.3 * usual)
  end
  return { center = center, radii = radii }
end

---Where a skull lies on the same body in other proportions.
---@param skull morphogen.Skull
---@param from morphogen.Chains
---@param to morphogen.Chains
---@return morphogen.Skull
local function carried(skull, from, to)
  local area, centroid = head_skin(from)
  local new_area, new_centroid = head_skin(to)
  local scale = math.sqrt(new_area / area)
  local center = vector.along(new_centroid, vector.subtract(skull.center, centroid), scale)
  return { center = center, radii = vector.scale(skull.radii, scale) }
end

---Rounds to steps of 5%, so that every quality of one body gets the same size.
---@param area number
---@return number
local function size_of(area)
  local exact, size = math.sqrt(area / defaults.skin_area), 1
  while exact > size * 1.025 do
    size = size * 1.05
  end
  while exact < size / 1.025 and size > 1e-4 do
    size = size / 1.05
  end
  return size
end

---@param template morphogen.Template
---@param shares boolean whether the species shares chromosomes
---@return morphogen.Survey
function survey.of(template, shares)
  local mesh, skeleton = template.mesh, chains.find(template, template.head)
  local head = shares and chains.skull_joint(skeleton) or template.head
  skeleton = head == template.head and skeleton or chains.find(template, head)
  local surface <close> = core.mesh.surface(mesh)
  local skull, size = find_skull(template, surface, skeleton), size_of(skeleton.area)

  -- The chart is measured on the adult as it really stands, so that marks are round on it and not on the sculpt.
  local adult = template.grown and template.grown.mesh ~= mesh and template.grown or template
  local adult_skeleton = adult == template and skeleton or chains.find(adult, head)
  local adult_skull = skull and carried(skull, skeleton, adult_skeleton)
  local adult_surface <close> = core.mesh.surface(adult.mesh)
  local columns, spine = unroll.body(adult.mesh, adult_skeleton, adult_skull, function(point)
    local nearest, normal = adult_surface:nearest(point)
    return vector.dot(vector.subtract(point, nearest), normal) < 0
  end)
  local found =
    { mesh = adult.mesh, surface = adult_surface, skeleton = adult_skeleton, skull = adult_skull, spine = spine }
  local derived = shares and work.load("morphogen.creature.survey.sockets").derive(template, found) or {}

  local sockets = {}
  for _, source in ipairs { template.sockets, derived } do
    for name, socket in pairs(source) do
      local normal = socket.normal and select(2, surface:nearest(socket.position))
      sockets[name] = { position = socket.position, normal = normal, scale = socket.scale }
    end
  end
  local low, high = mesh:bounds()
  local numbers = { trunk_length = spine.length, _floor = low[2], _height = math.max(high[2] - low[2], 1e-6) }
  -- With no skull, every place lies far behind where one would be.
  local ball = skull or { center = vector.add(high, vector.subtract(high, low)), radii = { 1e-3, 1e-3, 1e-3 } }
  for axis, name in ipairs { "x", "y", "z" } do
    numbers["_center_" .. name], numbers["_radius_" .. name] = ball.center[axis], ball.radii[axis]
  end
  local landmarks = {
    skull = skull,
    girth = spine.girth / template.source.measure(template, ages.NUMBERS.adult, {}).trunk,
    size = size,
    has_neck = spine.has_neck,
    forward = vector.scale(spine.at(maths.mix(spine.front, spine.rear, 0.6)).heading, -1),
    sockets = sockets,
  }
  numbers.size, numbers.has_neck = landmarks.size, landmarks.has_neck and 1 or 0
  numbers.is_upright = landmarks.forward[2] > UPRIGHT and 1 or 0
  numbers.skull_radius = adult_skull and vector.dot(adult_skull.radii, { 1, 1, 1 }) / 3 or spine.girth
  return { landmarks = landmarks, columns = columns, numbers = numbers, sockets = derived, adult = found }
end

---@param template morphogen.Template
---@return string
local function joint_names(template)
  local names = {}
  for i, joint in ipairs(template.joints) do
    names[i] = joint.name
  end
  return text.series(names)
end

---Gives one individual's body the derived sockets, and what its parts need to know of the survey.
---@param template morphogen.Template
---@param body morphogen.BodyForm
---@param scales { head: number, trunk: number }
function survey.apply(template, body, scales)
  local surveyed = template.survey --[[@as morphogen.Survey]]
  body.head, body.numbers = template.head, surveyed.numbers
  if next(surveyed.sockets) then
    work.load("morphogen.creature.survey.sockets").place(surveyed.sockets, body, scales)
  end
  if not surveyed.landmarks.skull then
    local usual = body.socket_advice
    body.socket_advice = function(name)
      local is_on_skull = defaults.sockets[name] and not defaults.sockets[name].trunk
      local problem = ". This body has no head to find it on, as no joint named %s moves any skin; "
        .. "add one that does, or set body.head to one of %s"
      return is_on_skull and next(surveyed.sockets) and problem:format(text.show(template.head), joint_names(template))
        or usual and usual(name)
        or ""
    end
  end
end

return survey
