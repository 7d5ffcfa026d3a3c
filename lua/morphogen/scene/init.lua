-- The scene: what a model is made of. Builders and the importer fill one; the writers and the renderer read it.
-- Lists count from 1. Meshes and images may be shared with caches and other scenes, and never change once in one.
local color = require "morphogen.support.color"
local errors = require "morphogen.support.errors"
local matrix = require "morphogen.scene.matrix"
local text = require "morphogen.support.text"
local work = require "morphogen.support.work"

local scenes = {}

---@class morphogen.Scene
---@field nodes morphogen.SceneNode[] parents first
---@field meshes morphogen.SceneMesh[]
---@field materials morphogen.Material[]
---@field skins morphogen.Skin[]
---@field clips morphogen.Clip[]
---@field sockets table<string, integer> nodes, each named "socket_" and its name here
---@field view? morphogen.View
---@field head_flex? number the share of the usual range through which a player may turn the head
---@field is_compact? boolean its glTF files may trade a little precision for size
---@field warnings string[]
---@field owned any[] the meshes and images that closing the model frees
---@field jpegs? table<morphogen.Image, string> the files that imported images came from, to be saved as they were

---@class morphogen.SceneNode
---@field name? string
---@field parent? integer
---@field translation? morphogen.Vector
---@field rotation? morphogen.Rotation
---@field scale? morphogen.Vector
---@field mesh? integer
---@field skin? integer only on a node with no parent and no transform
---@field weights? number[] of the mesh's targets

---@class morphogen.SceneMesh
---@field name? string
---@field target_names? string[]
---@field is_decal? boolean it lies just above another mesh, in layers that simplifying would tangle
---@field primitives morphogen.Primitive[]

---The core's triangle mesh.
---@class morphogen.Mesh
---@field counts fun(self: morphogen.Mesh): integer, integer, integer vertices, triangles and targets
---@field bounds fun(self: morphogen.Mesh): morphogen.Vector, morphogen.Vector nothing for an empty mesh
---@field lists fun(self: morphogen.Mesh): table
---@field hash fun(self: morphogen.Mesh): string
---@field close fun(self: morphogen.Mesh)

---@class morphogen.Primitive
---@field geometry morphogen.Mesh
---@field material? integer
---@field corners? integer 1 for imported points and 2 for lines, which are held as triangles with no area
---@field has_colors? boolean it was imported with vertex colours
---@field lacks_uvs? boolean it was imported without any
---@field more_uvs? string[] further imported UV sets, as packed floats
---@field parts? morphogen.PartRange[] of a creature's parts

---The triangles of a part run from the end of the range before, up to and with `last`.
---@alias morphogen.PartRange { name: string?, last: integer }

---@class morphogen.Skin
---@field joints integer[] nodes, all under one root
---@field inverse_binds? number[] 16 for each joint; by default from the rest pose

---@class morphogen.Clip
---@field name string
---@field duration number seconds
---@field speed? number metres a second that a game should move the model, for a clip that walks on the spot
---@field loop? boolean false for a clip that plays once
---@field events? morphogen.ClipEvent[] in order of time
---@field tracks morphogen.Track[] a creature's are solved when they are first read, which may pause a job
---@field hull? any a creature's mood gains it with its tracks, and is kept above the floor by it

---@class morphogen.ClipSummary
---@field name string
---@field duration number seconds
---@field speed? number metres a second
---@field loop boolean
---@field events morphogen.ClipEvent[]

---@class morphogen.ClipEvent
---@field name string
---@field time number seconds
---@field foot? string the leg of a "step"

---@class morphogen.Track
---@field node integer
---@field path "translation"|"rotation"|"scale"|"weights"
---@field times number[] rising; tracks may share one list
---@field values? number[] flat; a cubic key is its in-tangent, value and out-tangent
---@field packed? string in their place, the same as floats; the joints of a rig have too many keys for lists
---@field interpolation? "linear"|"step"|"cubic" linear by default

---The default portrait.
---@class morphogen.View
---@field yaw? number
---@field pitch? number
---@field backdrop? number[] OKLCH
---@field is_grounded? boolean the floor is at y = 0 even while the model is above it
---@field pose? table<string, morphogen.Rotation> by the name of a node

scenes.SOCKET_PREFIX = "socket_"
scenes.MOOD_PREFIX = "mood_"
scenes.BACKDROP = { 0.92, 0.035, 205 } -- OKLCH, for a model that names none

local LISTS = { "nodes", "meshes", "materials", "skins", "clips", "sockets", "warnings", "owned" }

---Fills in the lists that a builder left out.
---@param scene table
---@return morphogen.Scene
function scenes.complete(scene)
  for _, name in ipairs(LISTS) do
    scene[name] = scene[name] or {}
  end
  return scene
end

