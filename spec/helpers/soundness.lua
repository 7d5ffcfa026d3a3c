-- Finds what would make a model look broken: NaN, flipped or degenerate triangles, holes, floating parts, bad weights.
local core = require "morphogen.core"
local instances = require "morphogen.scene.instances"
local keyframes = require "spec.helpers.keyframes"
local vector = require "morphogen.support.vector"
local work = require "morphogen.support.work"

local soundness = {}

local SMALLEST_AREA = 1e-13 -- square metres
local FLIPPED = -0.2 -- the cosine between a face and the mean of its normals
local GAP = 0.002 -- metres between pieces that count as touching

local function point(positions, vertex)
  return { positions[vertex * 3 + 1], positions[vertex * 3 + 2], positions[vertex * 3 + 3] }
end

local function show(position)
  return ("(%.3f, %.3f, %.3f)"):format(table.unpack(position))
end

local function check_finite(values, what, report)
  local sum = 0
  for i = 1, #values do
    sum = sum + values[i]
  end
  if sum - sum ~= 0 then
    report("has NaN or infinity in its %s", what)
  end
  return sum - sum == 0
end

local function check_vertices(lists, joint_count, report)
  local normals, weights, joints = lists.normals, lists.weights, lists.joints
  for vertex = 0, #normals // 3 - 1 do
    local x, y, z = normals[vertex * 3 + 1], normals[vertex * 3 + 2], normals[vertex * 3 + 3]
    if math.abs(x * x + y * y + z * z - 1) > 0.01 then
      report("has a normal that is not a unit vector at %s", show(point(lists.positions, vertex)))
    end
    local total = joint_count and 0 or 1
    for slot = vertex * 4 + 1, joint_count and weights and vertex * 4 + 4 or 0 do
      total = total + weights[slot]
      if weights[slot] < 0 or weights[slot] > 0 and joints[slot] >= joint_count then
        report("has a negative weight or an unknown joint at %s", show(point(lists.positions, vertex)))
      end
    end
    if math.abs(total - 1) > 1e-3 then
      report("has weights that do not sum to 1 at %s", show(point(lists.positions, vertex)))
    end
  end
end

local function check_triangles(lists, report)
  local p, n, triangles = lists.positions, lists.normals, lists.triangles
  for i = 1, #triangles, 3 do
    local a, b, c = triangles[i] * 3, triangles[i + 1] * 3, triangles[i + 2] * 3
    local ux, uy, uz = p[b + 1] - p[a + 1], p[b + 2] - p[a + 2], p[b + 3] - p[a + 3]
    local vx, vy, vz = p[c + 1] - p[a + 1], p[c + 2] - p[a + 2], p[c + 3] - p[a + 3]
    local x, y, z = uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx
    local size = math.sqrt(x * x + y * y + z * z)
    local along = x * (n[a + 1] + n[b + 1] + n[c + 1]) + y * (n[a + 2] + n[b + 2] + n[c + 2])
    along = along + z * (n[a + 3] + n[b + 3] + n[c + 3])
    if size < 2 * SMALLEST_AREA then
      report("has a degenerate triangle at %s", show(point(p, triangles[i])))
    elseif along < 3 * FLIPPED * size then
      report("has a flipped triangle at %s", show(point(p, triangles[i])))
    end
  end
end

-- The triangles, with each vertex replaced by the first at its position, so that UV seams close.
local function welded(lists)
  local p, first_at, twins, triangles = lists.positions, {}, {}, {}
  for vertex = 0, #p // 3 - 1 do
    local key = string.pack("fff", p[vertex * 3 + 1] + 0.0, p[vertex * 3 + 2] + 0.0, p[vertex * 3 + 3] + 0.0)
    first_at[key] = first_at[key] or vertex
    twins[vertex] = first_at[key]
  end
  for i, vertex in ipairs(lists.triangles) do
    triangles[i] = twins[vertex]
  end
  return triangles
end

-- In a closed surface each edge is walked once in each direction.
local function check_closed(lists, triangles, report)
  local walks = {}
  for i, from in ipairs(triangles) do
    local edge = from << 32 | triangles[i % 3 == 0 and i - 2 or i + 1]
    walks[edge] = (walks[edge] or 0) + 1
  end
  for i, from in ipairs(triangles) do
    if walks[triangles[i % 3 == 0 and i - 2 or i + 1] << 32 | from] ~= 1 then
      report("is open or pinched at %s", show(point(lists.positions, from)))
    end
  end
end

local function find(parents, item)
  while parents[item] do
    parents[item] = parents[parents[item]] or parents[item]
    item = parents[item]
  end
  return item
end

local function unite(parents, a, b)
  a, b = find(parents, a), find(parents, b)
  if a ~= b then
    parents[math.max(a, b)] = math.min(a, b)
  end
end

