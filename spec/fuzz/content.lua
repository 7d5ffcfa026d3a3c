local content = require "spec.helpers.content"

local mg, files = content.new()

local function exercise()
  mg.content_hash()
  for _, row in ipairs(mg.list "species") do
    local species = mg.species(row.name)
    local a, b = species:random { seed = 1, wildness = 1 }, species:random { seed = 2 }
    assert(b:vet())
    local child = assert(mg.breed(a, b, { seed = 3, inherit = "blend" }))
    assert(mg.decode(child:encode "json") == child)
    species:count()
    mg.odds(a, b, { mutation = 0.5 })
    if not species.form then
      assert(mg.breed(a, mg.species("blob"):random { seed = 1 }, { seed = 4, hybrid = true }))
    end
    for name in pairs(child:tags()) do
      content.express(child, name)
    end
  end
end

return {
  seeds = function()
    return {
      (content.BLOB:gsub("blob", "blub")),
      'extend "blob.ears" { was = "lugs", genes = { g = { choices = { "a" }, renamed_choices = { b = "a" } } } }',
      'override "blob.tail.limp" { weight = 0, express = function(g, c) return { ball { c.random "a" } } end }',
      'species "s" { chromosomes = { c = { genes = { h = { -180, 180, angle = true } }, tags = { t = {} } } } }',
      'species "s" {} chromosome "s.e" { like = "blob.ears", except = "odd", weights = { long = 3 } }',
      'tag "blob.ears.moved" { genes = { earLength = 0.5 }, former = { earHue = { 350, 9 }, earShape = "torn" } }',
      'mood "m" { eyes = { upper = 0.3 }, mouth = { smile = 1 }, joints = { head = { roll = { hold = 6 } } } }',
      'repertoire "r" { clips = { { name = "c", duration = 1, joints = { head = { pitch = 9 } }, biped = {} } } }',
      'outfit "o" { express = function() return { wrap { round = "neck", width = 0.02 } } end }',
      'local t = { 3, 1, "a" } for k, v in pairs(t) do t[k] = ("%5s"):format(v):rep(2) end table.sort(t)',
    }
  end,
  words = {
    "extend ",
    "override ",
    "archetype ",
    "pattern ",
    "grammar ",
    "0/0",
    "1e308",
    "false",
    "was=",
    "like=",
    "only=",
    "{}",
    "table.",
    "math.",
  },
  run = function(source)
    -- Its output would bury the fuzzer's.
    files["mod.lua"] = "print = nil; " .. source
    if mg.load "mod.lua" then
      exercise()
      assert(mg.unload "mod.lua")
    end
  end,
}
