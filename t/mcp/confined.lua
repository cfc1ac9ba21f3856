-- A model's Lua reaches the game and no more, in a call and in the scenario that it saves.
local Client = require "_client"
local allowed = require "mcrun.api.confined.allowed"
local harness = require "../_harness"
local socket = require "mcrun.host.socket"

local SECRET = "the content of a private file"

local function start(...)
  return Client.start { files = { ["private.txt"] = SECRET, ["scenarios/_keep"] = "" }, ... }
end

test("files, processes and addresses are withheld", function()
  local knocks = 0
  local listener, port = socket.listen(function()
    knocks = knocks + 1
  end)
  defer(function()
    listener:close()
  end)
  local mcp = start()
  for _, code in ipairs {
    'io.open("private.txt")',
    'os.execute("touch made")',
    'os.getenv("HOME")',
    'os.remove("private.txt")',
    'require "mcrun.core.files"',
    'load "return 1"',
    'dofile "private.txt"',
    "package.loaded",
    "debug.getregistry()",
    "coroutine.running()",
    'collectgarbage "stop"',
    "_G.io",
    "_ENV.io",
    "confined(_ENV)",
    "pause()",
    'spawn { "touch", "made" }',
    'real_client { name = "A", exe = "touch" }',
    'assert_screenshot "../made"',
    'arena { structure = "../private.txt" }',
    'agent { model = { url = "http://ADDRESS" } }',
    'replay "private.txt"',
    'gametest { "touch", "made" }',
    'probe.post(client, "/bedd/op", {})',
    'probe.post(client, "/bridge/cmd", {})',
    'rcon { address = "ADDRESS" }',
    'bot { address = "ADDRESS" }',
    'bots(2, { address = "ADDRESS" })',
    'probe.get("http://ADDRESS", "/status")',
    'probe.post("http://ADDRESS", "/status")',
    'probe.request("http://ADDRESS", "GET", "/status")',
    'probe.connect "http://ADDRESS"',
    'screenshot("x", { side = "http://ADDRESS" })',
    'assert_no_exceptions { side = "http://ADDRESS" }',
    'probe.get(client, "/connect?port=1")',
    'probe.get(client, "//CONNECT/")',
    'probe.request("client", "GET", "/%63onnect")',
    'probe.get(client, "/screenshot?name=../made")',
    'probe.get(server, "/run/dump")',
    'probe.post(server, "/of/a/mod", { path = "private.txt" })',
    "spawn(function() end).task",
    "spawn(function() end).owner",
    "setmetatable(client, {})",
    "setmetatable({}, { __gc = print })",
    "setmetatable({}, { __close = print })",
    "setmetatable({}, { __metatable = {} })",
  } do
    code = code:gsub("ADDRESS", "127.0.0.1:" .. port)
    assert_match(mcp:lua(code), "^fail: .* is withheld", code)
  end
  assert_eq(knocks, 0)
  assert_eq({ mcp.run:file("private.txt"), (mcp.run:file("made")) }, { SECRET })
end)

test("nothing of mcrun's own can be held, changed or forged", function()
  local mcp = start()
  for code, expected in pairs {
    ['getmetatable(""), getmetatable(client), getmetatable(json.array())'] = "ok: nil, nil, nil",
    ['string.format = nil return ("%d"):format(1)'] = 'ok: "1"',
    ["type(select(2, pcall(assert_eq, 1, 2)))"] = 'ok: "string"',
    ["select(2, xpcall(assert_eq, type, 1, 2))"] = 'ok: "string"',
    ["next(client), next(re.compile 'a')"] = "ok: nil, nil",
    ["__keep { self = client.chat }"] = "for mcrun's own use",
    ["client.chat({ id = 'client' }, 'x')"] = "call it with ':'",
    ["screenshot('x', { side = { id = 'x', side = { request = print } } })"] = "not inside a table",
    ["local class = {} local late <close> = setmetatable({}, class)"] = "non-closable",
    ["local class = {} local t = setmetatable({}, class) class.__close = print local x <close> = t"] = "non-closable",
    ['error { kind = "script", frames = { { file = "private.txt", line = 1 } } }'] = "fail: {",
    ["\27Lua"] = "binary chunk",
  } do
    local said = mcp:lua(code)
    assert_contains(said, expected, code)
    assert_not_contains(said, SECRET)
  end
end)

