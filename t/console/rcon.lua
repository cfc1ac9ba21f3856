-- RCON, against the sandbox behind a port that has the quirks of vanilla's.
local harness = require "../_harness"
local instances = require "mcrun.game.instance"
local java = require "mcrun.game.java"
local socket = require "mcrun.core.socket"
local system = require "mcrun.host.system"

local PASSWORD = "correct horse 门"
local stand_in, address, port, game_port

local function connect()
  return rcon { address = address, password = PASSWORD }
end

local function packet(id, kind, text)
  return ("<s4"):pack(("<i4i4z"):pack(id, kind, text) .. "\0")
end

before_all(function()
  local sandbox = instances.share_folder() .. "/sandbox/sandbox"
  game_port = system.free_port()
  stand_in = spawn {
    java.find(25),
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "--add-modules=java.instrument",
    "--enable-native-access=ALL-UNNAMED",
    "-XX:AOTCache=" .. sandbox .. ".jsa",
    "-Xlog:aot*=off,cds*=off",
    "-cp",
    ("%s.jar:%s/build/t/rcon-standin.jar"):format(sandbox, harness.ROOT),
    "rcon.StandIn",
    cwd = harness.folder { ["server.properties"] = "server-port=" .. game_port },
    env = { RCON_PASSWORD = PASSWORD, LC_ALL = "C.UTF-8" },
    ready = [[RCON running on (\S+)]],
  }
  address = stand_in.ready
  port = tonumber(address:match("%d+$"))
  stand_in:expect("Done", { timeout = 60 })
end)

test("the stand-in is an RCON server to rcon-client", function()
  local check = harness.ROOT .. "/t/servers/rcon/check.js"
  local node = spawn { "node", check, tostring(port), env = { RCON_PASSWORD = PASSWORD } }
  assert_eq(node:wait(), 0, node:output())
  assert_eq(json.decode(node:output()), {
    list = "There are 0 of a max of 1000 players online: ",
    wide = "门é门é",
    longest = 1446 - #"repeat 1 ",
    firstPiece = 4096,
    hangsUpPastTheLimit = true,
    refusal = "Authentication failed",
  })
end)

test("the stand-in hangs up on two packets in one write", function()
  local link <close> = assert(socket.connect("127.0.0.1", port, 10))
  link:write(packet(1, 3, PASSWORD) .. packet(2, 2, "list"))
  assert_eq({ link:read(10) }, { nil, "the connection was closed" })
end)

test("a long reply is whole, and the next command gets its own", function()
  local console = connect()
  for _, length in ipairs { 0, 1, 4095, 4096, 4097, 8192, 300000 } do
    assert(console:command(("repeat %d 门"):format(length)) == ("门"):rep(length), length)
  end
  assert_eq(console:command "dribble repeat 4100 a", ("a"):rep(4100))
  assert_eq(console:command "repeat 1 §cred§r text", "red text")
end)

test("callers at the same time each get their own reply, in their order", function()
  local console, callers = connect(), {}
  local first = tonumber(console:command "count")
  for index = 1, 40 do
    callers[index] = spawn(function()
      return console:command "count", console:command(("repeat %d x"):format(index * 300))
    end)
  end
  for index, caller in ipairs(callers) do
    local count, long = caller:wait()
    assert_eq({ tonumber(count), #long }, { first + index, index * 300 })
  end
end)

test("a command past the limit is refused with its size, and never cut", function()
  local console = connect()
  local longest = "repeat 1 " .. ("门"):rep(479)
  assert_eq({ #longest, console:command(longest) }, { 1446, ("门"):rep(479) })
  assert_raises(function()
    console:command(longest .. "x")
  end, "the command has 1447 bytes, and RCON takes at most 1446")
  assert_raises(function()
    console:command "count\0"
  end, "zero byte")
  assert_eq(console:command "repeat 1 alive", "alive")
end)

test("a command that may have run is not sent again", function()
  local console, witness = connect(), connect()
  local before = tonumber(witness:command "count")
  assert_raises(function()
    console:command "drop count"
  end, "the command may have run")
  assert_raises(function()
    console:command "count"
  end, "the server closed the connection")
  assert_eq(tonumber(witness:command "count"), before + 2)
end)

test("a reply that comes too late is not taken for the next command's", function()
  local console = connect()
  assert_raises(function()
    console:command("hold repeat 1 late", { timeout = 0.05 })
  end, "no reply within 50 ms")
  connect():command "release"
  assert_eq(console:command "repeat 1 next", "next")
end)

test("what is no RCON server is named", function()
  local listener <close> = socket.listen(function(link)
    link:write("HTTP/1.1 400 Bad Request\r\n\r\n")
  end)
  local elsewhere = { address = "127.0.0.1:" .. listener.port, password = PASSWORD }
  assert_raises(function()
    rcon(elsewhere)
  end, "does not speak RCON")
  listener:close()
  assert_raises(function()
    rcon(elsewhere)
  end, "connection refused")
end)

test("a wrong password is named, and reaches no evidence", function()
  local run = harness.lua(('rcon { address = "%s", password = "hunter2!" }'):format(address))
  run:gives(1, "the password was refused")
  assert_not_contains(run.output, "hunter2")
  for _, name in ipairs { "timeline.jsonl", "results.json", "summary.md", "junit.xml" } do
    assert_not_contains(run:file("out/" .. name), "hunter2")
  end
  assert_not_contains(run.output, "hunter2")
end)

test("--rcon makes it the server of a scenario", function()
  local run = harness.run {
    "s.lua",
    "--rcon=" .. address,
    "--address=127.0.0.1:" .. game_port,
    "--set=driver=rcon",
    files = { ["s.lua"] = harness.read(harness.ROOT .. "/t/console/_scenario.lua") },
    env = { MCRUN_RCON_PASSWORD = PASSWORD },
  }
  run:gives(0, "5 passed")
end)

test("--rcon has no log, and names a wrong password", function()
  local function run(password)
    local files, env = { ["s.lua"] = "server:wait_log 'x'" }, { MCRUN_RCON_PASSWORD = password }
    return harness.run { "s.lua", "--rcon=" .. address, files = files, env = env }
  end
  run(PASSWORD):gives(3, "UNSUPPORTED", "/log/tail")
  run("not that one"):gives(3, "the password was refused")
end)

harness.soak_test("conform passes over RCON", function()
  local env = { MCRUN_RCON_PASSWORD = PASSWORD }
  local run = harness.run { "conform", "--rcon=" .. address, "--format=json", env = env }
  local passed = {}
  for _, row in ipairs(json.decode(run:gives(0).stdout).sides[1].routes) do
    passed[#passed + 1] = row.result == "passed" and row.route or nil
  end
  assert_contains(passed, "/command")
  assert_contains(passed, "/world/block")
end)

test("stop gives its reply, though the server then hangs up", function()
  assert_eq(connect():command "stop", "Stopping the server")
  assert_eq(stand_in:wait(), 0)
end)
