---@meta mcrun.host.system
local system = {}

---@return number seconds on a steady clock
function system.now() end

---@return string path
function system.binary() end

---@return string path
function system.temporary_folder() end

---@return table<string, string>
function system.environment() end

---@param count integer
---@return string
function system.random_bytes(count) end

---@return integer? port, string? problem
function system.free_port() end

---What a process, its descendants and the group that it leads hold in memory.
---@param pid integer
---@return integer? bytes, string? problem
function system.memory_of(pid) end

---@return string name, string release, string machine as in "Linux", "6.1.0" and "x86_64"
function system.uname() end

---@param file file*
---@return boolean
function system.is_terminal(file) end

return system
