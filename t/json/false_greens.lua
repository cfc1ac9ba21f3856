-- Each way in which MCModsDevBridge passes a broken game is red here.
local harness = require "../_harness"
local steps = require "_steps"

local get, post = steps.get, steps.post
local stand_in, player

before_all(function()
  stand_in, player = harness.stand_in("server"), harness.stand_in("client")
  probe.post(player.url, "/connect")
end)

local function is_red(list, reason)
  local run = steps.run_both({ steps = list }, stand_in.attach, player.attach):gives(1, reason)
  assert_eq(run.test.steps[#list].verdict, "fail")
end

local function is_green(list)
  steps.run_both({ steps = list }, stand_in.attach, player.attach):gives(0)
end

local function failing_route()
  return stand_in:route {
    status = 500,
    body = '{"ok":false,"error":{"message":"broke","code":"INTERNAL"}}',
  }
end

test("without a status, an error or a dead probe passed", function()
  is_red({ get("/nowhere") }, "status expected 2xx got 404")
  is_red({ get(failing_route()) }, "got 500: broke")
  is_red(
    { get(stand_in:route { status = 200, body = "{}{}", cut = true }) },
    "the connection closed"
  )
  local dead = "--probe=server=http://127.0.0.1:" .. require("mcrun.host.system").free_port()
  harness.json({ steps = { get("/status") } }, dead):gives(3, "no probe answers")
  is_green {
    get("/nowhere", { expect = { status = 404 } }),
    get(failing_route(), { expect = { json = { ["error.code"] = "INTERNAL" } } }),
    get(failing_route(), { expect = { json = { ok = false } } }),
  }
end)

test("negative checks passed on errors, wrong paths and arrays of objects", function()
  local mods = stand_in:route '{"data":{"mods":[{"id":"bad"},{"id":"other"}],"none":[]}}'
  is_red({ get(failing_route(), { expect = { textNot = "crash" } }) }, "got 500")
  is_red(
    { get(mods, { expect = { notContains = { ["data.mdos"] = "bad" } } }) },
    '"data.mdos": "<missing>"'
  )
  is_red(
    { get(mods, { expect = { notContains = { ["data.mods"] = "bad" } } }) },
    "must not contain 'bad'"
  )
  is_red(
    { get(mods, { expect = { notContains = { ["data.mods.0.id"] = "bad" } } }) },
    "must not contain 'bad'"
  )
  is_green {
    get(mods, { expect = { notContains = { ["data.mods"] = "absent", ["data.none"] = "bad" } } }),
  }
end)

test("misspelt keys and an empty scenario passed", function()
  for reason, scenario in pairs {
    ["step 1: unknown key 'expects'; did you mean 'expect'?"] = {
      steps = { get("/x", { expects = {} }) },
    },
    ["did you mean 'contains'?"] = { steps = { get("/x", { expect = { contain = {} } }) } },
    ["did you mean 'steps'?"] = { step = { get("/x") } },
    ["did you mean 'server'?"] = { steps = { { target = "sever", path = "/x" } } },
    ["there are no steps"] = { steps = json.array() },
    ["s.json: there are no steps"] = { name = "n" },
  } do
    harness.json(scenario, stand_in.attach):gives(2, reason)
  end
end)

test("an unknown or failed command was a 200", function()
  local unknown, failed = { cmd = "setblok 0 0 0 stone" }, { cmd = "gamemode creative Nobody" }
  is_red(
    { post("/command", unknown, { expect = { status = 200, json = { ok = true } } }) },
    "data.outcome is invalid"
  )
  is_green { post("/command", unknown, { expect = { json = { ["data.outcome"] = "invalid" } } }) }
  local scenario = {
    steps = {
      post("/command", unknown),
      post("/command", failed),
      post("/command", { cmd = "kill @e" }),
    },
  }
  local run = harness.json(scenario, "--instance=sandbox", "--side=server")
  assert_eq(harness.verdicts(run.test.steps), { "fail", "fail", "pass" }, run.output)
end)

test("textNot could not see escaped characters", function()
  probe.post(stand_in.url, "/fixture/log", { message = [[<Alex> x='1' & "y"]] })
  assert_not_contains(probe.get(stand_in.url, "/log/tail"), "<Alex>")
  is_red({ get("/log/tail", { expect = { textNot = "<Alex> x='1'" } }) }, "text must not contain")
  is_green { get("/log/tail", { expect = { text = { [[x='1' & "y"]], [[\u003cAlex]] } } }) }
end)

test("'since' tells an old line from a new one, and sees past the last n", function()
  probe.post(stand_in.url, "/fixture/log", { message = "old news" })
  local act = post("/fixture/log", { message = "fresh ERROR" }, { id = "act" })
  local noise = post("/fixture/log", { message = "noise", ["repeat"] = 20 })
  is_green { act, get("/log/tail", { expect = { text = "old news" } }) }
  is_red(
    { act, get("/log/tail", { since = "act", expect = { text = "old news" } }) },
    "text is missing"
  )
  is_green { act, noise, get("/log/tail?n=5", { expect = { textNot = "ERROR" } }) }
  is_red(
    { act, noise, get("/log/tail?n=5", { since = "act", expect = { textNot = "ERROR" } }) },
    "must not contain"
  )
end)

test("'holdMs' sees what comes after the first look", function()
  local function late_error(keys)
    keys.expect = { textNot = "ERROR" }
    return { steps = { get(stand_in:route('"fine"', '"fine"', '"ERROR"'), keys) } }
  end
  harness.json(late_error {}, stand_in.attach):gives(0)
  harness.json(late_error { holdMs = 60000 }, stand_in.attach):gives(1, "stopped holding")
end)

test("'equals', 'matches' and 'near' do not over-match", function()
  local path = stand_in:route '{"data":{"block":"oak_stairs","x":-158.53,"mode":"CREATIVE"}}'
  local loose = {
    contains = { ["data.block"] = "air", ["data.x"] = "58.5" },
    json = { ["data.mode"] = "creative" },
  }
  is_green { get(path, { expect = loose }) }
  is_red(
    { get(path, { expect = { equals = { ["data.mode"] = "creative" } } }) },
    'expected: "creative"'
  )
  is_red({ get(path, { expect = { matches = { ["data.block"] = [[\bair$]] } } }) }, "to match")
  is_red({ get(path, { expect = { near = { ["data.x"] = { 58.5, 0.5 } } } }) }, "58.5 ± 0.5")
end)

test("a soft failure was a 200, and a bad coordinate read another block", function()
  for field, value in pairs { applied = false, found = false, backupAction = "still-blocked" } do
    local path = stand_in:route(json.encode { ok = true, data = { [field] = value } })
    is_red({ get(path, { expect = { status = 200 } }) }, "the request did not work: data." .. field)
    is_green { get(path, { expect = { json = { ["data." .. field] = value } } }) }
  end
  local lost = stand_in:route '{"data":{"found":false}}'
  is_green {
    get(lost, { expect = { textNot = '"found":true' } }),
    get(lost, { expect = { equals = { data = { found = false } } } }),
  }
  is_red({ get("/world/block?x=1.5&y=64&z=0") }, "x must be an integer")
end)

test("a crash after the last step passed", function()
  local scenario = { steps = { post("/command", { cmd = "crash 1" }) } }
  local run = harness
    .json(scenario, "--instance=sandbox", "--side=server")
    :gives(1, "the server exited with code 1")
  assert_eq(run.results.verdict, "fail")
  assert_match(run:file("out/summary.md"), [[\nPASS=\d FAIL=1 ]])
end)

test("the death of an attached game passed", function()
  local doomed = harness.stand_in("server")
  local source = [[
    assert(probe.post(server, "/fixture/exit", { code = 1, delayMs = 20 }))
    repeat until not pcall(server.status, server)
  ]]
  harness.lua(source, doomed.attach):gives(1, "the server stopped answering")
end)

test("{{player}} stayed literal in expect, or was empty", function()
  local name = probe.get(player.url, "/status").data.player
  local path = stand_in:route(json.encode { data = { banned = name } })
  is_red(
    { get(path, { expect = { textNot = "{{player}}" } }) },
    ("must not contain '%s'"):format(name)
  )
  is_red(
    { get(path, { expect = { notContains = { ["data.banned"] = "{{player}}" } } }) },
    "must not contain"
  )
  harness
    .json({ steps = { get("/status?{{player}}") } }, stand_in.attach)
    :gives(1, "{{player}} is not set")
  harness
    .json({ steps = { get("/status?{{Player}}") } }, stand_in.attach)
    :gives(2, "did you mean 'player'?")
end)

test("a reused evidence folder kept its old reports", function()
  local folder = harness.folder {
    ["green.lua"] = "spawn { 'echo', 'old' }:wait() assert(true)",
    ["hang.lua"] = "print 'running' sleep(600)",
    ["bad.json"] = "{",
    ["out/logs/mine.log"] = "the user's own",
  }
  local function assert_not_green(run)
    assert(run.results.verdict ~= "pass")
    assert_contains(run:file("out/summary.md"), "PASS=0 FAIL=1 total=1")
    assert_contains(run:file("out/junit.xml"), 'errors="1"')
    assert_eq(
      { run:file("out/logs/echo.log"), run:file("out/logs/mine.log") },
      { nil, "the user's own" }
    )
  end
  for _, argument in ipairs { "bad.json", "--no-such-option" } do
    assert(harness.run { "green.lua", folder = folder }:gives(0):file("out/logs/echo.log"))
    assert_not_green(harness.run { argument, folder = folder }:gives(2))
  end
  harness.run { "green.lua", folder = folder }:gives(0)
  local killed = harness.start { "hang.lua", folder = folder }
  killed.process:expect("running")
  killed:signal("KILL")
  assert_not_green(killed:finish())
end)
