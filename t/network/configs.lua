-- The files that mcrun writes for proxies and backends, as Python's TOML and YAML readers see them.
local files = require "mcrun.core.files"
local forwarding = require "mcrun.game.network.forwarding"
local harness = require "../_harness"
local jars = require "../mods/_jars"
local listings = require "mcrun.game.mods.listings"
local mods = require "mcrun.game.mods"
local proxies = require "mcrun.game.network.proxies"
local settings_file = require "mcrun.game.network.settings_file"

local SECRET = "0123456789abcdef"

local READER = [[
import json, sys, tomllib, yaml
def read(path):
    with open(path, "rb") as file:
        return tomllib.load(file) if path.endswith(".toml") else yaml.safe_load(file)
print(json.dumps([read(path) for path in sys.argv[1:] ]))
]]

local function parsed(folder, ...)
  local python = spawn { cwd = folder, "python3", "-c", READER, ... }
  assert_eq(python:wait(), 0, python:output())
  return table.unpack(json.decode(python:output()))
end

local function configured(kind, contents, mode)
  local folder = harness.folder(contents)
  local launch = proxies[kind].configure(folder, {
    port = 4000,
    backends = {
      { name = "lobby", address = "127.0.0.1:4001" },
      { name = "no", address = "127.0.0.1:4002" },
      { name = "1", address = "127.0.0.1:4003" },
    },
    try = { "lobby", "1" },
    forwarding = mode or proxies[kind].forwardings[1],
    secret = SECRET,
  })
  assert_not_contains(json.encode(launch.args or {}), SECRET)
  return folder, launch
end

local ADDRESSES = { lobby = "127.0.0.1:4001", no = "127.0.0.1:4002", ["1"] = "127.0.0.1:4003" }

test("an empty folder becomes a Velocity on loopback that asks nobody for anything", function()
  local folder, launch = configured("velocity")
  local config = parsed(folder, "velocity.toml")
  assert_contains(config, {
    ["config-version"] = "2.7",
    bind = "127.0.0.1:4000",
    ["online-mode"] = false,
    ["force-key-authentication"] = false,
    ["player-info-forwarding-mode"] = "MODERN",
  })
  assert_eq(config.servers.try, { "lobby", "1" })
  config.servers.try = nil
  assert_eq(config.servers, ADDRESSES)
  assert_eq(json.encode(config["forced-hosts"]), "{}")
  assert_contains(config.advanced, { ["login-ratelimit"] = 0, ["command-rate-limit"] = 0 })
  assert_eq(harness.read(folder .. "/" .. config["forwarding-secret-file"]), SECRET)
  assert_match(
    harness.read(folder .. "/plugins/bStats/config.txt"),
    "^enabled=false\nserver-uuid=."
  )
  assert_match("[12:00:00 INFO]: Listening on /127.0.0.1:4000", launch.ready)
  assert(not re.match("[12:00:00 ERROR]: Can't bind to /127.0.0.1:4000", launch.ready))
end)

test("a user's velocity.toml keeps what does not conflict", function()
  local own = [=[
config-version = "2.8"
bind = "0.0.0.0:25565" # everywhere
motd = "<red>\"门\""
forwarding-secret-file = "/run/secrets/real"
[servers]
lobby = "10.0.0.1:25565"
live = "10.0.0.2:25565"
try = ["live"]
[forced-hosts]
"a.example" = ["live"]
"b.example" = ["live", "lobby"]
[advanced]
compression-threshold = -1
accepts-transfers = false
haproxy-protocol = true
[query]
enabled = true
]=]
  local saved = "\u{FEFF}" .. own:gsub("\n", "\r\n")
  local folder = configured("velocity", { ["velocity.toml"] = saved }, "legacy")
  local config = parsed(folder, "velocity.toml")
  assert_contains(
    config,
    { ["config-version"] = "2.8", motd = '<red>"门"', bind = "127.0.0.1:4000" }
  )
  assert_eq(config["player-info-forwarding-mode"], "LEGACY")
  assert_eq(config["forced-hosts"], { ["b.example"] = { "lobby" } })
  assert_contains(
    config.advanced,
    { ["compression-threshold"] = -1, ["accepts-transfers"] = false, ["haproxy-protocol"] = false }
  )
  assert_eq(config.query.enabled, false)
  assert_not_contains(json.encode(config), "10.0.0.")
  assert_not_contains(json.encode(config), "/run/secrets")
end)

