-- One age of an artist's body, baked at rest: a mesh for the coat and one for each other material, on one skeleton.
local assets = require "morphogen.parts.assets"
local core = require "morphogen.core"
local files = require "morphogen.support.files"
local matrix = require "morphogen.scene.matrix"
local problems = require "morphogen.support.problems"
local shape_keys = require "morphogen.creature.artist.shape_keys"
local skeleton = require "morphogen.creature.artist.skeleton"
local sockets = require "morphogen.creature.artist.sockets"
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"
local vector = require "morphogen.support.vector"
local work = require "morphogen.support.work"

local rest_poses = {}

rest_poses.MAX_OFFSETS = 1 << 23 -- vertices times shape keys
rest_poses.MAX_KEYS = 256

-- What a body may have at most.
local LIMITS = {
  { "vertices", 1 << 20 },
  { "triangles", 1 << 21 },
  { "shape keys", rest_poses.MAX_KEYS },
  { "vertices times shape keys", rest_poses.MAX_OFFSETS },
  { "joints", 1024 },
  { "materials", 64 },
  { "empties", 256 },
  { "clips", 256 },
  { "numbers in its keyframes", 1 << 21 },
}

local SHORTEST, LARGEST = 1e-3, 2e3

-- A body that is longer than this many metres was probably modelled in other units.
local LONGEST_LIKELY = 8

-- On a body that is coloured by its materials alone, each with this share of the triangles is part of the coat.
local COAT_SHARE = 0.15

---@class morphogen.RestPose
---@field asset morphogen.Asset
---@field pieces { mesh: morphogen.Mesh, material: integer? }[] the coat first; each has every shape key
---@field bones morphogen.Skeleton
---@field keys morphogen.ShapeKeys
---@field sockets table<string, morphogen.ArtistSocket>
---@field bone_sockets table<string, morphogen.ArtistSocket> filled when a part first names each bone
---@field height number
---@field scale number from the file's units to metres
---@field lacks_uvs boolean whether some of the coat has none
---@field vertices integer
---@field warnings string[]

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

---The groups that the coat replaces: those that the species names, or one called "coat", or else the largest.
---@param groups table[]
---@param materials morphogen.Material[]
---@param body morphogen.BodyFields
---@param fail fun(template: string, ...)
---@return table<table, true>
local function coat_groups(groups, materials, body, fail)
  local chosen, largest, triangles = {}, groups[1], 0
  local wanted = body.coat or { "coat" } --[[@as string[] ]]
  for _, name in ipairs(wanted) do
    local found = false
    for _, group in ipairs(groups) do
      if materials[group.material] and materials[group.material].name == name then
        chosen[group], found = true, true
      end
    end
    if body.coat and not found then
      fail("has no material %s for the coat; %s", text.show(name), text.advice(name, (assets.names(materials))))
    end
  end
  if next(chosen) then
    return chosen
  end
  for _, group in ipairs(groups) do
    largest, triangles = group.triangles > largest.triangles and group or largest, triangles + group.triangles
  end
  for _, group in ipairs(largest[1].primitive.lacks_uvs and groups or {}) do
    local is_tinted = materials[group.material] and body.tints[materials[group.material].name]
    chosen[group] = group.triangles >= COAT_SHARE * triangles and not is_tinted or nil
  end
  chosen[largest] = true
  return chosen
end

