-- That report.html is there on every way out, what goes into it, and `mcrun report`.
local contents_of = require "_parcel"
local files = require "mcrun.core.files"
local harness = require "../_harness"
local timelines = require "_timelines"

local function report_of(run)
  return contents_of(run:file("out/report.html"))
end

test("a refusal, a stuck run and a killed one each replace a green report", function()
  local folder = harness.folder {
    ["pass.lua"] = "assert(true)",
    ["stuck.lua"] = "print 'entering' string.find(('a'):rep(100), ('a*'):rep(30) .. 'b')",
    ["long.lua"] = "print 'entering' sleep(600)",
  }
  local function start(...)
    assert_contains(report_of(harness.run { "pass.lua", folder = folder }), '"verdict":"pass"')
    return harness.start { folder = folder, ... }
  end
  assert_contains(report_of(start("missing.lua"):finish()), '"verdict":"not_run"')
  assert_contains(report_of(start("stuck.lua", "--timeout=0.05"):finish()), "stuck in a call")

  local killed = start("long.lua")
  killed.process:expect("entering", { timeout = 60 })
  wait_until(function()
    assert_contains(killed:file("out/timeline.jsonl"), "entering")
  end)
  killed:signal("KILL")
  assert_contains(report_of(killed:finish()), "the run has not finished")
  assert_not_contains(report_of(killed), "entering")
  assert_contains(report_of(harness.run({ "report", "out", folder = folder }):gives(0)), "entering")
end)

test("the source in a report holds no password, even from a line that never ran", function()
  local run = harness.run {
    "s.lua",
    env = { MCRUN_TOKEN = "s3same" },
    files = {
      ["s.lua"] = "\u{FEFF}-- s3same\r\nerror 'early'\r\nrcon { Password = 'hunter2' }\r\nlocal kept",
    },
  }
  local source = re.match(report_of(run:gives(1)), [[.*"kind":"source".*]])
  assert_eq(
    json.decode(source).text,
    "-- [secret]\nerror 'early'\nrcon { Password = …\nlocal kept"
  )
end)

test("mcrun report takes the newest run, and gives what the run itself wrote", function()
  local folder = harness.folder {
    ["s.lua"] = "step('a', function() assert_eq(1, 2) end)",
    ["mcrun-results/2020-01-01_00-00-00/timeline.jsonl"] = timelines.long(1),
    ["mcrun-results/2999-01-01_00-00-00_9/timeline.jsonl"] = timelines.long(1),
    ["mcrun-results/2999-01-01_00-00-01/empty"] = "",
  }
  local newest = "mcrun-results/2999-01-01_00-00-00_10"
  local run = harness.run { "s.lua", "--evidence", newest, folder = folder, evidence = false }
  local written = contents_of(run:file(newest .. "/report.html"))
  os.remove(folder .. "/" .. newest .. "/report.html")
  run = harness.run({ "report", "--format=json", folder = folder, evidence = false }):gives(0)
  assert_eq(
    json.decode(run.stdout),
    { schema = 1, report = newest .. "/report.html", verdict = "fail" }
  )
  local again = contents_of(run:file(newest .. "/report.html"))
  local function parts(contents)
    local results, events = contents:match('^(.-})({"[^\n]*run_start.*)')
    return { json.decode(results), events }
  end
  assert_eq(parts(again), parts(written))
end)

test("the newest run may be that of --watch", function()
  for year, newest in pairs { ["2025"] = "2026-01-01_00-00-00", ["2027"] = "watch" } do
    local contents = {
      ["mcrun-results/2026-01-01_00-00-00/timeline.jsonl"] = timelines.long(1),
      ["mcrun-results/watch/timeline.jsonl"] = timelines.long(1):gsub("2026", year),
    }
    harness.run({ "report", files = contents, evidence = false }):gives(0, newest .. "/report.html")
  end
end)

test("mcrun report refuses what is no run", function()
  local folder = harness.folder {
    ["other/timeline.jsonl"] = '{"kind":"step_end"}\n',
    ["text/timeline.jsonl"] = "hello\n",
  }
  harness.run({ "report", folder = folder, evidence = false }):gives(2, "no run in mcrun-results")
  for _, name in ipairs { "other", "text" } do
    harness.run({ "report", name, folder = folder }):gives(2, "is not a timeline")
  end
  harness.run({ "report", "other", "text", folder = folder }):gives(2, "takes one folder")
end)

test("a timeline cannot pull files from outside its folder into the page", function()
  local named = '{"kind":"artifact","path":"../outside.log"}\n{"kind":"artifact","path":"a.log"}\n'
  local run = harness.run {
    "report",
    "out",
    files = {
      ["out/timeline.jsonl"] = timelines.long(1) .. named,
      ["outside.log"] = "private",
      ["out/a.log"] = "first line\n" .. ("filler\n"):rep(100000) .. "last line",
    },
  }
  local contents = report_of(run:gives(0))
  assert_not_contains(contents, "private")
  assert_not_contains(contents, "first line")
  assert_match(contents, [[\[a.log has the lines before these\]\nfiller\n]])
  assert_match(contents, "last line$")
end)

if harness.IS_SOAK then
  test("of a huge timeline, the page gets both ends", function()
    local folder = harness.folder { ["out/timeline.jsonl"] = timelines.long(800000) }
    harness.run({ "report", "out", folder = folder }):gives(0)
    local contents = contents_of(files.read(folder .. "/out/report.html"))
    local gap = contents:find('{"kind":"gap"}', 1, true)
    assert_match(contents:sub(-200), "run_end")
    assert_match(contents:sub(gap - 2, gap + 100), [[^\}\n+\{"kind":"gap"\}\n+\{"t":\d+,]])
  end)
end

test("junit.xml stays XML when a log holds control bytes and invalid UTF-8", function()
  local run = harness.lua([[
    local child = spawn { "printf", "a\\000\\001\\033[2J\\377\\355\\240\\200\\357\\277\\276]" .. "]>z\\n" }
    child:expect("never")
  ]])
  local junit = run:gives(1).folder .. "/out/junit.xml"
  local xmllint = spawn { "xmllint", "--xpath", "string(//failure)", junit }
  assert_eq(xmllint:wait(), 0, xmllint:output())
  assert_match(xmllint:output(), [=[a\\x00\\x01.*\]\]>z]=])
end)
