-- An eye is a shallow lens under a ring of ink. A blink folds both into a happy arc, so there is no lid to colour.
-- Points begin on the unit disc, with x outward and y up.
local maths = require "morphogen.support.maths"
local patch = require "morphogen.creature.face.patch"

local eye = {}

-- How far the eye's paint extends from the iris's centre, in half-sizes.
eye.PAINTED = 1.3

local SIDES = 36
local RINGS, FEW_RINGS = { 0.45, 0.78, 1, 1.2 }, { 0.62, 1, 1.2 } -- the last is spare white, tucked under the ink
local LOOK = 0.17 -- how far the lens slides

-- Heights over the skin, in half-sizes. Shut is higher, because halfway there a vertex cuts the curve of the head.
local LENS_LIFT, DOME, INK_LIFT, INK_EDGE_LIFT, SHUT_LIFT = 0.03, 0.09, 0.05, 0.028, 0.085
local INK_START, INK_THINNEST, SHUT_THICKNESS = 0.975, 0.03, 0.115

---The disc bent to this eye's outline.
---@param eyes table
---@param x number
---@param y number
---@return number u
---@return number v
local function open_point(eyes, x, y)
  local v = y * (1 + eyes.square * x * x)
  return x * (1 + eyes.square * y * y), (y < 0 and v * eyes.lower or v) + eyes.tilt * x
end

---A point beside the arc of a shut eye.
---@param x number along it, from -1 to 1
---@param aside number
---@return number u
---@return number v
local function shut_point(x, aside)
  local sine, cosine = maths.sincos(x * 60)
  return (0.92 + aside) * sine, (0.92 + aside) * cosine - 0.82
end

---@param eyes table
---@param side 1|-1
---@param tile morphogen.FaceTile
---@param detail number
---@return morphogen.Patch
local function lens(eyes, side, tile, detail)
  local circle, rings = patch.circle(2 * maths.round(SIDES * detail / 2)), detail < 1 and FEW_RINGS or RINGS
  local xs, ys, uvs = { 0 }, { 0 }, {}
  for _, radius in ipairs(rings) do
    for _, point in ipairs(circle) do
      xs[#xs + 1], ys[#ys + 1] = point[1] * radius, point[2] * radius
    end
  end
  for i = 1, #xs do
    local u, v = open_point(eyes, xs[i], ys[i])
    patch.put_uv(uvs, tile, side * (u + eyes.inward) / eye.PAINTED, maths.clamp(v / eye.PAINTED, -0.98, 0.98))
  end

  local width, height = eyes.size[1], eyes.size[2]
  local function place(expression)
    local positions, slide = {}, (expression.look or 0) * LOOK * side
    for i = 1, #xs do
      local x, y = xs[i] + slide, ys[i]
      local radius = math.sqrt(x * x + y * y)
      if radius > 1 then
        local tucked = (1 + (radius - 1) * 0.06) / radius
        x, y, radius = x * tucked, y * tucked, 1
      end
      if expression.shut then
        local u, v = shut_point(x * 0.9, y * 0.02)
        patch.put(positions, u * width, v * height, (SHUT_LIFT - 0.02) * width)
      else
        local u, v = open_point(eyes, x, y)
        patch.put(positions, u * width, v * height, (LENS_LIFT + DOME * (1 - radius * radius)) * width)
      end
    end
    return positions
  end
  local targets = { look_left = { look = 1 }, look_right = { look = -1 } }
  return { columns = #circle, rows = #rings + 1, wraps = true, fan = true, uvs = uvs, place = place, targets = targets }
end

---The line is heavy only on top, where a lid would be. A full ring would stare.
---@param eyes table
---@param x number on the unit circle
---@param y number
---@return number
local function ink_radius(eyes, x, y)
  return 1 + INK_THINNEST + (eyes.lid - INK_THINNEST) * maths.smoothstep(-0.45, 0.75, y + 0.15 * x)
end

---@param eyes table
---@param tile morphogen.FaceTile
---@param detail number
---@return morphogen.Patch
local function outline(eyes, tile, detail)
  local circle, width, height = patch.circle(2 * maths.round(SIDES * detail / 2)), eyes.size[1], eyes.size[2]
  local function place(expression)
    local positions = {}
    for row = 1, 2 do
      for _, point in ipairs(circle) do
        local x, y = point[1], point[2]
        if expression.shut then
          local aside = row == 1 and -0.01 * y or SHUT_THICKNESS * y / (0.3 + 0.7 * math.abs(y))
          local u, v = shut_point(row == 1 and x * 0.96 or x, aside)
          patch.put(positions, u * width, v * height, SHUT_LIFT * width)
        else
          local radius = row == 1 and INK_START or ink_radius(eyes, x, y)
          local u, v = open_point(eyes, x, y)
          local lift = row == 1 and INK_LIFT or INK_EDGE_LIFT + 0.008
          patch.put(positions, u * radius * width, v * radius * height, lift * width)
        end
      end
    end
    return positions
  end
  local uvs = patch.plain_uvs(tile, 2 * #circle)
  return { columns = #circle, rows = 2, wraps = true, uvs = uvs, place = place, targets = {} }
end

---A curved point that leaves the outer corner of the lid. The first is the lowest and longest.
---@param eyes table
---@param number integer
---@param tile morphogen.FaceTile
---@param detail number
---@return morphogen.Patch
local function lash(eyes, number, tile, detail)
  local columns, width, height = detail < 1 and 3 or 5, eyes.size[1], eyes.size[2]
  local length = eyes.lash_length * (1.12 - 0.14 * number)
  local function place(expression)
    local angle = 14 + 19 * number
    local y, x = maths.sincos(angle)
    local u, v = open_point(eyes, x, y)
    local rooted, heading, lift = (1 + ink_radius(eyes, x, y)) / 2, angle - 40, INK_EDGE_LIFT
    u, v = u * rooted, v * rooted
    if expression.shut then
      u, v = shut_point(1.08 - 0.24 * number, 0)
      heading, lift = 24 * number - 34, SHUT_LIFT - 0.01
    end
    local upper, lower = {}, {}
    for column = 0, columns - 1 do
      local along = column / (columns - 1)
      local sine, cosine = maths.sincos(heading + 45 * along)
      local half = maths.mix(0.075, 0.008, along * (0.5 + 0.5 * along))
      patch.put(upper, (u - sine * half) * width, (v + cosine * half) * height, lift * width)
      patch.put(lower, (u + sine * half) * width, (v - cosine * half) * height, lift * width)
      u, v = u + cosine * length / (columns - 1), v + sine * length / (columns - 1)
    end
    return table.move(lower, 1, #lower, #upper + 1, upper)
  end
  return { columns = columns, rows = 2, uvs = patch.plain_uvs(tile, 2 * columns), place = place, targets = {} }
end

---@param eyes table the word's field
---@param side 1|-1 the sign of x
---@param tiles table<string, morphogen.FaceTile>
---@param detail number
---@return morphogen.Patch[]
function eye.patches(eyes, side, tiles, detail)
  local patches = { lens(eyes, side, tiles.eyes, detail), outline(eyes, tiles.ink, detail) }
  for number = 1, eyes.lashes do
    patches[#patches + 1] = lash(eyes, number, tiles.ink, detail)
  end
  for _, piece in ipairs(patches) do
    piece.targets[side == 1 and "blink_left" or "blink_right"] = { shut = 1 }
  end
  return patches
end

return eye
