-- The nose, and the mouth under it: a line for the lips, an opening that unfolds from it, and perhaps teeth.
-- Lengths are metres from the socket `nose`.
local maths = require "morphogen.support.maths"
local patch = require "morphogen.creature.face.patch"

local muzzle = {}

-- How far the paint of the nose and the mouth extends, where 1 is the feature's edge.
muzzle.PAINTED = 1.25

local NOSE_SIDES, LIP_STEPS = 20, 10
local NOSE_RINGS, FEW_NOSE_RINGS = { 0.4, 0.72, 0.92, 1 }, { 0.7, 1 }
local OPENING = 0.66 -- of each lip, the share that parts

-- Heights over the skin, in line widths.
local INSIDE_LIFT, TOOTH_LIFT, LINE_LIFT = 0.3, 0.45, 0.6

local MOUTH_TARGETS = { open = { open = 1 }, smile = { smile = 1 } }

---@param nose table the word's field
---@param tile morphogen.FaceTile
---@param detail number
---@return morphogen.Patch
function muzzle.nose(nose, tile, detail)
  local circle = patch.circle(4 * math.ceil(NOSE_SIDES * detail / 4))
  local rings, positions, uvs = detail < 1 and FEW_NOSE_RINGS or NOSE_RINGS, {}, {}
  local function add(x, y, radius)
    local lift = nose.depth * (math.sqrt(1 - radius * radius) + 0.04)
    patch.put(positions, x * (1 + nose.taper * y) * nose.size[1], y * nose.size[2], lift)
    patch.put_uv(uvs, tile, x / muzzle.PAINTED, y / muzzle.PAINTED)
  end
  add(0, 0, 0)
  for _, radius in ipairs(rings) do
    for _, point in ipairs(circle) do
      add(point[1] * radius, point[2] * radius, radius)
    end
  end
  local function place()
    return positions
  end
  return { columns = #circle, rows = #rings + 1, wraps = true, fan = true, uvs = uvs, place = place, targets = {} }
end

---A point of the lips, each of which is a cubic Bézier curve: a plain smile, or with `curl` half of a "w".
---@param mouth table
---@param along number from -1 at one corner to 1 at the other
---@param expression morphogen.Expression
---@return number x
---@return number y
local function lip_point(mouth, along, expression)
  local smile, curl, t = expression.smile or 0, mouth.curl, math.abs(along)
  local rise = mouth.rise + 0.2 * smile
  local second, third, fourth = 3 * t * (1 - t) * (1 - t), 3 * t * t * (1 - t), t * t * t
  local x = second * maths.mix(0.4, 0.14, curl) + third * maths.mix(0.78, 0.84, curl) + fourth
  local y = second * -0.42 * curl + third * maths.mix(0.25 * rise, rise - 0.56, curl) + fourth * rise
  return (along < 0 and -x or x) * mouth.width * (1 + 0.16 * smile), y * mouth.width - mouth.drop
end

---A stroke with round ends.
---@param point_at fun(along: number, expression: morphogen.Expression): number, number for `along` from 0 to 1
---@param steps integer
---@param line number its width
---@param tile morphogen.FaceTile
---@return morphogen.Patch
local function stroke(point_at, steps, line, tile)
  local function place(expression)
    local upper, lower = {}, {}
    for column = -1, steps + 1 do
      local along = maths.clamp(column / steps, 0, 1)
      local x, y = point_at(along, expression)
      local other_x, other_y = point_at(along < 0.5 and along + 0.01 or along - 0.01, expression)
      local dx, dy = other_x - x, other_y - y
      local half = (along < 0.5 and line or -line) / 2 / math.sqrt(dx * dx + dy * dy)
      dx, dy = dx * half, dy * half
      if column < 0 or column > steps then
        local outward = column < 0 and -0.85 or 0.85
        x, y, dx, dy = x + dx * outward, y + dy * outward, dx * 0.5, dy * 0.5
      end
      patch.put(upper, x - dy, y + dx, LINE_LIFT * line)
      patch.put(lower, x + dy, y - dx, LINE_LIFT * line)
    end
    return table.move(lower, 1, #lower, #upper + 1, upper)
  end
  local uvs = patch.plain_uvs(tile, 2 * (steps + 3))
  return { columns = steps + 3, rows = 2, uvs = uvs, place = place, targets = { smile = MOUTH_TARGETS.smile } }
end

---When the mouth is shut, this is a sliver under the lips' line.
---@param mouth table
---@param tile morphogen.FaceTile
---@param steps integer across each half
---@return morphogen.Patch
local function opening(mouth, tile, steps)
  local rows = steps > 4 and 4 or 3
  local function place(expression)
    local positions, open = {}, expression.open or mouth.open
    local corner_x, corner_y = lip_point(mouth, OPENING, expression)
    local _, middle_y = lip_point(mouth, 0, expression)
    for row = 0, rows - 1 do
      for column = -steps, steps do
        local x, top = lip_point(mouth, OPENING * maths.sin(90 * column / steps), expression)
        local round = math.sqrt(math.max(1 - x * x / (corner_x * corner_x), 0))
        local bottom = maths.mix(corner_y, middle_y - mouth.gape, round)
        local depth = math.max(top - bottom, 0) * open + 0.3 * mouth.line
        patch.put(positions, x, top - depth * row / (rows - 1), INSIDE_LIFT * mouth.line)
      end
    end
    return positions
  end
  local wide, uvs = place { open = 1 }, {}
  for i = 1, #wide, 3 do
    local across, up = wide[i] / -wide[1], 1 + 2 * (wide[i + 1] + mouth.drop) / (mouth.gape + 0.3 * mouth.line)
    patch.put_uv(uvs, tile, across / muzzle.PAINTED, maths.clamp(up / muzzle.PAINTED, -0.9, 0.9))
  end
  return { columns = 2 * steps + 1, rows = rows, uvs = uvs, place = place, targets = MOUTH_TARGETS }
end

---@param mouth table
---@param side 1|-1
---@param tile morphogen.FaceTile
---@return morphogen.Patch
local function tooth(mouth, side, tile)
  local teeth = mouth.teeth
  local function place(expression)
    local positions = {}
    local x, y = lip_point(mouth, side * teeth.along, expression)
    for _, level in ipairs { { 0, 1 }, { 0.75, 1 - 0.65 * teeth.point }, { 1, 0.65 - 0.55 * teeth.point } } do
      for edge = -1, 1, 2 do
        local top = select(2, lip_point(mouth, side * teeth.along + edge * teeth.size[1] / mouth.width, expression))
        local height = level[1] == 0 and math.max(top, y - teeth.size[2] / 2) or y - level[1] * teeth.size[2]
        patch.put(positions, x + edge * level[2] * teeth.size[1], height, TOOTH_LIFT * mouth.line)
      end
    end
    return positions
  end
  local uvs = patch.plain_uvs(tile, 6)
  return { columns = 2, rows = 3, uvs = uvs, place = place, targets = { smile = MOUTH_TARGETS.smile } }
end

---@param mouth table the word's field
---@param tiles table<string, morphogen.FaceTile>
---@param detail number
---@return morphogen.Patch[]
function muzzle.mouth(mouth, tiles, detail)
  local steps = maths.round(LIP_STEPS * detail)
  local patches = { opening(mouth, tiles.mouth, maths.round(0.7 * steps)) }
  for side = -1, 1, 2 do
    patches[#patches + 1] = stroke(function(along, expression)
      return lip_point(mouth, side * along, expression)
    end, steps, mouth.line, tiles.ink)
    if mouth.teeth and not (mouth.teeth.single and side == -1) then
      patches[#patches + 1] = tooth(mouth, side --[[@as 1|-1]], tiles.teeth)
    end
  end
  if mouth.stem then
    patches[#patches + 1] = stroke(function(along)
      return 0, -along * mouth.drop
    end, 3, mouth.line, tiles.ink)
  end
  return patches
end

return muzzle
