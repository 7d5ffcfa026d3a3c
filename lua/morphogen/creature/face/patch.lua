-- A patch is a flat piece of the face: rows of vertices at (across, up, lift), made by a function of a pose.
local core = require "morphogen.core"
local maths = require "morphogen.support.maths"
local work = require "morphogen.support.work"

local patch = {}

---@class morphogen.Patch
---@field columns integer
---@field rows integer
---@field wraps? boolean the last column meets the first
---@field fan? boolean the first row is a single vertex
---@field uvs number[]
---@field place fun(pose: any): number[] rows run outward or down, columns anticlockwise
---@field reads? string[] the fields of a pose that `place` depends on
---@field rigid? boolean it keeps its shape, whatever skin lies under it
---@field of_skin? boolean it wears the coat, and its UVs are the places whose skin it shows
---@field uv_mirror? number on the -X side its texture is flipped about this u

---A morph target, as the movement between two poses.
---@class morphogen.Morph
---@field name string
---@field from? table the rest pose by default
---@field to table

---A patch made into a mesh, and how to lay it. Many faces may share one.
---@class morphogen.FacePiece
---@field mesh morphogen.Mesh with a target for each pose but the rest, which holds positions and not offsets
---@field morphs { name: string, from: integer, to: integer }[] its poses, counted from 0 for the rest
---@field slotted table<integer, integer[]> the same by side, with the slots that `drape` gives them
---@field paired? boolean it is laid twice, the second time as its mirror image
---@field rigid? boolean as its patch is
---@field of_skin? boolean
---@field uv_mirror? number

---@type table<integer, integer[]>
local triangulations = {}

---@param flat morphogen.Patch
---@return integer[]
local function triangulate(flat)
  local columns, triangles = flat.columns, {}
  local skipped = flat.fan and columns - 1 or 0
  local function add(...)
    for _, vertex in ipairs { ... } do
      triangles[#triangles + 1] = math.max(vertex - skipped, 0)
    end
  end
  for row = 0, flat.rows - 2 do
    for column = 0, flat.wraps and columns - 1 or columns - 2 do
      local here, beside = row * columns + column, row * columns + (column + 1) % columns
      add(here, here + columns, beside + columns)
      if row > 0 or not flat.fan then
        add(here, beside + columns, beside)
      end
    end
  end
  return triangles
end

---A string that is equal for poses that agree in some fields.
---@param pose table
---@param fields string[]
---@return string
function patch.key(pose, fields)
  local values = {}
  for i, field in ipairs(fields) do
    values[i] = pose[field] == true and 1 or pose[field] or 0
  end
  return string.pack(("d"):rep(#fields), table.unpack(values))
end

---@param pose table
---@param other table
---@param fields string[]
---@return boolean
local function agree(pose, other, fields)
  for i = 1, #fields do
    if pose[fields[i]] ~= other[fields[i]] then
      return false
    end
  end
  return true
end

---Poses that look alike to the patch are placed once, and a morph that does not move it is left out.
---@param flat morphogen.Patch
---@param rest? table
---@param morphs? morphogen.Morph[]
---@return morphogen.FacePiece
function patch.build(flat, rest, morphs)
  -- The qualities allow only a few layouts, so this cache needs no limit.
  local layout = (flat.columns * 64 + flat.rows) * 4 + (flat.wraps and 2 or 0) + (flat.fan and 1 or 0)
  triangulations[layout] = triangulations[layout] or triangulate(flat)
  local poses, targets, moving = { [0] = rest }, {}, {}
  local function number_of(pose)
    for number = 0, #targets do
      if agree(pose, poses[number], flat.reads) then
        return number
      end
    end
    targets[#targets + 1] = flat.place(pose)
    poses[#targets] = pose
    work.pause()
    return #targets
  end
  for _, morph in ipairs(morphs or {}) do
    local from, to = morph.from and number_of(morph.from) or 0, number_of(morph.to)
    moving[#moving + 1] = from ~= to and { name = morph.name, from = from, to = to } or nil
  end
  local lists = { positions = flat.place(rest), uvs = flat.uvs, triangles = triangulations[layout], targets = targets }
  work.pause()
  return {
    mesh = core.mesh.new(lists),
    morphs = moving,
    slotted = {},
    rigid = flat.rigid,
    of_skin = flat.of_skin,
    uv_mirror = flat.uv_mirror,
  }
end

---Lays a patch out as one middle vertex with rings round it, each of which has the points of `circle`.
---@param circle number[][]
---@param rings any[]
---@param fields table the rest of the patch, which gains the layout
---@return morphogen.Patch
function patch.disc(circle, rings, fields)
  fields.columns, fields.rows, fields.wraps, fields.fan = #circle, #rings + 1, true, true
  return fields
end

local NOTHING = {}

---An empty list with room for the positions of so many vertices, which fills much faster than one that has to grow.
---@param count integer
---@return number[]
function patch.room_for(count)
  return { table.unpack(NOTHING, 1, 3 * count) }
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

---Appends the texture coordinates of a point of a tile.
---@param list number[]
---@param tile morphogen.FaceTile
---@param across number
---@param up number
function patch.put_uv(list, tile, across, up)
  local count = #list
  list[count + 1] = tile.left + tile.width * (1 + maths.clamp(across / tile.across, -0.97, 0.97)) / 2
  list[count + 2] = tile.top + tile.height * (1 - maths.clamp(up / tile.up, -0.97, 0.97)) / 2
end

---Texture coordinates that give every vertex the colour at the middle of a tile.
---@param tile morphogen.FaceTile
---@param count integer
---@return number[]
function patch.plain_uvs(tile, count)
  local uvs = {}
  patch.put_uv(uvs, tile, 0, 0)
  for i = 3, 2 * count do
    uvs[i] = uvs[i - 2]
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
      local sine, cosine = core.maths.sincos(360 * (i - 1) / count)
      points[i] = { cosine, sine }
    end
    circles[count] = points
  end
  return circles[count]
end

return patch
