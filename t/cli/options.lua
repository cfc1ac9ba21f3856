local harness = require "../_harness"

local SUITE = [[
  test("red", function() assert(false) end)
  test("green", function() assert(true) end)
]]

test("bad usage is exit code 2, with a message that helps", function()
  for reason, arguments in pairs {
    ["name a scenario"] = {},
    ["did you mean '--timeout'?"] = { "--timout", "1", "s.lua" },
    ["--timeout: expected a number"] = { "--timeout", "soon", "s.lua" },
    ["--filter needs a value"] = { "s.lua", "--filter" },
    ["--filter: bad pattern"] = { "--filter=(", "s.lua" },
    ["no test was selected"] = { "--filter=blue", "s.lua" },
    ["SIDE=URL"] = { "--probe=127.0.0.1", "s.lua" },
    ["HOST:PORT"] = { "--address=a:b", "s.lua" },
    ["KEY=VALUE"] = { "--set=a", "s.lua" },
    ["there is no z.lua; did you mean 's.lua'?"] = { "z.lua" },
    ["neither .lua nor .json"] = { "notes.txt" },
    ["no .lua or .json scenario is in empty"] = { "empty" },
    ["there is no instance 'sandbx'; did you mean 'sandbox'?"] = { "--instance=sandbx", "s.lua" },
    ["there are sandbox, sandbox-network, and"] = { "--instance=paper", "s.lua" },
    ["there is no doctr; did you mean 'doctor'?"] = { "doctr" },
    ["unknown option -EvidenceDir; use --evidence"] = { "-EvidenceDir", "x", "s.lua" },
    ["which 'mcrun matrix' runs"] = { "cases.json" },
    ["compile takes one"] = { "compile" },
  } do
    arguments.files = { ["s.lua"] = SUITE, ["notes.txt"] = "", ["empty/_helper.lua"] = "" }
    arguments.files["cases.json"] = '{"cases": []}'
    assert_contains(harness.run(arguments):gives(2).stderr, reason)
  end
end)

test("--help and --version", function()
  harness.run({ "--help" }):gives(0, "Usage:")
  harness.run({ "help", "init" }):gives(0, "Usage: mcrun init")
  assert_match(harness.run({ "--version" }):gives(0).stdout, [[^mcrun \d+\.\d+\.\d+\n$]])
end)

test("check names a faulty instance once", function()
  local contents = { ["a.lua"] = "", ["b.lua"] = "", ["instances/x.json"] = { dir = "gone" } }
  local run = harness.run({ "check", ".", files = contents }):gives(2)
  assert_match(run.stderr, "^[^\n]*there is no folder[^\n]*\n$")
end)

test("--filter, --bail and --set", function()
  harness.lua(SUITE, "--filter", "^gr"):gives(0, "1 passed, 0 failed")
  harness.lua(SUITE, "--bail"):gives(1, "0 passed, 1 failed")
  harness.lua("assert_eq(params, { a = 'b=c' })", "--set", "a=b=c"):gives(0)
end)

test("--filter leaves a file that is one test alone", function()
  local contents =
    { ["wanted.lua"] = "assert(true)", ["other.lua"] = "require '_plain' error 'ran'" }
  contents["_plain.lua"], contents["_tests.lua"] =
    "", "test('also wanted', function() assert(1) end)"
  contents["generated.lua"] = "require '_tests'"
  harness.run { ".", "--filter=wanted", files = contents }:gives(0, "2 passed, 0 failed")
end)

test("a folder is searched in order, without helpers, settings or evidence", function()
  local folder = harness.folder {
    ["b.lua"] = "assert(true)",
    ["a dir/门.lua"] = "\u{FEFF}#!/usr/bin/env mcrun\r\nassert(true)\r\n",
    ["_helper.lua"] = "error()",
    [".hidden/x.lua"] = "error()",
    ["mcrun.json"] = "{}",
  }
  for _ = 1, 2 do
    local tests = harness.run { ".", folder = folder }:gives(0).results.tests
    assert_eq({ #tests, tests[1].file, tests[2].file }, { 2, "a dir/门.lua", "b.lua" })
  end
end)

test("a name that does not exist is tried under scenarios/", function()
  harness
    .run { "s.lua", "s", files = { ["scenarios/s.lua"] = "assert(true)" } }
    :gives(0, "2 passed")
end)

test("no file runs if one does not compile", function()
  local run = harness.run { ".", files = { ["a.lua"] = "print 'RAN'", ["b.lua"] = "\nif" } }
  assert_not_contains(run:gives(2, "b.lua:2:").output, "RAN")
end)

test("--json takes any name, and standard input", function()
  local scenario = '{"steps": [{"path": "/status", "expects": 1}]}'
  harness.run { "--json", "s.txt", files = { ["s.txt"] = scenario } }:gives(2, "s.txt: step 1")
  local run = harness.start { "--json", "-" }
  run.process:send(scenario)
  run.process:close_input()
  run:finish():gives(2, "stdin: step 1")
end)

test("check reports every file and runs none", function()
  local contents = { ["a.lua"] = "print 'RAN'", ["b.json"] = "{}", ["c.lua"] = "end" }
  local run = harness
    .run { "check", ".", files = contents }
    :gives(2, "ok a.lua", "b.json: there are no steps", "c.lua:1:")
  assert_not_contains(run.output, "RAN")
  harness.run { "check", "a.lua", files = contents }:gives(0)
end)

test("--format json leaves standard output to the document", function()
  local run = harness.lua(
    "print 'a' io.write 'b' io.stdout:write 'c' os.execute 'echo d' assert(1)",
    "--format=json"
  )
  assert_eq(json.decode(run.stdout), run.results)
  assert_contains(
    json.decode(harness.run({ "--format", "json", "--bad" }).stdout),
    { verdict = "not_run" }
  )
  local contents = { ["s.json"] = { steps = { { path = "/" } } } }
  assert_contains(
    json.decode(harness.run({ "compile", "s.json", "--format=json", files = contents }).stdout).lua,
    "step("
  )
  assert(
    json.decode(harness.run({ "check", "s.json", "--format=json", files = contents }).stdout).valid
  )
end)
