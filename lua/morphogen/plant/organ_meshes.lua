-- Each organ's shape, built once, straight and full grown, and painted into one texture.
local atlas = require "morphogen.parts.atlas"
local batch = require "morphogen.parts.batch"
local core = require "morphogen.core"
local finish = require "morphogen.parts.words.finish"
local frame = require "morphogen.parts.frame"
local maths = require "morphogen.support.maths"
local paint = require "morphogen.formula.paint"
local problems = require "morphogen.support.problems"
local qualities = require "morphogen.support.qualities"
local rotation = require "morphogen.support.rotation"
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"
local tree = require "morphogen.parts.tree"
local vector = require "morphogen.support.vector"
local work = require "morphogen.support.work"

local organ_meshes = {}

local UNPAINTED = { 0.62, 0.13, 140 }
local BARK_TEXELS = { 128, 256 }
local SCENERY = { name = "pot", shades = 1, gloss = 0.05, translucency = 0, blends = {} }

---A group of one shape's pieces, once they are painted and joined. Each copy also has its `piece` and its `item`.
---@class morphogen.OrganGroup: morphogen.MaterialGroup
---@field material morphogen.Material
---@field stages morphogen.Mesh[] a mesh for each stage of each blend
---@field meshes morphogen.Mesh[] by shade
---@field vertex_count integer of each of those
---@field triangle_count integer

---@class morphogen.OrganMeshes
---@field groups table<table, morphogen.OrganGroup[]> by organ, and by foliage
---@field stems morphogen.Organ[] those that are stems
---@field barks table<morphogen.Organ, morphogen.Material>
---@field scenery morphogen.OrganGroup[]

---@param habit morphogen.Habit
---@param items morphogen.Item[] parts
---@param quality string
---@param definition? table
---@return morphogen.OrganGroup[]
local function gather(habit, items, quality, definition)
  local groups = {}
  local context = { world = habit.world, quality = quality, palette = habit.palette, seed = habit.seed }
  context.definition = definition
  for _, laid in ipairs(tree.lay_out(items, context)) do
    local copy = frame.holding(laid.frame, laid.piece.mesh)
    copy.piece, copy.item = laid.piece, laid.node.item
    batch.group(groups, laid.piece, laid.node.item, copy)
  end
  return groups
end

---@param groups morphogen.OrganGroup[]
---@return morphogen.Mesh
local function whole_of(groups)
  local copies = {}
  for _, group in ipairs(groups) do
    tables.append(copies, group.copies)
  end
  return work.run(core.mesh.assemble(copies))
end

