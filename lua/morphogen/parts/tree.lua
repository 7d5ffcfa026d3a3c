-- A part and all that grows from it, laid out in the part's own frame.
local copies = require "morphogen.parts.copies"
local core = require "morphogen.core"
local form = require "morphogen.parts.form"
local frame = require "morphogen.parts.frame"
local problems = require "morphogen.support.problems"
local rotation = require "morphogen.support.rotation"
local vector = require "morphogen.support.vector"
local work = require "morphogen.support.work"

local tree = {}

tree.MAX_COPIES = 4096 -- of parts, on one individual
tree.MAX_VERTICES = 1 << 20

---A parent with no size, for parts that stand by themselves.
---@type morphogen.Form
tree.POINT = { pieces = {}, length = 0 }

local MAX_SCALE = 1000000

-- A child starts at this share of its parent's radius, because the flat sides of a mesh lie inside the radius.
local ROOT_DEPTH = 0.9

---@class morphogen.Node one copy of one part
---@field item morphogen.Item
---@field form morphogen.Form
---@field frame morphogen.PartFrame within the tree
---@field parent? integer an earlier node
---@field along? number where on the parent

---@class morphogen.Tree
---@field [integer] morphogen.Node
---@field vertices integer
---@field triangles integer
---@field hull? { mesh: morphogen.Mesh, center: morphogen.Vector, radius: number } cached by the collider

---Counts what is about to be made against the limits.
---@class morphogen.Tally
---@field copies integer
---@field vertices integer

---@return morphogen.Tally
function tree.tally()
  return { copies = 0, vertices = 0 }
end

---@param tally morphogen.Tally
---@param copy_count integer
---@param vertices integer
---@param definition? morphogen.Definition
function tree.charge(tally, copy_count, vertices, definition)
  tally.copies, tally.vertices = tally.copies + copy_count, tally.vertices + vertices
  if tally.copies > tree.MAX_COPIES or tally.vertices > tree.MAX_VERTICES then
    local limits = ("%d copies and %d vertices"):format(tree.MAX_COPIES, tree.MAX_VERTICES)
    problems.fail(definition, "express", ("the parts pass the limit of %s; lower a count"):format(limits), "too_large")
  end
end

---The frame and the radius on a form's path.
---@param geometry morphogen.Form
---@param t number
---@return morphogen.Vector
---@return morphogen.Rotation
---@return number
function tree.at(geometry, t)
  if not geometry.at then
    return { 0, geometry.length * t, 0 }, rotation.NONE, 0
  end
  local position, turn, radius = geometry.at(t)
  return position, turn, radius or 0
end

---The frames of an item's copies on a parent, each rooted where its direction leaves the parent's surface.
---@param item morphogen.Item
---@param length number of the item's form
---@param parent morphogen.Form
---@return morphogen.Copy[]
function tree.place_on(item, length, parent)
  local placed = {}
  for _, copy in ipairs(copies.list(item, length)) do
    local position, turn, radius = tree.at(parent, copy.along)
    local heading = copy.heading
    if parent.way_out then
      copy.position = vector.along(copy.position, heading, ROOT_DEPTH * parent.way_out(position, heading))
    else
      copy.position = vector.along(copy.position, { heading[1], 0, heading[3] }, ROOT_DEPTH * radius)
    end
    copy.position = vector.along(copy.position, heading, -(item.sink or 0) * copy.scale)
    local stop = { position = position, rotation = turn, scale = 1 }
    for _, is_mirrored in ipairs(copies.sides(item)) do
      local whole = frame.compose(stop, is_mirrored and frame.reflect(copy) or copy) --[[@as morphogen.Copy]]
      whole.along = copy.along
      placed[#placed + 1] = whole
    end
  end
  return placed
end

---Scales multiply down a tree, and could leave the range of the core's numbers.
---@param node morphogen.Node
---@param definition? morphogen.Definition
local function check_scale(node, definition)
  if node.frame.scale > MAX_SCALE then
    problems.fail(definition, node.item.kind .. ".scale", ("nested scales multiply to more than %d"):format(MAX_SCALE))
  end
end

---@param item morphogen.Item
---@param context morphogen.FormContext
---@param tally morphogen.Tally of the meshes made so far
---@param geometry? morphogen.Form the item's own, if it has been made
---@return morphogen.Tree
function tree.grow(item, context, tally, geometry)
  geometry = geometry or form.make(item, context)
  local nodes = { { item = item, form = geometry, frame = frame.ORIGIN }, vertices = 0, triangles = 0 }
  for _, piece in ipairs(geometry.pieces) do
    local vertices, triangles = piece.mesh:counts()
    nodes.vertices, nodes.triangles = nodes.vertices + vertices, nodes.triangles + triangles
  end
  tree.charge(tally, 1, nodes.vertices, context.definition)

  for _, child in ipairs(item) do
    local branch = tree.grow(child, context, tally)
    for _, copy in ipairs(tree.place_on(child, branch[1].form.length, geometry)) do
      tree.charge(tally, #branch, 0, context.definition)
      local before = #nodes
      for i, node in ipairs(branch) do
        nodes[before + i] = {
          item = node.item,
          form = node.form,
          frame = frame.compose(copy, node.frame),
          parent = node.parent and before + node.parent or 1,
          along = node.along or copy.along,
        }
        check_scale(nodes[before + i], context.definition)
        work.pause()
      end
      nodes.vertices, nodes.triangles = nodes.vertices + branch.vertices, nodes.triangles + branch.triangles
    end
  end
  return nodes
end

---One piece of a part, where it stands.
---@class morphogen.PlacedPiece
---@field piece morphogen.FormPiece
---@field node morphogen.Node
---@field root morphogen.Item the outermost part that it belongs to
---@field frame morphogen.PartFrame

---Lays out parts that have no body under them, rooted at the origin and growing along +Y.
---@param items morphogen.Item[]
---@param context morphogen.FormContext
---@param tally? morphogen.Tally counts both meshes and copies; by default each is counted on its own, from 0
---@return morphogen.PlacedPiece[]
function tree.lay_out(items, context, tally)
  local laid, made, placed = {}, tally or tree.tally(), tally or tree.tally()
  for _, item in ipairs(items) do
    local own = setmetatable({ definition = item.definition }, { __index = context })
    local nodes = tree.grow(item, own, made)
    for _, place in ipairs(tree.place_on(item, nodes[1].form.length, tree.POINT)) do
      tree.charge(placed, #nodes, nodes.vertices, own.definition)
      for _, node in ipairs(nodes) do
        for _, piece in ipairs(node.form.pieces) do
          laid[#laid + 1] = { piece = piece, node = node, root = item, frame = frame.compose(place, node.frame) }
        end
        work.pause()
      end
    end
  end
  return laid
end

---One mesh of all of a tree, in its own frame. It may be shared with a piece, so do not change or close it.
---@param nodes morphogen.Tree
---@return morphogen.Mesh
function tree.mesh(nodes)
  local placed = {}
  for _, node in ipairs(nodes) do
    for _, piece in ipairs(node.form.pieces) do
      placed[#placed + 1] = frame.holding(node.frame, piece.mesh)
    end
  end
  return #nodes == 1 and #placed == 1 and placed[1].mesh or work.run(core.mesh.assemble(placed))
end

return tree
