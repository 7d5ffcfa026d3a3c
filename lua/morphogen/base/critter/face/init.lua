-- The face: the shape of the head and muzzle, the features laid on them, and the marks round those.
local eyes, marks, muzzle = include "eyes.lua", include "marks.lua", include "muzzle.lua"
local profile, skull_of, TEMPERS = include "profile.lua", include "skull.lua", include "tempers.lua"
local parts = include "parts.lua"
local mix = math.mix

local EYE_WIDTH, EYE_HEIGHT = 0.335, 0.315 -- in the skull's units
local EYE_SPACING, OUTER_EDGE = 0.635, 0.955 -- in its half-widths; the eyes lie far enough round to show in profile
local FORESHORTENING = 0.72 -- the share of an eye's width that shows from the front
local DARK_COAT = 0.62 -- the lightness below which ink is hard to see

local BROWS = { none = { weight = 0 }, dots = { length = 0.3, weight = 0.42, arch = 0 }, arcs = { weight = 0.14 } }

---A copy of a table with some fields changed.
local function with(base, fields)
  for name, value in pairs(base) do
    if fields[name] == nil then
      fields[name] = value
    end
  end
  return fields
end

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

---The young have larger, lower eyes. Eyes fit between the muzzle and the side of the head, shrinking if they must, and
---sit higher above a snout, pouches or a grin. With no nose between them, they are larger.
local function eyes_of(genes, context, skull, snout, has_nose)
  local youth, tallness, unit = 1 - context.age / 2, math.sqrt(genes.eyeHeight), skull.unit
  local half_width = skull.radii[1] * genes.headWidth
  local usual = math.min(math.sqrt(skull.radii[1] * skull.radii[2]), 1.15 * unit) * (has_nose and 1 or 1.08)
  -- A long head, such as a fish's, has its eyes on its flanks.
  local long = math.smoothstep(1, 1.12, skull.radii[3] / skull.radii[1])
  local spacing = EYE_SPACING * genes.eyeSpacing * mix(1, 1.12, long)
  local inner, outer = ((has_nose and 0.16 or 0.08) + 0.13 * genes.muzzleWidth) * unit, OUTER_EDGE * half_width
  local size =
    math.min(genes.eyeSize * (1 + 0.08 * youth) * usual, (outer - inner) * tallness / (2 * FORESHORTENING * EYE_WIDTH))
  local width, height = EYE_WIDTH * size / tallness, EYE_HEIGHT * size * tallness
  local margin = FORESHORTENING * width
  local x = math.clamp(spacing * half_width, inner + margin, outer - margin)
  local lifted = math.max(math.smoothstep(0, 0.22, snout.total) * (0.1 + 0.4 * snout.spread), 0.13 * genes.jowls)
  local pouch, grin = math.smoothstep(0.9, 1.2, genes.cheekPuff), math.smoothstep(1.3, 1.42, genes.mouthWidth)
  lifted = math.max(lifted, 0.12 * pouch, 0.09 * grin)
  local y = (lifted - (has_nose and 0.1 or 0.01) - 0.02 * youth) * unit
  local across = x / half_width
  local ahead = math.sqrt(1 - across * across)
  -- A small eye with a small pupil seems to stare, so small eyes get larger pupils.
  local pupil_size = mix(genes.pupilSize, 0.74, 0.6 * math.smoothstep(0.9, 0.74, genes.eyeSize))
  local outline = eyes.OUTLINES[genes.eyeShape]
  return with(outline, {
    position = { x, y, ahead * skull.radii[3] },
    facing = { across / half_width * unit, 0, ahead / skull.radii[3] * unit },
    size = { width, height },
    tilt = genes.eyeTilt + (outline.tilt or 0),
    lashes = genes.lashes,
    paint = eyes.paint(genes.pupil, pupil_size, context.palette.iris),
  })
end

local function pattern_of(context)
  return context.genes.pattern and context.genes.pattern.patternName
end

local function mask_of(genes, context, nose)
  -- A larger pale area would cover a panda's eye patches.
  if pattern_of(context) == "panda" then
    return "cheeks"
  end
  -- A reptile's snout has the colour of its coat, and only its jaw is pale.
  if nose == "nostrils" and genes.mask == "cheeks" and genes.muzzleLength > 0.3 then
    return "jaw"
  end
  -- A muzzle's patch makes no sense with no nose on it.
  if nose == "none" and (genes.mask == "muzzle" or genes.mask == "smudge") then
    return "cheeks"
  end
  -- Eyes are lost in a dark coat, unless something pale lies beside them.
  local is_bare = genes.mask == "muzzle" or genes.mask == "patches" or genes.mask == "smudge"
  return is_bare and context.palette.coat[1] < 0.55 and "heart" or genes.mask
end

local function marks_of(genes, context, skull, eye_fields, mask, nose)
  local has_dark_lids = context.palette.coat[1] < DARK_COAT or mask == "patches" or pattern_of(context) == "panda"
  local level = eye_fields.position[2] / skull.radii[2]
  return {
    let = marks.AREAS,
    values = {
      eye = eye_fields.position[1] / genes.headWidth / skull.radii[1],
      level = level,
      cheek = level - 0.11 - eye_fields.size[2] / skull.radii[2],
      eye_width = eye_fields.size[1] / skull.radii[1],
      eye_height = eye_fields.size[2] / skull.radii[2],
      blush = genes.blush,
    },
    marks.mask(mask, context.palette),
    has_dark_lids and marks.LIDS or {},
    marks.cheeks(parts.of(genes, nose, context).whiskers and "plain" or genes.cheekMarks, genes.pupil),
    nose == "snout" and marks.SNOUT or nil,
  }
end

---Brows must stand out from what lies under them, for a mood is read from them.
local function brow_color(genes, palette, mask)
  local lightness = mask == "heart" and palette.belly[1] or palette.coat[1]
  local is_pale = lightness < (genes.brows == "dots" and 0.7 or 0.56)
  return is_pale and "belly" or marks.dark(palette, math.clamp(lightness - 0.38, 0.3, 0.46))
end

local function express(genes, context)
  local skull = skull_of(context.body)
  local kind, temper = skull.wishes.nose or genes.nose, TEMPERS[genes.temper]
  local mask = mask_of(genes, context, kind)
  local snout = profile.snout(genes, kind, skull, context.age)
  local eye_fields, nose =
    eyes_of(genes, context, skull, snout, kind ~= "none"), muzzle.nose(genes, kind, snout, skull.unit, context)
  local brows = BROWS[pattern_of(context) == "badger" and "none" or genes.brows] -- its stripes run where they would
  local has = parts.of(genes, kind, context)
  local mouth = kind ~= "own" and muzzle.mouth(genes, nose, snout, skull.unit) or nil
  return {
    proportions_of(genes, context, skull.unit),
    has.whiskers and parts.whiskers(skull.unit, context.palette),
    has.spines and parts.spines(skull),
    has.tongue and parts.tongue(skull.unit, mouth.drop - nose.raise),
    has.scutes and parts.scutes(skull.unit, snout),
    has.gills and parts.gills(skull),
    face {
      eyes = eye_fields,
      nose = not has.scutes and nose or nil, -- two of the scutes are its nostrils
      mouth = mouth,
      shapes = profile.shapes(genes, kind, snout, skull),
      resting = with(temper, { brows = with(temper.brows, with(brows, {})) }),
      brow_color = brow_color(genes, context.palette, mask),
      paint = marks_of(genes, context, skull, eye_fields, mask, kind),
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
    cheekTufts = { 0, 1, default = 0, doc = "how far the cheeks are drawn out into points" },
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
