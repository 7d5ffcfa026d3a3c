-- Patterns of cells, as rows or as runs. One that is accepted must read the same with the line ends of Windows.
local errors = require "morphogen.support.errors"
local mg = require "morphogen"

-- The size is given, so that a header cannot ask for a torus that would slow the search down.
local function open(cells)
  local is_read, automaton, _, name = pcall(mg.automaton, { cells = cells, size = 24 })
  if not is_read then
    assert(errors.as_mistake(automaton), automaton)
    return nil
  end
  assert(automaton or name == "bad_rule")
  return automaton
end

return {
  seeds = function()
    return {
      "#N Glider\n#O Someone\nx = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!\n",
      "x = 4, y = 2, rule = 345/2/40:T24,24\n.A2B2$pAC!",
      "!Name: Blinker\n.O.\n\n.O.\n",
      "\u{FEFF}##.\n * \n",
    }
  end,
  words = { "rule = ", "x = ", "#C ", "4096", "4097", "99999999999999999999", "yX", "$", "!" },
  run = function(written)
    local automaton = open(written)
    if automaton then
      assert(open((written:gsub("\r?\n", "\r\n"))):hash() == automaton:hash())
      automaton:step()
    end
  end,
}
