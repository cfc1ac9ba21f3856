-- Starting, signalling and ending processes, and the words that reach them.
local Process = require "mcrun.core.process"
local foreign = require "mcrun.host.foreign"
local harness = require "../../_harness"
local shell = require "mcrun.api.shell"
local socket = require "mcrun.core.socket"
local system = require "mcrun.host.system"

local PUPPET = harness.PUPPET
local PASS_ON = ('@"%s" words %%*\r\n'):format(PUPPET:gsub("/", "\\"))
local TRAPS = {
  "",
  "a b",
  "C:\\my folder\\",
  '\\"',
  '"&echo broke out>broken&"',
  "a&b|c<d>e^f(g)",
  "%PATH%",
  "100%",
  "!PATH!",
  "-Dkey=a;b,c",
  "*.lua",
  "门 é 😀",
}

local function words_that_arrive(command)
  local child, words = spawn(command), {}
  assert_eq(child:wait(), 0, child:output())
  for hex in child:output():gmatch("(%x*);") do
    words[#words + 1] = hex:gsub("%x%x", function(digits)
      return string.char(tonumber(digits, 16))
    end)
  end
  return words
end

local function awkward_words(count)
  local words = { table.unpack(TRAPS) }
  math.randomseed(harness.SEED)
  for _ = 1, count do
    words[#words + 1] = harness.awkward_text()
  end
  return words
end

test("a program gets exactly its words", function()
  local words = awkward_words(300)
  assert_eq(words_that_arrive { PUPPET, "words", table.unpack(words) }, words)
end)

test("so does the program behind a batch file, and no word runs as a command", function()
  local folder = harness.folder { ["a & 门/pass.bat"] = PASS_ON }
  local words = awkward_words(100)
  for index, word in ipairs(words) do
    words[index] = word:gsub('[%c"%%]', "")
  end
  assert_eq(words_that_arrive { "./a & 门/pass", cwd = folder, table.unpack(words) }, words)
  assert(not harness.exists(folder .. "/broken"))
  for _, word in ipairs { "two\nlines", '"&echo broke out>broken&"', "%PATH%" } do
    assert_raises(function()
      spawn { "./a & 门/pass.bat", word, cwd = folder }
    end, "cmd.exe takes no line break, and for a batch file no quote")
  end
end)

test("a name is looked up in PATH, with its ending, and then in the folder", function()
  local folder = harness.folder {
    ["gradlew"] = "a script for other systems",
    ["gradlew.bat"] = "@exit /b 3\r\n",
    ["bin/gradlew.cmd"] = "@exit /b 4\r\n",
  }
  local path = ('C:\\none;;"%s\\bin"'):format(folder)
  assert_eq(spawn({ "gradlew", cwd = folder }):wait(), 3)
  assert_eq(spawn({ "gradlew", cwd = folder, env = { path = path } }):wait(), 4)
  assert_eq(spawn({ "./gradlew", cwd = folder, env = { path = path } }):wait(), 3)
  assert_raises(function()
    spawn { "gradlew" }
  end, "cannot start gradlew: no such file")
end)

test("os.execute and io.popen are cmd's", function()
  assert_eq({ shell.execute("exit 3") }, { nil, "exit", 3 })
  local pipe = shell.popen(('echo "a b"&& "%s" count 2'):format(PUPPET:gsub("/", "\\")))
  assert_eq({ pipe:read("l", "a") }, { '"a b"', "1\n2\n" })
  assert(pipe:close())
end)

test("send and expect hold a conversation, and all output is there at the exit", function()
  local child = spawn { PUPPET, "echo" }
  child:send("hello 门\26")
  child:expect("^hello 门")
  child:close_input()
  assert_eq(child:wait(), 0)
  child = spawn { PUPPET, "count", 100000 }
  assert_eq(child:wait(), 0)
  assert_eq(child:output():sub(-13), "99999\n100000\n")
end)

test("stop asks with Ctrl-C first, then kills", function()
  assert_eq(spawn({ PUPPET, "gentle", ready = "id" }):stop { grace = 60 }, 5)
  assert_eq(spawn({ PUPPET, "stubborn", ready = "id" }):stop { grace = 0.05 }, 137)
end)

test("what a child has left running is waited for, and ended", function()
  local child = spawn { PUPPET, "leave", "--", PUPPET, "stubborn" }
  assert_eq(child:wait(), 0)
  local orphan = tonumber(wait_until(function()
    return child:output():match("id (%d+)\n")
  end))
  assert(harness.is_alive(orphan))
  child:stop { grace = 0.05 }
  assert(not harness.is_alive(orphan))
end)

test("a process can be frozen and thawed", function()
  local received = 0
  local process = Process.new {
    name = "ticker",
    command = { PUPPET, "tick" },
    on_output = function(bytes)
      received = received + #bytes
    end,
  }
  defer(function()
    process:kill()
  end)
  local function grows(seconds)
    local before = received
    return process.changed:await(function()
      return received > before
    end, seconds)
  end
  assert(grows(60))
  process:pause()
  wait_until(function()
    return not grows(0.3)
  end)
  process:resume()
  assert(grows(60))
end)

test("the system tells a process's memory, start and words", function()
  local child = spawn { PUPPET, "plain", "a 门", ready = "id" }
  assert(system.memory_of(child.pid) > 100000)
  assert_near(foreign.describe(child.pid).started_at, os.time(), 60)
  assert_match(foreign.command(child.pid), [[puppet\.exe\x00plain\x00a 门\x00$]])
  child:stop()
  assert(not foreign.describe(child.pid) and not system.memory_of(child.pid))
end)

test("and who listens on a port", function()
  local other = spawn { PUPPET, "plain", ready = "id" }
  local listener = socket.listen(function() end)
  assert_eq(foreign.listeners(listener.port, other.pid), { all = 1, on_localhost = 1, owned = 0 })
  listener:close()
  wait_until(function()
    assert_eq(foreign.listeners(listener.port, other.pid).all, 0)
  end)
end)
