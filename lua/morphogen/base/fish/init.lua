local sharing = include "../common/sharing.lua"

species "fish" { doc = "A plump fish that swims in the air.", body = include "body.lua" }

sharing.coat "fish"
sharing.smooth_face "fish"

include "build.lua"
include "fins.lua"
include "archetypes.lua"
