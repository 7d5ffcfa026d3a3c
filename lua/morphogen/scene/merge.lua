-- Merges a scene's primitives into a few draw calls, with one skin. Its triangles, joints and clips stay.
local core = require "morphogen.core"
local scenes = require "morphogen.scene"
local tables = require "morphogen.support.tables"
local work = require "morphogen.support.work"

local merge = {}

merge.FINISHES = 6 -- that `finish_of` tells apart

local GLOSSY = 0.35 -- the most roughness

---Surfaces of one finish look much the same with one material.
---@param instance morphogen.Instance
---@param fields morphogen.Material
---@return string
local function finish_of(instance, fields)
  return fields.double_sided and "sheet"
    or (fields.alpha or "opaque") ~= "opaque" and "cutout"
    or fields.wrap == "mirror" and "bark"
    or not instance.skinned and "still"
    or (fields.roughness or 1) <= GLOSSY and "gloss"
    or "matte"
end

---@param instances morphogen.Instance[]
---@param key_of fun(instance: morphogen.Instance): any
---@return morphogen.Instance[][] in the order in which they are first met
local function group_by(instances, key_of)
  local groups, by_key = {}, {}
  for _, instance in ipairs(instances) do
    local key = key_of(instance)
    if not by_key[key] then
      by_key[key] = {}
      groups[#groups + 1] = by_key[key]
    end
    table.insert(by_key[key], instance)
  end
  return groups
end

---A group for each material if there are few enough, or else for each finish, or else just one.
---@param scene morphogen.Scene
---@param instances morphogen.Instance[]
---@param most integer
---@return morphogen.Instance[][]
local function choose_groups(scene, instances, most)
  local groups = group_by(instances, function(instance)
    return instance.primitive.material or 0
  end)
  if #groups <= most then
    return groups
  end
  return group_by(instances, function(instance)
    return most >= merge.FINISHES and finish_of(instance, scene.materials[instance.primitive.material] or {})
  end)
end

---The material of the group's largest surface, if the rest share its texture; or else one that is baked from them all.
---@param scene morphogen.Scene
---@param group morphogen.Instance[] that surface is moved to the front, and baking gives each a `uv_map`
---@param texture_side integer
---@return morphogen.Material?
local function material_for(scene, group, texture_side)
  local largest = 1
  for i, instance in ipairs(group) do
    largest = select(2, instance.mesh:counts()) > select(2, group[largest].mesh:counts()) and i or largest
  end
  table.insert(group, 1, table.remove(group, largest))
  local first = scene.materials[group[1].primitive.material]
  for _, instance in ipairs(group) do
    local own = scene.materials[instance.primitive.material]
    local shares_texture = first and own and own.color_image and own.color_image == first.color_image
    local is_alike = shares_texture and own.alpha == first.alpha and own.double_sided == first.double_sided
    if own ~= first and not is_alike then
      local baked = work.load "morphogen.scene.bake"(scene, group, texture_side)
      tables.append(scene.owned, { baked.color_image, baked.metal_rough_image })
      return baked
    end
  end
  return first
end

---One skin for all the instances. Its first joint is a new root above all the nodes, which holds whatever had no skin.
---The nodes that are neither joints nor parents are left out.
---@param scene morphogen.Scene whose nodes, skins and clips are replaced
---@param instances morphogen.Instance[] each is given its `joints`
local function join_skins(scene, instances)
  local nodes, places, joints, joints_of_skins = { { name = "ground" } }, {}, { 1 }, {}
  local is_needed = {}
  for _, node in ipairs(scene.nodes) do
    is_needed[node.parent or 0] = true
  end
  for _, skin in ipairs(scene.skins) do
    for _, node in ipairs(skin.joints) do
      is_needed[node] = true
    end
  end
  for number, node in ipairs(scene.nodes) do
    if is_needed[number] then
      nodes[#nodes + 1] = tables.merged(node, { parent = places[node.parent] or 1 })
      nodes[#nodes].mesh, places[number] = nil, #nodes
    end
  end
  for number, skin in ipairs(scene.skins) do
    joints_of_skins[number] = {}
    for i, node in ipairs(skin.joints) do
      joints_of_skins[number][i], joints[#joints + 1] = #joints, places[node]
    end
  end
  for _, instance in ipairs(instances) do
    instance.joints = joints_of_skins[scene.nodes[instance.node].skin] or { 0 }
  end
  for _, clip in ipairs(scene.clips) do
    for i, track in ipairs(clip.tracks) do
      clip.tracks[i] = tables.merged(track, { node = places[track.node] })
    end
  end
  scene.nodes, scene.skins = nodes, { { joints = joints } }
end

---Changes a scene that is being built. Its clips may move only joints, and its blend shapes are mixed in as they rest.
---@param scene morphogen.Scene
---@param name string of the one mesh
---@param most integer draw calls; fewer than `FINISHES` may give just one
---@param texture_side integer the most texels across a texture that it bakes, a power of two
function merge.to(scene, name, most, texture_side)
  local _ <close> = work.share(0)
  local instances, primitives = work.load("morphogen.scene.instances").list(scene), {}
  local is_skinned = scene.skins[1] ~= nil
  if is_skinned then
    join_skins(scene, instances)
  else
    scene.nodes = {}
  end
  for i, group in ipairs(choose_groups(scene, instances, most)) do
    local material = material_for(scene, group, texture_side)
    primitives[i] = { geometry = work.run(core.mesh.flatten(tables.merged(group, { skin = is_skinned }))) }
    primitives[i].material, scene.owned[#scene.owned + 1] = material, primitives[i].geometry
  end
  scene.meshes, scene.materials = {}, {}
  if primitives[1] then
    scenes.add_mesh(scene, { name = name, primitives = primitives }, { skin = is_skinned and 1 or nil })
  end
end

return merge
