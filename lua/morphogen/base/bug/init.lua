local sharing = include "../common/sharing.lua"

species "bug" { doc = "A bee, a butterfly or a beetle, on six legs.", body = include "body.lua" }

sharing.coat "bug"
sharing.smooth_face "bug"

include "build.lua"
include "wings.lua"
include "antennae.lua"
include "shell.lua"
include "archetypes.lua"
