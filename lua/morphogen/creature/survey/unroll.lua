-- Unrolls a body along its spine and its limbs, as columns with a value for each vertex. The spine is taken for a tube
-- with round ends, and flattened much as a Mercator map is, so that rings stay rings and round marks stay round.
local core = require "morphogen.core"
local formula = require "morphogen.formula"
local maths = require "morphogen.support.maths"
local tables = require "morphogen.support.tables"
local vector = require "morphogen.support.vector"
local work = require "morphogen.support.work"

local unroll = {}

local SPINE_STATIONS, LIMB_STATIONS, MOST_LIMBS, SLICES = 24, 4, 128, 40

-- The trunk is the stretch round the spine's widest place that keeps this share of that width.
local TRUNK_WIDTH = 0.68

-- A neck is narrower than this share of both the skull and the trunk. A long neck is more than this share of
-- the trunk's radius in length.
local NECK_WIDTH, LONG_NECK = 0.9, 0.8

local ACROSS, BACKWARD = { 1, 0, 0 }, { 0, 0, -1 }

---A frame on a path.
---@class morphogen.Station
---@field position morphogen.Vector
---@field heading morphogen.Vector away from the head, or towards a limb's tip
---@field side morphogen.Vector towards +X
---@field up morphogen.Vector towards the back
---@field distance number along the path

