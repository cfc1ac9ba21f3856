-- Requests for helpers, which want a route's data or an error that says why not.
local Side = require "mcrun.game.side"
local errors = require "mcrun.core.errors"
local json = require "mcrun.core.json"
local reply = require "mcrun.game.reply"
local task = require "mcrun.core.task"
local url = require "mcrun.game.url"

local calls = {}

---The mod answers a path that it lacks with the JDK's HTML page; our agent names it.
---@param answer Reply
---@return boolean
function calls.lacks_route(answer)
  return answer.status == 501
    or answer.status == 404
      and (not answer.json or reply.error_of(answer).code == "UNKNOWN_ROUTE")
end

---Where the game explains what is missing or in the way, the route behind a helper is only noise.
---@param answer Reply
---@return Failure
local function refusal_of(answer)
  local failure = reply.refusal(answer, "script")
  failure.said = reply.error_of(answer).message
  if failure.said and (answer.status == 404 or answer.status == 409) then
    failure.message = ("%s: %s"):format(answer.request.side, failure.said)
  end
  return failure
end

---@param side Side
---@param request table a Request, less the fields that have defaults
---@return Reply
function calls.send(side, request)
  request.side, request.timeout = side.id, request.timeout or Side.DEFAULT_TIMEOUT
  request.route = url.route(request.path)
  local answer = side:request(request)
  if side.driver.pass and calls.lacks_route(answer) then
    local name = request.route
    local other = require("mcrun.drivers.bot").routes[name] and "the bot driver" or "another probe"
    local why = answer.status == 501 and reply.error_of(answer).message
    local message = "the probe of %s has no route %s; %s has it%s"
    errors.raise("unsupported", message, side.id, name, other, why and " (" .. why .. ")" or "")
  elseif not reply.is_success(answer) then
    error(refusal_of(answer))
  elseif type(answer.data) ~= "table" then
    errors.raise("script", "%s: the reply has no data: %s", reply.label(request), answer)
  end
  return answer
end

---@param answer Reply
---@return table data
local function data_if_it_worked(answer)
  if reply.soft_failures(answer)[1] then
    errors.raise("script", "%s did not work: %s", reply.label(answer.request), answer)
  end
  return answer.data
end

---@param side Side
---@param path string
---@param query? table
---@return table data
function calls.get(side, path, query)
  return data_if_it_worked(calls.send(side, { method = "GET", path = url.target(path, query) }))
end

---@param side Side
---@param path string
---@param body? table
---@return table data
function calls.post(side, path, body)
  local burst = task.current().context.burst
  local unanswered = burst and burst:post(side, path, body)
  if unanswered then
    return unanswered
  end
  local request = { method = "POST", path = path, body = json.encode(body or {}) }
  return data_if_it_worked(calls.send(side, request))
end

---@class CommandResult
---@field outcome "ok"|"unchanged"|"failed"|"invalid"|"unknown"
---@field result? integer
---@field output string

---@param side Side
---@param body table
---@param timeout? number
---@return CommandResult
function calls.post_command(side, body, timeout)
  local request =
    { method = "POST", path = "/command", body = json.encode(body), timeout = timeout }
  local data = calls.send(side, request).data
  -- A probe that needs its log read for the outcome always gives 0 as the result.
  local result = not side.polled and data.result or nil
  return { outcome = data.outcome or "unknown", result = result, output = data.output or "" }
end

---Runs a command on a server's console, whatever comes of it.
---@param side Side
---@param line string
---@return CommandResult
function calls.command(side, line)
  return calls.post_command(side, { cmd = line })
end

return calls
