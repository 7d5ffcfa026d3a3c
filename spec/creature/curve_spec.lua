local curve = require "morphogen.creature.curve"
local schema = require "morphogen.support.schema"

describe("a curve", function()
  local function through(keys)
    return schema.argument(curve.shape, { keys = keys }, "curve")
  end

  it("may have a key at its very end", function()
    local rise = through { { 0, 0 }, { 1, 10 } }
    assert.same({ 0, 5, 10 }, { curve.at(rise, 0, true), curve.at(rise, 0.5, true), curve.at(rise, 1, true) })
    assert.same({ 5, 0 }, { curve.at(rise, 0.5), curve.at(rise, 1) })
    assert.equal(10, curve.at(rise, -1e-20)) -- which wraps to exactly 1
  end)

  it("refuses a key past its end", function()
    assert.error_matches(function()
      through { { 1.2, 0 } }
    end, "expected moments that rise, from 0 to 1")
  end)
end)
