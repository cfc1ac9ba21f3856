-- Tasks, and the scopes that give them deadlines and cancel them.
--
-- A scope that is cancelled or past its deadline stays so: every wait inside it raises, and so
-- does a busy loop. A parked task may be woken for no reason, so waits loop on their condition.
local errors = require "mcrun.core.errors"
local scheduler = require "mcrun.host.scheduler"
local system = require "mcrun.host.system"

local task = {}

local FOREVER = math.huge

---@class Scope
---@field parent? Scope
---@field task Task
---@field deadline number on the clock that `task.outside_deadlines` stops
---@field timeout? Failure raised when the deadline passes
---@field reason? Failure why it is over
---@field watched? boolean
local Scope = {}
Scope.__index = Scope

---@class Task
---@field fiber Fiber
---@field scope Scope the innermost
---@field root Scope
---@field results? table packed, as xpcall gave them
---@field waiters Task[]
---@field context table inherited by the tasks it starts
local Task = {}
Task.__index = Task

---@type Task
local current
---@type table<Task, true>
local live = {}
---@type Scope?
local watched
local clock = { holders = 0, stopped_at = 0, lost = 0 }

---@return number
local function clock_now()
  return (clock.holders > 0 and clock.stopped_at or system.now()) - clock.lost
end

local function inform_watchdog()
  scheduler.set_limit(watched and clock.holders == 0 and watched.deadline - clock_now() or FOREVER)
end

---@param scope Scope
---@param now number
---@return Failure? reason why the scope is over, if it is
local function reason_of(scope, now)
  if scope.deadline <= now and not scope.reason then
    scope.reason = scope.timeout
  end
  return scope.reason
end

---Raises if the current task's scopes are over; the outermost reason wins.
---@return number seconds left until the nearest deadline
function task.checkpoint()
  local now, nearest, reason = clock_now(), FOREVER, nil
  local scope = current.scope ---@type Scope?
  while scope do
    local deadline = scope.deadline
    if deadline <= now or scope.reason then
      reason = reason_of(scope, now) or reason
    end
    if deadline < nearest then
      nearest = deadline
    end
    scope = scope.parent
  end
  if reason then
    error(errors.carry(reason))
  end
  return clock.holders > 0 and FOREVER or nearest - now
end

-- A busy task keeps the watched one from running, so it answers for that deadline too.
scheduler.set_checkpoint(function()
  task.checkpoint()
  local reason = watched and reason_of(watched, clock_now())
  if reason then
    error(errors.carry(reason))
  end
end)

---@return Task
function task.current()
  return current
end

---Sleeps until the task is woken, for `seconds` at most.
---@param seconds? number
function task.park(seconds)
  local parked = current
  local left = task.checkpoint()
  scheduler.park(seconds and seconds < left and seconds or left)
  current = parked
  task.checkpoint()
end

---@param seconds number
function task.sleep(seconds)
  local finish = system.now() + seconds
  repeat
    task.park(finish - system.now())
  until system.now() >= finish
end

---Asks until `condition` gives a true value, for what nothing announces.
---@generic T
---@param condition fun(): T
---@param seconds number
---@param pause number between two questions
---@return T value the last, which is false or nil when the time is up
function task.poll(condition, seconds, pause)
  local deadline, value = system.now() + seconds, condition()
  while not value and system.now() < deadline do
    task.sleep(pause)
    value = condition()
  end
  return value
end

---Calls `start` with a callback, waits for that to be called, and gives its arguments.
---@param start fun(callback: fun(...))
---@return any ...
function task.await(start)
  local waiter, results = current, nil
  start(function(...)
    results = table.pack(...)
    waiter:wake()
  end)
  while not results do
    task.park()
  end
  return table.unpack(results, 1, results.n)
end

---@param reason Failure
function Scope:cancel(reason)
  self.reason = self.reason or reason
  self.task:wake()
end

function Scope:__close()
  self.task.scope = self.parent
  if self.watched then
    watched = nil
    inform_watchdog()
  end
end

---Makes this the deadline at which even a blocked call is interrupted.
function Scope:watch()
  self.watched = true
  watched = self
  inform_watchdog()
end

---Enters a scope, to be held in a <close> variable.
---@param seconds number
---@param timeout? Failure raised inside it when the time is up
---@return Scope
function task.scope(seconds, timeout)
  local deadline = clock_now() + seconds
  local scope = { parent = current.scope, task = current, deadline = deadline, timeout = timeout }
  current.scope = setmetatable(scope, Scope)
  return current.scope
end

