-- A console over a process's input and output.
--
-- Nothing in a log says which lines answer which command. So each command goes between two markers:
-- commands that change nothing and repeat a word of ours. Where the game can, the command also runs
-- under `execute store`, which tells success and result whatever its messages say.
local Entries = require "mcrun.drivers.console.entries"
local Turns = require "mcrun.core.turns"
local Window = require "mcrun.drivers.console.window"
local feedback = require "mcrun.drivers.feedback"
local log = require "mcrun.drivers.console.log"
local system = require "mcrun.host.system"
local text = require "mcrun.core.text"

local FIRST_ANSWER_SECONDS = 60
local FOLIA_SECONDS = 2
local RECENT_ENTRIES = 1000

---In every line that is only mcrun's business, and the name of its command storage.
local OURS = "mcrun:console"
local VANILLA_MARKER, BUKKIT_MARKER = "scoreboard players list ", "bukkit:help "

local STORE_SUCCESS = "execute store success storage " .. OURS .. " ok byte "
local STORE = STORE_SUCCESS .. "1 store result storage " .. OURS .. " result int 1 run "
local FORGET_STORED = STORE_SUCCESS .. "-1 run "
local READ_STORED = "data get storage " .. OURS

---@class StdinConsole: ConsoleChannel
---@field output Output
---@field private side Side
---@field private process Process
---@field private entries Entries
---@field private turns Turns
---@field private stop_listening fun()
---@field private tag string
---@field private marker string
---@field private asked integer the number of the last marker that was sent
---@field private answered integer
---@field private refused integer the number of the last marker that the server did not know
---@field private window? ConsoleWindow
---@field private opening integer the number of its first marker
---@field private storable table<string, true> commands that can run under `execute store`
---@field private recent Entry[] a ring
---@field private count integer of the entries so far
---@field private is_folia boolean
local Stdin = {}
Stdin.__index = Stdin

---@private
---@param entry Entry
function Stdin:take_own(entry)
  local message, window = entry.message, self.window
  local _, tag_end = message:find(self.tag, 1, true)
  local number = tag_end and math.tointeger(message:match("^%d+", tag_end + 1))
  if number and text.contains(message, self.tag .. number .. "<--") then
    self.refused = number
  elseif number and not text.contains(message, self.marker) then
    self.answered = number
    if entry.is_bare then
      local before = message:match("^(.-)" .. OURS)
      self.entries:learn_prefix((before:gsub("No help for $", ""):gsub("Player $", "")))
    end
    if window and number == self.opening then
      window.source = entry
    elseif window and number > self.opening then
      window.is_closed = true
    end
  elseif window then
    window:read_stored(message)
  end
end

---@private
---@param entry Entry
function Stdin:remember(entry)
  self.count = self.count + 1
  self.recent[self.count % RECENT_ENTRIES] = entry
end

---@private
---@param entry Entry
function Stdin:take(entry)
  local is_own = text.contains(entry.message, OURS) and not Window.is_bystander(entry.message)
  if is_own then
    self:take_own(entry)
  end
  if is_own or self.window and self.window:collect(entry) then
    if not entry.throwable then
      return
    end
    -- A trace that was printed bare, and only happened to follow.
    local headline, frames = entry.throwable:match("([^\n]*)\n?(.*)")
    entry = { time = entry.time, level = "ERROR", message = headline }
    entry.throwable = frames ~= "" and frames or nil
  end
  self:remember(entry)
  self.side:logged(entry)
end

---@private
---@return string command, integer number
function Stdin:next_marker()
  self.asked = self.asked + 1
  return self.marker .. self.tag .. self.asked, self.asked
end

---@private
---@param condition fun(): any
---@param seconds? number
---@return boolean held false if the server ended first, or the time is up
function Stdin:await(condition, seconds)
  local process = self.process
  process.changed:await(function()
    return condition() or process.code
  end, seconds)
  if process.code then
    self.entries:flush()
  end
  return condition() and true or false
end

