-- MCModsDevBridge's instance files, and the defects of its scripts that must not carry over.
local harness = require "../_harness"
local jars = require "../mods/_jars"
local socket = require "mcrun.core.socket"
local support = require "_support"

local PROBE = jars.fabric("mcdev_probe")

test("a registered instance loads unchanged, as Windows saved it", function()
  local written = [[{
    "name": "forge", "loader": "forge", "side": "server", "dir": ".\\game\\",
    "gamePort": 25567, "probePort": 39012, "javaExe": ".\\java", "probeJar": "",
    "args": ["-Xmx2G", "@user_jvm_args.txt", "@libraries/net/minecraftforge/forge/1/win_args.txt", "nogui"],
    "start": { "exe": "", "args": [] }, "proxy": "", "noProxy": false, "computerUse": "unknown",
    "notes": "registered", "client": { "mode": "gradle", "project": "lab\\forge", "probePort": 39002 },
  }]]
  local project = support.scripted('echo "$@"', {})
  project:write("instances/i.json", "\u{FEFF}" .. written:gsub("\n", "\r\n"))
  assert_contains(
    project:printed(),
    "-Xmx2G @user_jvm_args.txt @libraries/net/minecraftforge/forge/1/unix_args.txt nogui"
  )
end)

test(
  "D4, D15: the probe's jar is added, with a port and a hidden token of its own each time",
  function()
    local script = 'ls mods; echo "arguments $*"; echo "$JAVA_TOOL_OPTIONS" | tee -a "$SEEN"'
    local project = support.scripted(
      script,
      { probeJar = "lab/probe.jar", probePort = 39011, side = "server" },
      { ["lab/probe.jar"] = PROBE }
    )
    for _ = 1, 2 do
      local run = project:run { "s.lua", env = { SEEN = project.folder .. "/seen" } }
      assert_match(
        run:file("out/logs/server.log"),
        [[\Aprobe.jar\narguments (?!.*token).*\n.*token=\[secret\]\n]]
      )
    end
    local port, first, second =
      re.match(project:read("seen"), [[port=(\d+) .*token=(\w{32})\n.*token=(\w{32})]])
    assert(port ~= "39011" and first ~= second)
  end
)

local function in_place(script, instance, contents)
  instance.start = { exe = "./java", args = { "a b" }, env = { OWN = "own" } }
  return support.scripted(script, instance, contents)
end

local function free_port_file()
  return { ["game/server.properties"] = "server-port=" .. require("mcrun.core.ports").take() }
end

test("`start` runs in place, and a jar that it was lent is taken back", function()
  local contents = free_port_file()
  contents["a.jar"], contents["game/mods/b.jar"] = jars.fabric("a"), jars.fabric("b")
  local project =
    in_place('echo "$1, $OWN, $PWD"; ls mods; echo "$JAVA_TOOL_OPTIONS"', {}, contents)
  local before = support.snapshot(project.folder .. "/game")
  local printed = project:printed("--mod=a.jar")
  assert_contains(printed, "a b, own, " .. project.folder .. "/game\na.jar\nb.jar\n")
  assert_contains(printed, "-Dstdout.encoding=UTF-8")
  assert_eq(support.snapshot(project.folder .. "/game"), before)
  project:run({ "s.lua", "--save=game" }):gives(2, "mcrun adds no save")
end)

test("D1: whoever has the port keeps it", function()
  local listener <close> = socket.listen(function() end)
  local contents = { ["game/server.properties"] = "server-port=" .. listener.port }
  local project = in_place("echo started > started", {}, contents)
  project:run({ "s.lua" }):gives(3, ("port %d is in use"):format(listener.port))
  assert_eq(project:read("game/started"), nil)
  assert(socket.connect("127.0.0.1", listener.port, 5)):close()
end)

test("D14: gamePort must be the server's, and the probe the one that was started", function()
  in_place("", { gamePort = 1 }, free_port_file()):run({ "s.lua" }):gives(2, "gamePort is 1, but")
  local stranger = harness.stand_in("server")
  local instance = {
    probePort = tonumber(stranger.url:match("%d+$")),
    probeJar = "p.jar",
    side = "server",
    startTimeoutSec = 0.3,
  }
  support
    .scripted("exec sleep 600", instance, { ["p.jar"] = PROBE })
    :run({ "s.lua" })
    :gives(3, "was not ready within")
end)

test("D2: a server that dies costs no timeout, and there is a result", function()
  local run = support
    .scripted("echo 'You need to agree to the EULA in order to run the server'", {})
    :run { "s.lua" }
  run:gives(3, "exited with code 0 while starting", "eula.txt")
  assert_eq(run.results.verdict, "error")
end)
