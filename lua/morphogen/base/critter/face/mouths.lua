-- Mouths and their teeth. Lengths are in the skull's units.
local mix, smoothstep = math.mix, math.smoothstep

local mouths = {}

local KINDS = {
  cat = {},
  smile = { curl = 0, rise = 0.46, stem = false },
  anchor = { curl = 0.55, rise = 0.3 },
  fang = { fangs = { along = 0.52, width = 0.024, length = 0.056, single = true } },
  fangs = { curl = 0.4, rise = 0.3, stem = false, fangs = { along = 0.56, width = 0.034, length = 0.07 } },
  buck = { has_front_teeth = true },
}

mouths.INSIDE = {
  color = "mouth",
  { color = "tongue", mask = "smoothstep(1.06, .94, hypot(u / .85, (v + .9) / .85))" },
}

---Where the lips lie. On a snout they run back along its sides.
---@param genes table
---@param nose table? its fields for the word `face`
---@param snout morphogen.Snout
---@param unit number
---@return { width: number, height: number, drop: number, wrap: number, gape: number }
local function measure(genes, nose, snout, unit)
  local jowls, long, grin = snout.jowls, snout.total, snout.grin
  local height = 0.18 * math.min(genes.mouthWidth, 1.3) * (1 + 0.35 * jowls * jowls) * (1 + 0.9 * snout.spread)
  local gape, nose_height = 0.175 * math.sqrt(math.min(genes.mouthWidth, 1.1)), nose and nose.size[2] / unit
  if nose and nose.flat then
    -- A pig's mouth lies on the chin under its snout.
    return { width = height + 0.3, height = height, drop = nose_height + 0.11, wrap = 0.6, gape = 0.8 * gape }
  end
  local snouted = smoothstep(0, 0.2, long)
  local round_snout = 0.1 * smoothstep(0, 0.08, long) + 0.8 * long + 0.5 * snout.spread * snouted + 0.3 * snout.extra
  local round_nose = nose and 1.1 * math.max(nose_height - 0.1, 0) or 0
  local round_jowls = 0.2 * smoothstep(0.6, 0.9, jowls) * smoothstep(1.4, 1.15, genes.mouthWidth)
  local gap = 0.065
    + (0.3 * snout.spread + 0.12 * snout.tip) * snouted
    + mix(0.07, 0.03, snouted) * jowls
    - 0.35 * snout.extra
  local above = nose and nose_height + (nose.apart and 0.08 or 0) or 0.1 * (1 - snouted)
  return {
    width = height + round_snout + round_nose + round_jowls + 0.4 * grin + 0.09 * snout.mound,
    height = height * (1 - 0.42 * grin),
    drop = mix(above + gap, 0.21, grin),
    wrap = mix(0.8 - 0.25 * snout.mound, long + 0.24, snouted),
    gape = gape * (1 - 0.6 * long + 0.15 * grin),
  }
end

---@param kind table
---@param lips { width: number, height: number }
---@param snout morphogen.Snout
---@param unit number
---@return table? fields for a mouth's `teeth`
local function teeth_of(kind, lips, snout, unit)
  local fangs = kind.fangs
  if kind.has_front_teeth then
    local half = mix(0.03, 0.048, smoothstep(0, 0.25, snout.jowls))
    return { size = { half * unit, 2.6 * half * unit }, along = 1.45 * (half + 0.005) / lips.width }
  elseif fangs and snout.extra > 0.05 then
    return { size = { 0.046 * unit, 0.08 * unit }, along = 0.2, count = 3, point = 0.9 }
  end
  local scale = (1 + snout.total) * unit
  return fangs
    and {
      size = { fangs.width * scale, fangs.length * scale },
      along = fangs.along * mix(lips.height / lips.width, 1, 0.4),
      point = 1,
      single = fangs.single,
    }
end

---@param genes table
---@param nose table? its fields for the word `face`
---@param snout morphogen.Snout
---@param unit number
---@return table fields for the word `face`
function mouths.fields(genes, nose, snout, unit)
  local kind, lips = KINDS[genes.mouth], measure(genes, nose, snout, unit)
  local rise = kind.rise or mix(0.1, 0.3, snout.mound)
  return {
    width = lips.width * unit,
    height = lips.height * unit,
    drop = lips.drop * unit,
    wrap = lips.wrap * unit,
    gape = lips.gape * unit,
    line = 0.026 * unit,
    curl = (kind.curl or 1) * (1 - 0.5 * snout.mound),
    rise = rise + 0.42 * snout.grin + snout.extra,
    stem = kind.stem ~= false and nose ~= nil and not nose.apart and not nose.flat,
    -- A mouth that is barely open looks like a mistake.
    open = genes.mouthOpen < 0.3 and 0 or mix(0.7, 1, genes.mouthOpen),
    teeth = teeth_of(kind, lips, snout, unit),
    paint = mouths.INSIDE,
  }
end

return mouths
