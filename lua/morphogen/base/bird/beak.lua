-- The bird's face and its beak. The beak is inherited apart from the face, and is drawn in place of the face's nose.
local kinds = include "../common/kinds.lua"
local noses = include "../critter/face/noses.lua"
local shared = include "../critter/parts/shared.lua"

local COLORS = {
  orange = { 0.79, 0.16, 62 },
  yellow = { 0.86, 0.15, 86 },
  vermilion = { 0.72, 0.18, 46 },
}

-- `size` is half the width and half the height at the root, and `depth` is the length, all in metres.
local BEAKS = {
  finch = { doc = "A short, stout cone.", weight = 2, size = { 0.034, 0.029 }, depth = 0.056, point = 0.9, hook = 0.2 },
  chick = { doc = "Tiny.", size = { 0.027, 0.022 }, depth = 0.042, point = 0.85, hook = 0.1 },
  bill = { doc = "A duck's.", size = { 0.052, 0.03 }, depth = 0.076, point = 0, hook = -0.12 },
  hook = { doc = "A parrot's or an owl's.", size = { 0.032, 0.04 }, depth = 0.054, point = 0.6, hook = 1 },
  needle = {
    doc = "Long and slender.",
    rarity = "uncommon",
    size = { 0.026, 0.022 },
    depth = 0.1,
    point = 1,
    hook = 0.15,
  },
  toucan = {
    doc = "Huge and curved.",
    rarity = "uncommon",
    size = { 0.036, 0.044 },
    depth = 0.115,
    point = 0.55,
    hook = 0.55,
  },
}

local PAINT = noses.beak_paint "beak"

-- A beak that is nearer than this to the colour of the coat is lost against it, and gives way to one of these.
local LEAST_CONTRAST, ON_PALE_COAT, ON_DEEP_COAT = 0.11, { 0.64, 0.18, 38 }, { 0.9, 0.15, 95 }

---@param name string
---@param coat number[]
---@return number[]
local function color_of(name, coat)
  if shared.contrast(COLORS[name], coat) >= LEAST_CONTRAST then
    return COLORS[name]
  end
  return coat[1] > 0.76 and ON_PALE_COAT or ON_DEEP_COAT
end

chromosome "bird.beak" {
  doc = "The beak, whose colour the legs share.",
  default = "finch",
  genes = {
    beakKind = kinds.gene(BEAKS, "finch", "its shape"),
    beakSize = { 0.88, 1.15, default = { 0.95, 1.08 }, doc = "times the usual size" },
    beakColor = { choices = { "orange", "yellow", "vermilion" }, doc = "its colour" },
  },
  tags = kinds.tags(BEAKS, "beakKind"),
  express = function(genes, context)
    return { palette { beak = color_of(genes.beakColor, context.palette.coat) } }
  end,
}

chromosome "bird.face" {
  like = "critter.face",
  except = { "pug" },
  -- This runs after the shared face, and so replaces its nose.
  express = function(_, context)
    local genes = context.genes.beak
    if not genes then
      return {}
    end
    local kind, scale = BEAKS[genes.beakKind], genes.beakSize
    local nose = { size = { kind.size[1] * scale, kind.size[2] * scale }, raise = -0.012, paint = PAINT }
    nose.depth, nose.beak = kind.depth * scale * (0.76 + 0.12 * context.age), { point = kind.point, hook = kind.hook }
    return { face { nose = nose } }
  end,
}
