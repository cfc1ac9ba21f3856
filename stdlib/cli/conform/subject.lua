-- A side as the contract sees it: what it declares, and requests whose replies must fit the spec.
local Side = require "mcrun.game.side"
local calls = require "mcrun.game.calls"
local checks = require "mcrun.test.checks"
local errors = require "mcrun.core.errors"
local json = require "mcrun.core.json"
local reply = require "mcrun.game.reply"
local spec = require "mcrun.cli.conform.spec"
local text = require "mcrun.core.text"
local url = require "mcrun.game.url"

---The mod declares only its actions. One of these that a build of it lacks is "not declared".
local MOD_ROUTES = {
  both = "/mods /log/tail /command /entity/list /block/sign /block/command-block ",
  server = [[/world/block /world/break /world/mine /items /recipe /craft /loot /item /player/state
    /run/dump]],
  client = [[/connect /world/singleplayer /world/leave /ui/snapshot /ui/click /ui/hover
    /ui/hover_slot /ui/close /player/inventory /item/mainhand /chat/send /chat/tail /player/use
    /player/use_item /player/break /player/mine /screenshot /block/sign/edit /quit]],
}

---@class Subject
---@field side Side
---@field kind "server"|"client"
---@field status table what /status said at the beginning
---@field is_mod boolean the mcdev_probe mod, which lists no routes and has known differences
---@field declared table<string, true>
---@field failed table<string, true> routes that other checks cannot rely on
---@field differences string[] the known ones that the running check has met
---@field takes_malformed? boolean so a malformed request might do anything
local Subject = {}
Subject.__index = Subject

---@param list any
---@return any[]
local function list_or_none(list)
  return type(list) == "table" and list or {}
end

---@param side Side
---@param status table
---@param kind string
---@return any[] paths
local function declared_by(side, status, kind)
  if status.routes or side.driver.routes then
    return status.routes and list_or_none(status.routes) or text.sorted_keys(side.driver.routes)
  end
  local paths = {}
  for path in (MOD_ROUTES.both .. MOD_ROUTES[kind]):gmatch("%S+") do
    paths[#paths + 1] = path
  end
  for _, action in ipairs(list_or_none(status.actions)) do
    paths[#paths + 1] = "/action/" .. tostring(action)
  end
  return paths
end

---@param side Side
---@return Subject
function Subject.new(side)
  local self = setmetatable({ side = side, failed = {}, differences = {} }, Subject)
  -- What is wrong with the reply is for the check of /status to say.
  self.status = list_or_none(self:send("GET", "/status").data)
  local is_client = side.id == "client" or side.id ~= "server" and self.status.side == "client"
  self.kind = is_client and "client" or "server"
  self.is_mod = side.polled == true and not self.status.routes
  self.declared = { ["/status"] = true }
  for _, path in ipairs(declared_by(side, self.status, self.kind)) do
    self.declared[tostring(path)] = true
  end
  return self
end

---Ends the check without a result.
---@param format string
---@param ... any
function Subject.cannot_check(format, ...)
  errors.raise("skip", format, ...)
end

---Whether other checks may rely on a route.
---@param path string
---@return boolean
function Subject:has(path)
  return self.declared[path] and not self.failed[path] or false
end

---@param ... string routes
function Subject:need(...)
  for _, path in ipairs { ... } do
    if not self:has(path) then
      local why = self.failed[path] and "which failed" or "which is not declared"
      Subject.cannot_check("needs %s of the %s, %s", path, self.side.id, why)
    end
  end
end

---@package
---@param method string
---@param path string
---@param input? table|string the query or the body
---@return Reply
function Subject:send(method, path, input)
  local is_get = method == "GET"
  return self.side:request {
    side = self.side.id,
    method = method,
    path = url.target(path, is_get and input --[[@as table]] or nil),
    route = path,
    body = not is_get and (type(input) == "string" and input or json.encode(input or {})) or nil,
    timeout = Side.DEFAULT_TIMEOUT,
  }
end

---@param answer Reply
---@param format string
---@param ... any
function Subject.reject(answer, format, ...)
  local sent = answer.request.body and " with " .. answer.request.body or ""
  local message = ("%s%s: %s"):format(reply.label(answer.request), sent, format:format(...))
  -- Not a failed assertion, which a wait would try again.
  error(errors.new("script", message))
end

---Any reply that fits the spec.
---@param path string
---@param input? table|string
---@param method? string by default the route's usual one
---@return Reply
function Subject:ask(path, input, method)
  local operation = method and spec.paths[path][method] or assert(spec.operation(path, self.kind))
  local answer = self:send(operation.method, path, input)
  if calls.lacks_route(answer) and self.is_mod then
    self.declared[path] = nil
    Subject.cannot_check("needs %s of the %s, which is not declared", path, self.side.id)
  elseif calls.lacks_route(answer) and answer.status == 404 then
    Subject.reject(answer, "the route is declared, but not served")
  elseif answer.json == nil then
    Subject.reject(answer, "the reply is not JSON: %s", answer)
  end
  local schema = answer.status == 200 and operation.success or spec.failure
  local problem = spec.violation(answer.json, schema, "reply")
  if problem then
    Subject.reject(answer, "outside openapi.yaml: %s", problem)
  end
  checks.held()
  return answer
end

---The data of a request that must succeed. A route may say of one request that it cannot tell.
---@param path string
---@param input? table
---@param method? string
---@return table
function Subject:call(path, input, method)
  local answer = self:ask(path, input, method)
  if answer.status == 501 and next(input or {}) then
    Subject.cannot_check("%s", reply.error_of(answer).message)
  elseif answer.status ~= 200 then
    Subject.reject(answer, "expected 200, got %s", answer)
  end
  return answer.data
end

---@param status integer
---@param path string
---@param input? table|string
function Subject:refuses(status, path, input)
  local answer = self:ask(path, input)
  if answer.status ~= status then
    Subject.reject(answer, "expected %d, got %s", status, answer)
  end
end

---Runs a part of a check that the mcdev_probe mod is known to fail.
---@param difference string what the mod does instead
---@param body function
function Subject:except_in_mod(difference, body)
  local _, failure = xpcall(body, errors.catch)
  if failure and (failure.fatal or not self.is_mod) then
    error(failure)
  end
  self.differences[#self.differences + 1] = failure and difference or nil
end

return Subject
