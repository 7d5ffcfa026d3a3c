-- A component as flat shapes of one colour each, for SVG.
local color = require "morphogen.support.color"
local work = require "morphogen.support.work"

local silhouette = {}

---@class morphogen.Silhouette
---@field positions number[] flat
---@field triangles integer[] flat, counting vertices from 0
---@field color number[] linear

local SAMPLES = 64 -- triangles whose colours are averaged

---@param values number[] flat
---@param size integer of one vertex's values
---@param triangles integer[]
---@param first integer
---@param channel integer
---@return number
local function at_middle(values, size, triangles, first, channel)
  local sum = 0
  for corner = first, first + 2 do
    sum = sum + values[triangles[corner] * size + channel]
  end
  return sum / 3
end

---Soft finishes give off a part of their colour and reflect the rest, so both count.
---@param material morphogen.Material
---@param channel integer
---@return number
local function brightness(material, channel)
  local reflected = material.color and material.color[channel] or 1
  return math.min(reflected + (material.emissive and material.emissive[channel] or 0), 1)
end

---@param lists table a mesh's
---@param material morphogen.Material
---@return number[] linear
local function mean_color(lists, material)
  local image, triangles, mean = lists.uvs and material.color_image, lists.triangles, { 0, 0, 0 }
  local pixels, count = image and image:pixels(), #triangles // 3
  for sample = 0, SAMPLES - 1 do
    local first = 3 * (sample * count // SAMPLES) + 1
    local texel = { 255, 255, 255 }
    if image and pixels then
      local x = math.floor(at_middle(lists.uvs, 2, triangles, first, 1) % 1 * image.width) % image.width
      local y = math.floor(at_middle(lists.uvs, 2, triangles, first, 2) % 1 * image.height) % image.height
      texel = { pixels:byte(4 * (y * image.width + x) + 1, 4 * (y * image.width + x) + 3) }
    end
    for i = 1, 3 do
      local tint = lists.colors and at_middle(lists.colors, 4, triangles, first, i) or 1
      mean[i] = mean[i] + color.decode_channel(texel[i] / 255) * tint * brightness(material, i) / SAMPLES
    end
  end
  return mean
end

---One silhouette for each primitive that has triangles.
---@param primitives morphogen.ComponentPrimitive[]
---@return morphogen.Silhouette[]
function silhouette.of(primitives)
  local shapes = {}
  for _, primitive in ipairs(primitives) do
    local lists = primitive.geometry:lists()
    if lists.triangles[1] then
      local mean = mean_color(lists, primitive.material)
      table.insert(shapes, { positions = lists.positions, triangles = lists.triangles, color = mean })
    end
  end
  return shapes
end

---Adds an edge, unless it cancels one that runs the other way.
---@param leaving table<integer, integer[]> the ends of the edges that leave each vertex
---@param from integer
---@param to integer
local function add_edge(leaving, from, to)
  for i, back in ipairs(leaving[to]) do
    if back == from then
      table.remove(leaving[to], i)
      return
    end
  end
  table.insert(leaving[from], to)
end

---Loops that, filled by the non-zero rule, cover just what the triangles do. With every triangle wound one way, the
---edges inside cancel, and what is left are the rims and folds.
---@param triangles integer[]
---@param points number[][] where each vertex falls on the page
---@return number[][][] loops of points
function silhouette.outline(triangles, points)
  local leaving, loops = {}, {}
  for vertex = 1, #points do
    leaving[vertex] = {}
  end
  for first = 1, #triangles, 3 do
    local a, b, c = triangles[first] + 1, triangles[first + 1] + 1, triangles[first + 2] + 1
    local p, q, r = points[a], points[b], points[c]
    if (q[1] - p[1]) * (r[2] - p[2]) < (q[2] - p[2]) * (r[1] - p[1]) then
      b, c = c, b
    end
    add_edge(leaving, a, b)
    add_edge(leaving, b, c)
    add_edge(leaving, c, a)
    work.pause()
  end
  for start = 1, #points do
    local loop, vertex = {}, table.remove(leaving[start])
    while vertex do
      loop[#loop + 1], vertex = points[vertex], table.remove(leaving[vertex])
    end
    loops[#loops + 1] = loop[3] and loop or nil
  end
  return loops
end

return silhouette
