-- Games that stay between runs.
local files = require "mcrun.core.files"
local harness = require "../_harness"
local support = require "_support"

local BUILD = "server:command 'setblock 3 41 3 gold_block' assert(true)"
local SEE = "assert_eq(server:block(3, 41, 3).name, 'minecraft:gold_block')"

local function warm_project(settings, contents)
  local project = support.sandbox(settings or {}, contents)
  defer(function()
    project:run { "stop", "--all" }
  end)
  return project
end

local function games_of(project)
  return json.decode(project:run({ "ps", "--format=json" }):gives(0).stdout).games
end

local function server_pid(project)
  return games_of(project)[1].programs[1].pid
end

local function assert_gone(project, pid)
  wait_until(function()
    assert(not harness.is_alive(pid))
    assert_eq(games_of(project), {})
  end)
  support.wait_until_empty(project.temporary)
end

for _, driver in ipairs(harness.IS_SOAK and { "probe", "console" } or { "console" }) do
  test("up, runs through the " .. driver .. ", ps and stop", function()
    local project = warm_project { driver = driver }
    project:run({ "up" }):gives(0, "mine (", "127.0.0.1:")
    local pid = server_pid(project)
    local run = project:lua(BUILD):gives(0, "the game is warm")
    assert_eq({ #run:events("spawn"), #run:events("exit") }, { 1, 0 })
    project:lua(SEE .. " client:command 'say hi' server:wait_log 'hi'"):gives(0)
    project
      :lua("assert_eq(server:try('deop Tester').outcome, 'unchanged')", "--side=server")
      :gives(0)
    project:run({ "up" }):gives(0)
    assert_eq(server_pid(project), pid)

    project:run({ "stop", "other" }):gives(2, "no game of 'other'")
    project:run({ "stop" }):gives(0, "Stopped mine.")
    assert(not harness.is_alive(pid))
    assert_eq({ files.list(project.temporary), files.list(project.cache .. "/warm") }, { {}, {} })
    project:run({ "stop" }):gives(0, "No game is running.")
  end)
end

harness.soak_test(
  "a game with a stale file is restarted, and one with a file that was only touched is not",
  function()
    local project = warm_project(
      { side = "server", files = { ["config/b"] = "b" } },
      { ["my server/config/a"] = "1", b = "1" }
    )
    project:lua(BUILD, "--keep-running"):gives(0)
    project:write("my server/config/a", "1")
    project:write("my server/logs/latest.log", "no part of the game")
    project:lua(SEE):gives(0, "the game is warm")

    -- The same size and time of change: only the content tells.
    assert(
      os.execute(
        ("cd '%s' && cp -p b old && printf 2 > b && touch -r old b"):format(project.folder)
      )
    )
    project:lua(SEE):gives(1, "restarting the warm game", "/b has changed")
    project:lua(BUILD):gives(0, "the game is warm")
    assert_eq(#files.list(project.temporary), 1)

    project:write("s.lua", SEE)
    project
      :run({ "s.lua", env = { JAVA_TOOL_OPTIONS = "-Dchanged=true" } })
      :gives(1, "it was started with other options")
  end
)

test("each thing that goes into a game makes it stale", function()
  local fingerprint = require "mcrun.game.warm.fingerprint"
  local project = support.scripted("", { save = "save" }, {
    ["game/mods/a.jar"] = "a",
    ["save/level.dat"] = "",
    ["save_nether/level.dat"] = "",
    ["classes/Main.class"] = "",
    ["pack/data/f.mcfunction"] = "",
    ["b.jar"] = "b",
  })
  local instance = require("mcrun.game.instance").load(project.folder .. "/instances/i.json")
  instance.args = { "-cp", "server.jar:" .. project.folder .. "/classes", "Main" }
  local game = require("mcrun.game").new({ instance = instance, has_server = true }, error)
  local member = game.members[1]
  member.mods, member.datapacks =
    { { path = project.folder .. "/b.jar" } }, { project.folder .. "/pack" }
  local function assert_stale(reason, change)
    local taken = fingerprint.take(game)
    assert_eq(fingerprint.compare(game, taken), nil)
    change()
    assert_contains(fingerprint.compare(game, taken), reason)
  end
  for _, name in ipairs {
    "game/mods/a.jar",
    "game/plugins/new.jar",
    "pack/data/f.mcfunction",
    "b.jar",
    "save/level.dat",
    "save_nether/level.dat",
    "classes/Main.class",
    "instances/i.json",
  } do
    assert_stale(name, function()
      project:write(name, "changed")
    end)
  end
  assert_stale("other options", function()
    game.client_mods, member.mods = member.mods, {}
  end)
  assert_stale("a.jar, and this run has not", function()
    os.remove(project.folder .. "/game/mods/a.jar")
  end)
  assert_stale("other options", function()
    game.plan.driver = "console"
  end)
end)

harness.soak_test(
  "a warm game survives a killed run, serves one run at a time, and can be restarted",
  function()
    local project = warm_project { side = "server" }
    project:lua(BUILD, "--keep-running"):gives(0)
    project:write("wait.lua", "server:status() print 'in' sleep(600)")
    local holder = project:start { "wait.lua", "--evidence=held" }
    holder.process:expect("^in$", { timeout = 60 })
    project:lua(SEE):gives(1, "another run is using the warm game")
    project:run({ "stop" }):gives(3, "a run is using mine")
    holder:signal("KILL")
    holder:finish()

    local pid = server_pid(project)
    project:lua("server:restart() " .. SEE):gives(0, "the game is warm")
    assert(server_pid(project) ~= pid)
    project:lua(SEE):gives(0, "the game is warm")
    for _, name in ipairs { "timeline.jsonl", "results.json", "logs/server.log" } do
      assert_eq(re.match(project:read("out/" .. name) or "", [[\b[0-9a-f]{32}\b]]), nil)
    end
  end
)

test("a warm game that crashes fails the test, and is not left half there", function()
  local project = warm_project { side = "server" }
  project:run({ "up" }):gives(0)
  local pid = server_pid(project)
  project
    :lua("server:command 'crash 1' sleep(600)")
    :gives(1, "the server exited with code 1", "Exception")
  assert_gone(project, pid)
end)

harness.soak_test("a killed keeper takes its game along", function()
  local project = warm_project { side = "server" }
  project:run({ "up" }):gives(0)
  local pid = server_pid(project)
  local guardian = harness.read(("/proc/%d/stat"):format(pid)):match("%) %a (%d+)")
  local keeper = harness.read(("/proc/%d/stat"):format(guardian)):match("%) %a (%d+)")
  assert_contains(harness.read(("/proc/%d/cmdline"):format(keeper)), project.cache)
  assert(os.execute("kill -s KILL " .. keeper))
  assert_gone(project, pid)
end)

test("a start that fails or is killed keeps nothing", function()
  local failing = support.scripted("echo 'Not today'; exit 1", {})
  failing:run({ "up" }):gives(3, "exited with code 1 while starting", "Not today")
  assert_eq({ files.list(failing.temporary), files.list(failing.cache .. "/warm") }, { {}, {} })

  local slow = support.scripted('echo $$ > "$PID"; exec sleep 600', {})
  local run = slow:start { "up", env = { PID = slow.folder .. "/pid" } }
  local pid = wait_until(function()
    return tonumber(slow:read("pid") or "")
  end)
  run:signal("KILL")
  assert_gone(slow, pid)
end)

test("the keeper lets nobody in without its token, which only its owner can read", function()
  local project = support.scripted("exec sleep 600", {})
  project:start { "up" }
  local folder, door = wait_until(function()
    local name = (files.list(project.cache .. "/warm") or {})[1]
    local content = name and files.read(("%s/warm/%s/door.json"):format(project.cache, name))
    return content and project.cache .. "/warm/" .. name, content
  end)
  assert_eq(io.popen(("stat -c %%a '%s'"):format(folder)):read("l"), "700")
  local connection <close> =
    assert(require("mcrun.core.socket").connect("127.0.0.1", json.decode(door).port, 5))
  connection:write("wrong\n")
  assert_eq(connection:read(), nil)
end)
