---@meta mcrun.host.socket
local socket = {}

---@alias HostSocketEvents fun(event: "opened"|"received"|"ended", bytes_or_reason: string)

---@class HostSocket
---@field adopt fun(self: HostSocket, notify: HostSocketEvents) begins to read an accepted socket
---@field write fun(self: HostSocket, bytes: string)
---@field unsent fun(self: HostSocket): integer
---@field finish fun(self: HostSocket)
---@field close fun(self: HostSocket)

---@class HostListener
---@field close fun(self: HostListener)

---@param host string
---@param port integer
---@param notify HostSocketEvents
---@return HostSocket? socket, string? problem
function socket.connect(host, port, notify) end

---@param accepted fun(socket: HostSocket)
---@return HostListener? listener, integer|string port_or_problem
function socket.listen(accepted) end

return socket
