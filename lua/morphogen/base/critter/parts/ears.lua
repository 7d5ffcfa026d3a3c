-- Every ear is one base ear, a flattened egg, mixed with blend shapes and then curled.
local shared = include "shared.lua"
local wearing = include "../pattern/wearing.lua"

local sin, cos, mix, smoothstep = shared.sin, shared.cos, math.mix, math.smoothstep

-- The lowest sixth is under the skin.
local BASE = ball { radius = { 0.045, 0.09, 0.029 }, offset = { 0, 0.06, 0 }, detail = 1.4 }

-- The shapes and the paint share these, so that the lining lies in the cup. `dome` is 1 at the middle of the front
-- and 0 round the edge.
local TERMS = {
  dome = "2 * sqrt(max(t * (1 - t), 0)) * cos(180 * v) * mix(.35, 1, smoothstep(.13, .32, t))",
  rim_angle = "atan2(t - .5, sqrt(max(t * (1 - t), 0)))",
  narrowing = "min(sqrt(max(1.07 - t, 0) / .7), 1) - 1",
  wide_cup = "smoothstep(.3, .8, dome)",
  narrow_cup = "smoothstep(.58, .98, dome)",
}

local LINED = ("smoothstep(.52, .68, %s)"):format(TERMS.dome)

local SHAPES = {
  length = { y = "max(y, 0)" },
  width = { x = "x" },
  thickness = { z = "z" },
  point = { x = "x * narrowing" },
  point_depth = { z = ".6 * z * narrowing" },
  flatten_tip = { y = "-.024 * smoothstep(.6, 1.4, t) * 2" },
  root = { x = ".55 * x * smoothstep(.6, .1, t)" },
  flare = { x = ".3 * x * (1 + narrowing) * smoothstep(.35, .8, t)" },
  wide_cup = { z = "-1.6 * z * wide_cup" },
  narrow_cup = { z = "-1.6 * z * narrow_cup" },
  cup_point = { z = "-.96 * z * narrowing * (wide_cup + narrow_cup) / 2" },
  wrap = { z = "12 * x * x * (1 + narrowing) * smoothstep(.1, .4, t)" },
  sickle = { x = ".04 * max(t - .3, 0) ^ 2 / .49" },
  scallop = {
    x = ".24 * max(x, 0) * (1 + narrowing) * cos(8.2 * rim_angle) * smoothstep(.2, .36, t)",
  },
}

---Shapes add, so each is weighted by the stretch along its own axis.
---@param genes table<string, number>
---@return table<string, number>
local function weights_of(genes)
  local long, wide = 1 + genes.earLength, 1 + genes.earWidth
  local thick = (1 + genes.earThickness) * math.sqrt(wide)
  -- A pointed ear spreads into the skull. A round one would turn square.
  local root = mix(genes.earRoot, 1, mix(0.15, 0.4, genes.earPoint))
  return {
    length = long - 1,
    width = wide - 1,
    thickness = thick - 1,
    point = genes.earPoint * wide,
    point_depth = genes.earPoint * thick,
    flatten_tip = genes.earFlattenTip * long,
    root = root * wide,
    flare = genes.earFlare * wide,
    wide_cup = genes.earCup * (1 - genes.earRim) * thick,
    narrow_cup = genes.earCup * genes.earRim * thick,
    cup_point = genes.earCup * genes.earPoint * thick,
    wrap = genes.earWrap * wide,
    sickle = genes.earSickle * long,
    scallop = genes.earScallop * wide,
  }
end

---The marking colour, unless it is so pale that the ears would fade away at their tips.
---@param palette morphogen.Palette
---@return number[]
local function dip_color(palette)
  local is_washed_out = palette.marking[1] > palette.coat[1] and palette.coat[1] > 0.62
  return is_washed_out and shared.deeper(palette.coat, 0.15) or palette.marking
end

---Pink, through cream, to the colour of the plumage.
---@param lining number
---@param palette morphogen.Palette
---@return number[]
local function lining_color(lining, palette)
  if lining < 0.5 then
    return shared.mix_color(palette.blush, palette.belly, smoothstep(0, 0.5, lining))
  end
  return shared.mix_color(palette.belly, palette.plumage, smoothstep(0.5, 1, lining))
end

