-- Minecraft Mod MCP's HTTP bridge, as Mod Lab hardens it. The token goes only to a listener that
-- has just been seen to be the game's.
local foreign = require "mcrun.host.foreign"
local http = require "mcrun.core.http"
local json = require "mcrun.core.json"
local route = require "mcrun.game.route"
local text = require "mcrun.core.text"

local REQUEST_SECONDS = 8
local LARGEST_TYPED_REPLY = 64 * 1024
local LONGEST_QUOTE = 200
local FAILURE_WORDS = { "error", "unknown", "no ", "missing" }
local NOT_ALLOWED = "command is not in public allowlist"
local REFUSALS = { [401] = true, [403] = true }

---@class Bridge
---@field pid integer
---@field port integer
---@field token string
local Bridge = { UNSAFE = "UNSAFE" }
Bridge.__index = Bridge

---@param format string
---@param ... any
function Bridge.fail(format, ...)
  route.refuse(502, "BRIDGE", format:format(...))
end

---@param format string
---@param ... any
function Bridge.lack(format, ...)
  route.refuse(501, "UNSUPPORTED", format:format(...))
end

---@param format string
---@param ... any
local function distrust(format, ...)
  route.refuse(502, Bridge.UNSAFE, format:format(...))
end

---@param value any
---@return string
function Bridge.quote(value)
  return text.shorten(type(value) == "string" and value or json.encode(value), LONGEST_QUOTE)
end

---@param pid integer
---@param port integer
---@param token string
---@return Bridge
function Bridge.new(pid, port, token)
  return setmetatable({ pid = pid, port = port, token = token }, Bridge)
end

---@private
function Bridge:prove_listener()
  local port = self.port
  local found, problem = foreign.listeners(port, self.pid)
  if not found then
    Bridge.lack("cannot find out who listens on port %d: %s", port, problem)
  elseif found.all == 0 then
    Bridge.fail("nothing listens on port %d; start the game with MC_MOD_LAB_TOKEN set", port)
  elseif found.on_localhost < found.all then
    local message = "port %d is open on another address than 127.0.0.1, as the stock bridge's is; "
      .. "use Mod Lab's hardened build"
    distrust(message, port)
  elseif found.all > 1 or found.owned ~= 1 then
    distrust("the listener on port %d does not belong to process %d alone", port, self.pid)
  end
end

---@private
---@param path string
---@param headers string[]
---@param body? string
---@return integer status, string reply
function Bridge:exchange(path, headers, body)
  self:prove_listener()
  local status, reply = http.send({
    method = body and "POST" or "GET",
    url = ("http://127.0.0.1:%d%s"):format(self.port, path),
    headers = headers,
    body = body,
  }, REQUEST_SECONDS)
  if not status then
    Bridge.fail("the bridge did not answer %s: %s", path, reply)
  end
  ---@cast status integer
  return status, reply
end

---Raises unless the bridge turns strangers away. One that lets anybody in never sees the token.
function Bridge:prove_guards()
  local without_token = self:exchange("/api/status", {})
  if not REFUSALS[without_token] then
    local message = "the bridge answers a request without a token with %d, as the stock one does; "
      .. "use Mod Lab's hardened build"
    distrust(message, without_token)
  end
  local as_a_page = { "Authorization: Bearer " .. self.token, "Origin: https://example.invalid" }
  local with_origin = self:exchange("/api/status", as_a_page)
  if not REFUSALS[with_origin] then
    local message = "the bridge answers a request with an Origin with %d, so a web page could "
      .. "reach it; use Mod Lab's hardened build"
    distrust(message, with_origin)
  end
end

---@param path string
---@param body? table
---@return integer status, string reply
function Bridge:send(path, body)
  local headers = { "Authorization: Bearer " .. self.token, "Content-Type: application/json" }
  local status, reply = self:exchange(path, headers, body and json.encode(body))
  if status == 401 then
    Bridge.lack("the bridge refuses the token; give MC_MOD_LAB_TOKEN the value that the game has")
  end
  return status, reply
end

---@param path string
---@param body? table
---@return table object of a reply with status 200
function Bridge:ask(path, body)
  local status, reply = self:send(path, body)
  local value = json.parse(reply)
  if status ~= 200 or not json.is_object(value) then
    Bridge.fail("the bridge answered %s with %d %s", path, status, Bridge.quote(reply))
  end
  return value
end

---The bridge answers a command that failed with 200 too.
---@param name string
---@param result table
---@return boolean
local function has_failed(name, result)
  local said = type(result.result) == "string" and result.result:lower() or ""
  for _, word in ipairs(FAILURE_WORDS) do
    if text.starts_with(said, word) then
      return true
    end
  end
  local is_denied = result.sent == false or result[name] == false
  return is_denied
    or result.error ~= nil
    or text.starts_with(name, "click") and result.clicked ~= true
end

---@param name string
---@param params? table
---@return table result
function Bridge:command(name, params)
  local result = self:ask("/api/cmd", { cmd = name, params = params or {} })
  if name == "get_screen_buttons" and result.error == "no screen" then
    return { buttons = json.array() }
  elseif result.error == NOT_ALLOWED then
    Bridge.lack("the packaged bridge does not allow %s", name)
  elseif has_failed(name, result) then
    Bridge.fail("the bridge's %s failed: %s", name, Bridge.quote(result))
  end
  return result
end

---@param kind "observe"|"action"
---@param name string
---@param params? table
---@return string reply that had status 200
function Bridge:send_typed(kind, name, params)
  local request = { schema_version = 2, kind = kind, name = name, params = params or {} }
  local status, reply = self:send("/api/scenario/v2", request)
  if status == 200 then
    return reply
  end
  local envelope = json.parse(reply)
  local is_unsupported = json.is_object(envelope) and envelope.status == "unsupported"
  if status == 404 then
    Bridge.lack("%s needs the typed route of Mod Lab's packaged bridge", name)
  elseif status == 400 then
    route.refuse(
      400,
      "BAD_REQUEST",
      ("the bridge takes no such %s: %s"):format(kind, Bridge.quote(request))
    )
  elseif status == 503 or status == 504 or status == 422 and is_unsupported then
    Bridge.lack("the bridge cannot serve %s now: %d %s", name, status, Bridge.quote(reply))
  end
  error(Bridge.fail("the bridge answered %s with %d %s", name, status, Bridge.quote(reply)))
end

---@param kind "observe"|"action"
---@param name string
---@param params? table
---@return table envelope
function Bridge:typed(kind, name, params)
  local reply = self:send_typed(kind, name, params)
  if #reply > LARGEST_TYPED_REPLY then
    Bridge.lack("the bridge's reply to %s is larger than 64 KiB", name)
  end
  local envelope = json.parse(reply)
  envelope = json.is_object(envelope) and envelope or {}
  if envelope.status == "unsupported" then
    Bridge.lack("the bridge cannot serve %s now", name)
  elseif
    envelope.schema_version ~= 2
    or envelope.status ~= "ok"
    or envelope.kind ~= kind
    or envelope.name ~= name
    or envelope.result == nil
  then
    Bridge.fail("the bridge's reply is not one to %s: %s", name, Bridge.quote(reply))
  end
  local before, after =
    envelope.server_tick_before or 0, envelope.server_tick_after or math.maxinteger
  if math.type(before) ~= "integer" or math.type(after) ~= "integer" or after < before then
    Bridge.lack("the server's ticks around %s make no sense: %s", name, Bridge.quote(reply))
  end
  return envelope
end

return Bridge
