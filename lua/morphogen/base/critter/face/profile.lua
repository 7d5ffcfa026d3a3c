-- What a face raises on the head: a snout, jowls, and pouches in the cheeks. Lengths here are in the skull's
-- units, and points are from the socket `nose`.
local mix, smoothstep = math.mix, math.smoothstep

local profile = {}

local LIPLESS = { beak = true, bill = true, hook = true, pout = true, own = true }

---@class morphogen.Snout
---@field length number how far the skin is drawn out
---@field total number with the head's own snout
---@field extra number the part of that which only a reptile's longest jaws have
---@field tip number the radius of its end
---@field spread number half the width of the flat of a broad one
---@field jowls number from 0 to 1, as are the rest
---@field pouch number how full the cheeks are stuffed
---@field grin number how far a flat face's mouth becomes a smile from cheek to cheek
---@field mound number 1 where the body wants no nose, and the mouth has a low mound to itself

---The young have shorter snouts. A head with a snout of its own gets only what it lacks.
---@param genes table
---@param nose string the kind of nose
---@param skull morphogen.FaceSkull
---@param age number
---@return morphogen.Snout
function profile.snout(genes, nose, skull, age)
  local breadth, grown = smoothstep(0.78, 1.35, genes.muzzleWidth), mix(0.6, 1, age / 2)
  local wanted = 0.07 * smoothstep(-0.62, -0.3, genes.muzzleLength) + 0.28 * math.max(genes.muzzleLength + 0.05, 0)
  if nose == "snout" then
    wanted = 0.23 + 0.25 * wanted
  elseif LIPLESS[nose] then
    wanted = 0
  end
  local extra = nose == "nostrils" and 0.26 * smoothstep(1.1, 1.3, genes.muzzleLength) * grown * skull.wishes.snout or 0
  extra = skull.snout > 0.1 and extra / 2 or extra
  local length = math.max(extra + wanted * grown * skull.wishes.snout - 1.3 * skull.snout, 0)
  local spread = nose == "nostrils" and 0.04 + 0.1 * breadth or 0.04 * breadth
  spread = spread + 0.15 * extra
  if skull.snout > 0.1 then
    breadth, spread = 1, 0.18
  end
  local tip = mix(0.135, 0.26, breadth) - 0.05 * extra
  local total, is_smooth = length + skull.snout, skull.wishes.nose == "none"
  local can_swell = not LIPLESS[nose] and nose ~= "snout" and skull.wishes.snout > 0
  local jowls = can_swell and genes.jowls > 0.1 and genes.jowls or 0
  local pouch = skull.wishes.snout > 0 and smoothstep(0.9, 1.5, genes.cheekPuff) or 0
  local can_grin = can_swell and jowls == 0 and pouch == 0
  return {
    length = length,
    total = total,
    extra = extra,
    tip = tip,
    spread = spread,
    jowls = jowls,
    pouch = pouch,
    grin = can_grin and smoothstep(1.3, 1.42, genes.mouthWidth) * smoothstep(0.2, 0, total) or 0,
    mound = is_smooth and smoothstep(0.2, 0, total) or 0,
  }
end

local function ellipsoid(center, radii, blend)
  return { center = center, radii = radii, blend = blend, mirror = center[1] > 0 }
end

local function cone(from, to, radii, blend)
  return { from = from, to = to, radii = radii, blend = blend, mirror = to[1] > 0 }
end

---An upper jaw that tapers to the nose, and a shorter, slimmer one under it.
local function jaws(snout, genes)
  local tip, spread, length = snout.tip, snout.spread, snout.length
  local bridge = 0.07 * genes.muzzleBridge
  local blend = 0.08 * smoothstep(0, 0.15, length) + 0.01
  local upper_root, upper_end = { spread / 4, bridge - 0.16, -0.38 }, { spread, 0.045 - 0.7 * tip, length - tip }
  local lower_root, lower_end =
    { spread / 2, -0.26, -0.45 }, { 0.7 * spread, -0.08 - 0.8 * tip, length - 0.4 * tip - 0.2 }
  return {
    cone(upper_root, upper_end, { math.max(0.28, tip + 0.03) + bridge / 3, tip }, blend),
    cone(lower_root, lower_end, { 0.25, 0.9 * tip }, 0.08),
    -- The two halves of a very broad snout would leave a cleft between them.
    spread > 0.15
        and cone({ 0, upper_root[2], upper_root[3] }, { 0, upper_end[2], upper_end[3] + 0.03 }, { 0.28, tip }, 0.03)
      or nil,
  }
