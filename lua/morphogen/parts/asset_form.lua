-- The form of the word `asset`: the file's meshes, posed and baked into one piece for each material.
local assets = require "morphogen.parts.assets"
local core = require "morphogen.core"
local files = require "morphogen.support.files"
local form = require "morphogen.parts.form"
local problems = require "morphogen.support.problems"
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"
local tree = require "morphogen.parts.tree"
local work = require "morphogen.support.work"

local FARTHEST = 1e9

-- A surface has about two. Parts are limited by their vertices, so this limits their triangles too.
local MOST_TRIANGLES_A_VERTEX = 8

---One word `asset`, with its file.
---@class morphogen.AssetUse
---@field item morphogen.Item
---@field asset morphogen.Asset
---@field fail fun(path: string, problem: string): any

---@param use morphogen.AssetUse
---@param list string "nodes" or "clips"
---@param field string of the item
---@return integer? place
local function find(use, list, field)
  local name, names, places = use.item[field], assets.names(use.asset.scene[list])
  return name and (places[name] or use.fail(field, assets.lacks(use.asset, field, name, names)))
end

---Whether each node is the chosen one or lies under it.
---@param nodes morphogen.SceneNode[]
---@param top integer
---@return table<integer, boolean>
local function subtree(nodes, top)
  local inside = { [top] = true }
  for number = top + 1, #nodes do
    inside[number] = inside[nodes[number].parent]
  end
  return inside
end

---Sets the weights that the item gives, over those of the pose.
---@param use morphogen.AssetUse
---@param surfaces morphogen.Instance[]
local function set_keys(use, surfaces)
  local scene, keys, known = use.asset.scene, use.item.keys, {}
  for _, surface in ipairs(surfaces) do
    for target, name in ipairs(scene.meshes[scene.nodes[surface.node].mesh].target_names) do
      surface.weights[target], known[name] = keys[name] or surface.weights[target], true
    end
  end
  for _, name in ipairs(text.sorted_keys(keys)) do
    if not known[name] then
      use.fail("keys." .. name, assets.lacks(use.asset, "shape key", name, text.sorted_keys(known)))
    end
  end
end

---@param use morphogen.AssetUse
---@param surfaces morphogen.Instance[]
local function check_size(use, surfaces)
  local vertices, triangles, farthest = 0, 0, 0
  for _, surface in ipairs(surfaces) do
    local more_vertices, more_triangles = surface.mesh:counts()
    vertices, triangles = vertices + more_vertices, triangles + more_triangles
    for _, value in ipairs(surface.matrices) do
      farthest = value == value and math.max(farthest, math.abs(value)) or math.huge
    end
    work.pause()
  end
  local problem = triangles == 0 and "has no triangles there; select the mesh as you export"
    or vertices > tree.MAX_VERTICES and ("passes a part's limit of %d vertices; simplify it"):format(tree.MAX_VERTICES)
    or triangles > MOST_TRIANGLES_A_VERTEX * vertices and "repeats its triangles; remove the doubles"
    or farthest > FARTHEST and "is scaled or moved beyond 1e9; apply its transforms"
  if problem then
    use.fail("file", files.show(use.asset.file) .. " " .. problem)
  end
end

