-- Builds the word `face`: patches draped over the head's skin, one texture for them all, and their morph targets.
local beak = require "morphogen.creature.face.beak"
local brow = require "morphogen.creature.face.brow"
local core = require "morphogen.core"
local drape = require "morphogen.creature.face.drape"
local expression = require "morphogen.creature.face.expression"
local eye = require "morphogen.creature.face.eye"
local mouth = require "morphogen.creature.face.mouth"
local nose = require "morphogen.creature.face.nose"
local pout = require "morphogen.creature.face.pout"
local problems = require "morphogen.support.problems"
local qualities = require "morphogen.support.qualities"
local sign = require "morphogen.creature.face.sign"
local snout = require "morphogen.creature.face.snout"
local tables = require "morphogen.support.tables"
local texture = require "morphogen.creature.face.texture"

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

local FEATURES = { "eyes", "nose", "mouth", "shapes", "resting", "ink", "brow_color", "paint" }

local SIDE_NAMES = { [1] = "left", [-1] = "right" }

-- How far an eye's window reaches, in its half-sizes, so that brows and tears lie inside.
local EYE_REACH = 1.95

-- A face with less detail has no triangles to spare for the signs of moods. Its eyes and lips are also lifted further
-- from the skin, which their large triangles would cut through.
local COARSE, COARSE_EYE_LIFT, COARSE_LIP_LIFT = 0.5, 1.5, 3

-- A wrapped mouth curls under the jaw from this share of the way down from the nose to the lips.
local WRAP_FOOT = 0.8

-- Room for a usual face at medium quality, because a mesh with many targets is slow to grow.
local FACE_VERTICES, LID_VERTICES = 900, 220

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

---@param laying morphogen.FaceLaying
local function add_eyes(laying)
  local body, made, detail, eyes = laying.body, laying.made, laying.detail, laying.features.eyes.value
  local socket, size = need_socket(body, "head", laying.features.eyes), math.max(eyes.size[1], eyes.size[2])
  local scale = { eyes.size[1], eyes.size[2], detail < COARSE and COARSE_EYE_LIFT * size or size }
  local pieces = eye.pieces(eyes, laying.resting.eyes, made.moods, detail)
  table.insert(pieces, brow.piece(laying.resting.brows, made.moods, detail))
  made.lids = core.body.blank_skinned_mesh(#made.moods.targets, math.ceil(LID_VERTICES * detail))
  for side = 1, -1, -2 do
    local lying, floating = sign.pieces(detail < COARSE and {} or made.moods.signs, SIDE_NAMES[side])
    local window = { offset = eyes.position, side = side, scale = scale, shear = eyes.tilt, radius = size }
    -- Floating signs face ahead, so that they can be read from either side.
    if floating[1] then
      drape(made, body, socket, window, floating)
    end
    window.facing, window.smooth, window.radius = eyes.facing, true, math.max(EYE_REACH, 1.25 + eyes.lash_length) * size
    drape(made, body, socket, window, tables.joined(pieces, lying))
  end
end

---@param laying morphogen.FaceLaying
---@param socket morphogen.Socket
---@param lips morphogen.MouthFields
---@param raise number
local function add_mouth(laying, socket, lips, raise)
  local rest, morphs = expression.mouth_morphs(laying.resting.mouth, lips.open, laying.made.moods)
  drape(laying.made, laying.body, socket, {
    offset = { 0, raise, 0 },
    side = 1,
    radius = math.max(1.6 * lips.width, lips.drop + 2.1 * lips.gape),
    wrap = lips.wrap,
    wrap_foot = -WRAP_FOOT * lips.drop,
    scale = { 1, 1, laying.detail < COARSE and COARSE_LIP_LIFT or 1 },
  }, mouth.pieces(lips, rest, morphs, laying.detail))
end

---@param tip morphogen.NoseFields
---@return number radius of the window that it lies in
local function reach_of(tip)
  return math.max(1.5 * tip.size[1], 1.15 * tip.size[2])
end

---@param laying morphogen.FaceLaying
---@param socket morphogen.Socket
---@param tip morphogen.NoseFields
local function add_nose(laying, socket, tip)
  local pieces, scale = { nose.piece(tip, laying.detail) }, { tip.size[1], tip.size[2], tip.depth }
  for side = 1, tip.apart > 0 and -1 or 1, -2 do
    local window = { offset = { tip.apart, tip.raise, 0 }, side = side, radius = reach_of(tip), scale = scale }
    drape(laying.made, laying.body, socket, window, pieces)
  end
end

---A beak or a pout is both the nose and the mouth.
---@param laying morphogen.FaceLaying
---@param socket morphogen.Socket
---@param tip morphogen.NoseFields
---@param open number
local function add_beak_or_pout(laying, socket, tip, open)
  local rest, morphs = expression.mouth_morphs(laying.resting.mouth, open, laying.made.moods)
  local pieces = (tip.beak and beak or pout).pieces(tip, rest, morphs, laying.detail)
  drape(laying.made, laying.body, socket, { offset = { 0, tip.raise, 0 }, side = 1, radius = reach_of(tip) }, pieces)
end

---@param laying morphogen.FaceLaying
local function add_nose_and_mouth(laying)
  local features = laying.features
  local socket = need_socket(laying.body, "nose", features.nose or features.mouth)
  local tip, lips = features.nose and features.nose.value, features.mouth and features.mouth.value
  if tip and (tip.beak or tip.pout) then
    return add_beak_or_pout(laying, socket, tip, lips and lips.open or 0)
  end
  if lips then
    add_mouth(laying, socket, lips, tip and tip.raise or 0)
  end
  if tip then
    add_nose(laying, socket, tip)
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
