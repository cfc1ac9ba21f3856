-- Gate, and its config.yml.
local common = require "mcrun.game.network.proxies.common"
local files = require "mcrun.core.files"
local settings_file = require "mcrun.game.network.settings_file"

local gate = { forwardings = { "modern", "legacy", "none" } }

local MODES = { modern = "velocity", legacy = "legacy", none = "none" }
local OFF = { enabled = false }

local FIXED = {
  config = {
    onlineMode = false,
    forceKeyAuthentication = false,
    shouldPreventClientProxyConnections = false,
    proxyProtocol = false,
    proxyProtocolBackend = false,
    quota = { connections = OFF, logins = OFF },
    packetLimiter = { packetsPerSecond = -1, bytesPerSecond = -1 },
    query = OFF,
    -- Lite has no /server, and the other two download programs and open ports of their own.
    lite = OFF,
    via = OFF,
    bedrock = OFF,
  },
  connect = OFF,
  api = OFF,
  healthService = OFF,
}

function gate.command(instance)
  local binary = common.find_program(instance, "Gate's binary", function(path)
    local name = files.name_of(path):lower():gsub("%.exe$", "")
    -- As it is built, or as it is released: gate_0.71.1_linux_amd64.
    return name == "gate" or name:find("^gate[_-].*[_-]%w+$")
  end)
  return { binary, table.unpack(instance.args or {}) }
end

function gate.configure(folder, wiring)
  local name = files.kind(files.join(folder, "config.yaml")) and "config.yaml" or "config.yml"
  local path = files.join(folder, name)
  local document = settings_file.merge(settings_file.read(path), FIXED)
  local config = document.config
  config.bind, config.servers = common.bind(wiring), common.addresses(wiring)
  config.try = common.known(wiring.try, wiring)
  config.forcedHosts = common.forced_hosts(config.forcedHosts, wiring)
  config.forwarding = { mode = MODES[wiring.forwarding], velocitySecret = wiring.secret }
  config.acceptTransfers = config.acceptTransfers == nil or config.acceptTransfers
  settings_file.write(path, document)
  return {
    ready = "listening for connections",
    environment = {
      GATE_CONFIG = name,
      GATE_VELOCITY_SECRET = wiring.secret,
      OTEL_METRICS_ENABLED = "false",
      OTEL_TRACES_ENABLED = "false",
    },
  }
end

return gate
