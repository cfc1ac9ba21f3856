-- Picks Java's stack traces out of a log, a line at a time and in bounded memory.
local re = require "mcrun.core.re"
local text = require "mcrun.core.text"

local LONGEST_LINE = 1000
local MOST_FRAMES, SHOWN_FRAMES, MOST_CAUSES = 100, 8, 8
---A message may go on for this many lines before its first frame.
local MOST_MESSAGE_LINES = 50

-- What a logger puts before a line: "[12:00:00] [Server thread/WARN] (Minecraft) [STDERR]: ".
local PREFIX = [=[^(?:\[[^]]*\]+:? ?|\([^)]*\):? )*+]=]
local CLASS = [[(?:[\w$]+\.)++[\w$]*]]
local THROWN = [[(?:Exception in thread ".*?" )?]]
local MESSAGE = [[(?:: ?(.*))?$]]

local FRAME = re.compile(PREFIX .. [[\s*at (\S+\(.*)]])
local CAUSE = re.compile(PREFIX .. [[\s*(Caused by|Suppressed): ([\w$.]+)]] .. MESSAGE)
local OMISSION = re.compile(PREFIX .. [[\s*\.\.\. \d+ (?:more|common frames)]])
local HEADER = re.compile(
  PREFIX .. THROWN .. "(" .. CLASS .. [[(?:Exception|Error|Throwable)[\w$]*)]] .. MESSAGE
)
-- Obfuscated classes have any name, and only the frames that follow give them away.
local ANY_HEADER = re.compile(PREFIX .. THROWN .. [[([\w$.]+)]] .. MESSAGE)

---@class Thrown
---@field type string
---@field message? string
---@field frames string[] without their "at"

---@alias Trace Thrown[] an exception, then its causes

---@class Traces
---@field lines_taken integer how many lines were part of a trace
---@field private on_trace fun(trace: Trace)
---@field private open? Trace
---@field private is_told? boolean whether `on_trace` has had the open one
---@field private frames string[] where the next frame goes
---@field private message_lines integer
---@field private previous string
local Traces = {}
Traces.__index = Traces

---@param on_trace fun(trace: Trace)
---@return Traces
function Traces.new(on_trace)
  return setmetatable({ on_trace = on_trace, previous = "", lines_taken = 0 }, Traces)
end

---@return boolean is_reading a trace that has not been handed over
function Traces:is_reading()
  return self.open ~= nil and not self.is_told
end

---Hands over the trace that is being read. Frames that still come are not taken for another.
function Traces:flush()
  if self:is_reading() then
    self.is_told = true
    self.on_trace(self.open)
  end
end

---@private
---@param class string
---@param message string|false|nil
function Traces:add_thrown(class, message)
  self.frames, self.message_lines = {}, 0
  -- The last cause says the most, so it is the middle of a long chain that goes.
  self.open[math.min(#self.open + 1, MOST_CAUSES)] =
    { type = class, message = message and text.valid(message) or nil, frames = self.frames }
end

---@private
---@param class string
---@param message string|false|nil
function Traces:begin(class, message)
  self:flush()
  self.open, self.is_told = {}, false
  self:add_thrown(class, message)
end

---@private
---@param line string
---@return boolean is_part of a trace
function Traces:take(line)
  local frame = text.contains(line, "at ") and re.match(line, FRAME)
  if frame then
    if not self.open then
      local class, message = re.match(self.previous, ANY_HEADER)
      self:begin(class or "stack trace", message or not class and self.previous)
    end
    self.frames[#self.frames + 1] = #self.frames < MOST_FRAMES and text.valid(frame) or nil
    return true
  end
  if self.open then
    local relation, class, message = re.match(line, CAUSE)
    if relation == "Caused by" then
      self:add_thrown(class --[[@as string]], message)
    elseif relation then
      self.frames, self.message_lines = {}, 0
    end
    if relation or OMISSION:find(line) then
      return true
    end
  end
  local class, message = re.captures(line, HEADER:find(line))
  if class then
    self:begin(class, message)
  end
  return class ~= nil
end

---@param line string
function Traces:read(line)
  line = text.plain(#line > LONGEST_LINE and line:sub(1, LONGEST_LINE) or line)
  if self:take(line) then
    self.lines_taken = self.lines_taken + 1
  elseif self.open then
    self.message_lines = self.message_lines + 1
    local is_next_entry = self.is_told or line:find("^%[")
    if self.frames[1] or is_next_entry or self.message_lines > MOST_MESSAGE_LINES then
      self:flush()
      self.open = nil
    end
  end
  self.previous = line
end

---@param thrown Thrown
---@return string
function Traces.headline(thrown)
  return thrown.message and thrown.type .. ": " .. thrown.message or thrown.type
end

---As Java prints it, with only the top of each stack.
---@param trace Trace
---@return string
function Traces.render(trace)
  local lines = {}
  for index, thrown in ipairs(trace) do
    lines[#lines + 1] = (index > 1 and "Caused by: " or "") .. Traces.headline(thrown)
    for depth = 1, math.min(#thrown.frames, SHOWN_FRAMES) do
      lines[#lines + 1] = "    at " .. thrown.frames[depth]
    end
    lines[#lines + 1] = #thrown.frames > SHOWN_FRAMES and "    ..." or nil
  end
  return table.concat(lines, "\n")
end

return Traces
