-- A span of growth as one scene with a `grow` clip. Every organ that lives in the span has its own chain of joints,
-- which carries its straight mesh; before its birth and after its fall they are scaled to almost nothing.
local assemble = require "morphogen.plant.assemble"
local core = require "morphogen.core"
local errors = require "morphogen.support.errors"
local organ_meshes = require "morphogen.plant.organ_meshes"
local rigs = require "morphogen.plant.rig"
local scenes = require "morphogen.scene"
local stances = require "morphogen.plant.stance"
local tables = require "morphogen.support.tables"
local work = require "morphogen.support.work"

local clip = {}

local MAX_KEYS = 1 << 20 -- joints times frames
local FEWEST_BONES = 2
local SWAP_SECONDS = 0.001

-- Engines invert each joint's matrix, so a joint is never scaled to 0. At this scale an organ is too small to see.
local LEAST_SCALE = 1e-4
local NO_SIZE = { 0, 0, 0 }

---One organ through the span.
---@class morphogen.Life
---@field name string
---@field organ morphogen.Organ
---@field bones integer
---@field first integer the frame where it is first drawn
---@field frames table<integer, { pose: table, scale: morphogen.Vector, [integer]: table }> with a frame for each joint

---@param habit morphogen.Habit
---@param states morphogen.PlantState[]
---@return morphogen.Life[]
local function follow_lives(habit, states)
  local lives, by_key, joints = {}, {}, 0
  for number, state in ipairs(states) do
    local stance <close> = stances.of(habit, state)
    local limbs = stance.limbs
    for limb, member in ipairs(stance:members()) do
      local organ, life = member.organ, by_key[member.key]
      if organ.shape and not (life and life.organ == organ) then
        life = { name = rigs.name_of(member), organ = organ, first = number, frames = {} }
        life.bones = math.max(organ.bones, FEWEST_BONES)
        lives[#lives + 1], by_key[member.key], joints = life, life, joints + life.bones + 1
      end
      if joints * #states > MAX_KEYS then
        errors.fail("too_large", "the clip needs more than %d keys; try fewer days or fewer frames", MAX_KEYS)
      elseif organ.shape then
        local girth, stretch = limbs:scale(limb)
        local frame = { pose = stance:looks(member), scale = { girth, stretch, girth } }
        for bone = 0, life.bones do
          frame[bone] = { limbs:frame(limb, bone / life.bones) }
        end
        life.frames[number] = frame
        work.pause()
      end
    end
  end
  return lives
end

---Visits each frame with the organ's nearest known state, and whether it is alive there.
---@param life morphogen.Life
---@param count integer
---@return fun(): integer?, table, boolean
local function each_frame(life, count)
  local number, nearest = 0, life.frames[life.first]
  return function()
    number = number + 1
    nearest = life.frames[number] or nearest
    return number <= count and number or nil, nearest, life.frames[number] ~= nil
  end
end

---@param scene morphogen.Scene
---@param life morphogen.Life
---@param length number of the rest mesh
---@param times number[]
---@return integer skin
local function add_chain(scene, life, length, times, root)
  local skin, tracks, scales = { joints = {}, inverse_binds = {} }, scene.clips[1].tracks, {}
  for _, frame, is_alive in each_frame(life, #times) do
    for _, scale in ipairs(is_alive and frame.scale or NO_SIZE) do
      scales[#scales + 1] = math.max(scale, LEAST_SCALE)
    end
  end
  for bone = 0, life.bones do
    local values = { translation = {}, rotation = {}, scale = scales }
    for _, frame, is_alive in each_frame(life, #times) do
      tables.append(values.translation, frame[is_alive and bone or 0][1])
      tables.append(values.rotation, frame[bone][2])
    end
    -- The joints are all the root's children, because a scaled parent would shear them. They rest as the span ends.
    local node = { name = rigs.bone_name(life.name, bone), parent = root }
    scene.nodes[#scene.nodes + 1], skin.joints[bone + 1] = node, #scene.nodes + 1
    for _, path in ipairs { "translation", "rotation", "scale" } do
      node[path] = { table.unpack(values[path], #values[path] - #values[path] // #times + 1) }
      tracks[#tracks + 1] = { node = #scene.nodes, path = path, times = times, values = values[path] }
    end
    tables.append(skin.inverse_binds, { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -length * bone / life.bones, 0, 1 })
    work.pause()
  end
  scene.skins[#scene.skins + 1] = skin
  return #scene.skins
end

---The rigged rest mesh of an organ in one shade. glTF cannot animate a colour, so an organ has a mesh for each of its
---shades, and a last blend shape, "hidden", draws all but one of them into a line.
---@param scene morphogen.Scene
---@param meshes morphogen.OrganMeshes
---@param life morphogen.Life
---@param length number
---@param shade integer
---@return { target_names: string[], primitives: morphogen.LoosePrimitive[] }
local function rest_mesh(scene, meshes, life, length, shade)
  local organ, primitives = life.organ, {}
  local whole <close>, names = core.limbs.straight(length, 1), organ_meshes.target_names(life.organ)
  local flattened <close> = core.limbs.straight(length, 0)
  for i, group in ipairs(meshes.groups[organ]) do
    local rest, stages = group.meshes[shade], { table.unpack(group.stages) }
    stages[#stages + 1] = organ.shades > 1 and flattened:bend(1, { rest = rest, length = length, stages = {} }) or nil
    local geometry =
      whole:bend(1, { rest = rest, length = length, stages = stages, first_joint = 0, bones = life.bones })
    scene.owned[#scene.owned + 1] = geometry
    primitives[i] = { geometry = geometry, material = group.material }
    work.pause()
  end
  names[#names + 1] = organ.shades > 1 and "hidden" or nil
  return { target_names = names, primitives = primitives }
end

---@param life morphogen.Life
---@param frame table
---@param is_shown boolean
---@return number[]
local function weights_of(life, frame, is_shown)
  local weights = {}
  for i, weight in ipairs(frame.pose.weights) do
    weights[i] = is_shown and weight or 0
  end
  weights[#weights + 1] = life.organ.shades > 1 and (is_shown and 0 or 1) or nil
  return weights
end

---@param scene morphogen.Scene
---@param life morphogen.Life
---@param node table of one shade
---@param shade integer
---@param times number[]
local function add_weights(scene, life, node, shade, times)
  local track, was_shown = { node = #scene.nodes, path = "weights", times = {}, values = {} }, nil
  for number, frame in each_frame(life, #times) do
    local is_shown = frame.pose.shade == shade
    if number > 1 and is_shown ~= was_shown then
      track.times[#track.times + 1] = times[number] - SWAP_SECONDS
      tables.append(track.values, weights_of(life, frame, not is_shown))
    end
    node.weights, was_shown = weights_of(life, frame, is_shown), is_shown
    track.times[#track.times + 1] = times[number]
    tables.append(track.values, node.weights)
  end
  if #node.weights > 0 then
    table.insert(scene.clips[1].tracks, track)
  else
    node.weights = nil
  end
  work.pause()
end

---@param habit morphogen.Habit
---@param states morphogen.PlantState[] one for each frame
---@param fps number
---@param options { quality: string, threads: integer }
---@return morphogen.Scene
function clip.of(habit, states, fps, options)
  local meshes, outlines = organ_meshes.of(habit, options.quality, options.threads), organ_meshes.outlines(habit).organs
  local scene, times, rest_meshes = assemble.potted(habit, meshes), {}, {}
  for number = 1, #states do
    times[number] = (number - 1) / fps
  end
  local lives, root = follow_lives(habit, states), #scene.nodes + 1
  assemble.check_size(meshes, lives)
  scene.nodes[root] = { name = "root" }
  scene.clips[1] = #lives > 0 and { name = "grow", loop = false, duration = times[#times], tracks = {} } or nil

  for _, life in ipairs(lives) do
    local _ <close> = work.share(1 / #lives)
    local length, seen = outlines[life.organ].length, {}
    local skin, by_shade = add_chain(scene, life, length, times, root), rest_meshes[life.organ] or {}
    for _, frame in each_frame(life, #times) do
      local shade = frame.pose.shade
      by_shade[shade] = by_shade[shade] or rest_mesh(scene, meshes, life, length, shade)
      if not seen[shade] then
        -- Nodes share vertices but not a mesh, because three.js binds weights by the mesh's name.
        local mesh = tables.merged(by_shade[shade], { name = ("%s_shade_%d"):format(life.name, shade) })
        seen[shade] = { skin = skin }
        scenes.add_mesh(scene, mesh, seen[shade])
        add_weights(scene, life, seen[shade], shade, times)
      end
    end
    rest_meshes[life.organ] = by_shade
  end
  return scene
end

return clip
