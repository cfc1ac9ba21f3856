---@meta mcrun.host.yaml
local yaml = {}

---The first document. Every scalar is a string.
---@param text string
---@return table|string|nil value, string? problem
function yaml.parse(text) end

return yaml
