-- A scene as plain tables and packed little-endian arrays, for an engine to upload. Nothing in it is shared.
local arrays = require "morphogen.formats.arrays"
local core = require "morphogen.core"
local material = require "morphogen.scene.material"
local scenes = require "morphogen.scene"
local schema = require "morphogen.support.schema"
local tables = require "morphogen.support.tables"
local work = require "morphogen.support.work"

local buffers = {}

local MODES = { "points", "lines", "triangles" }

local OPTIONS = schema.record {
  interleave = schema.optional(schema.boolean, false),
  clips = schema.optional(schema.list(schema.string)),
}

-- The arrays of a primitive, in the order in which an interleaved vertex holds them. Each takes a multiple of 4 bytes.
local ATTRIBUTES = {
  { array = "positions", name = "position", type = "float", count = 3 },
  { array = "normals", name = "normal", type = "float", count = 3 },
  { array = "uvs", name = "uv", type = "float", count = 2 },
  { array = "colors", name = "color", type = "float", count = 4 },
  { array = "tangents", name = "tangent", type = "float", count = 4 },
  { array = "joints", name = "joints", type = "uint16", count = 4 },
  { array = "weights", name = "weights", type = "float", count = 4 },
}

local ORIGIN, NO_TURN, FULL_SIZE = { 0, 0, 0 }, { 0, 0, 0, 1 }, { 1, 1, 1 }

local VERTICES_A_SLICE = 8192
local MOST_SHORT_INDEXED = 65535 -- vertices; graphics APIs may reserve the index 65535 itself

---@generic T
---@param value T
---@return T
local function copy(value)
  if type(value) ~= "table" then
    return value
  end
  local twin = {}
  for key, item in pairs(value) do
    twin[key] = copy(item)
  end
  return twin
end

---@generic T
---@param list T[]
---@param convert fun(item: T, number: integer): any
---@return any[]
local function map(list, convert)
  local converted = {}
  for number = 1, #list do
    converted[number] = convert(list[number], number)
    work.pause()
  end
  return converted
end

---@param node morphogen.SceneNode
---@return table
local function describe_node(node)
  local translation, rotation, scale = node.translation or ORIGIN, node.rotation or NO_TURN, node.scale or FULL_SIZE
  return {
    name = node.name,
    parent = node.parent,
    translation = { translation[1], translation[2], translation[3] },
    rotation = { rotation[1], rotation[2], rotation[3], rotation[4] },
    scale = { scale[1], scale[2], scale[3] },
    mesh = node.mesh,
    skin = node.skin,
    weights = node.weights and { table.unpack(node.weights) },
  }
end

---Replaces a primitive's arrays by one string of vertices, and says where each attribute lies in a vertex.
---@param packed table
local function interleave(packed)
  local lists, slices, count = {}, {}, packed.vertex_count
  packed.layout, packed.stride = {}, 0
  for _, each in ipairs(ATTRIBUTES) do
    local bytes = packed[each.array]
    if bytes then
      table.insert(packed.layout, { name = each.name, type = each.type, count = each.count, offset = packed.stride })
      lists[#lists + 1], packed[each.array], packed.stride = bytes, nil, packed.stride + #bytes // count
    end
  end
  for first = 1, count, VERTICES_A_SLICE do
    slices[#slices + 1] = core.codec.interleave(lists, count, first, math.min(first + VERTICES_A_SLICE - 1, count))
    work.pause()
  end
  packed.vertices = table.concat(slices)
end

---@param scene morphogen.Scene
---@param is_interleaved boolean
---@return table[]
local function describe_meshes(scene, is_interleaved)
  local joint_counts, packing = scenes.joint_counts(scene), { index_bytes = 4, joint_bytes = 2 }
  local function describe_primitive(primitive)
    packing.index_bytes = is_interleaved and primitive.geometry:counts() <= MOST_SHORT_INDEXED and 2 or 4
    local packed = arrays.pack(scene, primitive, packing) --[[@as table]]
    packed.material, packed.mode = primitive.material, MODES[primitive.corners or 3]
    if is_interleaved then
      packed.index_type = packing.index_bytes == 2 and "uint16" or "uint32"
      interleave(packed)
    end
    return packed
  end
  return map(scene.meshes, function(mesh, number)
    local _ <close> = work.share(1 / #scene.meshes)
    packing.joint_count = joint_counts[number]
    local names = mesh.target_names and { table.unpack(mesh.target_names) } or {}
    return { name = mesh.name, target_names = names, primitives = map(scenes.drawn(mesh), describe_primitive) }
  end)
end

---@param fields morphogen.Material
---@param image_places table<morphogen.Image, integer>
---@return table
local function describe_material(fields, image_places)
  local described = {
    name = fields.name,
    color = { 1, 1, 1, 1 },
    metallic = 0,
    roughness = 1,
    emissive = { 0, 0, 0 },
    alpha = fields.alpha or "opaque",
    alpha_cutoff = 0.5,
    double_sided = fields.double_sided or false,
    unlit = fields.unlit or false,
    wrap = fields.wrap or "repeat",
    iridescence_thickness = copy(fields.iridescence_thickness),
  }
  for _, field in ipairs(material.NUMBERS) do
    described[field.name] = copy(fields[field.name]) or described[field.name]
  end
  for _, field in ipairs(material.IMAGES) do
    local texture = material.texture(fields, field.name)
    described[field.name] = texture and texture.uv_set == 0 and image_places[texture.image] or nil
  end
  return described
end

---@param image morphogen.Image
---@return table
local function describe_image(image)
  return { width = image.width, height = image.height, pixels = work.whole("image", image.pixels, image) }
end

---@param clip morphogen.Clip
---@return table
local function describe_clip(clip)
  local described = scenes.summarize(clip) --[[@as table]]
  local times = {}
  described.tracks = map(clip.tracks, function(track)
    times[track.times] = times[track.times] or core.codec.pack_floats(track.times)
    return {
      node = track.node,
      path = track.path,
      interpolation = track.interpolation or "linear",
      key_count = #track.times,
      times = times[track.times],
      values = track.packed or core.codec.pack_floats(track.values),
    }
  end)
  return described
end

---@param scene morphogen.Scene
---@param options any
---@return morphogen.Buffers
function buffers.of(scene, options)
  options = schema.options(OPTIONS, options, "buffers")
  local clips = options.clips
    and map(options.clips, function(name)
      return scenes.clip(scene, name, "buffers: clips")
    end)
  scenes.solve(clips or scene.clips)
  local placements
  local images, image_places = material.images(scene.materials)
  return {
    nodes = map(scene.nodes, describe_node),
    meshes = describe_meshes(scene, options.interleave),
    materials = map(scene.materials, function(fields)
      return describe_material(fields, image_places)
    end),
    images = map(images, describe_image),
    skins = map(scene.skins, function(skin)
      if not skin.inverse_binds and not placements then
        placements = scenes.placements(scene.nodes)
      end
      return {
        joints = tables.copy_list(skin.joints),
        inverse_binds = core.codec.pack_floats(scenes.inverse_binds(skin, placements)),
      }
    end),
    clips = map(clips or scene.clips, describe_clip),
    sockets = copy(scene.sockets),
    view = scenes.view(scene),
  }
end

return buffers
