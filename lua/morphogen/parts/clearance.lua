-- Keeps the parts of different chromosomes clear of each other. The firmest are placed first. A later one that
-- crosses them leans and slides away, or if it is one of a scatter, shrinks and at last is left out. Outfits and
-- wraps come before all else, and what cannot get out of their way is left out too.
local collider_at = require("morphogen.parts.collider").new
local frame = require "morphogen.parts.frame"
local rotation = require "morphogen.support.rotation"
local tree = require "morphogen.parts.tree"
local vector = require "morphogen.support.vector"
local work = require "morphogen.support.work"

local clearance = {}

-- One step of giving way: degrees, metres at the socket's scale, and the share of its size that a part loses.
local LEAN, SLIDE, SHRINK = 4, 0.005, 0.012
local STEPS = { 2, 4, 6, 9, 12, 16 }
local SCATTER_SIZES = { 1, 0.8, 0.62 }

-- The gap that a part with bones needs to sway in, in metres at the socket's scale.
local SWAY_ROOM = 0.014

-- Where on its path a part must stand out of the body.
local CHECKPOINTS = { 0.6, 0.8, 1 }

-- Comparing two small meshes is one unit of effort. Past this much, the remaining parts stay where they are.
local MOST_EFFORT = 4000
local FAR_EFFORT, TRIANGLE_PAIRS_IN_A_UNIT = 0.01, 1e7

local DEAR_FIRMNESS = 2 -- that of a critter's ears

-- These are added to a part's firmness, which is at most 100, to find which is placed first.
local WRAP_RANK, WORN_RANK = 2000, 1000

-- The middle of a part that stands out is at least this share of its radius above the skin.
local LEAST_HEIGHT = 0.2

local NONE = {}

---@class morphogen.Layout
---@field site morphogen.Site
---@field settled table<string, morphogen.Collider[]> by chromosome
---@field owners string[] those chromosomes, in order
---@field effort number
---@field ignores_outfits? boolean while a part that must stay is placed in spite of them
local Layout = {}
Layout.__index = Layout

---@param collider morphogen.Collider
---@return boolean
local function sways(collider)
  return (collider.root.tree[1].item.bones or 0) > 0
end

---@param collider morphogen.Collider
---@return string
local function owner_of(collider)
  local item = collider.root.item
  return item.is_worn and "outfit " .. item.chromosome or item.chromosome or ""
end

---@param root morphogen.Root
---@return boolean
local function is_worn(root)
  return root.item.is_worn or root.item.kind == "wrap"
end

---Whether a part is worth moving aside for an outfit: one of a pair, or one as firm as a critter's ears.
---@param root morphogen.Root
---@return boolean
local function is_dear(root)
  return root.twin ~= nil or (root.item.firmness or 0) >= DEAR_FIRMNESS
end

---Whether a part must keep clear of one that is already placed. What is worn moves only the parts that are less firm
---than it is, and that stand on the skin. Outfits lie over one another's wraps.
---@param root morphogen.Root
---@param placed morphogen.Root
---@return boolean
function Layout:gives_way_to(root, placed)
  if not is_worn(placed) then
    return true
  elseif is_worn(root) then
    return placed.item.kind ~= "wrap"
  end
  local is_free = root.socket.normal ~= nil or root.item.kind == "scatter"
  return is_free and not self.ignores_outfits and (root.item.firmness or 0) < (placed.item.firmness or math.huge)
end

---Whether two colliders cross, or come within a gap of it. Once the effort is spent, none do.
---@param collider morphogen.Collider
---@param other morphogen.Collider
---@param gap number
---@return boolean
function Layout:touches(collider, other, gap)
  if not collider:is_near(other, gap) then
    self.effort = self.effort + FAR_EFFORT
    return false
  end
  self.effort = self.effort + 1 + collider.root.tree.triangles * other.root.tree.triangles / TRIANGLE_PAIRS_IN_A_UNIT
  if self.effort >= MOST_EFFORT then
    return false
  end
  return collider:crosses(other) or gap > 0 and collider:nudged(other, gap):crosses(other)
end

---@param collider morphogen.Collider
---@param room number the gap that it must leave, if it or its neighbour sways
---@return morphogen.Collider?
function Layout:obstacle_of(collider, room)
  local own, gap, is_swaying = owner_of(collider), room * collider.root.socket.scale, sways(collider)
  for _, owner in ipairs(self.owners) do
    for _, other in ipairs(owner ~= own and self.settled[owner] or NONE) do
      if self.effort >= MOST_EFFORT then
        return nil
      elseif
        self:gives_way_to(collider.root, other.root)
        and self:touches(collider, other, (is_swaying or sways(other)) and gap or 0)
      then
        return other
      end
      work.pause()
    end
  end
  return nil
