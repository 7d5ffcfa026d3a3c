-- Declares the chromosomes that the dragon, the bird, the fish and the bug have in common.
local declare_trim = include "trim.lua"

local sharing = {}

---The critter's colours, patterns and materials, and a trim to go with them.
---@param species string
function sharing.coat(species)
  for _, name in ipairs { "color", "pattern", "material" } do
    chromosome(species .. "." .. name) { like = "critter." .. name }
  end
  declare_trim(species)
end

---The critter's face for a smooth, noseless head.
---@param species string
function sharing.smooth_face(species)
  chromosome(species .. ".face") { like = "critter.face", except = { "pug", "teddy" }, weights = { guppy = 2 } }
end

return sharing
