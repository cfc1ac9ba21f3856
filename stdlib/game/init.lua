-- The game that tests share: its sides, started together on first use and mended between tests.
local Programs = require "mcrun.game.programs"
local Side = require "mcrun.game.side"
local calls = require "mcrun.game.calls"
local errors = require "mcrun.core.errors"
local exceptions = require "mcrun.game.exceptions"
local mishaps = require "mcrun.game.mishaps"
local probe_driver = require "mcrun.drivers.probe"
local startup = require "mcrun.game.startup"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"
local timeline = require "mcrun.core.timeline"

local JOIN_SECONDS = 30

---@class Address
---@field host string
---@field port integer

---@class GamePlan
---@field label string for the first line of output
---@field instance? Instance
---@field has_server? boolean the instance's is started
---@field client_mode string "bot", "none", or how a real client is started
---@field has_real_client? boolean
---@field driver? "probe"|"console"
---@field probes table<string, string> URLs to attach to, by side
---@field rcon? Address a console to attach to
---@field address? Address a server to attach the client to
---@field mods? {path: string, side?: string}[] from the command line
---@field datapacks? string[]
---@field save? string
---@field keep_running? boolean
---@field is_fresh? boolean a warm game is not used
---@field missing? string why there is no game

---@class Game
---@field plan GamePlan
---@field sides table<string, Side>
---@field address? Address
---@field programs Programs
---@field mods {server: Mod[], client: Mod[]} added for this run
---@field datapacks string[]
---@field probe? ServerProbe the one that its server is given
---@field server_probe? ServerProbe the same, if a client's probe can call it
---@field is_prepared? boolean
---@field on_crash fun(failure: Failure)
---@field private endings function[]
---@field private is_ready boolean
---@field private starting? Task
---@field private operators table<Side, true> those whom mcrun made operators
---@field private bare table<string, Side> by URL
local Game = {}
Game.__index = Game

---@param plan GamePlan
---@param on_crash fun(failure: Failure)
---@return Game
function Game.new(plan, on_crash)
  local self = { plan = plan, address = plan.address, is_ready = false }
  -- A game that ends before it has answered did not start, which is no fault of a test's.
  function self.on_crash(failure)
    if self.starting then
      self.starting:cancel(failure)
    else
      on_crash(failure)
    end
  end
  self.sides, self.operators, self.bare, self.endings = {}, {}, {}, {}
  self.programs, self.mods, self.datapacks = Programs.new(), { server = {}, client = {} }, {}
  return setmetatable(self, Game)
end

---The side of that name, made if it is new, when it has to be opened.
---@param id string
---@param driver Driver
---@return Side?
function Game:side_to_open(id, driver)
  local side = self.sides[id] or Side.new(id, driver)
  self.sides[id], side.on_crash = side, self.on_crash
  return (side.broken or not side.state) and side or nil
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
function Game:start()
  startup.run(self)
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
    local kind = (failure.kind == "unsupported" or failure.kind == "usage") and failure.kind
    error(errors.new(kind or "environment", failure.message, { log = failure.log }))
  end
  self.starting = nil
end

---Starts the server again in the middle of a test, and brings its players back.
---@param server Side
---@param kill? boolean
function Game:restart(server, kill)
  if not self.plan.has_server then
    errors.raise(
      "unsupported",
      "mcrun restarts only a server that it started (%s)",
      self.plan.label
    )
  end
  local _ <close> = task.outside_deadlines()
  local players, operators = startup.players_on(self, self.address), self.operators
  for _, side in ipairs { server, table.unpack(players) } do
    side.is_leaving = true
  end
  local program = self.programs.running.server
  local crash = kill and program:kill() or program:halt()
  server.broken, self.operators = true, {}
  if crash then
    error(errors.carry(crash))
  end
  startup.start_server(self)
  for _, side in ipairs(players) do
    startup.rejoin(self, side)
    if operators[side] then
      self:grant(side)
      self.operators[side] = true
    end
  end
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
    or id == "server" and (plan.has_server or plan.rcon ~= nil)
    or id == "client" and plan.client_mode ~= "none"
end

---A probe that is no side of the game, and that nothing watches.
---@param base_url string
---@return Side
function Game:probe_at(base_url)
  if not self.bare[base_url] then
    self.bare[base_url] = Side.new(base_url, probe_driver)
    self.bare[base_url]:open { url = base_url, token = startup.attach_token(), bare = true }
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
    local has_strayed = side.real_client and side.real_client.has_strayed
    if (side.broken or side.dead or has_strayed) and self:is_planned(id) then
      self.is_ready = false
    end
  end
  mishaps.forget()
  self:restart_streams()
end

---@param ending fun() called when the game's programs have gone
function Game:at_end(ending)
  table.insert(self.endings, ending)
end

---Ends what mcrun started, and lets go of what it attached to.
---@return Failure? crash
function Game:stop()
  timeline.emit { kind = "stopping" }
  if self.starting then
    self.starting:cancel()
    self.starting:finish()
  end
  local server = self.programs.running.server
  local is_disposable = server and server.launch.scratch and not self.programs.warm
  if self.sides.client and not is_disposable then
    self:revoke(self.sides.client)
  end
  for _, side in pairs(self.sides) do
    side.on_crash = nil
    side:close()
  end
  local is_fit = self.is_prepared
    and not self.starting
    and not (self.sides.server or {}).is_stopping
  local crash = self.programs:close(is_fit and self.plan.instance or nil)
  for _, ending in ipairs(self.endings) do
    local _, failure = xpcall(ending, errors.catch)
    if failure then
      timeline.emit { kind = "problem", message = failure.message }
    end
  end
  exceptions.report()
  return crash
end

return Game
