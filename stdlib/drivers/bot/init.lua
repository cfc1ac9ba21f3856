-- The driver of the headless player, which lives in this process.
local Chat = require "mcrun.drivers.bot.chat"
local Link = require "mcrun.drivers.bot.link"
local causes = require "mcrun.drivers.bot.causes"
local host = require "mcrun.host.bot"
local json = require "mcrun.core.json"
local read = require "mcrun.drivers.input"
local route = require "mcrun.game.route"
local system = require "mcrun.host.system"
local text = require "mcrun.core.text"

---One part of the driver. Any member may be left out.
---@class BotSubject
---@field routes? table<string, fun(bot: BotDriver, input: table): table>
---@field actions? string[] for /status
---@field capabilities? string[] for /status
---@field connect? fun(bot: BotDriver, link: BotLink) for each new link, before its first packet
---@field events? table<string, fun(bot: BotDriver, link: BotLink, fields: table)> must not wait
---@field packets? table<string, fun(bot: BotDriver, link: BotLink, fields: table)> must not wait

---Most runs draw nothing, so the renderer's many modules are loaded by the first picture.
---@param path string
---@return fun(bot: BotDriver, input: table): table
local function drawing(path)
  return function(bot, input)
    return require("mcrun.drivers.bot.pictures").routes[path](bot, input)
  end
end

---@type BotSubject[]
local SUBJECTS = {
  { routes = Chat.routes, events = Chat.events, capabilities = { "command", "chat", "chat_read" } },
  (require "mcrun.drivers.bot.movement"),
  (require "mcrun.drivers.bot.world"),
  { routes = { ["/screenshot"] = drawing "/screenshot", ["/map"] = drawing "/map" } },
  (require "mcrun.drivers.bot.items"),
  (require "mcrun.drivers.bot.windows"),
  (require "mcrun.drivers.bot.ui"),
  (require "mcrun.drivers.bot.hands"),
  (require "mcrun.drivers.bot.senses"),
  (require "mcrun.drivers.bot.packets"),
}

---The subjects' handlers, as lists by the name of the event or packet.
local HANDLERS = { events = {}, packets = {} }
for _, subject in ipairs(SUBJECTS) do
  for group, by_name in pairs(HANDLERS) do
    for name, handle in pairs(subject[group] or {}) do
      by_name[name] = by_name[name] or {}
      table.insert(by_name[name], handle)
    end
  end
end

local NONE = {}
local CAPABILITIES = { "core", "net", "world", "action" }
local ACTIONS = {}
local STATUS_SECONDS = 5

---@class BotDriver
---@field side table
---@field options BotOptions
---@field link BotLink the newest, which may have ended
---@field release string of the game, on the newest link
---@field chat BotChat
---@field declines_packs boolean
---@field arrivals integer how often it has come to stand in a world, over all its links
local Bot = { name = "bot", routes = {} }
Bot.__index = Bot

---Events that go on the timeline as they are.
local NOTABLE = {
  actionbar = true,
  dimension = true,
  respawn = true,
  teleport = true,
  transfer = true,
  undecodable = true,
}

---@param link BotLink
---@param event string
---@param fields table
function Bot:report(link, event, fields)
  local side = self.side
  if event == "changed" then
    side:changed()
  elseif event == "ready" then
    self.arrivals = self.arrivals + 1
    side:changed()
  elseif event == "chat" then
    side:heard(fields.text, self.chat:hear(fields))
  elseif event == "actionbar" then
    self.chat:show_action_bar(fields.text)
  elseif event == "death" then
    side:died(fields.message or self.options.name .. " died")
  elseif event == "ended" and link.is_established then
    side:lost(link.ended)
  end
  for _, handle in ipairs(HANDLERS.events[event] or NONE) do
    handle(self, link, fields)
  end
  for _, handle in ipairs(event == "packet" and HANDLERS.packets[fields.name] or NONE) do
    handle(self, link, fields.fields or {})
  end
  if NOTABLE[event] then
    side:emit(event, fields)
  end
end

---@param link BotLink
function Bot:prepare(link)
  link.player:decline_packs(self.declines_packs)
  for packet in pairs(HANDLERS.packets) do
    link.player:watch_packet(packet)
  end
  for _, subject in ipairs(SUBJECTS) do
    if subject.connect then
      subject.connect(self, link)
    end
  end
end

---@param options BotOptions
---@return string? problem
local function check_options(options)
  if not options.name:match("^[!-~]+$") or #options.name > 16 then
    return "a player's name has 1 to 16 ASCII characters and no spaces"
  elseif not options.version then
    return nil
  end
  for _, release in ipairs(host.releases()) do
    if release == options.version then
      return nil
    end
  end
  return ("unknown version %s: %s"):format(options.version, causes.known_versions())
end