-- Appends each connected piece of a mesh to `pieces`.
local function split(lists, triangles, name, pieces)
  local parents, by_root, numbers = {}, {}, {}
  for i = 1, #triangles, 3 do
    unite(parents, triangles[i], triangles[i + 1])
    unite(parents, triangles[i], triangles[i + 2])
  end
  for _, vertex in ipairs(triangles) do
    local root = find(parents, vertex)
    local piece = by_root[root]
    if not piece then
      piece = { name = name, positions = {}, normals = {}, triangles = {} }
      by_root[root], pieces[#pieces + 1] = piece, piece
    end
    if not numbers[vertex] then
      numbers[vertex] = #piece.positions // 3
      table.move(lists.positions, vertex * 3 + 1, vertex * 3 + 3, #piece.positions + 1, piece.positions)
      table.move(lists.normals, vertex * 3 + 1, vertex * 3 + 3, #piece.normals + 1, piece.normals)
    end
    piece.triangles[#piece.triangles + 1] = numbers[vertex]
  end
end

local function is_near_box(position, piece, gap)
  for axis = 1, 3 do
    if position[axis] < piece.low[axis] - gap or position[axis] > piece.high[axis] + gap then
      return false
    end
  end
  return true
end

-- Whether a vertex of one piece lies on the other, or just behind its surface, as all of a buried piece does.
local function rests_on(piece, ground, gap)
  ground.surface = ground.surface or core.mesh.surface(ground.mesh)
  for vertex = 0, #piece.positions // 3 - 1 do
    local position = point(piece.positions, vertex)
    if is_near_box(position, ground, gap) then
      local nearest, normal = ground.surface:nearest(position)
      local away = vector.subtract(position, nearest)
      local distance = vector.length(away)
      if distance <= gap or vector.dot(away, normal) < -0.7 * distance then
        return true
      end
    end
  end
  return false
end

local function check_attached(pieces, gap, problems)
  local meshes, parents, largest = {}, {}, 1
  for i, piece in ipairs(pieces) do
    piece.mesh = core.mesh.new(piece)
    piece.low, piece.high = piece.mesh:bounds()
    meshes[i] = piece.mesh
    largest = #piece.triangles > #pieces[largest].triangles and i or largest
  end
  for _, pair in ipairs(select(2, work.run(core.mesh.crossings(meshes)))) do
    unite(parents, pair[1], pair[2])
  end
  for i, piece in ipairs(pieces) do
    for j, other in ipairs(pieces) do
      local is_loose = find(parents, i) ~= find(parents, largest) and find(parents, i) ~= find(parents, j)
      if is_loose and (rests_on(piece, other, gap) or #other.positions < 3000 and rests_on(other, piece, gap)) then
        unite(parents, i, j)
      end
    end
  end
  for i, piece in ipairs(pieces) do
    if find(parents, i) == i and i ~= find(parents, largest) then
      problems[#problems + 1] = ("%s has a floating piece at %s"):format(piece.name, show(point(piece.positions, 0)))
    end
  end
end

-- Keeps the first problem of each kind, with a count of the others.
local function reporter(name, problems)
  local kinds = {}
  return function(template, detail)
    local kind = kinds[template] or { place = #problems + 1, count = 0, line = name .. " " .. template:format(detail) }
    kinds[template], kind.count = kind, kind.count + 1
    problems[kind.place] = kind.count == 1 and kind.line or ("%s, and %d more"):format(kind.line, kind.count - 1)
  end
end

local function check_stored(scene, instance, report)
  local lists = instance.mesh:lists()
  local is_finite = check_finite(lists.positions, "positions", report)
  for _, name in ipairs { "normals", "uvs", "colors", "weights" } do
    is_finite = check_finite(lists[name] or {}, name, report) and is_finite
  end
  for _, target in ipairs(lists.targets) do
    check_finite(target, "targets", report)
  end
  local skin = scene.skins[scene.nodes[instance.node].skin]
  check_vertices(lists, skin and #skin.joints, report)
  return is_finite
end

-- Lists what is wrong with a model at rest, a line each. Primitives are named "mesh/material". Options:
--   closed    a Lua pattern for the names of the primitives that must have no holes
--   floating  false to allow pieces that touch nothing
--   gap       how far apart, in metres, two pieces may be and still touch
function soundness.problems(model, options)
  options = options or {}
  local scene, problems, pieces = model.scene, {}, {}
  for _, instance in ipairs(instances.list(scene)) do
    local mesh, material = scene.meshes[scene.nodes[instance.node].mesh], scene.materials[instance.primitive.material]
    local name = ("%s/%s"):format(mesh.name or "", material and material.name or "")
    local report = reporter(name, problems)
    if check_stored(scene, instance, report) then
      local baked <close> = work.run(core.mesh.flatten { instance })
      local lists = baked:lists()
      local triangles = welded(lists)
      check_triangles(lists, report)
      if options.closed and name:find(options.closed) then
        check_closed(lists, triangles, report)
      end
      if options.floating ~= false then
        split(lists, triangles, name, pieces)
      end
    end
  end
  if #pieces > 1 then
    check_attached(pieces, options.gap or GAP, problems)
  end
  for _, clip in ipairs(scene.clips) do
    for _, track in ipairs(clip.tracks) do
      check_finite(keyframes(track), track.path, reporter("clip " .. clip.name, problems))
    end
  end
  return problems
end

-- The same for bare meshes.
function soundness.mesh_problems(meshes, options)
  local primitives = {}
  for i, mesh in ipairs(meshes) do
    primitives[i] = { geometry = mesh }
  end
  local scene = { nodes = { { mesh = 1 } }, meshes = { { name = "mesh", primitives = primitives } } }
  return soundness.problems(require("morphogen.model").new(scene), options)
end

return soundness
