local harness = require "../_harness"
local support = require "_support"

before_each(support.reset)

test("it walks where it looks, and the server agrees", function()
  local walk = support.walk(client, { durationMs = 400, look = { 90, 0 } })
  assert_contains(walk, { moved = true, steps = 8, teleported = false })
  assert_near(walk.to, { x = -0.9, y = 40, z = 8.5 }, 0.2)
  assert_eq(client:position(), walk.to)
  local x = probe.get(server, "/player/state").data.position:match("[^,]+")
  assert_near(tonumber(x), walk.to.x, 0.01)
end)

test("it steps onto a slab and jumps up a ledge", function()
  server:command("fill -1 40 7 1 40 7 oak_slab")
  server:command("fill -1 40 6 1 40 6 stone")
  server:command("fill -1 41 4 1 41 5 stone")
  client:walk_to(0.5, 42, 5.5, { reach = 0.01 })
  assert_near(client:position(), { x = 0.5, y = 42, z = 5.5 }, 0.01)
end)

test("a wall leaves it stuck", function()
  server:command("fill -2 40 7 2 41 7 stone")
  assert_raises(function()
    client:walk_to(0.5, 40, 2.5, { straight = true })
  end, "is stuck; it stands at 0.5 40.0 8.3")
end)

test("it falls when the floor goes, unless it is a spectator", function()
  server:command("setblock 0 42 8 stone")
  server:command("tp @a 0.5 43 8.5")
  wait_until(function()
    assert_contains(client:status(), { onGround = true, playerPosY = 43 })
  end)
  server:command("gamemode spectator @a")
  server:command("setblock 0 42 8 air")
  assert_near(support.walk(client, { durationMs = 200 }).to.y, 43, 0.2)
  server:command("gamemode survival @a")
  wait_until(function()
    assert_contains(client:status(), { onGround = true, playerPosY = 40, gamemode = "survival" })
  end)
end)

local function start_long_walk()
  local walking = spawn(support.walk, client, { to = { 0.5, 40, -30 }, durationMs = 60000 })
  wait_until(function()
    return client:position().z < 8
  end)
  return walking
end

test("a teleport ends a walk", function()
  local walking = start_long_walk()
  support.refused(client, 409, "BAD_REQUEST", "/action/move", {})
  server:command("tp @a 5.5 40 5.5")
  local walk = walking:wait()
  assert_contains(walk, { teleported = true, arrived = false })
  assert_near(walk.to, { x = 5.5, y = 40, z = 5.5 }, 1e-9)
end)

test("stopping the task stops the walk", function()
  start_long_walk():stop()
  local place = client:position()
  assert_never(function()
    return client:position().z ~= place.z
  end, 0.2)
end)

test("a teleport that never comes is reported", function()
  harness.raises_in_the_end(function()
    client:walk_to(0.5, 40, 8, { until_teleported = true, timeout = 0.5 })
  end, "got there, but was not teleported")
end)

test("it follows a change of dimension", function()
  local changes = support.watch("dimension")
  server:command("execute in the_nether run tp @a 100.5 40 100.5")
  assert_eq(client:dimension(), "minecraft:the_nether")
  assert_eq(client:block(100, 39, 100).name, "minecraft:netherrack")
  assert_eq(client:block(100, 0, 100).name, "minecraft:bedrock")
  assert_contains(changes[1], { side = "client", dimension = "minecraft:the_nether" })
  support.refused(client, 404, "TARGET_NOT_FOUND", "/world/block?x=100&y=0&z=100&dim=overworld")
end)

test("it dies and respawns", function()
  support.refused(client, 400, "BAD_REQUEST", "/action/respawn", {})
  server:command("tp @a 4.5 40 4.5")
  server:command("kill @a")
  assert_eq(client:wait_death(), "Tester was killed")
  assert_contains(support.refused(client, 400, "BAD_REQUEST", "/action/move", {}), "dead")
  client:respawn()
  assert_contains(client:status(), { dead = false, health = 20, playerPosZ = 8.5 })
  assert(support.walk(client, { durationMs = 200 }).moved)
end)

test("malformed moves are refused", function()
  for _, body in ipairs {
    { durationMs = "400" },
    { durationMs = 400.5 },
    { durationMs = 5001 },
    { mode = "fly" },
    { mode = "walk", to = { 1, 2 } },
    { mode = "walk", to = { x = 1, y = 2, z = "3" } },
    { mode = "walk", to = { 1e300, 0, 0 } },
    { look = { 0, 91 } },
    { untilTeleported = true },
    { findPath = true },
    { sprint = true, sneak = true },
    { mode = "teleport" },
  } do
    support.refused(client, 400, "BAD_REQUEST", "/action/move", body)
  end
end)
