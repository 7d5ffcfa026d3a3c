-- Seeded chains of cuts, rootings and spells of care. No plant may end swollen, stuck or gone.
local content = require "morphogen.content"
local core = require "morphogen.core"
local garden = require "spec.helpers.garden"
local helpers = require "spec.helpers"
local morphogen = require "morphogen"

local mg = morphogen.new()
assert(mg.load { "examples/violet", "lua/morphogen/templates/plant.lua" })

local GOOD_CARE = { light = 0.8, water = 1, light_direction = { 0, 1, 0.5 } }
local SPELLS = {
  GOOD_CARE,
  GOOD_CARE,
  { water = 0 },
  { light = 0, water = 1 },
  { light = 0.3, water = 0.6 },
  { light = 1, water = 1, light_direction = { 1, 0, 0 } },
}

-- The bounds of a plant's nodes, as shares of those that its genome has when it is left alone.
local MOST, LEAST = 2, 0.1
local LONGEST_LIFE = 4 * garden.YEAR -- a tree is tried as a sapling
local SEEDS = { ivy = 8, morning_glory = 6 } -- in the full sweep, for the species that cost the most

local function dice(seed)
  local rolls = 0
  return function(sides)
    rolls = rolls + 1
    return 1 + (core.random.key(seed, rolls) >> 8) % sides
  end
end

-- The first node is the foot, and the last is often a tip, where most faults lie.
local function pick(nodes, roll)
  return nodes[({ 1, #nodes, roll(#nodes), roll(#nodes) })[roll(4)]]
end

local function play(name, seed, moves)
  local genome, roll = mg.species(name):random { seed = seed }, dice(core.random.key(seed, name))
  local life = math.min(content.get(getmetatable(mg).world, "species", name).plant.mature, LONGEST_LIFE)
  local twin, story = genome:sprout(), { "seed " .. seed }
  assert(twin:grow(life))
  local plant, usual = mg.restore(twin:encode()), #twin:nodes()
  local largest, age = usual, life

  local function grow(days, care, least)
    assert(plant:grow(days, care))
    age = age + days
    local count = #plant:nodes()
    -- The twin is left alone, and catches up only when it must, since a tree goes on growing for decades.
    -- It is counted at least once a year, as a sapling may shed half its twigs in one spring and regain them the next.
    while count > MOST * largest and twin:status().days < age do
      assert(twin:grow(math.min(life / 2, garden.YEAR)))
      largest = math.max(largest, #twin:nodes())
    end
    local problem = "%d nodes, where %d to %d are usual, after: %s"
    problem = problem:format(count, usual, largest, table.concat(story, "; "))
    assert(count >= least * usual and count <= MOST * largest, problem)
  end

  for move = 1, moves do
    local nodes, deed = plant:nodes(), ({ "cut", "root", "root", "wait" })[roll(4)]
    if deed ~= "wait" and nodes[1] then
      local node = pick(nodes, roll)
      local cutting = assert(plant:prune(node))
      plant = deed == "root" and assert(cutting:root()) or plant
      deed = ("%s %s %d"):format(deed, node.organ, node.id)
    end
    local spell, days = roll(#SPELLS), life * ({ 0, 0.02, 0.3, 0.7 })[roll(4)]
    story[#story + 1] = ("%s, care %d for %g days"):format(deed, spell, days)
    grow(days, SPELLS[spell], 0)
    if move % 6 == 0 then
      story[#story + 1] = "a rest"
      grow(1.2 * life, GOOD_CARE, LEAST)
    end
  end
end

describe("a plant that is cut, rooted and neglected at random", function()
  for _, species in ipairs(mg.list "species") do
    if species.form == "plant" then
      it("stays the size of its kind: " .. species.name, function()
        for seed = 1, helpers.sweep(1, SEEDS[species.name] or 20) do
          play(species.name, seed, 12)
        end
      end)
    end
  end
end)
