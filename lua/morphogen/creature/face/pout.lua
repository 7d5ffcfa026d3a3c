-- A pout is a plump ring of lips round a hole, which widens as the mouth opens. Lengths are metres from the socket
-- `nose`.
local maths = require "morphogen.support.maths"
local patch = require "morphogen.creature.face.patch"
local texture = require "morphogen.creature.face.texture"

local pout = {}

local SIDES = 24

-- The radius and the lift of each ring, from the edge of the hole over the lips and back into the head.
local RINGS = { { 0.3, 0.45 }, { 0.42, 0.84 }, { 0.62, 1 }, { 0.85, 0.85 }, { 1, 0.45 }, { 0.92, 0 }, { 0.6, -0.8 } }
local FEW_RINGS = { { 0.3, 0.45 }, { 0.62, 1 }, { 1, 0.45 }, { 0.6, -0.8 } }
local HOLE_LIFT = 0.25
local SLIT = 0.35 -- how much wider than round the hole is

local FIELDS = { "smile", "open", "round", "width" }

---@param nose morphogen.NoseFields
---@param detail number
---@return morphogen.Patch
local function lips(nose, detail)
  local circle, rings = patch.circle(4 * math.max(math.ceil(SIDES * detail / 4), 2)), detail < 1 and FEW_RINGS or RINGS
  local uvs = {}
  patch.put_uv(uvs, texture.TILES.nose, 0, 0)
  for _, ring in ipairs(rings) do
    for _, point in ipairs(circle) do
      patch.put_uv(uvs, texture.TILES.nose, point[1] * maths.mix(ring[1], 1, SLIT), point[2] * ring[1])
    end
  end
  local function place(pose)
    local width, height = nose.size[1] * maths.mix(1, pose.width, 0.7), nose.size[2]
    local smile = (0.45 + (pose.smile < 0 and 1.1 or 0.2) * pose.smile) * (1 - pose.round)
    -- The lips part, or close over the hole, without growing thinner.
    local parting = 0.25 * math.min(pose.open, 1.8) - 0.27
    local positions = { 0, 0, HOLE_LIFT * nose.depth }
    for _, ring in ipairs(rings) do
      for _, point in ipairs(circle) do
        local x, y = point[1] * maths.mix(ring[1], 1, SLIT), point[2] * (ring[1] + parting)
        -- The corners lie further back, so that two lips show from the side.
        local lift = ring[2] * maths.mix(0.45, 1, maths.smoothstep(0, 0.8, math.abs(point[2])))
        patch.put(positions, x * width, (y + smile * x * x) * height, math.min(lift, ring[2]) * nose.depth)
      end
    end
    return positions
  end
  return { columns = #circle, rows = #rings + 1, wraps = true, fan = true, uvs = uvs, place = place, reads = FIELDS }
end

---@param nose morphogen.NoseFields
---@param rest morphogen.MouthPose
---@param morphs morphogen.Morph[]
---@param detail number
---@return morphogen.FacePiece[]
function pout.pieces(nose, rest, morphs, detail)
  local piece = patch.build(lips(nose, detail), rest, morphs)
  piece.rigid = true
  return { piece }
end

return pout
