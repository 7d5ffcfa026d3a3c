-- A job's states and methods. The LuaJIT package has a copy of this file, since a game's function must run in the
-- game's own Lua. So it keeps to Lua 5.1's syntax and requires nothing.
local unpack = rawget(table, "unpack") or rawget(_G, "unpack")

-- A job that calls several heavy functions cannot know how many are to come, so only its end counts as 1.
local MOST_BEFORE_DONE = 0.99

---What the Lua that runs the jobs provides.
---@class morphogen.JobHost
---@field clock fun(): number
---@field switch fun(context: morphogen.JobContext?): morphogen.JobContext? sets the running job, and gives the last
---@field close fun(context: morphogen.JobContext) frees what the calls of a failed or cancelled job held
---@field raise fun(message: string) for a caller's mistake
---@field refuse fun(value: any, method: string) raises for a method that was called on something else
---@field check_budget fun(milliseconds: any)

---@class morphogen.Job
---@field package context morphogen.JobContext
---@field package state "waiting"|"running"|"done"|"failed"|"cancelled"
---@field package outcome table what the function returned or raised, packed
---@field package slices integer
local Job = { __name = "morphogen.job" }
Job.__index = Job

local host ---@type morphogen.JobHost

---@param job any
---@param method string
local function check_job(job, method)
  if getmetatable(job) ~= Job then
    host.refuse(job, method)
  end
  -- The thread is asked, since Ctrl+C can interrupt `run` just after a slice, while the state still says "running".
  local status = coroutine.status(job.context.thread)
  if (status == "running" or status == "normal") and (method == "run" or method == "cancel") then
    host.raise(("%s: a job cannot %s itself"):format(method, method))
  end
end

---@param job morphogen.Job
---@param outer morphogen.JobContext? the job that was running before
---@param succeeded boolean
---@param ... any
local function end_slice(job, outer, succeeded, ...)
  host.switch(outer) -- first, since what follows may run out of memory
  if coroutine.status(job.context.thread) ~= "dead" then
    job.state = "waiting"
    return
  end
  job.state, job.outcome = succeeded and "done" or "failed", { n = select("#", ...), ... }
  if not succeeded then
    host.close(job.context)
  end
end

---Works for about `milliseconds`, and says whether the job is done. An error in the job is raised here.
---@param milliseconds number
---@return boolean done
function Job:run(milliseconds)
  check_job(self, "run")
  host.check_budget(milliseconds)
  if self.state == "cancelled" then
    host.raise "run: the job was cancelled"
  elseif self.state == "waiting" then
    self.state, self.slices = "running", self.slices + 1
    self.context.deadline = host.clock() + milliseconds / 1000
    local outer = host.switch(self.context)
    end_slice(self, outer, coroutine.resume(self.context.thread))
  end
  if self.state == "failed" then
    error(self.outcome[1], 0)
  end
  return self.state == "done"
end

---From 0 to 1. It never falls, and is 1 only when the job is done.
---@return number
function Job:progress()
  check_job(self, "progress")
  return self.state == "done" and 1 or self.context.progress * MOST_BEFORE_DONE
end

---What the job's function returned.
---@return any ...
function Job:result()
  check_job(self, "result")
  if self.state == "failed" then
    error(self.outcome[1], 0)
  elseif self.state == "cancelled" then
    host.raise "result: the job was cancelled"
  elseif self.state ~= "done" then
    host.raise "result: the job is not done; call job:run until it returns true"
  end
  return unpack(self.outcome, 1, self.outcome.n)
end

---How many slices have run, and the milliseconds of thread time that went on each kind of indivisible work.
---@return { slices: integer, exempt: table<string, number> }
function Job:stats()
  check_job(self, "stats")
  local exempt = {}
  for _, kind in ipairs { "image", "file", "gpu", "code" } do
    exempt[kind] = (self.context.exempt[kind] or 0) * 1000
  end
  return { slices = self.slices, exempt = exempt }
end

---Stops an unfinished job and frees its kernels. A finished job keeps its result.
function Job:cancel()
  check_job(self, "cancel")
  if self.state == "waiting" or self.state == "running" then
    self.state = "cancelled"
    host.close(self.context)
  end
end

Job.close, Job.__close = Job.cancel, Job.cancel

---A Lua state calls this once.
---@param given morphogen.JobHost
---@return fun(action: function, ...: any): morphogen.Job new
return function(given)
  host = given
  return function(action, ...)
    if select("#", ...) > 0 then
      host.raise "job: expected only a function; give it what it needs as upvalues"
    end
    local context =
      { thread = coroutine.create(action), deadline = 0, progress = 0, span = { from = 0, to = 1 }, exempt = {} }
    return setmetatable({ context = context, state = "waiting", outcome = {}, slices = 0 }, Job)
  end
end
