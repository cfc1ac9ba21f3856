-- A place where tasks wait for something to change.
local system = require "mcrun.host.system"
local task = require "mcrun.core.task"

---@class Signal
---@field private waiters table<Task, true>
local Signal = {}
Signal.__index = Signal

---@return Signal
function Signal.new()
  return setmetatable({ waiters = setmetatable({}, { __mode = "k" }) }, Signal)
end

---Wakes every task that waits now. Safe in a binding's callback.
function Signal:notify()
  for waiter in pairs(self.waiters) do
    self.waiters[waiter] = nil
    waiter:wake()
  end
end

---Waits for one notification, for `seconds` at most. It may return early.
---@param seconds? number
function Signal:wait(seconds)
  local waiter = task.current()
  self.waiters[waiter] = true
  task.park(seconds)
  self.waiters[waiter] = nil
end

---Waits until `condition` gives a true value, and gives that; nil when the time is up.
---@generic T
---@param condition fun(): T
---@param seconds? number without it, only the task's scopes end the wait
---@return T?
function Signal:await(condition, seconds)
  local deadline = system.now() + (seconds or math.huge)
  local value = condition()
  while not value and system.now() < deadline do
    self:wait(deadline - system.now())
    value = condition()
  end
  return value or nil
end

return Signal
