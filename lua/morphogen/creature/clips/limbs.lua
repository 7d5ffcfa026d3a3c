-- Moves ears, tails, wings and arms on top of a body's clip, whether they are parts or sculpted. They bend as the clip
-- and their own motions ask, trail behind the body, and are then pushed out of it and out of the floor.
local armatures = require "morphogen.creature.clips.armature"
local curve = require "morphogen.creature.curve"
local declaration = require "morphogen.creature.clips.declaration"
local maths = require "morphogen.support.maths"
local motions = require "morphogen.creature.clips.motions"
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"
local vector = require "morphogen.support.vector"
local work = require "morphogen.support.work"

local limbs = {}

---A chain of bones that is not a leg.
---@class morphogen.Limb
---@field name string by which clips know it
---@field side "_left"|"_right" what lies in the middle counts as being on the left
---@field names string[] its joints, from the root
---@field motions morphogen.Item[] the `motion` words for it
---@field is_part? boolean
---@field chain? { [integer]: integer, reach: morphogen.Vector } its joints, and the way from root to tip
---@field is_aside? boolean it grows from one side of the body
---@field axes? table<string, { axis: morphogen.Vector, size: number }> of the bends that have been asked of it

---An ellipsoid of the body, as it lies at rest.
---@alias morphogen.BodyCollider { joint: integer, center: morphogen.Vector, radii: morphogen.Vector }

-- A clip's curves for a limb, in the order in which they turn it, and where they bend one on the left side.
local BENDS = { "out", "back", "up", "twist" }
local TOWARDS = { out = { 1, 0, 0 }, back = { 0, 0, -1 }, up = { 0, 1, 0 } }

-- A limb that points within this sine of where it is to bend has no clear way to go, so it bends less.
local NEARLY_THERE = 0.4

-- An upright limb droops outwards if it is on one side, and else backwards. This is how strongly it is led that way.
local FALLING = 0.35

local TRAILING_KEYS_A_SECOND = 20 -- over an artist's clip, whose own keys may be any number
local FRAMES_A_SLICE = 16
local NOTHING = {}

