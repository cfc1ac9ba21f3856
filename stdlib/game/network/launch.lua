-- How a network's proxies and services are launched, each in a disposable folder.
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local proxies = require "mcrun.game.network.proxies"
local tables = require "mcrun.core.tables"
local workspace = require "mcrun.game.workspace"

local launch = {}

local REDIS_FILE = "mcrun-redis.conf"
local REDIS_SETTINGS = 'bind 127.0.0.1\nport %d\nrequirepass %s\ndaemonize no\nlogfile ""\ndir .\n'

---@param member Member
---@return string[]
function launch.command_of(member)
  local settings = member.instance
  local command = settings.command and { table.unpack(settings.command) }
  if command then
    local beside = files.join(settings.root, command[1])
    -- It runs in its copy, but a path in the file starts where the file's others do.
    command[1] = command[1]:find("/") and files.kind(beside) and beside or command[1]
    return tables.append(command, settings.args)
  end
  settings.added_mods = member.mods
  return member.role == "proxy" and proxies[settings.type].command(settings) or { "redis-server" }
end

---@param game Game
---@param member Member
---@param made ServerLaunch
local function configure_proxy(game, member, made)
  local network = game.network --[[@as Network]]
  local backends = {}
  for _, other in ipairs(game.members) do
    if other.role == "server" then
      local address = network:address(member.id, other)
      backends[#backends + 1] =
        { name = other.id, address = ("%s:%d"):format(address.host, address.port) }
    end
  end
  local added = proxies[member.instance.type].configure(made.folder, {
    port = member.port,
    backends = backends,
    try = member.instance.try or { backends[1] and backends[1].name },
    forwarding = network.forwarding,
    secret = network.secret,
  })
  made.ready, made.stop_line = made.ready or added.ready, added.stop_line
  made.stop = added.stop_line and "input" or nil
  tables.append(made.command, added.args)
  tables.merge(made.environment, added.environment)
  if member.mods[1] then
    require("mcrun.game.mods").place(member.mods, made.folder, member.instance.loader)
  end
end

---@param member Member
---@param made ServerLaunch
local function configure_redis(member, made)
  local path = files.join(made.folder, REDIS_FILE)
  local own = files.kind(files.join(made.folder, "redis.conf")) and "include redis.conf\n" or ""
  errors.need(
    "write " .. path,
    files.write(path, own .. REDIS_SETTINGS:format(member.port, member.password))
  )
  table.insert(made.command, REDIS_FILE)
  made.ready = made.ready or "Ready to accept connections"
end

---@param game Game
---@param member Member
---@return ServerLaunch
function launch.of(game, member)
  local settings = member.instance
  local made = {
    command = launch.command_of(member),
    environment = {},
    port = member.port,
    password = member.password,
    ready = settings.ready,
    start_seconds = settings.startTimeoutSec,
    stop_seconds = settings.stopTimeoutSec,
  }
  for _, variable in ipairs(settings.env or {}) do
    made.environment[variable.key] = variable.value
  end
  return workspace.fill(function(folder)
    made.folder, made.scratch = folder, folder
    if settings.dir then
      workspace.copy(settings.dir, folder)
    end
    for _, file in ipairs(settings.files or {}) do
      workspace.add(file.value, files.join(folder, file.key))
    end
    game.network:wire(member, made)
    if member.role == "proxy" then
      configure_proxy(game, member, made)
    elseif settings.type == "redis" then
      configure_redis(member, made)
    end
    made.listens = not made.ready
    return made
  end)
end

return launch
