-- Redraws the picture of the example grammars in docs/grammars.md. Run it from the repository's root.
local mg = require "morphogen"

local NAMES = "weed bush honda windswept cherry topiary flowers sunflower meadow signals hilbert snowflake"

local sheet = { size = 280, columns = 4 }
for name in NAMES:gmatch "[^ ]+" do
  assert(mg.load("examples/grammars/" .. name .. ".lua"))
  local word = assert(mg.grammar(name):derive(nil, { seed = 2 }))
  table.insert(sheet, { model = assert(word:build()), label = name })
end
assert(mg.sheet(sheet):save "docs/images/grammars.png")
