local files = require "mcrun.core.files"
local harness = require "../_harness"
local support = require "../instances/_support"

---Lua for a function that returns once two files have both called it.
local MEET = [[
  local function meet(own, other)
    io.open(own, "w"):close()
    wait_until(function() return io.open(other) end, { timeout = 60 })
  end
]]

local function pids_of(run)
  local pids = {}
  for _, event in ipairs(run:events()) do
    pids[#pids + 1] = event.kind == "spawn" and event.pid or nil
  end
  return pids
end

test("files run at the same time, and read as if one after another", function()
  local run = harness.run {
    ".",
    "--jobs=2",
    "--set=key=value",
    files = {
      ["a.lua"] = MEET .. [[
        test("a1", function() print("from a \xFF") meet("a", "c") end)
        test("a2", function() io.write("written\n") assert_eq(params.key, "value") end)
      ]],
      ["b.lua"] = "test('b', function() step('s', function() assert_eq(math.random(1), 2) end) end)",
      ["c.lua"] = MEET .. "meet('c', 'a')",
    },
  }
  run:gives(1, "3 passed, 1 failed", "written", "expected: 2", "--seed " .. run.results.seed)
  assert_match(run.stdout, "(?s)from a.*PASS a1.*PASS a2.*FAIL b.*PASS c")
  local workers = {}
  for index, test in ipairs(run.results.tests) do
    workers[index] = test.worker
  end
  assert_eq(workers, { "job 1", "job 1", "job 2", "job 2" })
  assert_contains(run:file("out/junit.xml"), 'tests="4" failures="1"')
end)

test("a last line without its end is shown", function()
  local contents = { ["a.lua"] = "io.write 'unended' assert(true)", ["b.lua"] = "assert(true)" }
  harness.run({ ".", "--jobs=2", files = contents }):gives(0, "unended")
end)

test("the jobs draw what a single run draws", function()
  local draw = "print('draw ' .. math.random(1 << 40)) assert(true)"
  local function draws(jobs)
    local run =
      harness.run { ".", "--seed=5", jobs, files = { ["a.lua"] = draw, ["b.lua"] = draw } }
    return { assert(run:gives(0).stdout:match("draw (%d+).*draw (%d+)")) }
  end
  assert_eq(draws("--jobs=2"), draws("--jobs=1"))
end)

test("no two jobs share a cache", function()
  local tell = "print('<' .. require('mcrun.core.files').cache_folder() .. '>') assert(true)"
  local run = harness.run { ".", "--jobs=2", files = { ["a.lua"] = tell, ["b.lua"] = tell } }
  local first, second = assert(run:gives(0).stdout:match("(%b<>).*(%b<>)"))
  assert(first ~= second, first)
end)

test("--bail reaches every job", function()
  local contents = {
    ["a.lua"] = MEET .. "meet('a', 'b') assert(false)",
    ["b.lua"] = MEET .. [[
      test("first", function() meet("b", "a") end)
      for _ = 1, 3000 do test("more", function() sleep(0.02) assert(true) end) end
    ]],
    ["c.lua"] = "io.open('c', 'w')",
  }
  local run = harness.run({ ".", "--jobs=2", "--bail", files = contents }):gives(1)
  assert(#run.results.tests < 3000)
  assert_eq(run:file("c"), nil)
end)

local WAITING = {
  ["a.lua"] = MEET
    .. "defer(function() io.open('a-done', 'w') end) meet('a', 'b') print('met') sleep(60)",
  ["b.lua"] = MEET .. "defer(function() io.open('b-done', 'w') end) meet('b', 'a') sleep(60)",
  ["c.lua"] = "assert(true)",
}

test("Ctrl-C reaches every job, and each cleans up", function()
  local run = harness.start { ".", "--jobs=2", files = WAITING }
  run.process:expect("met")
  run:signal("INT")
  run:finish():gives(130)
  assert_eq(harness.verdicts(run.results.tests), { "error", "error" })
  assert(run:file("a-done") and run:file("b-done"))
end)

test("no job outlives a killed run", function()
  local run = harness.start { ".", "--jobs=2", files = WAITING }
  local pids = wait_until(function()
    local _, pids = pcall(pids_of, run)
    return run:file("a") and run:file("b") and type(pids) == "table" and pids[2] and pids
  end)
  run:signal("KILL")
  wait_until(function()
    return not harness.is_alive(pids[1]) and not harness.is_alive(pids[2])
  end)
  assert_eq(run:finish().results.verdict, "error")
end)

test("a killed run leaves no copy of a server that is slow to stop", function()
  local script = "trap '' TERM; touch \"$MARKS/$$\"; while :; do sleep 1; done"
  local marks = harness.folder()
  local project = support.scripted(
    script,
    { env = { MARKS = marks } },
    { ["t.lua"] = "assert(server:status())" }
  )
  local run = project:start { "s.lua", "t.lua", "--jobs=2" }
  local pids = wait_until(function()
    return #files.list(marks) == 2 and files.list(marks)
  end, { timeout = 60 })
  run:signal("KILL")
  support.wait_until_empty(project.temporary)
  wait_until(function()
    return not harness.is_alive(tonumber(pids[1])) and not harness.is_alive(tonumber(pids[2]))
  end)
end)

test("a job that dies fails the run by name, and the other files still run", function()
  local die = [[os.execute("kill -9 " .. io.open("/proc/self/stat"):read("n")) sleep(60)]]
  local contents = { ["a.lua"] = die, ["b.lua"] = die, ["c.lua"] = "assert(true)" }
  local run = harness.run { ".", "--jobs=2", files = contents }
  run:gives(3, "job 1 was killed by signal 9 (exit code 137) while running a.lua")
  assert_eq(harness.verdicts(run.results.tests), { "error", "error", "pass" })
end)

test("a job that is told to stop between two files fails the run too", function()
  local last_words = [[
    local pid = io.open("/proc/self/stat"):read("n")
    require("mcrun.core.timeline").listen(function(event)
      if event.kind == "test_end" then package.loaded.os.execute("kill -TERM " .. pid) end
    end)
    assert(true)
  ]]
  local contents = { ["a.lua"] = last_words, ["b.lua"] = "assert(true)" }
  harness.run({ ".", "--jobs=2", files = contents }):gives(3, "job 1 ", "code 143")
end)

test("what cannot be shared is refused, with the reason", function()
  local in_place = { dir = ".", loader = "minestom", start = { exe = "true" } }
  for reason, option in pairs {
    ["is attached to the game at 127.0.0.1:1"] = "--address=127.0.0.1:1",
    ["its server works in place"] = "--instance=own.json",
    ["cannot go with --keep-running"] = "--keep-running",
    ["cannot go with --pause-on-fail"] = "--pause-on-fail",
    ["--jobs: expected a whole number"] = "--jobs=0",
  } do
    local contents = { ["s.lua"] = "assert(true)", ["own.json"] = in_place }
    harness.run({ "s.lua", "--jobs=2", option, files = contents }):gives(2, reason)
  end
end)

test("a build that fails starts no job", function()
  local contents = { ["s/a.lua"] = "assert(true)", ["s/b.lua"] = "assert(true)" }
  contents["instances/game.json"] = { dir = ".", build = "echo no compiler; exit 1" }
  harness
    .run({ "s", "--jobs=2", files = contents })
    :gives(3, "'build' command exited", "no compiler")
end)

harness.soak_test("each job keeps one game, built once, and a retry gets it mended", function()
  local sandbox = require("mcrun.game.instance").choose(".", "sandbox")
  local instance = { dir = sandbox.dir, args = sandbox.args, loader = sandbox.loader }
  instance.javaVersion, instance.build = sandbox.javaVersion, "echo built >> builds"
  local play = "server:command('say hi') client:wait_chat('hi') screenshot('view')"
  local run = harness.run {
    "s",
    "--jobs=2",
    "--retries=1",
    files = {
      ["instances/game.json"] = instance,
      ["s/a.lua"] = play,
      ["s/b.lua"] = play,
      ["s/c.lua"] = [[
        if not io.open("kicked") then
          io.open("kicked", "w"):close()
          server:command("kick Tester")
        end
      ]] .. play,
    },
  }
  run:gives(1, "job 1: server ready", "job 2: server ready", "2 passed, 0 failed, 1 flaky")
  assert_eq(select(2, run.stdout:gsub("server ready", "")), 2)
  assert_eq(run:file("builds"), "built\n")
  for _, name in ipairs {
    "logs/job1-server.log",
    "logs/job2-server.log",
    "screenshots/job2-view.png",
  } do
    assert_contains(run.results.files, name)
    assert(run:file("out/" .. name))
  end
end)
