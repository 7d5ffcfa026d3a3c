-- How the critter wears each built-in pattern: its layout, the metres that one cell covers, and the ink for each of
-- its colours. A `palette` gives inks that replace roles on the whole pet.
-- A pet shows only a few large markings, so most reactions run on fewer cells than their flat tiles.

local ON_WHITE = { coat = "paper", marking = "shadow", accent = "shadow" }

local FRONT = 0.512 / 64
-- Above the legs and towards the back, this slides off to the side of the tile, where nothing is drawn.
local FRONT_ALONE = "select(x < 0, -1, 1) * min(abs(x) + 2 * max(.1 - z, 0) * smoothstep(.08, .12, y), .25)"
-- The chin hangs in front of the shirt, and must not take its tie.
local WHITE_CHIN = "-select(head > .5, max(y, .265), min(y, .22))"
-- The middle of the tile's band lies on the chest and in the hind feet, and its edge goes round them.
local FROM_LIMBS = "clamp(min(.09 - z - .3 * y, hypot(y - .05, z + .11)), 0, .11)"
local SHOULDERS = "-select(head > .5, max(y, .22), .115 - " .. FROM_LIMBS .. ")"
-- Tapers to nothing at the nose, and keeps off the chest and the legs.
local BACK_ALONE = [[select(head > .5, smoothstep(.39, .27, y) * (z > .08),
  max(smoothstep(.03, .08, z), smoothstep(.2, .14, y) * (z > -.185)))]]

local WAYS = {
  giraffe = { layout = "wrap", cells = 48, scale = 0.0042, colors = { marking = "shade" } },
  honeycomb = { layout = "cropped", cells = 32, scale = 0.0036, colors = { accent = "amber", marking = "honey" } },
  circuit = { layout = "cropped", cells = 48, scale = 0.0062, colors = { marking = "deep" } },
  maze = { layout = "cropped", cells = 48, scale = 0.0052, colors = { marking = "marking" } },

  zebra = { layout = "wrap", cells = 48, scale = 0.005, palette = ON_WHITE },
  tiger = { layout = "wrap", cells = 48, scale = 0.0066, colors = { marking = "stark" } },
  tropical_fish = { layout = "wrap", cells = 48, scale = 0.0078, colors = { marking = "black", accent = "pearl" } },
  coral = {
    layout = "wrap",
    cells = 48,
    scale = 0.0045,
    colors = { rim = "half", marking = "marking", accent = "tint" },
  },

  spotted = { layout = "wrap", cells = 48, scale = 0.0058, colors = { marking = "dots" } },
  cheetah = { layout = "wrap", cells = 48, scale = 0.0052, colors = { marking = "stark" } },
  leopard = { layout = "wrap", cells = 64, scale = 0.004, colors = { accent = "half", marking = "stark" } },
  cow = { layout = "wrap", scale = 0.0052, palette = ON_WHITE },
  koi = { layout = "wrap", scale = 0.0046, palette = { coat = "paper", marking = "vermilion", accent = "shadow" } },
  calico = { layout = "wrap", scale = 0.0055, palette = { coat = "paper", marking = "ginger", accent = "shadow" } },

  stars = { layout = "scatter", scale = 0.0048, colors = { marking = "gold" } },
  hearts = { layout = "scatter", scale = 0.0048, colors = { marking = "rose" } },
  paws = { layout = "scatter", scale = 0.0046, colors = { marking = "deep" } },
  lightning = { layout = "scatter", scale = 0.006, colors = { marking = "gold" } },
  daisies = { layout = "scatter", scale = 0.0046, colors = { marking = "light", accent = "honey" } },
  sprinkles = { layout = "scatter", scale = 0.0055, colors = { marking = "rose", accent = "sky", plumage = "gold" } },
  clouds = { layout = "wrap", scale = 0.0042, colors = { marking = "light" } },

  gingham = { layout = "wrap", scale = 0.0038, colors = { accent = "half", marking = "deep" } },
  argyle = { layout = "cropped", scale = 0.004, colors = { marking = "deep" } },
  zigzag = { layout = "wrap", scale = 0.004, colors = { marking = "trim" } },
  scales = { layout = "cropped", scale = 0.0036, colors = { accent = "tint", marking = "marking" } },
  bee = { layout = "hoops", scale = 0.004, colors = { accent = "honey", marking = "black" } },
  rainbow = { layout = "wrap", scale = 0.003 },

  camouflage = { layout = "wrap", scale = 0.006, colors = { accent = "half", marking = "deep" } },
  pixel = { layout = "cropped", cells = 16, scale = 0.021, colors = { marking = "deep" } },

  solid = { layout = "front", scale = FRONT },
  gradient = {
    layout = "front",
    scale = 0.032,
    down = "clamp(y - .02 + .25 * min(z, 0), 0, .256)",
    colors = { marking = "neighbour" },
  },
  tabby = { layout = "strokes", scale = 0.004, colors = { marking = "shade" } },
  badger = { layout = "front", scale = FRONT, taper = BACK_ALONE, colors = { marking = "black", accent = "white" } },
  tuxedo = {
    layout = "front",
    cells = 64,
    scale = FRONT,
    across = FRONT_ALONE,
    down = WHITE_CHIN,
    colors = { marking = "cream" },
    palette = { coat = "velvet", marking = "white", accent = "white" },
  },
  panda = {
    layout = "front",
    scale = FRONT,
    across = "select(head > .5, " .. FRONT_ALONE .. ", x)",
    down = SHOULDERS,
    -- The palette's coat is dark, so that the ears are, and the pattern brings its own white ground.
    taper = "smoothstep(.395, .41, y)",
    colors = { coat = "cream" },
    palette = { coat = "velvet", marking = "velvet", accent = "velvet" },
  },
}

-- How a pattern from a mod is worn, unless its tag brings an `express` of its own.
local USUAL = { layout = "wrap", scale = 0.005 }

local wearing = {}

---@param genes? table<string, any> of the pattern chromosome
---@return table
function wearing.of(genes)
  return WAYS[genes and genes.patternName or "solid"] or USUAL
end

---Whether the pattern is a tile that repeats, and not a picture that is drawn to fit the body.
---@param genes? table<string, any>
---@return boolean
function wearing.repeats(genes)
  return wearing.of(genes).layout ~= "front"
end

---Whether it runs on past the body, where scattered marks stop for want of room.
---@param genes? table<string, any>
---@return boolean
function wearing.covers(genes)
  return wearing.repeats(genes) and wearing.of(genes).layout ~= "scatter"
end

return wearing
