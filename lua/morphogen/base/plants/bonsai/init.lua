-- A small old tree with clouds of foliage. Left alone it throws out leggy whips. Each twig that is cut comes back as
-- two, and the new growth blossoms and sets berries.
local common = include "../common.lua"

local POT =
  { radius = 0.105, soil = 0.042, rim = 0.008, foot = 0.74, glaze = "cornflower", ground = { 0.56, 0.12, 135 } }
local TOP = "Pad(1) [Sprig(2, 0, 72, 0)] [Sprig(2, 180, 72, 0)]"

species "bonsai" {
  doc = "a small old tree that grows denser, and blossoms, where it is pruned",
  plant = common.thirsty {
    axiom = "Roots Trunk(0) Pad(0) Leader(1)",
    modules = {
      Roots = {},
      Leader = { "tier" },
      Trunk = { "tier" },
      Stump = { "tier" },
      Bud = { "tier", "azimuth" },
      Bough = { "tier", "azimuth", event = "shoot" },
      Sprig = { "order", "azimuth", "spread", "blooms" },
      Twig = { "order", "azimuth", "spread", event = "shoot" },
      Cut = { "order", "azimuth", "spread" },
      Pad = { "order", event = "leaf" },
      Bare = { "order" },
      Sleeper = {},
      Whip = {},
      Pinched = {},
      Blossom = { "order", event = "flower" },
      Ovary = { "order" },
      Berries = { "order", event = "fruit" },
      Green = { attached = true },
      Rooting = {},
      Rooted = {},
      Ripe = { event = "ripe" },
    },
    rules = {
      -- A rooted piece that is cut at the soil comes back as a whole tree.
      "Rooted < Cut(o, a, s) -> Stump(0)",
      "Rooted < Bud(t, a) -> Stump(0)",
      "Rooted < Stump(t) : t > 0 -> Stump(0)",

      -- The tuft on each length of trunk makes way as the tree rises past it.
      "Pad(o) : o == 0 && age > 16 ->",
      "Leader(t) : t < tiers && age > 7 \z
        -> Trunk(t) Pad(0) [Bud(t, 180 * t + 180)] [Bud(t + .5, 270 - 180 * (t == 3))] Leader(t + 1)",
      "Leader(t) : t >= tiers && age > 5 -> Trunk(t) " .. TOP,
      "Stump(t) : t >= tiers && age > 2 -> Trunk(tiers) " .. TOP,
      "Stump(t) : age > 2 -> Trunk(t) Pad(0) [Bud(max(t, 1), 180 * t + 180)] Leader(t + 1)",
      "Bud(t, a) : age > 1.5 && t == floor(t) \z
        -> Bough(t, a) Pad(1) Sleeper [Sprig(2, 90, 66, 0)] [Sprig(2, -90, 66, 0)]",
      "Bud(t, a) : age > 1.5 -> Bough(t, a) Pad(1)",
      "Sprig(o, a, s, blooms) : blooms -> Twig(o, a, s) Pad(o) Blossom(o) Ovary(o)",
      "Sprig(o, a, s, blooms) : age > 8 -> Twig(o, a, s) Pad(o)",
      "Sleeper : age > 110 + random(0, 400) -> Whip",

      -- The rewards of pruning.
      "Cut(o, a, s) : age > 1.5 && o < 4 \z
        -> [Sprig(o + 1, a + 12, s - 90 / (o + 1), 1)] [Sprig(o + 1, a - 12, s + 90 / (o + 1), 1)]",
      "Cut(o, a, s) : age > 1.5 -> Sprig(o, a, s, 1)",
      "Bare(o) > Blossom(b) : age > 1.5 -> Pad(o)", -- a twig bears one crop at a time
      "Bare(o) > Berries(b) : age > 1.5 -> Pad(o)",
      "Bare(o) : age > 1.5 -> Pad(o) Blossom(o) Ovary(o)",
      "Pinched : age > 1.5 -> Blossom(1) Ovary(1) Sleeper",
      "Blossom(o) : age > 28 ->",
      "Blossom(b) < Ovary(o) : age > 23 -> Berries(o) Green",
      "Ovary(o) : age > 23 ->", -- its blossom was picked
      "Green : age > 14 -> Ripe",
      "Ripe ->",
      "Berries(o) : age > 60 ->",

      -- A rooted bough, twig or treetop becomes the foot of a new trunk.
      "Rooting < Bough(t, a) -> Bough(t, a) [Leader(2)]",
      "Rooting < Twig(o, a, s) -> Twig(o, a, s) [Leader(2)]",
      "Rooting < Trunk(t) : t >= tiers -> Trunk(t) [Leader(2)]",
      "Rooting -> [Fresh] Rooted",
    },
    let = { woody = "1 - (1 - min(age / 64, 1)) ^ 1.3", cloud = "1.25 - .12 * order" },
    root = { lift = POT.soil - 0.006, turn = "90 * sign(vary1) + 15 * vary2" },
    seedling = 7,
    mature = 75,
    joints = 256,
    view = { pitch = 13, backdrop = { 0.93, 0.035, 60 } },
  },
}

include "../pot.lua"("bonsai", POT)
include "color.lua"
include "style.lua"
include "foliage.lua"
