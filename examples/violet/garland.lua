-- A grammar spawns the same leaf and flower. A module's first parameter is its size, and its second how grown it is.
local organs = include "organs.lua"

local GREEN = { 0.58, 0.135, 146 }

grammar "garland" {
  modules = {
    "Apex",
    "Node",
    Leaf = { spawn = organs.leaf(GREEN, 0.05) },
    Flower = { spawn = organs.flower { 0.76, 0.15, 303 } },
  },
  axiom = "!(.004) Apex(0)",
  rules = { "Apex(n) -> Node(n, 0) /(137.5) Apex(n + 1)", "Node(n, age) -> Node(n, age + 1)" },
  interpret = {
    "Node(n, age) : n < 8 -> F(.011) [&(8 + 4 * age) !(.002) F(.003 * age) &(35) Leaf(.3 + .045 * age, age / 5)]",
    "Node(n, age) -> F(.013) [&(14 + 6 * age) !(.002) F(.026 + .002 * age) Flower(.45 + .05 * age, age / 4)]",
  },
  steps = 16,
  colors = { GREEN },
  view = { pitch = 25, backdrop = { 0.94, 0.04, 95 } },
}
