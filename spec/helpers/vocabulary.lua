-- Tries every field of every plan word in every place, to find those that change nothing and get no warning.
local homes = require "morphogen.homes"
local morphogen = require "morphogen"
local placement = require "morphogen.parts.placement"
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"

local vocabulary = {}

local function word(kind, fields)
  return tables.merged(fields, { kind = kind })
end

local BALL = word("ball", { radius = 0.02 })
local STALK = word("sweep", { length = 0.1, radius = 0.01 })
local BONED = tables.merged(STALK, { socket = "hat", name = "stalk", bones = 2 })

-- The least that each word needs.
local LEAST = {
  sweep = STALK,
  ball = BALL,
  blade = word("blade", { length = 0.1, width = 0.05 }),
  card = word("card", { length = 0.1, width = 0.05, outline = "t < 0.9" }),
  asset = word("asset", { file = "examples/waddler/fin.glb", length = 0.1 }),
  blend = word("blend", { base = BALL, shapes = { tall = { y = "y" } } }),
  joint = word("joint", { name = "pivot", STALK }),
  branches = word("branches", { grammar = { axiom = "F[+F]F" }, length = 0.1 }),
  scatter = word("scatter", { socket = "chest", latitude = 30, count = 3, BALL }),
  wrap = word("wrap", { round = "neck", width = 0.03 }),
  motion = word("motion", { part = "stalk", axis = { 1, 0, 0 }, hold = 10 }),
  finish = word("finish", {}),
  coat = word("coat", {}),
  face = word("face", {}),
  proportions = word("proportions", {}),
  foliage = word("foliage", { module = "Leaf", shape = BALL }),
  organ = word("organ", { module = "Leaf", shape = STALK }),
}

-- Each field is given those of these that it accepts.
local VALUES = {
  0.37,
  3,
  437,
  true,
  false,
  "gloss",
  "flat",
  "flick",
  "#2080f0",
  "0.3",
  "hat",
  { 0.7, 0.2 },
  { 8, 16 },
  { 0.03, 0.02, 0.01 },
  { extra = 0.4 },
  { extra = "0.4" },
}

local function plant_species(express)
  local plant = { modules = { Leaf = {} }, axiom = "Leaf Leaf", rules = {} }
  return {
    { kind = "species", name = "herb", plant = plant },
    { kind = "chromosome", name = "herb.zz", express = express },
    { kind = "tag", name = "herb.zz.plain" },
    { kind = "chromosome", name = "critter.zz", express = express },
    { kind = "tag", name = "critter.zz.plain" },
    -- A hash solves every clip, so the critter is left with one.
    { kind = "repertoire", name = "still", clips = { { name = "idle", duration = 1 } } },
    { kind = "extend", name = "critter", body = { repertoire = "still", clips_after = "idle" } },
  }
end

local mg, plan = morphogen.new(), {}
assert(mg.define(plant_species(function()
  return plan
end)))

local function creature(...)
  plan = { ... }
  return mg.species("critter"):random({ seed = 1 }):build { quality = "low" }
end

local function plant(...)
  plan = { ... }
  local sprout = mg.species("herb"):random({ seed = 1 }):sprout()
  return sprout and sprout:build { quality = "low", rig = true }
end

local function on_hat(kind, fields)
  return creature(word(kind, tables.merged(fields, { socket = "hat" })))
end

-- Each builds a model with a part in one place.
vocabulary.PART_PLACES = {
  creature = function(part)
    return creature(tables.merged({ socket = "crown" }, part))
  end,
  part = function(part)
    return on_hat("sweep", { length = 0.05, radius = 0.01, part })
  end,
  scatter = function(part)
    return creature(tables.merged(LEAST.scatter, { part }))
  end,
  base = function(part)
    return on_hat("blend", tables.merged(LEAST.blend, { base = part }))
  end,
  figure = function(part)
    return on_hat("card", tables.merged(LEAST.card, { figure = part, outline = "design" }))
  end,
  floor = function(part)
    return plant(LEAST.organ, part)
  end,
  organ = function(part)
    return plant(tables.merged(LEAST.organ, { shape = part }))
  end,
  spawn = function(part)
    local made, grammar = pcall(mg.grammar, { axiom = "FL", modules = { L = { spawn = part } } })
    return made and grammar:derive(0):build { quality = "low" } or nil, made and grammar.warnings
  end,
}

vocabulary.WORD_PLACES = {
  creature = function(item)
    return creature(BONED, item)
  end,
  plant = function(item)
    return item.kind == "organ" and plant(item) or plant(LEAST.organ, item)
  end,
}

local function outcome(build, item)
  local model <close>, more = build(item)
  return model and model:hash(), model and table.concat(tables.joined(model:warnings(), more), "\n")
end

-- Whether a field took some value, and none that it took changed the model or drew a warning that names it.
local function is_ignored(build, least, name, plain)
  local is_taken = false
  for _, value in ipairs(VALUES) do
    local hash, warnings = outcome(build, tables.merged(least, { [name] = value }))
    if hash and (hash ~= plain or warnings:find("." .. name, 1, true)) then
      return false
    end
    is_taken = is_taken or hash ~= nil
  end
  return is_taken
end

-- The fields of a word that are silently ignored when `build` makes a model of it.
function vocabulary.ignored(kind, build)
  local home, ignored = require(homes.words[kind].module), {}
  local plain, warnings = outcome(build, LEAST[kind])
  if not plain or warnings:find "no effect" then
    return ignored
  end
  for _, name in ipairs((home.shape or placement.with(home.fields)).names) do
    ignored[#ignored + 1] = is_ignored(build, LEAST[kind], name, plain) and name or nil
  end
  return ignored
end

vocabulary.PLACING = placement.FIELDS
vocabulary.KINDS = text.sorted_keys(LEAST)

return vocabulary