---@param genes table<string, number>
---@param palette morphogen.Palette
---@param is_marked boolean whether the coat's markings lie under this paint
---@return table paint
local function paint_of(genes, palette, is_marked)
  local lining = lining_color(genes.earLining, palette)
  return {
    color = not is_marked and "coat" or nil,
    let = { dome = TERMS.dome },
    values = {
      edge = mix(0.5, 0.74, genes.earRim),
      dip = genes.earDip < 0.12 and 2 or 1 - 0.8 * genes.earDip,
      fur = smoothstep(0.08, 0.9, genes.earFluff),
      cup = smoothstep(0.12, 0.35, genes.earCup),
    },
    -- Markings on the rim would look like bites out of it.
    is_marked and { color = "coat", mask = "smoothstep(-.1, .05, dome)" } or {},
    { color = dip_color(palette), mask = "smoothstep(dip - .06, dip + .06, t)" },
    {
      color = lining,
      mask = "cup * smoothstep(edge - .05, edge + .05, dome)",
      { color = shared.mix_color(lining, palette.belly, 0.6), mask = "smoothstep(.3, .95, t)" },
      { color = shared.deeper(lining, 0.03), mask = "smoothstep(.55, .2, t) * smoothstep(.6, .95, dome)" },
      { color = "belly", mask = "fur * smoothstep(.05, -.04, t + 3 * v * v - .035 * cos(2500 * v) - .45 - .2 * fur)" },
    },
  }
end

---@param genes table<string, number>
---@param sickle number the weight of that shape, which moves the tip
---@param palette morphogen.Palette
---@return table
local function tuft_of(genes, sickle, palette)
  return sweep {
    offset = { 0.04 * sickle, 0, 0 },
    count = 2,
    spread = 30,
    spacing = 0.002,
    sizes = { 1, 0.78 },
    scale = 0.4 + 0.8 * genes.earTuft,
    sink = 0.014,
    length = 0.04,
    radius = { 0.008, 0.0115, 0.01, 0.004 },
    turn = { 0, 38 },
    paint = genes.earDip < 0.12 and "coat" or dip_color(palette),
  }
end

---@param genes table<string, number>
---@param context morphogen.ExpressContext
---@param extra_droop number
---@return table
local function ear_of(genes, context, extra_droop)
  local room = shared.ear_room(genes, context.genes.horns)
  local crowded = smoothstep(18, 42, room) -- a long ear that is pushed far out hangs down
  local splay = math.min(genes.earSplay + mix(0.5, 1.15, crowded) * room, math.max(genes.earSplay, 100))
  local direction, outward = shared.leaning(splay, genes.earTilt), shared.leaning(splay + 90, 0)
  local sideways, ahead = sin(genes.earSwivel), cos(genes.earSwivel)
  -- A long one would fold forwards onto the eye.
  local fold = math.min(genes.earFold, mix(180, 30, smoothstep(0.2, 0.65, genes.earLength)))
  -- An ear droops towards the ground whichever way it faces, and never past hanging straight down.
  local droop = math.min(
    genes.earDroop + extra_droop + crowded * math.max(25 + 130 * genes.earLength, 0),
    182 - splay - fold * sideways
  )
  local bend, turn = (genes.earBend + droop * sideways) / 4, droop * ahead / 4
  local hinge = smoothstep(50, 90, splay) / 2 -- an ear that starts level falls early; an upright one falls late
  local early, late = 0.5 + 2 * hinge, 1.5 - 2 * hinge
  local is_marked = genes.earDip < 0.8 and wearing.covers(context)
  local socket, offset = shared.on_skull(context.body, "ear", genes.earPlace + room, -3)
  local size = shared.head_scale(context.body)
  local ear = blend {
    name = "ear",
    socket = socket,
    offset = offset,
    direction = direction,
    facing = { outward[1] * sideways, outward[2] * sideways, ahead },
    scale = size * shared.grown(context.age, 0.8, 0.95),
    -- An ear that stood on its narrow end would look stuck on.
    sink = mix(0.014, 0.01, genes.earPoint) * smoothstep(90, 50, droop),
    base = BASE,
    let = TERMS,
    shapes = SHAPES,
    weights = weights_of(genes),
    bend = {
      bend * early,
      bend * early + 0.6 * fold,
      bend * late + 0.4 * fold,
      bend * late,
    },
    turn = { turn * early, turn * early, turn * late, turn * late },
    detail = genes.earScallop > 0.1 and 1.1 or 1,
    bones = 2,
    firmness = 2,
    fillet = mix(0.02, 0.026, genes.earPoint),
    coat = is_marked and "tail" or nil,
    paint = paint_of(genes, context.palette, is_marked),
    matte = genes.earCup > 0.2 and LINED or nil,
  }
  ear[1] = genes.earTuft > 0.1 and tuft_of(genes, ear.weights.sickle, context.palette)
  return ear
end

local ROLL, PITCH = { 0, 0, -1 }, { 1, 0, 0 }

