-- The Model Context Protocol for a server that has tools. Since 2026-07-28 every request names its
-- revision; the earlier revisions agree on one in `initialize`.
local errors = require "mcrun.core.errors"
local json = require "mcrun.core.json"
local system = require "mcrun.host.system"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"
local version = require "mcrun.version"

local CURRENT, NEWEST_WITH_HANDSHAKE, WITH_BATCHES = "2026-07-28", "2025-11-25", "2025-03-26"
local REVISIONS = { CURRENT, NEWEST_WITH_HANDSHAKE, "2025-06-18", WITH_BATCHES, "2024-11-05" }
local IS_KNOWN = {}
for _, revision in ipairs(REVISIONS) do
  IS_KNOWN[revision] = true
end

local META = "io.modelcontextprotocol/"
local SERVER_INFO = { name = "mcrun", version = version }
local CAPABILITIES = { tools = {} }
local FRESH_MILLISECONDS = 3600000

local PARSE_ERROR, INVALID_REQUEST, NO_SUCH_METHOD = -32700, -32600, -32601
local INVALID_PARAMS, INTERNAL_ERROR, UNSUPPORTED_REVISION = -32602, -32603, -32022

---Progress is sent no more often than this, and no less, since clients time out in silence.
local SHORTEST_GAP_SECONDS, LONGEST_GAP_SECONDS = 0.1, 5

---@alias Progress fun(message: string)

---@class McpService
---@field instructions string
---@field tools table[] as `tools/list` shows them
---@field call fun(name: string, arguments: table, progress: Progress): table? nil for an unknown tool

---@class McpProtocol
---@field package service McpService
---@field package send fun(message: table)
---@field package agreed? string the revision, after a handshake
---@field private pending table<string|integer, Task> by id
local Protocol = {}
Protocol.__index = Protocol

---@param code integer
---@param message string
---@param data? table
---@return nil, table problem
local function refusal(code, message, data)
  return nil, { code = code, message = text.valid(message), data = data }
end

---@param value any
---@return boolean
local function is_identifier(value)
  return type(value) == "string" or math.type(value) == "integer"
end

---@param self McpProtocol
---@param token any
---@return Progress, table? closer ends the reports
local function report_progress(self, token)
  if not is_identifier(token) then
    return function() end
  end
  local request, latest, count, is_news = task.current(), "working", 0, false
  local reporter = task.spawn(function()
    while true do
      local due = system.now() + LONGEST_GAP_SECONDS
      while not is_news and system.now() < due do
        task.park(due - system.now())
      end
      count, is_news = count + 1, false
      if not request.root.reason then
        local params = { progressToken = token, progress = count, message = latest }
        self.send { jsonrpc = "2.0", method = "notifications/progress", params = params }
      end
      task.sleep(SHORTEST_GAP_SECONDS)
    end
  end)
  local function progress(message)
    latest, is_news = text.printable(text.shorten(message, 200)), true
    reporter:wake()
  end
  return progress, task.on_exit(function()
    is_news = false
    reporter:cancel()
  end)
end

---Gives a result, or nil and an error.
---@alias McpMethod fun(protocol: McpProtocol, params: table, meta: table): table?, table?

---@type table<string, McpMethod>
local METHODS = {}

function METHODS.initialize(protocol, params)
  local wanted = params.protocolVersion
  protocol.agreed = IS_KNOWN[wanted] and wanted ~= CURRENT and wanted or NEWEST_WITH_HANDSHAKE
  return {
    protocolVersion = protocol.agreed,
    capabilities = CAPABILITIES,
    serverInfo = SERVER_INFO,
    instructions = protocol.service.instructions,
  }
end

function METHODS.ping()
  return {}
end

METHODS["server/discover"] = function(protocol)
  return {
    supportedVersions = REVISIONS,
    capabilities = CAPABILITIES,
    instructions = protocol.service.instructions,
  }
end

METHODS["tools/list"] = function(protocol, params)
  if params.cursor ~= nil and params.cursor ~= json.null then
    return refusal(INVALID_PARAMS, "the list of tools has one page, and no cursor")
  end
  return { tools = protocol.service.tools }
end

METHODS["tools/call"] = function(protocol, params, meta)
  local arguments = params.arguments ~= json.null and params.arguments or {}
  if type(params.name) ~= "string" or not json.is_object(arguments) then
    return refusal(INVALID_PARAMS, "a call has a tool's name, and an object of arguments")
  end
  local progress, _ <close> = report_progress(protocol, meta.progressToken)
  local result = protocol.service.call(params.name, arguments, progress)
  if not result then
    return refusal(INVALID_PARAMS, "there is no tool " .. text.shorten(params.name, 100))
  end
  return result
