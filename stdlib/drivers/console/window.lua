-- What is logged between two markers, and which of it answers the commands between them.
local feedback = require "mcrun.drivers.feedback"
local re = require "mcrun.core.re"
local vanilla = require "mcrun.host.vanilla"
local wording = require "mcrun.drivers.wording"

---What players and operators say and do, which the thread that runs commands logs as well.
local BYSTANDER = re.compile [=[(?x)
  ^(?: \[Not\ Secure\]\  | <[^>]{1,64}>\  | \[(?:Server|Rcon|@)\]\  | \[[.\w]{1,17}:\ .*\]$
     | \S+\ (?:(?:joined|left)\ the\ game$ | lost\ connection:\  | issued\ server\ command:\ ) )
]=]

---@class ConsoleWindow
---@field messages Message[]
---@field stored? Stored
---@field is_cut? boolean there were too many messages
---@field awaited? string the command whose feedback may still come after the second marker
---@field source? Entry the first marker's, which feedback resembles; set when it has come
---@field is_closed? boolean the second has come
---@field private is_quiet boolean the commands are mcrun's own, so their feedback is not logged
---@field private last? Entry the one that the last message came from
---@field private is_last_hidden? boolean
local Window = { MOST_MESSAGES = 100000 }
Window.__index = Window

---@param is_quiet boolean
---@param late_command? string one whose feedback another thread may give later
---@return ConsoleWindow
function Window.new(is_quiet, late_command)
  local subject = late_command and feedback.subject(late_command)
  local awaited = subject and wording.has_success(subject) and subject or nil
  return setmetatable({ messages = {}, is_quiet = is_quiet, awaited = awaited }, Window)
end

---@param message string
---@return boolean
function Window.is_bystander(message)
  return BYSTANDER:find(message) ~= nil
end

---@private
---@param entry Entry
---@return boolean
function Window:is_feedback(entry)
  local source, message = self.source, entry.message
  if not source or self.is_closed and not self.awaited then
    return false
  elseif self.is_closed then
    return not Window.is_bystander(message) and wording.recognise(message, self.awaited) ~= nil
  elseif entry.follows and not source.follows then
    return entry.follows == self.last
  elseif entry.thread ~= source.thread or Window.is_bystander(message) then
    return false
  elseif entry.level == source.level then
    return entry.logger == source.logger
  end
  -- Bukkit reports a command that threw in the log alone.
  return entry.throwable ~= nil and wording.recognise(message) ~= nil
end

---A mod's line can fall between the markers too, and must not vanish from the log.
---@param message string
---@return boolean
local function is_vanillas(message)
  return (message:find("^/%S") or message:find("%[HERE%]$") or wording.recognise(message)) ~= nil
end

---@param entry Entry
---@return boolean is_hidden from the log
function Window:collect(entry)
  if not self:is_feedback(entry) then
    return false
  end
  if #self.messages < Window.MOST_MESSAGES then
    table.insert(self.messages, { text = entry.message, is_red = entry.is_red })
  else
    self.is_cut = true
  end
  local goes_on = entry.follows ~= nil and entry.follows == self.last
  self.is_last_hidden = self.is_quiet
    and (goes_on and self.is_last_hidden or is_vanillas(entry.message))
  self.last = entry.follows or entry
  self.awaited = not self.is_closed and self.awaited or nil
  return self.is_last_hidden
end

---Takes the line that shows mcrun's command storage, where `ok` is -1 until a command has run.
---@param message string
function Window:read_stored(message)
  local stored = self.source
    and not self.is_closed
    and vanilla.parse_snbt(message:match("{.*}") or "")
  if type(stored) ~= "table" or not stored.ok then
    return
  elseif stored.ok == -1 then
    self.stored = { result = 0 }
  else
    self.stored = { success = stored.ok == 1, result = stored.result }
  end
end

return Window
