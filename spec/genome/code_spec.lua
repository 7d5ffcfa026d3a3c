local content = require "spec.helpers.content"
local core = require "morphogen.core"
local helpers = require "spec.helpers"

local FORMS = { "text", "binary", "json" }
local DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"

describe("a stored value", function()
  it("rises with its code, and is the double that its decimal reads as", function()
    for code = -32767, 32767, helpers.sweep(7, 1) do
      local value = core.genome.decimal_value(code)
      assert(core.genome.decimal_code(value) == code and value > core.genome.decimal_value(code - 1), code)
      assert(tonumber(("%.4g"):format(value)) == value, code)
    end
  end)

  it("keeps what designers write", function()
    for _, value in ipairs { 0, 0.6, 0.0545, 1.025, 359.9, 3999, -0.000001, 390000 } do
      assert.equal(value, core.genome.decimal_value(core.genome.decimal_code(value)))
    end
    assert.same(
      { 0, 32767, -32767 },
      { core.genome.decimal_code(0 / 0), core.genome.decimal_code(1e300), core.genome.decimal_code(-1 / 0) }
    )
  end)
end)

describe("a genome's code", function()
  local mg = content.new()
  local pet = mg.species("blob"):random { seed = 1 }
  local code, bytes = pet:encode(), pet:encode "binary"

  it("round-trips exactly in every form", function()
    for seed = 1, helpers.sweep(60, 3000) do
      local genome = mg.species("blob"):random { seed = seed, wildness = seed % 2 }
      for _, form in ipairs(FORMS) do
        local copy = assert(mg.decode(genome:encode(form)))
        assert(copy == genome and copy:encode(form) == genome:encode(form))
      end
    end
  end)

  it("is URL-safe, and ends in a standard CRC-32", function()
    assert.matches("^mg[0-9A-Za-z_-]+$", code)
    assert.equal(code, tostring(pet))
    assert.equal(bytes, content.seal(bytes:sub(1, -5)))
  end)

  it("is saved in the form that the file's ending names", function()
    local folder <close> = helpers.folder()
    for ending, expected in pairs { txt = code .. "\n", bin = bytes, json = pet:encode "json" } do
      assert(pet:save(folder.path .. "/pet." .. ending))
      assert.equal(expected, helpers.read(folder.path .. "/pet." .. ending))
    end
    assert.equal("unwritable", select(3, pet:save(folder.path .. "/none/pet.txt")))
  end)

  it("survives pasting", function()
    local pasted = {
      "  " .. code .. "\r\n",
      '"' .. code .. '"',
      "> " .. code:gsub(("."):rep(20), "%0\n> "),
      "<" .. code:gsub(("."):rep(20), "%0\\\n") .. ">.",
      code .. "==",
      "'" .. code:gsub("....", "%0 ") .. "'",
      "```\n" .. code:gsub(("."):rep(20), '%0"\n\t"') .. "\n```",
      "\u{FEFF}\u{201C}" .. code:gsub(("."):rep(9), "%0\u{200B}\u{A0}\u{AD}") .. "\u{201D}",
    }
    for _, each in ipairs(pasted) do
      assert.equal(pet, mg.decode(each))
    end
    assert.equal(pet, mg.decode("\u{FEFF} " .. pet:encode("json"):gsub("\n", "\r\n")))
  end)

  it("survives a Markdown fence", function()
    assert.equal(pet, mg.decode("```text\n" .. code .. "\n```\n"))
    assert.equal(pet, mg.decode("```json\r\n" .. pet:encode "json" .. "```"))
  end)

  it("is refused when cut short anywhere, or made longer", function()
    for _, form in ipairs(FORMS) do
      local whole = form == "json" and pet:encode(form):sub(1, -2) or pet:encode(form)
      for length = 0, #whole - 1 do
        assert(select(3, mg.decode(whole:sub(1, length))) == "bad_code", length)
        assert(not mg.decode(whole:sub(#whole - length + 1)), length)
      end
      assert.is_nil(mg.decode(whole .. "A"))
      assert.is_nil(mg.decode(whole .. whole))
    end
  end)

  it("is refused with any one character changed or dropped", function()
    for at = 1, #code do
      for digit in (DIGITS .. "+/=.> é"):gmatch(utf8.charpattern) do
        local changed = code:sub(1, at - 1) .. digit .. code:sub(at + 1)
        assert(changed == code or select(3, mg.decode(changed)) == "bad_code", changed)
      end
    end
  end)

  it("names the cause of a refusal", function()
    assert.matches("cut short", select(2, mg.decode(code:sub(1, 40))))
    assert.matches("checksum", select(2, mg.decode(bytes:sub(1, -2) .. "\0")))
    assert.matches('no code holds "%%"', select(2, mg.decode(code:sub(1, 9) .. "%" .. code:sub(10))))
    assert.matches("not a genome", select(2, mg.decode "hello"))
    assert.matches("more text after the code", select(2, mg.decode(code .. "\n" .. code)))
    assert.matches("a saved plant", select(2, mg.decode(helpers.read "spec/fixtures/plants/pepper.plant")))
    assert.matches("a saved garden", select(2, mg.decode(helpers.read "spec/fixtures/gardens/yard.garden")))
    assert.matches("empty", select(2, mg.decode " \n"))
    assert.matches("limit", select(2, mg.decode(("A"):rep(3000000))))
    assert.equal("newer_format", select(3, mg.decode(content.seal("\x9a\2" .. bytes:sub(3, -5)))))
  end)

  it("refuses forgeries that have no one meaning", function()
    local head = "\x9a\1\4blob\0\0\0\0"
    assert(mg.decode(content.seal(head .. "\1\1a\1t\2\1\0\0\0\2\0\0\0")))
    local forgeries =
      { "\2\1b\1t\0\1a\1t\0", "\2\1a\1t\0\1a\1t\0", "\1\1a\1t\2\1\0\0\0\1\0\0\0", "\1\1\n\1t\0", "\0\0" }
    for _, body in ipairs(forgeries) do
      assert.equal("bad_code", select(3, mg.decode(content.seal(head .. body))))
    end
  end)

  it("fails to breed, and does not crash, when forged to the limit", function()
    local function stuffed(letter)
      local body = { "\x9a\1\4blob\0\0\0\0\255" }
      for i = 1, 255 do
        body[i + 1] = ("\4%s%03d\1t\0"):format(letter, i)
      end
      return assert(mg.decode(content.seal(table.concat(body))))
    end
    local refusals = 0
    for seed = 1, 10 do
      refusals = refusals + (select(3, mg.breed(stuffed "a", stuffed "b", { seed = seed })) == "too_large" and 1 or 0)
    end
    assert.is_above(refusals, 0)
  end)

  it("says where its JSON is wrong", function()
    local json = pet:encode "json"
    local mistakes = {
      ['earLength: expected a number, got "0,5"'] = json:gsub('"earLength": [0-9.]+', '"earLength": "0,5"'),
      ["earLength: expected a number from"] = json:gsub('"earLength": [0-9.]+', '"earLength": null'),
      ["earCount: expected a number from"] = json:gsub('"earCount": [0-9]+', '"earCount": 1e999'),
      ['earCount: expected a number, got "n/a"'] = json:gsub('"earCount": [0-9]+', '"earCount": "n/a"'),
      ["given twice"] = json:gsub('"earCount"', '"earLength"'),
      ['did you mean "fingerprint"'] = json:gsub("fingerprint", "fingerprnt"),
      ["later release"] = json:gsub('"format": 1', '"format": 2'),
      ["more objects"] = '{"a":' .. ("["):rep(100000),
    }
    for message, source in pairs(mistakes) do
      assert.matches(message, select(2, mg.decode(source)), 1, true)
    end
  end)
end)

describe("a genome's JSON with a comment before it", function()
  it("opens as the same genome", function()
    local mg = require("spec.helpers.content").new()
    local genome = mg.species("blob"):random { seed = 1 }
    for _, comment in ipairs { "// Bramble\n", "/* Bramble */ " } do
      assert.equal(genome, mg.decode(comment .. genome:encode "json"))
    end
  end)
end)
