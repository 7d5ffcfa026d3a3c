-- A word's polygons, segments and components as SVG. A figure that is not flat is seen from the front.
local color = require "morphogen.support.color"
local figures = require "morphogen.grammar.figure"
local frame = require "morphogen.parts.frame"
local maths = require "morphogen.support.maths"
local text = require "morphogen.support.text"
local work = require "morphogen.support.work"

local SIDE = 1000 -- the figure's longest side, in the picture's units
local MARGIN = 20
local POINTS_PER_PATH = 2000 -- XML readers refuse very long attributes
local PIECES_PER_CHUNK = 2048
local MAX_TRIANGLES = 1 << 20 -- of components, counting each copy

-- For each flat axis: the axis that runs right, its direction, and the same for down.
local PLANES = { { 3, -1, 2, -1 }, { 1, 1, 3, 1 }, { 1, 1, 2, -1 } }

---@class morphogen.Page
---@field plane integer[]
---@field scale number
---@field colors number[]
---@field widest number
---@field low number[] the corners of what has been drawn
---@field high number[]
---@field pieces string[]
---@field chunks string[]

---@param page morphogen.Page
---@param piece string
local function put(page, piece)
  page.pieces[#page.pieces + 1] = piece
  if #page.pieces == PIECES_PER_CHUNK then
    page.chunks[#page.chunks + 1], page.pieces = table.concat(page.pieces), {}
  end
  work.pause()
end

---@param value number
---@return string
local function hundredths(value)
  return text.number(math.floor(value * 100 + 0.5) / 100, 9)
end

---@param page morphogen.Page
---@param coordinates number[]
---@param skipped? integer
---@return number[] point
local function project(page, coordinates, skipped)
  local across, right, upright, down = table.unpack(page.plane)
  skipped = skipped or 0
  return { coordinates[skipped + across] * right * page.scale, coordinates[skipped + upright] * down * page.scale }
end

---@param page morphogen.Page
---@param command string
---@param point number[]
local function put_point(page, command, point)
  for i = 1, 2 do
    page.low[i], page.high[i] = math.min(page.low[i], point[i]), math.max(page.high[i], point[i])
  end
  put(page, command .. hundredths(point[1]) .. " " .. hundredths(point[2]))
end

---@param linear number[]
---@return string
local function hex(linear)
  local bytes = {}
  for i = 1, 3 do
    bytes[i] = maths.round(255 * color.encode_channel(maths.clamp(linear[i], 0, 1)))
  end
  return ("#%02x%02x%02x"):format(table.unpack(bytes))
end

---@param page morphogen.Page
---@param place number in the grammar's colours, from 0
---@return string
local function hex_at(page, place)
  local last = #page.colors // 3 - 1
  place = maths.clamp(place, 0, last)
  local lower, mixed = math.floor(place), {}
  for i = 1, 3 do
    mixed[i] = maths.mix(page.colors[3 * lower + i], page.colors[3 * math.min(lower + 1, last) + i], place - lower)
  end
  return hex(mixed)
end

---@param page morphogen.Page
---@param fill string
---@param loops number[][][]
local function put_shape(page, fill, loops)
  put(page, ('<path fill="%s" d="'):format(fill))
  for _, loop in ipairs(loops) do
    for i, point in ipairs(loop) do
      put_point(page, i == 1 and "M" or "L", point)
    end
    put(page, "Z")
  end
  put(page, '"/>\n')
end

---A run of segments of one width and colour is one path.
---@param page morphogen.Page
---@param drawn morphogen.Drawing
local function put_segments(page, drawn)
  local path_width, path_color, points = nil, nil, 0
  for number = 1, drawn:counts() do
    local start, finish, width, place, stem = drawn:segment(number)
    if width ~= path_width or place ~= path_color or points >= POINTS_PER_PATH then
      local opening = '%s<path fill="none" stroke="%s" stroke-width="%s" d="'
      put(page, opening:format(path_width and '"/>\n' or "", hex_at(page, place), text.number(width * page.scale, 4)))
      path_width, path_color, points = width, place, 0
      page.widest = math.max(page.widest, width * page.scale)
    end
    if points == 0 or stem ~= number - 1 then
      put_point(page, "M", project(page, start))
    end
    put_point(page, "L", project(page, finish))
    points = points + 1
  end
  put(page, path_width and '"/>\n' or "")
end

---@param page morphogen.Page
---@param drawn morphogen.Drawing
local function put_polygons(page, drawn)
  for number = 1, select(3, drawn:counts()) do
    local corners, place = drawn:polygon(number)
    local loop = {}
    for skipped = 0, #corners - 1, 3 do
      loop[#loop + 1] = project(page, corners, skipped)
      work.pause()
    end
    put_shape(page, hex_at(page, place), { loop })
  end
end

---@param page morphogen.Page
---@param figure morphogen.Figure
local function put_components(page, figure)
  local silhouette = work.load "morphogen.grammar.silhouette"
  local function put_copy(shapes, place)
    for _, shape in ipairs(shapes) do
      local points = {}
      for first = 1, #shape.positions, 3 do
        points[#points + 1] = project(page, frame.point(place, { table.unpack(shape.positions, first, first + 2) }))
        work.pause()
      end
      put_shape(page, hex(shape.color), silhouette.outline(shape.triangles, points))
    end
  end
  work.load("morphogen.grammar.components").spawn(figure, {
    quality = "medium",
    threads = 1,
    most_triangles = MAX_TRIANGLES,
    prepare = silhouette.of,
    place = put_copy,
  })
end

---@param page morphogen.Page
---@return string
local function opening_tag(page)
  local low, high, margin = page.low, page.high, MARGIN + page.widest / 2
  local left, top = hundredths(low[1] - margin), hundredths(low[2] - margin)
  local width, height = hundredths(high[1] - low[1] + 2 * margin), hundredths(high[2] - low[2] + 2 * margin)
  local tag = '<svg xmlns="http://www.w3.org/2000/svg" width="%s" height="%s" viewBox="%s %s %s %s"'
    .. ' stroke-linecap="round" stroke-linejoin="round">\n'
  return tag:format(width, height, left, top, width, height)
end

---@param word morphogen.Derivation
---@return string
return function(word)
  local figure <close> = figures.draw(word)
  ---@type morphogen.Page
  local page = {
    plane = PLANES[figure:flat_axis() or 3],
    scale = figure.size > 1e-12 and SIDE / figure.size or SIDE,
    colors = figure:colors(),
    widest = 0,
    low = { 0, 0 },
    high = { 0, 0 },
    pieces = {},
    chunks = { "" },
  }
  put_polygons(page, figure.core)
  put_segments(page, figure.core)
  if figure:spawn_count() > 0 then
    put_components(page, figure)
  end
  page.chunks[1] = opening_tag(page)
  table.insert(page.chunks, table.concat(page.pieces) .. "</svg>\n")
  return table.concat(page.chunks)
end
