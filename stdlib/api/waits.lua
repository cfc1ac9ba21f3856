-- Checks that take time.
local arguments = require "mcrun.core.arguments"
local checks = require "mcrun.test.checks"
local errors = require "mcrun.core.errors"
local json = require "mcrun.core.json"
local mishaps = require "mcrun.game.mishaps"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"
local timeline = require "mcrun.core.timeline"

local waits = {}

waits.DEFAULT_TIMEOUT = 10

local FIRST_PAUSE = 0.005
local LONGEST_PAUSE = 0.1
---How far past its end a watch may be carried by one slow look.
local LONGEST_LOOK = 30
local WAIT_OPTIONS =
  { timeout = "seconds", interval = "seconds", message = "string", ticks = "number" }

---@class Observation
---@field holds boolean
---@field results? table packed
---@field failure? Failure the assertion that failed

---Calls a condition once. Any error but a failed assertion is raised.
---@param condition function
---@return Observation
local function observe(condition)
  local before = checks.count()
  local outcome = table.pack(xpcall(condition, errors.catch))
  local first = outcome[2]
  if not outcome[1] and (first.kind ~= "check" or first.fatal) then
    error(first)
  elseif not outcome[1] then
    return { holds = false, failure = first }
  end
  local is_true = first ~= nil and first ~= false and first ~= json.null
  local holds = is_true or outcome.n == 1 and checks.count() > before
  return { holds = holds, results = table.pack(table.unpack(outcome, 2, outcome.n)) }
end

---@param title string
---@param seen? Observation
---@return Failure
local function failure_from(title, seen)
  local inner = seen and seen.failure
  if inner then
    local details = { expected = inner.expected, actual = inner.actual, frames = inner.frames }
    return errors.new("check", ("%s: %s"):format(title, inner.message), details)
  elseif not seen then
    return errors.new("check", title .. ": the condition never finished its first call")
  end
  local shown = {}
  for index = 1, seen.results.n do
    shown[index] = checks.show(seen.results[index])
  end
  local last = shown[1] and table.concat(shown, ", ") or "nothing, and asserted nothing"
  return errors.new("check", ("%s: the condition last returned %s"):format(title, last))
end

---Gives a function that pauses between two looks: until the game does something, but ever longer
---at most, or for `interval` if the author set one.
---@param interval? number
---@return fun(left: number)
local function pacer(interval)
  local pause = FIRST_PAUSE
  return function(left)
    timeline.activity:wait(math.min(interval or pause, left))
    pause = math.min(pause * 2, LONGEST_PAUSE)
  end
end

local function raise_mishap()
  local mishap = mishaps.unexpected()
  if mishap then
    errors.raise("script", "%s", mishap)
  end
end

---Looks until `look` gives a true value, within a deadline that also cuts a slow look short.
---@generic T
---@param seconds number
---@param look fun(): T
---@param interval? number
---@return T? found nil when the time is up
function waits.poll(seconds, look, interval)
  local _ <close> = checks.open()
  local pause = pacer(interval)
  local _, found = task.within(seconds, function()
    local value = look()
    while not value do
      raise_mishap()
      pause(math.huge)
      value = look()
    end
    return value
  end)
  return found
end

---Calls `condition` until it returns a true value, or returns nothing after assertions that held.
---@param condition function
---@param options? {timeout?: number, ticks?: integer, interval?: number, message?: string} with `ticks`, the server's clock ends the wait
---@return any ... what it returned
function waits.wait_until(condition, options)
  arguments.check(condition, "function", "wait_until's condition")
  options = arguments.options(options, WAIT_OPTIONS, "wait_until")
  local timeout, seen = options.timeout or waits.DEFAULT_TIMEOUT, nil
  local function look()
    seen = observe(condition)
    return seen.holds and seen
  end
  local held
  if options.ticks then
    held = require("mcrun.api.clock").poll(options.ticks, look, options)
  else
    held = waits.poll(timeout, look, options.interval)
  end
  if not held then
    local title = options.ticks and ("not within %d ticks"):format(options.ticks)
      or "timed out after " .. text.duration(timeout)
    error(
      failure_from(options.message and ("%s: %s"):format(options.message, title) or title, seen)
    )
  end
  checks.held()
  return table.unpack(held.results, 1, held.results.n)
end

---Looks for `seconds`, and once more at their end, for a moment when `holds` is as given.
---@param caller string
---@param condition function
---@param seconds number
---@param holds boolean
---@return Observation? seen, string? after
local function watch(caller, condition, seconds, holds)
  arguments.check(condition, "function", caller .. "'s condition")
  arguments.check(seconds, "seconds", caller .. "'s duration")
  local _ <close> = checks.open()
  local began, pause, has_spoken = task.now(), pacer(), false
  local stalled = ("%s's condition did not return"):format(caller)
  local _ <close> = task.scope(seconds + LONGEST_LOOK, errors.new("timeout", stalled))
  repeat
    local left = began + seconds - task.now()
    local seen = observe(condition)
    if seen.holds == holds then
      return seen, text.duration(task.now() - began)
    end
    has_spoken = has_spoken or seen.failure ~= nil or seen.holds or seen.results.n > 0
    raise_mishap()
    if left > 0 then
      pause(began + seconds - task.now())
    end
  until left <= 0
  if not has_spoken then
    errors.raise("misuse", "%s's condition returned nothing; is a `return` missing?", caller)
  end
  checks.held()
end

---Fails as soon as `condition` holds, in the sense of wait_until.
---@param condition function
---@param seconds number
function waits.assert_never(condition, seconds)
  local seen, after = watch("assert_never", condition, seconds, true)
  if seen then
    local value = seen.results.n > 0 and "it returned " .. checks.show(seen.results[1])
    checks.fail(("the condition held after %s: %s"):format(after, value or "its assertions passed"))
  end
end

---Fails as soon as `condition` stops holding.
---@param condition function
---@param seconds number
function waits.assert_always(condition, seconds)
  local seen, after = watch("assert_always", condition, seconds, false)
  if seen then
    error(failure_from("stopped holding after " .. after, seen))
  end
end

---Calls `body` again after any error, up to `times` calls in all.
---@param options {times: integer, interval?: number}
---@param body function
---@return any ... what it returned
function waits.retry(options, body)
  options = arguments.options(options, { times = "number", interval = "seconds" }, "retry")
  arguments.check(body, "function", "retry's body")
  local _ <close> = checks.open()
  for _ = 2, arguments.check(options.times, "number", "retry's option 'times'") do
    local outcome = table.pack(xpcall(body, errors.catch))
    if outcome[1] then
      return table.unpack(outcome, 2, outcome.n)
    elseif outcome[2].fatal or outcome[2].kind == "misuse" then
      error(outcome[2])
    end
    raise_mishap()
    task.sleep(options.interval or 0)
  end
  return body()
end

return waits
