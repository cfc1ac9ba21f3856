-- A console over RCON, where a reply is exactly the command's output and there is no log.
local Signal = require "mcrun.core.signal"
local Turns = require "mcrun.core.turns"
local errors = require "mcrun.core.errors"
local feedback = require "mcrun.drivers.feedback"
local host = require "mcrun.host.rcon"
local secrets = require "mcrun.core.secrets"
local tables = require "mcrun.core.tables"
local task = require "mcrun.core.task"

local LOGIN_SECONDS = 10

---@class RconConsole: ConsoleChannel
---@field ended? string why
---@field on_end? fun(why: string) told when the server ends the session
---@field private session HostRcon
---@field private is_idle? boolean
---@field private reply string
---@field private turns Turns
---@field private changed Signal
local Rcon = {}
Rcon.__index = Rcon

---@param request string
---@param what string
---@return string? problem
local function check_request(request, what)
  if #request > host.LONGEST_REQUEST then
    return ("%s has %d bytes, and RCON takes at most %d"):format(
      what,
      #request,
      host.LONGEST_REQUEST
    )
  end
  return request:find("\0", 1, true) and what .. " holds a zero byte" or nil
end

---@package
function Rcon:await_idle()
  self.changed:await(function()
    return self.is_idle or self.ended
  end)
end

---A command is never sent twice: if the link fails, it may have run.
---@param command string
---@return string? reply, string? problem
function Rcon:send(command)
  local problem = check_request(command, "the command")
  if problem then
    return nil, problem
  end
  return self.turns:take(function()
    -- A caller that gave up may have left its reply under way.
    self:await_idle()
    if self.ended then
      return nil, self.ended
    end
    self.is_idle = false
    self.session:send(command)
    self:await_idle()
    if self.is_idle or feedback.subject(command) == "stop" and self.reply ~= "" then
      return self.reply
    end
    return nil, self.ended .. " before the reply was whole; the command may have run"
  end)
end

---@param command string
---@return Message[]? messages, string? problem
function Rcon:run(command)
  local reply, problem = self:send(command)
  return reply and feedback.of_reply(reply), problem
end

---@param commands string[]
---@param is_one_enough? boolean
---@return Message[]? messages, string? problem
function Rcon:ask(commands, is_one_enough)
  local all = {}
  for _, command in ipairs(commands) do
    local messages, problem = self:run(command)
    if not messages then
      return nil, problem
    end
    tables.append(all, messages)
    if is_one_enough and messages[1] and not messages[#messages].text:find("%[HERE%]$") then
      break
    end
  end
  return all
end

---A round trip, after which a server that has gone has shown itself.
function Rcon:sync()
  self:send("list")
end

function Rcon:close()
  self.ended = self.ended or "the connection has been closed"
  self.session:close()
  self.changed:notify()
end

---@package
---@param event string
---@param reply string
---@param why? string
function Rcon:handle(event, reply, why)
  self.reply, self.is_idle, self.ended = reply, self.is_idle or event ~= "ended", why
  self.changed:notify()
  if why and self.on_end then
    self.on_end(why)
  end
end

---@param options {host: string, port: integer, password: string}
---@return RconConsole? console, string? problem
function Rcon.open(options)
  secrets.add(options.password)
  local self = setmetatable({ turns = Turns.new(), changed = Signal.new() }, Rcon)
  local problem = check_request(options.password, "the password")
  local session ---@type HostRcon?
  if not problem then
    session, problem = host.open(options.host, options.port, options.password, function(...)
      self:handle(...)
    end)
  end
  if session then
    self.session = session
    local waited, failure = xpcall(task.within, errors.catch, LOGIN_SECONDS, function()
      self:await_idle()
    end)
    if waited and self.is_idle then
      return self
    end
    problem = self.ended or ("no answer to the login within %d s"):format(LOGIN_SECONDS)
    self:close()
    if not waited then
      error(failure)
    end
  end
  return nil, ("no RCON session with %s:%d: %s"):format(options.host, options.port, problem)
end

return Rcon
