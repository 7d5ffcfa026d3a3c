-- Draws every pattern tag, flat and on a critter, to build/coats.png or a given path. Run it as draw_masks.lua is run.
local mg = require "morphogen"

local SIZE = 200
local PLAIN = { ears = "cat", tail = "cat", horns = "none", plumage = "none", material = "matte" }

local sheet = { size = SIZE, columns = 10 }
for seed, tag in ipairs(mg.list("tag", "critter.pattern")) do
  local genome = mg.species("critter"):random { seed = seed, tags = PLAIN }
  local model = assert(genome:with({ tags = { pattern = tag.short }, seed = seed }):build())
  sheet[#sheet + 1] = { image = assert(mg.pattern(tag.short):render { seed = 1, size = SIZE }), label = tag.short }
  sheet[#sheet + 1] = { model = model, label = tag.short }
end
assert(mg.sheet(sheet):save(arg[1] or "build/coats.png"))
