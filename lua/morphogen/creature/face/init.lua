-- Builds the word `face`: patches draped over the head's skin, one texture for them all, and their morph targets.
local beak = require "morphogen.creature.face.beak"
local brow = require "morphogen.creature.face.brow"
local core = require "morphogen.core"
local expression = require "morphogen.creature.face.expression"
local eye = require "morphogen.creature.face.eye"
local mouth = require "morphogen.creature.face.mouth"
local nose = require "morphogen.creature.face.nose"
local pout = require "morphogen.creature.face.pout"
local problems = require "morphogen.support.problems"
local qualities = require "morphogen.support.qualities"
local rotation = require "morphogen.support.rotation"
local sign = require "morphogen.creature.face.sign"
local snout = require "morphogen.creature.face.snout"
local tables = require "morphogen.support.tables"
local texture = require "morphogen.creature.face.texture"
local vector = require "morphogen.support.vector"
local work = require "morphogen.support.work"

local face = {}

---One field of the word, with the definition to blame for it.
---@alias morphogen.FaceFeature { value: any, definition: morphogen.Definition }
---@alias morphogen.FaceFeatures table<string, morphogen.FaceFeature>

---@class morphogen.Face
---@field geometry morphogen.Mesh
---@field material morphogen.Material
---@field lids? morphogen.Mesh to be drawn with the coat's material
---@field moods morphogen.Moods
---@field pose? table<string, { pitch: number, yaw: number, roll: number }> by joint, added to the species' portrait

---A face while it is laid.
---@class morphogen.FaceLaying
---@field body morphogen.BodyForm
---@field features morphogen.FaceFeatures
---@field resting table the resting look, with nothing missing
---@field detail number
---@field made morphogen.Face

---The square of skin that pieces are laid on, in a socket's frame. See core/body/drape.h.
---@class morphogen.FaceWindow
---@field offset morphogen.Vector
---@field facing morphogen.Vector
---@field side 1|-1 mirrored when -1
---@field radius number
---@field wrap? number
---@field smooth? boolean

local FEATURES = { "eyes", "nose", "mouth", "shapes", "resting", "ink", "brow_color", "paint" }

-- The morph targets that depend on the side, for the +X side and the -X side.
local SIDED = {
  [1] = { blink = "blink_left", look_out = "look_left", look_in = "look_right" },
  [-1] = { blink = "blink_right", look_out = "look_right", look_in = "look_left" },
}
local SIDE_NAMES = { [1] = "left", [-1] = "right" }

-- How far an eye's window reaches, in its half-sizes, so that brows and tears lie inside.
local EYE_REACH = 1.95

-- A face with less detail has no triangles to spare for the signs of moods. Its eyes and lips are also lifted further
-- from the skin, which their large triangles would cut through.
local COARSE, COARSE_EYE_LIFT, COARSE_LIP_LIFT = 0.5, 1.5, 3

-- Room for a usual face at medium quality, because a mesh with many targets is slow to grow.
local FACE_VERTICES, LID_VERTICES = 900, 220

local FORWARD = { 0, 0, 1 }

---The features of all the `face` words in a plan. A later one replaces an earlier one of its kind.
---@param items morphogen.Item[]
---@return morphogen.FaceFeatures
function face.gather(items)
  local features = {}
  for _, item in ipairs(items) do
    for _, name in ipairs(FEATURES) do
      features[name] = item[name] and { value = item[name], definition = item.definition } or features[name]
    end
  end
  return features
end

---@param body morphogen.BodyForm
---@param name string
---@param feature morphogen.FaceFeature
---@return morphogen.Socket
local function need_socket(body, name, feature)
  if not body.sockets[name] then
    local advice = body.socket_advice and body.socket_advice(name) or ""
    local problem = ('the body has no socket "%s"; add one to the species%s'):format(name, advice)
    problems.fail(feature.definition, "face", problem)
  end
  return body.sockets[name]
end