---The place of a material in a scene's list, where it is added if it is new.
---@param scene morphogen.Scene
---@param material morphogen.Material
---@return integer
function scenes.add_material(scene, material)
  for number, known in ipairs(scene.materials) do
    if known == material then
      return number
    end
  end
  scene.materials[#scene.materials + 1] = material
  return #scene.materials
end

---A primitive that holds its material itself, as builders make them before there is a scene.
---@alias morphogen.LoosePrimitive { geometry: morphogen.Mesh, material: morphogen.Material?, parts: table? }

---Adds a mesh and its materials, and with `node` also a node of the same name that shows it.
---@param scene morphogen.Scene
---@param mesh { name: string, target_names: string[]?, primitives: morphogen.LoosePrimitive[] }
---@param node? morphogen.SceneNode
---@return integer mesh
function scenes.add_mesh(scene, mesh, node)
  local primitives = {}
  for i, loose in ipairs(mesh.primitives) do
    local material = loose.material and scenes.add_material(scene, loose.material)
    primitives[i] = { geometry = loose.geometry, material = material, parts = loose.parts }
  end
  table.insert(scene.meshes, { name = mesh.name, target_names = mesh.target_names, primitives = primitives })
  if node then
    node.name, node.mesh = mesh.name, #scene.meshes
    table.insert(scene.nodes, node)
  end
  return #scene.meshes
end

---@param name string
---@return string
local function folded(name)
  return (text.lower(name):gsub("^.*|", ""):gsub("[ \t_-]+", "_"))
end

---The clip of that name, or else the first that a person could mean by it: "walk fast" finds "Armature|Walk_Fast".
---@param scene morphogen.Scene
---@param name string
---@param where string the function to blame
---@return morphogen.Clip
function scenes.clip(scene, name, where)
  for _, clip in ipairs(scene.clips) do
    if clip.name == name then
      return clip
    end
  end
  local names = {}
  for i, clip in ipairs(scene.clips) do
    if folded(clip.name) == folded(name) then
      return clip
    end
    names[i] = clip.name
  end
  local advice = names[1] and text.advice(name, names) or "this model has no clips"
  return errors.raise("%s: unknown clip %s; %s", where, text.show(name), advice)
end

---Solves any of the clips that are still unsolved. A writer does this before it packs its large arrays: if they lived
---through the solver's garbage, Lua's generational collector would count them old, and need a full pass to free them.
---@param clips morphogen.Clip[]
function scenes.solve(clips)
  for _, clip in ipairs(clips) do
    assert(clip.tracks)
  end
end

---A model has a mood for each clip whose name is the mood's after `MOOD_PREFIX`.
---@param scene morphogen.Scene
---@return table<string, morphogen.Clip>
---@return string[] names in the order of the clips
function scenes.moods(scene)
  local moods, names = {}, {}
  for _, clip in ipairs(scene.clips) do
    local name = clip.name:match("^" .. scenes.MOOD_PREFIX .. "(.+)")
    if name then
      moods[name], names[#names + 1] = clip, name
    end
  end
  return moods, names
end

---A clip as users see it, without its tracks. Nothing in it is shared.
---@param clip morphogen.Clip
---@return morphogen.ClipSummary
function scenes.summarize(clip)
  local events = {}
  for i, event in ipairs(clip.events or {}) do
    events[i] = { name = event.name, time = event.time, foot = event.foot }
  end
  return { name = clip.name, duration = clip.duration, speed = clip.speed, loop = clip.loop ~= false, events = events }
end

---Each node's transform to the model's space.
---@param nodes morphogen.SceneNode[]
---@return morphogen.Matrix[]
function scenes.placements(nodes)
  local placements = {}
  for number, node in ipairs(nodes) do
    local own = matrix.compose(node.translation, node.rotation, node.scale)
    placements[number] = node.parent and matrix.multiply(placements[node.parent], own) or own
    work.pause()
  end
  return placements
end

---@param skin morphogen.Skin
---@param placements morphogen.Matrix[] of the rest pose
---@return number[]
function scenes.inverse_binds(skin, placements)
  if skin.inverse_binds then
    return skin.inverse_binds
  end
  local flat = {}
  for _, node in ipairs(skin.joints) do
    table.move(matrix.inverse(placements[node]), 1, 16, #flat + 1, flat)
    work.pause()
  end
  return flat
end

---The primitives of a mesh that have anything to draw.
---@param mesh morphogen.SceneMesh
---@return morphogen.Primitive[]
function scenes.drawn(mesh)
  local drawn = {}
  for _, primitive in ipairs(mesh.primitives) do
    local _, triangles = primitive.geometry:counts()
    drawn[#drawn + 1] = triangles > 0 and primitive or nil
  end
  return drawn
end

---For each skinned mesh, the joints of the shortest skin that it is used with.
---@param scene morphogen.Scene
---@return table<integer, integer>
function scenes.joint_counts(scene)
  local counts = {}
  for _, node in ipairs(scene.nodes) do
    if node.mesh and node.skin then
      counts[node.mesh] = math.min(counts[node.mesh] or math.maxinteger, #scene.skins[node.skin].joints)
    end
  end
  return counts
end

---Where its portrait is seen from, and against what.
---@param scene morphogen.Scene
---@return { yaw: number, pitch: number, backdrop: number[] }
function scenes.view(scene)
  local view = scene.view or {}
  local backdrop = view.backdrop and color.resolve(view.backdrop) or scenes.BACKDROP
  return { yaw = view.yaw or 30, pitch = view.pitch or 14, backdrop = { table.unpack(backdrop) } }
end

return scenes
