-- The probe driver against the stand-in for the mcdev_probe mod, with all its habits.
local harness = require "../_harness"

local stand_in, player

before_all(function()
  stand_in, player = harness.stand_in("server"), harness.stand_in("client")
end)

local function attached(source, ...)
  return harness.lua(source, stand_in.attach, player.attach, ...)
end

test("a reply has its status, headers, text and values", function()
  local reply = probe.post(stand_in.url, "/fixture/echo", { n = 100.0, list = json.array() })
  assert_contains(
    reply.data,
    { method = "POST", body = '{"list":[],"n":100.0}', contentType = "application/json" }
  )
  assert_eq({ reply.status, reply.json.ok }, { 200, true })
  assert_contains(reply.headers["Content-Type"], "application/json")
  assert_contains(reply, '"ok":true')
  assert_eq(probe.get(stand_in.url, "/fixture/echo").data.method, "GET")
end)

test("any query value arrives as it was given", function()
  math.randomseed(harness.SEED)
  for _ = 1, 100 do
    local query = { value = harness.awkward_text() }
    assert_eq(probe.get(stand_in.url, "/fixture/echo", { query = query }).data.query, query)
  end
  assert_eq(probe.get(stand_in.url, "/fixture/echo?a={门 |}").data.query.a, "{门 |}")
end)

test("a status that was not named raises, an HTML 404 included", function()
  assert_raises(function()
    probe.get(stand_in.url, "/nowhere")
  end, "status 404")
  assert_eq(probe.get(stand_in.url, "/nowhere", { status = { 400, 404 } }).json, nil)
  assert_raises(function()
    probe.get(stand_in.url, "@elsewhere/")
  end, "must begin with '/'")
end)

test("a stall and half a reply are errors", function()
  local slow = stand_in:route { status = 200, body = "{}", delayMs = 1000 }
  assert_raises(function()
    probe.get(stand_in.url, slow, { timeout = 0.05 })
  end, "no reply within 50 ms")
  local cut = stand_in:route { status = 200, body = '{"ok":true}', cut = true }
  assert_raises(function()
    probe.get(stand_in.url, cut)
  end, "closed in the middle")
end)

test("a command is not sent twice when a kept connection closes without a reply", function()
  local script = [[
    let posts = 0;
    const server = require("http").createServer((request, reply) =>
      request.method == "POST" ? (posts++, request.socket.destroy()) : reply.end(String(posts)));
    server.listen(0, "127.0.0.1", () => console.log("port " + server.address().port));
  ]]
  local url = "http://127.0.0.1:" .. spawn({ "node", "-e", script, ready = [[port (\d+)]] }).ready
  assert_eq(probe.get(url, "/").json, 0)
  assert_raises(function()
    probe.post(url, "/command", { cmd = "give" })
  end, "closed without a reply")
  assert_eq(probe.get(url, "/").json, 1)
end)

test("a probe that hangs for good does not hold up --timeout", function()
  local script = [[
    let hangs = false;
    const server = require("http").createServer((request, reply) => {
      hangs ||= request.url == "/hang";
      if (!hangs) reply.end('{"ok":true,"data":{"lines":[]}}');
    });
    server.listen(0, "127.0.0.1", () => console.log("port " + server.address().port));
  ]]
  local url = "http://127.0.0.1:" .. spawn({ "node", "-e", script, ready = [[port (\d+)]] }).ready
  local run = harness.lua("probe.get(server, '/hang')", "--probe=server=" .. url, "--timeout=0.2")
  assert(run:gives(1, "s.lua:1: the test timed out").test.duration_ms < 2000)
end)

test("proxy variables do not capture the request", function()
  local proxy = "http://127.0.0.1:" .. require("mcrun.host.system").free_port()
  local contents = { ["s.lua"] = "assert(server:status())" }
  harness
    .run { "s.lua", stand_in.attach, files = contents, env = { http_proxy = proxy, ALL_PROXY = proxy } }
    :gives(0)
end)

test("a command's outcome is read from the log", function()
  attached([[
    server:command "setblock 5 70 5 minecraft:stone"
    assert_eq(server:try("setblock 5 70 5 minecraft:stone").outcome, "unchanged")
    assert_eq(server:block(5.5, 70, 5).name, "minecraft:stone")
    assert_contains(server:command "say hi", "hi")
    assert_raises(function() server:try "nonsense" end, "is not a valid command")
  ]]):gives(0)
end)