---@param groups table[]
---@param is_coat table<table, true>
---@return table[] groups with the coat's joined as the first
local function coat_first(groups, is_coat)
  local ordered = { {} }
  for _, group in ipairs(groups) do
    if is_coat[group] then
      tables.append(ordered[1], group)
    else
      ordered[#ordered + 1] = group
    end
  end
  return ordered
end

---Gives a surface the maps by which `core.mesh.flatten` renumbers its joints and shape keys as the body's.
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

---@param scene morphogen.Scene
---@param surfaces morphogen.Instance[]
---@return table<string, integer>
local function tally(scene, surfaces)
  local vertices, triangles, numbers = 0, 0, 0
  for _, surface in ipairs(surfaces) do
    local more_vertices, more_triangles = surface.mesh:counts()
    vertices, triangles = vertices + more_vertices, triangles + more_triangles
  end
  for _, clip in ipairs(scene.clips) do
    for _, track in ipairs(clip.tracks) do
      numbers = numbers + #track.values
    end
  end
  return { vertices = vertices, triangles = triangles, clips = #scene.clips, ["numbers in its keyframes"] = numbers }
end

---@param counts table<string, integer>
---@param fail fun(template: string, ...)
local function check_limits(counts, fail)
  if counts.triangles == 0 then
    fail "has no triangles; select the body as you export"
  end
  for _, limit in ipairs(LIMITS) do
    local what, most = table.unpack(limit)
    if counts[what] > most then
      fail("has %d %s, and a body's limit is %d; export a simpler one", counts[what], what, most)
    end
  end
end

---@param pose morphogen.RestPose
---@param group table
---@return morphogen.Mesh
local function bake_group(pose, group)
  for _, surface in ipairs(group) do
    bind(surface, pose.asset.scene, pose.bones, pose.keys)
  end
  -- Exporters number the vertices of one mesh differently from age to age, but keep the order of its triangles.
  group.skin, group.targets, group.by_first_use = true, #pose.keys.names, true
  return work.run(core.mesh.flatten(group))
end

---@param mesh morphogen.Mesh
---@return number
local function height_of(mesh)
  local low, high = mesh:bounds()
  return high[2] - math.min(low[2], 0)
end

---@param pose morphogen.RestPose
---@param scale number
local function resize(pose, scale)
  local slots, scaling = {}, matrix.compose(nil, nil, { scale, scale, scale })
  for place = 1, #pose.keys.names do
    slots[place] = place
  end
  for _, piece in ipairs(pose.pieces) do
    local unscaled <close> = piece.mesh
    local part = { mesh = unscaled, matrices = scaling, slots = slots }
    piece.mesh = work.run(core.mesh.flatten { part, skin = true, targets = #slots })
  end
  skeleton.resize(pose.bones, scale)
  pose.scale = scale
end

---Brings a pose to the species' `height`. The younger ages are scaled as the adult was, so they keep their sizes.
---@param pose morphogen.RestPose
---@param body morphogen.BodyFields
---@param adult? morphogen.RestPose
---@param fail fun(template: string, ...)
local function measure(pose, body, adult, fail)
  local own_height = height_of(pose.pieces[1].mesh)
  if body.height and own_height > 0 then
    resize(pose, adult and adult.scale or body.height / own_height)
  end
  local low, high = pose.pieces[1].mesh:bounds()
  local longest = math.max(table.unpack(vector.subtract(high, low)))
  pose.height = height_of(pose.pieces[1].mesh)
  if pose.height < SHORTEST or vector.distance(low, high) + pose.height > LARGEST then
    fail "must measure 0.001 to 1000 metres, and stand on the origin; give it a height, or export with +Y Up ticked"
  elseif longest > LONGEST_LIKELY and not body.height then
    local problem = "%s is %d metres across, where a coat's marks are finer than its texels; give the body a height"
    table.insert(pose.warnings, problem:format(files.show(pose.asset.file), math.floor(longest + 0.5)))
  end
end

---Its UVs and sockets are still to be settled.
---@param world morphogen.World
---@param species morphogen.Definition
---@param age string "baby", "teen" or "adult"
---@param adult? morphogen.RestPose unless this is the adult
---@return morphogen.RestPose
function rest_poses.read(world, species, age, adult)
  local _ <close> = work.share(0)
  local path, file = "body.models." .. age, species.body.models[age]
  local function fail(template, ...)
    problems.fail(species, path, files.show(file) .. " " .. template:format(...))
  end
  local asset = assets.get(world, species, file, path)
  local scene, surfaces = asset.scene, assets.surfaces(asset)
  local bones, keys, groups = skeleton.read(scene), shape_keys.read(scene), group_by_material(surfaces)
  local counts = tally(scene, surfaces)
  counts.joints, counts.materials = #bones.joints, #groups
  counts.empties = #text.sorted_keys(sockets.empties(scene, bones))
  counts["shape keys"], counts["vertices times shape keys"] = #keys.names, counts.vertices * #keys.names
  check_limits(counts, fail)
  groups = coat_first(groups, coat_groups(groups, scene.materials, species.body, fail))

  local pose = { asset = asset, pieces = {}, bones = bones, keys = keys, vertices = counts.vertices, scale = 1 }
  pose.warnings, pose.lacks_uvs, pose.bone_sockets = tables.copy_list(scene.warnings), false, {}
  for _, surface in ipairs(groups[1]) do
    pose.lacks_uvs = pose.lacks_uvs or surface.primitive.lacks_uvs == true
  end
  for i, group in ipairs(groups) do
    pose.pieces[i] = { mesh = bake_group(pose, group), material = group.material }
  end
  measure(pose, species.body, adult, fail)
  return pose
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

---Whether two rest poses differ only in where their vertices and joints are, so that they can be mixed.
---@param a morphogen.RestPose
---@param b morphogen.RestPose
---@return boolean
function rest_poses.can_mix(a, b)
  return all_agree(a.keys.names, b.keys.names, rawequal)
    and all_agree(a.pieces, b.pieces, function(one, other)
      return core.mesh.same_layout(one.mesh, other.mesh)
    end)
end

return rest_poses
