-- What a test or a file has started, and must end.
local task = require "mcrun.core.task"

---@class Owner
---@field deferred function[] the author's
---@field tasks table<Task, true>
---@field closers table<function, true> for processes and players
local Owner = {}
Owner.__index = Owner

---@return Owner
function Owner.new()
  return setmetatable({ deferred = {}, tasks = {}, closers = {} }, Owner)
end

---The owner of what the running task starts.
---@return Owner
function Owner.current()
  return task.current().context.owner
end

function Owner:make_current()
  task.current().context = { owner = self }
end

function Owner:stop_tasks()
  while next(self.tasks) do
    local running = self.tasks
    self.tasks = {}
    for started in pairs(running) do
      started:cancel()
    end
    for started in pairs(running) do
      started:finish()
    end
  end
end

function Owner:close_resources()
  local closers = {}
  for closer in pairs(self.closers) do
    closers[#closers + 1] = closer
  end
  self.closers = {}
  task.all(closers)
end

return Owner