-- The share of their swing that ears keep among plumage in each region.
local FREEDOM = { mane = 0.5, wreath = 0.4, crest = 0.6, cheeks = 0.7 }

---Ears swing only away from their neighbours: upright ones outwards from the horns, and hanging ones up off the cheeks.
---@param genes table<string, number>
---@param others table<string, table> the genes of every chromosome
---@return table[]
local function motions(genes, others)
  local region = others.plumage and others.plumage.plumeRegion
  local sway = (genes.earLength > 0.1 and 1.25 or 0.9) * (FREEDOM[region] or 1)
  local outward = genes.earSplay + genes.earDroop > 130 and -1 or 1
  local backward = region == "mane" and 1 or -1
  local function swing(clips, axis, degrees, hold, more)
    local fields =
      { part = "ear", clips = clips, axis = axis, degrees = degrees * sway, hold = hold * sway, lag = 0.25 }
    return motion(shared.with(fields, more))
  end
  return {
    swing({ "idle", "sit" }, ROLL, 4, 4 * outward, { cycles = 2, alternate = 0.15 }),
    swing({ "idle", "sit" }, PITCH, 20 * backward, 0, { wave = "flick", phase = 0.3, alternate = 0.4 }),
    swing({ "walk" }, ROLL, 7, 7 * outward, { cycles = 2 }),
    swing({ "run" }, PITCH, 12, 14 * backward, {}),
    swing({ "run" }, ROLL, 0, 6 * outward, {}),
    swing({ "happy" }, ROLL, 12, 12 * outward, { cycles = 2 }),
  }
end

---@param genes table<string, number>
---@param context morphogen.ExpressContext
---@return table[]
local function express(genes, context)
  local left, right = ear_of(genes, context, genes.earQuirk), nil
  if genes.earQuirk > 3 then
    right = shared.with(ear_of(genes, context, 0), { mirror = "only" })
  else
    left.mirror = true
  end
  return { left, right or false, motions(genes, context.genes) }
end

chromosome "critter.ears" {
  doc = "A pair of ears, blended from one base ear.",
  default = "cat",
  genes = {
    earLength = { -0.65, 0.8, default = 0, doc = "0 is 15 cm long, and 1 twice that" },
    earWidth = { -0.5, 1, default = 0, doc = "0 is 9 cm wide, and 1 twice that" },
    earThickness = { -0.4, 0.5, default = 0, doc = "plumps the ear from front to back" },
    earPoint = { 0, 1, default = 0.8, doc = "0 is a round tip, 1 a pointed one" },
    earFlattenTip = { -0.8, 1, default = 0, doc = "squares the tip off, or below 0 draws it out" },
    earRoot = { -0.9, 0.8, default = 0, doc = "widens the root, or below 0 pinches it to a stalk" },
    earFlare = { -0.6, 1, default = 0, doc = "widens the upper half" },
    earCup = { 0, 1, default = 0.9, doc = "depth of the cup" },
    earRim = { 0, 1, default = 0.3, doc = "width of the rim round the cup" },
    earWrap = { -0.4, 1, default = 0.2, doc = "curls the edges forwards, like a spoon" },
    earSickle = { -1, 1, default = 0, doc = "sweeps the tip outwards, or below 0 inwards" },
    earScallop = { 0, 1, default = 0, doc = "waves along the outer edge" },
    earTuft = { 0, 1, default = 0, doc = "size of the brush at the tip" },
    earFluff = { 0, 1, default = 0, doc = "size of the pale fur in the cup" },
    earBend = { -40, 50, default = 10, doc = "degrees through which the ear bows towards its cup" },
    earDroop = { -30, 120, default = 0, doc = "degrees through which it sags towards the ground" },
    earFold = { 0, 130, default = 0, doc = "degrees through which the ear folds over" },
    earQuirk = { 0, 70, default = 0, doc = "degrees by which the left ear sags more than the right" },
    earPlace = { 20, 88, default = 42, doc = "degrees down the side of the skull from the crown" },
    earSplay = { 0, 110, default = 32, doc = "degrees outwards from upright" },
    earTilt = { -45, 20, default = -4, doc = "degrees forwards from upright" },
    earSwivel = { -10, 85, default = 24, doc = "degrees that the cup turns from the front to the side" },
    earDip = { 0, 1, default = 0, doc = "how far the marking colour reaches down from the tip" },
    earLining = { 0, 1, default = 0.05, doc = "0 lines the cup with pink, 0.5 cream, 1 the plumage colour" },
  },
  express = express,
}

include "ear_tags.lua"
