---@meta mcrun.host.websocket
local websocket = {}

---runtime/io/websocket_codec.h explains the events and the limits.
---@class HostWebSocket
---@field send fun(self: HostWebSocket, text: string): boolean false unless it is open
---@field close fun(self: HostWebSocket)

---@param host string
---@param port integer
---@param path string
---@param bearer? string
---@param notify fun(event: "opened"|"text"|"binary"|"ended", bytes: string)
---@return HostWebSocket? session, string? problem
function websocket.open(host, port, path, bearer, notify) end

return websocket
