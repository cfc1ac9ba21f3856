-- What a process printed: kept as lines to search, and as a file in the evidence.
local PackedStream = require "mcrun.core.packed_stream"
local artifacts = require "mcrun.core.artifacts"
local secrets = require "mcrun.core.secrets"
local text = require "mcrun.core.text"

local SEARCHED_LINES, SHOWN_LINES, SHOWN_FRAMES, LONGEST_SHOWN = 500, 20, 4, 350

---@class OutputListener
---@field on_line fun(line: string)
---@field on_pause? fun()

---@class Output
---@field lines PackedStream a line of over 64 KB may be in pieces, and no pattern spans them
---@field partial string the line that has no end yet
---@field boring? string lines that hold this are left out of `tail`
---@field private log Log
---@field private listeners OutputListener[]
local Output = {}
Output.__index = Output

---@param name string for its file
---@param kept_bytes? integer in memory
---@return Output
function Output.new(name, kept_bytes)
  local self =
    { lines = PackedStream.new(nil, kept_bytes), partial = "", log = artifacts.log(name) }
  self.listeners = {}
  return setmetatable(self, Output)
end

---@param on_line fun(line: string) told every whole line from now on
---@param on_pause? fun() told when all that has come so far is whole lines, and has been told
---@return fun() stop
function Output:listen(on_line, on_pause)
  local listener = { on_line = on_line, on_pause = on_pause }
  table.insert(self.listeners, listener)
  return function()
    local others = {}
    for _, other in ipairs(self.listeners) do
      others[#others + 1] = other ~= listener and other or nil
    end
    self.listeners = others
  end
end

---@param bytes string
function Output:write(bytes)
  local lines, listeners = self.lines, self.listeners
  local store, first_new = lines.store, lines.last + 1
  local ended, partial = lines:write(bytes)
  self.partial = partial
  -- Whole lines only, so that a secret is never split between two writes.
  self.log:write(ended)
  for position = first_new, listeners[1] and lines.last or 0 do
    local line = store:line(position) --[[@as string]]
    for index = 1, #listeners do
      listeners[index].on_line(line)
    end
  end
  for _, listener in ipairs(listeners) do
    -- A prompt is no beginning of a line.
    if listener.on_pause and not partial:find("[^>%s]") then
      listener.on_pause()
    end
  end
end

function Output:close()
  self.log:write(self.partial)
  self.log:close()
end

---@return string text all that is kept
function Output:text()
  return (self.lines.store:text():gsub("\r\n", "\n"))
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
    if frames <= SHOWN_FRAMES + 1 and not (self.boring and text.contains(line, self.boring)) then
      lines[#lines + 1] = frames > SHOWN_FRAMES and "\t..." or line
    end
  end
  return lines[1] and table.concat(lines, "\n", math.max(1, #lines - SHOWN_LINES + 1))
end

return Output
