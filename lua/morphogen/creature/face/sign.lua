-- A sign is a small flat picture that comes with a mood, such as a tear. It lies in an eye's frame and half-sizes, and
-- at rest it is shrunk to a speck too small to see.
local maths = require "morphogen.support.maths"
local patch = require "morphogen.creature.face.patch"

local sign = {}

---@class morphogen.Sign: morphogen.SignFields
---@field definition morphogen.Definition its mood
---@field layer integer its place among the signs of its mood
---@field tile morphogen.FaceTile
---@field piece? morphogen.FacePiece once it has been made

local SHOWN, SPECK = { shown = true }, 0.002

-- A sign on the eye lies between the lens and the lids. Any other lies above the lids.
local ON_LENS_LIFT, LIFT, SPECK_LIFT = 0.054, 0.1, 0.034

-- A floating sign stands ahead of ears and horns, and each of a mood's lies a little ahead of the one before.
local FLOATING_LIFT, LAYER_LIFT = 1.1, 0.03

-- A wide sign needs rows across it, or it would cut through the round of the head.
local ROW_HEIGHT, MOST_ROWS = 0.45, 6

---@param given morphogen.Sign
---@return morphogen.Patch
local function strip(given)
  local columns, tallest, at = #given.top, 0, given.at
  for i, top in ipairs(given.top) do
    tallest = math.max(tallest, math.abs(top[2] - given.bottom[i][2]) * given.size)
  end
  local rows = given.floats and 2 or math.min(math.max(math.ceil(tallest / ROW_HEIGHT), 1) + 1, MOST_ROWS)
  local distance = math.sqrt(at[1] * at[1] + at[2] * at[2])
  local lift = given.floats and FLOATING_LIFT + LAYER_LIFT * given.layer or distance < 0.5 and ON_LENS_LIFT or LIFT
  -- The speck lies on the eye, so that it adds nothing to the bounds of the pet at rest.
  local drawn_in = given.floats and 0 or math.min(0.95 / distance, 1)
  local function place(pose)
    local positions, size = {}, given.size * (pose.shown and 1 or SPECK)
    local u, v = at[1] * (pose.shown and 1 or drawn_in), at[2] * (pose.shown and 1 or drawn_in)
    for row = 0, rows - 1 do
      for i, top in ipairs(given.top) do
        local bottom, share = given.bottom[i], row / (rows - 1)
        local x, y = maths.mix(top[1], bottom[1], share), maths.mix(top[2], bottom[2], share)
        patch.put(positions, u + x * size, v + y * size, pose.shown and lift or SPECK_LIFT)
      end
    end
    return positions
  end
  local uvs = patch.plain_uvs(given.tile, rows * columns)
  return { columns = columns, rows = rows, uvs = uvs, place = place, reads = { "shown" }, rigid = given.floats }
end

---The pieces of the signs that show on one side.
---@param signs morphogen.Sign[]
---@param side "left"|"right"
---@return morphogen.FacePiece[] lying on the skin
---@return morphogen.FacePiece[] floating
function sign.pieces(signs, side)
  local lying, floating = {}, {}
  for _, given in ipairs(signs) do
    if given.side == "both" or given.side == side then
      given.piece = given.piece or patch.build(strip(given), {}, { { name = given.definition.name, to = SHOWN } })
      table.insert(given.floats and floating or lying, given.piece)
    end
  end
  return lying, floating
end

return sign
