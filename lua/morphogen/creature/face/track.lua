-- Samples a clip's `face` curves into a track of morph target weights.
local curve = require "morphogen.creature.curve"
local maths = require "morphogen.support.maths"
local tracks = require "morphogen.creature.tracks"
local work = require "morphogen.support.work"

local KEYS_A_SECOND = 30

---@param channel morphogen.Curve?
---@param moment number
---@param loop boolean
---@param low? number 0 by default
---@return number
local function amount_at(channel, moment, loop, low)
  return channel and maths.clamp(curve.at(channel, moment, not loop), low or 0, 1) or 0
end

---Sets the weights at one moment. A mood takes over from the clip's own blink and mouth by as much as it is felt.
---@param weights table<string, number> by the name of a target
---@param channels table<string, morphogen.Curve>
---@param moods string[] those that have a channel
---@param moment number
---@param loop boolean
local function weigh(weights, channels, moods, moment, loop)
  local look, look_up = amount_at(channels.look, moment, loop, -1), amount_at(channels.look_up, moment, loop, -1)
  weights.look_left, weights.look_right = math.max(look, 0), math.max(-look, 0)
  weights.look_up, weights.look_down = math.max(look_up, 0), math.max(-look_up, 0)
  local right = amount_at(channels.blink, moment, loop)
  local left, felt = math.max(right, amount_at(channels.wink, moment, loop)), 0
  for _, mood in ipairs(moods) do
    weights[mood] = amount_at(channels[mood], moment, loop)
    felt = felt + weights[mood]
  end
  for _, mood in ipairs(moods) do
    weights[mood] = weights[mood] / math.max(felt, 1)
    weights[mood .. "_blink"] = weights[mood] * right
  end
  local own = math.max(1 - felt, 0)
  weights.blink_left, weights.blink_right = own * left, own * right
  weights.open = own * amount_at(channels.open, moment, loop)
  weights.smile = own * amount_at(channels.smile, moment, loop)
  weights.mid_blink = own * 4 * math.max(left * (1 - left), right * (1 - right))
end

---@param channels table<string, morphogen.Curve>
---@return boolean
local function is_still(channels)
  for _, channel in pairs(channels) do
    if channel.swing ~= 0 or channel.keys[1] then
      return false
    end
  end
  return true
end

---@param channels table<string, morphogen.Curve>
---@param duration number
---@param moods morphogen.Moods
---@param loop boolean
---@return morphogen.JointTrack
return function(channels, duration, moods, loop)
  if not moods.tracks[channels] then
    local values, count = {}, is_still(channels) and 1 or math.ceil(duration * KEYS_A_SECOND)
    local targets, weights, felt = moods.targets, {}, {}
    for _, mood in ipairs(moods) do
      felt[#felt + 1] = channels[mood.name] and mood.name
    end
    for key = 0, loop and count - 1 or count do
      weigh(weights, channels, felt, key / count, loop)
      for i = 1, #targets do
        values[key * #targets + i] = weights[targets[i]] or 0
      end
      work.pause()
    end
    moods.tracks[channels] = tracks.without_holds(tracks.new("face", "weights", duration, values, #moods.targets, loop))
  end
  return moods.tracks[channels]
end
