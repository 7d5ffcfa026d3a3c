-- Finds where on a body each copy of a part is rooted: at its socket, or scattered over a region of the skin.
local copies = require "morphogen.build.copies"
local core = require "morphogen.core"
local frame = require "morphogen.build.frame"
local maths = require "morphogen.support.maths"
local plan = require "morphogen.plan"
local profile = require "morphogen.build.profile"
local rotation = require "morphogen.support.rotation"
local text = require "morphogen.support.text"
local tree = require "morphogen.build.tree"
local vector = require "morphogen.support.vector"
local work = require "morphogen.support.work"

local roots = {}

local POINT = { pieces = {}, length = 0 }
local X, Y, Z = { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 }
local UPSIDE_DOWN = { 0, 0, 1, 0 }
local LOOK_AHEAD = { 0, maths.sincos(20) }

---The joints that something follows, counted from 0, with their weights.
---@class morphogen.Binding
---@field joints integer[]
---@field weights number[]

---One copy of a tree on the body.
---@class morphogen.Root
---@field item morphogen.Item the word of the plan that it came from
---@field tree morphogen.Tree
---@field frame morphogen.Frame in rest space
---@field socket table
---@field binding morphogen.Binding
---@field twin? morphogen.Root its mirror image
---@field is_second? boolean of a pair
---@field is_settled? boolean

---@class morphogen.Site: morphogen.FormContext
---@field body table
---@field surface any the body's skin
---@field joint_numbers table<string, integer> from 0
---@field made morphogen.Tally the meshes made
---@field placed morphogen.Tally their copies

---@param item morphogen.Item
---@param site morphogen.Site
---@return table
local function find_socket(item, site)
  local socket = site.body.sockets[item.socket]
  if not socket then
    local names = text.sorted_keys(site.body.sockets)
    local problem = item.socket and "unknown socket " .. text.show(item.socket) or "the part needs a socket"
    plan.fail(item.definition, item.kind .. ".socket", problem .. "; " .. text.advice(item.socket, names))
  end
  return socket
end

---@param socket table
---@param is_reflected boolean
---@param site morphogen.Site
---@return morphogen.Binding
local function bind_to_socket(socket, is_reflected, site)
  return { joints = { site.joint_numbers[is_reflected and socket.mirror_joint or socket.joint] }, weights = { 1 } }
end

