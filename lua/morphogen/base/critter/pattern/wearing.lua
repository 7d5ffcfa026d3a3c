-- How the critter wears each built-in pattern: its layout, the metres that one cell covers, and the ink for each of
-- its colours. A pet shows only a few large markings, so most reactions run on fewer cells than their flat tiles.

local FRONT = 0.512 / 64

return {
  giraffe = { layout = "wrap", cells = 48, scale = 0.0042, colors = { marking = "marking" } },
  honeycomb = { layout = "wrap", cells = 32, scale = 0.0036, colors = { accent = "half", marking = "deep" } },
  circuit = { layout = "wrap", cells = 48, scale = 0.006, colors = { marking = "deep" } },
  maze = { layout = "wrap", cells = 48, scale = 0.0052, colors = { marking = "marking" } },

  zebra = { layout = "wrap", cells = 48, scale = 0.0058, colors = { marking = "stark" } },
  tiger = { layout = "wrap", cells = 48, scale = 0.0075, colors = { marking = "stark" } },
  tropical_fish = { layout = "wrap", cells = 48, scale = 0.0078, colors = { marking = "black", accent = "white" } },
  coral = {
    layout = "wrap",
    cells = 48,
    scale = 0.0045,
    colors = { rim = "half", marking = "marking", accent = "tint" },
  },

  spotted = { layout = "wrap", cells = 48, scale = 0.0058, colors = { marking = "marking" } },
  cheetah = { layout = "wrap", cells = 48, scale = 0.0052, colors = { marking = "stark" } },
  leopard = { layout = "wrap", cells = 64, scale = 0.004, colors = { accent = "half", marking = "stark" } },
  cow = { layout = "wrap", scale = 0.0058, colors = { marking = "stark" } },
  koi = { layout = "wrap", scale = 0.0052, colors = { marking = "red", accent = "stark" } },
  calico = { layout = "wrap", scale = 0.006, colors = { marking = "ginger", accent = "stark" } },

  stars = { layout = "scatter", scale = 0.0048, colors = { marking = "gold" } },
  hearts = { layout = "scatter", scale = 0.0048, colors = { marking = "rose" } },
  paws = { layout = "scatter", scale = 0.0046, colors = { marking = "deep" } },
  lightning = { layout = "scatter", scale = 0.005, colors = { marking = "gold" } },
  daisies = { layout = "scatter", scale = 0.0046, colors = { marking = "light", accent = "yolk" } },
  sprinkles = { layout = "scatter", scale = 0.0046, colors = { marking = "light", accent = "sky", plumage = "gold" } },
  clouds = { layout = "wrap", scale = 0.0036, colors = { marking = "light" } },

  gingham = { layout = "wrap", scale = 0.0038, colors = { accent = "half", marking = "deep" } },
  argyle = { layout = "wrap", scale = 0.0036, colors = { marking = "marking", accent = "light" } },
  zigzag = { layout = "wrap", scale = 0.004, colors = { marking = "trim" } },
  scales = { layout = "wrap", scale = 0.0036, colors = { accent = "tint", marking = "marking" } },
  bee = { layout = "front", scale = 0.0048, down = "z - .3 * y", colors = { marking = "stark" } },
  rainbow = { layout = "wrap", scale = 0.004, colors = {} },

  camouflage = { layout = "wrap", scale = 0.006, colors = { accent = "half", marking = "deep" } },
  pixel = { layout = "wrap", scale = 0.018, colors = { accent = "half", marking = "deep" } },

  solid = { layout = "front", scale = FRONT, colors = {} },
  gradient = { layout = "front", scale = 0.06, down = "-y - .48", colors = { marking = "trim" } },
  tabby = { layout = "strokes", scale = 0.004, colors = { marking = "marking" } },
  skunk = { layout = "front", scale = FRONT, colors = { marking = "black", accent = "white" } },
  -- Towards the back, these two slide off to the side of their tiles, where nothing is drawn.
  tuxedo = {
    layout = "front",
    scale = FRONT,
    across = "min(abs(x) + 2 * max(.06 - z, 0), .25)",
    colors = { coat = "black", marking = "white" },
  },
  panda = {
    layout = "front",
    scale = FRONT,
    across = "min(abs(x) + 2 * max(.11 - z, 0), .25)",
    colors = { marking = "stark" },
  },
}
