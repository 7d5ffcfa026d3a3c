-- A cushion of heart-shaped leaves that unroll as they rise, with flowers above them.
local organs = include "organs.lua"

local SOIL, RADIUS = 0.07, 0.066

species "violet" {
  doc = "heart-shaped leaves and small flowers, both rigged by an artist",
  plant = {
    axiom = "Crown(0)",
    modules = {
      Crown = { "number" },
      Stalk = { "number" },
      Leaf = { "number", event = "leaf" },
      Stem = { "number" },
      Flower = { "number", event = "flower" },
    },
    rules = {
      "Crown(n) : n >= 8 && age >= leafDays -> [Stalk(n) Leaf(n)] [Stem(n) Flower(n)] Crown(n + 1)",
      "Crown(n) : n == 0 || age >= leafDays -> [Stalk(n) Leaf(n)] Crown(n + 1)",
      "Stalk(n) : age > 18 * leafDays -> %",
      "Stem(n) : age > 10 * leafDays -> %",
    },
    let = { rank = "age / leafDays" },
    root = { lift = SOIL - 0.002, seek = 10 },
    seedling = 8,
    mature = 70,
    view = { pitch = 28, backdrop = { 0.94, 0.04, 95 } },
  },
}

chromosome "violet.leaves" {
  doc = "its leaves",
  default = "hearts",
  genes = {
    leafLength = { 0.03, 0.08, default = { 0.046, 0.052 }, doc = "metres" },
    leafHue = { 100, 200, default = { 140, 154 }, doc = "degrees" },
    leafDays = { 2, 6, default = { 2.8, 3.2 }, doc = "from one leaf to the next" },
  },
  express = function(genes)
    local size = "smoothstep(18, 16, rank)"
    return {
      organ {
        module = "Stalk",
        carries = true,
        shape = sweep { length = 0.078, radius = { 0.0022, 0.0016 }, paint = { 0.7, 0.13, 135 } },
        pose = {
          azimuth = "137.5 * number",
          out = ".012 + .0006 * rank",
          lean = "16 + 2.9 * rank + 20 * wilt",
          arch = 14,
          size = size .. " * smoothstep(0, .5, rank)",
          length = "mix(.2, .9, smoothstep(0, 2.5, rank)) + .004 * rank",
        },
        bones = 2,
        sway = 2,
      },
      organ {
        module = "Leaf",
        shape = organs.leaf({ 0.58, 0.135, genes.leafHue }, genes.leafLength),
        pose = {
          size = size .. " * smoothstep(0, .5, rank) * mix(.5, 1, smoothstep(0, 12, rank))",
          lean = "smoothstep(1, 4, rank) * (55 - 1.5 * rank) + 25 * wilt",
        },
        -- A number of stages winds the asset's own clip back: an amount of 1 is its start.
        blends = { { name = "furl", amount = "max(1 - rank / 3.5, .4 * wilt)", stages = 4 } },
        gloss = 0.2,
        translucency = 0.3,
      },
    }
  end,
}

tag "violet.leaves.hearts" {}

chromosome "violet.flowers" {
  doc = "its flowers",
  default = "purple",
  genes = {
    petalHue = { 0, 360, angle = true, default = { 296, 310 }, doc = "degrees" },
    petalLightness = { 0.6, 0.95, default = { 0.72, 0.78 }, doc = "at the edge" },
  },
  express = function(genes)
    local size = "smoothstep(0, 1, rank) * smoothstep(10, 9, rank)"
    return {
      organ {
        module = "Stem",
        carries = true,
        shape = sweep { length = 0.125, radius = { 0.0017, 0.0013 }, paint = { 0.66, 0.12, 138 } },
        pose = {
          azimuth = "137.5 * number",
          out = "0.001 + .0006 * rank",
          lean = "3.2 * rank + 20 * wilt",
          arch = "12 + 60 * wilt",
          bias = 3,
          size = size,
          length = "mix(.3, 1.05, smoothstep(0, 2, rank)) - .02 * rank",
        },
        bones = 2,
        sway = 3,
      },
      organ {
        module = "Flower",
        shape = organs.flower { genes.petalLightness, 0.15, genes.petalHue },
        pose = { size = size .. " * mix(.5, .9, smoothstep(1, 4, rank))", upright = 0.4, seek = 22 },
        blends = { { name = "shut", amount = "max(smoothstep(3.5, 1.5, rank), wilt)", stages = 4 } },
        translucency = 0.3,
      },
    }
  end,
}

tag "violet.flowers.purple" {}
tag "violet.flowers.pink" { genes = { petalHue = { 345, 358 }, petalLightness = { 0.8, 0.84 } } }
tag "violet.flowers.blue" { rarity = "uncommon", genes = { petalHue = { 255, 272 } } }

chromosome "violet.pot" {
  doc = "its pot",
  default = "glazed",
  genes = { potHue = { 0, 360, angle = true, default = { 175, 230 }, doc = "of the glaze" } },
  express = function(genes)
    local glaze = { 0.8, 0.08, genes.potHue }
    local band = { color = { 0.96, 0.025, 85 }, mask = "smoothstep(.006, -.006, t - .3 - .04 * sin(1440 * v))" }
    local rim = { offset = { 0, SOIL + 0.004, -RADIUS }, direction = { 1, 0, 0 }, bend = 360, ends = "flat" }
    rim.length, rim.radius, rim.paint = 2 * math.pi * RADIUS, 0.008, glaze
    return {
      sweep {
        length = SOIL,
        radius = { 0.68 * RADIUS, 0.93 * RADIUS, RADIUS },
        ends = "flat",
        detail = 1.8,
        paint = { color = glaze, band },
      },
      sweep(rim),
      ball { radius = { 0.98 * RADIUS, 0.003, 0.98 * RADIUS }, offset = { 0, SOIL, 0 }, paint = { 0.36, 0.045, 50 } },
    }
  end,
}

tag "violet.pot.glazed" {}
tag "violet.pot.peach" { genes = { potHue = { 25, 50 } } }
tag "violet.pot.lavender" { genes = { potHue = { 270, 295 } } }