end

---The direction in which a part must move if its path dives into the body or the ground.
---@param collider morphogen.Collider
---@return morphogen.Vector?
function Layout:way_out(collider)
  local form = collider.root.tree[1].form
  if collider:is_underground() then
    return { 0, 1, 0 }
  elseif not (form.at and collider.root.socket.normal) or form.way_out or form.length < 0.05 then
    return nil
  end
  for _, t in ipairs(CHECKPOINTS) do
    local position, _, radius = tree.at(form, t)
    local point, margin = frame.point(collider.frame, position), radius * collider.frame.scale / 2
    local nearest, normal = self.site.surface:nearest(point)
    if nearest and vector.dot(vector.subtract(point, nearest), normal) < margin then
      return normal
    end
  end
  return nil
end

---Whether the middle of a part lies under the skin, or close over it.
---@param collider morphogen.Collider
---@return boolean
function Layout:is_buried(collider)
  local nearest, normal = self.site.surface:nearest(collider.center)
  return vector.dot(vector.subtract(collider.center, nearest), normal) < LEAST_HEIGHT * collider.radius
end

---@param root morphogen.Root
---@param away morphogen.Vector
---@param steps integer
---@param slides boolean
---@return morphogen.PartFrame
function Layout:moved(root, away, steps, slides)
  local from = root.frame
  local position, size = from.position, from.scale * (1 - SHRINK * steps)
  if slides and root.socket.normal then
    local before = self.site.surface:nearest(position)
    local after = self.site.surface:nearest(vector.along(before, away, SLIDE * steps * root.socket.scale))
    position = vector.add(position, vector.subtract(after, before))
  end
  local reach = vector.subtract(collider_at(root, from).center, from.position)
  local axis = vector.cross(vector.normalize(reach), away)
  local lean = vector.length(axis) > 1e-6 and rotation.about(vector.normalize(axis), LEAN * steps) or rotation.NONE
  return { position = position, rotation = rotation.multiply(lean, from.rotation), scale = size, mirror = from.mirror }
end

---Tries a root and its mirror image at a frame, and finds the first thing that either of them crosses.
---@param root morphogen.Root
---@param placed morphogen.PartFrame
---@param room number
---@return morphogen.Collider[]
---@return morphogen.Collider? obstacle
---@return morphogen.Collider? hindered
function Layout:try(root, placed, room)
  local colliders = { collider_at(root, placed), root.twin and collider_at(root.twin, frame.reflect(placed)) }
  for _, collider in ipairs(colliders) do
    local obstacle = self:obstacle_of(collider, room)
    if obstacle then
      return colliders, obstacle, collider
    end
  end
  return colliders
end

---The direction along the skin from an obstacle's root. A part on the midline stays on it.
---@param hindered morphogen.Collider
---@param obstacle morphogen.Collider
---@return morphogen.Vector
local function away_from(hindered, obstacle)
  local away = vector.subtract(hindered.frame.position, obstacle.frame.position)
  if math.abs(hindered.frame.position[1]) < 1e-3 then
    away[1] = 0
  end
  away = vector.normalize(away, { 0, 0, -1 })
  return hindered.root.is_second and vector.reflect(away) or away
end

---The frame that leans just far enough out of the body or the ground, or else as far as it can.
---@param root morphogen.Root
---@param out morphogen.Vector
---@return morphogen.PartFrame
function Layout:surfaced(root, out)
  local placed = root.frame
  for _, steps in ipairs(STEPS) do
    placed = self:moved(root, out, steps, false)
    if not self:way_out(collider_at(root, placed)) then
      break
    end
  end
  return placed
end

---@param root morphogen.Root
---@param room number
---@return morphogen.Collider[]
---@return morphogen.Collider? obstacle that it cannot get clear of
function Layout:dodge(root, room)
  local first, obstacle, hindered = self:try(root, root.frame, room)
  if not (obstacle and hindered) then
    return first
  end
  if is_worn(obstacle.root) and not is_worn(root) and not is_dear(root) then
    return first, obstacle
  end
  -- An outfit is large, and a part that leans far enough to clear it may end up in the body.
  local must_stand_out = is_worn(obstacle.root) and not self:is_buried(first[1])
  local away = away_from(hindered, obstacle)
  for _, direction in ipairs { away, { 0, 0, -1 }, { 0, 0, 1 } } do
    for _, steps in ipairs(STEPS) do
      local colliders, still = self:try(root, self:moved(root, direction, steps, true), room)
      if not still and not (must_stand_out and self:is_buried(colliders[1])) then
        return colliders
      end
    end
  end
  return first, obstacle
