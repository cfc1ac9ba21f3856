-- Listing, checking, running and saving scenarios, all inside the project.
local Client = require "_client"
local files = require "mcrun.core.files"
local harness = require "../_harness"

local PROJECT = {
  ["scenarios/good.lua"] = "-- Adds up.\nassert_eq(1 + 1, 2)",
  ["scenarios/mixed 门.lua"] = 'test("sum", function() assert(true) end)\n'
    .. 'test("count", function() assert_eq(3, 4, "the count") end)',
  ["scenarios/idle.lua"] = "log 'checks nothing'",
  ["scenarios/typo.json"] = '\u{FEFF}{ "description": "Has a typo", "stepz": [], }',
  ["instances/mine.json"] = { dir = "server" },
  ["server/eula.txt"] = "",
}

test("scenarios are listed, checked and run, with the verdict and the cause first", function()
  local mcp = Client.start { harness.folder(PROJECT) }
  local listed = mcp:call("list_scenarios")
  assert_match(listed, "(?s)^ok: 4 scenarios\n.*Instances:\n  mine: ")
  assert_contains(listed, "scenarios/good.lua: Adds up.")
  assert_contains(listed, "scenarios/typo.json: Has a typo")

  assert_match(mcp:call("check_scenarios"), "^invalid: .*typo.json.*stepz")
  assert_match(mcp:call("check_scenarios", { scenarios = { "good" } }), "^ok: no mistake in 1 file")

  local function run(scenario, filter)
    return (mcp:call("run_scenarios", { scenarios = { scenario }, filter = filter }))
  end
  assert_match(run("good"), "^pass: 1 of 1 tests passed")
  assert_match(run("idle"), "^inconclusive: ")
  assert_match(run("typo"), "^not_run: .*stepz")
  assert_match(run("mixed 门", "sum"), "^pass: 1 of 1")
  assert_match(run("mixed 门", "no such test"), "^not_run: no test was selected")
  local red = run("mixed 门")
  assert_match(red, "^fail: .*:2: the count.* expected 4, got 3 \\(1 of 2 tests passed")
  assert_contains(red, "mixed 门.lua:2")
  assert(harness.exists(assert_match(red, "Evidence: (.*)") .. "/report.html"))
  assert_contains(mcp:call("more", { cursor = assert_match(red, 'cursor "(.*)"') }), "PASS sum")
  assert_match(run("nothing"), "^error: there is no nothing")
  assert_match(mcp:call("start_game", { instance = "mien" }), "^error: .*did you mean 'mine'")
end)

test("no path leads out of the project", function()
  local outside = harness.folder { ["s.lua"] = "-- private\nassert(true)", ["i.json"] = "{}" }
  local project = harness.folder { ["scenarios/good.lua"] = "assert(true)" }
  assert(os.execute(("ln -s '%s' '%s/scenarios/link'"):format(outside, project)))
  local mcp = Client.start { folder = project }
  local relative = "../" .. files.name_of(outside)
  mcp:lua("assert(true)")
  for _, folder in ipairs { outside, relative, "scenarios/link", "new/../" .. relative } do
    local refusal = "^error: .* is outside the project"
    assert_match(mcp:call("run_scenarios", { scenarios = { folder .. "/s.lua" } }), refusal)
    assert_match(mcp:call("check_scenarios", { scenarios = { folder } }), refusal)
    assert_match(mcp:call("list_scenarios", { folder = folder }), refusal)
    assert_match(mcp:call("save_scenario", { file = folder .. "/new.lua" }), refusal)
  end
  assert_eq(files.list(outside), { "i.json", "s.lua" })
  assert_not_contains(mcp:call("list_scenarios"), "private")
  assert_contains(mcp:call("start_game", { instance = outside .. "/i.json" }), "by its name")
  assert_contains(mcp:call("run_scenarios", { scenarios = { "--version" } }), "there is no")
  assert_contains(mcp:call("save_scenario", { file = ".git/x" }), "begins with '.'")
end)

test("a scenario is saved with a check, and over nothing unasked", function()
  local mcp = Client.start { files = { ["scenarios/own.lua"] = "assert(1)" } }
  local function save(arguments)
    return (mcp:call("save_scenario", arguments))
  end
  assert_match(mcp:lua("local total = 2"), "\\[entry 1\\]")
  assert_match(mcp:lua("assert_eq(total, 3)"), "^fail: .*\n  expected: 3\n  actual:   2$")
  assert_match(save { file = "sum" }, "^not saved: nothing was checked")
  assert_match(mcp:lua("assert_eq(total, 2)"), "\\[entry 2; 1 check held\\]")
  assert_match(save { file = "sum", leave_out = { 2 } }, "^not saved: nothing was checked")
  assert_match(save { file = "sum", leave_out = { 3 } }, "^error: there is no entry 3")
  assert_eq(mcp.run:file("scenarios/sum.lua"), nil)

  assert_match(mcp:call("stop_game"), "^ok: stopped")
  assert_match(save { file = "sum", description = "Adds" }, "^pass: saved scenarios/sum.lua")
  assert_contains(mcp:call("list_scenarios"), "sum.lua: Adds")
  assert_match(save { file = "sum.lua" }, "^error: .* exists")
  assert_match(save { file = "sum", replace = true, leave_out = { 1 } }, "^fail: saved .* not pass")
  assert_match(save { file = "own", replace = true }, "^error: .* this tool did not write it")
  assert_eq(mcp.run:file("scenarios/own.lua"), "assert(1)")
end)

test("an entry that returns keeps its locals, and leaves out no later check", function()
  local mcp = Client.start {}
  assert_match(
    mcp:lua('local word = "return" -- return\nreturn (function() return 1 end)()'),
    "^ok: 1"
  )
  assert_match(mcp:lua('assert_eq(word, "return")'), "^ok")
  assert_match(mcp:lua("for _, n in ipairs { 1, 2 } do if n == 2 then return n end end"), "^ok: 2")
  assert_match(mcp:lua("assert(not pcall(before_all, print), 'the last check has run')"), "^ok")
  assert_match(mcp:call("save_scenario", { file = "early" }), "(?s)^fail: .*the last check has run")
end)

test("what fails between two calls leads the next reply", function()
  local mcp = Client.start {}
  mcp:lua('local go spawn(function() repeat sleep(0.01) until go error("late") end)')
  local said = mcp:lua("go = true")
  wait_until(function()
    said = said:find("late") and said or mcp:lua("1")
    assert_match(said, "^fail: late")
  end)
end)
