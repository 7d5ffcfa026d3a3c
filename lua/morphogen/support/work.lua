-- Lets heavy code yield to the job that is running it, and report its progress. Outside a job the work just runs.
local core = require "morphogen.core"

local work = {}

---@class morphogen.Span a stretch of a job's progress
---@field from number
---@field to number

---The running state of one job.
---@class morphogen.JobContext
---@field thread thread
---@field deadline number on `core.platform.clock`
---@field progress number
---@field span morphogen.Span
---@field exempt table<string, number> thread seconds of indivisible work, by kind
---@field in_whole? boolean true inside `work.whole`, where nothing may yield

---@type morphogen.JobContext?
local current

---Makes `context` the running job, and returns the one that was.
---@param context morphogen.JobContext?
---@return morphogen.JobContext?
function work.switch(context)
  local previous = current
  current = context
  return previous
end

---@return boolean
function work.in_job()
  return current ~= nil
end

---The running job, if this code may yield to it. Under `require`, `gsub`, `sort` or LPeg it may not.
---@return morphogen.JobContext?
local function yieldable_context()
  if current and coroutine.isyieldable() and coroutine.running() == current.thread and not current.in_whole then
    return current
  end
  return nil
end

---Yields if the job's time is up. Lua loops call this at least every 0.2 ms of work.
function work.pause()
  local context = current and yieldable_context()
  if context and core.platform.clock() >= context.deadline then
    coroutine.yield()
  end
end

---@param context morphogen.JobContext
---@param fraction number of the current span
local function report_progress(context, fraction)
  local span = context.span
  context.progress = math.max(context.progress, span.from + (span.to - span.from) * fraction)
end

---Drives a kernel to its end and returns its results. This is the one loop where kernels yield and take threads.
---@param task any a task from the core, which is a kernel with its arguments
---@param threads? integer
---@return any ...
function work.run(task, threads)
  local owned <close> = task
  local context = current and yieldable_context()
  if not context then
    owned:advance(nil, threads or 1)
    return owned:results()
  end
  repeat
    work.pause()
    local done, progress = owned:advance(context.deadline, threads or 1)
    report_progress(context, progress)
  until done
  return owned:results()
end

local Share = {}

function Share.__close(share)
  report_progress(share.context, 1)
  share.context.span = share.outer
end

---Declares that the rest of the caller's block is a fraction of the enclosing work, so that the job's progress rises
---evenly. Use it as `local _ <close> = work.share(0.3)`.
---@param fraction number
---@return table?
function work.share(fraction)
  local context = current and yieldable_context()
  if not context then
    return nil
  end
  local outer = context.span
  context.span =
    { from = context.progress, to = math.min(outer.to, context.progress + (outer.to - outer.from) * fraction) }
  return setmetatable({ context = context, outer = outer }, Share)
end

---Calls a function as that fraction of the enclosing work.
---@param fraction number
---@param action function
---@param ... any
---@return any ...
function work.step(fraction, action, ...)
  local _ <close> = work.share(fraction)
  return action(...)
end

local Whole = {}

function Whole.__close(whole)
  local context = whole.context
  context.in_whole = false
  context.exempt[whole.kind] = (context.exempt[whole.kind] or 0) + core.platform.thread_clock() - whole.start
end

---Calls something that cannot be divided, and adds its time to the job's `exempt` figures.
---@param kind "image"|"file"|"gpu"|"code"
---@param action function
---@param ... any
---@return any ...
function work.whole(kind, action, ...)
  local context = current
  if not context or context.in_whole then
    return action(...)
  end
  work.pause()
  context.in_whole = true
  local _ <close> = setmetatable({ context = context, kind = kind, start = core.platform.thread_clock() }, Whole)
  return action(...)
end

---`require` for a module that is loaded when first needed.
---@param name string
---@return any
function work.load(name)
  return package.loaded[name] or (work.whole("code", require, name))
end

return work
