-- Hands a posed scene to the core.
local core = require "morphogen.core"
local errors = require "morphogen.support.errors"
local pose = require "morphogen.render.pose"
local schema = require "morphogen.support.schema"
local texture_of = require("morphogen.model.material").texture
local work = require "morphogen.support.work"

local IMAGES = {
  "color_image",
  "emissive_image",
  "metal_rough_image",
  "normal_image",
  "occlusion_image",
  "iridescence_image",
  "transmission_image",
}

-- Soft materials give some of their colour as emission, to lift their shade in viewers with hard light. The preview's
-- light does that itself, so emission up to this share of the colour goes back into the colour.
local SOFT_SHARE, SOFT_GAIN = 0.28, 1.39

---@param material morphogen.Material
---@return number[] color
---@return number[] emissive
local function lit_and_unlit(material)
  local color, emissive = material.color or { 1, 1, 1, 1 }, material.emissive or { 0, 0, 0 }
  local strength = material.emissive_strength or 1
  local lit, unlit = math.max(color[1], color[2], color[3]), math.max(emissive[1], emissive[2], emissive[3]) * strength
  local gain = 1
  if lit > 0 and unlit > 0 and material.emissive_image == material.color_image then
    local returned = math.min(unlit, SOFT_SHARE * lit, (1 - lit) / SOFT_GAIN)
    gain, strength = 1 + SOFT_GAIN * returned / lit, strength * (1 - returned / unlit)
  end
  return { color[1] * gain, color[2] * gain, color[3] * gain, color[4] or 1 }, {
    emissive[1] * strength,
    emissive[2] * strength,
    emissive[3] * strength,
  }
end

---Adds each material when it is first used, and each image once.
---@param target any the core's scene
---@param materials morphogen.Material[]
---@return fun(index: integer?): integer
local function material_adder(target, materials)
  local places = {}
  local plain = {}
  return function(index)
    local material = materials[index] or plain
    if not places[material] then
      local fields = setmetatable({}, { __index = material })
      fields.color, fields.emissive = lit_and_unlit(material)
      fields.halo = 2 * ((material.emissive_strength or 1) - 1)
      fields.film_thickness = material.iridescence_thickness and material.iridescence_thickness[2]
      for _, name in ipairs(IMAGES) do
        local texture = texture_of(material, name)
        fields[name] = false
        if texture and texture.uv_set == 0 then
          places[texture.image] = places[texture.image] or target:add_image(texture.image)
          fields[name] = { place = places[texture.image], wrap_u = texture.wrap_u, wrap_v = texture.wrap_v }
        end
      end
      places[material] = target:add_material(fields)
    end
    return places[material]
  end
end

local is_finite = schema.number().accepts

---@param target any the core's scene
---@param matrices morphogen.Matrix[]
---@return integer first
local function add_matrices(target, matrices)
  local first
  for _, matrix in ipairs(matrices) do
    for i = 1, 16 do
      if not is_finite(matrix[i]) then
        errors.fail("too_large", "cannot render the model: its nodes scale or move it too far")
      end
    end
    local place = target:add_matrix(matrix)
    first = first or place
  end
  return first
end

---@param target any the core's scene
---@param scene morphogen.Scene
---@param posed morphogen.Pose
local function fill(target, scene, posed)
  local add_material, skins = material_adder(target, scene.materials), {}
  for index, node in ipairs(scene.nodes) do
    if node.mesh then
      local skin = node.skin and scene.skins[node.skin]
      if skin and not skins[skin] then
        skins[skin] = add_matrices(target, pose.joints(scene, skin, posed))
      end
      local first, joints = skins[skin] or add_matrices(target, { posed.matrices[index] }), skin and #skin.joints or 0
      for _, primitive in ipairs(scene.meshes[node.mesh].primitives) do
        local material = add_material(primitive.material)
        if not target:add_mesh(primitive.geometry, material, first, joints, posed.weights[index]) then
          errors.fail("too_large", "cannot render the model: its instances add up to more than one mesh may hold")
        end
        work.pause()
      end
    end
  end
end

---@param scene morphogen.Scene
---@param posed morphogen.Pose
---@return any cast the core's scene, which keeps the meshes and images alive until it is closed
return function(scene, posed)
  local target = core.scene()
  fill(target, scene, posed)
  return target
end
