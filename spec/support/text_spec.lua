local text = require "morphogen.support.text"

describe("the nearest name", function()
  it("forgives a slip, a swap and capitals, and not another word", function()
    local known = { "fox", "habit", "rabbit" }
    for _, typed in ipairs { "rabit", "rabbti", "RABBIT" } do
      assert.equal("rabbit", text.nearest(typed, known))
    end
    assert.is_nil(text.nearest("elephant", known))
  end)

  it("is given up on after thousands of long names", function()
    local typed, known = ("a"):rep(60), {}
    for i = 1, 5000 do
      known[i] = ("%060d"):format(i)
    end
    local twin = typed .. "b"
    assert.equal(twin, text.nearest(typed, { known[1], twin }))
    known[#known + 1] = twin
    assert.is_nil(text.nearest(typed, known))
  end)
end)

describe("a string in a message", function()
  it("keeps its letters, and is UTF-8 whatever it was", function()
    assert.equal('"café\\n"', text.show "café\n")
    assert.equal('"mgA\\233AAAA"', text.show "mgA\233AAAA")
    assert.truthy(utf8.len(text.show(("é"):rep(40) .. "\255")))
  end)
end)
