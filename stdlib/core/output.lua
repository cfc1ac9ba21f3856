-- What a process printed: kept as lines to search, and as a file in the evidence.
local Stream = require "mcrun.core.stream"
local artifacts = require "mcrun.core.artifacts"
local secrets = require "mcrun.core.secrets"
local text = require "mcrun.core.text"

---A longer line is kept in pieces, and a pattern does not match across them.
local LONGEST_LINE = 64 * 1024
local KEPT_BYTES = 256 * 1024 * 1024
local SEARCHED_LINES, SHOWN_LINES, SHOWN_FRAMES, LONGEST_SHOWN = 500, 20, 4, 350

---@class Output
---@field lines Stream of strings
---@field partial string the line that has no end yet
---@field private unended table<integer, true> positions of the pieces of long lines
---@field private size integer of the lines that are kept, or more
---@field private log Log
---@field private listeners fun(line: string)[]
local Output = {}
Output.__index = Output

---@param name string for its file
---@return Output
function Output.new(name)
  local self =
    { lines = Stream.new(), partial = "", unended = {}, size = 0, log = artifacts.log(name) }
  self.listeners = {}
  return setmetatable(self, Output)
end

---@param listener fun(line: string) told every whole line from now on
function Output:listen(listener)
  table.insert(self.listeners, listener)
end

---@param bytes string
function Output:write(bytes)
  local pending = self.partial .. bytes
  local lines, start = self.lines, 1
  local newline = pending:find("\n", #self.partial + 1, true)
  while newline do
    lines:add(pending:sub(start, pending:byte(newline - 1) == 13 and newline - 2 or newline - 1))
    for _, listener in ipairs(self.listeners) do
      listener(lines.items[lines.last])
    end
    start = newline + 1
    newline = pending:find("\n", start, true)
  end
  if #pending - start > LONGEST_LINE then
    lines:add(pending:sub(start))
    self.unended[lines.last], start = true, #pending + 1
  end
  self.size = self.size + #bytes
  while self.size > KEPT_BYTES and lines.first <= lines.last do
    self.unended[lines.first] = nil
    self.size = self.size - #lines:drop_oldest() - 1
  end
  self.size = lines.first <= lines.last and self.size or 0
  -- Whole lines only, so that a secret is never split between two writes.
  self.log:write(pending:sub(1, start - 1))
  self.partial = pending:sub(start)
end

function Output:close()
  self.log:write(self.partial)
  self.log:close()
end

---@return string text all that is kept
function Output:text()
  local parts, lines = {}, self.lines
  for position = lines.first, lines.last do
    parts[#parts + 1] = lines.items[position]
    parts[#parts + 1] = not self.unended[position] and "\n" or nil
  end
  return table.concat(parts) .. self.partial
end

---The end of it, for a failure to show. Long stack traces are folded, or they would hide the cause.
---@return string?
function Output:tail()
  local lines, frames = {}, 0
  local last = self.lines:after(self.lines.last - SEARCHED_LINES)
  last[#last + 1] = self.partial ~= "" and self.partial or nil
  for _, whole in ipairs(last) do
    local line = text.plain(text.shorten(secrets.hide(whole), LONGEST_SHOWN))
    frames = line:find("^%s+at ") and frames + 1 or 0
    if frames <= SHOWN_FRAMES + 1 then
      lines[#lines + 1] = frames > SHOWN_FRAMES and "\t..." or line
    end
  end
  return lines[1] and table.concat(lines, "\n", math.max(1, #lines - SHOWN_LINES + 1))
end

return Output
