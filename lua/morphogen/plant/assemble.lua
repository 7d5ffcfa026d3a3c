-- A plant as it stands, as a scene. The vertices are posed already, so it looks right with or without its rig.
local budget = require "morphogen.plant.budget"
local errors = require "morphogen.support.errors"
local organ_meshes = require "morphogen.plant.organ_meshes"
local rigs = require "morphogen.plant.rig"
local scenes = require "morphogen.scene"
local stances = require "morphogen.plant.stance"
local sway = require "morphogen.plant.sway"
local tables = require "morphogen.support.tables"
local work = require "morphogen.support.work"

local assemble = {}

assemble.MAX_POINTS = 1 << 23 -- vertices in one model, counting each again for every blend shape

local SMALLEST = 0.01 -- of its full size; a smaller organ is not drawn
local NO_GROUPS = {}

---A scene with only the pot.
---@param habit morphogen.Habit
---@param meshes morphogen.OrganMeshes
---@return morphogen.Scene
function assemble.potted(habit, meshes)
  local view = habit.plant.view
  local scene = scenes.complete { warnings = tables.copy_list(habit.warnings) }
  scene.view = { yaw = view.yaw, pitch = view.pitch, backdrop = habit.palette.backdrop or view.backdrop }
  local primitives = {}
  for i, group in ipairs(meshes.scenery) do
    primitives[i] = { geometry = group.meshes[1], material = group.material }
  end
  if #primitives > 0 then
    scenes.add_mesh(scene, { name = "pot", primitives = primitives }, {})
  end
  return scene
end

