-- The built-in content: a mod like any other, loaded first.
return {
  name = "base",
  version = "0.1.0",
  files = { "patterns/init.lua", "critter/init.lua", "plants/init.lua" },
}
