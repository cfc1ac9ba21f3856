---@meta mcrun.host.regex
local regex = {}

---@class Regex
local Regex = {}

---Like string.find. With `unfinished`, a match that more text could change does not count.
---@param subject string
---@param start? integer
---@param unfinished? boolean
---@return integer? first, integer last, string|false ...
function Regex:find(subject, start, unfinished) end

---@param pattern string
---@return Regex? regex, string? problem
function regex.compile(pattern) end

return regex
