-- Rule strings. One that is accepted must run, and its usual spelling must be the same rule.
local mg = require "morphogen"

return {
  seeds = function()
    return { "B3/S23", "b36s23", "23/3", "B2/S/C3", "345/2/4", "S012345678/B0/G256" }
  end,
  words = { "#define k ", "#ignore: ", "/* ", " */", " .33", "B", "S", "C", "G", "/", "8", "9", "256", "257" },
  run = function(input)
    local automaton, message, name = mg.automaton { rule = input, size = 9, seed = 1 }
    if not automaton then
      assert(name == "bad_rule" and not message:find "\n")
      return
    end
    local twin = assert(mg.automaton { rule = automaton.rule, size = 9, seed = 1 })
    assert(twin.rule == automaton.rule and twin:step(3):hash() == automaton:step(3):hash())
  end,
}
