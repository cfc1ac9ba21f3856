local harness = require "../_harness"

local function shell(script, options)
  local command = options or {}
  command[1], command[2], command[3] = "sh", "-c", script
  return spawn(command)
end

test("a process gets its arguments, folder and environment", function()
  local folder = harness.folder()
  local script = 'pwd; echo "$A|${HOME-gone}|$1" >/dev/stderr; exit 7'
  local child =
    spawn { "sh", "-c", script, "sh", "a b $c", cwd = folder, env = { A = "门", HOME = false } }
  assert_eq(child:wait(), 7)
  assert_eq(child:output(), folder .. "\n门|gone|a b $c\n")
end)

test("send and expect hold a conversation, prompts included", function()
  local child =
    shell('printf "name? "; read name; echo "hello $name $$"; cat', { ready = [[name\? ]] })
  child:send("Alex")
  assert_eq({ child:expect([[hello (\w+) (\d+)]]) }, { "Alex", tostring(child.pid) })
  assert_raises(function()
    child:expect("hello", { timeout = 0.02 })
  end, "did not print /hello/")
  child:close_input()
  assert_eq(child:wait(), 0)
  assert_raises(function()
    child:send("more")
  end, "exited with code 0")
end)

test("a number is not taken from half a line", function()
  local child = shell('printf "port 12"; read _; echo 345')
  wait_until(function()
    return child:output() == "port 12"
  end)
  local reader = spawn(child.expect, child, [[port (\d+)]])
  child:send("")
  assert_eq(reader:wait(), "12345")
end)

test("a process that ends before it is ready is reported at once, with its output", function()
  harness
    .lua("spawn { 'sh', '-c', 'echo bad conf; exit 4', ready = 'up' }")
    :gives(1, "exited with code 4 before it printed /up/", "    bad conf\n")
end)

test("what cannot be started is named", function()
  for reason, command in pairs {
    ["cannot start no-such-program: no such file"] = { "no-such-program" },
    ["there is no folder /no/such"] = { "sh", cwd = "/no/such" },
    ["did you mean 'ready'?"] = { "sh", raedy = "x" },
    ["argument 2 must be"] = { "sh", nil, "x" },
    ["zero bytes"] = { "sh", "a\0b" },
  } do
    assert_raises(function()
      spawn(command)
    end, reason)
  end
end)

test("stop asks first, then kills", function()
  assert_eq(
    shell("trap 'exit 5' TERM; echo up; read _", { ready = "up" }):stop {
      grace = 60,
    },
    5
  )
  assert_eq(
    shell("trap '' TERM; echo up; exec sleep 600", { ready = "up" }):stop { grace = 0.05 },
    137
  )
end)

test("wait does not hang on a grandchild that holds the pipe, and has all the output", function()
  local child = shell("sleep 600 & seq 100000")
  assert_eq(child:wait(), 0)
  assert_eq(child:output():sub(-13), "99999\n100000\n")
end)

test("a very long line stays whole", function()
  local child = shell("head -c 300000 /dev/zero | tr '\\0' x; echo")
  child:wait()
  assert_eq(child:output(), ("x"):rep(300000) .. "\n")
end)

test("os.execute and io.popen answer as Lua's do", function()
  assert_eq({ os.execute("exit 3") }, { nil, "exit", 3 })
  assert_eq({ os.execute("kill -9 $$") }, { nil, "signal", 9 })
  local pipe = io.popen("printf 'one\\ntwo\\n12345'")
  assert_eq({ pipe:read("l", "L", 2, "a") }, { "one", "two\n", "12", "345" })
  assert_eq({ pipe:read(), pipe:close() }, { nil, true, "exit", 0 })
  local path = harness.folder() .. "/written"
  assert(io.popen(("cat > '%s'"):format(path), "w"):write("a", 1):close())
  assert_eq(harness.read(path), "a1")
end)

test("tasks run side by side and give their results", function()
  local is_released = false
  local waiting = spawn(function(a, b)
    wait_until(function()
      return is_released
    end)
    return a + b, "x"
  end, 1, 2)
  spawn(function()
    is_released = true
  end)
  assert_eq({ waiting:wait() }, { 3, "x" })
end)

test("a stopped task closes its variables and has no result", function()
  local is_closed = false
  local sleeper = spawn(function()
    local _ <close> = setmetatable({}, {
      __close = function()
        is_closed = true
      end,
    })
    pcall(sleep, 600)
    error("it went on")
  end)
  sleeper:stop()
  assert(is_closed)
  assert_raises(function()
    sleeper:wait()
  end, "stopped")
end)

test("a task's error fails the test at once, though nobody waits", function()
  harness
    .lua("assert(true)\nspawn(function() sleep(0.01); error 'boom' end)\nsleep(600)")
    :gives(1, "s.lua:2: boom")
end)

test("ending while a task is inside a check fails; outside one it does not", function()
  harness
    .lua("assert(true)\nspawn(function() wait_until(function() end) end)")
    :gives(1, "s.lua:2: the test ended while a task")
  harness.lua("assert(true)\nspawn(sleep, 600)"):gives(0)
end)

test("a test's processes end with it, and a file's with the file", function()
  harness
    .lua([[
    local function is_alive(child) return os.execute("kill -0 " .. child.pid .. " 2>/dev/null") end
    local shared, own
    before_all(function() shared = spawn { "sleep", "600" } end)
    test("a", function() own = spawn { "sleep", "600" }; assert(is_alive(own)) end)
    test("b", function() assert(is_alive(shared)); assert(not is_alive(own)) end)
  ]])
    :gives(0)
end)

test("no descriptor leaks", function()
  local files = require "mcrun.core.files"
  shell("exit"):stop()
  local before = #files.list("/proc/self/fd")
  for _ = 1, 10 do
    shell("exit"):stop()
    pcall(spawn, { "no-such-program" })
  end
  wait_until(function()
    assert_eq(#files.list("/proc/self/fd"), before)
  end)
end)
