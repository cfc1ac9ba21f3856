---@meta mcrun.host.bundle
local bundle = {}

---@param bytes string
---@return string
function bundle.base64(bytes) end

---@param text string
---@return string? bytes nil if it is not base64
function bundle.from_base64(text) end

---Fast rather than small.
---@param bytes string
---@return string
function bundle.gzip(bytes) end

---@param name string a file that is not Lua, relative to stdlib/
---@return string content
function bundle.embedded(name) end

return bundle