---The scene's nodes and a clip, as they would be if one node were a root that stays at the origin.
---@param scene morphogen.Scene
---@param clip morphogen.Clip?
---@param top integer
---@return morphogen.SceneNode[]
---@return morphogen.Clip?
local function uprooted(scene, clip, top)
  local nodes, tracks = tables.copy_list(scene.nodes), {}
  nodes[top] = tables.merged(nodes[top])
  nodes[top].parent, nodes[top].translation = nil, nil
  for _, track in ipairs(clip and clip.tracks or {}) do
    tracks[#tracks + 1] = not (track.node == top and track.path == "translation") and track or nil
  end
  return nodes, clip and tables.merged(clip, { tracks = tracks })
end

---The chosen node keeps its turn and size but is rooted at the origin, so one file can hold parts side by side.
---@param use morphogen.AssetUse
---@param grown number
---@return morphogen.Instance[]
local function surfaces_at(use, grown)
  local scene, top = use.asset.scene, find(use, "nodes", "node")
  local clip = scene.clips[find(use, "clips", "clip")] ---@type morphogen.Clip?
  local nodes, time = scene.nodes, clip and clip.duration * grown
  local inside, surfaces = top and subtree(nodes, top), {}
  if top then
    nodes, clip = uprooted(scene, clip, top)
  end
  for _, surface in ipairs(assets.surfaces(use.asset, clip, time, nodes)) do
    -- A skinned mesh is a root of its own, and belongs where its skeleton does.
    local skin = scene.skins[nodes[surface.node].skin]
    local is_chosen = not inside or inside[surface.node] or skin and inside[skin.joints[1]]
    surfaces[#surfaces + 1] = is_chosen and surface or nil
  end
  check_size(use, surfaces)
  set_keys(use, surfaces)
  return surfaces
end

---How far the part reaches along +Y, and to either side.
---@param surfaces morphogen.Instance[]
---@return number length
---@return number girth
local function measure(surfaces)
  local whole <close> = work.run(core.mesh.flatten(surfaces))
  local low, high = whole:bounds()
  local girth = math.max(high[1] - low[1], high[3] - low[3]) / 2
  return math.max(high[2], girth / 2, 1e-6), girth
end

---@param surface morphogen.Instance
---@param factor number
local function rescale(surface, factor)
  local matrices = {}
  for i, value in ipairs(surface.matrices) do
    matrices[i] = i % 4 == 0 and value or value * factor
  end
  surface.matrices = matrices
end

---Groups the surfaces by the material that they keep. Those that take the part's paint share `false`.
---@param use morphogen.AssetUse
---@param surfaces morphogen.Instance[]
---@param palette? morphogen.Palette
---@return { material: table|false, double_sided: boolean?, [integer]: morphogen.Instance }[]
local function group_by_look(use, surfaces, palette)
  local item, groups, by_look = use.item, {}, {}
  for _, surface in ipairs(surfaces) do
    local material, problem = assets.material(use.asset, surface.primitive.material, item.tints, palette)
    local look = material or use.fail("tints", problem --[[@as string]])
    if (item.paint or item.coat) and not item.tints[look.name] then
      look = false
    end
    if not look and surface.primitive.lacks_uvs and (item.coat or type(item.paint) == "table" and item.paint.color) then
      use.fail("file", ("%s has no UVs to paint; unwrap it, and export with UVs ticked"):format(files.show(item.file)))
    end
    if not by_look[look] then
      by_look[look] = { material = look }
      groups[#groups + 1] = by_look[look]
    end
    table.insert(by_look[look], surface)
    by_look[look].double_sided = by_look[look].double_sided or material and material.double_sided
  end
  return groups
end

---@param item morphogen.Item
---@param context morphogen.FormContext
---@return morphogen.Form
return function(item, context)
  local function fail(path, problem)
    problems.fail(context.definition, "asset." .. path, problem)
  end
  local use =
    { item = item, fail = fail, asset = assets.get(context.world, context.definition, item.file, "asset.file") }
  assets.check_tints(use.asset, item.tints, fail)

  -- It is the full-grown part that is fitted to the length, so a young one is smaller.
  local surfaces = surfaces_at(use, item.grown)
  local length, girth = measure(item.clip and item.grown < 1 and surfaces_at(use, 1) or surfaces)
  local factor, pieces = item.length and item.length / length or 1, {}
  for _, group in ipairs(group_by_look(use, surfaces, context.palette)) do
    for _, surface in ipairs(group) do
      rescale(surface, factor)
    end
    local side = form.texels(2 * length * factor)
    pieces[#pieces + 1] = {
      mesh = work.run(core.mesh.flatten(group)),
      material = group.material or nil,
      double_sided = group.double_sided,
      tile = { side, side },
    }
  end
  return { pieces = pieces, length = length * factor, girth = girth * factor }
end
