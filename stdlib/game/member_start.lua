-- Starts one member of a game, or attaches to it, and opens its side.
local errors = require "mcrun.core.errors"
local exceptions = require "mcrun.game.exceptions"
local ports = require "mcrun.core.ports"
local secrets = require "mcrun.core.secrets"
local pins = require "mcrun.game.mods.pins"
local server = require "mcrun.game.server"

local member_start = {}

local LOOPBACK = "127.0.0.1"

---Loaded on demand, as a run uses few.
---@param name string
---@return Driver
local function driver_named(name)
  return (require("mcrun.drivers." .. name))
end

---Decides where a member will listen, or takes that from the warm game. Others are told before it starts.
---@param game Game
---@param member Member
function member_start.reserve(game, member)
  local kept, variable = game.programs:launch_of(member.id), member.instance.secretEnv
  ---@cast kept ServerLaunch?
  if member.is_attached and variable then
    member.password = os.getenv(variable)
    if not member.password then
      errors.raise("usage", "the secret of %s is in %s, which is not set", member.id, variable)
    end
  elseif kept then
    member.port, member.password = kept.port, kept.password
    member.probe = kept.probe --[[@as ServerProbe]]
  elseif not member.is_attached then
    member.port = ports.take()
    member.probe = member.role == "server" and server.new_probe(member) or nil
    member.password = member.role == "service" and secrets.new_token() or nil
  end
  secrets.add(member.password or "")
end

---@param member Member
---@param program? Program nil when it is attached
---@return string driver, table options
local function access_to(member, program)
  local settings, password = member.instance, member.password
  local process, output = program and program.process, program and program.output
  if member.role ~= "server" then
    local address = settings.address or { host = LOOPBACK, port = member.port }
    local options = { address = address, password = password, process = process, output = output }
    return settings.type == "redis" and "redis" or "service", options
  elseif settings.probe or member.probe then
    return "probe",
      member.probe or { url = settings.probe, token = password or secrets.DEFAULT_TOKEN }
  elseif settings.rcon then
    return "console", { host = settings.rcon.host, port = settings.rcon.port, password = password }
  end
  ---@cast program Program
  local launch = program.launch --[[@as ServerLaunch]]
  launch.console = program.is_warm and launch.console or {}
  return "console",
    {
      process = process,
      output = output,
      loader = settings.loader,
      gameVersion = settings.gameVersion,
      notes = launch.console,
    }
end

---@param game Game
---@param member Member
---@return Program
local function start_program(game, member)
  local program = game.programs:start(member.id, function()
    local make = member.role == "server" and server.launch
      or require("mcrun.game.network.launch").of
    return make(game, member)
  end, function(message, log)
    local side = game.sides[member.id]
    if side then
      side:crashed(message, log)
    end
  end)
  member.port = program.launch.port
  return program
end

---@param game Game
---@param member Member
---@return Program? program nil when it is attached
function member_start.open(game, member)
  local old = game.sides[member.id]
  if old then
    old:close()
  end
  local program = not member.is_attached and start_program(game, member) or nil
  if member.role ~= "service" and (program or member.role == "server") then
    exceptions.watch(game, member.id, program and program.output, program and program.is_warm)
  end
  if program and member.role ~= "service" then
    pins.record_program(program, member.mods, program.launch.folder, member.instance.loader)
  end
  local name, options = access_to(member, program)
  local side = game:side_to_open(member.id, driver_named(name)) --[[@as Side]]
  side.process = program and program.process
  side:open(options)
  if program and not program.is_warm then
    server.confirm_additions(member, side, program)
  end
  return program
end

return member_start
