-- Whole runs. Those that need no server of their own attach to this file's.
local Attempt = require "mcrun.test.attempt"
local harness = require "../_harness"

local SUITES, FORTY = harness.ROOT .. "/scenarios/suites/", harness.ROOT .. "/t/suites/_forty.lua"

local function attached(options)
  server:status()
  local game = Attempt.current.game
  local access = game.members[1].probe
  -- The other run's client has the same name.
  client:quit()
  table.insert(options, "--probe=server=" .. access.url)
  table.insert(options, "--address=127.0.0.1:" .. game.address.port)
  options.env = { MCRUN_TOKEN = access.token }
  return harness.run(options)
end

local function shuffled_orders(orders, ...)
  for round = 1, orders do
    local run = attached { FORTY, "--shuffle", "--seed=" .. harness.SEED % 100000000 + round, ... }
    run:gives(0, ... and "4 passed" or "40 passed")
  end
  attached({ FORTY, "--set=shared=1", ... }):gives(0)
  attached({ FORTY, "--set=shared=1", "--shuffle", "--bail" }):gives(1, '"minecraft:bricks"')
end

test("isolated tests pass in any order, and others do not", function()
  shuffled_orders(1, "--filter=0$")
end)

harness.soak_test("forty of them, in twenty orders on one server", { timeout = 1200 }, function()
  shuffled_orders(20)
end)

harness.soak_test(
  "the races fail twenty times of twenty with the bug, and never without",
  function()
    local words = { SUITES .. "shop.lua", "--tag=race", "--repeat=20" }
    attached({ table.unpack(words) }):gives(0, "2 passed")
    local run = harness.run { env = { SANDBOX_BUG = "dupe" }, table.unpack(words) }
    local _, duplicates = run:file("out/timeline.jsonl"):gsub('"actual":"2"', "")
    assert_eq({ run.code, duplicates }, { 1, 40 }, run.output)
  end
)

test(
  "a failed test leaves nothing, a lack is a skip with its reason, and JSON has it all",
  function()
    local source = [[
    local function passes() assert(true) end
    test("fails", function()
      arena({}):enter(client)
      server:gamerule("pvp", false)
      server:freeze()
      error("on purpose")
    end)
    test("has", { requires = { "ticks", "bot", "log", "events", "/map", "command:shop", "minecraft>=1.21" } }, passes)
    for _, lack in ipairs { "real_client", "png", "/nowhere", "mod:none", "command:sho", "minecraft>=99.1" } do
      test(lack, { requires = lack }, passes)
    end
    test("own server", { isolate = "server" }, passes)
    test("reload", function() server:reload() end)
    test("tidy", function()
      assert_eq({ server:gamerule("pvp"), server:status().frozen }, { true, false })
      assert_contains(server:command("forceload query"), "No force loaded")
      assert(client:position().y < 100)
    end)
  ]]
    local function status(step)
      step.target, step.method, step.path = "server", "GET", "/status"
      return step
    end
    local steps = {
      { ticks = 1 },
      status { save = { began = "data.gameTime" } },
      status { ticks = 3, timeoutTicks = 9, expect = { gt = { ["data.gameTime"] = "{{began}}" } } },
      status { timeoutTicks = 2, expect = { equals = { ["data.frozen"] = false } } },
      { method = "GET", path = "/status", expect = { text = "Tester_" } },
    }
    local scenario = { isolate = "player", tags = { "a" }, requires = "ticks", steps = steps }
    local run = attached { ".", files = { ["a.json"] = scenario, ["b.lua"] = source } }
    run:gives(
      1,
      "not within 2 ticks",
      "it requires mod:none, and it is not loaded",
      "is attached to"
    )
    assert_eq(harness.verdicts(run.test.steps), { "pass", "pass", "pass", "fail", "pass" })
    assert_eq(
      table.concat(harness.verdicts(run.results.tests), " "),
      "fail fail pass" .. (" skipped"):rep(6) .. " unsupported pass unsupported"
    )
  end
)

harness.soak_test(
  "what a test leaves as its server crashes is cleared at the next start",
  function()
    local source = [[
    local x, y, z
    test("crashes", function()
      local room = arena {}
      room:enter(client)
      room:set(0, 0, 0, "gold_block")
      x, y, z = room:at(0, 0, 0)
      server:command("save-all")
      server:try("crash")
      while true do server:status() end
    end)
    test("tidy", function()
      assert_contains(server:command("forceload query"), "No force loaded")
      server:command(("forceload add %d %d"):format(x, z))
      wait_until(function() assert_eq(server:block(x, y, z).name, "minecraft:air") end)
    end)
  ]]
    local run = harness.lua(source, "--instance=sandbox", "--fresh"):gives(1, "exited with code 1")
    assert_eq(harness.verdicts(run.results.tests), { "fail", "pass" })
  end
)

test("the examples pass", function()
  attached({ SUITES, "--filter=^(?!its items)" }):gives(0, "6 passed")
end)

harness.soak_test("and so does the one with a server of its own", function()
  harness.run({ SUITES .. "machine.lua" }):gives(0, "2 passed")
end)

harness.soak_test(
  "a server of a test's own is fresh in every attempt, and for nobody else",
  function()
    local source = [[
    local function is_new(x) return server:try(("setblock %d 50 0 stone"):format(x)).outcome == "ok" end
    before_all(function() assert(is_new(0)) end)
    test("alone", { isolate = "server" }, function() assert(is_new(1) and not is_new(0)) end)
    test("empty", { isolate = "server" }, function() end)
    test("shared", function() is_new(1) assert(true) end)
    test("killed", function()
      arena {}
      server:gamerule("pvp", false)
      server:command("save-all")
      server:kill()
      assert(true)
    end)
    test("mended", function()
      for x = 1024, 1100, 32 do assert_eq(server:block(x, 199, 1024).name, "minecraft:air") end
    end)
  ]]
    local later = "assert_eq(server:block(0, 50, 0).name, 'minecraft:air')"
    local contents = { ["a.lua"] = source, ["b.lua"] = later }
    local run = harness.run { ".", "--instance=sandbox", "--repeat=2", files = contents }
    assert_eq(
      table.concat(harness.verdicts(run.results.tests), " "),
      "pass pass pass pass inconclusive pass",
      run.output
    )
  end
)
