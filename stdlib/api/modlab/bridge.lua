-- The way from a scenario to the client's bridge.
local arguments = require "mcrun.core.arguments"
local calls = require "mcrun.game.calls"
local errors = require "mcrun.core.errors"
local json = require "mcrun.core.json"
local sides = require "mcrun.api.sides"

local bridge = {}

---@return Side
function bridge.side()
  local side = sides.find("client")
  if side.driver.name ~= "modlab" then
    local message = "this needs Mod Lab's bridge, and the client has the %s driver; "
      .. "name an identity file or a runtime manifest with --instance"
    errors.raise("unsupported", message, side.driver.name)
  end
  return side
end

---@param route "cmd"|"observe"|"action"
---@param name string
---@param params? table
---@return table data
function bridge.call(route, name, params)
  local body = { name = arguments.check(name, "string", "the name"), params = params }
  return calls.post(bridge.side(), "/bridge/" .. route, body)
end

---@param trace string
---@param sequence integer
---@return Shot
function bridge.keyframe(trace, sequence)
  local body = { name = "hud_keyframe", params = { trace_id = trace, sequence = sequence } }
  local request = { method = "POST", path = "/bridge/observe", keeps_picture = true }
  request.body = json.encode(body)
  return { png = calls.send(bridge.side(), request).png, rendered = false }
end

return bridge
