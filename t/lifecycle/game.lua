-- Starting, mending and stopping the game.
local harness = require "../_harness"

local PROMISED_MS = 1000

local function on_sandbox(source, ...)
  return harness.lua(source, "--instance=sandbox", ...)
end

---Runs on an instance whose "java" is a shell script.
local function on_script(script, settings)
  local instance = settings or {}
  instance.loader, instance.dir, instance.javaExe = "minestom", "game", "./java"
  instance.args = { "-jar", "server.jar" }
  local folder = harness.folder {
    ["i.json"] = instance,
    java = "#!/bin/sh\n" .. script,
    ["game/server.properties"] = "motd=mine",
    ["game/world/level.dat"] = "precious",
    ["s.lua"] = "test('a', function() server:status() end) test('b', function() server:status() end)",
  }
  os.execute(("chmod +x '%s/java'"):format(folder))
  return harness.run { "s.lua", "--instance=i.json", folder = folder }
end

local function assert_ended_promptly(run)
  local exited = table.remove(run:events("exit")).t
  assert(run.results.duration_ms - exited < PROMISED_MS)
  assert(
    run:file("out/summary.md") and run:file("out/junit.xml") and run:file("out/logs/server.log")
  )
end

test("a server that dies while starting ends the run, and is not tried again", function()
  local run = on_script("sleep 600 & echo 'Missing dependency'; exit 3")
  run:gives(3, "the server exited with code 3 while starting", "    Missing dependency\n")
  assert_eq(harness.verdicts(run.results.tests), { "error", "error" })
  assert_eq(run.results.files, { "logs/server.log" })
  assert_ended_promptly(run)
end)

test("a server that never gets ready is given up on", function()
  on_script("exec sleep 600", { startTimeoutSec = 0.1 }):gives(3, "was not ready within 100 ms")
end)

test("the server runs in a copy, on loopback, and its token stays out of the evidence", function()
  local run =
    on_script('echo lost > world/level.dat; cat server.properties; echo "token $MCRUN_PROBE_TOKEN"')
  assert_contains(run:file("out/logs/server.log"), "motd=mine")
  run:gives(3, "server-ip=127.0.0.1", "token [secret]")
  assert_contains(run:file("out/logs/server.log"), "token [secret]")
  assert_eq(
    { run:file("game/world/level.dat"), run:file("game/server.properties") },
    { "precious", "motd=mine" }
  )
end)

test("a server that dies mid-test ends the wait, with its exit code and last words", function()
  local run =
    on_sandbox "server:command 'crash 3'\nwait_until(function() return false end, { timeout = 600 })"
  run:gives(1, "the server exited with code 1", "its last output:", "Exception")
  assert_contains(run.test.reason, "the server exited with code 1")
  assert_ended_promptly(run)
end)

test("each test gets a working game, whatever the one before did to it", function()
  local run = on_sandbox [[
    before_each(function() assert(client:position()); assert_eq(client:status().dead, false) end)
    test("the start is outside the deadline", { timeout = 0.9 }, function() assert(server:status()) end)
    test("crash", function() server:command "crash 2"; sleep(600) end)
    test("kick", function() server:command("kick " .. client.name .. " bye"); assert_contains(client:wait_kick(), "bye") end)
    test("operator again", function() client:command "say op"; server:wait_log "op" end)
    test("death", function() server:command "kill @a"; client:wait_death() end)
    test("quit", function() client:quit() end)
    test("stop", function() server:command "stop"; client:wait_kick(); server:wait_log "Stopping" end)
    test("last", function() end)
  ]]
  local expected = { "pass", "fail", "pass", "pass", "pass", "pass", "pass", "pass" }
  assert_eq(harness.verdicts(run.results.tests), expected, run.output)
end)

test("the portal scenario fails at its wait when portals are switched off", function()
  local path = harness.ROOT .. "/scenarios/portal.lua"
  local run = harness.run { path, env = { SANDBOX_DISABLE = "portals" } }:gives(1)
  local failure = run.test.failures[1]
  assert_contains(
    failure,
    { file = path, expected = '"minecraft:nether_portal"', actual = '"minecraft:air"' }
  )
  assert_contains(failure.source, "assert_eq(client:block(")
  assert_contains(failure.message, "timed out after 2 s")
end)
