-- One age of an artist's body, baked at rest: a mesh for the coat and one for each other material, on one skeleton.
local assets = require "morphogen.import.assets"
local content = require "morphogen.content"
local core = require "morphogen.core"
local files = require "morphogen.support.files"
local shape_keys = require "morphogen.import.shape_keys"
local skeleton = require "morphogen.import.skeleton"
local sockets = require "morphogen.import.sockets"
local work = require "morphogen.support.work"

local figures = {}

figures.MAX_VERTICES = 1 << 20
figures.MAX_OFFSETS = 1 << 23 -- vertices times shape keys
figures.MAX_JOINTS = 1024
figures.MAX_KEYS = 256
figures.MAX_MATERIALS = 64

local SHORTEST, TALLEST = 1e-3, 1e3

---@class morphogen.ArtistFigure
---@field asset morphogen.Asset
---@field pieces { mesh: morphogen.Mesh, material: integer? }[] the coat first; each has every shape key
---@field bones morphogen.Skeleton
---@field keys morphogen.ShapeKeys
---@field sockets table<string, morphogen.ArtistSocket>
---@field height number

---The surfaces by material, in order of first use, each with its count of triangles.
---@param surfaces morphogen.Instance[]
---@return table[]
local function group_by_material(surfaces)
  local groups, by_material = {}, {}
  for _, surface in ipairs(surfaces) do
    local material = surface.primitive.material
    if not by_material[material or 0] then
      groups[#groups + 1] = { material = material, triangles = 0 }
      by_material[material or 0] = groups[#groups]
    end
    local group = by_material[material or 0]
    group[#group + 1], group.triangles = surface, group.triangles + select(2, surface.mesh:counts())
  end
  return groups
end

---Moves the coat's group to the front: the material that the species names, or one called "coat", or the largest.
---@param groups table[]
---@param asset morphogen.Asset
---@param name string?
---@param fail fun(problem: string)
local function put_coat_first(groups, asset, name, fail)
  local materials, named, largest = asset.scene.materials, nil, 1
  for i, group in ipairs(groups) do
    local material = materials[group.material]
    named = named or material and material.name == (name or "coat") and i or nil
    largest = group.triangles > groups[largest].triangles and i or largest
  end
  if name and not named then
    fail(assets.lacks(asset, "material", name, (assets.names(materials))))
  end
  table.insert(groups, 1, table.remove(groups, named or largest))
  for _, surface in ipairs(groups[1]) do
    if surface.primitive.lacks_uvs then
      local problem = "%s has no UVs to bake the coat into; unwrap the body, and export with UVs ticked"
      fail(problem:format(files.show(asset.file)))
    end
  end
end

---Has `core.flatten` bind a surface to the body's joints, and carry its shape keys to the body's list.
---@param surface morphogen.Instance
---@param scene morphogen.Scene
---@param bones morphogen.Skeleton
---@param keys morphogen.ShapeKeys
local function bind(surface, scene, bones, keys)
  local node = scene.nodes[surface.node]
  surface.joints, surface.slots, surface.weights = {}, {}, nil
  for place, joint in ipairs(node.skin and scene.skins[node.skin].joints or { surface.node }) do
    surface.joints[place] = (bones.carriers[joint] or 1) - 1
  end
  for target, name in ipairs(scene.meshes[node.mesh].target_names) do
    surface.slots[target] = keys.places[name]
  end
  work.pause()
end

---@param counts { [1]: integer, [2]: integer, [3]: string }[] each a count, its limit and what it counts
---@param file string
---@param fail fun(problem: string)
local function check_limits(counts, file, fail)
  for _, row in ipairs(counts) do
    if row[1] > row[2] then
      fail(("%s has %d %s, and a body's limit is %d; export a simpler one"):format(file, row[1], row[3], row[2]))
    end
  end
end

---@param asset morphogen.Asset
---@param coat string?
---@param fail fun(problem: string)
---@return morphogen.ArtistFigure
local function bake(asset, coat, fail)
  local scene, file, surfaces = asset.scene, files.show(asset.file), assets.surfaces(asset)
  if #surfaces == 0 then
    fail(("%s has no triangles; select the body as you export"):format(file))
  end
  local bones, keys, groups = skeleton.read(scene), shape_keys.read(scene), group_by_material(surfaces)
  local empties, vertices, empty_count = sockets.empties(scene, bones), 0, 0
  for _, surface in ipairs(surfaces) do
    vertices = vertices + surface.mesh:counts()
  end
  for _ in pairs(empties) do
    empty_count = empty_count + 1
  end
  check_limits({
    { vertices, figures.MAX_VERTICES, "vertices" },
    { #keys.names, figures.MAX_KEYS, "shape keys" },
    { vertices * #keys.names, figures.MAX_OFFSETS, "vertices times shape keys" },
    { #bones.joints, figures.MAX_JOINTS, "joints" },
    { #groups, figures.MAX_MATERIALS, "materials" },
    { empty_count, sockets.MAX_COUNT, "empties" },
  }, file, fail)
  put_coat_first(groups, asset, coat, fail)

  local pieces = {}
  for i, group in ipairs(groups) do
    for _, surface in ipairs(group) do
      bind(surface, scene, bones, keys)
    end
    -- Exporters number the vertices of one mesh differently from age to age, but keep the order of its triangles.
    group.skin, group.targets, group.by_first_use = true, #keys.names, true
    pieces[i] = { mesh = work.run(core.flatten(group)), material = group.material }
  end
  local low, high = pieces[1].mesh:bounds()
  local height = high[2] - math.min(low[2], 0)
  if height < SHORTEST or height > TALLEST then
    fail(("%s must be 0.001 to 1000 metres tall, standing on the origin; export with +Y Up ticked"):format(file))
  end
  local placed = sockets.read(empties, bones, pieces[1].mesh, height)
  return { asset = asset, pieces = pieces, bones = bones, keys = keys, sockets = placed, height = height }
end

---@param world morphogen.World
---@param species table
---@param stage string "baby", "teen" or "adult"
---@return morphogen.ArtistFigure
function figures.read(world, species, stage)
  local _ <close> = work.share(0)
  local path = "body.models." .. stage
  return bake(assets.get(world, species, species.body.models[stage], path), species.body.coat, function(problem)
    content.fail(species, path, problem)
  end)
end

---@param a any[]
---@param b any[]
---@param agree fun(a: any, b: any): boolean
---@return boolean
local function all_agree(a, b, agree)
  for i = 1, #a == #b and #a or 0 do
    if not agree(a[i], b[i]) then
      return false
    end
  end
  return #a == #b
end

---Whether two figures differ only in where their vertices and joints are, so that they can be mixed.
---@param a morphogen.ArtistFigure
---@param b morphogen.ArtistFigure
---@return boolean
function figures.can_mix(a, b)
  return all_agree(a.keys.names, b.keys.names, rawequal)
    and all_agree(a.pieces, b.pieces, function(one, other)
      return core.same_layout(one.mesh, other.mesh)
    end)
end

return figures
