-- A patch is a flat piece of the face: rows of vertices at (across, up, lift), made by a function of the expression.
local core = require "morphogen.core"

local patch = {}

---The strength of each morph target, where it is not 0.
---@alias morphogen.Expression table<string, number>

---@class morphogen.Patch
---@field columns integer
---@field rows integer
---@field wraps? boolean the last column meets the first
---@field fan? boolean the first row is a single vertex
---@field uvs number[]
---@field place fun(expression: morphogen.Expression): number[] rows run outward or down, columns anticlockwise
---@field targets table<string, morphogen.Expression> by the name of each morph target that moves it

---@type table<string, integer[]>
local triangulations = {}

---@param piece morphogen.Patch
---@return integer[]
local function triangulate(piece)
  local columns, triangles = piece.columns, {}
  local skipped = piece.fan and columns - 1 or 0
  local function add(...)
    for _, vertex in ipairs { ... } do
      triangles[#triangles + 1] = math.max(vertex - skipped, 0)
    end
  end
  for row = 0, piece.rows - 2 do
    for column = 0, piece.wraps and columns - 1 or columns - 2 do
      local here, beside = row * columns + column, row * columns + (column + 1) % columns
      add(here, here + columns, beside + columns)
      if row > 0 or not piece.fan then
        add(here, beside + columns, beside)
      end
    end
  end
  return triangles
end

---@param piece morphogen.Patch
---@param names string[] the face's morph targets
---@return any mesh whose targets hold whole positions
---@return integer[] slots the place of each of them in `names`, from 0
function patch.mesh(piece, names)
  -- The qualities allow only a few layouts, so this cache needs no limit.
  local layout = ("%d %d %s %s"):format(piece.columns, piece.rows, piece.wraps, piece.fan)
  triangulations[layout] = triangulations[layout] or triangulate(piece)
  local targets, slots = {}, {}
  for i, name in ipairs(names) do
    if piece.targets[name] then
      targets[#targets + 1], slots[#slots + 1] = piece.place(piece.targets[name]), i - 1
    end
  end
  local lists = { positions = piece.place {}, uvs = piece.uvs, triangles = triangulations[layout], targets = targets }
  return core.mesh(lists), slots
end

---Appends a vertex's position.
---@param list number[]
---@param across number
---@param up number
---@param lift number
function patch.put(list, across, up, lift)
  local count = #list
  list[count + 1], list[count + 2], list[count + 3] = across, up, lift
end

---A part of the face's texture, in shares of its side.
---@alias morphogen.FaceTile { left: number, top: number, width: number, height: number }

---Appends the texture coordinates of a point of a tile, which spans -1 to 1 with `up` upward.
---@param list number[]
---@param tile morphogen.FaceTile
---@param across number
---@param up number
function patch.put_uv(list, tile, across, up)
  local count = #list
  list[count + 1] = tile.left + tile.width * (1 + across) / 2
  list[count + 2] = tile.top + tile.height * (1 - up) / 2
end

---Texture coordinates that give every vertex the colour at the middle of a tile.
---@param tile morphogen.FaceTile
---@param count integer
---@return number[]
function patch.plain_uvs(tile, count)
  local uvs = {}
  for _ = 1, count do
    patch.put_uv(uvs, tile, 0, 0)
  end
  return uvs
end

---@type table<integer, number[][]>
local circles = {}

---Points round the unit circle, anticlockwise from (1, 0).
---@param count integer
---@return number[][]
function patch.circle(count)
  if not circles[count] then
    local points = {}
    for i = 1, count do
      local sine, cosine = core.sincos(360 * (i - 1) / count)
      points[i] = { cosine, sine }
    end
    circles[count] = points
  end
  return circles[count]
end

return patch
