-- The kinds of tail.
local shared = include "shared.lua"

local tail = shared.tags_of "critter.tail"

tail("cat", "common", 0, "Long and even, with a curl at the end.") {
  tailLength = { 0.24, 0.29 },
  tailLift = { -14, 2 },
  tailCurl = { 100, 125 },
  tailHook = { 15, 60 },
  tailDip = { 0.15, 0.36 },
  tailRoot = { 0.021, 0.024 },
  tailGirth = { 0.024, 0.029 },
  tailTip = { 0.024, 0.028 },
}
tail("fox", "common", 0, "A great brush with a pale tip.") {
  tailLength = { 0.27, 0.32 },
  tailRoot = { 0.027, 0.032 },
  tailGirth = { 0.066, 0.078 },
  tailTip = { 0.006, 0.009 },
  tailPeak = { 0.48, 0.58 },
  tailCurl = { 95, 120 },
  tailHook = { -45, 5 },
  tailDip = { 0.24, 0.34 },
}
tail("puff", "common", 0, "A rabbit's pompom.") {
  tailLength = { 0.025, 0.035 },
  tailLift = { 20, 35 },
  tailCurl = { 0, 15 },
  tailEnd = "puff",
  tailEndSize = { 1.05, 1.3 },
}
tail("puppy", "common", 0, "Short, plump and upturned.") {
  tailLength = { 0.17, 0.21 },
  tailRoot = { 0.025, 0.029 },
  tailGirth = { 0.034, 0.04 },
  tailTip = { 0.008, 0.012 },
  tailPeak = { 0.3, 0.45 },
  tailLift = { 8, 22 },
  tailCurl = { 65, 95 },
  tailDip = { 0.2, 0.4 },
  tailDipColor = { "belly", "marking" },
}
tail("raccoon", "common", 0, "Thick and ringed.") {
  tailLength = { 0.22, 0.26 },
  tailRoot = { 0.022, 0.026 },
  tailGirth = { 0.052, 0.062 },
  tailTip = { 0.026, 0.034 },
  tailPeak = { 0.55, 0.68 },
  tailCurl = { 70, 100 },
  tailRings = { 3, 4 },
}
tail("lion", "common", 0, "A cord with a tuft.") {
  tailLength = { 0.18, 0.22 },
  tailRoot = { 0.015, 0.018 },
  tailGirth = { 0.013, 0.015 },
  tailTip = { 0.01, 0.012 },
  tailLift = { -15, 0 },
  tailCurl = { 95, 125 },
  tailEnd = "tuft",
  tailDipColor = { "marking", "plumage" },
}
tail("squirrel", "uncommon", 0, "A tall plume that rolls over backwards.") {
  tailLength = { 0.33, 0.38 },
  tailRoot = { 0.024, 0.028 },
  tailGirth = { 0.064, 0.074 },
  tailTip = { 0.018, 0.026 },
  tailPeak = { 0.55, 0.65 },
  tailLift = { 22, 34 },
  tailCurl = { 110, 130 },
  tailHook = { -255, -215 },
  tailDip = { 0, 0.25 },
}
tail("shiba", "uncommon", 0, "Curled over the rump.") {
  tailLength = { 0.28, 0.32 },
  tailRoot = { 0.023, 0.026 },
  tailGirth = { 0.037, 0.043 },
  tailTip = { 0.01, 0.014 },
  tailLift = { -8, 5 },
  tailCurl = { 190, 220 },
  tailHook = { 60, 100 },
  tailTwist = { 30, 55 },
  tailDip = { 0.3, 0.45 },
}
tail("deer", "uncommon", 2, "A short teardrop, held up.") {
  tailLength = { 0.12, 0.15 },
  tailRoot = { 0.02, 0.024 },
  tailGirth = { 0.037, 0.044 },
  tailTip = { 0.006, 0.009 },
  tailPeak = { 0.4, 0.5 },
  tailFlat = { 0.75, 0.9 },
  tailLift = { 15, 28 },
  tailCurl = { 35, 60 },
  tailDip = { 0.4, 0.55 },
}
tail("piglet", "uncommon", 2, "A corkscrew.") {
  tailLength = { 0.25, 0.3 },
  tailRoot = { 0.015, 0.017 },
  tailGirth = { 0.013, 0.015 },
  tailTip = { 0.01, 0.012 },
  tailLift = { 5, 20 },
  tailCurl = { 440, 520 },
  tailTwist = { 330, 400 },
}
tail("mermaid", "uncommon", 2, "A tapering tail with two flukes.") {
  tailLength = { 0.16, 0.2 },
  tailRoot = { 0.044, 0.052 },
  tailGirth = { 0.044, 0.052 },
  tailTip = { 0.013, 0.016 },
  tailPeak = { 0, 0.1 },
  tailLift = { -12, 0 },
  tailCurl = { 80, 105 },
  tailColor = "plumage",
  tailEnd = "fins",
  tailEndCount = 2,
  tailEndSize = { 1, 1.25 },
}
tail("goldfish", "uncommon", 2, "A short stalk with a fan of fins.") {
  tailLength = { 0.12, 0.16 },
  tailRoot = { 0.036, 0.042 },
  tailGirth = { 0.036, 0.042 },
  tailTip = { 0.014, 0.017 },
  tailPeak = { 0, 0.1 },
  tailCurl = { 50, 70 },
  tailEnd = "fins",
  tailEndCount = { 3, 5 },
}
tail("dragon", "uncommon", 3, "Stout, with a row of plates.") {
  tailLength = { 0.22, 0.27 },
  tailRoot = { 0.044, 0.052 },
  tailGirth = { 0.044, 0.052 },
  tailTip = { 0.008, 0.011 },
  tailPeak = { 0, 0.1 },
  tailLift = { -22, -12 },
  tailCurl = { 70, 95 },
  tailHook = { 0, 30 },
  tailEnd = "plates",
  tailEndCount = { 4, 5 },
}
tail("poodle", "uncommon", 3, "A pompom on a stalk.") {
  tailLength = { 0.1, 0.135 },
  tailRoot = { 0.015, 0.017 },
  tailGirth = { 0.012, 0.014 },
  tailTip = { 0.011, 0.013 },
  tailLift = { 15, 30 },
  tailCurl = { 45, 70 },
  tailEnd = "puff",
  tailEndSize = { 0.85, 1 },
  tailDipColor = { "belly", "plumage" },
}
tail("lemur", "uncommon", 3, "A tall, banded question mark.") {
  tailLength = { 0.34, 0.39 },
  tailGirth = { 0.024, 0.028 },
  tailTip = { 0.022, 0.026 },
  tailLift = { 10, 22 },
  tailCurl = { 125, 145 },
  tailHook = { -250, -200 },
  tailRings = { 5, 7 },
}
tail("beaver", "rare", 3, "A flat paddle.") {
  tailLength = { 0.17, 0.2 },
  tailRoot = { 0.024, 0.028 },
  tailGirth = { 0.062, 0.072 },
  tailTip = { 0.046, 0.05 },
  tailPeak = { 0.65, 0.75 },
  tailFlat = { 0.35, 0.45 },
  tailLift = { 0, 15 },
  tailCurl = { 40, 65 },
  tailColor = "marking",
}
tail("peacock", "rare", 4, "A fan of eyed feathers.") {
  tailLength = { 0.05, 0.065 },
  tailRoot = { 0.026, 0.03 },
  tailGirth = { 0.026, 0.03 },
  tailLift = { 25, 35 },
  tailCurl = { 36, 46 },
  tailEnd = "fan",
  tailEndCount = { 7, 9 },
}
tail("rooster", "rare", 4, "Arching plumes.") {
  tailLength = { 0.04, 0.055 },
  tailRoot = { 0.026, 0.03 },
  tailGirth = { 0.024, 0.027 },
  tailLift = { 32, 42 },
  tailCurl = { 30, 42 },
  tailEnd = "plumes",
  tailEndCount = { 3, 5 },
  tailEndSize = { 1, 1.2 },
}
tail("leaf", "rare", 5, "One broad leaf.") {
  tailLength = { 0.08, 0.11 },
  tailRoot = { 0.016, 0.019 },
  tailGirth = { 0.012, 0.014 },
  tailTip = { 0.007, 0.009 },
  tailLift = { 10, 25 },
  tailCurl = { 42, 60 },
  tailEnd = "leaf",
}
tail("heart", "rare", 5, "A slim tail that ends in a heart.") {
  tailLength = { 0.2, 0.24 },
  tailRoot = { 0.014, 0.016 },
  tailGirth = { 0.011, 0.013 },
  tailTip = { 0.007, 0.009 },
  tailCurl = { 115, 135 },
  tailHook = { -70, -35 },
  tailEnd = "heart",
}
tail("flame", "epic", 6, "Tipped with a soft flame.") {
  tailLength = { 0.16, 0.2 },
  tailRoot = { 0.03, 0.036 },
  tailGirth = { 0.03, 0.036 },
  tailTip = { 0.011, 0.013 },
  tailPeak = { 0, 0.1 },
  tailLift = { -12, 0 },
  tailCurl = { 90, 105 },
  tailEnd = "flame",
}
tail("star", "epic", 7, "A wand with a star.") {
  tailLength = { 0.2, 0.24 },
  tailRoot = { 0.015, 0.017 },
  tailGirth = { 0.011, 0.013 },
  tailTip = { 0.007, 0.009 },
  tailCurl = { 110, 130 },
  tailHook = { -60, -30 },
  tailEnd = "star",
}
tail("kitsune", "legendary", 8, "Several foxes' brushes.") {
  tailCount = { 3, 5 },
  tailLength = { 0.25, 0.28 },
  tailRoot = { 0.017, 0.02 },
  tailGirth = { 0.042, 0.048 },
  tailTip = { 0.005, 0.007 },
  tailPeak = { 0.55, 0.64 },
  tailLift = { 25, 38 },
  tailCurl = { 55, 72 },
  tailHook = { -35, -10 },
  tailDip = { 0.25, 0.35 },
  tailDipColor = { "belly", "plumage" },
}
tail("fern", "rare", 4, "A frond, grown by a grammar.") {
  tailLength = { 0.06, 0.085 },
  tailRoot = { 0.016, 0.019 },
  tailGirth = { 0.012, 0.014 },
  tailTip = { 0.006, 0.0075 },
  tailLift = { 20, 32 },
  tailCurl = { 45, 60 },
  tailColor = "plumage",
  tailEnd = "fern",
  tailEndCount = { 6, 8 },
}
