-- Where one copy of a part stands. A point is mirrored in its own X if asked, then scaled, turned and moved.
local rotation = require "morphogen.support.rotation"
local vector = require "morphogen.support.vector"

local frame = {}

---@class morphogen.PartFrame
---@field position morphogen.Vector
---@field rotation morphogen.Rotation
---@field scale number
---@field mirror? boolean

---@type morphogen.PartFrame
frame.ORIGIN = { position = { 0, 0, 0 }, rotation = rotation.NONE, scale = 1 }

---The twin of a frame, across x = 0 of the space that it stands in.
---@param original morphogen.PartFrame
---@return morphogen.PartFrame
function frame.reflect(original)
  return {
    position = vector.reflect(original.position),
    rotation = rotation.reflect(original.rotation),
    scale = original.scale,
    mirror = not original.mirror,
  }
end

---@param outer morphogen.PartFrame
---@param point morphogen.Vector
---@return morphogen.Vector
function frame.point(outer, point)
  local turned = rotation.apply(outer.rotation, outer.mirror and vector.reflect(point) or point)
  return vector.along(outer.position, turned, outer.scale)
end

---A frame that stands inside another, as seen from outside both.
---@param outer morphogen.PartFrame
---@param inner morphogen.PartFrame
---@return morphogen.PartFrame
function frame.compose(outer, inner)
  if inner == frame.ORIGIN then
    return outer
  end
  local seen = outer.mirror and frame.reflect(inner) or inner
  return {
    position = frame.point(outer, inner.position),
    rotation = rotation.multiply(outer.rotation, seen.rotation),
    scale = outer.scale * inner.scale,
    mirror = seen.mirror,
  }
end

---A mesh at a frame, as `core.mesh.assemble` takes it. csrc/bind/mesh/assemble.c lists its other fields.
---@class morphogen.MeshCopy: morphogen.PartFrame
---@field mesh morphogen.Mesh
---@field [string] any

---@param placed morphogen.PartFrame
---@param mesh morphogen.Mesh
---@return morphogen.MeshCopy
function frame.holding(placed, mesh)
  return {
    mesh = mesh,
    position = placed.position,
    rotation = placed.rotation,
    scale = placed.scale,
    mirror = placed.mirror,
  }
end

return frame