---Adds a root, its mirror image, or both.
---@param list morphogen.Root[]
---@param root morphogen.Root with a binding if it is on the skin
---@param site morphogen.Site
local function add(list, root, site)
  local mirror, is_on_skin = root.item.mirror, root.binding ~= nil
  for _ = 1, mirror == true and 2 or 1 do
    tree.charge(site.placed, #root.tree, root.tree.vertices, site.definition)
  end
  root.binding = root.binding or bind_to_socket(root.socket, false, site)
  if mirror ~= "only" then
    list[#list + 1] = root
  end
  if mirror then
    local twin = { item = root.item, tree = root.tree, frame = frame.reflect(root.frame), socket = root.socket }
    local _, _, joints, weights = site.surface:nearest(twin.frame.position)
    twin.binding = is_on_skin and { joints = joints, weights = weights } or bind_to_socket(root.socket, true, site)
    if mirror == true then
      root.twin, twin.is_second = twin, true
    end
    list[#list + 1] = twin
  end
  work.pause()
end

---At a socket on the skin, an offset slides over the skin.
---@param list morphogen.Root[]
---@param item morphogen.Item
---@param site morphogen.Site
local function at_socket(list, item, site)
  local socket, nodes = find_socket(item, site), tree.grow(item, site, site.made)
  local outward = socket.normal and rotation.apply(rotation.inverse(socket.rotation), socket.normal)
  for _, copy in ipairs(copies.list(item, nodes[1].form.length, outward)) do
    local placed, binding = frame.compose(socket, copy), nil
    if outward then
      local position, _, joints, weights = site.surface:nearest(placed.position)
      placed.position, binding = position, joints and { joints = joints, weights = weights }
    end
    local heading = rotation.apply(socket.rotation, copy.heading)
    placed.position = vector.along(placed.position, heading, -(item.sink or 0) * placed.scale)
    add(list, { item = item, tree = nodes, frame = placed, socket = socket, binding = binding }, site)
  end
end

---The longitudes of one row, each with its share of the way along the row. Every other row is staggered.
---@param item morphogen.Item
---@param row integer
---@return number[][]
local function longitudes(item, row)
  local stagger, list = (row - 1) % 2 / 2, {}
  if not item.longitude then
    for i = 0, item.count - 1 do
      local share = ((i + stagger) / item.count + 0.5) % 1
      list[#list + 1] = { 360 * share - 180, share }
    end
    return list
  end
  local count = item.count > 1 and item.count - (row - 1) % 2 or item.count
  for i = 0, count - 1 do
    local share = item.count > 1 and (i + stagger) / (item.count - 1) or 0.5
    list[#list + 1] = { maths.mix(item.longitude[1], item.longitude[2], share), share }
  end
  return list
end

---@param item morphogen.Item
---@param site morphogen.Site
---@param socket table
---@return fun(latitude: number, longitude: number, lift: number): morphogen.Frame?, morphogen.Binding?
local function region_of(item, site, socket)
  local center = frame.point(socket, item.offset or { 0, 0, 0 })
  local prime = math.abs(vector.normalize(item.pole)[3]) > 0.8 and { 0, 1, 0 } or { 0, 0, 1 }
  local globe = rotation.multiply(socket.rotation, rotation.aiming(item.pole, prime))
  return function(latitude, longitude, lift)
    -- Here +Y runs away from the pole and +Z points out along the ray.
    local meridian = rotation.multiply(globe, rotation.about(Y, longitude))
    local level = rotation.multiply(meridian, rotation.multiply(rotation.about(X, latitude - 90), UPSIDE_DOWN))
    local position, _, joints, weights = site.surface:exit(center, rotation.apply(level, Z))
    if not position then
      return nil
    end
    -- A part that lies low follows the slope of the skin ahead of it. One that stands up follows its ray.
    local slope, lying = 0, maths.cos(lift)
    local ahead = lying > 0.3 and site.surface:exit(center, rotation.apply(level, LOOK_AHEAD))
    if ahead then
      local chord = rotation.apply(rotation.inverse(level), vector.subtract(ahead, position))
      slope = maths.clamp(maths.atan(chord[3], chord[2]), -30, 45) * lying
    end
    local spot = { position = position, rotation = rotation.multiply(level, rotation.about(X, lift + slope)), scale = socket.scale }
    return spot, joints and { joints = joints, weights = weights }
  end
end

---Each row takes the next of the scatter's parts.
---@param list morphogen.Root[]
---@param item morphogen.Item
---@param site morphogen.Site
local function scattered(list, item, site)
  local socket, trees = find_socket(item, site), {}
  if #item == 0 then
    plan.fail(item.definition, "scatter", "there is nothing to scatter; list a part inside it")
  end
  local spot_at = region_of(item, site, socket)
  local rows = type(item.latitude) == "table" and item.latitude or { item.latitude }
  for row, latitude in ipairs(rows) do
    local part = item[(row - 1) % #item + 1]
    trees[part] = trees[part] or tree.grow(part, site, site.made)
    local places = tree.place_on(part, trees[part][1].form.length, POINT)
    local lift = profile.at(item.lift, #rows > 1 and (row - 1) / (#rows - 1) or 0)
    for column, stop in ipairs(longitudes(item, row)) do
      local function wobble(purpose)
        return item.jitter * (2 * core.unit(site.seed or 0, "scatter", row, column, purpose) - 1)
      end
      local spot, binding = spot_at(latitude + 8 * wobble(1), stop[1] + 8 * wobble(2), lift + 25 * wobble(3))
      if spot then
        spot.scale = spot.scale * profile.at(item.sizes or 1, stop[2]) * (1 + 0.4 * wobble(4))
        for _, place in ipairs(places) do
          local placed = frame.compose(spot, place)
          add(list, { item = item, tree = trees[part], frame = placed, socket = socket, binding = binding }, site)
        end
      end
      work.pause()
    end
  end
end

---@param items morphogen.Item[] parts and scatters
---@param site morphogen.Site
---@return morphogen.Root[]
function roots.find(items, site)
  local list = {}
  for _, item in ipairs(items) do
    site.definition = item.definition
    local place = item.kind == "scatter" and scattered or at_socket
    place(list, item, site)
  end
  return list
end

return roots
