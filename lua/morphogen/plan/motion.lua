-- The word `motion`: how the bones of a named part sway in the body's clips.
local placement = require "morphogen.plan.placement"
local schema = require "morphogen.support.schema"

local optional = schema.optional

return {
  shape = schema.record {
    part = schema.string,
    clips = optional(schema.list(schema.string, 1, 64)),
    axis = placement.point,
    degrees = placement.curl,
    hold = placement.curl,
    wave = optional(schema.choice { "sine", "flick" }, "sine"),
    cycles = optional(schema.integer(1, 16), 1),
    phase = optional(schema.number(-1, 1), 0),
    lag = optional(schema.number(-4, 4), 0),
    alternate = optional(schema.number(-1, 1), 0),
  },
}
