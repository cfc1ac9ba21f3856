-- pcall and coroutines for scenarios. They behave as Lua's own, except that what ends a test
-- passes through them, and that a wait inside a coroutine suspends the whole task.
local errors = require "mcrun.core.errors"
local scheduler = require "mcrun.host.scheduler"

local protected = { coroutine = {} }

---@type table<thread, true>
local authors = setmetatable({}, { __mode = "k" })

---@param went_well boolean
---@param ... any
---@return boolean, any ...
local function pass_fatal(went_well, ...)
  if not went_well and errors.is_fatal((...)) then
    error((...))
  end
  return went_well, ...
end

---@param body function
---@param ... any
---@return boolean, any ...
function protected.pcall(body, ...)
  return pass_fatal(pcall(body, ...))
end

---@param body function
---@param handler function
---@param ... any
---@return boolean, any ...
function protected.xpcall(body, handler, ...)
  return pass_fatal(xpcall(body, function(raised)
    return errors.is_fatal(raised) and raised or handler(raised)
  end, ...))
end

for name, value in pairs(coroutine) do
  protected.coroutine[name] = value
end

local resume

---@param thread thread
---@param went_well boolean
---@param ... any
---@return boolean, any ...
local function after_resume(thread, went_well, ...)
  scheduler.set_running((coroutine.running()))
  if went_well and ... == scheduler.PARK then
    scheduler.park((select(2, ...)))
    return resume(thread)
  end
  return pass_fatal(went_well, ...)
end

---@param thread thread
---@param ... any
---@return boolean, any ...
function resume(thread, ...)
  authors[thread] = true
  scheduler.set_running(thread)
  return after_resume(thread, coroutine.resume(thread, ...))
end
protected.coroutine.resume = resume

---@param went_well boolean
---@param ... any
---@return any ...
local function unwrap(went_well, ...)
  if not went_well then
    error((...), 0)
  end
  return ...
end

---@param body function
---@return function
function protected.coroutine.wrap(body)
  local thread = coroutine.create(body)
  return function(...)
    return unwrap(resume(thread, ...))
  end
end

---@return boolean
function protected.coroutine.isyieldable()
  return authors[coroutine.running()] == true and coroutine.isyieldable()
end

---@param ... any
---@return any ...
function protected.coroutine.yield(...)
  if not authors[coroutine.running()] then
    error("attempt to yield from outside a coroutine", 2)
  end
  return coroutine.yield(...)
end

return protected
