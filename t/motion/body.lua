local support = require "../bot/_support"

local SPRINTING = 8

before_each(support.reset)

local function distance_in_five_ticks(manner)
  support.reset()
  wait_until(function()
    return client:status().onGround
  end)
  manner.durationMs = 250
  return support.walk(client, manner).horizontalDistance
end

local function seen_by(watcher)
  return watcher:entities({ name = client.name })[1]
end

test("it jumps as high as its effects allow", function()
  assert_near(client:jump().height, 1.2522, 1e-4)
  server:command("effect give @a jump_boost 100 0")
  defer(function()
    server:command("effect clear @a")
  end)
  assert_near(client:jump().height, 1.8361, 1e-4)
end)

test("levitation lifts it until the effect is taken away", function()
  server:command("effect give @a levitation 100 9")
  wait_until(function()
    return client:position().y > 40.5
  end)
  server:command("effect clear @a")
  wait_until(function()
    assert_contains(client:status(), { onGround = true, playerPosY = 40 })
  end)
end)

test("sprinting is faster and sneaking slower", function()
  local walked = distance_in_five_ticks {}
  assert_near(distance_in_five_ticks { sprint = true } / walked, 1.3, 1e-3)
  assert_near(distance_in_five_ticks { sneak = true } / walked, 0.3, 1e-3)
end)

test("others see it sneak and sprint", function()
  local watcher = bot()
  client:sneak()
  wait_until(function()
    assert_contains(seen_by(watcher), { sneaking = true })
  end)
  client:sneak(false)
  spawn(support.walk, client, { sprint = true, to = { 0.5, 40, -90 }, durationMs = 60000 })
  wait_until(function()
    assert_contains(seen_by(watcher), { sneaking = false, metadata = { shared_flags = SPRINTING } })
  end)
end)

test("a blow knocks it back", function()
  local bully = bot { name = "Bully" }
  server:command("tp Bully -1.5 40 8.5")
  bully:attack { name = client.name }
  wait_until(function()
    return client:position().x > 1.5
  end)
  -- The sandbox's teleport keeps a player's speed, which would carry into the next test.
  wait_until(function()
    local before = client:position()
    support.walk(
      client,
      { to = { before.x, before.y, before.z }, durationMs = 100, untilTeleported = true }
    )
    return client:status().onGround and math.abs(client:position().x - before.x) < 1e-3
  end)
end)

test("it looks at a point", function()
  assert_near(client:look_at(5.5, 46.62, 8.5), { yaw = -90, pitch = -45 }, 1e-3)
  support.refused(client, 400, "BAD_REQUEST", "/action/look", {})
end)

test("a teleport of its own is believed by the sandbox", function()
  local data = probe.post(client, "/action/move", { to = { 4.5, 40, 3.5 } }).data
  assert_contains(data, { mode = "teleport", serverAccepted = true })
  assert_match(probe.get(server, "/player/state").data.position, "^4\\.50?,")
end)

test("only an operator gets a teleport from the server", function()
  local body = { mode = "server-teleport", to = { 4, 45, 3 } }
  local data = probe.post(client, "/action/move", body).data
  assert_contains(data, { applied = true, serverPosition = { x = 4, y = 45, z = 3 } })
  assert_contains(probe.post(bot(), "/action/move", body).data, { applied = false })
end)

test("powder snow bears a player in leather boots, and no other", function()
  defer(function()
    server:command("clear @a")
  end)
  server:command("fill -1 40 2 1 42 4 powder_snow")
  server:command("give @a leather_boots")
  client:equip { item = "leather_boots", to = "feet" }
  server:command("tp @a 0.5 43.5 3.5")
  wait_until(function()
    assert_near(client:position(), { x = 0.5, y = 43, z = 3.5 }, 1e-6)
    return client:status().onGround
  end)
  server:command("clear @a")
  wait_until(function()
    assert_near(client:position().y, 40, 1e-6)
  end)
end)
