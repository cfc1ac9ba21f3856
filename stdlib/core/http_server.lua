-- A small HTTP server for this machine alone: on loopback, on a free port, behind a random token.
-- Every connection carries one request, and has a task of its own.
local errors = require "mcrun.core.errors"
local http_head = require "mcrun.host.http_head"
local secrets = require "mcrun.core.secrets"
local socket = require "mcrun.core.socket"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"

local LONGEST_HEAD = 16 * 1024
local MOST_CONNECTIONS = 64
local PATIENCE_SECONDS = 10
local PLAIN_TEXT = "text/plain; charset=utf-8"

local RESPONSE_HEAD = table.concat({
  "HTTP/1.1 %d %s",
  "Content-Type: %s",
  "Content-Length: %d",
  "Cache-Control: no-store",
  "Referrer-Policy: no-referrer",
  "X-Content-Type-Options: nosniff",
  "X-Frame-Options: DENY",
  "Connection: close",
  "\r\n",
}, "\r\n")

---@class ServedRequest
---@field method string
---@field path string what follows the token, from its "/"
---@field query table<string, string>
---@field headers table<string, string> by name in lower case
---@field body string

---@class ServedResponse
---@field status? integer 200 by default
---@field type? string plain text by default
---@field body? string

---@class HttpServerOptions
---@field serve fun(request: ServedRequest): ServedResponse? nil is a 404. It may wait, and is cancelled if the peer goes
---@field longest_body? integer bytes; 0 by default
---@field patience? number seconds that a peer has to send its request, and to take the response

---@class HttpServer
---@field url string ends in "/", and holds the token, so it must stay out of the evidence
---@field private options HttpServerOptions
---@field private prefix string
---@field private hosts table<string, true>
---@field private listener Listener
---@field package tasks table<Connection, Task>
---@field package count integer of connections
local HttpServer = {}
HttpServer.__index = HttpServer

---@param status integer
---@param message string
local function refuse(status, message)
  error(errors.new("script", message, { status = status, frames = {} }))
end

---@param connection Connection
---@return string
local function read_more(connection)
  return connection:read() or error(errors.new("cancelled", "the peer has gone"))
end

---@param connection Connection
---@return HttpHead head, string rest
local function read_head(connection)
  local received, finish = "", nil
  while not finish and #received <= LONGEST_HEAD do
    received = received .. read_more(connection)
    finish = select(2, received:find("\r\n\r\n", 1, true))
  end
  if not finish or finish > LONGEST_HEAD then
    refuse(431, "the request's head is too long")
  end
  local head = http_head.parse(received:sub(1, finish)) or refuse(400, "this is not HTTP")
  ---@cast head HttpHead
  return head, received:sub(finish + 1)
end

---@param head HttpHead
---@return table<string, string>
local function headers_of(head)
  local headers = {}
  for index = 1, #head, 2 do
    local name, value = head[index]:lower(), head[index + 1]
    headers[name] = headers[name] and headers[name] .. ", " .. value or value
  end
  return headers
end

---@param encoded string
---@return string
local function decode(encoded)
  return (encoded:gsub("%+", " "):gsub("%%(%x%x)", text.from_hex))
end

---@param encoded string
---@return table<string, string>
local function query_of(encoded)
  local query = {}
  for name, value in encoded:gmatch("([^&=]+)=?([^&]*)") do
    query[decode(name)] = decode(value)
  end
  return query
end

---A page from elsewhere can make a browser send requests here, but not with our Host and Origin.
---@private
---@param target string
---@param headers table<string, string>
function HttpServer:admit(target, headers)
  if not self.hosts[headers.host or ""] then
    refuse(403, "foreign Host")
  elseif headers.origin and headers.origin ~= "http://" .. headers.host then
    refuse(403, "foreign Origin")
  elseif not text.starts_with(target, self.prefix) then
    refuse(401, "the address lacks this run's token")
  end
end

---@private
---@param connection Connection
---@return ServedRequest
function HttpServer:read_request(connection)
  local timeout = errors.new("script", "the request came too slowly", { status = 408 })
  local _ <close> = task.scope(self.options.patience or PATIENCE_SECONDS, timeout)
  local head, rest = read_head(connection)
  local headers = headers_of(head)
  self:admit(head.target, headers)
  local length = tonumber(headers["content-length"]) or 0
  if headers["transfer-encoding"] then
    refuse(411, "a body needs a Content-Length")
  elseif length > (self.options.longest_body or 0) then
    refuse(413, "the request's body is too long")
  end
  local pieces, size = { rest }, #rest
  while size < length do
    pieces[#pieces + 1] = read_more(connection)
    size = size + #pieces[#pieces]
  end
  local path, query = head.target:match("^([^?]*)%??(.*)", #self.prefix)
  return {
    method = head.method,
    path = path,
    query = query_of(query),
    headers = headers,
    body = table.concat(pieces):sub(1, length),
  }
end

---@private
---@param connection Connection
---@return ServedResponse
function HttpServer:respond(connection)
  local went_well, outcome = xpcall(function()
    local request = self:read_request(connection)
    -- Whatever else comes must not pile up while the handler waits.
    local conversation = task.current()
    connection:listen(function() end, function()
      conversation:cancel()
    end)
    return self.options.serve(request) or refuse(404, "there is nothing here")
  end, errors.catch)
  if went_well then
    return outcome --[[@as ServedResponse]]
  end
  local failure = outcome --[[@as table]]
  if failure.kind == "cancelled" then
    error(failure)
  end
  return { status = failure.status or 500, body = secrets.hide(failure.message) .. "\n" }
end

---@package
---@param connection Connection
function HttpServer:converse(connection)
  local _ <close> = task.on_exit(function()
    connection:close()
    self.tasks[connection], self.count = nil, self.count - 1
  end)
  local response = self:respond(connection)
  local status, body = response.status or 200, response.body or ""
  local reason = http_head.reason(status)
  connection:write(RESPONSE_HEAD:format(status, reason, response.type or PLAIN_TEXT, #body) .. body)
  connection:finish()
  connection:listen(function() end)
  connection.changed:await(function()
    return connection.ended
  end, self.options.patience or PATIENCE_SECONDS)
end

---@param options HttpServerOptions
---@return HttpServer
function HttpServer.start(options)
  local self = setmetatable({ options = options, tasks = {}, count = 0 }, HttpServer)
  self.listener = socket.listen(function(connection)
    if self.count == MOST_CONNECTIONS then
      return connection:close()
    end
    self.count = self.count + 1
    self.tasks[connection] = task.spawn(self.converse, self, connection)
  end)
  local port = self.listener.port
  self.hosts = { ["127.0.0.1:" .. port] = true, ["localhost:" .. port] = true }
  self.prefix = "/" .. secrets.new_token() .. "/"
  self.url = "http://127.0.0.1:" .. port .. self.prefix
  return self
end

---Does not wait: what a peer has not taken yet is dropped.
function HttpServer:close()
  self.listener:close()
  for _, conversation in pairs(self.tasks) do
    conversation:cancel()
  end
end
HttpServer.__close = HttpServer.close

return HttpServer
