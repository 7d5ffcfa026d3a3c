-- Horns are extruded a step at a time, curling and twisting as they taper. Antlers branch by a grammar.
local plume_colors = include "plume_colors.lua"
local shared = include "shared.lua"

local mix = math.mix

-- For horns that would match the coat, or a mane.
local IVORY, WALNUT = { 0.94, 0.045, 88 }, { 0.62, 0.09, 52 }

grammar "critter.antler" {
  doc = "A beam that puts out a tine at each joint, outwards and inwards by turns.",
  constants = { tines = 2, curl = 40, girth = 0.1 },
  axiom = "!(girth) A(tines, girth, 1)",
  rules = {
    "A(n, w, s) : n > 0 -> B(w, .2) B(.95 * w, .17) [T(.84 * w, s, .13 + .025 * n)] -(14 * s) A(n - 1, .9 * w, -s)",
    "A(n, w, s) -> B(w, .17) B(.92 * w, .15) B(.86 * w, .08)",
  },
  decompose = {
    "B(w, l) -> ^(curl / (2 * tines + 3)) !(w) F(l)",
    "T(w, s, l) -> /(28 * s + 12) +(56 * s) !(w) F(l) -(20 * s) !(.92 * w) F(.8 * l)",
  },
  steps = 6,
}

---The colour that the genes ask for, unless the horns would be lost against the coat or the plumage behind them.
---@param genes table<string, any>
---@param context morphogen.ExpressContext
---@return number[]
local function color_of(genes, context)
  local coat, color = context.palette.coat, context.palette[genes.hornColor]
  local mane = genes.hornColor ~= "coat" and plume_colors.behind_horns(context)
  if mane and shared.contrast(color, mane) < 0.2 then
    return mane[1] < 0.78 and IVORY or WALNUT
  end
  local is_lost = genes.hornColor == "horn" and shared.contrast(color, coat) < 0.1
  return is_lost and (coat[1] < 0.84 and IVORY or WALNUT) or color
end

---@param genes table<string, any>
---@param context morphogen.ExpressContext
---@return table paint
local function paint_of(genes, context)
  local color, palette = color_of(genes, context), context.palette
  local band = genes.hornAccent == "none" and shared.deeper(color, 0.13) or palette[genes.hornAccent]
  local paint = { color = color }
  if genes.hornColor ~= "coat" then
    paint[1] = { color = shared.mix_color(color, palette.belly, 0.6), mask = "smoothstep(.45, 1.1, t)" }
    paint[2] = { color = shared.deeper(color, 0.07), mask = "smoothstep(.3, 0, t)" }
  end
  if genes.hornRidges >= 1 then
    paint[#paint + 1] = {
      color = band,
      values = {
        rings = genes.hornRidges,
        helix = genes.hornSpiral ~= 0 and 0.5 or 0,
        edge = genes.hornAccent == "none" and 0.45 or -0.3,
      },
      mask = "smoothstep(edge, edge + .55, -cos(360 * (rings * t - helix * v))) * smoothstep(1, .94, t)",
    }
  end
  return paint
end

---A total shared out so that later stretches get more of it.
---@param total number
---@param coil number
---@return number[]
local function tightening(total, coil)
  local shares = {}
  for i = 1, 6 do
    shares[i] = total / 6 * (1 + coil * (i - 3.5) / 2.5)
  end
  return shares
end

---@param genes table<string, any>
---@param length number
---@return table
local function extruded(genes, length)
  local root, tip = genes.hornRadius, math.max(genes.hornRadius * genes.hornTaper, 0.0035)
  local horn = sweep {
    length = length,
    radius = { root, mix(root, tip, 0.5) + 0.1 * (root - tip), tip },
    flat = genes.hornFlat,
    detail = genes.hornCount <= 2 and 1.2 or 1,
    bend = tightening(genes.hornCurl, genes.hornCoil),
    twist = tightening(genes.hornTwist, genes.hornCoil),
  }
  if genes.hornLobes >= 2 then
    horn.lobes = { count = genes.hornLobes, depth = 0.22, spin = genes.hornSpiral * 360 }
  elseif genes.hornRidges >= 1 and genes.hornRelief > 0.02 then
    horn.ridges = { count = math.min(genes.hornRidges, 7), depth = genes.hornRelief }
  end
  return horn
end

---@param genes table<string, any>
---@param length number
---@param growth number from 0 to 1
---@return table
local function branching(genes, length, growth)
  local tines = math.max(1, math.floor(genes.hornTines * growth + 0.5))
  return branches {
    grammar = "critter.antler",
    length = length,
    constants = {
      tines = tines,
      curl = math.min(genes.hornCurl, 60),
      girth = math.min(2 * genes.hornRadius / length * (0.4 + 0.35 * tines), 0.34),
    },
  }
