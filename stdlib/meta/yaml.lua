---@meta mcrun.host.yaml
local yaml = {}

---The first document. Every scalar is a string.
---@param text string
---@param makers? {plain: function, list: function} given each unquoted scalar, and each new list
---@return table|string|nil value, string? problem
function yaml.parse(text, makers) end

return yaml
