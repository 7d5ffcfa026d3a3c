-- Noses and mouths. Their lengths are in the skull's units, and their paint's u and v run from -1 to 1 across them.
local mix, smoothstep = math.mix, math.smoothstep

local muzzle = {}

local SHINE = { color = { 1, 0, 0 }, mask = ".6 * smoothstep(1, .55, hypot((u + .25) / .36, (v - .4) / .24))" }
local UNDERSIDE = { color = { 0.72, 0.05, 10 }, blend = "multiply", mask = "smoothstep(.2, -1, v)" }
local PINK, ORANGE, BLACK = { 0.72, 0.13, 8 }, { 0.8, 0.15, 66 }, { 0.3, 0.035, 10 }

local function glossy(color)
  return { color = color, UNDERSIDE, SHINE }
end

local PIG = {
  glossy { 0.8, 0.11, 10 },
  { color = { 0.48, 0.12, 10 }, mask = "smoothstep(1.15, .85, hypot((abs(u) - .36) / .15, (v + .02) / .33))" },
}

local LIPS = {
  color = { 0.8, 0.125, 30 },
  { color = { 1, 0, 0 }, mask = ".55 * smoothstep(1, .5, hypot((u + .2) / .3, (v - .7) / .12))" },
  { color = "mouth", mask = "smoothstep(.4, .3, hypot(u / 1.6, v))" },
}

-- A beak's upper half lies above v = 0 and its lower half below.
local function horny(color)
  return {
    color = color,
    { color = { 0.86, 0.07, 45 }, blend = "multiply", mask = "smoothstep(.35, -.3, v) + smoothstep(-.4, -1, v)" },
    { color = { 0.7, 0.1, 35 }, blend = "multiply", mask = "smoothstep(.2, .04, abs(v))" },
    { color = { 0.98, 0.04, 90 }, mask = ".35 * smoothstep(.6, .1, abs(u + .1)) * smoothstep(.15, .6, v)" },
  }
end

local NOSES = {
  button = { size = { 0.085, 0.053 }, depth = 0.05, taper = 0.1, paint = glossy "nose" },
  kitten = { size = { 0.072, 0.052 }, depth = 0.036, taper = 0.6, paint = glossy(PINK) },
  puppy = { size = { 0.115, 0.078 }, depth = 0.075, taper = 0.36, paint = glossy(BLACK) },
  dot = { size = { 0.061, 0.042 }, depth = 0.035, taper = 0.2, paint = glossy "nose" },
  koala = { size = { 0.17, 0.215 }, depth = 0.17, taper = -0.2, paint = glossy { 0.36, 0.03, 330 } },
  snout = { size = { 0.28, 0.225 }, depth = 0.13, taper = -0.06, flat = true, paint = PIG },
  nostrils = { size = { 0.04, 0.032 }, depth = 0.008, paint = "ink" },
  beak = { size = { 0.22, 0.2 }, depth = 0.24, beak = { point = 0.9, hook = 0.2 } },
  hook = { size = { 0.2, 0.27 }, depth = 0.33, beak = { point = 0.6, hook = 1 } },
  bill = { size = { 0.33, 0.21 }, depth = 0.5, beak = { point = 0, hook = -0.26 } },
  pout = { size = { 0.24, 0.165 }, depth = 0.135, pout = true, paint = LIPS },
}

local MOUTHS = {
  cat = {},
  smile = { curl = 0, rise = 0.46, stem = false },
  anchor = { curl = 0.55, rise = 0.3 },
  fang = { teeth = { along = 0.52, width = 0.024, length = 0.056, point = 1, single = true } },
  fangs = { curl = 0.4, rise = 0.3, stem = false, teeth = { along = 0.56, width = 0.034, length = 0.07, point = 1 } },
  buck = { teeth = { along = 0.2, width = 0.023, length = 0.058 } },
}

local INSIDE = {
  color = "mouth",
  { color = "tongue", mask = "smoothstep(1.06, .94, hypot(u / .85, (v + .9) / .85))" },
}

