-- Finds where a creature's parts run into each other, or into the floor, while its clips play.
local batch = require "morphogen.parts.batch"
local core = require "morphogen.core"
local gait = require "spec.helpers.gait"
local instances = require "morphogen.scene.instances"
local scenes = require "morphogen.scene"
local text = require "morphogen.support.text"
local vector = require "morphogen.support.vector"
local work = require "morphogen.support.work"

local contact = {}

local MOMENTS = 13 -- shares no factor with any motion's count of cycles

-- Builds a genome, and returns the model and a skinned mesh for the parts of each chromosome.
local function build_apart(genome, options)
  local new, copies = batch.new, {}
  batch.new = function(...)
    local pieces = new(...)
    local add = pieces.add
    function pieces.add(self, piece, node, root, copy)
      local owner = root.item.chromosome
      if owner then
        copies[owner] = copies[owner] or {}
        table.insert(copies[owner], copy)
      end
      return add(self, piece, node, root, copy)
    end
    return pieces
  end
  local ok, model, message = pcall(genome.build, genome, options)
  batch.new = new
  assert(ok and model, message or model)
  local meshes = {}
  for owner, list in pairs(copies) do
    meshes[owner] = work.run(core.mesh.assemble(list))
  end
  return model, meshes
end

-- Each contact at each moment of the named clips, as { clip, time, what = "ears x horns", crossings } or { ..., what =
-- "tail x floor", depth }, where the depth is in metres.
function contact.during_clips(genome, options, names)
  local model <close>, meshes = build_apart(genome, options)
  local scene, owners, found = model.scene, text.sorted_keys(meshes), {}
  for _, name in ipairs(names) do
    local clip = scenes.clip(scene, name, "contact")
    for moment = 0, MOMENTS - 1 do
      local time, posed = clip.duration * moment / MOMENTS, {}
      local matrices = instances.list(scene, clip, time)[1].matrices
      for i, owner in ipairs(owners) do
        posed[i] = work.run(core.mesh.flatten { { mesh = meshes[owner], matrices = matrices, skinned = true } })
        local depth = -posed[i]:bounds()[2]
        found[#found + 1] = depth > 0 and { clip = clip.name, time = time, what = owner .. " x floor", depth = depth }
          or nil
      end
      for _, pair in ipairs(select(2, work.run(core.mesh.crossings(posed)))) do
        local what = owners[pair[1]] .. " x " .. owners[pair[2]]
        found[#found + 1] = { clip = clip.name, time = time, what = what, crossings = pair[3] }
      end
    end
  end
  return found
end

function contact.flatten(instance)
  return work.run(core.mesh.flatten { instance })
end

-- How far a point is under the skin, or less than 0 if it is outside.
local function depth_under(surface, point)
  local nearest, normal = surface:nearest(point)
  return vector.dot(vector.subtract(nearest, point), normal)
end

-- The skin's normals can mislead in a crease, so this confirms that there is skin on every side of a point.
function contact.is_enclosed(skin, point)
  for _, way in ipairs { { 0, 1, 0 }, { 1, 0, 0 }, { -1, 0, 0 }, { 0, 0, 1 }, { 0, 0, -1 } } do
    if not core.mesh.raycast(skin, point, way) then
      return false
    end
  end
  return true
end

local function part_name(primitive, triangle)
  for _, range in ipairs(primitive.parts) do
    if triangle <= range.last then
      return range.name
    end
  end
end

-- For each primitive of the parts, some of its vertices that stand clear of the skin at rest, with their parts' names.
local function sample_parts(list, height, count)
  local surface <close> = core.mesh.surface(list[1].mesh)
  local samples = {}
  for number, instance in ipairs(list) do
    local triangles = instance.primitive.parts and instance.mesh:lists().triangles or {}
    for corner = 1, #triangles, 3 * math.max(#triangles // (3 * count), 1) do
      if depth_under(surface, (core.mesh.vertex_at(instance.mesh, triangles[corner]))) < -0.02 * height then
        samples[number] = samples[number] or {}
        samples[number][triangles[corner]] = part_name(instance.primitive, corner // 3 + 1)
      end
    end
  end
  return samples
end

-- Measures on the skinned meshes, and knows nothing of how clips are solved. For `floor` and `body` it gives the
-- deepest that a part goes into that in any clip, as { depth, where }. Depths are shares of the body's height.
function contact.deepest(model, moments)
  local scene, worst = model.scene, { floor = { depth = 0 }, body = { depth = 0 } }
  local at_rest = instances.list(scene)
  local height = select(2, at_rest[1].mesh:bounds())[2]
  local samples = sample_parts(at_rest, height, 60)
  for _, clip in ipairs(gait.clips(model)) do
    for moment = 1, moments do
      local time = clip.duration * (moment - 0.37) / moments
      local list = instances.list(scene, clip, time)
      local function note(what, depth, part)
        if depth / height > worst[what].depth then
          worst[what] = { depth = depth / height, where = ("%s in %s at %.2f s"):format(part, clip.name, time) }
        end
      end
      local skin <close> = contact.flatten(list[1])
      local surface <close> = core.mesh.surface(skin)
      for number, vertices in pairs(samples) do
        local posed <close> = contact.flatten(list[number])
        note("floor", math.min(at_rest[number].mesh:bounds()[2], 0) - posed:bounds()[2], "a part")
        for vertex, part in pairs(vertices) do
          local point = core.mesh.vertex_at(posed, vertex)
          local depth = depth_under(surface, point)
          note("body", depth > worst.body.depth * height and contact.is_enclosed(skin, point) and depth or 0, part)
        end
      end
    end
  end
  return worst
end

return contact
