-- How a test is divided, ended early and cleaned up after.
local Attempt = require "mcrun.test.attempt"
local Owner = require "mcrun.test.owner"
local arguments = require "mcrun.core.arguments"
local errors = require "mcrun.core.errors"
local excerpts = require "mcrun.test.excerpts"
local task = require "mcrun.core.task"
local timeline = require "mcrun.core.timeline"

local steps = {}

local STEP_OPTIONS = { continue = "boolean", from = "string", note = "string" }

---@class Step
---@field place string how a failure names it

---@param name string
---@param options table
---@param began number
---@param went_well boolean
---@param ... any the results, or the failure
---@return any ...
local function finish_step(name, options, began, went_well, ...)
  local failure = not went_well and errors.catch((...)) or nil
  local verdict = failure and (failure.verdict or "skipped") or "pass"
  if failure then
    failure.step = failure.step or { place = ("%s (%s)"):format(options.from or "step", name) }
    -- Inside a wait or a retry it is one attempt of many, and the last one decides.
    if task.current().open_check and not failure.fatal and not options.continue then
      verdict = "skipped"
    else
      Attempt.current:fail(failure)
    end
  end
  timeline.emit {
    kind = "step_end",
    id = name,
    verdict = verdict,
    reason = failure and tostring(failure),
    note = options.note,
    duration_ms = timeline.milliseconds(task.now() - began),
  }
  if not failure then
    return ...
  elseif failure.fatal or not options.continue then
    error(failure)
  end
  Attempt.current:linger()
end

---A named part of a test. With `continue`, the test goes on after it has failed.
---@param name string
---@param options? {continue?: boolean, note?: string, from?: string}|function
---@param body? function
---@return any ... what the body returned
function steps.step(name, options, body)
  if body == nil then
    options, body = nil, options --[[@as function]]
  end
  arguments.check(name, "string", "a step's name")
  arguments.check(body, "function", "a step's body")
  options = arguments.options(options, STEP_OPTIONS, "step")
  local start = { kind = "step_start", id = name, from = options.from }
  start.file, start.line, start.last_line = excerpts.of_function(body)
  timeline.emit(start)
  return finish_step(name, options --[[@as table]], task.now(), xpcall(body, errors.catch))
end

---Ends the test without a result.
---@param reason string
function steps.skip(reason)
  errors.raise("skip", "%s", arguments.check(reason, "string", "the reason for a skip"))
end

---Calls `cleanup` when the test ends, however it ends; the last one first.
---@param cleanup function
function steps.defer(cleanup)
  table.insert(Owner.current().deferred, arguments.check(cleanup, "function", "defer's argument"))
end

return steps
