---@meta mcrun.host.scheduler
local scheduler = {}

---@class Fiber
---@field wake fun(self: Fiber)

---The first value of every yield that is meant for the scheduler.
---@type lightuserdata
scheduler.PARK = nil

---@param body fun()
---@return Fiber
function scheduler.spawn(body) end

---Suspends the current fiber until it is woken or the time is up.
---@param seconds number
function scheduler.park(seconds) end

---Names the coroutine that a busy loop would have to be interrupted in.
---@param thread thread
function scheduler.set_running(thread) end

---@param checkpoint fun() called inside a busy script; it may raise
function scheduler.set_checkpoint(checkpoint) end

---@param seconds number when blocking calls begin to be interrupted
function scheduler.set_limit(seconds) end

---@param timeline? file*
---@param evidence? string
function scheduler.set_rescue(timeline, evidence) end

---@param handler? fun(signal: integer)
---@return fun(signal: integer)? previous
function scheduler.on_stop(handler) end

---Says that the last stop signal has been dealt with, and that the program goes on.
function scheduler.carry_on() end

---@param handler fun(traceback: string) told when a binding's callback raises
function scheduler.on_error(handler) end

---@param exit_code integer
function scheduler.finish(exit_code) end

return scheduler
