-- One party to a test, a server or a player, reached through a driver.
local Stream = require "mcrun.core.stream"
local errors = require "mcrun.core.errors"
local mishaps = require "mcrun.game.mishaps"
local reply = require "mcrun.game.reply"
local route = require "mcrun.game.route"
local system = require "mcrun.host.system"
local text = require "mcrun.core.text"
local timeline = require "mcrun.core.timeline"

---@class Line
---@field text string without colour codes
---@field echo? boolean the player's own message, come back
---@field sender? string the player who said it
---@field entry? table as the probe gave it
---@field consumed? boolean a wait has matched it

---@class Side
---@field id string
---@field driver Driver
---@field state any the driver's; nil while it is closed
---@field player? string
---@field log? Stream of Lines; the driver makes the streams that it can fill
---@field chat? Stream
---@field own_streams? {restart: fun(), positions: fun(): table} further ones, which the driver keeps
---@field round integer how often its streams have begun anew
---@field polled? boolean its streams fill only on `sync`
---@field process? Process the game, if mcrun started it
---@field broken? boolean it must be opened again before the next test uses it
---@field is_stopping? boolean
---@field is_leaving? boolean mcrun is taking its server down, so losing it is no news
---@field is_paused? boolean
---@field options? table what it was last opened with
---@field dead? boolean
---@field has_strayed? boolean a Bedrock client is not where the next test expects it
---@field is_bukkit? boolean plugins may have taken the names of vanilla's commands
---@field is_single_use? boolean its player is one test's own
---@field on_crash? fun(failure: Failure)
---@field private synced_at integer
local Side = {}
Side.__index = Side

Side.DEFAULT_TIMEOUT = 30

---Told of a request that carries a command, before it is sent. It may wait.
---@type fun(side: Side, body: string)?
Side.before_command = nil

local BAD_COMMAND_MARK = "<--[HERE]"
local EXIT_NOTICE_SECONDS = 0.5
local COMMAND_ROUTES = { ["/command"] = true, ["/chat/send"] = true }

---Counts the requests, on any side, that may have changed the world.
local changes = 0

---@param id string
---@param driver Driver
---@return Side
function Side.new(id, driver)
  local chat = driver.routes and driver.routes["/chat/tail"] and Stream.new()
  return setmetatable(
    { id = id, driver = driver, chat = chat, synced_at = changes, round = 0 },
    Side
  )
end

---@param options table the driver's
function Side:open(options)
  self:close()
  self.broken, self.is_stopping, self.dead, self.player = nil, nil, nil, options.name
  self.is_leaving, self.is_paused, self.options = nil, nil, options
  local state, problem = self.driver.open(self, options)
  if not state then
    self.broken = true
    errors.raise("environment", "%s: %s", self.id, problem)
  end
  self.state = state
end

function Side:close()
  local state = self.state
  self.state = nil
  if state then
    self.driver.close(state)
  end
end

---Takes in all that the game has said so far.
function Side:sync()
  local target = changes
  if self.state and not self.is_paused then
    self.driver.sync(self.state)
  end
  self.synced_at = target
end

---A player must see what the test just did elsewhere, though the packets are still under way.
function Side:catch_up()
  if self.synced_at ~= changes then
    self:sync()
  end
end

---@return boolean
function Side:is_up()
  return self.state ~= nil and not self.broken and not self.is_stopping
end

function Side:restart_streams()
  self.round = self.round + 1
  for _, stream in pairs { log = self.log, chat = self.chat } do
    stream:restart()
  end
  if self.own_streams then
    self.own_streams.restart()
  end
end

---Notes what a request is about to cause.
---@private
---@param request Request
function Side:foresee(request)
  local name = request.route
  if
    Side.before_command
    and request.body
    and (COMMAND_ROUTES[name] or name == "/action/command")
  then
    Side.before_command(self, request.body)
  end
  if COMMAND_ROUTES[name] and request.body then
    local verb = self.driver.has_own_commands or mishaps.allow_for_command(request.body)
    self.is_stopping = self.is_stopping or verb == "stop" and not self.player
  elseif name == "/quit" then
    mishaps.allow("kick", self.id)
    mishaps.allow("exit", self.id)
    self.broken = true
  elseif name == "/connect" then
    mishaps.take(self, "kick")
  end
