-- The mouth: a line for the lips, an opening that unfolds from it, and perhaps teeth.
-- Lengths are metres from the socket `nose`. Only the +X half is made; the other is its mirror image.
local expression = require "morphogen.creature.face.expression"
local maths = require "morphogen.support.maths"
local patch = require "morphogen.creature.face.patch"
local texture = require "morphogen.creature.face.texture"

local mouth = {}

local LIP_STEPS = 9
local OPENING = 0.66 -- the share of each lip's length that parts when a smiling mouth opens
local WIDEST_OPENING = 1.6 -- in the mouth's heights, so that a very long smile parts only at the front
local FROWN_RISE = -0.5 -- in the mouth's heights
local TOOTH_MARGIN = 0.4 -- the width of the ink round a tooth, in line widths
local TOOTH_ARCH = 1.35 -- how far a blunt one stands out, in half-widths
local TOOTH_SPACING = 3.6 -- between the middles of those in a row, in half-widths
local BLUNT_EDGES, SHARP_EDGES = { -1, -0.65, 0, 0.65, 1 }, { -1, 0, 1 } -- where its columns lie

-- Heights over the skin, in line widths.
local INSIDE_LIFT, TOOTH_INK_LIFT, TOOTH_LIFT, LINE_LIFT = 0.3, 0.38, 0.66, 0.8
local ROOT_LIFT = 0.05 -- the opening's top edge, which the lips hide, joins the mouth to the skin
-- The opening and the teeth lean outward. Morphs move in straight lines, so a half-open mouth would otherwise cut
-- through the curve of the muzzle.
local LEAN, TOOTH_LEAN = 0.2, 0.28

local LIP_FIELDS = { "smile", "width", "round" }

---A path's x and y, for t from 0 at the middle of the face to 1 at its end.
---@alias morphogen.LipPath fun(t: number): number, number

---The lip in a pose. It is a cubic Bézier curve: half of a plain smile, with `curl` half of a "w", and in a round
---mouth a quarter of an ellipse.
---@param fields morphogen.MouthFields
---@param pose morphogen.MouthPose
---@return morphogen.LipPath
local function lip_of(fields, pose)
  local smile, frown, round = math.max(pose.smile, 0), math.max(-pose.smile, 0), pose.round
  -- A mouth that runs far back along a snout pouts only at its front, and widens no more than a short one.
  local usual, stretch = fields.height or fields.width, pose.width * (1 + 0.16 * smile)
  local length = maths.mix(fields.width, usual, math.max(round, 0.6 * frown))
  local width = length + math.min(length, 1.5 * usual) * (stretch - 1)
  local curl, rise = fields.curl * (1 - frown), maths.mix(fields.rise + 0.2 * smile, FROWN_RISE, frown)
  local height = maths.mix(usual, fields.width, 0.4 * frown) * stretch
  local x2, x3 = maths.mix(0.4 - 0.26 * curl, 0.55, round), maths.mix(0.78 + 0.06 * curl, 1, round)
  local y2 = -0.42 * curl * (1 - round)
  local y3, y4 = maths.mix(0.25 * rise + (0.75 * rise - 0.56) * curl, -0.45, round), maths.mix(rise, -1, round)
  local drop = fields.drop
  return function(t)
    local left = 1 - t
    local second, third, fourth = 3 * t * left * left, 3 * t * t * left, t * t * t
    return (second * x2 + third * x3 + fourth) * width, (second * y2 + third * y3 + fourth * y4) * height - drop
  end
end

---A stroke with round ends.
---@param path_of fun(pose: morphogen.MouthPose): morphogen.LipPath
---@param steps integer
---@param line number its width
---@return morphogen.Patch
local function stroke(path_of, steps, line)
  local columns, lift, xs, ys = steps + 3, LINE_LIFT * line, {}, {}
  local function place(pose)
    local point_at, positions = path_of(pose), patch.room_for(2 * columns)
    for i = 0, steps do
      xs[i], ys[i] = point_at(i / steps)
    end
    for column = -1, steps + 1 do
      local i = column < 0 and 0 or column > steps and steps or column
      local x, y = xs[i], ys[i]
      local dx, dy = (xs[i + 1] or x) - (xs[i - 1] or x), (ys[i + 1] or y) - (ys[i - 1] or y)
      local half = line / 2 / math.sqrt(dx * dx + dy * dy)
      dx, dy = dx * half, dy * half
      if column ~= i then
        x, y, dx, dy = x + dx * 0.85 * (column - i), y + dy * 0.85 * (column - i), dx / 2, dy / 2
      end
      local upper, lower = 3 * (column + 1), 3 * (column + 1 + columns)
      positions[upper + 1], positions[upper + 2], positions[upper + 3] = x - dy, y + dx, lift
      positions[lower + 1], positions[lower + 2], positions[lower + 3] = x + dy, y - dx, lift
    end
    return positions
  end
  local uvs = patch.plain_uvs(texture.TILES.ink, 2 * columns)
  return { columns = columns, rows = 2, uvs = uvs, place = place, reads = LIP_FIELDS }
end