end

---@param genes table<string, any>
---@param context morphogen.ExpressContext
---@param place { splay: number, tilt: number, size: number }
---@return table
local function horn_at(genes, context, place)
  local is_stalk = genes.hornKnob > 0.006 or genes.hornTines > 0
  local growth = is_stalk and shared.grown(context.age, 0.72, 0.87) or shared.grown(context.age, 0.55, 0.78)
  local length = math.max(genes.hornLength * growth * mix(place.size, 1, 0.2), 1.1 * genes.hornRadius)
  local horn = genes.hornTines > 0 and branching(genes, length, growth) or extruded(genes, length)
  local is_paired = place.splay > 0
  local heading = is_paired and genes.hornHeading or math.abs(genes.hornHeading) > 100 and 180 or 0

  horn.name, horn.mirror, horn.firmness = "horn", is_paired, 3
  horn.socket, horn.offset = shared.on_skull(context.body, is_paired and "horn" or "crown", place.splay, place.tilt)
  horn.direction =
    shared.leaning(is_paired and genes.hornSplay or 0, genes.hornTilt + (place.tilt - genes.hornForward) / 2)
  horn.facing = { shared.sin(heading), 0, -shared.cos(heading) }
  horn.scale = place.size * shared.head_scale(context.body) * shared.grown(context.age, 0.9, 0.95)
  horn.sink, horn.paint = 0.25 * genes.hornRadius, paint_of(genes, context)
  if genes.hornColor == "coat" then
    horn.fillet = genes.hornTines == 0 and length > 0.04 and math.min(0.01, 0.6 * genes.hornRadius) or nil
  else
    horn.finish = "gloss"
  end
  if genes.hornKnob > 0.006 and genes.hornTines == 0 then
    local color = context.palette[genes.hornAccent == "none" and "marking" or genes.hornAccent]
    horn[1] =
      ball { radius = genes.hornKnob, paint = shared.petal_paint(color, color, 0), finish = "gloss", detail = 1.1 }
    horn.bones = genes.hornCount <= 2 and genes.hornRadius < 0.011 and 2 or nil
  end
  return horn
end

