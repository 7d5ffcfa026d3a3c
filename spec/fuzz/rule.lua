-- Rule strings. One that is accepted must run, and its usual spelling must be the same rule.
local mg = require "morphogen"
local rule = require "morphogen.field.rule"

-- A larger torus only slows the search down.
local MOST_CELLS = 1 << 12

return {
  seeds = function()
    return { "B3/S23", "b36s23", "23/3", "B2/S/C3", "345/2/4", "S012345678/B0/G256", "B3/S23:T16,12", "23/3:t8" }
  end,
  words = { "B", "S", "C", "G", "/", ":T", ",", "8", "9", "256", "257", "4096", "4097" },
  run = function(input)
    local parsed = rule.parse(input) or {}
    local width, height = parsed.width or 9, parsed.height or 9
    if width * height > MOST_CELLS then
      return
    end
    local automaton, message, name = mg.automaton { rule = input, width = width, height = height, seed = 1 }
    if not automaton then
      assert(name == "bad_rule" and not message:find "\n")
      return
    end
    local twin = assert(mg.automaton { rule = automaton.rule, width = width, height = height, seed = 1 })
    assert(twin.rule == automaton.rule and twin:step(3):hash() == automaton:step(3):hash())
  end,
}