---@param options BotOptions
---@return string? problem
function Bot:attempt_join(options)
  local link, problem = Link.connect(options, function(...)
    self:report(...)
  end)
  if not link then
    return problem
  end
  local _ <close> = setmetatable({}, {
    __close = function()
      if not link.is_established then
        link:close()
      end
    end,
  })
  self:prepare(link)
  local deadline = system.now() + options.timeout
  if link:await_world_or_dialog(options.timeout) and not link:is_held() then
    link:try_barriers()
    -- Servers follow the first chunk with the rest of their greeting, the position again included.
    if not link:sync() and not link.ended then
      self.side:emit(
        "unsynchronised",
        { reason = "the server answers no ping or statistics request" }
      )
    end
  end
  if not link:await_world_or_dialog(deadline - system.now()) then
    return link:explain_absence(options.timeout)
  end
  link.is_established = true
  self.link, self.options, self.release = link, options, assert(link.player:link().release)
end

---@param options BotOptions
---@return BotDriver? self, string? problem
function Bot:join(options)
  local problem = check_options(options) or self:attempt_join(options)
  if problem then
    return nil,
      ("%s could not join %s:%d: %s"):format(options.name, options.host, options.port, problem)
  end
  return self
end

---Returns once the player stands in the world, or is shown a dialog on the way there.
---@param side table
---@param options BotOptions
---@return BotDriver? driver, string? problem
function Bot.open(side, options)
  local self = setmetatable({ side = side, options = options, chat = Chat.new(options.name) }, Bot)
  self.declines_packs, self.arrivals = options.decline_packs == true, 0
  return self:join(options)
end

function Bot:close()
  self.link:quit()
end

function Bot:sync()
  self.link:sync()
end

---Returns when the game's thread has dealt with all that the player has sent.
function Bot:settle()
  self.link:settle()
end

---Keeps back all that the player sends, or lets it go.
---@param is_held boolean
function Bot:hold(is_held)
  if not self.link.ended then
    self.link.player:hold_packets(is_held)
  end
end

---@return HostBot
function Bot:living_player()
  local player = self.link:in_world()
  if player:state().is_dead then
    read.refuse("the player is dead; respawn it first")
  end
  return player
end

---@param number number
---@return number
local function two_decimals(number)
  return math.floor(number * 100 + 0.5) / 100
end

---@param status table
---@param state HostBotState
local function describe_player(status, state)
  local position = state.position
  status.position = position
  status.playerPos = ("(%s, %s, %s)"):format(position.x, position.y, position.z)
  status.playerPosX = two_decimals(position.x)
  status.playerPosY = two_decimals(position.y)
  status.playerPosZ = two_decimals(position.z)
  status.playerRot = ("%s,%s"):format(two_decimals(state.yaw), two_decimals(state.pitch))
  status.onGround = state.on_ground
  status.gamemode = state.game_mode
  status.dimension = state.dimension
  status.health = state.health
  status.dead = state.is_dead
end

---@param self BotDriver
Bot.routes["/status"] = function(self)
  local link = self.link
  local is_in_world = link:await_world_or_dialog(STATUS_SECONDS) and not link:is_held()
  local status = {
    side = "client",
    driver = Bot.name,
    capabilities = json.array { table.unpack(CAPABILITIES) },
    actionBackend = "client",
    actions = json.array { table.unpack(ACTIONS) },
    linked = not link.ended,
    inWorld = is_in_world,
    arrivals = self.arrivals,
    disconnectReason = link.ended and text.valid(link.ended),
  }
  if not link.ended then
    local details = link.player:link()
    status.version, status.protocol = details.release, details.protocol
  end
  if is_in_world then
    status.player = self.options.name
    describe_player(status, link.player:state())
  end
  return status
end

---@param self BotDriver
Bot.routes["/quit"] = function(self)
  self:close()
  return { quitting = true }
end

---@param self BotDriver
Bot.routes["/resource-packs"] = function(self, input)
  local answer = read.choice(input, "answer", { "accept", "decline" })
  self.declines_packs = answer == "decline"
  if not self.link.ended then
    self.link.player:decline_packs(self.declines_packs)
  end
  return { answer = answer }
end

---@param self BotDriver
Bot.routes["/connect"] = function(self, input)
  local last = self.options
  local options = {
    host = read.text(input, "host", last.host),
    port = read.query_integer(input, "port", 1, 65535, last.port),
    name = last.name,
    version = last.version,
    timeout = last.timeout,
  }
  if not self.link.ended then
    return { host = last.host, port = last.port, alreadyInWorld = true }
  end
  self.link:close()
  local _, problem = self:join(options)
  if problem then
    route.refuse(502, "CONNECT_FAILED", problem)
  end
  return {
    host = options.host,
    port = options.port,
    connecting = true,
    inWorld = not self.link:is_held(),
  }
end

---@param list string[]
---@param more? string[]
local function extend(list, more)
  table.move(more or {}, 1, #(more or {}), #list + 1, list)
end

for _, subject in ipairs(SUBJECTS) do
  for path, handle in pairs(subject.routes or {}) do
    assert(not Bot.routes[path], path)
    Bot.routes[path] = handle
  end
  extend(ACTIONS, subject.actions)
  extend(CAPABILITIES, subject.capabilities)
end

return Bot
