-- A game folder as Mod Lab makes it, and the stand-in for its bridge.
local digest = require "mcrun.core.digest"
local harness = require "../_harness"
local jars = require "../mods/_jars"
local tables = require "mcrun.core.tables"

local support = {
  TOKEN = ("0123456789abcdef"):rep(4),
  JAR = harness.ROOT .. "/build/t/modlab-standin.jar",
  MAIN = "net.fabricmc.loader.impl.launch.knot.KnotClient",
  JAVA = require("mcrun.game.java").find(21),
  VERSION = "0.2.1+1.21.1",
  BRIDGE = jars.fabric("mcpmod", "0.3.0"),
  UPSTREAM = "55aab04b1d7ac9203817e071cb83b6d6cf3da7164636867da33877750de64636",
}

support.QUICK =
  { "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Dsun.net.httpserver.nodelay=true" }
support.OPEN = { id = "open", action = { type = "press_key", key = "E" } }
support.IS_OPEN =
  { id = "is-open", require = { type = "screen_class", equals = "InventoryScreen" } }

function support.jar_of(id)
  return jars.fabric(id, support.VERSION)
end

---A scenario of version 2 for the stand-in's game.
function support.scenario(steps, fields)
  local runtime =
    { kind = "prepared-packaged-client", mod_id = "aura", mod_version = support.VERSION }
  runtime.artifact_sha256 = digest.of_text(support.jar_of("aura"))
  local scenario = { schema_version = 2, id = "trial", fixture = "trial", runtime = runtime }
  scenario.steps, scenario.cleanup = steps, "release-control"
  return tables.merge(scenario, fields)
end

local Game = {}
Game.__index = Game

function support.start()
  local content = { ["mods/bridge.jar"] = support.BRIDGE }
  for _, id in ipairs { "aura", "auracascade" } do
    content[("mods/%s.jar"):format(id)] = support.jar_of(id)
  end
  for _, fixture in ipairs { "lab", "other" } do
    content[("saves/%s/.mc-mod-lab-fixture.json"):format(fixture)] =
      { fixture_id = "trial", world_name = "LabFixture" }
  end
  local folder = harness.folder(content)
  local command = tables.joined(
    { support.JAVA },
    support.QUICK,
    { "-cp", support.JAR, support.MAIN }
  )
  tables.append(command, { "--gameDir", folder, "--quickPlaySingleplayer", "lab" })
  command.env, command.ready = { MC_MOD_LAB_TOKEN = support.TOKEN }, [[started on port (\d+)]]
  local process = spawn(command)
  return setmetatable({ folder = folder, pid = process.pid, port = tonumber(process.ready) }, Game)
end

function Game:identity(changes)
  return tables.merge({
    schema_version = 1,
    minecraft_version = "1.21.1",
    loader = "fabric",
    bridge_release = "0.3.0",
    pid = self.pid,
    port = self.port,
    tracked_pids = { self.pid },
    world_name = "LabFixture",
    fixture_id = "trial",
    expected_gamemode = "creative",
    game_dir = self.folder,
    world_path = self.folder .. "/saves/lab",
    launch_log = self.folder .. "/logs/latest.log",
    bridge_jar = self.folder .. "/mods/bridge.jar",
    upstream_sha256 = support.UPSTREAM,
    derivative_sha256 = digest.of_text(support.BRIDGE),
    max_group_mb = 3800,
    min_capture_width = 1280,
    min_capture_height = 720,
  }, changes)
end

---Whether it is in control mode, and what it was asked. Naming faults begins it anew.
function Game:state(faults)
  local url = ("http://127.0.0.1:%d/fixture%s"):format(self.port, faults and "?" .. faults or "")
  local _, body = require("mcrun.core.http").send({ method = "GET", url = url, headers = {} }, 30)
  return json.decode(body)
end

function Game:has_file(name)
  return harness.exists(("%s/.mc-mod-lab-%s"):format(self.folder, name)) ~= nil
end

---Starts a scenario, a table or Lua, on a game that is as new. The options are `faults`, `identity`,
---`token`, `files`, and further arguments.
function Game:start(scenario, options)
  options = options or {}
  self:state(options.faults or "none")
  os.remove(self.folder .. "/.mc-mod-lab-uncertain")
  os.remove(self.folder .. "/.mc-mod-lab-control.lock")
  local name = type(scenario) == "string" and "s.lua" or "s.json"
  local content = { [name] = scenario, ["identity.json"] = self:identity(options.identity) }
  local command = tables.joined({ name, "--instance=identity.json" }, options)
  command.files = tables.merge(content, options.files)
  command.env = { MC_MOD_LAB_TOKEN = options.token or support.TOKEN }
  return harness.start(command)
end

function Game:run(scenario, options)
  return self:start(scenario, options):finish()
end

---Another command, in the folder of an earlier run, with the game as that left it.
function support.again(run, ...)
  return harness.run { folder = run.folder, env = { MC_MOD_LAB_TOKEN = support.TOKEN }, ... }
end

return support
