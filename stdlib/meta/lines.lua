---@meta mcrun.host.lines
local lines = {}

---Numbered from 1 for ever. `first` and `last` are the numbers of those that it still holds.
---@class HostLines
---@field record fun(self: HostLines, number: integer): string? as it was added
---@field line fun(self: HostLines, number: integer): string? without its line break
---@field text fun(self: HostLines): string all that it holds
---@field clear fun(self: HostLines)
local HostLines = {}

---@param bytes string any piece of a text
---@return string ended the lines that this piece completed
---@return string open the line that has no end yet
---@return integer first, integer last
function HostLines:write(bytes) end

---@param record string counts as one line, whatever it holds
---@return integer first, integer last
function HostLines:add(record) end

---@param limit integer bytes, past which the oldest are let go
---@return HostLines
function lines.new(limit) end

return lines
