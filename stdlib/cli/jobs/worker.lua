-- One of the processes of a --jobs run, as its parent sees it. cli/commands/_work.lua is the
-- other end. A scenario may write to standard output, so the two talk over a socket.
local Output = require "mcrun.core.output"
local Relay = require "mcrun.cli.relay"
local Signal = require "mcrun.core.signal"
local cjson = require "cjson"
local files = require "mcrun.core.files"
local json = require "mcrun.core.json"
local secrets = require "mcrun.core.secrets"
local socket = require "mcrun.core.socket"
local task = require "mcrun.core.task"
local timeline = require "mcrun.core.timeline"
local wire = require "mcrun.game.warm.wire"

local TOKEN_SECONDS = 5

---@class Brief
---@field words string[] the run's options
---@field evidence string
---@field prefix? string for the names of its logs and pictures
---@field port? integer
---@field token? string

---@class Worker
---@field has_died? boolean
---@field package number integer
---@field package relay Relay
---@field package changed Signal
---@field package turns JobTurns
---@field package turn Turn that its events belong to
---@field package children Children
---@field package brief Brief
---@field package output Output
---@field package process? Process
---@field package connection? Connection
---@field package began number on the parent's timeline
---@field package answer? string to the last order
local Worker = {}
Worker.__index = Worker

---Its process starts with its first order.
---@param number integer
---@param brief Brief
---@param children Children
---@param turns JobTurns
---@return Worker
function Worker.new(number, brief, children, turns)
  local self = { number = number, brief = brief, children = children, turns = turns }
  local name = "job " .. number
  self.changed = Signal.new()
  self.relay = Relay.new(name, function(event)
    turns:add(self.turn, event)
  end)
  self.output = Output.new(name)
  self.output:listen(function(line)
    self.relay:pass { kind = "print", text = secrets.hide(line) }
  end)
  return setmetatable(self, Worker)
end

---@package
---@param connection Connection
---@param token string
function Worker:admit(connection, token)
  if connection:read_line(TOKEN_SECONDS) ~= token then
    return connection:close()
  end
  self.connection = connection
  wire.receive(connection, function(verb, _, payload)
    if verb == "event" then
      local event = json.decode(payload)
      event.t = self.began + event.t
      self.relay:pass(event)
    else
      self.answer = verb
      self.changed:notify()
    end
  end, function()
    self.changed:notify()
  end)
  self.changed:notify()
end

---@private
function Worker:start()
  local token, start = secrets.new_token(), { kind = "job_start", name = self.relay.name }
  local listener <close> = socket.listen(function(connection)
    task.spawn(self.admit, self, connection, token)
  end)
  timeline.emit(start)
  self.began = start.t
  local brief = { words = self.brief.words, evidence = self.brief.evidence }
  brief.prefix, brief.port, brief.token = self.relay:prefix(), listener.port, token
  -- Loaders unpack and remap into the cache, and do not expect another to be at it too.
  local cache = self.number > 1 and files.join(files.cache_folder(), "jobs/" .. self.number)
  self.process = self.children:start {
    name = self.relay.name,
    words = { "_work" },
    environment = cache and { MCRUN_CACHE = cache } or nil,
    input = cjson.encode(brief),
    on_output = function(bytes)
      self.output:write(bytes)
    end,
    on_exit = function()
      self.changed:notify()
    end,
  }
  self.changed:await(function()
    return self.connection or self.process.code
  end)
end

---@private
function Worker:await_end()
  if self.connection then
    self.connection:close()
  end
  self.process:wait()
  self.process:stop()
  if self.output.partial ~= "" then
    self.output:write("\n")
  end
  self.output:close()
end

---@private
---@param verb string
---@param payload? string
---@param doing string for the message, if it dies
---@return string? answer
function Worker:order(verb, payload, doing)
  self.turn, self.answer = self.turns:begin(), nil
  local _ <close> = task.on_exit(function()
    self.turns:finish(self.turn)
  end)
  if not self.process then
    self:start()
  end
  if self.connection then
    wire.send(self.connection, verb, nil, payload)
    self.changed:await(function()
      return self.answer or self.connection.ended
    end)
  end
  if verb == "end" or not self.answer then
    self:await_end()
  end
  self.has_died = not self.answer or verb == "end" and self.process.code ~= 0
  -- Once the run is interrupted, only a test that was left open still needs an explanation.
  if self.has_died and (not self.children.signal or self.connection and not self.answer) then
    local message = ("%s %s while %s"):format(self.relay.name, self.process:describe_exit(), doing)
    self.relay:cut_off(message, self.output:tail())
  end
  return self.answer
end

---@param item WorkItem
---@return boolean carries_on false if the whole run is to end
function Worker:run(item)
  local file = item.file
  local order = { path = file.path, source = file.source, is_json = file.is_json }
  order.instance_name = item.instance_name
  return self:order("run", cjson.encode(order), "running " .. file.path) == "done"
end

---Has it begin no further test.
function Worker:halt()
  if self.connection and not self.connection.ended then
    wire.send(self.connection, "halt")
  end
end

function Worker:finish()
  if self.process and not self.has_died then
    self:order("end", nil, "stopping its game")
  end
end

return Worker
