-- The spots of a scatter: where rays from a socket inside the body come out through the skin.
local core = require "morphogen.core"
local frame = require "morphogen.parts.frame"
local maths = require "morphogen.support.maths"
local plan = require "morphogen.parts.plan"
local profile = require "morphogen.parts.profile"
local rig = require "morphogen.parts.rig"
local rotation = require "morphogen.support.rotation"
local vector = require "morphogen.support.vector"
local work = require "morphogen.support.work"

local region = {}

local X, Y, Z = { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 }
local UPSIDE_DOWN = { 0, 0, 1, 0 }
local LOOK_AHEAD = { 0, maths.sincos(20) }

-- A ray from the chest can run on into the head. It has strayed like that if it comes out under an overhang, or far
-- away on skin that follows a distant joint. Far is a multiple of the distance to the nearest skin. The multiple is
-- larger towards the skeleton's root, where the masses merge smoothly. A stray is tried again further from the pole.
local OVERHANG, FAR, FAR_TOWARDS_ROOT = 0.55, 1.2, 1.5
local OUTSIDE = -0.002 -- metres above the skin
local RETRIES, RETRY_DEGREES = 5, 4

---A frame on the skin, with +Y along the part and +Z out of its upper face.
---@class morphogen.Spot: morphogen.PartFrame
---@field is_stray boolean
---@field binding? morphogen.SkinBinding

---@class morphogen.Globe
---@field surface morphogen.Surface
---@field center morphogen.Vector
---@field rotation morphogen.Rotation takes +Y to the pole and +Z to longitude 0
---@field eastward number 1 or -1, so that longitudes rise towards +X
---@field nearest number the distance from the centre to the skin
---@field reaches table<integer, number> what counts as far, by joint, where it is not FAR

---@param name string the socket's joint
---@param site morphogen.Site
---@return table<integer, number>
local function reaches_from(name, site)
  local joints, numbers, reaches = site.body.joints, site.joint_numbers, {}
  local parent = joints[numbers[name] + 1].parent
  local ancestor = parent
  while ancestor do
    reaches[numbers[ancestor]], ancestor = FAR_TOWARDS_ROOT, joints[numbers[ancestor] + 1].parent
  end
  for i, joint in ipairs(joints) do
    -- On a body with no neck joint the head hangs from the chest, but is still another mass.
    if joint.name == name or joint.name == parent or joint.parent == name and joint.name ~= site.body.head then
      reaches[i - 1] = math.huge
    end
  end
  return reaches
end

---@param item morphogen.Item
---@param socket morphogen.Socket
---@param site morphogen.Site
---@return morphogen.Globe
local function globe_of(item, socket, site)
  local aimed = rotation.aiming(item.pole, math.abs(vector.normalize(item.pole)[3]) > 0.8 and Y or Z)
  local center = frame.point(socket --[[@as morphogen.PartFrame]], item.offset or { 0, 0, 0 })
  local nearest, normal = site.surface:nearest(center)
  if vector.dot(vector.subtract(center, nearest), normal) > OUTSIDE then
    table.insert(site.warnings, ("the scatter of %s is not centred inside the body"):format(item.chromosome))
  end
  return {
    surface = site.surface,
    center = center,
    rotation = rotation.multiply(socket.rotation, aimed),
    eastward = rotation.apply(aimed, X)[1] < -0.01 and -1 or 1,
    nearest = vector.distance(center, nearest),
    reaches = reaches_from(socket.joint, site),
  }
end

---@param globe morphogen.Globe
---@param aim { latitude: number, longitude: number, lift: number, scale: number }
---@return morphogen.Spot?
local function spot_at(globe, aim)
  work.pause()
  -- In the level frame +Y runs away from the pole, and +Z is the ray.
  local meridian = rotation.multiply(globe.rotation, rotation.about(Y, globe.eastward * aim.longitude))
  local level = rotation.multiply(meridian, rotation.multiply(rotation.about(X, aim.latitude - 90), UPSIDE_DOWN))
  local ray = rotation.apply(level, Z)
  local position, normal, joints, weights = globe.surface:exit(globe.center, ray)
  if not position then
    return nil
  end

  -- A part that lies low follows the slope of the skin ahead of it. One that stands up follows its ray.
  local distance, slope, lying = vector.distance(position, globe.center), 0, maths.cos(aim.lift)
  local ahead = lying > 0.3 and globe.surface:exit(globe.center, rotation.apply(level, LOOK_AHEAD))
  if ahead then
    local reach = vector.distance(ahead, globe.center)
    slope = maths.clamp(maths.atan(reach * LOOK_AHEAD[3] - distance, reach * LOOK_AHEAD[2]), -30, 45) * lying
  end
  local binding = joints and { joints = joints, weights = weights }
  local is_foreign = binding and distance > globe.nearest * (globe.reaches[rig.heaviest(binding)] or FAR)
  return {
    position = position,
    rotation = rotation.multiply(level, rotation.about(X, aim.lift + slope)),
    scale = aim.scale,
    binding = binding,
    is_stray = is_foreign or slope < 0 and vector.dot(normal, ray) < OVERHANG,
  }
end

---How far along its row each spot is, from 0 to 1. Every other row is staggered.
---@param item morphogen.Item
---@param row integer
---@return number[]
local function shares_of(item, row)
  local count, stagger, shares = item.count, (row - 1) % 2, {}
  if item.longitude and count == 1 then
    return { 0.5 }
  end
  for i = 1, item.longitude and count - stagger or count do
    local steps = i - 1 + stagger / 2
    shares[i] = item.longitude and steps / (count - 1) or (steps / count + 0.5) % 1
  end
  return shares
end

---@param globe morphogen.Globe
---@param aim { latitude: number, longitude: number, lift: number, scale: number }
---@return morphogen.Spot?
local function find_spot(globe, aim)
  for _ = 0, RETRIES do
    local spot = spot_at(globe, aim)
    if not (spot and spot.is_stray) then
      return spot
    end
    aim.latitude = aim.latitude + RETRY_DEGREES
  end
  return nil
end

---@param item morphogen.Item a scatter
---@param socket morphogen.Socket
---@param site morphogen.Site
---@return morphogen.Spot[][]
function region.rows(item, socket, site)
  local globe, rows = globe_of(item, socket, site), {}
  local latitudes = type(item.latitude) == "table" and item.latitude or { item.latitude }
  local west, east = table.unpack(item.longitude or { -180, 180 })
  local function wobble(purpose, row, column)
    return item.jitter * (2 * core.random.unit(site.seed or 0, purpose, row, column) - 1)
  end
  for row, latitude in ipairs(latitudes) do
    local lift, spots = profile.at(item.lift, (row - 1) / math.max(#latitudes - 1, 1)), {}
    for column, share in ipairs(shares_of(item, row)) do
      local size = profile.at(item.sizes, share) * (1 + 0.4 * wobble("size", row, column))
      if size >= plan.LEAST_SCALE then
        spots[#spots + 1] = find_spot(globe, {
          latitude = latitude + 8 * wobble("latitude", row, column),
          longitude = maths.mix(west, east, share) + 8 * wobble("longitude", row, column),
          lift = lift + 25 * wobble("lift", row, column),
          scale = socket.scale * size,
        })
      end
    end
    rows[row] = spots
  end
  return rows
end

return region
