-- The course of a wrap: the line that its middle takes over the skin. A band is found by rays from inside the body, and
-- a strip by steps over the skin. Both are then pulled taut, so that they bridge hollows as cloth does.
local maths = require "morphogen.support.maths"
local profile = require "morphogen.parts.profile"
local rotation = require "morphogen.support.rotation"
local vector = require "morphogen.support.vector"
local work = require "morphogen.support.work"

local course = {}

---A place on a body that a wrap can go round.
---@class morphogen.Loop
---@field center morphogen.Vector inside the body
---@field rotation morphogen.Rotation takes +Y to its axis, which points away from the tail, and +Z to its front
---@field radius number about how far the skin is from the centre
---@field scale number of the wrap's lengths
---@field opening? number degrees from the axis to the rays, where that is not 90

---@class morphogen.Course
---@field [integer] morphogen.SkinPoint
---@field is_closed boolean

local X, Y, Z = { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 }

-- The points of a whole band, and the metres between those of a strip, at medium quality.
local BAND_POINTS, STRIP_STEP = 28, 0.014
local FEWEST_ROUND, FEWEST_STEPS, MOST_POINTS = 12, 3, 256

-- A ray that runs down a leg comes out far beyond its neighbours. A band's radius grows at most this much in a radian.
local STEEPEST = 0.8

local FARTHEST_IN_A_CONE = 1.1 -- times the loop's radius
local TAUT_PASSES = 4

-- A strip stops short where this much of the skin follows a limb, since it would run down the limb like a stocking.
local ON_LIMB = 0.85

