-- The face: the shape of the head and muzzle, the features laid on them, and the marks round those.
local eyes = include "eyes.lua"
local marks = include "marks.lua"
local mouths = include "mouths.lua"
local noses = include "noses.lua"
local parts = include "parts.lua"
local profile = include "profile.lua"
local skull_of = include "skull.lua"
local TEMPERS = include "tempers.lua"
local mix, with = math.mix, include("../parts/shared.lua").with

local BROWS = { none = { weight = 0 }, dots = { length = 0.3, weight = 0.42, arch = 0 }, arcs = { weight = 0.14 } }

---Changes those of the head's shapes that the body has, and its build if it has one of that name. Babies are all much
---alike, and grow into their build.
local function proportions_of(genes, context, unit)
  local body = context.body
  local width, flatness = genes.headWidth, math.max(-genes.muzzleLength, 0)
  -- A head that is wide already has less room for its cheeks.
  local puff = genes.cheekPuff * (1 - 0.6 * math.smoothstep(1, 1.12, width))
  local shapes = {
    cranium = { scale = { width, genes.headHeight, 1 } },
    cheek = {
      scale = { width * (1 + 0.05 * puff), 1 - 0.01 * puff, 1 + 0.06 * puff },
      move = { (0.4 * (width - 1) + 0.053 * puff) * unit, -0.033 * puff * unit, 0 },
    },
    muzzle = {
      scale = { mix(1, genes.muzzleWidth, 0.6), mix(1, genes.muzzleWidth, 0.3), 1 - 0.2 * flatness },
      move = { 0, 0, -0.07 * flatness * unit },
    },
  }
  local known = {}
  for name, change in pairs(shapes) do
    known[name] = body.shapes[name] and change or nil
  end
  return proportions { shapes = known, keys = body.keys[genes.figure] and { [genes.figure] = context.age / 2 } or nil }
end

local function express(genes, context)
  local skull, temper = skull_of(context.body), TEMPERS[genes.temper]
  local kind = skull.wishes.nose or genes.nose
  local snout, mask = profile.snout(genes, kind, skull, context.age), marks.mask_of(genes, context, kind)
  local eye_fields = eyes.fields(genes, context, skull, snout, kind ~= "none")
  local nose = noses.fields(genes, kind, snout, skull.unit, context)
  local mouth = mouths.fields(genes, nose, snout, skull.unit)
  -- A badger's stripes run where its brows would.
  local brows = BROWS[marks.pattern_of(context) == "badger" and "none" or genes.brows]
  local has = parts.of(genes, kind, snout, context)
  local cheeks = has.whiskers and "plain" or genes.cheekMarks
  return {
    proportions_of(genes, context, skull.unit),
    has.whiskers and parts.whiskers(skull.unit, context.palette),
    has.tufts and parts.tufts(skull, genes.cheekTufts),
    has.spines and parts.spines(skull),
    has.tongue and parts.tongue(skull.unit, mouth.drop - nose.raise),
    has.nostrils and parts.nostrils(skull.unit),
    has.gills and parts.gills(skull),
    has.fins and parts.fins(skull),
    face {
      eyes = eye_fields,
      nose = not has.nostrils and nose or nil,
      mouth = kind ~= "own" and mouth or nil,
      shapes = profile.shapes(genes, kind, snout, skull),
      resting = with(temper, { brows = with(temper.brows, brows) }),
      brow_color = marks.brow_color(genes, context.palette, mask),
      paint = marks.paint(genes, context, skull, eye_fields, { mask = mask, nose = kind, cheeks = cheeks }),
    },
  }
end

local function choice(names, doc)
  return { choices = names, default = names[1], doc = doc }
end

chromosome "critter.face" {
  doc = "The shape of the head and muzzle; the eyes, nose, mouth and marks; and the look that they rest in.",
  default = "cub",
  genes = {
    headWidth = { 0.9, 1.12, default = { 0.98, 1.03 }, doc = "times the usual width" },
    headHeight = { 0.9, 1.07, default = { 0.97, 1.02 }, doc = "times the usual height" },
    cheekPuff = { -1, 1.5, default = { -0.2, 0.3 }, doc = "from slim cheeks to stuffed ones" },
    muzzleLength = { -0.7, 1.5, default = { -0.1, 0.2 }, doc = "from a flat face to a snout" },
    muzzleWidth = { 0.75, 1.35, default = { 0.95, 1.05 }, doc = "times the usual width" },
    muzzleBridge = { 0, 1, default = 0, doc = "from a stop under the forehead to a straight slope" },
    jowls = { 0, 1, default = 0, doc = "from none, through a cat's whisker pads, to a pug's" },
    cheekTufts = { 0, 1, default = 0, doc = "the length of the fur, or the spines, on the cheeks" },
    eyeSize = { 0.74, 1.1, default = { 0.94, 1.03 }, doc = "times the usual size" },
    eyeHeight = { 0.94, 1.25, default = { 0.98, 1.06 }, doc = "from wide eyes to tall ones" },
    eyeSpacing = { 0.88, 1.1, default = { 0.97, 1.02 }, doc = "times the usual distance apart" },
    eyeTilt = { -0.11, 0.06, default = { -0.02, 0.02 }, doc = "how far the outer corners rise" },
    eyeShape = choice({ "round", "almond", "soft", "dome" }, "the outline"),
    lashes = { 0, 3, default = 0, integer = true, doc = "on each eye" },
    pupil = choice({ "round", "oval", "wide", "dewy", "starry", "heart" }, "its shape, and the catch-lights"),
    pupilSize = { 0.5, 0.8, default = { 0.53, 0.62 }, doc = "as a share of the eye" },
    nose = choice(
      { "button", "kitten", "puppy", "dot", "koala", "snout", "beak", "hook", "bill", "nostrils", "none", "pout" },
      "its shape and colour"
    ),
    noseSize = { 0.75, 1.15, default = { 0.92, 1.1 }, doc = "times the usual size" },
    mouth = choice({ "cat", "smile", "anchor", "fang", "fangs", "buck" }, "the line of the lips, and any teeth"),
    mouthWidth = { 0.7, 1.5, default = { 0.92, 1.1 }, doc = "times the usual width" },
    mouthOpen = { 0, 1, default = { 0, 0.9 }, doc = "at rest; shut below 0.3" },
    mask = choice({ "cheeks", "muzzle", "heart", "blaze", "patches", "smudge" }, "the pale or dark part of the face"),
    blush = { 0, 1, default = { 0.6, 0.85 }, doc = "its strength" },
    brows = choice({ "none", "dots", "arcs" }, "at rest; every face has brows in a mood"),
    cheekMarks = choice({ "plain", "freckles", "flush", "whiskers" }, "the marks on the blush"),
    temper = {
      choices = { "bright", "gentle", "merry", "keen", "dreamy", "shy", "curious" },
      doc = "the look that the face rests in",
    },
    figure = choice({ "usual", "slender", "sturdy", "plump", "long" }, "the build of a body that has such a key"),
  },
  express = express,
}

include "tags.lua"
