-- Drapes pieces of a face over the skin that lies under a window. See core/body/drape.h.
local core = require "morphogen.core"
local rotation = require "morphogen.support.rotation"
local vector = require "morphogen.support.vector"
local work = require "morphogen.support.work"

---A square of skin in a socket's frame, and how pieces are stretched over it.
---@class morphogen.FaceWindow
---@field offset morphogen.Vector
---@field facing? morphogen.Vector straight ahead by default
---@field side 1|-1 mirrored when -1
---@field radius number
---@field wrap? number
---@field wrap_foot? number
---@field smooth? boolean
---@field scale? morphogen.Vector
---@field shear? number

local FORWARD, UP, UNSCALED = { 0, 0, 1 }, { 0, 1, 0 }, { 1, 1, 1 }

-- The morph targets that depend on the side, for the +X side and the -X side.
local SIDED = {
  [1] = { blink = "blink_left", look_out = "look_left", look_in = "look_right" },
  [-1] = { blink = "blink_right", look_out = "look_right", look_in = "look_left" },
}

---@param body morphogen.BodyForm
---@param socket morphogen.Socket
---@return integer joint counted from 0
local function joint_of(body, socket)
  for i, joint in ipairs(body.joints) do
    if joint.name == socket.joint then
      return i - 1
    end
  end
  return 0
end

---Records as much of the skin under the window as the pieces need.
---@param mesh morphogen.Mesh
---@param socket morphogen.Socket
---@param window morphogen.FaceWindow
---@param pieces morphogen.FacePiece[]
---@return any relief
local function relief_of(mesh, socket, window, pieces)
  local are_all_rigid, is_any_skin = true, false
  for _, piece in ipairs(pieces) do
    are_all_rigid = are_all_rigid and piece.rigid == true
    is_any_skin = is_any_skin or piece.of_skin == true
  end
  local function turned(direction)
    return rotation.apply(socket.rotation, window.side == 1 and direction or vector.reflect(direction))
  end
  local outward = window.facing and vector.normalize(window.facing, FORWARD) or FORWARD
  local up = window.facing and vector.perpendicular(UP, outward) or UP
  return work.run(core.body.relief(mesh, {
    origin = vector.along(socket.position, turned(window.offset), socket.scale),
    across = turned(vector.cross(up, outward)),
    up = turned(up),
    outward = turned(outward),
    scale = socket.scale,
    radius = window.radius,
    wrap = window.wrap,
    wrap_foot = window.wrap_foot,
    smooth = window.smooth,
    only_middle = are_all_rigid,
    with_skin = is_any_skin,
  }))
end

---A piece's morphs as the core takes them. They are kept with the piece, which many faces may share.
---@param piece morphogen.FacePiece
---@param side 1|-1
---@param moods morphogen.Moods
---@return integer[]
local function slotted(piece, side, moods)
  if not piece.slotted[side] then
    local list = {}
    for i, morph in ipairs(piece.morphs) do
      local slot = moods.slots[SIDED[side][morph.name] or morph.name]
      list[3 * i - 2], list[3 * i - 1], list[3 * i] = slot, morph.from, morph.to
    end
    piece.slotted[side] = list
  end
  return piece.slotted[side]
end

---@param face morphogen.Face whose meshes grow
---@param body morphogen.BodyForm
---@param socket morphogen.Socket
---@param window morphogen.FaceWindow
---@param pieces morphogen.FacePiece[]
return function(face, body, socket, window, pieces)
  local relief <close> = relief_of(body.mesh, socket, window, pieces)
  local scale, laying = window.scale or UNSCALED, { joint = joint_of(body, socket), shear = window.shear }
  local reflected = vector.reflect(scale)
  for _, piece in ipairs(pieces) do
    local mesh, morphs = piece.of_skin and face.lids or face.geometry, slotted(piece, window.side, face.moods)
    laying.scale, laying.rigid, laying.of_skin = scale, piece.rigid, piece.of_skin
    laying.uv_mirror = window.side == -1 and piece.uv_mirror or nil
    core.body.drape(mesh, relief, piece.mesh, laying, morphs)
    if piece.paired then
      laying.scale = reflected
      core.body.drape(mesh, relief, piece.mesh, laying, morphs)
    end
    work.pause()
  end
end
