-- The chromosomes of parts.
include "ears.lua"
include "horns.lua"
include "tail.lua"
include "plumage.lua"
