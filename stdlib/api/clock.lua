-- Running a server's ticks, and waiting by them.
local arguments = require "mcrun.core.arguments"
local calls = require "mcrun.game.calls"
local commands = require "mcrun.game.commands"
local errors = require "mcrun.core.errors"
local sides = require "mcrun.api.sides"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"
local undo = require "mcrun.test.undo"
local waits = require "mcrun.api.waits"

local clock = {}

local USUAL_RATE = 20
---A step waits for the server's next turn, even in a frozen game.
local STEPPING_RATE = 500
---The game may run a tick as it thaws for a sprint, which the sprint does not count.
local STEPS_AFTER_A_SPRINT = 1

---@param ticks any
---@return integer
function clock.check_count(ticks)
  local count = type(ticks) == "number" and math.tointeger(ticks)
  if not count or count < 1 then
    arguments.refuse(ticks, "whole number above 0", "the number of ticks")
  end
  return count --[[@as integer]]
end

---@param side Side
---@param status table its /status
---@return integer
function clock.time_in(side, status)
  return status.gameTime
    or error(errors.new("unsupported", side.id .. " does not tell its game time"))
end

---@param count integer
---@return number seconds that so many ticks may take
local function patience_for(count)
  return waits.DEFAULT_TIMEOUT + count / USUAL_RATE
end

---@param side Side
---@param verb "step"|"sprint"
---@param count integer
---@param timeout? number
---@param before? table the /status, if it is at hand
---@return table status after the last tick
function clock.advance(side, verb, count, timeout, before)
  before = before or calls.get(side, "/status")
  local began, seconds, passed = clock.time_in(side, before), timeout or patience_for(count), 0
  commands.ask(side, ("tick %s %d"):format(verb, count))
  local after = waits.poll(seconds, function()
    local status = calls.get(side, "/status")
    passed = clock.time_in(side, status) - began
    -- A sprint thaws the game until it is over.
    return passed >= count and (status.frozen or not before.frozen) and status
  end)
  if not after then
    pcall(commands.try, side, ("tick %s stop"):format(verb))
    local message = "only %d of %d ticks ran within %s"
    errors.raise("script", message, passed, count, text.duration(seconds))
  end
  return after --[[@as table]]
end

---@param side Side
---@param count integer
---@param timeout? number
function clock.run_exactly(side, count, timeout)
  commands.ask(side, "tick freeze")
  local status = calls.get(side, "/status")
  local goal = clock.time_in(side, status) + count
  if count > STEPS_AFTER_A_SPRINT then
    status = clock.advance(side, "sprint", count - STEPS_AFTER_A_SPRINT, timeout, status)
  end
  if status.gameTime < goal then
    status = clock.advance(side, "step", goal - status.gameTime, timeout, status)
  end
  if status.gameTime ~= goal or status.frozen == false then
    local message = "%s ran %d ticks in place of %d; is something else driving its clock?"
    errors.raise("script", message, side.id, status.gameTime - goal + count, count)
  end
end

---@generic T
---@param side Side
---@param status table
---@param count integer
---@param look fun(): T
---@return T?
local function step_until(side, status, count, look)
  local found = look()
  if found then
    return found
  end
  local rate = undo.tick_rate(side)
  commands.ask(side, "tick rate " .. STEPPING_RATE)
  local _, failure = xpcall(function()
    for _ = 1, count do
      status = clock.advance(side, "step", 1, nil, status)
      found = look()
      if found then
        return
      end
    end
  end, errors.catch)
  task.checkpoint()
  commands.ask(side, "tick rate " .. rate)
  return failure and error(failure) or found
end

---Looks until `look` gives a true value, or the server has run so many ticks. A frozen game is
---stepped, with a look after each tick.
---@generic T
---@param ticks number
---@param look fun(): T
---@param options {timeout?: number, interval?: number}
---@return T?
function clock.poll(ticks, look, options)
  local count, side = clock.check_count(ticks), sides.find("server")
  local status = calls.get(side, "/status")
  local began, passed, found = clock.time_in(side, status), 0, nil
  -- A server at a fifth of its pace still gets there.
  local seconds = options.timeout or patience_for(5 * count)
  local is_over = waits.poll(seconds, function()
    if status.frozen then
      found = step_until(side, status, count, look)
      return true
    end
    passed = clock.time_in(side, calls.get(side, "/status")) - began
    found = look()
    return found or passed >= count
  end, options.interval)
  if not is_over then
    passed = clock.time_in(side, calls.get(side, "/status")) - began
    local message = "timed out after %s, when %d of %d ticks had run"
    errors.raise("check", message, text.duration(seconds), passed, count)
  end
  return found
end

return clock
