-- Finds where on a body each copy of a part is rooted: at its socket, or scattered over a region of the skin.
local copies = require "morphogen.parts.copies"
local frame = require "morphogen.parts.frame"
local rotation = require "morphogen.support.rotation"
local sockets = require "morphogen.parts.sockets"
local tree = require "morphogen.parts.tree"
local vector = require "morphogen.support.vector"
local work = require "morphogen.support.work"

local roots = {}

---The joints that something follows, counted from 0, with their weights.
---@class morphogen.SkinBinding
---@field joints integer[]
---@field weights number[]

---One copy of a tree on the body.
---@class morphogen.Root
---@field item morphogen.Item the word of the plan that it came from
---@field tree morphogen.Tree
---@field frame morphogen.PartFrame in rest space
---@field socket morphogen.Socket|morphogen.Loop
---@field binding morphogen.SkinBinding
---@field twin? morphogen.Root its mirror image
---@field is_second? boolean of a pair
---@field is_settled? boolean

---The core's index of a mesh. Both methods give a position and a normal, and then any joints and weights there.
---@class morphogen.Surface
---@field nearest fun(self: morphogen.Surface, point: morphogen.Vector): number[], number[], integer[], number[]
---@field exit fun(self: morphogen.Surface, from: number[], ray: number[]): number[]?, number[], integer[], number[]

---@class morphogen.Site: morphogen.FormContext
---@field body morphogen.BodyForm
---@field surface morphogen.Surface the body's skin
---@field joint_numbers table<string, integer> from 0
---@field regions table<morphogen.Item, morphogen.Spot[][]> kept for when the parts are made again, coarser
---@field made morphogen.Tally the meshes made
---@field placed morphogen.Tally their copies
---@field warnings string[]

---@param socket morphogen.Socket
---@param is_reflected boolean
---@param site morphogen.Site
---@return morphogen.SkinBinding
local function bind_to_socket(socket, is_reflected, site)
  return { joints = { site.joint_numbers[is_reflected and socket.mirror_joint or socket.joint] }, weights = { 1 } }
end

---Adds a root, its mirror image, or both.
---@param list morphogen.Root[]
---@param root morphogen.Root
---@param is_on_skin boolean it follows the skin, and not its socket's joint
---@param site morphogen.Site
local function add(list, root, is_on_skin, site)
  local mirror = root.item.mirror
  for _ in ipairs(copies.sides(root.item)) do
    tree.charge(site.placed, #root.tree, root.tree.vertices, site.definition)
  end
  if mirror ~= "only" then
    list[#list + 1] = root
  end
  if mirror then
    local twin = { item = root.item, tree = root.tree, frame = frame.reflect(root.frame), socket = root.socket }
    if is_on_skin then
      local _, _, joints, weights = site.surface:nearest(twin.frame.position)
      twin.binding = { joints = joints, weights = weights }
    else
      twin.binding = bind_to_socket(root.socket --[[@as morphogen.Socket]], true, site)
    end
    if mirror == true then
      root.twin, twin.is_second = twin, true
    end
    list[#list + 1] = twin
  end
  work.pause()
end

---@param item morphogen.Item
---@param site morphogen.Site
---@return morphogen.Socket
local function socket_of(item, site)
  local body = item.is_worn and site.body.fitting.body or site.body
  return sockets.need(body, item.socket, item.definition, item.kind .. ".socket")
end

---At a socket on the skin, an offset slides over the skin.
---@param list morphogen.Root[]
---@param item morphogen.Item
---@param site morphogen.Site
local function at_socket(list, item, site)
  local socket, nodes = socket_of(item, site), tree.grow(item, site, site.made)
  local outward = socket.normal and rotation.apply(rotation.inverse(socket.rotation), socket.normal)
  for _, copy in ipairs(copies.list(item, nodes[1].form.length, outward)) do
    local placed, binding = frame.compose(socket --[[@as morphogen.PartFrame]], copy), nil
    if outward then
      local position, _, joints, weights = site.surface:nearest(placed.position)
      placed.position, binding = position, joints and { joints = joints, weights = weights }
    end
    local heading = rotation.apply(socket.rotation, copy.heading)
    placed.position = vector.along(placed.position, heading, -(item.sink or 0) * placed.scale)
    local follows = binding or bind_to_socket(socket, false, site)
    add(list, { item = item, tree = nodes, frame = placed, socket = socket, binding = follows }, binding ~= nil, site)
  end
end

---Each row takes the next of the scatter's parts.
---@param list morphogen.Root[]
---@param item morphogen.Item
---@param site morphogen.Site
local function scattered(list, item, site)
  local socket, trees = socket_of(item, site), {}
  if #item == 0 then
    return
  end
  tree.charge(site.made, item.count * (type(item.latitude) == "table" and #item.latitude or 1), 0, item.definition)
  site.regions[item] = site.regions[item] or work.load("morphogen.parts.region").rows(item, socket, site)
  for row, spots in ipairs(site.regions[item]) do
    local part = item[(row - 1) % #item + 1]
    trees[part] = trees[part] or tree.grow(part, site, site.made)
    local places = tree.place_on(part, trees[part][1].form.length, tree.POINT)
    for _, spot in ipairs(spots) do
      for _, place in ipairs(places) do
        local placed = frame.compose(spot, place)
        local follows = spot.binding or bind_to_socket(socket, false, site)
        local root = { item = item, tree = trees[part], frame = placed, socket = socket, binding = follows }
        add(list, root, spot.binding ~= nil, site)
      end
    end
  end
end

---@param items morphogen.Item[] parts, scatters and wraps
---@param site morphogen.Site
---@return morphogen.Root[]
function roots.find(items, site)
  local list = {}
  for _, item in ipairs(items) do
    site.definition = item.definition
    local place = item.kind == "wrap" and work.load("morphogen.parts.wrap").place
      or item.kind == "scatter" and scattered
      or at_socket
    place(list, item, site)
  end
  return list
end

return roots
