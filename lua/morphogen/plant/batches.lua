-- The draw calls of a live plant: what each one shows, and how its vertices are handed to an engine.
local core = require "morphogen.core"
local organ_meshes = require "morphogen.plant.organ_meshes"
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"
local work = require "morphogen.support.work"

local batches = {}

local MOST_PATCHES = 8 -- for one primitive, since each costs an engine an upload
local VERTICES_A_SLICE = 8192

-- The radians that the weights for wind stand for, for each degree of an organ's `sway`.
local SWAY, FLUTTER = 0.006, 0.008
local FOLIAGE_FLUTTER = 0.1 -- radians

---The core's buffers for one batch; see csrc/bind/plant/batch.c.
---@class morphogen.BatchBuffers
---@field pose fun(self: morphogen.BatchBuffers, stance: morphogen.Walk, symbol: integer, tolerance: number): userdata
---@field copy fun(self: morphogen.BatchBuffers, mesh: morphogen.Mesh?, tolerance: number): userdata
---@field counts fun(self: morphogen.BatchBuffers): integer, integer, integer
---@field bounds fun(self: morphogen.BatchBuffers): morphogen.Vector, morphogen.Vector
---@field changes fun(self: morphogen.BatchBuffers): boolean, boolean, integer[]
---@field acknowledge fun(self: morphogen.BatchBuffers)
---@field vertices fun(self: morphogen.BatchBuffers, first: integer, after: integer): string
---@field indices fun(self: morphogen.BatchBuffers): string
---@field raycast fun(self: morphogen.BatchBuffers, origin: number[], way: number[]): number?, number[], integer?
---@field close fun(self: morphogen.BatchBuffers)

---@class morphogen.Batch
---@field core morphogen.BatchBuffers
---@field material morphogen.Material
---@field has_colors? boolean
---@field symbol? integer of the organs that it holds
---@field source? table for stems and foliage, the source of the canopy's primitive that it holds
---@field scenery? morphogen.Mesh

---Everything that the plant can ever show, so that an engine's list of primitives never changes.
---@param habit morphogen.Habit
---@param meshes morphogen.OrganMeshes
---@param foot morphogen.Vector
---@return morphogen.Batch[]
function batches.of(habit, meshes, foot)
  local list, outlines, degrees = {}, organ_meshes.outlines(habit).organs, 0
  for _, organ in pairs(habit.organs) do
    -- A plant with stems bends only as they do, so a climber stays on its wall.
    degrees = math.max(degrees, (organ.stem or not habit.has_stems) and organ.sway or 0)
  end
  local function add(batch, fields)
    fields.foot, fields.sway, fields.has_colors = foot, batch.scenery and 0 or SWAY * degrees, batch.has_colors
    batch.core, list[#list + 1] = core.plant.batch(fields), batch
    work.pause()
  end
  for _, group in ipairs(meshes.scenery) do
    add({ material = group.material, scenery = group.meshes[1] }, {})
  end
  for _, name in ipairs(text.sorted_keys(habit.organs)) do
    local organ = habit.organs[name]
    for _, group in ipairs(meshes.groups[organ] or {}) do
      local fields = { shades = group.meshes, stages = group.stages, length = outlines[organ].length }
      fields.flutter = organ.carries and 0 or FLUTTER * organ.sway
      if group.triangle_count > 0 then
        add({ material = group.material, symbol = habit.program.symbols.ids[name] }, fields)
      end
    end
  end
  for _, organ in ipairs(meshes.stems) do
    add({ material = meshes.barks[organ], source = organ, has_colors = organ.stem.tints ~= nil }, {})
  end
  for _, foliage in ipairs(habit.foliage) do
    for _, group in ipairs(meshes.groups[foliage]) do
      local fields = { shades = group.meshes, length = outlines[foliage].length, flutter = FOLIAGE_FLUTTER }
      if group.triangle_count > 0 then
        add({ material = group.material, source = group, has_colors = true }, fields)
      end
    end
  end
  return list
end

---@param batch morphogen.Batch
---@param first integer from 0
---@param last integer the one after them
---@return string
local function vertices_of(batch, first, last)
  local slices = {}
  for from = first, last - 1, VERTICES_A_SLICE do
    slices[#slices + 1] = batch.core:vertices(from, math.min(from + VERTICES_A_SLICE, last))
    work.pause()
  end
  return slices[2] and table.concat(slices) or slices[1]
end

---The whole of a batch, as a primitive of `buffers`.
---@param batch morphogen.Batch
---@param material integer
---@return morphogen.BufferPrimitive
function batches.describe(batch, material)
  local room, _, drawn = batch.core:counts()
  local primitive = { material = material, mode = "triangles", index_type = "uint32", targets = {} }
  primitive.vertex_count, primitive.index_count, primitive.indices = room, drawn, batch.core:indices()
  primitive.low, primitive.high = batch.core:bounds()
  primitive.layout, primitive.stride = {}, 0
  local function add(name, count)
    table.insert(primitive.layout, { name = name, type = "float", count = count, offset = primitive.stride })
    primitive.stride = primitive.stride + 4 * count
  end
  add("position", 3)
  add("normal", 3)
  add("uv", 2)
  if batch.has_colors then
    add("color", 4)
  end
  add("wind", 2)
  primitive.vertices = vertices_of(batch, 0, room)
  return primitive
end

---Joins the stretches that lie closest together, until few are left.
---@param edges integer[] the first and the end of each
---@return integer[]
local function join_nearest(edges)
  if #edges <= 2 * MOST_PATCHES then
    return edges
  end
  local gaps = {}
  for i = 3, #edges, 2 do
    gaps[#gaps + 1] = i
  end
  table.sort(gaps, function(a, b)
    local difference = (edges[a] - edges[a - 1]) - (edges[b] - edges[b - 1])
    return difference > 0 or difference == 0 and a < b
  end)
  local joined = { edges[1], edges[#edges] }
  for i = 1, MOST_PATCHES - 1 do
    tables.append(joined, { edges[gaps[i] - 1], edges[gaps[i]] })
  end
  table.sort(joined)
  return joined
end

---What an engine must upload again, if anything.
---@param batch morphogen.Batch
---@param number integer of its primitive
---@return morphogen.LiveChange?
function batches.change(batch, number)
  local is_resized, has_new_indices, edges = batch.core:changes()
  if not edges then
    return nil
  end
  local room, _, drawn = batch.core:counts()
  local change = { primitive = number, vertex_count = room, index_count = drawn, patches = {} }
  change.low, change.high = batch.core:bounds()
  change.indices = has_new_indices and batch.core:indices() or nil
  change.vertices = is_resized and vertices_of(batch, 0, room) or nil
  edges = is_resized and {} or join_nearest(edges)
  for i = 1, #edges, 2 do
    table.insert(change.patches, { first = edges[i], vertices = vertices_of(batch, edges[i], edges[i + 1]) })
  end
  return change
end

return batches
