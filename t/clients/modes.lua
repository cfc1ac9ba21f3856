-- Clients that work in place: Gradle's, and one that the user has started.
local files = require "mcrun.core.files"
local harness = require "../_harness"
local jars = require "../mods/_jars"
local settings = require "mcrun.game.client.settings"
local support = require "_support"

local STATUS = "assert(client:status())"
local NO_PROXY = { HTTPS_PROXY = "", https_proxy = "", HTTP_PROXY = "", http_proxy = "" }

---It leaves a daemon in a session of its own, as Gradle and its Kotlin compiler do.
local WRAPPER = ([[#!/bin/sh
echo "$@" >../../asked
setsid sleep 600 >/dev/null 2>&1 &
echo $! >../../daemon
cd run && "$JAVA_HOME/bin/java" %s -cp '%s' mcdev.Client
]]):format(table.concat(support.QUICK, " "), support.STAND_IN)

---As MCModsDevBridge registers one.
local function gradle_project(instance, client, contents)
  instance.loader, instance.side, instance.javaExe = "fabric", "client", support.JAVA
  client.probePort, client.project, instance.client = 39002, "lab\\fabric", client
  contents["instances/fabric.json"], contents["tmp/.keep"] = instance, ""
  contents["lab/fabric/gradlew"] = contents["lab/fabric/gradlew"] or WRAPPER
  contents["lab/fabric/run/saves/Mine/level.dat"] = "mine"
  return harness.folder(contents)
end

test("Gradle runs the client in place, with the probe lent and a copy of the save", function()
  local instance = { proxy = "http://me:secret@127.0.0.1:7890", probeJar = "probe.jar" }
  local folder = gradle_project(
    instance,
    { world = "Mine", backup = "do" },
    { ["probe.jar"] = support.PROBE }
  )
  local source = [[
    assert(client:status().inWorld)
    assert_contains(probe.get(client, "/log/tail").data.lines, { message = "Opening mine, backup=do" })
    local seen = probe.get(client, "/fixture/launch").data
    assert_match(seen.folder, "lab/fabric/run$")
    assert_contains(seen.properties, { ["https.proxyHost"] = "127.0.0.1", ["https.proxyPort"] = "7890" })
    assert_eq(seen.properties["http.nonProxyHosts"], "localhost|127.0.0.1")
    assert_not_contains(seen.env.JAVA_TOOL_OPTIONS, "secret")
  ]]
  local run = support.run(folder, source):gives(0)
  assert_eq(run:file("asked"), "--no-daemon --console=plain runClient\n")
  assert(not harness.is_alive(tonumber(run:file("daemon"))))
  local game = folder .. "/lab/fabric/run"
  assert_eq(jars.snapshot(game .. "/saves"), { Mine = true, ["Mine/level.dat"] = "mine" })
  assert_eq(files.list(game .. "/mods") or {}, {})
end)

test("a Gradle client that loads without a probe says so, and is not waited for", function()
  local run = support.run(gradle_project({}, {}, {}), STATUS)
  run:gives(3, "has loaded, but no probe answers in it", "mcdev_probe")
  support.assert_nothing_left(run)
end)

test("what Gradle cannot do is refused", function()
  local crlf = gradle_project({}, {}, { ["lab/fabric/gradlew"] = "#!/bin/sh\r\n" })
  support.run(crlf, STATUS):gives(3, "Windows line ends")
  os.remove(crlf .. "/lab/fabric/gradlew")
  support.run(crlf, STATUS):gives(3, "there is no gradlew")
  support.run(gradle_project({}, { options = { a = 1 } }, {}), STATUS):gives(3, "works in place")
  support.run(gradle_project({ proxy = "a b" }, {}, {}), STATUS):gives(3, "not a proxy's address")
end)

