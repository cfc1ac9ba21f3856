-- Velocity, and its velocity.toml.
local common = require "mcrun.game.network.proxies.common"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local settings_file = require "mcrun.game.network.settings_file"

local velocity = { forwardings = { "modern", "legacy", "none" } }

local SECRET_FILE = "forwarding.secret"

---For what the user's file leaves out. Newer Velocities migrate from this version.
local DEFAULTS = { ["config-version"] = "2.7", advanced = { ["accepts-transfers"] = true } }

local FIXED = {
  ["online-mode"] = false,
  ["force-key-authentication"] = false,
  ["prevent-client-proxy-connections"] = false,
  ["forwarding-secret-file"] = SECRET_FILE,
  advanced = {
    ["haproxy-protocol"] = false,
    ["login-ratelimit"] = 0,
    ["command-rate-limit"] = 0,
    ["kick-after-rate-limited-commands"] = 0,
    ["tab-complete-rate-limit"] = 0,
    ["kick-after-rate-limited-tab-completes"] = 0,
  },
  ["packet-limiter"] = {
    ["packets-per-second"] = -1,
    ["bytes-per-second"] = -1,
    ["decompressed-bytes-per-second"] = -1,
  },
  query = { enabled = false },
  metrics = { enabled = false },
}

function velocity.command(instance)
  return common.java_command(instance, "Velocity's jar", "com/velocitypowered/proxy/Velocity.class")
end

function velocity.configure(folder, wiring)
  local path = files.join(folder, "velocity.toml")
  local config = settings_file.merge(settings_file.merge({}, DEFAULTS), settings_file.read(path))
  settings_file.merge(config, FIXED)
  config.bind, config["player-info-forwarding-mode"] =
    common.bind(wiring), wiring.forwarding:upper()
  ---@type table<string, string|string[]>
  config.servers = common.addresses(wiring)
  if config.servers.try then
    errors.raise("usage", "Velocity cannot have a server named 'try'")
  end
  config.servers.try = common.known(wiring.try, wiring)
  -- Without this section, even an empty one, Velocity takes its examples and refuses them.
  config["forced-hosts"] = common.forced_hosts(config["forced-hosts"], wiring)
  config["forwarding-secret"] = nil
  settings_file.write(path, config)

  settings_file.write_text(files.join(folder, SECRET_FILE), wiring.secret)
  settings_file.write_text(
    files.join(folder, "plugins/bStats/config.txt"),
    ("enabled=false\nserver-uuid=%s\n"):format(common.NO_STATISTICS_ID)
  )
  return {
    ready = common.listening(wiring),
    stop_line = "shutdown",
    -- It outranks the file, and the user's shell may have set it.
    environment = { VELOCITY_FORWARDING_SECRET = wiring.secret },
  }
end

return velocity