---Drapes pieces over the skin that lies under a window on a socket.
---@param laying morphogen.FaceLaying
---@param socket morphogen.Socket
---@param window morphogen.FaceWindow
---@param pieces morphogen.FacePiece[]
local function drape(laying, socket, window, pieces)
  local made, joint = laying.made, 0
  for i, candidate in ipairs(laying.body.joints) do
    joint = candidate.name == socket.joint and i - 1 or joint
  end
  local are_all_rigid, is_any_skin = true, false
  for _, piece in ipairs(pieces) do
    are_all_rigid, is_any_skin = are_all_rigid and piece.rigid or false, is_any_skin or piece.of_skin or false
  end
  local outward = vector.normalize(window.facing, FORWARD)
  local up = vector.perpendicular({ 0, 1, 0 }, outward)
  local function turned(direction)
    return rotation.apply(socket.rotation, vector.multiply(direction, { window.side, 1, 1 }))
  end
  local relief <close> = work.run(core.body.relief(laying.body.mesh, {
    origin = vector.along(socket.position, turned(window.offset), socket.scale),
    across = turned(vector.cross(up, outward)),
    up = turned(up),
    outward = turned(outward),
    scale = socket.scale,
    radius = window.radius,
    wrap = window.wrap,
    smooth = window.smooth,
    only_middle = are_all_rigid and not (is_any_skin or window.smooth),
    with_skin = is_any_skin,
  }))
  for _, piece in ipairs(pieces) do
    local morphs = {}
    for i, morph in ipairs(piece.morphs) do
      local slot = made.moods.slots[SIDED[window.side][morph.name] or morph.name]
      morphs[3 * i - 2], morphs[3 * i - 1], morphs[3 * i] = slot, morph.from, morph.to
    end
    piece.joint = joint
    core.body.drape(piece.of_skin and made.lids or made.geometry, relief, piece.mesh, piece, morphs)
    work.pause()
  end
end

