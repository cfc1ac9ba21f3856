-- What a process printed: kept as lines to search, and as a file in the evidence.
local Stream = require "mcrun.core.stream"
local artifacts = require "mcrun.core.artifacts"
local text = require "mcrun.core.text"

local LONGEST_LINE = 1024 * 1024

---@class Output
---@field lines Stream of strings
---@field partial string the line that has no end yet
---@field private log? Log
local Output = {}
Output.__index = Output

---@param name string for its file
---@return Output
function Output.new(name)
  return setmetatable({ lines = Stream.new(), partial = "", log = artifacts.log(name) }, Output)
end

---@param bytes string
function Output:write(bytes)
  local pending = self.partial .. bytes
  local lines, start = self.lines, 1
  local newline = pending:find("\n", #self.partial + 1, true)
  while newline do
    lines:add(pending:sub(start, pending:byte(newline - 1) == 13 and newline - 2 or newline - 1))
    start = newline + 1
    newline = pending:find("\n", start, true)
  end
  if #pending - start > LONGEST_LINE then
    lines:add(pending:sub(start))
    start = #pending + 1
  end
  -- Whole lines only, so that a secret is never split between two writes.
  self.log:write(pending:sub(1, start - 1))
  self.partial = pending:sub(start)
end

function Output:close()
  self.log:write(self.partial)
  self.log:close()
end

---@param count? integer how many of the last lines; all without it
---@return string
function Output:text(count)
  local lines = self.lines:after(count and self.lines.last - count or 0)
  lines[#lines + 1] = self.partial
  return table.concat(lines, "\n")
end

---The end of it, for a failure to show.
---@return string?
function Output:tail()
  local tail = text.plain(self:text(20)):gsub("\n$", "")
  return tail ~= "" and tail or nil
end

return Output
