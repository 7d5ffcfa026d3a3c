-- Makes the word `wrap` on one body: it finds the course, spreads the cloth and pads it, and roots the result.
local cloth = require "morphogen.parts.wrap.cloth"
local copies = require "morphogen.parts.copies"
local course = require "morphogen.parts.wrap.course"
local form = require "morphogen.parts.form"
local maths = require "morphogen.support.maths"
local problems = require "morphogen.support.problems"
local profile = require "morphogen.parts.profile"
local rotation = require "morphogen.support.rotation"
local skin = require "morphogen.parts.wrap.skin"
local tree = require "morphogen.parts.tree"
local vector = require "morphogen.support.vector"

local wrap = {}

---@param ribs morphogen.Cloth
---@param t number
---@return morphogen.Rib before
---@return morphogen.Rib after
---@return number share of the way between them
local function ribs_at(ribs, t)
  local steps = ribs.is_closed and #ribs or #ribs - 1
  local first = math.min(math.floor(t * steps), steps - 1)
  return ribs[first + 1], ribs[first + 2] or ribs[1], t * steps - first
end

---@param rib morphogen.Rib
---@return morphogen.Vector
local function span_of(rib)
  return vector.subtract(rib[#rib].position, rib[1].position)
end

---The parts inside a wrap stand on its outer face. Their +Z is along a strip, and across a band towards the head.
---@param item morphogen.Item
---@param ribs morphogen.Cloth
---@param placed morphogen.PartFrame
---@param detail number
---@return morphogen.Form
local function form_of(item, ribs, placed, detail)
  local middle, length = (#ribs[1] + 1) // 2, 0
  for i, rib in ipairs(ribs) do
    local _, after = course.neighbours(ribs, i, ribs.is_closed)
    length = length + vector.distance(rib[middle].position, after[middle].position) / placed.scale
  end
  local tile = { form.texels(3 * profile.largest(item.width)), 2 * form.texels(length) }
  return {
    pieces = { { mesh = cloth.mesh(item, ribs, placed, detail), tile = tile, is_skinned = true } },
    length = length,
    at = function(t)
      local before, after, share = ribs_at(ribs, t)
      local from, to = before[middle], after[middle]
      local along = vector.mix(from.heading, to.heading, share)
      local across = vector.mix(span_of(before), span_of(after), share)
      local normal = vector.normalize(vector.cross(along, across), from.normal)
      local position = vector.subtract(vector.mix(from.position, to.position, share), placed.position)
      local height = profile.at(item.lift, t) + profile.at(item.thickness, t)
      local turn = rotation.aiming(normal, item.from and along or across)
      return vector.along(vector.scale(position, 1 / placed.scale), normal, height), turn, 0
    end,
    binding_at = function(t)
      local before, after, share = ribs_at(ribs, t)
      return (share < 0.5 and before or after)[middle]
    end,
  }
end

---@param points morphogen.Course
---@return morphogen.Vector
local function middle_of(points)
  local middle = points[1].position
  for i, point in ipairs(points) do
    middle = vector.mix(middle, point.position, 1 / i)
  end
  return middle
end

---@param item morphogen.Item
---@param loop morphogen.Loop
---@param under morphogen.WrapSkin
---@param site morphogen.Site
---@return morphogen.Root
local function root_of(item, loop, under, site)
  local detail = maths.clamp(site.detail * (item.detail or 1), 0.1, 4)
  local points = course.find(item, loop, under, detail)
  local placed = { position = middle_of(points), rotation = rotation.NONE, scale = loop.scale }
  local geometry = form_of(item, cloth.spread(item, points, under, loop.scale, detail), placed, detail)
  local nodes = tree.grow(item, site, site.made, geometry)
  tree.charge(site.placed, #nodes, nodes.vertices, item.definition)
  placed.position, placed.mirror = under:seen(placed.position), under.is_mirrored
  return { item = item, tree = nodes, frame = placed, socket = loop, binding = geometry.binding_at(0.5) }
end

---Adds the roots of a wrap, and of its mirror image, to those of the parts before it.
---@param list morphogen.Root[]
---@param item morphogen.Item
---@param site morphogen.Site
function wrap.place(list, item, site)
  local loop = site.body.fitting.loops[item.round]
  if not loop then
    local problem = "this body has no head, and so no %s; set body.head to the joint that moves its head"
    problems.fail(item.definition, "wrap.round", problem:format(item.round))
  end
  local shells <close> = skin.shells_among(list)
  for _, is_mirrored in ipairs(copies.sides(item)) do
    list[#list + 1] = root_of(item, loop, skin.new(site, shells, loop.scale, is_mirrored), site)
  end
end

return wrap
