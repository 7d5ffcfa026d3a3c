-- A mood over a clip, which the player keeps above the floor.
local contact = require "spec.helpers.contact"
local instances = require "morphogen.scene.instances"
local mg = require "morphogen"
local vector = require "morphogen.support.vector"

local function lowest_point(player)
  local lowest = math.huge
  for _, instance in ipairs(instances.posed(player.mixer.performer, player.mixer:current())) do
    local posed <close> = contact.flatten(instance)
    lowest = math.min(lowest, posed:bounds()[2])
  end
  return lowest
end

local function playing(model, clip, mood)
  local player = model:player()
  player:play(clip)
  player:feel(mood)
  player:update(0.6)
  return player
end

describe("a mood over a clip", function()
  local critter = assert(mg.species("critter"):random({ seed = 6 }):build { quality = "low" })
  local dragon = assert(mg.species("dragon"):random({ seed = 8 }):build { quality = "low" })

  it("keeps a drooping tail above the floor, whether it is a part or is sculpted", function()
    assert.is_above(lowest_point(playing(critter, "sit", "sad")), -0.005)
    assert.is_above(lowest_point(playing(dragon, "sleep", "scared")), -0.01)
  end)

  it("still droops it where there is room", function()
    local function tail_height(mood)
      return playing(dragon, "fly", mood):socket("tail").position[2]
    end
    assert.is_below(tail_height "sad", tail_height(nil) - 0.05)
  end)

  it("brings it down to the floor without a jump, as the mood fades in", function()
    local player, longest = playing(dragon, "idle"), 0
    local start = player:socket("tail").position
    local last = start
    for step = 1, 50 do
      player:feel("scared", step / 50)
      local now = player:socket("tail").position
      longest, last = math.max(longest, vector.distance(now, last)), now
    end
    assert.is_above(start[2] - last[2], 0.05)
    assert.is_below(longest, 0.01)
  end)
end)
