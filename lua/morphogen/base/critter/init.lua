species "critter" { doc = "A soft, big-eyed pet on four short legs.", body = include "body.lua" }

include "color.lua"
include "pattern.lua"
include "material.lua"
include "face/init.lua"
include "parts/init.lua"
include "archetypes.lua"
