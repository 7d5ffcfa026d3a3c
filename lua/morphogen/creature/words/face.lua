-- face { eyes, nose, mouth, shapes, resting, paint }: features that are laid on the head's skin. Lengths are the metres
-- of the body as it is sculpted.
local color = require "morphogen.support.color"
local expression = require "morphogen.creature.face.expression"
local paint = require "morphogen.formula.paint"
local schema = require "morphogen.support.schema"
local tables = require "morphogen.support.tables"

local face = {}

local function number(low, high, default)
  return schema.optional(schema.number(low, high), default)
end

local SIZE, POINT = schema.numbers(2, 0.0001, 10), schema.numbers(3, -10, 10)
local ANGLE = number(-120, 120, 0)

local EYES = schema.record {
  position = POINT, -- of the +X eye, from the socket `head`
  facing = schema.optional(POINT, { 0, 0, 1 }),
  size = SIZE,
  square = number(-0.3, 0.5, 0),
  tilt = number(-0.5, 0.5, 0),
  lower = number(0.4, 1.3, 1),
  lid = number(0.04, 0.4, 0.14),
  lashes = schema.optional(schema.integer(0, 4), 0),
  lash_length = number(0.05, 1, 0.35),
  inward = number(-0.3, 0.3, 0.09),
  paint = paint.shape,
}

local NOSE = schema.record {
  size = SIZE,
  depth = number(0, 10, 0.008),
  raise = number(-1, 1, 0),
  taper = number(-0.7, 0.7, 0),
  flat = schema.optional(schema.boolean, false),
  pout = schema.optional(schema.boolean, false),
  apart = number(0, 1, 0),
  beak = schema.optional(schema.record { point = number(0, 1, 1), hook = number(-1, 1, 0) }),
  paint = schema.optional(paint.shape, "nose"),
}

local TEETH = schema.record {
  along = number(0, 1, 0),
  count = schema.optional(schema.integer(1, 8), 1),
  size = SIZE,
  point = number(0, 1, 0),
  single = schema.optional(schema.boolean, false),
  color = schema.optional(color.shape, { 0.99, 0.005, 90 }),
}

local MOUTH = schema.record {
  width = schema.number(0.0001, 10),
  drop = schema.number(0.0001, 10),
  height = number(0.0001, 10),
  wrap = number(0.0001, 100),
  curl = number(0, 1, 1),
  rise = number(-0.5, 1, 0.1),
  line = number(0.00001, 1, 0.003),
  stem = schema.optional(schema.boolean, true),
  gape = number(0.0001, 10, 0.02),
  open = number(0, 1, 0),
  teeth = schema.optional(TEETH),
  paint = schema.optional(paint.shape, "mouth"),
}

local SHAPE = schema.record {
  center = schema.optional(POINT),
  from = schema.optional(POINT),
  to = schema.optional(POINT),
  radii = schema.list(schema.number(0.0001, 10), 2, 3),
  blend = number(0, 10, 0),
  mirror = schema.optional(schema.boolean, false),
}

local POSE = schema.optional(schema.map(schema.record { pitch = ANGLE, yaw = ANGLE, roll = ANGLE }))

face.shape = schema.record {
  eyes = schema.optional(EYES),
  nose = schema.optional(NOSE),
  mouth = schema.optional(MOUTH),
  shapes = schema.optional(schema.list(SHAPE, 0, 16)),
  resting = schema.optional(schema.record(tables.merged(expression.fields, { pose = POSE }))),
  ink = schema.optional(color.shape),
  brow_color = schema.optional(color.shape),
  paint = schema.optional(paint.shape),
}

return face
