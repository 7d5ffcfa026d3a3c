-- The ranges that tags had in release 0.1, where they have moved since. `vet` still accepts the pets drawn from them,
-- and a tag goes back to them if a mod overrides its chromosome with the genes of that release.
local face = {
  axolotl = {
    mouth = { "cat", "anchor" },
    mouthWidth = { 1.15, 1.32 },
    muzzleLength = { -0.7, -0.5 },
    nose = { "dot", "kitten" },
  },
  bunny = { mouthOpen = { 0.4, 0.9 }, muzzleLength = { -0.3, 0 }, muzzleWidth = { 0.95, 1.05 } },
  cub = { brows = { "dots", "none" }, muzzleLength = { -0.1, 0.2 } },
  doe = { muzzleLength = { 0.3, 0.7 }, muzzleWidth = { 0.82, 0.92 } },
  dragon = { muzzleLength = { 0.5, 0.9 }, nose = "dot" },
  fox = { muzzleLength = { 0.8, 1.2 }, muzzleWidth = { 0.82, 0.92 } },
  hamster = { muzzleLength = { -0.4, -0.1 }, muzzleWidth = { 0.8, 0.92 } },
  kitten = { muzzleLength = { -0.5, -0.2 } },
  koala = { muzzleLength = { -0.5, -0.2 } },
  owlet = { nose = "beak", noseSize = { 0.92, 1.1 } },
  panda = { muzzleLength = { -0.1, 0.2 } },
  piglet = {},
  puppy = { muzzleLength = { 0.6, 1 }, noseSize = { 0.92, 1.1 } },
  starry = {},
  sweetheart = {},
  teddy = { muzzleLength = { 0.2, 0.5 } },
}

-- These genes are newer than that release, so a child of its pets has their defaults, whatever its tag.
for _, ranges in pairs(face) do
  ranges.cheekTufts, ranges.jowls, ranges.muzzleBridge, ranges.figure = 0, 0, 0, "usual"
end

local plumage = {
  bib = {
    plumeArch = { 20, 35 },
    plumeColor = "plumage",
    plumeKind = "petal",
    plumeLength = { 0.06, 0.07 },
    plumeRows = 3,
  },
  crest = { plumeKind = "petal", plumeLength = { 0.08, 0.105 }, plumeWidth = { 0.42, 0.52 } },
  fleece = { plumeColor = { "belly", "plumage" } },
  mane = {
    plumeColor = { "plumage", "marking" },
    plumeJitter = { 0, 0.08 },
    plumeKind = "petal",
    plumeRows = { 2, 3 },
  },
  mohawk = { plumeKind = "petal" },
  quills = { plumeColor = { "marking", "plumage" }, plumeKind = "petal" },
  ruff = {
    plumeColor = "plumage",
    plumeCount = { 12, 14 },
    plumeJitter = { 0, 0.08 },
    plumeKind = "petal",
    plumeLength = { 0.066, 0.076 },
    plumeRows = { 2, 3 },
    plumeShift = { -14, 14 },
  },
  skirt = { plumeColor = "plumage", plumeKind = "petal", plumeLength = { 0.078, 0.09 }, plumeWidth = { 0.66, 0.76 } },
  wings = { plumeColor = { "belly", "plumage" }, plumeKind = "petal", plumeLength = { 0.19, 0.22 } },
}

return { face = face, plumage = plumage }
