-- Counts the pairs of triangles that cross between one organ and another, away from the crown's base.
local assemble = require "morphogen.plant.assemble"
local core = require "morphogen.core"
local errors = require "morphogen.support.errors"
local organ_meshes = require "morphogen.plant.organ_meshes"
local stances = require "morphogen.plant.stance"
local text = require "morphogen.support.text"
local work = require "morphogen.support.work"

local JOINT = 0.6 -- of the crown's radius: the ball that is left out where two organs are joined
local MOST_ORGANS = 2048 -- as in the kernel, which compares every pair

---@param habit morphogen.Habit
---@param meshes morphogen.OrganMeshes
---@param stance morphogen.Stance
---@param member morphogen.Member
---@return morphogen.Mesh?
local function posed_mesh(habit, meshes, stance, member)
  local organ, weights, mesh = member.organ, stance:looks(member).weights, nil
  for _, group in ipairs(meshes.groups[organ]) do
    mesh = stance.limbs:bend(member.limb, {
      rest = group.meshes[1],
      length = organ_meshes.outlines(habit).organs[organ].length,
      stages = group.stages,
      weights = weights,
      into = mesh,
    })
    work.pause()
  end
  return mesh
end

---Refuses an unknown organ, because a count of 0 for it would be taken to mean that nothing crosses.
---@param habit morphogen.Habit
---@param name string
local function check_organ(habit, name)
  local known = {}
  for _, organ in pairs(habit.nodes) do
    known[organ.name] = true
  end
  if not known[name] then
    errors.raise("crossings: organ: unknown organ %s; %s", text.show(name), text.advice(name, text.sorted_keys(known)))
  end
end

---Whether one grows from the other, or both from one stem.
---@param stance morphogen.Stance
---@param a morphogen.Member
---@param b morphogen.Member a later one
---@return boolean
local function are_joined(stance, a, b)
  return b.parent == a.limb or a.parent == b.parent and stance:member(a.parent).organ.shape ~= nil
end

---@param habit morphogen.Habit
---@param state morphogen.PlantState
---@param options { quality: string, organ: string?, radius: number }
---@return integer total
---@return { [1]: integer, [2]: integer, count: integer }[] pairs of node ids
return function(habit, state, options)
  if options.organ then
    check_organ(habit, options.organ)
  end
  local meshes = organ_meshes.of(habit, options.quality)
  local stance <close> = stances.of(habit, state)
  local limbs, all = stance.limbs, stance:members()
  assemble.check_size(meshes, all)
  local posed, members = { center = limbs:frame(1, 0), radius = options.radius }, {}
  for _, member in ipairs(all) do
    local name = member.organ.name
    if name and name == (options.organ or name) and assemble.is_drawn(stance, member) then
      local mesh = posed_mesh(habit, meshes, stance, member)
      posed[#posed + 1], members[#members + 1] = mesh, mesh and member
    end
  end
  if #posed > MOST_ORGANS then
    local advice = options.organ and "" or "; give `organ` to count one kind at a time"
    errors.fail("too_large", "crossings: there are %d organs, and the limit is %d%s", #posed, MOST_ORGANS, advice)
  end

  local total, found = 0, {}
  for _, pair in ipairs(select(2, work.run(core.mesh.crossings(posed)))) do
    local a, b, count = members[pair[1]], members[pair[2]], pair[3]
    if are_joined(stance, a, b) then
      local joint = { posed[pair[1]], posed[pair[2]], center = limbs:frame(b.limb, 0), radius = options.radius * JOINT }
      count = math.min(count, (work.run(core.mesh.crossings(joint))))
    end
    if count > 0 then
      total = total + count
      found[#found + 1] = { a.id, b.id, count = count }
    end
  end
  return total, found
end