---Runs `body` for `seconds` at most.
---@param seconds number
---@param body fun(): ...
---@return boolean finished, any ... what it returned
function task.within(seconds, body)
  local timeout = errors.new("cancelled", "out of time", { frames = {} })
  local _ <close> = task.scope(seconds, timeout)
  local results = table.pack(xpcall(body, errors.catch))
  if not results[1] and results[2].origin ~= timeout then
    error(results[2])
  end
  return table.unpack(results, 1, results[1] and results.n or 1)
end

local clock_hold = setmetatable({}, {
  __close = function()
    clock.holders = clock.holders - 1
    if clock.holders == 0 then
      clock.lost = clock.lost + system.now() - clock.stopped_at
      inform_watchdog()
      for sleeper in pairs(live) do
        sleeper:wake()
      end
    end
  end,
})

---Stops the clock of every scope's deadline until the result, a <close> variable, is closed.
---@return table
function task.outside_deadlines()
  if clock.holders == 0 then
    clock.stopped_at = system.now()
  end
  clock.holders = clock.holders + 1
  inform_watchdog()
  return clock_hold
end

---Calls `action` when the result, a <close> variable, is closed. After a cancellation it cannot wait.
---@param action fun()
---@return table
function task.on_exit(action)
  return setmetatable({}, { __close = action })
end

---Holds the deadlines that exist now, until the result, a <close> variable, is closed. Those that
---are set meanwhile run as ever.
---@return table
function task.hold_deadlines()
  local left, now = {}, clock_now()
  for held in pairs(live) do
    local scope = held.scope ---@type Scope?
    while scope do
      left[scope], scope.deadline = scope.deadline - now, FOREVER
      scope = scope.parent
    end
  end
  inform_watchdog()
  return task.on_exit(function()
    for scope, seconds in pairs(left) do
      scope.deadline = clock_now() + seconds
      scope.task:wake()
    end
    inform_watchdog()
  end)
end

---The time as deadlines see it.
task.now = clock_now

---Starts a task that no scope of the caller reaches. Its error is kept for `join`.
---@param body fun(...): ...
---@param ... any
---@return Task
function task.spawn(body, ...)
  local arguments = table.pack(...)
  local spawned = setmetatable({ waiters = {}, context = current and current.context or {} }, Task)
  spawned.root = setmetatable({ task = spawned, deadline = FOREVER }, Scope)
  spawned.scope = spawned.root
  live[spawned] = true
  spawned.fiber = scheduler.spawn(function()
    current = spawned
    spawned.results =
      table.pack(xpcall(body, errors.catch, table.unpack(arguments, 1, arguments.n)))
    live[spawned] = nil
    for _, waiter in ipairs(spawned.waiters) do
      waiter:wake()
    end
  end)
  return spawned
end

function Task:wake()
  self.fiber:wake()
end

---@param reason? Failure
function Task:cancel(reason)
  self.root:cancel(reason or errors.new("cancelled", "the task was stopped"))
end

---Waits for its end, whatever that is.
function Task:finish()
  if not self.results then
    table.insert(self.waiters, current)
  end
  while not self.results do
    task.park()
  end
end

---Waits for its end, and gives its results or raises its error.
---@return any ...
function Task:join()
  self:finish()
  if not self.results[1] then
    error(self.results[2])
  end
  return table.unpack(self.results, 2, self.results.n)
end

---Runs `body` after all that was given the same queue, and to its end even if the caller is cancelled.
---@param queue {turn: Task?}
---@param body function
function task.in_turn(queue, body)
  local earlier = queue.turn
  queue.turn = task.spawn(function()
    if earlier then
      earlier:finish()
    end
    body()
  end)
  queue.turn:join()
end

---Runs the functions side by side. When all have ended, the first error is raised.
---@param bodies function[]
function task.all(bodies)
  local tasks = {}
  for index, body in ipairs(bodies) do
    tasks[index] = task.spawn(body)
  end
  for _, started in ipairs(tasks) do
    started:finish()
  end
  for _, ended in ipairs(tasks) do
    ended:join()
  end
end

---Runs the functions side by side. The first to fail ends the others, and so does the caller's end.
---@param bodies function[]
function task.all_or_none(bodies)
  local tasks, first_failure = {}, nil
  local function cancel_all()
    for _, started in ipairs(tasks) do
      started:cancel()
    end
  end
  for index, body in ipairs(bodies) do
    tasks[index] = task.spawn(function()
      local went_well, failure = xpcall(body, errors.catch)
      if not went_well then
        first_failure = first_failure or failure
        cancel_all()
      end
    end)
  end
  local _ <close> = task.on_exit(cancel_all)
  for _, started in ipairs(tasks) do
    started:finish()
  end
  if first_failure then
    error(first_failure)
  end
end

return task
