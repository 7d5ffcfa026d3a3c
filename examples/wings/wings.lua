-- A further chromosome: wings that flap on joints of their own, in the pet's palette, in place of its plumage.
--
--   morphogen hatch --mod examples/wings --seed 1 -o winged.glb -o winged.png

-- The design of a dragon's wing: an arch with three bites out of its trailing edge, and a finger to each point between
-- them. `down` and `t` are both in lengths of the wing.
local DESIGN = {
  down = ".375 * v",
  arch = "hypot((down - .18) / .53, (t - .46) / .52)",
  bites = "min(hypot(down - .31, t - .14), hypot(down - .33, t - .5), hypot(down - .23, t - .86)) - .2",
  finger = "abs(abs(atan2(t - .42, down + .33) - 9) - 19.5) * hypot(t - .42, down + .33) / 57",
}

local function membrane(genes)
  return card {
    name = "wing_tip",
    length = genes.wingSpan,
    width = 0.75 * genes.wingSpan,
    arch = -genes.wingCurve,
    cup = 20,
    bones = 2,
    let = DESIGN,
    outline = "smoothstep(-.01, .01, min(.5 * (1 - arch), bites, .24 - down))",
    paint = {
      color = "plumage",
      { color = "plumage_tip", mask = "smoothstep(-.25, .25, down)" },
      { color = "marking", mask = "max(smoothstep(.02, .01, finger), smoothstep(.85, .87, arch))" },
    },
  }
end

-- An arm with a row of long feathers, and a row of short ones over their roots.
local function feathers(genes)
  local function row(length, depth, paint)
    return blade {
      count = 6,
      along = { 0.2, 1 },
      direction = { 0.75, 0.65, 0 },
      offset = { 0, 0, depth },
      spread = -15,
      spacing = 0,
      sizes = { 0.62, 0.8, 1 },
      sink = 0.012,
      length = length * genes.wingSpan,
      width = 0.2 * genes.wingSpan,
      thickness = 0.014,
      peak = 0.65,
      base = 0.5,
      rows = 9,
      paint = paint,
    }
  end
  return sweep {
    name = "wing_tip",
    length = 0.55 * genes.wingSpan,
    radius = { 0.018, 0.017, 0.01 },
    turn = { -genes.wingCurve / 2, genes.wingCurve },
    bones = 2,
    paint = "belly",
    row(0.6, -0.003, { color = "plumage_tip", { color = "plumage", mask = "smoothstep(.4, .9, t)" } }),
    row(0.32, 0.005, "belly"),
  }
end

local KINDS = { membrane = membrane, feathers = feathers }

local function flap(clips, degrees, cycles)
  local axis = { -0.45, 0.1, -0.9 }
  return {
    motion { part = "wing", clips = clips, axis = axis, degrees = degrees, hold = degrees / 3, cycles = cycles },
    motion { part = "wing_tip", clips = clips, axis = axis, degrees = degrees, cycles = cycles, phase = -0.15 },
  }
end

chromosome "critter.wings" {
  doc = "A pair of wings.",
  genes = {
    wingKind = { choices = { "membrane", "feathers" }, default = "membrane", doc = "what they are made of" },
    wingSpan = { 0.16, 0.34, default = { 0.24, 0.3 }, doc = "metres from root to tip" },
    wingRaise = { 20, 55, default = { 32, 44 }, doc = "degrees above level" },
    wingCurve = { 0, 45, default = { 15, 30 }, doc = "degrees through which each curves" },
  },
  express = function(genes)
    local wing, raise = KINDS[genes.wingKind](genes), math.rad(genes.wingRaise)
    wing.direction = { math.cos(raise), math.sin(raise), -0.45 }
    wing.facing, wing.sink = { 0.5, 0, 1 }, 0.006
    return {
      hide { "plumage" },
      joint { name = "wing", socket = "back", offset = { 0.06, 0, -0.015 }, mirror = true, firmness = 1, wing },
      flap({ "idle", "sit" }, 9, 3),
      flap({ "walk" }, 12, 1),
      flap({ "run" }, 22, 2),
      flap({ "happy" }, 22, 4),
    }
  end,
}

tag "critter.wings.dragon" { doc = "A cut-out membrane on fingers.", genes = { wingKind = "membrane" } }
tag "critter.wings.angel" { doc = "Two rows of feathers on an arm.", genes = { wingKind = "feathers" } }
