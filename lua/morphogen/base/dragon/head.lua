-- The dragon's face and horns, which are the critter's with a few changes.
local mouths = include "../critter/face/mouths.lua"

local CURLS = { cat = 0.5, anchor = 0.3, fang = 0.3 }

---Replaces the shared nose and mouth, which on a snout as broad as this one suit only a crocodile.
---@param genes table<string, any>
---@param context table
---@return table[]
local function snout(genes, context)
  if genes.nose == "nostrils" and genes.muzzleLength > 1.2 then
    return {}
  end
  local coat, has_fangs = context.palette.coat, genes.mouth == "fang" or genes.mouth == "fangs"
  local shadow = { math.clamp(coat[1] - 0.34, 0.22, 0.5), math.min(coat[2], 0.07), 10 }
  local grown = 0.82 + 0.09 * context.age -- as the snout does
  local width = 0.086 * grown * math.mix(1, genes.mouthWidth, 0.35)
  return {
    face {
      nose = { size = { 0.005, 0.0044 }, depth = 0.001, apart = 0.026, raise = 0.008, paint = shadow },
      mouth = {
        width = width,
        height = 0.48 * width,
        wrap = 0.06,
        drop = 0.043 * grown,
        curl = CURLS[genes.mouth] or 0,
        rise = 0.5,
        stem = false,
        gape = 0.026 * grown,
        open = genes.mouthOpen < 0.3 and 0 or math.mix(0.8, 1, genes.mouthOpen),
        teeth = has_fangs and { along = 0.36, size = { 0.005, 0.011 }, point = 1, single = genes.mouth == "fang" }
          or nil,
        paint = mouths.INSIDE,
      },
    },
  }
end

chromosome "dragon.face" {
  like = "critter.face",
  except = { "pug" },
  weights = { dragon = 3, snake = 2 },
  express = snout,
}

chromosome "dragon.horns" {
  like = "critter.horns",
  except = { "none", "antennae", "giraffe", "sprout" },
  weights = { goat = 3, imp = 2 },
}

tag "dragon.horns.dragon" {
  doc = "Long, ringed and swept back.",
  weight = 7,
  genes = {
    hornLength = { 0.1, 0.13 },
    hornRadius = { 0.025, 0.029 },
    hornTaper = { 0.22, 0.3 },
    hornCurl = { 25, 55 },
    hornHeading = { -30, 10 },
    hornRidges = { 2, 4 },
    hornPlace = { 27, 31 },
    hornForward = { 6, 12 },
    hornTilt = { -10, 0 },
    hornSplay = { 20, 28 },
  },
}
