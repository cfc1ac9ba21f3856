-- HTTP to one probe.
local http = require "mcrun.core.http"
local reply = require "mcrun.game.reply"
local secrets = require "mcrun.core.secrets"
local url = require "mcrun.game.url"

local OWN_REQUEST_SECONDS = 15

---@class ProbeLink
---@field base string
---@field private headers string[]
---@field private body_headers string[]
local Link = {}
Link.__index = Link

---@param base string
---@param token string
---@return ProbeLink
function Link.new(base, token)
  secrets.add(token)
  local authorisation = "X-Mcdev-Token: " .. token
  return setmetatable({
    base = base:gsub("/+$", ""),
    headers = { authorisation },
    body_headers = { authorisation, "Content-Type: application/json" },
  }, Link)
end

---@param request Request
---@return Reply? reply, string? problem
function Link:send(request)
  local body = request.body or request.method == "POST" and "" or nil
  local status, text, head = http.send({
    method = request.method,
    url = self.base .. request.path,
    headers = body and self.body_headers or self.headers,
    body = body,
  }, request.timeout)
  if not status then
    return nil, text
  end
  return (reply.new(request, status, text, head))
end

---A request of mcrun's own, which stays off the timeline.
---@param path string
---@param seconds? number
---@return Reply? reply, string? problem
function Link:get(path, seconds)
  local timeout = seconds or OWN_REQUEST_SECONDS
  return self:send {
    side = self.base,
    method = "GET",
    path = path,
    route = url.route(path),
    timeout = timeout,
  }
end

return Link
