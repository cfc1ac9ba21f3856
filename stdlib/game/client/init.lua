-- Real clients: started or awaited up to their menu, and then taken into a world.
local Link = require "mcrun.drivers.probe.link"
local arrival = require "mcrun.game.client.arrival"
local calls = require "mcrun.game.calls"
local display = require "mcrun.game.client.display"
local driver = require "mcrun.game.client.driver"
local errors = require "mcrun.core.errors"
local exceptions = require "mcrun.game.exceptions"
local mods = require "mcrun.game.mods"
local preparation = require "mcrun.game.preparation"
local pins = require "mcrun.game.mods.pins"
local probe = require "mcrun.game.client.probe"
local probe_driver = require "mcrun.drivers.probe"
local screens = require "mcrun.game.client.screens"
local settings = require "mcrun.game.client.settings"
local setup = require "mcrun.game.client.setup"
local system = require "mcrun.host.system"
local tables = require "mcrun.core.tables"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"
local timeline = require "mcrun.core.timeline"

local clients = {}

local POLL_SECONDS = 0.1
local ATTACH_SECONDS = 10

---@class RealClient
---@field side Side
---@field settings ClientSettings
---@field program? Program nil for an external one
---@field is_unseen? boolean it is on a virtual display
---@field has_arrived? boolean it is where `arrive` put it
---@field has_strayed? boolean a scenario has taken it elsewhere since
---@field has_quit? boolean
---@field has_asked? boolean about a backup

---@class Side
---@field real_client? RealClient

---@param instance Instance
---@param mode? ClientMode
---@param has_server boolean
---@param overrides? table
---@return ClientSettings
local function settings_for(instance, mode, has_server, overrides)
  local client, own = settings.of(instance, overrides), overrides or {}
  client.mode = own.mode or mode or settings.mode_of(instance)
  client.world = (own.world or not has_server) and client.world or nil
  return client
end

