-- The artist's three bodies, and the genes that drive their shape keys. Masks are in the adult's metres.
local FRONT = "smoothstep(0, .03, z)"

species "waddler" {
  doc = "A round little sea bird with flippers, fins and horns.",
  body = {
    models = { baby = "baby.glb", teen = "teen.glb", adult = "adult.glb" },
    tints = { beak = "nose" },
    speeds = { walk = 0.16, run = 0.4 },
    expressions = { happy = { blink = 1 } },
    masks = {
      -- Two rounds about the eyes make a heart, which runs down into the belly.
      pale = FRONT .. [[ * smoothstep(1.025, .975, min(hypot((abs(x) - .058) / .078, (y - .303) / .078),
        hypot(x / .128, (y - .268) / .062), hypot(x / .108, (y - .135) / .125)))]],
      bare = FRONT
        .. " * smoothstep(1.3, 1, min(hypot(x / .135, (y - .3) / .085), hypot(x / .108, (y - .135) / .125)))",
    },
    paint = { color = "belly", mask = "pale" },
    shade = { color = { 0.8, 0.07, 25 }, blend = "multiply", mask = ".5 * occlusion" },
    portrait = { yaw = -24, pitch = 8, pose = { head = { yaw = -10, roll = 6 }, ["flipper.L"] = { roll = 24 } } },
  },
}

chromosome "waddler.build" {
  doc = "Its figure.",
  early = true,
  default = "neat",
  genes = {
    plumpness = { -0.5, 1.2, default = { -0.1, 0.3 }, doc = "of the belly" },
    cheekPuff = { 0, 1.2, default = { 0.1, 0.5 }, doc = "of the cheeks" },
    flipperLength = { -0.7, 1.2, default = { -0.2, 0.3 }, doc = "from stubs to paddles" },
    beakLength = { -0.5, 1.2, default = { -0.2, 0.3 }, doc = "from a button to a bill" },
  },
  express = function(genes)
    local keys = {
      plump = genes.plumpness,
      cheeks = genes.cheekPuff,
      long_flippers = genes.flipperLength,
      long_beak = genes.beakLength,
    }
    return { proportions { keys = keys } }
  end,
}

tag "waddler.build.neat" {}
tag "waddler.build.dumpling" { genes = { plumpness = { 0.7, 1.1 }, cheekPuff = { 0.7, 1.1 }, flipperLength = -0.3 } }
tag "waddler.build.swimmer" {
  rarity = "uncommon",
  genes = { plumpness = { -0.45, -0.2 }, flipperLength = { 0.7, 1.1 }, beakLength = { 0.5, 1 } },
}
