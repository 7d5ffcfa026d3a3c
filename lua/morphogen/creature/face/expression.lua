-- An expression is what the eyes, brows and mouth do: in a mood, or in one individual's resting look.
-- Heights are in an eye's half-heights above its centre, and a positive tilt raises the end that is nearer the nose.
local schema = require "morphogen.support.schema"
local tables = require "morphogen.support.tables"

local expression = {}

---@class morphogen.EyePose
---@field upper number the height of the upper lid's edge
---@field lower number
---@field tilt number degrees
---@field arch number how far the ends of the upper lid's edge lie below its middle
---@field shut boolean the lower lid meets the upper one
---@field height number stretches the whole eye
---@field iris number scales the iris and the pupil
---@field out number the gaze, away from the nose
---@field up number
---@field raised? number lifts the lids off the eye

---@class morphogen.BrowPose
---@field height number
---@field tilt number
---@field arch number
---@field length number from the middle to one end
---@field weight number its thickness; at 0 there is no brow

---@class morphogen.MouthPose
---@field smile number from -1, a frown, to 1
---@field width number a factor
---@field round number from 0 to 1
---@field open? number in gapes; as at rest when missing

---@class morphogen.Expression
---@field eyes? morphogen.EyePose
---@field brows? morphogen.BrowPose
---@field mouth? morphogen.MouthPose

local function number(low, high, default)
  return schema.optional(schema.number(low, high), default)
end

local EYES = schema.record {
  upper = number(-0.8, 2, 2),
  lower = number(-2, 0.5, -2),
  tilt = number(-45, 45, 0),
  arch = number(-0.8, 0.8, 0.15),
  shut = schema.optional(schema.boolean, false),
  height = number(0.7, 1.25, 1),
  iris = number(0.4, 1.1, 1),
  out = number(-1, 1, 0),
  up = number(-1, 1, 0),
}

local BROWS = schema.record {
  height = number(0.5, 1.7, 1.42),
  tilt = number(-45, 45, 6),
  arch = number(-1, 1, 0.4),
  length = number(0.1, 0.8, 0.48),
  weight = number(0, 0.5, 0.15),
}

local MOUTH = schema.record {
  smile = number(-1, 1, 0),
  width = number(0.3, 1.6, 1),
  round = number(0, 1, 0),
  open = number(0, 2),
}

expression.fields = { eyes = schema.optional(EYES), brows = schema.optional(BROWS), mouth = schema.optional(MOUTH) }

expression.MOUTH_FIELDS = { "smile", "width", "round", "open" }

---Open eyes, no brows, and the mouth as the word `face` draws it.
---@type { eyes: morphogen.EyePose, brows: morphogen.BrowPose, mouth: morphogen.MouthPose }
expression.NEUTRAL = {
  eyes = schema.argument(EYES, {}, "eyes"),
  brows = schema.argument(BROWS, { weight = 0 }, "brows"),
  mouth = schema.argument(MOUTH, {}, "mouth"),
}

---How a mouth or a beak rests, and how it moves from there.
---@param resting morphogen.MouthPose
---@param open number at rest, unless the pose says
---@param moods morphogen.Mood[]
---@return morphogen.MouthPose rest
---@return morphogen.Morph[]
function expression.mouth_morphs(resting, open, moods)
  local rest = tables.merged({ open = open }, resting)
  local morphs = {
    { name = "open", to = tables.merged(rest, { open = math.max(rest.open, 1) }) },
    { name = "smile", to = tables.merged(rest, { smile = 1 }) },
  }
  for _, mood in ipairs(moods) do
    morphs[#morphs + 1] = mood.mouth and { name = mood.name, to = tables.merged(rest, mood.mouth) }
  end
  return rest, morphs
end

return expression
