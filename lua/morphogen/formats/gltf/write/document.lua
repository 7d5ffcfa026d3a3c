-- A scene as a glTF 2.0 document and its buffer. Here indices count from 0.
local Store = require "morphogen.formats.gltf.write.store"
local arrays = require "morphogen.formats.arrays"
local core = require "morphogen.core"
local glow = require "morphogen.formats.glow"
local json = require "morphogen.support.json"
local material = require "morphogen.scene.material"
local materials = require "morphogen.formats.gltf.write.materials"
local rotation = require "morphogen.support.rotation"
local scenes = require "morphogen.scene"
local work = require "morphogen.support.work"

local documents = {}

local MODES = { [1] = 0, [2] = 1 } -- points and lines, by corners
local TRACK_TYPES = { translation = "VEC3", rotation = "VEC4", scale = "VEC3", weights = "SCALAR" }
local INTERPOLATIONS = { step = ',"interpolation":"STEP"', cubic = ',"interpolation":"CUBICSPLINE"' }

---@param points morphogen.PackedPoints
---@param count integer
---@return morphogen.AccessorLayout
local function position_layout(points, count)
  return { type = "VEC3", count = count, low = points.low, high = points.high }
end

---Every primitive of a mesh has the same number of targets, so those that one lacks are written as zeros.
---@param store morphogen.Store
---@param packed morphogen.PackedArrays
---@param count integer
---@return table[]?
local function describe_targets(store, packed, count)
  local targets, vertices, zero = {}, packed.vertex_count, { 0, 0, 0 }
  for number = 1, count do
    local target = packed.targets[number] or { positions = ("\0"):rep(12 * vertices), low = zero, high = zero }
    targets[number] = {
      POSITION = store:offsets(target.positions, position_layout(target, vertices)),
      NORMAL = target.normals and store:offsets(target.normals, { type = "VEC3", count = vertices }),
    }
  end
  return count > 0 and targets or nil
end

---@param scene morphogen.Scene
---@param store morphogen.Store
---@param primitive morphogen.Primitive
---@param joint_count integer?
---@param target_count integer
---@return table
local function describe_primitive(scene, store, primitive, joint_count, target_count)
  local count = primitive.geometry:counts()
  -- glTF reserves the index 65535 for restarting a strip, so 16 bits number only 65535 vertices.
  local index_bytes, joint_bytes = count <= 65535 and 2 or 4, (joint_count or 0) <= 256 and 1 or 2
  local packed =
    arrays.pack(scene, primitive, { index_bytes = index_bytes, joint_bytes = joint_bytes, joint_count = joint_count })
  local function add(bytes, type, component)
    return bytes and store:array(bytes, Store.VERTICES, { type = type, count = count, component = component })
  end

  local attributes = { POSITION = store:array(packed.positions, Store.VERTICES, position_layout(packed, count)) }
  attributes.NORMAL = add(packed.normals, "VEC3")
  attributes.TEXCOORD_0 = store:uvs(packed.uvs, packed.has_unit_uvs)
  attributes.COLOR_0 = add(packed.colors, "VEC4")
  attributes.TANGENT = add(packed.tangents, "VEC4")
  attributes.WEIGHTS_0 = packed.weights and store:weights(packed.weights)
  attributes.JOINTS_0 = add(packed.joints, "VEC4", Store.UNSIGNED[joint_bytes])
  for set, uvs in ipairs(primitive.more_uvs or {}) do
    attributes["TEXCOORD_" .. set] = add(uvs, "VEC2")
  end
  local indices = { type = "SCALAR", count = packed.index_count, component = Store.UNSIGNED[index_bytes] }
  return {
    attributes = attributes,
    indices = store:array(packed.indices, Store.INDICES, indices),
    material = primitive.material and primitive.material - 1,
    mode = MODES[primitive.corners],
    targets = describe_targets(store, packed, target_count),
  }
end

---@class morphogen.WrittenMesh
---@field index integer
---@field target_count integer
---@field has_weights boolean

---The weights of the first node that shows each mesh. Godot and others read only a mesh's, and ignore a node's.
---@param scene morphogen.Scene
---@return table<integer, number[]>
local function resting_weights(scene)
  local weights = {}
  for _, node in ipairs(scene.nodes) do
    if node.mesh then
      weights[node.mesh] = weights[node.mesh] or node.weights or {}
    end
  end
  return weights
end

