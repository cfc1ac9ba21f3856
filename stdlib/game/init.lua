-- The game that tests share: its sides, started together on first use and mended between tests.
local LocalServer = require "mcrun.game.local_server"
local Side = require "mcrun.game.side"
local calls = require "mcrun.game.calls"
local errors = require "mcrun.core.errors"
local mishaps = require "mcrun.game.mishaps"
local probe_driver = require "mcrun.drivers.probe"
local system = require "mcrun.host.system"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"
local timeline = require "mcrun.core.timeline"

local DEFAULT_PLAYER = "Tester"
local JOIN_SECONDS = 30

---@class Address
---@field host string
---@field port integer

---@class GamePlan
---@field label string for the first line of output
---@field instance? Instance
---@field probes table<string, string> URLs to attach to, by side
---@field address? Address a server to attach the bot to
---@field has_bot boolean
---@field missing? string why there is no game

---@class Game
---@field plan GamePlan
---@field sides table<string, Side>
---@field address? Address
---@field on_crash fun(failure: Failure)
---@field private server? LocalServer
---@field private is_ready boolean
---@field private starting? Task
---@field private operators table<Side, true> those whom mcrun made operators
---@field private bare table<string, Side> by URL
local Game = {}
Game.__index = Game

---@return string
local function attach_token()
  return os.getenv("MCRUN_TOKEN") or "mcdev"
end

---@param plan GamePlan
---@param on_crash fun(failure: Failure)
---@return Game
function Game.new(plan, on_crash)
  local self = { plan = plan, on_crash = on_crash, address = plan.address, is_ready = false }
  self.sides, self.operators, self.bare = {}, {}, {}
  return setmetatable(self, Game)
end

---The side of that name, made if it is new, when it has to be opened.
---@private
---@param id string
---@param driver Driver
---@return Side?
function Game:side_to_open(id, driver)
  local side = self.sides[id] or Side.new(id, driver)
  self.sides[id], side.on_crash = side, self.on_crash
  return (side.broken or not side.state) and side or nil
end

---@param side Side
---@param began number
---@param own_start? number seconds until the game itself said that it was up
local function announce(side, began, own_start)
  timeline.emit {
    kind = "ready",
    side = side.id,
    player = side.player,
    duration_ms = timeline.milliseconds(system.now() - began),
    announced_after_ms = own_start and timeline.milliseconds(own_start),
  }
end

---@private
function Game:drop_client()
  local client = self.sides.client
  if client then
    client.broken = true
    client:close()
  end
end

---@private
function Game:start_server()
  local side, began = self:side_to_open("server", probe_driver), system.now()
  if not side then
    return
  end
  timeline.emit { kind = "starting", side = "server" }
  side:close()
  self:drop_client()
  self.server = self.server or LocalServer.new(self.plan.instance)
  self.server:start(function(message, log)
    side:crashed(message, log)
  end)
  side.process, self.address = self.server.process, { host = "127.0.0.1", port = self.server.port }
  side:open(self.server.probe)
  announce(side, began, self.server.announced_after)
end

---Makes a player an operator, until `revoke`.
---@param side Side
function Game:grant(side)
  local result = calls.command(self.sides.server, "op " .. side.player)
  if result.outcome == "invalid" or result.outcome == "failed" then
    timeline.emit { kind = "note", message = ("cannot op %s: %s"):format(side.player, result.output) }
  elseif result.outcome ~= "unchanged" then
    self.operators[side] = true
  end
end

---Takes back what `grant` gave. A server that is gone has nothing to take back.
---@param side Side
function Game:revoke(side)
  if self.operators[side] and not self.sides.server.broken then
    pcall(calls.command, self.sides.server, "deop " .. side.player)
  end
  self.operators[side] = nil
end

---Joins a headless player.
---@param id string
---@param options {name: string, address?: Address, version?: string, timeout?: number, decline_packs?: boolean}
---@return Side
function Game:join(id, options)
  local side = self.sides[id] or Side.new(id, require "mcrun.drivers.bot" --[[@as Driver]])
  local address = options.address or self.address --[[@as Address]]
  side:open {
    host = address.host,
    port = address.port,
    name = options.name,
    version = options.version,
    timeout = options.timeout or JOIN_SECONDS,
    decline_packs = options.decline_packs,
  }
  self.sides[id] = side
  return side