---An odd horn stands on the midline, and the rest in pairs, each behind and smaller than the last.
---@param genes table<string, any>
---@return table[]
local function places_of(genes)
  local places, pair_count = {}, genes.hornCount // 2
  local gap = 12 + 650 * genes.hornRadius
  local splay = math.max(genes.hornPlace, gap * (genes.hornCount % 2 == 1 and 0.8 or 0.42))
  if genes.hornCount % 2 == 1 then
    places[1] = { splay = 0, tilt = genes.hornForward + (pair_count > 0 and 8 or 0), size = 1 }
  end
  for i = 1, pair_count do
    local size = (1 - 0.22 * (i - 1)) * (genes.hornCount % 2 == 1 and 0.8 or 1)
    places[#places + 1] = { splay = splay, tilt = genes.hornForward - gap * (i - 1), size = size }
  end
  return places
end

---A few locks of fur, where the crown would otherwise be bare.
---@param context morphogen.ExpressContext
---@return table
local function forelock(context)
  local sway = context.random "forelock side" < 0.5 and -1 or 1
  local socket, offset = shared.on_skull(context.body, "crown", 0, 14)
  local size = shared.head_scale(context.body)
  return sweep {
    name = "forelock",
    socket = socket,
    offset = offset,
    direction = { 0.12 * sway, 1, 0.25 },
    count = 3,
    spread = 31,
    spacing = 0.0135 * size,
    sizes = { 0.74, 1, 0.74 },
    scale = size * context.random("forelock size", 0.9, 1.25),
    length = 0.039,
    radius = { 0.0175, 0.015, 0.0105, 0.0045 },
    flat = 0.9,
    bend = 10,
    turn = 38 * sway,
    sink = 0.006,
    fillet = 0.011,
    detail = 0.9,
    paint = "coat",
  }
end

---Wild genes can ask for more horn than a head has room for. The more horns, the smaller and simpler each must be,
---a pair that curls inwards stops short of meeting, and one that stands wide keeps back from the brows.
---@param genes table<string, any>
---@param brow_rise number degrees
---@return table<string, any>
local function fitted(genes, brow_rise)
  local fit = shared.with(genes, {})
  if genes.hornCurl > 180 and genes.hornLobes > 3 then
    fit.hornLobes = 3 -- finer flutes would fold over on the inside of the curl
  end
  if genes.hornCount > 2 then
    fit.hornLength, fit.hornRadius = math.min(genes.hornLength, 0.11), math.min(genes.hornRadius, 0.023)
    fit.hornCurl, fit.hornKnob = math.min(genes.hornCurl, 90), math.min(genes.hornKnob, 0.013)
    fit.hornTines, fit.hornLobes, fit.hornSpiral = 0, math.min(genes.hornLobes, 3), math.min(genes.hornSpiral, 0.5)
  end
  if genes.hornCount > 1 and genes.hornHeading < -40 then
    fit.hornLength, fit.hornCurl = math.min(fit.hornLength, 0.14), math.min(fit.hornCurl, genes.hornSplay + 45)
  end
  if genes.hornCount > 1 then
    fit.hornForward = math.min(genes.hornForward, 62 - 0.75 * genes.hornPlace - 380 * fit.hornRadius) - brow_rise
  end
  fit.hornCurl = math.min(fit.hornCurl, genes.hornHeading > 140 and 160 or math.huge) -- clear of the eyes
  if fit.hornTines > 0 then
    fit.hornLength = math.max(fit.hornLength, 0.08 + 0.012 * fit.hornTines)
    fit.hornRadius = math.clamp(fit.hornRadius, 0.01, 0.02)
  end
  fit.hornFlat = mix(genes.hornFlat, 1, math.smoothstep(110, 170, math.abs(genes.hornTwist)))
  fit.hornRelief = math.min(genes.hornRelief, fit.hornLength / fit.hornRadius / 60)
  return fit
end

---@param wanted table<string, any>
---@param context morphogen.ExpressContext
---@return table[]
local function express(wanted, context)
  local genes = fitted(wanted, shared.brow_rise(context.genes))
  local items, bobs = {}, false
  for _, place in ipairs(places_of(genes)) do
    items[#items + 1] = horn_at(genes, context, place)
    bobs = bobs or items[#items].bones ~= nil
  end
  if bobs then
    items[#items + 1] =
      motion { part = "horn", axis = { 1, 0, 0.4 }, degrees = 12, cycles = 2, lag = 0.3, alternate = 0.2 }
  end
  local has_room = genes.hornPlace - 380 * genes.hornRadius > 11.5 -- degrees between the midline and a horn
  if genes.hornCount == 0 or genes.hornCount == 2 and has_room then
    items[#items + 1] = forelock(context)
  end
  return items
end

chromosome "critter.horns" {
  doc = "Horns, antlers or antennae, and a forelock where the crown is bare.",
  default = "none",
  genes = {
    hornCount = { 0, 6, default = 2, integer = true, doc = "how many; an odd one stands on the midline" },
    hornLength = { 0.02, 0.34, default = { 0.065, 0.085 }, doc = "metres along the curve" },
    hornRadius = { 0.004, 0.036, default = { 0.019, 0.023 }, doc = "metres, at the root" },
    hornTaper = { 0.1, 1, default = { 0.28, 0.38 }, doc = "the tip's radius, as a share of the root's" },
    hornCurl = { 0, 500, default = 0, doc = "degrees through which it curls" },
    hornCoil = { -0.6, 0.8, default = 0, doc = "tightens the curl towards the tip, or below 0 the root" },
    hornHeading = { -120, 180, default = 0, doc = "where it curls to: 0 back, 90 out, 180 forwards, -90 in" },
    hornTwist = { -720, 720, default = 0, doc = "degrees of twist, which draw a curl out into a helix" },
    hornRidges = { 0, 14, default = 0, integer = true, doc = "how many rings are painted on it" },
    hornRelief = { 0, 0.25, default = 0, doc = "how deeply the rings are carved as well" },
    hornSpiral = { 0, 2, default = 0, doc = "turns that the lobes make; above 0, the rings join in a spiral" },
    hornLobes = { 0, 6, default = 0, integer = true, doc = "lobes of the cross-section; below 2 it is round" },
    hornFlat = { 0.55, 1.5, default = 1, doc = "depth of the cross-section, as a share of its width" },
    hornPlace = { 8, 42, default = { 19, 23 }, doc = "degrees from the midline to a pair" },
    hornForward = { -10, 42, default = { 15, 20 }, doc = "degrees from the crown towards the brow" },
    hornSplay = { -10, 85, default = { 8, 16 }, doc = "degrees outwards from upright" },
    hornTilt = { -45, 45, default = { 12, 20 }, doc = "degrees forwards from upright" },
    hornKnob = { 0, 0.032, default = 0, doc = "radius of a ball on the tip" },
    hornTines = { 0, 4, default = 0, integer = true, doc = "branches of an antler; 0 is a plain horn" },
    hornColor = { choices = { "horn", "coat", "marking", "plumage", "belly" }, default = "horn", doc = "its colour" },
    hornAccent = {
      choices = { "none", "plumage", "marking", "blush" },
      default = "none",
      doc = "colour of rings and knob",
    },
  },
  express = express,
}

include "horn_tags.lua"
