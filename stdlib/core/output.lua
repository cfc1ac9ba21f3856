-- What a process printed: kept as lines to search, and as a file in the evidence.
local Stream = require "mcrun.core.stream"
local artifacts = require "mcrun.core.artifacts"
local text = require "mcrun.core.text"

local LONGEST_LINE = 1024 * 1024
local SEARCHED_LINES, SHOWN_LINES, SHOWN_FRAMES, LONGEST_SHOWN = 500, 20, 4, 350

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

---The end of it, for a failure to show. Long stack traces are folded, or they would hide the cause.
---@return string?
function Output:tail()
  local lines, frames = {}, 0
  for line in text.plain(self:text(SEARCHED_LINES)):gmatch("[^\n]+") do
    frames = line:find("^%s+at ") and frames + 1 or 0
    if frames <= SHOWN_FRAMES + 1 then
      lines[#lines + 1] = frames > SHOWN_FRAMES and "\t..." or text.shorten(line, LONGEST_SHOWN)
    end
  end
  return lines[1] and table.concat(lines, "\n", math.max(1, #lines - SHOWN_LINES + 1))
end

return Output
