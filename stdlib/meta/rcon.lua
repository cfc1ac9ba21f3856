---@meta mcrun.host.rcon
local rcon = { LONGEST_REQUEST = 0 }

---runtime/io/rcon.h explains the events.
---@class HostRcon
---@field send fun(self: HostRcon, command: string) only after "ready" or "replied"
---@field close fun(self: HostRcon)

---@param host string
---@param port integer
---@param password string
---@param notify fun(event: "ready"|"replied"|"ended", reply: string, why?: string)
---@return HostRcon? session, string? problem
function rcon.open(host, port, password, notify) end

return rcon
