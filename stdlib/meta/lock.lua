---@meta mcrun.host.lock
local lock = {}

---@class Lock
---@field close fun(self: Lock) also its __close

---Claims a folder against other processes. The code is EAGAIN when one has it.
---@param folder string
---@return Lock? lock, string? problem, string? code
function lock.take(folder) end

return lock
