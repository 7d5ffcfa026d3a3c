-- The source of bodies that content sculpts from shapes. It meshes the adult once, and moves that mesh for the rest.
local ages = require "morphogen.creature.ages"
local anatomy = require "morphogen.creature.sculpt.anatomy"
local core = require "morphogen.core"
local declaration = require "morphogen.creature.sculpt.declaration"
local problems = require "morphogen.support.problems"
local qualities = require "morphogen.support.qualities"
local rotation = require "morphogen.support.rotation"
local solver = require "morphogen.creature.sculpt.solver"
local subdivide = require "morphogen.creature.sculpt.subdivide"
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"
local vector = require "morphogen.support.vector"
local work = require "morphogen.support.work"

local sculpt = {}

-- How many cells away a shape still affects the skin weights of a vertex.
local WEIGHT_REACH = 2.2

-- Texels for charts that face +X, -X, +Y, -Y, +Z and -Z. The front is looked at most, and the underside least.
local DENSITIES = { 1, 1, 0.9, 0.7, 1.35, 0.85 }

-- The radius of the finer skin round the nose, as a share of the nose's distance from the centre of the head.
local MUZZLE_REACH = 0.42

---A mesh with a vertex for each socket, to be moved as the skin is.
---@param body morphogen.BodyFields
---@return morphogen.Mesh
local function socket_points(body)
  local positions = {}
  for _, socket in ipairs(body.sockets) do
    table.move(socket.position, 1, 3, #positions + 1, positions)
  end
  return core.mesh.new { positions = positions, triangles = {} }
end

---A face may stretch the skin round the socket `nose` into a snout, so that skin gets smaller triangles.
---@param adult morphogen.Anatomy
---@param solid table
---@param mesh morphogen.Mesh
---@return morphogen.Mesh? nil for a body that cannot wear a snout
local function refine_muzzle(adult, solid, mesh)
  local body, places = adult.body, {}
  for _, socket in ipairs(body.sockets) do
    places[socket.name] = anatomy.follow(adult.bones[socket.joint], socket.position)
  end
  if not (places.head and places.nose) then
    return nil
  end
  local reach = MUZZLE_REACH * vector.distance(places.head, places.nose)
  -- Jaws hang below the nose.
  local divided <close> = subdivide(mesh, vector.along(places.nose, { 0, -1, -0.5 }, reach / 3), reach)
  return work.run(core.body.refit_to_solid(divided, solid, solid, body.cell))
end

---@param species morphogen.Definition
---@param adult morphogen.Anatomy
---@param solid table
---@param options { quality: string, threads: integer }
---@return morphogen.Mesh with UVs
local function mesh_adult(species, adult, solid, options)
  local quality = qualities[options.quality]
  local meshing = core.body.mesh_solid(solid, species.body.cell * quality.cell)
  if not meshing then
    problems.fail(species, "body.cell", "the body is too many cells across; use a larger cell")
  end
  local welded <close> = work.run(meshing, options.threads)
  if welded:counts() == 0 then
    problems.fail(species, "body.shapes", "nothing is left above y = 0; raise the shapes, or use a smaller cell")
  end
  local refined <close> = refine_muzzle(adult, solid, welded)
  return work.run(core.body.unwrap(refined or welded, DENSITIES, quality.gutter / quality.coat))
    or problems.fail(species, "body.shapes", "the surface is too intricate to unwrap; use fewer or smoother shapes")
end

---@param grown { mesh: morphogen.Mesh, solid: table, leaders: morphogen.Grid }
---@param solid table
---@param body morphogen.BodyFields
---@param threads integer
---@return morphogen.Mesh
local function refit(grown, solid, body, threads)
  local reach = anatomy.REFIT_REACH * body.cell
  return work.run(core.body.refit_to_solid(grown.mesh, grown.solid, solid, reach, grown.leaders), threads)
end

---The adult is what is meshed, so that its neck and legs have even triangles. The template's `mesh` is that mesh
---carried back to the body as it is sculpted, which is the frame that paint and offsets are written in.
---@param world morphogen.World
---@param species morphogen.Definition
---@param options { quality: string, threads: integer }
---@return morphogen.Template
function sculpt.template(world, species, options)
  local body = species.body
  local sculpted = anatomy.new(body, nil, {})
  local joints, numbers = anatomy.joints(sculpted), {}
  for i, joint in ipairs(joints) do
    numbers[joint.name] = i - 1
  end
  work.pause()
  local solid, adult = anatomy.solid(sculpted, numbers), anatomy.new(body, ages.NUMBERS.adult, {})
  local grown = { solid = anatomy.solid(adult, numbers), joints = anatomy.joints(adult) }
  grown.mesh = mesh_adult(species, adult, grown.solid, options)
  local occlusion = work.run(core.body.skin_weights(grown.mesh, grown.solid, WEIGHT_REACH * body.cell), options.threads)
  grown.leaders = work.run(core.body.find_twins(grown.mesh, body.cell / 256))
  local points = work.run(core.body.refit_to_solid(socket_points(body), solid, solid, body.cell))
  local sockets = {}
  for _, socket in ipairs(body.sockets) do
    sockets[socket.name] = { position = socket.position, normal = socket.skin or nil }
  end
  return {
    mesh = body.ages.adult and refit(grown, solid, body, options.threads) or grown.mesh,
    grown = grown,
    occlusion = occlusion,
    joints = joints,
    body = body,
    numbers = numbers,
    solid = solid,
    sockets = sockets,
    socket_points = points,
    adult_points = points:lists().positions,
    movement = solver.prepare(world, species, adult, grown.mesh),
  }
end

---@param template morphogen.Template
---@param age number
---@param items morphogen.Proportions[]
---@return morphogen.Anatomy
local function anatomy_of(template, age, items)
  for _, item in ipairs(items) do
    declaration.check_proportions(template.body, item, "proportions", function(path, problem)
      local like = item.definition and item.definition.like
      local remedy = like and (". %s needs that name; give it to a joint, a group or a shape of the body"):format(like)
      problems.fail(item.definition, path, problem .. (remedy or ""))
    end)
  end
  return anatomy.new(template.body, age, items)
end

---The measures that chromosomes read as `context.body`.
---@param template morphogen.Template
---@param age number
---@param items morphogen.Proportions[]
---@return table
function sculpt.measure(template, age, items)
  local body, individual = template.body, anatomy_of(template, age, items)
  local root, height = individual.bones[body.joints[1].name], 0
  for _, shape in ipairs(body.shapes) do
    local from, to, radii = anatomy.place_shape(individual, shape)
    height = math.max(height, from[2] + radii[to and 1 or 2], to and to[2] + radii[2] or 0)
  end
  return {
    height = height,
    shapes = tables.set_of(body.shapes, "name"),
    keys = tables.set_of(text.sorted_keys(body.keys)),
    head = anatomy.scale_of(individual.bones[body.head] or root),
    trunk = anatomy.scale_of(body.trunk and individual.bones[body.trunk.rear] or root),
  }
end

---@param list number[]
---@param index integer
---@return morphogen.Vector
local function point_at(list, index)
  return tables.slice(list, 3 * index - 2, 3 * index)
end

---@param template morphogen.Template
---@param individual morphogen.Anatomy
---@param moved table the lists of the sockets' points on this individual's skin
---@return table<string, morphogen.Socket>
local function place_sockets(template, individual, moved)
  local sockets = {}
  for i, socket in ipairs(template.body.sockets) do
    local bone = individual.bones[socket.joint]
    sockets[socket.name] = {
      position = socket.skin and point_at(moved.positions, i) or anatomy.follow(bone, socket.position),
      normal = socket.skin and point_at(moved.normals, i) or nil,
      adult = socket.skin and point_at(template.adult_points, i) or socket.position,
      rotation = rotation.NONE,
      scale = anatomy.scale_of(bone),
      joint = anatomy.sided(individual, socket.joint, "_left"),
      mirror_joint = socket.mirror and anatomy.sided(individual, socket.joint, "_right") or nil,
    }
  end
  return sockets
end

---@param template morphogen.Template
---@param age number
---@param items morphogen.Proportions[]
---@param threads integer
---@return morphogen.BodyForm
function sculpt.fit(template, age, items, threads)
  local individual = anatomy_of(template, age, items)
  work.pause()
  local solid, reach = anatomy.solid(individual, template.numbers), anatomy.REFIT_REACH * template.body.cell
  local points <close> = work.run(core.body.refit_to_solid(template.socket_points, template.solid, solid, reach))
  return {
    mesh = refit(template.grown, solid, template.body, threads),
    joints = anatomy.joints(individual),
    sockets = place_sockets(template, individual, points:lists()),
    anatomy = individual,
  }
end

---@param template morphogen.Template
---@param fitted morphogen.BodyForm
---@return morphogen.BodyClips
function sculpt.clips(template, fitted)
  return solver.clips(template.movement, fitted)
end

return sculpt
