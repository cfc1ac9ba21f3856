-- What a session shows: values, failures, and what the game says meanwhile.
local Attempt = require "mcrun.test.attempt"
local Locals = require "mcrun.repl.locals"
local describe_failures = require "mcrun.report.failure"
local secrets = require "mcrun.core.secrets"
local text = require "mcrun.core.text"

local RED, YELLOW, CYAN, DIM = 31, 33, 36, 2
local LONGEST_EVENT = 2000

---@class Display
---@field shows_game boolean its chat and log
---@field private source LineSource
---@field private is_interactive boolean
---@field private has_colour boolean
---@field private last_chat? Event
local Display = {}
Display.__index = Display

---@param source LineSource
---@param is_interactive boolean
---@param is_terminal boolean
---@return Display
function Display.new(source, is_interactive, is_terminal)
  local self = { source = source, is_interactive = is_interactive, shows_game = is_interactive }
  self.has_colour = is_terminal and (os.getenv("NO_COLOR") or "") == ""
  return setmetatable(self, Display)
end

---@param content string
---@param colour? integer
function Display:say(content, colour)
  content = text.printable(secrets.hide(content))
  local is_painted = colour and self.has_colour
  self.source:write((is_painted and ("\27[%dm%s\27[0m"):format(colour, content) or content) .. "\n")
end

---What is not a result stays out of a pipe's output.
---@param content string
---@param colour? integer
function Display:remark(content, colour)
  if self.is_interactive then
    self:say(content, colour or DIM)
  else
    io.stderr:write(text.printable(secrets.hide(content)), "\n")
  end
end

---@param failure Failure
---@param first_line? integer of the entry, in a pipe's input
function Display:failure(failure, first_line)
  local event = Attempt.describe(failure)
  if event.file == Locals.FILE then
    event.file, event.source = nil, nil
  end
  if event.callers and text.starts_with(event.callers, Locals.FILE) then
    event.callers = nil
  end
  local place = first_line and ("line %d: "):format(first_line) or ""
  local alone = { failures = { event }, context = {} } ---@type any
  self:remark(place .. describe_failures(alone), RED)
end

---By kind of event: the text and its colour.
---@type table<string, fun(event: Event): string, integer>
local REMARKS = {
  starting = function(event)
    return ("starting the %s"):format(event.side), DIM
  end,
  ready = function(event)
    local what = event.player and "joined as " .. event.player or "is ready"
    return ("%s %s"):format(event.side, what), DIM
  end,
  kick = function(event)
    return ("%s was disconnected: %s"):format(event.side, event.message), YELLOW
  end,
  death = function(event)
    return ("%s died: %s"):format(event.side, event.message), YELLOW
  end,
  note = function(event)
    return event.message, YELLOW
  end,
  question = function(event)
    return event.text .. (event.choices and "\n" .. text.indent(event.choices, "  - ") or ""),
      YELLOW
  end,
}
REMARKS.problem = REMARKS.note

---@private
---@param event Event
function Display:game_line(event)
  local last = self.last_chat
  if event.kind == "chat" then
    -- Every player hears a broadcast, which is shown for the first of them.
    if last and last.text == event.text and last.side ~= event.side then
      return
    end
    self.last_chat = event
  end
  local line = ("[%s %s] %s"):format(
    event.side,
    event.kind,
    text.shorten(event.text, LONGEST_EVENT)
  )
  self:say(line, event.kind == "chat" and CYAN or DIM)
end

---@param event Event
function Display:event(event)
  if event.kind == "print" then
    self:say(event.text)
  elseif (event.kind == "chat" or event.kind == "log") and self.shows_game then
    self:game_line(event)
  elseif REMARKS[event.kind] then
    self:remark(REMARKS[event.kind](event))
  end
end

return Display
