-- A child that prints without end.
local harness = require "../_harness"
local support = require "_support"

local LINES = "echo $$ > child; exec yes flood"
local ONE_LINE = "echo $$ > child; exec cat /dev/zero"

local function run_flooded(source, script, ...)
  local run = harness.lua(source:format(script), ...)
  support.assert_child_gone(run)
  return run
end

for what, script in pairs { lines = LINES, ["one endless line"] = ONE_LINE } do
  test("a flood of " .. what .. " keeps no deadline from passing", function()
    local source = "spawn { 'sh', '-c', %q }:expect('never', { timeout = 0.2 })"
    local run = run_flooded(source, script):gives(1, "never", "200 ms")
    assert(#run.output < 100000 and #run:file("out/results.json") < 100000)
  end)
end

test("a flood keeps no other child from being heard, and no signal", function()
  local source = [[
    spawn { "sh", "-c", %q, ready = "flood" }
    print(spawn { "echo", "heard" }:expect "heard")
    sleep(600)
  ]]
  local run = harness.start { "s.lua", files = { ["s.lua"] = source:format(LINES) } }
  run.process:expect("heard", { timeout = 60 })
  run:signal("INT")
  run:finish():gives(130)
  support.assert_child_gone(run)
end)

test("os.execute shows the end of a flood, and says so", function()
  local script = "yes flood | head -c 6000000; echo the end"
  local run = run_flooded("assert(os.execute(%q))", script):gives(0, "left out", "the end")
  assert(#run:file("out/timeline.jsonl") < 3000000)
end)

harness.soak_test("io.popen refuses a flood that it would have to hold", function()
  run_flooded("assert(io.popen(%q):read 'a')", LINES):gives(1, "printed more than 64 MB")
  run_flooded("assert(io.popen(%q):read 'l')", ONE_LINE):gives(1, "printed more than 64 MB")
end)

harness.soak_test("a gigabyte of output is cut in the log, and bounded in memory", function()
  local source = [[
    spawn { "sh", "-c", %q }:wait()
    local peak = io.open("/proc/self/status"):read("a"):match("VmHWM:%%s*(%%d+)")
    assert(tonumber(peak) < 900000, peak)
  ]]
  local run = run_flooded(source, "yes a line of the flood | head -c 1000000000"):gives(0)
  local log <close> = assert(io.open(run.folder .. "/out/logs/sh.log"))
  assert(log:seek("end", -16) <= 256 * 1024 * 1024)
  assert_eq(log:read("a"), "[cut at 256 MB]\n")
end)
