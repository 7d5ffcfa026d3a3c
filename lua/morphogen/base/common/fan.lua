-- A plump fan, which serves as a fin, a wing or a spread tail. It is a blade whose columns are swung out into rays.
-- Its formulas read `t`, from the root to the rim, and `a`, which runs from -1 to 1 across the rays, towards +X.
-- They also read `ray`, which is 0 between two lobes and 1 along the middle of each.
local shared = include "../critter/parts/shared.lua"

local fan = {}

-- A closed blade's columns crowd towards its edges. This runs evenly over them, from -1 to 1.
fan.ACROSS = "atan2(v, sqrt(max(1 - v * v, 0))) / 90"

-- A blend shape that takes every vertex to the origin, so that the other shapes say outright where it goes.
fan.COLLAPSE = { x = "-x", y = "-y", z = "-z" }

---@class base.FanDesign
---@field spread number degrees from the first ray to the last
---@field lobes integer along the rim, up to 8
---@field scallop? number how deeply the rim is notched between lobes; below 0 it is a web that sags between fingers
---@field reach? string the length of a ray, as a formula of `a`
---@field sweep? number|string degrees that a ray curves towards +X, which may be a formula of `a`
---@field root? number half the width of its base, in lengths
---@field cup? number how far the outer rays come forward, in lengths
---@field ruffle? number how far the rim waves back and forth, in lengths
---@field columns? integer about 32 by default

---@param design base.FanDesign
---@return table<string, string>
local function coordinates(design)
  return {
    a = fan.ACROSS,
    ray = ("abs(sin(%d * (a + 1)))"):format(90 * design.lobes),
  }
end

---@param design base.FanDesign
---@return table<string, string>
local function formulas(design)
  local let, scallop = coordinates(design), design.scallop or 0
  local notch = scallop < 0 and ("%g * ray"):format(-scallop) or ("%g * (1 - ray^.9)"):format(scallop)
  let.reach = ("t * (%s) * (1 - t * %s)"):format(design.reach or "1", notch)
  let.angle = ("%g * a + (%s) * t"):format(design.spread / 2, design.sweep or 0)
  let.root = ("%g * a"):format(design.root or 0.13)
  let.ridges = scallop < 0 and "1 - .55 * sqrt(ray)" or "1 - .5 * t * (1 - sqrt(ray))"
  let.wave = ("%g * (t * a)^2 + %g * t * t * sin(400 * a)"):format(design.cup or 0, design.ruffle or 0)
  return let
end

local SHAPES = {
  collapse = fan.COLLAPSE,
  width = { x = "root + reach * sin(angle)" },
  length = { y = "reach * cos(angle)", z = "wave" },
  thickness = { z = ".5 * sign(z) * ridges * (1 - .45 * t) * sqrt(max((1 - t^5) * (1 - a^8), 0))" },
}

---@param design base.FanDesign
---@param fields table those of any part, with `length`, `thickness` and perhaps `breadth`, which stretches it along X
---@return table part
function fan.part(design, fields)
  local length, thickness, breadth = fields.length, fields.thickness, fields.breadth or 1
  fields.length, fields.thickness, fields.breadth = nil, nil, nil
  local columns = design.columns or 2 * design.lobes * (16 // design.lobes)
  fields.base = blade { length = 1, width = 1, thickness = 0.1, peak = 1, base = 1, rows = 6, columns = columns }
  fields.let, fields.shapes = formulas(design), SHAPES
  fields.weights = { collapse = 1, width = length * breadth, length = length, thickness = thickness }
  fields.paint = fields.paint and { let = coordinates(design), fields.paint }
  return blend(fields)
end

fan.HEART = { spread = 88, lobes = 2, scallop = 0.24, reach = "1 - .26 * a^4", root = 0.08 }

---A heart that stands on its point.
---@param columns integer
---@param fields table as for `fan.part`
---@return table part
function fan.heart(columns, fields)
  return fan.part(shared.with(fan.HEART, { columns = columns }), fields)
end

---A mask with one dot on each lobe.
---@param t number where the dots lie
---@param radius number in `t`
---@return string
function fan.dots(t, radius)
  return ("smoothstep(1.1, .9, hypot(sqrt(max(1 - ray * ray, 0)) / .5, (t - %g) / %g))"):format(t, radius)
end

return fan
