-- Whatever a script is doing, --timeout and Ctrl-C end it.
local harness = require "../_harness"

local FIFO = "os.execute('mkfifo pipe') "
local STUCK = {
  ["a sleep"] = "sleep(600)",
  ["a busy loop"] = "while true do end",
  ["a loop of assertions"] = "while true do assert_eq(1, 1) end",
  ["pcall around a sleep"] = "while true do pcall(sleep, 600) end",
  ["pcall around a busy loop"] = "while true do pcall(function() while true do end end) end",
  ["xpcall"] = "while true do xpcall(sleep, function() return 1 end, 600) end",
  ["a coroutine"] = "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
  ["a sort"] = "table.sort({ 1, 2 }, function() while true do end end)",
  ["a busy task"] = "spawn(function() while true do end end)",
  ["os.execute"] = "os.execute('sleep 600')",
  ["io.popen"] = "io.popen('sleep 600'):read('a')",
  ["reading standard input"] = "io.read()",
  ["opening a pipe"] = FIFO .. "io.open('pipe')",
  ["a pattern that backtracks"] = "local _ = (('a'):rep(60)):find(('a*'):rep(60) .. 'b')",
}

for name, line in pairs(STUCK) do
  local source = "assert(true); print('entering');\n" .. line

  test("--timeout ends " .. name, function()
    local run = harness.lua(source, "--timeout=0.2"):gives(1, "timed out")
    assert_eq(run.test.verdict, "fail")
  end)

  test("Ctrl-C ends " .. name, function()
    local run = harness.start { "s.lua", files = { ["s.lua"] = source } }
    run.process:expect("^entering$", { timeout = 60 })
    run:signal("INT")
    assert_eq(run:finish():gives(130).results.exit_code, 130)
  end)
end

test("a timeout names the line, cleans up, and the next test runs", function()
  local run = harness.lua [[
    test("a", { timeout = 0.1 }, function()
      defer(function() sleep(0.01); print "cleaned" end)
      while true do end
    end)
    test("b", function() assert(true) end)
  ]]
  run:gives(1, "s.lua:3: the test timed out after 100 ms", "cleaned\n", "1 passed, 1 failed")
end)

test("a runaway recursion is a stack overflow", function()
  harness.lua("local function f() return 1 + f() end f()"):gives(1, "s.lua:1: stack overflow")
end)

test("clean-up has a limit too", function()
  harness
    .lua("assert(true) defer(function() sleep(600) end)", "--timeout=0.1")
    :gives(1, "a deferred function timed out")
end)

test("processes are served while a script is busy", function()
  local child = spawn { "sh", "-c", "read line; echo $line" }
  child:send("heard")
  repeat
  until child:output() ~= ""
  assert_eq(child:output(), "heard\n")
end)

test("a coroutine can wait, and still yields to its own caller", function()
  local numbers = coroutine.wrap(function()
    for number = 1, 2 do
      sleep(0.001)
      coroutine.yield(number)
    end
  end)
  assert_eq({ numbers(), numbers() }, { 1, 2 })
end)

test("waiting where Lua cannot says so", function()
  assert_raises(function()
    return (("a"):gsub(".", function()
      sleep(0)
    end))
  end, "cannot wait inside a function that is called from C")
end)
