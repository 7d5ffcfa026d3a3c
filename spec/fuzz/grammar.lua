-- The grammar notation, through to a figure. An input is an axiom and then rules, one on each line; a rule that
-- starts with "d ", "i " or "t " is for decomposition, interpretation or a table. A leading "L" declares long names.
local json = require "dkjson"
local mg = require "morphogen"

local LISTS = { ["d "] = "decompose", ["i "] = "interpret", ["t "] = "table" }

local function fields_of(input)
  local lists = { rules = {}, decompose = {}, interpret = {}, table = {} }
  local axiom, rest = input:match "^([^\n]*)(.*)$"
  for line in rest:gmatch "[^\n]+" do
    local list = LISTS[line:sub(1, 2)]
    table.insert(lists[list or "rules"], list and line:sub(3) or line)
  end
  local has_names = axiom:sub(1, 1) == "L"
  return {
    name = "fuzzed",
    axiom = axiom,
    rules = lists.rules,
    decompose = lists.decompose,
    interpret = lists.interpret,
    tables = { first = lists.table, second = {} },
    schedule = { { "first", 1 }, { "second", 1 } },
    constants = { a = 20, d = 137.5, k = 0.5 },
    modules = has_names and { "A", "Bud", Leaf = { as = "F" }, Spin = { turn = "d", world = true } } or nil,
    ignore = "+-",
    angle = 25,
    tropism = { elasticity = "k" },
  }
end

return {
  words = {
    "->",
    "→",
    " : ",
    " < ",
    " > ",
    "[",
    "]",
    "(x)",
    "%",
    "?P",
    "{",
    "}",
    "random(",
    "&&",
    "\nd ",
    "\ni ",
    "Leaf",
  },
  seeds = function()
    local seeds = {
      "Leaf Bud(1)\nBud(x) : x < 3 -> Spin Leaf(x) [+Bud(x+1)] A : 2\nt A -> %\ni A -> {f+f+f}",
      "A?P\nA > ?P(x,y,z) : y < 3 -> !(.1)F[&A?P]'$A\nd B(n) : n > 0 -> _(n)G.B(n-1)\nF -> B(2)",
    }
    local file <close> = assert(io.open "spec/grammar/cases.json")
    for _, case in ipairs(json.decode(file:read "a")) do
      seeds[#seeds + 1] = case.grammar.axiom .. "\n" .. table.concat(case.grammar.rules, "\n")
    end
    return seeds
  end,
  run = function(input)
    local is_sound, grammar = pcall(mg.grammar, fields_of(input))
    if not is_sound then
      assert(grammar:find ":%d+: fuzzed%.[a-z]+", grammar) -- a complaint about a field, and not a crash
      return
    end
    local whole, _, _, last = grammar:derive(4, { limit = 200 })
    local word <close> = whole or last
    if word then
      assert(#tostring(word) >= #word)
      word:trace()
      word:encode "svg"
      local _ <close> = word:build { quality = "low" }
    end
  end,
}
