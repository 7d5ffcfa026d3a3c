-- Generated horns and imported fins, on the artist's sockets.

local RINGS = { color = { 0.79, 0.1, 70 }, mask = "smoothstep(.5, .9, -cos(1260 * t)) * (t < .85)" }

chromosome "waddler.horns" {
  doc = "Its horns.",
  default = "buds",
  genes = {
    hornCount = { 0, 2, default = 2, integer = true, doc = "one stands on the crown" },
    hornLength = { 0.02, 0.2, default = { 0.045, 0.058 }, doc = "metres" },
    hornRadius = { 0.008, 0.03, default = { 0.018, 0.021 }, doc = "at the root" },
    hornCurl = { -60, 300, default = { -35, -15 }, doc = "degrees" },
  },
  express = function(genes, context)
    local is_paired = genes.hornCount == 2
    local horn = sweep {
      socket = is_paired and "horn" or "crown",
      mirror = is_paired,
      direction = is_paired and { 0.45, 1, 0.1 } or { 0, 1, 0.35 },
      facing = is_paired and { 1, -0.3, -0.45 } or { 0, 0, -1 },
      length = genes.hornLength * (0.7 + 0.15 * context.age),
      radius = { genes.hornRadius, 0.75 * genes.hornRadius, 0.006 },
      bend = genes.hornCurl * (0.7 + 0.15 * context.age),
      sink = 0.006,
      finish = "gloss",
      paint = { color = "horn", RINGS },
    }
    return { genes.hornCount > 0 and horn }
  end,
}

tag "waddler.horns.buds" {}
tag "waddler.horns.curls" { genes = { hornLength = { 0.11, 0.13 }, hornRadius = 0.022, hornCurl = { 170, 215 } } }
tag "waddler.horns.narwhal" { rarity = "uncommon", genes = { hornCount = 1, hornLength = { 0.08, 0.1 }, hornCurl = 0 } }
tag "waddler.horns.none" { rarity = "uncommon", genes = { hornCount = 0 } }

-- The fin's UVs are its front view, so v runs across it and t from its root to its edge.
local FIN_PAINT = {
  color = "plumage",
  { color = "plumage_tip", mask = "smoothstep(.5, 1.05, hypot(.45 * v, t))" },
}

chromosome "waddler.fins" {
  doc = "The fins on its head and its tail.",
  default = "shell",
  genes = {
    finLength = { 0.03, 0.12, default = { 0.07, 0.082 }, doc = "metres, on the head" },
    finScallops = { 0, 1.2, default = 0, doc = "how deep its lobes are" },
    finFork = { 0, 1, default = 0, doc = "how far it splits" },
    finPoint = { 0, 1.2, default = 0, doc = "how drawn out its tip is" },
  },
  express = function(genes)
    local function fin(fields)
      fields.file, fields.paint, fields.bones = "fin.glb", FIN_PAINT, 1
      fields.keys = { scalloped = genes.finScallops, forked = genes.finFork, pointed = genes.finPoint }
      return asset(fields)
    end
    return {
      fin { name = "fin", socket = "ear", mirror = true, direction = { 1, 0.5, 0.1 }, length = genes.finLength },
      fin { name = "tail", socket = "tail", direction = { 0, 1.1, -1 }, facing = { 0, 1, 0 }, length = 0.11 },
      motion { part = "fin", axis = { 0, 1, 0 }, degrees = 12, cycles = 2 },
      motion { part = "tail", axis = { 0, 1, 0 }, degrees = 18, cycles = 2 },
    }
  end,
}

tag "waddler.fins.shell" { genes = { finScallops = { 0.8, 1.15 } } }
tag "waddler.fins.heart" { genes = { finFork = { 0.7, 1 } } }
tag "waddler.fins.leaf" { genes = { finPoint = { 0.7, 1.1 }, finLength = { 0.095, 0.11 } } }
