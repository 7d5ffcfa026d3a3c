-- An eye is a lens that carries the iris, two lids that slide over it, and an outline of ink along their edges.
-- The lids wear the coat that lies under them, so at rest they cannot be told from the skin.
-- Points begin on the unit disc, with x outward and y up. Lengths are in the eye's half-sizes.
local maths = require "morphogen.support.maths"
local patch = require "morphogen.creature.face.patch"
local tables = require "morphogen.support.tables"
local texture = require "morphogen.creature.face.texture"

local eye = {}

local OUTLINE_SIDES, LENS_SIDES = 40, 24

-- The lens's rings. The last is spare white, which shows when the iris slides aside or shrinks.
local RINGS, FEW_RINGS = { 0.45, 0.8, 1.08, 1.34 }, { 0.62, 1.08, 1.34 }
local LOOK = 0.24 -- how far the lens slides

-- The lens ends under the lids, whose skirts slope down to the skin beyond it.
local LENS_RIM, LID_RIM, SKIRT_RIM = 1.08, 1.03, 1.26

-- Heights over the skin.
local LENS_LIFT, LID_LIFT, INK_LIFT, RAISED = 0.022, 0.064, 0.076, 0.02

local INK_OVERLAP, INK_THINNEST, INK_WHEN_SHUT = 0.028, 0.03, 0.07
local INK_LEAN = 0.2 -- the outline leans outward, so that a falling lid does not come through it
local LOWER_ARCH = 0.2

local LENS_FIELDS = { "iris", "out", "up", "height" }
local LID_FIELDS = { "upper", "lower", "tilt", "arch", "shut", "height", "raised" }
local BLINK = { upper = 0.14, lower = -2, tilt = 0, arch = 0.5, shut = true, height = 1 }

---Maps a point of the unit disc into the eye's outline.
---@param eyes morphogen.EyesFields
---@param x number
---@param y number
---@return number u
---@return number v
local function outline_point(eyes, x, y)
  local v = y * (1 + eyes.square * x * x)
  return x * (1 + eyes.square * y * y), y < 0 and v * eyes.lower or v
end

---Morph targets move in straight lines, so a lid that goes far would dip into the round of the eye on its way. It ends
---higher above the skin to make up for that.
---@param travel number
---@return number
local function bulge(travel)
  return math.max(0.17 * travel * travel - 0.12 * travel, 0)
end

---The edges of the lids in a pose.
---@param eyes morphogen.EyesFields
---@param pose morphogen.EyePose
---@return fun(x: number, y: number, is_upper: boolean): number, number, number edge from a point of the unit circle
---to u, v and the extra lift there
local function lid_edges(eyes, pose)
  local sine, cosine = maths.sincos(pose.tilt)
  local slope, raised = sine / cosine, RAISED * (pose.raised or 0)
  return function(x, y, is_upper)
    local u, highest = outline_point(eyes, x, math.abs(y))
    local lowest = -highest * eyes.lower
    local top = math.min(highest, pose.upper - slope * u - pose.arch * u * u)
    if pose.shut then
      return u, top * pose.height, bulge(math.max(highest - top, top - lowest)) + raised
    elseif is_upper then
      return u, top * pose.height, bulge(highest - top) + raised
    end
    local bottom = math.min(math.max(lowest, pose.lower - LOWER_ARCH * u * u), top)
    return u, bottom * pose.height, bulge(math.max(bottom - lowest, 0)) + raised
  end
end

---@param count integer at medium quality
---@param detail number
---@return number[][] circle whose points number a multiple of 4
local function rim(count, detail)
  return patch.circle(4 * math.max(maths.round(count * detail / 4), 3))
end

