-- The `sway` clip: a breeze that passes through the whole plant, so that neighbours move together and stay apart.
local rigs = require "morphogen.plant.rig"
local work = require "morphogen.support.work"

local SECONDS, KEYS = 4, 16
local HINGE = { 0.3162277660168379, 0, -0.9486832980505138 } -- across the wind, which blows mostly along +X
local LAG = 330 -- degrees of phase for each metre downwind
local LAG_ACROSS_STEMS = 200 -- or across a whole plant with stems, which may be a tree
local ROOT_DEGREES = 0.6
local TIP_LAG = 50 -- and from an organ's base to its middle
local STIFFENED = 0.75 -- the share of its degrees that moves a tip as far, for an organ that is left with one joint

local ROOT = { limb = 1, first = 0, bones = 0 }

local TIMES = {}
for key = 0, KEYS do
  TIMES[key + 1] = SECONDS * key / KEYS
end

---@param scene morphogen.Scene
---@param rig morphogen.PlantRig
---@param members morphogen.Member[]
---@param stance morphogen.Stance
---@param has_stems? boolean whether its foot stays still
---@return morphogen.Clip
return function(scene, rig, members, stance, has_stems)
  local tracks, lag_per_metre = {}, LAG
  if has_stems then
    local _, low, high = stance.core:count()
    lag_per_metre = math.min(LAG, LAG_ACROSS_STEMS / math.max(high[1] - low[1], 1e-3))
  end
  local function add(chain, bone, degrees, lag)
    local node, t = rig.nodes[chain.first + bone + 1], rigs.place_of(bone, chain.bones)
    local keys = stance.limbs:swing(chain.limb, t, scene.nodes[node].rotation, HINGE, degrees, lag, lag_per_metre, KEYS)
    tracks[#tracks + 1] = { node = node, path = "rotation", times = TIMES, packed = keys }
  end
  add(ROOT, 0, has_stems and not rig.is_rigid and 0 or ROOT_DEGREES, 0)
  for _, chain in ipairs(rig.chains) do
    local member, share = members[chain.limb], chain.share
    local degrees, is_supple = member.organ.sway, member.organ.bones > 2
    if share then -- a heavy limb moves less than a light one, and sooner
      add(chain, 0, degrees * (1 - 0.8 * math.sqrt(share)), TIP_LAG * (1 - share) + member.key % TIP_LAG)
    elseif degrees > 0 and is_supple and chain.bones > 0 then
      add(chain, 0, degrees / 3, 0)
      add(chain, chain.bones // 2, degrees, TIP_LAG)
    elseif degrees > 0 then
      add(chain, 0, is_supple and STIFFENED * degrees or degrees, 0)
    end
    work.pause()
  end
  return { name = "sway", duration = SECONDS, tracks = tracks }
end