end

---A pig's snout is a tube, which its nose caps, with a chin to carry the mouth.
local function tube(snout)
  return {
    cone({ 0.04, -0.01, -0.3 }, { 0.05, 0.02, snout.length - 0.21 }, { 0.33, 0.23 }, 0.14),
    ellipsoid({ 0, -0.2, -0.3 }, { 0.4, 0.32, 0.42 }, 0.16),
  }
end

---The face swells to meet a beak, which would otherwise perch on its curve.
local function beak_root()
  return { cone({ 0, -0.1, -0.5 }, { 0, -0.08, -0.2 }, { 0.42, 0.28 }, 0.14) }
end

---The lower face is drawn forward into a kiss.
local function pucker()
  return { cone({ 0, -0.17, -0.55 }, { 0, -0.19, -0.1 }, { 0.45, 0.17 }, 0.12) }
end

local ROOTS = { beak = beak_root, bill = beak_root, hook = beak_root, pout = pucker }

---A mouth on a flat face is seen edge-on from the side, unless it has something to run round.
local function mound(snout)
  local width, ahead = mix(0.38, 0.66, snout.grin), mix(-0.05, 0.12, math.max(snout.grin, snout.mound))
  return { ellipsoid({ 0, -0.19, ahead - 0.5 }, { width, 0.33, 0.5 }, 0.09) }
end

---A short muzzle with a high bridge is one round from the brow to the chin, as a rabbit's or a koala's is.
local function bridge(snout)
  return { ellipsoid({ 0, -0.07, snout.length - 0.36 }, { 0.38, 0.41, 0.42 }, 0.12) }
end

---Two pads beside the nose. Heavy ones come with a chin, and a roll of skin to carry the nose.
local function jowls(snout)
  -- A long snout has less room.
  local amount = math.min(snout.jowls, mix(1, 2.4 * snout.tip, smoothstep(0.1, 0.2, snout.length)))
  local size, ahead, heavy = mix(0.13, 0.24, amount), snout.length, amount > 0.6
  return {
    ellipsoid({ 0.72 * size, -0.8 * size, ahead - 0.6 * size }, { 1.1 * size, 0.95 * size, size }, 0.05),
    heavy and ellipsoid({ 0, -0.3, ahead - 0.2 }, { 0.26, 0.22, 0.29 }, 0.06) or nil,
    heavy and ellipsoid({ 0, 0, ahead - 0.08 }, { 0.19, 0.16, 0.19 }, 0.06) or nil,
  }
end

local function pouches(genes, snout, skull)
  local side, back = genes.headWidth * skull.radii[1] / skull.unit, -skull.nose[3] / skull.unit
  local radius = mix(0.43, 0.47, snout.pouch)
  return { ellipsoid({ 0.66 * side, -0.16, back + 0.38 }, { radius, 0.8 * radius, radius }, 0.09) }
end

---@param genes table
---@param nose string the kind of nose
---@param snout morphogen.Snout
---@param skull morphogen.FaceSkull
---@return table[] shapes in metres
function profile.shapes(genes, nose, snout, skull)
  local is_short = snout.total < 0.15 and skull.wishes.snout > 0 and not LIPLESS[nose]
  local groups = {
    nose == "snout" and tube(snout) or snout.length > 0.02 and jaws(snout, genes) or {},
    ROOTS[nose] and skull.wishes.snout > 0 and ROOTS[nose]() or {},
    (snout.grin > 0 or snout.mound > 0) and mound(snout) or {},
    (nose == "koala" or nose ~= "nostrils" and genes.muzzleBridge > 0.7) and is_short and bridge(snout) or {},
    snout.jowls > 0 and jowls(snout) or {},
    snout.pouch > 0 and pouches(genes, snout, skull) or {},
  }
  local shapes = {}
  for _, group in ipairs(groups) do
    for _, shape in ipairs(group) do
      for _, field in ipairs { "center", "from", "to", "radii" } do
        for axis, length in ipairs(shape[field] or {}) do
          shape[field][axis] = length * skull.unit
        end
      end
      shapes[#shapes + 1], shape.blend = shape, shape.blend * skull.unit
    end
  end
  return shapes
end

return profile