---The limbs of a body and then those of its parts, parents first. A part gives way to a sculpted limb of its name.
---@param sculpted morphogen.Limb[]
---@param parts morphogen.Attachment
---@return morphogen.Limb[]
function limbs.list(sculpted, parts)
  local taken, of_parts, firsts = tables.set_of(sculpted, "name"), {}, {}
  for _, name in ipairs(text.sorted_keys(parts.chains)) do
    for _, chain in ipairs(parts.chains[name]) do
      local limb = { name = taken[name] and "" or name, names = chain.names, is_part = true }
      limb.side, limb.motions = chain.mirror and "_right" or "_left", parts.motions[name] or NOTHING
      of_parts[#of_parts + 1], firsts[limb] = limb, chain.joints[2]
    end
  end
  table.sort(of_parts, function(a, b)
    return firsts[a] < firsts[b]
  end)
  return tables.joined(sculpted, of_parts)
end

---Gives each limb its `chain`. Its tip lies as far beyond the middle of its last bone as that is from the last joint.
---@param list morphogen.Limb[]
---@param armature morphogen.Armature
---@return morphogen.Limb[]
function limbs.measure(list, armature)
  local measured = {}
  for i, limb in ipairs(list) do
    local chain = armatures.numbers(armature, limb.names) --[[@as table]]
    local root, last = armature.joints[chain[1]].position, armature.joints[chain[#chain]].position
    chain.reach = vector.subtract(vector.mix(last, armature.hull:center(chain[#chain]), 2), root)
    measured[i] = tables.merged(limb, { chain = chain, is_aside = math.abs(root[1]) > 1e-3, axes = {} })
  end
  return measured
end

---@param choreography { limbs: table? }?
---@param limb morphogen.Limb
---@return table its curves, `lag`, `curl` and `trail`
local function bends_of(choreography, limb)
  local all = choreography and choreography.limbs or NOTHING
  return all[limb.name .. limb.side] or all[limb.name] or NOTHING
end

---The axis about which one of a clip's curves turns a limb. Its length is the share of the curve that is used.
---@param limb morphogen.Limb
---@param name "out"|"back"|"up"|"twist"
---@return morphogen.Vector
local function axis_of(limb, name)
  local direction, outward = vector.normalize(limb.chain.reach), limb.side == "_right" and -1 or 1
  if name == "twist" then
    return vector.scale(direction, outward)
  elseif name == "up" then
    direction = vector.normalize(vector.along(direction, limb.is_aside and { outward, 0, 0 } or { 0, 0, -1 }, FALLING))
  end
  local across = vector.cross(direction, vector.multiply(TOWARDS[name], { outward, 1, 1 }))
  return vector.scale(across, 1 / math.max(vector.length(across), NEARLY_THERE))
end

---Bends a limb by a clip's curves for it.
---@param frames morphogen.Frames
---@param timing morphogen.Timing
---@param limb morphogen.Limb
---@param choreography { limbs: table?, flex: table<string, number> }?
function limbs.bend(frames, timing, limb, choreography)
  local bends, count = bends_of(choreography, limb), #limb.chain
  for _, name in ipairs(BENDS) do
    if choreography and bends[name] then
      if not limb.axes[name] then
        local axis = axis_of(limb, name)
        limb.axes[name] = { axis = vector.normalize(axis), size = vector.length(axis) }
      end
      local axis, size = limb.axes[name].axis, limb.axes[name].size * (choreography.flex[limb.name] or 1)
      for bone, joint in ipairs(limb.chain) do
        local series = curve.series(bends[name], timing, (bends.lag or 0) * (bone - 1) / count)
        local share = maths.mix(bone == 1 and 1 or 0, 1 / count, bends.curl or 1)
        frames:swing(joint, axis, series, size * share, 0)
      end
      work.pause()
    end
  end
end

---@param frames morphogen.Frames
---@param timing morphogen.Timing
---@param puppet morphogen.Puppet
function limbs.keep_clear(frames, timing, puppet)
  local chains = {}
  for i, limb in ipairs(puppet.limbs) do
    chains[i] = limb.chain
  end
  for first = 1, timing.count, FRAMES_A_SLICE do
    local last = math.min(first + FRAMES_A_SLICE - 1, timing.count)
    frames:keep_clear(puppet.armature.hull, chains, puppet.colliders, first, last)
    work.pause()
  end
end

---The rotation tracks of all the limbs that move.
---@param puppet morphogen.Puppet
---@param clip morphogen.BodyClip
---@param of_body morphogen.CompiledClip the core's copy of the body's tracks
---@return morphogen.Track[]
function limbs.solve(puppet, clip, of_body)
  local choreography, played, trails = clip.choreography, {}, {}
  local steps = choreography and choreography.frames or math.ceil(clip.duration * TRAILING_KEYS_A_SECOND)
  for i, limb in ipairs(puppet.limbs) do
    local is_borrowing
    played[i], is_borrowing = motions.playing(limb, clip, puppet.durations)
    trails[i] = bends_of(choreography, limb).trail or is_borrowing and 1 or 0
    steps = math.max(steps, motions.count_keys(played[i], clip.duration))
  end
  local timing = curve.timing(math.min(steps, declaration.MAX_FRAMES), clip.loop ~= false)
  local frames <close> = armatures.frames(puppet.armature, timing, clip.duration)
  frames:sample(of_body)
  for i, limb in ipairs(puppet.limbs) do
    if trails[i] > 0 then
      frames:trail(limb.chain, trails[i], clip.speed or 0, puppet.least_trailing)
    end
    limbs.bend(frames, timing, limb, choreography)
    motions.apply(frames, timing, clip.duration, limb, played[i])
  end
  limbs.keep_clear(frames, timing, puppet)

  local made = {}
  for _, limb in ipairs(puppet.limbs) do
    for _, joint in ipairs(limb.chain) do
      local track, moves = armatures.track(puppet.armature, frames, joint, "rotation", clip.duration)
      made[#made + 1] = (moves or limb.motions[1] or puppet.bent[limb.name] or not limb.is_part) and track or nil
    end
    work.pause()
  end
  return made
end

return limbs
