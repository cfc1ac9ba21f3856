---@meta mcrun.host.json
local json = {}

---@type lightuserdata
json.null = nil

---@param text string
---@param as_written? boolean take comments and trailing commas, and remember the order of keys
---@return any value, string? problem, integer? position
function json.parse(text, as_written) end

---@param value any
---@param pretty? boolean
---@return string
function json.encode(value, pretty) end

---Each value on a line of its own, with its keys in any order.
---@param values any[]
---@return string
function json.lines(values) end

---Marks a table as an array, which matters while it is empty.
---@generic T
---@param list? T[]
---@return T[]
function json.array(list) end

---@param value any
---@return boolean
function json.is_array(value) end

return json
