-- The official clients on the sandbox.
local Client = require "_client"
local harness = require "../_harness"
local socket = require "mcrun.host.socket"

local Official = {}
Official.__index = Official

function Official:receive()
  return json.decode((self.process:expect("^.+$", { timeout = 120 })))
end

local function connect(era, instance)
  local folder = harness.folder {
    ["mcrun.json"] = { instance = instance or "sandbox" },
    ["scenarios/sum.lua"] = "assert_eq(1 + 1, 2)",
  }
  local script = harness.ROOT .. "/t/mcp/official.js"
  local process = spawn { "node", script, era, harness.BINARY, "mcp", "--fresh", folder }
  local self = setmetatable({ process = process, folder = folder }, Official)
  local hello = self:receive()
  assert(hello.server == "mcrun" and hello.tools > 20, json.encode(hello))
  return self
end

function Official:try(name, arguments, cancel_at)
  self.process:send(json.encode { name = name, arguments = arguments or {}, cancelAt = cancel_at })
  local result = self:receive()
  return result.content and result.content[1].text, result
end

function Official:call(name, arguments)
  local said, result = self:try(name, arguments)
  assert_eq(result.isError, false, said or json.encode(result))
  return said, result
end

function Official:lua(code)
  return (self:call("lua", { code = code }))
end

function Official:processes(needle)
  local found = Client.descendants(self.process.pid)
  for pid, command in pairs(found) do
    found[pid] = command:find(needle or "") and command or nil
  end
  return found
end

local function explore_portal(era)
  local mcp = connect(era)
  local said, started = mcp:call("start_game")
  assert_match(said, "^ok: instance sandbox, with client")
  assert_contains(started.progress, "starting the server")
  for _, x in ipairs { 0, 20 } do
    for _, command in ipairs {
      ("fill %d 40 0 %d 44 0 obsidian"):format(x, x + 3),
      ("fill %d 41 0 %d 43 0 air"):format(x + 1, x + 2),
      ('setblock %d 41 0 oak_sign{front_text:{messages:["alpha","","",""]}}'):format(x + 1),
      ("setblock %d 41 0 fire"):format(x + 2),
    } do
      mcp:call("command", { command = command })
    end
  end
  assert_match(mcp:try("command", { command = "setblok" }), "^fail: ")
  mcp:lua 'wait_until(function() assert_eq(client:block(21, 42, 0).name, "minecraft:nether_portal") end)'
  assert_contains(mcp:call("look"), "nether_portal")
  local picture = select(2, mcp:call("screenshot")).content[2]
  assert_eq({ picture.mimeType, picture.data }, { "image/png", "PNG IEND" })
  mcp:call("go", { to = { 1, 40, 4 } })
  mcp:lua "client:walk_to(1.5, 41, 0.5, { until_teleported = true })"
  mcp:lua 'wait_until(function() assert_near(client:position().x, 21.5, 1) end) server:wait_log("travel")'

  mcp:lua 'alex = bot { name = "Alex" }'
  mcp:call("chat", { player = "alex", message = 'a "quoted" ]] word' })
  mcp:lua 'client:wait_chat("quoted")'
  assert_contains(mcp:try("look", { player = "server" }), "server is no player")
  assert_contains(mcp:try("lua", { code = "alex.side" }), "is withheld")
  mcp:call("command", { command = "give Alex stone 3" })
  mcp:lua [[
    alex:wait_item { item = "stone" }
    local stacks = alex:inventory()
    assert_eq({ #stacks, stacks:count "stone", stacks:count "dirt" }, { 1, 3, 0 })
    stacks[1].count = 5
    assert_raises(function() assert_eq(stacks, alex:inventory()) end, "differ")
    expect.status(probe.get(server, "/status"), 200)]]
  assert_match(mcp:call("save_scenario", { file = "portal" }), "^pass: saved .* passes alone")
  return mcp
end

test("the current client saves the portal's scenario, and its death ends the game", function()
  local mcp = explore_portal("current")
  assert_contains(harness.read(mcp.folder .. "/scenarios/portal.lua"), "alex:chat(")

  local knocks = 0
  local listener, port = socket.listen(function()
    knocks = knocks + 1
  end)
  mcp:try("command", { command = ("transfer 127.0.0.1 %d Alex"):format(port) })
  assert_contains(
    mcp:try("lua", { code = "alex:wait_chat('never', { timeout = 20 })" }),
    "withheld"
  )
  assert(next(mcp:processes("java")))
  local started = mcp:processes()
  mcp.process:send(json.encode { name = "lua", arguments = { code = "while true do end" } })
  assert(os.execute("kill -s KILL " .. mcp.process.pid))
  Client.await_end(started)
  listener:close()
  assert_eq(knocks, 0)
end)

test("the 1.x client runs a scenario, and a start that it cancels leaves no process", function()
  local mcp = connect("1.x")
  assert_match(mcp:call("run_scenarios"), "^pass: 1 of 1")
  assert(select(2, mcp:try("look", {}, "starting the server")).thrown)
  wait_until(function()
    assert_eq(mcp:processes("_play"), {})
    assert_eq(mcp:processes("java"), {})
  end, { timeout = 30 })
  mcp.process:close_input()
  assert_eq(mcp.process:wait(), 0)
end)

for _, era in ipairs { "1.x", "handshake" } do
  harness.soak_test("the portal's scenario passes by itself, from the client " .. era, function()
    local mcp = explore_portal(era)
    harness.run({ "portal", "--fresh", folder = mcp.folder }):gives(0)
  end)
end

harness.soak_test("a server that is killed takes its game along", function()
  local mcp = connect("current")
  mcp:call("start_game")
  local started = mcp:processes()
  assert(os.execute("kill -s KILL " .. next(mcp:processes("%zmcp%z"))))
  Client.await_end(started)
end)

harness.soak_test("a crash is named, and the next call finds the game mended", function()
  local mcp = connect("current")
  mcp:call("start_game")
  for pid, command in pairs(mcp:processes("java")) do
    assert(not command:find("^[^%z]*/java%z") or os.execute("kill -s KILL " .. pid))
  end
  assert_match(mcp:try("lua", { code = "sleep(5)" }), "^fail: .*signal 9")
  assert_match(mcp:lua("client:position().y"), "^ok: 40")
end)

harness.soak_test("a service takes no command from a model", function()
  local mcp = connect("current", "sandbox-network")
  for _, code in ipairs { 'servers.redis:command("PING")', 'probe.post("redis", "/command", {})' } do
    assert_contains(mcp:try("lua", { code = code }), "a command to the service redis is withheld")
  end
end)
