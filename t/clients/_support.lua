-- Launcher folders with the stand-in client in them, under a path with spaces and CJK.
local SHAPES = require "_versions"
local files = require "mcrun.core.files"
local harness = require "../_harness"
local jars = require "../mods/_jars"

local support = {}

support.VERSION = "fabric-loader-0.19.3-26.2"
support.ROOT = "我的 游戏/.minecraft"
support.GAME = support.ROOT .. "/versions/" .. support.VERSION .. "/game"
support.PROBE = jars.fabric("mcdev_probe", "1.0.0")
support.STAND_IN = harness.ROOT .. "/build/t/mcdev-standin.jar"
support.JAVA = require("mcrun.game.java").find(25)
support.QUICK = { "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData" }

local LIBRARIES = {
  "org/ow2/asm/asm/9.9/asm-9.9.jar",
  "org/ow2/asm/asm/9.6/asm-9.6.jar",
  "net/fabricmc/sponge-mixin/0.17.0+mixin.0.8.7/sponge-mixin-0.17.0+mixin.0.8.7.jar",
  "com/google/guava/guava/33.5.0-jre/guava.jar",
  "org/lwjgl/lwjgl/3.4.1/lwjgl-3.4.1.jar",
  "org/lwjgl/lwjgl/3.4.1/lwjgl-3.4.1-natives-linux.jar",
  "net/fabricmc/fabric-loader/0.19.3/fabric-loader-0.19.3.jar",
}

local function merge(into, from)
  for key, value in pairs(from or {}) do
    into[key] = value or nil
  end
  return into
end

local function installation()
  local fabric = merge(merge({}, SHAPES[support.VERSION]), { mainClass = "mcdev.Client" })
  local contents = {
    ["versions/26.2/26.2.json"] = SHAPES["26.2"],
    ["versions/26.2/26.2.jar"] = files.read(support.STAND_IN),
    [("versions/%s/%s.json"):format(support.VERSION, support.VERSION)] = fabric,
    ["assets/indexes/32.json"] = "{}",
  }
  for _, path in ipairs(LIBRARIES) do
    contents["libraries/" .. path] = jars.zip { name = path }
  end
  return contents
end

---A project whose only instance has a standalone client. Each of the tables changes the usual, in
---which false removes: `instance`, `client`, `root` (the launcher's files), `game` and `files`.
---With `server` the sandbox runs too.
function support.project(changes)
  local instance = { loader = "fabric", side = "client" }
  if changes.server then
    instance = json.decode(files.read(harness.ROOT .. "/build/share/instances/sandbox.json"))
    instance.dir = harness.ROOT .. "/build/share/sandbox"
  end
  local client = { root = support.ROOT, version = support.VERSION, jvmArgs = support.QUICK }
  instance.client = merge(client, changes.client)
  local contents =
    { ["instances/game.json"] = merge(instance, changes.instance), ["tmp/.keep"] = "" }
  local game =
    { ["mods/mcdev_probe-1.0.0.jar"] = support.PROBE, ["options.txt"] = "lang:zh_cn\r\n" }
  for prefix, part in pairs {
    [support.ROOT] = merge(installation(), changes.root),
    [support.GAME] = merge(game, changes.game),
  } do
    for path, content in pairs(part) do
      contents[prefix .. "/" .. path] = content
    end
  end
  return harness.folder(merge(contents, changes.files))
end

---Starts a scenario there. The stand-in opens no window, so the display need not exist.
function support.start(folder, source, env, ...)
  files.write(folder .. "/s.lua", source)
  env = env or {}
  local usual = { DISPLAY = ":4711", MCRUN_CACHE = folder .. "/cache", TMPDIR = folder .. "/tmp" }
  for name, value in pairs(usual) do
    env[name] = env[name] or value
  end
  return harness.start { folder = folder, env = env, "s.lua", ... }
end

function support.run(...)
  return support.start(...):finish()
end

function support.slow_test(name, body)
  if harness.IS_SOAK then
    test(name, body)
  end
end

---Checks that every process of a run is gone, and every folder that it made for itself.
function support.assert_nothing_left(run)
  for _, event in ipairs(run:events("spawn")) do
    assert(not harness.is_alive(event.pid), event.name)
  end
  assert_eq(files.list(run.folder .. "/tmp"), { ".keep" })
end

return support
