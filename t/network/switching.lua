-- A player behind the proxy of the built-in network.
local harness = require "../_harness"
local socket = require "mcrun.core.socket"
local support = require "../instances/_support"

local IS_SOAK = harness.IS_SOAK

local function running_game()
  local game = require("mcrun.test.attempt").current.game
  game:ensure()
  return game
end

test("a switch returns in the new world, which the backend confirms", function()
  local player = bot { name = "Walker" }
  assert_eq({ player:server() }, { "lobby", "backend" })
  servers["backend-b"]:command("setblock 2 40 8 gold_block")
  defer(function()
    servers["backend-b"]:command("setblock 2 40 8 air")
  end)
  player:switch("Backend-B")
  assert_eq(player:block(2, 40, 8).name, "minecraft:gold_block")
  assert_eq(player:server(), "backend-b")
  assert_not_contains(servers.lobby:players(), "Walker")
  player:walk_to(0.5, 40, 6.5)
  player:switch("lobby")
  assert_eq(player:block(2, 40, 8).name, "minecraft:air")
end)

test("a refusal is raised in the proxy's words, and the player stays", function()
  local player = bot { name = "Refused" }
  local function refused(name, words, options)
    assert_raises(function()
      player:switch(name, options)
    end, words)
    assert_eq(player:server(), "lobby")
  end
  refused("nowhere", "could not switch to nowhere: The specified server nowhere does not exist.")
  refused("lobby", "You are already connected to this server!")
  link("proxy", "backend-a"):cut()
  refused("backend-a", "Unable to connect you to backend-a")
  link("proxy", "backend-b"):cut { silent = true }
  refused("backend-b", "has not reached backend-b after 300 ms", { timeout = 0.3 })
end)

test("a kick by a backend moves the player, and by the last one ends its stay", function()
  local player = bot { name = "Kicked" }
  player:switch("backend-a")
  servers["backend-a"]:command("kick Kicked Go away")
  player:wait_chat("You were kicked from backend-a: Go away")
  assert_eq(player:server(), "lobby")
  link("proxy", "backend-b"):cut()
  servers.lobby:command("kick Kicked Not here either")
  assert_contains(player:wait_kick(), "Unable to connect you to backend-b")
  assert_raises(function()
    player:server()
  end, "is not connected")
end)

test("transfers and switches can follow each other", function()
  local player = bot { name = "Sent" }
  local order = ("transfer 127.0.0.1 %d Sent"):format(running_game().address.port)
  for _ = 1, IS_SOAK and 20 or 2 do
    player:switch("backend-a")
    servers["backend-a"]:command(order)
    wait_until(function()
      return player:server() == "lobby"
    end)
  end
end)

test("a player who is walking when it is moved sends nothing out of turn", function()
  local player = bot { name = "Hurried" }
  link("client", "proxy"):delay(0.03)
  local walk = spawn(pcall, player.walk_to, player, 0.5, 40, 30.5)
  wait_until(function()
    return player:position().z > 9
  end)
  player:switch("backend-a")
  walk:stop()
  assert_eq(player:server(), "backend-a")
end)

test("the proxy kicks for a play packet during configuration, as Velocity does", function()
  local connection = assert(socket.connect("127.0.0.1", running_game().address.port, 5))
  defer(function()
    connection:close()
  end)
  link("proxy", "lobby"):cut { silent = true }
  for _, packet in ipairs {
    "\0\x88\6\1a\0\0\2", -- a handshake of 26.2
    "\0\4Rude" .. ("\0"):rep(16),
    "\0\3", -- from here on, frames say that they are not compressed
    "\0\x1E" .. ("\0"):rep(25), -- a step
  } do
    connection:write(("s1"):pack(packet))
  end
  servers.proxy:wait_log("Rude exception encountered in CONFIGURATION")
end)

test("a crowd switches again and again, and nobody is kicked", function()
  local names = { "lobby", "backend-a", "backend-b" }
  local count, rounds = IS_SOAK and 50 or 5, IS_SOAK and 10 or 4
  local crowd = bots(count, { name = "Crowd" })
  crowd:each(function(player)
    for round = 1, rounds do
      player:switch(names[round % #names + 1], { timeout = 60 })
    end
  end)
  assert_eq(#crowd:each(function(player)
    assert_eq(player:status().arrivals, rounds + 1)
    assert_eq(player:server(), "backend-a")
    return true
  end), count)
  assert_not_contains(servers.proxy:log(), "exception")
end)

local function proxied(forwarding, server)
  local proxy =
    json.decode(harness.read(harness.ROOT .. "/tools/proxy/instance.json")).proxies.proxy
  proxy.dir, proxy.try = require("mcrun.game.instance").share_folder() .. "/proxy", nil
  local network =
    { forwarding = forwarding, servers = { only = server }, proxies = { proxy = proxy } }
  return support.project { ["instances/net.json"] = network }
end

if IS_SOAK then
  test("Minestom takes legacy forwarding, and none", function()
    for _, mode in ipairs { "legacy", "none" } do
      proxied(mode, "sandbox"):lua('assert_eq(client:server(), "only")'):gives(0)
    end
  end)
end

test("Minestom takes nobody who has not come through the proxy", function()
  local port = running_game():member("lobby").port
  assert_raises(function()
    bot { name = "Sneak", address = "127.0.0.1:" .. port }
  end, "Invalid proxy response")
end)

test("Minestom takes nobody from a proxy that signs with another secret", function()
  local folder, port = harness.folder(), require("mcrun.core.ports").take()
  local lobby = "127.0.0.1:" .. running_game():member("lobby").port
  local launch = require("mcrun.game.network.proxies").velocity.configure(folder, {
    port = port,
    backends = { { name = "lobby", address = lobby } },
    try = { "lobby" },
    forwarding = "modern",
    secret = "another",
  })
  local java = require("mcrun.game.java").find(25)
  local jar = harness.ROOT .. "/build/share/proxy/proxy.jar"
  spawn { cwd = folder, ready = launch.ready, java, "-XX:TieredStopAtLevel=1", "-jar", jar }
  assert_raises(function()
    bot { name = "Forged", address = "127.0.0.1:" .. port }
  end, "Unable to connect to lobby: Invalid proxy response")
end)
