-- The Hilbert curve in three dimensions, from figure 1.19 of The Algorithmic Beauty of Plants. It is one tube.
local rainbow = {}
for i = 1, 128 do
  rainbow[i] = { 0.78, 0.14, i * 2.5 }
end

grammar "hilbert" {
  axiom = "A",
  rules = {
    "A -> B-F+CFC+F-D&F^D-F+&&CFC+F+B//",
    "B -> A&F^CFB^F^D^^-F-D^|F^B|FC^F^A//",
    "C -> |D^|F^B-F+C^F^A&&FA&F^C+F+B^F^D//",
    "D -> |CFB-F+B|FA&F^A&&FB-F+B|FC//",
  },
  interpret = { "A -> '" }, -- takes the next colour
  steps = 3,
  angle = 90,
  width = 0.4,
  colors = rainbow,
  view = { yaw = -32, pitch = 24, backdrop = { 0.95, 0.025, 90 } },
}
