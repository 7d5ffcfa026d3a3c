-- One scene of all the plants of a garden, each where it stands.
local assemble = require "morphogen.plant.assemble"
local budget = require "morphogen.plant.budget"
local errors = require "morphogen.support.errors"
local scenes = require "morphogen.scene"
local tables = require "morphogen.support.tables"
local work = require "morphogen.support.work"

local MAX_VERTICES = 1 << 24

---Moves a plant's nodes into the garden's scene, under one new node that stands at the plant's position.
---@param scene morphogen.Scene
---@param own morphogen.Scene
---@param name string
---@param position morphogen.Vector
---@return integer root that node, which the plant's follow in order
local function add_nodes(scene, own, name, position)
  local root = #scene.nodes + 1
  scene.nodes[root] = { name = name, translation = position }
  for _, node in ipairs(own.nodes) do
    local moved, mesh = tables.merged(node, { name = ("%s_%s"):format(name, node.name) }), own.meshes[node.mesh]
    if node.skin then -- a skinned mesh is placed by its joints alone
      moved.skin, moved.parent = #scene.skins + node.skin, nil
    else
      moved.parent = root + (node.parent or 0)
    end
    if mesh then
      local primitives = {}
      for i, primitive in ipairs(mesh.primitives) do
        primitives[i] = { geometry = primitive.geometry, material = own.materials[primitive.material] }
      end
      scenes.add_mesh(scene, { name = moved.name, target_names = mesh.target_names, primitives = primitives }, moved)
    else
      table.insert(scene.nodes, moved)
    end
    work.pause()
  end
  return root
end

---Adds a plant's skins, and its tracks to the garden's clips.
---@param scene morphogen.Scene
---@param own morphogen.Scene
---@param root integer
local function add_rig(scene, own, root)
  for _, skin in ipairs(own.skins) do
    local joints = {}
    for i, joint in ipairs(skin.joints) do
      joints[i] = root + joint
    end
    local inverse_binds = skin.inverse_binds or scenes.inverse_binds(skin, scenes.placements(own.nodes))
    table.insert(scene.skins, { joints = joints, inverse_binds = inverse_binds })
  end
  for i, clip in ipairs(own.clips) do
    scene.clips[i] = scene.clips[i] or tables.merged(clip, { tracks = {} })
    for _, track in ipairs(clip.tracks) do
      table.insert(scene.clips[i].tracks, tables.merged(track, { node = root + track.node }))
    end
  end
end

---@param scene morphogen.Scene
---@return integer
local function count_vertices(scene)
  local count = 0
  for _, mesh in ipairs(scene.meshes) do
    for _, primitive in ipairs(mesh.primitives) do
      count = count + primitive.geometry:counts()
    end
  end
  return count
end

---@param plants morphogen.PlantSnapshot[]
---@param things? morphogen.Surroundings the garden's
---@param options morphogen.PlantSceneOptions
---@return morphogen.Scene
return function(plants, things, options)
  local scene, vertices, is_warned = scenes.complete {}, 0, {}
  local joints_left = budget.shared_joints(options)
  for i, plant in ipairs(plants) do
    local _ <close> = work.share(1 / #plants)
    local share = math.ceil(joints_left / (#plants - i + 1))
    local own = assemble.of(plant.habit, plant.state, tables.merged(options, { joints = share }))
    budget.reduce(own, plant.habit, options.quality)
    joints_left = joints_left - (own.skins[1] and #own.skins[1].joints or 0)
    scene.view = scene.view or own.view
    local root = add_nodes(scene, own, ("%s_%d"):format(plant.habit.species.name, i), plant.state.site.position)
    add_rig(scene, own, root)
    tables.append(scene.owned, own.owned)
    for _, warning in ipairs(own.warnings) do
      if not is_warned[warning] then
        scene.warnings[#scene.warnings + 1], is_warned[warning] = warning, true
      end
    end
    vertices = vertices + count_vertices(own)
    if vertices > MAX_VERTICES then
      local problem = "the garden needs more than %d vertices; try a lower quality, or build its plants one by one"
      errors.fail("too_large", problem, MAX_VERTICES)
    end
  end
  if options.surroundings then
    work.load("morphogen.plant.setting").add_for_garden(scene, plants, things)
  end
  budget.merge(scene, "garden", options)
  return scene
end
