-- The keeper: a process of mcrun's own that holds a warm game's programs between runs.
--
-- One run at a time is its guest, and starts, feeds and signals programs through it. When the
-- guest leaves, the keeper stays only if all that it was told to keep is still running.
local Signal = require "mcrun.core.signal"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local host = require "mcrun.host.process"
local json = require "mcrun.core.json"
local lock = require "mcrun.host.lock"
local scheduler = require "mcrun.host.scheduler"
local secrets = require "mcrun.core.secrets"
local socket = require "mcrun.core.socket"
local task = require "mcrun.core.task"
local wire = require "mcrun.game.warm.wire"

local FIRST_GUEST_SECONDS = 10
local TOKEN_SECONDS = 5
local SIGTERM_SECONDS = 30
local KILL_SECONDS = 5
local ENDINGS = { failed = true, exited = true, signaled = true, gone = true }

---@class Held
---@field child? HostChild nil once it is gone
---@field pid? integer
---@field has_exited? boolean
---@field scratch? string

---@class Keeper
---@field package token string
---@field package held table<string, Held>
---@field package kept string[] names
---@field package guest? Connection
---@field package is_ending? boolean
---@field package changed Signal
local Keeper = {}
Keeper.__index = Keeper

---@package
---@param event string
---@param name string
---@param value any
function Keeper:tell(event, name, value)
  if self.guest then
    wire.send(self.guest, event, name, tostring(value))
  end
end

---What a guest can ask for; each takes the keeper, a program's name and the payload.
local ORDERS = {}

function ORDERS.start(self, name, payload)
  local options = json.decode(payload)
  local held = { scratch = options.scratch }
  local problem
  self.held[name] = held
  held.child, problem = host.start(options, function(event, value)
    held.pid = event == "started" and value or held.pid
    held.has_exited = held.has_exited or ENDINGS[event]
    held.child = event ~= "gone" and held.child or nil
    self:tell(event, name, value)
    if held.has_exited then
      self.changed:notify()
    end
  end)
  if not held.child then
    held.has_exited = true
    self:tell("failed", name, problem)
    self:tell("gone", name)
  end
end

function ORDERS.adopt(self, name)
  self:tell("started", name, self.held[name].pid)
end

function ORDERS.keep(self, _, payload)
  self.kept = json.decode(payload)
end

for _, method in ipairs { "write", "end_input", "signal" } do
  ORDERS[method] = function(self, name, payload)
    local child = self.held[name].child
    if child then
      child[method](child, payload)
    end
  end
end

---@package
---@return boolean
function Keeper:is_wanted()
  for _, name in ipairs(self.kept) do
    if self.held[name].has_exited then
      return false
    end
  end
  return self.kept[1] ~= nil
end

---Ends the programs that `spared` does not name, and removes their scratch folders.
---@package
---@param spared string[]
function Keeper:clear(spared)
  local doomed = self.held
  self.held = {}
  for _, name in ipairs(spared) do
    self.held[name], doomed[name] = doomed[name], nil
  end
  for _, step in ipairs { { "TERM", SIGTERM_SECONDS }, { "KILL", KILL_SECONDS } } do
    for _, held in pairs(doomed) do
      if held.child then
        held.child:signal(step[1])
      end
    end
    self.changed:await(function()
      for _, held in pairs(doomed) do
        if held.child then
          return false
        end
      end
      return true
    end, step[2])
  end
  for _, held in pairs(doomed) do
    if held.scratch then
      files.remove_tree(held.scratch)
    end
  end
end

---@package
---@param connection Connection
function Keeper:admit(connection)
  local is_known = connection:read_line(TOKEN_SECONDS) == self.token
  if not is_known then
    return connection:close()
  elseif self.guest or self.is_ending or self.kept[1] and not self:is_wanted() then
    connection:write(self.guest and "busy\n" or "ending\n")
    return connection:finish()
  end
  self.guest = connection
  connection:write("welcome\n")
  wire.receive(connection, function(verb, name, payload)
    ORDERS[verb](self, name, payload)
  end, function()
    self.changed:notify()
  end)
  self.changed:notify()
end

---@package
function Keeper:serve()
  self.changed:await(function()
    return self.guest or self.is_ending
  end, FIRST_GUEST_SECONDS)
  while not self.is_ending and (self.guest or self:is_wanted()) do
    if self.guest and self.guest.ended then
      -- A run that was killed leaves behind what its test started or paused.
      for name in pairs(self.held) do
        ORDERS.signal(self, name, "CONT")
      end
      self:clear(self:is_wanted() and self.kept or {})
      self.kept = next(self.held) and self.kept or {}
      self.guest:close()
      self.guest = nil
    else
      self.changed:wait()
    end
  end
  self.is_ending = true
  self:clear {}
end

---Returns when nothing is left to keep.
---@param folder string where it says how to reach it; it is removed at the end
return function(folder)
  local _ <close> = errors.need("claim " .. folder, lock.take(folder))
  local self = { token = secrets.new_token(), held = {}, kept = {}, changed = Signal.new() }
  setmetatable(self, Keeper)
  scheduler.on_stop(function()
    self.is_ending = true
    self.changed:notify()
  end)
  local listener <close> = socket.listen(function(connection)
    task.spawn(self.admit, self, connection)
  end)
  local door = files.join(folder, "door.json")
  errors.need(
    "write " .. door,
    files.replace(door, json.encode { port = listener.port, token = self.token })
  )
  self:serve()
  files.remove_tree(folder)
end