test("BungeeCord gets one listener, and keeps its permissions and their types", function()
  local folder, launch = configured("bungeecord", {
    ["locations.yml"] = "a: b\n",
    ["config.yml"] = [[
timeout: 30000
stats: '12345'
log_pings: no
disabled_commands: []
groups: {}
permissions:
  default: [bungeecord.command.server]
online_mode: true
servers:
  lobby: &shared {address: "10.0.0.1:25565", restricted: true, motd: '&1Hi: there'}
  'no': *shared
  live: {address: 10.0.0.2}
listeners:
- host: 0.0.0.0:25577
  max_players: 7
  query_enabled: true
  default_server: live
  forced_hosts: {a.example: live, b.example: lobby}
- host: 0.0.0.0:25578
]],
  })
  local config, modules = parsed(folder, "config.yml", "modules.yml")
  assert_contains(config, { timeout = 30000, stats = "12345", log_pings = false })
  assert_contains(config, { online_mode = false, ip_forward = true, connection_throttle = -1 })
  assert_eq(json.encode { config.disabled_commands, config.groups }, "[[],{}]")
  assert_eq(config.permissions, { default = { "bungeecord.command.server" } })
  assert_eq(config.servers, {
    lobby = { address = ADDRESSES.lobby, restricted = true, motd = "&1Hi: there" },
    no = { address = ADDRESSES.no, restricted = true, motd = "&1Hi: there" },
    ["1"] = { address = ADDRESSES["1"] },
  })
  assert_eq(config.listeners, {
    {
      host = "127.0.0.1:4000",
      max_players = 7,
      query_enabled = false,
      proxy_protocol = false,
      priorities = { "lobby", "1" },
      forced_hosts = { ["b.example"] = "lobby" },
    },
  })
  assert_eq(json.encode { modules.version, modules.modules }, "[2,[]]")
  assert(not harness.exists(folder .. "/locations.yml"))
  assert_match("12:00:00 [INFO] Listening on /127.0.0.1:4000", launch.ready)
end)

test("Gate has its quotas and its other doors shut", function()
  local own = "config:\n  readTimeout: 30s\n  quota:\n    logins: {enabled: true, ops: 0.4}\n"
  local folder, launch =
    configured("gate", { ["config.yml"] = own .. "connect: {enabled: true, name: mine}" })
  local document = parsed(folder, launch.environment.GATE_CONFIG)
  assert_contains(
    document.config,
    { bind = "127.0.0.1:4000", onlineMode = false, readTimeout = "30s" }
  )
  assert_eq(document.config.servers, ADDRESSES)
  assert_eq(document.config.forwarding, { mode = "velocity", velocitySecret = SECRET })
  assert_eq(
    document.config.quota,
    { logins = { enabled = false, ops = 0.4 }, connections = { enabled = false } }
  )
  assert_eq(document.connect, { enabled = false, name = "mine" })
end)

test("a file that cannot be read is named, with the cause", function()
  for _, case in ipairs {
    { "velocity", "velocity.toml", "bind = \n", "velocity.toml: line 1" },
    { "bungeecord", "config.yml", "a: [\n", "config.yml: line 2" },
    { "gate", "config.yml", "just words", "it holds no settings" },
    { "gate", "config.yml", "a: &a [*a]", "aliases make it too large" },
  } do
    local failure = jars.refusal(configured, case[1], { [case[2]] = case[3] })
    assert_eq(failure.kind, "usage")
    assert_contains(failure.message, case[4])
  end
end)

test("Velocity keeps the name 'try' for itself", function()
  local backends = { { name = "try", address = "127.0.0.1:4001" } }
  local wiring =
    { port = 4000, backends = backends, try = {}, forwarding = "none", secret = SECRET }
  local failure = jars.refusal(proxies.velocity.configure, harness.folder(), wiring)
  assert_contains(failure.message, "a server named 'try'")
end)

test("any text survives being written, read and written again", function()
  math.randomseed(harness.SEED)
  local folder, document = harness.folder(), {}
  for _ = 1, 200 do
    local list = json.array { harness.awkward_text(), math.random(-9, 9), { deep = true } }
    document[harness.awkward_text()] = { [harness.awkward_text()] = list }
  end
  for _, name in ipairs { "a.toml", "a.yml" } do
    settings_file.write(folder .. "/" .. name, document)
    settings_file.set(folder .. "/" .. name, {})
    assert_eq(parsed(folder, name), document)
  end
end)

