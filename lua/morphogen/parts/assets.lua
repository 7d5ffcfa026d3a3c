-- The glTF files that content names: read from inside the mod's folder, and kept until the content changes.
local Cache = require "morphogen.support.cache"
local color = require "morphogen.support.color"
local content = require "morphogen.content"
local errors = require "morphogen.support.errors"
local files = require "morphogen.support.files"
local gltf = require "morphogen.formats.gltf.read"
local instances = require "morphogen.scene.instances"
local problems = require "morphogen.support.problems"
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"

local assets = {}

local MOST_CACHED, MOST_TINTS = 16, 64

---@class morphogen.Asset
---@field file string as the content names it
---@field scene morphogen.Scene never closed, since models share its images
---@field tinted morphogen.Cache of materials

---Parts and bodies are baked into meshes with one set of UVs, so their materials can use no other.
---@param scene morphogen.Scene
local function keep_first_uvs(scene)
  for _, fields in ipairs(scene.materials) do
    for name, texture in pairs(fields.textures) do
      if texture.uv_set > 0 then
        fields.textures[name] = nil
      end
    end
  end
end

---@param world morphogen.World
---@param definition morphogen.Definition
---@param file string
---@param path string
---@return morphogen.Scene
local function read_scene(world, definition, file, path)
  local function fail(_, problem)
    problems.fail(definition, path, ("%s: %s"):format(files.show(file), problem))
  end
  local function read(name, most)
    return content.read(world, definition, files.split(file) .. name, most, path)
  end
  local scene = gltf.read(content.read(world, definition, file, gltf.MAX_BYTES, path), { read = read, fail = fail })
  keep_first_uvs(scene)
  return scene
end

---Throws a failure that points at the definition.
---@param world morphogen.World
---@param definition? morphogen.Definition that names the file
---@param file string
---@param path string of the field that names it
---@return morphogen.Asset
function assets.get(world, definition, file, path)
  if not definition then
    return errors.fail("bad_content", "%s: only content that is loaded or defined can name a file", path)
  end
  local cache = Cache.of(world, "assets", MOST_CACHED)
  local key = table.concat({ definition.origin.file or "", path, file }, "\0")
  local asset = cache:get(key)
  if not asset then
    asset = { file = file, scene = read_scene(world, definition, file, path), tinted = Cache.new(MOST_TINTS) }
    cache:put(key, asset)
  end
  return asset
end

---The asset's triangles where a pose puts them.
---@param asset morphogen.Asset
---@param clip? morphogen.Clip
---@param time? number
---@param nodes? morphogen.SceneNode[] another rest pose
---@return morphogen.Instance[]
function assets.surfaces(asset, clip, time, nodes)
  local surfaces = {}
  for _, instance in ipairs(instances.list(asset.scene, clip, time, nodes)) do
    surfaces[#surfaces + 1] = not instance.primitive.corners and instance or nil
  end
  return surfaces
end

---The names in a list of a scene, each once.
---@param list { name: string? }[]
---@return string[] names
---@return table<string, integer> places of the first with each name
function assets.names(list)
  local names, places = {}, {}
  for place, item in ipairs(list) do
    if item.name and not places[item.name] then
      names[#names + 1], places[item.name] = item.name, place
    end
  end
  return names, places
end

---The message for something that content asks of a file, and that the file lacks.
---@param asset morphogen.Asset
---@param what string such as "clip"
---@param name string
---@param known string[]
---@return string
function assets.lacks(asset, what, name, known)
  local shown = {}
  for i, each in ipairs(known) do
    shown[i] = files.show(each)
  end
  return ("%s has no %s %s; %s"):format(files.show(asset.file), what, text.show(name), text.advice(name, shown))
end

local PLAIN = { roughness = 0.75 }

---One of the asset's materials, with its colour replaced if `tints` names it. Equal ones are the same table.
---@param asset morphogen.Asset
---@param number integer?
---@param tints table<string, morphogen.Color>
---@param palette? morphogen.Palette
---@return morphogen.Material?
---@return string? problem with the colour
function assets.material(asset, number, tints, palette)
  local own = asset.scene.materials[number] or PLAIN
  if not tints[own.name] then
    return own
  end
  local oklch, problem = color.resolve(tints[own.name], palette)
  if not oklch then
    return nil, problem
  end
  local key = string.pack("jddd", number or 0, table.unpack(oklch))
  local tinted = asset.tinted:get(key)
  if not tinted then
    tinted = asset.tinted:put(key, tables.merged(own))
    local linear = color.linear(oklch)
    tinted.color = { linear[1], linear[2], linear[3], own.color and own.color[4] or 1 }
  end
  return tinted
end

---@param asset morphogen.Asset
---@param tints table<string, morphogen.Color>
---@param fail fun(path: string, problem: string)
function assets.check_tints(asset, tints, fail)
  local names, places = assets.names(asset.scene.materials)
  for _, name in ipairs(text.sorted_keys(tints)) do
    if not places[name] then
      fail("tints." .. name, assets.lacks(asset, "material", name, names))
    end
  end
end

return assets
