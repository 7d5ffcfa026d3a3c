-- The source of bodies that come from an artist's files. It has the same interface as creature/sculpt.
local artist_ages = require "morphogen.creature.artist.ages"
local assets = require "morphogen.parts.assets"
local body_clips = require "morphogen.creature.artist.clips"
local core = require "morphogen.core"
local files = require "morphogen.support.files"
local maths = require "morphogen.support.maths"
local matrix = require "morphogen.scene.matrix"
local problems = require "morphogen.support.problems"
local rotation = require "morphogen.support.rotation"
local scenes = require "morphogen.scene"
local skeleton = require "morphogen.creature.artist.skeleton"
local sockets = require "morphogen.creature.artist.sockets"
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"
local vector = require "morphogen.support.vector"
local work = require "morphogen.support.work"

local body = {}

-- How far creases shade one another, as a share of the height.
local OCCLUSION_REACH = 0.16

---@param world morphogen.World
---@param species morphogen.Definition
---@param age number
---@return string
function body.variant(world, species, age)
  return artist_ages.at(artist_ages.get(world, species), age).layout
end

---@param pose morphogen.RestPose
---@param weights table<string, number>
---@return number[]
local function weights_of(pose, weights)
  local list = {}
  for place, name in ipairs(pose.keys.names) do
    list[place] = weights[name] or pose.keys.resting[name]
  end
  return list
end

---The transform that stretches a mesh to fill the bounding box of another.
---@param mesh morphogen.Mesh
---@param model morphogen.Mesh
---@return morphogen.Matrix
local function stretch_to(mesh, model)
  local low, high = mesh:bounds()
  local model_low, model_high = model:bounds()
  local scale = {}
  for axis = 1, 3 do
    scale[axis] = math.max(model_high[axis] - model_low[axis], 1e-6) / math.max(high[axis] - low[axis], 1e-6)
  end
  return matrix.compose(vector.subtract(model_low, vector.multiply(low, scale)), nil, scale)
end

---Coats are painted by the adult's coordinates, so an age that is meshed differently is stretched to the adult's box.
---@param world morphogen.World
---@param species morphogen.Definition
---@param options { variant: string, threads: integer }
---@return morphogen.Template
function body.template(world, species, options)
  local list = artist_ages.get(world, species)
  local pose, adult = list.by_name[options.variant].pose, list.by_name.adult.pose
  local skin = pose.pieces[1].mesh
  local part = { mesh = skin, matrices = stretch_to(skin, adult.pieces[1].mesh), weights = weights_of(pose, {}) }
  local mesh = work.run(core.mesh.flatten { part, skin = true }, options.threads)
  local template = {
    mesh = mesh,
    occlusion = work.run(core.mesh.occlusion(mesh, OCCLUSION_REACH * adult.height), options.threads),
    joints = pose.bones.joints,
    sockets = adult.sockets,
    head = skeleton.head(pose.bones, species.body.head),
    species = species,
    ages = list,
  }
  local declared = species.body
  local replaces_sculpt = declared.cell and declared.joints and declared.shapes
  if replaces_sculpt and declared.ages and declared.ages.adult then
    work.load "morphogen.creature.artist.sculpt_frame"(template, declared, options.threads)
  end
  return template
end

---The size and the shape keys that an individual's `proportions` ask for. Sizes multiply, and weights add.
---@param list morphogen.ArtistAges
---@param items morphogen.Proportions[]
---@return number size
---@return table<string, number> weights
local function gather(list, items)
  local size, weights, known = 1, {}, tables.set_of(list.keys)
  for _, item in ipairs(items) do
    size = maths.clamp(size * item.size, 1e-3, 1e3)
    for _, name in ipairs(text.sorted_keys(item.keys)) do
      if not known[name] then
        local problem = assets.lacks(list.by_name.adult.pose.asset, "shape key", name, list.keys)
        problems.fail(item.definition, "proportions.keys." .. name, problem .. ", or export with Shape Keys ticked")
      end
      weights[name] = (weights[name] or 0) + item.keys[name]
    end
  end
  return size, weights
end

---@param template morphogen.Template
---@param age number
---@param items morphogen.Proportions[]
---@return table
function body.measure(template, age, items)
  local blend, size = artist_ages.at(template.ages, age), gather(template.ages, items)
  local adult = template.ages.by_name.adult.pose
  local trunk, near, far = blend.height * size / adult.height, blend.near.sockets.head, blend.far.sockets.head
  local head = near and far and maths.mix(near.scale, far.scale, blend.amount) * blend.scale * size or trunk
  return {
    height = blend.height * size,
    head = head,
    trunk = trunk,
    shapes = {},
    keys = tables.set_of(template.ages.keys),
  }
end

