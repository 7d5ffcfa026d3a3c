-- The laws of a Gray-Scott field: their valid ranges, and their fixed-point form.
local maths = require "morphogen.support.maths"
local text = require "morphogen.support.text"

local rates = {}

---@class morphogen.Laws
---@field feed number
---@field kill number
---@field diffusion_u number
---@field diffusion_v number
---@field stretch number above 0, stripes run down the grid; below 0, across it

local ONE = 131072

-- A rate is 15 bits of a quarter.
rates.MOST_RATE = 0.249
-- Beyond this, a step of 1 overshoots and the field boils.
rates.MOST_DIFFUSION = 0.3
-- At two thirds, one axis would not diffuse at all.
rates.MOST_STRETCH = 0.66

---The fastest diffusion whose rate along the stretched axis can be stored.
---@param stretch number
---@return number
function rates.most_diffusion(stretch)
  return math.min(rates.MOST_DIFFUSION, math.floor(1000 * rates.MOST_RATE / (2 / 3 + math.abs(stretch))) / 1000)
end

---The kill rate at which a filled field just vanishes. Patterns live close to it.
---@param feed number
---@return number
function rates.edge_of_life(feed)
  return math.sqrt(feed) / 2 - feed
end

---Finds a law that is in range alone, but not beside the others.
---@param laws morphogen.Laws
---@return string? name
---@return string? problem
function rates.conflict(laws)
  local function beyond(name, most, cause)
    local problem = "expected a number from 0 to %s with a %s of %s, got %s"
    return name, problem:format(text.number(most), cause, text.number(laws[cause]), text.number(laws[name]))
  end
  if laws.feed + laws.kill > rates.MOST_RATE + 1e-9 then
    return beyond("kill", rates.MOST_RATE - laws.feed, "feed")
  end
  local most = rates.most_diffusion(laws.stretch)
  for _, name in ipairs { "diffusion_u", "diffusion_v" } do
    if laws[name] > most then
      return beyond(name, most, "stretch")
    end
  end
  return nil
end

---@param rate number
---@return integer
local function fixed(rate)
  return maths.clamp(maths.round(ONE * rate), 0, 32767)
end

---What the kernels take. The stretch has opposite signs for the two chemicals.
---@param laws morphogen.Laws
---@return table<string, integer>
function rates.fix(laws)
  local wide, narrow = 2 / 3 + laws.stretch, 2 / 3 - laws.stretch
  return {
    u_across = fixed(laws.diffusion_u * wide),
    u_down = fixed(laws.diffusion_u * narrow),
    u_diagonal = fixed(laws.diffusion_u / 6),
    v_across = fixed(laws.diffusion_v * narrow),
    v_down = fixed(laws.diffusion_v * wide),
    v_diagonal = fixed(laws.diffusion_v / 6),
    feed = fixed(laws.feed),
    loss = fixed(laws.feed + laws.kill),
  }
end

return rates
