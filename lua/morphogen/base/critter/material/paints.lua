-- What each material paints into the coat, so that it can be named under any viewer's light.
-- White and grey suit every colour, since ears, tail and plumage are painted too.
local paints = {}

local WHITE = "#ffffff"

---Short tufts that lie down the body. Longer ones would look like the grain of wood.
---They are paler on top, which still shows when the pet is too far off for single tufts to.
---@param amount number
---@return table paint
function paints.fur(amount)
  return {
    let = {
      stagger = "abs(fract(67 * (x + z)) - .5) + abs(fract(41 * (x - z)) - .5)",
      lock = "noise(200 * x, 200 * z, floor(115 * y + 4 * stagger))",
    },
    values = { amount = amount },
    { color = "#1c1c20", blend = "add", mask = "amount * (lock + .9 * max(ny, 0))" },
    { color = "#e0b8b8", blend = "multiply", mask = "-.3 * amount * lock" },
  }
end

---Broad, soft bands of light that follow the form.
---@param amount number
---@return table paint
function paints.satin(amount)
  return {
    let = { band = "cos(300 * (ny - .62 + .15 * nz))" },
    values = { amount = amount },
    { color = "#1c1c20", blend = "add", mask = "amount * smoothstep(0, 1, band)" },
    { color = "#d0b0c0", blend = "multiply", mask = "-.2 * amount * band" },
  }
end

---A crushed pile: deep where it stands, and silvery where it lies over and along the top.
---@param amount number
---@return table paint
function paints.velvet(amount)
  return {
    let = {
      sway = ".5 * sin(2300 * (x + z) + 1500 * y)",
      lie = "noise(13 * (x - z) + sway, 22 * y + 10 * z + sway, 2)",
      fibre = "noise(260 * (x + z), 260 * (y - z), 3)",
      shine = "smoothstep(0, 1.2, .55 * lie + .16 * fibre + .9 * ny * ny + .25 * (1 - abs(nz)))",
    },
    values = { amount = amount },
    { color = "#d090b8", blend = "multiply", mask = ".35 * amount * (1 - shine)" },
    { color = "#54505c", blend = "add", mask = "amount * shine" },
  }
end

---Balls in a slanted lattice, each of its own size, which the skin cuts at every depth. `ball` is 1 at their edges.
---The numbers go into the text, so that one result serves every individual.
---@param pitch string a third of the cells in a metre
---@param fill string the usual radius, in cells
---@return table<string, string>
local function balls(pitch, fill)
  return {
    p = ("%s * (2 * x + 2 * y + z)"):format(pitch),
    q = ("%s * (2 * z + y - 2 * x)"):format(pitch),
    r = ("%s * (x - 2 * y + 2 * z)"):format(pitch),
    size = ("%s + .3 * noise(floor(p) + 31.5 * floor(r), floor(q) + .5)"):format(fill),
    ball = "hypot(fract(p) - .5, fract(q) - .5, fract(r) - .5) / clamp(size, .05, .48)",
  }
end

local BUBBLES, LIGHTS = balls("9", ".22"), balls("6", ".45")

---Light gathers at the bottom of a clear body, so it is shaded the wrong way up.
---@param amount number
---@return table paint
local function lit_from_within(amount)
  return {
    values = { amount = amount },
    { color = "#dcb4c8", blend = "multiply", mask = ".6 * amount * smoothstep(-.1, .8, ny)" },
    { color = "#484830", blend = "add", mask = "amount * smoothstep(.25, -.6, ny)" },
  }
end

---@param amount number
---@return table paint
function paints.jelly(amount)
  return {
    let = BUBBLES,
    values = { amount = amount },
    lit_from_within(amount),
    { color = WHITE, mask = "amount * smoothstep(1.04, .94, ball) * mix(.3, .6, ball * ball)" },
  }
end

-- Four families of planes cut the skin into facets, and each facet catches the light in its own way.
local FACETS = {
  p = "9 * (x + y + z) + .3",
  q = "9 * (x - y - z) + .1",
  r = "9 * (y - x - z) + .6",
  s = "9 * (z - x - y)",
  catch = "noise(floor(p) + 31.5 * floor(r), floor(q) + 17.3 * floor(s))",
  edge = "max(abs(fract(p) - .5), abs(fract(q) - .5), abs(fract(r) - .5), abs(fract(s) - .5))",
}

---@param amount number
---@return table paint
function paints.glass(amount)
  return {
    let = FACETS,
    values = { amount = amount },
    { color = "#607070", blend = "add", mask = "amount * (1.2 * catch - .3 * ny)" },
    { color = "#d8a0c8", blend = "multiply", mask = "amount * (.3 * ny - 1.3 * catch)" },
    { color = WHITE, mask = ".6 * amount * smoothstep(.465, .497, edge) * (.7 + catch)" },
  }
end

-- Stars lie in a staggered grid, seen from the side, the front or above, whichever the skin faces most.
local STARS = {
  most = "max(abs(nx), abs(ny), abs(nz))",
  up = "19 * select(abs(ny) == most, z, y)",
  along = "19 * select(abs(nx) == most, z, x) + .5 * floor(up)",
  luck = "noise(floor(along) + .5, 7.3 * floor(up), 5)",
  -- A part's tile is flat, with z at 0, and would draw the stars out into bars.
  star = [[(sqrt(abs(fract(along) - .5)) + sqrt(abs(fract(up) - .5))) / clamp(.58 + .4 * luck, .01, .7)
    + smoothstep(.76, .7, most) + 2 * (z == 0)]],
  grain = "noise(330 * (x + z), 330 * (y - z), 4)",
}

---A fine shimmer in the coat's own colour, with a few four-pointed stars.
---@param amount number
---@param is_sparse boolean whether to keep only the largest stars
---@return table paint
function paints.sparkles(amount, is_sparse)
  return {
    let = STARS,
    values = { amount = amount, least_luck = is_sparse and 0.15 or -1 },
    { color = "#1c1a16", blend = "add", mask = "amount * grain" },
    { color = "#f2e8ee", blend = "multiply", mask = "-amount * grain" },
    { color = "#fffdf0", mask = "smoothstep(1.05, .85, star + .3 * (1 - amount)) * (luck >= least_luck)" },
  }
end

---Light that rises from the paws.
---@param color morphogen.Color
---@return table paint
function paints.footlights(color)
  return { color = color, mask = ".9 * smoothstep(.16, .04, y)^2" }
end

---Points of light, each in a haze of its own.
---@param color morphogen.Color
---@return table paint
function paints.fireflies(color)
  return {
    let = LIGHTS,
    { color = color, mask = "clamp(1.9 - 1.8 * ball)^2" },
    { color = WHITE, mask = ".8 * smoothstep(.45, .2, ball)" },
  }
end

return paints
