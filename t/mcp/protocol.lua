-- The wire: both eras of the protocol, bad messages, progress, cancellation and pages.
local Client = require "_client"
local Pages = require "mcrun.mcp.pages"
local channel = require "mcrun.mcp.channel"
local harness = require "../_harness"
local tables = require "mcrun.core.tables"

local function request(id, method, params)
  return { jsonrpc = "2.0", id = id, method = method, params = params }
end

local function greet(mcp, revision)
  return mcp:exchange(request("hello", "initialize", { protocolVersion = revision })).result
end

test("the current revision needs no handshake", function()
  local mcp = Client.start {}
  local found = mcp:request("server/discover").result
  assert_contains(found, { resultType = "complete", cacheScope = "private" })
  assert_eq(found.supportedVersions[1], "2026-07-28")
  assert_eq(found._meta["io.modelcontextprotocol/serverInfo"].name, "mcrun")

  local names = {}
  for _, tool in ipairs(mcp:request("tools/list").result.tools) do
    assert(not names[tool.name], tool.name)
    assert_eq(tool.inputSchema.type, "object")
    names[tool.name] = true
  end
  for _, tool in ipairs(require "mcrun.agent.tools") do
    assert(names[tool.name], tool.name)
  end

  local key = "io.modelcontextprotocol/protocolVersion"
  local future = tables.merge({}, Client.META, { [key] = "2999-01-01" })
  local refused = mcp:request("tools/list", { _meta = future }).error
  assert_eq(refused.code, -32022)
  assert_eq(refused.data, { requested = "2999-01-01", supported = found.supportedVersions })
  assert_eq(mcp:request("tools/list", { _meta = { [key] = "2026-07-28" } }).error.code, -32602)
  assert_eq(mcp:request("tools/list", { _meta = {} }).error.code, -32602)
end)

