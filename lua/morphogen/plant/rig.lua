-- A plant's skin: a chain of bones for each organ that asks for one, and a few joints at the main forks of its stems.
-- When that would pass a budget, the joints go where they show the most.
local maths = require "morphogen.support.maths"
local organ_meshes = require "morphogen.plant.organ_meshes"
local organ_word = require "morphogen.plant.words.organ"
local work = require "morphogen.support.work"

local rigs = {}

local MOST_STEM_JOINTS = 48
local MOST_JOINTS = 65000 -- a vertex names its joints in 16 bits

-- The sway turns an organ at its base and its middle, so it looks much the same with one joint, and the same with
-- three. These are what each step is worth beside the first.
local WORTH_OF_THREE, WORTH_OF_ALL = 1 / 16, 1 / 256
local MOST_WORTH, WORTH_STEPS = 1e5, 1e7
local LIMB_BITS, JOINT_BITS = 18, 5

---The joints along one limb: `first` from 0, and `bones` more.
---@class morphogen.PlantChain
---@field limb integer
---@field first integer
---@field bones integer
---@field share? number for a stem: the share of all the stems that it carries

---@class morphogen.PlantRig
---@field nodes integer[] of its joints
---@field chains morphogen.PlantChain[] of the limbs that have joints of their own
---@field firsts integer[] by limb: the first joint that its vertices follow
---@field bones integer[] by limb: how many more they follow
---@field is_rigid boolean whether the budget left the root alone to sway for the whole plant

---What follows an organ's name in those of its joints, by bone.
local BONE_NAMES = {}
for bone = 0, organ_word.MAX_BONES do
  BONE_NAMES[bone] = "_bone_" .. bone
end

---@param member morphogen.Member
---@return string such as "leaf_12"
function rigs.name_of(member)
  return (member.id and member.organ.name or "limb") .. "_" .. (member.id or member.limb)
end

---@param name string of an organ
---@param bone integer from 0
---@return string such as "leaf_12_bone_0"
function rigs.bone_name(name, bone)
  return name .. BONE_NAMES[bone]
end

---Where a joint lies along its limb, from 0 to 1.
---@param bone integer from 0
---@param bones integer in its chain
---@return number
function rigs.place_of(bone, bones)
  return bone > 0 and bone / bones or 0
end

