-- The sandbox as a user's own server folder.
local harness = require "../_harness"
local support = require "_support"

local SCENARIO = [[
  test("blocks", function()
    server:command "setblock 3 41 3 gold_block"
    assert_eq(server:block(3, 41, 3).name, "minecraft:gold_block")
    wait_until(function() assert_eq(client:block(3, 41, 3).name, "minecraft:gold_block") end)
    assert_eq(server:try("setblock 3 41 3 gold_block").outcome, "unchanged")
    assert_raises(function() server:command "no such command" end)
  end)
  test("text that is not ASCII", function()
    client:chat "你好 é"
    server:wait_log "你好 é"
    server:command "say 门"
    client:wait_chat "门"
  end)
]]

local RESTARTS = [[
  local other = bot { name = "Other" }
  server:command "setblock 3 41 3 gold_block"
  server:restart()
  assert_eq(server:block(3, 41, 3).name, "minecraft:gold_block")
  server:command "setblock 3 41 3 stone"
  server:restart { kill = true }
  assert_eq(server:block(3, 41, 3).name, "minecraft:gold_block")
  client:command "say still an operator"
  other:wait_chat "still an operator"
]]

for _, driver in ipairs(harness.IS_SOAK and { "probe", "console" } or { "console" }) do
  test("it is registered and tested through the " .. driver .. ", and stays as it was", function()
    local project = support.sandbox(nil, { ["my server/world/level.dat"] = "precious" })
    local before = support.snapshot(project.folder .. "/my server")
    project:run({ "instance", "add", "mine", "--dir", "my server", "--driver", driver }):gives(0)
    if not harness.IS_SOAK then
      -- The JVM's defaults take four times as long to start the sandbox.
      local registered = json.decode(project:read "instances/mine.json")
      registered.args = support.SANDBOX.args
      project:write("instances/mine.json", registered)
    end
    project:write("s.lua", SCENARIO)
    project
      :run({ "s.lua", env = { LANG = "C", LC_ALL = "C" } })
      :gives(0, "instance mine", "2 passed")
    assert_eq(support.snapshot(project.folder .. "/my server"), before)

    project:write(
      "s.lua",
      "server:command 'setblock 0 41 0 stone' server:command 'save-all' print 'saved' sleep(600)"
    )
    local run = project:start { "s.lua" }
    run.process:expect("^saved", { timeout = 60 })
    run:signal("KILL")
    support.wait_until_empty(project.temporary)
    assert_eq(support.snapshot(project.folder .. "/my server"), before)
  end)
end

for _, driver in ipairs(harness.IS_SOAK and { "probe", "console" } or { "probe" }) do
  test(
    "a restart through the " .. driver .. " keeps what was saved, and brings the players back",
    function()
      support.sandbox({ driver = driver }):lua(RESTARTS):gives(0)
    end
  )
end

harness.soak_test("after a restart, a crash still fails the test", function()
  local source = "server:restart { kill = true } server:command 'crash 1' sleep(600)"
  support.sandbox({}):lua(source):gives(1, "the server exited with code 1")
end)

test("only a server that mcrun started is restarted", function()
  harness
    .lua("server:restart()", harness.stand_in("server").attach)
    :gives(3, "only what it has started")
end)

test("a save that is open in a running game is refused", function()
  local project = support.sandbox {}
  local folder = project:run({ "up", "--format=json" }):gives(0).stdout
  folder = json.decode(folder).games[1].programs[1].folder
  defer(function()
    project:run { "stop" }
  end)
  project:lua("server:command 'save-all' assert(true)"):gives(0)
  project
    :run({ "s.lua", "--fresh", "--save", folder .. "/world" })
    :gives(3, "is open in a running game")
end)

test("a server without data packs does not pass a test of one", function()
  local project = support.sandbox({}, { ["pack/pack.mcmeta"] = "{}" })
  project:run({ "s.lua", "--datapack=pack" }):gives(3, "did not load")
end)

harness.soak_test(
  "G13: with several instances, each has its tests and any can fail the run",
  function()
    local project = support.sandbox { side = "server", env = { SANDBOX_DISABLE = "rtp" } }
    local run = project:lua(
      "assert_contains(server:command 'help', 'rtp')",
      "--instance=sandbox, mine",
      "--side=server"
    )
    run:gives(1, "1 passed, 1 failed")
    assert_contains(run.results.tests[1], { instance = "sandbox", verdict = "pass" })
    assert_contains(run.results.tests[2], { instance = "mine", verdict = "fail" })
    assert_contains(run:file("out/summary.md"), "PASS=1 FAIL=1 total=2")
  end
)

test("a game over its memory limit is killed, and the test says so", function()
  local run = support.sandbox({ memoryLimitMb = 20 }):lua("server:status() sleep(600)")
  assert_match(run.output, [[was killed: the game held \d+ MB, and memoryLimitMb is 20]])
  assert(run.code ~= 0)
end)