end

---Finds a place with room to sway, or failing that, one that is just clear.
---@param root morphogen.Root
---@return morphogen.Collider[]
---@return morphogen.Collider? obstacle that it still crosses
function Layout:give_way(root)
  local out = self:way_out(collider_at(root, root.frame))
  root.frame = out and self:surfaced(root, out) or root.frame
  local colliders, obstacle = self:dodge(root, SWAY_ROOM)
  if obstacle then
    return self:dodge(root, 0)
  end
  return colliders
end

---A pet would not be itself without its ears, wings or tail, so a dear part with bones stays even if an outfit is in
---its way. Any other goes under the outfit, and is left out.
---@param root morphogen.Root
---@return morphogen.Collider[] colliders of which there are none for a part that is left out
---@return morphogen.Collider? obstacle that it still crosses
function Layout:place(root)
  if root.item.kind == "wrap" then
    return { collider_at(root, root.frame) }
  elseif root.item.kind == "scatter" then
    return self:thin_out(root)
  end
  local colliders, obstacle = self:give_way(root)
  if not (obstacle and is_worn(obstacle.root)) or is_worn(root) then
    return colliders, obstacle
  elseif not (sways(colliders[1]) and is_dear(root)) then
    return {}
  end
  self.ignores_outfits = true
  colliders, obstacle = self:give_way(root)
  self.ignores_outfits = false
  return colliders, obstacle
end

---Shrinks one of a scatter until it fits, and gives nothing if it never does.
---@param root morphogen.Root
---@return morphogen.Collider[]
function Layout:thin_out(root)
  local from = root.frame
  for _, size in ipairs(SCATTER_SIZES) do
    local placed =
      { position = from.position, rotation = from.rotation, scale = from.scale * size, mirror = from.mirror }
    local colliders, obstacle = self:try(root, placed, SWAY_ROOM)
    if not obstacle and not colliders[1]:is_underground() then
      return colliders
    end
  end
  return {}
end

---@param collider morphogen.Collider
function Layout:admit(collider)
  local owner = owner_of(collider)
  if not self.settled[owner] then
    self.settled[owner], self.owners[#self.owners + 1] = {}, owner
  end
  table.insert(self.settled[owner], collider)
  collider.root.frame, collider.root.is_settled = collider.frame, true
end

---@param root morphogen.Root
---@return number
local function rank_of(root)
  return (root.item.firmness or 0) + (root.item.kind == "wrap" and WRAP_RANK or root.item.is_worn and WORN_RANK or 0)
end

---The roots to place: wraps, then the rest of what is worn, then the firmest. A mirror image is left out,
---because it moves with its original.
---@param roots morphogen.Root[]
---@return morphogen.Root[]
local function by_firmness(roots)
  local order, places = {}, {}
  for i, root in ipairs(roots) do
    if not root.is_second then
      order[#order + 1], places[root] = root, i
    end
  end
  table.sort(order, function(a, b)
    local of_a, of_b = rank_of(a), rank_of(b)
    return of_a > of_b or of_a == of_b and places[a] < places[b]
  end)
  return order
end

---@param root morphogen.Root
---@return string
local function label(root)
  return root.item.chromosome or root.item.name or root.item.kind
end

---Moves the roots that must give way.
---@param roots morphogen.Root[]
---@param site morphogen.Site
---@return morphogen.Root[] kept in their first order
---@return string[] warnings of parts that still collide
function clearance.all(roots, site)
  local layout = setmetatable({ site = site, settled = {}, owners = {}, effort = 0 }, Layout)
  local warnings, warned = {}, {}
  for _, root in ipairs(by_firmness(roots)) do
    local colliders, obstacle = layout:place(root)
    for _, collider in ipairs(colliders) do
      layout:admit(collider)
    end
    work.pause()
    local warning = obstacle and ("the parts of %s and %s collide"):format(label(root), label(obstacle.root))
    if warning and not warned[warning] then
      warned[warning], warnings[#warnings + 1] = true, warning
    end
  end

  local kept = {}
  for _, root in ipairs(roots) do
    kept[#kept + 1] = root.is_settled and root or nil
  end
  return kept, warnings
end

return clearance