---The inside of the mouth. When the mouth is shut, it is a sliver that the line of the lips hides.
---@param fields morphogen.MouthFields
---@param lip_in fun(pose: morphogen.MouthPose): morphogen.LipPath
---@param steps integer
---@return morphogen.Patch
local function opening(fields, lip_in, steps)
  local columns, rows, sliver, lift = steps + 1, steps > 4 and 5 or 3, 0.3 * fields.line, INSIDE_LIFT * fields.line
  local share = math.min(OPENING, WIDEST_OPENING * (fields.height or fields.width) / fields.width)
  local quarter = patch.circle(4 * steps) -- its sines crowd the columns towards the corner
  local function place(pose)
    local lip, parted = lip_in(pose), maths.mix(share, 1, math.max(pose.round, -pose.smile, 0))
    local positions, open = patch.room_for(rows * columns), math.min(pose.open, 1)
    local corner_x, corner_y = lip(parted)
    local lowest = math.min(-fields.drop - fields.gape * math.max(pose.open, 1), corner_y - 0.35 * fields.gape)
    for column = 0, steps do
      local x, top = lip(parted * quarter[column + 1][2])
      local bottom = corner_y + (lowest - corner_y) * math.sqrt(math.max(1 - x * x / (corner_x * corner_x), 0))
      local row_height = (math.max(top - bottom, 0) * open + sliver) / (rows - 1)
      for row = 0, rows - 1 do
        local depth, i = row * row_height, 3 * (row * columns + column)
        positions[i + 1], positions[i + 2], positions[i + 3] = x, top - depth, lift + LEAN * depth
      end
      positions[3 * column + 3] = ROOT_LIFT * fields.line
    end
    return positions
  end
  local wide, uvs = place { smile = 0, width = 1, round = 0, open = 1 }, {}
  local corner_x = wide[3 * steps + 1]
  for i = 1, #wide, 3 do
    local v = 1 + 2 * (wide[i + 1] + fields.drop) / (fields.gape + sliver)
    patch.put_uv(uvs, texture.TILES.mouth, wide[i] / corner_x, v)
  end
  return { columns = columns, rows = rows, uvs = uvs, place = place, reads = expression.MOUTH_FIELDS }
end

---A tooth, or with a `margin` the ink behind it, without which it would be lost against a pale chin.
---@param fields morphogen.MouthFields
---@param lip_in fun(pose: morphogen.MouthPose): morphogen.LipPath
---@param along number
---@param margin number
---@param standing number how far a blunt one stands out, in half-widths
---@return morphogen.Patch
local function tooth(fields, lip_in, along, margin, standing)
  local teeth = fields.teeth --[[@as morphogen.TeethFields]]
  local lift = (margin > 0 and TOOTH_INK_LIFT or TOOTH_LIFT) * fields.line
  local edges = teeth.point < 0.5 and BLUNT_EDGES or SHARP_EDGES
  local function place(pose)
    local positions, lip, scale = patch.room_for(2 * #edges), lip_in(pose), 1 - 0.45 * pose.round
    local width, length = teeth.size[1] * scale, teeth.size[2] * scale
    local middle, y = lip(along)
    for column, edge in ipairs(edges) do
      local _, top = lip(math.max(along + edge * width / fields.width, 0))
      local aside, outward = math.abs(edge), (1 + edge * (1 + margin / width)) / 2
      local shortening = maths.mix(0.22 * aside * aside * aside * aside, 0.55 * aside, teeth.point)
      local x, depth = middle + edge * (width + margin), length * (1 - shortening) + margin * (1 + teeth.point)
      -- A blunt pair forms an arch that stands out of the face, and so shows from the side.
      local arch = standing * (1 - teeth.point) * width * math.max(1 - outward * outward, 0)
      local upper, lower = 3 * column, 3 * (column + #edges)
      positions[upper - 2], positions[upper - 1], positions[upper] = x, math.max(top, y - length / 4), lift + 0.4 * arch
      positions[lower - 2], positions[lower - 1] = x - 0.3 * teeth.point * edge * width, y - depth
      positions[lower] = lift + TOOTH_LEAN * (depth - margin) + arch
    end
    return positions
  end
  local uvs = patch.plain_uvs(margin > 0 and texture.TILES.ink or texture.TILES.teeth, 2 * #edges)
  return { columns = #edges, rows = 2, uvs = uvs, place = place, reads = LIP_FIELDS }
end

---@param fields morphogen.MouthFields
---@param rest morphogen.MouthPose
---@param morphs morphogen.Morph[]
---@param detail number
---@return morphogen.FacePiece[]
function mouth.pieces(fields, rest, morphs, detail)
  -- A long lip needs more steps, or it would cut through the round of the face.
  local length = maths.clamp(fields.width / (fields.height or fields.width) / 3, 1, 1.5)
  local steps = math.max(maths.round(LIP_STEPS * detail * length), 4)
  local pieces, lips, teeth = {}, {}, fields.teeth
  local function lip_in(pose)
    lips[pose] = lips[pose] or lip_of(fields, pose)
    return lips[pose]
  end
  local function add(flat, is_paired)
    pieces[#pieces + 1] = patch.build(flat, rest, morphs)
    pieces[#pieces].paired = is_paired
  end
  add(opening(fields, lip_in, maths.round(0.7 * steps)), true)
  add(stroke(lip_in, steps, fields.line), true)
  if teeth then
    local standing = detail < 0.5 and 0 or TOOTH_ARCH -- a coarse mouth is lifted far enough already
    for i = 1, teeth.count do
      local along = teeth.along + (i - 1) * TOOTH_SPACING * teeth.size[1] / fields.width
      add(tooth(fields, lip_in, along, TOOTH_MARGIN * fields.line, standing), not teeth.single)
      add(tooth(fields, lip_in, along, 0, standing), not teeth.single)
    end
  end
  if fields.stem then
    local function down(t)
      return 0, -t * fields.drop
    end
    local stem = stroke(function()
      return down
    end, 3, fields.line)
    pieces[#pieces + 1] = patch.build(stem, rest)
  end
  return pieces
end

return mouth
