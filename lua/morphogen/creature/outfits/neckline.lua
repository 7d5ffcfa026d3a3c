-- Finds an individual's neck. It starts from the line where the skin stops following the head, which a body has even if
-- it has no neck, and slips from there into the narrowest place nearby.
local core = require "morphogen.core"
local girth = require "morphogen.creature.outfits.girth"
local maths = require "morphogen.support.maths"
local rotation = require "morphogen.support.rotation"
local vector = require "morphogen.support.vector"
local work = require "morphogen.support.work"

local neckline = {}

local X, Y = { 1, 0, 0 }, { 0, 1, 0 }
local MOST_VERTICES = 64

-- A neck lies at least this many of the skull's radii behind its centre.
local LEAST_BEHIND = 0.15

-- The places that are tried: along the neck in its radii, and leaning by degrees.
local SHIFTS, TILTS = { 0, -0.12, 0.12, -0.24, 0.24, -0.4 }, { 0, -10, 10, -20, 20 }

-- How much narrower a place must be, as a share, for each radius and each degree that it lies from the first.
local SHIFT_COST, TILT_COST = 0.25, 0.002

---The ends of the edges that leave the head, thinned to an even few.
---@param template morphogen.Template
---@return integer[] vertices from 0
local function find_border(template)
  local shares, triangles = template.survey.columns.head:values(), template.mesh:lists().triangles
  local edges, border = {}, {}
  for i, from in ipairs(triangles) do
    local to = triangles[i % 3 == 0 and i - 2 or i + 1]
    edges[#edges + 1] = shares[from + 1] >= 0.5 and shares[to + 1] < 0.5 and { from, to } or nil
    if i % 1024 == 0 then
      work.pause()
    end
  end
  for i = 1, #edges, math.max(2 * #edges // MOST_VERTICES, 1) do
    table.move(edges[i], 1, 2, #border + 1, border)
  end
  return border
end

---The plane that best fits some points and is symmetric from left to right.
---@param points morphogen.Vector[]
---@param head morphogen.Vector
---@return morphogen.Vector center
---@return morphogen.Vector axis towards the head
local function plane_through(points, head)
  local mean, yy, yz, zz = points[1], 0, 0, 0
  for i, point in ipairs(points) do
    mean = vector.mix(mean, point, 1 / i)
  end
  for _, point in ipairs(points) do
    local y, z = point[2] - mean[2], point[3] - mean[3]
    yy, yz, zz = yy + y * y, yz + y * z, zz + z * z
  end
  local rise, run = maths.sincos(maths.atan(2 * yz, zz - yy) / 2)
  local along, axis, low, high = { 0, rise, run }, { 0, run, -rise }, 0, 0
  for _, point in ipairs(points) do
    local distance = vector.dot(vector.subtract(point, mean), along)
    low, high = math.min(low, distance), math.max(high, distance)
  end
  local center = vector.along({ head[1], mean[2], mean[3] }, along, (low + high) / 2)
  return center, vector.scale(axis, vector.dot(vector.subtract(head, center), axis) < 0 and -1 or 1)
end

---@param template morphogen.Template
---@param mesh morphogen.Mesh the individual's
---@param surface morphogen.Surface of that mesh
---@param head morphogen.Loop
---@param chest morphogen.Vector
---@param scale number
---@return morphogen.Loop
function neckline.find(template, mesh, surface, head, chest, scale)
  template.neck_border = template.neck_border or find_border(template)
  local points = {}
  for i, vertex in ipairs(template.neck_border) do
    points[i] = core.mesh.vertex_at(mesh, vertex)
  end
  local headward = vector.normalize(vector.multiply(vector.subtract(head.center, chest), { 0, 1, 1 }), Y)
  local start, upright = head.center, headward
  if points[1] then
    start, upright = plane_through(points, head.center)
  end
  -- Some rigs give the head's joint only the muzzle, and some give it the whole body.
  if vector.dot(vector.subtract(head.center, start), headward) < LEAST_BEHIND * head.radius then
    start, upright = vector.along(head.center, headward, -0.9 * head.radius), headward
  end
  if not template.survey.landmarks.has_neck then -- such a body may only narrow towards its tail
    return girth.loop(surface, start, upright, scale)
  end
  local radius, least, best_center, best_axis = girth.radius(surface, start, upright), math.huge, start, upright
  for _, shift in ipairs(SHIFTS) do
    for _, tilt in ipairs(TILTS) do
      local center = vector.along(start, upright, shift * radius)
      local axis = rotation.apply(rotation.about(X, tilt), upright)
      local cost = girth.radius(surface, center, axis) * (1 + SHIFT_COST * math.abs(shift) + TILT_COST * math.abs(tilt))
      if cost < least then
        least, best_center, best_axis = cost, center, axis
      end
    end
    work.pause()
  end
  return girth.loop(surface, best_center, best_axis, scale)
end

return neckline
