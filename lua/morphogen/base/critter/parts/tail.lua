-- A tail is a sweep on a chain of bones, which may end in an ornament.
local ends = include "tail_ends.lua"
local shared = include "shared.lua"
local wearing = include "../pattern/wearing.lua"

local mix = math.mix

local STOPS = 9
local END_NAMES =
  { "none", "puff", "tuft", "fins", "fan", "plumes", "fern", "heart", "star", "leaf", "flame", "plates" }

---Radii that ease from the root to the widest place, and from there to the tip.
---@param genes table<string, any>
---@return number[]
local function radii_of(genes)
  local girth, radii = genes.tailGirth, {}
  local root = math.max(genes.tailRoot, 0.35 * girth)
  local steepest = 0.7 * genes.tailLength / (STOPS - 1)
  radii[1] = root
  for i = 2, STOPS do
    local t = (i - 1) / (STOPS - 1)
    local beyond = (t - genes.tailPeak) / (1 - genes.tailPeak)
    local wanted = beyond < 0 and mix(root, girth, math.smoothstep(-0.1, 1, t / genes.tailPeak))
      or mix(girth, genes.tailTip, beyond * mix(1, beyond, math.smoothstep(0, 0.3, genes.tailPeak)))
    radii[i] = math.clamp(wanted, radii[i - 1] - 1.8 * steepest, radii[i - 1] + steepest)
  end
  return radii
end