---@param laying morphogen.FaceLaying
local function add_eyes(laying)
  local eyes, moods = laying.features.eyes.value, laying.made.moods
  local socket, size = need_socket(laying.body, "head", laying.features.eyes), math.max(eyes.size[1], eyes.size[2])
  local radius = math.max(EYE_REACH, 1.25 + eyes.lash_length) * size
  local is_coarse = laying.detail < COARSE
  laying.made.lids = core.body.blank_skinned_mesh(#moods.targets, math.ceil(LID_VERTICES * laying.detail))
  for _, side in ipairs { 1, -1 } do
    local pieces = eye.pieces(eyes, laying.resting.eyes, moods, laying.detail)
    -- The catch-lights are on the same side in both eyes.
    pieces[1].uv_mirror = side == -1 and texture.TILES.eyes.left + texture.TILES.eyes.width / 2 or nil
    pieces[#pieces + 1] = brow.piece(laying.resting.brows, moods, laying.detail)
    local floating = {}
    for _, given in ipairs(is_coarse and {} or moods.signs) do
      if given.side == "both" or given.side == SIDE_NAMES[side] then
        table.insert(given.floats and floating or pieces, sign.piece(given, moods))
      end
    end
    for _, piece in ipairs(tables.joined(pieces, floating)) do
      piece.scale, piece.shear = { eyes.size[1], eyes.size[2], is_coarse and COARSE_EYE_LIFT * size or size }, eyes.tilt
    end
    local window = { offset = eyes.position, facing = eyes.facing, side = side, radius = radius, smooth = true }
    drape(laying, socket, window, pieces)
    -- Floating signs face ahead, so that they can be read from either side.
    drape(laying, socket, { offset = eyes.position, facing = FORWARD, side = side, radius = size }, floating)
  end
end

---@param laying morphogen.FaceLaying
---@param socket morphogen.Socket
---@param lips morphogen.MouthFields
---@param raise number
local function add_mouth(laying, socket, lips, raise)
  local rest, morphs = mouth.poses(laying.resting.mouth, lips.open, laying.made.moods)
  local radius = math.max(1.6 * lips.width, lips.drop + 2.1 * lips.gape)
  local pieces = mouth.pieces(lips, rest, morphs, laying.detail)
  for _, piece in ipairs(laying.detail < COARSE and pieces or {}) do
    piece.scale = vector.multiply(piece.scale or { 1, 1, 1 }, { 1, 1, COARSE_LIP_LIFT })
  end
  local window = { offset = { 0, raise, 0 }, facing = FORWARD, side = 1, radius = radius, wrap = lips.wrap }
  drape(laying, socket, window, pieces)
end

---@param laying morphogen.FaceLaying
---@param socket morphogen.Socket
---@param tip morphogen.NoseFields
---@param pieces morphogen.FacePiece[]
---@param offset morphogen.Vector
---@param side 1|-1
local function add_nose(laying, socket, tip, pieces, offset, side)
  local radius = math.max(1.5 * tip.size[1], 1.15 * tip.size[2])
  drape(laying, socket, { offset = offset, facing = FORWARD, side = side, radius = radius }, pieces)
end

---A beak or a pout is the mouth too, so the lips are left out.
---@param laying morphogen.FaceLaying
local function add_nose_and_mouth(laying)
  local features, detail = laying.features, laying.detail
  local socket = need_socket(laying.body, "nose", features.nose or features.mouth)
  local tip, lips = features.nose and features.nose.value, features.mouth and features.mouth.value
  if tip and (tip.beak or tip.pout) then
    local rest, morphs = mouth.poses(laying.resting.mouth, lips and lips.open or 0, laying.made.moods)
    local pieces = (tip.beak and beak or pout).pieces(tip, rest, morphs, detail)
    add_nose(laying, socket, tip, pieces, { 0, tip.raise, 0 }, 1)
    return
  end
  if lips then
    add_mouth(laying, socket, lips, tip and tip.raise or 0)
  end
  if tip then
    for _, side in ipairs(tip.apart > 0 and { 1, -1 } or { 1 }) do
      add_nose(laying, socket, tip, { nose.piece(tip, detail) }, { tip.apart, tip.raise, 0 }, side)
    end
  end
end

---Raises the face's shapes on the body, and lays its features. Nil for a face that has nothing but paint and shapes.
---@param body morphogen.BodyForm
---@param features morphogen.FaceFeatures
---@param moods morphogen.Moods
---@param options { quality: string, palette: morphogen.Palette, threads: integer }
---@return morphogen.Face?
function face.build(body, features, moods, options)
  local resting = tables.merged(expression.NEUTRAL, features.resting and features.resting.value or {})
  local detail = qualities[options.quality].detail
  local geometry = core.body.blank_skinned_mesh(#moods.targets, math.ceil(FACE_VERTICES * detail))
  local made = { geometry = geometry, moods = moods, pose = resting.pose }
  local laying = { body = body, features = features, resting = resting, detail = detail, made = made }
  -- The eyes go on first, so that their brows and tears do not climb the flanks of a snout.
  if features.eyes then
    add_eyes(laying)
  end
  if features.shapes and features.shapes.value[1] then
    need_socket(body, "head", features.shapes)
    need_socket(body, "nose", features.shapes)
    snout.raise(body, features.shapes, features.eyes and features.eyes.value, options.threads)
  end
  if features.nose or features.mouth then
    add_nose_and_mouth(laying)
  elseif not features.eyes then
    return nil
  end
  -- Mostly unlit, so that the eyes stay bright in shade.
  local image = texture.paint(features, features.eyes and moods.swatches or {}, options)
  made.material = {
    name = "face",
    color = { 0.4, 0.4, 0.4, 1 },
    color_image = image,
    emissive = { 0.6, 0.6, 0.6 },
    emissive_image = image,
    roughness = 0.2,
    specular = 0.12,
  }
  return made
end

return face
