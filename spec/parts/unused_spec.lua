-- Nothing that content gives is silently ignored: it has an effect, or it gets a warning at its own line.
local check = require "morphogen.check"
local helpers = require "spec.helpers"
local morphogen = require "morphogen"
local plan = require "morphogen.parts.plan"
local text = require "morphogen.support.text"

local function new_mg(source)
  local files = require "morphogen.support.files"
  return morphogen.new {
    reader = function(path, ...)
      if path == "mod.lua" then
        return source
      end
      return files.disk(path, ...)
    end,
  }
end

local function model_warnings(source, species, tags)
  local mg = new_mg(source)
  assert(mg.load "mod.lua")
  local genome = mg.species(species):random { seed = 1, tags = tags }
  local model <close> = assert((species == "herb" and genome:sprout() or genome):build { quality = "low" })
  return model:warnings()
end

-- Each line that ends in "-- ! words" must get a warning with those words, and no other line may get one.
local function assert_marked(source, warnings)
  local expected, found, number = {}, {}, 0
  for line in source:gmatch "[^\n]*" do
    number = number + 1
    expected["line " .. number] = line:match "%-%- ! (.*)"
  end
  for _, warning in ipairs(warnings) do
    local line = "line " .. (warning:match "^mod%.lua:([0-9]+): " or "unknown")
    found[line] = expected[line] and warning:find(expected[line], 1, true) and expected[line] or warning
  end
  assert.same(expected, found)
end

local CREATURE = [[
local function tuft()
  return ball {
    socket = "hat", radius = 0.01,
    around = 30, -- ! ball.around: has no effect without count
  }
end
chromosome "critter.extra" {
  tags = { any = {} },
  express = function()
    return {
      ball { socket = "chest", radius = 0.01, count = 1, spread = 30 },
      organ { module = "Leaf" }, -- ! organ: has no effect on a creature; only a plant takes this word
      tuft(),
      finish { metallic = 1 }, -- ! as critter.material comes later and sets the finish too
      proportions {
        keys = { dumpy = 1 }, -- ! keys: has no effect on a sculpted body
      },
      hide { "plumge", "plumge", "saddle" }, -- ! names "plumge", which this creature lacks; did you mean "plumage"?
      motion {
        part = "tail", axis = { 0, 1, 0 }, hold = 5,
        lag = 0.5, -- ! lag: has no effect without degrees
        clips = { "wlak", "hibernate" }, -- ! did you mean "walk"?
      },
      branches { socket = "hips", grammar = {
        axiom = "P", -- ! grammar.axiom: has no effect as it draws nothing
        rules = {
          "Q -> P", -- ! can never fire: nothing makes Q
        },
      } },
      blend {
        socket = "hips", shapes = {},
        base = ball { radius = 0.01,
          paint = "iris", -- ! paint: has no effect on the base of a blend; move it to the blend
        },
        paint = { "horn",
          { mask = "t" }, -- ! mask: has no effect without a color
          { color = "iris", mask = "band", let = { band = "t > 0.5", spare = "t" },
            values = { edge = 0.5 }, -- ! values: has no effect as no formula reads edge
          },
        },
      },
    }
  end,
}
chromosome "critter.tattoo" {
  tags = { any = {} },
  express = function()
    return coat {
      paint = { color = "iris", mask = "y > 0.1" },
      values = { reach = 0.1 }, -- ! coat.values: has no effect as no formula reads reach
    }
  end,
}
extend "critter" {
  body = {
    clips = {
      { name = "odd", duration = 1, face = {
        smile = 1,
        blink = -3, -- ! face.blink: has no effect outside the range from 0 to 1, and it reaches -3
        look = { swing = 1.5 }, -- ! from -1 to 1, and it reaches 1.5
      } },
      { name = "spin", duration = 1, turn = 360,
        loop = true, -- ! loop: has no effect beside turn
      },
    },
  },
}
mood "smug" {
  joints = { haed = { pitch = 5 }, trunk_tip = { pitch = 5 } }, -- ! did you mean "head"?
  limbs = { wing = { up = 5 } },
}
extend "pet_moves" { clips = { { name = "yawn", duration = 1,
  face = { open = 3 }, -- ! face.open: has no effect outside the range
  biped = {
    feet = { hidn = { y = 0.1 } }, -- ! did you mean "hind"?
  },
} } }
]]

local ARTISTS = [[
species "guest" { body = {
  models = { adult = "examples/waddler/adult.glb" },
  cell = 0.01, -- ! cell: has no effect
  joints = { { name = "root", position = { 0, 0, 0 } } }, -- ! joints: has no effect
  shapes = { { name = "ball", joints = { "root" }, center = { 0, 0, 0 }, radii = { 1, 1, 1 } } }, -- ! has no effect
  trunk = { rear = "hips", front = "chest" }, -- ! trunk: has no effect on a body from an artist's files
  clips = { { name = "idle", duration = 1, face = { smile = 1 },
    speed = 2, -- ! speed: has no effect on a body from an artist's files
  } },
} }
chromosome "guest.look" { tags = { any = {} }, express = function() return {} end }
]]

