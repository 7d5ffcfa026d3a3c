-- A table of results that forgets those it has not been asked for lately, so that it stays bounded.

---@class morphogen.Cache
---@field private recent table
---@field private older table
---@field private count integer of the recent
---@field private capacity integer
local Cache = {}
Cache.__index = Cache

---@param capacity integer it keeps at least this many of the latest, and at most twice as many
---@return morphogen.Cache
function Cache.new(capacity)
  return setmetatable({ recent = {}, older = {}, count = 0, capacity = capacity }, Cache)
end

---@generic T
---@param key any
---@param value T
---@return T value
function Cache:put(key, value)
  if self.count >= self.capacity then
    self.older, self.recent, self.count = self.recent, {}, 0
  end
  self.recent[key], self.count = value, self.count + 1
  return value
end

---@param key any
---@return any
function Cache:get(key)
  local value = self.recent[key]
  if value == nil and self.older[key] ~= nil then
    return self:put(key, self.older[key])
  end
  return value
end

return Cache
