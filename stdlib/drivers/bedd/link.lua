-- The connection to one game or server of Be.D.D.'s. It answers ops one at a time, in order.
local Signal = require "mcrun.core.signal"
local errors = require "mcrun.core.errors"
local json = require "mcrun.core.json"
local route = require "mcrun.game.route"
local secrets = require "mcrun.core.secrets"
local system = require "mcrun.host.system"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"
local websocket = require "mcrun.host.websocket"

local HANDSHAKE_SECONDS = 10
local LARGEST_REQUEST = 16 << 20
local LONGEST_QUOTE = 200

local CANNOT = { disabled = true, unavailable = true, unsupported = true }
local MALFORMED = { bad_args = true, bad_request = true }

---@class BeddCall
---@field waiter Task
---@field reply? table
---@field text? string

---@class BeddLink
---@field ended? string why
---@field on_end? fun(why: string) told when the other side ends it
---@field private session HostWebSocket
---@field package is_open? boolean
---@field private changed Signal
---@field private calls table<integer, BeddCall> that have no reply yet, by id
---@field private last_id integer
local Link = {}
Link.__index = Link

---@private
---@param why string
function Link:finish(why)
  self.ended = self.ended or why
  self.session:close()
  self.changed:notify()
  for _, call in pairs(self.calls) do
    call.waiter:wake()
  end
end

function Link:close()
  self:finish("the connection has been closed")
end

---@private
---@param problem string
function Link:fail(problem)
  self:finish(problem)
  if self.on_end then
    self.on_end(problem)
  end
end

---Binary messages are the packet tap's, which nothing here reads.
---@package
---@return fun(event: string, message: string)
function Link:events()
  local calls = self.calls
  return function(event, message)
    if event == "text" then
      local reply = json.parse(message)
      local call = type(reply) == "table" and type(reply.ok) == "boolean" and calls[reply.id]
      if not call then
        return self:fail(
          "it sent what answers no request: " .. text.shorten(message, LONGEST_QUOTE)
        )
      end
      calls[reply.id], call.reply, call.text = nil, reply, message
      call.waiter:wake()
    elseif event == "opened" then
      self.is_open = true
      self.changed:notify()
    elseif event == "ended" then
      self:fail(message)
    end
  end
end

---A request is never sent twice. The reply to one whose caller gave up is passed over.
---@param request string a JSON object that has an `op`, with nothing after its brace
---@param seconds? number
---@return table? reply, string text_or_problem
function Link:exchange(request, seconds)
  local id = self.last_id + 1
  local call = { waiter = task.current(), reply = nil, text = nil } -- so that it need not grow
  -- Of two keys with one name the last counts, so an id of the author's does no harm.
  local message = request:sub(1, -2) .. ',"id":' .. json.encode(id) .. "}"
  if #message > LARGEST_REQUEST then
    return nil, "Be.D.D. takes at most 16 MiB in one request"
  elseif not utf8.len(message) then
    return nil, "the request is not UTF-8"
  elseif not self.session:send(message) then
    return nil, self.ended
  end
  self.last_id, self.calls[id] = id, call
  local left = seconds or math.huge
  local deadline = system.now() + left
  while left > 0 do
    task.park(left)
    if call.reply then
      return call.reply, call.text
    elseif self.ended then
      return nil, self.ended .. " before the reply came; the op may have run"
    end
    left = deadline - system.now()
  end
  return nil, "no reply within " .. text.duration(seconds --[[@as number]])
end

---The reply, even if it is a refusal.
---@param request table
---@return table reply
function Link:try(request)
  local reply, problem = self:exchange(json.encode(request))
  return reply or error(errors.new("script", ("Be.D.D.'s op %s: %s"):format(request.op, problem)))
end

---The game's refusal as a route's, under Be.D.D.'s own code.
---@param reply table
---@return integer status, string code, string message, table detail
function Link.explain(reply)
  local status = (not reply.code or MALFORMED[reply.code]) and 400
    or reply.code == "timeout" and 504
    or 409
  return status, reply.code or "BAD_REQUEST", tostring(reply.error), reply
end

---Raises unless the op worked.
---@param op string
---@param reply table
---@return table reply
function Link.demand(op, reply)
  if CANNOT[reply.code] then
    errors.raise("unsupported", "Be.D.D. cannot do its op %s: %s", op, reply.error)
  elseif not reply.ok then
    route.refuse(Link.explain(reply))
  end
  return reply
end

---@param request table
---@return table reply of an op that worked
function Link:call(request)
  return Link.demand(request.op, self:try(request))
end

---@param endpoint BeddEndpoint
---@return BeddLink? link, string? problem
function Link.open(endpoint)
  secrets.add(endpoint.token)
  local port, path = endpoint.url:match("^ws://127%.0%.0%.1:(%d%d?%d?%d?%d?)(/[%w/]*)$")
  port = tonumber(port)
  if not port or port < 1 or port > 65535 then
    return nil, endpoint.url .. " is not a ws:// address on 127.0.0.1, so it gets no token"
  elseif not endpoint.token:find("^%w+$") then
    return nil, "its token is malformed"
  end
  local self = setmetatable({ changed = Signal.new(), calls = {}, last_id = 0 }, Link)
  self.session = assert(websocket.open("127.0.0.1", port, path, endpoint.token, self:events()))
  local _ <close> = task.on_exit(function()
    if not self.is_open then
      self:close()
    end
  end)
  self.changed:await(function()
    return self.is_open or self.ended
  end, HANDSHAKE_SECONDS)
  if self.is_open then
    return self
  end
  local problem = self.ended or ("no answer within " .. text.duration(HANDSHAKE_SECONDS))
  return nil, ("%s: %s"):format(endpoint.url, problem:gsub(".*HTTP 401$", "its token was refused"))
end

return Link