---@param habit morphogen.Habit
---@param field "shape"|"stem"
---@return morphogen.Organ[] those that have it, in a fixed order
local function organs_with(habit, field)
  local organs = {}
  for _, name in ipairs(text.sorted_keys(habit.plant.modules)) do
    local organ = habit.organs[name]
    organs[#organs + 1] = organ and organ[field] and organ or nil
  end
  return organs
end

---@class morphogen.Outline the size of an organ at rest
---@field length number
---@field radius number
---@field area? number of its shadow
---@field hull? string

---@class morphogen.Outlines
---@field organs table<morphogen.Organ|morphogen.Foliage, morphogen.Outline>
---@field radius number of the pot
---@field top number

---@param habit morphogen.Habit
---@param organ morphogen.Organ|morphogen.Foliage
---@return morphogen.Outline
local function outline_of(habit, organ)
  local mesh <close> = whole_of(gather(habit, { organ.shape }, "medium", organ.definition))
  local low, high = mesh:bounds()
  -- What a stem carries roots at the end of its path, inside its round tip.
  local length = organ.carries and organ.shape.length or high and high[2] or 0
  length = math.max(length * (organ.carries and organ.shape.scale or 1), 1e-5)
  local width = high and high[1] - low[1] or 0
  return { length = length, radius = width / 2, area = length * width / 2, hull = core.limbs.hull(mesh, length) }
end

---What growth needs to know of the shapes. It is the same whatever quality the plant is built at.
---@param habit morphogen.Habit
---@return morphogen.Outlines
function organ_meshes.outlines(habit)
  if not habit.outlines then
    local outlines = { organs = {} }
    for _, organ in ipairs(tables.append(organs_with(habit, "shape"), habit.foliage)) do
      outlines.organs[organ] = outline_of(habit, organ)
    end
    for _, organ in ipairs(organs_with(habit, "stem")) do
      outlines.organs[organ] = { length = organ.stem.length, radius = organ.stem.radius }
    end
    local scenery <close> = whole_of(gather(habit, habit.scenery, "low"))
    local _, high = scenery:bounds()
    outlines.radius, outlines.top = high and high[1] or 0, high and high[2] or 0
    habit.outlines = outlines
  end
  return habit.outlines
end

---@param habit morphogen.Habit
---@param organ morphogen.Organ
---@param groups morphogen.OrganGroup[]
---@param quality string
local function add_stages(habit, organ, groups, quality)
  for _, blend in ipairs(organ.blends) do
    for _, stage in ipairs(blend.stages) do
      local staged = gather(habit, { stage }, quality, organ.definition)
      for i, group in ipairs(groups) do
        local mesh = staged[i] and work.run(core.mesh.assemble(staged[i].copies))
        if not mesh or mesh:counts() ~= group.vertex_count then
          local problem = "a stage has other vertices than the shape; give both the same parts, rows and columns"
          problems.fail(organ.definition, ("organ.%s.%s"):format(organ.module, blend.name), problem)
        end
        group.stages[#group.stages + 1] = mesh
      end
    end
  end
end

---Gives each copy a tile for each shade.
---@param group morphogen.OrganGroup
---@param organ table
---@param canvas morphogen.Atlas
---@param texels number
local function add_tiles(group, organ, canvas, texels)
  local tiles_of = {}
  for _, copy in ipairs(type(group.look) == "string" and group.copies or {}) do
    local piece = copy.piece
    local size, tiles = piece.tile or batch.TILE, tiles_of[piece] or {}
    for shade = #tiles + 1, organ.shades do
      local values = { shade = (shade - 1) / math.max(organ.shades - 1, 1) }
      tiles[shade] = canvas:add {
        paint = piece.paint or copy.item.paint or UNPAINTED,
        width = size[1] * texels * (copy.item.detail or 1),
        height = size[2] * texels * (copy.item.detail or 1),
        values = values,
        definition = organ.definition or copy.item.definition,
      }
    end
    tiles_of[piece], copy.tiles = tiles, tiles
  end
end

---@param group morphogen.OrganGroup
---@param organ table
---@param image morphogen.Image?
---@param quality string
---@return table
local function material_for(group, organ, image, quality)
  if type(group.look) == "table" then
    return group.look --[[@as table]]
  end
  local material = finish.material(nil, image --[[@as morphogen.Image]])
  material.name = (group.look == "coat" and "%s" or "%s_%s"):format(organ.name or organ.module, group.look)
  material.roughness = group.look == "gloss" and 0.3 or maths.mix(0.75, 0.15, organ.gloss)
  material.double_sided, material.alpha = group.look == "sheet" or nil, group.has_holes and "mask" or nil
  material.translucency, material.rim = organ.translucency, organ.translucency > 0 and 0.25 or 0.6
  if organ.kind == "foliage" then
    -- Its sheets have both faces, unless it is tiny. A rim light would bleach normals that are bent round a crown.
    material.double_sided, material.rim = qualities[quality].reduced_to and material.double_sided, 0.08
  end
  return material
end

---@param group morphogen.OrganGroup
---@param organ table
---@param image morphogen.Image?
---@param quality string
local function complete(group, organ, image, quality)
  group.material, group.meshes, group.stages = material_for(group, organ, image, quality), {}, {}
  for shade = 1, organ.shades do
    for _, copy in ipairs(group.copies) do
      copy.rect = copy.tiles and copy.tiles[shade].rect
    end
    group.meshes[shade] = work.run(core.mesh.assemble(group.copies))
  end
  group.copies, group.vertex_count, group.triangle_count = nil, group.meshes[1]:counts()
end

---A card with as few triangles as will show its bends, since foliage has thousands of them.
---@param card morphogen.Item
---@param detail number
---@return morphogen.Mesh
local function coarse_card(card, detail)
  local fold, is_curved = card.fold + card.cup / 2, card.arch ~= 0 or card.turn ~= 0 or card.twist ~= 0
  local rows = is_curved and math.max(maths.round(2 * detail), 1) or 1
  local columns = fold ~= 0 and detail >= 1 and 2 or 1
  local path = { length = card.length, arch = card.arch, turn = card.turn, twist = card.twist }
  local sine, cosine = maths.sincos(columns > 1 and fold or 0)
  local lists = { positions = {}, normals = {}, uvs = {}, triangles = {} }
  for row = 0, rows do
    local t = row / rows
    local center, turn = core.mesh.blade_frame(path, t)
    for column = 0, columns do
      local v, corner = 2 * column / columns - 1, row * (columns + 1) + column
      local across = rotation.apply(turn, { v * cosine, 0, math.abs(v) * sine })
      tables.append(lists.positions, vector.along(center, across, card.width / 2))
      tables.append(lists.normals, rotation.apply(turn, vector.normalize { -v * sine, 0, cosine }))
      tables.append(lists.uvs, { column / columns, t })
      if row > 0 and column > 0 then
        local below = corner - columns - 1
        tables.append(lists.triangles, { below - 1, below, corner, below - 1, corner, corner - 1 })
      end
    end
  end
  return core.mesh.new(lists)
end

---@param habit morphogen.Habit
---@param foliage morphogen.Foliage
---@param quality string
---@return morphogen.OrganGroup[]
local function gather_foliage(habit, foliage, quality)
  local groups = gather(habit, { foliage.shape }, quality, foliage.definition)
  for _, group in ipairs(groups) do
    for _, copy in ipairs(group.look == "sheet" and group.copies or {}) do
      copy.mesh = copy.item.kind == "card" and coarse_card(copy.item, qualities[quality].parts.detail) or copy.mesh
    end
  end
  return groups
end

---The texture is mirrored both ways, so any paint runs round and along a stem with no seam.
---@param habit morphogen.Habit
---@param organ morphogen.Organ
---@param quality string
---@param threads? integer
---@return morphogen.Material
local function bark_of(habit, organ, quality, threads)
  local texels = qualities[quality].parts.texels
  local width, height = math.ceil(BARK_TEXELS[1] * texels), math.ceil(BARK_TEXELS[2] * texels)
  local image = work.run(core.image.blank(width, height))
  paint.apply(image, organ.stem.paint, {
    palette = habit.palette,
    threads = threads,
    definition = organ.definition,
    rect = { 0, 0, width, height },
    across = { "v", -1, 1 },
    down = { "t", 0, 1 },
  })
  local material = finish.material(nil, image)
  material.name, material.wrap, material.rim = organ.name or organ.module, "mirror", 0.25
  material.roughness = maths.mix(0.75, 0.15, organ.gloss)
  return material
end

---@param habit morphogen.Habit
---@param quality string
---@param threads? integer
---@return morphogen.OrganMeshes
function organ_meshes.of(habit, quality, threads)
  if habit.organ_meshes[quality] then
    return habit.organ_meshes[quality]
  end
  local organs, canvas = organs_with(habit, "shape"), atlas.new()
  local groups = { [SCENERY] = gather(habit, habit.scenery, quality) }
  for _, organ in ipairs(organs) do
    groups[organ] = gather(habit, { organ.shape }, quality, organ.definition)
  end
  for _, foliage in ipairs(habit.foliage) do
    groups[foliage] = gather_foliage(habit, foliage, quality)
  end
  organs = tables.append(tables.joined(organs, habit.foliage), { SCENERY })
  for _, organ in ipairs(organs) do
    for _, group in ipairs(groups[organ]) do
      add_tiles(group, organ, canvas, qualities[quality].parts.texels)
    end
  end
  local image = #canvas.tiles > 0 and canvas:paint { palette = habit.palette, threads = threads } or nil
  for _, organ in ipairs(organs) do
    for _, group in ipairs(groups[organ]) do
      complete(group, organ, image, quality)
    end
    add_stages(habit, organ, groups[organ], quality)
  end
  local stems, barks = organs_with(habit, "stem"), {}
  for _, organ in ipairs(stems) do
    barks[organ] = bark_of(habit, organ, quality, threads)
  end
  habit.organ_meshes[quality] = { groups = groups, scenery = groups[SCENERY], stems = stems, barks = barks }
  return habit.organ_meshes[quality]
end

---The names of an organ's blend shapes: "fold" for a blend of one stage, and "roll_1", "roll_2"... for more.
---@param organ morphogen.Organ
---@return string[]
function organ_meshes.target_names(organ)
  local names = {}
  for _, blend in ipairs(organ.blends) do
    for stage = 1, #blend.stages do
      names[#names + 1] = #blend.stages == 1 and blend.name or ("%s_%d"):format(blend.name, stage)
    end
  end
  return names
end

return organ_meshes
