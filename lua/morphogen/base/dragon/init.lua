local sharing = include "../common/sharing.lua"

species "dragon" { doc = "A pot-bellied little dragon that stands on two legs.", body = include "body.lua" }

sharing.coat "dragon"

include "build.lua"
include "head.lua"
include "ears.lua"
include "wings.lua"
include "spines.lua"
include "archetypes.lua"