local PLANT = [[
species "herb" {
  plant = {
    modules = {
      Leaf = { "size", defaults = { sise = 1 } }, -- ! as the module has no such parameter; did you mean "size"?
      Bud = {},
    },
    axiom = "Leaf(1)",
    rules = {
      "Bud -> Leaf(1)", -- ! can never fire: nothing makes Bud
    },
    tables = {
      winter = {}, -- no schedule names it, but the keeper may choose it
    },
    passes = {
      { from = "tips", Leaf = { load = "1 + sum_load", size = "load",
        spare = "2", -- ! spare: has no effect as no rule or pass reads it
      } },
    },
  },
}
chromosome "herb.leaves" {
  tags = { any = {} },
  express = function()
    return {
      finish { metallic = 1 }, -- ! finish: has no effect on a plant; only a creature takes this word
      coat { pattern = "zebra" }, -- ! coat: has no effect on a plant
      hide { "pot" }, -- ! hide: has no effect on a plant
      ball { radius = 0.1,
        socket = "hat", -- ! socket: has no effect on a plant, where a part stands on the floor
      },
      organ { module = "Bud", stem = { length = 0.1, radius = 0.01 },
        bones = 3, -- ! bones: has no effect without shape
      },
      organ { module = "Leaf", shape = ball { radius = 0.2 } }, -- ! as a later organ for Leaf replaces it
      organ { module = "Leaf", shape = sweep { length = 0.1,
        ball { radius = 0.01, bones = 2 }, -- ! bones: has no effect in an organ's shape
      }, pose = { size = "2 * size" },
        let = { small = "1" }, -- ! let: has no effect as no formula reads small
      },
    }
  end,
}
]]

local PATTERN = [[
pattern "freckles" {
  numbers = { spare = 2 }, -- ! spare: has no effect as no formula reads it
  fields = {
    { name = "dots", discs = { radius = 3,
      tumble = 40, -- ! tumble: has no effect without shape
    } },
    { name = "haze", noise = { grain = 8 } }, -- ! as no layer or other field reads "haze"
  },
  colors = { coat = "#ffffff", marking = "#000000",
    accent = "#ff0000", -- ! accent: has no effect as no layer's ramp has this colour
  },
  layers = { { field = "dots", ramp = { { level = 0, color = "marking" } } } },
}
tag "critter.pattern.freckles" {
  express = function()
    return { coat { pattern = "freckles",
      dials = { size = 1 }, -- ! size: has no effect as the pattern has no such dial
    } }
  end,
}
]]

describe("content that has no effect", function()
  local TAGS = { material = "matte", plumage = "none", horns = "none", ears = "cat", tail = "cat" }

  it("gets a warning at its own line from a creature", function()
    assert_marked(CREATURE, model_warnings(CREATURE, "critter", TAGS))
  end)

  it("gets one from a body that an artist made", function()
    assert_marked(ARTISTS, model_warnings(ARTISTS, "guest"))
  end)

  it("gets one from a plant", function()
    assert_marked(PLANT, model_warnings(PLANT, "herb"))
  end)

  it("gets one from a creature that wears a pattern", function()
    assert_marked(PATTERN, model_warnings(PATTERN, "critter", { pattern = "freckles", horns = "none" }))
  end)

  it("gets each from check, once", function()
    for _, source in ipairs { PLANT, PATTERN } do
      local lines = {}
      for i, finding in ipairs(check.run(new_mg(source), { "mod.lua" }, {}).findings) do
        lines[i] = require("morphogen.check.findings").format(finding)
      end
      assert_marked(source, lines)
      assert.equal(select(2, source:gsub("%-%- !", "")), #lines)
    end
  end)
end)

describe("each field of a plan word", function()
  local vocabulary = require "spec.helpers.vocabulary"

  -- These only name something, or act through what the trial leaves out: a metal coat, chance, a higher quality,
  -- pruning, or the preview's light.
  local EXCUSED = {
    name = true,
    let = true,
    matte = true,
    branches = { seed = true, steps = true },
    scatter = { firmness = true, count = true },
    wrap = { firmness = true, finish = true },
    blade = { rows = true, columns = true, texels = true },
    organ = { scar = true, seeds = true, settle = true, translucency = true },
    foliage = { translucency = true },
  }

  local function assert_heeded(kind, place)
    local places, silent = plan.is_part(kind) and vocabulary.PART_PLACES or vocabulary.WORD_PLACES, {}
    for _, name in ipairs(place and { place } or text.sorted_keys(places)) do
      for _, field in ipairs(vocabulary.ignored(kind, places[name])) do
        -- An outline from the front shows nothing of a part's depth or size, nor how finely a flat card is divided.
        local is_excused = EXCUSED[field] == true
          or (EXCUSED[kind] or {})[field]
          or name == "figure" and (not vocabulary.PLACING[field] or kind == "card" and field == "detail")
        silent[#silent + 1] = not is_excused and ("%s.%s in %s"):format(kind, field, name) or nil
      end
    end
    assert.same({}, silent)
  end

  it("changes the model or gets a warning, for a sweep that a grammar spawns", function()
    assert_heeded("sweep", "spawn")
  end)

  for _, kind in ipairs(helpers.sweep({}, vocabulary.KINDS)) do
    it(("changes the model or gets a warning, for %s in every place"):format(kind), function()
      assert_heeded(kind)
    end)
  end
end)
