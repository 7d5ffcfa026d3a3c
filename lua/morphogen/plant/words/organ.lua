-- The word `organ`: what one module of a plant's grammar looks like, and how it moves as it lives. See docs/plants.md.
local color = require "morphogen.support.color"
local formula = require "morphogen.formula"
local paint = require "morphogen.formula.paint"
local placement = require "morphogen.parts.placement"
local plan = require "morphogen.parts.plan"
local schema = require "morphogen.support.schema"

local optional = schema.optional

local organ = {}

organ.MAX_BONES = 24

local MAX_SHADES = 12
local MAX_BLENDS, MAX_STAGES = 8, 16

---What each field of a pose is when the organ leaves it out.
organ.REST = {
  along = 1,
  azimuth = 0,
  out = 0,
  lift = 0,
  lean = 0,
  upright = 0,
  level = 0,
  seek = 0,
  turn = 0,
  scale = 1,
  size = 1,
  length = 1,
  width = 1,
  arch = 0,
  bias = 1,
  twist = 0,
  stiff = 0,
  shade = 0,
  ripe = 1,
  cover = 0,
}

local POSE = {}
for name in pairs(organ.REST) do
  POSE[name] = optional(formula.shape)
end

organ.pose = optional(schema.record(POSE), {})

organ.shades = optional(schema.integer(1, MAX_SHADES), 1)

local BLEND = schema.record {
  name = schema.string,
  amount = formula.shape,
  once = optional(schema.boolean),
  stages = schema.either(schema.list(plan.part, 1, MAX_STAGES), schema.integer(1, MAX_STAGES)),
}

local CUTTING = schema.record {
  sprouts = optional(schema.either(schema.string, schema.boolean)),
  lasts = optional(schema.number(1, 3650)),
  pose = organ.pose,
}

local STEM = schema.record {
  length = placement.size,
  radius = placement.size,
  paint = optional(paint.shape, { 0.5, 0.06, 55 }),
  tile = optional(placement.size, 1),
  tints = optional(schema.list(color.shape, 1, MAX_SHADES)),
  flare = optional(schema.number(0, 2), 0),
}

local FIELDS = schema.record {
  module = schema.string,
  name = optional(schema.either(schema.string, schema.boolean)),
  shape = optional(plan.part),
  stem = optional(STEM),
  aim = optional(schema.string),
  carries = optional(schema.boolean),
  let = optional(schema.map(formula.shape), {}),
  pose = organ.pose,
  blends = optional(schema.list(BLEND, 0, MAX_BLENDS), {}),
  bones = optional(schema.integer(0, organ.MAX_BONES), 0),
  sway = optional(schema.number(0, 45), 0),
  settle = optional(schema.numbers(2, 0, 10)),
  shades = organ.shades,
  gloss = optional(schema.number(0, 1), 0.1),
  translucency = optional(schema.number(0, 1), 0),
  scar = optional(schema.either(schema.string, schema.boolean)),
  seeds = optional(schema.integer(1, 100)),
  cutting = optional(CUTTING, {}),
}

organ.shape = {
  expected = FIELDS.expected,
  names = FIELDS.names,
  accepts = FIELDS.accepts,
  clean = function(value, path, report)
    local fields = schema.check(FIELDS, value, path, report)
    if fields.stem and fields.shape then
      report(schema.path(path, "stem"), "an organ has a stem or a shape, and not both")
    elseif fields.stem and fields.carries == false then
      report(schema.path(path, "carries"), "a stem always carries what follows it")
    elseif fields.aim and fields.settle then
      report(schema.path(path, "settle"), "an organ that is aimed keeps its direction, so it cannot settle")
    elseif fields.aim and not (fields.stem or fields.shape or fields.carries) then
      report(schema.path(path, "aim"), "there is nothing to aim; give the organ a stem or a shape")
    end
    return fields
  end,
}

return organ
