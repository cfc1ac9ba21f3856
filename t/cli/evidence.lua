local harness = require "../_harness"

local MIXED = [[
  test("plain", function() assert(true) end)
  test("<b>&\"x\" | PASS=9 FAIL=0 total=9 \27[2J\1\xFF\u{FFFF}", function()
    step("a|b", function() assert(true) end)
    step("c", function() error("```\n]=]><script>\0\27]0;title\7") end)
  end)
  test("later", function() skip "not today" end)
  test("empty", function() end)
]]

test("the line that failed is shown without the password that it assigns", function()
  local run = harness.lua("local login = { user = error 'early', password = 'hunter2' }")
  run:gives(1, "1 | local login = { user = error 'early', password = …")
  for _, name in ipairs { "results.json", "summary.md", "junit.xml", "timeline.jsonl" } do
    assert_not_contains(run:file("out/" .. name), "hunter2")
  end
end)

test("results.json, summary.md and the last line agree", function()
  local run = harness.lua(MIXED):gives(1)
  assert_contains(run.results, { schema = 1, verdict = "fail", exit_code = 1 })
  assert_eq(harness.verdicts(run.results.tests), { "pass", "fail", "skipped", "inconclusive" })
  assert_contains(run.test, { name = "plain", file = "s.lua", checks = 1 })
  assert_eq(
    re.match(run:file("out/summary.md"), [[PASS=\d+ FAIL=\d+ total=\d+]]),
    "PASS=2 FAIL=2 total=5"
  )
  assert_match(run.stdout, [[\n1 passed, 2 failed, 1 skipped\n$]])
end)

test("hostile text stays text in every report", function()
  local run = harness.lua(MIXED)
  local function query(path)
    local xmllint = spawn { "xmllint", "--xpath", path, run.folder .. "/out/junit.xml" }
    assert_eq(xmllint:wait(), 0, xmllint:output())
    return xmllint:output()
  end
  assert_match(
    query("concat(count(//testcase), count(//failure), count(//skipped), /*/@failures)"),
    "^4212$"
  )
  assert_contains(query("string(//testcase[2]/@name)"), '<b>&"x"')

  local summary = run:file("out/summary.md")
  assert_contains(summary, [[## FAIL: \<b\>&"x" \| PASS\=9]])
  assert_contains(summary, [[| a\|b |]])
  assert_contains(summary, "``````text\n")
  for _, text in ipairs { run.output, summary } do
    assert(utf8.len(text) and not text:find("[\0-\8\27]"))
  end
  for line in run:file("out/timeline.jsonl"):gmatch("[^\n]+") do
    assert(utf8.len(line) and json.decode(line).kind)
  end
end)

test("each run gets a folder of its own by default", function()
  local folder = harness.folder { ["s.lua"] = "assert(true)" }
  local seen = {}
  for _ = 1, 3 do
    local run = harness.run { "s.lua", folder = folder, evidence = false }
    local evidence = assert_match(run.stdout, [[Evidence: (mcrun-results/\S+)]])
    assert(not seen[evidence] and run:file(evidence .. "/results.json"))
    seen[evidence] = true
  end
end)

test("evidence that cannot be written is never a pass", function()
  local contents = { ["s.lua"] = "assert(true)", file = "" }
  harness
    .run { "s.lua", "--evidence=file/out", files = contents }
    :gives(2, "cannot write the evidence")
  contents["out/junit.xml/in the way"] = ""
  local run = harness.run { "s.lua", files = contents }:gives(3, "cannot write the evidence")
  assert_eq(run.results.verdict, "error")
end)

test("a terminal shows colour and what is going on; a pipe gets plain lines", function()
  local folder = harness.folder {
    ["s.lua"] = "step('the step', function() assert(io.popen('until [ -e go ]; do sleep 0.02; done'):close()) end)",
  }
  local command = ("'%s' --evidence out s.lua"):format(harness.BINARY)
  local terminal = spawn {
    "script",
    "-qec",
    command,
    "/dev/null",
    cwd = folder,
    env = { TERM = "xterm", NO_COLOR = false },
  }
  terminal:expect("s › the step", { timeout = 60 })
  io.open(folder .. "/go", "w"):close()
  assert_eq(terminal:wait(), 0)
  assert(terminal:output():find("\27[32mPASS", 1, true))
  assert(not harness.run({ "s.lua", folder = folder }):gives(0).stdout:find("[\27\r]"))
end)

test(
  "nextStep hands over what failed, the backup question and the instance's computerUse",
  function()
    local contents = {
      ["game/keep"] = "",
      ["instances/eyes.json"] = { dir = "game", computerUse = "Enabled" },
      ["instances/blind.json"] = { dir = "game", computerUse = "declined" },
      ["s.lua"] = [[
      require("mcrun.core.timeline").emit {
        kind = "question", topic = "backup", text = "Back up?", choices = "skip\ndo",
      }
      assert(not params.fail, "broken")
    ]],
    }
    local run =
      harness.run({ "s.lua", "--instance=eyes", files = contents }):gives(0, "Back up?\n  - skip")
    assert_contains(
      run.results.nextStep,
      { computerUse = "enabled", ask = true, affectsVerdict = false }
    )
    assert_contains(
      run.results.nextStep.backup,
      { question = "Back up?", options = { "skip", "do" } }
    )
    assert_eq(run.results.nextStep.failed, {})
    assert_contains(run:file("out/summary.md"), "Back up?\n\n- skip\n- do")

    run = harness.run({ "s.lua", "--instance=blind", "--set=fail=1", files = contents }):gives(1)
    assert_contains(
      run.results.nextStep,
      { computerUse = "declined", ask = false, question = json.null }
    )
    assert_contains(
      run.results.nextStep.failed[1],
      { instance = "blind", reason = "s.lua:4: broken" }
    )
  end
)