---@param genes table
---@param name string the kind of nose
---@param snout morphogen.Snout
---@param unit number
---@param context table
---@return table? fields for the word `face`
function muzzle.nose(genes, name, snout, unit, context)
  local kind = NOSES[name]
  if name == "none" or name == "own" then
    return nil
  elseif not kind then
    local known = { "none", "own" }
    for known_name in pairs(NOSES) do
      known[#known + 1] = known_name
    end
    error(('the body asks for an unknown face.nose, "%s"; use one of %s'):format(name, table.concat(known, ", ")))
  end
  local scale = unit * (kind.flat and 1 or genes.noseSize)
  local nose = { size = { kind.size[1] * scale, kind.size[2] * scale }, depth = kind.depth * scale }
  nose.taper, nose.flat, nose.pout, nose.beak, nose.paint = kind.taper, kind.flat, kind.pout, kind.beak, kind.paint
  if kind.beak then
    nose.depth = nose.depth * mix(0.8, 1, context.age / 2) * (1 + 0.25 * math.max(genes.muzzleLength, 0))
    nose.paint, nose.raise = horny(context.palette.beak or ORANGE), -0.08 * unit
  elseif kind.pout then
    nose.raise = -0.11 * unit
  elseif kind.flat then
    nose.raise = 0.02 * unit
  elseif name == "nostrils" then
    nose.apart, nose.raise = (0.06 + 0.5 * snout.spread) * unit, 0.03 * unit
  else
    -- A large nose grows upward, so the mouth stays on the front of the muzzle.
    nose.raise = 0.6 * math.max(nose.size[2] - 0.05 * unit, 0)
  end
  return nose
end

---On a snout the lips run back along its sides.
---@param genes table
---@param nose table? from `muzzle.nose`
---@param snout morphogen.Snout
---@param unit number
---@return table fields for the word `face`
function muzzle.mouth(genes, nose, snout, unit)
  local kind, is_pig = MOUTHS[genes.mouth], nose and nose.flat
  local long = is_pig and 0 or snout.total
  local height = 0.18
    * math.min(genes.mouthWidth, 1.3)
    * (1 + 0.35 * genes.jowls * genes.jowls)
    * (1 + 0.9 * snout.spread)
  -- The widest mouth on a flat face is a grin that runs under the eyes.
  local snouted, is_flat = smoothstep(0, 0.2, long), not is_pig and genes.jowls <= 0.1 and genes.cheekPuff < 0.9
  local grin = is_flat and smoothstep(1.3, 1.42, genes.mouthWidth) * (1 - snouted) or 0
  local width = height
    + 0.1 * smoothstep(0, 0.08, long)
    + 0.8 * long
    + 0.5 * snout.spread * snouted
    + 0.3 * grin
    + 0.3 * snout.extra
    + (is_pig and 0.36 or 0)
    + (nose and not is_pig and 1.1 * math.max(nose.size[2] / unit - 0.1, 0) or 0)
  width = width + 0.13 * smoothstep(0.6, 0.9, genes.jowls) * smoothstep(1.4, 1.15, genes.mouthWidth)
  local gap = 0.065
    + (0.3 * snout.spread + 0.12 * snout.tip) * snouted
    + 0.09 * genes.jowls
    + (is_pig and 0.01 or 0)
    - 0.35 * snout.extra
  local drop = (nose and nose.size[2] / unit or 0.1 * (1 - snouted)) + gap + (nose and nose.apart and 0.08 or 0)
  local mouth = {
    curl = kind.curl,
    rise = kind.rise and kind.rise + 0.25 * grin,
    stem = kind.stem ~= false and nose ~= nil and not nose.apart and not is_pig,
    width = width * unit,
    height = height * unit,
    wrap = mix(is_pig and 0.55 or 0.8 + 0.1 * grin, long + 0.24, snouted) * unit,
    drop = math.max(drop, 0.2 * grin) * unit,
    gape = 0.175 * math.sqrt(math.min(genes.mouthWidth, 1.1)) * (is_pig and 0.8 or 1 - 0.6 * long) * unit,
    line = 0.026 * unit,
    -- A mouth that is barely open looks like a mistake.
    open = genes.mouthOpen < 0.3 and 0 or mix(0.7, 1, genes.mouthOpen),
    paint = INSIDE,
  }
  local teeth = kind.teeth
  mouth.teeth = teeth
    and {
      along = teeth.along * mix(height / width, 1, teeth.point and 0.4 or 0),
      size = { teeth.width * (1 + long) * unit, teeth.length * (1 + long) * unit },
      point = teeth.point,
      single = teeth.single,
    }
  if mouth.teeth and not teeth.point then
    local half = mix(0.03, 0.056, smoothstep(0, 0.25, genes.jowls))
    mouth.teeth.size, mouth.teeth.along = { half * unit, 2.8 * half * unit }, (half + 0.005) / width * 1.45
  end
  if mouth.teeth and teeth.point and snout.extra > 0.05 then
    mouth.teeth.along, mouth.teeth.count, mouth.teeth.single = 0.14, 5, false
    mouth.teeth.size = { 0.05 * unit, 0.085 * unit }
  end
  return mouth
end

return muzzle