end

local NEEDS_NO_REVISION = { initialize = true, ping = true }
local CACHEABLE = { ["server/discover"] = true, ["tools/list"] = true }

---@private
---@param method string
---@param params any
---@return table? result, table? problem
function Protocol:serve(method, params)
  if not json.is_object(params) then
    return refusal(INVALID_PARAMS, "params is no object")
  end
  local meta = json.is_object(params._meta) and params._meta or {}
  local named = meta[META .. "protocolVersion"]
  local is_described = type(named) == "string"
    and json.is_object(meta[META .. "clientCapabilities"])
  if type(named) == "string" and not IS_KNOWN[named] then
    local data = { supported = REVISIONS, requested = named }
    return refusal(UNSUPPORTED_REVISION, "Unsupported protocol version", data)
  elseif not METHODS[method] then
    return refusal(NO_SUCH_METHOD, "there is no method " .. text.shorten(method, 100))
  elseif not is_described and (named or not self.agreed and not NEEDS_NO_REVISION[method]) then
    local message = "send initialize first, or %sprotocolVersion and %sclientCapabilities in _meta"
    return refusal(INVALID_PARAMS, message:format(META, META))
  end
  local result, problem = METHODS[method](self, params, meta)
  if result and named == CURRENT then
    result.resultType, result._meta = "complete", { [META .. "serverInfo"] = SERVER_INFO }
    if CACHEABLE[method] then
      result.ttlMs, result.cacheScope = FRESH_MILLISECONDS, "private"
    end
  end
  return result, problem
end

---@param id? string|integer
---@param result? table
---@param problem? table
---@return table
local function response(id, result, problem)
  return { jsonrpc = "2.0", id = id, result = result, error = problem }
end

---@private
---@param request table
---@param answer fun(response: table)
---@return Task
function Protocol:begin(request, answer)
  local id = request.id
  self.pending[id] = task.spawn(function()
    local went_well, result, problem =
      xpcall(self.serve, errors.catch, self, request.method, request.params or {})
    self.pending[id] = nil
    if went_well and not task.current().root.reason then
      answer(response(id, result, problem))
    elseif not task.current().root.reason then
      answer(response(id, refusal(INTERNAL_ERROR, "internal error: " .. tostring(result))))
    end
  end)
  return self.pending[id]
end

---@private
---@param message any
---@param answer fun(response: table)
---@return Task? serving
function Protocol:take(message, answer)
  message = json.is_object(message) and message or {}
  local id, method = message.id, message.method
  if method == nil and (message.result ~= nil or message.error ~= nil) then
    return nil
  elseif
    message.jsonrpc ~= "2.0"
    or type(method) ~= "string"
    or id ~= nil and not is_identifier(id)
  then
    local known_id = is_identifier(id) and id or nil
    answer(response(known_id, refusal(INVALID_REQUEST, "this is no JSON-RPC 2.0 request")))
  elseif id == nil then
    local is_cancellation = method == "notifications/cancelled" and json.is_object(message.params)
    local cancelled = is_cancellation and self.pending[message.params.requestId]
    if cancelled then
      cancelled:cancel()
    end
  elseif self.pending[id] then
    answer(response(id, refusal(INVALID_REQUEST, "a request with this id is still running")))
  else
    return self:begin(message, answer)
  end
end

---@private
---@param batch any[]
function Protocol:take_batch(batch)
  local responses, serving = {}, {}
  for _, message in ipairs(batch) do
    serving[#serving + 1] = self:take(message, function(one)
      responses[#responses + 1] = one
    end)
  end
  task.spawn(function()
    for _, request in ipairs(serving) do
      request:finish()
    end
    if responses[1] then
      self.send(responses)
    end
  end)
end

---Takes a line from the client. Requests are served side by side, in tasks of their own.
---@param line string
function Protocol:receive(line)
  if not line:find("%S") then
    return
  end
  local message, problem, position = json.parse(line)
  if position or not utf8.len(line) then
    self.send(response(nil, refusal(PARSE_ERROR, "not JSON: " .. (problem or "it is not UTF-8"))))
  elseif self.agreed == WITH_BATCHES and json.is_array(message) and message[1] then
    self:take_batch(message)
  else
    self:take(message, self.send)
  end
  -- What needs no waiting is answered in order, so a handshake counts for the next line.
  task.sleep(0)
end

---Ends the requests that are still running, without an answer.
function Protocol:close()
  for _, serving in pairs(self.pending) do
    serving:cancel()
  end
end

---@param service McpService
---@param send fun(message: table)
---@return McpProtocol
function Protocol.new(service, send)
  return setmetatable({ service = service, send = send, pending = {} }, Protocol)
end

return Protocol