---Chooses the stems that get joints: the side branches that carry the most.
---@param members morphogen.Member[]
---@return table<integer, number> the share of all the stems that each carries, by limb
local function main_forks(members)
  local carried, forks = {}, {}
  for limb = #members, 2, -1 do
    local member = members[limb]
    local own = (carried[limb] or 0) + (member.organ.stem and 1 or 0)
    carried[limb], carried[member.parent] = own, (carried[member.parent] or 0) + own
    local is_swaying_branch = member.organ.stem and member.organ.sway > 0 and member.is_lateral
    if is_swaying_branch and own * 4 * MOST_STEM_JOINTS >= #members then -- smaller ones are not worth sorting
      forks[#forks + 1] = limb
    end
    if limb % 256 == 0 then
      work.pause()
    end
  end
  table.sort(forks, function(a, b)
    return carried[a] > carried[b] or carried[a] == carried[b] and a < b
  end)
  local shares = {}
  for i = 1, math.min(#forks, MOST_STEM_JOINTS) do
    shares[forks[i]] = carried[forks[i]] / carried[1]
  end
  return shares
end

---How much each limb's sway shows: its degrees, times how far it reaches with all that it carries, and more for a
---limb that carries many others.
---@param habit morphogen.Habit
---@param stance morphogen.Stance
---@param members morphogen.Member[]
---@return number[] by limb
local function prominence(habit, stance, members)
  local outlines, beyond, counts, worth = organ_meshes.outlines(habit).organs, {}, {}, { 0 }
  for limb = #members, 2, -1 do
    local member = members[limb]
    local outline, parent = outlines[member.organ], member.parent
    local _, stretch = stance.limbs:scale(limb)
    local reach = (beyond[limb] or 0) + (outline and outline.length * stretch or 0)
    local count = (counts[limb] or 0) + (outline and 1 or 0)
    beyond[parent], counts[parent] = math.max(beyond[parent] or 0, reach), (counts[parent] or 0) + count
    worth[limb] = (member.organ.sway or 0) * reach * math.sqrt(count)
    if limb % 256 == 0 then
      work.pause()
    end
  end
  return worth
end

---Shares out joints, the most worthwhile first.
---@param wanted table<integer, integer> joints, by limb
---@param worth number[] by limb
---@param room integer
---@return table<integer, integer> granted by limb
local function share_out(wanted, worth, room)
  local ranking, granted = {}, {}
  -- Each step is one integer, with its worth above its limb and its joints, as a sort with no function is much quicker.
  local function add(limb, joints, factor)
    local value = math.min(worth[limb] * factor, MOST_WORTH) * WORTH_STEPS // 1
    ranking[#ranking + 1] = (-value << LIMB_BITS | limb) << JOINT_BITS | joints
  end
  for limb, joints in pairs(wanted) do
    add(limb, 1, 1)
    if joints > 3 then
      add(limb, 3, WORTH_OF_THREE)
    end
    add(limb, joints, WORTH_OF_ALL)
  end
  table.sort(ranking)
  for i = 1, #ranking do
    local limb, joints = ranking[i] >> JOINT_BITS & (1 << LIMB_BITS) - 1, ranking[i] & (1 << JOINT_BITS) - 1
    local cost = joints - (granted[limb] or 0)
    if cost <= room then
      granted[limb], room = joints, room - cost
    end
  end
  return granted
end

---Adds the joints and the skin to a scene. A limb with no joints follows the nearest one of what it grows from.
---@param scene morphogen.Scene
---@param habit morphogen.Habit
---@param stance morphogen.Stance
---@param members morphogen.Member[]
---@param most number joints, with the root
---@return morphogen.PlantRig
function rigs.add(scene, habit, stance, members, most)
  local forks, counts, total = main_forks(members), {}, 0
  for limb, member in ipairs(members) do
    local bones = member.organ.shape and member.organ.bones or 0
    counts[limb] = (bones > 0 or forks[limb]) and bones + 1 or nil
    total = total + (counts[limb] or 0)
  end
  local room = math.min(most, MOST_JOINTS) - 1
  counts = total > room and share_out(counts, prominence(habit, stance, members), room) or counts

  local skin, joint_limbs, joint_places = { joints = {} }, {}, {}
  local rig = { nodes = skin.joints, chains = {}, firsts = { 0 }, bones = { 0 }, is_rigid = room == 0 and total > 0 }
  local limbs, nodes = stance.limbs, scene.nodes
  ---`parent` and the result are places in the skin, from 1.
  local function add_joint(name, parent, limb, t)
    local translation, turn = limbs:joint(limb, t, joint_limbs[parent], joint_places[parent])
    local node, place = #nodes + 1, #joint_limbs + 1
    nodes[node] = { name = name, parent = skin.joints[parent], translation = translation, rotation = turn }
    skin.joints[place], joint_limbs[place], joint_places[place] = node, limb, t
    return place
  end
  add_joint("root", 0, 1, 0)
  for limb = 2, #members do
    local member = members[limb]
    local nearest = rig.firsts[member.parent] + maths.round(member.along * rig.bones[member.parent])
    rig.firsts[limb], rig.bones[limb] = nearest, 0
    if counts[limb] then
      local first, bones, parent, name = #joint_limbs, counts[limb] - 1, nearest + 1, rigs.name_of(member)
      for bone = 0, bones do
        parent = add_joint(rigs.bone_name(name, bone), parent, limb, rigs.place_of(bone, bones))
      end
      rig.firsts[limb], rig.bones[limb] = first, bones
      rig.chains[#rig.chains + 1] = { limb = limb, first = first, bones = bones, share = forks[limb] }
    end
    work.pause()
  end
  scene.skins[1], skin.inverse_binds = skin, limbs:inverse_binds(joint_limbs, joint_places)
  return rig
end

return rigs
