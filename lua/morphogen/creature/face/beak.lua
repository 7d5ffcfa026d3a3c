-- A beak or a bill: two mandibles, of which the lower one drops, and the inside of the mouth between them.
-- Lengths are metres from the socket `nose`.
local expression = require "morphogen.creature.face.expression"
local maths = require "morphogen.support.maths"
local patch = require "morphogen.creature.face.patch"
local texture = require "morphogen.creature.face.texture"

local beak = {}

local SIDES = 16

-- How far each ring lies from the root to the tip. The last is sunk into the head, which curves away.
local RINGS, FEW_RINGS = { 0.965, 0.88, 0.7, 0.45, 0.2, 0, -1 }, { 0.92, 0.6, 0, -1 }

-- Each is a share of the beak's size, but for `drop`: how far it follows the jaw.
local UPPER = { width = 1, above = 1, below = 0.14, length = 1, drop = -0.22, tile = "nose" }
local LOWER = { width = 0.84, above = 0.02, below = 0.72, length = 0.8, drop = 1, tile = "nose" }
local INSIDE = { width = 0.74, above = 0.14, below = 0.2, length = 0.72, drop = 1, tile = "mouth" }

---The points of a mandible's surface, as { x, y, how far along }, with x and y from -1 to 1 at the root.
---@param pointed number from 0 for a bill to 1 for a cone
---@param sunk number how far along the last ring lies
---@param circle number[][]
---@param rings number[]
---@return number[][]
local function surface(pointed, sunk, circle, rings)
  local points = { { 0, 0, 0.99 } }
  for _, ring in ipairs(rings) do
    local along, out = ring < 0 and sunk or ring, math.max(ring, 0)
    local blunt = math.sqrt(1 - out * out * out * out)
    local sharp = (1 - 0.55 * out) * math.sqrt(1 - out * out) - 0.3 * (along - out)
    local girth = maths.mix(blunt, sharp, pointed)
    -- A blunt bill stays wide but grows thin, as a duck's does.
    local thickness = girth * (1 - 0.45 * math.max(1 - 2 * pointed, 0) * maths.smoothstep(-0.1, 0.4, along))
    for _, point in ipairs(circle) do
      points[#points + 1] = { point[1] * girth, point[2] * thickness, along }
    end
  end
  return points
end

---@param nose morphogen.NoseFields
---@param part table one of the three above
---@param detail number
---@return morphogen.Patch
local function mandible(nose, part, detail)
  local circle, rings = patch.circle(4 * math.max(math.ceil(SIDES * detail / 4), 2)), detail < 1 and FEW_RINGS or RINGS
  local width, height, hook = nose.size[1] * part.width, nose.size[2], nose.beak.hook --[[@as number]]
  local depth = nose.depth --[[@as number]]
  local pointed = nose.beak.point --[[@as number]]
  local length = maths.mix(part.length, 1, 0.6 * (1 - pointed) * (1 - math.max(hook, 0)))
  local gape = math.min(0.5 * depth, 1.5 * height + 0.12 * depth)
  -- For each vertex: where it lies when the beak is shut and straight, how far a smile lifts it, and how far it drops.
  local shut, lifts, drops, uvs = {}, {}, {}, {}
  for i, point in ipairs(surface(pointed, -width / math.max(depth, width), circle, rings)) do
    local x, y, along = point[1], point[2], point[3] * length
    local out, v = math.max(along, 0), part == UPPER and y or part == LOWER and 0.5 * y - 0.5 or 0.4 - 1.4 * point[3]
    patch.put_uv(uvs, texture.TILES[part.tile], x, v)
    local up = y * (y > 0 and part.above or part.below) * height - hook * out * out * out * 0.7 * depth
    patch.put(shut, x * width, up, along * depth)
    -- The top of the inside stays with the upper mandible at the root, and so closes the throat. Behind the root the
    -- inside runs straight back, for it would twist if it swung there.
    local swing = 0.25 + 0.75 * (part == INSIDE and out or along)
    local following = part == INSIDE and y > 0 and maths.smoothstep(0, 0.3, along) or 1
    lifts[i], drops[i] = x * x * (1 - out) * height, part.drop * swing * following * gape
  end
  local function place(pose)
    local positions, open, wider = patch.room_for(#lifts), math.min(pose.open, 1.4), maths.mix(1, pose.width, 0.25)
    local smile = (0.2 + (pose.smile < 0 and 0.7 or 0.25) * pose.smile) * (1 - pose.round)
    for vertex = 1, #lifts do
      local i = 3 * vertex
      positions[i - 2], positions[i] = shut[i - 2] * wider, shut[i]
      positions[i - 1] = shut[i - 1] + smile * lifts[vertex] - open * drops[vertex]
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
function beak.pieces(nose, rest, morphs, detail)
  return {
    patch.build(mandible(nose, UPPER, detail), rest, morphs),
    patch.build(mandible(nose, LOWER, 0.75 * detail), rest, morphs),
    patch.build(mandible(nose, INSIDE, detail / 2), rest, morphs),
  }
end

return beak
