-- The built-in patterns. They share five dials, which the critter's genes turn:
--   weight    thin markings to bold ones
--   spacing   crowded to sparse
--   warp      regular to wobbly
--   vigor     the feed rate of a reaction; in a placed pattern, the size of one of its features
--   balance   the kill rate; or the size of another
include "spots.lua"
include "stripes.lua"
include "nets.lua"
include "drawn.lua"
include "woven.lua"
include "automata.lua"
include "placed.lua"
