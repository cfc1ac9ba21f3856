-- BungeeCord and its forks, and their config.yml.
local common = require "mcrun.game.network.proxies.common"
local files = require "mcrun.core.files"
local json = require "mcrun.core.json"
local settings_file = require "mcrun.game.network.settings_file"
local timeline = require "mcrun.core.timeline"

local bungeecord = { forwardings = { "legacy", "none" } }

local FIXED = {
  online_mode = false,
  enforce_secure_profile = false,
  prevent_proxy_connections = false,
  connection_throttle = -1,
  player_limit = -1,
  max_packets_per_second = -1,
  max_packets_data_per_second = -1,
}

function bungeecord.command(instance)
  local class = "net/md_5/bungee/BungeeCord.class"
  -- Otherwise a build that is eight weeks old sleeps for ten seconds first.
  local no_scolding = "-DIReallyKnowWhatIAmDoingISwear"
  return common.java_command(instance, "BungeeCord's jar", class, no_scolding)
end

---The first listener alone: the others' ports are not ours to take.
---@param listeners any
---@param wiring Wiring
---@return table
local function listener_from(listeners, wiring)
  local listener, forced = settings_file.map(settings_file.list(listeners)[1]), {}
  for host, names in pairs(common.forced_hosts(listener.forced_hosts, wiring)) do
    forced[host] = names[1]
  end
  listener.host, listener.forced_hosts = common.bind(wiring), forced
  listener.priorities = common.known(wiring.try, wiring)
  listener.default_server, listener.fallback_server = nil, nil
  listener.query_enabled, listener.proxy_protocol = false, false
  return listener
end

---The modules that are in the folder still load.
---@param folder string
local function download_no_modules(folder)
  settings_file.write(files.join(folder, "modules.yml"), { version = 2, modules = json.array() })
  if not files.kind(files.join(folder, "modules/cmd_server.jar")) then
    timeline.note(
      "BungeeCord has no /server without modules/cmd_server.jar; "
        .. "start it once in its own folder, and it downloads that"
    )
  end
end

function bungeecord.configure(folder, wiring)
  local path = files.join(folder, "config.yml")
  local config = settings_file.merge(settings_file.read(path), FIXED)
  local own_servers = settings_file.map(config.servers)
  config.servers = {}
  for name, address in pairs(common.addresses(wiring)) do
    config.servers[name] = settings_file.merge({}, settings_file.map(own_servers[name]))
    config.servers[name].address = address
  end
  config.listeners = json.array { listener_from(config.listeners, wiring) }
  config.ip_forward = wiring.forwarding == "legacy"
  settings_file.write(path, config)

  download_no_modules(folder)
  -- Where the players of earlier days left, which is where they would land.
  os.remove(files.join(folder, "locations.yml"))
  settings_file.write(
    files.join(folder, "plugins/bStats/config.yml"),
    { enabled = false, serverUuid = common.NO_STATISTICS_ID }
  )
  return { ready = common.listening(wiring), stop_line = "end" }
end

return bungeecord
