-- A word's segments and polygons as SVG. A figure that is not flat is seen from the front.
local color = require "morphogen.support.color"
local figures = require "morphogen.grammar.figure"
local maths = require "morphogen.support.maths"
local text = require "morphogen.support.text"
local work = require "morphogen.support.work"

local SIDE = 1000 -- the figure's longest side, in the picture's units
local MARGIN = 20
local POINTS_PER_PATH = 2000 -- XML readers refuse very long attributes
local PIECES_PER_CHUNK = 2048

-- For each flat axis: the axis that runs right, its direction, and the same for down.
local PLANES = { { 3, -1, 2, -1 }, { 1, 1, 3, 1 }, { 1, 1, 2, -1 } }

---@class morphogen.Page
---@field plane integer[]
---@field scale number
---@field colors number[]
---@field widest number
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
---@param skipped integer
---@return number x
---@return number y
local function project(page, coordinates, skipped)
  local across, right, upright, down = table.unpack(page.plane)
  return coordinates[skipped + across] * right * page.scale, coordinates[skipped + upright] * down * page.scale
end

---@param page morphogen.Page
---@param command string
---@param coordinates number[]
---@param skipped integer
local function put_point(page, command, coordinates, skipped)
  local x, y = project(page, coordinates, skipped)
  put(page, command .. hundredths(x) .. " " .. hundredths(y))
end

---@param page morphogen.Page
---@param place number
---@return string
local function hex_at(page, place)
  local last = #page.colors // 3 - 1
  place = maths.clamp(place, 0, last)
  local lower, bytes = math.floor(place), {}
  for i = 1, 3 do
    local linear = maths.mix(page.colors[3 * lower + i], page.colors[3 * math.min(lower + 1, last) + i], place - lower)
    bytes[i] = maths.round(255 * color.encode_channel(linear))
  end
  return ("#%02x%02x%02x"):format(table.unpack(bytes))
end

---A run of segments of one width and colour is one path.
---@param page morphogen.Page
---@param drawn any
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
      put_point(page, "M", start, 0)
    end
    put_point(page, "L", finish, 0)
    points = points + 1
  end
  put(page, path_width and '"/>\n' or "")
end

---@param page morphogen.Page
---@param drawn any
local function put_polygons(page, drawn)
  for number = 1, select(3, drawn:counts()) do
    local corners, place = drawn:polygon(number)
    put(page, ('<path fill="%s" d="'):format(hex_at(page, place)))
    for skipped = 0, #corners - 1, 3 do
      put_point(page, skipped == 0 and "M" or "L", corners, skipped)
    end
    put(page, 'Z"/>\n')
  end
end

---@param page morphogen.Page
---@param figure morphogen.Figure
---@return string
local function opening_tag(page, figure)
  local x1, y1 = project(page, figure.low, 0)
  local x2, y2 = project(page, figure.high, 0)
  local margin = MARGIN + page.widest / 2
  local left, top = hundredths(math.min(x1, x2) - margin), hundredths(math.min(y1, y2) - margin)
  local width, height = hundredths(math.abs(x2 - x1) + 2 * margin), hundredths(math.abs(y2 - y1) + 2 * margin)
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
    scale = figure.size > 1e-12 and SIDE / figure.size or 1,
    colors = figure:colors(),
    widest = 0,
    pieces = {},
    chunks = { "" },
  }
  put_polygons(page, figure.core)
  put_segments(page, figure.core)
  page.chunks[1] = opening_tag(page, figure)
  table.insert(page.chunks, table.concat(page.pieces) .. "</svg>\n")
  return table.concat(page.chunks)
end
