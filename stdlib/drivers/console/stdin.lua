-- A console over a process's input and output.
--
-- Nothing in a log says which lines answer which command. So each command goes between two markers:
-- commands that change nothing and repeat a word of ours. Where the game can, the command also runs
-- under `execute store`, which tells success and result whatever its messages say.
local Entries = require "mcrun.drivers.console.entries"
local Turns = require "mcrun.drivers.console.turns"
local feedback = require "mcrun.drivers.feedback"
local log = require "mcrun.drivers.console.log"
local re = require "mcrun.core.re"
local system = require "mcrun.host.system"
local text = require "mcrun.core.text"
local vanilla = require "mcrun.host.vanilla"
local wording = require "mcrun.drivers.wording"

local FIRST_ANSWER_SECONDS = 60
local FOLIA_SECONDS = 2
local RECENT_ENTRIES = 1000
local MOST_MESSAGES = 100000

---In every line that is only mcrun's business, and the name of its command storage.
local OURS = "mcrun:console"
local VANILLA_MARKER, BUKKIT_MARKER = "scoreboard players list ", "bukkit:help "

local STORE = ("execute store success storage %s ok byte 1 store result storage %s result int 1 run "):format(
  OURS,
  OURS
)
local FORGET_STORED = ("execute store success storage %s ok byte -1 run "):format(OURS)
local READ_STORED = "data get storage " .. OURS

---What players and operators say and do, which the thread that runs commands logs as well.
local BYSTANDER = re.compile(
  [=[^(?:\[Not Secure\] |<[^>]{1,64}> |\[(?:Server|Rcon|@)\] |\[[.\w]{1,17}: .*\]$]=]
    .. [=[|\S+ (?:joined the game|left the game|lost connection: .*|issued server command: .*)$)]=]
)

---What is logged between two markers.
---@class ConsoleWindow
---@field opening integer the number of the first marker; the other has the next
---@field is_quiet boolean the commands are mcrun's own, so their feedback is not logged
---@field messages Message[]
---@field source? Entry the first marker's, which feedback resembles
---@field last? Entry the one that the last message came from
---@field stored? Stored
---@field is_cut? boolean
---@field awaited? string the command whose feedback may still come after the second marker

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
    if window and number == window.opening then
      window.source = entry
    end
  elseif window and window.source and self.answered == window.opening then
    local stored = vanilla.parse_snbt(message:match("{.*}$") or "")
    if type(stored) == "table" and stored.ok then
      local has_run = stored.ok ~= -1
      window.stored = { result = has_run and stored.result or 0 }
      if has_run then
        window.stored.success = stored.ok == 1
      end
    end
  end
end

---@param window ConsoleWindow
---@param entry Entry
---@return boolean
local function may_be_feedback(window, entry)
  local source = window.source --[[@as Entry]]
  if entry.follows and not source.follows then
    return entry.follows == window.last
  elseif entry.thread ~= source.thread or BYSTANDER:find(entry.message) then
    return false
  elseif entry.level == source.level then
    return entry.logger == source.logger
  end
  -- Bukkit reports a command that threw in the log alone.
  local found = entry.throwable and wording.recognise(entry.message)
  return found ~= nil and found.key == ""
end

---@private
---@param window ConsoleWindow
---@param entry Entry
---@return boolean is_hidden
function Stdin:collect(window, entry)
  local message = entry.message
  if self.answered == window.opening and may_be_feedback(window, entry) then
    window.is_cut = #window.messages == MOST_MESSAGES
    window.messages[#window.messages + 1] = not window.is_cut
        and { text = message, is_red = entry.is_red }
      or nil
    window.last = entry.follows or entry
    return window.is_quiet
      and (
          entry.follows
          or message:find("^/")
          or message:find("%[HERE%]$")
          or wording.recognise(message)
        )
        ~= nil
  elseif window.awaited and self.answered > window.opening and not BYSTANDER:find(message) then
    if wording.recognise(message, window.awaited) then
      window.messages[#window.messages + 1], window.awaited = { text = message }, nil
      return window.is_quiet
    end
  end
  return false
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
  local window = self.window
  if text.contains(entry.message, OURS) and not BYSTANDER:find(entry.message) then
    self:take_own(entry)
  elseif not (window and window.source and self:collect(window, entry)) then
    self:remember(entry)
    self.side:logged(entry)
  end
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
    local window = { opening = opening, is_quiet = how.is_quiet, messages = {} }
    -- Folia hands a command to the thread of a region, which answers when it next ticks.
    local subject = self.is_folia and feedback.subject(commands[#commands])
    window.awaited = subject and wording.has_success(subject) and subject or nil
    self.window = window
    local lines =
      { (how.before or "") .. first, table.concat(commands, "\n"), (self:next_marker()) }
    self.process:write(table.concat(lines, "\n") .. "\n")
    local is_whole = self:await(function()
      return self.answered > opening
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
    return nil, ("it printed more than %d lines"):format(MOST_MESSAGES)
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
  local is_bukkit = loader == "paper" or loader == "folia"
  for _, marker in ipairs {
    is_bukkit and BUKKIT_MARKER or VANILLA_MARKER,
    is_bukkit and VANILLA_MARKER or BUKKIT_MARKER,
  } do
    self.marker = marker
    local command, number = self:next_marker()
    self.process:write(command .. "\n")
    local is_answered = self:await(function()
      return self.answered == number or self.refused == number
    end, FIRST_ANSWER_SECONDS)
    if self.answered == number then
      self.is_bukkit = marker == BUKKIT_MARKER
      return nil
    elseif not is_answered then
      return self.process.code and "it ended before its console answered"
        or ("its console did not answer '%s' within %d s; does its input reach the game?"):format(
          command,
          FIRST_ANSWER_SECONDS
        )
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
---@param options {process: Process, output: Output, loader?: string}
---@return StdinConsole? console, string? problem
function Stdin.open(side, options)
  local self = setmetatable({
    side = side,
    process = options.process,
    output = options.output,
    is_folia = options.loader == "folia",
    tag = ("%s-%s-"):format(OURS, text.to_hex(system.random_bytes(4))),
    asked = 0,
    answered = 0,
    refused = 0,
    count = 0,
    recent = {},
    storable = {},
    turns = Turns.new(),
  }, Stdin)
  side.log = side.log or log.new_stream()
  self:follow()
  local problem = self:find_marker(options.loader)
  if problem then
    self:close()
    return nil, problem
  elseif not self.is_bukkit then
    self:find_storable()
  end
  return self
end

return Stdin
