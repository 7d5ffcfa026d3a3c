-- The built-in content: a mod like any other, loaded first.
return {
  name = "base",
  version = "0.2.0",
  files = {
    "moods.lua",
    "moves/init.lua",
    "patterns/init.lua",
    "critter/init.lua",
    "plants/init.lua",
    "dragon/init.lua",
    "bird/init.lua",
    "fish/init.lua",
    "bug/init.lua",
    "outfits/init.lua",
    "trees/init.lua",
    "climbers/init.lua",
    "plants/sunflower/init.lua",
    "plants/cactus/init.lua",
    "plants/rose/init.lua",
  },
  reserved = "reserved.txt",
}