---The points before and after one. At an open end, one of them is that point itself.
---@generic T
---@param list T[]
---@param i integer
---@param is_closed boolean
---@return T
---@return T
function course.neighbours(list, i, is_closed)
  return list[i - 1] or list[is_closed and #list or i], list[i + 1] or list[is_closed and 1 or i]
end

---Lifts each point that lies below the line between its neighbours.
---@param points morphogen.SkinPoint[]
---@param is_closed boolean
function course.pull_taut(points, is_closed)
  for _ = 1, TAUT_PASSES do
    local lifted = {}
    for i, point in ipairs(points) do
      local before, after = course.neighbours(points, i, is_closed)
      local sag = vector.subtract(vector.mix(before.position, after.position, 0.5), point.position)
      local is_end = before == point or after == point
      lifted[i] = vector.along(point.position, point.normal, is_end and 0 or math.max(vector.dot(sag, point.normal), 0))
    end
    for i, point in ipairs(points) do
      point.position = lifted[i]
    end
  end
end

---@param item morphogen.Item
---@param loop morphogen.Loop
---@return morphogen.Vector center
---@return fun(degrees: number): morphogen.Vector ray_at
---@return morphogen.Vector axis
local function rays_of(item, loop)
  local lean = rotation.multiply(rotation.about(X, item.tilt), rotation.about(Z, item.roll))
  local turn = rotation.multiply(loop.rotation, lean)
  local center = vector.along(loop.center, rotation.apply(loop.rotation, Y), item.shift * loop.scale)
  local outward, onward = maths.sincos(loop.opening or 90)
  local function ray_at(degrees)
    local sine, cosine = maths.sincos(degrees)
    return rotation.apply(turn, { outward * sine, onward, outward * cosine })
  end
  return center, ray_at, rotation.apply(turn, Y)
end

---Where one of a loop's rays comes out. A ring round an eye stays round, and passes through the root of a snout.
---@param loop morphogen.Loop
---@param skin morphogen.WrapSkin
---@param center morphogen.Vector
---@param ray morphogen.Vector
---@return morphogen.SkinPoint
local function cast(loop, skin, center, ray)
  local point, most = skin:exit(center, ray, loop.radius), FARTHEST_IN_A_CONE * loop.radius
  if loop.opening and vector.distance(point.position, center) > most then
    point.position, point.normal = vector.along(center, ray, most), ray
  end
  return point
end

---Draws in the points whose rays ran on into a limb or the head. The band then passes through the root of that.
---@param points morphogen.SkinPoint[]
---@param center morphogen.Vector
---@param rays morphogen.Vector[]
---@param step number degrees between rays
---@param is_closed boolean
local function draw_in_strays(points, center, rays, step, is_closed)
  local radii, growth = {}, 1 + STEEPEST * math.rad(step)
  for i, point in ipairs(points) do
    radii[i] = vector.distance(point.position, center)
  end
  local function draw_in(i)
    local before, after = course.neighbours(radii, i, is_closed)
    local most = growth * math.min(before, after)
    if radii[i] > most then
      radii[i], points[i].position, points[i].normal = most, vector.along(center, rays[i], most), rays[i]
    end
  end
  for i = 1, #points do
    draw_in(i)
  end
  for i = #points, 1, -1 do
    draw_in(i)
  end
end

---@param item morphogen.Item
---@param loop morphogen.Loop
---@param skin morphogen.WrapSkin
---@param detail number
---@return morphogen.Course
local function band(item, loop, skin, detail)
  local center, ray_at = rays_of(item, loop)
  local first, last = table.unpack(item.arc or { -180, 180 })
  local whole = maths.clamp(2 * maths.round(BAND_POINTS * detail / 2), FEWEST_ROUND, MOST_POINTS)
  local steps = math.max(maths.round(whole * (last - first) / 360), 2)
  local points, rays = { is_closed = not item.arc }, {}
  for i = 1, item.arc and steps + 1 or steps do
    rays[i] = ray_at(maths.mix(first, last, (i - 1) / steps))
    points[i] = cast(loop, skin, center, rays[i])
    work.pause()
  end
  draw_in_strays(points, center, rays, (last - first) / steps, points.is_closed)
  return points
end

---One step over the skin, which keeps to the plane at right angles to `side`.
---@param skin morphogen.WrapSkin
---@param from morphogen.SkinPoint
---@param side morphogen.Vector
---@param metres number towards `side` x normal
---@return morphogen.SkinPoint
function course.step(skin, from, side, metres)
  local heading = vector.normalize(vector.cross(side, from.normal), from.normal)
  local aim = vector.along(from.position, heading, metres)
  local point = skin:nearest(aim)
  -- In a crease the nearest skin may lie beside or behind the last point, and the cloth would fold.
  local moved = vector.subtract(point.position, from.position)
  local way = metres < 0 and -1 or 1
  local shortfall = 0.5 * math.abs(metres) - vector.dot(moved, heading) * way
  point.position = vector.along(point.position, side, -vector.dot(moved, side))
  point.position = vector.along(point.position, heading, math.max(shortfall, 0) * way)
  return point
end

---@param point morphogen.SkinPoint
---@param limbs table<integer, boolean>
---@return boolean
local function is_on_limb(point, limbs)
  local share = 0
  for i, joint in ipairs(point.joints) do
    share = share + (limbs[joint] and point.weights[i] or 0)
  end
  return share > ON_LIMB
end

---@param skin morphogen.WrapSkin
---@param start morphogen.SkinPoint
---@param side morphogen.Vector
---@param steps integer
---@param stride number metres
---@return morphogen.Course
local function walk(skin, start, side, steps, stride)
  local points = { start, is_closed = false }
  for i = 1, steps do
    local point = course.step(skin, points[i], side, stride)
    if i > FEWEST_STEPS and is_on_limb(point, skin.limbs) then
      break
    end
    points[i + 1] = point
    work.pause()
  end
  return points
end

---@param points morphogen.Course
---@return number? steps from its start to where it first crosses from the left of the body to the right
local function steps_to_midline(points)
  for i = 1, #points - 1 do
    local from, to = points[i].position[1], points[i + 1].position[1]
    if from > 0 and to <= 0 then
      return i - 1 + from / (from - to)
    end
  end
  return nil
end

---@param item morphogen.Item
---@param loop morphogen.Loop
---@param skin morphogen.WrapSkin
---@param detail number
---@return morphogen.Course
local function strip(item, loop, skin, detail)
  local center, ray_at, axis = rays_of(item, loop)
  local ray = ray_at(item.from)
  local start = cast(loop, skin, center, ray)
  local side = rotation.apply(rotation.about(start.normal, item.slant), vector.normalize(vector.cross(axis, ray), X))
  local steps = maths.clamp(math.ceil(item.length * detail / STRIP_STEP), FEWEST_STEPS, MOST_POINTS)
  local stride = item.length * loop.scale / steps
  local points = walk(skin, start, side, steps, stride)
  -- A strip ends where it meets its mirror image.
  local met = item.mirror and steps_to_midline(points)
  if met then
    steps = math.max(math.ceil(met), FEWEST_STEPS)
    return walk(skin, start, side, steps, stride * math.max(met, 0.1) / steps)
  end
  return points
end

---@param item morphogen.Item a wrap
---@param loop morphogen.Loop
---@param skin morphogen.WrapSkin
---@param detail number
---@return morphogen.Course
function course.find(item, loop, skin, detail)
  local points = (item.from and strip or band)(item, loop, skin, detail)
  course.pull_taut(points, points.is_closed)
  for i, point in ipairs(points) do
    local before, after = course.neighbours(points, i, points.is_closed)
    point.heading = vector.normalize(vector.subtract(after.position, before.position), X)
  end
  return points
end

---A profile's value at one point of a course.
---@param values morphogen.Profile
---@param points morphogen.Course|morphogen.Cloth
---@param i integer
---@return number
function course.value_at(values, points, i)
  return profile.at(values, (i - 1) / (points.is_closed and #points or #points - 1))
end

return course
