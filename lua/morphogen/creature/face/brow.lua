-- A brow is a stroke above the eye, in the eye's frame and half-sizes. It is thickest near the nose.
local maths = require "morphogen.support.maths"
local patch = require "morphogen.creature.face.patch"
local tables = require "morphogen.support.tables"
local texture = require "morphogen.creature.face.texture"

local brow = {}

local FIELDS = { "height", "tilt", "arch", "length", "weight" }
local COLUMNS, MIDDLE = 11, -0.14
local LIFT, OVER_LIDS_LIFT = 0.03, 0.125

-- A brow of no weight is a hairline just under the skin, from which a mood draws it out.
local HAIRLINE, HIDDEN_LIFT = 0.004, -0.012

---@param detail number
---@return morphogen.Patch
local function stroke(detail)
  local columns = math.max(maths.round(COLUMNS * detail), 6)
  local function place(pose)
    local tilt_sine, tilt_cosine = maths.sincos(pose.tilt)
    local upper, under = {}, {}
    local function put(list, along, aside)
      local u, v =
        MIDDLE + along * tilt_cosine + aside * tilt_sine, pose.height - along * tilt_sine + aside * tilt_cosine
      local lift = maths.mix(OVER_LIDS_LIFT, LIFT, maths.smoothstep(1.1, 1.45, v))
      patch.put(list, u, v, pose.weight > 0 and lift or HIDDEN_LIFT)
    end
    for column = 0, columns - 1 do
      local sine, cosine = maths.sincos(180 * column / (columns - 1))
      local along = -cosine * pose.length
      local half = pose.weight / 2 * sine * (1 + 0.3 * cosine) + HAIRLINE / 2
      put(upper, along, half - pose.arch * along * along)
      put(under, along, -half - pose.arch * along * along)
    end
    return tables.append(upper, under)
  end
  local uvs = patch.plain_uvs(texture.TILES.brows, 2 * columns)
  return { columns = columns, rows = 2, uvs = uvs, place = place, reads = FIELDS }
end

---@param rest morphogen.BrowPose
---@param moods morphogen.Moods
---@param detail number
---@return morphogen.FacePiece
function brow.piece(rest, moods, detail)
  local key = "brow" .. string.pack("d", detail) .. patch.key(rest, FIELDS)
  local piece = moods.pieces:get(key)
  if not piece then
    local morphs = {}
    for i, mood in ipairs(moods) do
      morphs[i] = { name = mood.name, to = mood.brows or rest }
    end
    piece = moods.pieces:put(key, patch.build(stroke(detail), rest, morphs))
  end
  return piece
end

return brow