---Meshes with nothing to draw are left out, and a primitive that several share is stored once.
---@param document table
---@param scene morphogen.Scene
---@param store morphogen.Store
---@return table<integer, morphogen.WrittenMesh> by the mesh's place in the scene
local function add_meshes(document, scene, store)
  local written, described, joint_counts = {}, {}, scenes.joint_counts(scene)
  local weights = resting_weights(scene)
  document.meshes = json.verbatim {}
  for number, mesh in ipairs(scene.meshes) do
    local _ <close> = work.share(0.5 / #scene.meshes)
    local drawn, primitives, target_count = scenes.drawn(mesh), {}, 0
    for _, primitive in ipairs(drawn) do
      target_count = math.max(target_count, (select(3, primitive.geometry:counts())))
    end
    for i, primitive in ipairs(drawn) do
      local key = ("%p %d %d"):format(primitive, joint_counts[number] or 0, target_count)
      described[key] = described[key] or describe_primitive(scene, store, primitive, joint_counts[number], target_count)
      primitives[i] = described[key]
    end
    if #primitives > 0 then
      local named = target_count > 0 and mesh.target_names and #mesh.target_names == target_count
      local extras = named and { targetNames = mesh.target_names } or nil
      local resting = target_count > 0 and #(weights[number] or {}) == target_count and weights[number] or nil
      written[number] = { index = #document.meshes, target_count = target_count, has_weights = resting ~= nil }
      local entry = { name = mesh.name, primitives = primitives, weights = resting, extras = extras }
      table.insert(document.meshes, json.encode(entry))
    end
  end
  return written
end

---@param value number[]?
---@param default number[]
---@return number[]?
local function unless_default(value, default)
  for i, part in ipairs(value or {}) do
    if part ~= default[i] then
      return value
    end
  end
  return nil
end

---@param node morphogen.SceneNode
---@param mesh morphogen.WrittenMesh?
---@param children integer[]?
---@return table
local function describe_node(node, mesh, children)
  local weights = mesh and mesh.target_count > 0 and #(node.weights or {}) == mesh.target_count and node.weights
  if mesh and mesh.has_weights and not weights then
    -- Without weights of its own, this node would take those that another node gave the mesh.
    weights = {}
    for target = 1, mesh.target_count do
      weights[target] = 0
    end
  end
  return {
    name = node.name,
    children = children,
    translation = unless_default(node.translation, { 0, 0, 0 }),
    rotation = unless_default(node.rotation and rotation.normalize(node.rotation), rotation.NONE),
    scale = unless_default(node.scale, { 1, 1, 1 }),
    mesh = mesh and mesh.index,
    skin = mesh and node.skin and node.skin - 1,
    weights = weights or nil,
  }
end

---@param document table
---@param scene morphogen.Scene
---@param meshes table<integer, morphogen.WrittenMesh>
local function add_nodes(document, scene, meshes)
  local children = {} -- by parent, with the roots at 0
  for number, node in ipairs(scene.nodes) do
    local parent = node.parent or 0
    children[parent] = children[parent] or {}
    table.insert(children[parent], number - 1)
  end
  document.nodes = json.verbatim {}
  for number, node in ipairs(scene.nodes) do
    document.nodes[number] = json.encode(describe_node(node, meshes[node.mesh], children[number]))
  end
  document.scene, document.scenes = 0, { { nodes = children[0] } }
end

---@param document table
---@param scene morphogen.Scene
---@param store morphogen.Store
local function add_skins(document, scene, store)
  local placements = #scene.skins > 0 and scenes.placements(scene.nodes) or {}
  document.skins = json.verbatim {}
  for number, skin in ipairs(scene.skins) do
    local joints = {}
    for i, node in ipairs(skin.joints) do
      joints[i] = node - 1
    end
    local bytes = core.codec.pack_floats(scenes.inverse_binds(skin, placements))
    local matrices = store:array(bytes, nil, { type = "MAT4", count = #joints })
    document.skins[number] = json.encode { joints = joints, inverseBindMatrices = matrices }
  end
end

---@param store morphogen.Store
---@param track morphogen.Track
---@return string
local function describe_sampler(store, track)
  local values = assert(track.packed or track.values)
  return ('{"input":%d,"output":%d%s}'):format(
    store:keyframes(track.times, "times"),
    store:keyframes(values, TRACK_TYPES[track.path]),
    INTERPOLATIONS[track.interpolation] or ""
  )
end

---@param document table
---@param scene morphogen.Scene
---@param store morphogen.Store
---@param meshes table<integer, morphogen.WrittenMesh>
local function add_clips(document, scene, store, meshes)
  document.animations = json.verbatim {}
  for _, clip in ipairs(scene.clips) do
    local samplers, channels = json.verbatim {}, json.verbatim {}
    for _, track in ipairs(clip.tracks) do
      local mesh = meshes[scene.nodes[track.node].mesh]
      if track.path ~= "weights" or mesh and mesh.target_count > 0 then
        local channel = '{"sampler":%d,"target":{"node":%d,"path":"%s"}}'
        channels[#channels + 1] = channel:format(#samplers, track.node - 1, track.path)
        samplers[#samplers + 1] = describe_sampler(store, track)
      end
      work.pause()
    end
    if #channels > 0 then
      local extras = { speed = clip.speed, loop = clip.loop, events = clip.events and clip.events[1] and clip.events }
      local animation = { name = clip.name, samplers = samplers, channels = channels, extras = next(extras) and extras }
      table.insert(document.animations, json.encode(animation))
    end
  end
end

---Everything but `asset` and `buffers`, which depend on the container.
---@param scene morphogen.Scene
---@param describe_image fun(image: morphogen.Image, store: morphogen.Store): table gives the image's glTF object
---@param is_compact? boolean
---@return table document for `json.encode`
---@return morphogen.Store
function documents.build(scene, describe_image, is_compact)
  scenes.solve(scene.clips)
  local document, store = {}, Store.new(is_compact)
  local meshes = add_meshes(document, scene, store)
  add_nodes(document, scene, meshes)
  add_skins(document, scene, store)
  add_clips(document, scene, store, meshes)

  local written = glow.bake(scene.materials)
  local images, places = material.images(written)
  materials.add(document, written, places)
  document.images = json.verbatim {}
  for number, image in ipairs(images) do
    local _ <close> = work.share(0.5 / #images)
    document.images[number] = json.encode(describe_image(image, store))
  end
  store:finish()
  document.bufferViews, document.accessors = store.views, store.accessors
  return document, store
end

return documents