end

---@private
function Game:start_client()
  local client, began = self.sides.client, system.now()
  if not client or client.broken then
    timeline.emit { kind = "starting", side = "client" }
    local settings = self.plan.instance and self.plan.instance.client or {}
    client = self:join("client", { name = settings.username or DEFAULT_PLAYER })
    if self.sides.server then
      self:grant(client)
    end
    announce(client, began)
  elseif client.dead then
    calls.post(client, "/action/respawn")
  end
end

---@private
function Game:start()
  local plan = self.plan
  if plan.instance then
    self:start_server()
  end
  for _, id in ipairs(text.sorted_keys(plan.probes)) do
    local side = self:side_to_open(id, probe_driver)
    if side then
      side:open { url = plan.probes[id], token = attach_token() }
    end
  end
  if plan.has_bot then
    self:start_client()
  end
  -- What the start itself logged is no part of the test.
  self:sync()
  self:restart_streams()
  self.is_ready = true
end

---Starts what is not running, outside the deadlines of whoever needs it. A start that failed is
---not tried again.
function Game:ensure()
  if self.is_ready then
    return
  elseif self.plan.missing then
    errors.raise("usage", "%s", self.plan.missing)
  end
  local _ <close> = task.outside_deadlines()
  self.starting = self.starting or task.spawn(self.start, self)
  local starting = self.starting --[[@as Task]]
  starting:finish()
  local failure = not starting.results[1] and starting.results[2]
  if failure then
    local kind = failure.kind == "unsupported" and failure.kind or "environment"
    error(errors.new(kind, failure.message, { log = failure.log }))
  end
  self.starting = nil
end

---@param id string
---@return Side
function Game:side(id)
  local side = self.sides[id]
  if side and (self.is_ready or not self:is_planned(id)) then
    return side
  elseif not self:is_planned(id) and not self.plan.missing then
    local kind = (id == "server" or id == "client") and "unsupported" or "misuse"
    errors.raise(
      kind,
      "this run has no side '%s' (%s)%s",
      id,
      self.plan.label,
      text.suggestion(id, self.sides)
    )
  end
  self:ensure()
  return self.sides[id]
end

---@param id string
---@return boolean
function Game:is_planned(id)
  local plan = self.plan
  return plan.probes[id] ~= nil
    or id == "server" and plan.instance ~= nil
    or id == "client" and plan.has_bot
end

---A probe that is no side of the game, and that nothing watches.
---@param base_url string
---@return Side
function Game:probe_at(base_url)
  if not self.bare[base_url] then
    self.bare[base_url] = Side.new(base_url, probe_driver)
    self.bare[base_url]:open { url = base_url, token = attach_token(), bare = true }
  end
  return self.bare[base_url]
end

---Takes in all that every side has said so far; a side that has gone shows itself here.
function Game:sync()
  local syncs = {}
  for _, side in pairs(self.sides) do
    if not side.broken then
      syncs[#syncs + 1] = function()
        side:sync()
      end
    end
  end
  task.all(syncs)
end

---@private
function Game:restart_streams()
  for _, side in pairs(self.sides) do
    side:restart_streams()
  end
end

function Game:begin_test()
  -- A server that the last test stopped may still be on its way down. That a player's `stop` was
  -- obeyed shows in the players being sent away.
  local server, client = self.sides.server, self.sides.client
  if server and mishaps.is_allowed(server, "exit") then
    server.broken = server.broken or server.is_stopping or client and client.broken
  end
  for id, side in pairs(self.sides) do
    if (side.broken or side.dead) and self:is_planned(id) then
      self.is_ready = false
    end
  end
  mishaps.forget()
  self:restart_streams()
end

---Ends what mcrun started, and lets go of what it attached to.
---@return Failure? crash
function Game:stop()
  timeline.emit { kind = "stopping" }
  if self.starting then
    self.starting:cancel()
    self.starting:finish()
  end
  if not self.server and self.sides.client then
    self:revoke(self.sides.client)
  end
  for _, side in pairs(self.sides) do
    side.on_crash = nil
    side:close()
  end
  return self.server and self.server:dispose()
end

return Game
