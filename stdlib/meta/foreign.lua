---@meta mcrun.host.foreign
local foreign = {}

---Counts the sockets that listen on a port: all, those on 127.0.0.1, and those of `pid`.
---@param port integer
---@param pid integer
---@return {all: integer, on_localhost: integer, owned: integer}? counts, string? problem
function foreign.listeners(port, pid) end

---@param pid integer
---@return {started_at: number, resident: integer}? process in seconds since 1970, and in bytes
---@return string? problem
function foreign.describe(pid) end

---@param pid integer
---@return string? words of its command line, each ended by a zero byte
---@return string? problem
function foreign.command(pid) end

return foreign
