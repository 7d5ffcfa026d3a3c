-- How each built-in pattern is worn, in the fields of a pattern's `worn`. They are kept here and not in the patterns,
-- so that a mod which overrides a recipe keeps its layout and inks.
-- A pet shows only a few large markings, so most reactions run on fewer cells than their flat tiles.

local ON_WHITE = { coat = "paper", marking = "shadow", accent = "shadow" }

local FRONT = 0.512 / 64

local WAYS = {
  giraffe = { layout = "wrap", cells = 48, scale = 0.0042, inks = { marking = "shade" } },
  honeycomb = { layout = "cropped", cells = 32, scale = 0.0036, inks = { accent = "amber", marking = "honey" } },
  circuit = { layout = "cropped", cells = 48, scale = 0.0062, inks = { marking = "deep" } },
  maze = { layout = "cropped", cells = 48, scale = 0.0052, inks = { marking = "marking" } },

  zebra = { layout = "wrap", cells = 48, scale = 0.005, palette = ON_WHITE },
  tiger = { layout = "wrap", cells = 48, scale = 0.0066, inks = { marking = "stark" } },
  tropical_fish = { layout = "wrap", cells = 48, scale = 0.0078, inks = { marking = "black", accent = "pearl" } },
  coral = {
    layout = "wrap",
    cells = 48,
    scale = 0.0058,
    -- In shades of a pink or tan coat the ridges look like a brain, so they are edged with blue.
    inks = { rim = "sky", marking = "pearl", accent = "pearl" },
  },

  spotted = { layout = "wrap", cells = 48, scale = 0.0058, inks = { marking = "dots" } },
  cheetah = { layout = "wrap", cells = 48, scale = 0.0052, inks = { marking = "stark" } },
  leopard = { layout = "wrap", cells = 64, scale = 0.004, inks = { accent = "half", marking = "stark" } },
  cow = { layout = "wrap", scale = 0.0052, palette = ON_WHITE },
  koi = { layout = "wrap", scale = 0.0046, palette = { coat = "ivory", marking = "vermilion", accent = "charcoal" } },
  calico = { layout = "wrap", scale = 0.0055, palette = { coat = "ivory", marking = "ginger", accent = "charcoal" } },

  stars = { layout = "scatter", scale = 0.004, inks = { marking = "gold" } },
  hearts = { layout = "scatter", scale = 0.004, inks = { marking = "rose" } },
  paws = { layout = "scatter", scale = 0.0039, inks = { marking = "deep" } },
  lightning = { layout = "scatter", scale = 0.0045, inks = { marking = "gold" } },
  daisies = { layout = "scatter", scale = 0.0039, inks = { marking = "light", accent = "honey" } },
  sprinkles = { layout = "scatter", scale = 0.0055, inks = { marking = "rose", accent = "sky", plumage = "gold" } },
  clouds = { layout = "wrap", scale = 0.0042, inks = { marking = "light" } },

  gingham = { layout = "wrap", scale = 0.0038, inks = { accent = "half", marking = "deep" } },
  argyle = { layout = "cropped", scale = 0.004, inks = { marking = "deep" } },
  zigzag = { layout = "wrap", scale = 0.004, inks = { marking = "trim" } },
  scales = { layout = "shingles", scale = 0.0036, inks = { accent = "tint", marking = "marking" } },
  bee = { layout = "hoops", scale = 0.004, inks = { accent = "honey", marking = "black" } },
  rainbow = { layout = "hoops", scale = 0.003 },

  -- Three shades of one red look like meat, so the darkest is nearly black.
  camouflage = { layout = "wrap", scale = 0.007, inks = { accent = "tint", marking = "stark" } },
  pixel = { layout = "cropped", cells = 16, scale = 0.021, inks = { marking = "deep" } },

  solid = { layout = "front", scale = FRONT },
  gradient = { layout = "rising", scale = 0.032, inks = { marking = "neighbour" } },
  tabby = { layout = "strokes", scale = 0.004, inks = { marking = "shade" } },
  badger = { layout = "spine", scale = FRONT, inks = { marking = "black", accent = "white" } },
  tuxedo = {
    layout = "jacket",
    cells = 64,
    scale = FRONT,
    inks = { marking = "cream" },
    palette = { coat = "velvet", marking = "white", accent = "white" },
  },
  panda = {
    layout = "shoulders",
    scale = FRONT,
    -- The palette's coat is dark, so that the ears are, and the pattern brings its own white ground.
    inks = { coat = "cream" },
    palette = { coat = "velvet", marking = "velvet", accent = "velvet" },
  },
}

local USUAL = { layout = "wrap", scale = 0.005, inks = {} }

-- The layouts of tiles that are pictures, drawn to fit the body once.
local PICTURES = { front = true, rising = true, spine = true, jacket = true, shoulders = true }

local wearing = {}

---How an individual wears its pattern. What the pattern's own `worn` says comes first.
---@param context morphogen.ExpressContext
---@return table
function wearing.of(context)
  local name = context.genes.pattern and context.genes.pattern.patternName or "solid"
  local worn = {}
  for _, source in ipairs { USUAL, WAYS[name] or {}, context.worn and context.worn[name] or {} } do
    for field, value in pairs(source) do
      worn[field] = value
    end
  end
  return worn
end

---Whether the pattern is a tile that repeats, and not a picture.
---@param context morphogen.ExpressContext
---@return boolean
function wearing.repeats(context)
  return not PICTURES[wearing.of(context).layout]
end

---Whether it runs on over ears and tail, where scattered marks stop for want of room.
---@param context morphogen.ExpressContext
---@return boolean
function wearing.covers(context)
  return wearing.repeats(context) and wearing.of(context).layout ~= "scatter"
end

return wearing