---Runs commands between two markers.
---@private
---@param commands string[]
---@param how {is_quiet: boolean, before?: string}
---@return ConsoleWindow window, boolean is_whole
function Stdin:exchange(commands, how)
  return self.turns:take(function()
    local first, opening = self:next_marker()
    -- Folia hands a command to the thread of a region, which answers when it next ticks.
    local window = Window.new(how.is_quiet, self.is_folia and commands[#commands] or nil)
    self.window, self.opening = window, opening
    local lines =
      { (how.before or "") .. first, table.concat(commands, "\n"), (self:next_marker()) }
    self.process:write(table.concat(lines, "\n") .. "\n")
    local is_whole = self:await(function()
      return window.is_closed
    end)
    if window.awaited and feedback.outcome(commands[#commands], window.messages) == "unknown" then
      self:await(function()
        return not window.awaited
      end, FOLIA_SECONDS)
    end
    self.window = nil
    return window, is_whole
  end)
end

---The game quotes what stands before a syntax error, which must not be `execute store`.
---@param messages Message[]
---@param command string
local function hide_store(messages, command)
  local last = messages[#messages]
  local ending = command .. "<--[HERE]"
  if last and last.text:sub(-#ending) == ending then
    last.text = ending
  end
end

---@param command string
---@return Message[]? messages, Stored|string|nil stored_or_problem
function Stdin:run(command)
  local is_stored = self.storable[command:match("^%S*")]
  local window, is_whole = self:exchange(
    is_stored and { STORE .. command, READ_STORED } or { command },
    { is_quiet = false, before = is_stored and FORGET_STORED }
  )
  if window.is_cut then
    return nil, ("it printed more than %d lines"):format(Window.MOST_MESSAGES)
  elseif not is_whole and feedback.subject(command) ~= "stop" then
    return nil, "the server ended before it had answered"
  end
  hide_store(window.messages, command)
  return window.messages, window.stored
end

---@param commands string[]
---@return Message[]? messages, string? problem
function Stdin:ask(commands)
  local window, is_whole = self:exchange(commands, { is_quiet = true })
  if not is_whole then
    return nil, "the server ended before it had answered"
  end
  return window.messages
end

function Stdin:sync()
  local marker, number = self:next_marker()
  self.process:write(marker .. "\n")
  self:await(function()
    return self.answered >= number
  end)
end

---@param count integer
---@return table[] entries the last ones, since the server's start
function Stdin:tail(count)
  local entries = {}
  for position = math.max(self.count - math.min(count, RECENT_ENTRIES), 0) + 1, self.count do
    entries[#entries + 1] = log.shown(self.recent[position % RECENT_ENTRIES])
  end
  return entries
end

function Stdin:close()
  self.stop_listening()
end

---@private
function Stdin:follow()
  local earlier = Entries.new(function(entry)
    if not text.contains(entry.message, OURS) then
      self:remember(entry)
    end
  end)
  local lines = self.output.lines
  for _, line in ipairs(lines:after(lines.last - RECENT_ENTRIES)) do
    earlier:add(line)
  end
  earlier:flush()

  self.entries = Entries.new(function(entry)
    self:take(entry)
  end)
  self.output.boring = OURS
  self.stop_listening = self.output:listen(function(line)
    self.entries:add(line)
  end, function()
    self.entries:flush()
  end)
end

---Plugins often take over `scoreboard`, and Folia has none, so Bukkit is asked for help instead.
---@private
---@param loader? string
---@return string? problem
function Stdin:find_marker(loader)
  local markers = { VANILLA_MARKER, BUKKIT_MARKER }
  if loader == "paper" or loader == "folia" then
    markers = { BUKKIT_MARKER, VANILLA_MARKER }
  end
  for _, marker in ipairs(markers) do
    self.marker = marker
    local command, number = self:next_marker()
    self.process:write(command .. "\n")
    local is_answered = self:await(function()
      return self.answered == number or self.refused == number
    end, FIRST_ANSWER_SECONDS)
    if self.answered == number then
      return nil
    elseif self.process.code then
      return "it ended before its console answered"
    elseif not is_answered then
      local message = "its console did not answer '%s' within %d s; does its input reach the game?"
      return message:format(command, FIRST_ANSWER_SECONDS)
    end
  end
  return "its console knows neither vanilla's 'scoreboard' nor Bukkit's 'help'; use a probe"
end

---Storage came with 1.15. On Bukkit, `execute` would go past the plugins' commands and listeners.
---An unknown command stays as it is, so that the game refuses it in the usual words.
---@private
function Stdin:find_storable()
  local window = self:exchange(
    { FORGET_STORED .. self.marker .. OURS, READ_STORED, "help" },
    { is_quiet = true }
  )
  for _, message in ipairs(window.stored and window.messages or {}) do
    local name = message.text:match("^/(%S+)")
    if name and name ~= "stop" then
      self.storable[name] = true
    end
  end
end

---@param side Side
---@param options ConsoleOptions
---@param notes ConsoleNotes
---@return StdinConsole? console, string? problem
function Stdin.open(side, options, notes)
  local self = setmetatable({
    side = side,
    process = options.process,
    output = options.output,
    is_folia = options.loader == "folia",
    tag = ("%s-%s-"):format(OURS, text.to_hex(system.random_bytes(4))),
    asked = 0,
    opening = 0,
    answered = 0,
    refused = 0,
    count = 0,
    recent = {},
    storable = {},
    turns = Turns.new(),
  }, Stdin)
  side.log = side.log or log.new_stream()
  self:follow()
  if notes.marker then
    self.marker, self.storable = notes.marker, notes.storable
  else
    local problem = self:find_marker(options.loader)
    if problem then
      self:close()
      return nil, problem
    elseif self.marker == VANILLA_MARKER then
      self:find_storable()
    end
    notes.marker, notes.storable = self.marker, self.storable
  end
  self.is_bukkit = self.marker == BUKKIT_MARKER
  return self
end

return Stdin
