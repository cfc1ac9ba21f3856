-- Finding, starting and stopping games, and leaving alone those that are someone else's.
local files = require "mcrun.core.files"
local harness = require "../_harness"
local support = require "_support"

local STATUS = "assert(client:status().driver == 'bedd')"

test("attaching finds the games that answer, and leaves them running", function()
  local project = support.project()
  project.quirks.inWorld = true
  local first = project:launch("launch", "--label", "my mod")
  local second = project:launch("launch", "--slot", "2")
  files.write(project.home .. "/run/1.json", '{"protocol": 2, "kind": "cli')
  project:run(STATUS, "--bedd=client"):gives(3, "several clients", "pid " .. first.pid)
  project:run(STATUS, "--bedd=client=other"):gives(3, "no client 'other'", "label my mod")

  local source = [[
    assert_eq(client:status().pid, tonumber(params.first))
    assert_eq(client:bedd("manager").attached, false)
    local other = bedrock_client { name = "other", attach = "1.26.60.05-2" }
    assert_eq(other:status().instance, "1.26.60.05-2")
  ]]
  project:run(source, "--bedd=client=my mod", "--set=first=" .. first.pid):gives(0)
  assert(project:runs(1) and project:runs(2))

  -- One that was killed leaves its file behind.
  assert_eq(
    spawn({ support.EXE, "stop", "--pid", tostring(second.pid), env = project:env() }):wait(),
    0
  )
  local repl = project:start("repl", "--bedd=client")
  repl.process:send("client:position().y")
  repl.process:send("client:bedd('ping').defaultMode")
  repl.process:expect("bedboo")
  repl.process:send(".exit")
  repl:finish():gives(0, "64")
  assert(project:runs(1))
end)

test("a game that runs already is neither used nor stopped", function()
  local project = support.project { server = "s1" }
  project:launch("launch")
  project:launch("server", "start", "s1")
  project:run(STATUS, "--side=client"):gives(3, "runs already", "--bedd client")
  project:run("server:status()", "--side=server"):gives(3, "--bedd server=s1")
  project.quirks.startsMeanwhile = true
  project:run("server:status()", "--side=server"):gives(3, "--bedd server=s1")
  project:run("assert(server:command 'list')", "--bedd=server=s1"):gives(0)
  assert(project:runs(1) and project:runs("s1"))
  assert_not_contains(project:file("calls.log"), "stop")
end)

harness.soak_test("a game that never listens is stopped", function()
  local project = support.project({}, { startTimeoutSec = 1 })
  project.quirks.silent = true
  project:run(STATUS):gives(3, "did not announce its endpoint within 1 s")
  assert_contains(project:file("calls.log"), "stop --pid " .. project:pid(1))
  assert(not project:runs(1))
end)

test("no game outlives mcrun", function()
  for _, signal in ipairs { "INT", "KILL" } do
    local project = support.project()
    files.write(project.folder .. "/s.lua", STATUS .. " print 'up' sleep(60)")
    local run = project:start("s.lua")
    run.process:expect("(?m)^up$", { timeout = 60 })
    run:signal(signal)
    wait_until(function()
      return not project:runs(1)
    end)
  end
end)

harness.soak_test("what cannot start says why", function()
  support.project({ exe = "no-such-BeDD" }):run(STATUS):gives(3, "no-such-BeDD", "bedrock.exe")
  support.project({ exe = "no-such-BeDD" }):mcrun("doctor"):gives(3, "no-such-BeDD")
  support.project({ server = "s9" }):run(STATUS, "--side=server"):gives(3, "no side 'client'")
  support
    .project({ server = "s9" })
    :run("server:status()", "--side=server")
    :gives(3, "server init s9")
  support.project({ join = "elsewhere:1" }):run(STATUS):gives(3, "cannot join elsewhere:1: ")
  local project = support.project()
  project.quirks.protocol = 3
  project:run(STATUS):gives(3, "protocol 3")
  assert(not project:runs(1))
end)

harness.soak_test("what belongs to Java Edition is refused", function()
  support.project({}, { mods = "a.jar" }):run(STATUS):gives(2, "'mods' is for Java Edition")
  support.project({ slot = 1, instance = "a" }):run(STATUS):gives(2, "both say")
  support.project({ server = "--all" }):run(STATUS):gives(2, "a name of letters")
  local project = support.project()
  project:run(STATUS, "--mod=a.jar"):gives(2, "--mod is for Java Edition")
  project:run(STATUS, "--side=server"):gives(2, "'bedrock.server' is missing")
  project:run(STATUS, "--jobs=2"):gives(2, "work in place")
  project:run("test('a', { isolate = 'player' }, print)"):gives(3, "needs the bot")
  project:run(STATUS, "--bedd=guest"):gives(2, "client or server")
  project:mcrun("mod", "list"):gives(2, "is on Bedrock")
  project:mcrun("instance", "list"):gives(0, "game: Bedrock")
  project:mcrun("up"):gives(2, "keeping it running")
end)

harness.soak_test("what the game does not take, or show, is not taken as done", function()
  local project = support.project()
  project.quirks = { inWorld = true, pageError = "no DOM" }
  local source = [[
    assert_raises(function() client:chat(("x"):rep(600)) end, "nothing was sent")
    client:bedd("fixture", { quirks = { rebound = true } })
    assert_raises(function() client:chat("x") end, "did not open the chat")
    client:press("escape")
    client:screen():click("Settings")
    assert_raises(function() client:screen():find("Anything") end, "cannot be read: no DOM")
  ]]
  project:run(source):gives(0)
  assert_not_contains(project:log(1), "said")
end)
