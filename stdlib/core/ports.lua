-- Free ports on loopback, for the programs that mcrun starts.
local errors = require "mcrun.core.errors"
local system = require "mcrun.host.system"

local ports = {}

---A port looks free until its program has started, so the system may offer it twice.
---@type table<integer, true>
local taken = {}

---@return integer
function ports.take()
  local port
  repeat
    port = errors.need("find a free port", system.free_port())
  until not taken[port]
  taken[port] = true
  return port
end

return ports
