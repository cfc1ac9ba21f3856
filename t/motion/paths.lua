local harness = require "../_harness"
local support = require "../bot/_support"

before_each(support.reset)

local function build(...)
  for _, fill in ipairs { ... } do
    server:command("fill " .. fill)
  end
end

local function assert_no_way(x, y, z, reason)
  assert_raises(function()
    client:walk_to(x, y, z)
  end, "found no way: " .. reason)
end

test("it goes round a wall and fire, and up a ladder", function()
  build("-1 40 7 4 41 7 stone", "-2 40 7 -2 40 7 fire", "-3 40 5 -3 42 5 stone")
  build("-3 40 6 -3 42 6 ladder[facing=south]")
  client:walk_to(-2.5, 43, 5.5, { sprint = true })
  assert_near(client:position(), { x = -2.5, y = 43, z = 5.5 }, 0.31)
end)

test("it swims through a wall of water", function()
  build("-1 40 4 1 43 9 stone", "0 40 5 0 41 8 air", "0 40 6 0 41 6 water")
  client:walk_to(0.5, 40, 5.5)
  assert_near(client:position().z, 5.5, 0.31)
end)

test("it searches again when its way is built over", function()
  local body = { to = { 0.5, 40, 1.5 }, findPath = true, durationMs = 60000 }
  local walking = spawn(support.walk, client, body)
  wait_until(function()
    return client:position().z < 8.4
  end)
  build("0 40 2 0 41 2 stone")
  assert_contains(walking:wait(), { arrived = true, searches = 2 })
end)

test("it says why there is no way", function()
  build("3 40 7 5 42 9 glass", "4 40 8 4 41 8 air", "-3 40 8 -3 40 8 lava")
  assert_no_way(4.5, 40, 8.5, "walls, drops or dangers cut it off (it can get as near as")
  assert_no_way(3.5, 40, 8.5, "minecraft:glass is in the way there")
  assert_no_way(-2.5, 40, 8.5, "the minecraft:lava there would hurt")
  assert_no_way(0.5, 48, 3.5, "there is nothing to stand on there")
  assert_near(client:position(), { x = 0.5, y = 40, z = 8.5 }, 1e-9)
end)

test("a target beyond the loaded chunks is walked towards", function()
  assert_raises(function()
    client:walk_to(900.5, 40, 8.5, { timeout = 0.5 })
  end, "did not get there within")
  local walking = spawn(client.walk_to, client, 900.5, 40, 8.5)
  wait_until(function()
    return client:position().x > 2
  end)
  walking:stop()
end)

test("it follows a player who walks on", function()
  local leader = bot { name = "Leader" }
  local walking = spawn(leader.walk_to, leader, 6.5, 40, 8.5)
  client:follow(leader, { duration = 0.5 })
  walking:wait()
  assert(client:follow(leader).distance <= 2)
  assert(client:position().x > 4)
end)

test("following fails with a reason", function()
  build("3 40 7 7 44 11 glass", "5 40 9 5 41 9 air")
  server:command("summon pig 5.5 40 9.5")
  defer(function()
    server:command("kill @e[type=pig]")
  end)
  client:wait_entity { type = "pig" }
  harness.raises_in_the_end(function()
    client:follow({ type = "pig" }, { timeout = 0.2 })
  end, "followed minecraft:pig and found no way")
  assert_raises(function()
    client:follow({ type = "ghast" }, { timeout = 0.1 })
  end, "sees nobody like")
end)