---@param blend morphogen.AgeBlend
---@return morphogen.Joint[]
local function mix_joints(blend)
  local joints, far = {}, {}
  for _, joint in ipairs(blend.far.bones.joints) do
    far[joint.name] = joint.position
  end
  for i, joint in ipairs(blend.near.bones.joints) do
    local position = vector.mix(joint.position, far[joint.name] or joint.position, blend.amount)
    joints[i] = { name = joint.name, parent = joint.parent, position = vector.scale(position, blend.scale) }
  end
  return joints
end

---A socket on the skin rides on the vertex under it, wherever age and shape keys take that.
---@param blend morphogen.AgeBlend
---@param adult morphogen.RestPose
---@param skin morphogen.Mesh
---@param find fun(pose: morphogen.RestPose): morphogen.ArtistSocket?
---@return morphogen.Socket?
local function mix_socket(blend, adult, skin, find)
  local near = find(blend.near)
  if not near then
    return nil
  end
  local far, normal = find(blend.far) or near, nil
  local position = vector.scale(vector.mix(near.position, far.position, blend.amount), blend.scale)
  local near_normal = near.normal
  if near.vertex and near_normal then
    local from, to = blend.near.pieces[1].mesh, blend.far.pieces[1].mesh
    local rest =
      vector.mix(core.mesh.vertex_at(from, near.vertex), (core.mesh.vertex_at(to, near.vertex)), blend.amount)
    position = vector.add(position, vector.along(core.mesh.vertex_at(skin, near.vertex), rest, -blend.scale))
    normal = vector.normalize(vector.mix(near_normal, far.normal or near_normal, blend.amount))
  end
  return {
    position = position,
    normal = normal,
    adult = (find(adult) or near).position,
    rotation = rotation.mix(near.rotation, far.rotation, blend.amount),
    scale = maths.mix(near.scale, far.scale, blend.amount) * blend.scale,
    joint = near.joint,
    mirror_joint = near.mirror_joint,
  }
end

---@param list morphogen.ArtistAges
---@param blend morphogen.AgeBlend
---@param weights table<string, number>
---@param threads integer
---@return morphogen.Mesh[] one for each piece
local function mix_meshes(list, blend, weights, threads)
  local near, slots, meshes = blend.near, {}, {}
  for place = 1, #near.keys.names do
    slots[place] = 0
  end
  for slot, name in ipairs(list.targets) do
    slots[near.keys.places[name] or 0] = slot
  end
  for i, piece in ipairs(near.pieces) do
    local part = {
      mesh = piece.mesh,
      toward = blend.amount > 0 and blend.far.pieces[i].mesh or nil,
      amount = blend.amount,
      weights = weights_of(near, weights),
      slots = slots,
      matrices = matrix.compose(nil, nil, { blend.scale, blend.scale, blend.scale }),
    }
    meshes[i] = work.run(core.mesh.flatten { part, skin = true, targets = #list.targets }, threads)
  end
  return meshes
end

---@param template morphogen.Template
---@param age number
---@param items morphogen.Proportions[]
---@param threads integer
---@param palette morphogen.Palette
---@return morphogen.BodyForm
function body.fit(template, age, items, threads, palette)
  local list = template.ages
  local blend, size, weights = artist_ages.at(list, age), gather(list, items)
  blend.scale, blend.height = blend.scale * size, blend.height * size
  local meshes, primitives = mix_meshes(list, blend, weights, threads), {}
  for i = 2, #meshes do
    local material, problem = assets.material(blend.near.asset, blend.near.pieces[i].material, list.body.tints, palette)
    primitives[i - 1] =
      { geometry = meshes[i], material = material or problems.fail(template.species, "body.tints", problem or "") }
  end
  local adult, mixed_sockets = list.by_name.adult.pose, {}
  for name in pairs(blend.near.sockets) do
    mixed_sockets[name] = mix_socket(blend, adult, meshes[1], function(pose)
      return pose.sockets[name]
    end)
  end
  return {
    mesh = meshes[1],
    primitives = primitives,
    owned = tables.slice(meshes, 2),
    target_names = list.targets,
    joints = mix_joints(blend),
    sockets = mixed_sockets,
    bone_socket = function(name)
      return mix_socket(blend, adult, meshes[1], function(pose)
        return sockets.of_bone(pose, name)
      end)
    end,
    warnings = blend.near.warnings,
    socket_advice = function(name)
      local advice = ", or name a bone, or declare it in the body's sockets, or add an empty named %s to %s"
      return advice:format(text.show(scenes.SOCKET_PREFIX .. name), files.show(blend.near.asset.file))
    end,
    blend = blend,
  }
end

---@param template morphogen.Template
---@param form morphogen.BodyForm
---@return morphogen.BodyClips
function body.clips(template, form)
  return body_clips.fit(template.ages, form.blend.near, form.joints, form.blend.height)
end

return body
