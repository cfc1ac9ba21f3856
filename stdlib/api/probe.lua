-- probe.get and its family: any route of any side.
local Side = require "mcrun.game.side"
local arguments = require "mcrun.core.arguments"
local json = require "mcrun.core.json"
local reply = require "mcrun.game.reply"
local sides = require "mcrun.api.sides"
local streams = require "mcrun.api.streams"
local url = require "mcrun.game.url"

local probe = {}

local OPTIONS =
  { status = "number|table|string", query = "table", timeout = "seconds", since = "table" }

---@class ProbeOptions
---@field status? integer|integer[]|"any" statuses besides 2xx that do not raise
---@field query? table<string, any>
---@field timeout? number
---@field since? Mark for a route that ends in /tail: all after the mark, and nothing else

---@param named integer|integer[]|string|nil
---@param status integer
---@return boolean
local function names(named, status)
  for _, one in ipairs(type(named) == "table" and named or { named }) do
    if one == status or one == "any" then
      return true
    end
  end
  return false
end

---A player is told in chat that its command does not parse; that becomes the outcome.
---@param side Side
---@param request Request
---@return Reply
local function send(side, request)
  local chat = request.route == "/command" and side.chat
  if not chat or side.polled then
    return side:request(request)
  end
  side:sync()
  local before = chat.last
  local answer = side:request(request)
  for _, line in ipairs(type(answer.data) == "table" and chat:after(before) or {}) do
    if Side.quotes_bad_command(line.text) then
      answer.data.outcome, answer.data.output = "invalid", line.text
    end
  end
  return answer
end

---A request to any route. Raises when the transport fails, and on a status outside 2xx that
---`options.status` does not name.
---@param target string|SideHandle a side, its name, or a probe's base URL
---@param method string
---@param path string
---@param body? any a string is sent as it is, anything else as JSON
---@param options? ProbeOptions
---@return Reply
function probe.request(target, method, path, body, options)
  options = arguments.options(options, OPTIONS, "a probe request")
  if not url.METHODS[method] then
    arguments.refuse(method, "method of HTTP, in capitals", "the method")
  end
  if body ~= nil and type(body) ~= "string" then
    body = json.encode(body)
  end
  path = url.target(arguments.check(path, "string", "the path"), options.query)
  local side = sides.find(target)
  local request = {
    side = side.id,
    method = method,
    path = path,
    route = url.route(path),
    body = body,
    timeout = options.timeout or Side.DEFAULT_TIMEOUT,
  }
  local answer = options.since and streams.tail_since(side, request, options.since)
    or send(side, request)
  if not reply.is_success(answer) and not names(options.status, answer.status) then
    error(reply.refusal(answer, "script"))
  end
  return answer
end

---A GET request to any route; see `probe.request`.
---@param target string|SideHandle
---@param path string
---@param options? ProbeOptions
---@return Reply
function probe.get(target, path, options)
  return probe.request(target, "GET", path, nil, options)
end

---A POST request to any route; see `probe.request`.
---@param target string|SideHandle
---@param path string
---@param body? any
---@param options? ProbeOptions
---@return Reply
function probe.post(target, path, body, options)
  return probe.request(target, "POST", path, body, options)
end

---Starts the game now, instead of at its first request.
---@param target string|SideHandle
function probe.connect(target)
  sides.find(target)
end

return probe
