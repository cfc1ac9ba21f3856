-- What a bot has heard, and the routes for chat and commands.
local json = require "mcrun.core.json"
local read = require "mcrun.drivers.input"
local route = require "mcrun.game.route"
local system = require "mcrun.host.system"
local text = require "mcrun.core.text"

local KEPT_LINES = 1000
local LONGEST_CHAT = 256
local LONGEST_OLD_CHAT = 100
local LONGEST_COMMAND = 32767
local LONG_COMMANDS_PROTOCOL = 766
local CHAT_PACKETS =
  { chat = true, system_chat = true, player_chat = true, profileless_chat = true }
local ECHO_SECONDS = 5
local ACTION_BAR_SECONDS = 3

---@class BotChat
---@field private name string
---@field private lines string[]
---@field private unechoed { message: string, time: number }[]
---@field private lines_since_gap? integer since a line that could not be read
---@field private action_bar? { text: string, time: number }
local Chat = { routes = {}, events = {} }
Chat.__index = Chat

---@param name string
---@return BotChat
function Chat.new(name)
  return setmetatable({ name = name, lines = {}, unechoed = {} }, Chat)
end

---Servers tidy the spaces in a message.
---@param message string
---@return string
local function squeezed(message)
  return (message:gsub("%s+", " "):gsub("^ ", ""):gsub(" $", ""))
end

---@param message string
function Chat:expect_echo(message)
  table.insert(self.unechoed, { message = squeezed(message), time = system.now() })
end

---Whether the line repeats something just said. Each message comes back once.
---@param line string
---@return boolean
function Chat:take_echo(line)
  while self.unechoed[1] and system.now() - self.unechoed[1].time > ECHO_SECONDS do
    table.remove(self.unechoed, 1)
  end
  if not self.unechoed[1] then
    return false
  end
  line = squeezed(line)
  for index, said in ipairs(self.unechoed) do
    local ends_with_it = line:sub(-#said.message) == said.message
    if ends_with_it or text.contains(line, self.name) and text.contains(line, said.message) then
      table.remove(self.unechoed, index)
      return true
    end
  end
  return false
end

---Many servers relay chat as system lines in a format of their own, so where the packet does not
---say whose message it is, the text must.
---@param fields { text: string, sender?: string, own?: boolean }
---@return { sender?: string, echo?: true }
function Chat:hear(fields)
  table.insert(self.lines, text.valid(fields.text))
  self.lines_since_gap = self.lines_since_gap and self.lines_since_gap + 1
  if #self.lines == 2 * KEPT_LINES then
    self.lines = table.move(self.lines, KEPT_LINES + 1, 2 * KEPT_LINES, 1, {})
  end
  local speaker = fields.text:match("^<([%w_]+)> ")
  local sender = fields.sender or speaker
  if fields.own == false or not fields.own and speaker and speaker ~= self.name then
    return { sender = sender }
  end
  local is_echo = self:take_echo(fields.text) or fields.own or sender == self.name
  return { sender = sender, echo = is_echo or nil }
end

function Chat:miss()
  self.lines_since_gap = 0
end

---@param line string
function Chat:show_action_bar(line)
  self.action_bar = { text = text.valid(line), time = system.now() }
end

---@param count integer
---@return table
function Chat:tail(count)
  if self.lines_since_gap and self.lines_since_gap < count then
    route.refuse(502, "UNDECODABLE", "a line among those could not be decoded")
  end
  local first = math.max(#self.lines - math.min(count, KEPT_LINES) + 1, 1)
  local lines = table.move(self.lines, first, #self.lines, 1, json.array())
  local bar = self.action_bar
  return {
    count = #lines,
    lines = lines,
    last = lines[#lines] or "",
    text = table.concat(lines, "\n"),
    actionbar = bar and system.now() - bar.time < ACTION_BAR_SECONDS and bar.text or "",
  }
end

---Refuses what the game would kick the player for.
---@param message string
---@param longest integer in UTF-16 units, as Java counts
local function check_sendable(message, longest)
  local length = utf8.len(message)
  if not length then
    read.refuse("the text is not valid UTF-8")
  elseif message:find("[\0-\31\127]") or message:find("§") then
    read.refuse("the game forbids line breaks, control characters and § in chat and commands")
  end
  length = length + select(2, message:gsub("[\xF0-\xF4]", ""))
  if length > longest then
    read.refuse("the text has %d characters, and the game takes %d", length, longest)
  end
end

---@param player HostBot
---@return integer
local function longest_chat(player)
  return player:has_trait("short_chat") and LONGEST_OLD_CHAT or LONGEST_CHAT
end

---@param bot BotDriver
---@param line string with or without its slash
local function send_command(bot, line)
  local command = line:gsub("^/", "")
  local player = bot.link:in_world()
  local takes_long = player:link().protocol >= LONG_COMMANDS_PROTOCOL
  local slash = player:can_send("chat_command") and "" or "/"
  check_sendable(slash .. command, takes_long and LONGEST_COMMAND or longest_chat(player))
  player:command(command)
  bot.link:settle()
end

---@param bot BotDriver
Chat.routes["/command"] = function(bot, input)
  local command = read.text(input, "cmd")
  send_command(bot, command)
  return { sent = true, cmd = command }
end

---@param bot BotDriver
Chat.routes["/chat/send"] = function(bot, input)
  local message = read.text(input, "message")
  if text.starts_with(message, "/") then
    send_command(bot, message)
    return { sent = message, via = "command" }
  end
  local player = bot.link:in_world()
  check_sendable(message, longest_chat(player))
  player:chat(message)
  bot.chat:expect_echo(message)
  bot.link:settle()
  return { sent = message, via = "chat" }
end

---@param bot BotDriver
Chat.routes["/chat/tail"] = function(bot, input)
  return bot.chat:tail(read.query_integer(input, "n", 1, math.maxinteger, 30))
end

---@param bot BotDriver
function Chat.events.undecodable(bot, _, packet)
  if CHAT_PACKETS[packet.packet] then
    bot.chat:miss()
    bot.side.chat:miss()
  end
end

return Chat
