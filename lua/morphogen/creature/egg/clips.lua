-- The egg's joints and its two clips, for an egg of any height.
local RADIUS = require("morphogen.creature.egg.shell").RADIUS
local maths = require "morphogen.support.maths"
local rotation = require "morphogen.support.rotation"
local tables = require "morphogen.support.tables"
local vector = require "morphogen.support.vector"

local clips = {}

local KEYS_A_SECOND = 30
local WOBBLE_SECONDS, HATCH_SECONDS = 2.4, 3

-- When, in `hatch`, the cap first lifts, and when the shell bursts.
local CRACKS, BURSTS = 1.1, 2

local X, Z, STILL = { 1, 0, 0 }, { 0, 0, 1 }, { 0, 0, 0 }

-- Every piece turns about the centre of the egg's round foot, so that it can roll on the floor.
local CENTRE = { 0, RADIUS, 0 }
local SHELL, CAP, LEFT, RIGHT = 2, 3, 4, 5

---@param height number
---@return morphogen.SceneNode[]
function clips.nodes(height)
  return {
    { name = "root" },
    { name = "shell", parent = 1, translation = vector.scale(CENTRE, height) },
    { name = "shell_cap", parent = SHELL },
    { name = "shell_left", parent = SHELL },
    { name = "shell_right", parent = SHELL },
  }
end

---A joint's offset, in heights of the egg, and its rotation.
---@alias morphogen.EggPose fun(time: number): morphogen.Vector, morphogen.Rotation

---A few swings that rise and die away between two moments, from -1 to 1.
---@param time number
---@param from number
---@param to number
---@param swings number
---@return number
local function burst(time, from, to, swings)
  local share = maths.clamp((time - from) / (to - from), 0, 1)
  return maths.sin(180 * math.sqrt(share)) * maths.sin(360 * swings * share)
end

---Rolls the egg on its foot towards +X, without slipping.
---@param degrees number
---@return morphogen.Vector
---@return morphogen.Rotation
local function rolled(degrees)
  return vector.along(CENTRE, X, RADIUS * math.rad(degrees)), rotation.about(Z, -degrees)
end

---@type table<integer, morphogen.EggPose>
local WOBBLE = {
  [SHELL] = function(time)
    return rolled(14 * burst(time, 0.1, 1.3, 2) - 7 * burst(time, 1.5, 2.1, 1.5))
  end,
}

---Each half tips outwards and slides away, and rocks a little where it comes to lie.
---@param side number 1 for the left, -1 for the right
---@return morphogen.EggPose
local function half(side)
  return function(time)
    local open = maths.smoothstep(BURSTS, BURSTS + 0.5, time)
    local degrees = 52 * open + 9 * burst(time, BURSTS + 0.4, HATCH_SECONDS, 1.5)
    return { side * 0.72 * open, 0, 0 }, rotation.about(Z, -side * degrees)
  end
end

-- The cap comes to rest upside down, on its tip.
local CAP_REST = { 0, 1 - 2 * RADIUS, -0.95 }

---@type table<integer, morphogen.EggPose>
local HATCH = {
  [SHELL] = function(time)
    return rolled(13 * burst(time, 0, CRACKS, 3) + 5 * burst(time, BURSTS - 0.35, BURSTS, 3))
  end,
  [CAP] = function(time)
    local peek = maths.sin(180 * maths.clamp((time - CRACKS) / 0.55, 0, 1))
    local flight = maths.clamp((time - BURSTS) / 0.7, 0, 1)
    local arc = vector.along(vector.mix(STILL, CAP_REST, flight), { 0, 1, 0 }, 0.1 * peek + 2.6 * flight * (1 - flight))
    return arc, rotation.multiply(rotation.about(X, -180 * flight), rotation.about(Z, 7 * peek))
  end,
  [LEFT] = half(1),
  [RIGHT] = half(-1),
}

---@param name string
---@param duration number
---@param poses table<integer, morphogen.EggPose> by node
---@param height number
---@return morphogen.Clip
local function sampled(name, duration, poses, height)
  local times, tracks, count = {}, {}, maths.round(duration * KEYS_A_SECOND)
  for i = 0, count do
    times[i + 1] = duration * i / count
  end
  for node = SHELL, RIGHT do
    if poses[node] then
      local offsets, turns = {}, {}
      for _, time in ipairs(times) do
        local offset, turn = poses[node](time)
        tables.append(offsets, vector.scale(offset, height))
        tables.append(turns, turn)
      end
      tracks[#tracks + 1] = { node = node, path = "translation", times = times, values = offsets }
      tracks[#tracks + 1] = { node = node, path = "rotation", times = times, values = turns }
    end
  end
  return { name = name, duration = duration, tracks = tracks }
end

---@param height number
---@return morphogen.Clip[]
function clips.of(height)
  local events = { { name = "crack", time = CRACKS }, { name = "hatch", time = BURSTS } }
  local hatch = tables.merged(sampled("hatch", HATCH_SECONDS, HATCH, height), { loop = false, events = events })
  return { sampled("wobble", WOBBLE_SECONDS, WOBBLE, height), hatch }
end

return clips