---@param genes table<string, any>
---@param palette morphogen.Palette
---@param is_marked boolean whether the coat's markings lie under this paint
---@return table paint
local function paint_of(genes, palette, is_marked)
  local paint = { color = not is_marked and genes.tailColor or nil }
  if genes.tailRings > 0 then
    paint[1] = {
      color = genes.tailColor == "marking" and "belly" or "marking",
      values = { rings = genes.tailRings + 0.5 },
      mask = "smoothstep(.15, -.15, cos(360 * rings * t)) * smoothstep(.08, .12, t)",
    }
  end
  if genes.tailColor ~= "coat" then
    paint[#paint + 1] = { color = "coat", mask = "smoothstep(.3, .08, t)" }
  end
  if genes.tailDip > 0.03 then
    paint[#paint + 1] = {
      color = palette[genes.tailDipColor],
      values = { from = 1 - genes.tailDip, zigzag = 0.9 * math.max(genes.tailGirth - 0.03, 0) },
      mask = "smoothstep(from - .025, from + .025, t + zigzag * cos(1080 * v))",
    }
  end
  return paint
end

---How many degrees above or below level a tail starts, on skin that faces well up or down.
---@param body morphogen.Landmarks
---@return number
local function rump_slope(body)
  local normal = body.sockets.tail and body.sockets.tail.normal
  local degrees = normal and math.deg(math.asin(math.clamp(normal[2], -1, 1))) or 0
  return degrees - math.clamp(degrees, -25, 25)
end

---@param genes table<string, any>
---@param context morphogen.ExpressContext
---@return table
local function tail_of(genes, context)
  local length = genes.tailLength
  -- A short tail has no room to coil, and only a round one can twist.
  local room = math.min(
    1,
    (50 + 2200 * length * math.smoothstep(0.04, 0.24, length)) / (genes.tailCurl + math.abs(genes.tailHook) + 1)
  )
  local quarter, hook = room * genes.tailCurl / 4, room * genes.tailHook
  local flat = mix(genes.tailFlat, 1, math.smoothstep(30, 90, math.abs(genes.tailTwist)))
  local count = genes.tailEnd == "none" and genes.tailCount or 1
  local is_marked = genes.tailColor == "coat" and genes.tailRings == 0 and length > 0.06
  is_marked = is_marked and wearing.of(context).layout ~= "scatter" -- a tail is too thin for a whole mark
  local lift, size = genes.tailLift + rump_slope(context.body), shared.trunk_scale(context.body)
  local tail = sweep {
    name = "tail",
    socket = "tail",
    direction = { 0, shared.sin(lift), -shared.cos(lift) },
    facing = { 0, shared.cos(lift), shared.sin(lift) },
    scale = size * shared.grown(context.age, 1.05, 1.02),
    length = length,
    radius = radii_of(genes),
    flat = flat ~= 1 and { 1, flat, flat, flat } or nil,
    bend = { quarter, quarter, quarter + 0.35 * hook, quarter + 0.65 * hook },
    twist = genes.tailTwist * math.smoothstep(0.06, 0.2, length),
    sink = 0.008,
    count = count,
    spread = math.min(46, 135 / count),
    spacing = 0.012 * size,
    bones = math.clamp(math.floor(length / 0.05), 2, count > 2 and 3 or 5),
    detail = count > 1 and 0.8 or 1.25,
    firmness = 2,
    fillet = count == 1 and length > 0.08 and math.min(0.02, 0.8 * genes.tailRoot) or nil,
    coat = is_marked,
    paint = paint_of(genes, context.palette, is_marked),
  }
  for _, part in ipairs(ends[genes.tailEnd](genes, context)) do
    tail[#tail + 1] = part
  end
  return tail
end

local YAW, PITCH = { 0, 1, 0.45 }, { 1, 0, 0 }

-- The regions of plumage that a tail leans away from, and wags less among.
local ON_THE_BACK = { wings = true, skirt = true, back = true }

-- How far plumage in each region covers a raised tail in the portrait.
local COVER = { wings = 1, cheeks = 0.8, mane = 0.5 }

---How many degrees the tail can drop and stay above level, well clear of the ground.
---@param genes table<string, any>
---@return number
local function room_to_drop(genes)
  local slope = genes.tailLift + genes.tailCurl / 2 + genes.tailHook / 7
  return math.max(0.85 * (slope - 12), 0)
end

---How many degrees the tail drops in the portrait, to show past the head, low ears and wings.
---@param genes table<string, any>
---@param context morphogen.ExpressContext
---@return number
local function portrait_drop(genes, context)
  local others = context.genes
  local covered = math.max(shared.ears_lowness(others), others.plumage and COVER[others.plumage.plumeRegion] or 0)
  local coiled = math.smoothstep(140, 220, genes.tailCurl) * math.smoothstep(400, 260, genes.tailCurl)
  local upright = math.smoothstep(90, 140, genes.tailCurl + genes.tailHook)
  local for_big_head = 10 * (2 - context.age)
  local wanted = math.max(mix(24, 38, upright) * covered, 40 * coiled, for_big_head)
  return math.min(room_to_drop(genes), wanted)
end

---A motion that only tips the tail back from its root.
---@param clips string[]
---@param degrees number
---@return table|false
local function leaning_back(clips, degrees)
  return degrees > 0 and motion { part = "tail", clips = clips, axis = PITCH, hold = { -degrees, 0, 0 } }
end

---@param genes table<string, any>
---@param context morphogen.ExpressContext
---@return table[]
local function express(genes, context)
  local swing = shared.has_wide_tail(genes) and 0.5 or 1
  local drop = swing * portrait_drop(genes, context)
  local aside = mix(44, 72, math.smoothstep(260, 400, genes.tailCurl)) -- a corkscrew does not reach far
  local is_crowded = context.genes.plumage and ON_THE_BACK[context.genes.plumage.plumeRegion]
  local function wag(fields)
    fields.part, fields.degrees, fields.lag = "tail", fields.degrees * swing * (is_crowded and 0.6 or 1), 0.4
    return motion(fields)
  end
  return {
    tail_of(genes, context),
    wag { clips = { "idle", "sit" }, axis = YAW, degrees = 26, cycles = 2 },
    wag { clips = { "walk" }, axis = YAW, degrees = 30 },
    wag { clips = { "run" }, axis = PITCH, degrees = 24, hold = -22 * swing },
    wag { clips = { "happy" }, axis = YAW, degrees = 55, cycles = 4 },
    -- Sitting and hopping tip the back towards the tail.
    leaning_back(
      { "sit" },
      genes.tailLength < 0.09 and 18 or math.clamp(room_to_drop(genes) - 22, is_crowded and 9 or 0, 24)
    ),
    leaning_back({ "idle", "walk" }, is_crowded and math.min(room_to_drop(genes), 18) or 0),
    leaning_back({ "happy" }, is_crowded and 27 or 10),
    motion { part = "tail", clips = { "portrait" }, axis = YAW, hold = { aside * swing, 8 * swing, 0 } },
    motion { part = "tail", clips = { "portrait" }, axis = PITCH, hold = { -drop, -0.2 * drop, 0 } },
  }
end

chromosome "critter.tail" {
  doc = "A tail on a chain of bones, and what it ends in.",
  default = "cat",
  genes = {
    tailLength = { 0.02, 0.4, default = { 0.22, 0.27 }, doc = "metres along the curve" },
    tailRoot = { 0.008, 0.055, default = { 0.018, 0.021 }, doc = "radius at the root, in metres" },
    tailGirth = { 0.008, 0.085, default = { 0.02, 0.024 }, doc = "radius at the widest place" },
    tailTip = { 0.004, 0.05, default = { 0.019, 0.023 }, doc = "radius at the tip" },
    tailPeak = { 0, 0.9, default = { 0.45, 0.55 }, doc = "where the widest place is, from root to tip" },
    tailFlat = { 0.3, 1.2, default = 1, doc = "thickness, as a share of the width" },
    tailLift = { -25, 60, default = { -5, 10 }, doc = "degrees above level at which it leaves the rump" },
    tailCurl = { 0, 620, default = { 100, 125 }, doc = "degrees through which it curls upwards" },
    tailHook = { -260, 260, default = 0, doc = "more curl at the end; below 0 it curls back, into an S" },
    tailTwist = { -400, 400, default = 0, doc = "degrees of twist, which draw a curl out into a corkscrew" },
    tailCount = { 1, 5, default = 1, integer = true, doc = "how many tails, if they end in no ornament" },
    tailRings = { 0, 7, default = 0, integer = true, doc = "bands of the marking colour" },
    tailDip = { 0, 0.7, default = 0, doc = "the share of the tail, from its tip, that has another colour" },
    tailDipColor = { choices = { "belly", "marking", "plumage" }, default = "belly", doc = "that colour" },
    tailColor = { choices = { "coat", "marking", "plumage" }, default = "coat", doc = "the colour of the rest" },
    tailEnd = { choices = END_NAMES, default = "none", doc = "the ornament that it ends in" },
    tailEndSize = { 0.5, 1.5, default = { 0.9, 1.12 }, doc = "size of the ornament" },
    tailEndCount = { 1, 11, default = 3, integer = true, doc = "how many fins, feathers or plates the ornament has" },
  },
  express = express,
}

include "tail_tags.lua"
