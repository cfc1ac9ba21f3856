-- The agent on its own, in a Minestom program that is not the sandbox.
local http = require "mcrun.core.http"
local instances = require "mcrun.game.instance"
local java = require "mcrun.game.java"
local socket = require "mcrun.core.socket"
local spec = require "mcrun.cli.conform.spec"
local support = require "_support"
local system = require "mcrun.host.system"
local text = require "mcrun.core.text"

local TOKEN = "the-token-of-this-test"
local WITH_TOKEN = "X-Mcdev-Token: " .. TOKEN
local SHARE = instances.share_folder()

local game, url, game_port, early_status

---Starts the bare server, which waits for a line before it starts its game.
local function launch(environment, option)
  return spawn {
    java.find(25),
    option or "-Xshare:auto",
    "-XX:TieredStopAtLevel=1",
    "-XX:+UseSerialGC",
    "-javaagent:" .. SHARE .. "/mcrun-probe.jar",
    "-jar",
    support.root .. "/build/t/bare-minestom.jar",
    SHARE .. "/sandbox/lib",
    env = environment,
    ready = "^waiting",
  }
end

---Gives the status and the decoded reply. A request with a body is a POST.
local function send(path, body, headers)
  local request = { method = body and "POST" or "GET", url = url .. path }
  request.headers = headers or { WITH_TOKEN }
  request.body = type(body) == "table" and json.encode(body) or body
  local status, reply = http.send(request, 10)
  return status, status and json.decode(reply)
end

local function data(path, body)
  local status, reply = send(path, body)
  assert_eq(status, 200)
  return reply.data
end

local function refusal(...)
  local status, reply = send(...)
  return { status, reply.error.code }
end

local function command(line)
  return data("/command", { cmd = line })
end

before_all(function()
  local port = system.free_port()
  url = "http://127.0.0.1:" .. port
  game = launch {
    MCRUN_PROBE_PORT = port,
    MCRUN_PROBE_TOKEN = TOKEN,
    MCRUN_PROBE_DEADLINE_MS = 2000,
  }
  early_status = wait_until(function()
    return send "/status" or false
  end)
  game:send "start"
  game_port = wait_until(function()
    return game:output():find("listening on 127.0.0.1:" .. port, 1, true)
        and game:output():match "game port (%d+)"
      or false
  end, { timeout = 60 })
end)

test("/status is 503 until the game accepts players", function()
  assert_eq({ early_status, (send "/status") }, { 503, 200 })
end)

test("every path is behind the token, and closed to web pages", function()
  for _, path in ipairs { "/", "/no/such/route", table.unpack(text.sorted_keys(spec.paths)) } do
    for _, headers in ipairs { {}, { WITH_TOKEN .. "x" }, { WITH_TOKEN:sub(1, -2) } } do
      assert_eq(refusal(path, nil, headers), { 401, "UNAUTHORIZED" })
    end
    for _, header in ipairs { "Origin: null", "Origin: " .. url, "Host: 127.0.0.1.example" } do
      assert_eq(refusal(path, nil, { WITH_TOKEN, header }), { 403, "FORBIDDEN" })
    end
  end
  assert_eq(send("/status", nil, { WITH_TOKEN, "Host: localhost" }), 200)
  assert_not_contains(game:output(), TOKEN)
end)

test("a body is strict JSON of a bounded size and depth", function()
  local deep = '{"cmd": "double 1", "a": ' .. ("["):rep(100000)
  for _, body in ipairs { "{", "[]", '{cmd: "a"}', '{"cmd": "a"} x', '{"cmd": "\\u12"}', deep } do
    assert_eq(refusal("/command", body), { 400, "BAD_REQUEST" })
  end
  assert_eq(refusal("/command", (" "):rep(1024 * 1024 + 1)), { 413, "TOO_LARGE" })
  assert_eq(data("/command", '{"cmd": "doubl\\u0065 4", "a": [null, {}, -1e3]}').output, "8")
end)

test("headers are bounded, and unfinished requests do not hold /status up", function()
  assert(send("/status", nil, { WITH_TOKEN, "X-Filler: " .. ("x"):rep(500000) }) ~= 200)
  for _ = 1, 32 do
    local stalled = assert(socket.connect("127.0.0.1", tonumber(url:match "%d+$"), 10))
    stalled:write("GET /status HTTP/1.1\r\n")
    defer(function()
      stalled:close()
    end)
  end
  assert_eq(data("/status").side, "server")
end)

test("commands in Minestom's own style get their outcome", function()
  for line, outcome in pairs {
    ["double 2"] = "ok",
    ["print any arguments"] = "ok",
    ["double two"] = "invalid",
    ["flood lots"] = "invalid",
    ["unheard of"] = "invalid",
    ["refuse"] = "failed",
    ["throw"] = "failed",
    ["locked"] = "failed",
  } do
    assert_eq({ line, command(line).outcome }, { line, outcome })
  end
end)

