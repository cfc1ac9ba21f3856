-- Messages between the MCP server and the mcrun that holds its game: a marked line of JSON each.
local json = require "mcrun.core.json"

local channel = {}

local MARK = "\30"

---@param message table
---@return string bytes on a line of their own, whatever was printed before
function channel.encode(message)
  return "\n" .. MARK .. json.encode(message) .. "\n"
end

---@param on_message fun(message: table)
---@param on_other fun(line: string) told of the other lines that are not empty
---@return fun(bytes: string)
function channel.reader(on_message, on_other)
  local parts = {}
  return function(bytes)
    for part, line_break in bytes:gmatch("([^\n]*)(\n?)") do
      parts[#parts + 1] = part
      if line_break ~= "" then
        local line = table.concat(parts)
        local message = line:sub(1, 1) == MARK and json.parse(line:sub(2))
        parts = {}
        if json.is_object(message) then
          on_message(message)
        elseif line ~= "" then
          on_other(line)
        end
      end
    end
  end
end

return channel