end

---Raises only when there is no reply.
---@param request Request
---@return Reply
function Side:request(request)
  local driver, began = self.driver, system.now()
  if not self.state then
    errors.raise("script", "%s: that side has ended", reply.label(request))
  elseif self.is_paused then
    errors.raise("script", "%s: that side is paused", reply.label(request))
  end
  self:foresee(request)
  local answer
  if driver.pass then
    answer = driver.pass(self.state, request)
  else
    self:catch_up()
    answer = route.serve(driver, self.state, request)
  end
  if request.method ~= "GET" then
    changes = changes + 1
  end
  timeline.emit {
    kind = "request",
    side = self.id,
    method = request.method,
    path = request.path,
    body = request.body,
    status = answer.status,
    reply = reply.original(answer),
    duration_ms = timeline.milliseconds(system.now() - began),
    t = 0, -- or the table would have to grow for it
  }
  return answer
end

---Whether this is the line in which the game repeats a command that it could not parse.
---@param line string
---@return boolean
function Side.quotes_bad_command(line)
  return line:sub(-#BAD_COMMAND_MARK) == BAD_COMMAND_MARK
end

---A driver's word that a line of chat arrived.
---@param line string
---@param details? {sender?: string, echo?: boolean}
function Side:heard(line, details)
  local plain = text.plain(line)
  local echo = details and details.echo or Side.quotes_bad_command(plain) or nil
  self.chat:add { text = plain, sender = details and details.sender, echo = echo }
  local crowd = self.options and self.options.crowd
  if crowd and crowd:has_heard(self, plain) and not echo then
    Side.changed()
  else
    self:emit("chat", { text = plain, sender = details and details.sender, echo = echo })
  end
end

---A driver's word that the game logged something.
---@param entry {message: string, level?: string, throwable?: string}
function Side:logged(entry)
  local line = text.plain(tostring(entry.message))
  if type(entry.throwable) == "string" then
    line = line .. "\n" .. entry.throwable
  end
  self.log:add { text = line, entry = entry }
  self:emit("log", { text = line, level = type(entry.level) == "string" and entry.level or nil })
end

---A driver's word on any other event of note.
---@param kind string
---@param fields? table<string, string|number|boolean|nil>
function Side:emit(kind, fields)
  local event = fields or {}
  event.kind, event.side = kind, self.id
  if kind == "respawn" then
    self.dead = nil
    mishaps.take(self, "death")
  end
  timeline.emit(event)
  timeline.activity:notify()
end

---A driver's word that the world changed in a way that is not worth an event.
function Side.changed()
  timeline.activity:notify()
end

---@param message string
function Side:died(message)
  self.dead = true
  mishaps.report(self, "death", message)
end

---A driver's word that its player was kicked or dropped.
---@param message string
function Side:lost(message)
  self.broken = true
  if not self.is_leaving then
    mishaps.report(self, "kick", message)
  end
end

---The game behind this side has ended.
---@param message string
---@param log? string
function Side:crashed(message, log)
  local is_clean = not self.process or (self.process.code or 0) == 0
  local is_meant = self.is_leaving or is_clean and mishaps.is_allowed(self, "exit")
  local is_news = not self.broken and not is_meant
  self.broken = true
  if is_news and self.on_crash then
    self.on_crash(errors.new("crash", message, { log = log, frames = {} }))
  end
end

---A driver's word that the game does not answer. An exit code, if one is coming, says more.
---@param problem string
function Side:unreachable(problem)
  if self.process then
    self.process:wait(EXIT_NOTICE_SECONDS)
  end
  self:crashed(("the %s stopped answering: %s"):format(self.id, problem))
end

return Side
