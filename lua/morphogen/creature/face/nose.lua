-- A nose is a ball, a low dome, a pair of domes, or the flat end of a pig's snout. Lengths are metres from the socket
-- `nose`.
local Cache = require "morphogen.support.cache"
local patch = require "morphogen.creature.face.patch"
local texture = require "morphogen.creature.face.texture"

local nose = {}

local SIDES = 20

-- Each form has the lift of its middle, and the radius and the lift of each ring, at medium quality and at low.
-- A ball and a flat end keep their shape whatever the skin does, and have a wall that runs back into it.
local FORMS = {
  dome = {
    middle = 1.02,
    rings = { { 0.4, 0.94 }, { 0.72, 0.71 }, { 0.92, 0.41 }, { 1, 0.02 } },
    few_rings = { { 0.7, 0.73 }, { 1, 0.02 } },
  },
  -- A pair lies on the steep sides of a snout, so each has a wall that is sure to reach the skin.
  nostril = {
    middle = 1.02,
    rings = { { 0.5, 0.9 }, { 0.88, 0.5 }, { 1, 0.02 }, { 0.9, -3 } },
    few_rings = { { 1, 0.3 }, { 0.9, -3 } },
  },
  ball = {
    rigid = true,
    middle = 0.95,
    rings = { { 0.42, 0.85 }, { 0.75, 0.6 }, { 0.95, 0.24 }, { 0.99, -0.2 }, { 0.75, -1.1 } },
    few_rings = { { 0.7, 0.66 }, { 1, 0 }, { 0.75, -1.1 } },
  },
  flat = {
    rigid = true,
    middle = 0.42,
    rings = { { 0.55, 0.37 }, { 0.85, 0.22 }, { 1, -0.04 }, { 1, -0.35 }, { 0.86, -1 } },
    few_rings = { { 0.8, 0.28 }, { 1, -0.15 }, { 0.9, -1 } },
  },
}

-- A nose is a ball when its depth is at least this share of half its height.
local BALL_DEPTH = 0.65

-- Noses of unit size. They depend on numbers alone, so all worlds share them.
local shared = Cache.new(32)

---@param form { middle: number, rings: number[][], few_rings: number[][], rigid: boolean? }
---@param taper number
---@param detail number
---@return morphogen.Patch
local function shell(form, taper, detail)
  local circle, positions, uvs = patch.circle(4 * math.ceil(SIDES * detail / 4)), {}, {}
  local rings = detail < 1 and form.few_rings or form.rings
  local function add(x, y, lift)
    patch.put(positions, x * (1 + taper * y), y, lift)
    patch.put_uv(uvs, texture.TILES.nose, x, y)
  end
  add(0, 0, form.middle)
  for _, ring in ipairs(rings) do
    for _, point in ipairs(circle) do
      add(point[1] * ring[1], point[2] * ring[1], ring[2])
    end
  end
  local function place()
    return positions
  end
  return patch.disc(circle, rings, { uvs = uvs, place = place, rigid = form.rigid })
end

---A nose of unit size.
---@param fields morphogen.NoseFields
---@param detail number
---@return morphogen.FacePiece
function nose.piece(fields, detail)
  detail = fields.apart > 0 and detail / 2 or detail
  local is_ball = fields.apart == 0 and fields.depth >= BALL_DEPTH * fields.size[2]
  local form = fields.flat and "flat" or is_ball and "ball" or fields.apart > 0 and "nostril" or "dome"
  local key = form .. string.pack("dd", fields.taper, detail)
  return shared:get(key) or shared:put(key, patch.build(shell(FORMS[form], fields.taper, detail)))
end

return nose
