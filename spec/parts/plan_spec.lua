local errors = require "morphogen.support.errors"
local plan = require "morphogen.plan"

local function word(kind)
  return function(fields)
    fields.kind = kind
    return fields
  end
end

local sweep, ball, hide = word "sweep", word "ball", word "hide"

local function mistake(items)
  return (select(2, errors.try(plan.check, items)))
end

describe("checking a plan", function()
  it("fills in defaults, and leaves what it was given alone", function()
    local given = sweep { length = 0.1, false, ball { radius = 0.01 } }
    local checked = plan.check({ given })[1]
    assert.equal("round", checked.ends)
    assert.same({ { kind = "ball", radius = 0.01 } }, { table.unpack(checked) })
    assert.is_nil(given.ends)
  end)

  it("leads to a mistake, and says what to try", function()
    local slip = { sweep { length = 0.1, ball { radius = 0.01, mirorr = true } } }
    assert.equal('express[1].sweep[1].ball.mirorr: unknown field; did you mean "mirror"?', mistake(slip))
    assert.matches(
      "^express%[1%].sweep.length: expected a number from .*, got NaN$",
      mistake { sweep { length = 0 / 0 } }
    )
    assert.matches("got %-1$", mistake { sweep { length = -1 } })
    assert.equal('express[1]: unknown word "swep"; did you mean "sweep"?', mistake { { kind = "swep" } })
    assert.matches("expected a word such as sweep", mistake { { length = 1 } })
    assert.matches("got one word; put braces round it", mistake(sweep { length = 1 }))
    assert.matches("hide: expected a part", mistake { sweep { length = 1, hide { "tail" } } })
    assert.matches("expected names alone", mistake { hide { chromosome = "tail" } })
  end)

  it("refuses a part that contains itself", function()
    local loop = sweep { length = 1 }
    loop[1] = loop
    assert.matches("parts nest at most 8 deep", mistake { loop })
  end)
end)
