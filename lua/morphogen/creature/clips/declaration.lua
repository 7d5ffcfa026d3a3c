-- The fields of a clip, as a body, a repertoire or a mood declares them. They have no defaults, so that one clip can
-- be laid over another; the solver fills in what is left.
local checks = require "morphogen.creature.sculpt.checks"
local curve = require "morphogen.creature.curve"
local schema = require "morphogen.support.schema"
local tables = require "morphogen.support.tables"

local declaration = {}

declaration.MAX_CLIPS, declaration.MAX_FRAMES = 32, 240

---The kinds of body for which a shared clip may differ.
declaration.VARIANTS = { "biped", "many_legged", "legless", "floating" }

local optional = schema.optional
local CURVE = optional(checks.pausing(curve.shape))
local SHARE = schema.number(0, 1)

---@param names string[]
---@param others? table<string, morphogen.Schema>
---@return morphogen.Schema
local function curves(names, others)
  local fields = tables.merged(others or {})
  for _, name in ipairs(names) do
    fields[name] = CURVE
  end
  return schema.record(fields)
end

declaration.JOINTS = schema.map(curves { "pitch", "yaw", "roll", "level" })

declaration.LIMBS = schema.map(curves({ "up", "back", "out", "twist" }, {
  lag = optional(schema.number(-4, 4)),
  curl = optional(SHARE),
  trail = optional(schema.number(0, 4)),
}))

declaration.FACE = schema.map(CURVE)

local GAIT = schema.record {
  style = optional(schema.choice { "walk", "trot", "gallop", "hop" }),
  stride = optional(schema.number(0, 4)),
  contact = optional(schema.number(0.1, 0.9)),
  lift = optional(schema.number(0, 2)),
  curl = optional(schema.number(-90, 90)),
  cycles = optional(schema.integer(1, 16)),
  phases = optional(schema.map(SHARE)),
}

local UNDULATION = schema.record {
  degrees = optional(schema.number(0, 70)),
  waves = optional(schema.number(0.1, 4)),
  front = optional(SHARE),
}

---All but its name.
declaration.FIELDS = {
  like = optional(schema.string),
  duration = optional(schema.number(0.05, 60)),
  frames = optional(schema.integer(2, declaration.MAX_FRAMES)),
  loop = optional(schema.boolean),
  events = optional(schema.map(schema.list(SHARE, 0, 32))),
  speed = optional(schema.number(0, 100)),
  turn = optional(schema.number(-720, 720)),
  gait = optional(GAIT),
  undulation = optional(UNDULATION),
  trunk = optional(curves { "rear", "front", "pitch", "sway", "surge", "rise", "seat", "lie", "squash", "stretch" }),
  joints = optional(declaration.JOINTS),
  feet = optional(schema.map(curves { "x", "y", "z", "pitch", "yaw" })),
  limbs = optional(declaration.LIMBS),
  parts = optional(schema.string),
  face = optional(declaration.FACE),
}

return declaration
