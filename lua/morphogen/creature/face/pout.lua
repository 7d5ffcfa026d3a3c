-- A pout is a plump ring of lips round a hole, which widens as the mouth opens. Lengths are metres from the socket
-- `nose`.
local expression = require "morphogen.creature.face.expression"
local maths = require "morphogen.support.maths"
local patch = require "morphogen.creature.face.patch"
local texture = require "morphogen.creature.face.texture"

local pout = {}

local SIDES = 20

-- The radius and the lift of each ring, from the edge of the hole over the lips and back into the head.
local RINGS = { { 0.3, 0.45 }, { 0.42, 0.84 }, { 0.62, 1 }, { 0.85, 0.85 }, { 1, 0.45 }, { 0.92, 0 }, { 0.6, -0.8 } }
local FEW_RINGS = { { 0.3, 0.45 }, { 0.62, 1 }, { 1, 0.45 }, { 0.6, -0.8 } }
local HOLE_LIFT = 0.25
local SLIT = 0.35 -- how much wider than round the hole is

---@param nose morphogen.NoseFields
---@param detail number
---@return morphogen.Patch
local function lips(nose, detail)
  local circle, rings = patch.circle(4 * math.max(math.ceil(SIDES * detail / 4), 2)), detail < 1 and FEW_RINGS or RINGS
  -- For each vertex: its place from -1 to 1, its lift in metres, and which way it moves as the lips part.
  local xs, ys, lifts, partings, uvs = { 0 }, { 0 }, { HOLE_LIFT * nose.depth }, { 0 }, {}
  for _, ring in ipairs(rings) do
    for _, point in ipairs(circle) do
      -- The corners lie further back, so that two lips show from the side.
      local lift = math.min(ring[2] * maths.mix(0.15, 1, maths.smoothstep(0, 0.8, math.abs(point[2]))), ring[2])
      local i = #xs + 1
      xs[i], ys[i] = point[1] * maths.mix(ring[1], 1, SLIT), point[2] * ring[1]
      lifts[i], partings[i] = lift * nose.depth, point[2]
    end
  end
  for i = 1, #xs do
    patch.put_uv(uvs, texture.TILES.nose, xs[i], ys[i])
  end
  local function place(pose)
    local positions, width, height = patch.room_for(#xs), nose.size[1] * maths.mix(1, pose.width, 0.7), nose.size[2]
    local smile = (0.45 + (pose.smile < 0 and 1.1 or 0.2) * pose.smile) * (1 - pose.round)
    -- The lips part, or close over the hole, without growing thinner.
    local parted = 0.25 * math.min(pose.open, 1.8) - 0.27
    for vertex = 1, #xs do
      local x, i = xs[vertex], 3 * vertex
      positions[i - 2], positions[i] = x * width, lifts[vertex]
      positions[i - 1] = (ys[vertex] + parted * partings[vertex] + smile * x * x) * height
    end
    return positions
  end
  return patch.disc(circle, rings, { rigid = true, uvs = uvs, place = place, reads = expression.MOUTH_FIELDS })
end

---@param nose morphogen.NoseFields
---@param rest morphogen.MouthPose
---@param morphs morphogen.Morph[]
---@param detail number
---@return morphogen.FacePiece[]
function pout.pieces(nose, rest, morphs, detail)
  return { patch.build(lips(nose, detail), rest, morphs) }
end

return pout