---@param meshes morphogen.OrganMeshes
---@param members morphogen.Member[]
function assemble.check_size(meshes, members)
  local points = 0
  for _, member in ipairs(members) do
    for _, group in ipairs(meshes.groups[member.organ] or NO_GROUPS) do
      points = points + group.vertex_count * (1 + #group.stages)
    end
  end
  if points > assemble.MAX_POINTS then
    local problem = "the plant needs %d vertices, and the limit is %d; try a lower quality, or fewer organs"
    errors.fail("too_large", problem, points, assemble.MAX_POINTS)
  end
end

---@param stance morphogen.Stance
---@param member morphogen.Member
---@return boolean
function assemble.is_drawn(stance, member)
  return member.organ.shape ~= nil and math.min(stance.limbs:scale(member.limb)) >= SMALLEST
end

---@class morphogen.PlantAssembly a scene that is being filled
---@field scene morphogen.Scene
---@field stance morphogen.Stance
---@field meshes morphogen.OrganMeshes
---@field outlines table<morphogen.Organ|morphogen.Foliage, morphogen.Outline>
---@field triangles integer so far
---@field rig? morphogen.PlantRig
---@field keeps_blends boolean
---@field counts table<morphogen.Organ, integer> of those that are drawn
---@field in_play table<morphogen.Organ, table<integer, morphogen.StagesInPlay>>
---@field merged morphogen.LoosePrimitive[]
---@field merged_by_group table<morphogen.OrganGroup, morphogen.Mesh>

---@generic T
---@param list T[]
---@param places integer[]
---@return T[]
local function picked(list, places)
  local items = {}
  for i, place in ipairs(places) do
    items[i] = list[place]
  end
  return items
end

---The stages that an organ can still reach. Organs of one kind that have come equally far share one, and fill in
---its tables in turn.
---@class morphogen.StagesInPlay
---@field places integer[] among all its stages
---@field mesh { name: string, target_names: string[], primitives: morphogen.LoosePrimitive[] } for `scenes.add_mesh`
---@field bendings table[] for each group, the fields of `limbs:bend`

---How many of a blend's stages are in play. One that plays once never returns to the stages that it has passed.
---@param blend { stages: table[], once: boolean? }
---@param weights number[] of all the organ's stages
---@param before integer stages of its earlier blends
---@return integer
local function count_in_play(blend, weights, before)
  local count = #blend.stages
  while blend.once and count > 0 and weights[before + count] == 0 do
    count = count - 1
  end
  return count
end

---@param assembly morphogen.PlantAssembly
---@param organ morphogen.Organ
---@param weights number[]
---@return morphogen.StagesInPlay
local function list_stages(assembly, organ, weights)
  local places, before, bendings, primitives = {}, 0, {}, {}
  for _, blend in ipairs(organ.blends) do
    for stage = 1, count_in_play(blend, weights, before) do
      places[#places + 1] = before + stage
    end
    before = before + #blend.stages
  end
  for i, group in ipairs(assembly.meshes.groups[organ]) do
    bendings[i] = { length = assembly.outlines[organ].length, stages = picked(group.stages, places) }
    primitives[i] = { material = group.material }
  end
  local mesh = { target_names = picked(organ_meshes.target_names(organ), places), primitives = primitives }
  return { places = places, mesh = mesh, bendings = bendings }
end

---@param assembly morphogen.PlantAssembly
---@param organ morphogen.Organ
---@param weights number[]
---@return morphogen.StagesInPlay
local function stages_in_play(assembly, organ, weights)
  local key, before, known = 0, 0, assembly.in_play[organ] or {}
  for _, blend in ipairs(organ.blends) do -- each count is one digit of the key
    key, before = key * (#blend.stages + 1) + count_in_play(blend, weights, before), before + #blend.stages
  end
  known[key], assembly.in_play[organ] = known[key] or list_stages(assembly, organ, weights), known
  return known[key]
end

---Lays one organ's meshes along its limb. In a rig, one with blend shapes stays a mesh of its own, because weights
---belong to a whole mesh; the rest are merged.
---@param assembly morphogen.PlantAssembly
---@param member morphogen.Member
local function add_organ(assembly, member)
  local scene, rig, organ, limb = assembly.scene, assembly.rig, member.organ, member.limb
  local shade, _, weights = assembly.stance.core:looks(limb)
  local in_play = stages_in_play(assembly, organ, weights)
  weights = #in_play.places < #weights and picked(weights, in_play.places) or weights
  local own = assembly.keeps_blends and #weights > 0 and in_play.mesh
  for i, group in ipairs(assembly.meshes.groups[organ]) do
    local bending, into = in_play.bendings[i], assembly.merged_by_group[group]
    bending.rest = group.meshes[shade]
    bending.first_joint, bending.bones = rig and rig.firsts[limb], rig and rig.bones[limb]
    if not own then
      bending.weights, bending.into, bending.copies = weights, into, assembly.counts[organ]
    end
    local geometry = assembly.stance.limbs:bend(limb, bending)
    assembly.triangles = assembly.triangles + group.triangle_count
    if own then
      own.primitives[i].geometry, scene.owned[#scene.owned + 1] = geometry, geometry
    elseif not into then
      assembly.merged_by_group[group], scene.owned[#scene.owned + 1] = geometry, geometry
      table.insert(assembly.merged, { geometry = geometry, material = group.material })
      scenes.add_material(scene, group.material) -- now, so that materials are listed in the order of the organs
    end
    work.pause()
  end
  if own then
    own.name = rigs.name_of(member)
    scenes.add_mesh(scene, own, { name = own.name, skin = 1, weights = weights })
  end
end

---@param assembly morphogen.PlantAssembly
---@param members morphogen.Member[]
local function add_organs(assembly, members)
  local drawn, counts = {}, assembly.counts
  for _, member in ipairs(members) do
    if assemble.is_drawn(assembly.stance, member) then
      drawn[#drawn + 1], counts[member.organ] = member, (counts[member.organ] or 0) + 1
    end
  end
  for _, member in ipairs(drawn) do
    local _ <close> = work.share(1 / #members)
    add_organ(assembly, member)
  end
end

---@param habit morphogen.Habit
---@param assembly morphogen.PlantAssembly
---@param quality string
local function add_canopy(habit, assembly, quality)
  local job = { habit = habit, stance = assembly.stance, meshes = assembly.meshes, quality = quality }
  job.joints = assembly.rig and assembly.rig.firsts
  for _, group in ipairs(assembly.meshes.scenery) do
    assembly.triangles = assembly.triangles + group.triangle_count
  end
  for _, primitive in ipairs(work.load("morphogen.plant.canopy").mesh(job, assembly.triangles)) do
    if primitive.geometry:counts() > 0 then
      table.insert(assembly.scene.owned, primitive.geometry)
      table.insert(assembly.merged, primitive)
    end
  end
end

---@param habit morphogen.Habit
---@param state morphogen.PlantState
---@param options morphogen.PlantSceneOptions
---@return morphogen.Scene
function assemble.of(habit, state, options)
  local meshes = organ_meshes.of(habit, options.quality, options.threads)
  if options.pot == false then
    meshes = tables.merged(meshes, { scenery = {} })
  end
  local stance <close> = stances.of(habit, state)
  local members = stance:members()
  assemble.check_size(meshes, members)
  local scene, joints = assemble.potted(habit, meshes), budget.joints(habit, options)
  local rig = joints > 0 and rigs.add(scene, habit, stance, members, joints) or nil
  ---@type morphogen.PlantAssembly
  local assembly = {
    scene = scene,
    stance = stance,
    meshes = meshes,
    outlines = organ_meshes.outlines(habit).organs,
    triangles = 0,
    rig = rig,
    keeps_blends = rig ~= nil and not budget.is_merged(options),
    counts = {},
    in_play = {},
    merged = {},
    merged_by_group = {},
  }
  add_organs(assembly, members)
  if habit.has_canopy then
    add_canopy(habit, assembly, options.quality)
  end
  if #assembly.merged > 0 then
    local mesh = { name = habit.species.name, primitives = assembly.merged }
    scenes.add_mesh(scene, mesh, { skin = rig and 1 })
  end
  scene.clips[1] = rig and sway(scene, rig, members, stance, habit.has_stems)
  return scene
end

return assemble
