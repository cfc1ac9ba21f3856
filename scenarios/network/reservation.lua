-- Looking into Redis: /rtp leaves a reservation, and the arrival uses it up.

test("the reservation is gone once the player has arrived", function()
  local player = bot { name = "Traveller" }
  local function is_reserved()
    return servers.redis:command("EXISTS rtp:reservation:backend-a:Traveller") == "1"
  end

  -- Holding the backend up shows that there was one.
  servers["backend-a"]:pause()
  player:command("rtp")
  wait_until(is_reserved)
  servers["backend-a"]:resume()

  player:wait_chat("Teleported to")
  assert_eq(player:server(), "backend-a")
  assert(not is_reserved())
end)
