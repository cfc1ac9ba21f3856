-- The game that tests share: its sides, started together on first use and mended between tests.
local Programs = require "mcrun.game.programs"
local Side = require "mcrun.game.side"
local errors = require "mcrun.core.errors"
local exceptions = require "mcrun.game.exceptions"
local members = require "mcrun.game.members"
local mishaps = require "mcrun.game.mishaps"
local operators = require "mcrun.game.operators"
local probe_driver = require "mcrun.drivers.probe"
local startup = require "mcrun.game.startup"
local system = require "mcrun.host.system"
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
---@field is_built? boolean an earlier game of this run has run `prepare` and `build`
---@field bedrock? BedrockPlan in place of a server and a client of Java Edition
---@field missing? string why there is no game

---@class Game
---@field plan GamePlan
---@field sides table<string, Side>
---@field address? Address
---@field programs Programs
---@field members Member[] servers first
---@field server_id string the side that `server` stands for
---@field network? Network
---@field version? string that of its first server, when a proxy hides it
---@field client_mods Mod[] added for this run
---@field is_prepared? boolean
---@field fresh_name? string of `client`, during a test that isolates its player
---@field on_crash fun(failure: Failure)
---@field private owed function[] clean-up that found its server down
---@field private endings function[]
---@field private is_ready boolean
---@field private starting? Task
---@field operators table<Side, table<Side, true>> the servers on which mcrun made each player one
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
  self.owed = {}
  self.programs, self.members, self.client_mods = Programs.new(), members.of(plan), {}
  self.server_id = self.members[1] and self.members[1].role == "server" and self.members[1].id
    or "server"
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

---@param id string
---@return Member?
function Game:member(id)
  for _, member in ipairs(self.members) do
    if member.id == id then
      return member
    end
  end
end

---@return Side[] sides of the game servers that can be asked, without proxies and services
function Game:servers()
  local servers, attached = {}, { id = "server", role = "server" }
  for _, member in ipairs(self.members[1] and self.members or { attached }) do
    local side = member.role == "server" and self.sides[member.id]
    if side and side.state and not side.broken and not side.is_paused then
      servers[#servers + 1] = side
    end
  end
  return servers
end

---@return string name that no server has seen, in this run or an earlier one
function Game.new_player_name()
  return "Tester_" .. text.to_hex(system.random_bytes(4))
end

---Says whether `client` is a player of the next test's own. It changes when the game is next used.
---@param is_fresh boolean
function Game:recast(is_fresh)
  local name = is_fresh and Game.new_player_name() or nil
  if name ~= self.fresh_name and self.plan.client_mode == "bot" then
    self.is_ready = false
  end
  self.fresh_name = name
end

---Cleans up on a server now or, if that is down, when it has been started again.
---@param server Side
---@param clean_up fun()
function Game:once_up(server, clean_up)
  local is_done = false
  local _ <close> = task.on_exit(function()
    if not is_done and not server:is_up() then
      table.insert(self.owed, clean_up)
    end
  end)
  if server:is_up() then
    -- A crash that has only made a request fail so far shows itself here.
    server:sync()
  end
  if server:is_up() then
    clean_up()
    is_done = true
  end
end

---Joins a headless player.
---@param id string
---@param options {name: string, address?: Address, version?: string, timeout?: number, decline_packs?: boolean, crowd?: Crowd}
---@return Side
function Game:join(id, options)
  local side = self.sides[id] or Side.new(id, require "mcrun.drivers.bot" --[[@as Driver]])
  local address = options.address or self.address --[[@as Address]]
  side:open {
    host = address.host,
    port = address.port,
    name = options.name,
    version = options.version or address == self.address and self.version or nil,
    timeout = options.timeout or JOIN_SECONDS,
    decline_packs = options.decline_packs,
    crowd = options.crowd,
  }
  self.sides[id] = side
  return side
end

---@private
function Game:start()
  startup.run(self)
  while self.owed[1] do
    table.remove(self.owed, 1)()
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
    local kind = (failure.kind == "unsupported" or failure.kind == "usage") and failure.kind
    error(errors.new(kind or "environment", failure.message, { log = failure.log }))
  end
  self.starting = nil
end

---@return boolean
function Game:is_starting()
  return self.starting ~= nil and not self.starting.results
end

---@param id string
---@return Side
function Game:side(id)
  id = id == "server" and self.server_id or id
  local client = self.plan.has_real_client and self.plan.instance.client
  -- Only the start shows whether a singleplayer world gives a server.
  if id == "server" and client and client.world and not self:is_planned(id) then
    self:ensure()
  end
  local side = self.sides[id]
  if side and (self.is_ready or not self:is_planned(id)) then
    return side
  elseif not self:is_planned(id) and not self.plan.missing then
    local kind = (id == "server" or id == "client") and "unsupported" or "misuse"
    local known = {}
    for _, member in ipairs(self.members) do
      known[member.id] = true
    end
    errors.raise(
      kind,
      "this run has no side '%s' (%s)%s",
      id,
      self.plan.label,
      text.suggestion(id, next(known) and known or self.sides)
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
    or id == "server" and plan.rcon ~= nil
    or self:member(id) ~= nil
    or plan.bedrock ~= nil and plan.bedrock[id] ~= nil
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

---Whether a side of the plan was lost, died or is not where a test expects it.
---@return boolean
function Game:needs_mending()
  -- A server that the last test stopped may still be on its way down. That a player's `stop` was
  -- obeyed shows in the players being sent away.
  local client = self.sides.client
  for _, server in ipairs(self:servers()) do
    if mishaps.is_allowed(server, "exit") then
      server.broken = server.is_stopping or client and client.broken
    end
  end
  for id, side in pairs(self.sides) do
    local has_strayed = side.has_strayed or side.real_client and side.real_client.has_strayed
    if (side.broken or side.dead or has_strayed) and self:is_planned(id) then
      return true
    end
  end
  return false
end

---@return string? id of a member that a fault has ended since the test began
function Game:taken_down()
  -- A game that is not ready has only what an earlier test did to it.
  for _, member in ipairs(self.is_ready and self.members or {}) do
    local side = self.sides[member.id]
    if side.is_leaving and side.broken then
      return member.id
    end
  end
end

function Game:begin_test()
  if self:needs_mending() then
    self.is_ready = false
  end
  mishaps.forget()
  self:restart_streams()
end

---Makes the game fit for a test now, even if its last start failed.
function Game:mend()
  if self.starting and self.starting.results then
    self.starting = nil
  elseif self.is_ready then
    self:sync()
  end
  self:begin_test()
  self:ensure()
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
  local is_disposable, is_fit =
    self.members[1] and not self.programs.warm, self.is_prepared and not self.starting
  for _, member in ipairs(self.members) do
    is_disposable = is_disposable and not member.is_attached and not member.instance.start
    is_fit = is_fit and not (self.sides[member.id] or {}).is_stopping
  end
  if self.sides.client and not is_disposable then
    operators.revoke(self, self.sides.client)
  end
  for _, side in pairs(self.sides) do
    side.on_crash = nil
    side:close()
  end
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
