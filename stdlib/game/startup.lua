-- Brings up whichever sides of a game are not running: at first all, later those that broke.
local calls = require "mcrun.game.calls"
local exceptions = require "mcrun.game.exceptions"
local probe_driver = require "mcrun.drivers.probe"
local server = require "mcrun.game.server"
local system = require "mcrun.host.system"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"
local timeline = require "mcrun.core.timeline"

local startup = {}

local DEFAULT_PLAYER = "Tester"

---@return string
function startup.attach_token()
  return os.getenv("MCRUN_TOKEN") or "mcdev"
end

---@return Driver
local function console_driver()
  return require "mcrun.drivers.console" --[[@as Driver]]
end

---Loaded on demand, as most runs have none.
local function real_clients()
  return require "mcrun.game.client"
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

---@param game Game
function startup.start_server(game)
  local side, began = game.sides.server, system.now()
  if side and not side.broken then
    return
  elseif side then
    side:close()
  end
  timeline.emit { kind = "starting", side = "server" }
  local program = game.programs:start("server", function()
    return server.launch(game)
  end, function(message, log)
    if game.sides.server then
      game.sides.server:crashed(message, log)
    end
  end)
  exceptions.watch(game, "server", program.output, program.is_warm)
  local launch, instance =
    program.launch, --[[@as ServerLaunch]]
    game.plan.instance --[[@as Instance]]
  side = game:side_to_open("server", launch.probe and probe_driver or console_driver()) --[[@as Side]]
  side.process, game.address = program.process, { host = "127.0.0.1", port = launch.port }
  side:open(launch.probe or {
    process = program.process,
    output = program.output,
    loader = instance.loader,
    gameVersion = instance.gameVersion,
  })
  if not program.is_warm then
    server.confirm_additions(game, program)
  end
  announce(side, began, program.announced_after)
end

---@param game Game
---@param id string
---@param driver Driver
---@param options table
local function attach_side(game, id, driver, options)
  local is_new = not game.sides[id]
  local side = game:side_to_open(id, driver)
  if is_new then
    exceptions.watch(game, id)
  end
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
    local password = os.getenv("MCRUN_RCON_PASSWORD")
    attach_side(
      game,
      "server",
      console_driver(),
      { host = plan.rcon.host, port = plan.rcon.port, password = password }
    )
  end
end

---@param game Game
---@param address Address
---@return Side[] players who are connected there
function startup.players_on(game, address)
  local players = {}
  for _, id in ipairs(text.sorted_keys(game.sides)) do
    local side = game.sides[id]
    local real = side.real_client
    local is_there = real and real.has_arrived and not real.settings.world
      or side.options and side.options.port == address.port
    players[#players + 1] = is_there and not side.broken and side or nil
  end
  return players
end

---@param game Game
---@param side Side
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
  if game.sides.server and client.player then
    game:grant(client)
  end
  announce(client, began)
end

---@param game Game
local function join_bot(game)
  local client, began = game.sides.client, system.now()
  if not client or client.broken then
    timeline.emit { kind = "starting", side = "client" }
    local settings = game.plan.instance and game.plan.instance.client or {}
    game:join("client", { name = settings.username or DEFAULT_PLAYER })
    welcome_client(game, began)
  elseif client.dead then
    calls.post(client, "/action/respawn")
  end
end

---@param game Game
local function prepare(game)
  local plan = game.plan
  require("mcrun.game.preparation").run(game)
  if not plan.is_fresh then
    require "mcrun.game.warm.reuse"(game)
  end
  if plan.instance.memoryLimitMb then
    game.programs:limit_memory(plan.instance.memoryLimitMb)
  end
  if plan.has_server then
    server.choose_probe(game)
  end
  game.is_prepared = true
end

---@param game Game
local function open_real_client(game)
  if not game.programs.running.client then
    timeline.emit { kind = "starting", side = "client" }
  end
  real_clients().open(game, "client")
end

---@param game Game
local function start_programs(game)
  local plan, began, starts = game.plan, system.now(), {}
  local old_server, client = game.sides.server, game.sides.client
  if client and plan.has_server and old_server and old_server.broken then
    client.broken = true
    client:close()
  end
  local is_new_client = not client or client.broken
  if plan.has_server then
    starts[#starts + 1] = function()
      startup.start_server(game)
    end
  end
  if plan.has_real_client then
    starts[#starts + 1] = function()
      open_real_client(game)
    end
  end
  task.all_or_none(starts)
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
  if plan.instance then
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