---Evenly spaced frames along a line through some points. Each carries on the last one's side, so none of them flips.
---@param points morphogen.Vector[] at least two
---@param count integer
---@return morphogen.Station[]
local function stations_along(points, count)
  local ends = { 0 }
  for i = 2, #points do
    ends[i] = ends[i - 1] + vector.distance(points[i - 1], points[i])
  end
  local stations, next_point, side = {}, 2, ACROSS
  for i = 1, count do
    local distance = ends[#ends] * (i - 0.5) / count
    while ends[next_point] < distance do
      next_point = next_point + 1
    end
    local from = points[next_point - 1]
    local heading = vector.normalize(vector.subtract(points[next_point], from), BACKWARD)
    side = vector.perpendicular(side, heading)
    stations[i] = {
      position = vector.along(from, heading, distance - ends[next_point - 1]),
      heading = heading,
      side = side,
      up = vector.cross(side, heading),
      distance = distance,
    }
  end
  return stations
end

---A line through a chain's joints and on into its last joint's skin. Points that would make it kink are left out.
---@param points morphogen.Vector[] gains them
---@param chain morphogen.SkinnedJoint[]
---@param step number the least distance between points
---@param is_inside fun(point: morphogen.Vector): boolean
---@return morphogen.Vector[] points
local function line_through(points, chain, step, is_inside)
  local function add(point)
    local last, before = points[#points], points[#points - 1]
    local onward = last and vector.subtract(point, last)
    local alignment = before and vector.dot(vector.normalize(onward), vector.normalize(vector.subtract(last, before)))
    if not last or vector.length(onward) > step and (alignment or 1) > -0.2 then
      points[#points + 1] = point
    end
  end
  for i, joint in ipairs(chain) do
    add(is_inside(joint.position) and joint.position or joint.centroid)
    if i == #chain then
      add(joint.centroid)
    end
  end
  points[1] = points[1] or { 0, 0, 0 }
  points[2] = points[2] or vector.along(points[1], BACKWARD, step)
  return points
end

---A rig for inverse kinematics may hang a foot from its root and not from its leg. A line that starts where another
---ends is therefore joined to that one.
---@param lines morphogen.Vector[][]
---@param gap number
---@return morphogen.Vector[][]
local function joined(lines, gap)
  local kept, is_taken = {}, {}
  for _, foot in ipairs(lines) do
    local leg, least = nil, gap
    for _, other in ipairs(lines) do
      local distance = vector.distance(other[#other], foot[1])
      local ends_here = distance < least and distance < vector.distance(other[1], foot[1])
      if ends_here and other ~= foot and not is_taken[other] then
        leg, least = other, distance
      end
    end
    if leg and leg[1][1] * foot[1][1] > 0 and leg[1][2] > foot[1][2] + gap / 2 then
      tables.append(leg, tables.slice(foot, 2))
      is_taken[foot] = true
    end
    work.pause()
  end
  for _, line in ipairs(lines) do
    kept[#kept + 1] = not is_taken[line] and line or nil
  end
  return kept
end

---Each vertex's place along the nearest of some paths, and its offsets from it.
---@param mesh morphogen.Mesh
---@param paths morphogen.Station[][]
---@return { axial: morphogen.Grid, side: morphogen.Grid, up: morphogen.Grid }
local function straighten(mesh, paths)
  local numbers, count = {}, 0
  for number, stations in ipairs(paths) do
    for _, station in ipairs(stations) do
      for _, field in ipairs { "position", "heading", "side", "up" } do
        tables.append(numbers, station[field])
      end
      tables.append(numbers, { station.distance, number })
      count = count + 1
    end
  end
  local width = mesh:counts()
  local axial, side, up = core.image.grid(width, 1), core.image.grid(width, 1), core.image.grid(width, 1)
  if count > 0 then
    work.run(core.body.straighten(mesh, core.image.grid(#numbers // count, count, numbers), axial, side, up))
  end
  return { axial = axial, side = side, up = up }
end

---@param list number[]
---@param passes integer
---@return number[]
local function blurred(list, passes)
  for _ = 1, passes do
    local sharp = list
    list = {}
    for i, value in ipairs(sharp) do
      list[i] = ((sharp[i - 1] or value) + 2 * value + (sharp[i + 1] or value)) / 4
    end
  end
  return list
end

---Means by slice along the spine, from the head's end.
---@class morphogen.Slices
---@field start number the first slice's distance along the spine's path
---@field step number metres from each to the next
---@field side number[] with `up`, the offset from the path to the middle of the skin round it
---@field up number[]
---@field radius number[]
---@field head number[] the share of the skin that is the head's

---@param mesh morphogen.Mesh
---@param values table<string, morphogen.Grid|number> the straightened spine, with `head`, `limb` and `skips_head`
---@return morphogen.Slices
local function slices_of(mesh, values)
  local function fill(source, more)
    return formula.fill(source, { width = mesh:counts(), values = tables.merged(values, more) })
  end
  local low, high = core.body.column_range(fill "axial * (limb + skips_head * head < .5)")
  local length = math.max(high - low, 1e-6)
  local keys = fill("(axial - low) / length", { low = low, length = length })
  local columns = { values.side, values.up, fill "hypot(side, up)", values.head }
  local areas, sums =
    work.run(core.body.slice(mesh, keys, fill "clamp(1 - 2 * (limb + skips_head * head), 1e-4, 1)", SLICES, columns))
  local function means(column, passes)
    local weights, list = blurred(areas, passes), blurred(sums[column], passes)
    for i = 1, SLICES do
      list[i] = list[i] / math.max(weights[i], 1e-30)
    end
    return list
  end
  local step = length / SLICES
  local slices = { start = low + step / 2, step = step, radius = means(3, 1), head = means(4, 0) }
  slices.side, slices.up = means(1, 16), means(2, 16)
  return slices
end

---The first and the last slice of the trunk, and its widest radius.
---@param slices morphogen.Slices
---@return integer front
---@return integer rear
---@return number girth
local function find_trunk(slices)
  local radii, widest = slices.radius, SLICES
  local function width(i)
    return radii[i] and slices.head[i] < 0.5 and radii[i] or 0
  end
  for i = 1, SLICES do
    widest = width(i) > width(widest) and i or widest
  end
  local front, rear, girth = widest, widest, math.max(radii[widest], 1e-6)
  while width(front - 1) > TRUNK_WIDTH * girth do
    front = front - 1
  end
  while width(rear + 1) > TRUNK_WIDTH * girth do
    rear = rear + 1
  end
  return front, rear, girth
end

---The slices at which the tube gives way to its round ends: those that are as far from an end as they are wide.
---@param slices morphogen.Slices
---@return integer first
---@return integer last
local function find_caps(slices)
  local first, last = 1, SLICES
  while last > first and (SLICES - last + 0.5) * slices.step < slices.radius[last] do
    last = last - 1
  end
  while first < last and (first - 0.5) * slices.step < slices.radius[first] do
    first = first + 1
  end
  return first, last
end

---A true Mercator map would give every slice the trunk's girth, and shrink the marks on a thin tail to specks. Each
---slice's own radius would shear them where the radius changes. The girths lie between, and change slowly.
---@param slices morphogen.Slices
---@param trunk_girth number
---@return number[] girths
---@return number[] alongs each slice's distance on the flat map
local function flatten(slices, trunk_girth)
  local first, last = find_caps(slices)
  local radii, girths, alongs = {}, {}, { 0 }
  for i = 1, SLICES do
    radii[i] = math.max(slices.radius[maths.clamp(i, first, last)], 0.05 * trunk_girth)
    girths[i] = math.sqrt(radii[i] * math.sqrt(radii[i] * trunk_girth))
  end
  girths = blurred(girths, 12)
  for i = 2, SLICES do
    local over_skin = vector.length { slices.step, radii[i] - radii[i - 1], 0 }
    alongs[i] = alongs[i - 1] + over_skin * (girths[i] + girths[i - 1]) / (radii[i] + radii[i - 1])
  end
  return girths, alongs
end

-- `beyond` is how far a vertex lies past the tube, on one of the round ends. There the map is a sphere's.
local ON_SPINE = {
  on_tube = "clamp(axial, first, last)",
  place = "((on_tube - start) / step + .5) / slices",
  beyond = "axial - on_tube",
  girth = "sample(girths, place, 0)",
  _spine_side = "side - sample(sides, place, 0)",
  _spine_up = "up - sample(ups, place, 0)",
  off_axis = "hypot(_spine_side, _spine_up, .25 * girth)",
  along = "sample(alongs, place, 0) - origin + girth * log((beyond + hypot(beyond, off_axis)) / off_axis)",
}

---@class morphogen.Spine
---@field girth number the trunk's widest radius
---@field length number of the trunk, on the flat map
---@field front number the trunk's ends, as distances along the path
---@field rear number
---@field tip number where the round end of the spine begins, likewise
---@field has_neck? boolean
---@field at fun(distance: number): morphogen.Station in the middle of the body

---@param stations morphogen.Station[]
---@param slices morphogen.Slices
---@param distance number
---@return morphogen.Station
local function centred_station(stations, slices, distance)
  local station = stations[maths.clamp(math.ceil(distance / (2 * stations[1].distance)), 1, #stations)]
  local slice = maths.clamp(maths.round((distance - slices.start) / slices.step) + 1, 1, SLICES)
  local position = vector.along(station.position, station.heading, distance - station.distance)
  position = vector.along(vector.along(position, station.up, slices.up[slice]), station.side, slices.side[slice])
  return tables.merged(station, { position = position, distance = distance })
end

---@param mesh morphogen.Mesh
---@param stations morphogen.Station[]
---@param columns table<string, morphogen.Grid> has `head` and `limb`, and gains the spine's
---@param skips_head boolean
---@return morphogen.Spine
local function unroll_spine(mesh, stations, columns, skips_head)
  local values = tables.merged(straighten(mesh, { stations }), columns, { skips_head = skips_head and 1 or 0 })
  local slices = slices_of(mesh, values)
  local front, rear, girth = find_trunk(slices)
  local first, last = find_caps(slices)
  local girths, alongs = flatten(slices, girth)
  local function distance_of(slice)
    return slices.start + (slice - 1) * slices.step
  end
  for name, list in pairs { girths = girths, alongs = alongs, sides = slices.side, ups = slices.up } do
    values[name] = core.image.grid(SLICES, 1, list)
  end
  values.start, values.step, values.slices, values.origin = slices.start, slices.step, SLICES, alongs[front]
  values.first, values.last = distance_of(first), distance_of(last)
  for _, name in ipairs { "along", "girth", "_spine_side", "_spine_up" } do
    columns[name] = formula.fill(name, { width = mesh:counts(), values = values, let = ON_SPINE })
  end
  return {
    girth = girth,
    length = math.max(alongs[rear] - alongs[front], slices.step),
    front = distance_of(front),
    rear = distance_of(rear),
    tip = distance_of(last),
    at = function(distance)
      return centred_station(stations, slices, distance)
    end,
  }
end

---Rings fan out from the inside of a bend that is tighter than the body is thick, as the bend at the base of a stubby
---neck is. So the line leaves out a short neck, and its head with it. With no neck, it cuts across from head to trunk.
---@param mesh morphogen.Mesh
---@param line morphogen.Vector[] from the middle of the skull
---@param columns table<string, morphogen.Grid>
---@param skull morphogen.Skull
---@return morphogen.Vector[] line
---@return boolean has_neck
---@return boolean skips_head
local function eased(mesh, line, columns, skull)
  local straight = straighten(mesh, { stations_along(line, SPINE_STATIONS) })
  local slices = slices_of(mesh, tables.merged(straight, columns, { skips_head = 0 }))
  local front, _, girth = find_trunk(slices)
  local nape = front
  while nape > 1 and slices.head[nape - 1] < 0.5 do
    nape = nape - 1
  end
  if (front - nape) * slices.step > LONG_NECK * girth then
    return line, true, false
  end
  local waist = math.min(table.unpack(slices.radius, math.max(nape - 2, 1), math.min(front + 1, SLICES)))
  local has_neck = waist < NECK_WIDTH * math.min(girth, skull.radii[1])
  local start = slices.start + (front - 1) * slices.step + (has_neck and 0.35 or 0.7) * girth
  local kept, distance = { not has_neck and line[1] or nil }, 0
  for i = 2, #line do
    local before = distance
    distance = distance + vector.distance(line[i - 1], line[i])
    if has_neck and before <= start and distance > start + girth / 2 then
      kept[1] = vector.mix(line[i - 1], line[i], (start - before) / (distance - before))
    end
    kept[#kept + 1] = (distance > start or i == #line) and line[i] or nil
  end
  return kept[2] and kept or line, has_neck, has_neck and kept[2] ~= nil
end

---@param mesh morphogen.Mesh
---@param skeleton morphogen.Chains
---@param skull? morphogen.Skull
---@param is_inside fun(point: morphogen.Vector): boolean
---@return table<string, morphogen.Grid> columns by vertex
---@return morphogen.Spine
function unroll.body(mesh, skeleton, skull, is_inside)
  local heads, limbs, lines, paths, step = {}, {}, {}, {}, 0.03 * math.sqrt(skeleton.area) + 1e-9
  for i, joint in ipairs(skeleton.joints) do
    heads[i] = joint.on_head and 1 or 0
    limbs[i] = joint.is_paired and not (joint.on_head or joint.on_spine) and 1 or 0
  end
  for i = 1, math.min(#skeleton.limbs, MOST_LIMBS) do
    lines[i] = line_through({}, skeleton.limbs[i], step, is_inside)
    work.pause()
  end
  for i, line in ipairs(joined(lines, 6 * step)) do
    paths[i] = stations_along(line, LIMB_STATIONS)
  end
  local columns = { head = core.body.weight_column(mesh, heads), limb = core.body.weight_column(mesh, limbs) }
  local line = line_through({ skull and skull.center }, skeleton.spine, step, is_inside)
  local has_neck, skips_head = false, false
  if skull then
    line, has_neck, skips_head = eased(mesh, line, columns, skull)
  end
  local spine = unroll_spine(mesh, stations_along(line, SPINE_STATIONS), columns, skips_head)
  spine.has_neck = has_neck
  local on_limbs = straighten(mesh, paths)
  columns.limb_along, columns._limb_side, columns._limb_up = on_limbs.axial, on_limbs.side, on_limbs.up
  return columns, spine
end

return unroll
