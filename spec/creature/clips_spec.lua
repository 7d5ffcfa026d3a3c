local bodies = require "spec.helpers.bodies"
local contact = require "spec.helpers.contact"
local gait = require "spec.helpers.gait"
local helpers = require "spec.helpers"
local instances = require "morphogen.scene.instances"
local keyframes = require "spec.helpers.keyframes"
local matrix = require "morphogen.scene.matrix"
local morphogen = require "morphogen"
local scenes = require "morphogen.scene"
local tables = require "morphogen.support.tables"
local vector = require "morphogen.support.vector"

local CLIPS =
  { "idle", "walk", "run", "sit", "happy", "sleep", "eat", "jump", "play", "shake", "wave", "petted", "turn" }
local ONCE = tables.set_of { "jump", "shake", "wave", "turn" }
local SPECIES = { "critter", "dragon", "bird", "fish", "bug" }
local TOLERANCE = 0.01 -- of the body's height

local mg = bodies.world()
assert(mg.load "examples/body_types")
local critter = mg.species "critter"

local function build(species, options, age)
  return assert(mg.species(species):random(options or { seed = 1 }):build { quality = "low", age = age })
end

local function clip_named(model, name)
  return scenes.clip(model.scene, name, "spec")
end

-- How far the tracks of the joints whose names match stray from their first keys.
local function range_of(model, clip, pattern)
  local range = 0
  for _, track in ipairs(clip.tracks) do
    local values = model.scene.nodes[track.node].name:find(pattern) and keyframes(track) or {}
    for i, value in ipairs(values) do
      range = math.max(range, math.abs(value - values[(i - 1) % (#values // #track.times) + 1]))
    end
  end
  return range
end

-- Where each joint is at a share of a clip, by name.
local function joints_at(model, name, share)
  local player, positions = model:player(), {}
  player:play(name, { time = share * clip_named(model, name).duration })
  for number, node in ipairs(model.scene.nodes) do
    positions[node.name] = { string.unpack("<fff", player:matrices "nodes", 64 * number - 15) }
  end
  return positions
end

local function lowest_at(model, name, share)
  local clip = clip_named(model, name)
  return contact.flatten(instances.list(model.scene, clip, share * clip.duration)[1]):bounds()[2]
end

local function landings(model, name)
  local times = {}
  for _, event in ipairs(clip_named(model, name).events) do
    times[event.foot] = event.time / clip_named(model, name).duration
  end
  return times
end

describe("a critter's clips", function()
  local model = build("critter", { seed = 1, tags = { ears = "rabbit", tail = "cat", body = "standard" } })

  it("are the thirteen, of which two have a speed and four play once", function()
    local clips = model:clips()
    for i, name in ipairs(CLIPS) do
      assert.same({ name, not ONCE[name] }, { clips[i].name, clips[i].loop })
      assert.equal(name == "walk" or name == "run", clips[i].speed ~= nil)
    end
    assert.matches("^mood_", clips[#CLIPS + 1].name)
    assert.is_above(clips[3].speed, 2 * clips[2].speed)
  end)

  it("end as they begin, and never jump", function()
    for _, clip in ipairs(model.scene.clips) do
      for _, track in ipairs(clip.tracks) do
        local values = keyframes(track)
        local width = #values // #track.times
        local where = clip.name .. " " .. model.scene.nodes[track.node].name
        assert.same({ 0, clip.duration }, { track.times[1], track.times[#track.times] })
        for i = 1, width do
          local first, last = math.abs(values[i]), math.abs(values[#values - width + i])
          assert.near(first, last, clip.loop and 0 or 0.02, where)
        end
        for i = width + 1, track.path == "rotation" and #values or 0 do
          assert.is_below(math.abs(values[i] - values[i - width]), 0.4, where)
        end
      end
    end
  end)

  it("move the ears and the tail", function()
    for _, clip in ipairs(gait.clips(model)) do
      assert.is_above(range_of(model, clip, "^ear"), 0.01, clip.name)
      assert.is_above(range_of(model, clip, "^tail_"), 0.01, clip.name)
    end
  end)

  it("leave the ground in the run, at full stretch and with the ears behind, and squash on landing", function()
    local rest, flight, landed =
      joints_at(model, "idle", 0), joints_at(model, "run", 0.48), joints_at(model, "run", 0.9)
    local function trunk(joints)
      return vector.distance(joints.hips, joints.chest)
    end
    local function ear_lean(joints)
      return joints.ear_2_right[3] - joints.ear_1_right[3]
    end
    assert.is_above(lowest_at(model, "run", 0.48), 0.05 * rest.head[2])
    assert.is_above(trunk(flight), 1.1 * trunk(rest))
    assert.is_below(trunk(landed), 0.95 * trunk(rest))
    assert.is_below(ear_lean(flight), ear_lean(rest) - 0.01)
    assert.is_below(vector.distance(landed.head, landed.neck), 0.97 * vector.distance(flight.head, flight.neck))
  end)

  it("sit at every age with the trunk upright and the rump on the floor", function()
    for age = 0, 2 do
      local pet <close> = build("critter", { seed = 1, tags = { body = "standard", plumage = "none" } }, age)
      local joints, player = joints_at(pet, "sit", 0), pet:player()
      assert.is_above(vector.normalize(vector.subtract(joints.chest, joints.hips))[2], 0.55)
      player:play "sit"
      local under = player:raycast({ 0, -1, joints.hips[3] }, { 0, 1, 0 })
      assert.near(0, under.position[2], 0.04 * joints.head[2])
    end
  end)

  it("keep their loops and events in a .glb, which stays under 2 MB", function()
    local folder <close> = helpers.folder()
    local pet <close> = critter:random({ seed = 1 }):build()
    local path = folder.path .. "/pet.glb"
    assert(pet:save(path))
    assert.is_below(#helpers.read(path), 2e6)
    for i, clip in ipairs(assert(mg.import(path)):clips()) do
      local own = pet:clips()[i]
      assert.same({ own.name, own.loop, #own.events }, { clip.name, clip.loop, #clip.events })
      for place, event in ipairs(own.events) do
        assert.same({ event.name, event.foot }, { clip.events[place].name, clip.events[place].foot })
        assert.near(event.time, clip.events[place].time, 1e-6)
      end
    end
    assert.same({ "bite", "bite" }, { pet:clips()[7].events[1].name, pet:clips()[7].events[2].name })
  end)
end)

describe("every species", function()
  it("has the shared clips, and those with wings fly above the floor at a speed", function()
    for _, name in ipairs(SPECIES) do
      local model <close> = build(name)
      for i, clip in ipairs(CLIPS) do
        assert.equal(clip, model:clips()[i].name)
      end
      assert.is_above(model:clips()[3].speed, 1.5 * model:clips()[2].speed, name)
      if name ~= "critter" and name ~= "fish" then
        assert.is_above(clip_named(model, "fly").speed, 0)
        assert.is_above(lowest_at(model, "fly", 0.3), 0.05)
        assert.is_above(range_of(model, clip_named(model, "fly"), "^wing"), 0.1, name)
      end
    end
  end)

  it("keeps its parts out of the floor and the body, on a sample of pets", function()
    for i, name in ipairs(SPECIES) do
      for seed = 1, helpers.sweep(1, 30) do
        local model <close> =
          build(name, { seed = seed, tags = name == "critter" and { body = "standard" } or nil }, (seed + i) % 3)
        local worst, whose = contact.deepest(model, helpers.sweep(2, 5)), ("%s %d: "):format(name, seed)
        -- A collar has no bones to bend away with, so a lowered chin presses into it.
        local is_collar = (worst.body.where or ""):find "^plumage"
        assert.is_below(worst.floor.depth, TOLERANCE, whose .. (worst.floor.where or ""))
        assert.is_below(worst.body.depth, is_collar and 0.07 or 0.06, whose .. (worst.body.where or ""))
      end
    end
  end)

  it("bends a part aside that its own motion would swing through the body and the floor", function()
    local world = morphogen.new()
    local flail = { kind = "motion", part = "tail", axis = { 1, 0, 0 }, hold = -140 }
    local fold = { kind = "motion", part = "ear", axis = { 0, 0, 1 }, hold = -200 }
    assert(world.define {
      kind = "tag",
      name = "critter.material.flailing",
      express = function()
        return { flail, fold }
      end,
    })
    local tags = { material = "flailing", ears = "rabbit", tail = "cat", plumage = "none" }
    local worst =
      contact.deepest(world.species("critter"):random({ seed = 1, tags = tags }):build { quality = "low" }, 1)
    assert.is_below(worst.floor.depth, TOLERANCE, worst.floor.where)
    assert.is_below(worst.body.depth, 0.05, worst.body.where)
  end)
end)

describe("planted feet", function()
  local function check(model, feet, label)
    for name, result in pairs(gait.measure(model, helpers.sweep({ "walk", "run", "turn" }, CLIPS))) do
      local where = ("%s of %s"):format(name, label)
      assert.equal(feet, result.feet, where)
      assert.is_at_least(result.planted, ({ idle = 1, walk = 0.5, run = 0.2, turn = 0.45 })[name] or 0, where)
      assert.is_below(result.slide, TOLERANCE, where)
      assert.is_below(result.sink, TOLERANCE, where)
    end
  end

  it("neither slide nor sink on two, four or six legs, with hocks or without", function()
    for name, feet in pairs { dragon = 2, bird = 2, bug = 6, strider = 2, deer = 4, spider = 6 } do
      for seed = 1, helpers.sweep(1, 6) do
        local model <close> = build(name, { seed = seed }, (seed + 1) % 3)
        check(model, feet, name .. " " .. seed)
      end
    end
  end)

  it("neither slide nor sink under any of the example's body types", function()
    for i, tag in ipairs(mg.list("tag", "critter.body")) do
      for round = 0, helpers.sweep(0, 5) do
        local model <close> =
          build("critter", { seed = round, tags = { body = tag.short }, wildness = round % 2 }, (i + round) % 3)
        check(model, 4, tag.short .. " " .. round)
      end
    end
  end)
end)

describe("a leg", function()
  it("keeps its rest pose in a clip that asks for nothing", function()
    for _, name in ipairs { "deer", "stool", "spider" } do
      local model <close> = build(name)
      local matrices = instances.list(model.scene, clip_named(model, "still"), 0.3)[1].matrices
      for i, value in ipairs(matrices) do
        assert.near(matrix.IDENTITY[(i - 1) % 16 + 1], value, 1e-4, name)
      end
    end
  end)

  it("folds the way that it is bent at rest, or if it is straight, the way that it declares", function()
    local deer, stool = joints_at(build "deer", "crouch", 0), joints_at(build "stool", "crouch", 0)
    assert.is_above(deer.leg1_2_left[3] - deer.leg1_1_left[3], 0.02)
    assert.is_below(deer.leg1_3_left[3] - deer.leg1_4_left[3], -0.02)
    assert.is_below(stool.leg1_2_left[3] - stool.leg1_1_left[3], -0.02)
    local spider = joints_at(build "spider", "crouch", 0)
    assert.is_above(spider.leg2_2_right[2] - spider.leg2_1_right[2], 0.03)
    assert.near(0, spider.leg2_2_right[3], 1e-4)
  end)
end)

describe("a gait that gives only a style", function()
  it("alternates two legs, steps four in turn, and keeps six on a tripod", function()
    assert.same({ pair1_left = 0, pair1_right = 0.5 }, landings(build "strider", "amble"))
    local four, six = landings(build "deer", "amble"), landings(build "spider", "amble")
    assert.is_true(four.pair2_left < four.pair1_right and four.pair1_right < four.pair2_right)
    assert.is_above(four.pair1_left, four.pair2_right)
    assert.same({ 0, 0, 0 }, { six.pair1_left, six.pair2_right, six.pair3_left })
    assert.same({ 0.5, 0.5, 0.5 }, { six.pair1_right, six.pair2_left, six.pair3_right })
  end)
end)

describe("a body with no legs", function()
  it("slithers along its own track at its speed", function()
    local snake = build "snake"
    local clip = clip_named(snake, "walk")
    local lead = joints_at(snake, "walk", 0)
    -- The fifth joint comes to where the third was, when the snake has travelled the distance between them.
    local share = (lead.back_3[3] - lead.back_5[3]) / (clip.speed * clip.duration)
    assert.near(lead.back_3[1], joints_at(snake, "walk", share).back_5[1], 0.015)
    assert.is_above(math.abs(lead.back_3[1] - joints_at(snake, "walk", 0.5).back_3[1]), 0.04)
  end)

  it("swims if it floats, with its tail swinging more than its head", function()
    local fish = build "fish"
    local function sway(joint)
      local least, most = math.huge, -math.huge
      for eighth = 0, 7 do
        local x = joints_at(fish, "walk", eighth / 8)[joint][1]
        least, most = math.min(least, x), math.max(most, x)
      end
      return most - least
    end
    assert.is_above(sway "stalk", 1.5 * sway "head")
    assert.equal(clip_named(fish, "swim").speed, clip_named(fish, "walk").speed)
  end)
end)

describe("a mod's clips", function()
  local function extended(clips)
    local world, is_loaded, message = bodies.world(('extend "critter" { body = { clips = { %s } } }'):format(clips))
    if not is_loaded then
      return nil, message
    end
    local genome = world.species("critter"):random { seed = 1, tags = { ears = "cat", tail = "cat" } }
    return genome:build { quality = "low" }
  end

  it("move the parts without naming them, and take the place of shared clips of their names", function()
    local model = assert(extended [[
      { name = "nod", duration = 2, joints = { head = { pitch = { swing = 9 } } } },
      { name = "sleep", duration = 7 }, { name = "jump", duration = 0.5, trunk = { rise = { swing = 1 } } },
      { like = "walk", duration = 1.6 }]])
    for _, name in ipairs { "nod", "sleep", "jump" } do
      assert.is_above(range_of(model, clip_named(model, name), "^ear"), 0.01, name)
      assert.is_above(range_of(model, clip_named(model, name), "^tail_"), 0.01, name)
    end
    assert.same({ "nod", "eat" }, { model:clips()[6].name, model:clips()[9].name })
    assert.same({ name = "sleep", duration = 7, loop = true, events = {} }, model:clips()[7])
    assert.same({ name = "jump", duration = 0.5, loop = true, events = {} }, model:clips()[8])
    assert.near(joints_at(model, "idle", 0).hips[2], joints_at(model, "sleep", 0).hips[2], 0.01)
    assert.same({ 1.6, 4 }, { model:clips()[2].duration, #model:clips()[2].events })
  end)

  it("follow the clip that the body names", function()
    local world = bodies.world 'extend "critter" { body = { clips_after = "hapy" } }'
    local _, message = world.species("critter"):random({ seed = 1 }):build { quality = "low" }
    assert.matches('clips_after: no clip is named "hapy"; did you mean "happy"?', message, 1, true)
  end)

  it("reach every species through the repertoire", function()
    local world = bodies.world 'extend "pet_moves" { clips = { { name = "bow", like = "play", duration = 3 } } }'
    local bird = world.species("bird"):body { quality = "low" }
    assert.equal(3, clip_named(bird, "bow").duration)
  end)

  it("are told what is wrong with them", function()
    assert.matches(
      'clips%[1%].like: no shared clip is named "fli"; did you mean "fly"',
      select(2, extended '{ like = "fli" }')
    )
    assert.matches("clips%[1%].duration: expected a duration", select(2, extended '{ name = "nod" }'))
    local misspelt = extended '{ name = "nod", duration = 1, limbs = { tial_left = { up = 9 } } }'
    assert.matches('limbs: has no effect on "tial_left".*did you mean "tail"', misspelt:warnings()[1])
    assert.matches("used twice", select(2, extended '{ like = "sit" }, { name = "sit", duration = 1 }'))
  end)
end)

describe("examples/body_types", function()
  local function build_type(body)
    return critter:random({ seed = 1, tags = { body = body, tail = "puff" } }):build { quality = "low" }
  end

  it("makes a greyhound tall and quick, and a corgi long and low", function()
    local greyhound, corgi, standard = build_type "greyhound", build_type "corgi", build_type "standard"
    local function measures(model)
      local sockets = model:sockets()
      return sockets.hips.position[2], sockets.chest.position[3] - sockets.tail.position[3], model:clips()[3].speed
    end
    local height, length, speed = measures(standard)
    local greyhound_height, _, greyhound_speed = measures(greyhound)
    local corgi_height, corgi_length, corgi_speed = measures(corgi)
    assert.is_above(greyhound_height, 1.25 * height)
    assert.is_above(greyhound_speed, 1.5 * speed)
    assert.is_below(corgi_height, 0.95 * height)
    assert.is_above(corgi_length, 1.15 * length)
    assert.is_below(corgi_speed, speed)
  end)
end)
