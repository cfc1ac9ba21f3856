-- Brings up whichever sides of a game are not running: at first all, later those that broke.
local calls = require "mcrun.game.calls"
local probe_driver = require "mcrun.drivers.probe"
local server_launch = require "mcrun.game.server"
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
    return server_launch.launch(game)
  end, function(message, log)
    if game.sides.server then
      game.sides.server:crashed(message, log)
    end
  end)
  local launch = program.launch --[[@as ServerLaunch]]
  side = game:side_to_open("server", probe_driver) --[[@as Side]]
  side.process, game.address = program.process, { host = "127.0.0.1", port = launch.port }
  side:open(launch.probe)
  announce(side, began, program.announced_after)
end

---@param game Game
local function attach(game)
  for _, id in ipairs(text.sorted_keys(game.plan.probes)) do
    local side = game:side_to_open(id, probe_driver)
    if side then
      side:open { url = game.plan.probes[id], token = startup.attach_token() }
    end
  end
end

---@param game Game
local function join_client(game)
  local client, began = game.sides.client, system.now()
  if not client or client.broken then
    timeline.emit { kind = "starting", side = "client" }
    local settings = game.plan.instance and game.plan.instance.client or {}
    client = game:join("client", { name = settings.username or DEFAULT_PLAYER })
    if game.sides.server then
      game:grant(client)
    end
    announce(client, began)
  elseif client.dead then
    calls.post(client, "/action/respawn")
  end
end

---@param game Game
---@param address Address
---@return Side[] players who are connected there
function startup.players_on(game, address)
  local players = {}
  for _, id in ipairs(text.sorted_keys(game.sides)) do
    local side = game.sides[id]
    local is_there = side.options and side.options.port == address.port
    players[#players + 1] = is_there and not side.broken and side or nil
  end
  return players
end

---@param _ Game
---@param side Side
function startup.rejoin(_, side)
  side:open(side.options)
end

---@param game Game
function startup.run(game)
  local plan, server, client = game.plan, game.sides.server, game.sides.client
  if plan.has_server and server and server.broken and client then
    client.broken = true
    client:close()
  end
  if plan.has_server then
    task.all {
      function()
        startup.start_server(game)
      end,
    }
  end
  attach(game)
  if plan.client_mode == "bot" then
    join_client(game)
  end
end

return startup
