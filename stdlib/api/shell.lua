-- os.execute and io.popen as Lua defines them, but supervised, and without blocking the loop.
local arguments = require "mcrun.core.arguments"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local platform = require "mcrun.core.platform"
local processes = require "mcrun.api.processes"
local timeline = require "mcrun.core.timeline"

local shell = {}

---@param line string
---@param on_output? fun(bytes: string) without it, the output is printed
---@return Process
local function start(line, on_output)
  local printed = {}
  local command = platform.shell(arguments.check(line, "string", "the command"))
  local process = processes.start {
    command = command,
    name = files.stem_of(command[1]),
    inherit_stderr = on_output ~= nil,
    on_output = on_output or function(bytes)
      printed[#printed + 1] = bytes
    end,
    on_exit = function()
      if printed[1] then
        timeline.emit {
          kind = "print",
          text = platform.plain_lines(table.concat(printed)):gsub("\n$", ""),
        }
      end
    end,
  }
  local started, problem = process:started()
  return started and process or error(errors.new("script", tostring(problem)))
end

---@param process Process
---@return true? succeeded, "exit"|"signal" how, integer number
local function outcome(process)
  local code = process:wait() --[[@as integer]]
  return code == 0 or nil, process.signal and "signal" or "exit", process.signal or code
end

---@param line? string
---@return true? succeeded, string? how, integer? number
function shell.execute(line)
  if line == nil then
    return true
  end
  local process = start(line)
  process:end_input()
  return outcome(process)
end

---@class Pipe
---@field package process Process
---@field package arrived string[] not yet in `buffer`
---@field package buffer string
---@field package position integer of the next byte to read
local Pipe = { __name = "pipe" }
Pipe.__index = Pipe

---Waits until `finish_of` finds where the next piece ends, or the process has ended.
---@package
---@param finish_of? fun(): integer? without it, the piece is all that is left
---@return string
function Pipe:take(finish_of)
  local finish = finish_of and finish_of()
  while not finish and (self.arrived[1] or not self.process.code) do
    self.process.changed:await(function()
      return finish_of and self.arrived[1] or self.process.code
    end)
    self.buffer = platform.plain_lines(self.buffer:sub(self.position) .. table.concat(self.arrived))
    self.position, self.arrived = 1, {}
    finish = finish_of and finish_of()
  end
  local piece = self.buffer:sub(self.position, finish)
  self.position = self.position + #piece
  return piece
end

---@package
---@param format string|integer
---@return string|number|nil
function Pipe:read_one(format)
  local letter = type(format) == "string" and format:match("^%*?([alLn])")
  if letter == "a" then
    return self:take()
  end
  local piece = self:take(function()
    if letter then
      return (self.buffer:find("\n", self.position, true))
    end
    local finish = self.position + format - 1
    return finish <= #self.buffer and finish or nil
  end)
  if piece == "" then
    return nil
  elseif letter == "n" then
    return tonumber(piece)
  end
  return letter == "l" and piece:gsub("\n$", "") or piece
end

---@param ... string|integer formats, as for file:read; "n" takes a whole line
---@return string|number|nil ...
function Pipe:read(...)
  local values = ... and table.pack(...) or table.pack("l")
  for index = 1, values.n do
    values[index] = self:read_one(values[index])
  end
  return table.unpack(values, 1, values.n)
end

---@param format? string|integer
---@return fun(): string|number|nil
function Pipe:lines(format)
  return function()
    return self:read_one(format or "l")
  end
end

---@param ... string|number
---@return Pipe
function Pipe:write(...)
  self.process:write(table.concat { ... })
  return self
end

---@return Pipe
function Pipe:flush()
  return self
end

---@return true? succeeded, string how, integer number
function Pipe:close()
  self.process:end_input()
  return outcome(self.process)
end
Pipe.__close = Pipe.close

---@param line string
---@param mode? "r"|"w"
---@return Pipe
function shell.popen(line, mode)
  local pipe = setmetatable({ arrived = {}, buffer = "", position = 1 }, Pipe)
  if mode == "w" then
    pipe.process = start(line)
  else
    pipe.process = start(line, function(bytes)
      table.insert(pipe.arrived, bytes)
    end)
    pipe.process:end_input()
  end
  return pipe
end

return shell
