-- What `rig = "light"` and `quality = "tiny"` allow a plant or a garden, and how its scene is cut down to that.
local qualities = require "morphogen.support.qualities"
local work = require "morphogen.support.work"

local budget = {}

local LIGHT_JOINTS, TINY_JOINTS = 63, 255 -- a merged scene has one more, for what stands still
local LIGHT_DRAW_CALLS = 6
local LIGHT_TEXTURE, TINY_TEXTURE = 2048, 1024 -- the most texels across one that several plants share
local FINISH = { "roughness", "translucency", "rim" }
local SHEET_WEIGHT = 4 -- leaves fill far more of a picture, for their triangles, than fruit or stems do

---@class morphogen.PlantSceneOptions
---@field quality string
---@field rig? boolean|"light"
---@field joints? integer this plant's share of those of a merged scene
---@field pot? boolean
---@field surroundings? boolean
---@field threads integer

---Whether the scene will be merged, so that it needs no blend shapes.
---@param options morphogen.PlantSceneOptions
---@return boolean
function budget.is_merged(options)
  return options.rig == "light" or qualities[options.quality].reduced_to ~= nil
end

---The joints that the plants of a merged scene have between them.
---@param options morphogen.PlantSceneOptions
---@return integer
function budget.shared_joints(options)
  return options.rig == "light" and LIGHT_JOINTS or TINY_JOINTS
end

---The most joints that a plant's rig may have.
---@param habit morphogen.Habit
---@param options morphogen.PlantSceneOptions
---@return number
function budget.joints(habit, options)
  local most = options.rig and (habit.plant.joints or math.huge) or 0
  if budget.is_merged(options) then
    most = math.min(most - 1, options.joints or budget.shared_joints(options))
  end
  -- A pot that is reduced with its plant becomes a joint.
  return most - (qualities[options.quality].reduced_to and #habit.scenery > 0 and 1 or 0)
end

---The most triangles for a plant whose stems and foliage are thinned to fit. A tiny one in a pot has fewer than a tree.
---@param habit morphogen.Habit
---@param quality string
---@return integer
function budget.triangles(habit, quality)
  local is_tree = habit.has_canopy and #habit.scenery == 0
  return not is_tree and qualities[quality].reduced_to or qualities[quality].plant_triangles
end

---Reduces one plant's scene to its triangles, if the quality asks for that.
---@param scene morphogen.Scene
---@param habit morphogen.Habit
---@param quality string
function budget.reduce(scene, habit, quality)
  if not qualities[quality].reduced_to then
    return
  end
  -- The first primitive would set the finish of the whole, and that is a pot or a trunk.
  local commonest, most = {}, 0
  for _, mesh in ipairs(scene.meshes) do
    for _, primitive in ipairs(mesh.primitives) do
      local fields = scene.materials[primitive.material]
      local weight = select(2, primitive.geometry:counts()) * (fields.double_sided and SHEET_WEIGHT or 1)
      if weight > most then
        commonest, most = fields, weight
      end
    end
  end
  local baked = work.load("morphogen.scene.reduce").to(scene, budget.triangles(habit, quality)).materials[1]
  for _, name in ipairs(baked and FINISH or {}) do
    baked[name] = not baked.metal_rough_image and commonest[name] or baked[name]
  end
end

---Merges a finished scene, of one plant or many, into as few draw calls as the options ask for.
---@param scene morphogen.Scene
---@param name string
---@param options morphogen.PlantSceneOptions
function budget.merge(scene, name, options)
  if qualities[options.quality].reduced_to then
    work.load("morphogen.scene.merge").to(scene, name, 1, TINY_TEXTURE)
  elseif options.rig == "light" then
    work.load("morphogen.scene.merge").to(scene, name, LIGHT_DRAW_CALLS, LIGHT_TEXTURE)
  end
end

return budget
