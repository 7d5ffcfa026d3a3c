-- The arrays of a primitive as packed bytes, for glTF and for a host engine alike.
local core = require "morphogen.core"
local material = require "morphogen.scene.material"
local work = require "morphogen.support.work"

local arrays = {}

---@class morphogen.PackedPoints
---@field positions string
---@field normals? string
---@field low morphogen.Vector
---@field high morphogen.Vector

---@class morphogen.PackedArrays: morphogen.PackedPoints
---@field vertex_count integer
---@field index_count integer
---@field uvs string
---@field has_unit_uvs boolean they all lie from 0 to 1
---@field colors? string
---@field tangents? string
---@field joints? string
---@field weights? string
---@field indices string
---@field targets morphogen.PackedPoints[] offsets

---@class morphogen.Packing
---@field index_bytes integer 2 or 4
---@field joint_bytes integer 1 or 2
---@field joint_count? integer of the skin; without one, joints and weights are left out

---@param scene morphogen.Scene
---@param primitive morphogen.Primitive
---@param packing morphogen.Packing
---@return morphogen.PackedArrays
function arrays.pack(scene, primitive, packing)
  -- The kernels' own progress would each claim the whole of the caller's share.
  local _ <close> = work.share(0)
  local geometry, corners = primitive.geometry, primitive.corners or 3
  local uv_set = material.tangent_uv_set(scene.materials[primitive.material])
  local tangents, packed, first = uv_set and (primitive.more_uvs and primitive.more_uvs[uv_set] or true), nil, nil
  repeat
    packed, first = work.run(core.codec.pack_mesh(geometry, packing, corners, tangents, packed, first))
  until not first
  return packed
end

return arrays