---@param eyes morphogen.EyesFields
---@param detail number
---@return morphogen.Patch
local function lens(eyes, detail)
  local circle = rim(LENS_SIDES, detail < 0.5 and detail or math.max(detail, 0.67))
  local rings = detail < 1 and FEW_RINGS or RINGS
  local xs, ys, uvs = { 0 }, { 0 }, {}
  for _, radius in ipairs(rings) do
    for _, point in ipairs(circle) do
      xs[#xs + 1], ys[#ys + 1] = point[1] * radius, point[2] * radius
    end
  end
  for i = 1, #xs do
    local u, v = outline_point(eyes, xs[i], ys[i])
    patch.put_uv(uvs, texture.TILES.eyes, u + eyes.inward, v)
  end
  local function place(pose)
    local positions = {}
    for i = 1, #xs do
      local scale = i <= #xs - #circle and pose.iris or 1
      local x, y = xs[i] * scale + LOOK * pose.out, ys[i] * scale + LOOK * pose.up
      local radius = math.sqrt(x * x + y * y)
      local tucked = radius > LENS_RIM and (LENS_RIM + (radius - LENS_RIM) * 0.02) / radius or 1
      local u, v = outline_point(eyes, x * tucked, y * tucked)
      patch.put(positions, u, v * pose.height, LENS_LIFT)
    end
    return positions
  end
  return patch.disc(circle, rings, {
    uvs = uvs,
    -- The catch-lights are on the same side in both eyes.
    uv_mirror = texture.TILES.eyes.left + texture.TILES.eyes.width / 2,
    place = place,
    reads = LENS_FIELDS,
  })
end

---A lid's rows run from its edge to the rim of the eye, and on to the rim of its skirt. At rest all but the skirt is
---folded away under the outline.
---@param eyes morphogen.EyesFields
---@param is_upper boolean
---@param detail number
---@return morphogen.Patch
local function lid(eyes, is_upper, detail)
  local circle, folds = rim(OUTLINE_SIDES / 2, detail), detail < 0.5 and 1 or detail < 1 and 2 or 3
  local half = #circle // 2
  local function rows_from(edge_at, height)
    local points = {}
    for column = 0, half do
      local x, y = table.unpack(circle[((is_upper and 0 or half) + column) % #circle + 1])
      local rim_u, rim_v = outline_point(eyes, x, y)
      local u, v, lift = edge_at(x, y, is_upper)
      for row = 0, folds + 1 do
        local radius, share = row > folds and SKIRT_RIM or LID_RIM, math.min(row / folds, 1)
        local i = 3 * (row * (half + 1) + column)
        points[i + 1], points[i + 2] = maths.mix(u, rim_u * radius, share), maths.mix(v, rim_v * radius * height, share)
        points[i + 3] = row > folds and 0 or LID_LIFT + lift * (1 - share * share)
      end
    end
    return points
  end
  -- Each lid shows the skin of its own half of the eye.
  local spread, uvs =
    rows_from(function(x, y)
      local u, v = outline_point(eyes, x, y)
      return u, 0.15 * v, 0
    end, 1), {}
  for i = 1, #spread, 3 do
    table.move(spread, i, i + 1, #uvs + 1, uvs)
  end
  local function place(pose)
    return rows_from(lid_edges(eyes, pose), pose.height)
  end
  return { columns = half + 1, rows = folds + 2, uvs = uvs, place = place, reads = LID_FIELDS, of_skin = true }
end

---The outline is thick only on top, because an even ring makes the eye seem to stare.
---@param eyes morphogen.EyesFields
---@param pose morphogen.EyePose
---@param x number on the unit circle
---@param y number
---@return number
local function ink_width(eyes, pose, x, y)
  return maths.mix(pose.shut and INK_WHEN_SHUT or INK_THINNEST, eyes.lid, maths.smoothstep(-0.45, 0.75, y + 0.15 * x))
end

---@param eyes morphogen.EyesFields
---@param detail number
---@return morphogen.Patch
local function outline(eyes, detail)
  local circle = rim(OUTLINE_SIDES, detail < 0.5 and detail or math.max(detail, 0.6))
  local function place(pose)
    local edge_at, inner, outer = lid_edges(eyes, pose), {}, {}
    for _, point in ipairs(circle) do
      local x, y = point[1], point[2]
      local u, v, lift = edge_at(x, y, y >= 0)
      local width = ink_width(eyes, pose, x, y)
      patch.put(inner, u - x * INK_OVERLAP, v - y * INK_OVERLAP, INK_LIFT + lift)
      patch.put(outer, u + x * width, v + y * width, INK_LIFT + lift + INK_LEAN * width)
    end
    return tables.append(inner, outer)
  end
  local uvs = patch.plain_uvs(texture.TILES.ink, 2 * #circle)
  return { columns = #circle, rows = 2, wraps = true, uvs = uvs, place = place, reads = LID_FIELDS }
end

---An eyelash at the outer corner of the eye. Number 1 is the lowest and longest. It turns down as the lid falls.
---@param eyes morphogen.EyesFields
---@param number integer
---@param detail number
---@return morphogen.Patch
local function lash(eyes, number, detail)
  local columns, length = detail < 1 and 3 or 4, eyes.lash_length * (1.14 - 0.14 * number)
  local angle = 12 + 17 * number
  local y, x = maths.sincos(angle)
  local function place(pose)
    local u, v, lift = lid_edges(eyes, pose)(x, y, true)
    local fallen, rooted = maths.clamp(y - v, 0, 1), ink_width(eyes, pose, x, y) / 2
    local heading, upper, under = angle - 38 - (pose.arch < 0 and 75 or 20) * fallen, {}, {}
    u, v = u + x * rooted, v + y * rooted
    for column = 0, columns - 1 do
      local along = column / (columns - 1)
      local sine, cosine = maths.sincos(heading + 50 * along)
      local half = maths.mix(0.07, 0.01, along * (0.5 + 0.5 * along))
      patch.put(upper, u - sine * half, v + cosine * half, INK_LIFT + lift + 0.03 * along)
      patch.put(under, u + sine * half, v - cosine * half, INK_LIFT + lift + 0.03 * along)
      u, v = u + cosine * length / (columns - 1), v + sine * length / (columns - 1)
    end
    return tables.append(upper, under)
  end
  local uvs = patch.plain_uvs(texture.TILES.ink, 2 * columns)
  return { columns = columns, rows = 2, uvs = uvs, place = place, reads = LID_FIELDS }
end

---@param rest morphogen.EyePose
---@param moods morphogen.Mood[]
---@return morphogen.Morph[]
local function morphs_of(rest, moods)
  local shut = tables.merged(rest, BLINK)
  local morphs = {
    { name = "blink", to = shut },
    { name = "mid_blink", to = tables.merged(rest, { raised = 1 }) },
    { name = "look_out", to = tables.merged(rest, { out = rest.out + 1 }) },
    { name = "look_in", to = tables.merged(rest, { out = rest.out - 1 }) },
    { name = "look_up", to = tables.merged(rest, { up = rest.up + 1 }) },
    { name = "look_down", to = tables.merged(rest, { up = rest.up - 1 }) },
  }
  for _, mood in ipairs(moods) do
    local pose = mood.eyes or rest
    morphs[#morphs + 1] = { name = mood.name, to = pose }
    if not pose.shut then
      morphs[#morphs + 1] = { name = mood.name .. "_blink", from = pose, to = tables.merged(pose, BLINK) }
    end
  end
  return morphs
end

---The pieces of an eye of unit size. Most eyes differ only by a scale and a shear, so the pieces are shared.
---@param eyes morphogen.EyesFields
---@param rest morphogen.EyePose
---@param moods morphogen.Moods
---@param detail number
---@return morphogen.FacePiece[]
function eye.pieces(eyes, rest, moods, detail)
  local pieces, morphs = {}, nil
  local common = string.pack("ddd", eyes.square, eyes.lower, detail)
  local function add(key, make, ...)
    local piece = moods.pieces:get(common .. key)
    if not piece then
      morphs = morphs or morphs_of(rest, moods)
      piece = moods.pieces:put(common .. key, patch.build(make(eyes, ...), rest, morphs))
    end
    pieces[#pieces + 1] = piece
  end
  local lids = patch.key(rest, LID_FIELDS)
  local ink = lids .. patch.key(eyes, { "lid" })
  add("lens" .. patch.key(rest, LENS_FIELDS) .. patch.key(eyes, { "inward" }), lens, detail)
  add("upper" .. lids, lid, true, detail)
  add("lower" .. lids, lid, false, detail)
  add("outline" .. ink, outline, detail)
  for number = 1, eyes.lashes do
    add("lash" .. number .. ink .. patch.key(eyes, { "lash_length" }), lash, number, detail)
  end
  return pieces
end

return eye
