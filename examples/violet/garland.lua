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
  axiom = "!(.004) Apex",
  rules = { "Apex -> Node(0) /(137.5) Apex", "Node(age) -> Node(age + 1)" },
  interpret = {
    [=[Node(age) -> F(.008 + .0016 * age) [&(25 + 4 * age) !(.002) F(.004 * age) &(25) Leaf(.5 + .05 * age, age / 5)]
      [/(180) &(20 + 3 * age) !(.002) F(.02 + .003 * age) Flower(.5 + .03 * age, age / 7)] ]=],
  },
  steps = 12,
  colors = { GREEN },
  view = { pitch = 25, backdrop = { 0.94, 0.04, 95 } },
}
