-- Brings up whichever sides of a game are not running: at first all, later those that broke.
local Signal = require "mcrun.core.signal"
local calls = require "mcrun.game.calls"
local errors = require "mcrun.core.errors"
local exceptions = require "mcrun.game.exceptions"
local member_start = require "mcrun.game.member_start"
local operators = require "mcrun.game.operators"
local probe_driver = require "mcrun.drivers.probe"
local secrets = require "mcrun.core.secrets"
local system = require "mcrun.host.system"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"
local timeline = require "mcrun.core.timeline"

local startup = {}

local DEFAULT_PLAYER = "Tester"
local STACK_SECONDS = 240
local RETRY_SECONDS = 0.25

---@return string
function startup.attach_token()
  return os.getenv("MCRUN_TOKEN") or secrets.DEFAULT_TOKEN
end

---Loaded on demand, as most runs have none.
local function real_clients()
  return require "mcrun.game.client"
end

---A command such as `docker compose up -d` returns before its servers are ready.
---@param game Game
---@param reach fun()
local function patiently(game, reach)
  local instance = game.plan.instance
  local limit = instance and instance.up and (instance.startTimeoutSec or STACK_SECONDS) or 0
  local deadline = system.now() + limit
  while true do
    local _, failure = xpcall(reach, errors.catch)
    if not failure then
      return
    elseif failure.kind ~= "environment" or system.now() >= deadline then
      error(failure)
    end
    task.sleep(RETRY_SECONDS)
  end
end

---@param game Game
---@param member Member
function startup.start_member(game, member)
  local began = system.now()
  timeline.emit { kind = "starting", side = member.id }
  local program
  local function open()
    program = member_start.open(game, member)
  end
  if member.is_attached then
    patiently(game, open)
  else
    open()
  end
  timeline.ready(game.sides[member.id], began, program and program.announced_after)
end

---@param game Game
---@return Member? entry the member through which players come in
function startup.entry(game)
  return game.network and game.network:entry() or game.members[1]
end

---@param game Game
---@param id string
---@param driver Driver
---@param options table
local function attach_side(game, id, driver, options)
  exceptions.watch(game, id)
  local side = game:side_to_open(id, driver)
  if side then
    side:open(options)
  end
end

---@param game Game
local function attach(game)
  local plan = game.plan
  for _, id in ipairs(text.sorted_keys(plan.probes)) do
    attach_side(game, id, probe_driver, { url = plan.probes[id], token = startup.attach_token() })
  end
  if plan.rcon then
    local options =
      { host = plan.rcon.host, port = plan.rcon.port, password = os.getenv("MCRUN_RCON_PASSWORD") }
    attach_side(game, "server", require "mcrun.drivers.console" --[[@as Driver]], options)
  end
end

---@param game Game
---@param side Side a player that was in the game before
function startup.rejoin(game, side)
  if side.real_client then
    side.broken = true
    real_clients().arrive(game, real_clients().open(game, side.id))
  else
    side:open(side.options)
  end
end

---@param game Game
---@param began number
local function welcome_client(game, began)
  local client = game.sides.client
  -- The server of a singleplayer world has no operators.
  if client.player and (game.address or not client.real_client) then
    operators.grant(game, client)
  end
  timeline.ready(client, began)
end

---@param game Game
local function join_bot(game)
  local client, began = game.sides.client, system.now()
  local settings = game.plan.instance and game.plan.instance.client or {}
  local name = game.fresh_name or settings.username or DEFAULT_PLAYER
  if client and client.player ~= name then
    operators.revoke(game, client)
  end
  if not client or client.broken then
    timeline.emit { kind = "starting", side = "client" }
    patiently(game, function()
      game:join("client", { name = name })
    end)
    welcome_client(game, began)
  elseif client.player ~= name then
    operators.grant(game, game:join("client", { name = name }))
  elseif client.dead then
    calls.post(client, "/action/respawn")
  end
  game.sides.client.is_single_use = game.fresh_name ~= nil
end

---@param game Game
local function prepare(game)
  local plan = game.plan
  local instance = plan.instance --[[@as Instance]]
  require("mcrun.game.preparation").run(game)
  if instance.up or instance.down then
    require("mcrun.game.user_command").bring_up(game)
  elseif not plan.is_fresh then
    require "mcrun.game.warm.reuse"(game)
  end
  if instance.memoryLimitMb then
    game.programs:limit_memory(instance.memoryLimitMb)
  end
  for _, member in ipairs(game.members) do
    member_start.reserve(game, member)
  end
  game.network = instance.members and require("mcrun.game.network").new(game)
  game.is_prepared = true
end

---@param game Game
---@return function[] starts one for each member that is not running; each waits for those it needs
local function member_starts(game)
  local starts, waiting, changed = {}, {}, Signal.new()
  for _, member in ipairs(game.members) do
    local side = game.sides[member.id]
    waiting[member.id] = not side or side.broken
    local function start()
      for _, needed in ipairs(member.instance.needs or {}) do
        changed:await(function()
          return not waiting[needed]
        end)
      end
      startup.start_member(game, member)
      waiting[member.id] = nil
      changed:notify()
    end
    starts[#starts + 1] = waiting[member.id] and start or nil
  end
  return starts
end

---@param game Game
local function start_programs(game)
  local plan, began, client = game.plan, system.now(), game.sides.client
  local starts = member_starts(game)
  -- A player that a broken server sent elsewhere begins the next test where the first began.
  if client and starts[1] then
    client.broken = true
    client:close()
  end
  local is_new_client = not client or client.broken
  if plan.has_real_client then
    starts[#starts + 1] = function()
      if is_new_client then
        timeline.emit { kind = "starting", side = "client" }
      end
      real_clients().open(game, "client")
    end
  end
  task.all_or_none(starts)

  local entry = startup.entry(game)
  if
    entry
    and game.network
    and (plan.client_mode ~= "none" or entry.port or entry.instance.address)
  then
    game.address = game.network:address("client", entry)
    -- A proxy answers a ping with the newest version that it knows, not with its servers'.
    local first = entry.role == "proxy" and game:servers()[1]
    game.version = first and calls.get(first, "/status").version or nil
  elseif entry and entry.port then
    game.address = { host = "127.0.0.1", port = entry.port }
  end
  if plan.has_real_client then
    real_clients().arrive(game, game.sides.client)
    if is_new_client then
      welcome_client(game, began)
    end
  end
end

---@param game Game
function startup.run(game)
  local plan = game.plan
  if plan.client_mode == "modlab" then
    return require("mcrun.game.modlab").start(game)
  end
  if plan.bedrock then
    return require("mcrun.game.bedrock").of(game):start()
  elseif plan.instance then
    if not game.is_prepared then
      prepare(game)
    end
    start_programs(game)
  end
  attach(game)
  if plan.client_mode == "bot" then
    join_bot(game)
  end
  if game.programs.warm then
    game.programs:keep(plan.instance)
  end
end

return startup
