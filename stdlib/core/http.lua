-- One HTTP request as a blocking call.
local host = require "mcrun.host.http"
local system = require "mcrun.host.system"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"

local http = {}

---@class HttpRequest
---@field method string
---@field url string
---@field headers string[] "Name: value"
---@field body? string
---@field proxied? boolean it heeds the proxy variables; never for this machine

---@param request HttpRequest
---@param seconds number
---@return integer? status nil when the transport failed
---@return string body or what went wrong
---@return string? head
function http.send(request, seconds)
  local waiter = task.current()
  local status, body, head
  local _ <close> = host.send(request, function(...)
    status, body, head = ...
    waiter:wake()
  end)
  local deadline, left = system.now() + seconds, seconds
  while not body do
    if left <= 0 then
      return nil, "no reply within " .. text.duration(seconds)
    end
    task.park(left)
    left = body and 0 or deadline - system.now()
  end
  return status, body, head
end

return http
