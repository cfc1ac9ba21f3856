---@meta cjson
local cjson = {}

---@param value any
---@return string
function cjson.encode(value) end

---@param text string
---@return any
function cjson.decode(text) end

---A copy of the module with settings of its own.
---@return table
function cjson.new() end

return cjson