test("a proxy's jar is told by its classes, whatever its name", function()
  harness.needs("Java")
  local class = "\xCA\xFE\xBA\xBE\0\0\0\61"
  local jar = jars.zip { ["com/velocitypowered/proxy/Velocity.class"] = class }
  local instance =
    { name = "edge", dir = harness.folder { ["x.jar"] = jar, ["y.jar"] = jars.plugin("Y") } }
  local command = proxies.velocity.command(instance)
  assert_eq(command[#command], instance.dir .. "/x.jar")
  assert(require("mcrun.game.java").version_of(command[1]) >= 17)
  local plugin = jars.zip {
    ["velocity-plugin.json"] = { id = "new", main = "a.B" },
    ["a/B.class"] = "\xCA\xFE\xBA\xBE\0\0\0\143",
  }
  instance.added_mods = { mods.read(jars.save(plugin), "velocity") }
  assert_contains(jars.refusal(proxies.velocity.command, instance).message, "Java 99 or later")
  assert_contains(jars.refusal(proxies.bungeecord.command, instance).message, "jar is not in")
  files.write(instance.dir .. "/z.jar", jar)
  assert_contains(jars.refusal(proxies.velocity.command, instance).message, "x.jar and z.jar")
  files.write(instance.dir .. "/gate_0.71.1_linux_amd64", "")
  files.write(instance.dir .. "/gate_old_config.yml", "")
  assert_eq(proxies.gate.command(instance), { instance.dir .. "/gate_0.71.1_linux_amd64" })
end)

local function backend(loader, version, contents, mode)
  local instance = { loader = loader, gameVersion = version, dir = harness.folder(contents) }
  local supported = forwarding.supported(instance)
  return instance.dir, supported, forwarding.configure(instance, instance.dir, mode, SECRET)
end

test("Paper is told in the file that its version reads", function()
  local on = { enabled = true, ["online-mode"] = false, secret = SECRET }
  local own =
    { ["config/paper-global.yml"] = "_version: 29\nproxies:\n  velocity:\n    secret: ''\n" }
  local folder, supported = backend("paper", "1.21.4", own, "modern")
  local global, spigot = parsed(folder, "config/paper-global.yml", "spigot.yml")
  assert_eq({ global._version, global.proxies.velocity, supported.modern }, { 29, on, true })
  assert_eq(spigot.settings.bungeecord, false)
  assert(not harness.exists(folder .. "/paper.yml"))

  folder = backend("paper", "1.16.5", {}, "modern")
  assert_eq(parsed(folder, "paper.yml").settings["velocity-support"], on)

  folder, supported = backend("paper", "1.21.4", { ["spigot.yml"] = "# new\n" }, "legacy")
  assert_eq(supported, { legacy = true, none = true })
  assert_eq(parsed(folder, "spigot.yml").settings.bungeecord, true)
  assert_eq(select(2, backend("paper", "1.12.2", {}, "none")).modern, nil)
end)

test("a modded server forwards only with a mod for it", function()
  assert_eq(select(2, backend("fabric", "1.21.1", {}, "none")), { none = true })
  assert_eq(select(2, backend("vanilla", "1.21.1", {}, "none")), { none = true })
  local lite = { ["mods/a.jar"] = jars.fabric("fabricproxy-lite") }
  local _, supported, environment = backend("fabric", "1.21.1", lite, "modern")
  assert_eq({ supported, environment.FABRIC_PROXY_SECRET }, { { modern = true }, SECRET })

  local pcf = { ["mods/a.jar"] = jars.zip { ["META-INF/mods.toml"] = jars.mods_toml("pcf") } }
  local folder, modes = backend("forge", "1.20.1", pcf, "modern")
  assert_eq(modes, { modern = true, none = true })
  assert_eq(
    parsed(folder, "config/proxy-compatible-forge.toml").forwarding,
    { enabled = true, mode = "MODERN", secret = SECRET }
  )
end)

test("a proxy's plugins go to plugins/, and are known by its log", function()
  local needs = { { id = "perms" }, { id = "maps", optional = true } }
  local both = jars.save(jars.zip {
    ["velocity-plugin.json"] = { id = "hub", version = "2.0", dependencies = needs },
    ["bungee.yml"] = "name: Hub\nversion: 2.0\ndepends: [Perms]\n",
  })
  assert_contains(mods.read(both, "velocity"), { id = "hub", dependencies = { "perms" } })
  assert_contains(mods.read(both, "bungeecord"), { id = "Hub", dependencies = { "Perms" } })
  local plain = jars.save(jars.plugin("Plain"))
  assert_eq(mods.read(plain, "bungeecord").loader, "bungeecord")
  local refusal = jars.refusal(mods.assign, { { path = plain } }, { server = "velocity" })
  assert_contains(refusal.message, "it is for paper")

  local folder = harness.folder()
  mods.place({ mods.read(both, "velocity") }, folder, "velocity")
  assert(harness.exists(folder .. "/plugins/mod.jar"))
  assert_eq(
    listings.running("velocity", {
      "[12:00:00 INFO]: Loaded plugin hub 2.0 by Someone",
      "[12:00:00 INFO]: Loaded plugin broken <UNKNOWN> by ",
      "[12:00:01 ERROR]: Couldn't pass ProxyInitializeEvent to broken ",
    }),
    { { id = "hub", version = "2.0" } }
  )
  assert_eq(
    listings.running("bungeecord", {
      "12:00:00 [INFO] Loaded plugin Broken version 1 by null",
      "12:00:00 [INFO] Enabled plugin Hub version 2.0 by null",
    }),
    { { id = "Hub", version = "2.0" } }
  )
end)
