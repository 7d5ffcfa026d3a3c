-- mg.job. The game's function runs in a coroutine here, and each call that it makes runs as a job of the library's,
-- on what is left of the same budget.
local here = (...):match "^(.*)%."
local calls = require(here .. ".calls")
local job_class = require(here .. ".job_class")
local native = require(here .. ".native")

local clock = native.C.morphogen_clock

local job = {}

---@class morphogen.HostJobContext: morphogen.JobContext
---@field inner? any the library's job for the call that is under way

---@type morphogen.HostJobContext?
local current

---The running job, if this code may yield to it.
---@return morphogen.HostJobContext?
local function yieldable_context()
  return current and coroutine.running() == current.thread and coroutine.isyieldable() and current or nil
end

---Yields if a job is running and its time is up.
function job.pause()
  local context = yieldable_context()
  if context and clock() >= context.deadline then
    coroutine.yield()
  end
end

---Lets go of the call that was under way, and of all that it made or holds.
---@param context morphogen.HostJobContext
local function end_call(context)
  local inner = context.inner
  if inner then
    context.inner = nil
    for kind, milliseconds in pairs(calls.call(inner, "stats").exempt) do
      context.exempt[kind] = (context.exempt[kind] or 0) + milliseconds / 1000
    end
    calls.release(inner)
  end
end

---@param context morphogen.HostJobContext
---@param postponed morphogen.PostponedString[]? which are copied a few in each slice
---@param ... any the results
---@return any ...
local function complete(context, postponed, ...)
  for _, long in ipairs(postponed or {}) do
    job.pause()
    calls.copy(long)
  end
  end_call(context)
  return ...
end

---Calls a function or a method, in slices if a job is running and this code may yield to it.
---@param object any
---@param name string
---@param ... any
---@return any ...
function job.call(object, name, ...)
  local context = yieldable_context()
  if not context then
    return calls.call(object, name, ...)
  end
  end_call(context) -- there is one still if it raised, and the game caught that
  job.pause() -- a light call never yields by itself, and a function may make thousands of them
  local inner = calls.job(object, name, ...)
  context.inner = inner
  while not calls.call(inner, "run", math.max(0, context.deadline - clock()) * 1000) do
    context.progress = math.max(context.progress, calls.call(inner, "progress"))
    coroutine.yield()
  end
  -- Buffers are megabytes to copy. Any other call may have changed something, so its results are handed over before
  -- the job can be cancelled.
  local postponed = name == "buffers" and {} or nil
  return complete(context, postponed, calls.result(inner, postponed))
end

local new_job = job_class {
  clock = clock,
  switch = function(context)
    local previous = current
    current = context
    return previous
  end,
  close = function(context)
    if context.inner then
      calls.call(context.inner, "cancel")
    end
    end_call(context)
  end,
  raise = native.raise,
  refuse = function(value, method)
    native.raise(("%s: expected a job, got a %s; call it as job:%s(...)"):format(method, type(value), method))
  end,
  check_budget = function(milliseconds)
    if not (type(milliseconds) == "number" and milliseconds >= 0) then
      native.raise("run: expected a number of at least 0, got " .. tostring(milliseconds))
    end
  end,
}

---@param action function
---@return morphogen.Job
function job.new(action, ...)
  if type(action) ~= "function" then
    native.raise("job: expected a function, got a " .. type(action))
  end
  return new_job(action, ...)
end

return job
