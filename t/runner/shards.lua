local files = require "mcrun.core.files"
local harness = require "../_harness"

local PASS = "assert(true)\n"
local SUITE = {
  ["s/a.lua"] = PASS,
  ["s/B.lua"] = [[local echo = require("mcrun.core.platform").shell "echo from B" echo.name = "tool" assert_eq(spawn(echo):wait(), 0)]],
  ["s/c/门.lua"] = PASS,
}

local function shard(folder, part, evidence, ...)
  return harness.run {
    folder = folder,
    evidence = false,
    "s",
    "--shard=" .. part,
    "--evidence=" .. evidence,
    ...,
  }
end

---A folder in which both shards of the suite have run.
local function sharded()
  local folder = harness.folder(SUITE)
  shard(folder, "1/2", "parts/1"):gives(0, "2 passed")
  shard(folder, "2/2", "parts/2"):gives(0, "1 passed")
  return folder
end

local function merge(folder, ...)
  return harness.run { folder = folder, "merge", ... }
end

local function names_of(run)
  local names = {}
  for index, test in ipairs(run.results.tests) do
    names[index] = test.name
  end
  return names
end

test("the merge has every test, report and log", function()
  local run = merge(sharded(), "parts"):gives(0, "3 passed, 0 failed")
  assert_eq(names_of(run), { "B", "门", "a" })
  assert_eq(run.results.tests[3].worker, "shard 2")
  assert_eq(run.results.files, { "logs/shard1-tool.log" })
  assert_match(run:file("out/logs/shard1-tool.log"), [[^from B\r?\n$]])
  assert_contains(run:file("out/junit.xml"), 'tests="3" failures="0"')
  assert_contains(run:file("out/summary.md"), "PASS=3 FAIL=0 total=3")
  assert(run:file("out/report.html"))
end)

test(
  "the split is the same whatever the checkout, the line ends or the order of the names",
  function()
    local here, there = sharded(), harness.folder(SUITE)
    files.write(there .. "/s/a.lua", "assert(true)\r\n")
    local run = harness.run {
      folder = there,
      env = { JOB_COMPLETION_INDEX = "1" },
      "--shard=auto/2",
      "s/c",
      there .. "/s/a.lua",
      "./s/B.lua",
    }
    assert_eq({ run:gives(0).results.shard, names_of(run) }, { "2/2", { "a" } })
    merge(here, "parts/1", there .. "/out"):gives(0, "3 passed")
  end
)

test("an empty shard is no error, but a suite that checks nothing is", function()
  local folder = harness.folder { ["s/a.lua"] = PASS }
  shard(folder, "2/2", "parts/2"):gives(0, "has 0 of the suite's 1 files")
  shard(folder, "1/2", "parts/1"):gives(0)
  merge(folder, "parts"):gives(0, "1 passed")
  shard(folder, "1/1", "none", "--filter=x"):gives(0)
  merge(folder, "none"):gives(2, "no test was selected")
  files.write(folder .. "/s/a.lua", "skip('no')")
  shard(folder, "1/1", "none"):gives(0)
  merge(folder, "none"):gives(1, "every test was skipped")
end)

test("a shard's failure is the merge's, with its seed", function()
  local folder =
    harness.folder { ["s/a.lua"] = PASS, ["s/b.lua"] = "assert(math.random() > 1, 'red')" }
  shard(folder, "1/2", "parts/1"):gives(0)
  shard(folder, "2/2", "parts/2", "--seed=42"):gives(1)
  merge(folder, "parts"):gives(1, "red", "--seed 42", "1 passed, 1 failed")
end)

test("a shard that is missing, there twice or of another suite fails the merge", function()
  local folder = sharded()
  assert_eq(
    merge(folder, "parts/1"):gives(3, "no evidence was found of shard 2 of 2").results.verdict,
    "error"
  )
  merge(folder, "parts", "parts/2"):gives(3, "shard 2 is there twice")
  shard(folder, "2/3", "other")
  merge(folder, "parts/1", "other"):gives(3, "other is one of 3 shards")
  shard(folder, "2/2", "other", "--filter=a")
  merge(folder, "parts/1", "other"):gives(3, "other is of another suite")
  files.write(folder .. "/s/B.lua", PASS)
  shard(folder, "2/2", "other")
  merge(folder, "parts/1", "other"):gives(3, "other is of another suite")
end)

test("a flaky test does not hide a missing shard from a pipeline that accepts flaky", function()
  local shaky = "local is_again = io.open 'tried' io.open('tried', 'w') assert(is_again)"
  local folder = harness.folder { ["s/a.lua"] = shaky, ["s/b.lua"] = PASS }
  shard(folder, "1/2", "parts/1", "--retries=1"):gives(1, "1 flaky")
  assert_eq(merge(folder, "parts"):gives(3).results.verdict, "error")
  shard(folder, "2/2", "parts/2"):gives(0)
  assert_eq(merge(folder, "parts"):gives(1).results.verdict, "flaky")
end)

test("a shard that was killed or interrupted fails the merge", function()
  for signal, reason in pairs { KILL = "has not finished", TERM = "was interrupted" } do
    local folder = harness.folder { ["s.lua"] = "assert(true) print('begun') sleep(60)" }
    local run =
      harness.start { folder = folder, evidence = false, "s.lua", "--shard=1/1", "--evidence=part" }
    wait_until(function()
      return (run:file("part/timeline.jsonl") or ""):find("begun")
    end)
    run:signal(signal)
    run:finish()
    assert_eq(merge(folder, "part"):gives(3, "shard 1, in part, " .. reason).test.verdict, "error")
  end
end)

test("a shard that got stuck is a failure in the merge, as in its own report", function()
  local folder =
    harness.folder { ["s/a.lua"] = "string.find(('a'):rep(99), ('a*'):rep(30) .. 'b')" }
  shard(folder, "1/1", "part", "--timeout=0.05"):gives(1)
  merge(folder, "part"):gives(1, "stuck in a call")
end)

test("damaged evidence fails the merge", function()
  local folder = sharded()
  local path = folder .. "/parts/1/timeline.jsonl"
  local whole = files.read(path)
  for reason, damaged in pairs {
    ["disagree"] = whole:gsub('"test_end"', '"test', 1),
    ["cannot be read"] = whole:gsub('"test_start"', '"test', 1),
    ["evidence was lost"] = whole:gsub("logs\\?/tool%.log", "logs/../results.json"),
  } do
    files.write(path, damaged)
    merge(folder, "parts"):gives(3, reason)
  end
end)

test("bad usage", function()
  local folder = sharded()
  merge(folder):gives(2, "name the folders")
  merge(folder, "nowhere"):gives(2, "there is no folder nowhere")
  merge(folder, "s"):gives(2, "holds no evidence")
  merge(folder, "parts", "--evidence=parts/1"):gives(2, "merge into another folder")
  merge(folder, "parts"):gives(0)
  for part, reason in pairs {
    ["0/2"] = "from 1 to 2",
    ["3/2"] = "from 1 to 2",
    ["1/0"] = "--shard's N",
    ["2"] = "I/N",
    ["auto/2"] = "JOB_COMPLETION_INDEX",
  } do
    shard(folder, part, "bad"):gives(2, reason)
  end
end)
