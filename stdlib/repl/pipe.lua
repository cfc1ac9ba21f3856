-- Standard input as plain lines: a pipe, a file, or a terminal that cannot be edited on.
local errors = require "mcrun.core.errors"
local task = require "mcrun.core.task"
local terminal = require "mcrun.host.terminal"

local LONGEST_LINE = 16 * 1024 * 1024

---Where a session's lines come from, and where its output goes.
---@class LineSource
---@field read fun(self: LineSource, prompt: string): string|false|nil a line, false for one that was given up, or nil at the end
---@field write fun(self: LineSource, lines: string)
---@field remember fun(self: LineSource, entry: string)
---@field close fun(self: LineSource)

---@class PipeSource: LineSource
---@field private out file*
---@field private shows_prompt boolean
---@field private buffer string
---@field private position integer
---@field private has_begun? boolean
local Pipe = {}
Pipe.__index = Pipe

---@return string bytes "" at the end
function Pipe.receive()
  local _ <close> = task.on_exit(terminal.cancel_read)
  return (task.await(terminal.read))
end

---@param out file*
---@param shows_prompt boolean
---@return PipeSource
function Pipe.new(out, shows_prompt)
  return setmetatable({ out = out, shows_prompt = shows_prompt, buffer = "", position = 1 }, Pipe)
end

---@private
---@return string?
function Pipe:next_line()
  local parts, size = {}, 0
  while size <= LONGEST_LINE do
    local newline = self.buffer:find("\n", self.position, true)
    parts[#parts + 1] = self.buffer:sub(self.position, newline and newline - 1)
    size = size + #parts[#parts]
    if newline then
      self.position = newline + 1
      return table.concat(parts)
    end
    self.out:flush()
    self.position = #self.buffer + 1
    self.buffer, self.position = Pipe.receive(), 1
    if self.buffer == "" then
      return size > 0 and table.concat(parts) or nil
    end
  end
  errors.raise("usage", "a line of the input is longer than 16 MB")
end

---@param prompt string
---@return string?
function Pipe:read(prompt)
  self.out:write(self.shows_prompt and prompt or "")
  local line = self:next_line()
  if line and not self.has_begun then
    self.has_begun, line = true, line:gsub("^\u{FEFF}", "")
    if line:find("^\xFF\xFE") or line:find("^\xFE\xFF") or line:find("^.?\0") then
      errors.raise("usage", "the input is UTF-16; send it as UTF-8")
    end
  end
  return line and line:sub(1, line:byte(-1) == ("\r"):byte() and -2 or -1)
end

---@param lines string
function Pipe:write(lines)
  self.out:write(lines)
  self.out:flush()
end

function Pipe.remember() end

function Pipe.close() end

return Pipe