test("earlier revisions agree in a handshake, and one of them has batches", function()
  local mcp = Client.start {}
  local batch = { request(1, "ping"), { jsonrpc = "2.0", method = "x" }, request(2, "tools/list") }
  assert_eq(greet(mcp, "1999-01-01").protocolVersion, "2025-11-25")
  assert_eq(mcp:exchange(batch).error.code, -32600)
  for _, revision in ipairs { "2024-11-05", "2025-06-18", "2025-11-25", "2025-03-26" } do
    assert_eq(greet(mcp, revision).protocolVersion, revision)
  end
  local answers = mcp:exchange(batch)
  assert_eq({ #answers, answers[1].result, answers[2].result.resultType }, { 2, {} })
end)

test("a bad message gets its error, and the next is served", function()
  local mcp = Client.start {}
  greet(mcp, "2025-11-25")
  for line, code in pairs {
    ["{"] = -32700,
    ['{"jsonrpc":"2.0","id":"\xFF","method":"ping"}'] = -32700,
    ["7"] = -32600,
    ["null"] = -32600,
    ["[]"] = -32600,
    ['{"id":1,"method":"ping"}'] = -32600,
    ['{"jsonrpc":"2.0","id":null,"method":"ping"}'] = -32600,
    ['{"jsonrpc":"2.0","id":1,"method":"resources/list"}'] = -32601,
    ['{"jsonrpc":"2.0","id":1,"method":"tools/call","params":[]}'] = -32602,
    ['{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"fly"}}'] = -32602,
    ['{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"lua","arguments":1}}'] = -32602,
  } do
    assert_eq(mcp:exchange(line).error.code, code, line)
  end
  assert_contains(mcp:call("lua", { cod = "1" }), "did you mean 'code'")
  assert_contains(mcp:call("lua"), "'code' is missing")
  mcp:cancel(999)
  assert_eq(mcp:exchange('{"jsonrpc":"2.0","id":"é","method":"ping"}\r').id, "é")
end)

test("whatever a message holds, it gets one answer", function()
  math.randomseed(harness.SEED)
  local mcp = Client.start {}
  local function anything(depth)
    local kinds = { 7, 1.5, true, json.null, json.array(), harness.awkward_text() }
    kinds[#kinds + 1] = depth > 0 and { name = anything(depth - 1), cursor = anything(0) } or {}
    return kinds[math.random(#kinds)]
  end
  local methods = { "initialize", "tools/list", "tools/call", "server/discover" }
  for id = 1, harness.ROUNDS // 2 do
    local params = { protocolVersion = anything(0), arguments = anything(1), _meta = anything(1) }
    params.name = id % 2 == 0 and "more" or anything(0)
    local answer = mcp:exchange(request(id, methods[math.random(#methods)], params))
    assert_eq(answer.id, id)
    assert(answer.result or answer.error.code ~= -32603, json.encode(answer))
  end
end)

test("nothing but the protocol reaches standard output", function()
  local mcp = Client.start { "--allow-host" }
  local said = mcp:lua [[
    print("printed") io.write("written") io.stdout:write("direct\n\30{"):flush()
    os.execute("echo child") package.loaded.io.stderr:write("stderr")]]
  assert_match(said, "^ok\nprinted")
  mcp.process:close_input()
  assert_eq(mcp.run:finish().code, 0)
  assert_eq(select(2, mcp.run.stdout:gsub("\n", "")), 1)
end)

test("an endless loop is cancelled, gets no answer, and loses no local", function()
  local mcp = Client.start {}
  mcp:lua("local kept = 41")
  for _, code in ipairs {
    "while true do end",
    "while true do pcall(function() while true do end end) end",
    "table.sort({ 1, 2 }, function() while true do end end)",
    "sleep(1000)",
  } do
    local running = mcp:begin(code)
    local queued = mcp:send("tools/call", { name = "lua", arguments = { code = "kept = 0" } })
    assert(mcp:request("tools/list").result.tools)
    assert_contains(mcp:exchange(request(running, "ping")).error.message, "still running")
    mcp:cancel(queued)
    mcp:cancel(running)
    assert_match(mcp:lua("kept + 1"), "^ok: 42", code)
  end
end)

harness.soak_test("a call that is stuck in C is ended with its process", function()
  local mcp = Client.start {}
  mcp:lua("1")
  local holders = Client.descendants(mcp.process.pid)
  local code = [[("a"):rep(5000):find(".-.-.-.-.-b")]]
  mcp:cancel(mcp:begin(code))
  assert_contains(mcp:lua("1"), "the game is gone: the cancelled call could not be interrupted")
  Client.await_end(holders)
  assert_match(mcp:lua("1"), "^ok: 1")
end)

harness.soak_test("a loop that fills the memory is ended", function()
  local mcp = Client.start {}
  local hoard = 'local all = {} while true do all[#all + 1] = ("x"):rep(10000) end'
  assert_match(mcp:lua(hoard), "^fail: the Lua holds more than 512 MB")
  assert_match(mcp:lua("sleep(0.5)"), "^ok")
end)

test("a failure in several lines names its own", function()
  local mcp = Client.start {}
  assert_match(mcp:lua("local a = 1\nassert_eq(a, 2)\nlog(a)"), "^fail: line 2: values differ")
  assert_match(mcp:lua("local a = 1\n\nlocal = 2"), "^fail: line 3: ")
end)

test("a call has a time limit", function()
  local mcp = Client.start { "--timeout=0.1" }
  assert_match(mcp:lua("while true do end"), "^fail: timed out after 100 ms")
end)

test("a run reports progress, and a cancelled one leaves no process", function()
  local mcp =
    Client.start { files = { ["s.lua"] = 'spawn { "sleep", "1000" } log "waits" sleep(1000)' } }
  local meta = tables.merge({ progressToken = "token" }, Client.META)
  local id = mcp:send("tools/call", { name = "run_scenarios", _meta = meta })
  local count = 0
  repeat
    local note = mcp:receive().params
    assert(note.progressToken == "token" and note.progress > count)
    count = note.progress
  until note.message == "waits"
  local started = Client.descendants(mcp.process.pid)
  mcp:cancel(id)
  Client.await_end(started)
  assert(mcp:request("tools/list").result)
  assert_eq(mcp.notes, {})
end)

test("a long reply comes in pages", function()
  local mcp = Client.start {}
  local page, whole = mcp:lua('for line = 1, 2000 do print(line, "门") end'), ""
  assert(#page < 3200)
  while page do
    local shown, cursor = page:match('^(.*)\n%[%d+ more bytes: call more with cursor "(.*)"%]$')
    whole, page = whole .. (shown or page), cursor and mcp:call("more", { cursor = cursor })
  end
  assert_eq(select(2, whole:gsub("%d+\t门\n", "")), 2000)
  for _, cursor in ipairs { "1.0", "9.1", "1.99999", "1.99999999999999999999", "x" } do
    assert_contains(mcp:call("more", { cursor = cursor }), "no page has that cursor")
  end
end)

test("pages and the channel lose nothing, wherever the text is cut", function()
  math.randomseed(harness.SEED)
  for _ = 1, harness.ROUNDS // 10 do
    local whole, pages, joined = harness.awkward_text():rep(math.random(3000)), Pages.new(), ""
    local page = pages:first(whole)
    while page do
      local shown, cursor = page:match('^(.*)\n%[%d+ more bytes: call more with cursor "(.*)"%]$')
      assert(utf8.len(page))
      joined, page = joined .. (shown or page), cursor and pages:at(cursor)
    end
    assert(joined == whole)

    local sent, got = { text = harness.awkward_text() }, {}
    local bytes = "stray" .. channel.encode(sent)
    local function keep(message)
      got[#got + 1] = message
    end
    local read, cut = channel.reader(keep, keep), math.random(#bytes)
    read(bytes:sub(1, cut))
    read(bytes:sub(cut + 1))
    assert_eq(got, { "stray", sent })
  end
end)

test("what cannot be served is refused at the start", function()
  harness.run({ "mcp", "--keep-running" }):gives(2, "the game ends with the client")
  harness.run({ "mcp", "nowhere" }):gives(2, "mcp takes one folder")
  local home = harness.folder()
  harness
    .run({ "mcp", folder = home, env = { HOME = home, USERPROFILE = home } })
    :gives(2, "is no project")
end)
