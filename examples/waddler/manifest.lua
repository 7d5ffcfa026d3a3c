-- A second species, whose bodies, skeleton and clips come from Blender. ../blender/waddler.py makes its models.
--
--   morphogen hatch waddler --mod examples/waddler -o waddler.glb -o waddler.png
return {
  name = "waddler",
  version = "1.0.0",
  files = { "body.lua", "colors.lua", "face.lua", "parts.lua" },
}
