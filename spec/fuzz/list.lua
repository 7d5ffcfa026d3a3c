-- The lists that `morphogen bake` reads. Every order must get a file name of its own, inside the folder.
local console = require "morphogen.cli.console"
local errors = require "morphogen.support.errors"
local helpers = require "spec.helpers"
local mg = require "morphogen"
local orders = require "morphogen.cli.bake.orders"

-- Longer runs of seeds only slow the search down.
local MOST_ORDERS = 300

-- Messages are checked and not printed, since they would bury the fuzzer's output.
function console.note(message)
  assert(not message:gsub("\n", ""):find "%c", message)
end

local function new_run()
  local run, names, count = { settings = { options = { species = "critter" } } }, {}, 0
  function run.take(_, order, unread)
    assert(not names[order.name:lower()], order.name)
    assert(not order.name:find "^[.-]" and not order.name:find "[\0-\31/\\:]", order.name)
    assert((order.code == nil) ~= (order.seed == nil) and unread >= 0)
    names[order.name:lower()], count = true, count + 1
    if count == MOST_ORDERS then
      errors.fail("too_large", "enough")
    end
  end
  function run.refuse(_, where, problem)
    console.complain(where .. ": " .. problem)
  end
  return run
end

local function as_utf16(ascii)
  return "\255\254" .. ascii:gsub(".", "%0\0")
end

return {
  seeds = function()
    local pet = mg.species("critter"):random { seed = 1 }
    return {
      "# pets\n7\n1..4\nseed:Bramble\nTom = 12\n",
      '\u{FEFF}My pets,,\r\nName,Seed,Notes\r\n"Ann, the first",3,"two\r\nlines"\r\nBob,word,\r\n',
      "sep=;\nNom;Graine\nChou;5\n",
      "| name | seed |\n|---|---|\n| Pip | '8 |\n",
      as_utf16 "id\tseed\r\nkit\t9.0\r\n",
      ("name,code\nMum,%s\n"):format(pet:encode()),
      pet:encode "json",
    }
  end,
  words = { "name", "code", "seed", "seed:", "..", '""', "\r\n", "\u{FEFF}", "\u{A0}", "\0\xd8\0\xdc", "mgA", "2000" },
  run = function(bytes)
    local path = os.tmpname()
    helpers.write(path, bytes)
    errors.try(orders.read, mg, { path }, new_run())
    os.remove(path)
  end,
}
