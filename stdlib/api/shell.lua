-- os.execute and io.popen as Lua defines them, but supervised, and without blocking the loop.
local arguments = require "mcrun.core.arguments"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local platform = require "mcrun.core.platform"
local processes = require "mcrun.api.processes"
local timeline = require "mcrun.core.timeline"

local shell = {}

local MEGABYTE = 1024 * 1024
local MOST_SHOWN, MOST_UNREAD = MEGABYTE, 64 * MEGABYTE

---Collects output, and keeps only its end if there is too much.
---@return fun(bytes: string) add, fun(): string? text
local function tail_keeper()
  local pieces, size, is_cut = {}, 0, false
  local function add(bytes)
    pieces[#pieces + 1], size = bytes, size + #bytes
    if size > 2 * MOST_SHOWN then
      -- From the start of a line, so that no half of a secret stays.
      local kept = table.concat(pieces):sub(-MOST_SHOWN):gsub("^[^\n]*\n?", "")
      pieces, size, is_cut = { kept }, #kept, true
    end
  end
  return add,
    function()
      return pieces[1]
        and (is_cut and "[earlier output is left out]\n" or "") .. table.concat(pieces)
    end
end

---@param line string
---@param on_output? fun(bytes: string) without it, the output is printed
---@return Process
local function start(line, on_output)
  local keep, kept = tail_keeper()
  local command = platform.shell(arguments.check(line, "string", "the command"))
  local process = processes.start {
    command = command,
    name = files.stem_of(command[1]),
    inherit_stderr = on_output ~= nil,
    on_output = on_output or keep,
    on_exit = function()
      local printed = kept()
      if printed then
        timeline.emit {
          kind = "print",
          text = platform.plain_lines(printed):gsub("\n$", ""),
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
---@field package arrived_bytes integer
---@field package is_flooded? boolean
---@field package position integer of the next byte to read
local Pipe = { __name = "pipe" }
Pipe.__index = Pipe

---Waits until `finish_of` finds where the next piece ends, or the process has ended.
---@package
---@param finish_of? fun(): integer? without it, the piece is all that is left
---@return string
function Pipe:take(finish_of)
  local finish = finish_of and finish_of()
  while not finish and (self.arrived[1] or not self.process.code or self.is_flooded) do
    if self.is_flooded then
      local message = "the command printed more than %d MB that was not read yet; use spawn{}"
      errors.raise("script", message, MOST_UNREAD // MEGABYTE)
    end
    self.process.changed:await(function()
      return finish_of and self.arrived[1] or self.process.code or self.is_flooded
    end)
    self.buffer = platform.plain_lines(self.buffer:sub(self.position) .. table.concat(self.arrived))
    self.position, self.arrived, self.arrived_bytes = 1, {}, 0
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
  local pipe = setmetatable({ arrived = {}, buffer = "", position = 1, arrived_bytes = 0 }, Pipe)
  if mode == "w" then
    pipe.process = start(line)
  else
    pipe.process = start(line, function(bytes)
      local unread = #pipe.buffer - pipe.position + pipe.arrived_bytes
      pipe.is_flooded = pipe.is_flooded or unread > MOST_UNREAD
      if not pipe.is_flooded then
        table.insert(pipe.arrived, bytes)
        pipe.arrived_bytes = pipe.arrived_bytes + #bytes
      end
    end)
    pipe.process:end_input()
  end
  return pipe
end

return shell
