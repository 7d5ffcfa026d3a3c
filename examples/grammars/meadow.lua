-- Grammars inside a grammar. Each keeps its own symbols and angle, and grows in step with the meadow.
-- Weighted rules and `random` make every plant different; try other seeds.
local grass = {
  axiom = "Tuft(9)",
  decompose = { "Tuft(n) : n > 0 -> [&(random(4, 30)) Blade(random(.6, 1.2))] /(137.5) Tuft(n - 1)" },
  modules = {
    "Tuft",
    Blade = {
      spawn = blade {
        length = 0.2,
        width = 0.02,
        base = 0.6,
        taper = 0.9,
        arch = 55,
        fold = 20,
        columns = 2,
        paint = { color = { 0.55, 0.135, 147 }, { color = { 0.8, 0.17, 128 }, mask = "t" } },
      },
    },
  },
}

local function spike(color)
  return {
    axiom = "!(.007) &(random(12)) F(random(.14, .3)) Apex(1)",
    rules = {
      "Apex(s) -> F(.012) Ring(s) /(60) F(.012) Ring(s) /(60) Apex(s * .92) : 4",
      "Apex(s) -> &(6) F(.014) Ring(s) /(60) Apex(s * .92) : 1",
    },
    interpret = { "Ring(s) -> [&(60) Bell(s)] /(120) [&(60) Bell(s)] /(120) [&(60) Bell(s)]" },
    modules = {
      "Apex",
      "Ring",
      Bell = { spawn = ball { radius = { 0.01, 0.016, 0.01 }, offset = { 0, 0.018, 0 }, detail = 0.8, paint = color } },
    },
  }
end

grammar "meadow" {
  modules = {
    "Sow",
    "Plant",
    Turf = { spawn = ball { radius = { 0.33, 0.03, 0.33 }, detail = 1.5, paint = { 0.56, 0.13, 145 } } },
    Grass = { grammar = grass },
    Violet = { grammar = spike { 0.66, 0.16, 295 } },
    Pink = { grammar = spike { 0.79, 0.13, 355 } },
  },
  axiom = "Turf f(.012) Sow(40)",
  decompose = {
    "Sow(n) : n > 0 -> [&(90) f(.048 * sqrt(n)) ^(90) Plant] /(137.5) Sow(n - 1)",
    "Plant -> Grass : 3",
    "Plant -> [Grass] Violet : 2",
    "Plant -> [Grass] Pink : 1",
  },
  steps = 7,
  view = { pitch = 18, backdrop = { 0.94, 0.045, 95 } },
}
