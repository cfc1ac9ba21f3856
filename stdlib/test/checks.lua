-- The bookkeeping behind every assertion: a test passes only if one held.
local Attempt = require "mcrun.test.attempt"
local errors = require "mcrun.core.errors"
local inspect = require "mcrun.core.inspect"
local secrets = require "mcrun.core.secrets"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"

local checks = {}

local LONGEST_VALUE = 1000

---@class Task
---@field checks_held? integer
---@field is_aside? boolean its checks can fail the test, but not make it pass
---@field open_check? {frames: Frame[]} the waiting check that it is in

function checks.held()
  local running, attempt = task.current(), Attempt.current
  running.checks_held = (running.checks_held or 0) + 1
  -- A task of the whole file does not speak for the test that happens to be running.
  if running.context.owner == attempt.owner and not running.is_aside then
    attempt.checks = attempt.checks + 1
  end
end

---Until the result is closed, what holds in the running task does not count towards a pass.
---@return table
function checks.aside()
  local running = task.current()
  local outer = running.is_aside
  running.is_aside = true
  return task.on_exit(function()
    running.is_aside = outer
  end)
end

---How many checks have held in the running task.
---@return integer
function checks.count()
  return task.current().checks_held or 0
end

---@param value any
---@return string
function checks.show(value)
  return text.shorten(secrets.hide(inspect(value)), LONGEST_VALUE)
end

---@param message string
---@param expected? string
---@param actual? string
---@return any # nothing: it raises
function checks.fail(message, expected, actual)
  error(errors.new("check", message, { expected = expected, actual = actual }))
end

local OpenCheck = {}

function OpenCheck:__close()
  self.task.open_check = self.outer
end

---Marks the running task as being inside a check, until the result is closed.
---@return table
function checks.open()
  local running = task.current()
  local check = { task = running, outer = running.open_check, frames = errors.author_frames() }
  running.open_check = check
  return setmetatable(check, OpenCheck)
end

return checks
