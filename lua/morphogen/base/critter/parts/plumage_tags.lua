-- The kinds of plumage. Nearly a third of all critters have none.
local shared = include "shared.lua"

local former = include("../former.lua").plumage
local plumage = shared.tags_of("critter.plumage", nil, former)

tag "critter.plumage.none" { doc = "No plumage.", weight = 4.8, genes = { plumeRegion = "none" } }

tag "critter.plumage.ruff" {
  doc = "A collar of soft fur.",
  weight = 1.2,
  former = former.ruff,
  genes = {
    plumeRegion = "neck",
    plumeKind = "fur",
    plumeColor = { "belly", "tint" },
    plumeJitter = { 0.1, 0.2 },
    plumeRows = 2,
    plumeCount = { 10, 11 },
    plumeLength = { 0.074, 0.082 },
    plumePoint = { 0.5, 0.95 },
    plumeWidth = { 0.86, 0.98 },
    plumeLift = { 4, 12 },
    plumeShift = { -6, 6 },
  },
}
plumage("boa", "uncommon", 1, "A collar of banded feathers.") {
  plumeRegion = "neck",
  plumeKind = "feather",
  plumeColor = { "shade", "marking" },
  plumeCount = { 14, 16 },
  plumeLength = { 0.064, 0.072 },
  plumeWidth = { 0.66, 0.76 },
  plumePoint = { 0, 0.6 },
  plumeLift = { 0, 8 },
}
plumage("leaves", "uncommon", 1, "A collar of leaves.") {
  plumeRegion = "neck",
  plumeKind = "leaf",
  plumeCount = { 10, 12 },
  plumeLength = { 0.066, 0.076 },
  plumeJitter = { 0.1, 0.25 },
  plumeShift = { -14, 14 },
}
plumage("armor", "uncommon", 2, "A pangolin's overlapping plates.") {
  plumeRegion = "back",
  plumeKind = "scale",
  plumeColor = { "shade", "marking" },
  plumeRows = 3,
  plumeCount = { 12, 13 },
  plumeLength = { 0.066, 0.074 },
  plumeWidth = { 0.92, 1.02 },
  plumePoint = { 0.1, 0.7 },
  plumeLift = { -2, 4 },
}
plumage("tufts", "uncommon", 0, "A lynx's furry cheeks.") {
  plumeRegion = "cheeks",
  plumeKind = "fur",
  plumeColor = { "coat", "tint", "belly" },
  plumeCount = { 13, 15 },
  plumeLength = { 0.064, 0.074 },
  plumeWidth = { 0.8, 0.9 },
  plumePlump = { 0.6, 0.8 },
  plumeArch = { -5, 10 },
}
plumage("bib", "uncommon", 0, "A fluffy chest.") {
  plumeRegion = "chest",
  plumeKind = "fur",
  plumeColor = "belly",
  plumeCount = { 10, 12 },
  plumeLength = { 0.068, 0.076 },
  plumeArch = { 5, 15 },
  plumePoint = { 0.6, 1 },
  plumeTip = { 0.6, 0.9 },
  plumeLift = { 6, 14 },
  plumeRows = 2,
  plumeWidth = { 0.85, 0.95 },
}
plumage("crest", "common", 0, "A fan of feathers on the crown.") {
  plumeRegion = "crest",
  plumeKind = "feather",
  plumeColor = { "shade", "marking", "plumage" },
  plumeRows = 1,
  plumeCount = { 12, 14 },
  plumeLength = { 0.09, 0.112 },
  plumeWidth = { 0.46, 0.54 },
  plumePoint = { 0, 0.5 },
  plumeArch = { -25, 10 },
  plumePlump = { 0.5, 0.6 },
}
plumage("mane", "common", 0, "A lion's mane round the face.") {
  plumeRegion = "mane",
  plumeKind = "fur",
  plumeJitter = { 0.05, 0.15 },
  plumeCount = { 13, 15 },
  plumeLength = { 0.08, 0.092 },
  plumeWidth = { 0.8, 0.92 },
  plumePlump = { 0.42, 0.52 },
  plumeArch = { -15, 10 },
  plumeColor = { "shade", "marking", "tint" },
  plumeRows = 3,
  plumePoint = { 0.6, 1 },
}
plumage("skirt", "uncommon", 0, "A skirt of leaves or feathers round the hips.") {
  plumeRegion = "skirt",
  plumeKind = { "leaf", "feather" },
  plumeColor = { "tint", "shade" },
  plumeCount = { 13, 15 },
  plumeLength = { 0.074, 0.082 },
  plumeWidth = { 0.76, 0.86 },
  plumePlump = { 0.28, 0.34 },
  plumePoint = { 0.3, 0.8 },
  plumeArch = { 5, 25 },
}
plumage("fleece", "uncommon", 2, "A collar of woolly curls.") {
  plumeRegion = "neck",
  plumeKind = "curl",
  plumeCount = { 12, 14 },
  plumeLength = { 0.062, 0.072 },
  plumeWidth = { 0.74, 0.82 },
  plumeJitter = { 0.15, 0.3 },
  plumeColor = { "belly", "tint" },
  plumeShift = 0,
}
plumage("wings", "common", 2, "A cherub's small feathered wings.") {
  plumeRegion = "wings",
  plumeKind = "feather",
  plumeCount = { 16, 17 },
  plumeLength = { 0.165, 0.19 },
  plumeWidth = { 0.34, 0.4 },
  plumePoint = { 0, 0.4 },
  plumeArch = { 5, 25 },
  plumeColor = { "belly", "tint", "shade" },
}
plumage("mohawk", "uncommon", 2, "A row of plates over the head.") {
  plumeRegion = "mohawk",
  plumeKind = "scale",
  plumeColor = { "shade", "marking", "plumage" },
  plumeCount = { 11, 14 },
  plumeLength = { 0.078, 0.096 },
  plumeWidth = { 0.66, 0.8 },
  plumePlump = { 0.55, 0.7 },
  plumeArch = { -3, 3 },
  plumePoint = { 0.5, 1 },
}
plumage("gills", "rare", 3, "An axolotl's frills.") {
  plumeRegion = "cheeks",
  plumeCount = { 12, 15 },
  plumeLength = { 0.105, 0.122 },
  plumeWidth = { 0.36, 0.44 },
  plumePlump = { 0.55, 0.7 },
  plumePoint = { 0, 0.4 },
  plumeArch = { -15, 10 },
}
plumage("quills", "rare", 3, "A hedgehog's soft spines.") {
  plumeRegion = "back",
  plumeKind = "fur",
  plumeRows = 3,
  plumeCount = { 12, 14 },
  plumeLength = { 0.066, 0.08 },
  plumeWidth = { 0.6, 0.7 },
  plumePlump = { 0.6, 0.8 },
  plumePoint = { 0.8, 1 },
  plumeArch = { -10, 10 },
  plumeJitter = { 0.05, 0.2 },
  plumeColor = { "marking", "shade" },
}
plumage("fin", "uncommon", 3, "Rayed fins at the shoulders.") {
  plumeRegion = "wings",
  plumeKind = "fin",
  plumeCount = { 4, 7 },
  plumeLength = { 0.18, 0.215 },
  plumeWidth = { 0.9, 1.1 },
  plumeArch = { 5, 25 },
}
plumage("butterfly", "uncommon", 4, "A butterfly's wings.") {
  plumeRegion = "wings",
  plumeKind = "butterfly",
  plumeCount = { 4, 7 },
  plumeLength = { 0.2, 0.245 },
  plumeWidth = { 0.95, 1.1 },
  plumeArch = { 0, 15 },
}
plumage("garland", "rare", 4, "A necklace of blossoms.") {
  plumeRegion = "neck",
  plumeKind = "blossom",
  plumeRows = 1,
  plumeCount = { 8, 9 },
  plumeLength = { 0.072, 0.084 },
  plumeLift = { -12, -8 },
  plumeJitter = { 0.1, 0.3 },
}
plumage("rainbow", "epic", 7, "A ruff whose rows change hue.") {
  plumeRegion = "neck",
  plumeRows = 3,
  plumeCount = { 12, 14 },
  plumeLength = { 0.064, 0.072 },
  plumeWidth = { 0.88, 0.98 },
  plumeLift = { 4, 12 },
  plumeShift = { 45, 70 },
  plumePoint = { 0, 0.3 },
}
plumage("wreath", "rare", 5, "A crown of blossoms.") {
  plumeRegion = "wreath",
  plumeKind = "blossom",
  plumeCount = { 8, 9 },
  plumeLength = { 0.072, 0.084 },
  plumeLift = { -12, -6 },
  plumeJitter = { 0.1, 0.25 },
}
plumage("fern", "uncommon", 3, "A collar of fronds.") {
  plumeRegion = "neck",
  plumeKind = "fern",
  plumeCount = { 11, 13 },
  plumeLength = { 0.095, 0.11 },
  plumeWidth = { 0.7, 0.8 },
  plumeLift = { 4, 14 },
  plumeArch = { 30, 45 },
}
plumage("fairy", "epic", 6, "Two pairs of veined wings, cut from a coat pattern.") {
  plumeRegion = "wings",
  plumeKind = "lace",
  plumeCount = { 8, 11 },
  plumeLength = { 0.21, 0.245 },
  plumeWidth = { 0.45, 0.55 },
  plumeArch = { 0, 15 },
}
