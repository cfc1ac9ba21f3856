-- Scenarios on a Bedrock client and server that mcrun starts.
local files = require "mcrun.core.files"
local harness = require "../_harness"
local support = require "_support"

local FIRST_STEPS = harness.ROOT .. "/scenarios/first_steps.lua"

test("the first steps, which leave no game and no token behind", function()
  local project = support.project { server = "s1", slot = 2 }
  local run = project:mcrun(FIRST_STEPS, "--instance=game"):gives(0)
  assert_eq(harness.verdicts(run.test.steps), { "pass", "pass", "pass", "pass" })
  assert_match(project:log("s1"), [[op "Steve 2"\n<Steve 2> Hello from mcrun\n.*deop.*\nsaved]])
  local png = run:file("out/screenshots/two-steps-west.png")
  assert_eq({ string.unpack(">I4I4", png, 17) }, { 1280, 720, 25 })
  assert(not project:runs(2) and not project:runs("s1"))

  local searched = run.output .. project:file("calls.log")
  for path in pairs(files.stamps(project.folder .. "/out")) do
    searched = searched .. files.read(path)
  end
  assert_contains(searched, '"token": "[secret]"')
  assert_not_contains(searched, project:token(2))
  assert_not_contains(searched, project:token("s1"))
end)

test("the API, on one game", function()
  local project = support.project { server = "s1" }
  local run = project:mcrun(harness.ROOT .. "/t/bedrock/_api.lua", "--instance=game")
  for _, result in ipairs(run.results.tests) do
    local verdict, reason = result.name:match("^(%l+): (.*)")
    assert_eq(result.verdict, verdict or "pass", result.name .. "\n" .. run.output)
    assert_contains(result.reason or " ", reason or " ")
  end
  assert_eq(#run.results.tests, 20)
  assert_contains(project:log(1), "key CTRL down\nkey CTRL+A press\nkey CTRL+CTRL up\n")
  assert_contains(project:log(1), "button right click")
  assert_contains(project:log("s1"), "<Steve 1> é门 😀\ncommand /say one\n<Steve 1> stays\n")
  assert_not_contains(project:log("s1"), "xxx")
  assert_contains(project:log("s1"), "<Steve 3> from the third slot")
  assert(not project:runs(1) and not project:runs(2) and not project:runs(3))
end)

harness.soak_test("conform finds no fault", function()
  local run = support.project({ server = "s1" }):mcrun("conform", "--format=json"):gives(0)
  local passed = {}
  for _, side in ipairs(json.decode(run.stdout).sides) do
    assert_eq(side.driver, "bedd")
    for _, row in ipairs(side.routes) do
      passed[#passed + 1] = row.result == "passed" and side.side .. row.route or nil
    end
  end
  assert_eq(
    table.concat(passed, " "),
    "server/bedd/op server/command server/status client/action/look client/bedd/op "
      .. "client/connect client/input/key client/input/text client/screenshot client/status"
  )
end)

harness.soak_test("a screen that Be.D.D. does not read is not taken for an empty one", function()
  local project = support.project()
  project.quirks.kind = "unknown"
  project:run("assert_eq(client:screen():widgets(), {})"):gives(1, "its kind is not known")
end)
