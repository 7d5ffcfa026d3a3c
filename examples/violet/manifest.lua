-- A plant and a grammar whose leaf and flower are rigged models from Blender. ../blender/violet.py makes them.
--
--   morphogen grow violet --mod examples/violet -o violet.png
--   morphogen grow garland --mod examples/violet -o garland.png
return {
  name = "violet",
  version = "1.0.0",
  files = { "violet.lua", "garland.lua" },
}
