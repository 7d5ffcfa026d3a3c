local mg = require "morphogen"

local function grammar_of(listing, fields)
  fields = fields or {}
  fields.rules = listing
  return mg.grammar(fields)
end

local function word_of(listing, fields)
  return assert(grammar_of(listing, fields):derive())
end

local function mistake(listing, fields)
  local ok, message = pcall(grammar_of, listing, fields)
  assert.is_false(ok)
  return message
end

describe("a listing", function()
  it("gives its steps, angle and axiom as the book does", function()
    local headings =
      { "n=2, δ=60°", "n = 2 δ = 60◦", "delta=60\r\nn=2 /* steps */", "\u{FEFF}n\u{A0}=\u{A0}2,δ=60." }
    for _, heading in ipairs(headings) do
      for _, axiom in ipairs { "ω : +F", "w: +F", "+F" } do
        local word = word_of(heading .. "\n" .. axiom .. "\np₁ : F → FF")
        assert.equal("+FFFF", tostring(word))
        assert.near(2, word:trace().tip[2], 1e-9)
      end
    end
    assert.equal("B", tostring(word_of { "n=1", "#define k 1", "A", "A -> B" }))
  end)

  it("may run a rule over several lines, after a label or with an indent", function()
    local labelled = "n=1\nω : A(1)\nB\np1 : A(x) : x > 0\n→ C[\nD]\n/* next */\np2 : B →\nE"
    assert.equal("C[D]E", tostring(word_of(labelled)))
    assert.equal("CDE", tostring(word_of "  n=1\n  AB\n  A -> C\n     D\n     B -> E"))
    assert.matches('rules%[3%]: column 4 of "B E": expected an arrow', mistake "AB\nA -> C\nB E")
  end)

  it("is refused when it says a thing twice, or garbles its heading", function()
    assert.matches('rules[1]: "n=2": this sets steps a second time', mistake("n=2\nA", { steps = 1 }), 1, true)
    assert.matches("rules%[1%]: .* a second axiom", mistake("ω : A", { axiom = "B" }))
    for _, heading in ipairs { "n=five", "n=5, d=3", "n=5 6", "δ=" } do
      assert.matches('expected a heading such as "n=5', mistake(heading .. "\nA"))
    end
    assert.matches("axiom: ", mistake "A -> B")
    assert.matches('as in { "F -> FF"', mistake({ F = "FF" }, { axiom = "F" }), 1, true)
  end)

  it("may have a probability after an arrow, and ε for nothing", function()
    local function grow(rules)
      return tostring(word_of("n=1\nABABABABABABABAB\n" .. rules))
    end
    assert.equal(grow "A > B -> C : .3\nA -> : .7", grow "A > B ->(.3) C\nA → (0.7) ε")
    assert.matches("belong to no module", mistake "A(1)\nA(x) -> (x + 1) B")
  end)
end)

describe("a subscript", function()
  it("needs no declaration once a rule rewrites it, and any F draws", function()
    for _, names in ipairs { { l = "_l", r = "_r" }, { l = "ₗ", r = "ᵣ" } } do
      local word = word_of((("n=10\nFl\nFl→Fl+Fr+\nFr→-Fl-Fr"):gsub("[lr]", names)))
      assert.same({ 1024, 512 }, { word:trace().segments, word:count("F" .. names.l) })
      assert.same({ -32, 0, 0 }, word:trace().tip)
    end
    assert.equal("b_l a_r X", tostring(word_of "n=2\na_rX\na_r → a_l\na_l → b_la_r"))
  end)

  it("leaves _ to tropism in other grammars", function()
    assert.equal(3, #word_of "n=1\nA\nA -> F_F")
  end)
end)

describe("a surface", function()
  local HEAD = "n=100\n%s\nω : A(0)\np1 : A(n) : * → +(137.5)[f(n∧0.5)∼D(n)]A(n+1)"

  it("that is only included is drawn as a ball that suits the figure, with a warning", function()
    for _, directive in ipairs { "#include D(0),D(1),...,D(9) /* disk shapes */", "#define D /* disk shape */" } do
      local grammar = grammar_of(HEAD:format(directive))
      assert.equal(1, #grammar.warnings)
      assert.matches("rules%[2%]: a ball stands in for the surface D; bind it", grammar.warnings[1])
      local nodes = grammar:derive():build({ quality = "low" }).scene.nodes
      assert.equal(101, #nodes)
      assert.same(nodes[2].scale, nodes[101].scale)
      assert.near(0.55, nodes[2].scale[1], 0.05)
    end
  end)

  it("that nothing mentions gets a warning, and one that is bound gets none", function()
    assert.matches("the surface ~D draws nothing", grammar_of(HEAD:format "").warnings[1])
    local modules = { D = { spawn = { kind = "ball", radius = 1 } } }
    assert.same({}, grammar_of(HEAD:format "#include D", { modules = modules }).warnings)
  end)
end)