test("output is captured by line, whatever its format", function()
  local function logged(line)
    command(line)
    return data("/log/tail?n=1").lines[1]
  end
  assert_eq(logged("double 21").message, "42")
  assert_contains(logged "complain", { level = "ERROR", message = "a complaint" })
  local parts = { level = "WARN", thread = "io", logger = "a.b", message = "hi" }
  assert_contains(logged "print [12:00:00] [io/WARN] (a.b) \27[31mhi\27[0m", parts)
  assert_contains(logged "print 12:00:00.123 [io] WARN  a.b -- hi", parts)

  local long = "x" .. ("é"):rep(5000)
  command("print " .. long)
  local pieces = data("/log/tail?n=2").lines
  assert_eq(pieces[1].message .. pieces[2].message, long)
end)

test("the feed says what it dropped, and cuts its pages", function()
  local since = data("/events").cursor
  command "flood 9000"
  local page = data("/events?since=" .. since)
  assert_contains(page, { dropped = 9000 - 8192, more = true })
  assert_eq({ #page.events, page.events[1].seq }, { 1000, since + page.dropped + 1 })
  assert_eq(page.cursor, page.events[1000].seq)
end)

test("actions go through the program's listeners", function()
  bot { name = "Smith", address = "127.0.0.1:" .. game_port }
  assert_eq(data("/action/mine", { pos = { 0, 0, 0 } }).broken, false)

  bot { name = "Other", address = "127.0.0.1:" .. game_port }
  local other = data("/entity/list").entities[1].id
  assert_eq(data("/action/attack", { entityId = other }).damaged, false)
  data("/action/use", { target = "entity", entityId = other })
  game:expect("^touched " .. other)

  command "anvil"
  local renamed = data("/action/inventory", { op = "rename", name = "Wand" })
  assert_contains(renamed, { menu = "anvil", resultItem = "minecraft:stick", resultName = "Wand" })
  assert_eq(data("/action/inventory", { op = "slots" }).slotCount, 39)
  data("/action/inventory", { op = "button", buttonId = 7 })
  game:expect "^button 7"
  assert_contains(data("/action/inventory", { op = "close" }), { menuAfter = "inventory" })
end)

test("a program that registers no recipes is not said to lack one", function()
  assert_eq(refusal "/recipe?id=stick", { 501, "UNSUPPORTED" })
  assert_eq(refusal "/craft?recipe=stick", { 501, "UNSUPPORTED" })
end)

test("worlds that share a name are not guessed between", function()
  command "clone"
  local status, reply = send "/world/block?y=0"
  assert_eq(status, 400)
  local blocks = {}
  for uuid in reply.error.message:gmatch "%x+%-[%x-]+" do
    blocks[#blocks + 1] = data("/world/block?y=0&dim=" .. uuid).block
  end
  table.sort(blocks)
  assert_eq(blocks, { "minecraft:air", "minecraft:stone" })
end)

test("while the game thread hangs, /status answers and calls time out for good", function()
  local calls = { spawn(refusal, "/command", { cmd = "hang" }) }
  game:expect "^hanging"
  for index = 2, 70 do
    calls[index] = spawn(refusal, "/command", { cmd = "print too late" })
  end
  wait_until(function()
    return send "/mods" == 503
  end)
  assert_eq(data("/status").side, "server")
  local codes = {}
  for _, call in ipairs(calls) do
    codes[call:wait()[2]] = true
  end
  assert_eq(codes, { TIMEOUT = true, BUSY = true })
  game:send "resume"
  assert_eq(command("double 1").outcome, "ok")
  assert_not_contains(game:output(), "too late")
end)

test("without a token or a port the probe stays off, and the program runs", function()
  for reason, environment in pairs {
    ["MCRUN_PROBE_TOKEN is not set"] = { MCRUN_PROBE_TOKEN = false },
    ["MCRUN_PROBE_PORT must be a number"] = { MCRUN_PROBE_TOKEN = TOKEN, MCRUN_PROBE_PORT = "x" },
    ["cannot listen on"] = { MCRUN_PROBE_TOKEN = TOKEN, MCRUN_PROBE_PORT = url:match "%d+$" },
  } do
    launch(environment):expect("^mcrun probe is off: " .. reason)
  end
end)

test("a Java without the HTTP server's module is told so, and the program runs", function()
  local limited = launch({ MCRUN_PROBE_TOKEN = TOKEN }, "--limit-modules=java.instrument")
  limited:expect "^mcrun probe is off: .*lacks the module jdk.httpserver"
end)

test("every thread of the probe is a daemon", function()
  local dump = spawn { java.find(25):gsub("java$", "jcmd"), game.pid, "Thread.print" }
  assert_eq(dump:wait { timeout = 60 }, 0, dump:output())
  local count = 0
  for name, details in dump:output():gmatch('\n"([^"]*)"([^\n]*)') do
    if re.compile("mcrun|HTTP-Dispatcher|timeout-task"):find(name) then
      count = count + 1
      assert_contains(details, " daemon ", name)
    end
  end
  assert(count >= 3, dump:output())
end)

test("the probe does not keep a finished game alive", function()
  command "end"
  assert_eq(game:wait { timeout = 5 }, 0)
end)
