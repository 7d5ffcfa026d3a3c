-- mg.job: any heavy call, spread over frames.
local core = require "morphogen.core"
local errors = require "morphogen.support.errors"
local job_class = require "morphogen.support.job_class"
local schema = require "morphogen.support.schema"
local work = require "morphogen.support.work"

local job = {}

local BUDGET = schema.number(0, math.huge) -- math.huge runs the job to its end

local new_job = job_class {
  clock = core.platform.clock,
  switch = work.switch,
  close = function(context)
    coroutine.close(context.thread)
  end,
  raise = errors.raise,
  refuse = function(value, method)
    schema.receiver(false, value, "job", method)
  end,
  check_budget = function(milliseconds)
    schema.argument(BUDGET, milliseconds, "run")
  end,
}

---@param _ morphogen.World
---@param action function
---@return morphogen.Job
function job.job(_, action, ...)
  return new_job(schema.argument(schema.callable, action, "job"), ...)
end

return job
