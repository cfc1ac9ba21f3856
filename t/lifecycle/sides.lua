-- The server, the client and further bots as a scenario sees them.
local harness = require "../_harness"

local SOON = { timeout = 0.1 }

---Attaches a second mcrun to this test's server. What this test does is nothing it has caused.
local function start_guest(source)
  server:status()
  local address = require("mcrun.test.attempt").current.game.address
  local run = harness.start {
    "s.lua",
    "--address=127.0.0.1:" .. address.port,
    "--client=none",
    files = { ["s.lua"] = source },
  }
  run.process:expect("^here$", { timeout = 60 })
  return run
end

test("commands have four outcomes", function()
  assert_contains(server:command "setblock 3 50 3 stone", "Changed the block")
  assert_eq(server:try("setblock 3 50 3 stone").outcome, "unchanged")
  assert_contains(server:command "setblock 3 50 3 stone", "Could not set")
  assert_eq(server:try("tp Nobody 0 0 0").outcome, "failed")
  assert_raises(function()
    server:command "tp Nobody 0 0 0"
  end, "failed")
  assert_raises(function()
    server:try "setblok"
  end, "is not a valid command")
end)

test("the agent reads any JSON string as it was written, and refuses damaged JSON", function()
  math.randomseed(harness.SEED)
  for _ = 1, 200 do
    local line = "unknown " .. harness.awkward_text() .. "."
    local body = json.encode { cmd = line }
    assert_eq(probe.post(server, "/command", body).data.cmd, line)
    local damaged = body:sub(1, math.random(#body - 1))
    assert_eq(probe.post(server, "/command", damaged, { status = 400 }).status, 400)
  end
end)

test("a player sees at once what the server has just done", function()
  for round = 1, 20 do
    local facing = round % 2 == 0 and "east" or "west"
    server:command(("setblock 2 45 6 oak_stairs[facing=%s]"):format(facing))
    assert_contains(
      client:block(2, 45, 6),
      { name = "minecraft:oak_stairs", properties = { facing = facing } }
    )
    assert_eq(client:block(2, 45, 6), server:block(2, 45, 6))
  end
end)

test("a player's own echo counts only when asked for", function()
  local other = bot { name = "Other" }
  client:chat "ping"
  assert_eq(other:wait_chat "ping", "<Tester> ping")
  assert_raises(function()
    client:wait_chat("ping", SOON)
  end, "{ echo = true }")
  client:wait_chat("ping", { echo = true })
  server:command "say left for the next test"
end)

test("streams begin with the test, and bots end with it", function()
  assert_not_contains(server:log() .. client:messages(), "left for the next test")
  assert_contains(probe.get(server, "/log/tail"), "left for the next test")
  wait_until(function()
    assert_eq(server:status().players, 1)
  end)
end)

test("the client is an operator, and a bot only when asked", function()
  local plain, admin = bot {}, bot { name = "Admin", op = true }
  for player, expected in pairs { [client] = "creative", [admin] = "creative", [plain] = "survival" } do
    player:command "gamemode creative"
    assert_eq(player:status().gamemode, expected)
  end
  assert_eq(probe.get("Admin", "/status").data.player, "Admin")
end)

test("a command that does not parse is no answer, and is the outcome of a raw request", function()
  client:command "frobnicate done"
  assert_raises(function()
    client:wait_chat("done", SOON)
  end, "{ echo = true }")
  local reply = probe.post(client, "/command", { cmd = "frobnicate" })
  assert_raises(function()
    expect.worked(reply)
  end, "data.outcome is invalid")
end)

test("killing other things excuses no player's death", function()
  local mishaps, player = require "mcrun.game.mishaps", require("mcrun.api.sides").resolve(client)
  server:try "kill @e[type=pig]"
  server:try "kill @e[type=!minecraft:player]"
  assert(not mishaps.is_allowed(player, "death"))
  server:try "kill @e[type=!pig,x=999,y=0,z=0,distance=..1]"
  assert(mishaps.is_allowed(player, "death"))
end)

test("a refused stop", function()
  server:command "setblock 3 51 3 gold_block"
  local guest = bot {}
  guest:command "stop"
  guest:wait_chat "Unknown or incomplete command"
end)

test("... leaves the world as it is", function()
  assert_eq(server:block(3, 51, 3).name, "minecraft:gold_block")
end)

test("a bot is no operator for having been one in an earlier test", function()
  assert_eq(server:try("deop Admin").outcome, "unchanged")
end)

test(
  "a bot's screenshot is labelled as a rendering; a route that it lacks is unsupported",
  function()
    local run = start_guest [[
    local guest = bot { name = "Guest" }
    screenshot("view", { side = guest })
    print "here"
    probe.get(guest, "/world/singleplayer")
  ]]
    run:finish():gives(3, "the bot driver has no route /world/singleplayer; the probe driver")
    assert_contains(run.test.screenshots, { path = "screenshots/view.png", rendered = true })
    assert_contains(run:file("out/summary.md"), "a rendering by mcrun")
  end
)

for command, cause in pairs {
  ["kick Guest go away"] = "Guest was disconnected",
  ["kill Guest"] = "Guest died",
} do
  test("a wait ends at once on an unexpected " .. command:sub(1, 4), function()
    local run = start_guest [[
      bot { name = "Guest" }
      print "here"
      wait_until(function() return false end, { timeout = 600 })
    ]]
    server:command(command)
    run:finish():gives(1, "s.lua:3: " .. cause)
  end)
end

test("a kick after the last check fails the test, unless it was allowed", function()
  for allowance, code in pairs { [""] = 1, ["guest:allow 'kick'"] = 0 } do
    local run = start_guest(([[
      local guest = bot { name = "Guest" }
      assert(true) %s
      print "here"
      repeat sleep(0.01) until not guest:status().inWorld
    ]]):format(allowance))
    server:command "kick Guest"
    run:finish():gives(code)
  end
end)