test("the proxy is the instance's, else the variables', and noProxy outranks both", function()
  local source = [[
    local options = require("mcrun.game.client.proxy").options
    local function proxy(instance) return table.concat(options(instance), " ") end
    assert_eq(proxy { noProxy = true, proxy = "a:1" }, "")
    assert_contains(proxy { proxy = "a:1" }, "-Dhttp.proxyHost=a -Dhttp.proxyPort=1 ")
    assert_contains(proxy { proxy = "HTTP://u:p@ss@[::1]/" }, "proxyHost=::1 -Dhttps.proxyPort=80 ")
    assert_eq(proxy { proxy = "socks5://a" }, "-DsocksProxyHost=a -DsocksProxyPort=1080")
    assert_eq(options({})[1], params.first)
  ]]
  local env = NO_PROXY
  harness.run({ files = { ["s.lua"] = source }, env = env, "s.lua" }):gives(0)
  for port, name in ipairs { "http_proxy", "HTTP_PROXY", "https_proxy", "HTTPS_PROXY" } do
    env[name] = ("http://127.0.0.%d:1"):format(port)
    local first = "--set=first=-Dhttp.proxyHost=127.0.0." .. port
    harness.run({ files = { ["s.lua"] = source }, env = env, "s.lua", first }):gives(0)
  end
end)

test("no proxy's address can add an option of its own", function()
  math.randomseed(harness.SEED)
  local proxy = require "mcrun.game.client.proxy"
  for _ = 1, harness.ROUNDS do
    local reading =
      require("mcrun.core.task").spawn(proxy.options, { proxy = harness.awkward_text() })
    reading:finish()
    local is_read, outcome = table.unpack(reading.results)
    assert_match(
      is_read and outcome[1] or outcome.message,
      [[\A-Dhttp.proxyHost=[\w.-]+\z|not a proxy]]
    )
  end
end)

test("the keys imply the mode", function()
  for mode, instance in pairs {
    bot = { client = { username = "A" } },
    gradle = { probePort = 39011, client = {} },
    standalone = { probePort = 39011, client = { exe = "x" } },
    none = { client = { mode = "none", version = "x" } },
  } do
    assert_eq(settings.mode_of(instance), mode)
  end
end)

test("the server's probeJar goes only to a client of its loader that does not build one", function()
  local jar = require("mcrun.game.client.probe").jar
  local instance = { loader = "forge", probeJar = "forge.jar" }
  local lab = harness.folder { ["gradle.properties"] = "mod_id=mcdev_probe" }
  assert_eq(jar(instance, {}, "forge"), "forge.jar")
  assert_eq(jar(instance, {}, "fabric"), nil)
  assert_eq(jar(instance, { probeJar = "fabric.jar" }, "fabric"), "fabric.jar")
  assert_eq(jar(instance, { mode = "gradle", project = lab }, "forge"), nil)
end)

test("an external client is awaited, taken out of another world, and never stopped", function()
  local port = require("mcrun.core.ports").take()
  local external = { mode = "external", probePort = port, waitSec = 0.1 }
  support
    .run(support.project { client = external }, STATUS)
    :gives(3, "no client's probe answered at http://127.0.0.1:" .. port)

  external.waitSec = 60
  local folder = support.project { server = true, client = external }
  local game = spawn {
    support.JAVA,
    "-XX:TieredStopAtLevel=1",
    "-Dmcdev.probe.client.port=" .. port,
    "-cp",
    support.STAND_IN,
    "mcdev.Client",
    cwd = harness.folder { ["mods/probe.jar"] = support.PROBE },
    ready = "-atlas",
  }
  local url = "http://127.0.0.1:" .. port
  wait_until(function()
    return probe.get(url, "/status").data.screen == "TitleScreen"
  end)
  probe.post(url, "/world/singleplayer")
  wait_until(function()
    return probe.get(url, "/status").data.inWorld
  end)
  local source = 'assert_contains(server:command("list"), client.name)'
  support.run(folder, source):gives(0, "was in another world")
  assert(harness.is_alive(game.pid))
  assert_eq(probe.get(url, "/fixture/touched").data.touched, {})
end)

test(
  "a warm client is compared with its whole folder, and a Gradle one with its whole build",
  function()
    local function sources(changes)
      local folder = files.real_path(support.project(changes))
      local instance = require("mcrun.game.instance").load(folder .. "/instances/game.json")
      return require("mcrun.game.client").sources(instance), folder .. "/"
    end
    local paths, folder = sources { game = { ["kubejs/a.js"] = "", ["logs/latest.log"] = "" } }
    assert_contains(paths, folder .. support.GAME .. "/kubejs")
    assert_not_contains(paths, folder .. support.GAME .. "/logs")

    paths, folder = sources {
      client = { root = false, version = false, project = "fabric" },
      files = { gradlew = "", ["fabric/build.gradle"] = "", ["common/src/A.java"] = "" },
    }
    assert_contains(paths, folder .. "common/src")
  end
)
