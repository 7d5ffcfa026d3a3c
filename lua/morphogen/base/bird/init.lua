local sharing = include "../common/sharing.lua"

species "bird" { doc = "A round songbird.", body = include "body.lua" }

sharing.coat "bird"

include "build.lua"
include "beak.lua"
include "wings.lua"
include "feathers.lua"
include "feet.lua"
include "archetypes.lua"