---@param planned ClientSetup
local function refuse_fatal_problems(planned)
  local fatal = {}
  for _, finding in ipairs(setup.problems(planned)) do
    local separator = text.contains(finding.problem, "\n") and "\n" or "; "
    local message = finding.problem .. separator .. finding.fix
    if finding.is_fatal then
      fatal[#fatal + 1] = message
    else
      timeline.note("%s", message)
    end
  end
  if fatal[1] then
    errors.raise("environment", "%s", table.concat(fatal, "\n"))
  end
end

---@param client ClientSettings
---@return {url: string, token: string}
local function await_external(client)
  local address, deadline = probe.of_external(client), system.now() + client.waitSec
  local link, has_told = Link.new(address.url, address.token), false
  repeat
    local answer = link:get("/status", math.max(deadline - system.now(), POLL_SECONDS))
    if answer and (answer.status == 200 or answer.status == 401) then
      return address
    elseif not has_told then
      has_told = true
      timeline.note("waiting for you to start the client, with its probe at %s", address.url)
    end
    task.sleep(POLL_SECONDS)
  until system.now() > deadline
  local message = "no client's probe answered at %s within %s; start the game with the "
    .. "mcdev_probe mod, or correct the client's probePort"
  error(errors.new("environment", message:format(address.url, text.duration(client.waitSec))))
end

---@param game Game
---@param client RealClient
---@param planned ClientSetup
local function start(game, client, planned)
  local side = client.side
  client.is_unseen = display.is_needed(client.settings)
  local environment = client.is_unseen and display.start(game, side.id) or {}
  client.program = game.programs:start(side.id, function()
    return setup.launch(planned, game, environment)
  end, function(message, log)
    side:crashed(message, log)
  end)
  client.has_quit, side.process = false, client.program.process
  exceptions.watch(game, side.id, client.program.output, client.program.is_warm)
end

---While a client starts or joins, its end is a failure to start and not a test's crash.
---@param side Side
---@param body fun()
local function as_part_of_the_start(side, body)
  local on_crash = side.on_crash
  side.on_crash = nil
  local succeeded, failure = xpcall(body, errors.catch)
  side.on_crash = on_crash
  if not succeeded then
    local program = side.real_client.program
    side.broken = true
    if program and failure.kind == "script" and program.process:wait(POLL_SECONDS) then
      failure =
        errors.new("environment", ("the %s %s"):format(side.id, program.process:describe_exit()))
    end
    failure.log = failure.log or program and program.output:tail()
    error(failure)
  end
end

---Launches or awaits a client up to its menu. One that still runs is not started again.
---@param game Game
---@param id string
---@param overrides? table of the instance's client settings; its `mods` replace the run's
---@return Side
function clients.open(game, id, overrides)
  local side, plan = game:side_to_open(id, driver), game.plan
  if not side then
    return game.sides[id]
  end
  local instance = plan.instance --[[@as Instance]]
  local client = side.real_client
    or {
      side = side,
      settings = settings_for(instance, plan.client_mode, plan.has_server, overrides),
    }
  side.real_client, client.has_arrived = client, false
  as_part_of_the_start(side, function()
    if client.program and client.program.is_running and not client.has_quit then
      return side:open(client.program.launch.probe)
    end
    local run_mods = {}
    for _, mod in ipairs(game.client_mods) do
      local is_kept = not (overrides and overrides.mods) or probe.is_mod(mod)
      run_mods[#run_mods + 1] = is_kept and mod or nil
    end
    local planned = setup.of(instance, client.settings, run_mods)
    refuse_fatal_problems(planned)
    if client.settings.mode == "external" then
      side:open(await_external(client.settings))
      return screens.settle(side, client.settings.startTimeoutSec)
    end
    start(game, client, planned)
    local program = client.program --[[@as Program]]
    local launch = program.launch --[[@as ClientLaunch]]
    pins.record_program(program, planned.mods, launch.game_folder, planned.loader)
    side:open(launch.probe)
    screens.settle(side, client.settings.startTimeoutSec)
    if not program.is_warm then
      mods.confirm_loaded(planned.mods, side, program.output, launch.game_folder)
    end
  end)
  return side
end

---The agent attaches to the server inside a client once that has run a tick.
---@param game Game
---@param client RealClient
---@param address {url: string, token: string}
local function open_own_server(game, client, address)
  local link, deadline = Link.new(address.url, address.token), system.now() + ATTACH_SECONDS
  repeat
    local answer = link:get("/status")
    if answer and answer.status == 200 then
      local side = game.sides.server or game:side_to_open("server", probe_driver) --[[@as Side]]
      -- Its end is the client's, and is reported as that.
      side.on_crash, side.process = nil, client.side.process
      return side:open(address)
    end
    task.sleep(POLL_SECONDS)
  until system.now() > deadline
  timeline.note("mcrun's agent did not attach to the client's own server, so there is no `server`")
end

---Returns when the client stands alive in a loaded world: its singleplayer world, else the
---game's server. With neither it stays at its menu.
---@param game Game
---@param side Side
function clients.arrive(game, side)
  local client = side.real_client --[[@as RealClient]]
  local launch = client.program and client.program.launch --[[@as ClientLaunch?]]
  local world = launch and launch.world
  if not world and not game.address then
    return
  end
  as_part_of_the_start(side, function()
    client.has_arrived = false
    if world then
      arrival.open_world(client, world)
      if launch and launch.server_probe and side.id == "client" and not game.members[1] then
        open_own_server(game, client, launch.server_probe)
      end
    else
      arrival.join(client, game)
    end
    if calls.get(side, "/status").screen == "DeathScreen" then
      calls.post(side, "/action/respawn")
    end
    client.has_arrived, client.has_strayed, side.dead, side.is_leaving = true, nil, nil, nil
  end)
end

---Stops a client that mcrun started, and its display.
---@param game Game
---@param id string
---@return Failure? crash
function clients.close(game, id)
  local side = game.sides[id]
  game.sides[id] = nil
  if side then
    side.on_crash = nil
    side:close()
  end
  local crash = game.programs:dispose(id)
  game.programs:dispose(display.name_for(id))
  return crash
end

---@param instance Instance
---@param mode? ClientMode
---@return ClientSettings? client nil unless it is a real one
local function real_settings(instance, mode)
  local client = settings_for(instance, mode, instance.side ~= "client")
  return client.mode ~= "bot" and client.mode ~= "none" and client or nil
end

---@param instance Instance
---@param mode? ClientMode in place of the instance's
---@return string? loader of the client, if it is one that mcrun can add mods to
function clients.loader(instance, mode)
  local client = real_settings(instance, mode)
  return client and client.mode ~= "external" and setup.find(instance, client).loader or nil
end

---@param instance Instance
---@param mode? ClientMode
---@return string[] paths whose change makes a warm client stale; some may not exist
function clients.sources(instance, mode)
  local client = real_settings(instance, mode)
  return client and setup.sources(setup.of(instance, client, {})) or {}
end

---Those of the instance's own mods that a run would give to the client, as far as they are built.
---@param instance Instance
---@return Mod[]
local function shared_mods(instance)
  local list, loaders = {}, { client = clients.loader(instance) }
  for _, pattern in ipairs(instance.mods or {}) do
    local _, paths = pcall(preparation.expand, pattern)
    for _, path in ipairs(errors.is_failure(paths) and {} or paths) do
      local fits, assigned = pcall(mods.assign, { { path = path, side = "client" } }, loaders)
      list[#list + 1] = fits and assigned.client[1] or nil
    end
  end
  return list
end

---@param instance Instance
---@return Finding[]
function clients.problems(instance)
  local client = instance.side ~= "server" and real_settings(instance)
  if not client then
    return {}
  end
  local is_read, outcome = xpcall(function()
    local planned = setup.of(instance, client, shared_mods(instance))
    local findings = tables.append(setup.problems(planned), probe.missing_names(planned))
    if planned.version and planned.loader ~= "vanilla" then
      tables.append(findings, mods.problems(planned.folder, planned.loader, "client", planned.mods))
    end
    return findings
  end, errors.catch)
  local fix = "correct that, or the client in " .. instance.file
  return is_read and outcome or { { problem = outcome.message, fix = fix, is_fatal = true } }
end

return clients
