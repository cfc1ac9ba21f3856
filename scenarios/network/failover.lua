-- Faults: a backend dies, and nobody is thrown off the network.

test("a backend that dies mid-flight leaves the player in the lobby", function()
  local player, backend = bot { name = "Unlucky" }, servers["backend-a"]
  backend:pause()
  player:command("rtp")
  servers.lobby:wait_log("reserved a place on backend-a for Unlucky")
  backend:kill()

  player:wait_chat("Unable to connect you to backend-a")
  assert_eq(player:server(), "lobby")
  local seconds_left = tonumber(servers.redis:command("TTL rtp:reservation:backend-a:Unlucky"))
  assert(seconds_left > 0, "the reservation would stay for ever")
end)

test("the players of a backend that dies fall back to the lobby", function()
  local player = bot { name = "Stranded" }
  player:switch("backend-b")
  servers["backend-b"]:kill()

  player:wait_chat("You were kicked from backend-b")
  assert_eq(player:server(), "lobby")
end)
