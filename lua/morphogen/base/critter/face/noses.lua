-- Noses, beaks and the pout. Their lengths are in the skull's units, and their paint's u and v run from -1 to 1.
local mix = math.mix

local noses = {}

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
  color = { 0.82, 0.1, 12 },
  { color = { 1, 0, 0 }, mask = ".55 * smoothstep(1, .5, hypot((u + .2) / .3, (v - .7) / .12))" },
  { color = "mouth", mask = "smoothstep(.4, .3, hypot(u / 1.6, v))" },
}

---The paint of a beak, whose upper half lies above v = 0 and whose lower half lies below.
---@param color morphogen.Color
---@return table
function noses.beak_paint(color)
  return {
    color = color,
    { color = { 0.86, 0.07, 45 }, blend = "multiply", mask = "smoothstep(.35, -.3, v) + smoothstep(-.4, -1, v)" },
    { color = { 0.7, 0.1, 35 }, blend = "multiply", mask = "smoothstep(.2, .04, abs(v))" },
    { color = { 0.98, 0.04, 90 }, mask = ".35 * smoothstep(.6, .1, abs(u + .1)) * smoothstep(.15, .6, v)" },
  }
end

local NOSES = {
  button = { size = { 0.085, 0.053 }, depth = 0.05, taper = 0.1, paint = glossy "nose" },
  kitten = { size = { 0.072, 0.052 }, depth = 0.052, taper = 0.6, paint = glossy(PINK) },
  puppy = { size = { 0.115, 0.078 }, depth = 0.075, taper = 0.36, paint = glossy(BLACK) },
  dot = { size = { 0.061, 0.042 }, depth = 0.035, taper = 0.2, paint = glossy "nose" },
  koala = { size = { 0.17, 0.215 }, depth = 0.17, taper = -0.2, paint = glossy { 0.36, 0.03, 330 } },
  snout = { size = { 0.28, 0.225 }, depth = 0.13, taper = -0.06, flat = true, paint = PIG },
  nostrils = { size = { 0.04, 0.032 }, depth = 0.008, paint = "ink" },
  beak = { size = { 0.22, 0.2 }, depth = 0.24, beak = { point = 0.9, hook = 0.2 } },
  hook = { size = { 0.2, 0.27 }, depth = 0.33, beak = { point = 0.6, hook = 1 } },
  bill = { size = { 0.33, 0.21 }, depth = 0.5, beak = { point = 0, hook = -0.26 } },
  pout = { size = { 0.175, 0.125 }, depth = 0.1, pout = true, paint = LIPS },
}

---@param genes table
---@param name string the kind of nose
---@param snout morphogen.Snout
---@param unit number
---@param context table
---@return table? fields for the word `face`
function noses.fields(genes, name, snout, unit, context)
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
    nose.paint, nose.raise = noses.beak_paint(context.palette.beak or ORANGE), -0.08 * unit
  elseif kind.pout then
    nose.raise = -0.19 * unit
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

return noses
