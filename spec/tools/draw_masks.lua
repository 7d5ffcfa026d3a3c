-- Draws the built-in pattern masks. From the root of a built checkout:
--   LUA_PATH='lua/?.lua;lua/?/init.lua;;' LUA_CPATH='build/?.so;;' lua5.4 spec/tools/draw_masks.lua
-- Each shape is a formula that is positive inside, with x and y from -1 to 1, and y up.
require "morphogen.image"
-- They are kept in grey, which halves them: mogrify -strip -define png:color-type=0 -quality 95 *.png
local core = require "morphogen.core"
local paint = require "morphogen.formula.paint"

local FOLDER = "lua/morphogen/base/patterns/masks/"

local function disc(x, y, radius)
  return ("(%s - hypot(x - %s, y - %s))"):format(radius, x, y)
end

-- One cloud of a tile, which wraps.
local function cloud(x, y, size, facing)
  local u = ("((mod(x - %s + 1, 2) - 1) * %s / %s)"):format(x, facing, size)
  local v = ("((mod(y - %s + 1, 2) - 1) / %s)"):format(y, size)
  local puffs =
    ".52 - hypot(U - .14, V - .22), .38 - hypot(U + .42, V - .08), .31 - hypot(max(abs(U) - .68, 0), V + .2)"
  return ("%s * max(%s)"):format(size, (puffs:gsub("[UV]", { U = u, V = v })))
end

-- Coordinates folded into one of five sectors, whose middle runs up `along`.
local FIVEFOLD = {
  turn = "abs(mod(atan2(x, y) + 36, 72) - 36)",
  along = "hypot(x, y) * cos(turn)",
  aside = "hypot(x, y) * sin(turn)",
}

local MASKS = {
  {
    name = "star",
    let = FIVEFOLD,
    inside = "select((along - .8) * .88 - aside * .475 > 0, .13 - hypot(along - .8, aside),"
      .. " .13 - (along - .8) * .475 - aside * .88)",
  },
  {
    name = "heart",
    let = { side = "abs(x)", rise = "y + .84" },
    inside = "max(.46 - hypot(side - .455, y - .36),"
      .. " min(.667 * rise - .745 * side, 1.2 - .745 * rise - .667 * side, .4 - y))",
  },
  {
    name = "paw",
    inside = "max(.36 - hypot(x, y + .22), .27 - hypot(abs(x) - .27, y + .48), .26 - hypot(x, y + .42),"
      .. " .215 - hypot(abs(x) - .27, (y - .54) * .78), .195 - hypot(abs(x) - .7, (y - .1) * .8))",
  },
  {
    name = "blossom",
    let = FIVEFOLD,
    inside = ("max(.33 - hypot(along - .6, aside), %s)"):format(disc(0, 0, 0.5)),
  },
  {
    name = "bolt",
    inside = "max(min((x + .5 - (y + .12) * .3) * .95, (.42 - x - (.88 - y) * .5) * .9, .88 - y, y + .12),"
      .. " min(.24 - y, (.56 - x - (.24 - y) * .72) * .8, (x + .3 - (y + .95) * .25) * .95))",
  },
  {
    name = "clouds",
    size = 256,
    inside = ("max(%s, %s, %s, %s, %s, %s, %s, %s)"):format(
      cloud(-0.6, 0.74, 0.34, 1),
      cloud(0.42, 0.68, 0.29, -1),
      cloud(-0.12, 0.24, 0.31, -1),
      cloud(0.86, 0.2, 0.34, 1),
      cloud(-0.58, -0.26, 0.28, -1),
      cloud(0.36, -0.28, 0.35, 1),
      cloud(-0.14, -0.76, 0.3, 1),
      cloud(0.9, -0.74, 0.32, -1)
    ),
  },
}

for _, mask in ipairs(MASKS) do
  local size = mask.size or 128
  local image = core.image.new(size, size)
  -- The edge is two pixels wide, so that its place can be read to a fraction of one.
  local white = { color = "#ffffff", let = mask.let, mask = ("(%s) * %d + .5"):format(mask.inside, size // 4) }
  paint.apply(image, white, { across = { "x", -1, 1 }, down = { "y", 1, -1 } })
  assert(image:save(FOLDER .. mask.name .. ".png"))
end