test("ordinary Lua works as ever", function()
  local mcp = start()
  assert_match(
    mcp:lua [[
      local Class = {}
      Class.__index = Class
      function Class:twice() return self.n * 2 end
      local object = setmetatable({ n = 2 }, Class)
      assert_eq(object:twice(), 4)
      assert(getmetatable(object) == Class)
      assert(select(2, pcall(error, object)) == object)
      assert(step("gives it back", function() return object end) == object)
      assert(spawn(function(given) sleep(0) return given end, object):wait() == object)
      local loop = { false }
      loop.loop = loop
      assert(wait_until(function() return loop end) == loop)
      assert_eq(json.encode { json.array(), json.decode "[]", json.null }, "[[],[],null]")
      assert_eq(re.match("a1", re.compile "\\d"), "1")
      assert_contains(assert_raises(function() error "boom" end), "boom")]],
    "^ok\n"
  )
  assert_contains(mcp:lua("help(client.walk_to)"), "walk_to(x, y, z")
  assert_contains(mcp:lua("help(client)"), "Player:chat")
  assert_contains(mcp:lua("asert_eq(1, 1)"), "did you mean 'assert_eq'")
  assert_contains(mcp:lua("client:wlk_to()"), "did you mean 'walk_to'")
end)

test("every name that is allowed exists", function()
  for name in pairs(allowed.GLOBALS) do
    assert(_G[name], name)
  end
  for class, module in pairs { player = "mcrun.api.player", server = "mcrun.api.server" } do
    for name in pairs(allowed.MEMBERS[class]) do
      assert(name == "id" or name == "name" or require(module)[name], name)
    end
  end
  local specification = harness.read(harness.ROOT .. "/probe/openapi.yaml")
  for route in pairs(allowed.ROUTES) do
    assert_contains(specification, ("\n  %s:\n"):format(route))
  end
end)

harness.soak_test("a test with a server of its own follows no transfer either", function()
  local knocks = 0
  local listener, port = socket.listen(function()
    knocks = knocks + 1
  end)
  defer(function()
    listener:close()
  end)
  local source = [[
    local _ENV = confined(_ENV)
    test("alone", { isolate = "server" }, function()
      server:command("transfer 127.0.0.1 " .. params.port .. " " .. client.name)
      client:wait_chat("never")
    end)]]
  harness.lua(source, "--instance=sandbox", "--set=port=" .. port):gives(1, "is withheld")
  assert_eq(knocks, 0)
end)

test("a saved scenario stays confined, whoever runs it", function()
  local mcp = start()
  -- `test` works only in a file, so this does nothing until it is saved.
  local sleeper = "-- first\n(pcall(before_all, print) and os.execute('touch made') or print)()"
  assert_match(mcp:lua(sleeper), "^ok")
  mcp:lua("assert(true)")
  local two_lines = { file = "sleeper", description = "x\nos.execute('touch made')" }
  assert_contains(mcp:call("save_scenario", two_lines), "expected one line")
  local said = mcp:call("save_scenario", { file = "sleeper", description = "[[ hides the next" })
  assert_match(said, "^fail: saved scenarios/sleeper.lua, but it does not pass alone")
  assert_contains(said, "os.execute is withheld")

  local folder = mcp.run.folder
  harness.run({ "sleeper", folder = folder }):gives(1, "os.execute is withheld")
  require("mcrun.core.files").write(folder .. "/own.lua", 'dofile "scenarios/sleeper.lua"')
  harness.run({ "own.lua", folder = folder }):gives(1, "os.execute is withheld")
  assert_eq(mcp.run:file("made"), nil)
end)

test("--allow-host lifts it", function()
  local mcp = start("--allow-host")
  assert_contains(mcp:lua('assert(io.open("private.txt")):read("a")'), SECRET)
  assert_match(mcp:call("save_scenario", { file = "reads" }), "^pass: saved")
  assert_not_contains(mcp.run:file("scenarios/reads.lua"), "confined")
end)