test("a coordinate that the mod would misread is refused", function()
  attached("assert(probe.get('server', '/world/block?x=0&y=1.5&z=0'))"):gives(
    1,
    "y must be an integer"
  )
end)

test("logs and chat begin with the test, and a line satisfies one wait", function()
  probe.post(stand_in.url, "/fixture/log", { message = "from before" })
  local run = attached [[
    local SOON = { timeout = 0.1 }
    test("old line", function() server:wait_log("from before", SOON) end)
    test("one line, one wait", function()
      probe.post(server, "/fixture/log", { message = "§atick", ["repeat"] = 2 })
      server:wait_log "tick"
      server:wait_log(re.compile "^tick$")
      assert_eq(server:log(), "tick\ntick")
      wait_until(function()
        assert_raises(function() server:wait_log("tick", SOON) end, "an earlier wait has used")
      end)
    end)
    test("a mark", function()
      probe.post(client, "/fixture/chat", { message = "early" })
      local since = mark()
      probe.post(client, "/fixture/chat", { message = "late" })
      assert_eq(client:messages { since = since }, "late")
      client:wait_chat "early"
    end)
    test("the last test's line", function() client:wait_chat("late", SOON) end)
  ]]
  assert_eq(harness.verdicts(run.results.tests), { "fail", "pass", "pass", "fail" }, run.output)
end)

test("lines that were lost cannot pass for lines that never came", function()
  attached([[
    probe.post(server, "/fixture/log", { message = "ERROR" })
    probe.post(server, "/fixture/log", { message = "noise", ["repeat"] = 1100 })
    assert_not_contains(server:log(), "ERROR")
  ]]):gives(1, "were lost")
end)

test("a log that stops answering cannot pass for an empty one", function()
  local broken = harness.stand_in("server")
  local source = [[
    probe.post(server, "/fixture/script", { path = "/log/tail", replies = { { status = 500, body = "" } } })
    assert_not_contains(server:log(), "ERROR")
  ]]
  harness.lua(source, broken.attach):gives(1, "were lost")
end)

test("a route that the probe lacks is unsupported, and pcall does not hide that", function()
  local run = attached("assert(true) pcall(client.block, client, 0, 0, 0)")
  assert_eq(
    run:gives(3, "no route /world/block; the bot driver has it").results.verdict,
    "unsupported"
  )
end)

test("a failure outranks an unsupported test", function()
  attached(
    "test('a', function() client:block(0, 0, 0) end) test('b', function() assert(false) end)"
  ):gives(1)
end)

test("a real client's screenshot is copied into the evidence", function()
  local run = attached("assert(screenshot('../a b'))"):gives(0)
  assert_contains(run.test.screenshots, { path = "screenshots/_.-a-b.png", rendered = false })
  assert_contains(run:file("out/screenshots/_.-a-b.png"):sub(1, 4), "PNG")
end)

test("the token comes from MCRUN_TOKEN and stays out of the evidence", function()
  local TOKEN = "s3cret-token=="
  local guarded = harness.stand_in("server", TOKEN)
  local source = [[
    local token = os.getenv "MCRUN_TOKEN"
    print(token)
    spawn { "echo", token }:wait()
    probe.post(server, "/fixture/log", { message = "token " .. token })
    probe.get(server, "/log/tail")
    assert_eq(("x"):rep(990) .. token, "")
  ]]
  harness.lua("server:status()", guarded.attach):gives(3, "refused the token; set MCRUN_TOKEN")
  local run = harness.run {
    "s.lua",
    guarded.attach,
    files = { ["s.lua"] = source },
    env = { MCRUN_TOKEN = TOKEN },
  }
  assert_not_contains(run:gives(1, "token [secret]").output, TOKEN:sub(1, 6))
  assert_eq(spawn({ "grep", "-r", TOKEN:sub(1, 6), run.folder .. "/out" }):wait(), 1)
end)

test("what is attached is never stopped", function()
  attached("assert(server:status()) assert(client:status())"):gives(0)
  assert(probe.get(stand_in.url, "/status") and probe.get(player.url, "/status"))
end)
