-- The builder: turns the parts of a plan into meshes, on a body or by themselves.
local batch = require "morphogen.parts.batch"
local clearance = require "morphogen.parts.clearance"
local core = require "morphogen.core"
local frame = require "morphogen.parts.frame"
local plan = require "morphogen.parts.plan"
local qualities = require "morphogen.support.qualities"
local rig = require "morphogen.parts.rig"
local roots = require "morphogen.parts.roots"
local tables = require "morphogen.support.tables"
local tree = require "morphogen.parts.tree"
local work = require "morphogen.support.work"

local parts = {}

local COARSENINGS = { 1, 0.8, 0.62, 0.45 }

---@class morphogen.PartOptions
---@field quality? string
---@field palette? morphogen.Palette
---@field seed? integer
---@field threads? integer
---@field definition? morphogen.Definition to blame, where an item names none

---@param world morphogen.World
---@param options morphogen.PartOptions
---@return morphogen.Site
local function new_site(world, options)
  return {
    world = world,
    quality = options.quality,
    palette = options.palette,
    seed = options.seed,
    threads = options.threads,
    definition = options.definition,
    regions = {},
    warnings = {},
    made = tree.tally(),
    placed = tree.tally(),
  }
end

---Parts on their own, rooted at the origin and growing along +Y, with no skeleton.
---@param world morphogen.World
---@param items morphogen.Item[] checked parts
---@param options morphogen.PartOptions
---@return morphogen.LoosePrimitive[]
function parts.component(world, items, options)
  local site = new_site(world, options)
  local pieces = batch.new(site)
  for _, laid in ipairs(tree.lay_out(items, site)) do
    pieces:add(laid.piece, laid.node, { item = laid.root }, frame.holding(laid.frame, laid.piece.mesh))
    work.pause()
  end
  return (pieces:finish())
end

---The parts, scatters and wraps that no `hide` names. A chromosome cannot hide an outfit.
---@param items morphogen.Item[]
---@return morphogen.Item[]
local function shown_parts(items)
  local of_pet, of_outfits, shown = {}, {}, {}
  for _, item in ipairs(items) do
    if item.kind == "hide" then
      tables.assign(of_pet, tables.set_of(item.names))
      tables.assign(of_outfits, item.is_worn and tables.set_of(item.names) or {})
    end
  end
  for _, item in ipairs(items) do
    local hidden = item.is_worn and of_outfits or of_pet
    local is_seen = item.kind == "scatter" or item.kind == "wrap" or plan.is_part(item.kind)
    if is_seen and not (hidden[item.chromosome] or hidden[item.name]) then
      shown[#shown + 1] = item
    end
  end
  return shown
end

---Finds the roots, and if their meshes pass the quality's budget, does so again with coarser ones.
---@param items morphogen.Item[]
---@param site morphogen.Site
---@return morphogen.Root[]
local function roots_within_budget(items, site)
  local quality, found = site.quality or "medium", {}
  for _, coarsening in ipairs(COARSENINGS) do
    site.detail = qualities[quality].parts.detail * coarsening
    site.made, site.placed = tree.tally(), tree.tally()
    found = roots.find(items, site)
    local triangles = 0
    for _, root in ipairs(found) do
      triangles = triangles + root.tree.triangles
    end
    if triangles <= qualities[quality].parts.triangles then
      break
    end
  end
  return found
end

---@param copy morphogen.MeshCopy
---@param node morphogen.Node
---@param skin morphogen.Mesh
local function add_fillet(copy, node, skin)
  local _, _, radius = tree.at(node.form, 0)
  copy.ground, copy.fillet = skin, node.item.fillet * copy.scale
  copy.fillet_reach = 1.5 * (node.form.girth or radius) * copy.scale + 2 * copy.fillet
end

---Adds the pieces of one root, each bound to its own bones or to whatever it grows from.
---@param root morphogen.Root
---@param skeleton morphogen.PartRig
---@param pieces morphogen.PartBatch
---@param skin morphogen.Mesh
local function add_root(root, skeleton, pieces, skin)
  local bindings, chains = {}, {}
  for i, node in ipairs(root.tree) do
    local placed, chain = frame.compose(root.frame, node.frame), chains[node.parent]
    local wrapped = node.parent and root.tree[node.parent].form.binding_at
    bindings[i] = chain and rig.binding_at(chain, node.along)
      or wrapped and wrapped(node.along)
      or bindings[node.parent]
      or root.binding
    chains[i] = (node.item.bones or 0) > 0 and skeleton:add_chain(node, placed, bindings[i], root) or nil
    for _, piece in ipairs(node.form.pieces) do
      local copy = frame.holding(placed, piece.mesh)
      if piece.is_skinned then
        copy.keeps_skin = true
      elseif chains[i] then
        copy.joints, copy.reach = chains[i].joints, not node.form.at and node.form.length or nil
      else
        copy.joints, copy.weights = bindings[i].joints, bindings[i].weights
      end
      if i == 1 and (node.item.fillet or 0) > 0 then
        add_fillet(copy, node, skin)
      end
      pieces:add(piece, node, root, copy)
    end
    work.pause()
  end
end

---@class morphogen.Attachment
---@field primitives morphogen.LoosePrimitive[] in rest space; joints count the body's first, then these
---@field joints { name: string, parent: string, position: morphogen.Vector }[]
---@field owned any[] meshes and images that nothing else uses
---@field chains table<string, morphogen.BoneChain[]> by the name of the part
---@field motions table<string, morphogen.Item[]> likewise
---@field warnings string[]
---@field roots morphogen.Root[] where each part came to stand

---Puts parts on a body.
---@param world morphogen.World
---@param body morphogen.BodyForm with its `head`, `coat` and `finish`
---@param items morphogen.Item[] checked words, each with its `chromosome`
---@param options morphogen.PartOptions
---@return morphogen.Attachment
function parts.attach(world, body, items, options)
  rig.check_motions(items)
  local site = new_site(world, options)
  local surface <close> = core.mesh.surface(body.mesh)
  site.body, site.surface, site.joint_numbers = body, surface, {}
  for i, joint in ipairs(body.joints) do
    site.joint_numbers[joint.name] = i - 1
  end

  local rooted, warnings = clearance.all(roots_within_budget(shown_parts(items), site), site)

  local skeleton, pieces = rig.new(body.joints), batch.new(site, body)
  for _, root in ipairs(rooted) do
    add_root(root, skeleton, pieces, body.mesh)
  end
  local primitives, owned = pieces:finish()
  return {
    primitives = primitives,
    owned = owned,
    joints = skeleton.joints,
    chains = skeleton.chains,
    motions = rig.motions(items),
    warnings = tables.append(site.warnings, warnings),
    roots = rooted,
  }
end

return parts
