-- `require "morphogen.love.jobs"` shares a frame's spare time among a game's jobs. Each job has a lane. Those of one
-- lane run in order, so they may all touch the same plant, and the lanes take turns.
local job = require((...):match "^(.*)%.love%." .. ".job")
local timer = require("love").timer

local jobs = {}

---@type { lane: any, job: morphogen.Job }[] in the order in which they will run
local waiting = {}

---@param lane any such as a name
---@param action function
function jobs.add(lane, action)
  table.insert(waiting, { lane = lane, job = job.new(action) })
end

---@param lane? any all of them by default
---@return boolean
function jobs.are_done(lane)
  for _, entry in ipairs(waiting) do
    if lane == nil or entry.lane == lane then
      return false
    end
  end
  return true
end

---@param lane any
local function send_to_back(lane)
  local place = 1
  for _ = 1, #waiting do
    if waiting[place].lane == lane then
      table.insert(waiting, table.remove(waiting, place))
    else
      place = place + 1
    end
  end
end

---An error in a job is raised here, and that job is dropped.
---@param milliseconds number
function jobs.run(milliseconds)
  local deadline = timer.getTime() + milliseconds / 1000
  while waiting[1] and milliseconds >= 0 do
    local entry = table.remove(waiting, 1)
    if not entry.job:run(milliseconds) then
      table.insert(waiting, 1, entry)
      send_to_back(entry.lane)
      return
    end
    milliseconds = 1000 * (deadline - timer.getTime())
  end
end

return jobs
