-- spawn(fn): work that goes on beside the test.
local Attempt = require "mcrun.test.attempt"
local Owner = require "mcrun.test.owner"
local errors = require "mcrun.core.errors"
local task = require "mcrun.core.task"

---@class ScenarioTask
---@field package task Task
---@field package owner Owner
local ScenarioTask = { __name = "task" }
ScenarioTask.__index = ScenarioTask

---Gives the task's results. Its error has failed the test by then.
---@return any ...
function ScenarioTask:wait()
  return self.task:join()
end

---Cancels the task, and returns when it has ended.
function ScenarioTask:stop()
  self.task:cancel()
  self.task:finish()
end

---@package
---@param went_well boolean
---@param ... any
---@return any ...
function ScenarioTask:settle(went_well, ...)
  self.owner.tasks[self.task] = nil
  if went_well then
    return ...
  end
  local failure = ... ---@type Failure
  if failure.kind == "cancelled" then
    errors.raise("script", "the task was stopped before it had a result")
  end
  Attempt.current:abort(failure)
  error(failure)
end

---@param body function
---@param ... any
---@return ScenarioTask
return function(body, ...)
  local self = setmetatable({ owner = Owner.current() }, ScenarioTask)
  local spawner, has_begun = task.current(), false
  self.task = task.spawn(function(...)
    has_begun = true
    spawner:wake()
    return self:settle(xpcall(body, errors.catch, ...))
  end, ...)
  self.owner.tasks[self.task] = true
  -- It runs up to its first wait now, so that no test can end before its task has begun.
  while not has_begun do
    task.park()
  end
  return self
end
