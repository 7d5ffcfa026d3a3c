-- Meshes the parts of a plant that have no shape of their own for each module: its stems, and the foliage on them.
local budgets = require "morphogen.plant.budget"
local color = require "morphogen.support.color"
local core = require "morphogen.core"
local errors = require "morphogen.support.errors"
local organ_meshes = require "morphogen.plant.organ_meshes"
local problems = require "morphogen.support.problems"
local qualities = require "morphogen.support.qualities"
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"
local work = require "morphogen.support.work"

local canopy = {}

local FOLIAGE_SHARE = 0.76 -- the most of a budget that foliage takes
local WOOD_DETAIL = 0.9
local WOOD_TRIES = 3
local BARE_SURPLUS = 4

---@class morphogen.CanopyWork
---@field habit morphogen.Habit
---@field stance morphogen.Stance
---@field meshes morphogen.OrganMeshes
---@field quality string
---@field joints? integer[] by limb

---Its source is the organ of a stem, or a group of foliage.
---@alias morphogen.CanopyPrimitive { geometry: morphogen.Mesh, material: morphogen.Material, source: table }

---The core's list of where leaves stand.
---@class morphogen.Leaves

---@class morphogen.PlacedFoliage
---@field foliage morphogen.Foliage
---@field leaves morphogen.Leaves
---@field count integer

---Finds where every leaf stands. Throws a failure if there are too many.
---@param habit morphogen.Habit
---@param stance morphogen.Stance
---@return morphogen.PlacedFoliage[] those kinds of which there are any
function canopy.place(habit, stance)
  local placed, outlines = {}, organ_meshes.outlines(habit).organs
  for _, foliage in ipairs(habit.foliage) do
    local task, leaves = core.plant.leaves(stance.core, {
      symbol = habit.program.symbols.ids[foliage.module],
      count = foliage.count_program,
      leaf = foliage.leaf_program,
      reads = foliage.reads,
      salt = core.random.key(foliage.name),
      length = outlines[foliage].length,
      width = 2 * outlines[foliage].radius,
    })
    local count = work.run(task)
      or errors.fail("too_large", "the foliage %s has too many leaves; lower its count", text.show(foliage.name))
    placed[#placed + 1] = count > 0 and { foliage = foliage, leaves = leaves, count = count } or nil
  end
  return placed
end

---@param palette morphogen.Palette
---@param values? morphogen.Color[]
---@param item morphogen.Item to blame
---@param field string
---@return number[] flat
local function linear(palette, values, item, field)
  local flat, path = {}, ("%s.%s.%s"):format(item.kind, item.module, field)
  for _, value in ipairs(values or {}) do
    local resolved, problem = color.resolve(value, palette)
    tables.append(flat, color.linear(resolved or problems.fail(item.definition, path, problem --[[@as string]])))
  end
  return flat
end

---@param job morphogen.CanopyWork
---@param budget number triangles
---@return morphogen.CanopyPrimitive[]
local function mesh_foliage(job, budget)
  local placed, kinds, wanted, primitives = canopy.place(job.habit, job.stance), {}, 0, {}
  local is_tiny = qualities[job.quality].reduced_to ~= nil
  for i, kind in ipairs(placed) do
    kinds[i] = kind.leaves
    for _, group in ipairs(job.meshes.groups[kind.foliage]) do
      local faces = group.look == "sheet" and not is_tiny and 2 or 1
      wanted = wanted + kind.count * group.triangle_count * faces
    end
  end
  if #kinds > 0 then
    work.run(core.plant.crown(table.unpack(kinds)))
  end
  local share = math.min(1, budget / math.max(wanted, 1))
  for _, kind in ipairs(placed) do
    local leaves <close>, foliage = kind.leaves, kind.foliage
    if is_tiny then
      work.run(core.plant.clump(leaves, math.ceil(share * kind.count)))
    end
    for _, group in ipairs(job.meshes.groups[foliage]) do
      local task, geometry = core.plant.foliage(job.stance.core, {
        leaves = leaves,
        shades = group.meshes,
        share = is_tiny and 1 or share,
        rounding = foliage.rounding,
        gloom = linear(job.habit.palette, foliage.gloom, foliage, "gloom"),
        is_sheet = group.look == "sheet",
        is_single = is_tiny,
        joints = job.joints,
      })
      work.run(task)
      primitives[#primitives + 1] = { geometry = geometry, material = group.material, source = group }
    end
  end
  return primitives
end

---@param job morphogen.CanopyWork
---@param organ morphogen.Organ
---@param budget number triangles
---@return morphogen.Mesh
local function mesh_stems(job, organ, budget)
  local fields = {
    symbol = job.habit.program.symbols.ids[organ.module],
    tints = linear(job.habit.palette, organ.stem.tints, organ, "stem.tints"),
    flare = organ.stem.flare,
    bark_length = organ.stem.tile,
    detail = WOOD_DETAIL * qualities[job.quality].parts.detail,
    budget = math.floor(budget),
    joints = job.joints,
  }
  -- The core only estimates what its tubes will take, so it is asked again if they took too much.
  local geometry
  for try = 1, WOOD_TRIES do
    local task, mesh = core.plant.wood(job.stance.core, fields)
    if not work.run(task) then
      errors.fail("too_large", "the stems need too many vertices; try a lower quality")
    end
    local _, triangles = mesh:counts()
    geometry = mesh
    if triangles <= budget or try == WOOD_TRIES then
      break
    end
    fields.budget = math.floor(0.9 * fields.budget * budget / triangles)
    mesh:close()
  end
  return geometry
end

---@param primitives morphogen.CanopyPrimitive[]
---@return integer
local function triangles_in(primitives)
  local total = 0
  for _, primitive in ipairs(primitives) do
    total = total + select(2, primitive.geometry:counts())
  end
  return total
end

---The stems and then the foliage. They keep to the quality's budget by leaving out twigs and thinning the leaves.
---@param job morphogen.CanopyWork
---@param spent integer the triangles of the rest of the plant
---@return morphogen.CanopyPrimitive[]
function canopy.mesh(job, spent)
  local allowed = budgets.triangles(job.habit, job.quality)
  local budget, stems = math.max(allowed - spent, allowed / 2), {}
  local foliage = mesh_foliage(job, FOLIAGE_SHARE * budget)
  local bareness = math.max(1 - triangles_in(foliage) / (FOLIAGE_SHARE * budget), 0)
  budget = budget - triangles_in(foliage)
  if qualities[job.quality].reduced_to then
    -- A bare tree's outline is its twigs, and reducing the model keeps more of them than leaving some out here would.
    budget = budget * (1 + BARE_SURPLUS * bareness)
  end
  for i, organ in ipairs(job.meshes.stems) do
    local geometry = mesh_stems(job, organ, math.max(budget, 0) / (#job.meshes.stems - i + 1))
    stems[i] = { geometry = geometry, material = job.meshes.barks[organ], source = organ }
    budget = budget - select(2, geometry:counts())
  end
  return tables.append(stems, foliage)
end

return canopy
